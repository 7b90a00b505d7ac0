//! A language server for MLIR in whatever dialects a registry holds.
//!
//! - It needs nothing from a dialect's author: what it knows comes from the parser and the op tables.
//! - Only this crate knows the Language Server Protocol, and none of that shows in its API.
//! - No message ends it but `exit`: a malformed or unknown one is answered with an error.

mod analysis;
mod document;
mod edits;
mod excerpt;
mod features;
mod protocol;
mod server;
mod text;

pub use server::{Ending, serve};
