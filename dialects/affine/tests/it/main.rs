//! Tests of the `affine` dialect.

mod soundness;
mod text;

use xrcf_core::prelude::*;
use xrcf_core::reference::assert_examples;
use xrcf_core::{Parsed, parse_source};

/// `text` after `passes`, or the errors.
fn after(passes: &str, text: &str) -> Result<Parsed, Diagnostics> {
    let mut registry = Registry::new().with::<xrcf_affine::Affine>().with::<xrcf_func::Func>();
    xrcf_core::transforms::register(&mut registry);
    let cx = Context::new(registry);
    let mut module = parse_source(text, &cx)?;
    Pipeline::parse(cx.registry(), &format!("builtin.module({passes})"))
        .unwrap()
        .run(&mut module.ir, module.root)?;
    xrcf_core::verify::verify(&module.ir, module.root)?;
    Ok(module)
}

#[test]
fn the_documented_examples_hold() {
    assert_examples::<xrcf_affine::Affine>(Registry::new().with::<xrcf_func::Func>());
}

#[test]
fn the_counter_of_a_loop_keeps_its_location_in_text() {
    let module = after("", r#"affine.for %i loc("here":1:2) = 0 to 4 {}"#).unwrap();
    let config = xrcf_core::print::PrinterConfig::new().debug_info(true).local_scope(true);
    assert!(module.root.to_text(&module.ir, config).contains(r#"%arg0 loc("here":1:2) = 0 to 4"#));
}
