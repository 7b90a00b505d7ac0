//! Intrinsics for blocks of memory, pointers, the stack and variadic arguments.

use xrcf_core::attrs::IntegerAttr;
use xrcf_core::for_ops;
use xrcf_core::interfaces::DirectOperands;
use xrcf_core::prelude::*;

use crate::call_rules::passes_through;
use crate::{AnyPointer, DefaultPointer, LlvmType, OrVector, PointerOrVector, any_access};

intrinsics! { MemoryIntrinsics:
    (
        [] { dst: Operand<AnyPointer>, src: Operand<AnyPointer>, len: Operand<SignlessInteger>,
             #[attr(name = "isVolatile")] is_volatile: Attr<bool> } + MemoryAccess + Parameters
        generic, impls(MemoryEffects, FunctionBound), calls<dst, src, len>(dst, src, len, is_volatile),
        example("", "(%to, %from, %bytes) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()")
    ) {
        /// Copies `len` bytes. The two ranges are the same or do not overlap.
        MemcpyOp = "intr.memcpy";
        /// Copies `len` bytes between ranges that may overlap.
        MemmoveOp = "intr.memmove";
    }
    (
        [] { dst: Operand<AnyPointer>, src: Operand<AnyPointer>, len: Attr<IntegerAttr>,
             #[attr(name = "isVolatile")] is_volatile: Attr<bool> } + MemoryAccess + Parameters
        generic, impls(MemoryEffects, FunctionBound), calls<dst, src, len>(dst, src, len, is_volatile),
        example("", "(%to, %from) <{isVolatile = false, len = 16 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()")
    ) {
        /// `llvm.intr.memcpy` of a fixed length, which never becomes a call.
        MemcpyInlineOp = "intr.memcpy.inline";
    }
    (
        [] { dst: Operand<AnyPointer>, val: Operand<I8>, len: Operand<SignlessInteger>,
             #[attr(name = "isVolatile")] is_volatile: Attr<bool> } + MemoryAccess + Parameters
        generic, impls(MemoryEffects, FunctionBound), calls<dst, len>(dst, val, len, is_volatile),
        example("", "(%to, %byte, %bytes) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()")
    ) {
        /// Sets `len` bytes to `val`.
        MemsetOp = "intr.memset";
    }
    (
        [] { dst: Operand<AnyPointer>, val: Operand<I8>, len: Attr<IntegerAttr>,
             #[attr(name = "isVolatile")] is_volatile: Attr<bool> } + MemoryAccess + Parameters
        generic, impls(MemoryEffects, FunctionBound), calls<dst, len>(dst, val, len, is_volatile),
        example("", "(%to, %byte) <{isVolatile = false, len = 16 : i64}> : (!llvm.ptr, i8) -> ()")
    ) {
        /// `llvm.intr.memset` of a fixed length, which never becomes a call.
        MemsetInlineOp = "intr.memset.inline";
    }
    (
        [] { ptr: Operand<AnyPointer> }
        "$ptr attr-dict `:` type($ptr)", impls(DirectOperands), calls<ptr>(ptr),
        example("%slot = llvm.alloca %count x i32 : (i64) -> !llvm.ptr\n ", " %slot : !llvm.ptr")
    ) {
        /// From here on, the memory of an `llvm.alloca` is in use.
        LifetimeStartOp = "intr.lifetime.start";
        /// From here on, the memory of an `llvm.alloca` is free for other uses.
        LifetimeEndOp = "intr.lifetime.end";
    }
    (
        [] { size: Attr<i64>, ptr: Operand<AnyPointer>, res: OpResult<DefaultPointer> }
        "$size `,` $ptr attr-dict `:` type($ptr)", impls(), calls<ptr>(size, ptr),
        example("%promise = ", " 16, %table : !llvm.ptr")
    ) {
        /// Promises that `size` bytes do not change until `llvm.intr.invariant.end`.
        InvariantStartOp = "intr.invariant.start";
    }
    (
        [] { start: Operand<DefaultPointer>, size: Attr<i64>, ptr: Operand<AnyPointer> }
        "$start `,` $size `,` $ptr attr-dict `:` type($ptr)", impls(), calls<ptr>(start, size, ptr),
        example("%promise = llvm.intr.invariant.start 16, %table : !llvm.ptr\n ", " %promise, 16, %table : !llvm.ptr")
    ) {
        /// Ends the promise that `llvm.intr.invariant.start` made.
        InvariantEndOp = "intr.invariant.end";
    }
    (
        [P: AnyPointer] { ptr: Operand<P>, res: OpResult<P> }
        "$ptr attr-dict `:` type($ptr)", impls(), calls<ptr>(ptr), example("%fresh = ", " %object : !llvm.ptr")
    ) {
        /// The same address, for `invariant_group` accesses that may see a new value.
        LaunderInvariantGroupOp = "intr.launder.invariant.group";
        /// The same address, without what `invariant_group` accesses have promised.
        StripInvariantGroupOp = "intr.strip.invariant.group";
    }
    (
        [P: PointerOrVector] { ptr: Operand<P>, mask: Operand<OrVector<AnyInteger>>, res: OpResult<P> }
        "$ptr `,` $mask attr-dict `:` functional-type(operands, results)", impls(Pure),
        calls<ptr, mask>(ptr, mask), example("%aligned = ", " %address, %mask : (!llvm.ptr, i64) -> !llvm.ptr")
    ) {
        /// Clears the bits of an address that `mask` lacks. It still points into the same object.
        PtrMaskOp = "intr.ptrmask";
    }
    (
        [] { addr: Operand<AnyPointer>, rw: Attr<i32>, hint: Attr<i32>, cache: Attr<i32> }
        generic, impls(), calls<addr>(addr, rw, hint, cache),
        example("", "(%address) <{rw = 0 : i32, hint = 3 : i32, cache = 1 : i32}> : (!llvm.ptr) -> ()")
    ) {
        /// Asks for memory to be cached: to read (`rw` 0) or write (1), for a short time (`hint` 0)
        /// up to a long one (3), as code (`cache` 0) or data (1).
        PrefetchOp = "intr.prefetch";
    }
    (
        [P: AnyPointer, R: LlvmType = P] { global: Operand<P>, res: OpResult<R> }
        generic, impls(MemoryEffects, Speculatable, DirectOperands), calls<global>(global),
        example(
            "llvm.mlir.global internal thread_local @depth(0 : i32) : i32\n %any = llvm.mlir.addressof @depth : !llvm.ptr\n %own = ",
            "(%any) : (!llvm.ptr) -> !llvm.ptr"
        )
    ) {
        /// The address of this thread's copy of a `thread_local` global.
        ThreadlocalAddressOp = "intr.threadlocal.address";
    }
    (
        [R: LlvmType = DefaultPointer] { res: OpResult<R> }
        "attr-dict `:` type($res)", impls(), calls<res>(), example("%top = ", " : !llvm.ptr")
    ) {
        /// Remembers how much of the stack is allocated.
        StackSaveOp = "intr.stacksave";
    }
    (
        [] { ptr: Operand<AnyPointer> }
        "$ptr attr-dict `:` type($ptr)", impls(), calls<ptr>(ptr),
        example("%top = llvm.intr.stacksave : !llvm.ptr\n ", " %top : !llvm.ptr")
    ) {
        /// Frees what has been allocated on the stack since `llvm.intr.stacksave`.
        StackRestoreOp = "intr.stackrestore";
    }
    (
        [] { list: Operand<AnyPointer> }
        "$list attr-dict `:` type($list)", impls(), calls<list>(list),
        example("llvm.func @variadic(%list: !llvm.ptr, ...) {\n   ", " %list : !llvm.ptr\n   llvm.return\n }")
    ) {
        /// Points a `va_list` at the first variadic argument of this function.
        VaStartOp = "intr.vastart";
        /// Ends the use of a `va_list`.
        VaEndOp = "intr.vaend";
    }
    (
        [] { dest_list: Operand<AnyPointer>, src_list: Operand<AnyPointer> }
        "$src_list `to` $dest_list attr-dict `:` type(operands)", impls(),
        calls<dest_list>(dest_list, src_list), example("", " %list to %copy : !llvm.ptr, !llvm.ptr")
    ) {
        /// Copies the position of a `va_list` to another. The type of `dest_list` comes first.
        VaCopyOp = "intr.vacopy";
    }
}

#[for_ops(MemcpyOp, MemmoveOp, MemcpyInlineOp)]
impl MemoryEffects for _ {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        match self.is_volatile(ir) {
            true => any_access(),
            false => vec![
                Effect::new(EffectKind::Read, self.src(ir)),
                Effect::new(EffectKind::Write, self.dst(ir)),
            ],
        }
    }
}

#[for_ops(MemsetOp, MemsetInlineOp)]
impl MemoryEffects for _ {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        match self.is_volatile(ir) {
            true => any_access(),
            false => vec![Effect::new(EffectKind::Write, self.dst(ir))],
        }
    }
}

impl MemoryEffects for ThreadlocalAddressOp {
    /// A coroutine may resume on another thread.
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        let function = self.ancestors(ir).find(|op| op.is::<crate::FuncOp>(ir));
        let may_move = function.is_some_and(|it| passes_through(ir, it, &["presplitcoroutine"]));
        may_move.then(|| Effect::new(EffectKind::Read, None)).into_iter().collect()
    }
}
