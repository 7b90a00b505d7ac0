//! `generate`: a random valid module.

use std::path::PathBuf;

use clap::{ArgMatches, Command};
use xrcf_core::{Context, Diagnostic};
use xrcf_testing::generate::Generator;

use super::{dialects_flag, list, number, values};
use crate::commands::Subcommand;
use crate::driver::Driver;
use crate::failure::{Failure, Outcome};
use crate::flags::{self, Flags, path};
use crate::input;
use crate::output::Output;

pub(crate) const COMMAND: Subcommand = Subcommand {
    name: "generate",
    about: "Print a random valid module",
    is_available: |_| true,
    flags: |driver, command| {
        let ops = "About how many ops to make [default: 100]";
        let ops =
            number("ops", "COUNT", ops).value_parser(clap::value_parser!(u64).range(..=10_000_000));
        shared_flags(driver, command).arg(ops).arg(flags::output_file()).args(flags::printing())
    },
    run,
};

/// The flags that `fuzz` takes too.
pub(super) fn shared_flags(driver: &Driver, command: Command) -> Command {
    command.args([
        dialects_flag(driver),
        number("seed", "NUMBER", "The same seed gives the same modules [default: 0]"),
        path(list("hints", "FILE", "A module with more examples of ops, types and attributes")),
    ])
}

pub(super) fn seed(flags: &ArgMatches) -> u64 {
    flags.value("seed").copied().unwrap_or(0)
}

pub(super) fn failure(error: Diagnostic) -> Failure {
    Failure::Environment(error.message().to_owned())
}

pub(super) fn add_hints(generator: &mut Generator, flags: &ArgMatches) -> Outcome {
    for path in flags.get_many::<PathBuf>("hints").into_iter().flatten() {
        let file = input::read(Some(path))?;
        generator.add_hint(xrcf_core::Source::new(file.name(), file.text())).map_err(|errors| {
            crate::report::show(flags, &file.clone().into(), &errors);
            Failure::Reported
        })?;
    }
    Ok(())
}

fn run(driver: &Driver, flags: &ArgMatches) -> Outcome {
    let cx = Context::new(driver.registry.clone());
    let mut generator = Generator::new(&cx, &values(flags, "dialects")).map_err(failure)?;
    add_hints(&mut generator, flags)?;
    let ops = flags.value::<u64>("ops").map_or(100, |&ops| ops as usize);
    let module = generator.module(seed(flags), ops).map_err(failure)?;
    Output::write_whole(flags, module.root.to_text(&module.ir, flags::printer_config(flags)) + "\n")
}
