//! `math-expand-ops`, against Rust's own functions.

use xrcf_core::Parsed;
use xrcf_core::evaluate::{Interpreter, Val};
use xrcf_core::prelude::*;

use super::{ops, parse, transformed};

const SIZES: [f64; 19] = [
    0.0,
    1e-30,
    1e-9,
    1e-4,
    0.3,
    0.499_999_970_197_677_6,
    0.5,
    0.999,
    1.0,
    1.001,
    1.5,
    2.0,
    2.5,
    3.0,
    20.0,
    89.0,
    8_388_609.0,
    3e38,
    f64::INFINITY,
];

fn samples() -> impl Iterator<Item = f32> + Clone {
    SIZES.into_iter().flat_map(|size| [size as f32, -size as f32]).chain([f32::NAN])
}

/// A function whose body is `math.{line}`, with that op expanded.
fn expanded(parameters: &str, line: &str, ty: &str) -> Parsed {
    let text = format!("func.func @f({parameters}) -> {ty} {{ {line}  return %r : {ty} }}");
    let module = transformed("math-expand-ops", &text);
    let name = line.split(' ').find(|word| word.starts_with("math.")).unwrap();
    assert!(ops(&module, name).is_empty(), "{line}");
    module
}

fn call(module: &Parsed, arguments: Vec<Val>) -> Val {
    Interpreter::new(&module.ir, module.root).call("f", arguments).unwrap().remove(0)
}

/// Checks a result to within `ulps`; zeros, infinities and NaNs have to be exact.
#[track_caller]
fn compare(what: &str, got: Val, wanted: f64, ulps: f64) {
    let (got, wanted) = (got.as_float().unwrap().to_f64() as f32, wanted as f32);
    let is_near = wanted.is_finite()
        && wanted != 0.0
        && f64::from((got - wanted).abs())
            <= ulps * f64::from(f32::EPSILON * wanted.abs().max(f32::MIN_POSITIVE));
    let is_same = got.to_bits() == wanted.to_bits() || got.is_nan() && wanted.is_nan();
    assert!(is_same || is_near, "{what} is {got:e}, not {wanted:e}");
}

fn float(number: f32) -> Val {
    Float::from(number).into()
}

#[test]
fn functions_of_one_float_are_accurate() {
    type Function = fn(f64) -> f64;
    let functions: [(&str, Function, f64); 12] = [
        ("ceil", f64::ceil, 0.0),
        ("round", f64::round, 0.0),
        ("roundeven", f64::round_ties_even, 0.0),
        ("rsqrt", |x| 1.0 / x.sqrt(), 2.0),
        ("tan", f64::tan, 4.0),
        ("sinh", f64::sinh, 4.0),
        ("cosh", f64::cosh, 4.0),
        ("tanh", f64::tanh, 4.0),
        ("asinh", f64::asinh, 4.0),
        ("acosh", f64::acosh, 4.0),
        ("atanh", f64::atanh, 4.0),
        ("exp2", f64::exp2, 100.0),
    ];
    for (name, function, ulps) in functions {
        let module = expanded("%x: f32", &format!("%r = math.{name} %x : f32"), "f32");
        for x in samples() {
            compare(
                &format!("{name}({x:e})"),
                call(&module, vec![float(x)]),
                function(x.into()),
                ulps,
            );
        }
    }
}

#[test]
fn powers_keep_their_signs_and_special_cases() {
    let power = expanded("%x: f32, %y: f32", "%r = math.powf %x, %y : f32", "f32");
    let whole = expanded("%x: f32, %n: i32", "%r = math.fpowi %x, %n : f32, i32", "f32");
    for (x, y) in samples().flat_map(|x| samples().map(move |y| (x, y))).step_by(2) {
        let wanted = f64::from(x).powf(y.into());
        compare(&format!("{x:e} ^ {y:e}"), call(&power, vec![float(x), float(y)]), wanted, 200.0);
    }
    for n in [-3, -2, 0, 1, 5, 16_777_217] {
        let line = format!("%n = arith.constant {n} : i32  %r = math.fpowi %x, %n : f32, i32");
        let known = expanded("%x: f32", &line, "f32");
        for x in samples() {
            let (what, wanted) = (format!("{x:e} ^ {n}"), f64::from(x).powf(n.into()));
            compare(
                &what,
                call(&whole, vec![float(x), Int::new(32, n.into()).into()]),
                wanted,
                200.0,
            );
            compare(&what, call(&known, vec![float(x)]), wanted, 4.0);
        }
    }
}

#[test]
fn leading_zeros_are_counted_at_any_width() {
    for width in 1..=7 {
        let ty = format!("i{width}");
        let module = expanded(&format!("%x: {ty}"), &format!("%r = math.ctlz %x : {ty}"), &ty);
        for x in (0..1 << width).map(|bits| Int::from_u64(width, bits)) {
            let count = call(&module, vec![x.clone().into()]);
            assert_eq!(count.as_int().unwrap().to_u64(), Some(x.leading_zeros().into()));
        }
    }
}

#[test]
fn vectors_and_small_floats_are_expanded_too() {
    for ty in ["vector<2xf16>", "tensor<3xbf16>", "f64", "f8E4M3FN"] {
        for op in ["tanh %x", "fma %x, %x, %x", "clampf %x to [%x, %x]", "powf %x, %x"] {
            expanded(&format!("%x: {ty}"), &format!("%r = math.{op} : {ty}"), ty);
        }
    }
}

#[test]
fn only_the_named_ops_are_expanded() {
    let text = "func.func @f(%x: f32, %t: tensor<?xf32>) {
          %a = math.tan %x : f32  %b = math.sinh %x : f32  %c = math.sinh %t : tensor<?xf32>  return }";
    let module = transformed("math-expand-ops{ops=sinh}", text);
    assert_eq!(["math.tan", "math.sinh"].map(|name| ops(&module, name).len()), [1, 1]);
    let mut module = parse(text);
    let pipeline =
        Pipeline::parse(module.ir.registry(), "any(math-expand-ops{ops=sinnh})").unwrap();
    assert!(pipeline.run(&mut module.ir, module.root).unwrap_err().to_string().contains("`sinh`?"));
}
