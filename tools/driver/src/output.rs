//! Writing the result so that a file holds either all of it or what it held before.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use xrcf_core::Diagnostics;

use crate::blocks::BlockWriter;
use crate::driver::Written;
use crate::failure::Outcome;
use crate::flags::Flags;
use crate::interrupt::{self, Temporary};

/// Writes a file so that it holds either all of `contents` or what it held before. An error names
/// the file.
pub fn write_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut output = Output::to_file(path)?;
    output.put(contents);
    output.commit()
}

/// Where a command writes. Dropping it without [`commit`](Self::commit) changes no file.
///
/// A failed write is kept and reported by `commit`, so writers need not check each one.
pub(crate) struct Output {
    name: String,
    sink: Sink,
    error: Option<io::Error>,
    is_terminal: bool,
}

enum Sink {
    Standard(Box<dyn Write + Send>),
    /// A device or a pipe.
    Device(File),
    /// A new file beside the target, which is renamed over it at the end.
    Replacement {
        file: File,
        temporary: Temporary,
        target: PathBuf,
    },
    /// For a file that cannot be replaced, such as one with hard links. It is overwritten at the end.
    Buffered {
        text: Vec<u8>,
        target: PathBuf,
    },
}

impl Output {
    /// The file of `-o`, or standard output.
    pub fn open(flags: &ArgMatches) -> io::Result<Self> {
        if let Some(path) = flags.value::<PathBuf>("output").filter(|&path| path != "-") {
            interrupt::watch();
            return Self::to_file(path);
        }
        let sink = Sink::Standard(standard_output()?);
        Ok(Self {
            name: "standard output".into(),
            sink,
            error: None,
            is_terminal: io::stdout().is_terminal(),
        })
    }

    pub fn to_file(path: &Path) -> io::Result<Self> {
        let name = format!("`{}`", path.display());
        let sink = Sink::open(path).map_err(|error| cannot_write(&name, &error))?;
        let is_terminal = matches!(&sink, Sink::Device(file) if file.is_terminal());
        Ok(Self { name, sink, error: None, is_terminal })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Makes `text` the whole output.
    pub fn write_whole(flags: &ArgMatches, text: impl AsRef<[u8]>) -> Outcome {
        let mut output = Self::open(flags)?;
        output.put(text);
        Ok(output.commit()?)
    }

    pub fn put(&mut self, text: impl AsRef<[u8]>) {
        self.with_writer(|writer| writer.write_all(text.as_ref()));
    }

    /// Calls `write` unless an earlier write has failed.
    pub fn with_writer(&mut self, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) {
        if self.error.is_none() {
            let mut writer = BlockWriter::<&mut (dyn Write + Send)>::new(match &mut self.sink {
                Sink::Standard(stream) => stream,
                Sink::Device(file) | Sink::Replacement { file, .. } => file,
                Sink::Buffered { text, .. } => text,
            });
            self.error = write(&mut writer).and_then(|()| writer.flush()).err();
        }
    }

    /// As [`with_writer`](Self::with_writer), for a function that may find errors in the IR instead.
    pub fn stream(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> Written,
    ) -> Result<(), Diagnostics> {
        let mut outcome = Ok(());
        self.with_writer(|writer| {
            write(writer).unwrap_or_else(|errors| {
                outcome = Err(errors);
                Ok(())
            })
        });
        outcome
    }

    pub fn commit(self) -> io::Result<()> {
        let result = match (self.error, self.sink) {
            (Some(error), _) => Err(error),
            (None, Sink::Standard(_) | Sink::Device(_)) => Ok(()),
            (None, Sink::Replacement { temporary, target, .. }) => {
                fs::rename(temporary.path(), target)
            }
            (None, Sink::Buffered { text, target }) => overwrite(&target, &text),
        };
        match result {
            // A reader such as `head` has seen all that it wanted.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(cannot_write(&self.name, &error))
            }
            _ => Ok(()),
        }
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let existing = match File::options().append(true).open(path) {
            Ok(file) => file,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                // A link to a file that is yet to be made stays a link.
                return match fs::read_link(path) {
                    Ok(link) => Self::open(&path.with_file_name("").join(link)),
                    Err(_) => {
                        let (file, temporary) = temporary_beside(path)?;
                        Ok(Self::Replacement { file, temporary, target: path.into() })
                    }
                };
            }
            Err(error) => return Err(error),
        };
        let metadata = existing.metadata()?;
        if is_open(path) || !metadata.is_file() {
            return Ok(Self::Device(existing));
        }
        let target = path.canonicalize()?;
        Ok(match temporary_beside(&target) {
            Ok((file, temporary))
                if can_replace(&file, &metadata) && is_plain(&file) && is_plain(&existing) =>
            {
                Self::Replacement { file, temporary, target }
            }
            _ => Self::Buffered { text: Vec::new(), target },
        })
    }
}

/// Whether `path` stands for something that is open already, even if that is a plain file.
pub(crate) fn is_open(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name))
}

fn temporary_beside(target: &Path) -> io::Result<(File, Temporary)> {
    // Made like any other new file, rather than readable by its owner alone.
    let create = |path: &Path| File::create_new(path);
    let folder = target.with_file_name("");
    Temporary::new(|| {
        Ok(tempfile::Builder::new().prefix(".xrcf-").make_in(folder, create)?.keep()?)
    })
}

/// Gives `temporary` the owner and the permissions of `old`, and says whether nothing else is lost.
fn can_replace(temporary: &File, old: &Metadata) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if old.nlink() > 1 || fchown(temporary, Some(old.uid()), Some(old.gid())).is_err() {
            return false;
        }
    }
    temporary.set_permissions(old.permissions()).is_ok()
}

/// Whether `file` has no access control list or other extended attribute, but for the label that
/// SELinux gives to all.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn is_plain(file: &File) -> bool {
    let mut names = [0; 256];
    match rustix::fs::flistxattr(file, &mut names[..]) {
        Ok(length) => matches!(&names[..length], b"" | b"security.selinux\0"),
        Err(error) => error != rustix::io::Errno::RANGE,
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn is_plain(_: &File) -> bool {
    true
}

/// Writes into the file itself, and puts back what it held if that fails.
fn overwrite(path: &Path, text: &[u8]) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let mut old = Vec::new();
    file.read_to_end(&mut old)?;
    let _uninterrupted = interrupt::postpone();
    // The file is cut only afterwards, so the old text keeps its room on the disk.
    let mut fill = |contents: &[u8]| {
        file.rewind()?;
        file.write_all(contents)?;
        file.set_len(contents.len() as u64)
    };
    fill(text).inspect_err(|_| drop(fill(&old)))
}

#[cfg(unix)]
pub(crate) fn is_same_file(first: &Path, second: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let [first, second] =
        [first, second].map(|path| path.metadata().map(|it| (it.dev(), it.ino())).ok());
    first.is_some() && first == second
}

#[cfg(not(unix))]
pub(crate) fn is_same_file(first: &Path, second: &Path) -> bool {
    first
        .canonicalize()
        .is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
}

/// Standard output without its line buffer. A Windows console needs the conversion that comes with it.
fn standard_output() -> io::Result<Box<dyn Write + Send>> {
    #[cfg(unix)]
    return Ok(Box::new(File::from(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?)));
    #[cfg(not(unix))]
    Ok(Box::new(io::stdout()))
}

fn cannot_write(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}
