//! Loads and stores of those elements of a vector that a mask has set.

use xrcf_core::for_ops;
use xrcf_core::prelude::*;

use crate::{AnyPointer, IntrinsicArgument, LlvmType, LlvmVector};

intrinsics! { MaskedIntrinsics:
    (
        [] {
            data: Operand<AnyPointer>, mask: Operand<LlvmVector<I1>>, pass_thru: Option<Operand<LlvmVector>>,
            alignment: Attr<i32>, nontemporal: Flag, res: OpResult<LlvmVector>
        }
        "operands attr-dict `:` functional-type(operands, results)", impls(),
        calls<res, data>(aligned, mask, fallback),
        example("%v = ", " %address, %mask {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>")
    ) {
        /// Reads the elements that `mask` has set. The others come from `pass_thru`, or are poison.
        MaskedLoadOp = "intr.masked.load";
    }
    (
        [] { value: Operand<LlvmVector>, data: Operand<AnyPointer>, mask: Operand<LlvmVector<I1>>, alignment: Attr<i32> }
        "operands attr-dict `:` type($value) `,` type($mask) `into` type($data)", impls(),
        calls<value, data>(value, aligned, mask),
        example("", " %v, %address, %mask {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr")
    ) {
        /// Writes the elements that `mask` has set.
        MaskedStoreOp = "intr.masked.store";
    }
    (
        [V: LlvmVector] {
            ptrs: Operand<PointersFor<V>>, mask: Operand<LlvmVector<I1>>, pass_thru: Option<Operand<LlvmVector>>,
            alignment: Attr<i32>, res: OpResult<V>
        }
        "operands attr-dict `:` functional-type(operands, results)", impls(),
        calls<res, ptrs>(aligned, mask, fallback),
        example(
            "%v = ",
            " %addresses, %mask {alignment = 4 : i32}\n     : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>"
        )
    ) {
        /// Reads each element that `mask` has set from an address of its own. The others come from
        /// `pass_thru`, or are poison.
        MaskedGatherOp = "intr.masked.gather";
    }
    (
        [V: LlvmVector]
        { value: Operand<V>, ptrs: Operand<PointersFor<V>>, mask: Operand<LlvmVector<I1>>, alignment: Attr<i32> }
        "operands attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)", impls(),
        calls<value, ptrs>(value, aligned, mask),
        example(
            "",
            " %v, %addresses, %mask {alignment = 4 : i32}\n     : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>"
        )
    ) {
        /// Writes each element that `mask` has set to an address of its own, the first one first.
        MaskedScatterOp = "intr.masked.scatter";
    }
    (
        [V: LlvmVector, R: LlvmType = V]
        { ptr: Operand<AnyPointer>, mask: Operand<LlvmVector<I1>>, pass_thru: Operand<V>, res: OpResult<R> } + Parameters
        generic, impls(), calls<res>(ptr, mask, pass_thru),
        example("%v = ", "(%address, %mask, %others)\n     : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>")
    ) {
        /// Reads adjacent values into the elements that `mask` has set.
        MaskedExpandLoadOp = "intr.masked.expandload";
    }
    (
        [] { value: Operand<LlvmVector>, ptr: Operand<AnyPointer>, mask: Operand<LlvmVector<I1>> } + Parameters
        generic, impls(), calls<value>(value, ptr, mask),
        example("", "(%v, %address, %mask) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()")
    ) {
        /// Writes the elements that `mask` has set next to each other.
        MaskedCompressStoreOp = "intr.masked.compressstore";
    }
}

type PointersFor<V> = AllOf<(LlvmVector<AnyPointer>, SameShape<V>)>;

#[for_ops(MaskedLoadOp, MaskedStoreOp)]
impl _ {
    fn aligned(self, ir: &Ir) -> IntrinsicArgument {
        IntrinsicArgument::Aligned(self.data(ir), self.alignment(ir).into())
    }
}

#[for_ops(MaskedGatherOp, MaskedScatterOp)]
impl _ {
    fn aligned(self, ir: &Ir) -> IntrinsicArgument {
        IntrinsicArgument::Aligned(self.ptrs(ir), self.alignment(ir).into())
    }
}

#[for_ops(MaskedLoadOp, MaskedGatherOp)]
impl _ {
    fn fallback(self, ir: &Ir) -> IntrinsicArgument {
        let poison = IntrinsicArgument::Poison(self.res(ir).ty(ir));
        self.pass_thru(ir).map_or(poison, IntrinsicArgument::Value)
    }
}
