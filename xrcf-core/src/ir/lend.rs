//! Lending the regions of isolated ops to threads.
//!
//! While a loan lasts, the lender's arenas are frozen behind an `Arc`. Each thread has an [`Ir`] of
//! its own, which reads those and owns the arenas of the one op that it is working on.

use std::cmp::Reverse;
use std::sync::Arc;

use smallvec::SmallVec;

use super::arena::Arena;
use super::{Ir, Op, Region, parallel};
use crate::context::{Attribute, Location};

/// Starting a thread costs about as much as a pass over this many ops.
const OPS_PER_THREAD: usize = 1000;

struct Frozen {
    arenas: Vec<Option<Box<Arena>>>,
    /// For each arena that is lent out, whether its region had no blocks.
    lent: Vec<Option<bool>>,
}

/// What a worker may change of the op that it runs on, whose record is frozen with its siblings'.
pub(super) struct Header {
    op: Op,
    pub location: Location,
    pub slots: SmallVec<[Option<Attribute>; 8]>,
    pub discardable: Option<Attribute>,
}

pub(super) struct Loan {
    frozen: Arc<Frozen>,
    /// The op that this worker runs on at present.
    op: Option<Op>,
    header: Option<Header>,
}

impl Ir {
    /// How many threads are worth starting for one job on each of `ops`. At least one.
    pub(crate) fn threads_for(&self, ops: &[Op]) -> usize {
        if ops.len() < 2 || self.loan.is_some() {
            return 1;
        }
        let size: usize = ops.iter().map(|&op| self.size_of_regions(op)).sum();
        match (size / OPS_PER_THREAD).min(ops.len()) {
            0 | 1 => 1,
            worthwhile => worthwhile.min(self.threads()),
        }
    }

    /// About how many ops the regions of the isolated `op` hold, without those isolated in turn.
    fn size_of_regions(&self, op: Op) -> usize {
        op.regions(self).iter().map(|&region| self.region(region).0.ops.slots()).sum()
    }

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
        for op in ops {
            assert!(
                op.info(self).flags().is_isolated_from_above(),
                "'{}' is not isolated from above",
                op.name(self)
            );
        }
        if ops.len() < 2 || self.loan.is_some() {
            let mut state = state();
            return ops.iter().map(|&op| job(&mut state, self, op)).collect();
        }

        let threads = self.threads_for(ops);
        let mut lent = vec![None; self.arenas.len()];
        let mut parcels = Vec::with_capacity(ops.len());
        let mut order: Vec<usize> = (0..ops.len()).collect();
        if threads > 1 {
            // A large op that came last would leave the other threads idle.
            order.sort_by_cached_key(|&at| Reverse(self.size_of_regions(ops[at]) / OPS_PER_THREAD));
        }
        for op in order.iter().map(|&at| ops[at]) {
            let arenas = self.take_arenas(op);
            for arena in &arenas {
                lent[arena.id as usize] =
                    arena.root.map(|root| arena.regions[root].blocks.first.is_none());
            }
            parcels.push((op, arenas));
        }
        let frozen = Arc::new(Frozen { arenas: std::mem::take(&mut self.arenas), lent });
        let worker = |_| {
            let mut ir = self.fork();
            ir.loan = Some(Loan { frozen: Arc::clone(&frozen), op: None, header: None });
            (ir, state())
        };
        let mut workers: Vec<(Ir, S)> = (0..threads).map(worker).collect();

        let returned = parallel::map(&mut workers, parcels, |(ir, state), (op, arenas)| {
            arenas.into_iter().for_each(|arena| ir.put_arena(arena));
            ir.loan.iter_mut().for_each(|loan| loan.op = Some(op));
            let result = job(state, ir, op);
            (result, ir.take_arenas(op), ir.loan.as_mut().and_then(|loan| loan.header.take()))
        });

        workers.iter_mut().for_each(|(ir, _)| ir.loan = None);
        self.arenas = Arc::into_inner(frozen).expect("every worker has given up its loan").arenas;
        workers.into_iter().for_each(|(ir, _)| self.absorb(ir));
        let settle = |(result, arenas, header): (R, SmallVec<[Box<Arena>; 1]>, Option<Header>)| {
            arenas.into_iter().for_each(|arena| self.put_arena(arena));
            if let Some(Header { op, location, slots, discardable }) = header {
                op.set_kind(self, op.info(self), &slots);
                op.set_discardable(self, discardable);
                op.set_location(self, location);
            }
            result
        };
        let mut returned: Vec<_> = order.into_iter().zip(returned).collect();
        returned.sort_by_key(|&(at, _)| at);
        returned.into_iter().map(|(_, parcel)| parcel).map(settle).collect()
    }

    /// Removes the arenas of all that `op` holds.
    fn take_arenas(&mut self, op: Op) -> SmallVec<[Box<Arena>; 1]> {
        let mut ids: SmallVec<[u32; 2]> =
            op.regions(self).iter().map(|region| region.arena).collect();
        let mut arenas = SmallVec::new();
        while let Some(id) = ids.pop() {
            let arena =
                self.arenas[id as usize].take().expect("ops that are lent out must not overlap");
            ids.extend(arena.nested_arenas());
            arenas.push(arena);
        }
        arenas
    }

    #[inline(never)]
    pub(super) fn frozen_arena(&self, id: u32) -> Option<&Arena> {
        self.loan.as_ref()?.frozen.arenas.get(id as usize)?.as_deref()
    }

    fn lent_state(&self, id: u32) -> Option<bool> {
        let state = *self.loan.as_ref()?.frozen.lent.get(id as usize)?;
        state.filter(|_| self.own_arena(id).is_none())
    }

    pub(super) fn is_lent_elsewhere(&self, id: u32) -> bool {
        self.lent_state(id).is_some()
    }

    /// For a region that another job has, whether it was empty at the start.
    #[inline]
    pub(super) fn was_empty_when_lent(&self, region: Region) -> Option<bool> {
        self.lent_state(region.arena)
    }

    /// The changed header of `op`, if this is a worker that runs on it.
    #[inline]
    pub(super) fn header_overlay(&self, op: Op) -> Option<&Header> {
        self.loan.as_ref()?.header.as_ref().filter(|header| header.op == op)
    }

    /// The header to change instead of the record of `op`, if this is a worker that runs on it.
    #[inline]
    pub(super) fn header_overlay_mut(&mut self, op: Op) -> Option<&mut Header> {
        if self.loan.as_ref()?.op != Some(op) {
            return None;
        }
        self.revision += 1;
        if self.header_overlay(op).is_none() {
            let (location, discardable) = (op.location(self), op.discardable(self));
            let header = Header { op, location, slots: op.slots(self).into(), discardable };
            self.loan.as_mut()?.header = Some(header);
        }
        self.loan.as_mut()?.header.as_mut()
    }
}
