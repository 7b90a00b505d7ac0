//! Define MLIR dialects in plain Rust.

// The macros name this crate by its absolute path, here as everywhere.
extern crate self as xrcf_core;

pub mod affine;
pub mod attrs;
pub mod context;
pub mod diagnostic;
pub mod ir;
pub mod num;
pub mod parse;
pub mod print;
pub mod types;
pub mod verify;

pub use context::{AttrDef, Attribute, Context, Dialect, Location, Name, Registry, Type, TypeDef};
pub use diagnostic::{Diagnostic, Diagnostics, Result};
pub use ir::{Block, BlockPoint, Builder, InsertPoint, Ir, Op, OpState, Region, Value};
pub use parse::{Parsed, ParserConfig, Source, parse_file, parse_source};
