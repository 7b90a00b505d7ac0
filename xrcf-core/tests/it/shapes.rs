//! Slices, reassociations, layouts, and the algebra of affine expressions.

use xrcf_core::affine::{AffineExpr, AffineOperator};
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice, check_reassociation, dropped_dims, infer_reassociation};
use xrcf_core::types::{DYNAMIC, MemRefType};

const OPERATORS: [AffineOperator; 5] = {
    use AffineOperator::*;
    [Add, Mul, Mod, FloorDiv, CeilDiv]
};

/// The inputs `d0`, `d1` and `s0`. A symbol that divides is positive.
fn points() -> impl Iterator<Item = [i64; 3]> {
    (-5..=5).flat_map(|i| [[i, -3, 1], [i, 0, 3], [i, 1, 2], [i, 4, 3]])
}

/// An expression, and its value at each point as computed without xrcf.
type Sample = (AffineExpr, Vec<i64>);

fn combine(
    operator: AffineOperator,
    (lhs, left): &Sample,
    (rhs, right): &Sample,
) -> Option<Sample> {
    let is_division = !matches!(operator, AffineOperator::Add | AffineOperator::Mul);
    if operator != AffineOperator::Add && !rhs.is_symbolic_or_constant()
        || is_division && right.iter().any(|divisor| *divisor <= 0)
    {
        return None;
    }
    let value = |(a, b): (&i64, &i64)| match operator {
        AffineOperator::Add => a + b,
        AffineOperator::Mul => a * b,
        AffineOperator::Mod => a.rem_euclid(*b),
        AffineOperator::FloorDiv => a.div_euclid(*b),
        _ => -(-a).div_euclid(*b),
    };
    Some((AffineExpr::apply(operator, lhs, rhs), left.iter().zip(right).map(value).collect()))
}

fn all_pairs(left: &[Sample], right: &[Sample]) -> Vec<Sample> {
    let pairs = left.iter().flat_map(|lhs| right.iter().map(move |rhs| (lhs, rhs)));
    pairs.flat_map(|(lhs, rhs)| OPERATORS.map(|it| combine(it, lhs, rhs))).flatten().collect()
}

#[test]
fn every_small_expression_keeps_its_values_when_simplified() {
    let variables = [AffineExpr::dim(0), AffineExpr::dim(1), AffineExpr::symbol(0)];
    let mut leaves: Vec<Sample> = (0..3)
        .map(|at| (variables[at].clone(), points().map(|point| point[at]).collect()))
        .collect();
    leaves.extend([-2, 2, 3, 4].map(|number| (number.into(), points().map(|_| number).collect())));
    let one = all_pairs(&[leaves[0].clone(), leaves[2].clone()], &leaves);
    let mut two = all_pairs(&one, &leaves);
    let mut all = all_pairs(&one, &one);
    // Three operators in a row are many, so a debug build takes only some.
    let stride = if cfg!(debug_assertions) { 7 } else { 1 };
    let some: Vec<Sample> = two.iter().chain(&all).step_by(stride).cloned().collect();
    all.extend(all_pairs(&some, &leaves));
    all.append(&mut two);
    assert!(all.len() > 10_000);
    for (expr, values) in all {
        let simple = expr.simplified();
        let bounds = expr.bounds(|it| Some(if it.as_dim().is_some() { (-5, 5) } else { (1, 3) }));
        for (point, value) in points().zip(values) {
            let (dims, symbols) = point.split_at(2);
            assert_eq!(expr.evaluate(dims, symbols), Some(value), "{expr} at {point:?}");
            assert_eq!(
                simple.evaluate(dims, symbols),
                Some(value),
                "{expr} as {simple} at {point:?}"
            );
            assert!(
                bounds.is_none_or(|(min, max)| (min..=max).contains(&value)),
                "{expr}: {bounds:?}"
            );
        }
    }
}

#[test]
fn nested_remainders_do_not_blow_up() {
    let expr =
        (0..200).fold(AffineExpr::dim(0), |expr, step| (expr * 3 + 1).modulo(1009 + 2 * step));
    assert!(expr.simplified().size() <= 20 * expr.size());
}

#[test]
fn a_layout_map_gives_strides_if_it_is_linear() {
    let cx = Context::new(Registry::new());
    let layout = |map: &str| {
        let text = format!("memref<?x?xf32, affine_map<(i, j)[n] -> ({map})>>");
        let ty = xrcf_core::parse::parse_type(text.as_str(), &cx).unwrap();
        ty.get::<MemRefType>(&cx).unwrap().strided_layout(&cx).map(|it| (it.offset, it.strides))
    };
    assert_eq!(layout("(i + 1) * 8 + j"), Some((8, vec![8, 1])));
    assert_eq!(layout("i * n + j * 2 + n"), Some((DYNAMIC, vec![DYNAMIC, 2])));
    assert_eq!(layout("i floordiv 2 + j"), None);
    assert_eq!(layout("j, i"), None);
}

#[test]
fn a_slice_stays_inside_its_array() {
    let check = |offset: i64, size: i64, stride: i64| {
        let [offset, size, stride] = [offset, size, stride].map(|it| [Mixed::from(it)]);
        Slice::new(offset, size, stride).check_bounds(&[10]).is_ok()
    };
    assert!(check(1, 5, 2) && check(9, 10, -1) && check(10, 0, 1));
    assert!(
        !check(2, 5, 2) && !check(8, 10, -1) && !check(11, 0, 1) && !check(0, i64::MAX, i64::MAX)
    );
    assert_eq!(dropped_dims(&[1, 4, 1, 1], &[4, 1]), Some(vec![true, false, false, true]));
    assert_eq!(dropped_dims(&[2, 4], &[4]), None);
}

#[test]
fn reassociations_follow_from_shapes() {
    assert_eq!(infer_reassociation(&[2, 3, 4, 1], &[6, 4]), Some(vec![vec![0, 1], vec![2, 3]]));
    assert_eq!(
        infer_reassociation(&[2, DYNAMIC, 3, 4], &[DYNAMIC, 4]),
        Some(vec![vec![0, 1, 2], vec![3]])
    );
    assert_eq!(infer_reassociation(&[DYNAMIC, 2, DYNAMIC], &[DYNAMIC, DYNAMIC]), None);
    assert_eq!(infer_reassociation(&[2, 3], &[3, 2]), None);
    let overflow = check_reassociation(&[0], &[1 << 32, 1 << 32], &[vec![0, 1]]);
    assert_eq!(overflow.unwrap_err(), "has a group whose size overflows 64 bits");
}
