//! Which tensors may share a buffer, and until when its elements are needed.
//!
//! Tensors that may share one form a *class*. The analysis goes through a function once, and adds a
//! tensor's reads to its class when it gets to the definition. So at a write, the later reads in the
//! class are exactly those of the tensors that exist already.

use std::collections::{BTreeSet, HashMap};
use std::ops::Bound::{Excluded, Unbounded};
use std::ops::Range;

use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice, dropped_dims};

use crate::Contents;
use crate::disjoint_sets::DisjointSets;

/// How many reads or enclosing views a query looks at before it gives the safe answer.
const MOST_VISITS: usize = 32;

/// A position in the list of a function's events.
pub(super) type Time = usize;

/// The elements of some memory, with their indices. Tensors with equal views are the same memref.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct View(usize);

/// Where a tensor lies.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub class: usize,
    pub view: View,
    pub is_undefined: bool,
}

pub(super) struct Class {
    /// When its elements are read, and which part of them is not, if any.
    reads: BTreeSet<(Time, Option<View>)>,
    pub is_writable: bool,
    pub is_written: bool,
    /// Whether it is the output of a parallel loop, as the body sees it.
    pub is_shared: bool,
    /// Whether it lies in a memref that the program has too, through `to_tensor restrict`.
    pub is_lent: bool,
    /// Whether the program has a memref of it, through `to_buffer`.
    pub escapes: bool,
    /// When its oldest buffer was allocated; 0 for one that is not the function's own.
    pub since: Time,
}

impl Class {
    /// Whether others write to it who have to know every tensor that lies in it.
    pub fn must_be_followed(&self) -> bool {
        self.is_shared || self.is_lent
    }
}

/// A constant or a value, in a form that can be hashed.
type Key = (i64, Option<Value>);

/// What is sliced, how, and which dimensions are dropped.
type SliceKey = (View, Vec<Key>, Option<Vec<bool>>);

#[derive(Default)]
pub(super) struct Buffers {
    sets: DisjointSets,
    classes: Vec<Class>,
    /// The view that each view lies within.
    parents: Vec<Option<View>>,
    slices: HashMap<SliceKey, View>,
}

impl Buffers {
    /// A buffer that no other tensor has.
    pub fn fresh(&mut self, contents: Contents, now: Time) -> Place {
        let is_own = matches!(contents, Contents::Computed | Contents::Undefined);
        self.classes.push(Class {
            reads: BTreeSet::new(),
            is_writable: contents != Contents::ReadOnly,
            is_written: false,
            is_shared: false,
            is_lent: false,
            escapes: false,
            since: if is_own { now } else { 0 },
        });
        let is_undefined = contents == Contents::Undefined;
        Place { class: self.sets.add(), view: self.new_view(None), is_undefined }
    }

    pub fn new_view(&mut self, parent: Option<View>) -> View {
        self.parents.push(parent);
        View(self.parents.len() - 1)
    }

    /// The `slice` of `whole` that has the shape of the tensor `part`.
    pub fn slice(&mut self, ir: &Ir, whole: View, slice: &Slice, part: Value) -> View {
        let key = |it: &Mixed| it.constant(ir).map_or((0, it.as_value()), |number| (number, None));
        let numbers = slice.offsets.iter().chain(&slice.sizes).chain(&slice.strides).map(key);
        let dropped = dropped_dims(&slice.shape(), part.ty(ir).shape(ir).unwrap_or_default());
        *self.slices.entry((whole, numbers.collect(), dropped)).or_insert_with(|| {
            self.parents.push(Some(whole));
            View(self.parents.len() - 1)
        })
    }

    /// Names the class of `place`, until classes are next joined.
    pub fn id(&mut self, place: Place) -> usize {
        self.sets.find(place.class)
    }

    pub fn class(&mut self, place: Place) -> &mut Class {
        let id = self.id(place);
        &mut self.classes[id]
    }

    /// The place of a tensor that is one of two.
    pub fn either(&mut self, left: Place, right: Place) -> Place {
        let (mut kept, mut other) = (self.id(left), self.id(right));
        if kept != other {
            if self.classes[kept].reads.len() < self.classes[other].reads.len() {
                (kept, other) = (other, kept);
            }
            self.sets.join(kept, other);
            let [kept, other] =
                self.classes.get_disjoint_mut([kept, other]).expect("xrcf bug: no such class");
            kept.reads.extend(std::mem::take(&mut other.reads));
            kept.is_writable &= other.is_writable;
            kept.is_written |= other.is_written;
            kept.is_shared |= other.is_shared;
            kept.is_lent |= other.is_lent;
            kept.escapes |= other.escapes;
            kept.since = kept.since.min(other.since);
        }
        let view = if left.view == right.view { left.view } else { self.new_view(None) };
        Place { class: kept, view, is_undefined: left.is_undefined && right.is_undefined }
    }

    /// Notes that the buffer is read at `time`, but for the part `except`.
    pub fn add_read(&mut self, place: Place, time: Time, except: Option<View>) {
        self.class(place).reads.insert((time, except));
    }

    /// Whether the elements of `written`, in the class of `place`, may be read after `now`.
    ///
    /// `skipped` has the stretches of time that cannot follow, such as other branches, with the
    /// earliest last. `written` is `None` to ask about the whole buffer.
    pub fn is_read_later(
        &mut self,
        place: Place,
        written: Option<View>,
        now: Time,
        skipped: &[Range<Time>],
    ) -> bool {
        const LAST: Option<View> = Some(View(usize::MAX));
        let id = self.id(place);
        let (reads, mut after) = (&self.classes[id].reads, (now, LAST));
        let (mut skipped, mut visits_left) = (skipped.iter().rev().peekable(), MOST_VISITS);
        while let Some(&(time, except)) = reads.range((Excluded(after), Unbounded)).next() {
            while skipped.next_if(|gap| gap.end <= time).is_some() {}
            if let Some(gap) = skipped.peek().filter(|gap| gap.contains(&time)) {
                after = (gap.end - 1, LAST);
                continue;
            }
            let mut around =
                std::iter::successors(written, |view| self.parents[view.0]).take(MOST_VISITS);
            if visits_left == 0 || !except.is_some_and(|except| around.any(|view| view == except)) {
                return true;
            }
            (after, visits_left) = ((time, except), visits_left - 1);
        }
        false
    }
}
