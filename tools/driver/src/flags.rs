//! Flags as LLVM's tools spell them, and the groups of them that several commands take.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgMatches, ValueHint, value_parser};
use xrcf_core::print::PrinterConfig;

/// The word after one of these is its value, even if that starts with a dash.
const TAKE_ANY_VALUE: [&str; 2] = ["-o", "--implicit-check-not"];

/// Gives `-flag` the second dash that clap wants, and leaves `-o`, `-O1`, `-j4` and values alone.
pub(crate) fn with_two_dashes(words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut words: Vec<OsString> = words.into_iter().collect();
    for index in 1..words.len() {
        let is_value = TAKE_ANY_VALUE.iter().any(|flag| words[index - 1] == *flag);
        match words[index].as_encoded_bytes() {
            b"--" => break,
            [b'-', b'j', b'0'..=b'9', ..] => {}
            [b'-', b'a'..=b'z', second, ..] if *second != b'=' && !is_value => {
                words[index] = [OsString::from("-"), words[index].clone()].into_iter().collect();
            }
            _ => {}
        }
    }
    words
}

/// `--name=VALUE` or `--name VALUE`.
pub(crate) fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

/// Lets a flag stand alone for `--flag=value`.
pub(crate) fn standing_for(flag: Arg, value: &'static str) -> Arg {
    flag.num_args(0..=1).require_equals(true).default_missing_value(value)
}

/// `--name`, which can also be written `--name=true` or `--name=0`.
pub(crate) fn switch(name: &'static str, help: &'static str) -> Arg {
    standing_for(option(name, "BOOL", help), "true")
        .value_parser(BoolishValueParser::new())
        .hide_possible_values(true)
}

/// Reads flags. A flag that the command does not take counts as not given.
pub(crate) trait Flags {
    fn value<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<&T>;

    fn is_on(&self, name: &str) -> bool {
        self.value(name) == Some(&true)
    }

    fn text(&self, name: &str) -> Option<&str> {
        self.value(name).map(String::as_str)
    }
}

impl Flags for ArgMatches {
    fn value<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<&T> {
        self.try_contains_id(name).is_ok().then(|| self.get_one(name)).flatten()
    }
}

pub(crate) fn path(argument: Arg) -> Arg {
    argument.value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath)
}

pub(crate) fn output_file() -> Arg {
    let help = "Write to this file, which a failed run leaves as it was [default: standard output]";
    path(option("output", "FILE", help).short('o').alias("o"))
}

pub(crate) fn printing() -> [Arg; 6] {
    [
        switch("mlir-print-op-generic", "Print every op in the generic form"),
        switch("mlir-print-debuginfo", "Print locations"),
        switch("mlir-print-local-scope", "Print without aliases"),
        switch("mlir-print-skip-regions", "Print `{...}` for each region"),
        option(
            "mlir-elide-elementsattrs-if-larger",
            "COUNT",
            "Leave out the data of constants with more elements",
        )
        .value_parser(value_parser!(usize)),
        option(
            "mlir-print-elementsattrs-with-hex-if-larger",
            "COUNT",
            "Print constants with more elements in hexadecimal; -1 for never [default: 100]",
        )
        .value_parser(value_parser!(i64).range(-1..))
        .allow_negative_numbers(true),
    ]
    .map(|flag| flag.help_heading("Printing"))
}

pub(crate) fn printer_config(flags: &ArgMatches) -> PrinterConfig {
    let config = PrinterConfig::new()
        .generic(flags.is_on("mlir-print-op-generic"))
        .debug_info(flags.is_on("mlir-print-debuginfo"))
        .local_scope(flags.is_on("mlir-print-local-scope"))
        .skip_regions(flags.is_on("mlir-print-skip-regions"))
        .elide_elements_above(flags.value("mlir-elide-elementsattrs-if-larger").copied());
    match flags.value::<i64>("mlir-print-elementsattrs-with-hex-if-larger") {
        Some(&count) => config.hex_elements_above(count.try_into().ok()),
        None => config,
    }
}
