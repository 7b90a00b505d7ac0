//! Makes ops valid again after their operands have been replaced.

use crate::context::OpInfo;
use crate::interfaces::Repair;
use crate::ir::{Builder, Ir, Op};

/// Has each op inside `root` that implements [`Repair`] do that.
pub fn repair_ops(ir: &mut Ir, root: Op) {
    let mut units = vec![root];
    while let Some(unit) = units.pop() {
        if unit.may_hold(ir, |kind: &'static OpInfo| kind.implements::<dyn Repair>(ir)) {
            let ops = unit.walk_local(ir).filter_map(|op| op.cast::<dyn Repair>(ir));
            for op in ops.collect::<Vec<_>>() {
                // It may have gone with an op around it.
                if op.is_alive(ir) {
                    op.repair(&mut Builder::before(ir, *op));
                }
            }
        }
        units.extend(unit.isolated_children(ir));
    }
}
