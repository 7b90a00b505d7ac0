//! `compile`: all the way to LLVM IR text.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use xrcf_core::{Attribute, Diagnostics, Ir, Op, Parsed, Result};

use super::Subcommand;
use crate::driver::{CompileOptions, Compiler, Driver, OptLevel};
use crate::failure::{Failure, Outcome};
use crate::flags::{self, Flags};
use crate::output::Output;
use crate::passes;
use crate::runner::Runner;
use crate::session::{self, Session};

const BARE_POINTERS: &str = "use-bare-ptr-memref-call-conv";

pub(super) const COMMAND: Subcommand = Subcommand {
    name: "compile",
    about: if cfg!(feature = "native") {
        "Compile to LLVM IR text, or to an object file"
    } else {
        "Compile to LLVM IR text"
    },
    is_available: |driver| driver.compiler.is_some(),
    flags: |driver, command| {
        let kinds = if cfg!(feature = "native") { &["llvm", "obj"][..] } else { &["llvm"] };
        let emit = flags::option("emit", "KIND", "What to write [default: llvm]");
        let bare = flags::switch(BARE_POINTERS, "Pass each memref as one pointer");
        shared_flags(
            driver,
            command.args([flags::output_file(), emit.value_parser(kinds.to_vec()), bare]),
        )
    },
    run: |driver, flags| {
        if flags.is_on("lines") && flags.text("emit") == Some("obj") {
            let advice =
                "an object file has no line tables; leave out `-g`, or give LLVM IR to clang";
            return Err(Failure::Usage(advice.into()));
        }
        lower(
            driver,
            flags,
            Output::open(flags)?,
            |ir, root| {
                if flags.is_on(BARE_POINTERS) {
                    root.set_attr(ir, "llvm.bareptr", Attribute::unit(ir));
                }
            },
            |ir, root, output| {
                match (flags.text("emit"), &compiler(driver).stream) {
                    #[cfg(feature = "native")]
                    (Some("obj"), _) => {
                        output.put(xrcf_native::object(ir, root, native_options(flags))?)
                    }
                    (_, Some(write)) => {
                        output.stream(|out| write(ir, root, &options(flags), out))?
                    }
                    _ => output.put(emit(driver, flags, ir, root)?),
                }
                Ok(())
            },
        )
    },
};

/// The flags that `run` takes too.
pub(super) fn shared_flags(driver: &Driver, command: Command) -> Command {
    let level = match driver.target_cpus.is_empty() {
        true => "0 only lowers; 1 and 2 also optimise [default: 0]",
        false => "0 only lowers; 1 also inlines and cleans up; 2 also vectorizes [default: 0]",
    };
    command
        .arg(
            Arg::new("level")
                .short('O')
                .value_name("LEVEL")
                .value_parser(["0", "1", "2"])
                .help(level),
        )
        .args(tuning_flags(driver))
        .arg(
            Arg::new("lines")
                .short('g')
                .action(ArgAction::SetTrue)
                .help("Make line tables for debuggers"),
        )
        .args(session::flags(driver))
        .args(passes::watching_flags())
}

fn tuning_flags(driver: &Driver) -> Vec<Arg> {
    let names = driver.target_cpus.clone();
    if names.is_empty() {
        return Vec::new();
    }
    let known = PossibleValuesParser::new(&names)
        .try_map(move |given| names.iter().copied().find(|name| *name == given).ok_or("unknown"));
    let cpu = Arg::new("target-cpu").long("target-cpu").value_name("NAME").value_parser(known);
    let fast_math = "Allow fused multiply-adds, reordered sums and approximate exp, erf and tanh";
    vec![
        cpu.hide_possible_values(true).help("The processor that -O2 tunes for, or `native`"),
        flags::switch("fast-math", fast_math),
    ]
}

pub(super) fn options(flags: &ArgMatches) -> CompileOptions {
    let level = match flags.text("level") {
        Some("2") => OptLevel::O2,
        Some("1") => OptLevel::O1,
        _ => OptLevel::O0,
    };
    let (fast_math, target_cpu) = (flags.is_on("fast-math"), flags.value("target-cpu").copied());
    CompileOptions { level, debug_info: flags.is_on("lines"), fast_math, target_cpu }
}

#[cfg(feature = "native")]
pub(super) fn native_options(flags: &ArgMatches) -> xrcf_native::Options {
    xrcf_native::Options::default().with_optimize(options(flags).level > OptLevel::O0)
}

fn compiler(driver: &Driver) -> &Compiler {
    driver.compiler.as_ref().expect("xrcf bug: the command is offered without a compiler")
}

/// Reads the input, and runs the compiler's passes on it between `prepare` and `finish`.
pub(super) fn lower(
    driver: &Driver,
    flags: &ArgMatches,
    output: Output,
    prepare: impl Fn(&mut Ir, Op),
    mut finish: impl FnMut(&mut Ir, Op, &mut Output) -> Result<(), Diagnostics>,
) -> Outcome {
    let pipeline = (compiler(driver).pipeline)(&options(flags));
    let runner = Runner::new(&driver.registry, flags, pipeline)?;
    Session::new(driver, flags).recovering().for_each_chunk(output, |session, parsed, output| {
        prepare(&mut parsed.ir, parsed.root);
        runner.run(session, parsed)?;
        let Parsed { ir, root, .. } = parsed;
        session.timing.measure("Output", || finish(ir, *root, output))
    })
}

/// The LLVM IR of what [`lower`] has left.
pub(super) fn emit(
    driver: &Driver,
    flags: &ArgMatches,
    ir: &mut Ir,
    root: Op,
) -> Result<Vec<u8>, Diagnostics> {
    (compiler(driver).emit)(ir, root, &options(flags))
}
