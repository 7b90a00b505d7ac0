//! The canonical forms of `subview`, `reinterpret_cast`, `transpose` and `view`.

use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice};

use super::{cast_source, replace_by_cast, replace_operands};
use crate::Layout;
use crate::ops::*;

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns.add(sharpen_subview).add(whole_subview).add(reassembled).add(sharpen_reinterpretation);
}

/// Whether `slice` starts at the first element, and skips none.
fn is_dense(ir: &Ir, slice: &Slice) -> bool {
    slice.offsets.iter().all(|it| it.equals(ir, 0))
        && slice.strides.iter().all(|it| it.equals(ir, 1))
}

impl Fold for SubViewOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (source, slice) = (self.source(folder), self.slice(folder));
        (source.ty(folder) == self.result(folder).ty(folder) && is_dense(folder, &slice))
            .then_some(())?;
        let is_whole = |(dim, size): (usize, &Mixed)| {
            crate::known_size(folder, source, dim).is_some_and(|it| size.equals(folder, it))
        };
        slice.sizes.iter().enumerate().all(is_whole).then(|| source.into())
    }
}

/// Moves constants into the op and its type, and looks through a cast of the source.
fn sharpen_subview(op: SubViewOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (old_source, old) = (op.source(rewriter), op.slice(rewriter));
    let (source, mut slice) =
        (cast_source(rewriter, old_source).unwrap_or(old_source), old.folded(rewriter));
    // As in MLIR, a stride of zero stays a value.
    slice
        .strides
        .iter_mut()
        .zip(&old.strides)
        .filter(|it| *it.0 == Mixed::Static(0))
        .for_each(|(new, old)| *new = *old);
    (source != old_source || slice != old).then_some(())?;
    slice.check_bounds(shape_of(rewriter, source)).ok()?;
    let ty =
        SubViewOp::infer_type(rewriter, source.ty(rewriter), &slice, &op.dropped_dims(rewriter))?;
    CastOp::is_compatible(rewriter, ty, op.result(rewriter).ty(rewriter)).then_some(())?;
    let new = SubViewOp::with_type(rewriter, source, &slice, ty);
    replace_by_cast(*op, rewriter, new);
    Some(())
}

fn whole_subview(op: SubViewOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (source, ty) = (op.source(rewriter), op.result(rewriter).ty(rewriter));
    let is_whole = op.slice(rewriter).is_whole(rewriter, shape_of(rewriter, source));
    (is_whole && CastOp::is_compatible(rewriter, source.ty(rewriter), ty))
        .then(|| replace_by_cast(*op, rewriter, source))
}

impl Fold for ReinterpretCastOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        // Only the pointer of the source counts, and these ops keep it.
        let keeps_pointer = |op: &Op| {
            op.is::<Self>(folder) || op.is::<CastOp>(folder) || op.is::<SubViewOp>(folder)
        };
        let earlier = |value: Value| {
            Some(value.defining_op(folder).filter(keeps_pointer)?.operand(folder, 0))
        };
        replace_operands(folder, *self, 0, earlier)
    }
}

/// A memref that is taken apart and put together again is itself.
fn reassembled(op: ReinterpretCastOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let parts: ExtractStridedMetadataOp = op.source(rewriter).defined_by(rewriter)?;
    let (source, results) = (parts.source(rewriter), &parts.op().results(rewriter)[1..]);
    let old =
        Layout::of_type(rewriter, type_of(rewriter, source), |at| results[at].into())?.to_list();
    let Slice { offsets, sizes, strides } = op.slice(rewriter);
    let new = [offsets, sizes, strides].concat();
    let is_same = new.len() == old.len()
        && (0..new.len())
            .all(|at| new[at].equals(rewriter, old[at]) || new[at] == results[at].into());
    let fits =
        CastOp::is_compatible(rewriter, source.ty(rewriter), op.result(rewriter).ty(rewriter));
    if is_same && fits {
        replace_by_cast(*op, rewriter, source);
    } else {
        op.set_source(rewriter, source);
    }
    Some(())
}

fn sharpen_reinterpretation(op: ReinterpretCastOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (source, old) = (op.source(rewriter), op.slice(rewriter));
    let slice = Some(old.folded(rewriter)).filter(|slice| *slice != old)?;
    let new =
        ReinterpretCastOp::of(rewriter, source, slice.offsets[0], &slice.sizes, &slice.strides);
    replace_by_cast(*op, rewriter, new);
    Some(())
}

impl Fold for TransposeOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (source, permutation) = (self.source(folder), self.permutation(folder));
        if permutation.is_identity() && source.ty(folder) == self.result(folder).ty(folder) {
            return Some(source.into());
        }
        let (earlier, mut state) = (source.defined_by::<Self>(folder)?, OpState::of(folder, *self));
        let value = permutation.compose(earlier.permutation(folder));
        state.operands[0] = earlier.source(folder);
        state.set_attr(
            folder,
            "permutation",
            xrcf_core::attrs::AffineMapAttr { value }.intern(folder),
        );
        Some(Folded::in_place(state))
    }
}

impl Fold for ViewOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let source = self.source(folder);
        let is_same =
            source.ty(folder) == self.result(folder).ty(folder) && self.sizes(folder).is_empty();
        if is_same && Mixed::from(self.byte_shift(folder)).equals(folder, 0) {
            return Some(source.into());
        }
        replace_operands(folder, *self, 0, |value| {
            cast_source(folder, value).filter(|it| type_of(folder, *it).layout.is_none())
        })
    }
}
