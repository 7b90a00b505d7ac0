//! Which values can be dimensions and symbols.

use xrcf_core::ir::ValueMap;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{DimLike, Mixed};

use crate::{ApplyOp, DelinearizeIndexOp, ForOp, LinearizeIndexOp, MaxOp, MinOp, ParallelOp};

/// An op in whose regions affine ops may use any value of the top level, or from outside, as a
/// symbol. An op that is isolated from above is one without saying so.
#[interface(needs(regions = 1..))]
pub trait AffineScope {}

/// How many values one question may look at, so that long chains do not take quadratic time. What
/// lies beyond is taken to be valid by the verifier, and not to be by the rewrites.
const MAX_VISITS: usize = 256;

/// Answers questions about the operands of one op.
pub(crate) struct Scope<'a> {
    ir: &'a Ir,
    region: Option<Region>,
    symbols: ValueMap<Option<bool>>,
    visits_left: usize,
    /// Whether the ops that it looks at may be invalid.
    is_verifying: bool,
}

impl<'a> Scope<'a> {
    /// The scope of the ops in `region`.
    pub(crate) fn around(ir: &'a Ir, region: Option<Region>) -> Self {
        let is_scope = |op: Op| op.cast::<dyn AffineScope>(ir).is_some();
        let mut regions = std::iter::successors(region, |region| region.parent_region(ir));
        let region = regions.find(|it| it.is_isolated(ir) || it.parent(ir).is_some_and(is_scope));
        Scope { ir, region, symbols: ValueMap::default(), visits_left: 0, is_verifying: false }
    }

    /// The scope of `op`, for its verifier.
    pub(crate) fn verifying(ir: &'a Ir, op: Op) -> Self {
        Scope { is_verifying: true, ..Self::around(ir, op.parent_region(ir)) }
    }

    /// Whether the getters of `op` are safe to call. It may come later in the text than its user, and
    /// if it is invalid it gets its own error.
    fn can_read(&self, op: Op) -> Option<()> {
        let ir = self.ir;
        let is_read = is_foreign(ir, op);
        (!self.is_verifying || !is_read || xrcf_core::verify::verify(ir, op).is_ok()).then_some(())
    }

    fn is_top_level(&self, value: Value) -> bool {
        let Some((home, scope)) = value.region(self.ir).zip(self.region) else { return false };
        home == scope || !scope.is_isolated(self.ir) && home.contains(self.ir, scope)
    }

    /// Whether `value` is a symbol; `None` if that takes too long to find out.
    pub(crate) fn is_symbol(&mut self, value: Value) -> Option<bool> {
        self.visits_left = MAX_VISITS;
        self.symbol(value)
    }

    /// Whether `value` is a dimension; `None` if that takes too long to find out.
    pub(crate) fn is_dim(&mut self, value: Value) -> Option<bool> {
        self.visits_left = MAX_VISITS;
        self.dim(value)
    }

    fn all(
        &mut self,
        values: &[Value],
        test: fn(&mut Self, Value) -> Option<bool>,
    ) -> Option<bool> {
        self.visits_left = self.visits_left.checked_sub(1)?;
        values
            .iter()
            .map(|value| test(self, *value))
            .find(|it| *it != Some(true))
            .unwrap_or(Some(true))
    }

    fn symbol(&mut self, value: Value) -> Option<bool> {
        let ir = self.ir;
        let op = match value.defining_op(ir) {
            _ if !value.ty(ir).is_index() => return Some(false),
            _ if self.is_top_level(value) => return Some(true),
            Some(op) => op,
            None => return Some(false),
        };
        if let Some(known) = self.symbols.get(value) {
            return *known;
        }
        self.can_read(op)?;
        let answer = if let Some(dim) = op.cast::<dyn DimLike>(ir) {
            dim.dim_source(ir).defining_op(ir).map_or(Some(()), |source| self.can_read(source))?;
            let (source, position) =
                (dim.dim_source(ir), Mixed::from(dim.dim_index(ir)).constant(ir));
            match position.and_then(|at| xrcf_memref::known_size(ir, source, at.try_into().ok()?)) {
                _ if self.is_top_level(source) => Some(true),
                Some(size) => self.all(size.as_value().as_slice(), Self::symbol),
                None => Some(false),
            }
        } else if is_index_op(ir, op)
            || op.is::<MinOp>(ir)
            || op.is::<MaxOp>(ir)
            || is_foreign(ir, op) && op.is_effect_free(ir)
        {
            self.all(op.operands(ir), Self::symbol)
        } else {
            Some(false)
        };
        self.symbols.insert(value, answer);
        answer
    }

    fn dim(&mut self, value: Value) -> Option<bool> {
        match value.defining_op(self.ir) {
            Some(op) if is_index_op(self.ir, op) && !self.is_top_level(value) => {
                self.all(op.operands(self.ir), Self::dim)
            }
            _ if is_counter(self.ir, value) => Some(true),
            _ => self.symbol(value),
        }
    }

    /// Checks that the first `dims` of `operands` are dimensions, and the others symbols.
    pub(crate) fn verify(ir: &Ir, op: Op, dims: usize, operands: &[Value]) -> Result {
        let mut scope = Scope::verifying(ir, op);
        for (at, value) in operands.iter().enumerate() {
            let (is_valid, kind) = match at < dims {
                true => (
                    scope.is_dim(*value),
                    "dimension: a symbol, the counter of an affine loop, or an affine function of those",
                ),
                false => (
                    scope.is_symbol(*value),
                    "symbol: a value that is the same throughout the function's loops",
                ),
            };
            if is_valid == Some(false) {
                let error = op.error(ir, format_args!("has an operand that is not a {kind}"));
                return Err(error.with_note(ir, value.location(ir), "it is defined here"));
            }
        }
        Ok(())
    }
}

/// Whether `op` is of another dialect, and has no regions.
fn is_foreign(ir: &Ir, op: Op) -> bool {
    op.regions(ir).is_empty() && op.info(ir).dialect() != Some(crate::Affine::info())
}

fn is_index_op(ir: &Ir, op: Op) -> bool {
    op.is::<ApplyOp>(ir) || op.is::<DelinearizeIndexOp>(ir) || op.is::<LinearizeIndexOp>(ir)
}

/// The op whose region has `value` as an argument.
pub(crate) fn owner(ir: &Ir, value: Value) -> Option<Op> {
    value.block(ir).filter(|_| value.defining_op(ir).is_none())?.parent(ir)
}

/// Whether `value` is the counter of an affine loop.
pub(crate) fn is_counter(ir: &Ir, value: Value) -> bool {
    owner(ir, value)
        .is_some_and(|op| op.is::<ParallelOp>(ir) || op.is::<ForOp>(ir) && value.index(ir) == 0)
}

/// Whether `value` can be a symbol where it is defined. That is an `index` at the top level of an
/// [`AffineScope`], a constant, a pure function of symbols, or a size that is known to be one.
pub fn is_valid_symbol(ir: &Ir, value: Value) -> bool {
    Scope::around(ir, value.region(ir)).is_symbol(value) == Some(true)
}

/// Whether `value` can be a dimension where it is defined: a symbol, the counter of an affine loop,
/// or an affine function of dimensions.
pub fn is_valid_dim(ir: &Ir, value: Value) -> bool {
    Scope::around(ir, value.region(ir)).is_dim(value) == Some(true)
}
