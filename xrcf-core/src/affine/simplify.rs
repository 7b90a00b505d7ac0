//! The operators of [`AffineExpr`], with the rules that put their results in MLIR's form.

use std::ops::{Add, Mul, Neg, Sub};

use super::expr::AffineOperator::{self, CeilDiv, FloorDiv, Mod};
use super::expr::{AffineExpr, AffineExprKind};

const ADD: AffineOperator = AffineOperator::Add;
const MUL: AffineOperator = AffineOperator::Mul;

/// Rules build their results with the same operators, so they can set each other off down a whole
/// expression. They stop after this many steps, which bounds the stack and the time per operator.
const STEPS_PER_OPERATOR: u32 = 128;

impl AffineExpr {
    /// `lhs operator rhs`, simplified.
    pub fn apply(operator: AffineOperator, lhs: impl Into<Self>, rhs: impl Into<Self>) -> Self {
        Simplifier { steps_left: STEPS_PER_OPERATOR }.apply(operator, lhs, rhs)
    }

    /// The quotient, rounded down.
    pub fn floor_div(self, divisor: impl Into<Self>) -> Self {
        Self::apply(FloorDiv, self, divisor)
    }

    /// The quotient, rounded up.
    pub fn ceil_div(self, divisor: impl Into<Self>) -> Self {
        Self::apply(CeilDiv, self, divisor)
    }

    /// The remainder, which is never negative.
    pub fn modulo(self, divisor: impl Into<Self>) -> Self {
        Self::apply(Mod, self, divisor)
    }

    fn is_multiple_of(&self, divisor: i64) -> bool {
        self.largest_known_divisor().is_multiple_of(divisor.unsigned_abs())
    }

    /// Splits off a constant factor, which is 1 if there is none.
    fn factored(&self) -> (&Self, i64) {
        self.with_constant(MUL).unwrap_or((self, 1))
    }
}

impl<Rhs: Into<AffineExpr>> Add<Rhs> for AffineExpr {
    type Output = Self;

    fn add(self, rhs: Rhs) -> Self {
        Self::apply(ADD, self, rhs)
    }
}

impl<Rhs: Into<AffineExpr>> Mul<Rhs> for AffineExpr {
    type Output = Self;

    fn mul(self, rhs: Rhs) -> Self {
        Self::apply(MUL, self, rhs)
    }
}

impl<Rhs: Into<AffineExpr>> Sub<Rhs> for AffineExpr {
    type Output = Self;

    fn sub(self, rhs: Rhs) -> Self {
        Self::apply(ADD, self, rhs.into().neg())
    }
}

impl Neg for AffineExpr {
    type Output = Self;

    fn neg(self) -> Self {
        Self::apply(MUL, self, -1)
    }
}

struct Simplifier {
    steps_left: u32,
}

impl Simplifier {
    fn apply(
        &mut self,
        operator: AffineOperator,
        lhs: impl Into<AffineExpr>,
        rhs: impl Into<AffineExpr>,
    ) -> AffineExpr {
        let (mut lhs, mut rhs) = (lhs.into(), rhs.into());
        if matches!(operator, ADD | MUL) && out_of_order(&lhs, &rhs) {
            std::mem::swap(&mut lhs, &mut rhs);
        }
        self.simplify(operator, &lhs, &rhs)
            .unwrap_or_else(|| AffineExpr::unsimplified(operator, lhs, rhs))
    }

    fn simplify(
        &mut self,
        operator: AffineOperator,
        lhs: &AffineExpr,
        rhs: &AffineExpr,
    ) -> Option<AffineExpr> {
        if let (Some(a), Some(b)) = (lhs.as_constant(), rhs.as_constant()) {
            return evaluate(operator, a, b).map(AffineExpr::constant);
        }
        self.steps_left = self.steps_left.checked_sub(1)?;
        match operator {
            ADD => self.sum(lhs, rhs),
            MUL if rhs.is_symbolic_or_constant() => self.product(lhs, rhs),
            MUL => None,
            Mod => self.remainder(lhs, rhs.as_constant().filter(|&divisor| divisor > 0)?),
            FloorDiv | CeilDiv => {
                self.quotient(operator, lhs, rhs.as_constant().filter(|&divisor| divisor != 0)?)
            }
        }
    }

    /// `(x op a) op b` is `x op (a op b)`, for an operator that is `+` or `*`.
    fn merge_constants(
        &mut self,
        operator: AffineOperator,
        lhs: &AffineExpr,
        rhs: &AffineExpr,
    ) -> Option<AffineExpr> {
        let (x, a) = lhs.with_constant(operator)?;
        Some(self.apply(operator, x, evaluate(operator, a, rhs.as_constant()?)?))
    }

    /// `(x op a) op y` is `(x op y) op a`, so that constants meet on the right.
    fn move_constant_out(
        &mut self,
        operator: AffineOperator,
        lhs: &AffineExpr,
        rhs: &AffineExpr,
    ) -> Option<AffineExpr> {
        let (x, a) = lhs.with_constant(operator).filter(|_| rhs.as_constant().is_none())?;
        let inner = self.apply(operator, x, rhs);
        Some(self.apply(operator, inner, a))
    }

    fn sum(&mut self, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
        if rhs.as_constant() == Some(0) {
            return Some(lhs.clone());
        }
        self.merge_constants(ADD, lhs, rhs)
            .or_else(|| self.merge_multiples(lhs, rhs))
            .or_else(|| self.move_constant_out(ADD, lhs, rhs))
            .or_else(|| self.recover_remainder(lhs, rhs))
    }

    /// `x * a + x * b` is `x * (a + b)`.
    fn merge_multiples(&mut self, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
        let ((x, a), (y, b)) = (lhs.factored(), rhs.factored());
        let factor = a.checked_add(b).filter(|_| x == y)?;
        Some(self.apply(MUL, x, factor))
    }

    /// `x - (x floordiv q) * q` is `x mod q`.
    fn recover_remainder(&mut self, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
        if let Some((product, -1)) = rhs.with_constant(MUL)
            && let Some((quotient, factor)) = product.operands(MUL)
        {
            let (x, divisor) = quotient.operands(FloorDiv)?;
            return (x == lhs && divisor == factor).then(|| self.apply(Mod, x, divisor));
        }
        let (quotient, factor) = rhs.operands(MUL)?;
        let (x, _) = quotient.operands(FloorDiv)?;
        if let Some((_, divisor @ 1..)) = quotient.with_constant(FloorDiv)
            && x == lhs
            && factor.as_constant() == Some(-divisor)
        {
            return Some(self.apply(Mod, x, divisor));
        }
        // The `x` may be the last term of a longer sum.
        let (other, last) = lhs.operands(ADD)?;
        let tail = match out_of_order(last, rhs) {
            true => self.apply(ADD, last, rhs),
            false => self.simplify(ADD, last, rhs)?,
        };
        Some(self.apply(ADD, other, tail))
    }

    fn product(&mut self, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
        match rhs.as_constant() {
            Some(0) => Some(rhs.clone()),
            Some(1) => Some(lhs.clone()),
            _ => self
                .merge_constants(MUL, lhs, rhs)
                .or_else(|| self.move_constant_out(MUL, lhs, rhs)),
        }
    }

    fn quotient(
        &mut self,
        operator: AffineOperator,
        lhs: &AffineExpr,
        divisor: i64,
    ) -> Option<AffineExpr> {
        if divisor == 1 {
            return Some(lhs.clone());
        }
        if let Some((x, factor)) = lhs.with_constant(MUL) {
            return (factor.checked_rem(divisor)? == 0)
                .then(|| self.apply(MUL, x, factor / divisor));
        }
        // A term that divides evenly does not affect the rounding of the other.
        let (a, b) = lhs.operands(ADD).filter(|_| operator == FloorDiv)?;
        (a.is_multiple_of(divisor) || b.is_multiple_of(divisor)).then(|| {
            let (a, b) = (self.apply(FloorDiv, a, divisor), self.apply(FloorDiv, b, divisor));
            self.apply(ADD, a, b)
        })
    }

    fn remainder(&mut self, lhs: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
        if lhs.is_multiple_of(divisor) {
            return Some(AffineExpr::constant(0));
        }
        let rest = match lhs.kind() {
            AffineExprKind::Binary(ADD, a, b) if a.is_multiple_of(divisor) => b,
            AffineExprKind::Binary(ADD, a, b) if b.is_multiple_of(divisor) => a,
            _ => lhs.with_constant(Mod).filter(|&(_, inner)| inner > 0 && inner % divisor == 0)?.0,
        };
        Some(self.apply(Mod, rest, divisor))
    }
}

/// Whether the operands of `+` or `*` should swap: dimensions go first, then symbols, then a number.
fn out_of_order(lhs: &AffineExpr, rhs: &AffineExpr) -> bool {
    use AffineExprKind::{Constant, Dim, Symbol};
    match (lhs.kind(), rhs.kind()) {
        (Dim(a), Dim(b)) | (Symbol(a), Symbol(b)) => a > b,
        (Constant(_), _) => rhs.as_constant().is_none(),
        _ => lhs.is_symbolic_or_constant() && !rhs.is_symbolic_or_constant(),
    }
}

pub(super) fn evaluate(operator: AffineOperator, a: i64, b: i64) -> Option<i64> {
    let rounds = || a % b != 0;
    match operator {
        ADD => a.checked_add(b),
        MUL => a.checked_mul(b),
        Mod => (b > 0).then(|| a.rem_euclid(b)),
        FloorDiv => Some(a.checked_div(b)? - i64::from(rounds() && (a < 0) != (b < 0))),
        CeilDiv => Some(a.checked_div(b)? + i64::from(rounds() && (a < 0) == (b < 0))),
    }
}
