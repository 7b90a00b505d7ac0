//! A cache keyed by the kind of op.

use crate::context::OpInfo;

/// Remembers something for each kind of op, such as its facets, which are slower to search.
#[derive(Clone, Debug)]
pub struct InfoMap<V>(hashbrown::HashMap<&'static OpInfo, V, foldhash::fast::FixedState>);

impl<V> Default for InfoMap<V> {
    fn default() -> Self {
        InfoMap(Default::default())
    }
}

impl<V> InfoMap<V> {
    /// An empty map, which allocates nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The value for `info`.
    #[inline]
    pub fn get(&self, info: &'static OpInfo) -> Option<&V> {
        self.0.get(&info)
    }

    /// The values, in no fixed order.
    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.0.values_mut()
    }

    /// The value for `info`, which `make` supplies the first time.
    #[inline]
    pub fn get_or_insert_with(
        &mut self,
        info: &'static OpInfo,
        make: impl FnOnce() -> V,
    ) -> &mut V {
        self.0.entry(info).or_insert_with(make)
    }
}
