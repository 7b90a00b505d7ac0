//! The list of cases in a `cf.switch`.

use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::prelude::*;

use crate::SwitchOp;

/// `default: ^a(..), 1: ^b(..)`, one on each line.
pub(crate) struct SwitchCases;

impl Directive for SwitchCases {
    const FIRST: Tokens = Tokens::words(&["default"]);
    const CONTINUES: Tokens = Tokens::kinds(&[TokenKind::Comma, TokenKind::LParen]);
}

type Cases = (
    Block,
    Vec<ValueUse>,
    Vec<Type>,
    Option<DenseElementsAttr>,
    Vec<Block>,
    Vec<Vec<ValueUse>>,
    Vec<Vec<Type>>,
);

impl SwitchCases {
    pub(crate) fn parse(parser: &mut OpParser<'_>, flag: Type) -> Result<Cases> {
        let Some(width) = flag.as_integer().map(|integer| integer.width) else {
            return Err(parser.op_error(parser.name_span(), "operand `flag` must be an integer"));
        };
        parser.expect_keyword("default")?;
        parser.expect(TokenKind::Colon)?;
        let (default, default_operands, default_types) = parser.successor_with_operands()?;
        let (mut values, mut blocks, mut operands, mut types) = (vec![], vec![], vec![], vec![]);
        while parser.eat(TokenKind::Comma) {
            values.push(case_value(parser, width)?);
            parser.expect(TokenKind::Colon)?;
            let (block, its_operands, its_types) = parser.successor_with_operands()?;
            blocks.push(block);
            operands.push(its_operands);
            types.push(its_types);
        }
        let values = SwitchOp::pack_cases(parser.cx(), flag, values);
        Ok((default, default_operands, default_types, values, blocks, operands, types))
    }

    #[expect(clippy::too_many_arguments, reason = "one for each field that the directive writes")]
    pub(crate) fn print(
        printer: &mut OpPrinter<'_>,
        _flag: Type,
        default: Block,
        default_operands: &[Value],
        _default_types: &[Type],
        values: Option<&DenseElementsAttr>,
        blocks: &[Block],
        operands: &[&[Value]],
        _types: &[Vec<Type>],
    ) {
        printer.text("  default: ");
        printer.successor_with_operands(default, default_operands);
        let Some(values) = values else { return };
        for ((value, block), operands) in values.ints().zip(blocks).zip(operands) {
            printer.text(",");
            printer.newline();
            printer.text("  ");
            printer.unsigned_int(&value);
            printer.text(": ");
            printer.successor_with_operands(*block, operands);
        }
        printer.newline();
    }
}

/// Reads a number that fits in `width` bits, with a sign or without.
fn case_value(parser: &mut OpParser<'_>, width: u32) -> Result<Int> {
    let (start, ty) = (parser.span(), Type::int(width));
    let value = parser.typed_attribute(ty)?.as_int(parser.cx()).cloned();
    value.ok_or_else(|| parser.op_error(start, "needs an integer for each case"))
}
