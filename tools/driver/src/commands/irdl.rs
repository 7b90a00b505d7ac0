//! `irdl`: a dialect in the form that `mlir-opt --irdl-file` loads.

use clap::{Arg, ArgMatches, Command};
use xrcf_core::reference;

use super::Subcommand;
use super::doc::{chosen_dialect, dialect_argument};
use crate::driver::Driver;
use crate::failure::Outcome;
use crate::flags;
use crate::output::Output;

pub(super) const COMMAND: Subcommand = Subcommand {
    name: "irdl",
    about: "Print a dialect as IRDL, for mlir-opt --irdl-file",
    is_available: |_| true,
    flags,
    run,
};

fn flags(driver: &Driver, command: Command) -> Command {
    let name = Arg::new("name")
        .long("name")
        .value_name("NAME")
        .value_parser(lowercase_word)
        .help("Call the dialect NAME, since MLIR cannot load one that it has already");
    command.arg(dialect_argument(driver)).arg(name).arg(flags::output_file())
}

fn lowercase_word(name: &str) -> Result<String, &'static str> {
    let is_word = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    is_word.then(|| name.to_owned()).ok_or("expected a lowercase word, such as `my_arith`")
}

fn run(driver: &Driver, flags: &ArgMatches) -> Outcome {
    let (cx, dialect) = chosen_dialect(driver, flags);
    let name = flags.get_one::<String>("name").map_or(dialect.name(), String::as_str);
    Output::write_whole(flags, reference::irdl(&cx, dialect, name))
}
