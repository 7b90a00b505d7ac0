//! MLIR's bytecode. Versions 0 to 6 are read, and 6 is written.
//!
//! - Every entry point of the parser that reads ops takes bytecode as well as text.
//!   [`Op::write_bytecode`](crate::Op::write_bytecode) writes it.
//! - A dialect needs no code: its ops are encoded from their definitions as ODS encodes them, and
//!   its types and attributes as their text. [`BytecodeDialect`] is for the rest.
//! - No size in a file is trusted, and the parser's [`Limits`](crate::parse::Limits) hold.
//!
//! ```
//! use xrcf_core::{Context, Registry, Source, parse_source};
//!
//! let cx = Context::new(Registry::new());
//! let module = parse_source("module @m {}", &cx)?;
//! let mut bytes = Vec::new();
//! module.root.write_bytecode(&module.ir, &mut bytes)?;
//!
//! let copy = parse_source(Source::new("m.mlirbc", &bytes), &cx)?;
//! assert_eq!(copy.root.symbol_name(&copy.ir), Some(cx.name("m")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dialect;
mod format;
mod properties;
mod read;
mod write;

pub use dialect::{BytecodeDialect, NativeProperty};
pub use read::decoder::Decoder;
pub(crate) use read::read;
pub use write::encoder::Encoder;

/// Whether `bytes` start as bytecode does.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(format::MAGIC)
}
