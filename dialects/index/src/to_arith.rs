//! The same ops in the `arith` dialect, for a target that knows only that.

use xrcf_arith::{self as arith, CmpIPredicate};
use xrcf_core::builtin::UnrealizedConversionCastOp;
use xrcf_core::prelude::*;

use crate::ops::*;

impl From<CmpPredicate> for CmpIPredicate {
    fn from(predicate: CmpPredicate) -> Self {
        use CmpIPredicate::*;
        [Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge][predicate as usize]
    }
}

/// Replaces `op` by `arith` ops for an `index` of `width` bits, if it is of this dialect.
pub fn replace_by_arith(ir: &mut Ir, op: Op, width: u32) {
    let builder = &mut Builder::before(ir, op);
    if let Some(value) = in_arith(builder, op, width) {
        builder.replace_op(op, &[value]);
    }
}

fn in_arith(builder: &mut Builder<'_>, op: Op, width: u32) -> Option<Value> {
    macro_rules! twins {
        ($($ours:ident $theirs:ident,)*) => {$(
            if let Some(op) = op.get::<$ours>(builder) {
                let operands = (op.lhs(builder), op.rhs(builder));
                return Some(arith::$theirs::create(builder, operands));
            }
        )*};
    }
    (op.info(builder).dialect() == Some(crate::IndexDialect::info())).then_some(())?;
    twins! {
        AddOp AddIOp, SubOp SubIOp, MulOp MulIOp, DivSOp DivSIOp, DivUOp DivUIOp,
        CeilDivSOp CeilDivSIOp, CeilDivUOp CeilDivUIOp, FloorDivSOp FloorDivSIOp, RemSOp RemSIOp,
        RemUOp RemUIOp, MaxSOp MaxSIOp, MaxUOp MaxUIOp, MinSOp MinSIOp, MinUOp MinUIOp, ShlOp ShLIOp,
        ShrSOp ShRSIOp, ShrUOp ShRUIOp, AndOp AndIOp, OrOp OrIOp, XOrOp XOrIOp,
    }
    if let Some(value) = op.constant(builder) {
        return Some(arith::ConstantOp::create(builder, value));
    } else if let Some(op) = op.get::<CmpOp>(builder) {
        let fields = (CmpIPredicate::from(op.pred(builder)), op.lhs(builder), op.rhs(builder));
        return Some(arith::CmpIOp::create(builder, fields));
    } else if op.is::<SizeOfOp>(builder) {
        return Some(arith::ConstantOp::int(builder, Type::INDEX, width.into()));
    }
    // `arith` casts only signless integers.
    let signless = |ty: Type| ty.as_integer().map_or(ty, |integer| Type::int(integer.width));
    let retype = |builder: &mut Builder<'_>, value: Value, ty: Type| match value.ty(builder) == ty {
        true => value,
        false => {
            UnrealizedConversionCastOp::create(builder, ([value], [ty])).op().result(builder, 0)
        }
    };
    let (input, ty) = (op.operand(builder, 0), op.result(builder, 0).ty(builder));
    let from = signless(input.ty(builder));
    let fields = (retype(builder, input, from), signless(ty));
    let cast = match op.is::<CastSOp>(builder) {
        true => arith::IndexCastOp::create(builder, fields),
        false => arith::IndexCastUIOp::create(builder, fields),
    };
    Some(retype(builder, cast, ty))
}
