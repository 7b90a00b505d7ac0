//! How a dialect's attribute tells its type.

use crate::context::{Attribute, Context, Type};

/// The extension of a dialect's attribute that has a type, which is written after it: `#d.a : i32`.
#[derive(Clone, Copy, Debug)]
pub struct AttrTypeHook(pub fn(&Context, Attribute) -> Type);
