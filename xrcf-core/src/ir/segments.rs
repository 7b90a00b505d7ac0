//! The contents of several fields in one buffer, in the order in which they were given.

/// The segments with the first keys are found by indexing. Few ops have more.
const NEAR: usize = 8;

/// The key of a field's segment, or of the one that holds all the fields together.
#[inline]
fn key(field: Option<usize>) -> usize {
    field.map_or(0, |field| field + 1)
}

#[derive(Clone)]
pub(crate) struct Segments<T> {
    pub(crate) items: Vec<T>,
    /// Where the last segment ends.
    end: u32,
    /// The set of the keys in `near` that have a segment.
    given: u8,
    /// The set of the keys in `singles` that have an item, and so need no segment.
    single: u8,
    singles: [Option<T>; NEAR],
    /// Where each segment starts and ends.
    near: [(u32, u32); NEAR],
    far: Vec<(usize, (u32, u32))>,
}

impl<T: Copy> Default for Segments<T> {
    #[inline]
    fn default() -> Self {
        let (items, far, singles, near) = (Vec::new(), Vec::new(), [None; NEAR], [(0, 0); NEAR]);
        Self { items, end: 0, given: 0, single: 0, singles, near, far }
    }
}

impl<T: Copy> Segments<T> {
    /// Forgets all segments, keeping the memory.
    #[inline]
    pub(crate) fn clear(&mut self) {
        (self.end, self.given, self.single) = (0, 0, 0);
        self.items.clear();
        self.far.clear();
    }

    /// Gives the items that were pushed since the last segment to `field`.
    #[inline(always)]
    pub(crate) fn close(&mut self, field: Option<usize>) {
        let (key, end) = (key(field), self.items.len() as u32);
        let range = (std::mem::replace(&mut self.end, end), end);
        match self.near.get_mut(key) {
            Some(place) => (*place, self.given) = (range, self.given | 1 << key),
            None => self.far.push((key, range)),
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, field: Option<usize>, items: impl IntoIterator<Item = T>) {
        // Most lists are too short for `extend` to pay.
        items.into_iter().for_each(|item| self.items.push(item));
        self.close(field);
    }

    /// As [`set`](Self::set), for a field of one item.
    #[inline(always)]
    pub(crate) fn set_single(&mut self, field: usize, item: T) {
        match self.singles.get_mut(field + 1) {
            Some(place) => (*place, self.single) = (Some(item), self.single | 2 << field),
            None => self.set(Some(field), [item]),
        }
    }

    /// What [`set_single`](Self::set_single) gave to `field`, if that is quick to find.
    #[inline(always)]
    pub(crate) fn single(&self, field: usize) -> Option<T> {
        self.singles.get(field + 1).copied().filter(|_| self.single & 2 << field != 0)?
    }

    /// Whether any field was given.
    #[inline]
    pub(crate) fn has_any(&self) -> bool {
        self.given | self.single != 0 || !self.far.is_empty()
    }

    /// Whether `field` may have been given.
    #[inline(always)]
    pub(crate) fn has(&self, field: usize) -> bool {
        field + 1 >= NEAR || (self.given | self.single) & 2 << field != 0
    }

    /// Whether all fields were given together.
    #[inline(always)]
    pub(crate) fn has_whole(&self) -> bool {
        self.given & 1 != 0
    }

    /// How many items all fields have.
    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.items.len() + self.single.count_ones() as usize
    }

    /// The items of all fields.
    pub(crate) fn all(&self) -> impl Iterator<Item = T> {
        (0..NEAR).filter_map(|field| self.single(field)).chain(self.items.iter().copied())
    }

    /// The last segment of `field`.
    #[inline(always)]
    pub(crate) fn get(&self, field: Option<usize>) -> Option<&[T]> {
        let (start, end) = match key(field) {
            key @ ..NEAR if self.given >> key & 1 == 1 => self.near[key],
            key @ 1..NEAR if self.single >> key & 1 == 1 => {
                return Some(self.singles[key].as_slice());
            }
            ..NEAR => return None,
            key => self.far.iter().rfind(|segment| segment.0 == key)?.1,
        };
        Some(&self.items[start as usize..end as usize])
    }

    /// The items of a field; none, if it was not given.
    #[inline]
    pub(crate) fn of(&self, field: usize) -> &[T] {
        self.get(Some(field)).unwrap_or_default()
    }
}
