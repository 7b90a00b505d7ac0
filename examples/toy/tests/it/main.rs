//! Toy's samples and mistakes.

use std::path::Path;

use xrcf_core::diagnostic::SourceFile;
use xrcf_core::evaluate::Interpreter;
use xrcf_core::prelude::*;

fn compile(text: &str, optimize: bool) -> Result<xrcf_core::Parsed, String> {
    let cx = Context::new(
        xrcf_to_llvm::registry().with::<toy::Toy>().with::<xrcf_experimental::Experimental>(),
    );
    let mut module =
        toy::read(&cx, &SourceFile::new("test.toy", text)).map_err(|it| it.to_string())?;
    toy::to_tensors(optimize).run(&mut module.ir, module.root).map_err(|it| it.to_string())?;
    Ok(module)
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name))
        .unwrap()
}

#[test]
fn the_examples_of_the_ops_hold() {
    xrcf_core::reference::assert_examples::<toy::Toy>(Registry::new());
}

#[test]
fn the_samples_print_what_they_should() {
    for (name, optimize) in
        ["shapes", "structs"].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let (mut module, mut output) =
            (compile(&sample(&format!("{name}.toy")), optimize).unwrap(), Vec::new());
        Pipeline::new()
            .with(xrcf_linalg::LowerTensors::default())
            .run(&mut module.ir, module.root)
            .unwrap();
        Interpreter::new(&module.ir, module.root)
            .with_output(&mut output)
            .call("main", [])
            .unwrap();
        let words =
            |text: &str| text.lines().map(|line| line.trim().to_owned()).collect::<Vec<_>>();
        assert_eq!(words(str::from_utf8(&output).unwrap()), words(&sample(&format!("{name}.txt"))));
        xrcf_to_llvm::pipeline().run(&mut module.ir, module.root).unwrap();
    }
}

#[test]
fn a_transposed_product_becomes_one_loop_nest() {
    let module = compile(
        "def f(a) { return transpose(a) * transpose(transpose(transpose(a))); }
                          def main() { print(f([[1, 2, 3], [4, 5, 6]])); }",
        true,
    )
    .unwrap();
    let text = module.root.display(&module.ir).to_string();
    assert_eq!(
        (text.matches("linalg.generic").count(), text.matches("linalg.transpose").count()),
        (1, 0),
        "{text}"
    );
}

#[test]
fn mistakes_are_located() {
    for (text, wanted) in [
        (
            "def f(a, b) { return a + b; }\ndef main() { f([1], [1, 2]); }",
            "1:24: error: 'toy.add' op needs one shape, but has [1] and [2]",
        ),
        (
            "def main() { var a<2, 2> = [1, 2]; }",
            "1:18: error: 'toy.reshape' op cannot give an array of [2] the shape [2, 2]",
        ),
        ("def main() { print([[1], [2, 3]]); }", "1:20: error: expected rows of one shape"),
        ("def main() { print(x); }", "1:20: error: this is not defined"),
        (
            "def f(a) { } def main() { f(1, 2); }",
            "1:27: error: 'toy.call' op does not suit the signature",
        ),
        ("def main() { print(1) }", "1:23: error: expected `;`"),
        ("def other() { }", "has no function `main`"),
        (&format!("def main() {{ {}", "(".repeat(100_000)), "this is nested too deeply"),
    ] {
        let error = compile(text, false).map(drop).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
}
