//! Interned lists of inherent attributes, which ops that agree in all of them share.

use std::hash::{Hash, Hasher};

use super::{Attribute, Context};

pub(super) struct SlotList(Box<[Option<Attribute>]>);

/// A list that is being looked up.
#[derive(Eq)]
pub(crate) struct SlotsKey<'a>(pub &'a [Option<Attribute>]);

#[inline]
fn bits(slot: &Option<Attribute>) -> u64 {
    slot.map_or(0, |attr| attr.index() + 1).into()
}

#[inline]
fn both([low, high]: &[Option<Attribute>; 2]) -> u64 {
    bits(low) | bits(high) << 32
}

impl Hash for SlotsKey<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // One multiplication for two slots; the hasher mixes the sum.
        let (pairs, last) = self.0.as_chunks();
        let mut sum = last.first().map_or(0, bits);
        for pair in pairs {
            sum = sum.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23) ^ both(pair);
        }
        state.write_u64(sum);
        state.write_usize(self.0.len());
    }
}

impl PartialEq for SlotsKey<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let ((pairs, last), (others, other_last)) = (self.0.as_chunks(), other.0.as_chunks());
        std::ptr::eq(self.0, other.0)
            || self.0.len() == other.0.len()
                && last.first() == other_last.first()
                && pairs.iter().zip(others).all(|(pair, other)| both(pair) == both(other))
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
