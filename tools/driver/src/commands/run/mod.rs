//! `run`: call a program's entry point, in one of three engines.

mod compiled;
mod entry;
mod interpreter;

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use xrcf_core::Context;
use xrcf_core::interfaces::CallableOp;

use super::{Subcommand, compile};
use crate::driver::Driver;
use crate::failure::{Failure, Outcome};
use crate::flags::{Flags, option, path};
use crate::session;

pub(super) const COMMAND: Subcommand = Subcommand {
    name: "run",
    about: "Run `@main`",
    is_available: |driver| driver.compiler.is_some() || can_interpret(driver),
    flags,
    run,
};

/// Whether there are functions, and ops that mean something.
fn can_interpret(driver: &Driver) -> bool {
    let cx = Context::new(driver.registry.clone());
    let kinds = || driver.registry.dialects().flat_map(|dialect| dialect.ops());
    kinds().any(|it| it.implements::<dyn CallableOp>(&cx)) && kinds().any(|it| it.can_evaluate(&cx))
}

/// The default comes first.
fn engines(driver: &Driver) -> &'static [&'static str] {
    match driver.compiler {
        Some(_) if cfg!(feature = "native") => &["native", "interpreter", "llvm"],
        Some(_) => &["llvm", "interpreter"],
        None => &["interpreter"],
    }
}

fn flags(driver: &Driver, command: Command) -> Command {
    let engine = format!("What runs the program [default: {}]", engines(driver)[0]);
    let result = "Check that the entry point returns this, and print it";
    let command = command
        .arg(option("engine", "ENGINE", "").help(engine).value_parser(engines(driver).to_vec()))
        .arg(option("entry-point", "NAME", "The function to call [default: main]").short('e'))
        .arg(
            option("entry-point-result", "TYPE", result)
                .value_parser(["f32", "i32", "i64", "void"]),
        )
        .args(interpreter::flags());
    if driver.compiler.is_none() {
        return command.args(session::flags(driver));
    }
    let libraries =
        option("shared-libs", "FILES", "Libraries whose functions the program may call");
    let with =
        "The clang or lli to use, which implies the engine `llvm` [default: the newest on PATH]";
    let arguments = Arg::new("arguments").value_name("ARGUMENT").help("Words for the program");
    compile::shared_flags(driver, command)
        .arg(path(libraries).value_delimiter(',').action(ArgAction::Append))
        .arg(path(option("with", "PROGRAM", with)))
        .arg(arguments.num_args(0..).last(true).value_parser(value_parser!(OsString)))
}

fn run(driver: &Driver, flags: &ArgMatches) -> Outcome {
    let has_toolchain = flags.value::<std::path::PathBuf>("with").is_some();
    let engine = match flags.text("engine") {
        Some(other) if has_toolchain && other != "llvm" => {
            return Err(Failure::Usage(format!(
                "`--with` is for the engine `llvm`, not `{other}`"
            )));
        }
        Some(chosen) => chosen,
        None if has_toolchain => "llvm",
        None => engines(driver)[0],
    };
    let status = match (engine, interpreter::given_limit(flags)) {
        ("interpreter", _) => interpreter::run(driver, flags)?,
        (_, Some(limit)) => {
            return Err(Failure::Usage(format!("`--{limit}` needs `--engine=interpreter`")));
        }
        _ => compiled::run(driver, flags, engine == "native")?,
    };
    if status == 0 { Ok(()) } else { Err(Failure::Program(status)) }
}
