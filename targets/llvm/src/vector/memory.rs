//! The patterns for accesses of rows that lie in memory as they do in a register.

use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{MemRefType, VectorType};
use xrcf_llvm as llvm;
use xrcf_memref::Layout;
use xrcf_vector as vector;

use super::{expect_rows, expect_simple};
use crate::Descriptor;
use crate::build::typed;

pub(super) fn patterns(conversion: &mut Conversion) {
    conversion
        .add(load)
        .add(store)
        .add(masked_load)
        .add(masked_store)
        .add(gather)
        .add(scatter)
        .add(expand_load)
        .add(compress_store)
        .add(type_cast);
}

/// The address of the element of operand `base` at the indices that follow it, and its alignment.
fn locate(rewriter: &mut Rewriter, op: Op, base: usize) -> Result<(Value, i32)> {
    let (ty, memref) =
        (rewriter.original_operand_type(base), Descriptor::of_operand(rewriter, op, base));
    expect_rows(rewriter, op)?;
    expect_simple(rewriter, op, vector::holds_rows(rewriter, ty))?;
    let rank = ty.shape(rewriter).map_or(0, <[i64]>::len);
    let indices = op.operands(rewriter)[base + 1..][..rank].to_vec();
    let address = memref.element_pointer(rewriter, &indices);
    let natural = memref.element.element_width(rewriter).map_or(1, |width| width / 8);
    let given = op.attr(rewriter, "alignment").and_then(|bytes| bytes.as_i64(rewriter));
    Ok((address, given.unwrap_or(natural.clamp(1, 8).into()).min(1 << 29) as i32))
}

fn load(op: vector::LoadOp, rewriter: &mut Rewriter) -> Result {
    let ((address, alignment), ty) = (locate(rewriter, *op, 0)?, op.result(rewriter).ty(rewriter));
    let load = llvm::LoadOp::build().addr(address).res(ty).alignment(i64::from(alignment));
    let row = load.nontemporal(op.nontemporal(rewriter)).create(rewriter);
    rewriter.replace_op(*op, &[row]);
    Ok(())
}

fn store(op: vector::StoreOp, rewriter: &mut Rewriter) -> Result {
    let (address, alignment) = locate(rewriter, *op, 1)?;
    let store = llvm::StoreOp::build().value(op.value(rewriter)).addr(address);
    store.alignment(i64::from(alignment)).nontemporal(op.nontemporal(rewriter)).insert(rewriter);
    rewriter.erase_op(*op);
    Ok(())
}

fn masked_load(op: vector::MaskedLoadOp, rewriter: &mut Rewriter) -> Result {
    let ((address, alignment), other) = (locate(rewriter, *op, 0)?, op.pass_thru(rewriter));
    let load = llvm::MaskedLoadOp::build().data(address).mask(op.mask(rewriter)).pass_thru(other);
    let row = load.alignment(alignment).res(other.ty(rewriter)).create(rewriter);
    rewriter.replace_op(*op, &[row]);
    Ok(())
}

fn masked_store(op: vector::MaskedStoreOp, rewriter: &mut Rewriter) -> Result {
    let (address, alignment) = locate(rewriter, *op, 0)?;
    let store = llvm::MaskedStoreOp::build().value(op.value(rewriter)).data(address);
    store.mask(op.mask(rewriter)).alignment(alignment).insert(rewriter);
    rewriter.erase_op(*op);
    Ok(())
}

/// The addresses of the elements of `row`, at `offsets` from `start`.
fn addresses(builder: &mut Builder, start: Value, offsets: Value, row: Value) -> Value {
    let (element, ty) = (row.ty(builder).element_or_self(builder), start.ty(builder));
    let all = llvm::GEPOp::create(builder, start, element, [offsets]).res(builder);
    let ty = offsets.ty(builder).with_element(builder, ty);
    all.set_type(builder, ty);
    all
}

fn gather(op: vector::GatherOp, rewriter: &mut Rewriter) -> Result {
    let ((start, alignment), other) = (locate(rewriter, *op, 0)?, op.pass_thru(rewriter));
    let offsets = op.indices(rewriter);
    let gather = llvm::MaskedGatherOp::build().ptrs(addresses(rewriter, start, offsets, other));
    let gather = gather.mask(op.mask(rewriter)).pass_thru(other).alignment(alignment);
    let row = gather.res(other.ty(rewriter)).create(rewriter);
    rewriter.replace_op(*op, &[row]);
    Ok(())
}

fn scatter(op: vector::ScatterOp, rewriter: &mut Rewriter) -> Result {
    let (start, alignment) = locate(rewriter, *op, 0)?;
    let (offsets, row) = (op.indices(rewriter), op.value(rewriter));
    let scatter = llvm::MaskedScatterOp::build().ptrs(addresses(rewriter, start, offsets, row));
    scatter.value(row).mask(op.mask(rewriter)).alignment(alignment).insert(rewriter);
    rewriter.erase_op(*op);
    Ok(())
}

/// LLVM expands and compresses only in the default address space.
fn plain_address(rewriter: &mut Rewriter, op: Op) -> Result<Value> {
    let (address, pointer) =
        (locate(rewriter, op, 0)?.0, llvm::PointerType::default_type(rewriter));
    Ok(crate::memref::in_space(rewriter, address, pointer))
}

fn expand_load(op: vector::ExpandLoadOp, rewriter: &mut Rewriter) -> Result {
    let (address, other) = (plain_address(rewriter, *op)?, op.pass_thru(rewriter));
    let (operands, ty) = ([address, op.mask(rewriter), other], other.ty(rewriter));
    let row = typed::<llvm::MaskedExpandLoadOp>(rewriter, &operands, ty);
    rewriter.replace_op(*op, &[row]);
    Ok(())
}

fn compress_store(op: vector::CompressStoreOp, rewriter: &mut Rewriter) -> Result {
    let address = plain_address(rewriter, *op)?;
    let store = llvm::MaskedCompressStoreOp::build().value(op.value(rewriter)).ptr(address);
    store.mask(op.mask(rewriter)).insert(rewriter);
    rewriter.erase_op(*op);
    Ok(())
}

fn type_cast(op: vector::TypeCastOp, rewriter: &mut Rewriter) -> Result {
    let types = [rewriter.original_operand_type(0), rewriter.original_result_type(0)];
    // LLVM pads a row to a power of two, and packs elements such as `i1`.
    let is_dense = |ty: Type| {
        let (outer, element) = (ty.element_count(rewriter), ty.element_or_self(rewriter));
        let Some(vector) = element.get::<VectorType>(rewriter) else { return true };
        let (lanes, width) =
            (vector.shape.last().copied().unwrap_or(1), element.element_width(rewriter));
        let is_one_row = outer == Some(1) && vector.shape.len() <= 1;
        width.is_none_or(|width| width >= 8 && width.is_power_of_two())
            && (is_one_row || (lanes as u64).is_power_of_two())
    };
    ensure!(types.into_iter().all(is_dense), op, rewriter, "has rows that LLVM lays out otherwise");
    let source = Descriptor::of_operand(rewriter, *op, 0);
    let (pointers, ty) = (source.pointers(rewriter), op.result(rewriter).ty(rewriter));
    let shape = types[1].get::<MemRefType>(rewriter);
    let layout = shape.and_then(|it| Layout::of_type(rewriter, it, |_| Mixed::Static(0)));
    let layout = layout.expect("xrcf bug: a valid `type_cast` has no layout");
    let view = Descriptor::build(rewriter, ty, pointers, &layout);
    rewriter.replace_op(*op, &[view]);
    Ok(())
}
