//! Splits each memref into scalars: the address to free, the address that positions count from, the
//! offset, the sizes and the strides.

use xrcf_arith::{self as arith, CmpIPredicate};
use xrcf_core::ir::AsBuilder;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice};
use xrcf_core::types::MemRefType;
use xrcf_memref::{self as memref, IndexArithmetic, Layout, index_value, type_of};

use super::ops::*;
use super::size_of;
use crate::function::NO_COUNTERPART;
use crate::scalar::Scalar;

fn narrow(builder: &mut Builder<'_>, index: Mixed) -> Value {
    match index {
        Mixed::Static(number) => arith::ConstantOp::int(builder, Type::I32, number),
        Mixed::Dynamic(value) => arith::IndexCastOp::create(builder, (value, Type::I32)),
    }
}

fn advance(builder: &mut Builder<'_>, address: Value, bytes: Mixed) -> Value {
    if bytes == Mixed::Static(0) {
        return address;
    }
    let bytes = narrow(builder, bytes);
    arith::AddIOp::create(builder, (address, bytes))
}

/// How many bytes an element of `memref` takes.
fn element_size(ir: &Ir, op: Op, memref: Value) -> Result<Mixed> {
    Ok(Mixed::Static(size_of(Scalar::of(ir, op, memref.ty(ir).element_or_self(ir))?).into()))
}

/// The two addresses and the layout of `memref`.
fn parts(rewriter: &mut Rewriter<'_>, memref: Value) -> ([Value; 2], Layout) {
    let parts = rewriter.parts_of(memref);
    let layout =
        Layout::of_type(rewriter, &type_of(rewriter, memref).clone(), |at| parts[at + 2].into());
    ([parts[0], parts[1]], layout.expect("xrcf bug: a memref that is not strided was let through"))
}

fn values(builder: &mut Builder<'_>, addresses: [Value; 2], layout: &Layout) -> Vec<Value> {
    addresses
        .into_iter()
        .chain(layout.to_list().into_iter().map(|it| index_value(builder, it)))
        .collect()
}

fn replace(rewriter: &mut Rewriter<'_>, op: Op, addresses: [Value; 2], layout: &Layout) {
    let values = values(rewriter, addresses, layout);
    rewriter.replace_op_by_parts(op, &[values]);
}

/// The address of the element of `memref` at `indices`; missing ones are 0.
fn element(rewriter: &mut Rewriter<'_>, op: Op, memref: Value, indices: &[Value]) -> Result<Value> {
    let (size, ([_, start], layout)) =
        (element_size(rewriter, op, memref)?, parts(rewriter, memref));
    let (indices, arithmetic): (Vec<_>, _) =
        (indices.iter().copied().map(Mixed::from).collect(), rewriter.as_builder());
    let position = arithmetic.position(layout.offset, &indices, &layout.strides);
    let bytes = arithmetic.mul(position, size);
    Ok(advance(rewriter, start, bytes))
}

/// Leaves of `memref` only the globals. The control flow has to be blocks by now.
pub(crate) fn lower_memrefs(ir: &mut Ir, root: Op) -> Result<(), Diagnostics> {
    let functions: Vec<xrcf_func::FuncOp> = root.walk(ir).filter_map(|op| op.get(ir)).collect();
    for function in functions {
        restore_stack(ir, function);
    }
    let mut conversion = Conversion::new();
    conversion.types().split(|_, cx, ty| {
        let numbers = 1 + 2 * ty.get::<MemRefType>(cx)?.shape.as_ref()?.len();
        Some([vec![Type::I32; 2], vec![Type::INDEX; numbers]].concat())
    });
    conversion.retype_dialect::<xrcf_func::Func>().retype_dialect::<xrcf_cf::Cf>();
    conversion.illegal_dialect::<memref::MemRef>().legal_op::<memref::GlobalOp>();
    let is_plain = |ir: &Ir, op: Op| !op.result(ir, 0).ty(ir).is::<MemRefType>(ir);
    conversion.legal_op_if(move |ir, op: arith::SelectOp| is_plain(ir, *op)).add(select);
    conversion.legal_op_if(move |ir, op: xrcf_ub::PoisonOp| is_plain(ir, *op)).add(poison);
    let no_dma = "WebAssembly has no DMA; use `memref.copy`";
    conversion
        .add(move |op: memref::DmaStartOp, rewriter| Result::<()>::Err(op.error(rewriter, no_dma)))
        .add(move |op: memref::DmaWaitOp, rewriter| Result::<()>::Err(op.error(rewriter, no_dma)))
        .add(|op: memref::PrefetchOp, rewriter| rewriter.erase_op(*op))
        .add(allocate::<memref::AllocOp>)
        .add(allocate::<memref::AllocaOp>)
        .add(strided_view::<memref::SubViewOp>)
        .add(strided_view::<memref::TransposeOp>)
        .add(strided_view::<memref::ExpandShapeOp>)
        .add(strided_view::<memref::CollapseShapeOp>)
        .add(unchanged::<memref::CastOp>)
        .add(unchanged::<memref::MemorySpaceCastOp>)
        .add(unchanged::<memref::AssumeAlignmentOp>)
        .add(unchanged::<memref::DistinctObjectsOp>);
    conversion.add(dealloc).add(get_global).add(load).add(store).add(copy);
    conversion
        .add(reinterpret)
        .add(view)
        .add(reshape)
        .add(dim)
        .add(rank)
        .add(metadata)
        .add(aligned_pointer);
    conversion.apply(ir, root)?;
    // An op of another dialect still has its memref, from a cast that the input never had.
    let ir: &Ir = ir;
    let takes_memref = |op: &Op| op.operand_types(ir).any(|ty| ty.is::<MemRefType>(ir));
    let found = root.walk(ir).find(takes_memref);
    found.map_or(Ok(()), |op| Err(op.error(ir, NO_COUNTERPART).into()))
}

/// Makes a function give back what it takes from the stack.
fn restore_stack(ir: &mut Ir, function: xrcf_func::FuncOp) -> Option<()> {
    let body = function.body(ir);
    body.ops(ir).find(|op| op.is::<memref::AllocaOp>(ir))?;
    let (first, exits): (_, Vec<Op>) = (
        body.ops(ir).next()?,
        body.ops(ir).filter(|op| op.is::<xrcf_func::ReturnOp>(ir)).collect(),
    );
    let top = StackTopOp::build().insert(&mut Builder::before(ir, first)).top(ir);
    for exit in exits {
        PopOp::create(&mut Builder::before(ir, exit), top);
    }
    Some(())
}

fn select(op: arith::SelectOp, rewriter: &mut Rewriter<'_>) {
    let [yes, no] =
        [op.true_value(rewriter), op.false_value(rewriter)].map(|side| rewriter.parts_of(side));
    let condition = op.condition(rewriter);
    let parts: Vec<Value> = yes
        .into_iter()
        .zip(no)
        .map(|(a, b)| arith::SelectOp::create(rewriter, (condition, a, b)))
        .collect();
    rewriter.replace_op_by_parts(*op, &[parts]);
}

fn poison(op: xrcf_ub::PoisonOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let types = rewriter.type_converter().parts(rewriter, op.result(rewriter).ty(rewriter))?;
    let parts: Vec<Value> =
        types.into_iter().map(|ty| arith::ConstantOp::int(rewriter, ty, 0)).collect();
    rewriter.replace_op_by_parts(*op, &[parts]);
    Some(())
}

fn unchanged<O: OpDef>(op: O, rewriter: &mut Rewriter<'_>) {
    let operands = op.operands(rewriter).to_vec();
    let parts: Vec<_> = operands.into_iter().map(|operand| rewriter.parts_of(operand)).collect();
    rewriter.replace_op_by_parts(*op, &parts);
}

fn allocate<O: OpDef>(op: O, rewriter: &mut Rewriter<'_>) -> Result {
    let (result, operands) = (op.result(rewriter, 0), op.operands(rewriter).to_vec());
    let (ty, size) = (type_of(rewriter, result).clone(), element_size(rewriter, *op, result)?);
    let alignment =
        op.attr(rewriter, "alignment").and_then(|it| it.as_i64(rewriter)).filter(|it| *it > 8);
    let least = Layout::least_extent(rewriter, &ty)
        .and_then(|count| count.checked_mul(size.to_static())?.checked_add(alignment.unwrap_or(0)));
    ensure!(
        least.is_some_and(|bytes| bytes < 1 << 31),
        op,
        rewriter,
        "needs more than the 2 GiB that one allocation may take"
    );
    let arithmetic = rewriter.as_builder();
    let Some((layout, count)) = Layout::of_allocation(arithmetic, &ty, &operands) else {
        return Err(
            op.error(rewriter, "cannot be lowered with an affine map as its layout; use `strided`")
        );
    };
    let (bytes, slack) = (arithmetic.mul(count, size), alignment.map_or(0, |it| it - 1));
    let bytes = arithmetic.add(bytes, slack.into());
    let bytes = index_value(rewriter, bytes);
    let allocated = if op.is::<memref::AllocOp>(rewriter) {
        AllocateOp::create(rewriter, bytes)
    } else {
        PushOp::create(rewriter, bytes)
    };
    let mut aligned = advance(rewriter, allocated, slack.into());
    if slack > 0 {
        let mask = narrow(rewriter, Mixed::Static(!slack));
        aligned = arith::AndIOp::create(rewriter, (aligned, mask));
    }
    replace(rewriter, *op, [allocated, aligned], &layout);
    Ok(())
}

fn dealloc(op: memref::DeallocOp, rewriter: &mut Rewriter<'_>) {
    let ([allocated, _], _) = parts(rewriter, op.memref(rewriter));
    FreeOp::create(rewriter, allocated);
    rewriter.erase_op(*op);
}

fn get_global(op: memref::GetGlobalOp, rewriter: &mut Rewriter<'_>) {
    let (name, shape) =
        (op.global_name(rewriter), type_of(rewriter, op.result(rewriter)).shape.clone());
    let addresses = [narrow(rewriter, Mixed::Static(0)), AddressOp::create(rewriter, name)];
    let layout = Layout::contiguous(
        rewriter.as_builder(),
        shape.into_iter().flatten().map(Mixed::Static).collect(),
    );
    replace(rewriter, *op, addresses, &layout);
}

fn load(op: memref::LoadOp, rewriter: &mut Rewriter<'_>) -> Result {
    let (source, indices, ty) =
        (op.memref(rewriter), op.indices(rewriter).to_vec(), op.result(rewriter).ty(rewriter));
    let address = element(rewriter, *op, source, &indices)?;
    let value = LoadOp::create(rewriter, (address, ty));
    rewriter.replace_op(*op, &[value]);
    Ok(())
}

fn store(op: memref::StoreOp, rewriter: &mut Rewriter<'_>) -> Result {
    let (target, indices, value) =
        (op.memref(rewriter), op.indices(rewriter).to_vec(), op.value(rewriter));
    let address = element(rewriter, *op, target, &indices)?;
    StoreOp::create(rewriter, (address, value));
    rewriter.erase_op(*op);
    Ok(())
}

/// By now the elements follow each other on both sides.
fn copy(op: memref::CopyOp, rewriter: &mut Rewriter<'_>) -> Result {
    let (source, target) = (op.source(rewriter), op.target(rewriter));
    let (to, from) = (element(rewriter, *op, target, &[])?, element(rewriter, *op, source, &[])?);
    let factors =
        [parts(rewriter, source).1.sizes, vec![element_size(rewriter, *op, source)?]].concat();
    let bytes = rewriter.as_builder().product(&factors);
    let bytes = narrow(rewriter, bytes);
    CopyOp::create(rewriter, (to, from, bytes));
    rewriter.erase_op(*op);
    Ok(())
}

fn strided_view<O: OpDef>(op: O, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let sides = [op.operand(rewriter, 0), op.result(rewriter, 0)];
    let (types, (addresses, layout)) =
        (sides.map(|side| type_of(rewriter, side).clone()), parts(rewriter, sides[0]));
    let layout = layout.of_view(rewriter.as_builder(), *op, types.each_ref())?;
    replace(rewriter, *op, addresses, &layout);
    Some(())
}

fn reinterpret(op: memref::ReinterpretCastOp, rewriter: &mut Rewriter<'_>) {
    let ((addresses, _), Slice { offsets, sizes, strides }) =
        (parts(rewriter, op.source(rewriter)), op.slice(rewriter));
    replace(rewriter, *op, addresses, &Layout { offset: offsets[0], sizes, strides });
}

fn view(op: memref::ViewOp, rewriter: &mut Rewriter<'_>) {
    let (([allocated, start], _), shift) =
        (parts(rewriter, op.source(rewriter)), op.byte_shift(rewriter));
    let sizes = Mixed::join(
        op.sizes(rewriter),
        op.result(rewriter).ty(rewriter).shape(rewriter).unwrap_or_default(),
    );
    let (start, layout) =
        (advance(rewriter, start, shift.into()), Layout::contiguous(rewriter.as_builder(), sizes));
    replace(rewriter, *op, [allocated, start], &layout);
}

fn reshape(op: memref::ReshapeOp, rewriter: &mut Rewriter<'_>) {
    let ((addresses, _), shape) = (parts(rewriter, op.source(rewriter)), op.shape(rewriter));
    let rank =
        type_of(rewriter, op.result(rewriter)).shape.as_ref().map_or(0, |shape| shape.len() as i64);
    let size = |dim: i64| {
        let dim = index_value(rewriter, dim);
        let size = memref::LoadOp::create(rewriter, (shape, [dim]));
        Mixed::Dynamic(if size.ty(rewriter).is_index() {
            size
        } else {
            arith::IndexCastOp::create(rewriter, (size, Type::INDEX))
        })
    };
    let sizes = (0..rank).map(size).collect();
    let layout = Layout::contiguous(rewriter.as_builder(), sizes);
    replace(rewriter, *op, addresses, &layout);
}

fn dim(op: memref::DimOp, rewriter: &mut Rewriter<'_>) {
    let (sizes, index) = (parts(rewriter, op.source(rewriter)).1.sizes, op.index(rewriter));
    let size = match op.position(rewriter) {
        Some(dim) => index_value(rewriter, sizes[dim]),
        None => (1..sizes.len()).fold(index_value(rewriter, sizes[0]), |other, dim| {
            let [this, number] =
                [sizes[dim], Mixed::Static(dim as i64)].map(|it| index_value(rewriter, it));
            let is_this = arith::CmpIOp::create(rewriter, (CmpIPredicate::Eq, index, number));
            arith::SelectOp::create(rewriter, (is_this, this, other))
        }),
    };
    rewriter.replace_op(*op, &[size]);
}

fn rank(op: memref::RankOp, rewriter: &mut Rewriter<'_>) {
    let rank = parts(rewriter, op.memref(rewriter)).1.sizes.len();
    let rank = index_value(rewriter, rank as i64);
    rewriter.replace_op(*op, &[rank]);
}

fn metadata(op: memref::ExtractStridedMetadataOp, rewriter: &mut Rewriter<'_>) {
    let (addresses, layout) = parts(rewriter, op.source(rewriter));
    let mut results = vec![values(rewriter, addresses, &Layout::from_list(&[Mixed::Static(0)]))];
    results.extend(layout.to_list().into_iter().map(|number| vec![index_value(rewriter, number)]));
    rewriter.replace_op_by_parts(*op, &results);
}

fn aligned_pointer(op: memref::ExtractAlignedPointerAsIndexOp, rewriter: &mut Rewriter<'_>) {
    let ([_, start], _) = parts(rewriter, op.source(rewriter));
    let address = arith::IndexCastUIOp::create(rewriter, (start, Type::INDEX));
    rewriter.replace_op(*op, &[address]);
}
