//! What has to happen while the control flow is still structured.

use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice};
use xrcf_core::types::MemRefType;
use xrcf_memref::{self as memref, Layout, index_value, type_of};

use super::ops::{PopOp, StackTopOp};
use crate::scalar::Scalar;

/// Whether any function of `root` has to do with memrefs. Fails at one that WebAssembly cannot hold.
pub(crate) fn has_memrefs(ir: &Ir, root: Op) -> Result<bool> {
    let mut found = false;
    for op in root.walk(ir) {
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let signature =
            op.cast::<dyn CallableOp>(ir).map_or((&[][..], &[][..]), |it| it.signature(ir));
        let declared = signature.0.iter().chain(signature.1).copied();
        for ty in op
            .result_types(ir)
            .chain(blocks.flat_map(|block| block.argument_types(ir)))
            .chain(declared)
        {
            let Some(memref) = ty.get::<MemRefType>(ir) else { continue };
            let shown = ty.display(ir);
            ensure!(
                memref.strided_layout(ir).is_some(),
                op,
                ir,
                "uses '{shown}', but in WebAssembly a memref needs a rank and strides"
            );
            Scalar::of(ir, op, memref.element)?;
            found = true;
        }
    }
    Ok(found)
}

/// Rewrites the ops that are simpler with regions than with blocks: scopes, atomic updates, which
/// no other thread can disturb, and copies that need loops.
pub(crate) fn expand_to_scf(ir: &mut Ir, root: Op) {
    let is_ours = |op: &Op| op.info(ir).dialect() == Some(memref::MemRef::info());
    for op in root.walk(ir).filter(is_ours).collect::<Vec<_>>() {
        if !op.is_alive(ir) {
            continue;
        }
        let builder = &mut Builder::before(ir, op);
        if op.is::<memref::AllocaScopeOp>(builder) {
            let top = StackTopOp::build().insert(builder).top(builder);
            let results = run_region(builder, op, &[]);
            PopOp::create(builder, top);
            builder.replace_op(op, &results);
        } else if let Some(atomic) = op.get::<memref::AtomicRMWOp>(builder) {
            let (kind, value) = (atomic.kind(builder), atomic.value(builder));
            update(builder, op, 1, |builder, old| kind.combine(builder, old, value));
        } else if op.is::<memref::GenericAtomicRMWOp>(builder) {
            update(builder, op, 0, |builder, old| run_region(builder, op, &[old])[0]);
        } else if let Some(copy) = op.get::<memref::CopyOp>(builder) {
            split_copy(builder, copy);
        }
    }
}

/// Moves the region of `op` into an `scf.execute_region`, and returns the results of that.
fn run_region(builder: &mut Builder<'_>, op: Op, arguments: &[Value]) -> Vec<Value> {
    let types: Vec<Type> = op.result_types(builder).collect();
    let (old, new) =
        (op.region(builder, 0), xrcf_scf::ExecuteRegionOp::build().results(types).insert(builder));
    let ends: Vec<Op> = old.blocks(builder).filter_map(|block| block.last_op(builder)).collect();
    for end in ends {
        if end.info(builder).flags().is_return_like() {
            end.set_kind(builder, xrcf_scf::YieldOp::info(), &[]);
        }
    }
    if let Some(entry) = old.entry(builder) {
        for (at, value) in arguments.iter().enumerate() {
            entry.argument(builder, at).replace_all_uses(builder, *value);
        }
        entry.erase_arguments(builder, |_| true);
    }
    let body = new.body(builder);
    body.clear(builder);
    old.move_blocks(builder, BlockPoint::End(body));
    new.results(builder).to_vec()
}

/// Replaces an atomic `op`, whose operand `at` is the memref, by a load and a store.
fn update(
    builder: &mut Builder<'_>,
    op: Op,
    at: usize,
    change: impl FnOnce(&mut Builder<'_>, Value) -> Value,
) {
    let (target, indices) = (op.operand(builder, at), op.operands(builder)[at + 1..].to_vec());
    let old = memref::LoadOp::create(builder, (target, &indices));
    let new = change(builder, old);
    memref::StoreOp::create(builder, (new, target, &indices));
    builder.replace_op(op, &[old]);
}

/// Turns a copy into loops around one whose elements follow each other.
fn split_copy(builder: &mut Builder<'_>, copy: memref::CopyOp) -> Option<()> {
    let sides = [copy.source(builder), copy.target(builder)];
    let types = sides.map(|side| type_of(builder, side).clone());
    let unknown = |ty| Layout::of_type(builder, ty, |_| sides[0].into());
    let (_, loops) =
        Layout::plan_copy([&unknown(&types[0])?, &unknown(&types[1])?], types.each_ref());
    (loops > 0).then_some(())?;
    let (sizes, [zero, one]) =
        (memref::sizes(builder, sides[0]), [0, 1].map(|it| index_value(builder, it)));
    let ranges: Vec<_> =
        sizes[..loops].iter().map(|size| [zero, index_value(builder, *size), one]).collect();
    xrcf_scf::ForOp::nest(builder, &ranges, (), |builder, counters, ()| {
        if loops == sizes.len() {
            let value = memref::LoadOp::create(builder, (sides[0], counters));
            memref::StoreOp::create(builder, (value, sides[1], counters));
            return;
        }
        let mut row = Slice::unit_strides(vec![Mixed::Static(0); sizes.len()], &*sizes);
        for (dim, counter) in counters.iter().enumerate() {
            (row.offsets[dim], row.sizes[dim]) = (Mixed::Dynamic(*counter), Mixed::Static(1));
        }
        let [source, target] = sides.map(|side| memref::SubViewOp::of(builder, side, &row));
        memref::CopyOp::create(builder, (source, target));
    });
    builder.erase_op(*copy);
    Some(())
}
