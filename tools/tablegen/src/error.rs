//! Errors, and the files that they point into.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Why a file could not be evaluated or imported.
#[derive(Debug)]
pub struct Error(Box<Report>);

#[derive(Debug)]
struct Report {
    message: String,
    place: Option<Place>,
    notes: Vec<(Place, String)>,
}

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// A place in a `.td` file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Place {
    /// The file.
    pub path: PathBuf,
    /// All of its text.
    pub text: Arc<str>,
    /// The offset in `text`, in bytes.
    pub offset: usize,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Report { message: message.into(), place: None, notes: Vec::new() }))
    }

    pub(crate) fn at(place: Place, message: impl Into<String>) -> Self {
        Self(Box::new(Report { message: message.into(), place: Some(place), notes: Vec::new() }))
    }

    /// Says what was being done. Only the innermost steps and the outermost one are kept.
    pub(crate) fn with_note(mut self, place: Place, note: String) -> Self {
        self.0.notes.truncate(2);
        self.0.notes.push((place, note));
        self
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it is wrong, if that is in a `.td` file.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// What led there, innermost first.
    pub fn notes(&self) -> &[(Place, String)] {
        &self.0.notes
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        write!(f, "error: {}", self.message())?;
        self.notes().iter().try_for_each(|(place, note)| write!(f, "\n{place}: note: {note}"))
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let before = &self.text.as_bytes()[..self.offset];
        let line = before.iter().filter(|byte| **byte == b'\n').count() + 1;
        let column = before.iter().rev().take_while(|byte| **byte != b'\n').count() + 1;
        write!(f, "{}:{line}:{column}", self.path.display())
    }
}

/// A place, in the few bytes that each expression and record can spare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pos {
    pub file: u32,
    pub offset: u32,
}

/// The files that have been read.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    files: Vec<(PathBuf, Arc<str>)>,
}

const MAX_FILE_BYTES: u64 = 64 << 20;

impl Sources {
    /// Reads a file, unless it has been read, and gives its number.
    pub fn load(&mut self, path: &Path) -> std::result::Result<u32, String> {
        if let Some(known) = self.files.iter().position(|(known, _)| known == path) {
            return Ok(known as u32);
        }
        let problem = |why: &dyn fmt::Display| format!("cannot read `{}`: {why}", path.display());
        let metadata = path.metadata().map_err(|error| problem(&error))?;
        if !metadata.is_file() {
            return Err(problem(&"it is not a regular file"));
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(problem(&"it is larger than 64 MiB"));
        }
        let bytes = std::fs::read(path).map_err(|error| problem(&error))?;
        let text = String::from_utf8(bytes).map_err(|error| match error.as_bytes() {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => problem(&"it is UTF-16; save it as UTF-8"),
            bytes => {
                let valid = &bytes[..error.utf8_error().valid_up_to()];
                let line = valid.iter().filter(|byte| **byte == b'\n').count() + 1;
                problem(&format_args!("line {line} is not UTF-8; save it as UTF-8"))
            }
        })?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        self.files.push((path.to_owned(), text.into()));
        Ok(self.files.len() as u32 - 1)
    }

    pub fn path(&self, file: u32) -> &Path {
        &self.files[file as usize].0
    }

    pub fn text(&self, file: u32) -> &Arc<str> {
        &self.files[file as usize].1
    }

    pub fn place(&self, pos: Pos) -> Place {
        let (path, text) = self.files[pos.file as usize].clone();
        Place { path, text, offset: pos.offset as usize }
    }

    pub fn error(&self, pos: Pos, message: impl Into<String>) -> Error {
        Error::at(self.place(pos), message)
    }
}
