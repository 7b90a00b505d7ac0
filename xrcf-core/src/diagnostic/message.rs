//! One message with its place and its notes.

use std::error::Error;
use std::fmt::{self, Display};

use crate::context::{Context, Location};

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The input cannot be used.
    Error,
    /// The input is suspicious, but the work goes on.
    Warning,
    /// Information that was asked for, such as why a loop was left alone.
    Remark,
    /// More about another diagnostic.
    Note,
}

impl Severity {
    /// The word that messages use: `error`, `warning`, `remark` or `note`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
            Self::Note => "note",
        }
    }
}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Where a [`Diagnostic`] points.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SourcePosition {
    /// The file's name.
    pub file: String,
    /// The line, counted from 1.
    pub line: u32,
    /// The column in bytes, counted from 1.
    pub column: u32,
    /// How many bytes from there are at fault, if that is known.
    pub length: Option<usize>,
}

impl Display for SourcePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// An error, a warning or a remark, with notes.
///
/// `Display` gives one line for it and one for each note.
/// [`SourceMap::render`](super::SourceMap::render) adds the source lines.
#[derive(Clone, PartialEq, Eq)]
#[must_use]
pub struct Diagnostic(Box<Contents>);

#[derive(Clone, PartialEq, Eq)]
struct Contents {
    severity: Severity,
    message: String,
    location: Location,
    position: Option<SourcePosition>,
    notes: Vec<Diagnostic>,
}

impl Diagnostic {
    /// A diagnostic at `location`.
    #[cold]
    pub fn new(
        cx: &Context,
        severity: Severity,
        location: Location,
        message: impl Display,
    ) -> Self {
        Self::unlocated(severity, message).or_at(cx, location)
    }

    /// A diagnostic about no place in particular.
    #[cold]
    pub fn unlocated(severity: Severity, message: impl Display) -> Self {
        let message = message.to_string();
        let location = Location::UNKNOWN;
        Self(Box::new(Contents { severity, message, location, position: None, notes: Vec::new() }))
    }

    /// An error at `location`.
    #[cold]
    pub fn error(cx: &Context, location: Location, message: impl Display) -> Self {
        Self::new(cx, Severity::Error, location, message)
    }

    /// A warning at `location`.
    pub fn warning(cx: &Context, location: Location, message: impl Display) -> Self {
        Self::new(cx, Severity::Warning, location, message)
    }

    /// A remark at `location`.
    pub fn remark(cx: &Context, location: Location, message: impl Display) -> Self {
        Self::new(cx, Severity::Remark, location, message)
    }

    /// Points this at `location`, unless it already points into a file.
    pub fn or_at(mut self, cx: &Context, location: Location) -> Self {
        if self.0.position.is_none() {
            self.0.location = location;
            self.0.position = location.position(cx).map(|position| SourcePosition {
                file: position.file.name(cx).as_str(cx).to_owned(),
                line: position.line,
                column: position.column,
                length: None,
            });
        }
        self
    }

    /// Marks `length` bytes from the location as the text at fault.
    pub fn with_length(mut self, length: usize) -> Self {
        if let Some(position) = &mut self.0.position {
            position.length = Some(length);
        }
        self
    }

    /// Appends `hint` to the message, unless that has one already.
    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        if !self.0.message.contains("; ") {
            self.0.message.push_str(hint);
        }
        self
    }

    /// Adds a note at `location`, which may be [`Location::UNKNOWN`].
    pub fn with_note(self, cx: &Context, location: Location, message: impl Display) -> Self {
        self.caused_by(Self::new(cx, Severity::Note, location, message))
    }

    /// Adds `cause` and its notes as notes.
    pub fn caused_by(mut self, mut cause: Diagnostic) -> Self {
        let further = std::mem::take(&mut cause.0.notes);
        cause.0.severity = Severity::Note;
        self.0.notes.push(cause);
        self.0.notes.extend(further);
        self
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// The text, without place or severity.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The location, which means something only in the context that the diagnostic was made in.
    pub fn location(&self) -> Location {
        self.0.location
    }

    /// The place in a file, if the location has one.
    pub fn position(&self) -> Option<&SourcePosition> {
        self.0.position.as_ref()
    }

    /// The notes, in the order they were added. A note has no notes of its own.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = self.position() {
            write!(f, "{position}: ")?;
        }
        write!(f, "{}: {}", self.severity(), self.message())?;
        self.notes().iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

// The same as `Display`, because this is what `unwrap` and a failing `main` show.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Error for Diagnostic {}
