//! The extensions by which dialects print their types and attributes.

use std::borrow::Cow;

use super::Printer;
use crate::context::{Attribute, Context, Type};

/// Prints what follows the mnemonic of a type.
#[derive(Clone, Copy, Debug)]
pub struct PrintTypeHook(pub fn(&mut Printer<'_>, Type));

/// Prints what follows the mnemonic of an attribute.
#[derive(Clone, Copy, Debug)]
pub struct PrintAttrHook(pub fn(&mut Printer<'_>, Attribute));

/// Names the alias of a type, without the `!`. The printer adds a number if the name is taken.
#[derive(Clone, Copy, Debug)]
pub struct TypeAliasHook(pub fn(&Context, Type) -> Option<Cow<'static, str>>);

/// Names the alias of an attribute, without the `#`. The printer adds a number if the name is
/// taken. Without this extension, a kind that prints as an alias is named after its mnemonic.
#[derive(Clone, Copy, Debug)]
pub struct AttrAliasHook(pub fn(&Context, Attribute) -> Option<Cow<'static, str>>);
