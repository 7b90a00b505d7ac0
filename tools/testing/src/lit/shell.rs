//! Runs the commands of a test. The stages of a pipe run one after another, through files.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use super::Suite;
use super::command::{Pipe, Redirect, Stage};
use crate::process::run_for;

pub(super) struct Shell<'a> {
    pub suite: &'a Suite,
    pub directory: PathBuf,
    pub start: Instant,
    /// What the programs have said on standard error.
    pub log: String,
    pub failed_checks: Vec<FailedCheck>,
}

/// A `FileCheck` that has failed.
pub(super) struct FailedCheck {
    pub arguments: Vec<String>,
    pub input: String,
}

impl Shell<'_> {
    /// Whether the commands succeed. As in lit, a pipe fails if any stage of it does.
    pub fn run(&mut self, pipes: &[Pipe]) -> io::Result<bool> {
        let mut has_succeeded = true;
        for pipe in pipes {
            if pipe.needs.is_none_or(|needed| needed == has_succeeded) {
                let mut stream = tempfile::tempfile()?;
                has_succeeded = true;
                for stage in &pipe.stages {
                    let had_succeeded = has_succeeded;
                    has_succeeded &= self.stage(stage, &mut stream, had_succeeded)?;
                }
            }
        }
        Ok(has_succeeded)
    }

    /// `stream` is its input, and afterwards its output. `is_sound` says that no stage has failed.
    fn stage(&mut self, stage: &Stage, stream: &mut File, is_sound: bool) -> io::Result<bool> {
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
        let (mut input, words) = (files[0].try_clone()?, stage.words.as_slice());
        let has_succeeded = self.program(words, files)?;
        self.log += &contents(&mut errors)?;
        if !has_succeeded && is_sound && words[0] == "FileCheck" {
            let (arguments, input) = (words[1..].to_vec(), contents(&mut input)?);
            self.failed_checks.push(FailedCheck { arguments, input });
        }
        Ok(has_succeeded)
    }

    fn open(&self, path: &str, options: &fs::OpenOptions) -> io::Result<File> {
        let file = if path == "/dev/null" {
            tempfile::tempfile()
        } else {
            options.open(self.directory.join(path))
        };
        file.map_err(|error| io::Error::other(format!("cannot open `{path}`: {error}")))
    }

    fn program(&mut self, mut words: &[String], mut files: [File; 3]) -> io::Result<bool> {
        let (mut is_negated, mut must_crash, mut environment) = (false, false, Vec::new());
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
                [env, rest @ ..] if env == "env" => {
                    let count = rest.iter().take_while(|word| word.contains('=')).count();
                    environment.extend(rest[..count].iter().filter_map(|it| it.split_once('=')));
                    &rest[count..]
                }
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
            ("count", [count]) => {
                let lines = contents(&mut files[0])?.matches('\n').count();
                self.log += &format!("`count` has found {lines} lines\n");
                return Ok((count.parse() == Ok(lines)) != is_negated);
            }
            _ => {}
        }
        let mut command = self.command(name);
        let [input, output, errors] = files.map(Stdio::from);
        command.args(arguments).envs(environment).current_dir(&self.directory);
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

fn contents(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
