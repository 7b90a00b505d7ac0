//! Tensors that lie in the memref that they were made of, and the writes to that memref.

use xrcf_core::interfaces::{EffectKind, ViewLike};
use xrcf_core::prelude::*;
use xrcf_memref::{AllocaOp, AllocaScopeOp};

use super::analysis::Analysis;
use crate::bufferizer::is_tensor;
use crate::{MaterializeInDestinationOp, ToTensorOp};

/// How many tensors of one memref are followed at a time. Further ones are copied.
const MOST_TENSORS: usize = 32;

/// Whether `memref` is on the stack of a scope that gives a tensor.
fn may_outlast_stack(ir: &Ir, memref: Value) -> bool {
    let scope = memref
        .defined_by::<AllocaOp>(ir)
        .and_then(|alloca| alloca.ancestors(ir).find(|op| op.is::<AllocaScopeOp>(ir)));
    scope.is_some_and(|scope| scope.results(ir).iter().any(|&result| is_tensor(ir, result)))
}

impl Analysis<'_> {
    /// Notes what `op` borrows, and copies the tensors that it would change before their last read.
    pub(super) fn protect_borrowed(&mut self, op: Op) {
        let ir = self.ir;
        if let Some(view) = op.cast::<dyn ViewLike>(ir) {
            let whole = self.whole_memref(view.view_source(ir));
            self.views.extend(op.results(ir).iter().map(|&result| (result, whole)));
        } else if let Some(op) = op.get::<ToTensorOp>(ir).filter(|op| op.restrict(ir)) {
            let whole = self.whole_memref(op.buffer(ir));
            match may_outlast_stack(ir, whole) {
                true => _ = self.plan.detached.insert(*op),
                false => self.borrowed.get_or_insert_with(whole, Vec::new).push(op),
            }
        } else if !self.borrowed.is_empty() {
            op.operands(ir).iter().for_each(|&operand| self.protect_from(op, operand));
        }
    }

    fn whole_memref(&self, memref: Value) -> Value {
        self.views.get(memref).copied().unwrap_or(memref)
    }

    fn protect_from(&mut self, op: Op, memref: Value) {
        let (ir, whole) = (self.ir, self.whole_memref(memref));
        let is_harmless = |effect: xrcf_core::interfaces::Effect| {
            effect.kind == EffectKind::Read || effect.on.is_some_and(|on| on != memref)
        };
        if !self.borrowed.contains_key(whole) || op.has_only_effects(ir, is_harmless) {
            return;
        }
        let mut kept = Vec::new();
        for tensor in std::mem::take(&mut self.borrowed[whole]) {
            let place = self.place(tensor.result(ir));
            let is_read_now = op.operands(ir).iter().any(|&operand| {
                let other = is_tensor(ir, operand).then(|| self.place(operand));
                other.is_some_and(|other| self.buffers.id(other) == self.buffers.id(place))
            });
            if !is_read_now && !self.buffers.is_read_later(place, None, self.now, &[]) {
                continue;
            }
            let is_there_already = op.get::<MaterializeInDestinationOp>(ir).is_some_and(|op| {
                memref == tensor.buffer(ir) && self.place(op.source(ir)).view == place.view
            });
            let is_safe = is_there_already || !(is_read_now || self.is_read_after(op, place, None));
            if is_safe && kept.len() < MOST_TENSORS {
                kept.push(tensor);
            } else {
                self.plan.detached.insert(*tensor);
            }
        }
        self.borrowed[whole] = kept;
    }
}
