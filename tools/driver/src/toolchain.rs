//! Running LLVM IR with a `clang` or an `lli` from `PATH`.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs, io};

use crate::driver::OptLevel;

/// Older versions of LLVM do not read `ptr`.
const OLDEST_VERSION: u32 = 15;

/// A program that can run LLVM IR.
#[derive(Debug)]
pub struct Toolchain(PathBuf);

impl Toolchain {
    /// `chosen`, or else the newest `clang` or `lli` on `PATH`; of equally new ones, `clang`.
    pub fn find(chosen: Option<&Path>) -> io::Result<Self> {
        if let Some(program) = chosen {
            return Ok(Self(program.into()));
        }
        let path = env::var_os("PATH").unwrap_or_default();
        let files = env::split_paths(&path).filter_map(|directory| fs::read_dir(directory).ok());
        let programs = files.flatten().flatten().map(|file| Self(file.path()));
        let versioned = programs.filter_map(|program| Some((program.version()?, program)));
        match versioned
            .min_by_key(|(version, program)| (Reverse(*version), program.is_interpreter()))
        {
            Some((OLDEST_VERSION.., program)) => Ok(program),
            too_old => {
                let found = too_old.map_or("there is none".into(), |(version, program)| {
                    format!("`{}` is version {version}", program.0.display())
                });
                Err(io::Error::new(
                    io::ErrorKind::NotFound,
                    format!(
                        "running a program needs `clang` or `lli` {OLDEST_VERSION} or later on PATH, but {found}; \
                     install one, for example with `apt install clang` or `brew install llvm`"
                    ),
                ))
            }
        }
    }

    fn name(&self) -> &str {
        let name = self.0.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        name.strip_suffix(env::consts::EXE_SUFFIX).unwrap_or(name)
    }

    fn is_interpreter(&self) -> bool {
        self.name().starts_with("lli")
    }

    /// The major version, if this is `clang`, `lli`, or one of those with a suffix like `-22`.
    fn version(&self) -> Option<u32> {
        let suffix = ["clang", "lli"].iter().find_map(|tool| self.name().strip_prefix(tool))?;
        if !suffix.is_empty() {
            return suffix.strip_prefix('-')?.parse().ok().filter(|_| self.0.is_file());
        }
        let banner = Command::new(&self.0).arg("--version").output().ok()?.stdout;
        String::from_utf8_lossy(&banner).split_once("version ")?.1.split('.').next()?.parse().ok()
    }

    /// Runs the LLVM IR in the file `module`, beside which other files may be made. Returns the
    /// program's exit status.
    pub fn run(
        &self,
        module: &Path,
        level: OptLevel,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> io::Result<u8> {
        let level = if level > OptLevel::O0 { "-O2" } else { "-O0" };
        let mut command = Command::new(&self.0);
        if self.is_interpreter() {
            command.arg(level).arg(module);
        } else {
            let program = module.with_extension(env::consts::EXE_EXTENSION);
            command.args([level, "-Wno-override-module"]).arg(module).arg("-o").arg(&program);
            if !wait_for(command.args(cfg!(unix).then_some("-lm")).stdin(Stdio::null()))?.success()
            {
                return Err(io::Error::other(format!(
                    "`{}` could not build the program",
                    self.name()
                )));
            }
            command = Command::new(program);
        }
        let status = wait_for(command.args(arguments))?;
        match status.code() {
            Some(code) => Ok(u8::try_from(code).unwrap_or(u8::MAX)),
            None if was_cut_off(status) => Ok(0),
            None => Err(io::Error::other(format!("the program was stopped by {status}"))),
        }
    }
}

fn wait_for(command: &mut Command) -> io::Result<ExitStatus> {
    command.status().map_err(|error| {
        io::Error::new(
            error.kind(),
            format!("cannot start `{}`: {error}", command.get_program().display()),
        )
    })
}

/// Whether the program ended because the reader of its output did.
#[cfg(unix)]
fn was_cut_off(status: ExitStatus) -> bool {
    const SIGPIPE: i32 = 13;
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(SIGPIPE)
}

#[cfg(not(unix))]
fn was_cut_off(_: ExitStatus) -> bool {
    false
}
