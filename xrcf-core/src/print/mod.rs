//! Writes IR as MLIR text.
//!
//! - The text is MLIR 22's, byte for byte.
//! - It never depends on hash order or on the number of threads.
//! - No depth of nesting overflows the stack.

mod aliases;
mod attrs;
mod cache;
mod config;
mod display;
mod elements;
mod entity;
mod gaps;
pub(crate) mod hooks;
mod locations;
mod op;
mod printer;
mod resources;
mod standalone;
mod types;

pub(crate) use cache::TextCache;
pub use config::PrinterConfig;
pub(crate) use hooks::{AttrAliasHook, PrintAttrHook, PrintTypeHook, TypeAliasHook};
pub(crate) use op::{
    ArgumentNamesHook, CanPrintOpHook, MisreadHook, PrintOp, PrintOpHook, ResultNamesHook,
};
pub use op::{NameHints, OpPrinter, RegionStyle};
pub use printer::Printer;
pub(crate) use standalone::Standalone;
