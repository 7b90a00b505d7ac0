//! Short ways to create llvm ops.

use xrcf_core::attrs::DictionaryAttr;
use xrcf_core::prelude::*;
use xrcf_llvm::{
    AllocaOp, BrOp, CondBrOp, FCmpOp, FCmpPredicate, ICmpOp, ICmpPredicate, LoadOp, PointerType,
    SelectOp, StoreOp,
};

/// Makes `op` a `T` with the same operands, results, successors and regions, and no attributes.
#[inline]
pub(crate) fn rename<T: OpDef>(ir: &mut Ir, op: Op) -> T {
    op.set_kind(ir, T::info(), &[]);
    T::from_op_unchecked(op)
}

/// As [`rename`], but keeps each attribute, discardable ones too, for which a `T` has a field.
pub(crate) fn rename_with_attrs<T: OpDef>(rewriter: &mut Rewriter, op: Op) -> T {
    let own = op.info(rewriter).attrs().iter().zip(op.slots(rewriter));
    let mut slots = vec![None; T::info().attrs().len()];
    for (field, value) in own.filter(|(_, value)| value.is_some()) {
        if let Some(slot) = T::info().attr_slot(field.name()) {
            slots[slot] = *value;
        }
    }
    op.set_kind(rewriter, T::info(), &slots);
    if op.discardable(rewriter).is_some() {
        adopt_attrs(rewriter, op, op);
    }
    T::from_op_unchecked(op)
}

/// Gives `new` the discardable attributes of `old`, as inherent ones where it has fields for them.
pub(crate) fn adopt_attrs(rewriter: &mut Rewriter, old: Op, new: Op) {
    let entries = old.discardable_entries(rewriter).to_vec();
    let info = new.info(rewriter);
    let slot_for = |cx: &Context, name: Name| info.attr_slot(name.as_str(cx));
    let (inherent, others): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| slot_for(rewriter, entry.0).is_some());
    let others =
        (!others.is_empty()).then(|| DictionaryAttr::new(rewriter, others).intern(rewriter));
    new.set_discardable(rewriter, others);
    for &(name, value) in &inherent {
        let name = name.as_str(rewriter).to_owned();
        new.set_attr(rewriter, name, value);
    }
    if !inherent.is_empty() {
        verify_later(rewriter, new);
    }
}

/// For an op whose attributes mean nothing to the dialect that they came from, so went unchecked.
pub(crate) fn verify_later(rewriter: &mut Rewriter, op: Op) {
    rewriter.defer(move |ir, _| xrcf_core::verify::verify(ir, op));
}

/// A `T`, whose attributes are all optional, with a result of type `ty`.
pub(crate) fn typed<T: OpDef>(builder: &mut Builder, operands: &[Value], ty: Type) -> Value {
    let mut state = builder.state(T::info());
    state.operands.extend_from_slice(operands);
    state.result_types.push(ty);
    builder.create(&state).result(builder, 0)
}

/// As [`typed`], with a result of the first operand's type.
pub(crate) fn apply<T: OpDef>(builder: &mut Builder, operands: &[Value]) -> Value {
    typed::<T>(builder, operands, operands[0].ty(builder))
}

pub(crate) fn icmp(builder: &mut Builder, test: ICmpPredicate, lhs: Value, rhs: Value) -> Value {
    ICmpOp::build().predicate(test).lhs(lhs).rhs(rhs).insert(builder).res(builder)
}

pub(crate) fn fcmp(builder: &mut Builder, test: FCmpPredicate, lhs: Value, rhs: Value) -> Value {
    FCmpOp::build().predicate(test).lhs(lhs).rhs(rhs).insert(builder).res(builder)
}

pub(crate) fn select(builder: &mut Builder, condition: Value, yes: Value, no: Value) -> Value {
    typed::<SelectOp>(builder, &[condition, yes, no], yes.ty(builder))
}

pub(crate) fn load(builder: &mut Builder, address: Value, ty: Type) -> Value {
    LoadOp::build().addr(address).res(ty).insert(builder).res(builder)
}

pub(crate) fn store(builder: &mut Builder, value: Value, address: Value) {
    StoreOp::build().value(value).addr(address).insert(builder);
}

/// Allocates `count` values of type `element` on the stack.
pub(crate) fn on_stack(builder: &mut Builder, element: Type, count: Value) -> AllocaOp {
    let pointer = PointerType::default_type(builder);
    AllocaOp::build().array_size(count).elem_type(element).res(pointer).insert(builder)
}

/// `ty`, a scalar or a vector, with integers of `width` bits.
pub(crate) fn with_width(cx: &Context, ty: Type, width: u32) -> Type {
    ty.with_element(cx, Type::int(width))
}

/// Ends the builder's block with a loop, and leaves the builder after it.
///
/// `round` gets the values so far, first `initial`. It returns the next ones and whether to go on.
/// The last ones are returned.
pub(crate) fn repeat<const N: usize>(
    builder: &mut Builder,
    initial: [Value; N],
    round: impl FnOnce(&mut Builder, [Value; N]) -> ([Value; N], Value),
) -> [Value; N] {
    let head = builder.block().expect("xrcf bug: the builder is in no block");
    let types = initial.map(|value| value.ty(builder));
    let body = builder.create_block(BlockPoint::After(head), &types);
    let rest = builder.create_block(BlockPoint::After(body), &[]);
    builder.set_point(InsertPoint::End(head));
    BrOp::build().dest(body).dest_operands(initial).insert(builder);
    builder.set_point(InsertPoint::End(body));
    let current = std::array::from_fn(|index| body.argument(builder, index));
    let (next, goes_on) = round(builder, current);
    let branch = CondBrOp::build().condition(goes_on).true_dest(body).true_operands(next);
    branch.false_dest(rest).insert(builder);
    builder.set_point(InsertPoint::End(rest));
    next
}
