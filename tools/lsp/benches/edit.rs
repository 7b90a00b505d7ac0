//! Times the way from an edit of a 50,000-line file to its diagnostics, beside `mlir-lsp-server-22`.

#[path = "../tests/it/client.rs"]
mod client;

use std::fmt::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, io};

use client::Client;
use serde_json::{Value, json};
use xrcf_core::Registry;

const LINES: usize = 50_000;
const LINES_PER_FUNCTION: usize = 50;
const EDITS: usize = 21;
const MLIR: &str = "mlir-lsp-server-22";

fn module() -> String {
    let mut text = String::new();
    for function in 0..LINES / LINES_PER_FUNCTION {
        writeln!(
            text,
            "func.func @f{function}(%v0: i64) -> i64 {{\n  %v1 = arith.constant 1 : i64"
        )
        .unwrap();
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

/// The median time for changing the digit of a constant in the middle of the file.
fn time(server: &mut Command, text: &str) -> io::Result<Duration> {
    let mut server =
        server.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut client = Client::new(server.stdin.take().unwrap(), server.stdout.take().unwrap());
    client.initialize(json!({}));
    assert!(client.open(text).is_empty());
    let mut times: [Duration; EDITS] = std::array::from_fn(|edit| {
        // Each server gets to finish what it put off, as it would between keystrokes.
        std::thread::sleep(Duration::from_millis(100));
        let start = Instant::now();
        assert!(client.edit(LINES / 2 + 1, [23, 24], &(edit % 10).to_string()).is_empty());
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
    let text = module();
    println!(
        "From an edit of {} lines to its diagnostics, median of {EDITS}:",
        text.lines().count()
    );
    let ours = time(Command::new(env::current_exe()?).arg("--serve"), &text)?;
    println!("{:20}{ours:8.1?}", "xrcf");
    match time(&mut Command::new(MLIR), &text) {
        Ok(theirs) => {
            println!("{MLIR:20}{theirs:8.1?}  ({:.1} times as long)", theirs.div_duration_f64(ours))
        }
        Err(error) => println!("{MLIR:20}not measured: {error}"),
    }
    Ok(())
}
