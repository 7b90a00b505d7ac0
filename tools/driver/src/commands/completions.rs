//! `completions`: a script that teaches a shell the commands, flags and passes.

use clap::{Arg, ArgMatches, value_parser};
use clap_complete::Shell;

use super::Subcommand;
use crate::driver::Driver;
use crate::failure::Outcome;
use crate::output::Output;

pub(super) const COMMAND: Subcommand = Subcommand {
    name: "completions",
    about: "Print a script with which a shell completes this tool's flags",
    is_available: |_| true,
    flags: |_, command| {
        command.arg(
            Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell)),
        )
    },
    run,
};

fn run(driver: &Driver, flags: &ArgMatches) -> Outcome {
    let shell: Shell = *flags.get_one("shell").expect("clap demands a shell");
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut driver.command(|_| true), &driver.name, &mut script);
    Output::write_whole(flags, script)
}
