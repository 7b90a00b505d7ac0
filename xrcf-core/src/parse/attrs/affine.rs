//! Affine maps and integer sets.

use hashbrown::HashMap;

use crate::affine::{AffineConstraint, AffineExpr, AffineMap, AffineOperator, IntegerSet};
use crate::context::TokenKind;
use crate::diagnostic::Result;
use crate::parse::lexer::Span;
use crate::parse::parser::Parser;
use crate::parse::{OpParser, ValueUse};

/// What the names in an expression mean.
trait Names<'a> {
    /// What an operand can start with, for messages.
    const EXPECTED: &'static str;

    /// Reads a dimension or a symbol, if one comes next.
    fn variable(&mut self, parser: &mut Parser<'a>) -> Result<Option<AffineExpr>>;
}

/// The values that affine expressions in an op's text have used so far. `%i` is a dimension and
/// `symbol(%n)` a symbol; a value that comes again is the same variable.
#[derive(Debug, Default)]
pub struct AffineOperands<'a> {
    /// Whether each value was first written as a symbol.
    is_symbol: HashMap<(&'a [u8], u32), bool>,
    variables: HashMap<((&'a [u8], u32), bool), AffineExpr>,
    dims: Vec<ValueUse>,
    symbols: Vec<ValueUse>,
}

impl AffineOperands<'_> {
    /// Lets a value that was a dimension so far be a symbol from here on, and the reverse.
    pub fn forget_roles(&mut self) {
        self.is_symbol = HashMap::default();
    }

    /// The map that has `results`, and its operands.
    pub fn into_map(mut self, results: Vec<AffineExpr>) -> (AffineMap, Vec<ValueUse>) {
        let map = AffineMap::new(self.dims.len() as u32, self.symbols.len() as u32, results);
        self.dims.append(&mut self.symbols);
        (map, self.dims)
    }
}

impl<'a> Names<'a> for AffineOperands<'a> {
    const EXPECTED: &'static str = "a value, `symbol(..)`, a number or `(`";

    fn variable(&mut self, parser: &mut Parser<'a>) -> Result<Option<AffineExpr>> {
        let is_symbol = parser.eat_keyword("symbol");
        if is_symbol {
            parser.expect(TokenKind::LParen)?;
        } else if parser.peek() != TokenKind::Value {
            return Ok(None);
        }
        let value = parser.value_use()?;
        if is_symbol {
            parser.expect(TokenKind::RParen)?;
        }
        let name = (parser.text(value.name), value.number);
        let is_symbol = *self.is_symbol.entry(name).or_insert(is_symbol);
        let (list, make): (_, fn(u32) -> AffineExpr) = match is_symbol {
            true => (&mut self.symbols, AffineExpr::symbol),
            false => (&mut self.dims, AffineExpr::dim),
        };
        let variable = self.variables.entry((name, is_symbol));
        let variable = variable.or_insert_with(|| {
            list.push(value);
            make(list.len() as u32 - 1)
        });
        Ok(Some(variable.clone()))
    }
}

impl<'a> OpParser<'a> {
    /// Reads an affine expression over values, `%i * 2 + symbol(%n)`, and adds those to `operands`.
    pub fn affine_expr(&mut self, operands: &mut AffineOperands<'a>) -> Result<AffineExpr> {
        self.affine_sum(operands)
    }
}

impl<'a> Names<'a> for Variables<'a> {
    const EXPECTED: &'static str = "a dimension, a symbol, a number or `(`";

    fn variable(&mut self, parser: &mut Parser<'a>) -> Result<Option<AffineExpr>> {
        let Some(name) = parser.peek_keyword() else { return Ok(None) };
        let Some(variable) = self.by_name.get(name) else {
            return Err(parser.expected("a declared dimension or symbol"));
        };
        parser.bump();
        Ok(Some(variable.clone()))
    }
}

/// The dimensions and symbols that a map or a set declares.
#[derive(Default)]
struct Variables<'a> {
    by_name: HashMap<&'a str, AffineExpr>,
    dims: u32,
    symbols: u32,
}

impl<'a> Parser<'a> {
    /// Reads what stands inside `affine_map<...>`: `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        let (mut variables, mut results) = (self.affine_variables()?, Vec::new());
        self.expect(TokenKind::Arrow)?;
        self.list(TokenKind::LParen, TokenKind::RParen, |parser| {
            parser.affine_sum(&mut variables).map(|result| results.push(result))
        })?;
        Ok(AffineMap::new(variables.dims, variables.symbols, results))
    }

    /// Reads what stands inside `affine_set<...>`: `(d0)[s0] : (d0 >= s0)`.
    pub fn integer_set(&mut self) -> Result<IntegerSet> {
        let (mut variables, mut constraints) = (self.affine_variables()?, Vec::new());
        self.expect(TokenKind::Colon)?;
        self.list(TokenKind::LParen, TokenKind::RParen, |parser| {
            parser.affine_constraint(&mut variables).map(|constraint| constraints.push(constraint))
        })?;
        Ok(IntegerSet::new(variables.dims, variables.symbols, constraints))
    }

    fn affine_variables(&mut self) -> Result<Variables<'a>> {
        let mut variables = Variables::default();
        let mut declare = |parser: &mut Self, count: &mut u32, make: fn(u32) -> AffineExpr| {
            let span = parser.span();
            let name = parser.peek_keyword().ok_or_else(|| parser.unexpected("a name"))?;
            if variables.by_name.insert(name, make(*count)).is_some() {
                return Err(parser.error(span, format!("{} is declared twice", parser.found())));
            }
            *count += 1;
            parser.keyword().map(drop)
        };
        self.list(TokenKind::LParen, TokenKind::RParen, |parser| {
            declare(parser, &mut variables.dims, AffineExpr::dim)
        })?;
        if self.peek() == TokenKind::LSquare {
            self.list(TokenKind::LSquare, TokenKind::RSquare, |parser| {
                declare(parser, &mut variables.symbols, AffineExpr::symbol)
            })?;
        }
        Ok(variables)
    }

    fn affine_constraint(&mut self, variables: &mut impl Names<'a>) -> Result<AffineConstraint> {
        let lhs = self.affine_sum(variables)?;
        let relation = self.peek();
        if !matches!(relation, TokenKind::Greater | TokenKind::Less | TokenKind::Equal)
            || self.peek_second().kind != TokenKind::Equal
        {
            return Err(self.unexpected("`>=`, `<=` or `==`"));
        }
        self.bump();
        self.bump();
        let rhs = self.affine_sum(variables)?;
        let expr = if relation == TokenKind::Less { rhs - lhs } else { lhs - rhs };
        Ok(AffineConstraint { expr, is_equality: relation == TokenKind::Equal })
    }

    fn affine_sum(&mut self, variables: &mut impl Names<'a>) -> Result<AffineExpr> {
        let mut sum = self.affine_product(variables)?;
        while let sign @ (TokenKind::Plus | TokenKind::Minus) = self.peek() {
            let span = self.bump();
            let term = self.affine_product(variables)?;
            sum =
                self.shallow(span, if sign == TokenKind::Plus { sum + term } else { sum - term })?;
        }
        Ok(sum)
    }

    fn affine_product(&mut self, variables: &mut impl Names<'a>) -> Result<AffineExpr> {
        let mut lhs = self.affine_operand(variables)?;
        loop {
            let operator = match self.spelling() {
                b"*" => AffineOperator::Mul,
                b"floordiv" => AffineOperator::FloorDiv,
                b"ceildiv" => AffineOperator::CeilDiv,
                b"mod" => AffineOperator::Mod,
                _ => return Ok(lhs),
            };
            let span = self.bump();
            let rhs = self.affine_operand(variables)?;
            let is_product = operator == AffineOperator::Mul;
            if !(rhs.is_symbolic_or_constant() || is_product && lhs.is_symbolic_or_constant()) {
                let side = if is_product { "both operands" } else { "the right operand" };
                let message = format!(
                    "the expression is not affine: a dimension occurs in {side} of `{}`",
                    self.shown(span)
                );
                return Err(self.error(span, message));
            }
            lhs = self.shallow(span, AffineExpr::apply(operator, lhs, rhs))?;
        }
    }

    fn affine_operand<N: Names<'a>>(&mut self, variables: &mut N) -> Result<AffineExpr> {
        match self.peek() {
            TokenKind::Integer => self.integer().map(AffineExpr::constant),
            TokenKind::Minus => self.nested(|parser| {
                parser.bump();
                Ok(parser.affine_operand(variables)? * -1)
            }),
            TokenKind::LParen => self.nested(|parser| {
                parser.bump();
                let inner = parser.affine_sum(variables)?;
                parser.expect(TokenKind::RParen).map(|()| inner)
            }),
            _ => variables.variable(self)?.ok_or_else(|| self.unexpected(N::EXPECTED)),
        }
    }

    /// A long sum nests although its text does not.
    fn shallow(&self, operator: Span, expr: AffineExpr) -> Result<AffineExpr> {
        let limit = self.options.limits.nesting;
        if expr.depth() as usize > limit { Err(self.too_deep(operator, limit)) } else { Ok(expr) }
    }
}
