//! Puts structured ops on tensors into the form from which the fewest bytes are moved.

use xrcf_core::affine::AffineMap;
use xrcf_core::ir::Mapping;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice, shapes_agree};
use xrcf_core::types::TensorType;
use xrcf_linalg::{FillOp, GenericOp, SoftmaxOp, StructuredOp};
use xrcf_tensor::{CastOp, EmptyOp, InsertSliceOp, PadOp};

/// Makes structured ops on tensors easy to fuse. An op reads past the transposes and broadcasts
/// before it. It gets a destination of its own, and its own copy of the `linalg.fill` that it starts
/// from. Padding and `linalg.softmax` become structured ops.
#[pass(name = "linalg-prepare-fusion", per_function, dialects(xrcf_linalg::Linalg))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PrepareFusion;

impl Pass for PrepareFusion {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        for step in [expand, read_past_copies, own_destinations] {
            for op in root.walk_local(ir).filter(|&op| makes_tensors(ir, op)).collect::<Vec<_>>() {
                step(&mut Builder::before(ir, op), op);
            }
        }
        let all: Vec<_> = root.walk_local(ir).filter(|&op| makes_tensors(ir, op)).collect();
        Op::erase_dead(ir, &all);
        Ok(())
    }
}

/// One inside a payload is left alone, since the op around it may be replaced.
fn makes_tensors(ir: &Ir, op: Op) -> bool {
    let is_payload =
        |op: Op| op.is::<PadOp>(ir) || op.cast::<dyn xrcf_linalg::Structured>(ir).is_some();
    op.result_types(ir).any(|ty| ty.is::<TensorType>(ir))
        && !op.ancestors(ir).any(|it| it != op && is_payload(it))
}

fn empty_like(b: &mut Builder<'_>, tensor: Value) -> Value {
    let (sizes, ty) = (xrcf_tensor::sizes(b, tensor), tensor.ty(b));
    let empty = EmptyOp::of(b, &sizes, ty.element_or_self(b));
    CastOp::to(b, empty, ty)
}

fn expand(b: &mut Builder<'_>, op: Op) -> Option<()> {
    if let Some(softmax) = op.get::<SoftmaxOp>(b) {
        softmax.input(b).ty(b).element_or_self(b).as_float()?;
        let results = softmax.decompose(b);
        b.replace_op(op, &results);
        return Some(());
    }
    let pad = op.get::<PadOp>(b).filter(|pad| !pad.crops(b))?;
    pad.body(b).ops(b).all(|op| op.is_effect_free(b)).then_some(())?;
    let value = pad.padding_value(b).filter(|it| it.region(b) != Some(pad.body(b)))?;
    let (source, low, high) = (pad.source(b), pad.low_padding(b), pad.high_padding(b));
    let (inner, ty) = (xrcf_tensor::sizes(b, source), op.result(b, 0).ty(b));
    let sum = (0..3).map(xrcf_core::affine::AffineExpr::dim).reduce(|sum, dim| sum + dim)?;
    let size = |dim: usize| xrcf_affine::apply(b, &sum, &[low[dim], inner[dim], high[dim]]);
    let sizes: Vec<Mixed> = (0..inner.len()).map(size).collect();
    // They disagree only in an op that is undefined if it runs.
    let known: Vec<Mixed> = sizes.iter().map(|size| size.folded(b)).collect();
    shapes_agree(&Mixed::statics(&known), ty.shape(b)?).then_some(())?;
    let empty = EmptyOp::of(b, &sizes, ty.element_or_self(b));
    let filled = (*FillOp::of(b, value, empty)).result(b, 0);
    let padded = InsertSliceOp::of(b, source, filled, &Slice::unit_strides(low, inner));
    let padded = CastOp::to(b, padded, ty);
    b.replace_op(op, &[padded]);
    Some(())
}

/// If `tensor` holds nothing but the elements of another value: that, and the map into it for an op
/// that reads `tensor` through `map`.
fn copied_from(ir: &Ir, tensor: Value, map: &AffineMap) -> Option<(Value, AffineMap)> {
    let op = StructuredOp::of(ir, tensor.defining_op(ir)?).filter(StructuredOp::is_parallel)?;
    let yielded = op.yielded(ir)[tensor.index(ir)];
    let input = op.payload.arguments(ir)[..op.inputs.len()].iter().position(|&it| it == yielded)?;
    let result =
        Some(&op.maps[op.inputs.len() + tensor.index(ir)]).filter(|it| it.is_permutation())?;
    let is_value = !crate::memory::is_memref(ir, op.inputs[input]);
    let map = op.map_through(input, &result.inverse_permutation()?.compose(map))?;
    is_value.then_some((op.inputs[input], map))
}

fn read_past_copies(b: &mut Builder<'_>, op: Op) -> Option<()> {
    let old = StructuredOp::of(b, op)?;
    let (mut inputs, mut maps) = (old.inputs.clone(), old.maps.clone());
    for number in 0..inputs.len() {
        let Some((source, map)) = copied_from(b, inputs[number], &maps[number]) else { continue };
        let mut changed = maps.clone();
        changed[number] = map;
        // The length of each loop is still to be told by an operand.
        if AffineMap::concat(&changed).inverse_permutation().is_some() {
            (inputs[number], maps) = (source, changed);
        }
    }
    (inputs != old.inputs).then_some(())?;
    let new =
        GenericOp::with_body(b, &inputs, &old.inits, &maps, &old.iterators, |b, arguments| {
            let mut mapping = Mapping::new();
            for (&own, &new) in old.payload.arguments(b).iter().zip(arguments) {
                mapping.values.insert(own, new);
            }
            let ops: Vec<Op> = old.payload.ops(b).collect();
            ops[..ops.len() - 1].iter().for_each(|&op| _ = b.clone_op(op, &mut mapping));
            old.yielded(b).iter().map(|&value| mapping.value(value)).collect()
        });
    b.replace_op_with(op, *new);
    Some(())
}

/// With a shared destination, all but one of its users would start by copying it.
fn own_destinations(b: &mut Builder<'_>, op: Op) -> Option<()> {
    let structured = StructuredOp::of(b, op)?;
    for (number, &init) in (structured.inputs.len()..).zip(&structured.inits) {
        let parts = |fill: FillOp| Some((fill.fill_value(b)?, fill.operand(b, 1)));
        let fill = init.defined_by(b).and_then(parts);
        let is_covered = structured.maps[number].is_permutation() && !structured.reads(b, number);
        let own = if init.defined_by::<EmptyOp>(b).is_some() || fill.is_some() && is_covered {
            empty_like(b, init)
        } else if let Some((value, filled)) = fill {
            let empty = empty_like(b, filled);
            (*FillOp::of(b, value, empty)).result(b, 0)
        } else {
            continue;
        };
        op.set_operand(b, number, own);
    }
    Some(())
}
