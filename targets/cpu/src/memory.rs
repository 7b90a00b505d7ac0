//! Where a memref's memory comes from, and who uses it.

use xrcf_core::interfaces::ViewLike;
use xrcf_core::prelude::*;
use xrcf_core::types::MemRefType;
use xrcf_memref::{AllocOp, AllocaOp};

pub(crate) fn is_memref(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is::<MemRefType>(ir)
}

/// `buffer`, what it is a view of, and so on.
pub(crate) fn sources(ir: &Ir, buffer: Value) -> impl Iterator<Item = Value> {
    std::iter::successors(Some(buffer), move |view: &Value| {
        Some(view.defining_op(ir)?.cast::<dyn ViewLike>(ir)?.view_source(ir))
    })
}

/// The last of the [`sources`].
pub(crate) fn origin(ir: &Ir, buffer: Value) -> Value {
    sources(ir, buffer).last().unwrap_or(buffer)
}

/// The op that makes the memory of `buffer`.
pub(crate) fn allocation(ir: &Ir, buffer: Value) -> Option<Op> {
    origin(ir, buffer).defining_op(ir).filter(|op| op.is::<AllocOp>(ir) || op.is::<AllocaOp>(ir))
}

/// The ops that access or free `buffer` or a view of it, unless it may be reached in another way.
pub(crate) fn accessors(ir: &Ir, buffer: Value) -> Option<Vec<Op>> {
    let (mut views, mut found) = (vec![buffer], Vec::new());
    while let Some(view) = views.pop() {
        for user in view.users(ir) {
            let results = user.results(ir).iter().copied().filter(|&it| is_memref(ir, it));
            if user.cast::<dyn ViewLike>(ir).is_some_and(|user| user.view_source(ir) == view) {
                views.extend(results);
            } else if user.is::<xrcf_memref::DimOp>(ir) {
                continue;
            } else {
                let effects = user.cast::<dyn MemoryEffects>(ir).map(|user| user.effects(ir));
                let is_accessed = effects?.iter().any(|effect| effect.on == Some(view));
                let is_structured = xrcf_linalg::StructuredOp::of(ir, user).is_some();
                ((is_accessed || is_structured) && results.count() == 0).then_some(())?;
                found.push(user);
            }
        }
    }
    Some(found)
}

/// `op`, or the op around it, that is directly in `block`.
pub(crate) fn ancestor_in(ir: &Ir, op: Op, block: Block) -> Option<Op> {
    std::iter::successors(Some(op), |op| op.parent(ir)).find(|op| op.block(ir) == Some(block))
}

/// The bytes that a number takes in memory, if a vector of them is laid out as an array is.
pub(crate) fn element_size(cx: &Context, element: Type) -> Option<i64> {
    let width = element.element_width(cx).unwrap_or(Type::INDEX_WIDTH);
    (element.is_number() && width >= 8 && width.is_power_of_two()).then_some(i64::from(width / 8))
}

/// Buffers that are made here start at a cache line, so that no vector lies across two.
pub(crate) const ALIGNMENT: i64 = 64;
