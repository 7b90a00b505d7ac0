//! `dense<...>`, `sparse<...>` and `array<...>`.

use crate::attrs::{DenseArrayAttr, DenseElementsAttr, SparseElementsAttr};
use crate::context::{AttrDef, Attribute, TokenKind, Type, TypeDef, Validate};
use crate::diagnostic::Result;
use crate::num::Int;
use crate::parse::lexer::Span;
use crate::parse::parser::{Checkpoint, Parser};
use crate::types::{ComplexType, TensorType};

/// Elements as they are written. Their type comes after them, so the parser first checks only how
/// they nest, and reads them again once it knows the type.
struct Literal<'a> {
    start: Checkpoint<'a>,
    span: Span,
    /// The length of the lists at each depth, once one of them has ended.
    lengths: Vec<Option<i64>>,
    elements: usize,
    pairs: usize,
}

impl Literal<'_> {
    fn shape(&self) -> Vec<i64> {
        self.lengths.iter().flatten().copied().collect()
    }
}

/// Elements up to this many bytes take no more room than their text might.
const NARROW_BYTES: u32 = 16;

impl<'a> Parser<'a> {
    pub(in crate::parse) fn dense_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.span();
        let literal = self.bracketed(Self::literal)?;
        let ty = self.elements_type(start, ty)?;
        self.elements_of(&literal, ty)
    }

    pub(in crate::parse) fn sparse_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let (cx, start) = (self.cx, self.span());
        let (indices, values) = self.bracketed(|parser| {
            let indices = parser.literal()?;
            if indices.span.range().is_empty() {
                return Ok((indices, parser.literal()?));
            }
            parser.expect(TokenKind::Comma)?;
            Ok((indices, parser.literal()?))
        })?;
        let ty = self.elements_type(start, ty)?;
        let rank = ty.shape(cx).map_or(0, <[i64]>::len) as i64;
        let shape_or = |literal: &Literal<'_>, splat: Vec<i64>| {
            if literal.lengths.is_empty() { splat } else { literal.shape() }
        };
        let index_shape = shape_or(&indices, vec![indices.elements as i64, rank]);
        let value_shape = shape_or(&values, vec![index_shape[0]]);
        let index_type = TensorType::new(index_shape, Type::I64).intern(cx);
        let value_type = TensorType::new(value_shape, ty.element_or_self(cx)).intern(cx);
        let indices = self.elements_of(&indices, index_type)?;
        let sparse =
            SparseElementsAttr { ty, indices, values: self.elements_of(&values, value_type)? };
        sparse.validate(cx).map_err(|problem| self.error(start, problem))?;
        Ok(sparse.intern(cx))
    }

    fn elements_type(&mut self, start: Span, known: Option<Type>) -> Result<Type> {
        let ty = self.required_type_suffix(known)?;
        DenseElementsAttr::count_for(self.cx, ty).map_err(|problem| self.error(start, problem))?;
        Ok(ty)
    }

    pub(in crate::parse) fn required_type_suffix(&mut self, known: Option<Type>) -> Result<Type> {
        if known.is_none() && self.peek() != TokenKind::Colon {
            return Err(self.expected("`:` and the type of the elements"));
        }
        self.type_suffix(known, Type::NONE)
    }

    fn literal(&mut self) -> Result<Literal<'a>> {
        let (start, first) = (self.checkpoint(), self.span());
        let mut literal =
            Literal { start, span: first, lengths: Vec::new(), elements: 0, pairs: 0 };
        if self.peek() != TokenKind::Greater {
            self.literal_item(&mut literal, 0)?;
        }
        literal.span = self.span_from(first);
        Ok(literal)
    }

    fn literal_item(&mut self, literal: &mut Literal<'a>, depth: usize) -> Result {
        const UNEVEN: &str = "the lists of elements differ in length or in depth";
        let (start, is_list) = (self.span(), self.peek() == TokenKind::LSquare);
        let is_innermost = depth == literal.lengths.len();
        if if is_list { is_innermost && literal.elements > 0 } else { !is_innermost } {
            return Err(self.error(start, UNEVEN));
        }
        if !is_list {
            literal.elements += 1;
            if !self.eat(TokenKind::LParen) {
                return self.skip_element();
            }
            literal.pairs += 1;
            self.skip_element()?;
            self.expect(TokenKind::Comma)?;
            self.skip_element()?;
            return self.expect(TokenKind::RParen);
        }
        if is_innermost {
            literal.lengths.push(None);
        }
        let mut length = 0;
        self.nested(|parser| {
            parser.list(TokenKind::LSquare, TokenKind::RSquare, |parser| {
                length += 1;
                parser.literal_item(literal, depth + 1)
            })
        })?;
        if *literal.lengths[depth].get_or_insert(length) != length {
            return Err(self.error(self.span(), UNEVEN));
        }
        Ok(())
    }

    fn skip_element(&mut self) -> Result {
        match (self.peek(), self.spelling()) {
            (TokenKind::Minus | TokenKind::Integer | TokenKind::Float, _) => {
                self.number().map(drop)
            }
            (TokenKind::String, _) | (_, b"true" | b"false") => {
                self.bump();
                Ok(())
            }
            _ => Err(self.unexpected("a number, a boolean or a string")),
        }
    }

    fn elements_of(&mut self, literal: &Literal<'a>, ty: Type) -> Result<Attribute> {
        let (cx, span, end) = (self.cx, literal.span, self.checkpoint());
        let (shape, expected) = (literal.shape(), ty.shape(cx).unwrap_or_default());
        if !shape.is_empty() && shape != expected {
            let message =
                format!("the elements have the shape {shape:?}, but the type {expected:?}");
            return Err(self.error(span, message));
        }
        if literal.elements == 0 && !expected.contains(&0) {
            return Err(self.error(span, "there are no elements, but the type has some"));
        }
        self.rewind(literal.start);
        let is_hex = self.peek() == TokenKind::String;
        let dense = match DenseElementsAttr::number_type_for(cx, ty) {
            Some(_) if is_hex => DenseElementsAttr::from_hex_form(cx, ty, self.hex_string()?),
            Some(number) => {
                let is_complex = ty.element_or_self(cx).is::<ComplexType>(cx);
                if literal.pairs != if is_complex { literal.elements } else { 0 } {
                    let message =
                        "complex elements, and no others, are written `(real, imaginary)`";
                    return Err(self.error(span, message));
                }
                let mut bytes = Vec::new();
                self.each_element(span, |parser| {
                    parser.element_bits(number).map(|bits| bits.write_le_bytes(&mut bytes))
                })?;
                DenseElementsAttr::from_bytes(cx, ty, bytes)
            }
            None => {
                let mut strings = Vec::new();
                self.each_element(span, |parser| {
                    parser.string().map(|string| strings.push(cx.name(string)))
                })?;
                DenseElementsAttr::from_strings(cx, ty, strings)
            }
        };
        self.rewind(end);
        dense.map(|dense| dense.intern(cx)).map_err(|problem| self.error(span, problem))
    }

    fn each_element(&mut self, literal: Span, mut read: impl FnMut(&mut Self) -> Result) -> Result {
        use TokenKind as K;
        while self.span().start() < literal.end() {
            if matches!(self.peek(), K::LSquare | K::RSquare | K::LParen | K::RParen | K::Comma) {
                self.bump();
            } else {
                read(self)?;
            }
        }
        Ok(())
    }

    /// Reads one element of the integer or floating-point type `ty`, and returns its bits.
    fn element_bits(&mut self, ty: Type) -> Result<Int> {
        if let Some(format) = ty.as_float() {
            return Ok(self.float(format)?.to_int_bits());
        }
        let width = ty.int_width().unwrap_or_default();
        if width == 1 && self.peek() == TokenKind::Word {
            return Ok(Int::from_u64(1, self.boolean()?.into()));
        }
        if width / 8 > NARROW_BYTES {
            self.charge_memory(self.span(), u64::from(width / 8))?;
        }
        let number = self.number()?;
        self.int_value(number, ty, width)
    }

    pub(in crate::parse) fn dense_array(&mut self) -> Result<Attribute> {
        self.bracketed(|parser| {
            let (start, element) = (parser.span(), parser.ty()?);
            DenseArrayAttr::verify_element(element)
                .map_err(|problem| parser.error(start, problem))?;
            let mut values = Vec::new();
            if parser.peek() != TokenKind::Greater {
                parser.expect(TokenKind::Colon)?;
                parser.comma_separated(|parser| {
                    if element.int_width() == Some(1) && parser.peek() != TokenKind::Word {
                        return Err(parser.unexpected("`true` or `false`"));
                    }
                    parser.element_bits(element).map(|bits| values.push(bits))
                })?;
            }
            Ok(DenseArrayAttr::from_ints(element, values).intern(parser.cx))
        })
    }
}
