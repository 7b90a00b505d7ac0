//! Taking vectors, structs and arrays apart, and putting them together.

use xrcf_core::attrs::DenseArrayAttr;
use xrcf_core::prelude::*;

use crate::{Aggregate, Llvm, LlvmVector, TypeAt, as_vector, resized};

#[op_group(
    dialect(Llvm),
    ops(ExtractElementOp, InsertElementOp, ShuffleVectorOp, ExtractValueOp, InsertValueOp)
)]
pub(crate) struct AggregateOps;

/// One element of a vector, or poison if `position` is past its end.
///
/// ```mlir
/// %element = llvm.extractelement %vector[%position : i32] : vector<4xf32>
/// ```
#[op(
    dialect(Llvm),
    name = "extractelement",
    format = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
    impls(Pure)
)]
pub struct ExtractElementOp<V: LlvmVector> {
    vector: Operand<V>,
    position: Operand<SignlessInteger>,
    res: OpResult<ElementOf<V>>,
}

/// A vector with one element replaced, or poison if `position` is past its end.
///
/// ```mlir
/// %changed = llvm.insertelement %value, %vector[%position : i32] : vector<4xf32>
/// ```
#[op(
    dialect(Llvm),
    name = "insertelement",
    format = "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
    impls(Pure)
)]
pub struct InsertElementOp<V: LlvmVector> {
    vector: Operand<V>,
    value: Operand<ElementOf<V>>,
    position: Operand<SignlessInteger>,
    res: OpResult<V>,
}

/// Picks elements from two vectors. The mask numbers those of `v1` and then those of `v2`; -1
/// gives poison.
///
/// ```mlir
/// %low_halves = llvm.shufflevector %a, %b [0, 4, 1, 5] : vector<4xf32>
/// ```
#[op(
    dialect(Llvm),
    name = "shufflevector",
    format = "$v1 `,` $v2 $mask attr-dict `:` type($v1) ` `",
    impls(Pure)
)]
pub struct ShuffleVectorOp<V: LlvmVector> {
    v1: Operand<V>,
    v2: Operand<V>,
    mask: Attr<DenseArray<i32>>,
    res: OpResult<Shuffled<V, mask>>,
}

#[constraint("a vector like {vector} with the length of {mask}")]
fn Shuffled(cx: &Context, vector: Type, mask: Attribute) -> Option<Type> {
    resized(cx, vector, |_| mask.get::<DenseArrayAttr>(cx)?.len().try_into().ok())
}

impl Verify for ShuffleVectorOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_scalable = as_vector(ir, self.v1(ir).ty(ir)).is_some_and(|ty| ty.is_scalable());
        let fits = !is_scalable || self.mask(ir).iter().all(|index| *index == 0);
        ensure!(fits, self, ir, "can only repeat element 0 of a scalable vector");
        Ok(())
    }
}

/// A member of a struct or an array. Each number of `position` goes one level deeper.
///
/// ```mlir
/// %member = llvm.extractvalue %record[1, 3] : !llvm.struct<(i32, array<4 x f32>)>
/// ```
#[op(
    dialect(Llvm),
    name = "extractvalue",
    format = "$container `` $position attr-dict `:` type($container) ` `",
    impls(Pure)
)]
pub struct ExtractValueOp<A: Aggregate> {
    container: Operand<A>,
    position: Attr<DenseArray<i64>>,
    res: OpResult<TypeAt<A, position>>,
}

/// A struct or an array with one member replaced. Each number of `position` goes one level deeper.
///
/// ```mlir
/// %changed = llvm.insertvalue %value, %record[1] : !llvm.struct<(i32, f32)>
/// ```
#[op(
    dialect(Llvm),
    name = "insertvalue",
    format = "$value `,` $container `` $position attr-dict `:` type($container) ` `",
    impls(Pure)
)]
pub struct InsertValueOp<A: Aggregate> {
    container: Operand<A>,
    value: Operand<TypeAt<A, position>>,
    position: Attr<DenseArray<i64>>,
    res: OpResult<A>,
}
