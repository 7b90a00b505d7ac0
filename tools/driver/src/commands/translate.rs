//! `translate`: what `mlir-translate` does.

use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command};
use xrcf_core::{Diagnostics, Parsed, Result};

use super::Subcommand;
use crate::driver::{Driver, Translation};
use crate::failure::Outcome;
use crate::flags;
use crate::output::Output;
use crate::session::{self, Session};

pub(super) const COMMAND: Subcommand = Subcommand {
    name: "translate",
    about: "Write MLIR in another language, as mlir-translate does",
    is_available: |driver| !driver.translations.is_empty(),
    flags,
    run,
};

fn flags(driver: &Driver, command: Command) -> Command {
    let choices = driver.translations.iter().map(|each| choice(each.flag.clone(), each));
    command
        .group(ArgGroup::new("translation").required(true))
        .args(choices)
        .arg(flags::output_file())
        .args(session::flags(driver))
        .args(session::testing_flags())
}

/// A `flag` that chooses `translation`, and excludes the others.
pub(super) fn choice(flag: String, translation: &Translation) -> Arg {
    Arg::new(&flag)
        .long(flag)
        .help(&translation.help)
        .action(ArgAction::SetTrue)
        .group("translation")
        .help_heading("Translations")
}

fn run(driver: &Driver, flags: &ArgMatches) -> Outcome {
    let chosen = driver.translations.iter().find(|translation| flags.get_flag(&translation.flag));
    let translation = chosen.expect("clap demands a translation");
    Session::new(driver, flags).for_each_chunk(Output::open(flags)?, |session, parsed, output| {
        write(translation, session, parsed, output)
    })
}

pub(super) fn write(
    translation: &Translation,
    session: &mut Session<'_>,
    Parsed { ir, root, .. }: &mut Parsed,
    output: &mut Output,
) -> Result<(), Diagnostics> {
    session
        .timing
        .measure("Output", || output.stream(|out| (translation.translate)(ir, *root, out)))
}
