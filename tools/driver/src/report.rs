//! Showing messages on standard error.

use std::env;
use std::io::{self, IsTerminal, Write};

use clap::builder::PossibleValue;
use clap::{Arg, ArgMatches};
use xrcf_core::diagnostic::{Diagnostic, SourceMap};

use crate::flags::{Flags, option, standing_for};

/// How LLVM's tools spell the two answers.
const YES: [&str; 4] = ["true", "True", "TRUE", "1"];
const NO: [&str; 4] = ["false", "False", "FALSE", "0"];

pub(crate) fn color_flag() -> Arg {
    standing_for(option("color", "WHEN", "Colour messages [default: only on a terminal]"), "always")
        .value_parser([
            PossibleValue::new("auto"),
            PossibleValue::new("always").aliases(YES),
            PossibleValue::new("never").aliases(NO),
        ])
}

/// Shows `diagnostics` with their source lines.
pub(crate) fn show(flags: &ArgMatches, sources: &SourceMap<'_>, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        to_stderr(&sources.render(diagnostic).color(uses_color(flags)).to_string());
    }
}

fn uses_color(flags: &ArgMatches) -> bool {
    match flags.text("color") {
        Some(word) if word == "always" || YES.contains(&word) => true,
        Some(word) if word == "never" || NO.contains(&word) => false,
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
