//! Showing messages on standard error.

use std::env;
use std::io::{self, IsTerminal, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches};
use xrcf_core::diagnostic::{Diagnostic, SourceMap};

use crate::flags::{Flags, option, standing_for};

pub(crate) fn color_flag() -> Arg {
    standing_for(option("color", "WHEN", "Colour messages [default: only on a terminal]"), "always")
        .value_parser(PossibleValuesParser::new(["auto", "always", "never"]))
}

/// Shows `diagnostics` with their source lines.
pub(crate) fn show(flags: &ArgMatches, sources: &SourceMap<'_>, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        to_stderr(&sources.render(diagnostic).color(uses_color(flags)).to_string());
    }
}

fn uses_color(flags: &ArgMatches) -> bool {
    match flags.text("color") {
        Some("always") => true,
        Some("never") => false,
        _ => {
            io::stderr().is_terminal()
                && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
                && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
        }
    }
}

/// Unlike `eprint!`, this does not panic if nobody is listening.
pub(crate) fn to_stderr(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
