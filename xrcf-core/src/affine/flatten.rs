//! Simplifies a whole expression by writing it as a sum of multiples of terms.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::expr::AffineOperator::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use super::expr::{AffineExpr, AffineExprKind, gcd};

use crate::sort::sort_by_key;

/// Each quotient spells out its dividend again, so nested ones can make an expression grow
/// exponentially. One that outgrows this many times its old size is left as it was.
const MAX_GROWTH: u32 = 16;

/// Terms are written in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Term {
    Dim(u32),
    Symbol(u32),
    /// A part that is not linear, such as a quotient, by its place in [`Flattener::parts`].
    Part(usize),
    One,
}

/// The factor of each term. None is zero.
type Sum = BTreeMap<Term, i64>;

struct Flattener {
    parts: Vec<AffineExpr>,
    places: HashMap<AffineExpr, usize>,
    /// Whether a `mod` stays one part, rather than becoming its dividend less a multiple of a quotient.
    keeps_remainders: bool,
    /// Those quotients.
    remainders: HashSet<Term>,
    max_size: u32,
}

impl AffineExpr {
    /// An equal expression in which like terms are gathered and common factors are cancelled. As
    /// everywhere in affine expressions, a symbol that divides is taken to be positive.
    ///
    /// ```
    /// use xrcf_core::affine::AffineExpr;
    ///
    /// let [i, j] = [0, 1].map(AffineExpr::dim);
    /// let expr = ((i.clone() + j.clone()) * 4 - j * 4 + 2).floor_div(8) + i.clone() - i;
    /// assert_eq!(expr.simplified().to_string(), "(d0 * 2 + 1) floordiv 4");
    /// ```
    #[must_use]
    pub fn simplified(&self) -> Self {
        if self.depth() == 0 {
            return self.clone();
        }
        let expr = match self.is_pure_affine() {
            true => self.clone(),
            false => self.reduce(Self::clone, cancel_symbol),
        };
        let flattened = |keeps_remainders: bool| {
            let mut flattener = Flattener { keeps_remainders, ..Flattener::for_expr(&expr) };
            let sum = flattener.flatten(&expr)?;
            Some((flattener.expr_of(&sum), sum, flattener))
        };
        // A remainder is taken apart only where that lets something cancel.
        let best = match flattened(false) {
            Some(apart) if !apart.2.has_remainder(&apart.1) => Some(apart),
            apart => flattened(true).into_iter().chain(apart).min_by_key(|it| it.0.size()),
        };
        let Some((flat, sum, flattener)) = best else { return expr };
        if expr.is_pure_affine() || flat == expr {
            return flat;
        }
        // Products with symbols stand next to the variable that they multiply.
        let mut terms: Vec<_> = sum.into_iter().collect();
        sort_by_key(&mut terms, |(term, _)| flattener.rank(*term));
        flattener.expr_of(terms.iter().map(|(term, factor)| (term, factor)))
    }

    /// The factor of each of `dims` dimensions and the constant, if it is a sum of just those.
    pub fn linear_terms(&self, dims: u32) -> Option<(Vec<i64>, i64)> {
        let (mut factors, mut constant) = (vec![0; dims as usize], 0);
        for (term, factor) in Flattener::for_expr(self).flatten(self)? {
            match term {
                Term::Dim(position) => *factors.get_mut(position as usize)? = factor,
                Term::One => constant = factor,
                _ => return None,
            }
        }
        Some((factors, constant))
    }
}

/// `lhs operator rhs`, with a symbol that divides all of `lhs` cancelled.
fn cancel_symbol(operator: AffineOperator, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr {
    let divides = !matches!(operator, Add | Mul) && rhs.as_symbol().is_some();
    match divides.then(|| exact_quotient(&lhs, &rhs)).flatten() {
        Some(_) if operator == Mod => 0.into(),
        Some(quotient) => quotient,
        None => AffineExpr::apply(operator, lhs, rhs),
    }
}

fn exact_quotient(expr: &AffineExpr, symbol: &AffineExpr) -> Option<AffineExpr> {
    let leaf =
        |leaf: &AffineExpr| (leaf.clone(), (leaf == symbol).then(|| AffineExpr::constant(1)));
    let (_, quotient) = expr.reduce(leaf, |operator, (lhs, left), (rhs, right)| {
        let quotient = match (operator, left, right) {
            (Add | Mod, Some(left), Some(right)) => Some(AffineExpr::apply(operator, left, right)),
            (Mul, Some(left), _) => Some(left * &rhs),
            (Mul, _, Some(right)) => Some(right * &lhs),
            _ => None,
        };
        (AffineExpr::unsimplified(operator, lhs, rhs), quotient)
    });
    quotient
}

fn constant_of(sum: &Sum) -> Option<i64> {
    sum.keys().all(|term| *term == Term::One).then(|| sum.get(&Term::One).copied().unwrap_or(0))
}

fn add(mut lhs: Sum, mut rhs: Sum) -> Option<Sum> {
    if lhs.len() < rhs.len() {
        std::mem::swap(&mut lhs, &mut rhs);
    }
    for (term, factor) in rhs {
        match lhs.get(&term).unwrap_or(&0).checked_add(factor)? {
            0 => lhs.remove(&term),
            total => lhs.insert(term, total),
        };
    }
    Some(lhs)
}

fn scale(sum: Sum, by: i64) -> Option<Sum> {
    let terms = sum.into_iter().filter(|_| by != 0);
    terms.map(|(term, factor)| Some((term, factor.checked_mul(by)?))).collect()
}

impl Flattener {
    fn for_expr(expr: &AffineExpr) -> Self {
        let max_size = expr.size().saturating_add(8).saturating_mul(MAX_GROWTH);
        Self {
            parts: Vec::new(),
            places: HashMap::new(),
            keeps_remainders: false,
            remainders: HashSet::new(),
            max_size,
        }
    }

    /// `None` if a factor overflows, a divisor is not positive, the parts grow too large, or a value
    /// could overflow that did not before.
    fn flatten(&mut self, expr: &AffineExpr) -> Option<Sum> {
        let leaf = |leaf: &AffineExpr| {
            Some(match leaf.kind() {
                AffineExprKind::Dim(position) => Sum::from([(Term::Dim(position), 1)]),
                AffineExprKind::Symbol(position) => Sum::from([(Term::Symbol(position), 1)]),
                _ => scale(Sum::from([(Term::One, 1)]), leaf.as_constant()?)?,
            })
        };
        expr.reduce(leaf, |operator, lhs, rhs| self.combine(operator, lhs?, rhs?))
    }

    fn combine(&mut self, operator: AffineOperator, lhs: Sum, rhs: Sum) -> Option<Sum> {
        let divisor = match (operator, constant_of(&rhs)) {
            (Add, _) => return add(lhs, rhs),
            (Mul, Some(factor)) => return scale(lhs, factor),
            (Mul, None) if let Some(factor) = constant_of(&lhs) => return scale(rhs, factor),
            (_, None) => {
                return self.part(AffineExpr::apply(
                    operator,
                    self.expr_of(&lhs),
                    self.expr_of(&rhs),
                ));
            }
            (Mod | FloorDiv | CeilDiv, Some(divisor)) => (divisor > 0).then_some(divisor)?,
        };
        // The two halves of `x - x floordiv 5 * 5` may each overflow beside other terms, which
        // cancels out in a sum but not in a quotient.
        (!self.has_remainder(&lhs)).then_some(())?;
        if operator == Mod && self.keeps_remainders {
            return self.part(AffineExpr::apply(Mod, self.expr_of(&lhs), divisor));
        }
        let common =
            lhs.values().fold(divisor.unsigned_abs(), |all, it| gcd(all, it.unsigned_abs()));
        let common = common.cast_signed();
        let dividend: Sum = lhs.iter().map(|(term, factor)| (*term, factor / common)).collect();
        let rounding = if operator == CeilDiv { CeilDiv } else { FloorDiv };
        let quotient = match divisor / common {
            1 => dividend,
            rest => self.part(AffineExpr::apply(rounding, self.expr_of(&dividend), rest))?,
        };
        if operator != Mod {
            return Some(quotient);
        }
        self.remainders.extend(quotient.keys().filter(|term| matches!(term, Term::Part(_))));
        add(lhs, scale(quotient, -divisor)?)
    }

    /// Whether `sum` has the quotient of a remainder that has been taken apart, beside other variables.
    fn has_remainder(&self, sum: &Sum) -> bool {
        let variables = || sum.keys().filter(|term| **term != Term::One);
        variables().count() > 1 && variables().any(|term| self.remainders.contains(term))
    }

    fn part(&mut self, expr: AffineExpr) -> Option<Sum> {
        if expr.depth() == 0 {
            return self.flatten(&expr);
        }
        (expr.size() <= self.max_size).then_some(())?;
        let place = *self.places.entry(expr.clone()).or_insert_with(|| {
            self.parts.push(expr);
            self.parts.len() - 1
        });
        Some(Sum::from([(Term::Part(place), 1)]))
    }

    fn expr_of<'a>(&self, terms: impl IntoIterator<Item = (&'a Term, &'a i64)>) -> AffineExpr {
        terms.into_iter().fold(AffineExpr::constant(0), |sum, (term, factor)| {
            let term = match *term {
                Term::Dim(position) => AffineExpr::dim(position),
                Term::Symbol(position) => AffineExpr::symbol(position),
                Term::Part(place) => self.parts[place].clone(),
                Term::One => AffineExpr::constant(1),
            };
            sum + term * *factor
        })
    }

    /// Where MLIR puts a term in a sum that is not purely affine: by the position of its first
    /// variable, with the dimension, then its parts, before the parts of the symbol and the symbol.
    fn rank(&self, term: Term) -> (u32, u8, i64) {
        let place = match term {
            Term::Dim(position) => return (position, 0, 0),
            Term::Symbol(position) => return (position, 4, 0),
            Term::One => return (u32::MAX, 6, 0),
            Term::Part(place) => place,
        };
        match self.parts[place].kind() {
            AffineExprKind::Binary(_, lhs, rhs) if rhs.depth() == 0 => {
                match (lhs.kind(), rhs.as_symbol()) {
                    (AffineExprKind::Dim(position), None) => (position, 1, -(place as i64)),
                    (AffineExprKind::Dim(position), Some(symbol)) => (position, 2, symbol.into()),
                    (AffineExprKind::Symbol(position), _) => (position, 3, 0),
                    _ => (u32::MAX, 5, 0),
                }
            }
            _ => (u32::MAX, 5, 0),
        }
    }
}
