//! What an op does besides computing its results.

use super::Elementwise;
use crate::context::Type;
use crate::define::access::field_values;
use crate::define::schema::Side;
use crate::interface;
use crate::ir::{Ir, Op, Value, Walk};
use crate::types::DYNAMIC;

/// A way to touch memory or other state.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum EffectKind {
    /// Reads it.
    Read,
    /// Changes it.
    Write,
    /// Makes new memory.
    Allocate,
    /// Releases memory.
    Free,
}

/// One effect of an op.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Effect {
    /// What is done.
    pub kind: EffectKind,
    /// The value that refers to the memory, if there is one.
    pub on: Option<Value>,
}

impl Effect {
    /// An effect on the memory behind a value, or on any state for `None`.
    pub fn new(kind: EffectKind, on: impl Into<Option<Value>>) -> Self {
        Self { kind, on: on.into() }
    }
}

/// An op that can list its effects. One with neither this nor a trait such as
/// [`Pure`](super::Pure) may do anything. `#[op]` implements it from `effects(..)`.
#[interface]
pub trait MemoryEffects {
    /// All of the op's own effects.
    fn effects(self, ir: &Ir) -> Vec<Effect>;
}

/// Each effect on each value of its field, or on any state if it has no field.
pub fn declared_effects(
    ir: &Ir,
    op: Op,
    declared: &[(EffectKind, Option<(Side, usize)>)],
) -> Vec<Effect> {
    let mut effects = Vec::new();
    for &(kind, field) in declared {
        match field {
            Some((side, field)) => {
                effects.extend(
                    field_values(ir, op, side, field).iter().map(|value| Effect::new(kind, *value)),
                );
            }
            None => effects.push(Effect::new(kind, None)),
        }
    }
    effects
}

/// An op that can be speculated for some operands, such as a division by a nonzero constant.
#[interface]
pub trait ConditionallySpeculatable {
    /// Whether this op is sure to end and to be defined, wherever it runs. If it has regions,
    /// the ops in them are asked too.
    fn can_speculate(self, ir: &Ir) -> bool;
}

fn is_silent(effect: Effect) -> bool {
    matches!(effect.kind, EffectKind::Read | EffectKind::Allocate)
}

impl Op {
    /// Whether the effects of the op, those inside it included, are known and all meet `allowed`.
    #[inline]
    pub fn has_only_effects(self, ir: &Ir, allowed: impl FnMut(Effect) -> bool) -> bool {
        self.info(ir).flags().has_no_effects() || self.find_effect(ir, allowed).is_none()
    }

    /// The first op, among this one and those inside, that does more than read and allocate.
    pub(crate) fn lasting_effect(self, ir: &Ir) -> Option<Op> {
        self.find_effect(ir, is_silent)
    }

    fn find_effect(self, ir: &Ir, mut allowed: impl FnMut(Effect) -> bool) -> Option<Op> {
        let mut walk = Walk::new(self);
        while let Some(op) = walk.next_pre_order(ir) {
            let flags = op.info(ir).flags();
            let is_known = flags.has_no_effects()
                || match op.cast::<dyn MemoryEffects>(ir) {
                    Some(op) => op.effects(ir).into_iter().all(&mut allowed),
                    None => flags.has_recursive_effects(),
                };
            if !is_known {
                return Some(op);
            }
            if !flags.has_recursive_effects() {
                walk.skip();
            }
        }
        None
    }

    /// Whether the op is known to have no effects.
    #[inline]
    pub fn is_effect_free(self, ir: &Ir) -> bool {
        self.has_only_effects(ir, |_| false)
    }

    /// Whether the op is sure to run once `earlier` has, with nothing changed: they are in one block, and
    /// the ops between have no effects, as an assertion has. It looks past 256 ops at most.
    pub fn follows_without_effects(self, ir: &Ir, earlier: Op) -> bool {
        let mut before = std::iter::successors(self.prev(ir), |op| op.prev(ir)).take(256);
        before.find(|&op| op == earlier || !op.is_effect_free(ir)) == Some(earlier)
    }

    /// Whether the op can be erased once its results are unused.
    #[inline]
    pub fn is_removable(self, ir: &Ir) -> bool {
        let flags = self.info(ir).flags();
        !flags.is_terminator() && !flags.is_symbol() && self.has_only_effects(ir, is_silent)
    }

    /// Erases those of `ops` that are unused and [removable](Self::is_removable). It starts at the
    /// end, so a chain goes if definitions come before their users.
    pub fn erase_dead(ir: &mut Ir, ops: &[Op]) {
        for &op in ops.iter().rev() {
            if op.is_alive(ir) && op.is_unused(ir) && op.is_removable(ir) {
                op.erase(ir);
            }
        }
    }

    /// Whether the op can run where the program would not have run it, its effects aside.
    pub fn is_speculatable(self, ir: &Ir) -> bool {
        let mut walk = Walk::new(self);
        while let Some(op) = walk.next_pre_order(ir) {
            let flags = op.info(ir).flags();
            let asked = || {
                op.cast::<dyn ConditionallySpeculatable>(ir).is_some_and(|op| op.can_speculate(ir))
            };
            if may_mix_shapes(ir, op) {
                return false;
            } else if flags.is_speculatable() {
                walk.skip();
            } else if !flags.is_recursively_speculatable() && !asked() {
                return false;
            }
        }
        true
    }
}

/// Whether `op` works element by element on tensors whose sizes may turn out to differ.
fn may_mix_shapes(ir: &Ir, op: Op) -> bool {
    let is_open =
        |ty: &Type| ty.is_shaped(ir) && ty.shape(ir).is_none_or(|it| it.contains(&DYNAMIC));
    let shaped = || op.operand_types(ir).filter(|ty| ty.is_shaped(ir));
    shaped().any(|ty| is_open(&ty))
        && (shaped().count() > 1 || !op.result_types(ir).all(|ty| is_open(&ty)))
        && op.cast::<dyn Elementwise>(ir).is_some()
}
