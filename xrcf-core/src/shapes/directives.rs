//! The syntax of lists that mix numbers and values, and of affine expressions over values.

use super::Mixed;
use crate::affine::{AffineExpr, AffineMap};
use crate::context::{TokenKind, Tokens};
use crate::define::Directive;
use crate::diagnostic::Result;
use crate::ir::Value;
use crate::parse::{AffineOperands, OpParser, ValueUse};
use crate::print::OpPrinter;
use crate::types::DYNAMIC;

/// The directive `custom<DynamicIndexList>($values, $numbers)`: a list of [`Mixed`], as `[0, %i]`.
///
/// ```
/// # use xrcf_core::prelude::*;
/// # #[dialect(name = "toy", ops(EmptyOp))]
/// # struct Toy;
/// use xrcf_core::shapes::{DynamicIndexList, Mixed};
///
/// /// ```mlir
/// /// toy.empty [4, %n]
/// /// ```
/// #[op(dialect(Toy), name = "empty", format = "custom<DynamicIndexList>($sizes, $static_sizes) attr-dict")]
/// struct EmptyOp {
///     sizes: Vec<Operand<Index>>,
///     static_sizes: Attr<DenseArray<i64>>,
/// }
///
/// impl Verify for EmptyOp {
///     fn verify(self, ir: &Ir) -> Result {
///         Mixed::verify(ir, *self, "sizes", self.sizes(ir), &self.static_sizes(ir))
///     }
/// }
/// # fn main() { xrcf_core::reference::assert_examples::<Toy>(Registry::new()); }
/// ```
#[derive(Debug)]
pub struct DynamicIndexList;

/// As [`DynamicIndexList`], but written `(0, %i)`.
#[derive(Debug)]
pub struct DynamicIndexListInParens;

impl Directive for DynamicIndexList {
    const FIRST: Tokens = Tokens::kind(TokenKind::LSquare);
}

impl Directive for DynamicIndexListInParens {
    const FIRST: Tokens = Tokens::kind(TokenKind::LParen);
}

impl DynamicIndexList {
    /// Reads the values and the numbers.
    pub fn parse(parser: &mut OpParser<'_>) -> Result<(Vec<ValueUse>, Vec<i64>)> {
        parse_mixed(parser, TokenKind::LSquare, TokenKind::RSquare)
    }

    /// Writes the list.
    pub fn print(printer: &mut OpPrinter<'_>, values: &[Value], numbers: impl AsRef<[i64]>) {
        print_mixed(printer, ["[", "]"], values, numbers.as_ref());
    }
}

impl DynamicIndexListInParens {
    /// Reads the values and the numbers.
    pub fn parse(parser: &mut OpParser<'_>) -> Result<(Vec<ValueUse>, Vec<i64>)> {
        parse_mixed(parser, TokenKind::LParen, TokenKind::RParen)
    }

    /// Writes the list.
    pub fn print(printer: &mut OpPrinter<'_>, values: &[Value], numbers: impl AsRef<[i64]>) {
        print_mixed(printer, ["(", ")"], values, numbers.as_ref());
    }
}

fn parse_mixed(
    parser: &mut OpParser<'_>,
    open: TokenKind,
    close: TokenKind,
) -> Result<(Vec<ValueUse>, Vec<i64>)> {
    let (mut values, mut numbers) = (Vec::new(), Vec::new());
    parser.list(open, close, |parser| {
        let start = parser.span();
        numbers.push(match parser.peek() {
            TokenKind::Value => {
                parser.operand().map(|value| values.push(value)).map(|()| DYNAMIC)?
            }
            TokenKind::Integer | TokenKind::Minus => match parser.integer()? {
                DYNAMIC => return Err(parser.error(start, "this number is too low for the list")),
                number => number,
            },
            _ => return Err(parser.unexpected("a value or an integer")),
        });
        Ok(())
    })?;
    Ok((values, numbers))
}

fn print_mixed(
    printer: &mut OpPrinter<'_>,
    [open, close]: [&str; 2],
    values: &[Value],
    numbers: &[i64],
) {
    // An op without a verifier may lack values; its text is then refused where the number stands.
    let mut values = values.iter().copied();
    let items = numbers.iter().map(|number| match *number {
        DYNAMIC => values.next().map_or(Mixed::Static(DYNAMIC), Mixed::Dynamic),
        number => Mixed::Static(number),
    });
    printer.text(open);
    printer.comma_separated(items, |printer, item| match item {
        Mixed::Static(number) => printer.integer(number),
        Mixed::Dynamic(value) => printer.value(value),
    });
    printer.text(close);
}

/// The directive `custom<AffineIndices>($map, $operands)`: the results of an `Attr<AffineMap>`, with
/// the operands in place of its variables, as `[%i + 1, symbol(%n)]`. The op's verifier has to check
/// that there is one operand for each variable.
#[derive(Debug)]
pub struct AffineIndices;

impl Directive for AffineIndices {
    const FIRST: Tokens = Tokens::kind(TokenKind::LSquare);
}

impl AffineIndices {
    /// Reads the map and its operands.
    pub fn parse(parser: &mut OpParser<'_>) -> Result<(AffineMap, Vec<ValueUse>)> {
        let (mut operands, mut results) = (AffineOperands::default(), Vec::new());
        parser.list(TokenKind::LSquare, TokenKind::RSquare, |parser| {
            parser.affine_expr(&mut operands).map(|result| results.push(result))
        })?;
        Ok(operands.into_map(results))
    }

    /// Writes the results.
    pub fn print(printer: &mut OpPrinter<'_>, map: &AffineMap, operands: &[Value]) {
        let (dims, symbols) = operands.split_at((map.dim_count() as usize).min(operands.len()));
        printer.text("[");
        printer
            .comma_separated(map.results(), |printer, it| printer.affine_expr(it, dims, symbols));
        printer.text("]");
    }
}

impl OpPrinter<'_> {
    /// Writes an affine expression with values in place of its variables: `%i * 2 + symbol(%n)`.
    pub fn affine_expr(&mut self, expr: &AffineExpr, dims: &[Value], symbols: &[Value]) {
        let text = |printer: &mut Self, text: &str| {
            printer.text(text);
            Ok(())
        };
        // Neither function fails.
        let _ = expr.write(self, text, |printer, variable| {
            let is_symbol = variable.as_symbol().is_some();
            printer.text(if is_symbol { "symbol(" } else { "" });
            match variable.select(dims, symbols) {
                Some(value) => printer.value(*value),
                None => printer.text(&variable.to_string()),
            }
            text(printer, if is_symbol { ")" } else { "" })
        });
    }
}
