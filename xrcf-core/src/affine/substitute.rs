//! Walks over an [`AffineExpr`]: evaluating it, bounding it and replacing its variables.

use super::expr::AffineOperator::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use super::expr::{AffineExpr, AffineExprKind};
use super::simplify::evaluate;

impl AffineExpr {
    /// Computes something from the inside out, left operands first. `leaf` gets each number,
    /// dimension and symbol, and `combine` each operator with what its operands gave.
    pub fn reduce<T>(
        &self,
        mut leaf: impl FnMut(&AffineExpr) -> T,
        mut combine: impl FnMut(AffineOperator, T, T) -> T,
    ) -> T {
        // Each operator that is still open, with its right operand and the value of its left one.
        let mut open: Vec<(AffineOperator, &AffineExpr, Option<T>)> = Vec::new();
        let mut next = self;
        loop {
            while let AffineExprKind::Binary(operator, lhs, rhs) = next.kind() {
                open.push((operator, rhs, None));
                next = lhs;
            }
            let mut value = leaf(next);
            loop {
                match open.pop() {
                    None => return value,
                    Some((operator, _, Some(lhs))) => value = combine(operator, lhs, value),
                    Some((operator, rhs, None)) => {
                        open.push((operator, rhs, Some(value)));
                        next = rhs;
                        break;
                    }
                }
            }
        }
    }

    /// Each occurrence of a dimension or a symbol, from left to right.
    pub fn variables(&self) -> impl Iterator<Item = &AffineExpr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            loop {
                let expr = pending.pop()?;
                match expr.kind() {
                    AffineExprKind::Binary(_, lhs, rhs) => pending.extend([rhs, lhs]),
                    AffineExprKind::Constant(_) => {}
                    _ => return Some(expr),
                }
            }
        })
    }

    /// Whether the dimension at `position` occurs.
    pub fn uses_dim(&self, position: u32) -> bool {
        self.variables().any(|variable| variable.as_dim() == Some(position))
    }

    /// The expression with each dimension and symbol replaced by what `replace` makes of it.
    #[must_use]
    pub fn substitute(&self, mut replace: impl FnMut(&AffineExpr) -> AffineExpr) -> Self {
        let leaf =
            |leaf: &Self| if leaf.as_constant().is_some() { leaf.clone() } else { replace(leaf) };
        self.reduce(leaf, Self::apply)
    }

    /// The expression with `dims[i]` for `di` and `symbols[i]` for `si`. Those beyond the lists stay.
    #[must_use]
    pub fn replace(&self, dims: &[AffineExpr], symbols: &[AffineExpr]) -> Self {
        self.substitute(|variable| variable.select(dims, symbols).unwrap_or(variable).clone())
    }

    /// The item of `dims` or `symbols` that this variable stands for.
    pub fn select<'a, T>(&self, dims: &'a [T], symbols: &'a [T]) -> Option<&'a T> {
        match self.kind() {
            AffineExprKind::Dim(position) => dims.get(position as usize),
            AffineExprKind::Symbol(position) => symbols.get(position as usize),
            _ => None,
        }
    }

    /// Its value. There is none if a variable has no number, something overflows, a divisor is
    /// zero, or that of a `mod` is not positive.
    ///
    /// ```
    /// use xrcf_core::affine::AffineExpr;
    ///
    /// let tile = AffineExpr::dim(0).floor_div(AffineExpr::symbol(0));
    /// assert_eq!(tile.evaluate(&[-7], &[2]), Some(-4));
    /// assert_eq!(tile.evaluate(&[-7], &[0]), None);
    /// ```
    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        self.reduce(
            |leaf| leaf.as_constant().or_else(|| leaf.select(dims, symbols).copied()),
            |operator, lhs, rhs| evaluate(operator, lhs?, rhs?),
        )
    }

    /// A least and a greatest value that it cannot pass, given those of its variables.
    pub fn bounds(
        &self,
        mut bounds_of: impl FnMut(&AffineExpr) -> Option<(i64, i64)>,
    ) -> Option<(i64, i64)> {
        self.reduce(|leaf| leaf.as_constant().map(|it| (it, it)).or_else(|| bounds_of(leaf)), bound)
    }
}

fn bound(
    operator: AffineOperator,
    lhs: Option<(i64, i64)>,
    rhs: Option<(i64, i64)>,
) -> Option<(i64, i64)> {
    let (c, d) = rhs.filter(|rhs| matches!(operator, Add | Mul) || rhs.0 > 0)?;
    match operator {
        Mod => Some(match lhs {
            Some((a, b)) if c == d && a.div_euclid(c) == b.div_euclid(c) => {
                (a.rem_euclid(c), b.rem_euclid(c))
            }
            _ => (0, d - 1),
        }),
        Add | Mul | FloorDiv | CeilDiv => {
            let (a, b) = lhs?;
            let corners = [(a, c), (a, d), (b, c), (b, d)];
            corners.into_iter().try_fold((i64::MAX, i64::MIN), |(min, max), (x, y)| {
                evaluate(operator, x, y).map(|value| (min.min(value), max.max(value)))
            })
        }
    }
}
