//! The commands that test a dialect, and what they share.

pub(super) mod filecheck;
pub(super) mod fuzz;
pub(super) mod generate;
pub(super) mod reduce;
pub(super) mod test;

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use xrcf_core::context::DialectInfo;

use crate::driver::Driver;
use crate::flags::{Flags, option};
use crate::report;

/// A flag that can be given many times.
fn list(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    option(name, value, help).action(ArgAction::Append)
}

fn values(flags: &ArgMatches, name: &str) -> Vec<String> {
    flags.get_many(name).into_iter().flatten().cloned().collect()
}

fn number(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    option(name, value, help).value_parser(value_parser!(u64))
}

/// The time that a [`number`] gives.
fn seconds(flags: &ArgMatches, name: &str) -> Option<Duration> {
    flags.value(name).copied().map(Duration::from_secs)
}

fn dialects_flag(driver: &Driver) -> Arg {
    let names: Vec<&str> = driver.registry.dialects().map(DialectInfo::name).collect();
    list("dialects", "NAMES", "The dialects whose ops to use [default: all]")
        .value_delimiter(',')
        .value_parser(names)
}

/// Replaces the line of progress on a terminal; an empty `text` clears it.
fn progress(text: impl Display) {
    if io::stderr().is_terminal() {
        report::to_stderr(&format!("\r\x1b[K{text}"));
    }
}

/// Shows whole lines in place of the line of progress.
fn say(text: impl Display) {
    progress("");
    report::to_stderr(&format!("{}\n", text.to_string().trim_end()));
}
