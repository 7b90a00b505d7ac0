//! Folds and canonical forms. They move what is known of shapes into the types.

mod elements;
mod joining;
mod loops;
mod reshapes;
mod slices;

use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;

use crate::Tensor;

impl Canonicalize for Tensor {
    fn patterns(patterns: &mut PatternSet) {
        elements::patterns(patterns);
        slices::patterns(patterns);
        reshapes::patterns(patterns);
        joining::patterns(patterns);
        loops::patterns(patterns);
    }
}

fn elements_of<'a>(folder: &Folder<'a>, value: Value) -> Option<&'a DenseElementsAttr> {
    folder.constant(value)?.get(folder.ir())
}

/// A constant of type `ty` with the one element that the constant `value` has everywhere.
pub fn resized_splat(folder: &Folder<'_>, value: Value, ty: Type) -> Option<Attribute> {
    let elements = elements_of(folder, value)
        .filter(|it| it.is_splat() && ty.element_count(folder).is_some())?;
    Some(DenseElementsAttr::from_bytes(folder, ty, elements.bytes().to_vec()).ok()?.intern(folder))
}

/// `sizes`, with each constant that can be a size as a number.
fn known_sizes(ir: &Ir, sizes: &[Mixed]) -> Vec<Mixed> {
    sizes
        .iter()
        .map(|&size| size.constant(ir).filter(|&it| it >= 0).map_or(size, Mixed::from))
        .collect()
}

/// All that either of two compatible shapes knows.
fn meet(left: &[i64], right: &[i64]) -> Vec<i64> {
    left.iter().zip(right).map(|(&left, &right)| left.max(right)).collect()
}

fn replace(rewriter: &mut Rewriter<'_>, op: Op, value: Value) -> Option<()> {
    let ty = op.result(rewriter, 0).ty(rewriter);
    let value = crate::CastOp::to(rewriter, value, ty);
    rewriter.replace_op(op, &[value]);
    Some(())
}
