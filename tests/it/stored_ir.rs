//! The text that releases wrote, in `compat/ir/RELEASE`, still reads and loses nothing.
//!
//! `NAME.mlir` and `NAME.generic.mlir` hold the same modules. For a new release, add a folder:
//!
//! ```sh
//! xrcf doc --examples NAME | xrcf opt --split-input-file -o NAME.mlir
//! xrcf opt --split-input-file --mlir-print-op-generic NAME.mlir -o NAME.generic.mlir
//! ```

use std::fs;
use std::path::{Path, PathBuf};

use xrcf_core::parse::{SPLIT_MARKER, tokenize};
use xrcf_core::print::PrinterConfig;
use xrcf_core::{Context, Parsed, ParserConfig, Source, parse_source};

fn context() -> Context {
    Context::new(crate::registry())
}

/// The files in generic form, of all releases.
fn generic_files() -> Vec<PathBuf> {
    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let releases = entries(Path::new(env!("CARGO_MANIFEST_DIR")).join("compat").join("ir"));
    let files = releases.flat_map(entries);
    files.filter(|file| file.to_string_lossy().ends_with(".generic.mlir")).collect()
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
            // A later release may print more, such as a new attribute with its default.
            let mut kept = tokens(now);
            let lost = tokens(stored).find(|token| !kept.any(|other| other == *token));
            assert_eq!(lost, None, "{}:{stored}\nis now\n{now}", file.display());
        }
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
