//! Inputs that cover the text format: what xrcf makes of them, and that MLIR makes the same.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use insta::assert_snapshot;
use xrcf_core::parse::SPLIT_MARKER;
use xrcf_core::print::PrinterConfig;
use xrcf_core::{Context, Diagnostics, ParserConfig, Source, parse_source};

const FILES: &str = include_str!("../corpus/files.mlir");

fn attributes() -> impl Iterator<Item = &'static str> {
    include_str!("../corpus/attributes.txt").lines().filter(|line| !line.starts_with("//"))
}

fn on_an_op(attribute: &str) -> String {
    format!("\"x.op\"() {{v = {attribute}}} : () -> ()\n")
}

fn texts() -> impl Iterator<Item = String> {
    attributes().map(on_an_op).chain(FILES.split(SPLIT_MARKER).map(String::from))
}

fn print(source: Source<'_>, config: PrinterConfig) -> Result<String, Diagnostics> {
    let cx = Context::new(crate::registry());
    let parsed = parse_source(source, ParserConfig::new(&cx).allow_unregistered(true))?;
    Ok(parsed.root.to_text(&parsed.ir, config))
}

#[test]
fn types_and_attributes() {
    let mut report = String::new();
    for attribute in attributes() {
        let local = PrinterConfig::new().local_scope(true);
        let printed = print(Source::new("t", &on_an_op(attribute)), local);
        let outcome = match &printed {
            Ok(text) => &text[text.find("v = ").unwrap() + 4..text.rfind("} : ()").unwrap()],
            Err(errors) => &format!("error: {}", errors.iter().next().unwrap().message()),
        };
        let outcome = if outcome == attribute { "the same" } else { outcome };
        writeln!(report, "{attribute}\n=> {outcome}").unwrap();
    }
    assert_snapshot!(report);
}

#[test]
fn files() {
    let outcome = |chunk: Source<'_>| {
        let config = PrinterConfig::new().debug_info(FILES[chunk.range()].contains("#early"));
        print(chunk, config).unwrap_or_else(|errors| format!("{errors}\n"))
    };
    let outcomes: Vec<_> = Source::new("t", FILES).split(SPLIT_MARKER).map(outcome).collect();
    assert_snapshot!(outcomes.join("\n"));
}

#[test]
fn what_is_printed_reads_back() {
    texts().for_each(|text| xrcf_tests::check_any_text(text.as_bytes()));
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn mlir_prints_the_same_or_fails_on_the_same_line() {
    let plain = PrinterConfig::new();
    let modes = [
        ("--mlir-disable-threading", plain),
        ("--mlir-print-op-generic", plain.generic(true)),
        ("--mlir-print-debuginfo", plain.debug_info(true)),
        ("--mlir-print-local-scope", plain.local_scope(true)),
        ("--mlir-elide-elementsattrs-if-larger=2", plain.elide_elements_above(Some(2))),
    ];
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/corpus.mlir");
    for text in texts() {
        fs::write(path, &text).unwrap();
        for (flag, config) in modes {
            let arguments = [path, flag, "--allow-unregistered-dialect"];
            let mlir = Command::new("mlir-opt-22").args(arguments).output().unwrap();
            let [output, messages] =
                [&mlir.stdout, &mlir.stderr].map(|it| String::from_utf8_lossy(it));
            match print(Source::new(path, &text), config) {
                Ok(ours) => assert_eq!(ours.trim_end(), output.trim_end(), "{flag}\n{messages}"),
                Err(errors) => {
                    let line = errors.iter().next().unwrap().position().unwrap().line;
                    assert!(messages.starts_with(&format!("{path}:{line}:")), "{errors}\n{text}");
                    break;
                }
            }
        }
    }
}
