//! The `vp` intrinsics. An element is active if `mask` has it set and its position is below `evl`;
//! the other elements are not computed, and are poison in a result.

use xrcf_core::prelude::*;

use crate::{AnyPointer, LlvmType, LlvmVector};

type Mask = LlvmVector<I1>;
type Integers = LlvmVector<SignlessInteger>;
type Floats = LlvmVector<AnyFloat>;

intrinsics! { PredicatedIntrinsics:
    (
        [V: Integers, R: LlvmType = V]
        { lhs: Operand<V>, rhs: Operand<Integers>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<R> }
        generic, impls(NoEffects), calls<res>(lhs, rhs, mask, evl),
        example("%r = ", "(%a, %b, %mask, %length)\n     : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>")
    ) {
        /// `llvm.add` on the active elements.
        VPAddOp = "intr.vp.add";
        /// `llvm.sub` on the active elements.
        VPSubOp = "intr.vp.sub";
        /// `llvm.mul` on the active elements.
        VPMulOp = "intr.vp.mul";
        /// `llvm.sdiv` on the active elements.
        VPSDivOp = "intr.vp.sdiv";
        /// `llvm.udiv` on the active elements.
        VPUDivOp = "intr.vp.udiv";
        /// `llvm.srem` on the active elements.
        VPSRemOp = "intr.vp.srem";
        /// `llvm.urem` on the active elements.
        VPURemOp = "intr.vp.urem";
        /// `llvm.and` on the active elements.
        VPAndOp = "intr.vp.and";
        /// `llvm.or` on the active elements.
        VPOrOp = "intr.vp.or";
        /// `llvm.xor` on the active elements.
        VPXorOp = "intr.vp.xor";
        /// `llvm.shl` on the active elements.
        VPShlOp = "intr.vp.shl";
        /// `llvm.lshr` on the active elements.
        VPLShrOp = "intr.vp.lshr";
        /// `llvm.ashr` on the active elements.
        VPAShrOp = "intr.vp.ashr";
        /// `llvm.intr.smax` on the active elements.
        VPSMaxOp = "intr.vp.smax";
        /// `llvm.intr.smin` on the active elements.
        VPSMinOp = "intr.vp.smin";
        /// `llvm.intr.umax` on the active elements.
        VPUMaxOp = "intr.vp.umax";
        /// `llvm.intr.umin` on the active elements.
        VPUMinOp = "intr.vp.umin";
    }
    (
        [V: Floats, R: LlvmType = V]
        { lhs: Operand<V>, rhs: Operand<Floats>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<R> }
        generic, impls(NoEffects), calls<res>(lhs, rhs, mask, evl),
        example("%r = ", "(%a, %b, %mask, %length)\n     : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>")
    ) {
        /// `llvm.fadd` on the active elements.
        VPFAddOp = "intr.vp.fadd";
        /// `llvm.fsub` on the active elements.
        VPFSubOp = "intr.vp.fsub";
        /// `llvm.fmul` on the active elements.
        VPFMulOp = "intr.vp.fmul";
        /// `llvm.fdiv` on the active elements.
        VPFDivOp = "intr.vp.fdiv";
        /// `llvm.frem` on the active elements.
        VPFRemOp = "intr.vp.frem";
    }
    (
        [V: Floats, R: LlvmType = V]
        { arg: Operand<V>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<R> }
        generic, impls(NoEffects), calls<res>(arg, mask, evl),
        example("%r = ", "(%a, %mask, %length)\n     : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>")
    ) {
        /// `llvm.fneg` on the active elements.
        VPFNegOp = "intr.vp.fneg";
    }
    (
        [V: Floats, R: LlvmType = V]
        { a: Operand<V>, b: Operand<Floats>, c: Operand<Floats>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<R> }
        generic, impls(NoEffects), calls<res>(a, b, c, mask, evl),
        example("%r = ", "(%a, %b, %c, %mask, %length)\n     : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>")
    ) {
        /// `llvm.intr.fma` on the active elements.
        VPFmaOp = "intr.vp.fma";
        /// `llvm.intr.fmuladd` on the active elements.
        VPFMulAddOp = "intr.vp.fmuladd";
    }
    (
        []
        { arg: Operand<Integers>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<LlvmType> }
        generic, impls(NoEffects), calls<res, arg>(arg, mask, evl),
        example("%r = ", "(%a, %mask, %length)\n     : (vector<4xi32>, vector<4xi1>, i32) -> ")
    ) {
        /// `llvm.trunc` on the active elements.
        VPTruncOp = "intr.vp.trunc", "vector<4xi8>";
        /// `llvm.sext` on the active elements.
        VPSExtOp = "intr.vp.sext", "vector<4xi64>";
        /// `llvm.zext` on the active elements.
        VPZExtOp = "intr.vp.zext", "vector<4xi64>";
        /// `llvm.sitofp` on the active elements.
        VPSIToFPOp = "intr.vp.sitofp", "vector<4xf32>";
        /// `llvm.uitofp` on the active elements.
        VPUIToFPOp = "intr.vp.uitofp", "vector<4xf32>";
        /// `llvm.inttoptr` on the active elements.
        VPIntToPtrOp = "intr.vp.inttoptr", "vector<4x!llvm.ptr>";
    }
    (
        []
        { arg: Operand<Floats>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<LlvmType> }
        generic, impls(NoEffects), calls<res, arg>(arg, mask, evl),
        example("%r = ", "(%a, %mask, %length)\n     : (vector<4xf32>, vector<4xi1>, i32) -> ")
    ) {
        /// `llvm.fptrunc` on the active elements.
        VPFPTruncOp = "intr.vp.fptrunc", "vector<4xf16>";
        /// `llvm.fpext` on the active elements.
        VPFPExtOp = "intr.vp.fpext", "vector<4xf64>";
        /// `llvm.fptosi` on the active elements.
        VPFPToSIOp = "intr.vp.fptosi", "vector<4xi32>";
        /// `llvm.fptoui` on the active elements.
        VPFPToUIOp = "intr.vp.fptoui", "vector<4xi32>";
    }
    (
        []
        { arg: Operand<LlvmVector<AnyPointer>>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<LlvmType> }
        generic, impls(NoEffects), calls<res, arg>(arg, mask, evl),
        example("%r = ", "(%a, %mask, %length)\n     : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>")
    ) {
        /// `llvm.ptrtoint` on the active elements.
        VPPtrToIntOp = "intr.vp.ptrtoint";
    }
    (
        [T: SignlessInteger, R: LlvmType = T]
        { start_value: Operand<T>, input: Operand<Integers>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<R> }
        generic, impls(NoEffects), calls<input>(start_value, input, mask, evl),
        example("%r = ", "(%start, %v, %mask, %length)\n     : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32")
    ) {
        /// `llvm.intr.vector.reduce.add` of `start_value` and the active elements.
        VPReduceAddOp = "intr.vp.reduce.add";
        /// `llvm.intr.vector.reduce.mul` of `start_value` and the active elements.
        VPReduceMulOp = "intr.vp.reduce.mul";
        /// `llvm.intr.vector.reduce.and` of `start_value` and the active elements.
        VPReduceAndOp = "intr.vp.reduce.and";
        /// `llvm.intr.vector.reduce.or` of `start_value` and the active elements.
        VPReduceOrOp = "intr.vp.reduce.or";
        /// `llvm.intr.vector.reduce.xor` of `start_value` and the active elements.
        VPReduceXorOp = "intr.vp.reduce.xor";
        /// `llvm.intr.vector.reduce.smax` of `start_value` and the active elements.
        VPReduceSMaxOp = "intr.vp.reduce.smax";
        /// `llvm.intr.vector.reduce.smin` of `start_value` and the active elements.
        VPReduceSMinOp = "intr.vp.reduce.smin";
        /// `llvm.intr.vector.reduce.umax` of `start_value` and the active elements.
        VPReduceUMaxOp = "intr.vp.reduce.umax";
        /// `llvm.intr.vector.reduce.umin` of `start_value` and the active elements.
        VPReduceUMinOp = "intr.vp.reduce.umin";
    }
    (
        [T: AnyFloat, R: LlvmType = T]
        { start_value: Operand<T>, input: Operand<Floats>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<R> }
        generic, impls(NoEffects), calls<input>(start_value, input, mask, evl),
        example("%r = ", "(%start, %v, %mask, %length)\n     : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32")
    ) {
        /// `llvm.intr.vector.reduce.fadd` of `start_value` and the active elements.
        VPReduceFAddOp = "intr.vp.reduce.fadd";
        /// `llvm.intr.vector.reduce.fmul` of `start_value` and the active elements.
        VPReduceFMulOp = "intr.vp.reduce.fmul";
        /// `llvm.intr.vector.reduce.fmax` of `start_value` and the active elements.
        VPReduceFMaxOp = "intr.vp.reduce.fmax";
        /// `llvm.intr.vector.reduce.fmin` of `start_value` and the active elements.
        VPReduceFMinOp = "intr.vp.reduce.fmin";
    }
    (
        [V: LlvmVector, R: LlvmType = V]
        { cond: Operand<Mask>, true_value: Operand<V>, false_value: Operand<LlvmVector>, evl: Operand<I32>, res: OpResult<R> }
        generic, impls(NoEffects), calls<true_value>(cond, true_value, false_value, evl),
        example("%r = ", "(%cond, %a, %b, %length)\n     : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>")
    ) {
        /// Chooses each element below `evl`; the rest are poison.
        VPSelectOp = "intr.vp.select";
        /// Chooses each element below `evl`; the rest come from `false_value`.
        VPMergeOp = "intr.vp.merge";
    }
    (
        []
        { ptr: Operand<AnyPointer>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<LlvmType> }
        generic, impls(), calls<res, ptr>(ptr, mask, evl),
        example("%v = ", "(%address, %mask, %length)\n     : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xf32>")
    ) {
        /// Reads the active elements.
        VPLoadOp = "intr.vp.load";
    }
    (
        []
        { value: Operand<LlvmVector>, ptr: Operand<AnyPointer>, mask: Operand<Mask>, evl: Operand<I32> }
        generic, impls(), calls<value, ptr>(value, ptr, mask, evl),
        example("", "(%v, %address, %mask, %length)\n     : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()")
    ) {
        /// Writes the active elements.
        VPStoreOp = "intr.vp.store";
    }
    (
        []
        { ptr: Operand<AnyPointer>, stride: Operand<SignlessInteger>, mask: Operand<Mask>, evl: Operand<I32>, res: OpResult<LlvmType> }
        generic, impls(), calls<res, ptr, stride>(ptr, stride, mask, evl),
        example("%v = ", "(%address, %stride, %mask, %length)\n     : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xf32>")
    ) {
        /// Reads the active elements, which lie `stride` bytes apart.
        VPStridedLoadOp = "intr.experimental.vp.strided.load";
    }
    (
        []
        {
            value: Operand<LlvmVector>, ptr: Operand<AnyPointer>, stride: Operand<SignlessInteger>, mask: Operand<Mask>,
            evl: Operand<I32>
        }
        generic, impls(), calls<value, ptr, stride>(value, ptr, stride, mask, evl),
        example("", "(%v, %address, %stride, %mask, %length)\n     : (vector<4xf32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()")
    ) {
        /// Writes the active elements `stride` bytes apart.
        VPStridedStoreOp = "intr.experimental.vp.strided.store";
    }
}
