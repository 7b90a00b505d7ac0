//! The intrinsics from which LLVM splits a function into a coroutine.

use xrcf_core::interfaces::DirectOperands;
use xrcf_core::prelude::*;

use crate::{AnyPointer, DefaultPointer, LlvmType, TokenType};

intrinsics! { CoroutineIntrinsics:
    (
        [R: LlvmType = TokenType] {
            align: Operand<I32>, promise: Operand<AnyPointer>, coroaddr: Operand<AnyPointer>,
            fnaddrs: Operand<AnyPointer>, res: OpResult<R>
        }
        "operands attr-dict `:` functional-type(operands, results)", impls(FunctionBound, DirectOperands),
        calls<>(align, promise, coroaddr, fnaddrs),
        example(
            "%null = llvm.mlir.zero : !llvm.ptr\n %align = llvm.mlir.constant(16 : i32) : i32\n %id = ",
            " %align, %null, %null, %null\n     : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token"
        )
    ) {
        /// Makes its function a coroutine, and gives the token that stands for it.
        CoroIdOp = "intr.coro.id";
    }
    (
        [] { res: OpResult<LlvmType> }
        "attr-dict `:` type($res)", impls(), calls<res>(), example("%bytes = ", " : i64")
    ) {
        /// The size of the coroutine's frame.
        CoroSizeOp = "intr.coro.size";
        /// The alignment of the coroutine's frame.
        CoroAlignOp = "intr.coro.align";
    }
    (
        [R: LlvmType = DefaultPointer] { id: Operand<TokenType>, ptr: Operand<AnyPointer>, res: OpResult<R> }
        "operands attr-dict `:` functional-type(operands, results)", impls(DirectOperands), calls<>(id, ptr),
        example(
            "%null = llvm.mlir.zero : !llvm.ptr\n %align = llvm.mlir.constant(16 : i32) : i32\n %id = llvm.intr.coro.id %align, %null, %null, %null\n     : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token\n ",
            " %id, "
        )
    ) {
        /// Sets up the frame in the memory at `ptr`, and gives the coroutine's handle.
        CoroBeginOp = "intr.coro.begin", "%memory : (!llvm.token, !llvm.ptr) -> !llvm.ptr";
        /// The memory to free for the handle `ptr`, or null if none was allocated.
        CoroFreeOp = "intr.coro.free", "%handle : (!llvm.token, !llvm.ptr) -> !llvm.ptr";
    }
    (
        [R: LlvmType = TokenType] { handle: Operand<AnyPointer>, res: OpResult<R> }
        "operands attr-dict `:` functional-type(operands, results)", impls(), calls<>(handle),
        example("%saved = ", " %handle : (!llvm.ptr) -> !llvm.token")
    ) {
        /// From here on the coroutine counts as suspended, so others may resume it.
        CoroSaveOp = "intr.coro.save";
    }
    (
        [R: LlvmType = I8] { save: Operand<TokenType>, is_final: Operand<I1>, res: OpResult<R> }
        "operands attr-dict `:` type($res)", impls(DirectOperands), calls<>(save, is_final),
        example("%saved = llvm.intr.coro.save %handle : (!llvm.ptr) -> !llvm.token\n %why = ", " %saved, %is_final : i8")
    ) {
        /// Suspends the coroutine. Gives -1 on the way out, 0 when resumed and 1 when destroyed.
        CoroSuspendOp = "intr.coro.suspend";
    }
    (
        [] { handle: Operand<AnyPointer>, unwind: Operand<I1>, retvals: Operand<TokenType>, res: OpResult<LlvmType> }
        "operands attr-dict `:` functional-type(operands, results)", impls(DirectOperands), calls<>(handle, unwind, retvals),
        example("%none = llvm.mlir.none : !llvm.token\n ", " %handle, %unwinds, %none : (!llvm.ptr, i1, !llvm.token) -> !llvm.void")
    ) {
        /// Marks where a resumed coroutine returns to whatever resumed it.
        CoroEndOp = "intr.coro.end";
    }
    (
        [] { handle: Operand<AnyPointer> }
        "$handle attr-dict `:` type($handle)", impls(), calls<>(handle), example("", " %handle : !llvm.ptr")
    ) {
        /// Goes on with a suspended coroutine.
        CoroResumeOp = "intr.coro.resume";
    }
    (
        [R: AnyPointer = DefaultPointer]
        { handle: Operand<AnyPointer>, align: Operand<I32>, from: Operand<I1>, res: OpResult<R> }
        "operands attr-dict `:` functional-type(operands, results)", impls(DirectOperands), calls<>(handle, align, from),
        example("%promise = ", " %handle, %align, %from : (!llvm.ptr, i32, i1) -> !llvm.ptr")
    ) {
        /// The promise of a handle, or with `from` the handle of a promise.
        CoroPromiseOp = "intr.coro.promise";
    }
}

impl FunctionBound for CoroIdOp {}
