//! Spells out the offsets and strides of views.

use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice};
use xrcf_memref::{
    self as memref, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, Layout, MemRef,
    ReinterpretCastOp, index_value,
};

use super::{Applies, is_view};
use crate::Affine;

/// Replaces views by `memref.reinterpret_cast`, with their offsets and strides spelt out, and
/// `memref.extract_strided_metadata` by what is known of its source.
#[pass(name = "expand-strided-metadata", per_function, dialects(Affine, MemRef))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExpandStridedMetadata;

impl Pass for ExpandStridedMetadata {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        // Sources come first, so each view finds a cast where its source was.
        let is_wanted = |op: &Op| {
            is_view(ir, *op)
                || op.is::<ExtractStridedMetadataOp>(ir)
                || op.is::<ExtractAlignedPointerAsIndexOp>(ir)
        };
        let (ops, mut made) =
            (root.walk_local(ir).filter(is_wanted).collect::<Vec<_>>(), Vec::new());
        for op in ops {
            let (previous, next) = (op.prev(ir), op.next(ir));
            let block = op.block(ir);
            expand_metadata(&mut Builder::before(ir, op), op);
            let first =
                previous.map_or(block.and_then(|block| block.first_op(ir)), |it| it.next(ir));
            made.extend(
                std::iter::successors(first, |op| op.next(ir)).take_while(|op| Some(*op) != next),
            );
        }
        Op::erase_dead(ir, &made);
        Ok(())
    }
}

fn expand_metadata(builder: &mut Builder<'_>, op: Op) -> Option<()> {
    let source = op.operand(builder, 0);
    if op.is::<ExtractAlignedPointerAsIndexOp>(builder) {
        let cast: ReinterpretCastOp = source.defined_by(builder)?;
        let pointer = cast.source(builder);
        op.set_operand(builder, 0, pointer);
    } else if op.is::<ExtractStridedMetadataOp>(builder) {
        let is_known = |it: Op| {
            it.is::<ReinterpretCastOp>(builder)
                || it.is::<memref::AllocOp>(builder)
                || it.is::<memref::AllocaOp>(builder)
                || it.is::<memref::GetGlobalOp>(builder)
        };
        source.defining_op(builder).filter(|it| is_known(*it))?;
        let (pointer, layout) = metadata(builder, source)?;
        let ty = op.result(builder, 0).ty(builder);
        let mut results = vec![match pointer.ty(builder) == ty && pointer != source {
            true => pointer,
            false => ReinterpretCastOp::with_type(
                builder,
                pointer,
                &Slice::new([Mixed::Static(0)], [], []),
                ty,
            ),
        }];
        results.extend(layout.to_list().into_iter().map(|index| index_value(builder, index)));
        builder.replace_op(op, &results);
    } else {
        let result = op.result(builder, 0);
        let types = [source, result].map(|memref| xrcf_memref::type_of(builder, memref).clone());
        // A cast cannot hold a negative offset, so a view whose type has one stays.
        types[1]
            .strided_layout(builder)
            .filter(|it| it.offset >= 0 || it.offset == xrcf_core::types::DYNAMIC)?;
        let (pointer, layout) = metadata(builder, source)?;
        let Layout { offset, sizes, strides } =
            layout.of_view(&mut Applies(builder), op, types.each_ref())?;
        let mut natural = |index: Mixed| {
            if matches!(index, Mixed::Static(..0)) {
                index_value(builder, index).into()
            } else {
                index
            }
        };
        let slice = Slice::new(
            [natural(offset)],
            sizes.into_iter().map(natural).collect::<Vec<_>>(),
            strides,
        );
        let ty = result.ty(builder);
        let new = ReinterpretCastOp::with_type(builder, pointer, &slice, ty);
        builder.replace_op(op, &[new]);
    }
    Some(())
}

/// A memref with the pointer of `memref`, and the layout of `memref`.
fn metadata(builder: &mut Builder<'_>, memref: Value) -> Option<(Value, Layout)> {
    let (ty, op) = (xrcf_memref::type_of(builder, memref).clone(), memref.defining_op(builder));
    if let Some(cast) = op.and_then(|op| op.get::<ReinterpretCastOp>(builder)) {
        let Slice { offsets, sizes, strides } = cast.slice(builder);
        return Some((cast.source(builder), Layout { offset: offsets[0], sizes, strides }));
    }
    let rank = ty.shape.as_ref()?.len();
    let sizes: Option<Vec<Mixed>> =
        (0..rank).map(|dim| memref::known_size(builder, memref, dim)).collect();
    if let Some(sizes) = sizes.filter(|_| ty.layout.is_none()) {
        return Some((memref, Layout::contiguous(&mut Applies(builder), sizes)));
    }
    let parts = ExtractStridedMetadataOp::build()
        .source(memref)
        .insert(builder)
        .op()
        .results(builder)
        .to_vec();
    Some((parts[0], Layout::of_type(builder, &ty, |at| parts[at + 1].into())?))
}
