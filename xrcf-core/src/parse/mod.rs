//! Reads MLIR's text. Knows no dialect: ops, types and attributes bring their own syntax.
//!
//! - Bad input gets a located error, on the line where MLIR reports it. Within the [`Limits`] the
//!   parser overflows no stack, and its time and memory are linear in the text.
//! - The IR and the errors are the same for any number of threads.
//! - [`parse_source`] and its kin are the entry points. [`Parser`] and [`OpParser`] are what
//!   hand-written syntax and custom directives work with.

mod affine;
mod aliases;
mod attempt;
mod attributes;
mod config;
mod dialect;
mod elements;
mod entry;
mod label;
mod lexer;
mod literals;
mod locations;
mod op_names;
mod op_parser;
mod operation;
mod parser;
pub(crate) mod record;
mod recovery;
mod regions;
mod repeats;
mod resources;
mod scopes;
mod state;
mod successors;
mod threads;
mod types;
mod values;

pub use config::{Limits, ParserConfig, SPLIT_MARKER, Source};
pub(crate) use dialect::{ParseAttrHook, ParseTypeHook};
pub use entry::{
    Parsed, parse_attribute, parse_file, parse_into_block, parse_partial, parse_source, parse_type,
    parse_with,
};
pub use lexer::{Span, Token, tokenize};
pub use op_parser::OpParser;
pub(crate) use op_parser::ParseOpHook;
pub use parser::{Checkpoint, Parser};
pub use scopes::Scopes;
pub use state::{AsmParserState, Definition, Entity, OpRecord};
pub use values::{Argument, ValueUse};
