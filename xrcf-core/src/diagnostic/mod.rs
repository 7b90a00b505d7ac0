//! Errors, warnings and remarks, and showing them with the source they point at.
//!
//! - A [`Diagnostic`] holds its file, line and column itself, so it outlives its context.
//! - Its first line is MLIR's: `file:line:column: error: message`.
//! - What is rendered stays short, however long the source line or the message.
//! - Nothing here depends on MLIR's syntax; a front end for another language can use all of it.

mod list;
mod message;
mod render;
mod source;

pub use list::Diagnostics;
pub use message::{Diagnostic, Severity, SourcePosition};
pub use render::Rendered;
pub use source::{SourceFile, SourceMap};

/// The result of anything that can fail with one [`Diagnostic`].
pub type Result<T = (), E = Diagnostic> = std::result::Result<T, E>;

/// The end of a message that proposes the candidate of which `word` is most likely a misspelling,
/// with `prefix` before it. It is empty if none is close. Case, `_` and `-` are ignored.
///
/// ```
/// # use xrcf_core::diagnostic::did_you_mean;
/// assert_eq!(did_you_mean("@", "mian", ["main", "helper"]), "; did you mean `@main`?");
/// assert_eq!(did_you_mean("@", "other", ["main", "helper"]), "");
/// ```
pub fn did_you_mean(
    prefix: &str,
    word: &str,
    candidates: impl IntoIterator<Item: AsRef<str>>,
) -> String {
    xrcf_format::did_you_mean(prefix, word, candidates)
}
