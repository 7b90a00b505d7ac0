//! The subcommands, and the way from the words of a command line to one of them.

mod compile;
mod completions;
mod doc;
mod irdl;
mod lsp;
#[cfg(feature = "new")]
mod new;
mod opt;
mod run;
#[cfg(feature = "testing")]
mod testing;
mod translate;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use xrcf_core::diagnostic::{Diagnostic, Severity, SourceMap};

use crate::driver::Driver;
use crate::failure::Outcome;
use crate::{flags, report};

/// Passes and translations may recurse as deeply as the input nests. Untouched stack costs nothing.
const STACK_BYTES: usize = 256 << 20;

struct Subcommand {
    name: &'static str,
    about: &'static str,
    is_available: fn(&Driver) -> bool,
    flags: fn(&Driver, Command) -> Command,
    run: fn(&Driver, &ArgMatches) -> Outcome,
}

const SUBCOMMANDS: &[Subcommand] = &[
    opt::COMMAND,
    translate::COMMAND,
    compile::COMMAND,
    run::COMMAND,
    #[cfg(feature = "testing")]
    testing::test::COMMAND,
    #[cfg(feature = "testing")]
    testing::filecheck::COMMAND,
    #[cfg(feature = "testing")]
    testing::generate::COMMAND,
    #[cfg(feature = "testing")]
    testing::fuzz::COMMAND,
    #[cfg(feature = "testing")]
    testing::reduce::COMMAND,
    #[cfg(feature = "new")]
    new::COMMAND,
    doc::COMMAND,
    irdl::COMMAND,
    lsp::COMMAND,
    completions::COMMAND,
];

impl Driver {
    /// Does what the command line of the process asks, and returns the exit status.
    pub fn main(self) -> ExitCode {
        self.run(env::args_os().skip(1))
    }

    /// As [`main`](Self::main), with these words after the program's name.
    ///
    /// The IR is not freed, since the process is expected to end.
    pub fn run(self, words: impl IntoIterator<Item: Into<OsString>>) -> ExitCode {
        let words =
            std::iter::once(self.name.clone().into()).chain(words.into_iter().map(Into::into));
        let words = flags::with_two_dashes(words);
        xrcf_core::ir::parallel::with_stack(STACK_BYTES, || self.dispatch(&words)).into()
    }

    /// The command line, with the flags of only those subcommands that are `wanted`.
    fn command(&self, wanted: impl Fn(&str) -> bool) -> Command {
        let available = SUBCOMMANDS.iter().filter(|subcommand| (subcommand.is_available)(self));
        let subcommands = available.map(|Subcommand { name, about, flags, .. }| {
            let command = Command::new(*name).about(*about).display_name(&self.name);
            if wanted(name) { flags(self, command) } else { command }
        });
        let xrcf_version = || concat!("(xrcf ", env!("CARGO_PKG_VERSION"), ")").into();
        Command::new(&self.name)
            .version(self.version.clone().unwrap_or_else(xrcf_version))
            .about(self.about.clone().unwrap_or_else(|| "A tool for MLIR, made with xrcf".into()))
            .after_help("Flags take one dash or two. The exit status is 0, 1 for bad input, or 2 for a bad command line.")
            .propagate_version(true)
            .args_override_self(true)
            .subcommand_required(true)
            .arg_required_else_help(true)
            .subcommands(subcommands)
    }

    fn dispatch(&self, words: &[OsString]) -> u8 {
        let command = self.command(|name| words.iter().take(3).any(|word| word == name));
        let matches = match command.try_get_matches_from(words) {
            Ok(matches) => matches,
            Err(error) => {
                // Nothing more can be said if even this cannot be written.
                let _ = error.print();
                return if error.use_stderr() { 2 } else { 0 };
            }
        };
        let (name, flags) = matches.subcommand().expect("clap demands a subcommand");
        let subcommand =
            SUBCOMMANDS.iter().find(|each| each.name == name).expect("clap knows no others");
        let Err(failure) = (subcommand.run)(self, flags) else { return 0 };
        let message =
            failure.message().map(|message| Diagnostic::unlocated(Severity::Error, message));
        report::show(flags, &SourceMap::new(), message.as_slice());
        failure.exit_status()
    }
}
