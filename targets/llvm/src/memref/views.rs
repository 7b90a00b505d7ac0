//! Casts, views, and the ops that read a descriptor.

use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice};
use xrcf_llvm::{self as llvm, ICmpPredicate};
use xrcf_memref::{self as memref, IndexArithmetic, Layout};

use super::descriptor::{Descriptor, Indices, erase_if_unused, field, pack, pointer_type};
use super::unranked::{InMemory, number_count};
use super::{call_procedure, count_up, in_space, move_bytes, replace, result_of};
use crate::build::{icmp, load, on_stack, select, store, typed};
use crate::types::element_width;

pub(super) fn patterns(conversion: &mut Conversion) {
    conversion
        .add(strided_view::<memref::SubViewOp>)
        .add(strided_view::<memref::TransposeOp>)
        .add(strided_view::<memref::ExpandShapeOp>)
        .add(strided_view::<memref::CollapseShapeOp>)
        .add(reinterpret)
        .add(view)
        .add(reshape)
        .add(cast)
        .add(change_space)
        .add(dim)
        .add(rank)
        .add(metadata)
        .add(aligned_pointer);
}

fn strided_view<O: OpDef>(op: O, rewriter: &mut Rewriter<'_>) {
    let (source, result) = (Descriptor::of_operand(rewriter, *op, 0), result_of(rewriter, *op));
    let (pointers, layout) = (source.pointers(rewriter), source.layout(rewriter));
    let layout = layout.of_view(&mut source.indices(rewriter), *op, [&source.ty, &result.ty]);
    replace(rewriter, *op, pointers, &layout.expect("misused API: the view does not verify"));
}

fn reinterpret(op: memref::ReinterpretCastOp, rewriter: &mut Rewriter<'_>) {
    let pointers = Descriptor::of_operand(rewriter, *op, 0).any_pointers(rewriter);
    let Slice { offsets, sizes, strides } = op.slice(rewriter);
    replace(rewriter, *op, pointers, &Layout { offset: offsets[0], sizes, strides });
}

fn view(op: memref::ViewOp, rewriter: &mut Rewriter<'_>) {
    let (source, result) = (Descriptor::of_operand(rewriter, *op, 0), result_of(rewriter, *op));
    let ([allocated, aligned], shift) = (source.pointers(rewriter), op.byte_shift(rewriter));
    let sizes = Mixed::join(op.sizes(rewriter), result.ty.shape.as_deref().unwrap_or_default());
    let mut indices = source.indices(rewriter);
    let (aligned, layout) =
        (indices.advance(aligned, Type::I8, shift), Layout::contiguous(&mut indices, sizes));
    replace(rewriter, *op, [allocated, aligned], &layout);
}

/// The integer of type `ty` at `address`, as one of type `index`.
fn load_size(builder: &mut Builder<'_>, address: Value, ty: Type, index: Type) -> Value {
    let size = load(builder, address, ty);
    match element_width(builder, ty).cmp(&element_width(builder, index)) {
        std::cmp::Ordering::Less => typed::<llvm::SExtOp>(builder, &[size], index),
        std::cmp::Ordering::Equal => size,
        std::cmp::Ordering::Greater => typed::<llvm::TruncOp>(builder, &[size], index),
    }
}

fn reshape(op: memref::ReshapeOp, rewriter: &mut Rewriter<'_>) -> Result {
    let [source, shape] = [0, 1].map(|at| Descriptor::of_operand(rewriter, *op, at));
    let result = result_of(rewriter, *op);
    let pointers = pointers_for(rewriter, &source, &result);
    let (element, index) = (shape.element, shape.index);
    if let Some(known) = &result.ty.shape {
        let size = |(known, dim): (&i64, i64)| match *known {
            xrcf_core::types::DYNAMIC => {
                let dim = shape.indices(rewriter).value(dim);
                let address = shape.element_pointer(rewriter, &[dim]);
                load_size(rewriter, address, element, index).into()
            }
            size => Mixed::Static(size),
        };
        let sizes = known.iter().zip(0..).map(size).collect();
        let layout = Layout::contiguous(&mut shape.indices(rewriter), sizes);
        replace(rewriter, *op, pointers, &layout);
        return Ok(());
    }
    let (first, layout) = (shape.element_pointer(rewriter, &[]), shape.layout(rewriter));
    let [rank, step] =
        [layout.sizes[0], layout.strides[0]].map(|it| shape.indices(rewriter).value(it));
    let new = InMemory::on_stack(rewriter, &result, rank.into());
    new.set_pointers(rewriter, pointers);
    let arguments = [new.numbers(rewriter), first, rank, step];
    call_procedure(
        rewriter,
        &format!("reshape.{}", element.display(rewriter)),
        &arguments,
        move |builder, _, arguments| {
            let &[numbers, first, rank, step] = arguments else { return };
            let [zero, one] = [0, 1].map(|number| llvm::ConstantOp::int(builder, index, number));
            store(builder, zero, numbers);
            count_up(builder, rank, [one], |builder, done, [stride]| {
                // The dimensions go from last to first; `place` is one more than the current one.
                let place = llvm::SubOp::create(builder, (rank, done));
                let dim = llvm::SubOp::create(builder, (place, one));
                let mut indices = Indices { builder, ty: index };
                let position = indices.mul(dim.into(), step.into());
                let (from, to) = (
                    indices.advance(first, element, position),
                    indices.advance(numbers, index, place),
                );
                let stride_at = indices.advance(to, index, rank);
                let size = load_size(builder, from, element, index);
                store(builder, size, to);
                store(builder, stride, stride_at);
                [llvm::MulOp::create(builder, (stride, size))]
            });
        },
    )?;
    let ty = result.value.ty(rewriter);
    let value = new.to_value(rewriter, ty, rank);
    rewriter.replace_op(*op, &[value]);
    Ok(())
}

/// Whether the unranked result of `cast` is only passed on to ops that cannot keep it.
fn is_short_lived(ir: &Ir, cast: Op) -> bool {
    let is_bridge = |op: &Op| op.is::<xrcf_core::builtin::UnrealizedConversionCastOp>(ir);
    let is_passing = |op: Op| {
        !op.info(ir).flags().is_terminator()
            && op.regions(ir).is_empty()
            && !is_bridge(&op)
            && !op.result_types(ir).any(|ty| ty.is_unranked(ir))
    };
    // The users are yet to be converted, so each gets the memref through a cast back to its type.
    let mut users = cast.result(ir, 0).users(ir);
    users.all(|user| is_bridge(&user) && user.result(ir, 0).users(ir).all(is_passing))
}

fn cast(op: memref::CastOp, rewriter: &mut Rewriter<'_>) {
    let (source, result) = (Descriptor::of_operand(rewriter, *op, 0), result_of(rewriter, *op));
    let value = match (&source.ty.shape, &result.ty.shape) {
        (_, Some(shape)) => source.clone().with_rank(rewriter, shape.len()).value,
        (shape, None) => {
            // A slot at the start of the function serves every round of a loop.
            let function = op
                .parent_region(rewriter)
                .filter(|it| it.is_isolated(rewriter) && is_short_lived(rewriter, *op));
            let point = function
                .and_then(|body| body.entry(rewriter))
                .map_or(InsertPoint::Before(*op), InsertPoint::Start);
            let builder = &mut rewriter.at(point);
            let (one, ty) = (source.indices(builder).value(1), source.value.ty(builder));
            let slot = on_stack(builder, ty, one).res(builder);
            store(rewriter, source.value, slot);
            let rank = source.indices(rewriter).value(shape.as_ref().map_or(0, Vec::len) as i64);
            let ty = result.value.ty(rewriter);
            let value = pack(rewriter, ty, &[rank, slot]);
            erase_if_unused(rewriter, value);
            value
        }
    };
    rewriter.replace_op(*op, &[value]);
}

/// The two pointers of `source`, in the memory space of `result`.
fn pointers_for(
    rewriter: &mut Rewriter<'_>,
    source: &Descriptor,
    result: &Descriptor,
) -> [Value; 2] {
    let space = pointer_type(rewriter, &result.ty)
        .expect("xrcf bug: a converted memref has no pointer type");
    source.any_pointers(rewriter).map(|pointer| in_space(rewriter, pointer, space))
}

fn change_space(op: memref::MemorySpaceCastOp, rewriter: &mut Rewriter<'_>) {
    let (source, result) = (Descriptor::of_operand(rewriter, *op, 0), result_of(rewriter, *op));
    let pointers = pointers_for(rewriter, &source, &result);
    let Mixed::Dynamic(rank) = source.rank(rewriter) else {
        let layout = source.layout(rewriter);
        return replace(rewriter, *op, pointers, &layout);
    };
    let (old, new) =
        (InMemory::of(rewriter, &source), InMemory::on_stack(rewriter, &result, rank.into()));
    new.set_pointers(rewriter, pointers);
    let (to, from, count) = (
        new.numbers(rewriter),
        old.numbers(rewriter),
        number_count(rewriter, &source, rank.into()),
    );
    let bytes = source.indices(rewriter).bytes(source.index, count);
    move_bytes(rewriter, to, from, bytes);
    let ty = result.value.ty(rewriter);
    let value = new.to_value(rewriter, ty, rank);
    rewriter.replace_op(*op, &[value]);
}

fn dim(op: memref::DimOp, rewriter: &mut Rewriter<'_>) {
    let (source, position) = (Descriptor::of_operand(rewriter, *op, 0), op.index(rewriter));
    let size = match &source.ty.shape {
        None => {
            let numbers = InMemory::of(rewriter, &source).numbers(rewriter);
            let mut indices = source.indices(rewriter);
            let sizes = indices.advance(numbers, source.index, 1);
            let address = indices.advance(sizes, source.index, position);
            load(rewriter, address, source.index)
        }
        Some(shape) => {
            let size = |builder: &mut Builder<'_>, dim: usize| {
                let size = source.size(builder, dim);
                source.indices(builder).value(size)
            };
            match Mixed::from(position).constant(rewriter).and_then(|it| usize::try_from(it).ok()) {
                Some(dim) if dim < shape.len() => size(rewriter, dim),
                _ => (1..shape.len()).fold(size(rewriter, 0), |other, dim| {
                    let (this, number) =
                        (size(rewriter, dim), source.indices(rewriter).value(dim as i64));
                    let is_this = icmp(rewriter, ICmpPredicate::Eq, position, number);
                    select(rewriter, is_this, this, other)
                }),
            }
        }
    };
    rewriter.replace_op(*op, &[size]);
}

fn rank(op: memref::RankOp, rewriter: &mut Rewriter<'_>) {
    let source = Descriptor::of_operand(rewriter, *op, 0);
    let rank = source.rank(rewriter);
    let rank = source.indices(rewriter).value(rank);
    rewriter.replace_op(*op, &[rank]);
}

fn metadata(op: memref::ExtractStridedMetadataOp, rewriter: &mut Rewriter<'_>) {
    let source = Descriptor::of_operand(rewriter, *op, 0);
    let (pointers, layout, ty) =
        (source.pointers(rewriter), source.layout(rewriter), op.base_buffer(rewriter).ty(rewriter));
    let base = Descriptor::build(rewriter, ty, pointers, &Layout::from_list(&[Mixed::Static(0)]));
    let numbers = layout.to_list().into_iter().map(|number| source.indices(rewriter).value(number));
    let results: Vec<Value> = [base].into_iter().chain(numbers).collect();
    rewriter.replace_op(*op, &results);
    erase_if_unused(rewriter, base);
}

fn aligned_pointer(op: memref::ExtractAlignedPointerAsIndexOp, rewriter: &mut Rewriter<'_>) {
    let source = Descriptor::of_operand(rewriter, *op, 0);
    let aligned = match source.ty.shape {
        Some(_) => field(rewriter, source.value, &[1]),
        None => source.any_pointers(rewriter)[1],
    };
    let address = typed::<llvm::PtrToIntOp>(rewriter, &[aligned], source.index);
    rewriter.replace_op(*op, &[address]);
}
