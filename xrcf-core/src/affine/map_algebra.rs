//! Building, composing, evaluating and inverting [`AffineMap`]s.

use super::{AffineConstraint, AffineExpr, AffineMap, IntegerSet};

impl AffineMap {
    /// The map with these results, and just as many dimensions and symbols as they need.
    pub fn from_exprs(results: impl IntoIterator<Item = AffineExpr>) -> Self {
        let results: Vec<_> = results.into_iter().collect();
        let most = |count: fn(&AffineExpr) -> u32| results.iter().map(count).max().unwrap_or(0);
        Self::new(most(AffineExpr::dims_needed), most(AffineExpr::symbols_needed), results)
    }

    /// The map without inputs that returns these numbers.
    pub fn constants(numbers: impl IntoIterator<Item = i64>) -> Self {
        Self::new(0, 0, numbers.into_iter().map(AffineExpr::constant))
    }

    /// The map of `dims` dimensions that returns those at `positions`.
    pub fn projection(dims: u32, positions: impl IntoIterator<Item = usize>) -> Self {
        Self::new(dims, 0, positions.into_iter().map(|position| AffineExpr::dim(position as u32)))
    }

    /// The map of `dims` dimensions that returns the last `results` of them.
    pub fn minor_identity(dims: u32, results: u32) -> Self {
        Self::new(dims, 0, (dims.saturating_sub(results)..dims).map(AffineExpr::dim))
    }

    /// The results of all `maps`, which share their dimensions and their symbols.
    pub fn concat<'a>(maps: impl IntoIterator<Item = &'a AffineMap>) -> Self {
        let (mut dims, mut symbols, mut results) = (0, 0, Vec::new());
        for map in maps {
            (dims, symbols) = (map.dim_count().max(dims), map.symbol_count().max(symbols));
            results.extend_from_slice(map.results());
        }
        Self::new(dims, symbols, results)
    }

    /// A map with the same inputs and other results.
    #[must_use]
    pub fn with_results(&self, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self::new(self.dim_count(), self.symbol_count(), results)
    }

    /// The number of dimensions and symbols together.
    pub fn input_count(&self) -> usize {
        self.dim_count() as usize + self.symbol_count() as usize
    }

    /// A map of `dim_count` dimensions and `symbol_count` symbols, whose results are these after
    /// [`AffineExpr::replace`].
    #[must_use]
    pub fn replace(
        &self,
        dims: &[AffineExpr],
        symbols: &[AffineExpr],
        dim_count: u32,
        symbol_count: u32,
    ) -> Self {
        Self::new(
            dim_count,
            symbol_count,
            self.results().iter().map(|it| it.replace(dims, symbols)),
        )
    }

    /// The map that applies `inner` and then this one. The symbols of `inner` follow this one's.
    ///
    /// ```
    /// use xrcf_core::affine::{AffineExpr, AffineMap};
    ///
    /// let [i, j] = [0, 1].map(AffineExpr::dim);
    /// let flatten = AffineMap::from_exprs([i * 10 + j]);
    /// let rotate = AffineMap::projection(2, [1, 0]);
    /// assert_eq!(flatten.compose(&rotate).evaluate(&[1, 2]), Some(vec![21]));
    /// assert!(rotate.compose(&rotate.inverse_permutation().unwrap()).is_identity());
    /// ```
    ///
    /// # Panics
    ///
    /// Unless `inner` has one result for each dimension of this map.
    #[must_use]
    pub fn compose(&self, inner: &AffineMap) -> Self {
        assert_eq!(
            inner.results().len(),
            self.dim_count() as usize,
            "misused API: `{self}` cannot take the results of `{inner}`"
        );
        let symbols = self.symbol_count() + inner.symbol_count();
        let shifted: Vec<_> = (self.symbol_count()..symbols).map(AffineExpr::symbol).collect();
        let inner = inner.replace(&[], &shifted, inner.dim_count(), symbols);
        self.replace(inner.results(), &[], inner.dim_count(), symbols)
    }

    /// The results for `inputs`, which are the dimensions and then the symbols, if each
    /// [has a value](AffineExpr::evaluate).
    pub fn evaluate(&self, inputs: &[i64]) -> Option<Vec<i64>> {
        let (dims, symbols) = inputs.split_at_checked(self.dim_count() as usize)?;
        self.results().iter().map(|result| result.evaluate(dims, symbols)).collect()
    }

    /// The map with each result [simplified](AffineExpr::simplified).
    #[must_use]
    pub fn simplified(&self) -> Self {
        self.with_results(self.results().iter().map(AffineExpr::simplified))
    }

    /// The results, if all are numbers.
    pub fn as_constants(&self) -> Option<Vec<i64>> {
        self.results().iter().map(AffineExpr::as_constant).collect()
    }

    /// The position of each result, if all are dimensions.
    pub fn dim_positions(&self) -> Option<Vec<usize>> {
        self.results().iter().map(|result| Some(result.as_dim()? as usize)).collect()
    }

    /// Whether it has no symbols, and returns some of its dimensions, none of them twice.
    pub fn is_projected_permutation(&self) -> bool {
        let mut seen = vec![false; self.dim_count() as usize];
        let mut is_new = |position: u32| !std::mem::replace(&mut seen[position as usize], true);
        self.symbol_count() == 0
            && self.results().iter().all(|it| it.as_dim().is_some_and(&mut is_new))
    }

    /// Whether it has no symbols, and returns all of its dimensions in some order.
    pub fn is_permutation(&self) -> bool {
        self.results().len() == self.dim_count() as usize && self.is_projected_permutation()
    }

    /// The map from its results back to its dimensions. Each dimension has to be a result by itself,
    /// and the first such is used.
    pub fn inverse_permutation(&self) -> Option<Self> {
        let mut sources = vec![None; self.dim_count() as usize];
        for (index, result) in self.results().iter().enumerate() {
            if let Some(position) = result.as_dim() {
                sources[position as usize].get_or_insert(index);
            }
        }
        let sources: Vec<usize> = sources.into_iter().collect::<Option<_>>()?;
        Some(Self::projection(self.results().len() as u32, sources))
    }

    /// For each dimension, whether a result uses it.
    pub fn used_dims(&self) -> Vec<bool> {
        self.used(self.dim_count(), AffineExpr::as_dim)
    }

    /// For each symbol, whether a result uses it.
    pub fn used_symbols(&self) -> Vec<bool> {
        self.used(self.symbol_count(), AffineExpr::as_symbol)
    }

    fn used(&self, count: u32, position: fn(&AffineExpr) -> Option<u32>) -> Vec<bool> {
        let mut used = vec![false; count as usize];
        for position in self.results().iter().flat_map(AffineExpr::variables).filter_map(position) {
            used[position as usize] = true;
        }
        used
    }
}

impl IntegerSet {
    /// The map that returns what each condition compares with zero.
    pub fn to_map(&self) -> AffineMap {
        let exprs = self.constraints().iter().map(|constraint| constraint.expr.clone());
        AffineMap::new(self.dim_count(), self.symbol_count(), exprs)
    }

    /// The set with the same comparisons, of the results of `map`.
    #[must_use]
    pub fn with_map(&self, map: &AffineMap) -> Self {
        let constraints = self.constraints().iter().zip(map.results());
        let constraints = constraints.map(|(old, expr)| AffineConstraint {
            expr: expr.clone(),
            is_equality: old.is_equality,
        });
        Self::new(map.dim_count(), map.symbol_count(), constraints)
    }

    /// Whether it has the point `inputs`, if each condition [has a value](AffineExpr::evaluate).
    pub fn contains(&self, inputs: &[i64]) -> Option<bool> {
        let (dims, symbols) = inputs.split_at_checked(self.dim_count() as usize)?;
        self.constraints().iter().try_fold(true, |holds, constraint| {
            let value = constraint.expr.evaluate(dims, symbols)?;
            Some(holds && (value == 0 || value > 0 && !constraint.is_equality))
        })
    }
}
