//! `reduce`: the smallest module for which a command still succeeds.

use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;
use std::{fs, io};

use clap::{ArgMatches, Command};
use xrcf_core::Parsed;
use xrcf_core::diagnostic::{Diagnostic, Severity};
use xrcf_core::pass::Pipeline;
use xrcf_core::print::PrinterConfig;
use xrcf_testing::reduce::{Reducer, run_test, shorten};

use super::{number, progress, say, seconds};
use crate::commands::Subcommand;
use crate::driver::Driver;
use crate::failure::{Failure, Outcome};
use crate::flags::{self, Flags, option};
use crate::interrupt::{PARTIAL_RESULT, ScratchDir};
use crate::output::{Output, is_open, is_same_file, write_file};
use crate::passes;
use crate::session::{self, Session};

pub(crate) const COMMAND: Subcommand = Subcommand {
    name: "reduce",
    about: "Shrink a module for as long as a command succeeds on it",
    is_available: |_| true,
    flags,
    run,
};

fn flags(driver: &Driver, command: Command) -> Command {
    command.args(session::flags(driver)).args([
        option(
            "test",
            "COMMAND",
            "A shell command that exits with 0 if the file `{}` is interesting",
        )
        .required(true),
        option(
            "pass-pipeline",
            "PIPELINE",
            "Passes to shorten too, which the command gets as `{pipeline}`",
        )
        .short('p'),
        number("timeout", "SECONDS", "After how long the command counts as failed [default: 60]"),
        flags::output_file()
            .help("Keep the smallest module so far in this file [default: standard output]"),
    ])
}

fn run(driver: &Driver, flags: &ArgMatches) -> Outcome {
    let (command, has_pipeline) =
        (flags.text("test").unwrap_or_default(), flags.text("pass-pipeline").is_some());
    if !command.contains("{}") {
        return Err(Failure::Usage("`--test` needs `{}` where the command takes the file".into()));
    } else if command.contains("{pipeline}") != has_pipeline {
        return Err(Failure::Usage(
            "`--pass-pipeline` and `{pipeline}` in `--test` need each other".into(),
        ));
    }
    let [input, target] =
        ["file", "output"].map(|name| flags.value::<PathBuf>(name).filter(|&it| it != "-"));
    let input = input.map_or(Path::new("/dev/stdin"), PathBuf::as_path);
    if target.is_some_and(|target| target.is_file() && is_same_file(input, target)) {
        return Err(Failure::Usage(
            "`reduce` leaves its input as it is, so `-o` needs another file".into(),
        ));
    }
    let pipeline = has_pipeline.then(|| passes::chosen(&driver.registry, flags)).transpose()?;
    let scratch = ScratchDir::new()?;
    let mut search = Search {
        command,
        candidate: scratch.path().join("candidate.mlir"),
        timeout: seconds(flags, "timeout").unwrap_or(Duration::from_secs(60)),
        target: target.map(PathBuf::as_path),
        best: String::new(),
        runs: 0,
        status: None,
    };
    Session::new(driver, flags).for_each_chunk(Output::open(flags)?, |_, module, output| {
        let outcome = search.run(module, pipeline.clone());
        progress("");
        PARTIAL_RESULT.lock().into_iter().for_each(|mut text| text.clear());
        outcome.map_err(|error| Diagnostic::unlocated(Severity::Error, error))?;
        output.put(&search.best);
        Ok(())
    })
}

struct Search<'a> {
    command: &'a str,
    candidate: PathBuf,
    timeout: Duration,
    target: Option<&'a Path>,
    best: String,
    runs: usize,
    /// How the last run has ended, unless it timed out.
    status: Option<ExitStatus>,
}

impl Search<'_> {
    fn run(
        &mut self,
        Parsed { ir, root, .. }: &Parsed,
        mut pipeline: Option<Pipeline>,
    ) -> io::Result<()> {
        // The plainest form that the command accepts: it may need locations, or the generic form.
        let plain = PrinterConfig::new();
        let mut forms =
            [plain, plain.debug_info(true), plain.debug_info(true).generic(true)].into_iter();
        let mut reducer = loop {
            let unsuited = || {
                let ending = self.status.map_or("timed out".to_owned(), |it| it.to_string());
                io::Error::other(format!(
                    "the command of `--test` does not succeed on the input as it is printed ({ending})"
                ))
            };
            let reducer = Reducer::new(ir, *root, forms.next().ok_or_else(unsuited)?);
            if self.accepts(reducer.text(), pipeline.as_ref())? {
                break reducer;
            }
        };
        // Fewer passes make each run quicker, and a smaller module may need fewer still.
        for is_first in [true, false] {
            let shorter =
                pipeline.map(|all| shorten(all, |it| self.accepts(reducer.text(), Some(it))));
            pipeline = shorter.transpose()?;
            if is_first {
                reducer.run(|text| self.accepts(text, pipeline.as_ref()))?;
            }
        }
        pipeline.into_iter().for_each(|pipeline| say(format_args!("--pass-pipeline='{pipeline}'")));
        Ok(())
    }

    /// Runs the command. If it succeeds, this becomes the result that an interrupt leaves.
    fn accepts(&mut self, text: &str, pipeline: Option<&Pipeline>) -> io::Result<bool> {
        self.runs += 1;
        progress(format_args!("{} lines after {} runs", self.best.lines().count(), self.runs));
        fs::write(&self.candidate, text)?;
        let pipeline = pipeline.map(Pipeline::to_string);
        let passes = pipeline.as_deref().unwrap_or_default();
        self.status = run_test(self.command, &self.candidate, passes, self.timeout)?;
        if !self.status.is_some_and(|status| status.success()) {
            return Ok(false);
        }
        self.best =
            pipeline.map(|it| format!("// --pass-pipeline='{it}'\n")).unwrap_or_default() + text;
        // A device or a pipe cannot be rewritten, so it gets only the final result.
        let is_rewritable = |path: &&Path| !is_open(path) && (path.is_file() || !path.exists());
        match self.target.filter(is_rewritable) {
            Some(path) => write_file(path, self.best.as_bytes())?,
            None => {
                PARTIAL_RESULT.lock().into_iter().for_each(|mut text| text.clone_from(&self.best))
            }
        }
        Ok(true)
    }
}
