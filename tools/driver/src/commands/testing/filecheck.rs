//! `filecheck`: what LLVM's FileCheck does.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command};
use xrcf_testing::filecheck::{self, Options};

use super::{list, number, values};
use crate::commands::Subcommand;
use crate::driver::Driver;
use crate::failure::{Failure, Outcome};
use crate::flags::{Flags, option, path, switch};
use crate::{input, report};

pub(crate) const COMMAND: Subcommand = Subcommand {
    name: "filecheck",
    about: "Check a text against the directives in a file, as FileCheck does",
    is_available: |_| true,
    flags,
    run,
};

fn flags(_: &Driver, command: Command) -> Command {
    let prefixes = |name, help| list(name, "PREFIXES", help).value_delimiter(',');
    let ignored = [
        option("dump-input-filter", "WHICH", ""),
        switch("v", "").short('v'),
        switch("vv", ""),
        switch("color", ""),
    ];
    command.args(ignored.map(|flag| flag.hide(true))).args([
        path(
            Arg::new("checks")
                .value_name("CHECKS")
                .required(true)
                .help("The file with the directives"),
        ),
        path(option("input-file", "FILE", "The text to check [default: standard input]")),
        prefixes("check-prefixes", "What directives start with [default: CHECK]")
            .visible_alias("check-prefix"),
        prefixes("comment-prefixes", "What hides the rest of a line [default: COM,RUN]"),
        list("define", "NAME=TEXT", "Define a variable; #NAME=EXPRESSION defines a number")
            .short('D'),
        list("implicit-check-not", "PATTERN", "Forbid this between any two matches")
            .allow_hyphen_values(true),
        switch("strict-whitespace", "Match spaces and tabs exactly"),
        switch("match-full-lines", "Match whole lines only"),
        switch("ignore-case", "Match letters in either case"),
        switch("enable-var-scope", "Forget variables without `$` at each label"),
        switch("allow-empty", "Accept an empty text"),
        switch("allow-unused-prefixes", "Accept a prefix that no directive has"),
        switch("allow-deprecated-dag-overlap", "Let `-DAG` directives match the same text"),
        option("dump-input", "WHEN", "When to show the text [default: fail]")
            .value_parser(["always", "fail", "never"]),
        number(
            "dump-input-context",
            "LINES",
            "How much of it to show around a failure [default: 5]",
        ),
    ])
}

fn options(flags: &ArgMatches) -> Options {
    let mut options = Options::default();
    for (name, list) in [
        ("check-prefixes", &mut options.prefixes),
        ("comment-prefixes", &mut options.comment_prefixes),
        ("define", &mut options.definitions),
        ("implicit-check-not", &mut options.implicit_not),
    ] {
        if flags.contains_id(name) {
            *list = values(flags, name);
        }
    }
    options.strict_whitespace = flags.is_on("strict-whitespace");
    options.match_full_lines = flags.is_on("match-full-lines");
    options.ignore_case = flags.is_on("ignore-case");
    options.enable_var_scope = flags.is_on("enable-var-scope");
    options.allow_empty = flags.is_on("allow-empty");
    options.allow_unused_prefixes = flags.is_on("allow-unused-prefixes");
    options.allow_dag_overlap = flags.is_on("allow-deprecated-dag-overlap");
    if flags.text("dump-input") == Some("never") {
        options.context_lines = 0;
    } else if let Some(&lines) = flags.value::<u64>("dump-input-context") {
        options.context_lines = lines.try_into().unwrap_or(usize::MAX);
    }
    options
}

fn run(_: &Driver, flags: &ArgMatches) -> Outcome {
    // FileCheck keeps the status 1 for a text that does not match.
    let read = |name| {
        let path: Option<&Path> = flags.value(name).map(PathBuf::as_path);
        input::read(path)
            .map_err(|failure| Failure::Usage(failure.message().unwrap_or_default().into()))
    };
    let (checks, text) = (read("checks")?, read("input-file")?);
    if flags.text("dump-input") == Some("always") {
        report::to_stderr(&String::from_utf8_lossy(text.text()));
    }
    filecheck::check(&checks, &text, &options(flags)).map_err(|failure| {
        report::to_stderr(&failure.to_string());
        Failure::Program(if matches!(failure, filecheck::Failure::Mismatch(_)) { 1 } else { 2 })
    })
}
