//! Makes ops valid again after a pass has replaced their operands.

use crate::context::OpInfo;
use crate::interfaces::Repair;
use crate::ir::{Builder, Ir, Op};
use crate::verify::has_valid_fields;

/// Has each [local](Op::walk_local) op inside `root` that implements [`Repair`] do that.
pub(super) fn repair_local(ir: &mut Ir, root: Op) {
    if !root.may_hold(ir, |kind: &'static OpInfo| kind.implements::<dyn Repair>(ir)) {
        return;
    }
    let inside = root.walk_local(ir).filter(|&op| op != root);
    for op in inside.filter_map(|op| op.cast::<dyn Repair>(ir)).collect::<Vec<_>>() {
        // It may have gone with an op around it.
        if op.is_alive(ir) && has_valid_fields(ir, *op) {
            op.repair(&mut Builder::before(ir, *op));
        }
    }
}

/// As [`repair_local`], also in the isolated ops inside `root`.
pub(crate) fn repair_all(ir: &mut Ir, root: Op) {
    let mut units = vec![root];
    while let Some(unit) = units.pop() {
        repair_local(ir, unit);
        units.extend(unit.isolated_children(ir));
    }
}
