//! The engine that runs ops as they stand.

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use clap::{Arg, ArgMatches, value_parser};
use xrcf_core::evaluate::{Interpreter, Limits, TrapKind, Val};
use xrcf_core::prelude::*;

use super::entry::{Ending, Entry};
use crate::OptLevel;
use crate::commands::compile;
use crate::driver::Driver;
use crate::failure::{Failure, Outcome};
use crate::flags::{Flags, option};
use crate::output::Output;
use crate::session::Session;

const LIMITS: [(&str, &str); 3] = [
    ("max-steps", "How many ops the interpreter may run"),
    ("max-depth", "How deeply calls may nest in the interpreter"),
    ("max-memory", "How many bytes a program may use in the interpreter"),
];

pub(super) fn flags() -> [Arg; 3] {
    let flag = |(name, help)| option(name, "COUNT", help).value_parser(value_parser!(u64));
    LIMITS.map(flag).map(|flag| flag.hide_short_help(true))
}

pub(super) fn given_limit(flags: &ArgMatches) -> Option<&'static str> {
    LIMITS.into_iter().map(|limit| limit.0).find(|name| flags.value::<u64>(name).is_some())
}

fn limits(flags: &ArgMatches) -> Limits {
    let ([steps, depth, memory], usual) =
        (LIMITS.map(|it| flags.value::<u64>(it.0)), Limits::default());
    let size = |given: &u64| usize::try_from(*given).unwrap_or(usize::MAX);
    usual
        .with_steps(steps.map_or(usual.steps, |steps| *steps))
        .with_depth(depth.map_or(usual.depth, size))
        .with_memory(memory.map_or(usual.memory, size))
}

/// Refuses what only a compiled program could honour.
fn check_flags(flags: &ArgMatches) -> Outcome {
    let options = compile::options(flags);
    let unsupported = [
        (options.level != OptLevel::O0, "does not optimise; leave out `-O`"),
        (options.fast_math, "does not optimise; leave out `--fast-math`"),
        (options.target_cpu.is_some(), "makes no code; leave out `--target-cpu`"),
        (options.debug_info, "makes no code; leave out `-g`"),
        (
            flags.value::<PathBuf>("shared-libs").is_some(),
            "loads no library; leave out `--shared-libs`",
        ),
        (
            flags.value::<OsString>("arguments").is_some(),
            "passes no arguments; leave out the words after `--`",
        ),
    ];
    match unsupported.into_iter().find(|(is_given, _)| *is_given) {
        Some((_, why)) => {
            Err(Failure::Usage(format!("the interpreter {why}, or choose another engine")))
        }
        None => Ok(()),
    }
}

pub(super) fn run(driver: &Driver, flags: &ArgMatches) -> Outcome<u8> {
    check_flags(flags)?;
    let mut status = 0;
    Session::new(driver, flags).recovering().for_each_chunk(
        Output::open(flags)?,
        |session, parsed, _| {
            status = session.timing.measure("Run", || interpret(&parsed.ir, parsed.root, flags))?;
            Ok(())
        },
    )?;
    Ok(status)
}

fn interpret(ir: &Ir, root: Op, flags: &ArgMatches) -> Result<u8> {
    let Entry { function, parameters, ending } = Entry::find(ir, root, flags)?;
    if parameters > 0 {
        let problem = "has parameters, but the interpreter needs an entry point without any";
        return Err(function.error(ir, problem));
    }
    // On a terminal each line shows at once.
    let output =
        BufWriter::with_capacity(if io::stdout().is_terminal() { 0 } else { 8 << 10 }, Stdout);
    let interpreter = Interpreter::new(ir, root).with_limits(limits(flags)).with_output(output);
    let results = match interpreter.with_runner_functions().call_op(function, []) {
        Ok(results) => results,
        Err(trap) => {
            return match trap.kind() {
                TrapKind::Exit(status) => Ok(status as u8),
                _ => Err(trap.into()),
            };
        }
    };
    let line = match (ending, &results[..]) {
        (Ending::Success, _) => return Ok(0),
        (Ending::Status(_), [Val::Int(status)]) => {
            return Ok(status.zext(8).to_u64().unwrap_or(0) as u8);
        }
        (_, [Val::Int(number)]) => number.to_string(),
        (_, [Val::Float(number)]) => match format!("{:.6e}", number.to_f64()).split_once('e') {
            Some((digits, power)) => format!("{digits}e{:+03}", power.parse().unwrap_or(0)),
            None => xrcf_core::evaluate::format_general(number.to_f64(), 6),
        },
        _ => return Err(function.error(ir, "returns poison from the program, which is undefined")),
    };
    let written = writeln!(Stdout, "{line}");
    written
        .map(|()| 0)
        .map_err(|error| function.error(ir, format_args!("cannot print its result: {error}")))
}

/// Standard output. When its reader has gone, the run ends well, as that of a compiled program does.
struct Stdout;

fn unless_cut_off<T>(outcome: io::Result<T>) -> io::Result<T> {
    if outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        std::process::exit(0);
    }
    outcome
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_cut_off(io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_cut_off(io::stdout().flush())
    }
}
