//! The folds and the canonical forms. They move what is known at compile time into types, and casts
//! towards the ops that do not need them.

mod reshapes;
mod views;

use xrcf_core::for_ops;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::MemRefType;

use crate::ops::*;
use crate::{Layout, MemRef, index_value, known_size};

impl Canonicalize for MemRef {
    fn patterns(patterns: &mut PatternSet) {
        patterns
            .add(|op: AllocOp, rewriter| {
                erase_unread(*op, rewriter) || static_sizes(*op, rewriter, 0).is_some()
            })
            .add(|op: AllocaOp, rewriter| {
                erase_unread(*op, rewriter) || static_sizes(*op, rewriter, 0).is_some()
            })
            .add(|op: ViewOp, rewriter| static_sizes(*op, rewriter, 2))
            .add(inline_scope)
            .add(needless_copy)
            .add(dim_of_reshape)
            .add(constant_metadata);
        views::patterns(patterns);
        reshapes::patterns(patterns);
    }
}

/// What `value` is a cast of, if the type of that says at least as much.
fn cast_source(ir: &Ir, value: Value) -> Option<Value> {
    let cast = value.defined_by::<CastOp>(ir)?;
    cast.only_forgets(ir)?.then(|| cast.source(ir))
}

/// A fold that lets `op` use the source of each `memref.cast` among its operands from `first` on,
/// if that has a rank. The op has to be valid for any sizes and layout.
pub fn skip_casts(ir: &Ir, op: Op, first: usize) -> Option<Folded> {
    let source = |value: Value| {
        Some(value.defined_by::<CastOp>(ir)?.source(ir)).filter(|it| it.ty(ir).shape(ir).is_some())
    };
    replace_operands(ir, op, first, source)
}

fn replace_operands(
    ir: &Ir,
    op: Op,
    first: usize,
    new: impl Fn(Value) -> Option<Value>,
) -> Option<Folded> {
    op.operands(ir)[first..].iter().find_map(|value| new(*value))?;
    let mut state = OpState::of(ir, op);
    state.operands[first..].iter_mut().for_each(|value| *value = new(*value).unwrap_or(*value));
    Some(Folded::in_place(state))
}

/// Replaces `op` by `value`, cast to the type of its result.
fn replace_by_cast(op: Op, rewriter: &mut Rewriter<'_>, value: Value) {
    let ty = op.result(rewriter, 0).ty(rewriter);
    let value = CastOp::to(rewriter, value, ty);
    rewriter.replace_op(op, &[value]);
}

#[for_ops(LoadOp, PrefetchOp, DeallocOp, AtomicRMWOp, DmaStartOp, DmaWaitOp)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        skip_casts(folder, *self, 0)
    }
}

impl Fold for StoreOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        skip_casts(folder, *self, 1)
    }
}

impl Fold for CopyOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        // Two sizes that differ are undefined behind casts, but invalid without them.
        let shape = |value| cast_source(folder, value).unwrap_or(value).ty(folder).shape(folder);
        let shapes = shape(self.source(folder)).zip(shape(self.target(folder)));
        shapes.is_none_or(|(a, b)| xrcf_core::shapes::shapes_agree(a, b)).then_some(())?;
        replace_operands(folder, *self, 0, |value| cast_source(folder, value))
    }
}

impl Fold for CastOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (source, ty) = (self.source(folder), self.dest(folder).ty(folder));
        if source.ty(folder) == ty {
            return Some(source.into());
        }
        let first = source.defined_by::<CastOp>(folder)?.source(folder);
        CastOp::is_compatible(folder, first.ty(folder), ty).then_some(())?;
        replace_operands(folder, *self, 0, |_| Some(first))
    }
}

impl Fold for MemorySpaceCastOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        if self.source(folder).ty(folder) == self.dest(folder).ty(folder) {
            return Some(self.source(folder).into());
        }
        replace_operands(folder, *self, 0, |value| {
            Some(value.defined_by::<Self>(folder)?.source(folder))
        })
    }
}

impl Fold for AssumeAlignmentOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let earlier: Self = self.memref(folder).defined_by(folder)?;
        (earlier.alignment(folder) >= self.alignment(folder)).then(|| self.memref(folder).into())
    }
}

impl Fold for RankOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let rank = self.memref(folder).ty(folder).shape(folder)?.len();
        Some(Attribute::int(folder, Type::INDEX, rank as i64).into())
    }
}

impl Fold for DimOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (source, position) = (self.source(folder), folder.constant(self.index(folder)));
        match position
            .and_then(|at| known_size(folder, source, at.as_i64(folder)?.try_into().ok()?))
        {
            Some(Mixed::Static(size)) => Some(Attribute::int(folder, Type::INDEX, size).into()),
            Some(Mixed::Dynamic(size)) => Some(size.into()),
            None => {
                let earlier = source.defined_by::<CastOp>(folder)?.source(folder);
                skip_casts(folder, *self, 0)
                    .filter(|_| earlier.ty(folder).shape(folder) != Some(&[]))
            }
        }
    }
}

impl Fold for ExtractStridedMetadataOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        replace_operands(folder, *self, 0, |value| cast_source(folder, value))
    }
}

fn constant_metadata(op: ExtractStridedMetadataOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let results = op.op().results(rewriter)[1..].to_vec();
    let known =
        Layout::of_type(rewriter, type_of(rewriter, op.source(rewriter)), |at| results[at].into())?;
    let is_new = |(result, known): &(Value, Mixed)| {
        known.as_value().is_none() && !result.is_unused(rewriter)
    };
    let constants: Vec<_> = results.iter().copied().zip(known.to_list()).filter(is_new).collect();
    for &(result, known) in &constants {
        let constant = index_value(rewriter, known);
        result.replace_all_uses(rewriter, constant);
    }
    (!constants.is_empty()).then_some(())
}

/// Erases an allocation that is only written to and freed.
fn erase_unread(op: Op, rewriter: &mut Rewriter<'_>) -> bool {
    let memref = op.result(rewriter, 0);
    let is_blind = |user: Op| {
        user.is::<DeallocOp>(rewriter)
            || user.get::<StoreOp>(rewriter).is_some_and(|it| it.value(rewriter) != memref)
    };
    if !memref.users(rewriter).all(is_blind) {
        return false;
    }
    memref.users(rewriter).collect::<Vec<_>>().into_iter().for_each(|user| rewriter.erase_op(user));
    rewriter.erase_op(op);
    true
}

/// Moves the constants among the sizes of an allocation or a view, which are its operands from
/// `first` on, into its type.
fn static_sizes(op: Op, rewriter: &mut Rewriter<'_>, first: usize) -> Option<()> {
    let (result, operands) = (op.result(rewriter, 0), op.operands(rewriter));
    let old = shape_of(rewriter, result);
    let natural =
        |size: Mixed| Some(size.folded(rewriter)).filter(|it| it.to_static() >= 0).unwrap_or(size);
    let (sizes, shape) = Mixed::split(
        &Mixed::join(&operands[first..], old).into_iter().map(natural).collect::<Vec<_>>(),
    );
    (shape != old).then_some(())?;
    let symbols = operands[first + dynamic_count(old)..].to_vec();
    let ty = MemRefType { shape: Some(shape), ..*type_of(rewriter, result) };
    // A lowering would refuse a type that no machine has room for, even if the op never runs.
    Layout::least_extent(rewriter, &ty).filter(|count| *count < 1 << 48)?;
    let ty = ty.intern(rewriter);
    let alignment = op.attr(rewriter, "alignment").and_then(|it| it.as_i64(rewriter));
    let new = if let Some(view) = op.get::<ViewOp>(rewriter) {
        let fields = (view.source(rewriter), view.byte_shift(rewriter), sizes, ty);
        ViewOp::create(rewriter, fields)
    } else if op.is::<AllocOp>(rewriter) {
        AllocOp::build()
            .dynamic_sizes(sizes)
            .symbols(symbols)
            .alignment(alignment)
            .memref(ty)
            .insert(rewriter)
            .memref(rewriter)
    } else {
        AllocaOp::build()
            .dynamic_sizes(sizes)
            .symbols(symbols)
            .alignment(alignment)
            .memref(ty)
            .insert(rewriter)
            .memref(rewriter)
    };
    let attrs = op.discardable(rewriter);
    new.defining_op(rewriter)?.set_discardable(rewriter, attrs);
    replace_by_cast(op, rewriter, new);
    Some(())
}

/// Inlines a scope in which nothing can take from the stack.
fn inline_scope(scope: AllocaScopeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let ir: &Ir = rewriter;
    let may_use_stack = |op: Op| match op.cast::<dyn MemoryEffects>(ir) {
        // Its descriptor lies on the stack.
        _ if op.result_types(ir).any(|ty| ty.is::<MemRefType>(ir) && ty.is_unranked(ir)) => true,
        _ if op.is::<AllocOp>(ir) || op.is::<ReallocOp>(ir) => false,
        Some(op) => op.effects(ir).iter().any(|effect| effect.kind == EffectKind::Allocate),
        None => op.info(ir).dialect().is_none(),
    };
    let block = scope.body(ir).single_block(ir).filter(|_| !scope.walk(ir).any(may_use_stack))?;
    block.last_op(ir)?.get::<AllocaScopeReturnOp>(ir)?;
    let body = scope.body(ir);
    rewriter.replace_op_by_region(*scope, body, &[]);
    Some(())
}

fn needless_copy(copy: CopyOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let [source, target] = [copy.source(rewriter), copy.target(rewriter)];
    let is_empty =
        |value: Value| value.ty(rewriter).shape(rewriter).is_some_and(|shape| shape.contains(&0));
    (source == target || is_empty(source) || is_empty(target)).then(|| rewriter.erase_op(*copy))
}

/// A size of a reshape is in its shape, at least until something writes to that.
fn dim_of_reshape(dim: DimOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (reshape, index) =
        (dim.source(rewriter).defined_by::<ReshapeOp>(rewriter)?, dim.index(rewriter));
    // The load must run only if the `dim` would, so nothing between them may end the program.
    let goes_on = |op: Op| op.has_only_effects(rewriter, |effect| effect.on.is_some());
    let mut before = std::iter::successors(dim.prev(rewriter), |op| op.prev(rewriter)).take(256);
    (before.find(|&op| op == *reshape || !goes_on(op))? == *reshape).then_some(())?;
    let is_later =
        |op: Op| op.block(rewriter) == reshape.block(rewriter) && !op.is_before(rewriter, *reshape);
    (!index.defining_op(rewriter).is_some_and(is_later)).then_some(())?;
    rewriter.set_point(InsertPoint::Before(*reshape));
    let shape = reshape.shape(rewriter);
    let mut size = LoadOp::create(rewriter, (shape, [index]));
    if !size.ty(rewriter).is_index() {
        size = xrcf_arith::IndexCastOp::create(rewriter, (size, Type::INDEX));
    }
    rewriter.replace_op(*dim, &[size]);
    Some(())
}
