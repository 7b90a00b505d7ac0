//! Gauge's words, and the parts of its syntax that make no ops.

use xrcf_core::diagnostic::SourceFile;
use xrcf_core::prelude::*;

use crate::Quantity;

const KEYWORDS: [&str; 8] = ["fn", "let", "if", "else", "while", "print", "return", "float"];

/// A token, with its offset in the file. The last one is empty.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub at: usize,
}

/// A place in the file. A copy of it can come back there.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub cx: &'a Context,
    pub file: &'a SourceFile<'a>,
    pub next: Word<'a>,
    text: &'a str,
}

impl<'a> Reader<'a> {
    pub fn new(cx: &'a Context, file: &'a SourceFile<'a>) -> Result<Self> {
        let text = str::from_utf8(file.text()).map_err(|error| {
            file.error(cx, error.valid_up_to()..error.valid_up_to(), "this is not UTF-8")
        })?;
        let mut reader = Self { cx, file, text, next: Word { text: "", at: 0 } };
        reader.take();
        Ok(reader)
    }

    pub fn take(&mut self) -> Word<'a> {
        let mut rest = self.text[self.next.at + self.next.text.len()..].trim_start();
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| c != '\n').trim_start();
        }
        let length = match rest.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c)) {
            Some(0) if ["==", "!=", "<=", ">=", "->"].iter().any(|it| rest.starts_with(it)) => 2,
            Some(0) => rest.ceil_char_boundary(1),
            end => end.unwrap_or(rest.len()),
        };
        let at = self.text.len() - rest.len();
        std::mem::replace(&mut self.next, Word { text: &rest[..length], at })
    }

    pub fn eat(&mut self, text: &str) -> bool {
        (self.next.text == text).then(|| self.take()).is_some()
    }

    pub fn error(&self, Word { text, at }: Word<'_>, message: &str) -> Diagnostic {
        self.file.error(self.cx, at..at + text.len(), message)
    }

    pub fn expect(&mut self, text: &str) -> Result {
        self.eat(text).then_some(()).ok_or_else(|| self.expected(&format!("`{text}`")))
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        self.error(self.next, &format!("expected {what}"))
    }

    pub fn name(&mut self, what: &str) -> Result<Word<'a>> {
        let text = self.next.text;
        let is_name = text.starts_with(char::is_alphabetic) && !text.contains('.');
        (is_name && !KEYWORDS.contains(&text))
            .then(|| self.take())
            .ok_or_else(|| self.expected(what))
    }

    /// Skips to the end of the next `{ }`.
    pub fn skip_block(&mut self) {
        let mut depth = 0;
        loop {
            match self.take().text {
                "{" => depth += 1,
                "}" if depth > 1 => depth -= 1,
                "}" | "" => return,
                _ => {}
            }
        }
    }

    pub fn ty(&mut self) -> Result<Type> {
        let named = [("int", Type::I64), ("bool", Type::I1), ("float", Quantity::none(self.cx))];
        if let Some((_, ty)) = named.into_iter().find(|(name, _)| self.eat(name)) {
            return Ok(ty);
        }
        self.eat("[").then_some(()).ok_or_else(|| self.expected("a type"))?;
        let (mut unit, mut sign) = (Quantity::default(), 1);
        loop {
            let word = self.take();
            let (m, s) = ((word.text == "m").into(), (word.text == "s").into());
            let next = unit.combine(Quantity { m, s }, sign).filter(|_| m != s || word.text == "1");
            unit = next.ok_or_else(|| self.error(word, "expected `1`, or up to 127 `m` or `s`"))?;
            sign = if self.eat("/") { -1 } else { self.eat("*").into() };
            if sign == 0 {
                return self.expect("]").map(|()| unit.intern(self.cx));
            }
        }
    }
}
