//! The canonical forms of `cf`, `scf` and `func`, and the lowering of `scf`.

mod branches;
mod conditionals;
mod loops;

use xrcf_core::print::PrinterConfig;
use xrcf_core::{Context, parse_source, pass::Pipeline};

/// The text that `passes` leave of a function with this body.
fn transformed(passes: &str, body: &str) -> String {
    let mut registry = crate::registry();
    xrcf_core::transforms::register(&mut registry);
    let cx = Context::new(registry);
    let text = format!(
        "func.func private @get() -> i32
         func.func private @put(i32)
         func.func @f(%p: i1, %q: i1, %x: i32, %y: i32) -> i32 {{ {} }}",
        body.replace("GET", "func.call @get() : () -> i32")
    );
    let mut parsed = parse_source(text.as_str(), &cx).unwrap_or_else(|errors| panic!("{errors}"));
    let mut pipeline = Pipeline::new();
    pipeline.add_text(cx.registry(), passes).unwrap();
    pipeline.run(&mut parsed.ir, parsed.root).unwrap_or_else(|errors| panic!("{errors}"));
    parsed.root.to_text(&parsed.ir, PrinterConfig::new())
}

#[track_caller]
fn simplifies(before: &str, after: &str) {
    assert_eq!(transformed("canonicalize{test-convergence}", before), transformed("", after));
}

#[track_caller]
fn stays(text: &str) {
    simplifies(text, text);
}

#[test]
fn a_call_of_a_known_function_is_direct() {
    simplifies(
        "%get = func.constant @get : () -> i32
         %r = func.call_indirect %get() : () -> i32
         return %r : i32",
        "%r = GET  return %r : i32",
    );
}
