//! [`Ir`], the table of arenas.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::arena::{Arena, BlockData, OpData, RegionData, ValueData};
use super::handle::erased;
use super::lend::Loan;
use super::{Block, Op, Region, Value, ValueMap};
use crate::context::Context;

/// One entry of the journal that [`Ir::start_journal`] turns on.
///
/// The handles may have been erased by the time that the journal is read.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Change {
    /// The op was created.
    Created(Op),
    /// The op was moved.
    Moved(Op),
    /// Its kind, operands, attributes, successors, result types or regions changed.
    Modified(Op),
    /// The op was erased.
    Erased(Op),
    /// The value lost a use.
    UseRemoved(Value),
    /// The block lost an op, which was erased or moved.
    OpRemoved(Block),
    /// The block lost a branch to it.
    EdgeRemoved(Block),
    /// The block was created, moved or erased, or its arguments changed.
    Block(Block),
}

/// Owns ops, blocks, regions and values, and derefs to the [`Context`] of their types and attributes.
///
/// ```
/// use xrcf_core::{Parsed, parse_source, prelude::*};
///
/// let cx = Context::new(Registry::new());
/// let Parsed { mut ir, root, .. } = parse_source("module @a {} module @b {}", &cx)?;
///
/// // Handles borrow nothing: their methods take `&ir` to read, and `&mut ir` to change.
/// let inner: Vec<Op> = root.walk(&ir).skip(1).collect();
/// inner[0].erase(&mut ir);
/// assert!(!inner[0].is_alive(&ir));
/// assert_eq!(inner[1].symbol_name(&ir), Some(ir.name("b")));
/// # Ok::<(), Diagnostics>(())
/// ```
pub struct Ir {
    cx: Context,
    /// Indexed by id. An id is never reused, so that handles into an erased arena stay stale.
    pub(super) arenas: Vec<Option<Box<Arena>>>,
    /// Shared with forks and workers, so that their arenas can come back under the same ids.
    next_arena: Arc<AtomicU32>,
    /// Holds the ops that are created outside any block.
    top_level: Option<u32>,
    /// For each value, the ops of other arenas that have used it and may still do so.
    pub(super) foreign_users: ValueMap<Vec<Op>>,
    pub(super) loan: Option<Loan>,
    pub(super) journal: Journal,
    pub(super) revision: u64,
}

#[derive(Default)]
pub(super) struct Journal(Option<Vec<Change>>);

impl Journal {
    #[inline]
    pub fn note(&mut self, change: Change) {
        if let Some(changes) = &mut self.0 {
            changes.push(change);
        }
    }
}

impl Ir {
    /// An empty IR whose types and attributes live in `cx`.
    pub fn new(cx: &Context) -> Self {
        Ir::with_counter(cx, Arc::default())
    }

    fn with_counter(cx: &Context, next_arena: Arc<AtomicU32>) -> Self {
        Ir {
            cx: cx.clone(),
            arenas: Vec::new(),
            next_arena,
            top_level: None,
            foreign_users: ValueMap::new(),
            loan: None,
            journal: Journal::default(),
            revision: 0,
        }
    }

    /// The context of its types and attributes.
    #[inline]
    pub fn cx(&self) -> &Context {
        &self.cx
    }

    /// An empty IR that another thread can fill, and that [`Ir::absorb`] then merges into this one.
    pub(crate) fn fork(&self) -> Ir {
        Ir::with_counter(&self.cx, Arc::clone(&self.next_arena))
    }

    /// Takes over all that a [fork](Ir::fork) holds, without copying. Its handles stay valid.
    pub(crate) fn absorb(&mut self, fork: Ir) {
        assert!(
            Arc::ptr_eq(&self.next_arena, &fork.next_arena),
            "`absorb` takes a `fork` of this `Ir`"
        );
        for arena in fork.arenas.into_iter().flatten() {
            self.put_arena(arena);
        }
        for (value, users) in fork.foreign_users {
            self.foreign_users.get_or_insert_with(value, Vec::new).extend(users);
        }
        self.revision += fork.revision;
    }

    /// A number that grows with every change: while it stays the same, so does the IR.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Starts to record each [`Change`], and says whether the journal was already on.
    pub(crate) fn start_journal(&mut self) -> bool {
        let was_on = self.journal.0.is_some();
        self.journal.0.get_or_insert_default();
        was_on
    }

    /// Moves the changes recorded so far to the end of `changes`.
    #[inline]
    pub(crate) fn drain_journal(&mut self, changes: &mut Vec<Change>) {
        match &mut self.journal.0 {
            Some(recorded) if changes.is_empty() => std::mem::swap(recorded, changes),
            Some(recorded) => changes.append(recorded),
            None => {}
        }
    }

    /// Stops recording, and forgets what has not been drained.
    pub(crate) fn stop_journal(&mut self) {
        self.journal.0 = None;
    }

    pub(super) fn put_arena(&mut self, arena: Box<Arena>) {
        let id = arena.id as usize;
        if self.arenas.len() <= id {
            self.arenas.resize_with(id + 1, || None);
        }
        self.arenas[id] = Some(arena);
    }

    pub(super) fn new_arena(&mut self) -> u32 {
        let id = self.next_arena.fetch_add(1, Ordering::Relaxed);
        assert!(id != u32::MAX, "an `Ir` can create at most 2^32 isolated regions");
        self.put_arena(Box::new(Arena { id, ..Arena::default() }));
        id
    }

    pub(super) fn top_level_arena(&mut self) -> u32 {
        let id = self.top_level.unwrap_or_else(|| self.new_arena());
        *self.top_level.insert(id)
    }

    /// The arena, if this `Ir` may change it.
    #[inline]
    pub(super) fn own_arena(&self, id: u32) -> Option<&Arena> {
        self.arenas.get(id as usize)?.as_deref()
    }

    #[inline]
    pub(super) fn try_arena(&self, id: u32) -> Option<&Arena> {
        self.own_arena(id).or_else(|| self.frozen_arena(id))
    }

    #[inline]
    #[track_caller]
    pub(super) fn arena_mut(&mut self, id: u32) -> &mut Arena {
        self.edit(id).0
    }

    #[inline]
    #[track_caller]
    pub(super) fn edit(&mut self, id: u32) -> (&mut Arena, &mut Journal) {
        self.revision += 1;
        match self.arenas.get_mut(id as usize) {
            Some(Some(arena)) => (arena, &mut self.journal),
            _ if self.loan.is_some() => panic!(
                "a pass changed IR outside the op that it runs on, or used something erased; \
                 it may change only that op's attributes and what is inside its regions"
            ),
            _ => erased(format_args!("an isolated region")),
        }
    }

    #[cold]
    #[track_caller]
    fn missing(&self, handle: impl fmt::Debug, arena: u32) -> ! {
        assert!(
            !self.is_lent_elsewhere(arena),
            "{handle:?} is inside a sibling of the op that this pass runs on; \
             a pass that looks into other functions has to run on their parent"
        );
        erased(handle)
    }
}

macro_rules! lookups {
    ($($handle:ident, $data:ident, $slab:ident, $read:ident $(, $write:ident)?;)*) => {$(
        impl Ir {
            #[inline]
            #[track_caller]
            pub(super) fn $read(&self, handle: $handle) -> (&Arena, &$data) {
                if let Some(arena) = self.try_arena(handle.arena)
                    && let Some(data) = arena.$slab.get(handle.link)
                {
                    return (arena, data);
                }
                self.missing(handle, handle.arena)
            }

            $(/// The arena of `handle`, after checking that the handle is live.
            #[inline]
            #[track_caller]
            pub(super) fn $write(&mut self, handle: $handle) -> (&mut Arena, &mut Journal) {
                let (arena, journal) = self.edit(handle.arena);
                if arena.$slab.get(handle.link).is_none() {
                    erased(handle);
                }
                (arena, journal)
            })?
        }

        impl $handle {
            /// Whether it has not been erased. Every other method panics if it has.
            #[inline]
            pub fn is_alive(self, ir: &Ir) -> bool {
                ir.try_arena(self.arena).is_some_and(|arena| arena.$slab.get(self.link).is_some())
            }

            /// Itself, unless it has been erased.
            #[inline]
            pub fn try_alive(self, ir: &Ir) -> Option<Self> {
                self.is_alive(ir).then_some(self)
            }
        }
    )*};
}

lookups! {
    Op, OpData, ops, op, edit_op;
    Block, BlockData, blocks, block, edit_block;
    Region, RegionData, regions, region, edit_region;
    Value, ValueData, values, value;
}

impl Deref for Ir {
    type Target = Context;
    #[inline]
    fn deref(&self) -> &Context {
        &self.cx
    }
}

impl fmt::Debug for Ir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ir").field("revision", &self.revision).finish_non_exhaustive()
    }
}
