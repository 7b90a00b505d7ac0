//! `compile`: all the way to LLVM IR text.

use clap::{Arg, ArgAction, ArgMatches, Command};
use xrcf_core::diagnostic::{Diagnostics, Result};

use super::Subcommand;
use crate::driver::{CompileOptions, Driver, OptLevel};
use crate::failure::Outcome;
use crate::flags::{self, Flags};
use crate::output::Output;
use crate::passes::{self, Runner};
use crate::session::{self, Session};

pub(super) const COMMAND: Subcommand = Subcommand {
    name: "compile",
    about: "Compile to LLVM IR text",
    is_available: |driver| driver.compiler.is_some(),
    flags: |driver, command| shared_flags(driver, command.arg(flags::output_file())),
    run: |driver, flags| {
        compile(driver, flags, Output::open(flags)?, |text, output| {
            output.put(text);
            Ok(())
        })
    },
};

/// The flags that `run` takes too.
pub(super) fn shared_flags(driver: &Driver, command: Command) -> Command {
    let level = "0 only lowers; 1 also inlines and cleans up [default: 0]";
    command
        .arg(Arg::new("level").short('O').value_name("LEVEL").value_parser(["0", "1"]).help(level))
        .arg(
            Arg::new("lines")
                .short('g')
                .action(ArgAction::SetTrue)
                .help("Make line tables for debuggers"),
        )
        .args(session::flags(driver))
        .args(passes::watching_flags())
}

pub(super) fn options(flags: &ArgMatches) -> CompileOptions {
    let level = if flags.text("level") == Some("1") { OptLevel::O1 } else { OptLevel::O0 };
    CompileOptions { level, debug_info: flags.is_on("lines") }
}

/// Compiles the input, and has `write` put the LLVM IR into `output`.
pub(super) fn compile(
    driver: &Driver,
    flags: &ArgMatches,
    output: Output,
    write: fn(Vec<u8>, &mut Output) -> Result<(), Diagnostics>,
) -> Outcome {
    let compiler = driver.compiler.as_ref().expect("the command is offered only with a compiler");
    let options = options(flags);
    let runner = Runner::new(&driver.registry, flags, (compiler.pipeline)(&options), false)?;
    Session::new(driver, flags).recovering().for_each_chunk(output, |session, parsed, output| {
        runner.run(session, parsed)?;
        session.timing.measure("Output", || {
            write((compiler.emit)(&mut parsed.ir, parsed.root, &options)?, output)
        })
    })
}
