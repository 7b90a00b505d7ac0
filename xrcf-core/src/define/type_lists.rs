//! Directives for the list of types after an arrow.

use super::Directive;
use crate::context::{TokenKind, Tokens, Type};
use crate::diagnostic::Result;
use crate::parse::OpParser;
use crate::print::OpPrinter;

/// The directive `custom<ResultTypes>(type($results))`: one type by itself, or several in
/// parentheses, as a function's results are written.
#[derive(Debug)]
pub struct ResultTypes;

/// The directive `custom<InParens>(type($results))`. It reads what [`ResultTypes`] does, but writes
/// even one type in parentheses.
#[derive(Debug)]
pub struct InParens;

impl Directive for ResultTypes {
    const FIRST: Tokens = Tokens::TYPE;
    const CONTINUES: Tokens = Tokens::kind(TokenKind::Less);
}

impl Directive for InParens {
    const FIRST: Tokens = ResultTypes::FIRST;
    const CONTINUES: Tokens = ResultTypes::CONTINUES;
}

impl ResultTypes {
    /// Reads the types.
    pub fn parse(parser: &mut OpParser<'_>) -> Result<Vec<Type>> {
        let mut types = Vec::new();
        parser.result_types(&mut types).map(|()| types)
    }

    /// Writes the types.
    pub fn print(printer: &mut OpPrinter<'_>, types: &[Type]) {
        printer.result_types(types.iter().copied());
    }
}

impl InParens {
    /// Reads the types.
    pub fn parse(parser: &mut OpParser<'_>) -> Result<Vec<Type>> {
        ResultTypes::parse(parser)
    }

    /// Writes the types.
    pub fn print(printer: &mut OpPrinter<'_>, types: &[Type]) {
        printer.text("(");
        printer.types(types.iter().copied());
        printer.text(")");
    }
}
