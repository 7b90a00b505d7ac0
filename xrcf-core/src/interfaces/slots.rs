//! Slots: local variables in memory, which `sroa` splits and `mem2reg` turns into values.
//!
//! Offsets and sizes are in whatever unit suits the dialect, such as bytes or elements.

use crate::context::Type;
use crate::interface;
use crate::ir::{Builder, Ir, Value};

/// An op whose only result refers to new memory, which nothing else refers to.
#[interface(needs(results = 1))]
pub trait SlotAllocation {
    /// The type of the one value that the memory holds, if it can be held in a register.
    fn slot_type(self, ir: &Ir) -> Option<Type>;

    /// Builds what a read gives before anything has been written.
    fn initial_value(self, builder: &mut Builder<'_>) -> Value;

    /// The size of the memory, if it may be split. By default it may not.
    fn splittable_size(self, _ir: &Ir) -> Option<u64> {
        None
    }

    /// Builds a slot for a part: for a value of type `ty`, or else for anything of its size.
    fn allocate_part(self, _builder: &mut Builder<'_>, _part: &Part, _ty: Option<Type>) -> Value {
        panic!("misused API: an op with a `splittable_size` needs `allocate_part`")
    }
}

/// What an op does with the whole of a slot.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum SlotUse {
    /// It reads the value.
    Read,
    /// It replaces the value.
    Write,
    /// It changes a part of the value.
    Update,
    /// It needs no value, and can go: it marks a lifetime, for one.
    Mark,
    /// It wants to [hear](SlotUser::observe) of each new value, as debug information does.
    Observe,
    /// Its only result refers to the same slot.
    Alias,
}

/// What an op touches, counted from where its reference points.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Extent {
    /// Nothing; its only result points this much further.
    Offset(i64),
    /// One value, which cannot be divided.
    Value {
        /// Where the value starts.
        offset: i64,
        /// How long it is.
        size: u64,
        /// Its type.
        ty: Type,
    },
    /// This much, which it can handle part by part, as a copy can.
    Range(u64),
    /// All that follows in the slot, without needing its contents.
    Whole,
}

/// A part of a slot that has been split.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Part {
    /// Where it starts, from where the op's reference pointed.
    pub offset: u64,
    /// How long it is.
    pub size: u64,
    /// The reference to the slot that holds it now.
    pub slot: Value,
}

impl Part {
    pub(crate) fn new(offset: u64, size: u64, slot: Value) -> Self {
        Part { offset, size, slot }
    }
}

/// An op that takes a reference to memory, and could do without it.
#[interface(needs(operands = 1..))]
pub trait SlotUser {
    /// What it does with the slot that `reference` points to, which holds a `ty`. With `None`, the
    /// slot stays in memory: the reference escapes here, say, or the access is volatile.
    fn slot_use(self, ir: &Ir, reference: Value, ty: Type) -> Option<SlotUse>;

    /// Builds what takes its place, and replaces the uses of its results; it is then erased.
    ///
    /// For a read or an update, `current` is what the slot holds. A write or an update returns the
    /// new value, which is a `ty`. By default, a read gives `current`, and a write its first operand.
    fn promote(
        self,
        builder: &mut Builder<'_>,
        _reference: Value,
        _ty: Type,
        current: Option<Value>,
    ) -> Option<Value> {
        match current {
            Some(current) => self.replace_all_uses(builder, &[current]),
            None => return Some(self.operand(builder, 0)),
        }
        None
    }

    /// For [`SlotUse::Observe`]: builds what records that the slot holds `value` from here on.
    fn observe(self, _builder: &mut Builder<'_>, _value: Value) {}

    /// If it reads or writes a struct or an array as one value, builds an access for each member,
    /// replaces the uses of its results, and returns true; it is then erased. `sroa` asks for that
    /// where other ops touch the same memory in another way; with `is_cut`, one of those starts, or
    /// a range ends, inside the value.
    fn access_members(self, _builder: &mut Builder<'_>, _is_cut: bool) -> bool {
        false
    }

    /// What it touches through `reference`. With `None`, the default, the slot is not split.
    fn extent(self, _ir: &Ir, _reference: Value) -> Option<Extent> {
        None
    }

    /// Builds what does the same to `parts`, which are all that it touched, and replaces the uses of
    /// its results; it is then erased. `is_whole` says that one part is all of the old slot.
    fn split(
        self,
        _builder: &mut Builder<'_>,
        _reference: Value,
        _parts: &[Part],
        _is_whole: bool,
    ) {
    }
}
