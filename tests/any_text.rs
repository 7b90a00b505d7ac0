//! What has to hold for any input at all. The fuzzer and the property tests search for exceptions.

use std::sync::{Arc, LazyLock};

use xrcf_core::parse::{AsmParserState, parse_partial};
use xrcf_core::print::PrinterConfig;
use xrcf_core::{Context, ParserConfig, Registry, Source, parse_source};

static REGISTRY: LazyLock<Arc<Registry>> = LazyLock::new(|| Arc::new(crate::registry()));

const FORMS: [PrinterConfig; 3] = [
    PrinterConfig::new(),
    PrinterConfig::new().generic(true),
    PrinterConfig::new().debug_info(true),
];

/// The text in each of the [`FORMS`], or the first error.
fn reprint(text: &[u8], state: Option<&mut AsmParserState>) -> Result<[Vec<u8>; 3], String> {
    let cx = Context::new(REGISTRY.clone());
    let mut config = ParserConfig::new(&cx).allow_unregistered(true);
    if let Some(state) = state {
        config = config.record(state);
    }
    let parsed = parse_source(Source::new("t", text), config).map_err(|error| error.to_string())?;
    Ok(FORMS.map(|form| {
        let mut printed = Vec::new();
        parsed.root.write_to(&parsed.ir, form, &mut printed).expect("a vector takes any text");
        printed
    }))
}

/// `text` as bytecode, unless it is invalid or the format cannot hold it.
pub fn to_bytecode(text: &[u8]) -> Option<Vec<u8>> {
    let cx = Context::new(REGISTRY.clone());
    let parsed =
        parse_source(Source::new("t", text), ParserConfig::new(&cx).allow_unregistered(true))
            .ok()?;
    let mut bytes = Vec::new();
    parsed.root.write_bytecode(&parsed.ir, &mut bytes).ok().map(|()| bytes)
}

/// Reads and verifies `bytes`, which start as bytecode does, and writes them again.
///
/// # Panics
/// If what is written cannot be read back, or then prints otherwise.
pub fn check_any_bytecode(bytes: &[u8]) {
    if let (Ok(printed), Some(again)) = (reprint(bytes, None), to_bytecode(bytes)) {
        assert!(reprint(&again, None).as_ref() == Ok(&printed), "writing changes the module");
    }
}

/// Parses, verifies and prints `text` in every way.
///
/// # Panics
/// If recording or recovery changes the verdict, or if something written cannot be read back.
pub fn check_any_text(text: &[u8]) {
    let mut state = AsmParserState::new();
    let plain = reprint(text, None);
    assert!(plain == reprint(text, Some(&mut state)), "recording changes the outcome");

    let cx = Context::new(REGISTRY.clone());
    let config = ParserConfig::new(&cx).allow_unregistered(true).recover(true).record(&mut state);
    let (partial, errors) = parse_partial(Source::new("t", text), config);
    assert_eq!(plain.is_ok(), errors.is_empty(), "recovery changes the verdict: {errors}");
    partial.root.to_text(&partial.ir, PrinterConfig::new().generic(true));

    for printed in plain.iter().flatten() {
        if let Err(error) = reprint(printed, None) {
            panic!("cannot read back:\n{}\n{error}", String::from_utf8_lossy(printed));
        }
    }
}
