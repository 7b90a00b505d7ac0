//! Says why a rule did not match, for the trace.

use super::Shape;
use crate::define::FieldRole;
use crate::define::access::field_values;
use crate::define::schema::Side;
use crate::ir::{Ir, Op};

/// The first operand of `op` that lacks the outline that `shape` asks for. `path` leads to `op`.
pub(super) fn mismatch(ir: &Ir, op: Op, shape: &Shape, path: &str) -> Option<String> {
    let Shape::Op { fields, .. } = unnamed(shape) else { return None };
    fields.iter().find_map(|(name, shape)| {
        let field = op.info(ir).fields(FieldRole::Operand).position(|field| field == *name)?;
        let &[value] = field_values(ir, op, Side::Operands, field) else { return None };
        let path = format!("{path}{name}");
        match unnamed(shape) {
            Shape::Constant => {
                value.constant(ir).is_none().then(|| format!("`{path}` is not a constant"))
            }
            Shape::Op { kinds, .. } => {
                let is_wanted = |op: &Op| kinds.iter().any(|kind| kind() == op.info(ir));
                let Some(inner) = value.defining_op(ir).filter(is_wanted) else {
                    let kinds: Vec<_> = kinds.iter().map(|kind| kind().name()).collect();
                    return Some(format!("`{path}` does not come from '{}'", kinds.join("' or '")));
                };
                mismatch(ir, inner, shape, &format!("{path}."))
            }
            _ => None,
        }
    })
}

fn unnamed(shape: &Shape) -> &Shape {
    match shape {
        Shape::Named(_, inner) => unnamed(inner),
        _ => shape,
    }
}
