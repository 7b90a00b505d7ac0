//! Running LLVM IR with a `clang` or an `lli` from `PATH`.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs, io};

use crate::driver::OptLevel;

/// Older versions of LLVM lack intrinsics such as `llvm.atan2`, and compute others wrongly.
const OLDEST_VERSION: u32 = 20;

/// A program that can run LLVM IR.
#[derive(Debug)]
pub struct Toolchain {
    program: PathBuf,
    libraries: Vec<PathBuf>,
}

impl Toolchain {
    fn at(program: PathBuf) -> Self {
        Self { program, libraries: Vec::new() }
    }

    /// `chosen`, or else the newest `clang` or `lli` on `PATH`; of equally new ones, `clang`.
    ///
    /// # Errors
    /// If there is none, or it is older than LLVM 20.
    pub fn find(chosen: Option<&Path>) -> io::Result<Self> {
        if let Some(program) = chosen.map(|path| Self::at(path.into())) {
            return match program.reported_version() {
                Some(version @ ..OLDEST_VERSION) => Err(unsuitable(&program.describe(version))),
                _ => Ok(program),
            };
        }
        let path = env::var_os("PATH").unwrap_or_default();
        let files = env::split_paths(&path).filter_map(|directory| fs::read_dir(directory).ok());
        let programs = files.flatten().flatten().map(|file| Self::at(file.path()));
        let versioned = programs.filter_map(|program| Some((program.version()?, program)));
        match versioned
            .min_by_key(|(version, program)| (Reverse(*version), program.is_interpreter()))
        {
            Some((OLDEST_VERSION.., program)) => Ok(program),
            Some((version, program)) => Err(unsuitable(&program.describe(version))),
            None => Err(unsuitable("there is none on PATH")),
        }
    }

    /// Lets programs call the functions of these shared libraries.
    #[must_use]
    pub fn with_libraries(mut self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
        self.libraries.extend(paths.into_iter().map(|path| absolute(path.as_ref())));
        self
    }

    fn describe(&self, version: u32) -> String {
        format!("`{}` is version {version}", self.program.display())
    }

    fn name(&self) -> &str {
        let name = self.program.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        name.strip_suffix(env::consts::EXE_SUFFIX).unwrap_or(name)
    }

    fn is_interpreter(&self) -> bool {
        self.name().starts_with("lli")
    }

    /// The major version, if this is `clang`, `lli`, or one of those with a suffix like `-22`.
    fn version(&self) -> Option<u32> {
        let suffix = ["clang", "lli"].iter().find_map(|tool| self.name().strip_prefix(tool))?;
        if !suffix.is_empty() {
            return suffix.strip_prefix('-')?.parse().ok().filter(|_| self.program.is_file());
        }
        self.reported_version()
    }

    fn reported_version(&self) -> Option<u32> {
        let banner = Command::new(&self.program).arg("--version").output().ok()?.stdout;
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
        let mut command = Command::new(&self.program);
        if self.is_interpreter() {
            for library in &self.libraries {
                command.arg("--dlopen").arg(library);
            }
            command.arg(level).arg(module);
        } else {
            let program = module.with_extension(env::consts::EXE_EXTENSION);
            command.args([level, "-Wno-override-module"]).arg(module).arg("-o").arg(&program);
            for library in &self.libraries {
                let folder = library.parent().unwrap_or(library);
                command.arg(library).args(["-Xlinker", "-rpath", "-Xlinker"]).arg(folder);
            }
            if !wait_for(command.args(cfg!(unix).then_some("-lm")).stdin(Stdio::null()))?.success()
            {
                return Err(io::Error::other(format!(
                    "`{}` could not build the program",
                    self.name()
                )));
            }
            command = Command::new(program);
        }
        exit_status(wait_for(command.args(arguments))?)
    }
}

/// How a program has ended, as the status for this process.
pub(crate) fn exit_status(status: ExitStatus) -> io::Result<u8> {
    match status.code() {
        Some(code) => Ok(u8::try_from(code).unwrap_or(u8::MAX)),
        None if was_cut_off(status) => Ok(0),
        None => Err(io::Error::other(format!("the program was stopped by {status}"))),
    }
}

fn unsuitable(finding: &str) -> io::Error {
    let message = format!(
        "running a program needs `clang` or `lli` {OLDEST_VERSION} or later, but {finding}; \
         install one, for example with `apt install clang-22` or `brew install llvm`"
    );
    io::Error::new(io::ErrorKind::NotFound, message)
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
