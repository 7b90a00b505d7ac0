//! Mistakes in a format, and how they are shown.

/// A range of bytes in a format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: usize,
    /// The offset after the last byte.
    pub end: usize,
}

impl Span {
    /// The bytes from `start` up to, but not including, `end`.
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// The text that the span covers in `format`.
    pub fn text(self, format: &str) -> &str {
        format.get(self.start..self.end).unwrap_or_default()
    }
}

/// A mistake in a format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatError {
    /// What is wrong.
    pub message: String,
    /// The parts of the format that are at fault. None are when something is missing from it.
    pub spans: Vec<Span>,
    /// How to mend it.
    pub help: Option<String>,
}

/// How many characters of a long format are shown on either side of the carets.
const CONTEXT: usize = 40;

impl FormatError {
    /// A mistake at `span`.
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self::unlocated(message).also_at(span)
    }

    /// A mistake of the format as a whole, such as a field that it leaves out.
    pub fn unlocated(message: impl Into<String>) -> Self {
        Self { message: message.into(), spans: Vec::new(), help: None }
    }

    /// Underlines `span` too.
    #[must_use]
    pub fn also_at(mut self, span: Span) -> Self {
        self.spans.push(span);
        self
    }

    /// Says how to mend the mistake.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// The message, then `format` with carets under the parts at fault, then the help.
    ///
    /// Stable Rust cannot point inside a string literal, so the message has to do it.
    pub fn render(&self, format: &str) -> String {
        let mut text = self.message.clone();
        if !self.spans.is_empty() {
            let (line, carets) = self.underline(format);
            text += &format!("\n  {}\n  {}", line.trim_end(), carets.trim_end());
        }
        if let Some(help) = &self.help {
            text += &format!("\nhelp: {help}");
        }
        text
    }

    /// The format on one line, cut down to the neighbourhood of the spans, and the line below it.
    fn underline(&self, format: &str) -> (String, String) {
        let mut columns: Vec<(char, bool)> = Vec::new();
        for (offset, c) in format.char_indices().chain([(format.len(), ' ')]) {
            let covers =
                |span: &Span| offset == span.start || (span.start..span.end).contains(&offset);
            let marked = self.spans.iter().any(covers);
            match (c.is_whitespace(), columns.last_mut()) {
                (false, _) => columns.push((c, marked)),
                (true, Some((' ', previous))) => *previous |= marked,
                (true, None) if !marked => {}
                (true, _) => columns.push((' ', marked)),
            }
        }
        let first = columns.iter().position(|column| column.1).unwrap_or(0);
        let last = columns.iter().rposition(|column| column.1).unwrap_or(0);
        let ellipsis = [('.', false); 3];
        if columns.len() > last + CONTEXT + 4 {
            columns.splice(last + CONTEXT.., ellipsis);
        }
        if first > CONTEXT + 3 {
            columns.splice(..first - CONTEXT, ellipsis);
        }
        columns.into_iter().map(|(c, marked)| (c, if marked { '^' } else { ' ' })).unzip()
    }
}

impl std::fmt::Display for FormatError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for FormatError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_of_several_lines_is_shown_on_one() {
        let error = FormatError::new(Span::new(14, 18), "no such field").with_help("write `$rhs`");
        let expected = "no such field\n  $lhs `,` $rsh\n           ^^^^\nhelp: write `$rhs`";
        assert_eq!(error.render("\n $lhs `,`\n   $rsh\n"), expected);
    }

    #[test]
    fn a_long_format_is_cut_around_the_carets() {
        let format = format!("{0}$x{0}", "a".repeat(100));
        let shown = FormatError::new(Span::new(100, 102), "m").render(&format);
        let expected =
            format!("m\n  ...{}$x{}...\n  {}^^", "a".repeat(40), "a".repeat(39), " ".repeat(43));
        assert_eq!(shown, expected);
    }
}
