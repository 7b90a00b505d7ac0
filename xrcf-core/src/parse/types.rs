//! The builtin types.

use super::lexer::Span;
use super::parser::Parser;
use crate::context::{
    Attribute, IntegerType, Signedness, TokenKind, TryIntern, Type, TypeDef, Validate,
};
use crate::diagnostic::{Diagnostic, Result, did_you_mean};
use crate::num::FloatFormat;
use crate::types::{ComplexType, FunctionType, MemRefType, TensorType, TupleType, VectorType};

/// A type whose syntax is right, or the rule that it breaks.
type Checked = std::result::Result<Type, String>;

/// Words to propose in place of a misspelt type.
const COMMON_TYPES: [&str; 16] = [
    "i32", "i64", "i1", "i8", "i16", "f32", "f64", "f16", "bf16", "index", "none", "vector",
    "tensor", "memref", "complex", "tuple",
];

impl Parser<'_> {
    /// Reads a type.
    pub fn ty(&mut self) -> Result<Type> {
        let start = self.span();
        let ty = if self.peek() == TokenKind::Bang {
            self.nested(Self::dialect_type)?
        } else if let Some(ty) = common_scalar(self.spelling()) {
            self.bump();
            ty
        } else {
            self.nested(Self::other_type)?
        };
        self.record_type(start, ty);
        Ok(ty)
    }

    #[inline]
    pub(super) fn record_type(&mut self, start: Span, ty: Type) {
        let last = self.previous;
        self.record(|recorder| recorder.ty(start.to(last), ty));
    }

    /// Reads one or more types with commas between them, and appends them to `types`.
    pub fn types(&mut self, types: &mut impl Extend<Type>) -> Result {
        self.comma_separated(|parser| parser.ty().map(|ty| types.extend([ty])))
    }

    /// Reads any number of types in parentheses, and appends them to `types`.
    pub fn parenthesized_types(&mut self, types: &mut impl Extend<Type>) -> Result {
        self.list(TokenKind::LParen, TokenKind::RParen, |parser| {
            parser.ty().map(|ty| types.extend([ty]))
        })
    }

    /// Reads what follows the arrow of a function type: one type, or any number in parentheses.
    pub fn result_types(&mut self, types: &mut impl Extend<Type>) -> Result {
        if self.peek() == TokenKind::LParen {
            return self.parenthesized_types(types);
        }
        self.ty().map(|ty| types.extend([ty]))
    }

    /// Reads a function type, or an alias of one, and appends its parts without interning it.
    pub fn function_type(
        &mut self,
        inputs: &mut impl Extend<Type>,
        results: &mut impl Extend<Type>,
    ) -> Result {
        let start = self.span();
        if self.peek() == TokenKind::LParen {
            self.parenthesized_types(inputs)?;
            self.expect(TokenKind::Arrow)?;
            return self.result_types(results);
        }
        let Some(function) = self.ty()?.get::<FunctionType>(self.cx) else {
            let message = "expected a function type such as `(i32, i32) -> i32`";
            return Err(self.error(self.span_from(start), message));
        };
        inputs.extend(function.inputs.iter().copied());
        results.extend(function.results.iter().copied());
        Ok(())
    }

    #[inline(never)]
    fn other_type(&mut self) -> Result<Type> {
        match (self.peek(), self.spelling()) {
            (TokenKind::LParen, _) => {
                let mut function = FunctionType::default();
                self.function_type(&mut function.inputs, &mut function.results)?;
                Ok(function.intern(self.cx))
            }
            (_, b"vector") => self.bracketed_type(Self::vector),
            (_, b"tensor") => self.bracketed_type(Self::tensor),
            (_, b"memref") => self.bracketed_type(Self::memref),
            (_, b"complex") => self.bracketed_type(Self::complex),
            (_, b"tuple") => self.bracketed_type(Self::tuple),
            _ => {
                let ty = self.scalar()?;
                self.bump();
                Ok(ty)
            }
        }
    }

    fn scalar(&self) -> Result<Type> {
        let word = self.peek_keyword().ok_or_else(|| self.no_type())?;
        let (signedness, width) = match word.as_bytes() {
            b"none" => return Ok(Type::NONE),
            [b'i', ..] => (Signedness::Signless, &word[1..]),
            [b's', b'i', ..] => (Signedness::Signed, &word[2..]),
            [b'u', b'i', ..] => (Signedness::Unsigned, &word[2..]),
            _ => {
                return FloatFormat::from_name(word).map(Type::float).ok_or_else(|| self.no_type());
            }
        };
        if width.is_empty() || !width.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.no_type());
        }
        let widest = IntegerType::MAX_WIDTH;
        match width.parse().ok().filter(|&width| width <= widest) {
            Some(width) => Ok(Type::integer(width, signedness)),
            None => Err(self.error(self.span(), format!("an integer has at most {widest} bits"))),
        }
    }

    #[cold]
    fn no_type(&self) -> Diagnostic {
        // A word on the next line is more likely an op, after a type that was left out.
        let word =
            self.peek_keyword().filter(|_| !self.at_line_start() || self.previous.end() == 0);
        let mut hints = word.into_iter().flat_map(|word| {
            [self.full_spellings::<Type>(word.as_bytes()), did_you_mean("", word, COMMON_TYPES)]
        });
        match hints.find(|hint| !hint.is_empty()) {
            Some(hint) => self.error(self.span(), format!("{} is not a type{hint}", self.found())),
            None => self.expected("a type"),
        }
    }

    /// Reads a keyword and `<`, and has `rest` read to the `>`. A broken rule is blamed on it all.
    fn bracketed_type(&mut self, rest: fn(&mut Self) -> Result<Checked>) -> Result<Type> {
        let start = self.bump();
        self.expect(TokenKind::Less)?;
        let checked = rest(self)?;
        self.expect(TokenKind::Greater)?;
        checked.map_err(|problem| self.error(self.span_from(start), problem))
    }

    fn vector(&mut self) -> Result<Checked> {
        let (mut shape, mut scalable) = std::mem::take(&mut self.spare_shape);
        shape.clear();
        scalable.clear();
        self.plain_sizes(&mut shape);
        scalable.resize(shape.len(), false);
        while matches!(self.peek(), TokenKind::Integer | TokenKind::LSquare | TokenKind::Question) {
            let is_scalable = self.eat(TokenKind::LSquare);
            shape.push(self.size()?);
            scalable.push(is_scalable);
            if is_scalable {
                self.bump_to(self.span().end());
                if self.peek() != TokenKind::RSquare {
                    return Err(self.expected("`]` after the scalable size"));
                }
            }
            self.x_after_size()?;
        }
        let vector = VectorType { shape, scalable, element: self.ty()? };
        let checked = vector.validate(self.cx).map(|()| Type::of_copy(self.cx, &vector));
        self.spare_shape = (vector.shape, vector.scalable);
        Ok(checked)
    }

    /// Reads `*x` or the sizes of a tensor or a memref.
    fn shape(&mut self) -> Result<Option<Vec<i64>>> {
        if self.peek() == TokenKind::Star {
            return self.x_after_size().map(|()| None);
        }
        let sizes = std::mem::take(&mut self.spare_shape.0);
        self.dimensions_in(sizes, true).map(Some)
    }

    fn tensor(&mut self) -> Result<Checked> {
        let (shape, element) = (self.shape()?, self.ty()?);
        let has_encoding = self.eat(TokenKind::Comma) && self.peek() != TokenKind::Greater;
        let encoding = has_encoding.then(|| self.attribute()).transpose()?;
        let tensor = TensorType { shape, element, encoding };
        let checked = tensor.validate(self.cx).map(|()| Type::of_copy(self.cx, &tensor));
        self.spare_shape.0 = tensor.shape.unwrap_or_default();
        Ok(checked)
    }

    fn memref(&mut self) -> Result<Checked> {
        let (shape, element) = (self.shape()?, self.ty()?);
        let (mut layout, mut memory_space): (Option<Attribute>, _) = (None, None);
        while self.eat(TokenKind::Comma) {
            let (start, attribute) = (self.span(), self.attribute()?);
            if memory_space.is_some() {
                let message = "a memref has at most one memory space, which comes last";
                return Err(self.error(self.span_from(start), message));
            }
            *if attribute.is_layout(self.cx) { &mut layout } else { &mut memory_space } =
                Some(attribute);
        }
        let memref = MemRefType { shape, element, layout, memory_space };
        let valid = memref.validate(self.cx);
        let memref = memref.canonical(self.cx);
        let checked = valid.map(|()| Type::of_copy(self.cx, &memref));
        self.spare_shape.0 = memref.shape.unwrap_or_default();
        Ok(checked)
    }

    fn complex(&mut self) -> Result<Checked> {
        let complex = ComplexType { element: self.ty()? };
        Ok(complex.try_intern(self.cx))
    }

    fn tuple(&mut self) -> Result<Checked> {
        let mut tuple = TupleType::default();
        if self.peek() != TokenKind::Greater {
            self.types(&mut tuple.elements)?;
        }
        Ok(Ok(tuple.intern(self.cx)))
    }
}

#[inline]
fn common_scalar(word: &[u8]) -> Option<Type> {
    Some(match word {
        b"i1" => Type::I1,
        b"i8" => Type::I8,
        b"i16" => Type::I16,
        b"i32" => Type::I32,
        b"i64" => Type::I64,
        b"f32" => Type::F32,
        b"f64" => Type::F64,
        b"index" => Type::INDEX,
        _ => return None,
    })
}
