//! Ops for the rules to work on, some of them from a `macro_rules!` family.

use xrcf_core::prelude::*;

use crate::Kit;
use crate::definitions::Speed;

#[op_group(dialect(Kit), ops(ConstOp, AddOp, MaxOp, SubOp, DivRemOp, PackOp, NoteOp))]
pub(crate) struct Ops;

/// A constant.
#[op(dialect(Kit), name = "const", format = "attr-dict $value", impls(Pure, ConstantLike))]
pub struct ConstOp<T> {
    value: Attr<Typed<T>>,
    result: OpResult<T>,
}

impl Fold for ConstOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        Some(self.value(folder).into())
    }
}

impl MaterializeConstant for Kit {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, _: Type) -> Option<Value> {
        Some(ConstOp::build().value(value).insert(builder).result(builder))
    }
}

macro_rules! binary_ops {
    ($($op:ident $name:ident [$($more:ident),*];)*) => {$(
        #[doc = concat!("The op `", stringify!($name), "`.")]
        #[op(
            dialect(Kit),
            name = stringify!($name),
            format = concat!("$lhs `,` $rhs attr-dict", " `:` type($result)"),
            impls(Pure, Elementwise, $($more),*)
        )]
        pub struct $op<T> {
            lhs: Operand<T>,
            rhs: Operand<T>,
            result: OpResult<T>,
        }
    )*};
}

binary_ops! {
    AddOp add [Commutative];
    MaxOp max [Commutative];
    SubOp sub [];
}

/// Has two results.
#[op(dialect(Kit), name = "divrem", format = "operands attr-dict `:` type($lhs)", impls(NoEffects))]
pub struct DivRemOp<T> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    quotient: OpResult<T>,
    remainder: OpResult<T>,
}

/// Has lists.
#[op(
    dialect(Kit),
    name = "pack",
    format = "$items attr-dict `:` functional-type($items, $results)",
    impls(NoEffects, Speculatable)
)]
pub struct PackOp {
    items: Vec<Operand>,
    results: Vec<OpResult>,
}

/// Has attributes and an optional operand.
#[op(dialect(Kit), name = "note", format = "$text (`(` $about^ `:` type($about) `)`)? attr-dict")]
pub struct NoteOp {
    text: Attr<String>,
    about: Option<Operand>,
    speed: Option<Attr<Speed>>,
    muted: Flag,
}
