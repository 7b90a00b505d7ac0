//! The little programs that tell a debugger where a value is.

use xrcf_core::context::Children;
use xrcf_core::params::Param;
use xrcf_core::prelude::*;

use super::{DwarfEncoding, DwarfOperation};
use crate::Llvm;

/// Computes a variable's value or address from a value of the program.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_expression",
    format = "`<` (`[` $operations^ `]`)? `>`",
    constructor
)]
#[non_exhaustive]
pub struct DiExpressionAttr {
    /// The steps; none leaves the value as it is.
    pub operations: Vec<DiOperation>,
}

/// One step of a [`DiExpressionAttr`]: `DW_OP_plus_uconst(8)`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct DiOperation {
    /// What it does.
    pub opcode: DwarfOperation,
    /// Its immediate operands.
    pub arguments: Vec<u64>,
}

impl DiOperation {
    fn takes_encoding(&self, position: usize) -> bool {
        position > 0 && self.opcode.name() == "DW_OP_LLVM_convert"
    }
}

impl Children for DiOperation {}

impl Param for DiOperation {
    const FIRST: Tokens = DwarfOperation::FIRST;
    const CONTINUES: Tokens = Tokens::kind(TokenKind::LParen);

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let mut step = Self { opcode: DwarfOperation::parse(parser)?, arguments: Vec::new() };
        if parser.eat(TokenKind::LParen) {
            parser.comma_separated(|parser| {
                let is_named =
                    parser.peek() == TokenKind::Word && step.takes_encoding(step.arguments.len());
                step.arguments.push(match is_named {
                    true => DwarfEncoding::parse(parser)?.code().into(),
                    // A negative number stands for its two's complement.
                    false if parser.peek() == TokenKind::Minus => {
                        parser.integer::<i64>()?.cast_unsigned()
                    }
                    false => parser.integer()?,
                });
                Ok(())
            })?;
            parser.expect(TokenKind::RParen)?;
        }
        Ok(step)
    }

    fn print(&self, printer: &mut Printer<'_>) {
        self.opcode.print(printer);
        if self.arguments.is_empty() {
            return;
        }
        printer.text("(");
        printer.comma_separated(self.arguments.iter().enumerate(), |printer, (position, value)| {
            let encoding = self.takes_encoding(position).then(|| DwarfEncoding::from_code(*value));
            match encoding.flatten() {
                Some(encoding) => encoding.print(printer),
                None => value.print(printer),
            }
        });
        printer.text(")");
    }
}
