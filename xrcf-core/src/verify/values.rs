//! Whether ops may use their operands: isolation and dominance.

use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Block, Definition, Dominance, Ir, Op, RegionMap, Value};

/// Makes sure that hooks can look at the operands of `op`.
pub(super) fn check_operands_exist(ir: &Ir, op: Op) -> Result {
    let is_missing =
        |value: &Value| !value.is_alive(ir) || value.definition(ir) == Definition::Placeholder;
    match op.operands(ir).iter().position(is_missing) {
        Some(index) => {
            Err(op.error(ir, format_args!("operand #{index} was erased, or never defined")))
        }
        None => Ok(()),
    }
}

/// The ops around the one at hand, outermost first, by the region that each is in.
pub(super) type Ancestors = RegionMap<Op>;

/// Up to this depth, climbing from a use to its definition is quicker than a lookup.
pub(super) const SHALLOW: usize = 8;

/// Whether the operands of the deeply nested `op` are sure to be valid.
pub(super) fn dominate_at_depth(
    ir: &Ir,
    op: Op,
    ancestors: &Ancestors,
    dominance: &mut Dominance,
) -> bool {
    op.operands(ir).iter().all(|&value| {
        !value.is_isolated_from(op) && value.is_alive(ir) && {
            let beside = value.region(ir).and_then(|region| ancestors.get(region));
            dominance.value_dominates(ir, value, beside.copied().unwrap_or(op))
        }
    })
}

/// Whether the first block of each pair dominates the second, which is in the same region.
pub(super) fn all_dominate(ir: &Ir, pairs: &[(Block, Block)], dominance: &mut Dominance) -> bool {
    pairs.iter().all(|&(above, below)| {
        above.region(ir).is_some_and(|region| dominance.tree(ir, region).dominates(above, below))
    })
}

/// Checks the ops inside `root` in MLIR's order: those of an op's regions before any that are nested
/// deeper, and the last of the nested ones first. What isolated ops hold is left out.
fn check_inside(ir: &Ir, root: Op, mut check: impl FnMut(Op, &Ancestors) -> Result) -> Result {
    let (mut pending, mut ancestors) = (vec![(root, 0)], Ancestors::new());
    while let Some((parent, depth)) = pending.pop() {
        while let Some((region, _)) = ancestors.get_at(depth) {
            ancestors.remove(region);
        }
        ancestors.extend(parent.parent_region(ir).map(|region| (region, parent)));
        for op in parent.regions(ir).iter().flat_map(|region| region.ops(ir)) {
            check(op, &ancestors)?;
            if !op.regions(ir).is_empty() && !op.info(ir).flags().is_isolated_from_above() {
                pending.push((op, ancestors.len()));
            }
        }
    }
    Ok(())
}

pub(super) fn check_isolation(ir: &Ir, isolated: Op) -> Result {
    check_inside(ir, isolated, |op, _| {
        let Some(value) = op.operands(ir).iter().find(|value| value.is_isolated_from(op)) else {
            return Ok(());
        };
        let reason = format!("'{}' is isolated from above", isolated.name(ir));
        Err(op
            .error(ir, "using value defined outside the region")
            .with_note(ir, value.location(ir), "the value is defined here")
            .with_note(ir, isolated.location(ir), reason))
    })
}

pub(super) fn check_dominance(ir: &Ir, root: Op, dominance: &mut Dominance) -> Result {
    check_inside(ir, root, |op, ancestors| {
        if !op.block(ir).is_some_and(|block| dominance.is_reachable(ir, block)) {
            return Ok(());
        }
        let is_out_of_reach = |&value: &Value| {
            let beside = (ancestors.len() > SHALLOW).then(|| ancestors.get(value.region(ir)?));
            !dominance.value_dominates(ir, value, beside.flatten().copied().unwrap_or(op))
        };
        let Some(index) = op.operands(ir).iter().position(is_out_of_reach) else {
            return Ok(());
        };
        let value = op.operand(ir, index);
        let place = if value.block(ir) == op.block(ir) {
            "later in the same block"
        } else if value.region(ir) == op.parent_region(ir) {
            "in a block that some path to the use avoids"
        } else {
            "in another region"
        };
        let error = Diagnostic::error(
            ir,
            op.location(ir),
            format!("operand #{index} does not dominate this use"),
        );
        Err(error.with_note(ir, value.location(ir), format!("operand defined here, {place}")))
    })
}
