//! Successors with their arguments.

use crate::context::{TokenKind, Type};
use crate::diagnostic::Result;
use crate::ir::Block;
use crate::parse::{OpParser, ValueUse};

impl OpParser<'_> {
    /// Reads `^block`, or `^block(%a, %b : i32, f32)`.
    pub fn successor_with_operands(&mut self) -> Result<(Block, Vec<ValueUse>, Vec<Type>)> {
        let (block, mut operands, mut types) = (self.successor()?, Vec::new(), Vec::new());
        if self.eat(TokenKind::LParen) {
            let start = self.span();
            self.operands(&mut operands)?;
            self.expect(TokenKind::Colon)?;
            self.types(&mut types)?;
            self.expect(TokenKind::RParen)?;
            if operands.len() != types.len() {
                return Err(self.op_error(start, "needs one type for each of these operands"));
            }
        }
        Ok((block, operands, types))
    }
}
