//! Turns a Rust function into the operands and results that an op is tried on.

pub trait Number: Copy {
    const TYPE: &str;
    fn samples() -> Vec<Self>;
    fn bits(self) -> u64;
}

#[derive(Clone, Copy)]
pub struct Index(pub i64);

macro_rules! numbers {
    ($($rust:ty = $mlir:literal, $samples:expr, $bits:expr;)*) => {$(
        impl Number for $rust {
            const TYPE: &str = $mlir;
            fn samples() -> Vec<Self> {
                $samples.to_vec()
            }
            fn bits(self) -> u64 {
                $bits(self)
            }
        }
    )*};
}

/// Halfway between 1 and the next `f32`.
const TIE: f64 = 1.0 + f32::EPSILON as f64 / 2.0;

numbers! {
    bool = "i1", [false, true], u64::from;
    i8 = "i8", [0, 1, -1, 5, i8::MIN, i8::MAX], |n| n as u8 as u64;
    i32 = "i32", [0, 1, -1, 2, -7, 31, i32::MIN, i32::MAX], |n| n as u32 as u64;
    u32 = "i32", [0, 1, 2, 12, 31, 1 << 31, u32::MAX], u64::from;
    i64 = "i64", [0, 3, -2, i64::MIN, i64::MAX], |n| n as u64;
    Index = "index", [0, -3, 1 << 40].map(Index), |n: Index| n.0 as u64;
    f32 = "f32", [0.0, 0.5, -2.75, 1e-40, f32::INFINITY, f32::NAN], |x| f32::to_bits(x) as u64;
    f64 = "f64", [0.0, -0.0, 0.1, -0.3, 2.5, TIE, -TIE, 1e-60, -1e300, f64::INFINITY, f64::NAN],
        f64::to_bits;
}

/// An op, in which `$A`, `$B` and `$R` stand for the types of `%a`, `%b` and `%r`, and `$1` for `i1`.
pub struct Case {
    pub text: String,
    pub operand_types: Vec<&'static str>,
    pub result_type: &'static str,
    /// The bits of the operands, and of the result.
    pub rows: Vec<(Vec<u64>, u64)>,
    tolerance: f64,
}

impl Case {
    /// Lets the result be off in its last digits.
    pub fn roughly(self) -> Case {
        Case { tolerance: if self.result_type == "f32" { 1e-6 } else { 1e-12 }, ..self }
    }

    pub fn accepts(&self, want: u64, got: u64) -> bool {
        let [x, y] = [want, got].map(|bits| match self.result_type {
            "f32" => Some(f32::from_bits(bits as u32).into()),
            "f64" => Some(f64::from_bits(bits)),
            _ => None,
        });
        let is_near = |(x, y): (f64, f64)| {
            x.is_nan() && y.is_nan() || (x - y).abs() < self.tolerance * x.abs()
        };
        want == got || x.zip(y).is_some_and(is_near)
    }
}

pub fn ternary<A: Number, B: Number, C: Number, R: Number>(
    text: &str,
    result: impl Fn(A, B, C) -> Option<R>,
) -> Case {
    let pairs =
        A::samples().into_iter().flat_map(|a| B::samples().into_iter().map(move |b| (a, b)));
    let triples = pairs.flat_map(|(a, b)| C::samples().into_iter().map(move |c| (a, b, c)));
    let operand_types: Vec<_> =
        [A::TYPE, B::TYPE, C::TYPE].into_iter().filter(|ty| !ty.is_empty()).collect();
    let row = |(a, b, c): (A, B, C)| {
        let operands = [a.bits(), b.bits(), c.bits()][..operand_types.len()].to_vec();
        Some((operands, result(a, b, c)?.bits()))
    };
    let rows: Vec<_> = triples.filter_map(row).collect();
    assert!(!rows.is_empty(), "no sample suits `{text}`");
    let text = if text.starts_with('%') { text.into() } else { format!("%r = {text}") };
    Case { text, operand_types, result_type: R::TYPE, rows, tolerance: 0.0 }
}

numbers! {
    () = "", [()], |()| 0;
}

pub fn binary<A: Number, B: Number, R: Number>(
    text: &str,
    result: impl Fn(A, B) -> Option<R>,
) -> Case {
    ternary(text, |a, b, ()| result(a, b))
}

pub fn unary<A: Number, R: Number>(text: &str, result: impl Fn(A) -> Option<R>) -> Case {
    binary(text, |a, ()| result(a))
}
