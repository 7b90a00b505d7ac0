//! Whether ops may use their operands: isolation and dominance.

use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Definition, Dominance, Ir, Op, Value};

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

/// Checks the ops inside `root` in MLIR's order: those of an op's regions before any that are nested
/// deeper, and the last of the nested ones first. What isolated ops hold is left out.
fn check_inside(ir: &Ir, root: Op, mut check: impl FnMut(Op) -> Result) -> Result {
    let mut pending = vec![root];
    while let Some(parent) = pending.pop() {
        for op in parent.regions(ir).iter().flat_map(|region| region.ops(ir)) {
            check(op)?;
            if !op.regions(ir).is_empty() && !op.info(ir).flags().is_isolated_from_above() {
                pending.push(op);
            }
        }
    }
    Ok(())
}

pub(super) fn check_isolation(ir: &Ir, isolated: Op) -> Result {
    check_inside(ir, isolated, |op| {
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
    check_inside(ir, root, |op| {
        if !op.block(ir).is_some_and(|block| dominance.is_reachable(ir, block)) {
            return Ok(());
        }
        let Some(index) =
            op.operands(ir).iter().position(|&value| !dominance.value_dominates(ir, value, op))
        else {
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
