//! Checking a type or attribute before it is interned.

use super::Context;

/// Rules for the parameters of a type or attribute. The parser reports a breach where it stands, and
/// [`try_intern`](TryIntern::try_intern) returns it. `intern` and the verifier do not look.
pub trait Validate {
    /// Says what is wrong with the value, if anything is.
    fn validate(&self, cx: &Context) -> Result<(), String>;
}

/// Interns a type or attribute only if it is valid. The derives implement it, as do the builtin
/// ones that have rules.
pub trait TryIntern {
    /// [`Type`](crate::Type) or [`Attribute`](crate::Attribute).
    type Handle;

    /// The handle, or the message of the [`Validate`] impl.
    fn try_intern(self, cx: &Context) -> Result<Self::Handle, String>;
}
