//! `new`: the crate of a dialect, from nothing or from `.td` files.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command};
use xrcf_core::diagnostic::{Diagnostic, SourceFile, SourceMap};
use xrcf_core::{Context, Registry};
use xrcf_tablegen::{Dependency, Error, NewCrate, Place};

use super::Subcommand;
use crate::driver::Driver;
use crate::failure::{Failure, Outcome};
use crate::flags::{Flags, option, path};
use crate::report;

pub(super) const COMMAND: Subcommand = Subcommand {
    name: "new",
    about: "Make the crate of a dialect, from nothing or from MLIR's .td files",
    is_available: |driver| driver.makes_crates,
    flags,
    run,
};

impl Driver {
    /// Adds `new`, which makes the crate of a dialect. It needs the feature `new`.
    pub fn new_command(self) -> Self {
        Self { makes_crates: true, ..self }
    }
}

fn flags(_: &Driver, command: Command) -> Command {
    let dir =
        Arg::new("dir").value_name("DIR").help("A new or empty folder, which names the crate");
    let include = Arg::new("include").short('I').value_name("DIR").requires("from");
    let from = option("from", "FILE", "Import the dialect of this .td file; may be repeated");
    command.args([
        path(dir).required(true),
        path(from).action(ArgAction::Append),
        path(include)
            .action(ArgAction::Append)
            .help("Look for included files here; may be repeated"),
        option("dialect", "NAME", "The dialect to import, if there are several").requires("from"),
        path(option("path", "CHECKOUT", "Depend on this checkout of xrcf")),
        option("git", "URL", "Depend on this repository of xrcf").conflicts_with("path"),
    ])
}

fn run(_: &Driver, flags: &ArgMatches) -> Outcome {
    let paths = |name| flags.get_many::<PathBuf>(name).into_iter().flatten().cloned();
    let mut new = NewCrate::new(paths("dir").next().expect("clap demands a folder"));
    new = paths("include").fold(paths("from").fold(new, NewCrate::from), NewCrate::include_dir);
    new = flags.text("dialect").into_iter().fold(new, NewCrate::dialect);
    let git = flags.text("git").map(|url| Dependency::Git(url.to_owned()));
    let dependency = paths("path").next().map(Dependency::Path).or(git).unwrap_or_default();
    let summary = new.dependency(dependency).create().map_err(|error| failure(flags, &error))?;
    report::to_stderr(&summary);
    Ok(())
}

/// Shows an error in a `.td` file with its source lines.
fn failure(flags: &ArgMatches, error: &Error) -> Failure {
    let Some(place) = error.place() else {
        return Failure::Environment(error.message().to_owned());
    };
    let (cx, mut sources) = (&Context::new(Registry::new()), SourceMap::new());
    let mut locate = |place: &Place| {
        let file = SourceFile::owned(place.path.to_string_lossy(), place.text.as_bytes());
        let location = file.location(cx, place.offset);
        sources.add(file);
        location
    };
    let first = Diagnostic::error(cx, locate(place), error.message());
    let notes = error.notes().iter();
    let whole =
        notes.fold(first, |so_far, (place, note)| so_far.with_note(cx, locate(place), note));
    report::show(flags, &sources, &[whole]);
    Failure::Reported
}
