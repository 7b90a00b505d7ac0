//! `translate`: what `mlir-translate` does.

use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command};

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
    let choices = driver.translations.iter().map(|Translation { flag, help, .. }| {
        Arg::new(flag)
            .long(flag)
            .help(help)
            .action(ArgAction::SetTrue)
            .group("translation")
            .help_heading("Translations")
    });
    command
        .group(ArgGroup::new("translation").required(true))
        .args(choices)
        .arg(flags::output_file())
        .args(session::flags(driver))
        .args(session::testing_flags())
}

fn run(driver: &Driver, flags: &ArgMatches) -> Outcome {
    let chosen = driver.translations.iter().find(|translation| flags.get_flag(&translation.flag));
    let translate = &chosen.expect("clap demands a translation").translate;
    Session::new(driver, flags).for_each_chunk(Output::open(flags)?, |session, parsed, output| {
        session.timing.measure("Output", || {
            translate(&mut parsed.ir, parsed.root).map(|text| output.put(text))
        })
    })
}
