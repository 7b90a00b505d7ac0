//! Ops that pass control, and values, to other blocks.

use std::ops::Range;

use crate::constraints::Variables;
use crate::context::{Attribute, OpInfo, Type};
use crate::define::access::{locate_in, resize, splice_field};
use crate::define::messages::{counted, quoted};
use crate::define::schema::{Arity, OpSchema, Side, TypeRule, sizes_in};
use crate::diagnostic::Result;
use crate::interface;
use crate::ir::{Block, Builder, Ir, Op, Value};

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

    /// Calls `visit` with the index of each successor and the values that become its arguments.
    /// Asking for each by itself takes quadratic time on a large switch.
    fn visit_successor_operands<'a>(self, ir: &'a Ir, visit: &mut dyn FnMut(usize, &'a [Value])) {
        let (schema, count) = (OpSchema::of(self.info(ir)), self.successors(ir).len());
        let lists = variadic_lists(ir, *self, schema);
        let single = if lists.is_some() { schema.successors.len() - 1 } else { count };
        (0..single).for_each(|index| visit(index, self.successor_operands(ir, index)));
        (single..count).zip(lists.into_iter().flatten()).for_each(|(at, list)| visit(at, list));
    }

    /// Whether the successor at `index` can be given other values, and more or fewer of them.
    fn can_set_successor_operands(self, ir: &Ir, index: usize) -> bool {
        let schema = OpSchema::of(self.info(ir));
        let fields = schema.successors;
        let args = fields.get(index).or(fields.last()).and_then(|field| field.args);
        // A field may serve two successors, or have to be as long as another.
        args.is_some()
            && fields.iter().filter(|field| field.args == args).count() == 1
            && schema.operands.has_free_sizes()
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

    /// Replaces the values of each successor, in time that is linear in their number.
    ///
    /// # Panics
    /// As [`set_successor_operands`](Self::set_successor_operands) does.
    fn set_all_successor_operands(self, ir: &mut Ir, lists: &[Vec<Value>]) {
        let fields = OpSchema::of(self.info(ir)).successors;
        let listed = fields.last().filter(|last| last.is_variadic).and_then(|last| last.args);
        let single = if listed.is_some() { fields.len() - 1 } else { lists.len() };
        for (index, values) in lists[..single].iter().enumerate() {
            if self.successor_operands(ir, index) != values {
                self.set_successor_operands(ir, index, values);
            }
        }
        if let Some(field) = listed {
            crate::define::access::set_nested_operands(ir, *self, field.into(), &lists[single..]);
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
        if let Some((last, lists)) = schema.successors.last().zip(variadic_lists(ir, *self, schema))
        {
            let count = successors.len() + 1 - schema.successors.len();
            if lists.len() != count {
                let (name, lists) = (last.name, counted(lists.len(), "list"));
                return Err(self.error(
                    ir,
                    format_args!("has {count} `{name}`, but {lists} of arguments for them"),
                ));
            }
        }
        let mut outcome = Ok(());
        self.visit_successor_operands(ir, &mut |index, values| {
            if values.is_empty() && successors[index].arguments(ir).is_empty() {
                return;
            }
            let given = values.iter().map(|value| value.ty(ir));
            let wanted = || successors[index].argument_types(ir);
            if outcome.is_ok() && given.clone().ne(wanted()) {
                let (given, wanted) = (quoted(ir, given), quoted(ir, wanted()));
                outcome = Err(self.error(
                    ir,
                    format_args!("passes {given} to successor #{index}, which takes {wanted}"),
                ));
            }
        });
        outcome
    }
}

/// An op that lets the address of its block be taken. Passes keep it even where control cannot get
/// to it, and never move it into an entry block.
#[interface(needs(operands = 0, results = 0))]
pub trait BlockLabel {
    /// Builds a terminator without operands or successors, for a block that cannot be reached.
    fn end_dead_block(self, builder: &mut Builder<'_>);
}

/// Gives `visit` each successor of `op`, with what is passed to it if that is known to be all its
/// arguments.
pub(crate) fn visit_edges<'a>(
    ir: &'a Ir,
    op: Op,
    mut visit: impl FnMut(usize, Block, Option<&'a [Value]>),
) {
    let successors = op.successors(ir);
    let Some(branch) = op.cast::<dyn BranchOp>(ir) else {
        return successors.iter().enumerate().for_each(|(index, &block)| visit(index, block, None));
    };
    branch.visit_successor_operands(ir, &mut |index, values| {
        let block = successors[index];
        visit(index, block, Some(values).filter(|it| it.len() == block.arguments(ir).len()));
    });
}

/// Whether the fields in which a branch of this kind holds arguments accept a `ty`.
pub(crate) fn may_pass(ir: &Ir, kind: &'static OpInfo, ty: Type) -> bool {
    let schema = OpSchema::of(kind);
    schema.successors.iter().filter_map(|successor| successor.args).all(|field| {
        match &schema.operands.fields[usize::from(field)].rule {
            TypeRule::Each(check, _) => {
                check.constraint.accepts_type(ir, ty, &Variables::default())
            }
            TypeRule::Variable(_) | TypeRule::ListVariable(_) | TypeRule::List(_) => false,
        }
    })
}

impl Block {
    /// Whether all branches to it can pass it other arguments.
    pub(crate) fn can_change_arguments(self, ir: &Ir) -> bool {
        !self.is_entry(ir) && self.uses(ir).all(|edge| edge.op.can_pass_others(ir, edge.index))
    }

    /// Whether all branches to it may pass a `ty`.
    pub(crate) fn can_take(self, ir: &Ir, ty: Type) -> bool {
        self.uses(ir).all(|edge| may_pass(ir, edge.op.info(ir), ty))
    }
}

impl Op {
    /// Whether this branch can pass other values to its successor at `index`.
    pub(crate) fn can_pass_others(self, ir: &Ir, index: usize) -> bool {
        self.cast::<dyn BranchOp>(ir).is_some_and(|it| it.can_set_successor_operands(ir, index))
    }

    /// Lets `change` edit what this branch passes to each of its successors.
    pub(crate) fn edit_successor_operands(
        self,
        ir: &mut Ir,
        mut change: impl FnMut(&Ir, Block, &mut Vec<Value>),
    ) {
        let Some(branch) = self.cast::<dyn BranchOp>(ir) else { return };
        let mut lists = Vec::new();
        branch.visit_successor_operands(ir, &mut |index, values| {
            change(ir, self.successors(ir)[index], lists.push_mut(values.to_vec()));
        });
        branch.set_all_successor_operands(ir, &lists);
    }
}

/// The arguments for each of a list of successors, if the op has such a list.
#[inline]
fn variadic_lists<'a>(ir: &'a Ir, op: Op, schema: &OpSchema) -> Option<Vec<&'a [Value]>> {
    let last = schema.successors.last().filter(|last| last.is_variadic)?;
    Some(crate::define::access::nested_operands(ir, op, last.args?.into()))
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
        let view = op.view(ir);
        let schema = OpSchema::of(view.info());
        let position = index.min(schema.successors.len().checked_sub(1)?);
        let field = usize::from(schema.successors[position].args?);
        let range = locate_in(ir, &view, schema, Side::Operands, field).1;
        match schema.operands.fields[field].arity {
            Arity::Nested(slot) => {
                Self::in_list(ir, op, field, range, (slot.into(), index - position))
            }
            _ => Some(Self { field, range, list: None }),
        }
    }

    #[inline(never)]
    fn in_list(
        ir: &Ir,
        op: Op,
        field: usize,
        range: Range<usize>,
        (slot, list): (usize, usize),
    ) -> Option<Self> {
        if range.is_empty() {
            return Some(Self { field, range, list: Some((slot, list)) });
        }
        let mut sizes = sizes_in(ir, op.slot(ir, slot)).map(|size| size as usize);
        let start = range.start + sizes.by_ref().take(list).sum::<usize>();
        Some(Self { field, range: start..start + sizes.next()?, list: Some((slot, list)) })
    }
}
