//! Lists of affine expressions over a fixed number of dimensions and symbols.

use super::expr::{AffineExpr, AffineExprKind};

/// A function from dimensions and symbols to a list of integers: `(d0, d1)[s0] -> (d0 + s0, d1)`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AffineMap {
    dims: u32,
    symbols: u32,
    results: Vec<AffineExpr>,
}

impl AffineMap {
    /// A map of `dims` dimensions and `symbols` symbols.
    ///
    /// # Panics
    ///
    /// If a result names a dimension or a symbol beyond those.
    pub fn new(dims: u32, symbols: u32, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        let results: Vec<_> = results.into_iter().collect();
        results.iter().for_each(|result| check_inputs(result, dims, symbols));
        Self { dims, symbols, results }
    }

    /// The map that returns its `dims` dimensions as they are.
    pub fn identity(dims: u32) -> Self {
        Self::new(dims, 0, (0..dims).map(AffineExpr::dim))
    }

    /// The number of dimensions.
    pub fn dim_count(&self) -> u32 {
        self.dims
    }

    /// The number of symbols.
    pub fn symbol_count(&self) -> u32 {
        self.symbols
    }

    /// The expression of each result.
    pub fn results(&self) -> &[AffineExpr] {
        &self.results
    }

    /// Whether it returns its dimensions as they are. It may have unused symbols.
    pub fn is_identity(&self) -> bool {
        self.results.iter().map(AffineExpr::kind).eq((0..self.dims).map(AffineExprKind::Dim))
    }
}

/// One condition of an [`IntegerSet`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineConstraint {
    /// What is compared with zero.
    pub expr: AffineExpr,
    /// Whether the comparison is `==` rather than `>=`.
    pub is_equality: bool,
}

/// The points that meet a list of conditions: `(d0)[s0] : (d0 >= 0, -d0 + s0 - 1 >= 0)`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    dims: u32,
    symbols: u32,
    constraints: Vec<AffineConstraint>,
}

impl IntegerSet {
    /// A set over `dims` dimensions and `symbols` symbols. As in MLIR, an empty list of
    /// constraints is held as `0 == 0`.
    ///
    /// # Panics
    ///
    /// If a constraint names a dimension or a symbol beyond those.
    pub fn new(
        dims: u32,
        symbols: u32,
        constraints: impl IntoIterator<Item = AffineConstraint>,
    ) -> Self {
        let mut constraints: Vec<_> = constraints.into_iter().collect();
        constraints.iter().for_each(|constraint| check_inputs(&constraint.expr, dims, symbols));
        if constraints.is_empty() {
            constraints.push(AffineConstraint { expr: 0.into(), is_equality: true });
        }
        Self { dims, symbols, constraints }
    }

    /// The number of dimensions.
    pub fn dim_count(&self) -> u32 {
        self.dims
    }

    /// The number of symbols.
    pub fn symbol_count(&self) -> u32 {
        self.symbols
    }

    /// The conditions; there is at least one.
    pub fn constraints(&self) -> &[AffineConstraint] {
        &self.constraints
    }
}

fn check_inputs(expr: &AffineExpr, dims: u32, symbols: u32) {
    assert!(
        expr.dims_needed() <= dims && expr.symbols_needed() <= symbols,
        "misused API: `{expr}` needs more than {dims} dimensions and {symbols} symbols"
    );
}
