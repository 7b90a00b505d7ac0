//! Writes `clone` and `dealloc` with the ops of `memref`.

use xrcf_arith::{AddIOp, ConstantOp, MaxSIOp, MulIOp, SubIOp};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{DYNAMIC, MemRefType};
use xrcf_memref::{self as memref, ExtractStridedMetadataOp};

use crate::bufferizer::{Made, always_casts, dense_type, memref_of};
use crate::freeing::free_unless_retained;
use crate::{Bufferization, Bufferizer, CloneOp, DeallocOp};

/// Replaces `bufferization.clone` and `bufferization.dealloc` by ops of `memref`.
#[pass(name = "convert-bufferization-to-memref", per_function, dialects(Bufferization))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertBufferizationToMemRef {}

impl Pass for ConvertBufferizationToMemRef {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        let is_lowered = |op: &Op| op.is::<CloneOp>(ir) || op.is::<DeallocOp>(ir);
        for op in root.walk_local(ir).filter(is_lowered).collect::<Vec<_>>() {
            let b = &mut Builder::before(ir, op);
            let results = match op.get::<DeallocOp>(b) {
                Some(op) => {
                    let owned: Vec<_> = op
                        .memrefs(b)
                        .iter()
                        .copied()
                        .zip(op.conditions(b).iter().copied())
                        .collect();
                    let retained = op.retained(b).to_vec();
                    free_unless_retained(b, &owned, &retained)
                }
                None => {
                    let (input, ty) = (op.operand(b, 0), op.result(b, 0).ty(b));
                    vec![clone_before(b, op, input, ty)?]
                }
            };
            b.replace_op(op, &results);
        }
        Ok(())
    }
}

/// A new buffer of type `ty` with the elements of `input`, built before `op`.
pub(crate) fn clone_before(ir: &mut Ir, op: Op, input: Value, ty: Type) -> Result<Value> {
    let made = &mut Made::default();
    let b = &mut Bufferizer::before(ir, op, made);
    let (given, wanted) = (input.ty(b), memref_of(b, ty).clone());
    let dense = dense_type(
        b,
        MemRefType { memory_space: wanted.memory_space, ..memref_of(b, given).clone() }.intern(b),
    );
    let copy = if always_casts(b, dense, ty) && memref::CastOp::is_compatible(b, dense, ty)
        || dense == ty
    {
        let copy = b.allocate_as(input, dense);
        memref::CastOp::to(b, copy, ty)
    } else {
        let is_strided = given == ty && wanted.strided_layout(b).is_some();
        ensure!(is_strided, op, b, "needs a new buffer with the layout of '{}'", ty.display(b));
        allocate_with_gaps(b, input)
    };
    memref::CopyOp::create(b, (input, copy));
    // A buffer of unknown rank comes with a list of its sizes, which it no longer needs.
    if let Some(reshape) = copy.defined_by::<memref::ReshapeOp>(b) {
        memref::DeallocOp::create(b, reshape.operand(b, 1));
    }
    Ok(copy)
}

/// A new buffer with the offset, sizes and strides of `like`.
fn allocate_with_gaps(b: &mut Bufferizer<'_>, like: Value) -> Value {
    let ty = memref_of(b, like.ty(b)).clone();
    let (layout, shape) =
        (ty.strided_layout(b).expect("xrcf bug: no strides"), ty.shape.clone().unwrap_or_default());
    let numbers = ExtractStridedMetadataOp::create(b, like).results(b)[1..].to_vec();
    let [zero, one] = [0, 1].map(|number| ConstantOp::int(b, Type::INDEX, number));
    let mut length = AddIOp::create(b, (numbers[0], one));
    for (&size, &stride) in numbers[1..].iter().zip(&numbers[1 + shape.len()..]) {
        let last = SubIOp::create(b, (size, one));
        let reach = MulIOp::create(b, (last, stride));
        let reach = MaxSIOp::create(b, (reach, zero));
        length = AddIOp::create(b, (length, reach));
    }
    let flat = MemRefType { shape: Some(vec![DYNAMIC]), layout: None, ..ty }.intern(b);
    let flat = b.allocate(flat, &[length.into()]);
    let known = std::iter::once(layout.offset).chain(shape.iter().copied()).chain(layout.strides);
    let mixed = |(value, known): (Value, i64)| {
        if known == DYNAMIC { Mixed::from(value) } else { known.into() }
    };
    let numbers: Vec<Mixed> = numbers.into_iter().zip(known).map(mixed).collect();
    let (sizes, strides) = numbers[1..].split_at(shape.len());
    let (view, ty) =
        (memref::ReinterpretCastOp::of(b, flat, numbers[0], sizes, strides), like.ty(b));
    memref::CastOp::to(b, view, ty)
}
