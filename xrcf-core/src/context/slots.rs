//! Interned lists of inherent attributes, which ops that agree in all of them share.

use std::hash::{Hash, Hasher};

use super::{Attribute, Context};

pub(super) struct SlotList(Box<[Option<Attribute>]>);

/// A list that is being looked up.
#[derive(Eq)]
pub(crate) struct SlotsKey<'a>(pub &'a [Option<Attribute>]);

#[inline]
fn bits(slot: &Option<Attribute>) -> u32 {
    slot.map_or(0, |attr| attr.index() + 1)
}

impl Hash for SlotsKey<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Most slots are empty, and cost only a test.
        for (index, attr) in self.0.iter().enumerate().filter(|(_, slot)| slot.is_some()) {
            state.write_u64((index as u64) << 32 | u64::from(bits(attr)));
        }
        state.write_usize(self.0.len());
    }
}

impl PartialEq for SlotsKey<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // A loop without an early exit is vectorized.
        let differences =
            || self.0.iter().zip(other.0).fold(0, |all, (a, b)| all | (bits(a) ^ bits(b)));
        std::ptr::eq(self.0, other.0) || self.0.len() == other.0.len() && differences() == 0
    }
}

impl PartialEq<SlotsKey<'_>> for SlotList {
    #[inline]
    fn eq(&self, key: &SlotsKey<'_>) -> bool {
        SlotsKey(&self.0) == *key
    }
}

impl Context {
    /// The number of this list.
    pub(crate) fn intern_slots(&self, slots: &[Option<Attribute>]) -> u32 {
        let lists = &self.0.slot_lists;
        lists
            .find(&SlotsKey(slots))
            .unwrap_or_else(|place| lists.insert(place, SlotList(slots.into())))
    }

    #[inline]
    pub(crate) fn slot_list(&self, number: u32) -> &[Option<Attribute>] {
        &self.0.slot_lists.get(number).0
    }
}
