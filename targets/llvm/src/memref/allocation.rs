//! Allocations on the heap and on the stack.

use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, static_mul};
use xrcf_core::types::MemRefType;
use xrcf_llvm::{self as llvm, DataLayout, PointerType};
use xrcf_memref::{self as memref, IndexArithmetic, Layout};

use super::calls::Passing;
use super::descriptor::{Descriptor, pointer_type};
use super::{in_space, replace, result_of};
use crate::build::{apply, on_stack, typed};
use crate::runtime::call_library;
use crate::types::element_width;

/// The alignment that `malloc` gives on every target.
const MALLOC_ALIGNMENT: i64 = 8;

pub(super) fn patterns(conversion: &mut Conversion) {
    conversion.add(alloc).add(alloca).add(dealloc).add(scope);
}

/// The layout of what `op` allocates, and how many elements that spans.
fn extent(rewriter: &mut Rewriter<'_>, op: Op, memref: &Descriptor) -> Result<(Layout, Mixed)> {
    let operands = op.operands(rewriter).to_vec();
    let extent = Layout::of_allocation(&mut memref.indices(rewriter), &memref.ty, &operands);
    extent.ok_or_else(|| {
        op.error(rewriter, "cannot be lowered with an affine map as its layout; use `strided`")
    })
}

/// Refuses a memref whose static sizes alone need more bytes than an `index` counts.
pub(super) fn check_size(
    rewriter: &Rewriter<'_>,
    op: Op,
    ty: &MemRefType,
    element: Type,
    index: Type,
) -> Result {
    let size = DataLayout::around(rewriter, op)
        .size(element)
        .map_or(Some(1), |size| i64::try_from(size.max(1)).ok());
    let bytes = size.and_then(|size| static_mul(Layout::least_extent(rewriter, ty)?, size));
    let width = element_width(rewriter, index).min(64);
    let fits = bytes.is_some_and(|bytes| bytes >> (width - 1) == 0);
    ensure!(fits, op, rewriter, "needs more bytes than an `index` of {width} bits can count");
    Ok(())
}

fn alloc(op: memref::AllocOp, rewriter: &mut Rewriter<'_>) -> Result {
    let memref = result_of(rewriter, *op);
    check_size(rewriter, *op, &memref.ty, memref.element, memref.index)?;
    let (layout, count) = extent(rewriter, *op, &memref)?;
    let natural =
        DataLayout::around(rewriter, *op).alignment(memref.element).map_or(1, |it| it as i64);
    let alignment = op.alignment(rewriter).unwrap_or(1).max(natural);
    let slack = if alignment > MALLOC_ALIGNMENT { alignment - 1 } else { 0 };
    let mut indices = memref.indices(rewriter);
    let bytes = indices.bytes(memref.element, count);
    let bytes = indices.add(bytes.into(), slack.into());
    let (bytes, pointer) = (indices.value(bytes), PointerType::default_type(rewriter));
    let allocated = call_library(rewriter, "malloc", &[bytes], Some(pointer)).result(rewriter, 0);
    let mut aligned = allocated;
    if slack > 0 {
        // Stepping from the pointer, rather than casting back, lets LLVM see that it is new memory.
        let address = typed::<llvm::PtrToIntOp>(rewriter, &[allocated], memref.index);
        let [zero, mask] = [0, slack].map(|number| memref.indices(rewriter).value(number));
        let negated = apply::<llvm::SubOp>(rewriter, &[zero, address]);
        let padding = apply::<llvm::AndOp>(rewriter, &[negated, mask]);
        aligned = memref.indices(rewriter).advance(allocated, Type::I8, padding);
    }
    let space = pointer_type(rewriter, &memref.ty).unwrap_or(pointer);
    let pointers = [allocated, aligned].map(|pointer| in_space(rewriter, pointer, space));
    replace(rewriter, *op, pointers, &layout);
    Ok(())
}

fn alloca(op: memref::AllocaOp, rewriter: &mut Rewriter<'_>) -> Result {
    let memref = result_of(rewriter, *op);
    check_size(rewriter, *op, &memref.ty, memref.element, memref.index)?;
    let (layout, count) = extent(rewriter, *op, &memref)?;
    let count = memref.indices(rewriter).value(count);
    let slot = on_stack(rewriter, memref.element, count);
    let natural =
        DataLayout::around(rewriter, *op).alignment(memref.element).map_or(1, |it| it as i64);
    if let Some(alignment) = op.alignment(rewriter) {
        slot.set_alignment(rewriter, alignment.max(natural));
    }
    let (pointer, space) = (slot.res(rewriter), pointer_type(rewriter, &memref.ty));
    let pointer = space.map_or(pointer, |space| in_space(rewriter, pointer, space));
    replace(rewriter, *op, [pointer; 2], &layout);
    Ok(())
}

fn dealloc(op: memref::DeallocOp, rewriter: &mut Rewriter<'_>) {
    let [allocated, _] = Descriptor::of_operand(rewriter, *op, 0).any_pointers(rewriter);
    let pointer = PointerType::default_type(rewriter);
    let allocated = in_space(rewriter, allocated, pointer);
    call_library(rewriter, "free", &[allocated], None);
    rewriter.erase_op(*op);
}

/// Puts the blocks of the region of `op` in its place, with `arguments` for the first. Returns what
/// its terminators were given, and leaves the rewriter before `op`, which may be in a new block.
pub(super) fn inline_region(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    arguments: &[Value],
) -> Result<Vec<Value>> {
    let region = op.region(rewriter, 0);
    let is_exit = |end: &Op| end.info(rewriter).flags().is_return_like();
    let exits: Vec<Op> = region
        .blocks(rewriter)
        .filter_map(|block| block.last_op(rewriter))
        .filter(is_exit)
        .collect();
    let mut results: Vec<Value> = Vec::new();
    let types: Vec<Type> = op.result_types(rewriter).collect();
    let converted = |rewriter: &mut Rewriter<'_>, end: Op| -> Vec<Value> {
        let builder = &mut Builder::before(rewriter, end);
        let values = end.operands(builder).to_vec().into_iter().zip(&types);
        values.map(|(value, ty)| cast(builder, value, *ty)).collect()
    };
    rewriter.convert_region_arguments(region)?;
    if let (Some(block), &[end]) = (region.single_block(rewriter), &exits[..]) {
        block.inline_at(rewriter, InsertPoint::Before(op), arguments);
        results = converted(rewriter, end);
        rewriter.erase_op(end);
    } else if let Some((head, entry)) = op.block(rewriter).zip(region.entry(rewriter)) {
        let (rest, location) = (head.split_before(rewriter, op), op.location(rewriter));
        results.extend(types.iter().map(|ty| rest.add_argument(rewriter, *ty, location)));
        for end in exits {
            let values = converted(rewriter, end);
            llvm::BrOp::build()
                .dest(rest)
                .dest_operands(values)
                .insert(&mut Builder::before(rewriter, end));
            rewriter.erase_op(end);
        }
        region.move_blocks(rewriter, BlockPoint::Before(rest));
        llvm::BrOp::build()
            .dest(entry)
            .dest_operands(arguments)
            .insert(&mut rewriter.at(InsertPoint::End(head)));
    }
    rewriter.set_point(InsertPoint::Before(op));
    Ok(results)
}

/// `value`, which has not been converted yet, as the `ty` that it will be.
fn cast(builder: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    match value.ty(builder) == ty {
        true => value,
        false => typed::<xrcf_core::builtin::UnrealizedConversionCastOp>(builder, &[value], ty),
    }
}

fn scope(op: memref::AllocaScopeOp, rewriter: &mut Rewriter<'_>) -> Result {
    let pointer = PointerType::default_type(rewriter);
    let top = typed::<llvm::StackSaveOp>(rewriter, &[], pointer);
    let mut results = inline_region(rewriter, *op, &[])?;
    // The descriptor of a memref of unknown rank may lie on the stack of the scope.
    let mut saved = Vec::new();
    for (index, &result) in results.iter().enumerate() {
        let original = rewriter.original_result_type(index);
        if original.is_unranked(rewriter) {
            let passing = Passing::OnHeap { original, descriptor: result.ty(rewriter) };
            saved.push((index, passing.send(rewriter, result), passing));
        }
    }
    llvm::StackRestoreOp::build().ptr(top).insert(rewriter);
    for (index, sent, passing) in saved {
        results[index] = passing.receive(rewriter, &sent);
    }
    rewriter.replace_op(*op, &results);
    Ok(())
}
