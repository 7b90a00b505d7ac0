//! Keeps tokens apart where a format prints no space between them.

use super::Printer;

impl Printer<'_> {
    /// Puts a space at `mark` if the text on its two sides would be read as one token. No region
    /// may have been written since, for that can drain the buffer.
    #[inline]
    pub(crate) fn keep_apart_since(&mut self, mark: usize) {
        if let Some((before, [next, ..])) = self.out.split_at_checked(mark)
            && would_join(before, *next)
        {
            self.out.insert(mark, b' ');
        }
    }

    /// The place in the text that [`keep_apart_since`](Self::keep_apart_since) takes.
    #[inline]
    pub(crate) fn mark(&self) -> usize {
        self.out.len()
    }
}

fn would_join(before: &[u8], next: u8) -> bool {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$.".contains(byte);
    let ends_in_name_after = |sigils: &[u8]| {
        before.iter().rfind(|byte| !is_in_name(byte)).is_some_and(|byte| sigils.contains(byte))
    };
    match next {
        b'>' => before.ends_with(b"-"),
        b'#' => before.ends_with(b"{-") || ends_in_name_after(b"%"),
        // Only the names that have a sigil can hold a dash.
        b'-' => ends_in_name_after(b"%^#!"),
        b'<' => ends_in_name_after(b"#!"),
        _ => is_in_name(&next) && before.last().is_some_and(is_in_name),
    }
}
