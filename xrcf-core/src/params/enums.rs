//! Enums and bit flags: their keywords, and how they are parsed and printed.

use std::borrow::Cow;

use super::ParamDirective;
use crate::attrs::IntegerAttr;
use crate::constraints::EnumCases;
use crate::context::{Attribute, Context, TokenKind, Tokens, Type};
use crate::diagnostic::Result;
use crate::parse::Parser;
use crate::print::Printer;

/// An enum or a set of bit flags whose cases have keywords. Implement it with `#[derive(EnumAttr)]`.
pub trait EnumAttr: Copy + Eq + 'static {
    /// Each keyword and its value, as declared.
    const CASES: &'static [(&'static str, Self)];

    /// The keywords that need no quotes.
    const BARE_KEYWORDS: &'static [&'static str];

    /// For bit flags, what is written between two of them.
    const SEPARATOR: Option<&'static str> = None;

    /// For bit flags, whether a group is written beside its members, rather than in their place.
    const EXPANDS_GROUPS: bool = false;

    /// The discriminant, or the bits.
    fn to_bits(self) -> u64;

    /// The value with this discriminant or these bits, if there is one.
    fn from_bits(bits: u64) -> Option<Self> {
        let mut cases = Self::CASES.iter().map(|(_, case)| *case);
        // Most enums count up from zero.
        let guess = usize::try_from(bits).ok().and_then(|index| Self::CASES.get(index));
        guess
            .map(|(_, case)| *case)
            .filter(|case| case.to_bits() == bits)
            .or_else(|| cases.find(|case| case.to_bits() == bits))
    }

    /// The keyword, or those of the flags with the separator between them.
    fn keyword(self) -> Cow<'static, str> {
        match own_keyword(self) {
            Some(keyword) => Cow::Borrowed(keyword),
            None => {
                let mut text = String::with_capacity(32);
                for keyword in flag_keywords(self) {
                    text += Self::SEPARATOR.filter(|_| !text.is_empty()).unwrap_or_default();
                    text += keyword;
                }
                text.into()
            }
        }
    }

    /// The parts of [`keyword`](Self::keyword), without the separators.
    fn keywords(self) -> impl Iterator<Item = &'static str> {
        let own = own_keyword(self);
        own.into_iter().chain(flag_keywords(self).take(if own.is_some() { 0 } else { usize::MAX }))
    }

    /// The value that [`keyword`](Self::keyword) writes as `text`.
    fn from_keyword(text: &str) -> Option<Self> {
        let case = |text: &str| {
            Self::CASES.iter().find(|(keyword, _)| *keyword == text).map(|(_, case)| *case)
        };
        match Self::SEPARATOR {
            None => case(text),
            Some(_) if text.is_empty() => Self::from_bits(0),
            Some(separator) => {
                let mut flags = text.split(separator.trim()).map(|word| case(word.trim()));
                Self::from_bits(flags.try_fold(0, |bits, flag| Some(bits | flag?.to_bits()))?)
            }
        }
    }
}

/// The keyword that stands for all of `value`, if there is one.
#[inline]
fn own_keyword<E: EnumAttr>(value: E) -> Option<&'static str> {
    let own = E::CASES.iter().find(|(_, case)| *case == value).map(|(keyword, _)| *keyword);
    own.filter(|_| !E::EXPANDS_GROUPS || value.to_bits() == 0)
}

/// The keywords that make up `flags`: as in MLIR, groups from last to first, then single bits; or
/// every case that it contains, if groups are expanded.
fn flag_keywords<E: EnumAttr>(flags: E) -> impl Iterator<Item = &'static str> {
    let (all, mut left) = (flags.to_bits(), flags.to_bits());
    let (expanded, cases) =
        if E::EXPANDS_GROUPS { (E::CASES, &[][..]) } else { (&[][..], E::CASES) };
    let groups = cases.iter().rev().filter(|(_, case)| case.to_bits().count_ones() > 1);
    let singles = cases.iter().filter(|(_, case)| case.to_bits().is_power_of_two());
    // Groups that overlap, and whose bits have no names of their own, are the last resort.
    let exact = groups.clone().chain(singles).map(|case| (case, true));
    let fewest = exact.chain(groups.map(|case| (case, false))).filter_map(move |(case, exact)| {
        let bits = case.1.to_bits();
        let fits = if exact { left & bits == bits } else { all & bits == bits && left & bits != 0 };
        fits.then(|| {
            left &= !bits;
            case
        })
    });
    let is_contained = move |bits: u64| bits != 0 && all & bits == bits;
    let contained = expanded.iter().filter(move |(_, case)| is_contained(case.to_bits()));
    contained.chain(fewest).map(|(keyword, _)| *keyword)
}

/// Whether `bits` is a union of the flags of `E`.
pub fn are_known_flags<E: EnumAttr>(bits: u64) -> bool {
    let cases = E::CASES.iter().map(|(_, case)| case.to_bits());
    cases.filter(|case| bits & case == *case).fold(0, |union, case| union | case) == bits
}

/// What an enum can start with.
pub const fn enum_first<E: EnumAttr>() -> Tokens {
    Tokens::words(E::BARE_KEYWORDS).with(TokenKind::String)
}

/// Reads one keyword or string; a string may hold several flags.
pub fn parse_enum<E: EnumAttr>(parser: &mut Parser<'_>) -> Result<E> {
    if E::SEPARATOR.is_some() && parser.peek() == TokenKind::String {
        let start = parser.checkpoint();
        if let Some(flags) = str::from_utf8(&parser.string()?).ok().and_then(E::from_keyword) {
            return Ok(flags);
        }
        parser.rewind(start);
    }
    Ok(E::CASES[parser.one_of(E::CASES.iter().map(|(keyword, _)| *keyword))?].1)
}

/// Writes one keyword or string.
pub fn print_enum<E: EnumAttr>(printer: &mut Printer<'_>, value: E) {
    printer.keyword_or_string(&*value.keyword());
}

/// The `$value` of an enum that is an attribute of a dialect. There, flags are separated by tokens.
pub struct EnumBody;

const fn separator_token<E: EnumAttr>() -> Option<TokenKind> {
    match E::SEPARATOR {
        Some(separator) => TokenKind::of_punctuation(separator.trim_ascii()),
        None => None,
    }
}

/// `, key =` starts the next entry of a `struct`, so that comma stays.
fn eat_separator(parser: &mut Parser<'_>, separator: TokenKind) -> bool {
    let start = parser.checkpoint();
    let goes_on = parser.eat(separator)
        && !(parser.is_in_struct && parser.peek_second().kind == TokenKind::Equal);
    if !goes_on {
        parser.rewind(start);
    }
    goes_on
}

impl<E: EnumAttr> ParamDirective<E> for EnumBody {
    const FIRST: Tokens = enum_first::<E>();
    const CONTINUES: Tokens = match separator_token::<E>() {
        Some(kind) => Tokens::kind(kind),
        None => Tokens::NONE,
    };

    fn parse(&self, parser: &mut Parser<'_>) -> Result<E> {
        let mut value = parse_enum::<E>(parser)?;
        while const { separator_token::<E>() }.is_some_and(|it| eat_separator(parser, it)) {
            let bits = value.to_bits() | parse_enum::<E>(parser)?.to_bits();
            value = E::from_bits(bits).expect("xrcf bug: a union of flags is valid");
        }
        Ok(value)
    }

    fn print(&self, printer: &mut Printer<'_>, value: &E) {
        match E::SEPARATOR {
            Some(separator) if value.to_bits() != 0 => {
                for (index, keyword) in flag_keywords(*value).enumerate() {
                    printer.text(if index == 0 { "" } else { separator });
                    printer.keyword_or_string(keyword);
                }
            }
            _ => print_enum(printer, *value),
        }
    }
}

/// The enum that an integer attribute of `width` bits stands for.
pub fn decode_integer_enum<E: EnumAttr>(cx: &Context, attr: Attribute, width: u32) -> Option<E> {
    let IntegerAttr { value, ty } = attr.get(cx)?;
    let signed = value.to_i64().filter(|_| *ty == Type::int(width))?.cast_unsigned();
    // Only a negative number has two readings.
    let unsigned = if signed.cast_signed() < 0 { value.to_u64()? } else { signed };
    E::from_bits(unsigned).or_else(|| E::from_bits(signed))
}

/// The integer attribute of `width` bits that stands for `value`.
pub fn encode_integer_enum<E: EnumAttr>(cx: &Context, value: E, width: u32) -> Attribute {
    Attribute::int(cx, Type::int(width), value.to_bits().cast_signed())
}

/// Describes the integer attributes of `width` bits that stand for an `E`.
pub const fn enum_cases<E: EnumAttr>(width: u32) -> EnumCases {
    EnumCases {
        width,
        is_flags: E::SEPARATOR.is_some(),
        case: |index| E::CASES.get(index).map(|(keyword, case)| (*keyword, case.to_bits())),
        accepts: |cx, attr, width| decode_integer_enum::<E>(cx, attr, width).is_some(),
    }
}
