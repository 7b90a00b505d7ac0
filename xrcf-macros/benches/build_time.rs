//! Builds the same generated dialect with xrcf and with pliron, and compares the CPU time.
//!
//! `cargo bench -p xrcf-macros --bench build_time` needs the POSIX `time` program, and fetches
//! pliron. Each dialect is a crate outside the workspace, built in debug after its dependencies.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const OPS: usize = 200;
const ROUNDS: usize = 3;

/// An op on two integers of one type. `N` stands for its number.
const XRCF_OP: &str = r#"
/// Combines two integers.
#[op(dialect(Big), name = "op{N}", format = "$lhs `,` $rhs attr-dict `:` type($result)")]
pub struct Op{N}<T: AnyInteger> { lhs: Operand<T>, rhs: Operand<T>, result: OpResult<T> }
"#;

const PLIRON_OP: &str = r#"
/// Combines two integers.
#[pliron_op(
    name = "big.op{N}",
    format = "$0 `,` $1 `:` type($0)",
    interfaces = [
        NOpdsInterface<2>, OneResultInterface, SameOperandsType, SameResultsType,
        SameOperandsAndResultType, AllOperandsOfType<IntegerType>
    ],
    verifier = "succ",
)]
pub struct Op{N};

impl Op{N} {
    pub fn new(ctx: &mut Context, lhs: Value, rhs: Value) -> Self {
        let (info, ty) = (Self::get_concrete_op_info(), lhs.get_type(ctx));
        Self { op: Operation::new(ctx, info, vec![ty], vec![lhs, rhs], vec![], 0) }
    }
}
"#;

const PLIRON_HEADER: &str = "
use pliron::builtin::{op_interfaces::*, types::IntegerType};
use pliron::{context::Context, derive::pliron_op, op::Op, operation::Operation};
use pliron::{r#type::Typed, value::Value};
";

/// Writes a crate with `header` and the ops, and returns its folder.
fn generate(name: &str, dependency: &str, header: &str, op: &str) -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("build_time").join(name);
    fs::create_dir_all(folder.join("src"))?;
    let package = "[workspace]\n[package]\nname = \"big\"\nedition = \"2024\"";
    fs::write(folder.join("Cargo.toml"), format!("{package}\n[dependencies]\n{dependency}\n"))?;
    let ops: String = (0..OPS).map(|number| op.replace("{N}", &number.to_string())).collect();
    fs::write(folder.join("src/lib.rs"), header.to_owned() + &ops)?;
    Ok(folder)
}

/// Runs cargo, and returns the user and system seconds of all that it started.
fn cargo(folder: &Path, arguments: &[&str]) -> Result<f64> {
    let mut command = Command::new("time");
    command.args(["-p", env!("CARGO")]).args(arguments).current_dir(folder);
    let output = command.env("CARGO_TARGET_DIR", folder.join("target")).output()?;
    let report = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        eprintln!("{report}");
        return Err("cargo failed".into());
    }
    let seconds =
        report.lines().filter_map(|line| line.strip_prefix("user").or(line.strip_prefix("sys")));
    seconds.map(|seconds| Ok(seconds.trim().parse::<f64>()?)).sum()
}

fn rebuild(folder: &Path) -> Result<f64> {
    cargo(folder, &["clean", "--package", "big"])?;
    cargo(folder, &["build"])
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let core = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("xrcf-core");
    let names: Vec<String> = (0..OPS).map(|number| format!("Op{number}")).collect();
    let dialect = format!("#[dialect(name = \"big\", ops({}))] pub struct Big;", names.join(", "));
    let header = format!("use xrcf_core::prelude::*;\n{dialect}\n");
    let folders = [
        generate("xrcf", &format!("xrcf-core = {{ path = {core:?} }}"), &header, XRCF_OP)?,
        generate("pliron", "pliron = \"0.20\"", PLIRON_HEADER, PLIRON_OP)?,
    ];
    let mut best = [f64::INFINITY; 2];
    for round in 0..ROUNDS + 1 {
        for (folder, best) in folders.iter().zip(&mut best) {
            // The first round builds the dependencies.
            let seconds = rebuild(folder)?;
            *best = if round == 0 { *best } else { best.min(seconds) };
        }
    }
    let [ours, theirs] = best;
    println!("{OPS} ops in debug, least CPU time of {ROUNDS} builds:");
    println!("xrcf {ours:.1} s, pliron {theirs:.1} s, ratio {:.2}", ours / theirs);
    Ok(())
}
