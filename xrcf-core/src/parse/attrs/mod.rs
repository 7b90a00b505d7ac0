//! The builtin attributes, other than elements, affine structures and locations.

pub(super) mod affine;
pub(super) mod aliases;
pub(super) mod dialect;
mod elements;
pub(super) mod locations;
pub(super) mod resources;
pub(super) mod type_names;

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::lexer::Span;
use super::parser::Parser;
use crate::attrs::{
    AffineMapAttr, DictionaryAttr, FloatAttr, IntegerAttr, IntegerSetAttr, StridedLayoutAttr,
    StringAttr, SymbolRefAttr,
};
use crate::context::{AttrDef, Attribute, Name, OpInfo, TokenKind, Tokens, Type};
use crate::diagnostic::Result;
use crate::types::DYNAMIC;

/// One `name = value` of a dictionary.
pub(super) type Entry = (Name, Attribute);
pub(super) type Entries = SmallVec<[Entry; 8]>;
/// Attributes, each with the index of its slot.
pub(super) type SlotEntries = SmallVec<[(usize, Attribute); 4]>;

impl Parser<'_> {
    /// Reads an attribute.
    pub fn attribute(&mut self) -> Result<Attribute> {
        self.attribute_with(None)
    }

    /// Reads an attribute whose type is known to be `ty`, so that no `: type` follows it.
    pub fn typed_attribute(&mut self, ty: Type) -> Result<Attribute> {
        self.attribute_with(Some(ty))
    }

    pub(super) fn attribute_with(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.span();
        let attribute = self.nested(|parser| parser.any_attribute(ty))?;
        self.record_attribute(start, attribute);
        Ok(attribute)
    }

    #[inline]
    pub(super) fn record_attribute(&mut self, start: Span, attribute: Attribute) {
        let last = self.previous;
        self.record(|recorder| recorder.attribute(start.to(last), attribute));
    }

    #[inline(always)]
    fn any_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        match self.peek() {
            TokenKind::Integer | TokenKind::Float | TokenKind::Minus => self.scalar_attr(ty),
            TokenKind::Hash => self.dialect_attribute(ty),
            TokenKind::LSquare => self.array(),
            _ => self.other_attribute(ty),
        }
    }

    #[inline(never)]
    fn other_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let cx = self.cx;
        match (self.peek(), self.spelling()) {
            (TokenKind::String, _) => self.string_attr(ty),
            (TokenKind::Symbol, _) => self.symbol_ref(),
            (TokenKind::LBrace, _) => self.dictionary(),
            (_, b"true" | b"false") => Ok(Attribute::bool(cx, self.boolean()?)),
            (_, b"unit") => self.keyword().map(|_| Attribute::unit(cx)),
            (_, b"dense") => self.dense_elements(ty),
            (_, b"sparse") => self.sparse_elements(ty),
            (_, b"dense_resource") => self.resource_elements(ty),
            (_, b"array") => self.dense_array(),
            (_, b"distinct") => self.distinct(ty),
            (_, b"loc") => Ok(self.location()?.to_attribute(cx)),
            (_, b"strided") => self.bracketed(Self::strided_layout),
            (_, b"affine_map") => {
                self.bracketed(Self::affine_map).map(|value| AffineMapAttr { value }.intern(cx))
            }
            (_, b"affine_set") => {
                self.bracketed(Self::integer_set).map(|value| IntegerSetAttr { value }.intern(cx))
            }
            _ if self.at(&Tokens::TYPE) => Ok(Attribute::of_type(cx, self.ty()?)),
            _ => Err(self
                .expected("an attribute")
                .with_hint(&self.full_spellings::<Attribute>(self.spelling()))),
        }
    }

    /// Reads a keyword, `<`, what `inside` reads, and `>`.
    pub(super) fn bracketed<T>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.bump();
        self.expect(TokenKind::Less)?;
        let value = inside(self)?;
        self.expect(TokenKind::Greater)?;
        Ok(value)
    }

    /// The type that is known, or else that of a `: type` if one follows, or else `default`.
    pub(super) fn type_suffix(&mut self, known: Option<Type>, default: Type) -> Result<Type> {
        match known {
            Some(ty) => Ok(ty),
            None if self.eat(TokenKind::Colon) => self.ty(),
            None => Ok(default),
        }
    }

    #[inline(never)]
    fn scalar_attr(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let number = self.number()?;
        let ty = self.type_suffix(ty, if number.is_float { Type::F64 } else { Type::I64 })?;
        if let Some(format) = ty.as_float() {
            return Ok(FloatAttr::new(self.float_value(number, format)?).intern(self.cx));
        }
        if let (Some(width), false) = (ty.int_width(), number.is_float) {
            return Ok(
                IntegerAttr { value: self.int_value(number, ty, width)?, ty }.intern(self.cx)
            );
        }
        let (shown, name) = (self.shown(number.digits), self.show_type(ty));
        let hint = if ty.is_shaped(self.cx) { "; write `dense<...>` around it" } else { "" };
        let message = format!("the number {shown} cannot have the type '{name}'{hint}");
        if !number.is_float {
            return Err(self.error(number.digits, message));
        }
        // MLIR blames the token after the type, and tests that expect the error go by its line.
        Err(self.note(self.error(self.span(), message), number.digits, "the number is here"))
    }

    fn string_attr(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let value = self.cx.name(self.string()?);
        Ok(StringAttr { value, ty: self.type_suffix(ty, Type::NONE)? }.intern(self.cx))
    }

    fn symbol_ref(&mut self) -> Result<Attribute> {
        let mut path: SmallVec<[_; 2]> = SmallVec::new();
        path.push(self.symbol_token()?);
        while self.peek() == TokenKind::Colon && self.peek_second().kind == TokenKind::Colon {
            self.bump();
            self.bump();
            path.push(self.symbol_token()?);
        }
        let nested = path[1..].iter().map(|&(name, _)| name).collect();
        self.record(|recorder| recorder.symbol_use(path.to_vec()));
        Ok(SymbolRefAttr { root: path[0].0, nested }.intern(self.cx))
    }

    #[inline(never)]
    fn array(&mut self) -> Result<Attribute> {
        let mut array = std::mem::take(&mut self.spare_array);
        array.elements.clear();
        self.list(TokenKind::LSquare, TokenKind::RSquare, |parser| {
            parser.attribute().map(|element| array.elements.push(element))
        })?;
        let attr = Attribute::of_copy(self.cx, &array);
        self.spare_array = array;
        Ok(attr)
    }

    /// Reads `{name = value, flag}` as a dictionary attribute.
    pub fn dictionary(&mut self) -> Result<Attribute> {
        let mut entries = Entries::new();
        self.entries(&mut entries, false)?;
        Ok(self.dictionary_of(&entries))
    }

    pub(super) fn dictionary_of(&self, entries: &[Entry]) -> Attribute {
        DictionaryAttr::new(self.cx, entries.iter().copied()).intern(self.cx)
    }

    /// Reads a dictionary into `entries`. In that of an op, `sym_name` defines a symbol.
    pub(super) fn entries(&mut self, entries: &mut Entries, of_op: bool) -> Result {
        self.entries_beside(entries, of_op, OpInfo::unregistered(), &mut SlotEntries::new())
    }

    /// As [`entries`](Self::entries), but those that have a slot in `info` go to `inherent`, and
    /// their names are not interned.
    pub(super) fn entries_beside(
        &mut self,
        entries: &mut Entries,
        of_op: bool,
        info: &OpInfo,
        inherent: &mut SlotEntries,
    ) -> Result {
        /// Beyond this many entries a search for a repeated name goes through a set.
        const FEW: usize = 16;
        let (cx, mut later_names) = (self.cx, None::<HashSet<Name>>);
        self.list(TokenKind::LBrace, TokenKind::RBrace, |parser| {
            if !matches!(parser.peek(), TokenKind::Word | TokenKind::String) {
                return Err(parser.expected("the name of an attribute"));
            }
            let (span, text) = (parser.span(), parser.keyword_or_string()?);
            if text.is_empty() {
                return Err(parser.error(span, "the name of an attribute cannot be empty"));
            }
            let key = info.slot_spelt(&text).ok_or_else(|| cx.name(&text));
            let is_repeated = match key {
                Ok(slot) => inherent.iter().any(|entry| entry.0 == slot),
                Err(name) => {
                    entries.iter().take(FEW).any(|entry| entry.0 == name)
                        || entries.len() >= FEW && !later_names.get_or_insert_default().insert(name)
                }
            };
            if is_repeated {
                let message = format!("the dictionary already has `{}`", parser.shown(span));
                return Err(parser.error(span, message));
            }
            let has_value = parser.eat(TokenKind::Equal);
            let start = parser.span();
            let value = if has_value { parser.attribute()? } else { Attribute::unit(cx) };
            if parser.recorder.is_some()
                && let (true, b"sym_name", Some(symbol)) = (of_op, &*text, value.as_name(cx))
            {
                parser.record(|recorder| _ = recorder.symbol_definition(symbol, start));
            }
            match key {
                Ok(slot) => inherent.push((slot, value)),
                Err(name) => entries.push((name, value)),
            }
            Ok(())
        })
    }

    fn strided_layout(&mut self) -> Result<Attribute> {
        let size = |parser: &mut Self| {
            if parser.eat(TokenKind::Question) {
                return Ok(DYNAMIC);
            }
            let (start, value) = (parser.span(), parser.integer()?);
            if value == DYNAMIC {
                return Err(parser.error(parser.span_from(start), "the number is too small"));
            }
            Ok(value)
        };
        let mut layout = StridedLayoutAttr { offset: 0, strides: Vec::new() };
        self.list(TokenKind::LSquare, TokenKind::RSquare, |parser| {
            size(parser).map(|stride| layout.strides.push(stride))
        })?;
        if self.eat(TokenKind::Comma) {
            self.expect_keyword("offset")?;
            self.expect(TokenKind::Colon)?;
            layout.offset = size(self)?;
        }
        Ok(layout.intern(self.cx))
    }
}
