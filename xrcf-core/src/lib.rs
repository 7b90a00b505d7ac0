//! Define MLIR dialects in plain Rust.

pub mod num;
