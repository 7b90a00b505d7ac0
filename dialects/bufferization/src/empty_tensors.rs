//! Lets a tensor be computed in the place that it will be copied to.

use xrcf_core::analysis::Dominance;
use xrcf_core::ir::{OpSet, ValueSet};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Slice;
use xrcf_tensor::{CastOp, EmptyOp, ExtractSliceOp};

use crate::bufferizer::is_tensor;
use crate::interface::Relation;
use crate::{Bufferizable, Bufferization, MaterializeInDestinationOp, ToTensorOp};

/// Where a tensor that started as a `tensor.empty` is inserted into another, starts it as that part
/// of the other instead. Bufferization then needs neither the allocation nor the copy.
#[pass(name = "eliminate-empty-tensors", per_function, dialects(Bufferization))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EliminateEmptyTensors {}

/// An op that copies `source` to all of `dest`, or to a slice of it.
struct Insertion {
    op: Op,
    source: Value,
    dest: Value,
    slice: Option<Slice>,
}

impl Insertion {
    fn of(ir: &Ir, op: Op) -> Option<Self> {
        if let Some(copy) = op.get::<MaterializeInDestinationOp>(ir) {
            let (source, dest) = (copy.source(ir), copy.dest(ir));
            return (is_tensor(ir, dest) || copy.restrict(ir)).then_some(Self {
                op,
                source,
                dest,
                slice: None,
            });
        }
        let bufferizable = op.cast::<dyn Bufferizable>(ir)?;
        op.operands(ir).iter().enumerate().filter(|it| is_tensor(ir, *it.1)).find_map(
            |(index, &dest)| {
                let (source, slice) = bufferizable.access(ir, index).inserted?;
                Some(Self { op, source: op.operand(ir, source), dest, slice: Some(slice) })
            },
        )
    }
}

/// The operand whose buffer `value` is.
fn start_of(ir: &Ir, value: Value) -> Option<(Op, usize)> {
    let op = value.defining_op(ir)?;
    if let Some(repeated) =
        op.cast::<dyn LoopLike>(ir).filter(|_| op.cast::<dyn Bufferizable>(ir).is_none())
    {
        let carried =
            repeated.carried_values(ir).into_iter().find(|it| it.result == Some(value))?;
        let earlier = |&value: &Value| {
            let (op, at) = (value.region(ir) == carried.argument.region(ir))
                .then(|| start_of(ir, value))??;
            Some(op.operand(ir, at))
        };
        // In unreachable code the chain can be a cycle.
        let mut seen = ValueSet::new();
        let is_new = |&it: &Value| seen.insert(it);
        let mut chain = std::iter::successors(Some(carried.next), earlier).take_while(is_new);
        let keeps_size =
            value.ty(ir).element_count(ir).is_some() || chain.any(|it| it == carried.argument);
        let index = op.operands(ir).iter().position(|&it| it == carried.init);
        return index.filter(|_| keeps_size).map(|index| (op, index));
    }
    let bufferizable = op.cast::<dyn Bufferizable>(ir)?;
    let is_same = |&index: &usize| {
        is_tensor(ir, op.operand(ir, index))
            && matches!(bufferizable.access(ir, index).result, Some((result, Relation::Same)) if result == value.index(ir))
    };
    Some((op, (0..op.operands(ir).len()).find(is_same)?))
}

/// Whether an op beside the chain from `empty` to `source` may write to its buffer, or keep that.
/// `last` ends the chain.
fn may_be_reused(ir: &Ir, last: Op, source: Value, empty: Value) -> bool {
    let earlier =
        |&(value, _): &(Value, Op)| start_of(ir, value).map(|(op, at)| (op.operand(ir, at), op));
    let only_reads = |at: xrcf_core::ir::Use| {
        let access = at.op.cast::<dyn Bufferizable>(ir).map(|op| op.access(ir, at.index));
        access.is_some_and(|it| !it.writes && !it.escapes && it.result.is_none())
    };
    let mut chain =
        std::iter::successors(Some((source, last)), earlier).take_while(|it| it.0 != empty);
    chain.any(|(value, next)| value.uses(ir).any(|at| at.op != next && !only_reads(at)))
}

impl Pass for EliminateEmptyTensors {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        let (mut dominance, mut seen, mut empties) = (Dominance::new(), OpSet::new(), OpSet::new());
        // An outer insertion comes later, and has to be in place before the inner ones use it.
        for op in root.walk_local(ir).collect::<Vec<_>>().into_iter().rev() {
            let Some(Insertion { op, source, dest, slice }) = Insertion::of(ir, op) else {
                continue;
            };
            let mut chain = std::iter::successors(start_of(ir, source), |&(op, at)| {
                start_of(ir, op.operand(ir, at))
            });
            // A chain that has been followed before leads to no empty tensor any more.
            let start = chain.find(|&(op, at)| {
                !seen.insert(op) || op.operand(ir, at).defined_by::<EmptyOp>(ir).is_some()
            });
            let Some((user, index)) = start else { continue };
            let Some(empty) = user.operand(ir, index).defined_by::<EmptyOp>(ir) else { continue };
            let numbers =
                slice.iter().flat_map(|it| it.offsets.iter().chain(&it.sizes).chain(&it.strides));
            let needed: Vec<Value> = numbers.filter_map(|it| it.as_value()).chain([dest]).collect();
            let (ty, source_type) = (empty.result(ir).ty(ir), source.ty(ir));
            // The insertions of a parallel loop stand inside its terminator.
            let anchor =
                op.parent(ir).filter(|it| it.info(ir).flags().is_terminator()).unwrap_or(op);
            // A test or an assertion in between may keep the slice inside, and a load may see the buffer.
            let may_move = needed.len() == 1
                && is_tensor(ir, dest)
                && [dest.ty(ir), ty].iter().all(|ty| ty.element_count(ir).is_some())
                || user.is_effect_free(ir) && anchor.follows_without_effects(ir, user);
            if !may_move
                || !is_tensor(ir, dest) && may_be_reused(ir, op, source, empty.result(ir))
                || !CastOp::is_compatible(ir, source_type, ty)
                || !needed.iter().all(|&value| dominance.value_dominates(ir, value, user))
            {
                continue;
            }
            let b = &mut Builder::before(ir, user);
            let place = match &slice {
                Some(slice) => ExtractSliceOp::with_type(b, dest, slice, source_type),
                None if is_tensor(b, dest) => dest,
                None => {
                    // The promise moves to the tensor that is made of the buffer now.
                    op.remove_attr(b, "restrict");
                    let shape = dest.ty(b).shape(b).map(<[_]>::to_vec);
                    let whole = xrcf_core::types::TensorType {
                        shape,
                        element: ty.element_or_self(b),
                        encoding: None,
                    }
                    .intern(b);
                    let op = ToTensorOp::build()
                        .buffer(dest)
                        .restrict(true)
                        .writable(true)
                        .result(whole);
                    op.insert(b).result(b)
                }
            };
            let place = CastOp::to(b, place, ty);
            user.set_operand(ir, index, place);
            empties.insert(*empty);
        }
        let unused: Vec<Op> = empties.iter().filter(|empty| empty.is_unused(ir)).collect();
        Op::erase_all(ir, &unused);
        Ok(())
    }
}
