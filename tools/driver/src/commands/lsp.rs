//! `lsp`: a language server on standard input and output.

use std::io::{self, ErrorKind};

use clap::ArgMatches;
use xrcf_lsp::Ending;

use super::Subcommand;
use crate::driver::Driver;
use crate::failure::{Failure, Outcome};
use crate::flags::switch;

pub(super) const COMMAND: Subcommand = Subcommand {
    name: "lsp",
    about: "Serve an editor over the Language Server Protocol",
    is_available: |_| true,
    // Some editors add this flag of their own accord.
    flags: |_, command| {
        command.arg(switch("stdio", "Use standard input and output, as is the default"))
    },
    run,
};

fn run(driver: &Driver, _: &ArgMatches) -> Outcome {
    match xrcf_lsp::serve(driver.registry.clone(), io::stdin().lock(), io::stdout().lock()) {
        Ok(Ending::Orderly) => Ok(()),
        Ok(_) => Err(Failure::Environment("the editor left without asking for `shutdown`".into())),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(Failure::Environment(format!("cannot talk to the editor: {error}"))),
    }
}
