//! What the dialect gets from its definitions alone.

mod irdl;

use std::io::Write;
use std::process::{Command, Stdio};

use xrcf_core::Registry;
use xrcf_core::reference::assert_examples;

/// Runs a program, and returns its output if it succeeds, or else its messages.
fn run(program: &str, arguments: &[&str], input: &str) -> Result<String, String> {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A run that fails early does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn tiny(arguments: &[&str], input: &str) -> String {
    run(env!("CARGO_BIN_EXE_tiny"), arguments, input).unwrap()
}

#[test]
fn the_documented_examples_hold() {
    assert_examples::<xrcf_tiny::Tiny>(Registry::new());
}

#[test]
fn the_dialect_and_its_tool_stay_small() {
    let sources = [include_str!("../../src/lib.rs"), include_str!("../../src/main.rs")];
    let lines = sources.iter().flat_map(|source| source.lines()).map(str::trim);
    let code: Vec<&str> =
        lines.filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    let characters = code.concat().chars().filter(|c| !c.is_whitespace()).count();
    println!("{} lines, {characters} characters", code.len());
    assert!(code.len() <= 110 && characters <= 2800);
}

#[test]
fn opt_prints_the_examples() {
    let examples = tiny(&["doc", "--examples", "tiny"], "");
    insta::assert_snapshot!(tiny(&["opt", "--split-input-file"], &examples));
}

#[test]
fn doc_prints_the_reference() {
    insta::assert_snapshot!(tiny(&["doc", "tiny"], ""));
}

#[test]
fn irdl_prints_the_constraints_and_what_is_lost() {
    insta::assert_snapshot!(tiny(&["irdl", "tiny"], ""));
}

#[test]
fn lsp_shows_an_ops_documentation() {
    let messages = [
        r#""id":1,"method":"initialize","params":{"capabilities":{}}"#,
        r#""method":"initialized","params":{}"#,
        r#""method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:///a.mlir","languageId":"mlir","version":1,"text":"tiny.yield"}}"#,
        r#""id":2,"method":"textDocument/hover","params":{"textDocument":{"uri":"file:///a.mlir"},"position":{"line":0,"character":6}}"#,
        r#""id":3,"method":"shutdown""#,
        r#""method":"exit""#,
    ];
    let bodies = messages.map(|fields| format!(r#"{{"jsonrpc":"2.0",{fields}}}"#));
    let input = bodies.map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len())).concat();
    assert!(tiny(&["lsp"], &input).contains("Ends the body of a loop."));
}

#[test]
fn random_modules_survive_printing_and_the_stock_passes() {
    xrcf_testing::fuzz::assert_sound::<xrcf_tiny::Tiny>(xrcf_core::Registry::new());
}
