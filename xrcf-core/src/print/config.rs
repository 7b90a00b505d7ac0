//! The options of printing.

/// How to print. The default is what `mlir-opt` does without flags.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PrinterConfig {
    pub(super) generic: bool,
    pub(super) debug_info: bool,
    pub(super) local_scope: bool,
    pub(super) skip_regions: bool,
    pub(super) elide_above: Option<usize>,
    pub(super) hex_above: Option<usize>,
    pub(super) threads: bool,
    /// Whether the ops around the printed one have to be checked before they are asked for names.
    pub(super) may_be_invalid: bool,
}

impl Default for PrinterConfig {
    fn default() -> Self {
        Self::new()
    }
}

impl PrinterConfig {
    /// Custom forms, with aliases and without locations.
    pub const fn new() -> Self {
        Self {
            generic: false,
            debug_info: false,
            local_scope: false,
            skip_regions: false,
            elide_above: None,
            hex_above: Some(100),
            threads: true,
            may_be_invalid: false,
        }
    }

    /// Prints every op in the generic form. Only that form is safe for IR that does not verify.
    pub const fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// Prints the locations of ops and block arguments.
    pub const fn debug_info(self, debug_info: bool) -> Self {
        Self { debug_info, ..self }
    }

    /// Prints the op alone: without aliases, resources or a last newline.
    pub const fn local_scope(self, local_scope: bool) -> Self {
        Self { local_scope, ..self }
    }

    /// Prints `{...}` for each region. The text cannot be read back.
    pub const fn skip_regions(self, skip_regions: bool) -> Self {
        Self { skip_regions, ..self }
    }

    /// Leaves out the data of constants that have more elements than this, unless they are splats.
    pub const fn elide_elements_above(self, count: Option<usize>) -> Self {
        Self { elide_above: count, ..self }
    }

    /// Prints constants that have more elements than this in hexadecimal. The default is 100.
    pub const fn hex_elements_above(self, count: Option<usize>) -> Self {
        Self { hex_above: count, ..self }
    }

    /// Lets large modules be printed on several threads. The text is the same either way.
    pub const fn threads(self, threads: bool) -> Self {
        Self { threads, ..self }
    }
}
