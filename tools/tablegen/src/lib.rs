//! Makes the crate of a dialect, from nothing or from MLIR's `.td` files. This is `xrcf new`.
//!
//! ```no_run
//! let summary = xrcf_tablegen::NewCrate::new("toy").from("ToyOps.td").include_dir("include").create()?;
//! println!("{summary}");
//! # Ok::<(), xrcf_tablegen::Error>(())
//! ```
//!
//! An import has three stages: [`td`] evaluates TableGen into records, `ods` reads those into a
//! model, and `write` writes the model as Rust.
//!
//! - It needs no LLVM. It does not depend on `xrcf-core` either; only what it writes does.
//! - Bad input gives an [`Error`], and never a panic or a hang. Nothing is written then.
//! - Text from a `.td` file becomes a comment, a string or a cleaned name, and never code.

mod cpp;
mod create;
mod error;
mod library;
mod model;
mod names;
mod ods;
pub mod td;
mod write;

pub use create::{Dependency, NewCrate};
pub use error::{Error, Place};

/// Runs `work` where it can recurse as deeply as the limits allow. Untouched stack costs nothing.
fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, work);
        let thread =
            thread.map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
