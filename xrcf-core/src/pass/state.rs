//! What a pass gets besides the IR: analyses, scratch space, and a place for warnings and counts.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use super::Pass;
use crate::analysis::{CallGraph, DominatorTree, IntRanges, Liveness, PostDominatorTree};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, SymbolTable};

/// Facts about an op that passes share through [`PassState::analysis`].
pub trait Analysis: Any + Send + Sync {
    /// Whether it holds as long as the blocks and branches stay, whatever happens to other ops.
    const ONLY_CONTROL_FLOW: bool = false;

    /// Works the facts out, from `op` and what it holds. It may ask `state` for other analyses.
    fn compute(ir: &Ir, op: Op, state: &mut PassState) -> Self;
}

impl Analysis for SymbolTable {
    fn compute(ir: &Ir, op: Op, _: &mut PassState) -> Self {
        SymbolTable::new(ir, op)
    }
}

impl Analysis for CallGraph {
    fn compute(ir: &Ir, op: Op, _: &mut PassState) -> Self {
        CallGraph::new(ir, op)
    }
}

/// The tree of the op's first region.
impl Analysis for DominatorTree {
    const ONLY_CONTROL_FLOW: bool = true;

    fn compute(ir: &Ir, op: Op, _: &mut PassState) -> Self {
        DominatorTree::new(ir, op.region(ir, 0))
    }
}

/// The tree of the op's first region.
impl Analysis for PostDominatorTree {
    const ONLY_CONTROL_FLOW: bool = true;

    fn compute(ir: &Ir, op: Op, _: &mut PassState) -> Self {
        PostDominatorTree::new(ir, op.region(ir, 0))
    }
}

impl Analysis for IntRanges {
    fn compute(ir: &Ir, op: Op, state: &mut PassState) -> Self {
        IntRanges::new(ir, op, &state.analysis::<CallGraph>(ir, op))
    }
}

impl Analysis for Liveness {
    fn compute(ir: &Ir, op: Op, state: &mut PassState) -> Self {
        Liveness::new(ir, op, &state.analysis::<CallGraph>(ir, op))
    }
}

type Running = Option<Arc<dyn Pass>>;
type Facts = Arc<dyn Any + Send + Sync>;

struct Cached {
    kind: TypeId,
    facts: Facts,
    only_control_flow: bool,
    /// The revision of the op that it describes; `None` if other jobs had parts of that op.
    revision: Option<u64>,
}

fn revision(ir: &Ir, op: Op, only_control_flow: bool) -> Option<u64> {
    if only_control_flow { op.control_flow_revision(ir) } else { op.revision(ir) }
}

/// For each pass and each thing that it counts, the sum.
pub type Statistics = BTreeMap<(&'static str, &'static str), u64>;

/// What the threads of one pipeline share.
#[derive(Default)]
struct Shared {
    analyses: HashMap<Op, Vec<Cached>>,
    statistics: Statistics,
}

/// What the passes on one thread share.
#[derive(Default)]
pub struct PassState {
    shared: Arc<Mutex<Shared>>,
    /// The analyses that are known to hold at this revision of the whole IR.
    current: (u64, HashMap<(TypeId, Op), Facts>),
    /// Keyed by the address of a pass, since two of one type may have different options. Holding on
    /// to the pass keeps that address from being reused.
    scratch: HashMap<(usize, TypeId), (Running, Box<dyn Any + Send>)>,
    pub(super) running: Running,
    pub(super) warnings: Vec<Diagnostic>,
}

impl PassState {
    /// The state for the jobs on one thread.
    pub(super) fn for_jobs(&self) -> Self {
        PassState { shared: Arc::clone(&self.shared), ..Self::default() }
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The analysis `A` of `op`. It is computed again only if `op` has changed since.
    ///
    /// A function pass that asks about the module gets it as it was before any function changed. If
    /// `A` looks inside the functions, and is not the [`CallGraph`], ask in [`Pass::prepare`] too.
    pub fn analysis<A: Analysis>(&mut self, ir: &Ir, op: Op) -> Arc<A> {
        let kind = TypeId::of::<A>();
        let known = self.current(ir).get(&(kind, op)).cloned().or_else(|| {
            let now = revision(ir, op, A::ONLY_CONTROL_FLOW);
            let shared = self.shared();
            let cached = shared.analyses.get(&op)?.iter().find(|cached| cached.kind == kind)?;
            // What was stale has been dropped before the op's parts were lent out.
            (now.is_none() || now == cached.revision).then(|| Arc::clone(&cached.facts))
        });
        if let Some(Ok(analysis)) = known.map(Arc::downcast::<A>) {
            self.current(ir).insert((kind, op), Arc::clone(&analysis) as Facts);
            return analysis;
        }
        let analysis = Arc::new(A::compute(ir, op, self));
        self.keep(ir, op, Arc::clone(&analysis));
        analysis
    }

    fn current(&mut self, ir: &Ir) -> &mut HashMap<(TypeId, Op), Facts> {
        if self.current.0 != ir.revision() {
            self.current = (ir.revision(), HashMap::new());
        }
        &mut self.current.1
    }

    /// Declares that `analysis` describes `op` as it is now, so that changes which did not affect it
    /// cost the next pass nothing.
    pub fn keep<A: Analysis>(&mut self, ir: &Ir, op: Op, analysis: Arc<A>) {
        let (kind, only_control_flow) = (TypeId::of::<A>(), A::ONLY_CONTROL_FLOW);
        self.current(ir).insert((kind, op), Arc::clone(&analysis) as Facts);
        let revision = revision(ir, op, only_control_flow);
        let mut shared = self.shared();
        let all = shared.analyses.entry(op).or_default();
        all.retain(|cached| cached.kind != kind);
        all.push(Cached { kind, facts: analysis, only_control_flow, revision });
    }

    /// Drops the analyses that no longer hold, before the ops inside `op` are lent out.
    pub(super) fn forget_stale(&mut self, ir: &Ir, op: Op) {
        let retain = |op: Op, all: &mut Vec<Cached>| {
            let holds = |cached: &Cached| {
                let now =
                    op.try_alive(ir).and_then(|op| revision(ir, op, cached.only_control_flow));
                now.is_some() && now == cached.revision
            };
            all.retain(holds);
            !all.is_empty()
        };
        let analyses = &mut self.shared().analyses;
        if !ir.is_job() {
            analyses.retain(|&op, all| retain(op, all));
        } else if let Some(all) = analyses.get_mut(&op) {
            retain(op, all);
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

    /// Adds `amount` to the statistic `name` of this pass, such as `"ops erased"`.
    pub fn count(&mut self, name: &'static str, amount: usize) {
        let pass = self.running.as_ref().map_or("", |pass| pass.own_info().name());
        *self.shared().statistics.entry((pass, name)).or_default() += amount as u64;
    }

    pub(super) fn take_statistics(&mut self) -> Statistics {
        std::mem::take(&mut self.shared().statistics)
    }
}

impl fmt::Debug for PassState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PassState").field("warnings", &self.warnings).finish_non_exhaustive()
    }
}
