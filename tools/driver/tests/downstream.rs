//! A tool with a language of its own, built from the public API.

use std::fs;
use std::process::ExitCode;

use xrcf_core::diagnostic::SourceFile;
use xrcf_core::parse::Parsed;
use xrcf_core::prelude::*;
use xrcf_driver::Driver;

/// Reads a text that is one word, as a module of that name.
fn read_word(cx: &Context, file: &SourceFile<'_>) -> Result<Parsed> {
    let word = file.text().trim_ascii();
    if let Some(offset) = file.text().iter().position(u8::is_ascii_digit) {
        return Err(file.error(cx, offset..offset + 1, "a word has no digits"));
    }
    let mut ir = Ir::new(cx);
    let module = ModuleOp::new(&mut ir);
    module.set_attr(&mut ir, "sym_name", Attribute::string(cx, word));
    Ok(Parsed::new(ir, *module))
}

fn name_of(ir: &mut Ir, root: Op) -> Result<String> {
    let name = root.symbol_name(ir).ok_or_else(|| root.error(ir, "has no name"))?;
    Ok(name.as_str(ir).to_owned())
}

/// The output of the tool for a file of this name and text, if it succeeds.
fn run(words: &str, name: &str, text: &str) -> Option<String> {
    let directory = tempfile::tempdir().unwrap();
    let (input, output) = (directory.path().join(name), directory.path().join("out"));
    fs::write(&input, text).unwrap();
    let tool = Driver::new("words", Registry::new()).front_end("word", read_word).translation(
        "to-name",
        "Print the name",
        name_of,
    );
    let files = [input.to_str().unwrap(), "-o", output.to_str().unwrap()];
    (tool.run(words.split(' ').chain(files)) == ExitCode::SUCCESS)
        .then(|| fs::read_to_string(output).unwrap())
}

#[test]
fn the_extension_or_a_flag_chooses_the_front_end() {
    assert_eq!(run("opt", "a.word", "hello").unwrap(), "module @hello {\n}\n\n");
    assert_eq!(run("translate --to-name --language word", "a.txt", "hello").unwrap(), "hello");
    assert_eq!(run("translate --to-name", "a.mlir", "module @plain {}").unwrap(), "plain");
    assert_eq!(run("opt --cse --convert-to-name", "a.word", "hello").unwrap(), "hello");
}

#[test]
fn errors_of_a_front_end_or_a_translation_fail_the_run() {
    assert_eq!(run("opt", "a.word", "he11o"), None);
    assert_eq!(run("translate --to-name", "a.mlir", "module {}"), None);
}

#[test]
fn a_tool_without_a_compiler_has_no_compile() {
    assert_eq!(run("compile", "a.mlir", ""), None);
}

#[cfg(feature = "testing")]
#[test]
fn a_forbidden_pattern_may_start_with_a_dash() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("checks");
    fs::write(&file, "CHECK: a\n-bad").unwrap();
    let file = file.to_str().unwrap();
    let status = |pattern| {
        let words = ["filecheck", file, "-input-file", file, "-implicit-check-not", pattern];
        Driver::new("words", Registry::new()).run(words)
    };
    assert_eq!(["-bad", "-good"].map(status), [ExitCode::FAILURE, ExitCode::SUCCESS]);
}
