//! The directives that ops of several kinds share.

use std::marker::PhantomData;

use xrcf_core::params::{Param, ParamDirective};
use xrcf_core::prelude::*;

/// A case of `E` as a bare word after a space. Without a word, it is the default, which is
/// printed only if `ALWAYS` is set. The format has to suppress its own space before it.
pub(crate) struct Keyword<E, const ALWAYS: bool = false>(PhantomData<E>);

impl<E: EnumAttr, const ALWAYS: bool> Directive for Keyword<E, ALWAYS> {
    const FIRST: Tokens = Tokens::words(E::BARE_KEYWORDS);
    const OPTIONAL: bool = true;
}

impl<E: EnumAttr + Default, const ALWAYS: bool> Keyword<E, ALWAYS> {
    pub(crate) fn parse(parser: &mut OpParser<'_>) -> Result<E> {
        let word = parser.eat_one_of(E::BARE_KEYWORDS.iter().copied());
        Ok(word.and_then(|index| E::from_keyword(E::BARE_KEYWORDS[index])).unwrap_or_default())
    }

    pub(crate) fn print(printer: &mut OpPrinter<'_>, value: E) {
        if ALWAYS || value != E::default() {
            printer.text(" ");
            printer.text(&value.keyword());
        }
    }
}

/// A case of `E` as a string: `"slt"`.
pub(crate) struct Quoted<E>(PhantomData<E>);

impl<E> Directive for Quoted<E> {
    const FIRST: Tokens = Tokens::kind(TokenKind::String);
}

impl<E: EnumAttr + Param> Quoted<E> {
    pub(crate) fn parse(parser: &mut OpParser<'_>) -> Result<E> {
        match parser.peek() {
            TokenKind::String => <E as Param>::parse(parser),
            _ => Err(parser.expected("a predicate in quotes")),
        }
    }

    pub(crate) fn print(printer: &mut OpPrinter<'_>, value: E) {
        printer.string(&*value.keyword());
    }
}

/// Flags with their separator between them: `nsw, nuw` or `inbounds|nuw`.
pub(crate) struct FlagList;

impl<E: EnumAttr + Param + std::ops::BitOrAssign> ParamDirective<E> for FlagList {
    const FIRST: Tokens = <E as Param>::FIRST;

    fn parse(&self, parser: &mut Parser<'_>) -> Result<E> {
        let separator = if E::SEPARATOR == Some("|") { TokenKind::Bar } else { TokenKind::Comma };
        let mut flags = <E as Param>::parse(parser)?;
        while parser.eat(separator) {
            flags |= <E as Param>::parse(parser)?;
        }
        Ok(flags)
    }

    fn print(&self, printer: &mut Printer<'_>, flags: &E) {
        let mut separator = "";
        flags.keywords().for_each(|keyword| {
            printer.text(std::mem::replace(&mut separator, E::SEPARATOR.unwrap_or_default()));
            printer.text(keyword);
        });
    }
}

/// The flags of an op, as [`FlagList`] writes them.
pub(crate) struct Flags<E>(PhantomData<E>);

impl<E: EnumAttr + Param + std::ops::BitOrAssign> Flags<E> {
    pub(crate) fn parse(parser: &mut OpParser<'_>) -> Result<E> {
        FlagList.parse(parser)
    }

    pub(crate) fn print(printer: &mut OpPrinter<'_>, flags: E) {
        FlagList.print(printer, &flags);
    }
}
