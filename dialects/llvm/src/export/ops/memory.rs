//! The ops that address, read and write memory.

use xrcf_core::attrs::DenseArrayAttr;
use xrcf_core::prelude::*;

use super::{Keyword, emit};
use crate::export::attributes::{Attachments, alignment};
use crate::export::pieces::With;
use crate::export::types::{address_space, in_space, sized};
use crate::export::{Emitter, ExportOp, Piece, Quoted, WithType};
use crate::*;

exports! { ExportOp::export in register:
    AllocaOp => |op, ir, out| {
        let space = address_space(ir, op.res(ir).ty(ir));
        let start = ("alloca ", op.inalloca(ir).then_some("inalloca "), sized(op.elem_type(ir)));
        let end = (alignment(", ", Some(op.alignment(ir))), (space != 0).then_some(","), in_space(space));
        emit(out, *op, (start, ", ", WithType(op.array_size(ir)), end))
    };
    GEPOp => |op, ir, out| {
        let start = ("getelementptr", gep_flags(ir, op), " ", sized(op.elem_type(ir)), ", ");
        emit(out, *op, (start, WithType(op.base(ir)), gep_indices(ir, op, WithType)))
    };
    LoadOp => |op, ir, out| {
        let (ordering, ty) = (op.ordering(ir), sized(op.res(ir).ty(ir)));
        let start = ("load ", atomic(ordering), volatile(op.volatile(ir)), ty, ", ");
        let end = access(*op, op.syncscope(ir), [ordering], op.alignment(ir));
        emit(out, *op, (start, WithType(op.addr(ir)), end))
    };
    StoreOp => |op, ir, out| {
        let (ordering, value) = (op.ordering(ir), op.value(ir));
        let start = ("store ", atomic(ordering), volatile(op.volatile(ir)), sized(value.ty(ir)));
        let end = access(*op, op.syncscope(ir), [ordering], op.alignment(ir));
        emit(out, *op, (start, " ", value, ", ", WithType(op.addr(ir)), end))
    };
    AtomicRMWOp => |op, ir, out| {
        let start = ("atomicrmw ", volatile(op.volatile(ir)), Keyword(op.bin_op(ir)), " ");
        let end = access(*op, op.syncscope(ir), [op.ordering(ir)], op.alignment(ir));
        emit(out, *op, (start, WithType(op.ptr(ir)), ", ", WithType(op.val(ir)), end))
    };
    AtomicCmpXchgOp => |op, ir, out| {
        let start = ("cmpxchg ", op.weak(ir).then_some("weak "), volatile(op.volatile(ir)));
        let orderings = [op.success_ordering(ir), op.failure_ordering(ir)];
        let end = access(*op, op.syncscope(ir), orderings, op.alignment(ir));
        let [address, expected, new] = [op.ptr(ir), op.cmp(ir), op.val(ir)].map(WithType);
        emit(out, *op, (start, address, ", ", expected, ", ", new, end))
    };
    FenceOp => |op, ir, out| {
        emit(out, *op, ("fence", access(*op, op.syncscope(ir), [op.ordering(ir)], None)))
    };
    VaArgOp => |op, ir, out| {
        emit(out, *op, ("va_arg ", WithType(op.arg(ir)), ", ", op.res(ir).ty(ir)))
    };
}

fn atomic(ordering: AtomicOrdering) -> Option<&'static str> {
    (ordering != AtomicOrdering::NotAtomic).then_some("atomic ")
}

fn volatile(is_volatile: bool) -> Option<&'static str> {
    is_volatile.then_some("volatile ")
}

/// What follows the operands of an access.
fn access<const N: usize>(
    op: Op,
    scope: Option<Name>,
    orderings: [AtomicOrdering; N],
    bytes: Option<i64>,
) -> impl Piece {
    With(move |out| {
        if orderings[0] != AtomicOrdering::NotAtomic {
            out.write(scope.map(|scope| (" syncscope(", Quoted(scope), ")")));
            orderings.into_iter().for_each(|ordering| (" ", Keyword(ordering)).write_to(out));
        }
        out.write((alignment(", ", bytes), Attachments(",", op)));
    })
}

pub(in crate::export) fn gep_flags(ir: &Ir, op: GEPOp) -> impl Piece + use<> {
    let flags = op.no_wrap_flags(ir);
    let flag = |flag, text| flags.contains(flag).then_some(text);
    let signed = flag(GepFlags::INBOUNDS_FLAG, " inbounds").or(flag(GepFlags::NUSW, " nusw"));
    (signed, flag(GepFlags::NUW, " nuw"))
}

/// The indices, each after a comma; `dynamic` writes those that are operands.
pub(in crate::export) fn gep_indices<P: Piece>(
    ir: &Ir,
    op: GEPOp,
    mut dynamic: impl FnMut(Value) -> P,
) -> impl Piece {
    With(move |out| {
        // `GEPOp::indices` allocates, and this is among the commonest ops.
        let raw = op.attr(ir, "rawConstantIndices").and_then(|it| it.get::<DenseArrayAttr>(ir));
        let mut values = op.dynamic_indices(ir).iter().copied();
        for index in raw.into_iter().flat_map(DenseArrayAttr::i64s) {
            match index == i64::from(GEPOp::DYNAMIC) {
                true => out.write((", ", values.next().map(&mut dynamic))),
                false => out.write((", i32 ", index)),
            };
        }
    })
}
