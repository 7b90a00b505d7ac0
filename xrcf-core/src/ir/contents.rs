//! What a function holds, found from its records in a tenth of the time of a walk.

use super::storage::arena::Arena;
use super::{Ir, Op};
use crate::context::{OpInfo, Type};

impl Op {
    /// Whether one of its [local](Op::walk_local) ops may be of a kind that `is_wanted`. A pass
    /// asks this to skip the functions that have nothing for it.
    ///
    /// `false` is certain. `true` may be due to an op that has been erased, and is the answer for
    /// every op with regions that is not isolated from above.
    ///
    /// ```
    /// use xrcf_core::{builtin::UnrealizedConversionCastOp as CastOp, prelude::*};
    ///
    /// let text = "%0 = builtin.unrealized_conversion_cast to i32";
    /// let module = xrcf_core::parse_source(text, &Context::new(Registry::new()))?;
    /// assert!(module.root.may_hold(&module.ir, |kind| kind == CastOp::info()));
    /// assert!(!module.root.may_hold(&module.ir, |kind| kind == ModuleOp::info()));
    /// assert!(module.root.may_define(&module.ir, |ty| ty == Type::I32));
    /// assert!(!module.root.may_define(&module.ir, |ty| ty == Type::F32));
    /// # Ok::<(), Diagnostics>(())
    /// ```
    pub fn may_hold(self, ir: &Ir, is_wanted: impl Fn(&'static OpInfo) -> bool) -> bool {
        self.any_arena(ir, &|arena| {
            let address = |kind: &OpInfo| std::ptr::from_ref(kind).addr() as u64;
            any_of(arena.ops.records.iter().map(|op| op.info), address, &is_wanted)
        })
    }

    /// As [`may_hold`](Self::may_hold), for the types of the results of those ops, and of the
    /// arguments of the blocks that they are in.
    pub fn may_define(self, ir: &Ir, is_wanted: impl Fn(Type) -> bool) -> bool {
        self.any_arena(ir, &|arena| {
            let types = arena.values.records.iter().map(|value| value.ty);
            any_of(types, |ty| ty.bits().into(), &is_wanted)
        })
    }

    /// As [`may_hold`](Self::may_hold), for an op with successors that is not the last of its block.
    pub(crate) fn may_hold_early_branch(self, ir: &Ir) -> bool {
        self.any_arena(ir, &|arena| {
            let mut branches = arena.block_uses.owners().filter_map(|op| arena.ops.get(op));
            branches.any(|branch| branch.siblings.next.is_some())
        })
    }

    fn any_arena(self, ir: &Ir, test: &dyn Fn(&Arena) -> bool) -> bool {
        self.regions(ir).iter().any(|&it| it.arena == self.arena || test(ir.arena_of(it)))
    }
}

/// Whether any of `items` is wanted. Few of them differ, so it seldom asks twice for one `key`,
/// which is never 0.
fn any_of<T: Copy>(
    mut items: impl Iterator<Item = T>,
    key: impl Fn(T) -> u64,
    is_wanted: &dyn Fn(T) -> bool,
) -> bool {
    let mut asked = [0; 128];
    items.any(|item| {
        let place = &mut asked[(key(item).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 57) as usize];
        std::mem::replace(place, key(item)) != key(item) && is_wanted(item)
    })
}
