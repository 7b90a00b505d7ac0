//! The parser's and the printer's settings, and diagnostics.

use xrcf_core::diagnostic::{Severity, SourceFile, SourceMap};
use xrcf_core::parse::{AsmParserState, Limits, parse_into_block, parse_partial};
use xrcf_core::print::PrinterConfig;
use xrcf_core::{ParserConfig, Source};

use super::*;

#[test]
fn an_error_has_a_place_and_is_a_standard_error() {
    let text = "kit.mark\n  kit.mark %";
    let errors = parse_source(Source::new("a.mlir", text), &context()).unwrap_err();
    let position = errors[0].position().unwrap();
    assert_eq!((position.file.as_str(), position.line), ("a.mlir", 2));
    assert_eq!(errors[0].severity(), Severity::Error);
    let mut sources = SourceMap::new();
    sources.add(SourceFile::new("a.mlir", text));
    assert!(sources.render(&errors[0]).color(false).to_string().contains("kit.mark %"));
    let boxed: Box<dyn std::error::Error + Send + Sync> = errors.into();
    assert!(boxed.to_string().starts_with("a.mlir:2:"));
}

#[test]
fn the_parser_takes_settings() {
    let cx = &context();
    let reads = |text: &str, config: ParserConfig<'_>| parse_source(text, config).is_ok();
    let (foreign, invalid) = (r#""x.y"() : () -> ()"#, "kit.mark {kit.forbidden}");
    assert!(!reads(foreign, cx.into()) && !reads(invalid, cx.into()));
    assert!(reads(foreign, ParserConfig::new(cx).allow_unregistered(true)));
    assert!(reads(invalid, ParserConfig::new(cx).verify(false)));
    let mut limits = Limits::default();
    limits.nesting = 2;
    assert!(!reads("kit.mark {a = [[[[]]]]}", ParserConfig::new(cx).limits(limits)));

    let mut state = AsmParserState::new();
    let config = ParserConfig::new(cx).recover(true).record(&mut state);
    let (Parsed { mut ir, root, .. }, errors) = parse_partial("kit.mrak\nkit.mark", config);
    assert_eq!(errors.len(), 1);
    assert_eq!(state.op_at(10).unwrap().name.range(), 9..17);
    let block = root.get::<ModuleOp>(&ir).unwrap().body_block(&ir);
    parse_into_block(&mut ir, block, "kit.fence", cx).unwrap();
    assert_eq!(one_line(root.display(&ir)), "module { kit.mark kit.fence }");
}

#[test]
fn the_printer_takes_settings() {
    let Parsed { ir, root, .. } = parse(r#"kit.mark loc("a.kit":1:2)"#);
    let config = PrinterConfig::new().generic(true).debug_info(true).local_scope(true);
    let text = root.to_text(&ir, config);
    assert!(text.contains(r#""kit.mark"() : () -> () loc("a.kit":1:2)"#), "{text}");
    let mut bytes = Vec::new();
    root.write_to(&ir, config, &mut bytes).unwrap();
    assert_eq!(bytes, text.as_bytes());
}
