//! Functions for what WebAssembly has no instruction for. A module gets those that it calls.

use std::collections::BTreeSet;
use std::fmt::Display;

pub(crate) type Helpers = BTreeSet<Helper>;

/// One of those functions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Helper {
    Remainder,
    HighProduct,
    Demote,
    Allocate,
    Free,
    Push,
}

impl Helper {
    /// The code that calls it, which adds it to `helpers`.
    pub fn call(self, arguments: impl Display, helpers: &mut Helpers) -> String {
        helpers.insert(self);
        let name = match self {
            Self::Remainder => "remainder",
            Self::HighProduct => "high_product",
            Self::Demote => "demote",
            Self::Allocate => "allocate",
            Self::Free => "free",
            Self::Push => "push",
        };
        format!("(call $:{name} {arguments})")
    }

    pub fn definition(self) -> &'static str {
        match self {
            Self::Remainder => include_str!("runtime/remainder.wat"),
            Self::HighProduct => include_str!("runtime/high_product.wat"),
            Self::Demote => include_str!("runtime/demote.wat"),
            Self::Allocate => include_str!("runtime/allocate.wat"),
            Self::Free => include_str!("runtime/free.wat"),
            Self::Push => include_str!("runtime/push.wat"),
        }
    }
}
