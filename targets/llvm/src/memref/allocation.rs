//! Allocations and globals.

use xrcf_core::attrs::{DenseElementsAttr, DenseResourceAttr, StridedLayoutAttr};
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, static_mul};
use xrcf_core::types::{MemRefType, TensorType};
use xrcf_llvm::{self as llvm, ArrayType, DataLayout, PointerType};
use xrcf_memref::{self as memref, IndexArithmetic, Layout};

use super::descriptor::{Descriptor, pointer_type};
use super::{in_space, on_stack, replace, result_of};
use crate::build::{apply, typed};
use crate::runtime::call_library;
use crate::types::element_width;

/// The alignment that `malloc` gives on every target.
const MALLOC_ALIGNMENT: i64 = 8;

pub(super) fn patterns(conversion: &mut Conversion) {
    conversion.add(alloc).add(alloca).add(dealloc).add(scope).add(global).add(get_global);
}

/// The layout of what `op` allocates, and how many elements it takes room for.
fn extent(rewriter: &mut Rewriter<'_>, op: Op, memref: &Descriptor) -> Result<(Layout, Mixed)> {
    let operands = op.operands(rewriter).to_vec();
    let extent = Layout::of_allocation(&mut memref.indices(rewriter), &memref.ty, &operands);
    extent.ok_or_else(|| {
        op.error(rewriter, "cannot be lowered with an affine map as its layout; use `strided`")
    })
}

/// Refuses a memref whose static sizes alone need more bytes than an `index` counts.
fn check_size(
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
    let room = on_stack(rewriter, memref.element, count);
    let natural =
        DataLayout::around(rewriter, *op).alignment(memref.element).map_or(1, |it| it as i64);
    if let Some(alignment) = op.alignment(rewriter) {
        room.set_alignment(rewriter, alignment.max(natural));
    }
    let (pointer, space) = (room.res(rewriter), pointer_type(rewriter, &memref.ty));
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
    let results = inline_region(rewriter, *op, &[])?;
    llvm::StackRestoreOp::build().ptr(top).insert(rewriter);
    rewriter.replace_op(*op, &results);
    Ok(())
}

fn global(op: memref::GlobalOp, rewriter: &mut Rewriter<'_>) -> Result {
    let ty = op.ty(rewriter);
    let memref =
        ty.get::<MemRefType>(rewriter).expect("misused API: the global is not a memref").clone();
    let converted = [ty, memref.element, Type::INDEX].map(|ty| rewriter.convert_type(ty));
    let ([Some(_), Some(element), Some(index)], Some(shape)) = (converted, &memref.shape) else {
        return Err(op.error(
            rewriter,
            format_args!("the type '{}' cannot be converted", ty.display(rewriter)),
        ));
    };
    check_size(rewriter, *op, &memref, element, index)?;
    let is_dense = memref.strided_layout(rewriter) == Some(StridedLayoutAttr::contiguous(shape));
    ensure!(is_dense, op, rewriter, "can be lowered only with the identity layout");
    let array = shape
        .iter()
        .rev()
        .fold(element, |element, size| ArrayType { len: *size as u64, element }.intern(rewriter));
    let value = op
        .elements(rewriter)
        .filter(|_| !shape.contains(&0))
        .map(|value| initializer(rewriter, value, shape, element));
    let is_local =
        op.visibility(rewriter) != Visibility::Public && op.initial_value(rewriter).is_some();
    let space = pointer_type(rewriter, &memref)
        .and_then(|it| Some(it.get::<PointerType>(rewriter)?.address_space));
    let new = llvm::GlobalOp::build()
        .sym_name(op.sym_name(rewriter))
        .global_type(array)
        .linkage(if is_local { llvm::Linkage::Private } else { llvm::Linkage::External })
        .value(value)
        .is_constant(op.is_constant(rewriter))
        .alignment(op.alignment(rewriter))
        .addr_space(space.unwrap_or(0) as i32)
        .insert(rewriter);
    if value.is_none() && op.initial_value(rewriter).is_some() {
        let block = new.initializer(rewriter).append_block(rewriter);
        let builder = &mut rewriter.at(InsertPoint::End(block));
        let zeros = typed::<llvm::ZeroOp>(builder, &[], array);
        llvm::ReturnOp::build().arg(zeros).insert(builder);
    }
    rewriter.erase_op(*op);
    Ok(())
}

/// The elements `value` as a global of `shape` holds them: of the converted type, and not as a
/// tensor if there are no dimensions.
fn initializer(cx: &Context, value: Attribute, shape: &[i64], element: Type) -> Attribute {
    let value = if shape.is_empty() { from_resource(cx, value).unwrap_or(value) } else { value };
    let Some(dense) = value.get::<DenseElementsAttr>(cx) else { return value };
    let old = value.ty(cx).map_or(element, |ty| ty.element_or_self(cx));
    let tensor = TensorType::new(shape, element).intern(cx);
    let value = match old.is_index() && element != Type::I64 {
        true => crate::arith::resized_indices(cx, value, tensor).unwrap_or(value),
        false => value,
    };
    let dense = value.get::<DenseElementsAttr>(cx).unwrap_or(dense);
    match dense.int_at(0) {
        _ if !shape.is_empty() || !old.is_number() => value,
        Some(value) if old.as_float().is_none() => {
            xrcf_core::attrs::IntegerAttr { value, ty: element }.intern(cx)
        }
        _ => dense.attr_at(cx, 0).unwrap_or(value),
    }
}

/// The same elements as `dense`, if `value` is a resource that holds them.
fn from_resource(cx: &Context, value: Attribute) -> Option<Attribute> {
    let bytes = value.get::<DenseResourceAttr>(cx)?.resource.blob(cx)?.data.to_vec();
    Some(DenseElementsAttr::from_bytes(cx, value.ty(cx)?, bytes).ok()?.intern(cx))
}

fn get_global(op: memref::GetGlobalOp, rewriter: &mut Rewriter<'_>) {
    let memref = result_of(rewriter, *op);
    let pointer = pointer_type(rewriter, &memref.ty)
        .expect("xrcf bug: a converted memref has no pointer type");
    let aligned = llvm::AddressOfOp::build()
        .global_name(op.global_name(rewriter))
        .res(pointer)
        .insert(rewriter)
        .res(rewriter);
    // C callers know a memref that must not be freed by this address.
    let marker = memref.indices(rewriter).value(0xdead_beef);
    let allocated = typed::<llvm::IntToPtrOp>(rewriter, &[marker], pointer);
    let sizes = memref.ty.shape.iter().flatten().map(|size| Mixed::Static(*size)).collect();
    let layout = Layout::contiguous(&mut memref.indices(rewriter), sizes);
    replace(rewriter, *op, [allocated, aligned], &layout);
}
