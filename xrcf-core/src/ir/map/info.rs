//! A cache keyed by the kind of op.

use crate::context::OpInfo;

/// Remembers something for each kind of op, such as its extensions, which are slower to search.
#[derive(Clone, Debug)]
pub struct InfoMap<V> {
    /// Open addressing by the address of the table, at most a quarter full. 0 marks a free bucket.
    buckets: Vec<(usize, u32)>,
    values: Vec<V>,
}

impl<V> Default for InfoMap<V> {
    fn default() -> Self {
        InfoMap { buckets: Vec::new(), values: Vec::new() }
    }
}

#[inline]
fn address(info: &'static OpInfo) -> usize {
    std::ptr::from_ref(info).addr()
}

impl<V> InfoMap<V> {
    /// An empty map, which allocates nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The position of the value for `address`, or else the bucket that it would take.
    #[inline]
    fn search(&self, address: usize) -> Result<usize, usize> {
        let mut bucket = ((address as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize;
        loop {
            bucket &= self.buckets.len().wrapping_sub(1);
            match self.buckets.get(bucket) {
                Some(&(key, position)) if key == address => return Ok(position as usize),
                Some((0, _)) | None => return Err(bucket),
                Some(_) => bucket += 1,
            }
        }
    }

    /// The value for `info`.
    #[inline]
    pub fn get(&self, info: &'static OpInfo) -> Option<&V> {
        self.search(address(info)).ok().map(|position| &self.values[position])
    }

    /// The values, oldest first.
    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.values.iter_mut()
    }

    /// The value for `info`, which `make` supplies the first time.
    #[inline]
    pub fn get_or_insert_with(
        &mut self,
        info: &'static OpInfo,
        make: impl FnOnce() -> V,
    ) -> &mut V {
        let position = self.search(address(info)).unwrap_or_else(|_| self.insert(info, make));
        &mut self.values[position]
    }

    #[cold]
    fn insert(&mut self, info: &'static OpInfo, make: impl FnOnce() -> V) -> usize {
        let position = self.values.len();
        self.values.push(make());
        let mut moved = Vec::new();
        if self.values.len() * 4 > self.buckets.len() {
            let larger = vec![(0, 0); (self.buckets.len() * 4).max(64)];
            moved = std::mem::replace(&mut self.buckets, larger);
        }
        for entry in moved.into_iter().chain([(address(info), position as u32)]) {
            if entry.0 != 0
                && let Err(bucket) = self.search(entry.0)
            {
                self.buckets[bucket] = entry;
            }
        }
        position
    }
}
