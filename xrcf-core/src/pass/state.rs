//! What a pass gets besides the IR: analyses, scratch space, and a place for warnings.

use std::any::{Any, TypeId};
use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;

use super::Pass;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, SymbolTable};
use crate::verify::VerifyCache;

/// Facts about an op that passes share through [`PassState::analysis`].
pub trait Analysis: Any + Send + Sync {
    /// Works the facts out. It may ask `state` for other analyses.
    fn compute(ir: &Ir, op: Op, state: &mut PassState) -> Self;
}

impl Analysis for SymbolTable {
    fn compute(ir: &Ir, op: Op, _: &mut PassState) -> Self {
        SymbolTable::new(ir, op)
    }
}

type Running = Option<Arc<dyn Pass>>;

/// What the passes on one thread share.
#[derive(Default)]
pub struct PassState {
    /// Each analysis, with the revision of the IR that it describes.
    analyses: HashMap<(TypeId, Op), (u64, Arc<dyn Any + Send + Sync>)>,
    /// Keyed by the address of a pass, since two of one type may have different options. Holding on
    /// to the pass keeps that address from being reused.
    scratch: HashMap<(usize, TypeId), (Running, Box<dyn Any + Send>)>,
    pub(super) verified: VerifyCache,
    pub(super) running: Running,
    pub(super) warnings: Vec<Diagnostic>,
}

impl PassState {
    /// The analysis `A` of `op`. It is computed again only if the IR has changed since.
    pub fn analysis<A: Analysis>(&mut self, ir: &Ir, op: Op) -> Arc<A> {
        let key = (TypeId::of::<A>(), op);
        let cached = self.analyses.get(&key).filter(|(revision, _)| *revision == ir.revision());
        if let Some(Ok(analysis)) = cached.map(|(_, analysis)| Arc::clone(analysis).downcast()) {
            return analysis;
        }
        let analysis = Arc::new(A::compute(ir, op, self));
        self.keep(ir, op, Arc::clone(&analysis));
        analysis
    }

    /// Declares that `analysis` describes `op` as it is now, so that changes which did not affect it
    /// cost the next pass nothing.
    pub fn keep<A: Analysis>(&mut self, ir: &Ir, op: Op, analysis: Arc<A>) {
        self.analyses.insert((TypeId::of::<A>(), op), (ir.revision(), analysis));
    }

    /// Drops the analyses that no longer hold.
    pub(super) fn forget_stale(&mut self, ir: &Ir) {
        if !self.analyses.is_empty() {
            self.analyses.retain(|_, (revision, _)| *revision == ir.revision());
        }
    }

    /// A value that this pass keeps from one function to the next on this thread, such as its
    /// patterns or its buffers. Results must not depend on which functions came before.
    pub fn scratch<T: Any + Send>(&mut self, make: impl FnOnce() -> T) -> &mut T {
        let key =
            (self.running.as_ref().map_or(0, |pass| Arc::as_ptr(pass).addr()), TypeId::of::<T>());
        let (_, kept) =
            self.scratch.entry(key).or_insert_with(|| (self.running.clone(), Box::new(make())));
        kept.downcast_mut().expect("scratch space is keyed by its type")
    }

    /// Reports a warning or a remark, which does not stop the pipeline.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.warnings.push(diagnostic);
    }
}

impl fmt::Debug for PassState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PassState").field("warnings", &self.warnings).finish_non_exhaustive()
    }
}
