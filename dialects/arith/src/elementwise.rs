//! Folding an op whose operands are all constant, one element at a time.

use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::prelude::*;
use xrcf_core::rewrite::{FromConstant, IntoConstant};
use xrcf_ub::PoisonAttr;

/// Two short ops on wider integers can make a number that takes hours to divide or to print, and
/// that is too long for the parser.
const WIDEST_FOLDED: u32 = 1 << 16;

/// The number in a scalar, or in one element of a vector or tensor: an [`Int`] or a [`Float`].
pub trait Element: FromConstant + IntoConstant {
    /// Element `index` of `dense`, if it is of this kind.
    fn at(dense: &DenseElementsAttr, index: usize) -> Option<Self>;

    /// Its encoding.
    fn into_bits(self) -> Int;
}

impl Element for Int {
    fn at(dense: &DenseElementsAttr, index: usize) -> Option<Self> {
        dense.int_at(index)
    }

    fn into_bits(self) -> Int {
        self
    }
}

impl Element for Float {
    fn at(dense: &DenseElementsAttr, index: usize) -> Option<Self> {
        dense.float_at(index)
    }

    fn into_bits(self) -> Int {
        self.to_int_bits()
    }
}

/// Folds `op`, which has `N` operands and `M` results, with a `compute` for single elements.
///
/// The results are poison if any operand is. Otherwise the op folds only if all operands are
/// constant, no element has more than 65,536 bits, and `compute` has an answer for each.
#[inline]
pub fn fold_elementwise<T: Element, R: Element, const N: usize, const M: usize>(
    op: Op,
    folder: &Folder<'_>,
    compute: &dyn Fn([T; N]) -> Option<[R; M]>,
) -> Option<Folded> {
    let operands: [Value; N] = op.operands(folder).try_into().ok()?;
    let constants = operands.map(|operand| folder.constant(operand));
    if let Some(poison) = constants.into_iter().flatten().find(|it| it.is::<PoisonAttr>(folder)) {
        return Some([poison; M].into());
    }
    fold_constants(op, folder, all(constants)?, compute)
}

fn fold_constants<T: Element, R: Element, const N: usize, const M: usize>(
    op: Op,
    ir: &Ir,
    constants: [Attribute; N],
    compute: &dyn Fn([T; N]) -> Option<[R; M]>,
) -> Option<Folded> {
    if op
        .operand_types(ir)
        .chain(op.result_types(ir))
        .any(|ty| ty.element_width(ir) > Some(WIDEST_FOLDED))
    {
        return None;
    }
    if let Some(scalars) = all(constants.map(|constant| T::from_constant(ir, constant))) {
        let results = compute(scalars)?.into_iter().zip(op.result_types(ir));
        return results.map(|(result, ty)| result.into_constant(ir, ty)).collect();
    }
    let operands = all(constants.map(|constant| constant.get::<DenseElementsAttr>(ir)))?;
    let mut columns = [const { Vec::new() }; M];
    for index in 0..operands.first()?.len() {
        let results = compute(all(operands.map(|dense| T::at(dense, index)))?)?;
        columns.iter_mut().zip(results).for_each(|(column, it)| column.push(it.into_bits()));
    }
    let dense = |(bits, ty)| Some(DenseElementsAttr::from_ints(ir, ty, bits).ok()?.intern(ir));
    columns.into_iter().zip(op.result_types(ir)).map(dense).collect()
}

#[inline]
fn all<T, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    let is_complete = items.iter().all(Option::is_some);
    is_complete.then(|| items.map(|item| item.expect("xrcf bug: all items were just seen")))
}

/// [`fold_elementwise`] for one operand and one result.
#[inline]
pub fn fold_unary<T: Element, R: Element>(
    op: impl OpDef,
    folder: &Folder<'_>,
    compute: impl Fn(T) -> Option<R>,
) -> Option<Folded> {
    fold_elementwise(*op, folder, &|[operand]| Some([compute(operand)?]))
}

/// [`fold_elementwise`] for two operands and one result.
#[inline]
pub fn fold_binary<T: Element, R: Element>(
    op: impl OpDef,
    folder: &Folder<'_>,
    compute: impl Fn(T, T) -> Option<R>,
) -> Option<Folded> {
    fold_elementwise(*op, folder, &|[lhs, rhs]| Some([compute(lhs, rhs)?]))
}
