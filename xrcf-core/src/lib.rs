//! Define MLIR dialects in plain Rust.

// The macros name this crate by its absolute path, here as everywhere.
extern crate self as xrcf_core;

pub mod affine;
pub mod attrs;
pub mod builtin;
pub mod constraints;
pub mod context;
pub mod define;
pub mod diagnostic;
pub mod interfaces;
pub mod ir;
pub mod num;
pub mod params;
pub mod parse;
pub mod pass;
pub mod prelude;
pub mod print;
pub mod reference;
pub mod rewrite;
pub mod transforms;
pub mod types;
pub mod verify;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use context::{AttrDef, Attribute, Context, Dialect, Location, Name, Registry, Type, TypeDef};
pub use define::OpDef;
pub use diagnostic::{Diagnostic, Diagnostics, Result};
pub use ir::{Block, BlockPoint, Builder, InsertPoint, Ir, Op, OpState, Region, Value};
pub use parse::{Parsed, ParserConfig, Source, parse_file, parse_source};
pub use xrcf_macros::{
    AttrDef, EnumAttr, TypeDef, attach, constraint, dialect, interface, op, op_group, pass,
    rewrites,
};
