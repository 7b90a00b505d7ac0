//! The contents of several fields in one buffer, in the order in which they were given.

/// The segments with the first keys are found by indexing. Few ops have more.
const NEAR: usize = 6;

/// The key of a field's segment, or of the one that holds all the fields together.
#[inline]
fn key(field: Option<usize>) -> usize {
    field.map_or(0, |field| field + 1)
}

#[derive(Clone)]
pub(super) struct Segments<T> {
    pub(super) items: Vec<T>,
    /// Where the last segment ends.
    end: u32,
    /// The set of the keys in `near` that have a segment.
    given: u32,
    /// Where each segment starts and ends.
    near: [(u32, u32); NEAR],
    far: Vec<(usize, (u32, u32))>,
}

impl<T> Default for Segments<T> {
    #[inline]
    fn default() -> Self {
        Self { items: Vec::new(), end: 0, given: 0, near: [(0, 0); NEAR], far: Vec::new() }
    }
}

impl<T> Segments<T> {
    /// Forgets all segments, keeping the memory.
    #[inline]
    pub(super) fn clear(&mut self) {
        (self.end, self.given) = (0, 0);
        self.items.clear();
        self.far.clear();
    }

    /// Gives the items that were pushed since the last segment to `field`.
    #[inline(always)]
    pub(super) fn close(&mut self, field: Option<usize>) {
        let (key, end) = (key(field), self.items.len() as u32);
        let range = (std::mem::replace(&mut self.end, end), end);
        match self.near.get_mut(key) {
            Some(place) => (*place, self.given) = (range, self.given | 1 << key),
            None => self.far.push((key, range)),
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, field: Option<usize>, items: impl IntoIterator<Item = T>) {
        // Most lists are too short for `extend` to pay.
        items.into_iter().for_each(|item| self.items.push(item));
        self.close(field);
    }

    /// Whether any field was given.
    #[inline]
    pub(super) fn has_any(&self) -> bool {
        self.given != 0 || !self.far.is_empty()
    }

    /// The last segment of `field`.
    #[inline(always)]
    pub(super) fn get(&self, field: Option<usize>) -> Option<&[T]> {
        let (start, end) = match key(field) {
            key @ ..NEAR if self.given >> key & 1 == 1 => self.near[key],
            ..NEAR => return None,
            key => self.far.iter().rfind(|segment| segment.0 == key)?.1,
        };
        Some(&self.items[start as usize..end as usize])
    }

    /// The items of a field; none, if it was not given.
    #[inline]
    pub(super) fn of(&self, field: usize) -> &[T] {
        self.get(Some(field)).unwrap_or_default()
    }
}
