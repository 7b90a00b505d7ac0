//! Errors, and the places that they point to.

use std::fmt;
use std::path::PathBuf;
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
