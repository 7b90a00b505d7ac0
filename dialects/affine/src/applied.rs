//! A map with its operands, and how the two are simplified together.

use std::collections::HashMap;

use xrcf_core::affine::{AffineExpr, AffineMap, AffineOperator};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;

use crate::validity::{Scope, owner};
use crate::{ApplyOp, ForOp};

/// Composing stops before a map has more operators than this. Otherwise a chain of ops could make
/// one that is exponentially long, or too deep for the parser.
pub(crate) const MAX_SIZE: u32 = 128;

/// An affine map with its operands: the dimensions, and then the symbols.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Applied {
    /// The map.
    pub map: AffineMap,
    /// One value for each of its inputs.
    pub operands: Vec<Value>,
}

impl From<Mixed> for Applied {
    /// A number, or a value as a symbol.
    fn from(index: Mixed) -> Self {
        match index {
            Mixed::Static(number) => Applied::new(AffineMap::constants([number]), []),
            Mixed::Dynamic(value) => {
                Applied::new(AffineMap::from_exprs([AffineExpr::symbol(0)]), [value])
            }
        }
    }
}

/// The operands of a map that is being built.
#[derive(Default)]
pub(crate) struct Inputs {
    pub(crate) dims: Vec<Value>,
    pub(crate) symbols: Vec<Value>,
}

impl Inputs {
    pub(crate) fn of(applied: &Applied) -> Self {
        let (dims, symbols) = applied.inputs();
        Inputs { dims: dims.to_vec(), symbols: symbols.to_vec() }
    }

    /// Adds an operand, and returns its variable.
    pub(crate) fn add(&mut self, value: Value, is_symbol: bool) -> AffineExpr {
        let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
        list.push(value);
        let position = list.len() as u32 - 1;
        if is_symbol { AffineExpr::symbol(position) } else { AffineExpr::dim(position) }
    }

    /// Adds the operands of `other`, and returns its results in terms of them.
    pub(crate) fn include(&mut self, other: &Applied) -> Vec<AffineExpr> {
        let (dims, symbols) = other.inputs();
        let dims: Vec<_> = dims.iter().map(|value| self.add(*value, false)).collect();
        let symbols: Vec<_> = symbols.iter().map(|value| self.add(*value, true)).collect();
        other.map.results().iter().map(|result| result.replace(&dims, &symbols)).collect()
    }

    pub(crate) fn finish(self, results: impl IntoIterator<Item = AffineExpr>) -> Applied {
        let map = AffineMap::new(self.dims.len() as u32, self.symbols.len() as u32, results);
        Applied::new(map, [self.dims, self.symbols].concat())
    }
}

/// Whether the parser would take it: no dimension divides or multiplies another, and no number is the
/// lowest, which has no spelling.
pub(crate) fn is_affine(expr: &AffineExpr) -> bool {
    // Whether a part has a dimension; `None` if it is not affine.
    let combine = |operator, lhs: Option<bool>, rhs: Option<bool>| match (operator, lhs?, rhs?) {
        (AffineOperator::Add, lhs, rhs)
        | (AffineOperator::Mul, lhs @ false, rhs)
        | (_, lhs, rhs @ false) => Some(lhs || rhs),
        _ => None,
    };
    let leaf =
        |leaf: &AffineExpr| (leaf.as_constant() != Some(i64::MIN)).then(|| leaf.as_dim().is_some());
    expr.reduce(leaf, combine).is_some()
}

impl Applied {
    /// The fields, in order.
    pub fn new(map: AffineMap, operands: impl Into<Vec<Value>>) -> Self {
        Applied { map, operands: operands.into() }
    }

    /// `map` of `operands`, with the numbers among those put into the map.
    pub fn of_mixed(map: &AffineMap, operands: &[Mixed]) -> Self {
        let (mut inputs, dims) = (Inputs::default(), map.dim_count() as usize);
        let variable = |(at, operand): (usize, &Mixed)| match *operand {
            Mixed::Static(number) => AffineExpr::constant(number),
            Mixed::Dynamic(value) => inputs.add(value, at >= dims),
        };
        let variables: Vec<_> = operands.iter().enumerate().map(variable).collect();
        let (dims, symbols) = variables.split_at(dims);
        inputs.finish(map.results().iter().map(|result| result.replace(dims, symbols)))
    }

    /// The dimensions and the symbols.
    pub fn inputs(&self) -> (&[Value], &[Value]) {
        self.operands.split_at(self.map.dim_count() as usize)
    }

    /// The operand that `variable` stands for, if it is a dimension or a symbol.
    pub fn operand_of(&self, variable: &AffineExpr) -> Option<Value> {
        let (dims, symbols) = self.inputs();
        variable.select(dims, symbols).copied()
    }

    /// Its only result, if that is a number or one of the operands.
    pub fn as_mixed(&self) -> Option<Mixed> {
        let [only] = self.map.results() else { return None };
        let number = only.as_constant().filter(|number| *number != xrcf_core::types::DYNAMIC);
        number.map(Mixed::Static).or_else(|| self.operand_of(only).map(Mixed::Dynamic))
    }

    /// The same operands with other results.
    #[must_use]
    pub fn with_results(&self, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Applied::new(self.map.with_results(results), &*self.operands)
    }

    /// The same results with no constant, unused or repeated operands, and with each operand a
    /// symbol if it can be one.
    #[must_use]
    pub fn canonical(&self, ir: &Ir) -> Self {
        // A constant that would make the map invalid stays an operand.
        let tidy =
            [true, false].into_iter().find_map(|takes_constants| self.tidied(ir, takes_constants));
        tidy.unwrap_or_else(|| self.clone())
    }

    fn tidied(&self, ir: &Ir, takes_constants: bool) -> Option<Self> {
        let dim_count = self.map.dim_count() as usize;
        let used = [self.map.used_dims(), self.map.used_symbols()].concat();
        let is_symbol = |at: usize| {
            let value = self.operands[at];
            let mut scope = Scope::around(ir, value.region(ir));
            match scope.is_symbol(value) {
                Some(true) => true,
                Some(false) => at >= dim_count && scope.is_dim(value) != Some(true),
                None => at >= dim_count,
            }
        };
        // What changes its kind goes to the end of its new list.
        let mut order: Vec<_> =
            (0..used.len()).filter(|at| used[*at]).map(|at| (at, is_symbol(at))).collect();
        order.sort_by_key(|&(at, is_symbol)| is_symbol != (at >= dim_count));
        let (mut inputs, mut seen) = (Inputs::default(), HashMap::new());
        let mut variables = vec![AffineExpr::constant(0); used.len()];
        for (at, is_symbol) in order {
            let value = self.operands[at];
            variables[at] = match value.constant_i64(ir).filter(|_| takes_constants) {
                Some(number) => number.into(),
                None => seen
                    .entry((value, is_symbol))
                    .or_insert_with(|| inputs.add(value, is_symbol))
                    .clone(),
            };
        }
        let (dims, symbols) = variables.split_at(dim_count);
        let result = inputs.finish(self.map.results().iter().map(|it| it.replace(dims, symbols)));
        result.map.results().iter().all(is_affine).then_some(result)
    }

    /// The same results, [canonical](Self::canonical) and simplified, with the `affine.apply` ops that
    /// make its operands taken into the map.
    #[must_use]
    pub fn composed(&self, ir: &Ir) -> Self {
        let (mut inputs, mut results) = (Inputs::of(self), self.map.results().to_vec());
        let (mut next_dim, mut next_symbol) = (0, 0);
        // Each operand is put into each result.
        let is_narrow = self.operands.len().min(results.len()) <= MAX_SIZE as usize;
        while is_narrow && next_dim + next_symbol < self.operands.len() + MAX_SIZE as usize {
            let (variable, value) = if let Some(value) = inputs.dims.get(next_dim) {
                next_dim += 1;
                (AffineExpr::dim(next_dim as u32 - 1), *value)
            } else if let Some(value) = inputs.symbols.get(next_symbol) {
                next_symbol += 1;
                (AffineExpr::symbol(next_symbol as u32 - 1), *value)
            } else {
                break;
            };
            let Some(inner) = value.defined_by::<ApplyOp>(ir) else { continue };
            let lengths = (inputs.dims.len(), inputs.symbols.len());
            let expr = inputs.include(&inner.applied(ir).canonical(ir)).remove(0);
            let put = |it: &AffineExpr| if *it == variable { expr.clone() } else { it.clone() };
            let new: Vec<_> = results.iter().map(|result| result.substitute(put)).collect();
            if new
                .iter()
                .zip(&results)
                .all(|(new, old)| new.size() <= MAX_SIZE.max(old.size()) && is_affine(new))
            {
                results = new;
            } else {
                inputs.dims.truncate(lengths.0);
                inputs.symbols.truncate(lengths.1);
            }
        }
        let mut composed = inputs.finish(results).canonical(ir);
        composed.map = composed.map.simplified();
        let composed = crate::canonical::digits::rejoin(ir, composed).canonical(ir);
        if composed.map.results().iter().all(is_affine) { composed } else { self.clone() }
    }

    /// The least and the greatest value of `expr`, as far as the loops around its operands say.
    pub fn bounds_of(&self, ir: &Ir, expr: &AffineExpr) -> Option<(i64, i64)> {
        expr.bounds(|variable| {
            let (lower, upper, step) = constant_range(ir, self.operand_of(variable)?)?;
            let span = upper?.checked_sub(lower)?.checked_sub(1).filter(|span| *span >= 0)?;
            Some((lower, lower + span / step * step))
        })
    }

    /// The same results without the divisions that the bounds and steps of loops make needless.
    #[must_use]
    pub(crate) fn within_loops(&self, ir: &Ir) -> Self {
        let combine = |operator, lhs: AffineExpr, rhs: AffineExpr| {
            let divides = !matches!(operator, AffineOperator::Add | AffineOperator::Mul);
            let divisor = rhs.as_constant().filter(|divisor| divides && *divisor > 0);
            let simple = divisor.and_then(|divisor| self.divide(ir, operator, &lhs, divisor));
            simple.unwrap_or_else(|| AffineExpr::apply(operator, lhs, rhs))
        };
        self.with_results(
            self.map.results().iter().map(|result| result.reduce(AffineExpr::clone, combine)),
        )
    }

    fn divide(
        &self,
        ir: &Ir,
        operator: AffineOperator,
        lhs: &AffineExpr,
        divisor: i64,
    ) -> Option<AffineExpr> {
        let is_mod = operator == AffineOperator::Mod;
        let apply = |lhs: &AffineExpr| AffineExpr::apply(operator, lhs, divisor);
        let is_below = |expr, limit| {
            self.bounds_of(ir, expr).is_some_and(|(min, max)| min >= 0 && max < limit)
        };
        // The number that all values of a loop's counter, or of any other expression, are multiples of.
        let grain =
            |expr: &AffineExpr| match self.operand_of(expr).and_then(|it| constant_range(ir, it)) {
                Some((lower, _, step)) if lower % step == 0 => step,
                _ => i64::try_from(expr.largest_known_divisor()).unwrap_or(1).max(1),
            };
        match self.bounds_of(ir, lhs) {
            _ if is_mod && is_below(lhs, divisor) => return Some(lhs.clone()),
            _ if is_mod && grain(lhs) % divisor == 0 => return Some(0.into()),
            Some((min, max)) if !is_mod && apply(&min.into()) == apply(&max.into()) => {
                return Some(apply(&min.into()));
            }
            _ => {}
        }
        let (a, b) = lhs.operands(AffineOperator::Add)?;
        let (coarse, fine) = [(a, b), (b, a)]
            .into_iter()
            .find(|it| it.1.as_dim().is_some() && is_below(it.1, grain(it.0)))?;
        match operator {
            AffineOperator::FloorDiv if divisor % grain(coarse) == 0 => Some(apply(coarse)),
            AffineOperator::Mod if grain(coarse) % divisor == 0 => Some(apply(fine)),
            _ => None,
        }
    }
}

/// The lower bound, the upper one if it is a number too, and the step of the loop that `value` counts.
fn constant_range(ir: &Ir, value: Value) -> Option<(i64, Option<i64>, i64)> {
    let op = owner(ir, value)?.get::<ForOp>(ir).filter(|op| op.induction_variable(ir) == value)?;
    let number =
        |map: &AffineMap| if let [only] = map.results() { only.as_constant() } else { None };
    Some((number(op.lower_bound_map(ir))?, number(op.upper_bound_map(ir)), op.step(ir)))
}
