//! Lowers an op whose operand is no longer a dimension or a symbol, as happens when the counter of
//! an `scf.for` takes the place of a `linalg.index`.

use xrcf_core::for_ops;
use xrcf_core::interfaces::Repair;
use xrcf_core::prelude::*;

use super::*;

/// Whether `operands` are as many as `map` takes, but not all of the right kind.
fn strays(ir: &Ir, op: Op, map: &impl HasInputs, operands: &[Value]) -> bool {
    expect_operands(ir, op, map, operands).is_ok()
        && Scope::verify(ir, op, map.inputs().0, operands).is_err()
}

/// As [`strays`], for the indices of an access, whose symbols may be dimensions too.
pub(super) fn index_strays(ir: &Ir, op: Op, map: &impl HasInputs, operands: &[Value]) -> bool {
    expect_operands(ir, op, map, operands).is_ok()
        && Scope::verify(ir, op, operands.len(), operands).is_err()
}

/// If that fails, the verifier reports the op.
pub(super) fn lower(builder: &mut Builder<'_>, op: Op) {
    if let Ok(results) = crate::lower::lower(builder, op) {
        builder.replace_op(op, &results);
    }
}

#[for_ops(PrefetchOp, ..AccessOps)]
impl Repair for _ {
    fn repair(self, builder: &mut Builder<'_>) {
        if index_strays(builder, *self, self.map(builder), self.map_operands(builder)) {
            lower(builder, *self);
        }
    }
}

impl Repair for ForOp {
    fn repair(self, builder: &mut Builder<'_>) {
        if self.bounds(builder).iter().any(|it| strays(builder, *self, &it.map, &it.operands)) {
            lower(builder, *self);
        }
    }
}

impl Repair for ParallelOp {
    fn repair(self, builder: &mut Builder<'_>) {
        let ir: &Ir = builder;
        let wanted =
            self.lower_bounds_map(ir).input_count() + self.upper_bounds_map(ir).input_count();
        if self.map_operands(ir).len() == wanted
            && self.bounds(ir).iter().any(|it| strays(ir, *self, &it.map, &it.operands))
        {
            lower(builder, *self);
        }
    }
}

impl Repair for IfOp {
    fn repair(self, builder: &mut Builder<'_>) {
        if strays(builder, *self, self.condition(builder), self.map_operands(builder)) {
            lower(builder, *self);
        }
    }
}
