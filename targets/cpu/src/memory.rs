//! Where a memref's memory comes from, and who uses it.

use xrcf_core::interfaces::ViewLike;
use xrcf_core::prelude::*;
use xrcf_core::types::MemRefType;
use xrcf_memref::{AllocOp, AllocaOp, DeallocOp};

pub(crate) fn is_memref(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is::<MemRefType>(ir)
}

/// No more views than this are followed. That keeps passes linear, and ends the cycles that
/// unreachable code may have.
const MOST_VIEWS: usize = 64;

fn view_source(ir: &Ir, view: Value) -> Option<Value> {
    Some(view.defining_op(ir)?.cast::<dyn ViewLike>(ir)?.view_source(ir))
}

/// `buffer`, what it is a view of, and so on.
pub(crate) fn sources(ir: &Ir, buffer: Value) -> impl Iterator<Item = Value> {
    std::iter::successors(Some(buffer), |&view| view_source(ir, view)).take(MOST_VIEWS)
}

/// The one of the [`sources`] that is no view, unless it is too far away.
pub(crate) fn origin(ir: &Ir, buffer: Value) -> Option<Value> {
    sources(ir, buffer).last().filter(|&last| view_source(ir, last).is_none())
}

/// The op that makes the memory of `buffer`.
pub(crate) fn allocation(ir: &Ir, buffer: Value) -> Option<Op> {
    origin(ir, buffer)?.defining_op(ir).filter(|op| op.is::<AllocOp>(ir) || op.is::<AllocaOp>(ir))
}

/// The ops that access or free `buffer` or a view of it, unless it may be reached in another way.
pub(crate) fn accessors(ir: &Ir, buffer: Value) -> Option<Vec<Op>> {
    let (mut views, mut found) = (vec![buffer], Vec::new());
    while let Some(view) = views.pop() {
        for user in view.users(ir) {
            let results = user.results(ir).iter().copied().filter(|&it| is_memref(ir, it));
            if user.cast::<dyn ViewLike>(ir).is_some_and(|user| user.view_source(ir) == view) {
                // As another operand, such as the shape of `memref.reshape`, it is read.
                (!user.operands(ir)[1..].contains(&view)).then_some(())?;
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

/// The last op to access what `alloc` allocates, if all that do are known and in its block.
pub(crate) fn last_access(ir: &Ir, alloc: Op) -> Option<Op> {
    let users = accessors(ir, alloc.result(ir, 0))?;
    users.into_iter().filter(|user| !user.is::<DeallocOp>(ir)).try_fold(alloc, |last, user| {
        let is_beside = user.block(ir) == alloc.block(ir);
        is_beside.then(|| if last.is_before(ir, user) { user } else { last })
    })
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

/// Has a buffer that was just allocated start at a multiple of [`ALIGNMENT`].
pub(crate) fn align(ir: &mut Ir, buffer: Value) {
    let alloc = buffer.defining_op(ir).expect("xrcf bug: a new buffer has no op");
    alloc.set_attr(ir, "alignment", Attribute::int(ir, Type::I64, ALIGNMENT));
}
