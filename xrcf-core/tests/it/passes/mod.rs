//! The stock passes and the rewrite drivers, on a dialect that they know nothing about.

mod conversion;
mod flow;
mod manager;
mod stock;
mod unusual;

use xrcf_core::prelude::*;
use xrcf_core::print::PrinterConfig;
use xrcf_core::{Parsed, parse_source};

fn context() -> Context {
    let mut registry = Registry::new().with::<flow::Flow>().with::<unusual::Odd>();
    xrcf_core::transforms::register(&mut registry);
    Context::new(registry)
}

fn parse(cx: &Context, text: &str) -> Parsed {
    parse_source(text, cx).unwrap_or_else(|errors| panic!("{errors}"))
}

fn print(parsed: &Parsed) -> String {
    xrcf_core::verify::verify(&parsed.ir, parsed.root).unwrap();
    parsed.root.to_text(&parsed.ir, PrinterConfig::new())
}

fn run(cx: &Context, passes: &str, text: &str) -> String {
    let (mut parsed, mut pipeline) = (parse(cx, text), Pipeline::new());
    pipeline.add_text(cx.registry(), passes).unwrap();
    let warnings = pipeline.run(&mut parsed.ir, parsed.root).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    print(&parsed)
}

#[track_caller]
fn check(passes: &str, before: &str, after: &str) {
    let cx = context();
    assert_eq!(run(&cx, passes, before), print(&parse(&cx, after)));
}
