//! The four handles.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::storage::Link;

/// An [`Op`], [`Block`], [`Region`] or [`Value`]: what a [`HandleMap`](super::HandleMap) is keyed by.
pub trait Handle: Copy + Eq + Hash + sealed::Place {}

pub(super) mod sealed {
    pub trait Place {
        /// The arena, and the slot in it.
        fn place(self) -> (u32, usize);
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $name {
            pub(super) arena: u32,
            pub(super) link: Link,
        }

        impl Handle for $name {}

        impl sealed::Place for $name {
            #[inline]
            fn place(self) -> (u32, usize) {
                (self.arena, self.link.slot())
            }
        }

        impl Hash for $name {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                state.write_u64(u64::from(self.arena) << 32 | u64::from(self.link.bits()));
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({}.{})", stringify!($name), self.arena & 0xFFFF, self.link.slot())
            }
        }
    )*};
}

handles! {
    /// An operation of any kind.
    Op;
    /// A list of ops, with arguments.
    Block;
    /// A list of blocks that belongs to an op.
    Region;
    /// The result of an op, or the argument of a block.
    Value;
}

#[cold]
#[track_caller]
pub(super) fn erased(handle: impl fmt::Debug) -> ! {
    panic!("{handle:?} was used after it was erased")
}
