//! `test`: what LLVM's lit does.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, io, thread};

use clap::{Arg, ArgMatches, Command};
use xrcf_core::ir::parallel;
use xrcf_testing::lit::{Suite, Verdict};

use super::{list, number, progress, say, seconds, values};
use crate::commands::Subcommand;
use crate::driver::Driver;
use crate::failure::{Failure, Outcome};
use crate::flags::{Flags, path, switch};
use crate::interrupt::{ScratchDir, restoring};
use crate::output::{Output, write_file};

pub(crate) const COMMAND: Subcommand = Subcommand {
    name: "test",
    about: "Run the `// RUN:` lines of test files, as lit does",
    is_available: |_| true,
    flags,
    run,
};

/// `--update` mends one `RUN:` line in each round.
const ROUNDS: usize = 16;

fn flags(_: &Driver, command: Command) -> Command {
    command.args([
        path(
            Arg::new("paths")
                .value_name("PATH")
                .num_args(1..)
                .required(true)
                .help("Test files, or folders of them"),
        ),
        list(
            "alias",
            "NAME[=WORDS]",
            "Let a command stand for this tool with these words [default: opt]",
        ),
        list("feature", "NAMES", "What holds in REQUIRES, UNSUPPORTED and XFAIL")
            .value_delimiter(','),
        switch("update", "Rewrite the CHECK lines of failing files from the output"),
        number("threads", "COUNT", "Run this many files at once [default: one for each core]")
            .short('j'),
        number("timeout", "SECONDS", "How long one file may take [default: 600]"),
    ])
}

fn suite(driver: &Driver, flags: &ArgMatches) -> io::Result<Suite> {
    let mut suite = Suite::new(env::current_exe()?).alias(&driver.name, "");
    for alias in values(flags, "alias") {
        let (name, words) = alias.split_once('=').unwrap_or((&alias, "opt"));
        suite = suite.alias(name, words);
    }
    suite = values(flags, "feature").into_iter().fold(suite, Suite::feature);
    suite = seconds(flags, "timeout").into_iter().fold(suite, Suite::timeout);
    Ok(driver.front_ends.iter().map(|it| &it.extension).fold(suite, Suite::extension))
}

fn run(driver: &Driver, flags: &ArgMatches) -> Outcome {
    let scratch = ScratchDir::new()?;
    let suite = suite(driver, flags)?.scratch(scratch.path());
    let mut files = Vec::new();
    for path in flags.get_many::<PathBuf>("paths").into_iter().flatten() {
        files.extend(suite.files(path)?);
    }
    if files.is_empty() {
        return Err(Failure::Environment("there are no test files there".into()));
    }
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let threads = flags.value::<u64>("threads").map_or(cores, |&count| count as usize);
    let done = AtomicUsize::new(0);
    let verdicts =
        parallel::map(&mut vec![(); threads.clamp(1, files.len())], &files, |(), file| {
            let verdict = match suite.run(file) {
                Verdict::Failed(report) if flags.is_on("update") => match update(&suite, file) {
                    Ok(true) => Verdict::Passed,
                    Ok(false) => Verdict::Failed(report + "new CHECK lines would not mend this\n"),
                    Err(error) => Verdict::Failed(format!("{error}\n")),
                },
                verdict => verdict,
            };
            progress(format_args!(
                "{} of {} files",
                done.fetch_add(1, Ordering::Relaxed) + 1,
                files.len()
            ));
            verdict
        });
    progress("");

    let (mut text, mut counts) = (String::new(), [0; 4]);
    for (file, verdict) in files.iter().zip(verdicts) {
        counts[match verdict {
            Verdict::Passed => 0,
            Verdict::Failed(report) => {
                text += &format!("FAIL {}\n{report}\n", file.display());
                1
            }
            Verdict::FailedAsExpected => 2,
            Verdict::Unsupported(condition) => {
                text += &format!("UNSUPPORTED {} ({condition})\n", file.display());
                3
            }
            _ => 1,
        }] += 1;
    }
    let [passed, failed, expected, unsupported] = counts;
    text += &format!(
        "{passed} passed, {failed} failed, {expected} failed as expected, {unsupported} unsupported\n"
    );
    Output::write_whole(flags, text)?;
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// Rewrites the directives of `file`, and says whether it now passes. If not, it stays as it was.
fn update(suite: &Suite, file: &Path) -> io::Result<bool> {
    let original = fs::read(file)?;
    let mut is_changed = false;
    let mut rewrite = || {
        for _ in 0..ROUNDS {
            let Some(text) = suite.updated(file)? else { break };
            write_file(file, text.as_bytes())?;
            is_changed = true;
        }
        Ok(is_changed && suite.run(file) == Verdict::Passed)
    };
    restoring(file, &original, || {
        let outcome = rewrite();
        match outcome {
            Ok(true) => say(format_args!("updated {}", file.display())),
            _ if fs::read(file)? != original => write_file(file, &original)?,
            _ => {}
        }
        outcome
    })
}
