//! From the text of a format to its elements.

use super::{
    Clause, Custom, Directive, Element, ElementKind, Group, PUNCTUATION, Whitespace, is_keyword,
};
use crate::{FormatError, Span, did_you_mean};

type Result<T> = std::result::Result<T, FormatError>;

/// Far deeper than any real format, and shallow enough for every recursive user of the tree.
const MAX_DEPTH: usize = 64;

/// Parses `format`.
///
/// # Errors
///
/// Gives the first mistake only, since what follows a syntax error cannot be trusted.
pub fn parse(format: &str) -> Result<Vec<Element>> {
    let mut parser = Parser { format, pos: 0, depth: 0 };
    let elements = parser.sequence(None)?;
    match parser.peek() {
        None => Ok(elements),
        Some(_) => Err(parser.unexpected()),
    }
}

struct Parser<'a> {
    format: &'a str,
    pos: usize,
    depth: usize,
}

/// The position of an anchor in its branch, and where its `^` is written.
type Anchor = (usize, Span);

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.format[self.pos..]
    }

    /// Skips white space and gives the next character.
    fn peek(&mut self) -> Option<char> {
        self.pos = self.format.len() - self.rest().trim_start().len();
        self.rest().chars().next()
    }

    /// Takes `c` if it is next. If not, white space is not skipped either, so spans end tightly.
    fn eat(&mut self, c: char) -> bool {
        let before = self.pos;
        let found = self.peek() == Some(c);
        self.pos = if found { self.pos + 1 } else { before };
        found
    }

    fn expect(&mut self, c: char, purpose: &str) -> Result<()> {
        if self.eat(c) {
            return Ok(());
        }
        Err(FormatError::new(self.next_char(), format!("expected `{c}` {purpose}")))
    }

    fn next_char(&mut self) -> Span {
        let length = self.peek().map_or(0, char::len_utf8);
        Span::new(self.pos, self.pos + length)
    }

    fn since(&self, start: usize) -> Span {
        Span::new(start, self.pos)
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !keep(c)).unwrap_or(rest.len());
        self.pos += length;
        &rest[..length]
    }

    fn unexpected(&mut self) -> FormatError {
        let span = self.next_char();
        match span.text(self.format) {
            "" => FormatError::new(span, "the format ends too early"),
            "^" => FormatError::new(
                span,
                "an anchor `^` can only follow an element of an optional group",
            ),
            "\"" => FormatError::new(span, "a string can only be an argument of `custom<..>(..)`")
                .with_help("literals stand in backticks"),
            text => FormatError::new(span, format!("unexpected `{text}` in the format")).with_help(
                "keywords and punctuation that the syntax should have stand in backticks",
            ),
        }
    }

    /// Parses elements up to a `)`, a `|` or the end. `anchors` is given inside a group.
    fn sequence(&mut self, mut anchors: Option<&mut Vec<Anchor>>) -> Result<Vec<Element>> {
        let mut elements = Vec::new();
        while !matches!(self.peek(), None | Some(')' | '|')) {
            elements.push(self.element()?);
            if let Some(anchors) = &mut anchors
                && self.eat('^')
            {
                anchors.push((elements.len() - 1, self.since(self.pos - 1)));
            }
        }
        Ok(elements)
    }

    fn element(&mut self) -> Result<Element> {
        if self.depth == MAX_DEPTH {
            let message = format!("the format is nested more than {MAX_DEPTH} levels deep");
            return Err(FormatError::new(self.next_char(), message));
        }
        self.depth += 1;
        let start = self.next_char().start;
        let kind = match self.peek() {
            Some('`') => self.literal()?,
            Some('$') => self.variable()?,
            Some('(') => self.group()?,
            Some(c) if c.is_ascii_alphabetic() || c == '_' => self.directive()?,
            _ => return Err(self.unexpected()),
        };
        self.depth -= 1;
        Ok(Element { kind, span: self.since(start) })
    }

    fn literal(&mut self) -> Result<ElementKind> {
        let start = self.pos;
        self.pos += 1;
        let text = self.take_while(|c| c != '`');
        let closed = self.eat('`');
        match text {
            _ if !closed => {}
            "" => return Ok(ElementKind::Whitespace(Whitespace::None)),
            " " => return Ok(ElementKind::Whitespace(Whitespace::Space)),
            "\n" | "\\n" => return Ok(ElementKind::Whitespace(Whitespace::Newline)),
            _ if is_keyword(text) || PUNCTUATION.contains(&text) => {
                return Ok(ElementKind::Literal(text.to_owned()));
            }
            _ => {}
        }
        // With an odd number of backticks, this "literal" ran on to the start of the next one.
        if !closed
            || self.format.matches('`').count() % 2 == 1 && text.contains(char::is_whitespace)
        {
            let word = text.split(char::is_whitespace).next().unwrap_or_default();
            let span = Span::new(start, start + 1 + word.len());
            return Err(FormatError::new(span, "this backtick is not closed")
                .with_help("put another after the keyword or punctuation"));
        }
        let error =
            FormatError::new(self.since(start), format!("the literal `{text}` is not one token"));
        Err(error.with_help(match split_tokens(text) {
            Some(tokens) => format!("write `{}`", tokens.join("` `")),
            None => format!("a literal is a keyword or one of {}", PUNCTUATION.join(" ")),
        }))
    }

    fn variable(&mut self) -> Result<ElementKind> {
        self.pos += 1;
        match self.take_while(|c| c.is_alphanumeric() || c == '_') {
            "" => Err(FormatError::new(
                self.since(self.pos - 1),
                "expected the name of a field after `$`",
            )),
            name => Ok(ElementKind::Variable(name.to_owned())),
        }
    }

    fn string(&mut self) -> Result<Element> {
        let start = self.pos;
        let mut text = String::new();
        let mut chars = self.rest().char_indices().skip(1);
        while let Some((offset, c)) = chars.next() {
            match c {
                '"' => {
                    self.pos += offset + 1;
                    return Ok(Element {
                        kind: ElementKind::String(text),
                        span: self.since(start),
                    });
                }
                '\\' => text.extend(chars.next().map(|(_, escaped)| escaped)),
                _ => text.push(c),
            }
        }
        Err(FormatError::new(self.next_char(), "this string is not closed"))
    }

    fn group(&mut self) -> Result<ElementKind> {
        let start = self.pos;
        let (mut then_anchors, mut else_anchors) = (Vec::new(), Vec::new());
        let then = self.branch(&mut then_anchors)?;
        let otherwise = if self.eat(':') { self.branch(&mut else_anchors)? } else { Vec::new() };
        if !self.eat('?') {
            return Err(FormatError::new(self.since(start), "an optional group must end in `?`")
                .with_help("parentheses that the syntax should have stand in backticks: `(`"));
        }
        let inverted = then_anchors.is_empty();
        then_anchors.append(&mut else_anchors);
        match then_anchors[..] {
            [] => Err(FormatError::new(self.since(start), "this optional group has no anchor")
                .with_help("write `^` after the element whose presence decides whether the group is printed")),
            [(anchor, _)] => Ok(ElementKind::Optional(Group { then, otherwise, anchor, inverted })),
            [(_, first), (_, second), ..] => {
                Err(FormatError::new(first, "an optional group can have only one anchor").also_at(second))
            }
        }
    }

    fn branch(&mut self, anchors: &mut Vec<Anchor>) -> Result<Vec<Element>> {
        self.expect('(', "to start the else branch")?;
        let start = self.pos - 1;
        let elements = self.sequence(Some(anchors))?;
        self.expect(')', "to close the optional group")
            .map_err(|e| e.also_at(Span::new(start, start + 1)))?;
        if elements.is_empty() {
            return Err(FormatError::new(
                self.since(start),
                "a branch of an optional group cannot be empty",
            ));
        }
        Ok(elements)
    }

    fn directive(&mut self) -> Result<ElementKind> {
        let start = self.pos;
        let name = self.take_while(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
        match name {
            "custom" => return self.custom(),
            "oilist" => return self.oilist(),
            _ => {}
        }
        let Some(&directive) = Directive::ALL.iter().find(|directive| directive.name() == name)
        else {
            let names =
                Directive::ALL.iter().map(|directive| directive.name()).chain(["custom", "oilist"]);
            let suggestion = did_you_mean("", name, names);
            let error = FormatError::new(
                self.since(start),
                format!("`{name}` is not a directive{suggestion}"),
            );
            return Err(match suggestion.is_empty() {
                true => error.with_help(format!(
                    "a field is written ${name}, and a keyword stands in backticks"
                )),
                false => error,
            });
        };
        if directive.arity() == Some(0) {
            return Ok(ElementKind::Directive(directive, Vec::new()));
        }
        let args = self.arguments(name)?;
        let wanted = match directive.arity() {
            None if args.is_empty() => "at least one argument",
            Some(1) if args.len() != 1 => "one argument",
            Some(2) if args.len() != 2 => "two arguments",
            _ => return Ok(ElementKind::Directive(directive, args)),
        };
        Err(FormatError::new(
            self.since(start),
            format!("`{name}` takes {wanted}, not {}", args.len()),
        ))
    }

    fn arguments(&mut self, directive: &str) -> Result<Vec<Element>> {
        self.expect('(', &format!("and the arguments of `{directive}`"))?;
        let mut args = Vec::new();
        while !self.eat(')') {
            if !args.is_empty() {
                self.expect(',', &format!("or `)` after an argument of `{directive}`"))?;
            }
            let is_string = directive == "custom" && self.peek() == Some('"');
            args.push(if is_string { self.string()? } else { self.element()? });
        }
        Ok(args)
    }

    fn custom(&mut self) -> Result<ElementKind> {
        self.expect('<', "and the name of a directive after `custom`")?;
        let start = self.pos;
        let mut open = 1_usize;
        let length = self.rest().find(|c| {
            open = open + usize::from(c == '<') - usize::from(c == '>');
            open == 0
        });
        self.pos += length.unwrap_or(0);
        let name_span = self.since(start);
        let name = name_span.text(self.format).trim().to_owned();
        if name.is_empty() {
            return Err(FormatError::new(name_span, "expected the name of a directive and `>`"));
        }
        self.pos += 1;
        Ok(ElementKind::Custom(Custom { name, name_span, args: self.arguments("custom")? }))
    }

    fn oilist(&mut self) -> Result<ElementKind> {
        self.expect('(', "and the clauses of `oilist`")?;
        let mut clauses = Vec::new();
        loop {
            let first = self.element()?;
            let ElementKind::Literal(keyword) = first.kind else {
                return Err(FormatError::new(
                    first.span,
                    "a clause of an `oilist` must start with a literal",
                ));
            };
            clauses.push(Clause {
                keyword,
                keyword_span: first.span,
                elements: self.sequence(None)?,
            });
            if !self.eat('|') {
                self.expect(')', "to close the `oilist`")?;
                return Ok(ElementKind::OiList(clauses));
            }
        }
    }
}

/// The valid literals that `text` is made of, if it is made of nothing else.
fn split_tokens(text: &str) -> Option<Vec<&str>> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let is_token = |prefix: &&str| is_keyword(prefix) || PUNCTUATION.contains(prefix);
        let token =
            (1..=rest.len()).rev().filter_map(|length| rest.get(..length)).find(is_token)?;
        tokens.push(token);
        rest = rest[token.len()..].trim_start();
    }
    (!tokens.is_empty()).then_some(tokens)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(format: &str) -> String {
        parse(format).unwrap_err().render(format)
    }

    #[test]
    fn spans_cover_each_element() {
        let format = r#"(`a`):(type($x)^ ($y^)?)? oilist(`b` $z | `c`) custom<m::D<1>>(ref($x), "\"") attr-dict"#;
        let mut texts = Vec::new();
        for element in &parse(format).unwrap() {
            element.walk(&mut |element| texts.push(element.span.text(format)));
        }
        let expected = r#"(`a`):(type($x)^ ($y^)?)?;`a`;type($x);$x;($y^)?;$y;oilist(`b` $z | `c`);$z;custom<m::D<1>>(ref($x), "\"");ref($x);$x;"\"";attr-dict"#;
        assert_eq!(texts.join(";"), expected);
    }

    #[test]
    fn an_anchor_may_stand_in_the_else_branch() {
        let format = "(`none`):(`some` $x^)?";
        let ElementKind::Optional(group) = &parse(format).unwrap()[0].kind else {
            panic!("not a group")
        };
        assert!(group.inverted);
        assert_eq!(group.anchor_element().span.text(format), "$x");
    }

    #[test]
    fn mistakes_are_underlined() {
        assert_eq!(
            error("$a `, $b `:`"),
            "this backtick is not closed\n  $a `, $b `:`\n     ^^\nhelp: put another after the keyword or punctuation"
        );
        assert_eq!(
            error("`):`"),
            "the literal `):` is not one token\n  `):`\n  ^^^^\nhelp: write `)` `:`"
        );
        assert_eq!(
            error("attr_dict"),
            "`attr_dict` is not a directive; did you mean `attr-dict`?\n  attr_dict\n  ^^^^^^^^^"
        );
        assert_eq!(
            error("($a^ $b^)?"),
            "an optional group can have only one anchor\n  ($a^ $b^)?\n     ^   ^"
        );
        assert_eq!(
            error("type($a"),
            "expected `,` or `)` after an argument of `type`\n  type($a\n         ^"
        );
    }

    #[test]
    fn no_prefix_or_nesting_panics() {
        let format = r#"(`é`):($é^)? oilist(`b` $z | `c`) custom<D<é>>("é\é") é"#;
        for (start, _) in format.char_indices() {
            for (end, _) in format[start..].char_indices() {
                let part = &format[start..start + end];
                if let Err(error) = parse(part) {
                    assert!(error.render(part).contains('^'), "{part}");
                }
            }
        }
        assert!(error(&"(".repeat(100_000)).starts_with("the format is nested more than 64"));
    }
}
