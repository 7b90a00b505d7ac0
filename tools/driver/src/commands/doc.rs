//! `doc`: a dialect's reference, or its examples.

use clap::{Arg, ArgMatches, Command};
use xrcf_core::context::DialectInfo;
use xrcf_core::parse::SPLIT_MARKER;
use xrcf_core::{Context, reference};

use super::Subcommand;
use crate::driver::Driver;
use crate::failure::Outcome;
use crate::flags::{self, Flags};
use crate::output::Output;

pub(super) const COMMAND: Subcommand = Subcommand {
    name: "doc",
    about: "Print a dialect's reference as Markdown",
    is_available: |_| true,
    flags,
    run,
};

fn flags(driver: &Driver, command: Command) -> Command {
    let help = "Print the examples of its ops as whole modules, separated by `// -----`";
    let examples = flags::switch("examples", help);
    command.arg(dialect_argument(driver)).arg(examples).arg(flags::output_file())
}

/// The argument that names one of the tool's dialects.
pub(super) fn dialect_argument(driver: &Driver) -> Arg {
    let names: Vec<&str> = driver.registry.dialects().map(DialectInfo::name).collect();
    Arg::new("dialect").value_name("DIALECT").required(true).value_parser(names)
}

/// A context, and the dialect that [`dialect_argument`] chose.
pub(super) fn chosen_dialect(
    driver: &Driver,
    flags: &ArgMatches,
) -> (Context, &'static DialectInfo) {
    let name = flags.get_one::<String>("dialect");
    let dialect = name.and_then(|name| driver.registry.dialect(name));
    (Context::new(driver.registry.clone()), dialect.expect("clap demands a known dialect"))
}

fn run(driver: &Driver, flags: &ArgMatches) -> Outcome {
    let (cx, dialect) = chosen_dialect(driver, flags);
    if !flags.is_on("examples") {
        return Output::write_whole(flags, reference::manual(&cx, dialect));
    }
    let modules: Vec<String> =
        reference::examples(&cx, dialect).into_iter().map(|example| example.module).collect();
    Output::write_whole(flags, modules.join(&format!("{SPLIT_MARKER}\n")))
}
