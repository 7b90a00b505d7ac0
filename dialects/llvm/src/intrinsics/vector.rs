//! Intrinsics on whole vectors, and on matrices that are kept in vectors column by column.

use xrcf_core::prelude::*;

use crate::{
    AnyPointer, IntrinsicArgument, LlvmFloat, LlvmType, LlvmVector, PairOf, as_vector, resized,
};

intrinsics! { VectorIntrinsics:
    (
        [V: LlvmVector<SignlessInteger>, R: LlvmType + SameElement<V> = ElementOf<V>]
        { input: Operand<V>, res: OpResult<R> }
        generic, impls(Pure), calls<input>(input), example("%r = ", "(%v) : (vector<4xi32>) -> i32")
    ) {
        /// The wrapped sum of the elements.
        VectorReduceAddOp = "intr.vector.reduce.add";
        /// The wrapped product of the elements.
        VectorReduceMulOp = "intr.vector.reduce.mul";
        /// The bits that are set in every element.
        VectorReduceAndOp = "intr.vector.reduce.and";
        /// The bits that are set in any element.
        VectorReduceOrOp = "intr.vector.reduce.or";
        /// The bits that are set in an odd number of elements.
        VectorReduceXorOp = "intr.vector.reduce.xor";
        /// The greatest element, with signs.
        VectorReduceSMaxOp = "intr.vector.reduce.smax";
        /// The least element, with signs.
        VectorReduceSMinOp = "intr.vector.reduce.smin";
        /// The greatest element, without signs.
        VectorReduceUMaxOp = "intr.vector.reduce.umax";
        /// The least element, without signs.
        VectorReduceUMinOp = "intr.vector.reduce.umin";
    }
    (
        [V: LlvmVector<LlvmFloat>, R: LlvmType + SameElement<V> = ElementOf<V>]
        { input: Operand<V>, res: OpResult<R> } + FastMath
        call, impls(Pure), calls<input>(input), example("%r = ", "(%v) : (vector<4xf32>) -> f32")
    ) {
        /// The greatest element that is not NaN.
        VectorReduceFMaxOp = "intr.vector.reduce.fmax";
        /// The least element that is not NaN.
        VectorReduceFMinOp = "intr.vector.reduce.fmin";
        /// The greatest element, or NaN if one is.
        VectorReduceFMaximumOp = "intr.vector.reduce.fmaximum";
        /// The least element, or NaN if one is.
        VectorReduceFMinimumOp = "intr.vector.reduce.fminimum";
    }
    (
        [V: LlvmVector<LlvmFloat>, R: LlvmType + SameElement<V> = ElementOf<V>]
        { start_value: Operand<ElementOf<V>>, input: Operand<V>, res: OpResult<R> } + FastMath
        generic, impls(Pure), calls<input>(start_value, input),
        example("%r = ", "(%start, %v) : (f32, vector<4xf32>) -> f32")
    ) {
        /// Adds the elements to `start_value`: in order, unless `reassoc` is set.
        VectorReduceFAddOp = "intr.vector.reduce.fadd";
        /// Multiplies `start_value` by the elements: in order, unless `reassoc` is set.
        VectorReduceFMulOp = "intr.vector.reduce.fmul";
    }
    (
        [V: LlvmVector + Insertable] { srcvec: Operand<V>, pos: Attr<i64>, res: OpResult<PartOf<V>> }
        "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)", impls(Pure),
        calls<res, srcvec>(srcvec, pos), example("%half = ", " %whole[4] : vector<4xf32> from vector<8xf32>")
    ) {
        /// The elements of `srcvec` from `pos` on, which is a multiple of their number.
        VectorExtractOp = "intr.vector.extract";
    }
    (
        [V: LlvmVector + Insertable]
        { dstvec: Operand<V>, srcvec: Operand<PartOf<V>>, pos: Attr<i64>, res: OpResult<V> }
        "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)", impls(Pure),
        calls<res, srcvec>(dstvec, srcvec, pos),
        example("%changed = ", " %half, %whole[4] : vector<4xf32> into vector<8xf32>")
    ) {
        /// `dstvec` with the elements of `srcvec` from `pos` on, which is a multiple of their number.
        VectorInsertOp = "intr.vector.insert";
    }
    (
        [V: LlvmVector] { vec1: Operand<V>, vec2: Operand<V>, res: OpResult<Doubled<V>> }
        generic, impls(Pure), calls<res>(vec1, vec2),
        example("%both = ", "(%even, %odd) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>")
    ) {
        /// The elements of two vectors, in turns.
        VectorInterleave2Op = "intr.vector.interleave2";
    }
    (
        [V: LlvmVector, R: LlvmType = PairOf<Halved<V>, Halved<V>>] { vec: Operand<V>, res: OpResult<R> }
        generic, impls(Pure), calls<vec>(vec),
        example("%halves = ", "(%both) : (vector<8xf32>) -> !llvm.struct<(vector<4xf32>, vector<4xf32>)>")
    ) {
        /// The elements at even positions, and those at odd ones.
        VectorDeinterleave2Op = "intr.vector.deinterleave2";
    }
    (
        [] { res: OpResult<LlvmVector<SignlessInteger>> }
        "attr-dict `:` type($res)", impls(Pure), calls<res>(), example("%lanes = ", " : vector<[4]xi32>")
    ) {
        /// The vector 0, 1, 2 and so on.
        StepVectorOp = "intr.stepvector";
    }
    ([] { res: OpResult<LlvmType> } generic, impls(), calls<res>(), example("%factor = ", "() : () -> i64")) {
        /// The factor by which scalable vectors are longer than their types say.
        VScaleOp = "intr.vscale";
    }
    (
        [] { base: Operand<SignlessInteger>, n: Operand<SignlessInteger>, res: OpResult<LlvmType> }
        "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)", impls(Pure),
        calls<res, base>(base, n), example("%mask = ", " %i, %count : i64, i64 to vector<8xi1>")
    ) {
        /// For each position, whether `base` plus it is below `n`.
        GetActiveLaneMaskOp = "intr.get.active.lane.mask";
    }
    (
        [] {
            data: Operand<AnyPointer>, stride: Operand<SignlessInteger>,
            #[attr(name = "isVolatile")] is_volatile: Attr<bool>, rows: Attr<i32>, columns: Attr<i32>,
            res: OpResult<LlvmVector>
        }
        "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($res) `from` type($data) `stride` type($stride)",
        impls(), calls<res, stride>(aligned_data, stride, is_volatile, rows, columns),
        example(
            "%matrix = ",
            " %data, <stride = %stride>\n     {isVolatile = false, rows = 2 : i32, columns = 3 : i32} : vector<6xf32> from !llvm.ptr stride i64"
        )
    ) {
        /// Reads a matrix whose columns start `stride` elements apart.
        MatrixColumnMajorLoadOp = "intr.matrix.column.major.load";
    }
    (
        [] {
            matrix: Operand<LlvmVector>, data: Operand<AnyPointer>, stride: Operand<SignlessInteger>,
            #[attr(name = "isVolatile")] is_volatile: Attr<bool>, rows: Attr<i32>, columns: Attr<i32>
        }
        "$matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict
         `:` type($matrix) `to` type($data) `stride` type($stride)",
        impls(), calls<matrix, stride>(matrix, aligned_data, stride, is_volatile, rows, columns),
        example(
            "",
            " %matrix, %data, <stride = %stride>\n     {isVolatile = false, rows = 2 : i32, columns = 3 : i32} : vector<6xf32> to !llvm.ptr stride i64"
        )
    ) {
        /// Writes a matrix whose columns start `stride` elements apart.
        MatrixColumnMajorStoreOp = "intr.matrix.column.major.store";
    }
    (
        [] {
            lhs: Operand<LlvmVector>, rhs: Operand<LlvmVector>, lhs_rows: Attr<i32>,
            lhs_columns: Attr<i32>, rhs_columns: Attr<i32>, res: OpResult<LlvmVector>
        }
        "operands attr-dict `:` functional-type(operands, results)", impls(),
        calls<res, lhs, rhs>(lhs, rhs, lhs_rows, lhs_columns, rhs_columns),
        example(
            "%product = ",
            " %a, %b {lhs_rows = 2 : i32, lhs_columns = 3 : i32, rhs_columns = 4 : i32}\n     : (vector<6xf32>, vector<12xf32>) -> vector<8xf32>"
        )
    ) {
        /// The product of two matrices.
        MatrixMultiplyOp = "intr.matrix.multiply";
    }
    (
        [V: LlvmVector, R: LlvmVector = V] { matrix: Operand<V>, rows: Attr<i32>, columns: Attr<i32>, res: OpResult<R> }
        "$matrix attr-dict `:` type($matrix) `into` type($res)", impls(), calls<res>(matrix, rows, columns),
        example("%flipped = ", " %a {rows = 2 : i32, columns = 3 : i32} : vector<6xf32> into vector<6xf32>")
    ) {
        /// A matrix with its rows as columns.
        MatrixTransposeOp = "intr.matrix.transpose";
    }
}

#[constraint("of numbers, with at most 2^17 bits")]
fn Insertable(cx: &Context, ty: Type) -> bool {
    // MLIR crashes on the width of a pointer, so it could read no module that has one here.
    let Some(width) = ty.element_width(cx) else { return false };
    ty.element_count(cx).is_none_or(|count| count.saturating_mul(width.into()) <= 1 << 17)
}

#[constraint("scalable only if {whole} is")]
fn NoMoreScalable(cx: &Context, ty: Type, whole: Type) -> bool {
    let is_scalable = |ty| as_vector(cx, ty).is_some_and(|vector| vector.is_scalable());
    !is_scalable(ty) || is_scalable(whole)
}

type PartOf<V> = AllOf<(LlvmVector, Insertable, NoMoreScalable<V>)>;

#[constraint("a vector twice as long as {vector}")]
fn Doubled(cx: &Context, vector: Type) -> Option<Type> {
    resized(cx, vector, |len| len.checked_mul(2))
}

#[constraint("a vector half as long as {vector}")]
fn Halved(cx: &Context, vector: Type) -> Option<Type> {
    resized(cx, vector, |len| Some(len / 2))
}

impl MatrixColumnMajorLoadOp {
    fn aligned_data(self, ir: &Ir) -> IntrinsicArgument {
        IntrinsicArgument::AlignedFor(self.data(ir), self.res(ir).ty(ir).element_or_self(ir))
    }
}

impl MatrixColumnMajorStoreOp {
    fn aligned_data(self, ir: &Ir) -> IntrinsicArgument {
        IntrinsicArgument::AlignedFor(self.data(ir), self.matrix(ir).ty(ir).element_or_self(ir))
    }
}
