//! The shape of regions and blocks, and where ops may stand.

use super::VerifyAttributeHook;
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Block, Ir, Op, OpView};

pub(super) fn check_dialect_attributes(ir: &Ir, op: Op) -> Result {
    for &(name, attr) in op.discardable_entries(ir) {
        let text = name.as_bytes(ir);
        if let Some(dot) = text.iter().position(|&byte| byte == b'.')
            && let Some(dialect) = ir.registry().dialect(&text[..dot])
        {
            ir.extensions::<VerifyAttributeHook>(dialect)
                .try_for_each(|hook| hook.0(ir, op, name, attr))?;
        }
    }
    Ok(())
}

pub(super) fn check_terminator(ir: &Ir, view: &OpView<'_>) -> Result {
    if view.next().is_some() || view.op.block(ir).is_none() {
        return Err(view.op.error(ir, "must be the last operation in the parent block"));
    }
    check_successors(ir, view)
}

#[inline]
fn check_successors(ir: &Ir, view: &OpView<'_>) -> Result {
    view.stray_successor().map_or(Ok(()), |index| {
        Err(view.op.error(ir, format_args!("successor #{index} is a block of another region")))
    })
}

pub(super) fn check_regions(ir: &Ir, op: Op) -> Result {
    for (index, region) in op.regions(ir).iter().enumerate() {
        let Some(entry) = region.entry(ir) else { continue };
        if op.info(ir).flags().has_graph_regions() && entry.next(ir).is_some() {
            return Err(
                op.error(ir, format_args!("expects graph region #{index} to have 0 or 1 blocks"))
            );
        }
        if let Some(branch) = entry.uses(ir).next() {
            let message = "entry block of region may not have predecessors";
            let error = Diagnostic::error(ir, op.location(ir), message);
            return Err(error.with_note(ir, branch.op.location(ir), "this branches to it"));
        }
    }
    Ok(())
}

fn may_lack_terminator(ir: &Ir, block: Block, parent: Op) -> bool {
    let info = parent.info(ir);
    let is_only_block = block.is_entry(ir) && block.next(ir).is_none();
    is_only_block && (info.flags().needs_no_terminator() || !info.is_registered())
}

pub(super) fn check_block_start(ir: &Ir, block: Block, parent: Op) -> Result {
    if block.is_empty(ir) && !may_lack_terminator(ir, block, parent) {
        let message = "empty block: expect at least a terminator";
        return Err(Diagnostic::error(ir, parent.location(ir), message));
    }
    Ok(())
}

pub(super) fn check_branches(ir: &Ir, block: Block) -> Result {
    match block.early_branch(ir) {
        Some(op) => {
            let message = "operation with block successors must terminate its parent block";
            Err(Diagnostic::error(ir, op.location(ir), message))
        }
        None => Ok(()),
    }
}

pub(super) fn check_block_end(ir: &Ir, block: Block, parent: Op) -> Result {
    let Some(last) = block.last_op(ir) else { return Ok(()) };
    if last.info(ir).flags().is_terminator() {
        return Ok(());
    }
    check_successors(ir, &last.view(ir))?;
    if block.terminator(ir).is_none() && !may_lack_terminator(ir, block, parent) {
        let message = format!("block with no terminator: it ends with '{}'", last.name(ir));
        return Err(Diagnostic::error(ir, last.location(ir), message));
    }
    Ok(())
}
