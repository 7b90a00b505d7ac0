//! Trades the last bits of floats for speed.

use std::f32::consts::{FRAC_2_SQRT_PI, LOG2_E};

use xrcf_arith::*;
use xrcf_core::prelude::*;
use xrcf_linalg::StructuredOp;
use xrcf_math::{ErfOp, ExpOp, TanhOp};
use xrcf_vector::CombiningKind;

/// Sets the flags that `--fast-math` stands for: `contract` on sums and products, `reassoc` on the
/// ops that structured ops reduce with, and `afn` on `exp`, `erf` and `tanh`.
#[pass(name = "allow-fast-math", per_function)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AllowFastMath;

impl Pass for AllowFastMath {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let mut allowed = Vec::new();
        for op in op.walk_local(ir) {
            if op.is::<AddFOp>(ir) || op.is::<SubFOp>(ir) || op.is::<MulFOp>(ir) {
                allowed.push((op, FastMathFlags::CONTRACT));
            } else if approximation(ir, op).is_some() {
                allowed.push((op, FastMathFlags::AFN));
            } else if let Some(op) = StructuredOp::of(ir, op).filter(|op| !op.is_parallel()) {
                let floats = op.yielded(ir).iter().filter(|it| it.ty(ir).as_float().is_some());
                let last = floats.filter_map(|value| value.defining_op(ir));
                let combiners = last.filter(|&it| CombiningKind::of_op(ir, it).is_some());
                let inside = combiners.filter(|it| it.block(ir) == Some(op.payload));
                allowed.extend(inside.map(|op| (op, FastMathFlags::REASSOC)));
            }
        }
        for (op, flag) in allowed {
            let flags = (FastMathFlags::of(ir, op) | flag).intern(ir);
            op.set_attr(ir, "fastmath", flags);
        }
        Ok(())
    }
}

/// Replaces each `exp`, `erf` and `tanh` of `f32` that has the flag `afn` by arithmetic, which works
/// on vectors. The relative error is below 2e-7 for `exp`, and below 5e-7 for the others.
#[pass(name = "approximate-math", per_function, dialects(Arith))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ApproximateMath;

impl Pass for ApproximateMath {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let allowed =
            op.walk_local(ir).filter(|&op| FastMathFlags::of(ir, op).contains(FastMathFlags::AFN));
        let found: Vec<_> = allowed.filter_map(|op| Some((op, approximation(ir, op)?))).collect();
        for (op, approximate) in found {
            let x = op.operand(ir, 0);
            let value = approximate(&mut Floats { ty: x.ty(ir), b: Builder::before(ir, op) }, x);
            op.replace(ir, &[value]);
        }
        Ok(())
    }
}

type Approximation = fn(&mut Floats<'_>, Value) -> Value;

fn approximation(ir: &Ir, op: Op) -> Option<Approximation> {
    let ty = op.results(ir).first()?.ty(ir);
    (ty.element_or_self(ir) == Type::F32 && !ty.is::<xrcf_core::types::TensorType>(ir))
        .then_some(())?;
    let all: [(bool, Approximation); 3] =
        [(op.is::<ExpOp>(ir), exp), (op.is::<ErfOp>(ir), erf), (op.is::<TanhOp>(ir), tanh)];
    all.into_iter().find_map(|(applies, approximation)| applies.then_some(approximation))
}

/// Builds arithmetic on one type.
struct Floats<'a> {
    b: Builder<'a>,
    ty: Type,
}

impl Floats<'_> {
    fn number(&mut self, value: f32) -> Value {
        ConstantOp::float(&mut self.b, self.ty, value.into())
    }

    fn multiply(&mut self, lhs: Value, rhs: Value) -> Value {
        MulFOp::create(&mut self.b, (lhs, rhs))
    }

    /// `x * y + z`, rounded once if the processor can.
    fn multiply_add(&mut self, x: Value, y: Value, z: Value) -> Value {
        let flag = FastMathFlags::CONTRACT;
        let product = MulFOp::build().lhs(x).rhs(y).fastmath(flag).create(&mut self.b);
        AddFOp::build().lhs(product).rhs(z).fastmath(flag).create(&mut self.b)
    }

    /// The coefficients start with that of the highest power.
    fn polynomial(&mut self, x: Value, coefficients: &[f32]) -> Value {
        let highest = self.number(coefficients[0]);
        coefficients[1..].iter().fold(highest, |sum, &coefficient| {
            let coefficient = self.number(coefficient);
            self.multiply_add(sum, x, coefficient)
        })
    }

    /// A NaN stays.
    fn clamp(&mut self, x: Value, lowest: f32, highest: f32) -> Value {
        let limits = [(CmpFPredicate::Ogt, lowest), (CmpFPredicate::Olt, highest)];
        limits.into_iter().fold(x, |x, (test, limit)| {
            let limit = self.number(limit);
            let is_beyond = CmpFOp::build().predicate(test).lhs(limit).rhs(x).create(&mut self.b);
            SelectOp::build()
                .condition(is_beyond)
                .true_value(limit)
                .false_value(x)
                .create(&mut self.b)
        })
    }

    /// `x * above(x²) / below(x²)`, for an odd function that is 1 from `limit` on.
    fn saturating(&mut self, x: Value, limit: f32, above: &[f32], below: &[f32]) -> Value {
        let x = self.clamp(x, -limit, limit);
        let square = self.multiply(x, x);
        let (above, below) = (self.polynomial(square, above), self.polynomial(square, below));
        let above = self.multiply(x, above);
        let ratio = DivFOp::create(&mut self.b, (above, below));
        self.clamp(ratio, -1.0, 1.0)
    }
}

// The coefficients minimise the greatest relative error. They were found by reweighted least squares.

fn erf(floats: &mut Floats<'_>, x: Value) -> Value {
    let above = [1.9867784e-6, 2.8456753e-4, 3.8833977e-3, 5.310191e-2, 0.19354625, FRAC_2_SQRT_PI];
    let below = [3.742022e-5, 1.185585e-3, 1.5207357e-2, 0.1153505, 0.50485843, 1.0];
    floats.saturating(x, 4.0, &above, &below)
}

fn tanh(floats: &mut Floats<'_>, x: Value) -> Value {
    let above = [1.331902e-8, 2.058344e-5, 3.494032e-3, 0.13379715, 1.0];
    let below = [7.761997e-7, 3.2830884e-4, 2.5871063e-2, 0.4671303, 1.0];
    floats.saturating(x, 9.02, &above, &below)
}

/// `2^n * exp(r)`, where `n` is the integer nearest to `x / ln 2`.
fn exp(floats: &mut Floats<'_>, x: Value) -> Value {
    // Adding this rounds to an integer, which is then in the last bits.
    const SHIFTER: f32 = 1.5 * (1 << 23) as f32;
    // The first part has so few bits that its product with `n` is exact.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.1219444e-4];

    let x = floats.clamp(x, -104.0, 89.0);
    let (scale, shifter) = (floats.number(LOG2_E), floats.number(SHIFTER));
    let shifted = floats.multiply_add(x, scale, shifter);
    let n = SubFOp::create(&mut floats.b, (shifted, shifter));
    let r = LN_2.into_iter().fold(x, |r, part| {
        let part = floats.number(-part);
        floats.multiply_add(n, part, r)
    });
    let terms = [1.381456e-3, 8.368736e-3, 4.166839e-2, 0.1666652, 0.49999994, 1.0, 1.0];
    let near_one = floats.polynomial(r, &terms);

    // `2^n` may be no float, but two factors of it are, and then overflow and underflow come right.
    let (ty, b) = (floats.ty, &mut floats.b);
    let integers = ty.with_element(b, Type::I32);
    let bits = BitcastOp::build().input(shifted).result(integers).create(b);
    let [bias, one, place] =
        [i64::from(SHIFTER.to_bits()) - 2 * 127, 1, 23].map(|it| ConstantOp::int(b, integers, it));
    let both = SubIOp::create(b, (bits, bias));
    let first = ShRUIOp::create(b, (both, one));
    [first, SubIOp::create(b, (both, first))].into_iter().fold(near_one, |product, exponent| {
        let bits = ShLIOp::create(b, (exponent, place));
        let power = BitcastOp::build().input(bits).result(ty).create(b);
        MulFOp::create(b, (product, power))
    })
}
