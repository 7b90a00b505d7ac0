//! Use lists: for each value or block of an arena, the places in a pool that name it.

use super::{Link, ListRef};

/// Ends a use list, or stands for an empty one.
const NO_USE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct UseLink {
    next: u32,
    prev: u32,
    /// The op that has this place, if one ever had.
    owner: Option<Link>,
}

const UNOWNED: UseLink = UseLink { next: NO_USE, prev: NO_USE, owner: None };

#[derive(Default)]
pub(in crate::ir) struct UseLists {
    /// For each slot of a value or block, its newest use. Those past the end have none.
    heads: Vec<u32>,
    /// They lie parallel to the pool of operands or of successors.
    links: Vec<UseLink>,
}

impl UseLists {
    /// Empty lists, with space for this many targets and places.
    pub fn with_capacity(targets: usize, places: usize) -> Self {
        UseLists { heads: Vec::with_capacity(targets), links: Vec::with_capacity(places) }
    }

    /// Gives `places` to the op `owner`; the caller then links each of them.
    #[inline]
    pub fn claim(&mut self, places: ListRef, owner: Link) {
        let link = UseLink { owner: Some(owner), ..UNOWNED };
        // Most lists are too short for `resize` and `fill` to pay.
        for at in places.range() {
            while self.links.len() < at {
                self.links.push(UNOWNED);
            }
            match self.links.get_mut(at) {
                Some(place) => *place = link,
                None => self.links.push(link),
            }
        }
    }

    /// The ops that have places, and some that once had.
    pub fn owners(&self) -> impl Iterator<Item = Link> {
        self.links.iter().filter_map(|link| link.owner)
    }

    #[inline]
    pub fn is_claimed(&self, at: usize) -> bool {
        self.links.get(at).is_some_and(|link| link.owner.is_some())
    }

    #[inline]
    pub fn link(&mut self, at: usize, target: Link) {
        while self.heads.len() <= target.slot() {
            self.heads.push(NO_USE);
        }
        let next = std::mem::replace(&mut self.heads[target.slot()], at as u32);
        let link = &mut self.links[at];
        (link.prev, link.next) = (NO_USE, next);
        if let Some(next) = self.links.get_mut(next as usize) {
            next.prev = at as u32;
        }
    }

    #[inline]
    pub fn unlink(&mut self, at: usize, target: Link) {
        let UseLink { next, prev, .. } = self.links[at];
        let is_first = self.first(target) == Some(at);
        debug_assert_eq!(prev == NO_USE, is_first, "xrcf bug: a use is on another list");
        match self.links.get_mut(prev as usize) {
            Some(prev) => prev.next = next,
            None => self.heads[target.slot()] = next,
        }
        if let Some(next) = self.links.get_mut(next as usize) {
            next.prev = prev;
        }
    }

    /// The place of the newest use of `target`.
    #[inline]
    pub fn first(&self, target: Link) -> Option<usize> {
        self.heads.get(target.slot()).filter(|&&at| at != NO_USE).map(|&at| at as usize)
    }

    /// The op that has the use at `at`, and the place of the next one.
    #[inline]
    pub fn follow(&self, at: usize) -> (Link, Option<usize>) {
        let UseLink { next, owner, .. } = self.links[at];
        (owner.expect("xrcf bug: a use has no op"), (next != NO_USE).then_some(next as usize))
    }

    /// The place and the op of each use of `target`, newest first.
    #[inline]
    pub fn of(&self, target: Link) -> impl Iterator<Item = (usize, Link)> + Clone {
        let mut next = self.first(target);
        std::iter::from_fn(move || {
            let at = next?;
            let (owner, after) = self.follow(at);
            next = after;
            Some((at, owner))
        })
    }

    pub(super) fn exchange(&mut self, empty: &mut UseLists) {
        super::buffers::exchange(&mut self.heads, &mut empty.heads);
        super::buffers::exchange(&mut self.links, &mut empty.links);
    }
}
