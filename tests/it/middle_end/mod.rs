//! The analyses, the passes that rest on them, and changing IR by hand, on the built-in dialects.

mod analyses;
mod cleanup;
mod debug_info;
mod editing;
mod expansions;
mod inlining;
mod manager;
mod ranges;
mod slots;
mod variables;

use xrcf_core::prelude::*;
use xrcf_core::print::PrinterConfig;
use xrcf_core::{Parsed, ParserConfig, parse_source};

/// Functions that the examples may call without declaring them.
const EXTERNALS: &str = "func.func private @get() -> i32  func.func private @put(i32)\n";

#[track_caller]
fn parse(text: &str) -> Parsed {
    let mut registry = crate::registry();
    xrcf_core::transforms::register(&mut registry);
    let cx = Context::new(registry);
    let config = ParserConfig::new(&cx).allow_unregistered(true);
    parse_source(text, config).unwrap_or_else(|errors| panic!("{errors}\n{text}"))
}

fn print(module: &Parsed) -> String {
    module.root.to_text(&module.ir, PrinterConfig::new())
}

#[track_caller]
fn apply(passes: &str, module: &mut Parsed) {
    let mut pipeline = Pipeline::new();
    pipeline.add_text(module.ir.registry(), passes).unwrap();
    let warnings = pipeline.run(&mut module.ir, module.root).unwrap_or_else(|it| panic!("{it}"));
    assert!(warnings.is_empty(), "{warnings}");
}

#[track_caller]
fn transformed(passes: &str, text: &str) -> Parsed {
    let mut module = parse(text);
    apply(passes, &mut module);
    module
}

#[track_caller]
fn check(passes: &str, before: &str, after: &str) {
    let [before, after] = [before, after].map(|text| format!("{EXTERNALS}{text}"));
    let (got, wanted) = (print(&transformed(passes, &before)), print(&parse(&after)));
    assert!(got == wanted, "`{passes}` gave\n{got}\ninstead of\n{wanted}");
}

#[track_caller]
fn stays(passes: &str, text: &str) {
    check(passes, text, text);
}

/// The ops of this name, in the order of the text.
fn ops(module: &Parsed, name: &str) -> Vec<Op> {
    module.root.walk(&module.ir).filter(|op| op.name(&module.ir) == name).collect()
}

/// The op that has the attribute `{tag}`.
#[track_caller]
fn tagged(module: &Parsed, tag: &str) -> Op {
    module.root.walk(&module.ir).find(|op| op.attr(&module.ir, tag).is_some()).unwrap()
}
