//! Writes a module as LLVM IR text.
//!
//! - Each op writes itself, through [`ExportOp`] or [`ExportConstant`].
//! - Top-level ops are written on threads. They leave holes for all that is numbered across the
//!   module, and those are filled in order, so the text is the same for any number of threads.
//! - Whatever comes from the input is escaped: no name or string can be read as syntax.

mod attributes;
mod blobs;
mod body;
mod checks;
mod constant;
mod emitter;
mod fold;
mod layout;
mod module;
mod nodes;
mod ops;
mod pieces;
mod signatures;
mod types;

use xrcf_core::ir::parallel;
use xrcf_core::prelude::*;

pub use constant::Literal;
pub use emitter::{Emitter, Temporary};
pub(crate) use ops::register;
pub use pieces::{Global, Label, List, Metadata, Piece, Quoted, WithType};
pub use signatures::is_valid_intrinsic;

/// How [`export`] writes a module.
#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    line_tables: bool,
    arrays_as_bytes: bool,
}

impl ExportOptions {
    /// Gives each function without debug information a line table, made from the locations of its
    /// ops, so that a debugger can step through the source.
    #[must_use]
    pub fn line_tables(mut self, enabled: bool) -> Self {
        self.line_tables = enabled;
        self
    }

    /// Writes a large, aligned global array of numbers, such as a network's weights, as a string of
    /// bytes. That is far shorter and quicker to read, but changes the type of the global.
    #[must_use]
    pub fn arrays_as_bytes(mut self, enabled: bool) -> Self {
        self.arrays_as_bytes = enabled;
        self
    }
}

/// The LLVM IR text of `root`, which is a verified module.
///
/// # Errors
/// At the first op that LLVM IR has no form for.
pub fn export(ir: &Ir, root: Op, options: &ExportOptions) -> Result<String, Diagnostics> {
    Ok(parallel::with_large_stack(|| module::Module::new(ir, root, options)?.write())?
        .into_string())
}

/// Writes what [`export`] gives, without a copy of all of it, or the text of large constants, in memory.
///
/// # Errors
/// Those of [`export`], before anything has been written. The inner result is that of writing.
pub fn export_to(
    ir: &Ir,
    root: Op,
    options: &ExportOptions,
    out: &mut dyn std::io::Write,
) -> Result<std::io::Result<()>, Diagnostics> {
    Ok(parallel::with_large_stack(|| module::Module::new(ir, root, options)?.write())?
        .write_to(out))
}

/// An op that can be written as LLVM IR: as instructions if it is in a function, and otherwise as
/// something at the top level.
#[interface]
pub trait ExportOp {
    /// Writes the op. It has to [define](Emitter::define) each of its results, and it cannot start
    /// a new block.
    fn export(self, ir: &Ir, out: &mut Emitter<'_>) -> Result;
}

/// An op whose one result is a constant of LLVM, which is written wherever it is used.
#[interface(needs(operands = 0, results = 1))]
pub trait ExportConstant {
    /// Writes the constant, without its type.
    fn export_constant(self, ir: &Ir, out: &mut Emitter<'_>) -> Result;
}
