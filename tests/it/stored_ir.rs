//! The text and the bytecode that releases wrote, in `compat/ir/RELEASE`, still reads and loses nothing.
//!
//! `NAME.mlir` and `NAME.generic.mlir` hold the same modules. For a new release, add a folder:
//!
//! ```sh
//! xrcf doc --examples NAME | xrcf opt --split-input-file -o NAME.mlir
//! xrcf opt --split-input-file --mlir-print-op-generic NAME.mlir -o NAME.generic.mlir
//! ```
//!
//! `NAME.mlirbc` is bytecode, and `NAME.mlirbc.txt` what it printed as, generic and with locations.

use std::fs;
use std::path::{Path, PathBuf};

use xrcf_core::parse::{SPLIT_MARKER, tokenize};
use xrcf_core::print::PrinterConfig;
use xrcf_core::{Context, Parsed, ParserConfig, Source, parse_source};

fn context() -> Context {
    Context::new(crate::registry())
}

fn generic_files() -> Vec<PathBuf> {
    files_ending(".generic.mlir")
}

/// The files of all releases.
fn files_ending(suffix: &str) -> Vec<PathBuf> {
    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let releases = entries(Path::new(env!("CARGO_MANIFEST_DIR")).join("compat").join("ir"));
    let files = releases.flat_map(entries);
    files.filter(|file| file.to_string_lossy().ends_with(suffix)).collect()
}

/// Each module of a stored file, as it prints now in the generic form.
fn reprinted(file: &Path) -> Vec<String> {
    let (name, text) = (file.to_string_lossy(), fs::read_to_string(file).unwrap());
    let (cx, has_locations) = (context(), text.contains(" loc("));
    let reprint = |source| {
        let config = ParserConfig::new(&cx).allow_unregistered(name.contains("builtin-syntax"));
        let Parsed { ir, root, .. } = parse_source(source, config).unwrap();
        root.to_text(&ir, PrinterConfig::new().generic(true).debug_info(has_locations))
    };
    Source::new(&name, &text).split(SPLIT_MARKER).map(reprint).collect()
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    tokenize(text.as_bytes()).map(|token| &text[token.span.range()])
}

#[test]
fn stored_text_reads_and_loses_nothing() {
    for file in generic_files() {
        let (stored, now) = (fs::read_to_string(&file).unwrap(), reprinted(&file));
        let custom = file.with_extension("").with_extension("mlir");
        assert_eq!(reprinted(&custom), now, "{}", custom.display());
        assert_eq!(stored.split(SPLIT_MARKER).count(), now.len());
        for (stored, now) in stored.split(SPLIT_MARKER).zip(&now) {
            assert!(tokens(stored).eq(tokens(now)), "{}:{stored}\nis now\n{now}", file.display());
        }
    }
}

#[test]
fn stored_bytecode_reads_and_loses_nothing() {
    let files = files_ending(".mlirbc");
    assert!(!files.is_empty());
    for file in files {
        let (cx, stored) =
            (context(), fs::read_to_string(file.with_extension("mlirbc.txt")).unwrap());
        let config = ParserConfig::new(&cx).allow_unregistered(true);
        let Parsed { ir, root, .. } = xrcf_core::parse_file(&file, config).unwrap();
        let now = root.to_text(&ir, PrinterConfig::new().generic(true).debug_info(true));
        assert!(tokens(&stored).eq(tokens(&now)), "{} is now\n{now}", file.display());
    }
}

#[test]
fn every_dialect_has_stored_text() {
    let files = generic_files();
    for dialect in context().registry().dialects() {
        let name = format!("{}.generic.mlir", dialect.name());
        assert!(files.iter().any(|file| file.ends_with(&name)), "there is no {name}");
    }
}
