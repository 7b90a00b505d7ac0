//! Puts constants in the place of values that an analysis has found to be constant.

use crate::context::{Attribute, DialectInfo};
use crate::ir::{Builder, Definition, InsertPoint, Ir, Op, Value};
use crate::rewrite::ConstantPool;

/// Each of `constants` names the dialect that can materialize it. Returns how many were replaced.
pub(super) fn replace_constants(
    ir: &mut Ir,
    root: Op,
    constants: impl IntoIterator<Item = (Value, Attribute, Option<&'static DialectInfo>)>,
) -> usize {
    let (mut pool, mut count) = (ConstantPool::default(), 0);
    // An op is erased only at the end, since values inside it may be still to come.
    let mut replaced = Vec::new();
    for (value, constant, dialect) in constants {
        let point = match value.definition(ir) {
            Definition::Result(op, _) if op.info(ir).flags().is_constant() => {
                pool.add(ir, root, op);
                continue;
            }
            Definition::Result(op, _) => {
                replaced.push(op);
                InsertPoint::Before(op)
            }
            Definition::Argument(block, _) => InsertPoint::Start(block),
            Definition::Placeholder => continue,
        };
        if value.is_unused(ir) {
            continue;
        }
        let (ty, location) = (value.ty(ir), value.location(ir));
        let mut builder = Builder::new(ir, point);
        builder.set_location(location);
        if let Some(new) = builder.materialize(dialect, constant, ty) {
            value.replace_all_uses(ir, new);
            new.defining_op(ir).into_iter().for_each(|op| pool.add(ir, root, op));
            count += 1;
        }
    }
    Op::erase_dead(ir, &replaced);
    count
}
