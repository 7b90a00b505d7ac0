//! Evaluates TableGen into records. It knows nothing of MLIR.
//!
//! - The parser resolves each name, and runs each top-level statement as soon as it has read it.
//! - The fields of a record and the arguments of a class are evaluated when they are first needed,
//!   which gives TableGen's late binding.
//! - Every step and every value counts against a limit, so no input hangs or fills the memory.

mod ast;
mod eval;
mod lexer;
mod parse;
mod preprocess;
mod records;
mod sources;
mod symbols;
mod value;

use std::path::{Path, PathBuf};

pub use records::{Record, Records};
pub use value::{Argument, Dag, List, RecordId, Value};

use crate::Error;

/// How deeply a value or a statement can be nested in the text.
const MAX_NESTING: usize = 2_000;
/// How deeply evaluation can recurse.
const MAX_DEPTH: usize = 10_000;
/// How many steps evaluation can take; making a value takes one for each of its elements.
const MAX_STEPS: u64 = 30_000_000;
/// How deeply files can include each other.
const MAX_INCLUDES: usize = 100;

/// Evaluates `files` in order, as if one file included them all.
///
/// An `include` is looked for in the current folder, in each of `include_dirs`, and beside the
/// file that has it.
pub fn evaluate(files: &[impl AsRef<Path>], include_dirs: &[PathBuf]) -> Result<Records, Error> {
    let files: Vec<&Path> = files.iter().map(AsRef::as_ref).collect();
    crate::on_large_stack(|| parse::run(&files, include_dirs))
}
