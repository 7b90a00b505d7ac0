//! Computes affine expressions, as `affine` ops or as `arith` ones, and builds nothing for what is
//! known already.

use xrcf_arith::{self as arith, CmpIPredicate};
use xrcf_core::affine::{AffineExpr, AffineMap, AffineOperator};
use xrcf_core::ir::AsBuilder;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_memref::index_value;

use crate::{Applied, ApplyOp, MaxOp, MinOp};

/// The value of `expr`. `operands` are the dimensions up to the last that it uses, and then its
/// symbols; if it has no symbols, there may be more dimensions.
pub fn apply<'ir>(
    builder: &mut impl AsBuilder<'ir>,
    expr: &AffineExpr,
    operands: &[Mixed],
) -> Mixed {
    let symbols = AffineMap::from_exprs([expr.clone()]).symbol_count();
    let dims =
        (operands.len() as u32).checked_sub(symbols).expect("misused API: a symbol has no operand");
    apply_map(builder, &AffineMap::new(dims, symbols, [expr.clone()]), operands)[0]
}

/// The value of each result of `map`.
pub fn apply_map<'ir>(
    builder: &mut impl AsBuilder<'ir>,
    map: &AffineMap,
    operands: &[Mixed],
) -> Vec<Mixed> {
    let (builder, all) = (builder.as_builder(), Applied::of_mixed(map, operands));
    let value = |result: &AffineExpr| {
        let one = all.with_results([result.clone()]).composed(builder);
        one.as_mixed().unwrap_or_else(|| apply_or_expand(builder, one).into())
    };
    all.map.results().iter().map(value).collect()
}

/// The only result of `applied`: an `affine.apply`, or `arith` ops if that would not be affine, as the
/// product of two counters is not.
pub(crate) fn apply_or_expand(builder: &mut Builder<'_>, applied: Applied) -> Value {
    let (result, (dims, symbols)) = (&applied.map.results()[0], applied.inputs());
    let is_misused = |value: &Value| {
        !crate::is_valid_symbol(builder, *value) && crate::is_valid_dim(builder, *value)
    };
    match symbols.iter().any(is_misused) || !crate::applied::is_affine(result) {
        true => expand(builder, result, dims, symbols),
        false => ApplyOp::create(builder, (applied.map, applied.operands)),
    }
}

/// The least of the results of `map`.
pub fn min<'ir>(builder: &mut impl AsBuilder<'ir>, map: &AffineMap, operands: &[Mixed]) -> Mixed {
    extreme(builder.as_builder(), map, operands, false)
}

/// The greatest of the results of `map`.
pub fn max<'ir>(builder: &mut impl AsBuilder<'ir>, map: &AffineMap, operands: &[Mixed]) -> Mixed {
    extreme(builder.as_builder(), map, operands, true)
}

fn extreme(builder: &mut Builder<'_>, map: &AffineMap, operands: &[Mixed], is_max: bool) -> Mixed {
    let all = Applied::of_mixed(map, operands).composed(builder).extremes(builder, is_max);
    all.as_mixed().unwrap_or_else(|| {
        Mixed::Dynamic(match all.map.results() {
            [_] => apply_or_expand(builder, all.clone()),
            _ if is_max => MaxOp::create(builder, (&all.map, &all.operands)),
            _ => MinOp::create(builder, (&all.map, &all.operands)),
        })
    })
}

/// The value of `expr`, computed with `arith` ops.
///
/// # Panics
///
/// If one of its variables is not in `dims` or `symbols`.
pub fn expand<'ir>(
    builder: &mut impl AsBuilder<'ir>,
    expr: &AffineExpr,
    dims: &[Value],
    symbols: &[Value],
) -> Value {
    let builder = builder.as_builder();
    let leaf = |leaf: &AffineExpr| match leaf.as_constant() {
        Some(number) => Mixed::Static(number),
        None => Mixed::Dynamic(
            *leaf.select(dims, symbols).expect("misused API: a variable has no value"),
        ),
    };
    let result =
        expr.reduce(leaf, |operator, lhs, rhs| compute(builder, operator, lhs, rhs).into());
    index_value(builder, result)
}

/// `lhs operator rhs` in `arith` ops.
pub(crate) fn compute(
    builder: &mut Builder<'_>,
    operator: AffineOperator,
    lhs: Mixed,
    rhs: Mixed,
) -> Value {
    let lhs = index_value(builder, lhs);
    let mut with = |rhs: Mixed| (lhs, index_value(builder, rhs));
    // Shifts and masks round down, as the operators do. One of 32 bits or more would not suit every target.
    let shift =
        rhs.to_static().checked_ilog2().filter(|bits| *bits < 31 && rhs.to_static() == 1 << bits);
    let both = match (operator, shift) {
        (AffineOperator::FloorDiv, Some(bits)) => with(i64::from(bits).into()),
        (AffineOperator::Mod, Some(_)) => with((rhs.to_static() - 1).into()),
        _ => with(rhs),
    };
    match (operator, shift) {
        (AffineOperator::Add, _) => arith::AddIOp::create(builder, both),
        (AffineOperator::Mul, _) => arith::MulIOp::create(builder, both),
        (AffineOperator::FloorDiv, Some(_)) => arith::ShRSIOp::create(builder, both),
        (AffineOperator::FloorDiv, None) => arith::FloorDivSIOp::create(builder, both),
        (AffineOperator::Mod, Some(_)) => arith::AndIOp::create(builder, both),
        (AffineOperator::Mod, None) => {
            let (rest, zero) = (arith::RemSIOp::create(builder, both), index_value(builder, 0));
            let is_negative = arith::CmpIOp::create(builder, (CmpIPredicate::Slt, rest, zero));
            let raised = arith::AddIOp::create(builder, (rest, both.1));
            arith::SelectOp::create(builder, (is_negative, raised, rest))
        }
        _ => arith::CeilDivSIOp::create(builder, both),
    }
}
