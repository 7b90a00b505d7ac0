//! Runs the commands of a test. The stages of a pipe run one after another, through files.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use super::Suite;
use super::command::{Pipe, Redirect, Stage};
use super::wildcards::{STAR, expand};
use crate::process::run_for;

/// How much of its output the report of a failed pipe has.
const SHOWN_LINES: usize = 100;

pub(super) struct Shell<'a> {
    suite: &'a Suite,
    directory: PathBuf,
    start: Instant,
    exported: Vec<Setting>,
    /// Whether a stage of this pipe has failed.
    is_broken: bool,
    /// Whether any command has refused its flags, so that what it wrote is no basis for checks.
    is_misused: bool,
    /// What the programs have said on standard error.
    pub log: String,
    pub failed_checks: Vec<FailedCheck>,
}

/// A `FileCheck` that has failed.
pub(super) struct FailedCheck {
    pub arguments: Vec<String>,
    pub input: String,
}

impl<'a> Shell<'a> {
    pub fn new(suite: &'a Suite, directory: &Path) -> Self {
        Self {
            suite,
            directory: directory.into(),
            start: Instant::now(),
            exported: Vec::new(),
            is_broken: false,
            is_misused: false,
            log: String::new(),
            failed_checks: Vec::new(),
        }
    }

    /// Whether the commands succeed. As in lit, a pipe fails if any stage of it does.
    pub fn run(&mut self, pipes: &[Pipe]) -> io::Result<bool> {
        let mut has_succeeded = true;
        for pipe in pipes {
            if pipe.needs.is_none_or(|needed| needed == has_succeeded) {
                let mut stream = tempfile::tempfile()?;
                (has_succeeded, self.is_broken) = (true, false);
                for stage in &pipe.stages {
                    has_succeeded &= self.stage(stage, &mut stream)?;
                    self.is_broken |= !has_succeeded;
                }
                if !has_succeeded {
                    let output = contents(&mut stream)?;
                    self.log.extend(output.split_inclusive('\n').take(SHOWN_LINES));
                }
            }
        }
        Ok(has_succeeded)
    }

    /// `stream` is its input, and afterwards its output.
    fn stage(&mut self, stage: &Stage, stream: &mut File) -> io::Result<bool> {
        let (output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut files =
            [std::mem::replace(stream, output.try_clone()?), output, errors.try_clone()?];
        files[0].rewind()?;
        for redirect in &stage.redirects {
            match *redirect {
                Redirect::Input(ref path) => {
                    files[0] = self.open(path, File::options().read(true))?
                }
                Redirect::File(index, ref path, appends) => {
                    let mut options = File::options();
                    options.write(true).create(true).append(appends).truncate(!appends);
                    files[index] = self.open(path, &options)?;
                }
                Redirect::Join(index, other) => files[index] = files[other].try_clone()?,
            }
        }
        let words: Vec<String> =
            stage.words.iter().flat_map(|it| expand(&self.directory, it)).collect();
        let (mut input, words) = (files[0].try_clone()?, words.as_slice());
        let was_broken = self.is_broken || self.is_misused;
        let outcome = self.program(words, files);
        self.log += &contents(&mut errors)?;
        let arguments = match words {
            [name, rest @ ..] if name == "FileCheck" => Some(rest),
            [_, name, rest @ ..] if name == "filecheck" => Some(rest),
            _ => None,
        };
        if let (Ok(false), false, Some(arguments)) = (&outcome, was_broken, arguments) {
            if let Some(path) = input_file(arguments) {
                input = self.open(path, File::options().read(true))?;
            }
            let (arguments, input) = (arguments.to_vec(), contents(&mut input)?);
            self.failed_checks.push(FailedCheck { arguments, input });
        }
        outcome
    }

    fn open(&self, path: &str, options: &fs::OpenOptions) -> io::Result<File> {
        let file = if path == "/dev/null" {
            tempfile::tempfile()
        } else {
            options.open(self.directory.join(path.replace(STAR, "*")))
        };
        file.map_err(|error| io::Error::other(format!("cannot open `{path}`: {error}")))
    }

    fn program(&mut self, mut words: &[String], mut files: [File; 3]) -> io::Result<bool> {
        let (mut is_negated, mut must_crash) = (false, false);
        let mut environment = self.exported.clone();
        let (name, arguments) = loop {
            words = match words {
                [not, crash, rest @ ..] if not == "not" && crash == "--crash" => {
                    must_crash = true;
                    rest
                }
                [not, rest @ ..] if not == "not" => {
                    is_negated = !is_negated;
                    rest
                }
                [env, rest @ ..] if env == "env" => &rest[settings(rest, &mut environment)..],
                [name, arguments @ ..] => break (name, arguments),
                [] => return Err(io::Error::other("a command is missing")),
            };
        };
        match (name.as_str(), arguments) {
            ("cd", [path]) => {
                let exists = self.directory.join(path).is_dir();
                if exists {
                    self.directory.push(path);
                }
                return Ok(exists != is_negated);
            }
            (":", _) => return Ok(!is_negated),
            ("export", _) => {
                return Ok(settings(arguments, &mut self.exported) == arguments.len());
            }
            ("count", [count]) => {
                let lines = contents(&mut files[0])?.matches('\n').count();
                self.log += &format!("`count` has found {lines} lines\n");
                return Ok((count.parse() == Ok(lines)) != is_negated);
            }
            _ => {}
        }
        let mut command = self.command(name);
        let [input, output, errors] = files.map(Stdio::from);
        command.args(arguments).current_dir(&self.directory);
        for (name, value) in environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        let time_left = self.suite.timeout.saturating_sub(self.start.elapsed());
        let status = run_for(command.stdin(input).stdout(output).stderr(errors), time_left);
        let status = status.map_err(|error| {
            let hint = format!("; if it stands for this tool, add `--alias {name}`");
            let hint = if error.kind() == io::ErrorKind::NotFound { hint.as_str() } else { "" };
            io::Error::other(format!("cannot start `{name}`: {error}{hint}"))
        })?;
        let status =
            status.ok_or_else(|| io::Error::other(format!("`{name}` has run out of time")))?;
        // That is how a Rust program ends after a panic, and `not` is not there to accept it.
        let has_crashed = matches!(status.code(), None | Some(101));
        self.is_misused |= status.code() == Some(2);
        let holds =
            if must_crash { has_crashed } else { !has_crashed && status.success() != is_negated };
        if !holds {
            self.log += &format!("`{name}` has ended with {status}\n");
        }
        Ok(holds)
    }

    fn command(&self, name: &str) -> Command {
        let Some((_, words)) = self.suite.aliases.iter().rfind(|alias| alias.0 == name) else {
            let is_path = Path::new(name).components().count() > 1;
            return Command::new(if is_path { self.directory.join(name) } else { name.into() });
        };
        let mut command = Command::new(&self.suite.tool);
        command.args(words.split_whitespace());
        command
    }
}

/// A variable of the environment, and its value unless it is to be removed.
type Setting = (String, Option<String>);

/// Adds each leading `NAME=value` and `-u NAME` of `words` to `environment`, and counts their words.
fn settings(words: &[String], environment: &mut Vec<Setting>) -> usize {
    let mut rest = words;
    loop {
        let (setting, count) = match rest {
            [flag, name, ..] if flag == "-u" => ((name.clone(), None), 2),
            [word, ..] if let Some((name, value)) = word.split_once('=') => {
                ((name.into(), Some(value.into())), 1)
            }
            _ => return words.len() - rest.len(),
        };
        environment.push(setting);
        rest = &rest[count..];
    }
}

/// The value of FileCheck's `--input-file`.
fn input_file(arguments: &[String]) -> Option<&str> {
    arguments.iter().enumerate().find_map(|(index, word)| {
        match word.trim_start_matches('-').strip_prefix("input-file")? {
            "" => arguments.get(index + 1).map(String::as_str),
            rest => rest.strip_prefix('='),
        }
    })
}

fn contents(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
