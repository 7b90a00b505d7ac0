//! The values of constants.

use std::hash::{Hash, Hasher};

use xrcf_core::context::{Children, TokenKind, Tokens};
use xrcf_core::num::{Float, FloatFormat};
use xrcf_core::params::Param;
use xrcf_core::parse::Parser;
use xrcf_core::prelude::*;
use xrcf_core::print::Printer;

use crate::Shader;
use crate::types::{Element, components};

/// One component of a constant, written `true`, `-3`, `3u` or `1.5`. A float that has no decimal
/// form is written by its encoding: `bits(0x7F800000)`.
///
/// Two scalars are equal if their kinds and bits are, so a NaN equals itself.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Scalar {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i32),
    /// A `uint`.
    Uint(u32),
    /// A `float`.
    Float(f32),
}

impl Scalar {
    /// What kind of scalar this is.
    pub fn element(self) -> Element {
        match self {
            Self::Bool(_) => Element::Bool,
            Self::Int(_) => Element::Int,
            Self::Uint(_) => Element::Uint,
            Self::Float(_) => Element::Float,
        }
    }

    /// The 32 bits that hold it in memory; 0 or 1 for a `bool`.
    pub fn to_bits(self) -> u32 {
        match self {
            Self::Bool(value) => value.into(),
            Self::Int(value) => value.cast_unsigned(),
            Self::Uint(value) => value,
            Self::Float(value) => value.to_bits(),
        }
    }

    /// The scalar that these bits hold.
    pub fn from_bits(element: Element, bits: u32) -> Self {
        match element {
            Element::Bool => Self::Bool(bits != 0),
            Element::Int => Self::Int(bits.cast_signed()),
            Element::Uint => Self::Uint(bits),
            Element::Float => Self::Float(f32::from_bits(bits)),
        }
    }

    /// The number, if this is an `int` or a `uint`.
    pub fn as_integer(self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(value.into()),
            Self::Uint(value) => Some(value.into()),
            Self::Bool(_) | Self::Float(_) => None,
        }
    }
}

impl PartialEq for Scalar {
    fn eq(&self, other: &Self) -> bool {
        (self.element(), self.to_bits()) == (other.element(), other.to_bits())
    }
}

impl Eq for Scalar {}

impl Hash for Scalar {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.element(), self.to_bits()).hash(state);
    }
}

impl Children for Scalar {}

impl Param for Scalar {
    const FIRST: Tokens =
        Tokens::any_of(&[Tokens::NUMBER, Tokens::words(&["bits", "true", "false"])]);

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        if parser.eat_keyword("bits") {
            parser.expect(TokenKind::LParen)?;
            let bits = parser.integer()?;
            parser.expect(TokenKind::RParen)?;
            return Ok(Self::from_bits(Element::Float, bits));
        }
        if parser.at_keyword("true") || parser.at_keyword("false") {
            return parser.boolean().map(Self::Bool);
        }
        let start = parser.checkpoint();
        parser.eat(TokenKind::Minus);
        let is_float = parser.peek() == TokenKind::Float;
        parser.bump();
        let is_unsigned = parser.at_keyword("u");
        parser.rewind(start);
        if is_float {
            let bits = parser.float(FloatFormat::F32)?.to_bits();
            Ok(Self::from_bits(Element::Float, bits as u32))
        } else if is_unsigned {
            let value = parser.integer()?;
            parser.expect_keyword("u")?;
            Ok(Self::Uint(value))
        } else {
            parser.integer().map(Self::Int)
        }
    }

    fn print(&self, printer: &mut Printer<'_>) {
        match *self {
            Self::Bool(value) => printer.boolean(value),
            Self::Int(value) => printer.integer(value),
            Self::Uint(value) => printer.text(&format!("{value}u")),
            Self::Float(value) => printer.text(&float_literal(value)),
        }
    }
}

/// The shortest text that reads back as `value`. The lexer needs a point before an exponent.
fn float_literal(value: f32) -> String {
    let shortest = format!("{value:?}");
    let text = if shortest.contains('.') { shortest } else { shortest.replace('e', ".0e") };
    let reads_back = value.is_finite()
        && Float::parse(FloatFormat::F32, &text)
            .is_some_and(|parsed| parsed.to_bits() == u128::from(value.to_bits()));
    if reads_back { text } else { format!("bits(0x{:08X})", value.to_bits()) }
}

/// The components of a constant of any type, in order: `#shader.components<1.0, 2u, true>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Shader), name = "components", format = "`<` $scalars `>`")]
pub struct Components {
    /// The scalars: matrices by columns, arrays by elements, structs by fields.
    pub scalars: Vec<Scalar>,
}

impl Components {
    /// The value of type `ty` in which every component is zero or false.
    pub fn zero(cx: &Context, ty: Type) -> Self {
        Self {
            scalars: components(cx, ty).into_iter().map(|it| Scalar::from_bits(it, 0)).collect(),
        }
    }

    /// Whether these are the components of a value of type `ty`.
    pub fn fit(&self, cx: &Context, ty: Type) -> bool {
        !self.scalars.is_empty()
            && self.scalars.iter().map(|it| it.element()).eq(components(cx, ty))
    }
}
