//! The syntax of the types that a format cannot express.

use xrcf_core::params::{DefSyntax, ParamDirective};
use xrcf_core::prelude::*;

use super::{FuncType, PpcFp128Type, TargetType, is_compatible};

/// A type inside another, where `!llvm.` is left out.
pub(super) struct Nested;

impl ParamDirective<Type> for Nested {
    const FIRST: Tokens = Tokens::TYPE.with(TokenKind::Word);

    fn parse(&self, parser: &mut Parser<'_>) -> Result<Type> {
        parser.type_in_dialect("llvm")
    }

    fn print(&self, printer: &mut Printer<'_>, &ty: &Type) {
        // These are the cases in which MLIR keeps the prefix.
        match ty.is::<PpcFp128Type>(printer.cx()) || !is_compatible(printer.cx(), ty) {
            true => printer.ty(ty),
            false => printer.type_in_dialect(ty, "llvm"),
        }
    }
}

impl DefSyntax for FuncType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.expect(TokenKind::Less)?;
        let mut data = Self { result: Nested.parse(parser)?, inputs: vec![], is_variadic: false };
        parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
            if data.is_variadic {
                return Err(parser.error(parser.span(), "nothing can follow `...`"));
            }
            match parser.eat(TokenKind::Ellipsis) {
                true => data.is_variadic = true,
                false => data.inputs.push(Nested.parse(parser)?),
            }
            Ok(())
        })?;
        parser.expect(TokenKind::Greater).map(|()| data)
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.text("<");
        Nested.print(printer, &self.result);
        printer.text(" (");
        printer.comma_separated(&self.inputs, |printer, input| Nested.print(printer, input));
        if self.is_variadic {
            printer.text(if self.inputs.is_empty() { "..." } else { ", ..." });
        }
        printer.text(")>");
    }
}

impl DefSyntax for TargetType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.expect(TokenKind::Less)?;
        let name = parser.cx().name(parser.string()?);
        let mut data = Self { name, types: Vec::new(), ints: Vec::new() };
        while parser.eat(TokenKind::Comma) {
            match data.ints.is_empty() && !parser.at(&Tokens::INTEGER) {
                true => data.types.push(Nested.parse(parser)?),
                false => data.ints.push(parser.integer()?),
            }
        }
        parser.expect(TokenKind::Greater).map(|()| data)
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.text("<");
        printer.string(self.name.as_bytes(printer.cx()));
        for &ty in &self.types {
            printer.text(", ");
            printer.ty(ty);
        }
        for &int in &self.ints {
            printer.text(", ");
            printer.integer(int);
        }
        printer.text(">");
    }
}
