//! Lending the regions of isolated ops to jobs.
//!
//! While a loan lasts, the lender's arenas are frozen behind an `Arc`. A job reads those, and owns the
//! arenas of its one op. So it sees the same on one thread as on many.

use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::context::{Attribute, Location};
use crate::diagnostic::Diagnostic;
use crate::ir::storage::arena::Arena;
use crate::ir::{Ir, Op, Region, parallel};
use crate::sort::sort_by_key;

type Arenas = SmallVec<[Box<Arena>; 1]>;

#[derive(Default)]
struct Frozen {
    /// All that the lender had left, unless it is a job itself.
    table: Vec<Option<Box<Arena>>>,
    /// What a lender that is a job had left. Its table is as long as the whole IR's, and mostly empty.
    few: HashMap<u32, Box<Arena>>,
    /// For each arena that is lent out, whether its region had no blocks.
    lent: HashMap<u32, bool>,
    outer: Option<Arc<Frozen>>,
}

/// What a job may change of its op, whose record is frozen with those of its siblings.
#[derive(Clone)]
pub(in crate::ir) struct Header {
    op: Op,
    pub location: Location,
    pub slots: SmallVec<[Option<Attribute>; 8]>,
    pub discardable: Option<Attribute>,
}

pub(in crate::ir) struct Loan {
    frozen: Arc<Frozen>,
    /// The op of the job at hand.
    op: Option<Op>,
    /// The headers that this job and those around it have changed.
    headers: Vec<Header>,
    /// Whether no other thread is at work.
    pub is_alone: bool,
    /// The arenas of the other jobs, if those take turns on this `Ir`.
    waiting: HashMap<u32, Box<Arena>>,
    shows_waiting: bool,
}

/// What a job gives back.
struct Finished<R> {
    result: R,
    arenas: Arenas,
    header: Option<Header>,
    trace: Vec<Diagnostic>,
}

impl Ir {
    /// Runs `job` on each of `ops`, on several threads, and returns the results in their order.
    ///
    /// The ops must be isolated from above, and none may hold another. A job may change what is in
    /// its op's regions, and that op's attributes and location. It can read the ops around its own
    /// as they were at the start, but cannot look into the regions of the other `ops`.
    ///
    /// `state` makes the scratch space of one thread.
    pub fn for_each_isolated<S: Send, R: Send>(
        &mut self,
        ops: &[Op],
        state: impl Fn() -> S,
        job: impl Fn(&mut S, &mut Ir, Op) -> R + Sync,
    ) -> Vec<R> {
        let threads = self.threads_for(ops);
        if threads == 1 {
            let mut state = state();
            return self.for_each_isolated_in_turn(ops, |ir, op| job(&mut state, ir, op));
        }
        let order = self.large_batches_first(ops).into_iter().flatten();
        let (frozen, mut lent) = self.freeze(ops);
        let worker = |_| {
            let mut ir = self.fork();
            ir.loan = Some(self.new_loan(&frozen, false));
            (ir, state())
        };
        let mut workers: Vec<(Ir, S)> = (0..threads).map(worker).collect();
        let tasks: Vec<_> = order.map(|at| (at, std::mem::take(&mut lent[at]))).collect();
        let mut finished = parallel::map(&mut workers, tasks, |(ir, state), (at, arenas)| {
            (at, ir.run_job(ops[at], arenas, |ir| job(state, ir, ops[at])))
        });
        workers.iter_mut().for_each(|(ir, _)| ir.loan = None);
        self.thaw(frozen);
        workers.into_iter().for_each(|(ir, _)| self.absorb(ir));
        sort_by_key(&mut finished, |&(at, _)| at);
        finished.into_iter().map(|(_, finished)| self.settle(finished)).collect()
    }

    /// As [`for_each_isolated`](Self::for_each_isolated), but in order and on this thread.
    pub(crate) fn for_each_isolated_in_turn<R>(
        &mut self,
        ops: &[Op],
        mut job: impl FnMut(&mut Ir, Op) -> R,
    ) -> Vec<R> {
        if ops.is_empty() {
            return Vec::new();
        }
        let (frozen, lent) = self.freeze(ops);
        let mut loan = self.new_loan(&frozen, self.loan.as_ref().is_none_or(|it| it.is_alone));
        let mut outer = self.loan.take();
        loan.waiting = outer.as_mut().map(|it| std::mem::take(&mut it.waiting)).unwrap_or_default();
        let wait = |loan: &mut Loan, arenas: Arenas| -> SmallVec<[u32; 2]> {
            let ids = arenas.iter().map(|arena| arena.id).collect();
            loan.waiting.extend(arenas.into_iter().map(|arena| (arena.id, arena)));
            ids
        };
        let resume = |loan: &mut Loan, ids: &[u32]| -> Arenas {
            ids.iter().filter_map(|id| loan.waiting.remove(id)).collect()
        };
        let ids: Vec<_> = lent.into_iter().map(|arenas| wait(&mut loan, arenas)).collect();
        self.loan = Some(loan);
        let own = (self.top_level.take(), std::mem::take(&mut self.journal), self.take_trace());
        let run = |(&op, ids): (&Op, SmallVec<[u32; 2]>)| {
            let arenas = resume(self.loan_mut(), &ids);
            let mut finished = self.run_job(op, arenas, |ir| job(ir, op));
            (wait(self.loan_mut(), std::mem::take(&mut finished.arenas)), finished)
        };
        let mut finished: Vec<_> = ops.iter().zip(ids).map(run).collect();
        for (ids, finished) in &mut finished {
            finished.arenas = resume(self.loan_mut(), ids);
        }
        if let Some(outer) = &mut outer {
            outer.waiting = std::mem::take(&mut self.loan_mut().waiting);
        }
        (self.loan, self.top_level, self.journal) = (outer, own.0, own.1);
        self.trace = self.trace.as_ref().map(|_| own.2);
        self.thaw(frozen);
        finished.into_iter().map(|(_, finished)| self.settle(finished)).collect()
    }

    /// Lets `read` see the ops of the jobs that take turns with this one, too.
    pub(crate) fn with_siblings<R>(&mut self, read: impl FnOnce(&Ir) -> R) -> R {
        self.loan.iter_mut().for_each(|loan| loan.shows_waiting = true);
        let result = read(self);
        self.loan.iter_mut().for_each(|loan| loan.shows_waiting = false);
        result
    }

    /// Whether this is a job of [`for_each_isolated`](Self::for_each_isolated).
    pub(crate) fn is_job(&self) -> bool {
        self.loan.is_some()
    }

    fn loan_mut(&mut self) -> &mut Loan {
        self.loan.as_mut().expect("xrcf bug: a job runs without a loan")
    }

    fn new_loan(&self, frozen: &Arc<Frozen>, is_alone: bool) -> Loan {
        Loan {
            frozen: Arc::clone(frozen),
            op: None,
            headers: self.loan.as_ref().map(|outer| outer.headers.clone()).unwrap_or_default(),
            is_alone,
            waiting: HashMap::new(),
            shows_waiting: false,
        }
    }

    /// Takes out the arenas of each of `ops`, and freezes the others.
    fn freeze(&mut self, ops: &[Op]) -> (Arc<Frozen>, Vec<Arenas>) {
        let take = |&op: &Op| {
            let is_isolated = op.info(self).flags().is_isolated_from_above();
            assert!(is_isolated, "'{}' is not isolated from above", op.name(self));
            let arenas = self.take_arenas(op);
            assert!(
                arenas.len() >= op.regions(self).len(),
                "ops that are lent out must not overlap"
            );
            arenas
        };
        let lent: Vec<Arenas> = ops.iter().map(take).collect();
        let is_empty = |arena: &Arena| {
            arena.root.is_some_and(|root| arena.regions[root].blocks.first.is_none())
        };
        let states = lent.iter().flatten().map(|arena| (arena.id, is_empty(arena)));
        let mut frozen = Frozen { lent: states.collect(), ..Frozen::default() };
        match self.loan.as_ref().and_then(|loan| Some((loan.op?, Arc::clone(&loan.frozen)))) {
            Some((op, outer)) => {
                frozen.few = self.take_arenas(op).into_iter().map(|it| (it.id, it)).collect();
                frozen.outer = Some(outer);
            }
            None => frozen.table = std::mem::take(&mut self.arenas),
        }
        (Arc::new(frozen), lent)
    }

    fn thaw(&mut self, frozen: Arc<Frozen>) {
        let frozen = Arc::into_inner(frozen).expect("xrcf bug: a job has kept its loan");
        let rest = match frozen.outer {
            Some(_) => Vec::new(),
            None => std::mem::replace(&mut self.arenas, frozen.table),
        };
        rest.into_iter()
            .flatten()
            .chain(frozen.few.into_values())
            .for_each(|it| self.put_arena(it));
    }

    fn run_job<R>(
        &mut self,
        op: Op,
        arenas: Arenas,
        job: impl FnOnce(&mut Ir) -> R,
    ) -> Finished<R> {
        arenas.into_iter().for_each(|arena| self.put_arena(arena));
        self.loan_mut().op = Some(op);
        let result = job(self);
        let (arenas, trace) = (self.take_arenas(op), self.take_trace());
        let header = self.loan_mut().headers.pop_if(|header| header.op == op);
        Finished { result, arenas, header, trace }
    }

    fn settle<R>(&mut self, Finished { result, arenas, header, mut trace }: Finished<R>) -> R {
        arenas.into_iter().for_each(|arena| self.put_arena(arena));
        if let Some(Header { op, location, slots, discardable }) = header {
            op.set_kind(self, op.info(self), &slots);
            op.set_discardable(self, discardable);
            op.set_location(self, location);
        }
        self.trace.iter_mut().for_each(|all| all.append(&mut trace));
        result
    }

    /// Removes the arenas of all that `op` holds, as far as they are still here.
    fn take_arenas(&mut self, op: Op) -> Arenas {
        let mut ids: SmallVec<[u32; 2]> =
            op.regions(self).iter().map(|region| region.arena).collect();
        let mut arenas = Arenas::new();
        while let Some(id) = ids.pop() {
            if let Some(arena) = self.take_arena(id) {
                ids.extend(arena.nested_arenas());
                arenas.push(arena);
            }
        }
        arenas
    }

    /// What the loans around this job have frozen, innermost first.
    fn frozen(&self) -> impl Iterator<Item = &Frozen> {
        let innermost = self.loan.as_ref().map(|loan| &*loan.frozen);
        std::iter::successors(innermost, |frozen| frozen.outer.as_deref())
    }

    #[cold]
    pub(in crate::ir) fn frozen_arena(&self, id: u32) -> Option<&Arena> {
        let found = self.frozen().find_map(|frozen| match frozen.outer {
            None => frozen.table.get(self.index_of(id))?.as_ref(),
            Some(_) => frozen.few.get(&id),
        });
        let waiting = || self.loan.as_ref().filter(|loan| loan.shows_waiting)?.waiting.get(&id);
        found.or_else(waiting).map(|arena| &**arena)
    }

    fn lent_state(&self, id: u32) -> Option<bool> {
        if self.try_arena(id).is_some() {
            return None;
        }
        self.frozen().find_map(|frozen| frozen.lent.get(&id).copied())
    }

    pub(in crate::ir) fn is_lent_elsewhere(&self, id: u32) -> bool {
        self.lent_state(id).is_some()
    }

    /// For a region that another job has, whether it was empty at the start.
    #[inline]
    pub(in crate::ir) fn was_empty_when_lent(&self, region: Region) -> Option<bool> {
        self.loan.as_ref().and_then(|_| self.lent_state(region.arena))
    }

    /// The changed header of `op`, if this job or one around it runs on it.
    #[inline]
    pub(in crate::ir) fn header_overlay(&self, op: Op) -> Option<&Header> {
        #[cold]
        fn find(headers: &[Header], op: Op) -> Option<&Header> {
            headers.iter().find(|header| header.op == op)
        }
        let headers = &self.loan.as_ref()?.headers;
        if headers.is_empty() { None } else { find(headers, op) }
    }

    /// The header to change instead of the record of `op`, if this job runs on it.
    #[inline]
    pub(in crate::ir) fn header_overlay_mut(&mut self, op: Op) -> Option<&mut Header> {
        if self.loan.as_ref()?.op != Some(op) {
            return None;
        }
        self.revision += 1;
        if self.header_overlay(op).is_none() {
            let (location, discardable) = (op.location(self), op.discardable(self));
            let header = Header { op, location, slots: op.slots(self).into(), discardable };
            self.loan_mut().headers.push(header);
        }
        self.loan_mut().headers.last_mut()
    }
}
