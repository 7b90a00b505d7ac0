//! Affine expressions, maps and sets in MLIR's syntax, without `affine_map<>` around them.

use std::fmt::{self, Debug, Display, Formatter};

use super::expr::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::expr::{AffineExpr, AffineExprKind};
use super::map::{AffineConstraint, AffineMap, IntegerSet};

#[derive(Clone, Copy)]
enum Piece<'a> {
    Text(&'static str),
    Number(u64),
    Variable(&'a AffineExpr),
    /// An expression that needs no parentheses.
    Loose(&'a AffineExpr),
    /// An expression that needs parentheses if it has an operator.
    Tight(&'a AffineExpr),
}

impl AffineExpr {
    /// Writes the expression. `variable` writes each dimension and symbol.
    pub(crate) fn write<W>(
        &self,
        out: &mut W,
        text: impl Fn(&mut W, &str) -> fmt::Result,
        variable: impl Fn(&mut W, &AffineExpr) -> fmt::Result,
    ) -> fmt::Result {
        let mut pending = vec![Piece::Loose(self)];
        while let Some(piece) = pending.pop() {
            match piece {
                Piece::Text(piece) => text(out, piece)?,
                Piece::Number(number) => text(out, itoa::Buffer::new().format(number))?,
                Piece::Variable(expr) => variable(out, expr)?,
                Piece::Tight(expr) if expr.depth() > 0 => {
                    pending.extend([Piece::Text(")"), Piece::Loose(expr), Piece::Text("(")]);
                }
                Piece::Tight(expr) | Piece::Loose(expr) => {
                    spell(expr, |pieces| pending.extend(pieces.iter().rev()));
                }
            }
        }
        Ok(())
    }
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, Formatter::write_str, |f, variable| match variable.as_dim() {
            Some(position) => write!(f, "d{position}"),
            None => write!(f, "s{}", variable.as_symbol().unwrap_or_default()),
        })
    }
}

/// Passes on the pieces of the outermost part of `expr`. Negative terms become subtractions.
fn spell<'a>(expr: &'a AffineExpr, emit: impl FnOnce(&[Piece<'a>])) {
    use Piece::{Loose, Number, Text, Tight};
    // The magnitude of `i64::MIN` is no literal that the parser takes.
    const LEAST: i64 = -i64::MAX;
    let (operator, lhs, rhs) = match expr.kind() {
        AffineExprKind::Constant(i64::MIN) => return emit(&[Text("(-9223372036854775807 - 1)")]),
        AffineExprKind::Constant(value) => {
            return emit(&[Text(if value < 0 { "-" } else { "" }), Number(value.unsigned_abs())]);
        }
        AffineExprKind::Dim(_) | AffineExprKind::Symbol(_) => {
            return emit(&[Piece::Variable(expr)]);
        }
        AffineExprKind::Binary(operator, lhs, rhs) => (operator, lhs, rhs),
    };
    match (operator, rhs.with_constant(Mul), rhs.as_constant()) {
        (Mul, _, Some(-1)) => emit(&[Text("-"), Tight(lhs)]),
        (Mul, ..) => emit(&[Tight(lhs), Text(" * "), Tight(rhs)]),
        (Mod, ..) => emit(&[Tight(lhs), Text(" mod "), Tight(rhs)]),
        (FloorDiv, ..) => emit(&[Tight(lhs), Text(" floordiv "), Tight(rhs)]),
        (CeilDiv, ..) => emit(&[Tight(lhs), Text(" ceildiv "), Tight(rhs)]),
        (Add, Some((term, -1)), _) => {
            let term = if term.operands(Add).is_some() { Tight(term) } else { Loose(term) };
            emit(&[Loose(lhs), Text(" - "), term]);
        }
        (Add, Some((term, factor @ LEAST..-1)), _) => {
            emit(&[
                Loose(lhs),
                Text(" - "),
                Tight(term),
                Text(" * "),
                Number(factor.unsigned_abs()),
            ]);
        }
        (Add, _, Some(value @ LEAST..0)) => {
            emit(&[Loose(lhs), Text(" - "), Number(value.unsigned_abs())])
        }
        (Add, ..) => emit(&[Loose(lhs), Text(" + "), Loose(rhs)]),
    }
}

fn write_list(
    f: &mut Formatter<'_>,
    items: impl IntoIterator<Item = impl Display>,
    [open, close]: [&str; 2],
) -> fmt::Result {
    f.write_str(open)?;
    for (index, item) in items.into_iter().enumerate() {
        write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
    }
    f.write_str(close)
}

fn write_inputs(f: &mut Formatter<'_>, dims: u32, symbols: u32) -> fmt::Result {
    write_list(f, (0..dims).map(AffineExpr::dim), ["(", ")"])?;
    if symbols > 0 {
        write_list(f, (0..symbols).map(AffineExpr::symbol), ["[", "]"])?;
    }
    Ok(())
}

impl Display for AffineMap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_inputs(f, self.dim_count(), self.symbol_count())?;
        write_list(f, self.results(), [" -> (", ")"])
    }
}

impl Display for AffineConstraint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} 0", self.expr, if self.is_equality { "==" } else { ">=" })
    }
}

impl Display for IntegerSet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_inputs(f, self.dim_count(), self.symbol_count())?;
        write_list(f, self.constraints(), [" : (", ")"])
    }
}

macro_rules! debug_as_display {
    ($($ty:ty),*) => {$(
        impl Debug for $ty {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_display!(AffineExpr, AffineMap, IntegerSet);
