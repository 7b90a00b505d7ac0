//! The body of a type or attribute that is identified by its name.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::context::Children;

/// A field that is filled in after its owner has been interned, so that it can refer to its owner.
///
/// It takes no part in equality or hashing: the owner's other fields, such as a name, are its
/// identity. Intern the owner with an empty field, then [`set`](Self::set) the field of the
/// interned value. Walks over children do not enter it, so they end on recursive types.
pub struct SetOnce<T>(OnceLock<Arc<OnceLock<T>>>);

impl<T> SetOnce<T> {
    /// What clones share. It is made late, since most owners are made only to be looked up.
    fn cell(&self) -> &Arc<OnceLock<T>> {
        self.0.get_or_init(Arc::default)
    }

    /// The value, if it has been set.
    pub fn get(&self) -> Option<&T> {
        self.0.get()?.get()
    }

    /// Sets the value. Setting it again to an equal value does nothing.
    ///
    /// # Errors
    /// Gives the earlier value if that differs.
    pub fn set(&self, value: T) -> Result<(), &T>
    where
        T: PartialEq,
    {
        let Err(value) = self.cell().set(value) else { return Ok(()) };
        self.get().filter(|earlier| **earlier != value).map_or(Ok(()), Err)
    }
}

impl<T> Default for SetOnce<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Clone for SetOnce<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(self.cell()).into())
    }
}

impl<T> PartialEq for SetOnce<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for SetOnce<T> {}

impl<T> Hash for SetOnce<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T> Children for SetOnce<T> {}

impl<T: fmt::Debug> fmt::Debug for SetOnce<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SetOnce").field(&self.get()).finish()
    }
}
