//! The contents of several fields in one buffer, in the order in which they were given.

use smallvec::SmallVec;

/// The key of the run that holds all the fields together.
pub(super) const ALL: u8 = u8::MAX;

pub(super) struct Runs<T> {
    pub(super) items: SmallVec<[T; 4]>,
    /// Each run's field, and where it ends.
    ends: SmallVec<[(u8, u32); 4]>,
}

impl<T> Default for Runs<T> {
    #[inline]
    fn default() -> Self {
        Self { items: SmallVec::new(), ends: SmallVec::new() }
    }
}

impl<T> Runs<T> {
    /// Gives the items that were pushed since the last run to `field`.
    #[inline]
    pub(super) fn close(&mut self, field: Option<u8>) {
        self.ends.push((field.unwrap_or(ALL), self.items.len() as u32));
    }

    #[inline]
    pub(super) fn set(&mut self, field: Option<u8>, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
        self.close(field);
    }

    /// The last run of `field`.
    #[inline]
    pub(super) fn get(&self, field: Option<u8>) -> Option<&[T]> {
        let ends = self.ends.as_slice();
        let position = ends.iter().rposition(|run| run.0 == field.unwrap_or(ALL))?;
        let start = position.checked_sub(1).map_or(0, |before| ends[before].1);
        Some(&self.items[start as usize..ends[position].1 as usize])
    }

    /// The items of a field; none, if it was not given.
    #[inline]
    pub(super) fn of(&self, field: usize) -> &[T] {
        self.get(Some(field as u8)).unwrap_or_default()
    }
}
