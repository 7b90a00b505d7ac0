//! Writing the result so that a file holds either all of it or what it held before.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use tempfile::NamedTempFile;

use crate::failure::Outcome;
use crate::flags::Flags;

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
}

enum Sink {
    /// Standard output, a device or a pipe.
    Stream(Box<dyn Write + Send>),
    /// A new file beside the target, which is renamed over it at the end.
    Draft { draft: NamedTempFile, target: PathBuf },
    /// For an existing file in a directory where no other can be made.
    Held { text: Vec<u8>, target: PathBuf },
}

impl Output {
    /// The file of `-o`, or standard output.
    pub fn open(flags: &ArgMatches) -> io::Result<Self> {
        if let Some(path) = flags.value::<PathBuf>("output").filter(|&path| path != "-") {
            return Self::to_file(path);
        }
        let sink = Sink::Stream(Box::new(io::stdout()));
        Ok(Self { name: "standard output".into(), sink, error: None })
    }

    pub fn to_file(path: &Path) -> io::Result<Self> {
        let name = format!("`{}`", path.display());
        let sink = Sink::open(path).map_err(|error| cannot_write(&name, &error))?;
        Ok(Self { name, sink, error: None })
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
            let result = match &mut self.sink {
                Sink::Stream(stream) => write(stream),
                Sink::Draft { draft, .. } => write(draft.as_file_mut()),
                Sink::Held { text, .. } => write(text),
            };
            self.error = result.err();
        }
    }

    pub fn commit(self) -> io::Result<()> {
        let result = match (self.error, self.sink) {
            (Some(error), _) => Err(error),
            (None, Sink::Stream(mut stream)) => stream.flush(),
            (None, Sink::Draft { draft, target }) => {
                draft.persist(target).map(drop).map_err(Into::into)
            }
            (None, Sink::Held { text, target }) => fs::write(target, text),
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
                    Err(_) => Ok(Self::Draft { draft: draft_beside(path)?, target: path.into() }),
                };
            }
            Err(error) => return Err(error),
        };
        let metadata = existing.metadata()?;
        // These names stand for something that is open already, even if that is a plain file.
        let is_open =
            ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
        if is_open || !metadata.is_file() {
            return Ok(Self::Stream(Box::new(existing)));
        }
        let target = path.canonicalize()?;
        let Ok(draft) = draft_beside(&target) else {
            return Ok(Self::Held { text: Vec::new(), target });
        };
        draft.as_file().set_permissions(metadata.permissions())?;
        Ok(Self::Draft { draft, target })
    }
}

fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    // Made like any other new file, rather than readable by its owner alone.
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(".xrcf-").make_in(target.with_file_name(""), create)
}

fn cannot_write(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}
