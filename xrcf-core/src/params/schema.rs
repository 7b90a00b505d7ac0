//! A derived type or attribute as data, for documentation and export.

use crate::constraints::Description;

/// The facet that describes the parameters and the syntax of a derived type or attribute.
#[derive(Debug)]
pub struct DefSchema {
    format: Option<&'static str>,
    params: &'static [ParamInfo],
    cases: &'static [&'static str],
}

impl DefSchema {
    /// Describes what a derive has read.
    pub const fn new(
        format: Option<&'static str>,
        params: &'static [ParamInfo],
        cases: &'static [&'static str],
    ) -> Self {
        Self { format, params, cases }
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
    name: &'static str,
    rust_type: &'static str,
    doc: &'static str,
    optional: bool,
    describe: fn() -> Description,
}

impl ParamInfo {
    /// Describes what a derive has read.
    pub const fn new(
        name: &'static str,
        rust_type: &'static str,
        doc: &'static str,
        optional: bool,
        describe: fn() -> Description,
    ) -> Self {
        Self { name, rust_type, doc, optional, describe }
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

    /// The attribute that stands for it in IRDL.
    pub fn describe(&self) -> Description {
        (self.describe)()
    }

    /// Whether the text may leave it out.
    pub fn is_optional(&self) -> bool {
        self.optional
    }
}
