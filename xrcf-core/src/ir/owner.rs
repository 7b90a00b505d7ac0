//! [`Ir`], the table of arenas.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::handle::erased;
use super::parallel::lend::Loan;
use super::storage::arena::{Arena, BlockData, OpData, RegionData, ValueData};
use super::{Block, Op, Region, Value, ValueMap};
use crate::context::{Context, Location};
use crate::diagnostic::{Diagnostic, Severity};

/// The id of the next `Ir`'s first arena. Steps of the golden ratio keep the ids of any two far apart,
/// so that a handle of one means nothing to the other.
static NEXT_FIRST_ID: AtomicU32 = AtomicU32::new(0);
const FIRST_ID_STEP: u32 = 0x9E37_0000;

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
    first_id: u32,
    /// By id, from `first_id`. An id is never reused, so that handles into an erased arena stay stale.
    pub(super) arenas: Vec<Option<Box<Arena>>>,
    /// Shared with forks and workers, so that their arenas can come back under the same ids.
    next_arena: Arc<AtomicU32>,
    /// Holds the ops that are created outside any block.
    pub(super) top_level: Option<u32>,
    /// For each value, the ops of other arenas that have used it and may still do so.
    pub(super) foreign_users: ValueMap<Vec<Op>>,
    pub(super) loan: Option<Loan>,
    pub(super) journal: Journal,
    pub(super) revision: u64,
    pub(super) trace: Option<Vec<Diagnostic>>,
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
        let first_id = NEXT_FIRST_ID.fetch_add(FIRST_ID_STEP, Ordering::Relaxed);
        Ir::with_ids(cx, first_id, Arc::default())
    }

    fn with_ids(cx: &Context, first_id: u32, next_arena: Arc<AtomicU32>) -> Self {
        Ir {
            cx: cx.clone(),
            first_id,
            arenas: Vec::new(),
            next_arena,
            top_level: None,
            foreign_users: ValueMap::new(),
            loan: None,
            journal: Journal::default(),
            revision: 0,
            trace: None,
        }
    }

    /// The context of its types and attributes.
    #[inline]
    pub fn cx(&self) -> &Context {
        &self.cx
    }

    /// An empty IR that another thread can fill, and that [`Ir::absorb`] then merges into this one.
    pub(crate) fn fork(&self) -> Ir {
        let fork = Ir::with_ids(&self.cx, self.first_id, Arc::clone(&self.next_arena));
        Ir { trace: self.trace.as_ref().map(|_| Vec::new()), ..fork }
    }

    /// Takes over all that a [fork](Ir::fork) holds, without copying. Its handles stay valid.
    pub(crate) fn absorb(&mut self, fork: Ir) {
        assert!(
            Arc::ptr_eq(&self.next_arena, &fork.next_arena),
            "`absorb` takes a `fork` of this `Ir`"
        );
        self.arenas.resize_with(self.arenas.len().max(fork.arenas.len()), || None);
        for (place, arena) in self.arenas.iter_mut().zip(fork.arenas).filter(|it| it.1.is_some()) {
            debug_assert!(place.is_none(), "xrcf bug: two arenas have one id");
            *place = arena;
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

    /// Starts to record what rewrites and passes [say](Self::trace) of their decisions.
    pub fn start_trace(&mut self) {
        self.trace.get_or_insert_default();
    }

    /// Whether [`start_trace`](Self::start_trace) has been called.
    #[inline]
    pub fn is_tracing(&self) -> bool {
        self.trace.is_some()
    }

    /// Records why something was or was not done at `location`. Without a trace, it costs nothing.
    #[inline]
    pub fn trace(&mut self, location: Location, message: impl FnOnce(&Ir) -> String) {
        if self.is_tracing() {
            let remark = Diagnostic::new(self, Severity::Remark, location, message(self));
            self.trace.iter_mut().for_each(|trace| trace.push(remark.clone()));
        }
    }

    /// The remarks that have been traced so far, in an order that does not depend on threads.
    pub fn take_trace(&mut self) -> Vec<Diagnostic> {
        self.trace.as_mut().map(std::mem::take).unwrap_or_default()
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

    /// Where the arena `id` is in a table of arenas.
    #[inline]
    pub(super) fn index_of(&self, id: u32) -> usize {
        id.wrapping_sub(self.first_id) as usize
    }

    pub(super) fn put_arena(&mut self, arena: Box<Arena>) {
        let index = self.index_of(arena.id);
        if self.arenas.len() <= index {
            self.arenas.resize_with(index + 1, || None);
        }
        debug_assert!(self.arenas[index].is_none(), "xrcf bug: two arenas have one id");
        self.arenas[index] = Some(arena);
    }

    pub(super) fn take_arena(&mut self, id: u32) -> Option<Box<Arena>> {
        let index = self.index_of(id);
        self.arenas.get_mut(index)?.take()
    }

    pub(super) fn new_arena(&mut self) -> u32 {
        let index = self.next_arena.fetch_add(1, Ordering::Relaxed);
        assert!(index != u32::MAX, "an `Ir` can create at most 2^32 isolated regions");
        let id = self.first_id.wrapping_add(index);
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
        self.arenas.get(self.index_of(id))?.as_deref()
    }

    #[inline]
    pub(super) fn try_arena(&self, id: u32) -> Option<&Arena> {
        self.own_arena(id).or_else(|| self.frozen_arena(id))
    }

    /// The arena of a `region` that is known to be live. Its record is seldom in the cache.
    #[inline]
    pub(super) fn arena_of(&self, region: Region) -> &Arena {
        self.own_arena(region.arena).unwrap_or_else(|| self.region(region).0)
    }

    #[inline]
    #[track_caller]
    pub(super) fn arena_mut(&mut self, id: u32) -> &mut Arena {
        self.edit(id).0
    }

    #[inline]
    #[track_caller]
    pub(super) fn edit(&mut self, id: u32) -> (&mut Arena, &mut Journal) {
        let (arena, journal, _) = self.edit_in_context(id);
        (arena, journal)
    }

    #[inline]
    #[track_caller]
    pub(super) fn edit_in_context(&mut self, id: u32) -> (&mut Arena, &mut Journal, &Context) {
        let index = self.index_of(id);
        let Some(Some(arena)) = self.arenas.get_mut(index) else {
            not_editable(index, &self.next_arena, self.loan.is_some())
        };
        self.revision += 1;
        arena.revision += 1;
        (arena, &mut self.journal, &self.cx)
    }

    /// Panics if `arena` is not one that this `Ir` has ever had.
    #[cold]
    #[track_caller]
    pub(super) fn check_origin(&self, arena: u32) {
        check_origin(self.index_of(arena), &self.next_arena);
    }

    #[cold]
    #[track_caller]
    fn missing(&self, handle: impl fmt::Debug, arena: u32) -> ! {
        self.check_origin(arena);
        assert!(
            !self.is_lent_elsewhere(arena),
            "{handle:?} is inside a sibling of the op that this pass runs on; \
             a pass that looks into other functions has to run on their parent"
        );
        erased(handle)
    }
}

#[track_caller]
fn check_origin(index: usize, next_arena: &AtomicU32) {
    assert!(
        index < next_arena.load(Ordering::Relaxed) as usize,
        "misused API: a handle was used with another `Ir`; `Op::clone_into_ir` copies ops over"
    );
}

#[cold]
#[track_caller]
fn not_editable(index: usize, next_arena: &AtomicU32, is_job: bool) -> ! {
    check_origin(index, next_arena);
    assert!(
        !is_job,
        "a pass changed IR outside the op that it runs on, or used something erased; \
         it may change only that op's attributes and what is inside its regions"
    );
    erased(format_args!("an isolated region"))
}

macro_rules! lookups {
    ($($handle:ident, $data:ident, $slab:ident, $read:ident $(, $write:ident)?;)*) => {$(
        impl Ir {
            #[inline]
            #[track_caller]
            pub(super) fn $read(&self, handle: $handle) -> (&Arena, &$data) {
                // With all the rest in one call, callers need not save registers for it.
                #[cold]
                #[inline(never)]
                #[track_caller]
                fn frozen(ir: &Ir, handle: $handle) -> (&Arena, &$data) {
                    let arena = ir.frozen_arena(handle.arena);
                    let found = arena.and_then(|it| Some((it, it.$slab.get(handle.link)?)));
                    let Some(found) = found else { ir.missing(handle, handle.arena) };
                    found
                }
                if let Some(arena) = self.own_arena(handle.arena)
                    && let Some(data) = arena.$slab.get(handle.link)
                {
                    return (arena, data);
                }
                frozen(self, handle)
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
