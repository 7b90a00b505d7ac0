//! Times `xrcf` beside MLIR 22, as whole processes on the same files, and prints a Markdown table.
//!
//! `cargo bench -p xrcf-tests --bench speed` runs every row. Further arguments are words that a
//! row's title has to contain, or absolute paths of `.mlir` files in the llvm dialect to time too.

mod api;
mod engines;
mod growth;
mod measure;
mod modules;
mod shapes;
mod tally;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use measure::{Measurement, Words, is_installed, race};
use modules::Flavor;

/// What both tools do to a file. `{}` stands for its path, and `|` separates processes.
struct Job {
    title: &'static str,
    ours: &'static str,
    theirs: &'static str,
}

const PRINT: Job = Job { title: "Parse, verify, print", ours: "opt {}", theirs: "mlir-opt-22 {}" };
const SIMPLIFY: Job = Job {
    title: "Canonicalize and CSE",
    ours: "opt {} --pass-pipeline=builtin.module(func.func(canonicalize,cse))",
    theirs: "mlir-opt-22 {} --pass-pipeline=builtin.module(func.func(canonicalize,cse))",
};
const COMPILE: Job = Job {
    title: "Compile to LLVM IR",
    ours: "compile {}",
    theirs: "mlir-opt-22 {} --convert-scf-to-cf --convert-arith-to-llvm --convert-cf-to-llvm \
             --convert-func-to-llvm --reconcile-unrealized-casts --emit-bytecode \
             | mlir-translate-22 --mlir-to-llvmir",
};
const EXPORT: Job = Job {
    title: "Export the llvm dialect",
    ours: "translate --mlir-to-llvmir {}",
    theirs: "mlir-translate-22 --mlir-to-llvmir {}",
};

const CONVERT: Job = Job {
    title: "Read and write bytecode",
    ours: "opt {} --emit-bytecode",
    theirs: "mlir-opt-22 {} --emit-bytecode",
};

const PROMOTE: Job = Job {
    title: "SROA and mem2reg",
    ours: "opt {} --sroa --mem2reg",
    theirs: "mlir-opt-22 {} --sroa --mem2reg",
};

/// The title of each generated module, its functions, and the ops in each.
const MANY: (&str, usize, usize) = ("5,000 functions of 100 ops", 5000, 100);
const HUGE: (&str, usize, usize) = ("one function of 200,000 ops", 1, 200_000);
const SMALL: (&str, usize, usize) = ("3 functions of 20 ops", 3, 20);

struct Bench {
    xrcf: PathBuf,
    scratch: PathBuf,
    filters: Vec<String>,
    has_mlir: bool,
}

fn main() -> Result<ExitCode> {
    if env::args().nth(1).is_some_and(|command| command == "opt") {
        return Ok(tally::driver());
    }
    let arguments = env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let (files, filters): (Vec<_>, _) = arguments.partition(|argument| argument.ends_with(".mlir"));
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed");
    fs::create_dir_all(&scratch)?;
    let bench =
        Bench { xrcf: build_xrcf()?, scratch, filters, has_mlir: is_installed("mlir-opt-22") };

    println!(
        "| Job | Input | xrcf | On one thread | MLIR 22 | Speed-up | xrcf's memory | MLIR's \
         | xrcf's bytes per op |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    for job in [PRINT, SIMPLIFY, COMPILE] {
        for size in [MANY, HUGE, SMALL] {
            let file = bench.generate(Flavor::Arith, size)?;
            bench.row(&job, size.0, &bench.xrcf, [&file, &file])?;
        }
    }
    // MLIR does not know the dialect, so it reads the same module in its own `arith`.
    let [foreign, native, unlike, llvm] =
        [Flavor::Tally, Flavor::Arith, Flavor::Unlike, Flavor::Llvm]
            .map(|flavor| bench.generate(flavor, MANY));
    let (title, unlike, llvm) = (MANY.0, unlike?, llvm?);
    let own_dialect = format!("{title}, in a dialect that is not built in");
    bench.row(&PRINT, &own_dialect, &env::current_exe()?, [&foreign?, &native?])?;
    bench.row(&PRINT, &format!("{title}, hardly two alike"), &bench.xrcf, [&unlike, &unlike])?;
    for job in [PRINT, EXPORT] {
        bench.row(&job, &format!("{title}, in the llvm dialect"), &bench.xrcf, [&llvm, &llvm])?;
    }
    for file in files.iter().map(Path::new) {
        let title = file.file_name().unwrap_or_default().to_string_lossy();
        bench.row(&PRINT, &title, &bench.xrcf, [file, file])?;
        bench.row(&EXPORT, &title, &bench.xrcf, [file, file])?;
        bench.row(&PROMOTE, &title, &bench.xrcf, [file, file])?;
        let bytecode = bench.to_bytecode(file)?;
        bench.row(&CONVERT, &title, &bench.xrcf, [&bytecode, &bytecode])?;
    }
    if bench.filters.iter().all(|filter| engines::TITLE.contains(filter)) {
        // Not every file is a program that runs without arguments.
        let programs = if bench.filters.is_empty() { &[][..] } else { &files };
        engines::print_table(&bench.xrcf, &bench.scratch, programs)?;
    }
    if bench.filters.iter().all(|filter| growth::TITLE.contains(filter)) {
        growth::print_table(&bench.xrcf, &bench.scratch)?;
    }
    if bench.filters.iter().all(|filter| filter == "API") {
        api::print_table();
    }
    Ok(ExitCode::SUCCESS)
}

/// Builds the `xrcf` binary, which lands one folder above this benchmark's.
fn build_xrcf() -> Result<PathBuf> {
    let status =
        Command::new(env!("CARGO")).args(["build", "--release", "-p", "xrcf-cli"]).status()?;
    ensure!(status.success(), "xrcf does not build");
    let own = env::current_exe()?;
    let folder = own.ancestors().nth(2).context("the benchmark is not in a target folder")?;
    Ok(folder.join("xrcf").with_extension(env::consts::EXE_EXTENSION))
}

/// The ops of a text that has one on each line.
fn count_ops(text: &str) -> usize {
    let starts_op = |first: char| first.is_ascii_alphabetic() || matches!(first, '%' | '"');
    text.lines().filter(|line| line.trim_start().starts_with(starts_op)).count()
}

fn pipeline(program: Option<&Path>, template: &str, file: &Path) -> Vec<Words> {
    let words = |process: &str| {
        let words =
            process.split_whitespace().map(|word| word.replace("{}", &file.to_string_lossy()));
        program.map(|program| program.to_string_lossy().into()).into_iter().chain(words).collect()
    };
    template.split('|').map(words).collect()
}

impl Bench {
    fn generate(
        &self,
        flavor: Flavor,
        (_, functions, ops): (&str, usize, usize),
    ) -> Result<PathBuf> {
        let file = self.scratch.join(format!("{flavor:?}-{functions}x{ops}.mlir"));
        fs::write(&file, modules::generate(flavor, functions, ops))?;
        Ok(file)
    }

    /// `file` as MLIR's bytecode, or as ours if MLIR is not installed.
    fn to_bytecode(&self, file: &Path) -> Result<PathBuf> {
        let bytecode = self.scratch.join("input.mlirbc");
        let mut command =
            Command::new(if self.has_mlir { "mlir-opt-22".as_ref() } else { &*self.xrcf });
        command.args((!self.has_mlir).then_some("opt")).arg(file);
        ensure!(command.args(["--emit-bytecode", "-o"]).arg(&bytecode).status()?.success());
        Ok(bytecode)
    }

    /// Has `program` do `job` on the first file, and MLIR on the second.
    fn row(
        &self,
        job: &Job,
        input: &str,
        program: &Path,
        [ours, theirs]: [&Path; 2],
    ) -> Result<()> {
        let title = format!("{} | {input}", job.title);
        if !self.filters.iter().all(|filter| title.contains(filter)) {
            return Ok(());
        }
        let alone = format!("{} --mlir-disable-threading", job.ours);
        let mut pipelines =
            vec![pipeline(Some(program), job.ours, ours), pipeline(Some(program), &alone, ours)];
        pipelines.extend(self.has_mlir.then(|| pipeline(None, job.theirs, theirs)));
        let ops = fs::read_to_string(ours).ok().map(|text| count_ops(&text));
        let is_small = ops.is_some_and(|ops| ops < 1000);
        let results = race(&pipelines, if is_small { 20 } else { 3 }, &self.scratch)?;
        let (xrcf, mlir) = (&results[0], results.get(2));

        let output = fs::read(&xrcf.output)?;
        ensure!(output == fs::read(&results[1].output)?, "{title}: one thread gives other bytes");
        if let Some(mlir) = mlir.filter(|_| job.title == PRINT.title && ours == theirs) {
            ensure!(output == fs::read(&mlir.output)?, "{title}: MLIR prints other bytes");
        }
        let time = |of: &Measurement| format!("{:.1} ms", of.seconds * 1000.0);
        let memory = |of: &Measurement| of.peak_mib.map(|peak| format!("{peak:.0} MiB"));
        let cells = [
            Some(time(xrcf)),
            Some(time(&results[1])),
            mlir.map(time),
            mlir.map(|mlir| format!("{:.1}x", mlir.seconds / xrcf.seconds)),
            memory(xrcf),
            mlir.and_then(memory),
            // The whole process counts, with the text that it has read.
            (xrcf.peak_mib.zip(ops).filter(|_| !is_small))
                .map(|(peak, ops)| format!("{:.0}", peak * f64::from(1 << 20) / ops as f64)),
        ];
        println!("| {title} | {} |", cells.map(|cell| cell.unwrap_or("-".into())).join(" | "));
        Ok(())
    }
}
