//! Every float op against Rust's own.

use crate::{Program, pairs};

const EDGES: [f64; 14] = [
    0.0,
    -0.0,
    1.0,
    -2.5,
    0.1,
    7.0,
    1e30,
    -1e-40,
    5e-324,
    f64::MAX,
    f64::MIN_POSITIVE,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];

/// Checks `op` in both types. These ops round to `f32` alike from the exact result or an `f64`.
#[track_caller]
fn check(op: &str, meaning: impl Fn(f64, f64) -> f64) {
    let [mut single, mut double] =
        ["f32", "f64"].map(|ty| Program::of_op(&format!("{op} : {ty}"), ty, &[ty]));
    for (a, b) in pairs(&EDGES) {
        let got = f64::from_bits(double.call("f", &[a, b].map(f64::to_bits)).unwrap()[0]);
        assert_eq!(format!("{got:?}"), format!("{:?}", meaning(a, b)), "{op} of {a:e}, {b:e}");
        let (a, b) = (a as f32, b as f32);
        let got = single.call("f", &[a, b].map(|x| x.to_bits().into())).unwrap()[0];
        let (got, wanted) = (f32::from_bits(got as u32), meaning(a.into(), b.into()) as f32);
        assert_eq!(format!("{got:?}"), format!("{wanted:?}"), "{op} of {a:e}, {b:e}");
    }
}

#[test]
fn arithmetic_is_that_of_ieee_754() {
    check("arith.negf %a", |a, _| -a);
    check("arith.addf %a, %b", |a, b| a + b);
    check("arith.subf %a, %b", |a, b| a - b);
    check("arith.mulf %a, %b", |a, b| a * b);
    check("arith.divf %a, %b", |a, b| a / b);
    check("arith.remf %a, %b", |a, b| a % b);
    check("math.copysign %a, %b", f64::copysign);
    check("math.absf %a", |a, _| a.abs());
    check("math.sqrt %a", |a, _| a.sqrt());
    check("math.ceil %a", |a, _| a.ceil());
    check("math.floor %a", |a, _| a.floor());
    check("math.trunc %a", |a, _| a.trunc());
    check("math.roundeven %a", |a, _| a.round_ties_even());
}

#[test]
fn minima_and_maxima_pass_on_or_ignore_nan() {
    for (name, wins) in [("min", std::cmp::Ordering::Less), ("max", std::cmp::Ordering::Greater)] {
        let pick = |a: f64, b: f64| if a.total_cmp(&b) == wins { a } else { b };
        check(&format!("arith.{name}imumf %a, %b"), |a, b| match a.is_nan() || b.is_nan() {
            true => f64::NAN,
            false => pick(a, b),
        });
        check(&format!("arith.{name}numf %a, %b"), |a, b| match (a.is_nan(), b.is_nan()) {
            (true, _) => b,
            (_, true) => a,
            _ => pick(a, b),
        });
    }
}

#[test]
fn each_predicate_holds_for_its_orders() {
    // A predicate's number has one bit each for equal, greater, less and unordered.
    let predicates = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true";
    for (number, predicate) in predicates.split(' ').enumerate() {
        let op = format!("arith.cmpf {predicate}, %a, %b : f64");
        let mut program = Program::of_op(&op, "f64", &["i1"]);
        for (a, b) in pairs(&EDGES) {
            let bit = [a == b, a > b, a < b, true].iter().position(|&holds| holds).unwrap();
            let got = program.call("f", &[a, b].map(f64::to_bits)).unwrap();
            assert_eq!(got, [(number as u64 >> bit) & 1], "{a:e} {predicate} {b:e}");
        }
    }
}

#[test]
fn truncation_follows_each_rounding_mode() {
    let modes = ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"];
    let (step, above) = (f64::from(f32::EPSILON), 1f32.next_up());
    let cases = [
        (1.0, [1.0; 5]),
        (1.0 + step / 4.0, [1.0, 1.0, above, 1.0, 1.0]),
        (1.0 + step / 2.0, [1.0, 1.0, above, 1.0, above]),
        (-1.0 - step * 0.75, [-above, -above, -1.0, -1.0, -above]),
        (1e300, [f32::INFINITY, f32::MAX, f32::INFINITY, f32::MAX, f32::INFINITY]),
        (-1e-300, [-0.0, (-0f32).next_down(), -0.0, -0.0, -0.0]),
    ];
    for (index, mode) in modes.into_iter().enumerate() {
        let op = format!("arith.truncf %a {mode} : f64 to f32");
        let mut program = Program::of_op(&op, "f64", &["f32"]);
        for (input, results) in cases {
            let got = program.call("f", &[input.to_bits(), 0]).unwrap();
            assert_eq!(got, [u64::from(results[index].to_bits())], "{input:e} {mode}");
        }
    }
}

#[test]
fn constants_and_bitcasts_keep_every_bit() {
    let singles = [0x8000_0000, 1, 0x3DCC_CCCD, 0xFF80_0000, 0xFFA0_0001].map(|bits| (32, bits));
    let doubles = [1, 0x7FEF_FFFF_FFFF_FFFF, 0x7FF0_0000_0000_0123_u64].map(|bits| (64, bits));
    for (width, bits) in singles.into_iter().chain(doubles) {
        let (float, int) = (&*format!("f{width}"), &*format!("i{width}"));
        let constant = format!("arith.constant {bits:#x} : {float}");
        assert_eq!(Program::of_op(&constant, int, &[float]).call("f", &[0, 0]).unwrap(), [bits]);
        for (from, to) in pairs(&[float, int]) {
            let cast = format!("arith.bitcast %a : {from} to {to}");
            assert_eq!(Program::of_op(&cast, from, &[to]).call("f", &[bits, 0]).unwrap(), [bits]);
        }
    }
}
