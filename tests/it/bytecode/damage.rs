//! A damaged or extreme file gets an error that names the cause and the offset.

use xrcf_core::parse::Limits;
use xrcf_core::prelude::*;
use xrcf_core::{ParserConfig, Source, parse_source};
use xrcf_tests::check_any_bytecode;

use super::{SAMPLE, text_of, written};

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let bytes = written(SAMPLE);
    for length in 4..bytes.len() {
        let error = text_of(&bytes[..length]).unwrap_err();
        assert!(
            error.contains("cannot read the bytecode at offset") && error.contains("cut short"),
            "{error}"
        );
    }
}

#[test]
fn no_wrong_byte_causes_a_panic() {
    let bytes = written(SAMPLE);
    for (at, wrong) in (4..bytes.len()).map(|at| (at, [0, 3, bytes[at] ^ 2][at % 3])) {
        let mut damaged = bytes.clone();
        damaged[at] = wrong;
        check_any_bytecode(&damaged);
    }
}

#[test]
fn a_newer_version_is_named() {
    let error = text_of(b"ML\xEFR\x0Flater\0").unwrap_err();
    assert!(error.contains("at offset 4: it has version 7, but the newest known is 6"), "{error}");
}

fn error_with(bytes: &[u8], config: impl FnOnce(ParserConfig<'_>) -> ParserConfig<'_>) -> String {
    let cx = Context::new(Registry::new());
    parse_source(Source::new("t", bytes), config(ParserConfig::new(&cx))).unwrap_err().to_string()
}

#[test]
fn an_unknown_dialect_passes_only_if_it_is_allowed_to_and_can() {
    let error = error_with(&written(SAMPLE), |config| config);
    assert!(error.contains("the dialect `x` is not registered"), "{error}");
    let error = error_with(&written("%a = arith.constant 1 : i8"), |config| {
        config.allow_unregistered(true)
    });
    assert!(
        error.contains("the properties of 'arith.constant' are encoded by its definition"),
        "{error}"
    );
}

#[test]
fn the_limits_of_the_parser_hold() {
    let mut limits = Limits::default();
    limits.nesting = 3;
    for deep in
        ["module { module { module { module {} } } }", "module attributes {x.a = [[[[1]]]]} {}"]
    {
        let error = error_with(&written(deep), |config| config.limits(limits));
        assert!(error.contains("nested deeper than the limit of 3 levels"), "{error}");
    }

    let mut ir = Ir::new(&Context::new(Registry::new()));
    let (module, mut bytes) = (ModuleOp::new(&mut ir), Vec::new());
    let huge = (0..60).fold(Attribute::unit(&ir), |half, _| Attribute::array(&ir, [half, half]));
    module.set_attr(&mut ir, "x.huge", huge);
    module.write_bytecode(&ir, &mut bytes).unwrap();
    let error = error_with(&bytes, |config| config);
    assert!(error.contains("expands beyond the limit"), "{error}");
}
