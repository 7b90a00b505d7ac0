//! Runs the `// RUN:` lines of test files, as LLVM's lit does, but with no Python and no shell.

mod command;
mod script;
mod shell;
mod wildcards;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use self::script::Script;
use self::shell::{FailedCheck, Shell};

/// A tool, and how the files that test it are run.
#[derive(Clone, Debug)]
#[must_use]
pub struct Suite {
    tool: PathBuf,
    aliases: Vec<(String, String)>,
    features: Vec<String>,
    extensions: Vec<String>,
    timeout: Duration,
    scratch: PathBuf,
}

/// What has come of a test file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every command has succeeded.
    Passed,
    /// A command has failed, as `XFAIL:` says it will.
    FailedAsExpected,
    /// It was not run, because of this `REQUIRES:` or `UNSUPPORTED:`.
    Unsupported(String),
    /// With the command at fault, and what it said.
    Failed(String),
}

impl Suite {
    /// Tests `tool`, a program made with `xrcf-driver`.
    ///
    /// Its file's name stands for it, and so do `mlir-opt`, `mlir-translate`, `FileCheck`, and its
    /// name with `-opt` or `-translate`.
    pub fn new(tool: impl AsRef<Path>) -> Self {
        let tool = std::path::absolute(&tool).unwrap_or_else(|_| tool.as_ref().into());
        let name = tool.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let system = if cfg!(target_os = "macos") { "darwin" } else { env::consts::OS };
        let mut aliases =
            vec![(name.clone(), String::new()), ("FileCheck".into(), "filecheck".into())];
        for (start, command) in
            ["mlir", &name].into_iter().flat_map(|it| [(it, "opt"), (it, "translate")])
        {
            aliases.push((format!("{start}-{command}"), command.into()));
        }
        Self {
            tool,
            aliases,
            features: vec![format!("system-{system}")],
            extensions: vec!["mlir".into()],
            timeout: Duration::from_secs(600),
            scratch: env::temp_dir(),
        }
    }

    /// Lets the command `name` stand for the tool with these `words`, such as `heir-opt` for `opt`.
    pub fn alias(mut self, name: impl Into<String>, words: impl Into<String>) -> Self {
        self.aliases.push((name.into(), words.into()));
        self
    }

    /// Adds a name that holds in `REQUIRES:`, `UNSUPPORTED:` and `XFAIL:`.
    pub fn feature(mut self, name: impl Into<String>) -> Self {
        self.features.push(name.into());
        self
    }

    /// Also takes files whose names end in `.extension` for tests, beside `.mlir`.
    pub fn extension(mut self, extension: impl Into<String>) -> Self {
        self.extensions.push(extension.into());
        self
    }

    /// How long one file may take; by default ten minutes.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Where each test gets a folder of its own for `%t`; by default among the temporary files.
    pub fn scratch(self, directory: impl Into<PathBuf>) -> Self {
        Self { scratch: directory.into(), ..self }
    }

    /// The tests at or below `path`, in order. Folders named `Inputs` hold none.
    pub fn files(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        self.files_below(path, &mut HashSet::new())
    }

    /// Links may lead to a folder that has been `seen`.
    fn files_below(&self, path: &Path, seen: &mut HashSet<PathBuf>) -> io::Result<Vec<PathBuf>> {
        let named = |error: io::Error| {
            io::Error::other(format!("cannot read `{}`: {error}", path.display()))
        };
        if !path.metadata().map_err(named)?.is_dir() {
            return Ok(vec![path.into()]);
        }
        let mut files = Vec::new();
        if !seen.insert(path.canonicalize().map_err(named)?) {
            return Ok(files);
        }
        let entries = fs::read_dir(path).map_err(named)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>().map_err(named)?;
        paths.sort();
        for path in paths {
            let is_folder = path.is_dir();
            if is_folder && !path.ends_with("Inputs") {
                files.extend(self.files_below(&path, seen)?);
            } else if !is_folder
                && self.extensions.iter().any(|it| path.extension() == Some(it.as_ref()))
            {
                files.push(path);
            }
        }
        Ok(files)
    }

    /// Runs the test in `file`.
    pub fn run(&self, file: &Path) -> Verdict {
        self.attempt(file).map_or_else(|error| Verdict::Failed(format!("{error}\n")), |it| it.0)
    }

    /// The text of `file` with new directives for its first `FileCheck %s` that fails, if one does.
    pub fn updated(&self, file: &Path) -> io::Result<Option<String>> {
        let (Verdict::Failed(_), checks) = self.attempt(file)? else { return Ok(None) };
        let own = std::path::absolute(file)?;
        let is_own = |check: &&FailedCheck| check.arguments.iter().any(|it| own == Path::new(it));
        let Some(check) = checks.iter().find(is_own) else { return Ok(None) };
        // Of several prefixes, the last is usually the one that no other `RUN:` line has.
        let words: Vec<&str> = check.arguments.iter().flat_map(|word| word.split('=')).collect();
        let given = words
            .windows(2)
            .rfind(|pair| pair[0].trim_start_matches('-').starts_with("check-prefix"));
        let prefix = given.and_then(|pair| pair[1].rsplit(',').next()).unwrap_or("CHECK");
        // The checks have to pass in any checkout, so its path becomes a wildcard.
        const FOLDER: &str = "\u{FFFF}";
        let folder = own.parent().filter(|it| it.parent().is_some()).map(Path::to_string_lossy);
        let output = check.input.replace(folder.as_deref().unwrap_or(FOLDER), FOLDER);
        let text = crate::filecheck::regenerate(&fs::read_to_string(file)?, &output, prefix);
        Ok(Some(text.replace(FOLDER, "{{.*}}")))
    }

    fn attempt(&self, file: &Path) -> io::Result<(Verdict, Vec<FailedCheck>)> {
        let script = Script::read(&String::from_utf8_lossy(&fs::read(file)?), &self.features);
        let script = script.map_err(io::Error::other)?;
        if let Some(condition) = script.unsupported {
            return Ok((Verdict::Unsupported(condition), Vec::new()));
        }
        let scratch = tempfile::tempdir_in(&self.scratch)?;
        let substitutions =
            substitutions(&std::path::absolute(file)?, &std::path::absolute(&scratch)?);
        let mut shell = Shell::new(self, scratch.path());
        for (line, text) in &script.commands {
            let heading = format!("{}:{line}: RUN: {text}", file.display());
            // A line that cannot be run is no failure that `XFAIL:` could expect.
            let pipes = command::parse(text, &substitutions).map_err(io::Error::other);
            let outcome = pipes.and_then(|pipes| shell.run(&pipes));
            let report = |error| io::Error::other(format!("{heading}\n{}{error}", shell.log));
            if !outcome.map_err(report)? {
                let verdict = match script.is_expected_to_fail {
                    true => Verdict::FailedAsExpected,
                    false => Verdict::Failed(format!("{heading}\n{}", shell.log)),
                };
                return Ok((verdict, shell.failed_checks));
            }
            shell.log.clear();
            shell.failed_checks.clear();
        }
        let unexpected =
            || Verdict::Failed("it passes, though `XFAIL:` says that it fails\n".into());
        Ok((if script.is_expected_to_fail { unexpected() } else { Verdict::Passed }, Vec::new()))
    }

    /// The `main` of a test with `harness = false`: each file in `directory` is one case of
    /// `cargo test`. An unsupported one is shown as ignored.
    #[cfg(feature = "cargo-test")]
    pub fn main(self, directory: impl AsRef<Path>) -> std::process::ExitCode {
        use libtest_mimic::{Arguments, Completion, Trial};
        let files = self.files(directory.as_ref()).and_then(|files| match files.is_empty() {
            true => {
                Err(io::Error::other(format!("`{}` has no tests", directory.as_ref().display())))
            }
            false => Ok(files),
        });
        let trial = |file: PathBuf| {
            let suite = self.clone();
            Trial::ignorable_test(file.display().to_string(), move || match suite.run(&file) {
                Verdict::Failed(report) => Err(report.into()),
                Verdict::Unsupported(condition) => Ok(Completion::ignored_with(condition)),
                _ => Ok(Completion::Completed),
            })
        };
        let trials = match files {
            Ok(files) => files.into_iter().map(trial).collect(),
            Err(error) => vec![Trial::test("files", move || Err(error.into()))],
        };
        libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
    }
}

fn substitutions(file: &Path, scratch: &Path) -> Vec<(&'static str, String)> {
    let text = |path: &Path| path.to_string_lossy().into_owned();
    let (name, folder) =
        (text(file.file_name().unwrap_or_default().as_ref()), file.parent().unwrap_or(file));
    let paths = [
        (["%s", "%/s"], text(file)),
        (["%S", "%/S"], text(folder)),
        (["%p", "%/p"], text(folder)),
        (["%t", "%/t"], text(&scratch.join(format!("{name}.tmp")))),
        (["%T", "%/T"], text(scratch)),
    ];
    let mut all = vec![
        ("%%", "%".into()),
        ("%{fs-sep}", std::path::MAIN_SEPARATOR.into()),
        ("%{s:real}", text(&file.canonicalize().unwrap_or(file.into()))),
        ("%{s:basename}", name.clone()),
        ("%{t:stem}", name.clone()),
        ("%basename_t", name),
        ("%{pathsep}", if cfg!(windows) { ";" } else { ":" }.into()),
    ];
    for ([native, with_slashes], path) in paths {
        all.extend([(with_slashes, path.replace(std::path::MAIN_SEPARATOR, "/")), (native, path)]);
    }
    all
}
