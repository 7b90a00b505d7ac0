//! The tests of the `shader` dialect. Those that start from GLSL are in `examples/shade`.

mod passes;
mod verify;

use xrcf_core::prelude::*;
use xrcf_core::print::PrinterConfig;
use xrcf_core::reference::{assert_examples, examples};
use xrcf_core::{Parsed, Source, parse_source};
use xrcf_shader::{LowerShader, Shader};

/// One line that names the types which the tests use most.
const ALIASES: &str = "!int = !shader.scalar<int> !bool = !shader.scalar<bool> \
    !ivec2 = !shader.vector<2 x int> !var = !shader.ref<!int>\n";

fn context() -> Context {
    Context::new(Registry::new().with::<Shader>())
}

/// The functions and globals of `text` after `passes`, or the first error.
fn run(text: &str, passes: &Pipeline) -> String {
    let text = format!("{ALIASES}{text}");
    let outcome = parse_source(Source::new("test", &text), &context()).and_then(
        |Parsed { mut ir, root, .. }| {
            passes.run(&mut ir, root)?;
            Ok(root.to_text(&ir, PrinterConfig::new()))
        },
    );
    match outcome {
        Ok(module) => {
            module.lines().filter_map(|line| line.strip_prefix("  ")).collect::<Vec<_>>().join("\n")
        }
        Err(errors) => errors[0].message().to_owned(),
    }
}

#[test]
fn documented_examples_round_trip() {
    assert_examples::<Shader>(Registry::new());
}

#[test]
fn every_op_has_an_example_that_lowers() {
    let examples = examples(&context(), Shader::info());
    for op in Shader::info().ops() {
        let example = examples.iter().find(|example| example.op == op.name());
        let example = example.unwrap_or_else(|| panic!("{} has no example", op.name()));
        let Parsed { mut ir, root, .. } = parse_source(&example.module, &context()).unwrap();
        Pipeline::new().with(LowerShader::default()).run(&mut ir, root).unwrap();
        assert!(root.walk(&ir).all(|op| !op.name(&ir).starts_with("shader.")), "{}", op.name());
    }
}

#[test]
fn the_example_in_the_manual_verifies() {
    let manual = include_str!("../linked/shader.md");
    let example = manual.split("```").find_map(|block| block.strip_prefix("mlir")).unwrap();
    parse_source(example, &context()).unwrap();
}
