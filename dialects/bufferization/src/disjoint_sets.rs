//! Union-find.

/// Sets of numbers that can be joined.
#[derive(Default)]
pub(crate) struct DisjointSets(Vec<usize>);

impl DisjointSets {
    pub fn add(&mut self) -> usize {
        self.0.push(self.0.len());
        self.0.len() - 1
    }

    pub fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    /// Joins two sets, which `kept` goes on naming.
    pub fn join(&mut self, kept: usize, other: usize) {
        let (kept, other) = (self.find(kept), self.find(other));
        self.0[other] = kept;
    }
}
