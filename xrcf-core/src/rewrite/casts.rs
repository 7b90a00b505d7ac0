//! The casts that keep the IR well typed where converted and unconverted ops meet.

use smallvec::SmallVec;

use super::{Fold, Folded, Folder};
use crate::builtin::UnrealizedConversionCastOp;
use crate::context::{Location, OpInfo, Type};
use crate::define::OpDef;
use crate::ir::{InsertPoint, Ir, Op, OpState, Value};

/// How far back a chain of casts is searched. It also ends the search in a cycle.
const LONGEST_CHAIN: usize = 256;

#[inline]
pub(super) fn is_cast(info: &'static OpInfo) -> bool {
    info == UnrealizedConversionCastOp::info()
}

fn create(ir: &mut Ir, point: InsertPoint, location: Location, value: Value, ty: Type) -> Op {
    let mut state = OpState::new(UnrealizedConversionCastOp::info(), location);
    state.operands.push(value);
    state.result_types.push(ty);
    Op::create(ir, point, &state)
}

/// `value` as a `ty`, for `user`: what it was cast from, or else a new cast.
pub(super) fn cast_for(ir: &mut Ir, user: Op, value: Value, ty: Type) -> Value {
    if let Some(cast) = value.defining_op(ir).filter(|op| is_cast(op.info(ir)))
        && let (&[source], [_]) = (cast.operands(ir), cast.results(ir))
        && source.ty(ir) == ty
    {
        return source;
    }
    create(ir, InsertPoint::Before(user), user.location(ir), value, ty).result(ir, 0)
}

/// Gives `value` the type `ty`. Its users go on seeing the old type, through a cast at `point`,
/// which is returned if it was needed.
pub(super) fn retype(ir: &mut Ir, value: Value, ty: Type, point: InsertPoint) -> Option<Op> {
    let old = value.ty(ir);
    value.set_type(ir, ty);
    if old == ty || value.is_unused(ir) {
        return None;
    }
    let cast = create(ir, point, value.location(ir), value, old);
    value.replace_uses_if(ir, cast.result(ir, 0), |_, operand| operand.op != cast);
    Some(cast)
}

/// Removes those of `casts`, all `builtin.unrealized_conversion_cast` ops, that are unused or that
/// lead back to the types at the start of their chain. Returns the rest.
pub fn reconcile_casts(ir: &mut Ir, mut casts: Vec<Op>) -> Vec<Op> {
    casts.retain(|cast| cast.is_alive(ir));
    for &cast in &casts {
        if let Some(sources) = round_trip(ir, cast) {
            cast.replace_all_uses(ir, &sources);
        }
    }
    let mut pending = casts.clone();
    while let Some(cast) = pending.pop() {
        if cast.is_alive(ir) && cast.is_unused(ir) {
            let sources = cast.operands(ir).iter().filter_map(|value| value.defining_op(ir));
            pending.extend(sources.filter(|source| is_cast(source.info(ir))));
            cast.erase(ir);
        }
    }
    casts.retain(|cast| cast.is_alive(ir));
    casts
}

impl Fold for UnrealizedConversionCastOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        round_trip(folder, *self).map(Folded::from_iter)
    }
}

/// The values, of the result types of `cast`, that the chain of casts before it passes through.
fn round_trip(ir: &Ir, cast: Op) -> Option<SmallVec<[Value; 2]>> {
    let earlier = |later: &Op| {
        let inputs = later.operands(ir);
        inputs
            .first()?
            .defining_op(ir)
            .filter(|&op| op != cast && is_cast(op.info(ir)) && op.results(ir) == inputs)
    };
    let mut chain = std::iter::successors(Some(cast), earlier).take(LONGEST_CHAIN);
    chain
        .find(|link| link.operand_types(ir).eq(cast.result_types(ir)))
        .map(|link| link.operands(ir).into())
}
