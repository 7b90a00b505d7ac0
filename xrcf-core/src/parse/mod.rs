//! Reads MLIR's text. Knows no dialect: ops, types and attributes bring their own syntax.
//!
//! - Bad input gets a located error, on the line where MLIR reports it. Within the [`Limits`] the
//!   parser overflows no stack, and its time and memory are linear in the text.
//! - The IR and the errors are the same for any number of threads.
//! - [`parse_source`] and its kin are the entry points. [`Parser`] and [`OpParser`] are what
//!   hand-written syntax and custom directives work with.

mod attrs;
mod config;
pub(crate) mod editor;
mod entry;
mod lexer;
mod literals;
pub(crate) mod op;
mod parser;
mod run;
mod scopes;
mod types;

pub use attrs::affine::AffineOperands;
pub(crate) use attrs::dialect::{ParseAttrHook, ParseTypeHook};
pub(crate) use attrs::resources::Identities;
pub(crate) use config::Options;
pub use config::{Limits, ParserConfig, SPLIT_MARKER, Source};
pub use editor::{AsmParserState, Definition, Entity, OpRecord};
pub use entry::{
    Parsed, parse_attribute, parse_file, parse_into_block, parse_partial, parse_source, parse_type,
    parse_with,
};
pub use lexer::{Span, Token, tokenize};
pub use op::OpParser;
pub(crate) use op::fields::{NamedArgument, ParsedFields};
pub use op::values::{Argument, ValueUse};
pub(crate) use op::{CompleteGenericHook, ParseOp, ParseOpHook};
pub(crate) use parser::abridged;
pub use parser::{Checkpoint, Parser};
pub(crate) use run::parse_entry;
pub use scopes::Scopes;
