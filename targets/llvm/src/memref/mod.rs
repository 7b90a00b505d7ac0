//! The patterns for `memref`, which need nothing at run time but `malloc`, `free` and `memmove`.

mod access;
mod allocation;
pub(crate) mod calls;
mod copy;
pub(crate) mod descriptor;
mod global;
mod unranked;
mod views;

use xrcf_core::prelude::*;
use xrcf_llvm as llvm;
use xrcf_memref::{self as memref, Layout};

use self::descriptor::{Descriptor, erase_if_unused};
use crate::build::{icmp, typed};
use crate::runtime::call_helper;

pub(crate) fn patterns(conversion: &mut Conversion) {
    let no_dma = "LLVM has no DMA; lower it to what your hardware has, or use `memref.copy`";
    conversion
        .add(move |op: memref::DmaStartOp, rewriter| Result::<()>::Err(op.error(rewriter, no_dma)))
        .add(move |op: memref::DmaWaitOp, rewriter| Result::<()>::Err(op.error(rewriter, no_dma)))
        .add(|op: memref::ReallocOp, rewriter| {
            Result::<()>::Err(op.error(rewriter, "run `expand-realloc` first"))
        })
        .add(copy::copy);
    access::patterns(conversion);
    allocation::patterns(conversion);
    global::patterns(conversion);
    views::patterns(conversion);
}

/// The result of `op`, before it has been replaced.
fn result_of(rewriter: &mut Rewriter<'_>, op: Op) -> Descriptor {
    let (value, ty) = (op.result(rewriter, 0), rewriter.original_result_type(0));
    Descriptor::new(rewriter, value, ty)
}

/// Replaces `op` by a new descriptor.
fn replace(rewriter: &mut Rewriter<'_>, op: Op, pointers: [Value; 2], layout: &Layout) {
    let ty = op.result(rewriter, 0).ty(rewriter);
    let descriptor = Descriptor::build(rewriter, ty, pointers, layout);
    rewriter.replace_op(op, &[descriptor]);
    erase_if_unused(rewriter, descriptor);
}

/// `pointer` in the address space of `ty`.
pub(crate) fn in_space(builder: &mut Builder<'_>, pointer: Value, ty: Type) -> Value {
    if pointer.ty(builder) == ty {
        pointer
    } else {
        typed::<llvm::AddrSpaceCastOp>(builder, &[pointer], ty)
    }
}

fn move_bytes(builder: &mut Builder<'_>, target: Value, source: Value, bytes: Value) {
    llvm::MemmoveOp::build().dst(target).src(source).len(bytes).is_volatile(false).insert(builder);
}

/// Ends the builder's block with a loop from 0 up to `end`, and leaves the builder after it. `round`
/// gets the counter and the `carried` values, and returns the next of those.
fn count_up<const N: usize>(
    builder: &mut Builder<'_>,
    end: Value,
    carried: [Value; N],
    round: impl FnOnce(&mut Builder<'_>, Value, [Value; N]) -> [Value; N],
) {
    let (before, ty) =
        (builder.block().expect("xrcf bug: the builder is in no block"), end.ty(builder));
    let first = [&[llvm::ConstantOp::int(builder, ty, 0)][..], &carried].concat();
    let types: Vec<Type> = first.iter().map(|value| value.ty(builder)).collect();
    let head = builder.create_block(BlockPoint::After(before), &types);
    let body = builder.create_block(BlockPoint::After(head), &[]);
    let rest = builder.create_block(BlockPoint::After(body), &[]);
    builder.set_point(InsertPoint::End(before));
    llvm::BrOp::build().dest(head).dest_operands(first).insert(builder);
    builder.set_point(InsertPoint::End(head));
    let (counter, current) =
        (head.argument(builder, 0), std::array::from_fn(|at| head.argument(builder, at + 1)));
    let goes_on = icmp(builder, llvm::ICmpPredicate::Slt, counter, end);
    llvm::CondBrOp::build().condition(goes_on).true_dest(body).false_dest(rest).insert(builder);
    builder.set_point(InsertPoint::End(body));
    let next = round(builder, counter, current);
    let one = llvm::ConstantOp::int(builder, ty, 1);
    let counter = llvm::AddOp::create(builder, (counter, one));
    llvm::BrOp::build().dest(head).dest_operands([counter].into_iter().chain(next)).insert(builder);
    builder.set_point(InsertPoint::End(rest));
}

/// Calls a function without results, which `body` fills once for each `purpose` and list of types.
/// A loop goes in one because the op may be in a region that can have only one block.
fn call_procedure(
    rewriter: &mut Rewriter<'_>,
    purpose: &str,
    arguments: &[Value],
    body: impl FnOnce(&mut Builder<'_>, Name, &[Value]) + Send + 'static,
) -> Result {
    let inputs: Vec<Type> = arguments.iter().map(|argument| argument.ty(rewriter)).collect();
    let mut name = purpose.to_owned();
    for run in inputs.chunk_by(|a, b| a == b) {
        name += &format!(".{}", run[0].display(rewriter)).replace("!llvm.", "");
    }
    call_helper(rewriter, &name, arguments, None, |builder, itself, arguments| {
        body(builder, itself, arguments);
        None
    })?;
    Ok(())
}
