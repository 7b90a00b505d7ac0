//! A derived type or attribute as data.

use std::sync::OnceLock;

use super::format::DefFormat;
use crate::constraints::Constraint;
use crate::context::Tokens;

/// The parameters and the syntax of a type or attribute.
#[derive(Debug)]
pub struct DefSchema {
    format: Option<&'static str>,
    params: &'static [ParamInfo],
    cases: &'static [&'static str],
    /// What each parameter starts with, and then each use of a custom directive.
    pub(super) first_sets: &'static [Tokens],
    pub(super) cell: OnceLock<DefFormat>,
}

impl DefSchema {
    #[doc(hidden)]
    pub const fn __new(
        format: Option<&'static str>,
        params: &'static [ParamInfo],
        cases: &'static [&'static str],
        first_sets: &'static [Tokens],
    ) -> Self {
        Self { format, params, cases, first_sets, cell: OnceLock::new() }
    }

    /// The format of what follows the mnemonic, unless the syntax is written by hand.
    pub fn format(&self) -> Option<&'static str> {
        self.format
    }

    /// The parameters, as declared.
    pub fn params(&self) -> &'static [ParamInfo] {
        self.params
    }

    /// The keywords, if this is an enum or a set of flags.
    pub fn cases(&self) -> &'static [&'static str] {
        self.cases
    }
}

/// Describes a parameter of a type or attribute.
#[derive(Debug)]
pub struct ParamInfo {
    pub(super) field: &'static str,
    name: &'static str,
    rust_type: &'static str,
    doc: &'static str,
    is_optional: bool,
    is_self_type: bool,
    constraint: Constraint,
}

impl ParamInfo {
    #[doc(hidden)]
    pub const fn __new(
        [field, name, rust_type, doc]: [&'static str; 4],
        is_optional: bool,
        is_self_type: bool,
        constraint: Constraint,
    ) -> Self {
        Self { field, name, rust_type, doc, is_optional, is_self_type, constraint }
    }

    /// The name in the text.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The type of the field, as its author wrote it.
    pub fn rust_type(&self) -> &'static str {
        self.rust_type
    }

    /// The documentation, as Markdown.
    pub fn doc(&self) -> &'static str {
        self.doc
    }

    /// The attributes that could stand for it: an integer attribute for a `u32`, and so on.
    pub fn constraint(&self) -> Constraint {
        self.constraint
    }

    /// Whether the text may leave it out.
    pub fn is_optional(&self) -> bool {
        self.is_optional
    }

    /// Whether it is the attribute's type, which is written after it.
    pub fn is_self_type(&self) -> bool {
        self.is_self_type
    }
}
