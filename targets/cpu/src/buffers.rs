//! Makes fewer allocations.

use xrcf_arith::{CmpIOp, ConstantOp, SelectOp};
use xrcf_core::ir::{BlockSet, OpMap};
use xrcf_core::prelude::*;
use xrcf_core::types::MemRefType;
use xrcf_memref::{AllocOp, DeallocOp, MemRef, ViewOp};

use crate::accumulators::{has_rounds, may_have_no_round};
use crate::memory::{ALIGNMENT, accessors, align, ancestor_in, element_size};

/// The op that frees the buffer of `alloc`, if there is just one, and it is in the same block.
fn paired_free(ir: &Ir, alloc: Op) -> Option<Op> {
    let mut frees = alloc.result(ir, 0).users(ir).filter(|user| user.is::<DeallocOp>(ir));
    frees.next().filter(|free| free.block(ir) == alloc.block(ir) && frees.next().is_none())
}

/// Moves the buffers that each round of `repeated` allocates and frees, always of the same size, to
/// around the loop. Does nothing unless it is an `scf.for`, whose rounds come one after the other.
pub fn hoist_allocations(ir: &mut Ir, repeated: Op) {
    let Some(looping) = repeated.get::<xrcf_scf::ForOp>(ir) else { return };
    let body = looping.body_block(ir);
    let is_invariant =
        |ir: &Ir, op: Op| op.operands(ir).iter().all(|it| it.block(ir) != Some(body));
    let ops: Vec<Op> = body.ops(ir).collect();
    let Some(last) = ops.iter().rposition(|op| op.is::<AllocOp>(ir)) else { return };
    let may_skip = may_have_no_round(ir, looping);
    for &op in &ops[..=last] {
        // These are what an inner loop leaves before a buffer.
        let is_size = op.is::<ConstantOp>(ir) || op.is::<CmpIOp>(ir) || op.is::<SelectOp>(ir);
        let free = op.get::<AllocOp>(ir).and_then(|_| paired_free(ir, op));
        if (is_size || free.is_some()) && is_invariant(ir, op) {
            op.move_to(ir, InsertPoint::Before(repeated));
            let Some(free) = free else { continue };
            free.move_to(ir, InsertPoint::After(repeated));
            if may_skip && !op.operands(ir).is_empty() {
                empty_unless_used(&mut Builder::before(ir, op), op, looping);
            }
        }
    }
}

/// Gives `alloc` sizes of 0 if the loop has no round, since its own may then be negative or huge.
fn empty_unless_used(b: &mut Builder<'_>, alloc: Op, repeated: xrcf_scf::ForOp) {
    let (runs, zero) = (has_rounds(b, repeated), ConstantOp::int(b, Type::INDEX, 0));
    for index in 0..alloc.operands(b).len() {
        let size = SelectOp::create(b, (runs, alloc.operand(b, index), zero));
        alloc.set_operand(b, index, size);
    }
}

/// Moves out of each `scf.for` the buffers that every round allocates and frees.
#[pass(name = "buffer-loop-hoisting", per_function)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HoistAllocations;

impl Pass for HoistAllocations {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let loops: Vec<_> = op.walk_local(ir).filter(|op| op.is::<xrcf_scf::ForOp>(ir)).collect();
        loops.into_iter().rev().for_each(|repeated| hoist_allocations(ir, repeated));
        Ok(())
    }
}

/// Puts the buffers of constant size that a block allocates and frees into one allocation. Those that
/// are not in use at the same time share memory, which then stays mapped and in the caches.
#[pass(name = "pool-allocations", per_function, dialects(MemRef))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PoolAllocations;

impl Pass for PoolAllocations {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let holders =
            op.walk_local(ir).filter(|op| op.is::<AllocOp>(ir)).filter_map(|op| op.block(ir));
        for block in holders.collect::<BlockSet>() {
            pool_allocations(ir, block);
        }
        Ok(())
    }
}

struct Buffer {
    alloc: Op,
    free: Op,
    bytes: i64,
    /// The places in the block of its first and last use.
    first: usize,
    last: usize,
}

/// Larger buffers are left alone, so that no sum of sizes overflows.
const MOST_BYTES: i64 = 1 << 32;

/// Each buffer is placed among at most this many others, which keeps the pass linear.
const MOST_LIVE: usize = 256;

impl Buffer {
    fn of(ir: &Ir, alloc: Op, places: &OpMap<usize>) -> Option<Buffer> {
        let (value, block) = (alloc.result(ir, 0), alloc.block(ir)?);
        let ty = value.ty(ir).get::<MemRefType>(ir)?;
        let alignment = alloc.attr(ir, "alignment").and_then(|it| it.as_i64(ir)).unwrap_or(1);
        (ty.layout.is_none() && ty.memory_space.is_none() && alignment <= ALIGNMENT)
            .then_some(())?;
        let count = i64::try_from(value.ty(ir).element_count(ir)?).ok()?;
        let bytes =
            count.checked_mul(element_size(ir, ty.element)?).filter(|it| *it <= MOST_BYTES)?;
        let free = paired_free(ir, alloc)?;
        let place = |op: Op| places.get(ancestor_in(ir, op, block)?).copied();
        let uses = accessors(ir, value).and_then(|users| {
            users.into_iter().filter(|&user| user != free).map(place).collect::<Option<Vec<_>>>()
        });
        // If a use cannot be traced, the buffer is in use for all its life.
        let uses =
            uses.filter(|uses| !uses.is_empty()).unwrap_or(vec![place(alloc)?, place(free)?]);
        let (first, last) = (*uses.iter().min()?, *uses.iter().max()?);
        let bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        Some(Buffer { alloc, free, bytes, first, last })
    }
}

/// What [`PoolAllocations`] does for one block.
pub fn pool_allocations(ir: &mut Ir, block: Block) {
    let places: OpMap<usize> = block.ops(ir).zip(0..).collect();
    let allocs = block.ops(ir).filter(|op| op.is::<AllocOp>(ir));
    let mut buffers: Vec<_> = allocs.filter_map(|alloc| Buffer::of(ir, alloc, &places)).collect();
    buffers.sort_by_key(|buffer| buffer.first);

    // Each goes into the first gap among those that are still in use, which are kept by offset.
    let (mut live, mut placed) = (Vec::<(i64, &Buffer)>::new(), Vec::new());
    for buffer in &buffers {
        live.retain(|(_, other)| other.last >= buffer.first);
        let (mut offset, mut at) = (0, 0);
        while let Some((start, other)) = live.get(at).filter(|it| it.0 - offset < buffer.bytes) {
            (offset, at) = (start + other.bytes, at + 1);
        }
        if live.len() < MOST_LIVE {
            live.insert(at, (offset, buffer));
            placed.push((offset, buffer));
        }
    }
    let place = |op: &Op| places.get(*op).copied();
    let first = placed.iter().map(|it| it.1.alloc).min_by_key(place);
    let last = placed.iter().map(|it| it.1.free).max_by_key(place);
    let Some((first, last)) = first.zip(last).filter(|_| placed.len() > 1) else { return };

    let size = placed.iter().map(|(offset, buffer)| offset + buffer.bytes).max().unwrap_or(0);
    let ty = MemRefType::new([size], Type::I8).intern(ir);
    let b = &mut Builder::before(ir, first);
    let pool = AllocOp::of(b, ty, &[]);
    align(b, pool);
    DeallocOp::create(&mut b.at(InsertPoint::After(last)), pool);
    for (offset, buffer) in placed {
        b.set_point(InsertPoint::Before(buffer.alloc));
        let (offset, ty) =
            (ConstantOp::int(b, Type::INDEX, offset), buffer.alloc.result(b, 0).ty(b));
        let view = ViewOp::create(b, (pool, offset, [] as [Value; 0], ty));
        buffer.free.erase(b);
        buffer.alloc.replace(b, &[view]);
    }
}
