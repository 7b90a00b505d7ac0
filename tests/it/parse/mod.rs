//! The parser, on the built-in dialects.

mod entry_points;
mod errors;
mod hooks;
mod limits;
mod properties;
mod recording;
mod recovery;

mod repeated_types;
mod threads;

use xrcf_core::print::PrinterConfig;
use xrcf_core::{Context, Parsed, ParserConfig, Source, parse_source};

fn context() -> Context {
    Context::new(crate::registry())
}

fn text_of(parsed: &Parsed) -> String {
    parsed.root.display(&parsed.ir).to_string()
}

fn text_with_locations(parsed: &Parsed) -> String {
    parsed.root.to_text(&parsed.ir, PrinterConfig::new().debug_info(true))
}

/// The first line of each error, for a file called `t`.
fn errors(text: &(impl AsRef<[u8]> + ?Sized), config: ParserConfig<'_>) -> Vec<String> {
    let errors = parse_source(Source::new("t", text), config).err().unwrap_or_default();
    errors.iter().map(|error| error.to_string().lines().take(1).collect()).collect()
}
