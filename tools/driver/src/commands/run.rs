//! `run`: compile, and call `@main`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, value_parser};
use xrcf_core::diagnostic::{Diagnostic, Diagnostics, Result, Severity};

use super::{Subcommand, compile};
use crate::driver::Driver;
use crate::failure::{Failure, Outcome};
use crate::flags::{Flags, option, path};
use crate::output::Output;
use crate::toolchain::Toolchain;

pub(super) const COMMAND: Subcommand = Subcommand {
    name: "run",
    about: "Compile and run `@main`, with the clang or lli on PATH",
    is_available: compile::COMMAND.is_available,
    flags,
    run,
};

/// Stands in for a `main` that returns nothing, whose exit status would be left to chance.
const MAIN_THAT_SUCCEEDS: &str = "
define i32 @main(i32 %count, ptr %words) {
  call void @xrcf.main(i32 %count, ptr %words)
  ret i32 0
}
";

fn flags(driver: &Driver, command: Command) -> Command {
    let arguments = Arg::new("arguments").value_name("ARGUMENT").help("Words for the program");
    compile::shared_flags(driver, command)
        .arg(path(option(
            "with",
            "PROGRAM",
            "The clang or lli to use [default: the newest on PATH]",
        )))
        .arg(arguments.num_args(0..).last(true).value_parser(value_parser!(OsString)))
}

fn run(driver: &Driver, flags: &ArgMatches) -> Outcome {
    let directory = tempfile::tempdir().map_err(|error| {
        Failure::Environment(format!("cannot make a temporary directory: {error}"))
    })?;
    let module = directory.path().join("program.ll");
    compile::compile(driver, flags, Output::to_file(&module)?, write_program)?;
    let toolchain = Toolchain::find(flags.value::<PathBuf>("with").map(PathBuf::as_path))?;
    let arguments = flags.get_many::<OsString>("arguments").into_iter().flatten();
    match toolchain.run(&module, compile::options(flags).level, arguments)? {
        0 => Ok(()),
        status => Err(Failure::Program(status)),
    }
}

fn write_program(module: Vec<u8>, output: &mut Output) -> Result<(), Diagnostics> {
    let module = String::from_utf8_lossy(&module);
    let defines_main = |line: &&str| line.starts_with("define ") && line.contains(" @main(");
    let Some(header) = module.lines().find(defines_main) else {
        return Err(
            Diagnostic::unlocated(Severity::Error, "there is no function `@main` to run").into()
        );
    };
    if !header.contains(" void @main(") {
        output.put(&*module);
        return Ok(());
    }
    output.put(module.replacen(header, &header.replacen("@main(", "@xrcf.main(", 1), 1));
    match header.contains("@main()") {
        true => output
            .put(MAIN_THAT_SUCCEEDS.replace("@xrcf.main(i32 %count, ptr %words)", "@xrcf.main()")),
        false => output.put(MAIN_THAT_SUCCEEDS),
    }
    Ok(())
}
