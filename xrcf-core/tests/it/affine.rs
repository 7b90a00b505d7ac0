use xrcf_core::affine::AffineOperator::{self, *};
use xrcf_core::affine::{AffineConstraint, AffineExpr, AffineExprKind, AffineMap, IntegerSet};

use crate::support::{Random, reprinted_by_mlir};

const DIMS: [i64; 2] = [-7, 12];
const SYMBOLS: [i64; 2] = [5, 3];

fn compute(operator: AffineOperator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Add => a.checked_add(b),
        Mul => a.checked_mul(b),
        Mod => (b > 0).then(|| a.rem_euclid(b)),
        FloorDiv => (b != 0).then(|| (a as f64 / b as f64).floor() as i64),
        _ => (b != 0).then(|| (a as f64 / b as f64).ceil() as i64),
    }
}

fn evaluate(expr: &AffineExpr) -> Option<i64> {
    match expr.kind() {
        AffineExprKind::Dim(position) => Some(DIMS[position as usize]),
        AffineExprKind::Symbol(position) => Some(SYMBOLS[position as usize]),
        AffineExprKind::Binary(operator, a, b) => compute(operator, evaluate(a)?, evaluate(b)?),
        _ => expr.as_constant(),
    }
}

/// An expression, the text that it was built from, and the value of that text.
fn generate(random: &mut Random, depth: u32, dims: bool) -> (AffineExpr, String, Option<i64>) {
    if depth == 0 || random.below(5) == 0 {
        let leaf = match random.below(if dims { 6 } else { 3 }) {
            0 | 1 => AffineExpr::constant([-4, -2, -1, 0, 1, 2, 3, 4, 8][random.below(9) as usize]),
            2 => AffineExpr::symbol(random.below(2) as u32),
            _ => AffineExpr::dim(random.below(2) as u32),
        };
        return (leaf.clone(), leaf.to_string(), evaluate(&leaf));
    }
    let choices = [
        (Add, "+"),
        (Add, "+"),
        (Add, "+"),
        (Mul, "*"),
        (Mul, "*"),
        (Mod, "mod"),
        (FloorDiv, "floordiv"),
        (CeilDiv, "ceildiv"),
    ];
    let (operator, spelling) = choices[random.below(8) as usize];
    let mut a = generate(random, depth - 1, dims);
    let mut b = generate(
        random,
        if operator == Add { depth - 1 } else { depth / 3 },
        dims && operator == Add,
    );
    if operator == Mul && random.below(2) == 0 {
        (a, b) = (b, a);
    }
    let value = a.2.zip(b.2).and_then(|(a, b)| compute(operator, a, b));
    (AffineExpr::apply(operator, a.0, b.0), format!("({} {spelling} {})", a.1, b.1), value)
}

#[test]
fn simplifying_keeps_the_value() {
    let mut random = Random::new(1);
    for _ in 0..5000 {
        if let (expr, text, Some(value)) = generate(&mut random, 4, true) {
            assert_eq!(evaluate(&expr), Some(value), "{text} became {expr}");
        }
    }
}

#[test]
fn maps_and_sets_print_in_mlir_syntax() {
    let (d0, s0) = (|| AffineExpr::dim(0), || AffineExpr::symbol(0));
    let map = AffineMap::new(1, 1, [s0() + d0() - 3, d0() - d0().floor_div(4) * 4]);
    assert_eq!(map.to_string(), "(d0)[s0] -> (d0 + s0 - 3, d0 mod 4)");
    let set = IntegerSet::new(1, 1, [AffineConstraint { expr: s0() - d0(), is_equality: false }]);
    assert_eq!(set.to_string(), "(d0)[s0] : (-d0 + s0 >= 0)");
    assert!(AffineMap::identity(2).is_identity() && !map.is_identity());
}

#[test]
fn overflowing_constants_stay_apart() {
    let sum = AffineExpr::dim(0) + i64::MAX + 1;
    assert_eq!(sum.to_string(), "d0 + 9223372036854775807 + 1");
}

#[test]
fn a_very_deep_expression_is_built_compared_printed_and_dropped() {
    let build = || {
        (0..20_000).fold(AffineExpr::dim(0), |sum, _| {
            sum + AffineExpr::dim(1).floor_div(3) * 2 + AffineExpr::dim(0) * 2
        })
    };
    assert!(build() == build());
    assert!(build().floor_div(2).to_string().len() > 400_000);
}

#[test]
#[ignore = "needs LLVM"]
fn simplified_forms_are_those_of_mlir() {
    let mut random = Random::new(2);
    let cases: Vec<_> =
        (0..120_000).map(|index| generate(&mut random, 1 + index / 25000, true)).collect();
    let map = |text: &dyn std::fmt::Display| format!("affine_map<(d0, d1)[s0, s1] -> ({text})>");
    let written: Vec<_> = cases.iter().map(|(_, text, _)| map(text)).collect();
    for ((expr, text, _), theirs) in cases.iter().zip(reprinted_by_mlir(&written)) {
        assert_eq!(map(expr), theirs, "{text}");
    }
}

#[test]
fn each_division_has_its_method() {
    let x = || AffineExpr::dim(0);
    let values = [x().floor_div(2), x().ceil_div(2), x().modulo(2)].map(|it| evaluate(&it));
    assert_eq!(values, [Some(-4), Some(-3), Some(1)]);
}
