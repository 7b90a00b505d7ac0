//! Define MLIR dialects in plain Rust.
