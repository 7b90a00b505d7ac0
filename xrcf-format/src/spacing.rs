//! Where a printed format has spaces.

use crate::syntax::Whitespace;

/// Decides, element by element, whether a space is printed first.
///
/// MLIR decides this once, when it compiles a format, and not while it prints. To get the same
/// text, feed every element in the order in which it is written, whether or not it will be printed:
///
/// - For an op, the state runs on through a group's first branch, its else branch and every clause
///   of an `oilist`.
/// - For a type or attribute, the state is put back after a group's first branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
    after_minus: bool,
}

impl Spacing {
    /// The state after the name of an op, type or attribute.
    pub const AFTER_NAME: Self =
        Self { wants_space: true, after_punctuation: false, after_minus: false };

    /// Steps over a keyword or punctuation, and says whether a space goes before it.
    pub fn literal(&mut self, text: &str) -> bool {
        let hugs = if self.after_punctuation {
            matches!(text, ">" | ")" | "}" | "]" | ",")
        } else {
            matches!(text, "<" | ">" | "(" | ")" | "{" | "}" | "[" | "]" | ",")
        };
        // Together these two would be an arrow.
        let space = self.wants_space && !hugs || self.after_minus && text == ">";
        self.after_minus = text == "-";
        self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
        self.after_punctuation = !crate::syntax::is_keyword(text);
        space
    }

    /// Steps over a variable or directive, and says whether a space goes before it.
    pub fn value(&mut self) -> bool {
        let space = self.wants_space || !self.after_punctuation;
        *self = Self::AFTER_NAME;
        space
    }

    /// Steps over `attr-dict` or `prop-dict`, which print their own space when they are not empty.
    pub fn dictionary(&mut self) {
        self.after_punctuation = false;
    }

    /// Steps over a whitespace literal of an op. The caller prints the space or the line break.
    pub fn op_whitespace(&mut self, whitespace: Whitespace) {
        if whitespace != Whitespace::Newline {
            (self.wants_space, self.after_punctuation) = (false, whitespace == Whitespace::None);
        }
    }

    /// Steps over a whitespace literal of a type or attribute. The caller prints it.
    pub fn def_whitespace(&mut self, whitespace: Whitespace) {
        self.wants_space = false;
        self.after_punctuation |= whitespace == Whitespace::None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{ElementKind, parse};

    fn spaced(format: &str) -> String {
        let mut spacing = Spacing::AFTER_NAME;
        let mut text = String::from("op");
        for element in parse(format).unwrap() {
            let (space, word) = match element.kind {
                ElementKind::Literal(word) => (spacing.literal(&word), word),
                ElementKind::Variable(name) => (spacing.value(), name),
                ElementKind::Whitespace(whitespace) => {
                    spacing.op_whitespace(whitespace);
                    (whitespace == Whitespace::Space, String::new())
                }
                other => panic!("unexpected {other:?}"),
            };
            text += if space { " " } else { "" };
            text += &word;
        }
        text
    }

    #[test]
    fn brackets_hug_words_but_not_punctuation() {
        assert_eq!(spaced("`(` $a `,` $b `)` `:` `[` $c `]` `->` $d"), "op(a, b) : [c] -> d");
    }

    #[test]
    fn a_minus_and_a_bracket_make_no_arrow() {
        assert_eq!(spaced("`<` $a `-` `>`"), "op<a - >");
    }

    #[test]
    fn whitespace_literals_override_the_rule() {
        assert_eq!(spaced("`flags` `` $a ` ` `(` $b `)`"), "op flagsa (b)");
    }
}
