//! Builds the sizes of memrefs.

pub use xrcf_arith::index_value;
use xrcf_core::ir::AsBuilder;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::DYNAMIC;

use crate::ops::*;

/// The size of one dimension of a memref that has a rank.
pub fn dim<'ir>(builder: &mut impl AsBuilder<'ir>, memref: Value, position: usize) -> Mixed {
    let builder = builder.as_builder();
    known_size(builder, memref, position).unwrap_or_else(|| {
        let position = index_value(builder, position as i64);
        DimOp::create(builder, (memref, position)).into()
    })
}

/// The size of one dimension, if the type has it or the op that makes `memref` takes it.
pub fn known_size(ir: &Ir, memref: Value, position: usize) -> Option<Mixed> {
    let shape = memref.ty(ir).shape(ir)?;
    if *shape.get(position)? != DYNAMIC {
        return Some(shape[position].into());
    }
    let op = memref.defining_op(ir)?;
    let sizes = if op.is::<AllocOp>(ir) || op.is::<AllocaOp>(ir) {
        Mixed::join(op.operands(ir), shape)
    } else if let Some(view) = op.get::<ViewOp>(ir) {
        Mixed::join(view.sizes(ir), shape)
    } else if let Some(view) = op.get::<SubViewOp>(ir) {
        kept(&view.slice(ir).sizes, &view.dropped_dims(ir))
    } else if let Some(cast) = op.get::<ReinterpretCastOp>(ir) {
        cast.slice(ir).sizes
    } else {
        let size = *op.get::<CastOp>(ir)?.source(ir).ty(ir).shape(ir)?.get(position)?;
        return (size != DYNAMIC).then_some(size.into());
    };
    Some(sizes[position])
}

/// The size of each dimension of a memref that has a rank.
pub fn sizes<'ir>(builder: &mut impl AsBuilder<'ir>, memref: Value) -> Vec<Mixed> {
    let builder = builder.as_builder();
    (0..shape_of(builder, memref).len()).map(|position| dim(builder, memref, position)).collect()
}
