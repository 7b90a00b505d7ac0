//! Folds and canonical forms.

use xrcf_arith::ConstantOp;
use xrcf_core::interfaces::{EffectKind, ViewLike};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::DYNAMIC;
use xrcf_memref::index_value;
use xrcf_tensor::{CastOp, DimOp, ResultShapes, with_shape};

use crate::bufferizer::always_casts;
use crate::{AllocTensorOp, Bufferization, DeallocOp, ToBufferOp, ToTensorOp};

impl Canonicalize for Bufferization {
    fn patterns(patterns: &mut PatternSet) {
        patterns.add(static_allocation).add(dim_of_buffer).add(there_and_back).add(idle_conditions);
    }
}

impl Fold for ToTensorOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let inner: ToBufferOp = self.buffer(folder).defined_by(folder)?;
        let is_unchanged = inner.read_only(folder) || inner.next(folder) == Some(*self);
        let tensor = inner.tensor(folder);
        (is_unchanged && tensor.ty(folder) == self.result(folder).ty(folder)).then(|| tensor.into())
    }
}

/// Whether no other op changes the buffer that `op` has under `restrict`, or takes a view of it.
fn stays_unchanged(ir: &Ir, op: ToTensorOp) -> bool {
    const MOST_USERS: usize = 32;
    let only_reads = |user: Op| {
        user.cast::<dyn ViewLike>(ir).is_none()
            && !user.info(ir).flags().is_terminator()
            && user.has_only_effects(ir, |effect| effect.kind == EffectKind::Read)
    };
    let mut others = op.buffer(ir).users(ir).filter(|&user| user != *op);
    op.restrict(ir) && others.by_ref().take(MOST_USERS).all(only_reads) && others.next().is_none()
}

fn there_and_back(op: ToBufferOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner: ToTensorOp = op.tensor(rewriter).defined_by(rewriter)?;
    let (buffer, ty) = (inner.buffer(rewriter), op.buffer(rewriter).ty(rewriter));
    let is_last_use = inner.writable(rewriter)
        && inner.result(rewriter).has_one_use(rewriter)
        && inner.block(rewriter) == op.block(rewriter);
    let is_unwritten = op.read_only(rewriter)
        && (!inner.writable(rewriter) || inner.result(rewriter).has_one_use(rewriter));
    let is_same = (is_unwritten || is_last_use) && stays_unchanged(rewriter, inner);
    (is_same && always_casts(rewriter, buffer.ty(rewriter), ty)).then(|| {
        let buffer = xrcf_memref::CastOp::to(rewriter, buffer, ty);
        rewriter.replace_op(*op, &[buffer]);
    })
}

fn static_allocation(op: AllocTensorOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let ty = op.result(rewriter).ty(rewriter);
    let shape = ty.shape(rewriter).filter(|_| op.copy(rewriter).is_none())?;
    let known =
        |size: Mixed| size.constant(rewriter).filter(|&it| it >= 0).map_or(size, Mixed::from);
    let sizes: Vec<Mixed> =
        Mixed::join(op.dynamic_sizes(rewriter), shape).into_iter().map(known).collect();
    let (dynamic, new_shape) = Mixed::split(&sizes);
    (new_shape != shape && xrcf_tensor::fits_in_memory(&new_shape)).then_some(())?;
    let new = rewriter.clone_op(*op, &mut Default::default()).get::<AllocTensorOp>(rewriter)?;
    let (result, new_type) = (new.result(rewriter), with_shape(rewriter, ty, new_shape));
    new.set_dynamic_sizes(rewriter, &dynamic);
    result.set_type(rewriter, new_type);
    let result = CastOp::to(rewriter, result, ty);
    rewriter.replace_op(*op, &[result]);
    Some(())
}

fn dim_of_buffer(op: DimOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (source, dim) = (op.source(rewriter), op.constant_dim(rewriter)?);
    let producer = source.defining_op(rewriter)?;
    let is_ours = producer.is::<AllocTensorOp>(rewriter) || producer.is::<ToTensorOp>(rewriter);
    (is_ours && source.ty(rewriter).shape(rewriter)?[dim] == DYNAMIC).then_some(())?;
    let size = producer.cast::<dyn ResultShapes>(rewriter)?.result_size(rewriter, 0, dim)?;
    let size = index_value(rewriter, size);
    rewriter.replace_op(*op, &[size]);
    Some(())
}

/// Leaves out the buffers whose condition is false, and the op if none is left.
fn idle_conditions(op: DeallocOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let may_hold = |it: &Value| it.constant_bool(rewriter) != Some(false);
    let pairs = op.memrefs(rewriter).iter().copied().zip(op.conditions(rewriter).iter().copied());
    let (memrefs, conditions): (Vec<Value>, Vec<Value>) =
        pairs.filter(|it| may_hold(&it.1)).unzip();
    if memrefs.is_empty() {
        let (no, count) = (ConstantOp::int(rewriter, Type::I1, 0), op.retained(rewriter).len());
        rewriter.replace_op(*op, &vec![no; count]);
        return Some(());
    }
    (memrefs.len() < op.memrefs(rewriter).len()).then(|| {
        op.set_memrefs(rewriter, &memrefs);
        op.set_conditions(rewriter, &conditions);
    })
}
