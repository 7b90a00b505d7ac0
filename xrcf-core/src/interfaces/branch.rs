//! Ops that pass control, and values, to other blocks.

use std::ops::Range;

use crate::context::Attribute;
use crate::define::access::{field_range, resize, splice_field};
use crate::define::fields::{counted, quoted};
use crate::define::schema::{Arity, OpSchema, Side, sizes_in};
use crate::diagnostic::Result;
use crate::interface;
use crate::ir::{Ir, Op, Value};

/// A terminator with successors. `#[op]` implements it from `#[successor(args = ..)]`; list it in
/// `impls(..)` to implement it yourself.
#[interface]
pub trait BranchOp {
    /// Which operands become the arguments of the successor at `index`.
    fn successor_operand_range(self, ir: &Ir, index: usize) -> Range<usize> {
        Forwarded::find(ir, *self, index).map_or(0..0, |forwarded| forwarded.range)
    }

    /// The values that become the arguments of the successor at `index`.
    fn successor_operands(self, ir: &Ir, index: usize) -> &[Value] {
        &self.operands(ir)[self.successor_operand_range(ir, index)]
    }

    /// Replaces the values that the successor at `index` gets.
    ///
    /// # Panics
    /// If there are some, and the op has no field for them.
    fn set_successor_operands(self, ir: &mut Ir, index: usize, values: &[Value]) {
        let Some(Forwarded { field, range, list }) = Forwarded::find(ir, *self, index) else {
            return assert!(values.is_empty(), "misused API: this successor takes no arguments");
        };
        splice_field(ir, *self, field, range, values);
        if let Some((slot, list)) = list {
            resize(ir, *self, slot, list, |_| values.len());
        }
    }

    /// The index of the successor that is sure to be taken, given the operands that are constant.
    fn taken_successor(self, ir: &Ir, _constants: &[Option<Attribute>]) -> Option<usize> {
        (self.successors(ir).len() == 1).then_some(0)
    }

    /// Checks that each successor gets the arguments that it declares.
    #[verify]
    fn verify_successors(self, ir: &Ir) -> Result {
        let (schema, successors) = (OpSchema::of(self.info(ir)), self.successors(ir));
        let mut listed = None;
        if let Some(last) = schema.successors.last().filter(|last| last.is_variadic)
            && let Some(field) = last.args
        {
            // Asking for each list by itself would take quadratic time on a large switch.
            let lists = crate::define::access::nested_operands(ir, *self, field.into());
            let count = successors.len() + 1 - schema.successors.len();
            if lists.len() != count {
                let (name, lists) = (last.name, counted(lists.len(), "list"));
                return Err(self.error(
                    ir,
                    format_args!("has {count} `{name}`, but {lists} of arguments for them"),
                ));
            }
            listed = Some(lists);
        }
        for (index, block) in successors.iter().enumerate() {
            let list = listed.as_ref().zip((index + 1).checked_sub(schema.successors.len()));
            let values =
                list.map_or_else(|| self.successor_operands(ir, index), |(lists, at)| lists[at]);
            let given = values.iter().map(|value| value.ty(ir));
            if given.clone().ne(block.argument_types(ir)) {
                let (given, wanted) = (quoted(ir, given), quoted(ir, block.argument_types(ir)));
                return Err(self.error(
                    ir,
                    format_args!("passes {given} to successor #{index}, which takes {wanted}"),
                ));
            }
        }
        Ok(())
    }
}

/// Where an op keeps the arguments of one successor.
struct Forwarded {
    field: usize,
    range: Range<usize>,
    /// In a list of lists, the slot of their sizes and the place of this one.
    list: Option<(usize, usize)>,
}

impl Forwarded {
    fn find(ir: &Ir, op: Op, index: usize) -> Option<Self> {
        let schema = OpSchema::of(op.info(ir));
        let position = index.min(schema.successors.len().checked_sub(1)?);
        let field = usize::from(schema.successors[position].args?);
        let range = field_range(ir, op, Side::Operands, field);
        let Arity::Nested(slot) = schema.operands.fields[field].arity else {
            return Some(Self { field, range, list: None });
        };
        let (slot, list) = (usize::from(slot), index - position);
        if range.is_empty() {
            return Some(Self { field, range, list: Some((slot, list)) });
        }
        let mut sizes = sizes_in(ir, op.slot(ir, slot)).map(|size| size as usize);
        let start = range.start + sizes.by_ref().take(list).sum::<usize>();
        Some(Self { field, range: start..start + sizes.next()?, list: Some((slot, list)) })
    }
}
