//! Ops that select a part. A part of a value is a value, and a part of a reference is a reference.

use std::ops::Range;

use xrcf_core::prelude::*;

use super::family::{Computation, formula};
use crate::calc::construct::select_part;
use crate::calc::{Inputs, Num};
use crate::constraints::{
    AnyArray, FieldOf, IntegerScalar, PartOf, PlainInt, SwizzleOf, swizzle_indices,
};
use crate::types::{Part, component_count, glsl_name, members, part, value_type};
use crate::{Components, Scalar, Shader};

/// Indices, fields, swizzles and `.length()`.
#[op_group(dialect(Shader), ops(ElementOp, IndexOp, FieldOp, SwizzleOp, ArrayLengthOp))]
pub(crate) struct AccessOps;

/// The places of some components among those of a whole.
pub(crate) enum Selection {
    Run(Range<usize>),
    Listed(Vec<usize>),
}

/// An op that selects the same components of its operand every time.
#[interface]
pub(crate) trait FixedAccess {
    fn selection(self, ir: &Ir) -> Selection;
}

fn select<'c>(inputs: &Inputs<'c>) -> Vec<Num<'c>> {
    let access = inputs.op.cast::<dyn FixedAccess>(inputs.ir);
    match access.expect("xrcf bug: the op is no access").selection(inputs.ir) {
        Selection::Run(places) => inputs.nums(0)[places].to_vec(),
        Selection::Listed(places) => places.iter().map(|&place| inputs.nums(0)[place]).collect(),
    }
}

/// The parts of the first operand of an op that indexes it.
pub(crate) fn indexed_part(ir: &Ir, op: Op) -> Part {
    part(ir, op.operand(ir, 0).ty(ir)).expect("misused API: the op has not been verified")
}

/// An element of an array, a column of a matrix or a component of a vector, at a constant index.
///
/// ```mlir
/// %column = shader.element %m[1] : !shader.matrix<2 x 3>
/// ```
#[op(
    dialect(Shader),
    name = "element",
    format = "$base `[` $index `]` attr-dict `:` type($base)",
    impls(Pure, Computation, FixedAccess)
)]
pub struct ElementOp<T> {
    base: Operand<T>,
    index: Attr<i64>,
    result: OpResult<PartOf<T>>,
}
formula!(ElementOp => select);

impl FixedAccess for ElementOp {
    fn selection(self, ir: &Ir) -> Selection {
        Selection::Run(indexed_part(ir, *self).range(self.index(ir) as usize))
    }
}

impl Verify for ElementOp {
    fn verify(self, ir: &Ir) -> Result {
        check_index(ir, self.base(ir).ty(ir), self.index(ir)).map_err(|why| self.error(ir, why))
    }
}

/// Says why a constant index does not suit `base`, if it does not.
pub(crate) fn check_index(cx: &Context, base: Type, index: i64) -> Result<(), String> {
    match part(cx, base) {
        Some(part) if (0..part.count.into()).contains(&index) => Ok(()),
        _ => Err(format!("index {index} is outside `{}`", glsl_name(cx, base))),
    }
}

/// An element, a column or a component at an index that is known at run time. One that is out of
/// range selects the last.
///
/// ```mlir
/// %entry = shader.index %table[%i] : !shader.array<4 x !shader.scalar<float>>, !shader.scalar<int>
/// ```
#[op(
    dialect(Shader),
    name = "index",
    format = "$base `[` $index `]` attr-dict `:` type($base) `,` type($index)",
    impls(Pure, Computation)
)]
pub struct IndexOp<T> {
    base: Operand<T>,
    index: Operand<IntegerScalar>,
    result: OpResult<PartOf<T>>,
}
formula!(IndexOp => |i| select_part(i.nums(0), indexed_part(i.ir, i.op), i.nums(1)[0]));

/// A field of a struct or of a block.
///
/// ```mlir
/// %low = shader.field %range["low"] : !shader.struct<"Range" {"low": !shader.scalar<float>}>
/// ```
#[op(
    dialect(Shader),
    name = "field",
    format = "$base `[` $member `]` attr-dict `:` type($base)",
    impls(Pure, Computation, FixedAccess)
)]
pub struct FieldOp<T> {
    base: Operand<T>,
    member: Attr<String>,
    result: OpResult<FieldOf<T, member>>,
}
formula!(FieldOp => select);

impl FixedAccess for FieldOp {
    fn selection(self, ir: &Ir) -> Selection {
        let all = members(ir, value_type(ir, self.base(ir).ty(ir))).unwrap_or_default();
        let wanted = self.attr(ir, "member").and_then(|name| name.as_name(ir));
        let size = |ty| component_count(ir, ty) as usize;
        let before = all.iter().take_while(|member| Some(member.name) != wanted);
        let start: usize = before.map(|member| size(member.ty)).sum();
        Selection::Run(start..start + size(value_type(ir, self.result(ir).ty(ir))))
    }
}

/// One to four components of a vector, in any order, named by letters of `xyzw`.
///
/// ```mlir
/// %flipped = shader.swizzle %v["zyx"] : !shader.vector<3 x float>
/// ```
#[op(
    dialect(Shader),
    name = "swizzle",
    format = "$base `[` $letters `]` attr-dict `:` type($base)",
    impls(Pure, Computation, FixedAccess)
)]
pub struct SwizzleOp<T> {
    base: Operand<T>,
    letters: Attr<String>,
    result: OpResult<SwizzleOf<T, letters>>,
}
formula!(SwizzleOp => select);

impl FixedAccess for SwizzleOp {
    fn selection(self, ir: &Ir) -> Selection {
        Selection::Listed(swizzle_indices(self.letters(ir)).unwrap_or_default())
    }
}

/// `array.length()`. It is constant whether or not the array is.
///
/// ```mlir
/// %count = shader.array_length %table : !shader.array<4 x !shader.scalar<float>>
/// ```
#[op(
    dialect(Shader),
    name = "array_length",
    format = "$array attr-dict `:` type($array)",
    impls(Pure)
)]
pub struct ArrayLengthOp {
    array: Operand<AnyArray>,
    result: OpResult<PlainInt>,
}

impl Fold for ArrayLengthOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let length = Scalar::Int(indexed_part(folder, *self).count.cast_signed());
        Some(Components { scalars: vec![length] }.intern(folder).into())
    }
}
