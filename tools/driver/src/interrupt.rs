//! Temporary files that are removed even if the process is interrupted.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{fs, io};

static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// What an interrupt writes to standard output: the result so far of a long search.
pub(crate) static PARTIAL_RESULT: Mutex<String> = Mutex::new(String::new());

/// The files that are being tried with other contents, and what an interrupt puts back.
static ORIGINALS: Mutex<Vec<(PathBuf, Vec<u8>)>> = Mutex::new(Vec::new());

/// Runs `job`. An interrupt meanwhile gives `file` its `original` contents again.
pub(crate) fn restoring<R>(file: &Path, original: &[u8], job: impl FnOnce() -> R) -> R {
    let originals = || ORIGINALS.lock().unwrap_or_else(PoisonError::into_inner);
    originals().push((file.into(), original.into()));
    let outcome = job();
    originals().retain(|it| it.0 != file);
    outcome
}

/// The paths that an interrupt removes. While the guard lives, an interrupt waits.
pub(crate) fn postpone() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, SIGHUP, SIGINT and SIGTERM remove the temporary files before they end the process.
pub(crate) fn watch() {
    static STARTED: Once = Once::new();
    // Without the watcher everything still works; only the tidying is lost.
    STARTED.call_once(|| drop(start_watcher()));
}

#[cfg(unix)]
fn start_watcher() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    // Unless the system says otherwise, `nohup` may be in force.
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let fatal = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|it| ignored & 1 << (it - 1) == 0);
    // Once SIGXFSZ is caught, a write past `ulimit -f` fails like any other.
    let mut signals = signal_hook::iterator::Signals::new(fatal.chain([SIGXFSZ]))?;
    let wait = move || {
        let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) else { return };
        let paths = postpone();
        paths.iter().for_each(|path| remove(path));
        let originals = ORIGINALS.lock().unwrap_or_else(PoisonError::into_inner);
        originals.iter().for_each(|(file, contents)| _ = fs::write(file, contents));
        if let Ok(text) = PARTIAL_RESULT.lock().as_deref().map(String::as_bytes)
            && !text.is_empty()
        {
            _ = io::Write::write_all(&mut io::stdout(), text);
        }
        _ = signal_hook::low_level::emulate_default_handler(signal);
    };
    std::thread::Builder::new().spawn(wait).map(drop)
}

/// A bit for each signal that the process was started to ignore.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

#[cfg(not(unix))]
fn start_watcher() -> io::Result<()> {
    Ok(())
}

fn remove(path: &Path) {
    _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

/// A file or directory that is removed when this is dropped, or on an interrupt.
#[derive(Debug)]
pub(crate) struct Temporary(PathBuf);

impl Temporary {
    /// Takes charge of the path that `create` makes.
    pub fn new<T>(create: impl FnOnce() -> io::Result<(T, PathBuf)>) -> io::Result<(T, Self)> {
        let mut paths = postpone();
        let (made, path) = create()?;
        paths.push(path.clone());
        Ok((made, Self(path)))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut paths = postpone();
        remove(&self.0);
        paths.retain(|path| *path != self.0);
    }
}

/// A new temporary directory, which is removed with its contents when this is dropped.
///
/// Making one also has SIGINT and SIGTERM remove it, and then end the process.
#[derive(Debug)]
pub struct ScratchDir(Temporary);

impl ScratchDir {
    /// Makes it in the system's directory for temporary files.
    pub fn new() -> io::Result<Self> {
        watch();
        let made = Temporary::new(|| Ok(((), tempfile::tempdir()?.keep())));
        made.map(|((), directory)| Self(directory)).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot make a temporary directory: {error}"))
        })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.0.path()
    }
}
