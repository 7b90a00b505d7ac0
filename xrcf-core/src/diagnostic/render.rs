//! Showing a diagnostic with its source line and a mark under the text at fault.

use std::fmt::{self, Display, Formatter};

use unicode_width::UnicodeWidthStr;

use super::message::{Diagnostic, Severity, SourcePosition};
use super::source::SourceMap;

/// Of a longer line, only this many bytes around the mark are shown.
const LONGEST_LINE: usize = 200;

/// A longer message, which would be quoting a huge type, loses its middle.
const LONGEST_MESSAGE: usize = 2000;

const BOLD: &str = "1";
const GREEN: &str = "1;32";

/// A diagnostic with its source lines, ready for `Display`. The text ends in a newline.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Rendered<'a> {
    diagnostic: &'a Diagnostic,
    sources: &'a SourceMap<'a>,
    color: bool,
}

impl SourceMap<'_> {
    /// Shows `diagnostic` and its notes, each with its line if that is in one of these files.
    pub fn render<'a>(&'a self, diagnostic: &'a Diagnostic) -> Rendered<'a> {
        Rendered { diagnostic, sources: self, color: false }
    }
}

impl Rendered<'_> {
    /// Whether to use ANSI colours. The default is not to.
    pub fn color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    fn styled(&self, f: &mut Formatter<'_>, style: &str, text: impl Display) -> fmt::Result {
        if self.color { write!(f, "\x1b[{style}m{text}\x1b[0m") } else { write!(f, "{text}") }
    }

    fn headline(&self, f: &mut Formatter<'_>, diagnostic: &Diagnostic) -> fmt::Result {
        if let Some(position) = diagnostic.position() {
            self.styled(f, BOLD, format_args!("{}: ", abridged(&position.to_string())))?;
        }
        let style = match diagnostic.severity() {
            Severity::Error => "1;31",
            Severity::Warning => "1;35",
            Severity::Remark => "1;34",
            Severity::Note => "1;36",
        };
        self.styled(f, style, format_args!("{}: ", diagnostic.severity()))?;
        self.styled(f, BOLD, abridged(diagnostic.message()))?;
        writeln!(f)
    }

    fn snippet(&self, f: &mut Formatter<'_>, position: &SourcePosition) -> fmt::Result {
        let file = self.sources.get(&position.file);
        let Some(line) = file.and_then(|file| Some(&file.text()[file.line_range(position.line)?]))
        else {
            return Ok(());
        };
        let mark = boundary(line, position.column.saturating_sub(1) as usize);
        let start =
            mark.saturating_sub(LONGEST_LINE / 2).min(line.len().saturating_sub(LONGEST_LINE));
        let (start, end) = (boundary(line, start), boundary(line, start + LONGEST_LINE));
        let mark_end = boundary(line, mark.saturating_add(position.length.unwrap_or(0)).min(end));
        let ellipsis = |cut: bool| if cut { "..." } else { "" };
        let before = format!("{}{}", ellipsis(start > 0), printable(&line[start..mark]));
        let (marked, after) = (printable(&line[mark..mark_end]), printable(&line[mark_end..end]));
        writeln!(f, "{before}{marked}{after}{}", ellipsis(end < line.len()))?;
        write!(f, "{:1$}", "", before.width())?;
        self.styled(f, GREEN, format_args!("{:~<1$}", '^', marked.width()))?;
        writeln!(f)
    }
}

impl Display for Rendered<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut shown = None;
        for diagnostic in std::iter::once(self.diagnostic).chain(self.diagnostic.notes()) {
            self.headline(f, diagnostic)?;
            if let Some(position) =
                diagnostic.position().filter(|&position| Some(position) != shown)
            {
                self.snippet(f, position)?;
                shown = Some(position);
            }
        }
        Ok(())
    }
}

/// The start of the character at `offset`, or the end of `line`.
fn boundary(line: &[u8], offset: usize) -> usize {
    let offset = offset.min(line.len());
    let starts_character = |&at: &usize| line.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    (offset.saturating_sub(3)..=offset).rev().find(starts_character).unwrap_or(offset)
}

/// Text that cannot drive the terminal, and whose width is known.
fn printable(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes).replace('\t', "    ").replace('\u{FEFF}', "");
    text.replace(char::is_control, "\u{FFFD}")
}

fn abridged(message: &str) -> String {
    let safe = |text: &str| text.replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}");
    if message.len() <= LONGEST_MESSAGE {
        return safe(message);
    }
    let head = message.floor_char_boundary(LONGEST_MESSAGE / 2);
    let tail = message.ceil_char_boundary(message.len() - LONGEST_MESSAGE / 2);
    format!("{} ... {}", safe(&message[..head]), safe(&message[tail..]))
}
