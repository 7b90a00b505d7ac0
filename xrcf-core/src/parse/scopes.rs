//! Names in nested scopes, some of them used before they are defined.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use crate::sort::sort_by_key;

const NONE: u32 = u32::MAX;

/// Scoped name resolution with forward references, for any front end.
///
/// A name of type `N` is bound to a `T` until its scope is left. A name that is used before it is
/// defined gets a placeholder `F` of the caller's making, which [`define`](Self::define) hands back
/// so that its uses can be patched. A placeholder outlives ordinary scopes, since the definition may
/// follow in an outer one; an isolated scope hides outer names and settles its own placeholders.
/// Every operation takes constant time per name, however deep the scopes are. `S` hashes names.
///
/// ```
/// use xrcf_core::parse::Scopes;
///
/// let mut labels: Scopes<&str, usize, Vec<usize>> = Scopes::new();
/// labels.enter_isolated();
/// assert_eq!(labels.get(&"done"), None);
/// labels.forward("done", Vec::new).push(3); // A jump at 3 waits for its target.
/// labels.forward("lost", Vec::new).push(5);
/// assert_eq!(labels.define("done", 9), Ok(Some(vec![3])));
/// assert_eq!(labels.define("done", 12), Err(&9));
/// assert_eq!(labels.leave(), [("lost", vec![5])]);
/// ```
#[derive(Clone, Debug)]
pub struct Scopes<N, T, F = T, S = std::hash::RandomState> {
    /// A stack, chained into hash buckets newest first, so that leaving a scope only unlinks heads.
    bindings: Vec<Binding<N, T>>,
    buckets: Vec<u32>,
    hasher: S,
    scopes: Vec<Scope<N, F>>,
    /// Bindings below this index are hidden by an isolated scope.
    floor: u32,
    forwards: Forwards<N, F>,
    forward_count: u64,
}

/// Placeholders by name, each with its rank in the order of first uses.
type Forwards<N, F> = HashMap<N, (u64, F), RandomState>;

#[derive(Clone, Debug)]
struct Binding<N, T> {
    name: N,
    value: T,
    hash: u32,
    older: u32,
}

#[derive(Clone, Debug)]
struct Scope<N, F> {
    first: usize,
    /// For an isolated scope, the floor and the placeholders of the scope around it.
    hidden: Option<(u32, Forwards<N, F>)>,
}

impl<N: Hash + Eq, T, F, S: BuildHasher + Default> Default for Scopes<N, T, F, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N: Hash + Eq, T, F, S: BuildHasher + Default> Scopes<N, T, F, S> {
    /// One outermost scope, with no names.
    pub fn new() -> Self {
        Self {
            bindings: Vec::new(),
            buckets: vec![NONE; 64],
            hasher: S::default(),
            scopes: Vec::new(),
            floor: 0,
            forwards: HashMap::default(),
            forward_count: 0,
        }
    }

    /// Opens a scope that sees the names around it.
    pub fn enter(&mut self) {
        self.scopes.push(Scope { first: self.bindings.len(), hidden: None });
    }

    /// Opens a scope that sees none of the names around it.
    pub fn enter_isolated(&mut self) {
        let first = self.bindings.len();
        let floor = std::mem::replace(&mut self.floor, first as u32);
        let fresh = HashMap::with_hasher(self.forwards.hasher().clone());
        let forwards = std::mem::replace(&mut self.forwards, fresh);
        self.scopes.push(Scope { first, hidden: Some((floor, forwards)) });
    }

    /// Closes the innermost scope. If it is isolated or the outermost, returns the names that were
    /// used in it and never defined, in the order of their first uses.
    pub fn leave(&mut self) -> Vec<(N, F)> {
        let scope = self.scopes.pop();
        let mask = self.buckets.len() - 1;
        for binding in self.bindings.drain(scope.as_ref().map_or(0, |scope| scope.first)..).rev() {
            self.buckets[binding.hash as usize & mask] = binding.older;
        }
        match scope {
            Some(Scope { hidden: None, .. }) => Vec::new(),
            Some(Scope { hidden: Some(outer), .. }) => {
                let undefined = self.take_pending();
                (self.floor, self.forwards) = outer;
                undefined
            }
            None => self.take_pending(),
        }
    }

    /// Removes the names that wait for their definitions, in the order of their first uses.
    pub(crate) fn take_pending(&mut self) -> Vec<(N, F)> {
        if self.forwards.is_empty() {
            return Vec::new();
        }
        let mut undefined: Vec<_> = std::mem::take(&mut self.forwards).into_iter().collect();
        sort_by_key(&mut undefined, |(_, (rank, _))| *rank);
        undefined.into_iter().map(|(name, (_, placeholder))| (name, placeholder)).collect()
    }

    #[inline(always)]
    fn hash(&self, name: &N) -> u32 {
        // `hash_one` is not inlined.
        let mut hasher = self.hasher.build_hasher();
        name.hash(&mut hasher);
        std::hash::Hasher::finish(&hasher) as u32
    }

    #[inline(always)]
    fn find(&self, name: &N, hash: u32) -> Option<usize> {
        let mut index = self.buckets[hash as usize & (self.buckets.len() - 1)];
        while index >= self.floor {
            let binding = self.bindings.get(index as usize)?;
            if binding.hash == hash && binding.name == *name {
                return Some(index as usize);
            }
            index = binding.older;
        }
        None
    }

    /// What `name` means here.
    #[inline(always)]
    pub fn get(&self, name: &N) -> Option<&T> {
        self.find(name, self.hash(name)).map(|index| &self.bindings[index].value)
    }

    /// Binds `name` in the innermost scope, and returns its placeholder if it was used earlier.
    ///
    /// # Errors
    /// If the name is already visible, nothing changes and its meaning is returned.
    #[inline(always)]
    pub fn define(&mut self, name: N, value: T) -> Result<Option<F>, &T> {
        let hash = self.hash(&name);
        match self.find(&name, hash) {
            Some(index) => Err(&self.bindings[index].value),
            None => Ok(self.bind(name, value, hash)),
        }
    }

    /// What `name` means here. If nothing, it is bound to what `make` gives.
    #[inline(always)]
    pub(crate) fn get_or_define(&mut self, name: N, make: impl FnOnce() -> T) -> &mut T {
        let hash = self.hash(&name);
        let index = self.find(&name, hash).unwrap_or_else(|| {
            self.bind(name, make(), hash);
            self.bindings.len() - 1
        });
        &mut self.bindings[index].value
    }

    /// Like [`define`](Self::define), but hides an earlier meaning of `name` until the scope ends.
    pub fn shadow(&mut self, name: N, value: T) -> Option<F> {
        let hash = self.hash(&name);
        self.bind(name, value, hash)
    }

    #[inline(always)]
    fn bind(&mut self, name: N, value: T, hash: u32) -> Option<F> {
        let forward = if self.forwards.is_empty() { None } else { self.take_forward(&name) };
        if self.bindings.len() * 2 >= self.buckets.len() {
            self.grow();
        }
        let bucket = hash as usize & (self.buckets.len() - 1);
        let older = std::mem::replace(&mut self.buckets[bucket], self.bindings.len() as u32);
        self.bindings.push(Binding { name, value, hash, older });
        forward
    }

    #[inline(never)]
    fn take_forward(&mut self, name: &N) -> Option<F> {
        self.forwards.remove(name).map(|(_, placeholder)| placeholder)
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![NONE; self.buckets.len() * 4];
        let mask = self.buckets.len() - 1;
        for (index, binding) in self.bindings.iter_mut().enumerate() {
            let head = &mut self.buckets[binding.hash as usize & mask];
            binding.older = std::mem::replace(head, index as u32);
        }
    }

    /// The placeholder for `name`, which is not defined yet; `make` makes it at the first use.
    pub fn forward(&mut self, name: N, make: impl FnOnce() -> F) -> &mut F {
        self.forward_count += 1;
        &mut self.forwards.entry(name).or_insert_with(|| (self.forward_count, make())).1
    }

    /// The placeholder for `name`, if it has been used and not defined.
    #[inline]
    pub fn pending(&self, name: &N) -> Option<&F> {
        self.forwards.get(name).map(|(_, placeholder)| placeholder)
    }

    /// Gives back the memory that a huge scope has left, if no name is bound.
    pub(crate) fn shrink(&mut self) {
        if self.bindings.is_empty() && self.buckets.len() > 1 << 12 {
            (self.bindings, self.buckets) = (Vec::new(), vec![NONE; 1 << 12]);
        }
    }

    /// Whether any name waits for its definition.
    pub(crate) fn has_pending(&self) -> bool {
        !self.forwards.is_empty()
    }

    /// The names in sight and their meanings, the latest first.
    pub fn visible(&self) -> impl Iterator<Item = (&N, &T)> {
        let visible = self.bindings[self.floor as usize..].iter().rev();
        visible.map(|binding| (&binding.name, &binding.value))
    }
}
