//! Globals.

use xrcf_core::attrs::{DenseElementsAttr, DenseResourceAttr, StridedLayoutAttr};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{MemRefType, TensorType};
use xrcf_llvm::{self as llvm, ArrayType, PointerType};
use xrcf_memref::{self as memref, Layout};

use super::allocation::check_size;
use super::descriptor::pointer_type;
use super::{replace, result_of};
use crate::build::typed;

pub(super) fn patterns(conversion: &mut Conversion) {
    conversion.add(global).add(get_global);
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
    // LLVM may call these for any loop.
    let name = op.sym_name(rewriter);
    if let Some(own) =
        ["memcpy", "memmove", "memset"].into_iter().find(|it| *it == name.as_str(rewriter))
    {
        crate::library::reserve(rewriter, own);
    }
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
