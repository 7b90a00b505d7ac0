//! Numbers, strings, symbol names and lists of sizes.

use std::borrow::Cow;

use super::lexer::{self, Span};
use super::parser::Parser;
use crate::context::{Name, Signedness, TokenKind, Tokens, Type};
use crate::diagnostic::Result;
use crate::num::{Float, FloatFormat, Int, short_decimal};
use crate::types::DYNAMIC;

/// A number as it is written, before its type is known.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub negative: bool,
    pub is_float: bool,
    /// The token after any `-`.
    pub digits: Span,
}

impl<'a> Parser<'a> {
    /// Reads an integer or a floating-point number with its sign.
    #[inline]
    pub(super) fn number(&mut self) -> Result<Number> {
        let negative = self.eat(TokenKind::Minus);
        let is_float = self.peek() == TokenKind::Float;
        if !is_float && self.peek() != TokenKind::Integer {
            return Err(if negative {
                self.expected("a number")
            } else {
                self.unexpected("a number")
            });
        }
        let limit = self.options.limits.literal_length;
        if self.span().range().len() > limit {
            let message = format!("the number is longer than the limit of {limit} characters");
            return Err(self.error(self.span(), message));
        }
        Ok(Number { negative, is_float, digits: self.bump() })
    }

    fn shown_number(&self, number: Number) -> String {
        format!("{}{}", if number.negative { "-" } else { "" }, self.shown(number.digits))
    }

    /// Reads an integer of any size, as one that is just wide enough for its signed reading.
    pub fn int(&mut self) -> Result<Int> {
        let kind =
            if self.peek() == TokenKind::Minus { self.peek_second().kind } else { self.peek() };
        if kind != TokenKind::Integer {
            return Err(self.unexpected("an integer"));
        }
        let Number { negative, digits, .. } = self.number()?;
        let magnitude = Int::parse(self.text(digits))
            .ok_or_else(|| self.error(digits, "the integer is too large"))?;
        Ok(if negative { magnitude.wrapping_neg() } else { magnitude })
    }

    /// Reads an integer, and returns it unless it has more than 128 bits.
    fn small_integer(&mut self) -> Result<Option<i128>> {
        let digits = self.spelling();
        match short_decimal(digits).filter(|_| digits.len() <= self.options.limits.literal_length) {
            Some(value) => {
                self.bump();
                Ok(Some(value.into()))
            }
            None => Ok(self.int()?.to_i128()),
        }
    }

    /// Reads an integer that has to fit a `T`.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        let start = self.span();
        self.small_integer()?.and_then(|value| value.try_into().ok()).ok_or_else(|| {
            let (span, ty) = (self.span_from(start), std::any::type_name::<T>());
            self.error(span, format_args!("{} is out of the range of `{ty}`", self.shown(span)))
        })
    }

    /// Reads an integer that fits in `width` bits, with a sign or without.
    pub fn int_of_width(&mut self, width: u32) -> Result<Int> {
        if !self.at(&Tokens::INTEGER) {
            return Err(self.expected("an integer"));
        }
        let start = self.span();
        let value = self.typed_attribute(Type::int(width))?.as_int(self.cx).cloned();
        value.ok_or_else(|| self.error(start, "expected an integer"))
    }

    /// Reads `true` or `false`.
    pub fn boolean(&mut self) -> Result<bool> {
        if self.peek() == TokenKind::String {
            return Err(self.unexpected("`true` or `false`"));
        }
        Ok(self.one_of(["false", "true"])? == 1)
    }

    /// Reads a floating-point number: digits with a point, or its bits in hexadecimal.
    pub fn float(&mut self, format: FloatFormat) -> Result<Float> {
        let number = self.number()?;
        self.float_value(number, format)
    }

    pub(super) fn float_value(&self, number: Number, format: FloatFormat) -> Result<Float> {
        let Number { negative, is_float, digits } = number;
        let (text, name) = (self.word(digits), format.name());
        let problem = if is_float {
            match Float::parse(format, text) {
                Some(value) if !negative => return Ok(value),
                Some(value) if format.is_signed() => return Ok(-value),
                _ => format!("'{name}' cannot hold {}", self.shown_number(number)),
            }
        } else if !text.starts_with("0x") {
            let shown = self.shown_number(number);
            format!("{shown} is an integer, but the type is '{name}'; write {shown}.0")
        } else if negative {
            "a float in hexadecimal gives its sign as a bit, so it takes no `-`".into()
        } else {
            match Int::parse(text).and_then(|bits| Float::from_int_bits(format, &bits)) {
                Some(value) => return Ok(value),
                None => format!("{} has more bits than '{name}'", self.shown(digits)),
            }
        };
        Err(self.error(digits, problem))
    }

    /// The value of `number` in `ty`, which is an integer type or `index` of `width` bits.
    pub(super) fn int_value(&self, number: Number, ty: Type, width: u32) -> Result<Int> {
        let signedness = ty.as_integer().map_or(Signedness::Signed, |ty| ty.signedness);
        let signed = signedness == Signedness::Signed;
        let value = Int::from_literal(self.text(number.digits), number.negative, width, signed);
        let problem = match value {
            _ if number.is_float => "is not an integer, as it has to be for",
            _ if number.negative && signedness == Signedness::Unsigned => "is below the range of",
            Some(value) if number.negative && value.is_zero() => "is written without its sign in",
            Some(value) => return Ok(value),
            None => "is out of the range of",
        };
        let (shown, ty) = (self.shown_number(number), self.show_type(ty));
        Err(self.error(number.digits, format_args!("{shown} {problem} '{ty}'")))
    }

    /// Reads a string in quotes, and returns the bytes for which it stands.
    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.peek() != TokenKind::String {
            return Err(self.unexpected("a string"));
        }
        let span = self.bump();
        Ok(lexer::unquote(self.text(span)))
    }

    /// Reads a bare word or a string.
    #[inline]
    pub fn keyword_or_string(&mut self) -> Result<Cow<'a, [u8]>> {
        match self.peek() {
            TokenKind::String => self.string(),
            TokenKind::Word => {
                let span = self.bump();
                Ok(self.text(span).into())
            }
            _ => Err(self.unexpected("a keyword or a string")),
        }
    }

    /// Reads a string of the form `"0x..."`, and returns the bytes that its digits spell.
    pub(super) fn hex_string(&mut self) -> Result<Vec<u8>> {
        let (span, text) = (self.span(), self.string()?);
        let message = "expected a string of `0x` and pairs of hexadecimal digits";
        text.strip_prefix(b"0x").and_then(lexer::hex_bytes).ok_or_else(|| self.error(span, message))
    }

    /// Reads `@name`. The first one in an op that is a symbol is taken for its definition.
    pub fn symbol_name(&mut self) -> Result<Name> {
        let (name, span) = self.symbol_token()?;
        self.record(|recorder| {
            if !recorder.symbol_definition(name, span) {
                recorder.symbol_use(vec![(name, span)]);
            }
        });
        Ok(name)
    }

    pub(super) fn symbol_token(&mut self) -> Result<(Name, Span)> {
        let name = match (self.peek(), self.spelling()) {
            (TokenKind::Symbol, [_, quoted @ .., b'"']) if !quoted.is_empty() => {
                self.cx.name(lexer::unquote(&self.spelling()[1..]))
            }
            (TokenKind::Symbol, [_, bare @ ..]) => self.cx.name(bare),
            _ => return Err(self.unexpected("a symbol such as `@name`")),
        };
        Ok((name, self.bump()))
    }

    /// Reads sizes with `x` between them, such as `4x?x8`; `?` is [`DYNAMIC`]. With `trailing_x`
    /// each size is followed by an `x`, as before an element type, and there may be none.
    pub fn dimensions(&mut self, trailing_x: bool) -> Result<Vec<i64>> {
        self.dimensions_in(Vec::new(), trailing_x)
    }

    /// The same, in the memory of `sizes`.
    pub(super) fn dimensions_in(
        &mut self,
        mut sizes: Vec<i64>,
        trailing_x: bool,
    ) -> Result<Vec<i64>> {
        sizes.clear();
        if trailing_x {
            self.plain_sizes(&mut sizes);
        }
        while matches!(self.peek(), TokenKind::Integer | TokenKind::Question) {
            sizes.push(self.size()?);
            if trailing_x {
                self.x_after_size()?;
            } else if !self.eat_size_and_x() {
                return Ok(sizes);
            }
        }
        if trailing_x || sizes.is_empty() { Ok(sizes) } else { Err(self.expected("a size")) }
    }

    /// Takes the short sizes that come next, each with an `x` right after it. Sizes cut across
    /// tokens, so reading them as such would start the lexer again at each.
    pub(super) fn plain_sizes(&mut self, sizes: &mut Vec<i64>) {
        let (text, start) = (self.lexer.text, self.span().start());
        let mut rest = &text[start..];
        loop {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let (size, after) = match (rest.split_at(digits), rest) {
                (_, [b'?', b'x', after @ ..]) => (Some(DYNAMIC), after),
                ((digits, [b'x', after @ ..]), _) => (short_decimal(digits), after),
                _ => break,
            };
            let Some(size) = size else { break };
            sizes.push(size);
            rest = after;
        }
        if text.len() - rest.len() > start {
            self.bump_in_line(text.len() - rest.len());
        }
    }

    /// The value of the size that comes next, which is not taken. In `0x4` that is the `0`.
    pub(super) fn size(&mut self) -> Result<i64> {
        match (self.peek(), self.spelling()) {
            (TokenKind::Question, _) => Ok(DYNAMIC),
            (TokenKind::Integer, [b'0', b'x', ..]) => {
                let start = self.span().start();
                self.token.span = Span::new(start, start + 1);
                Ok(0)
            }
            (TokenKind::Integer, _) => {
                let size =
                    short_decimal(self.spelling()).or_else(|| self.word(self.span()).parse().ok());
                size.ok_or_else(|| self.error(self.span(), "the size does not fit in 63 bits"))
            }
            _ => Err(self.unexpected("a size")),
        }
    }

    /// If the next token reads like `0xf32`, makes it just the `0`.
    pub(crate) fn split_zero_from_x(&mut self) {
        if let (TokenKind::Integer, [b'0', b'x', ..]) = (self.peek(), self.spelling()) {
            let start = self.span().start();
            self.token.span = Span::new(start, start + 1);
            self.lexer.seek(start + 1);
        }
    }

    /// Takes the next token and the `x` that has to follow it.
    pub(super) fn x_after_size(&mut self) -> Result {
        if self.eat_size_and_x() { Ok(()) } else { Err(self.expected("`x` after the size")) }
    }

    /// Never lexes from an `x` that follows directly, since that word may be the rest of a long list.
    fn eat_size_and_x(&mut self) -> bool {
        let end = self.span().end();
        if self.lexer.text.get(end) == Some(&b'x') {
            self.bump_in_line(end + 1);
            return true;
        }
        self.bump();
        self.eat_x()
    }

    /// Takes the `x` that the next word starts with, as in `xf32`.
    pub fn eat_x(&mut self) -> bool {
        if self.peek() != TokenKind::Word || self.spelling()[0] != b'x' {
            return false;
        }
        self.bump_to(self.span().start() + 1);
        true
    }
}
