//! Times the way from an edit of a 50,000-line file to its diagnostics, beside `mlir-lsp-server-22`.
//!
//! Both get each edit as the whole new text, since MLIR's server misapplies a change of a range.

#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../tests/it/client.rs"]
mod client;

use std::fmt::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, io};

use client::{Client, URI};
use serde_json::{Value, json};
use xrcf_core::Registry;

const LINES: usize = 50_000;
const LINES_PER_FUNCTION: usize = 50;
const EDITS: usize = 21;
const MLIR: &str = "mlir-lsp-server-22";

/// The file, with `constant` as the constant of the function in its middle.
fn module(constant: &str) -> String {
    let mut text = String::new();
    for function in 0..LINES / LINES_PER_FUNCTION {
        let constant = if function * LINES_PER_FUNCTION == LINES / 2 { constant } else { "1" };
        writeln!(text, "func.func @f{function}(%v0: i64) -> i64 {{").unwrap();
        writeln!(text, "  %v1 = arith.constant {constant} : i64").unwrap();
        let last = LINES_PER_FUNCTION - 3;
        for value in 2..=last {
            let op = ["addi", "muli", "xori"][value % 3];
            writeln!(text, "  %v{value} = arith.{op} %v{}, %v{} : i64", value - 1, value / 2)
                .unwrap();
        }
        writeln!(text, "  return %v{last} : i64\n}}").unwrap();
    }
    text
}

#[derive(Clone, Copy, PartialEq)]
enum Edit {
    Valid,
    ThenHover,
    Broken,
}

/// The median time that `server` takes for an edit.
fn time(server: &mut Command, edit: Edit) -> io::Result<Duration> {
    let mut server =
        server.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut client = Client::new(server.stdin.take().unwrap(), server.stdout.take().unwrap());
    client.initialize(json!({}));
    assert!(client.open(&module("1")).is_empty());
    let mut times: [Duration; EDITS] = std::array::from_fn(|round| {
        let slip = if edit == Edit::Broken { "?" } else { "" };
        let change = json!({ "text": module(&format!("{round}{slip}")) });
        // Each server gets to finish what it put off, as it would between keystrokes.
        std::thread::sleep(Duration::from_millis(100));
        let start = Instant::now();
        assert_eq!(client.change(change).len(), slip.len());
        if edit == Edit::ThenHover {
            let position = json!({ "line": LINES / 2 + 1, "character": 3 });
            let params = json!({ "textDocument": { "uri": URI }, "position": position });
            assert!(client.request("textDocument/hover", params)["result"].is_object());
        }
        start.elapsed()
    });
    client.request("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    server.wait()?;
    times.sort();
    Ok(times[EDITS / 2])
}

fn main() -> io::Result<()> {
    if env::args().any(|word| word == "--serve") {
        let registry = Registry::new().with::<xrcf_arith::Arith>().with::<xrcf_func::Func>();
        return xrcf_lsp::serve(registry, io::stdin().lock(), io::stdout().lock()).map(drop);
    }
    println!("An edit of {} lines, median of {EDITS}:", module("1").lines().count());
    for (edit, title) in [
        (Edit::Valid, "to its diagnostics"),
        (Edit::ThenHover, "and then a hover"),
        (Edit::Broken, "that leaves an error"),
    ] {
        let ours = time(Command::new(env::current_exe()?).arg("--serve"), edit)?;
        let theirs = match time(&mut Command::new(MLIR), edit) {
            Ok(theirs) => {
                format!("{theirs:.1?}, {:.1} times as long", theirs.div_duration_f64(ours))
            }
            Err(error) => format!("not measured: {error}"),
        };
        println!("  {title:22} xrcf {ours:.1?}; {MLIR} {theirs}");
    }
    Ok(())
}
