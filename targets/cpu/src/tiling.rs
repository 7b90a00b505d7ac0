//! Cuts a structured op into a loop over smaller ones, on slices of its tensors or memrefs.

use xrcf_core::affine::{AffineExpr, AffineMap};
use xrcf_core::ir::OpSet;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice};
use xrcf_core::types::MemRefType;
use xrcf_linalg::{GenericOp, IndexOp, IteratorType, StructuredOp};
use xrcf_memref::{SubViewOp, index_value};
use xrcf_scf::{ForOp, Scf};
use xrcf_tensor::{CastOp, ExtractSliceOp, InsertSliceOp};

use crate::memory::is_memref;

/// Builds the work on one tile, and hands on the carried values.
type TileBody<'a> = dyn FnMut(&mut Builder<'_>, &[Span], Vec<Value>) -> Vec<Value> + 'a;

/// Cuts each structured op into `scf.for` loops around a smaller one.
///
/// Tiling a reduction other than the first changes the order of its terms.
#[pass(name = "linalg-tile", per_function, dialects(Scf, xrcf_linalg::Linalg))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tile {
    /// The size of a tile along each loop of an op. With 0, or without a size, a loop is not cut.
    pub tile_sizes: Vec<u32>,
    /// Gives the tiles at the edges loops of their own, so that the others have constant sizes.
    pub peel: bool,
    /// Computes in each tile just the part of a tensor that it needs, if nothing else uses that.
    pub fuse_producers: bool,
    /// Goes on in each tile with the elementwise ops that take up its result, unless a reduction is
    /// cut.
    pub fuse_consumers: bool,
}

/// No more ops than this are fused one into the next.
const LONGEST_CHAIN: usize = 16;

impl Pass for Tile {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let mut all: Vec<_> = op.walk_local(ir).filter_map(|op| StructuredOp::of(ir, op)).collect();
        let own: OpSet = all.iter().map(|it| it.op).collect();
        all.retain(|it| !it.op.ancestors(ir).any(|outer| outer != it.op && own.contains(outer)));
        // An op comes before those that it may take into its tiles.
        all.reverse();
        all.sort_by_key(|op| self.fuse_consumers && op.is_parallel());
        let mut gone = OpSet::default();
        for op in all.into_iter().map(|op| op.op) {
            if !gone.contains(op) {
                gone.extend(self.apply(ir, op));
            }
        }
        Ok(())
    }
}

/// Where a tile starts along one loop, and its size.
type Span = (Mixed, Mixed);

/// The making of the tiles of one op.
struct Tiler<'a> {
    options: &'a Tile,
    /// The op whose place the loops take.
    last: Op,
    /// The ops before the last that have to be computed in its tiles.
    chain: Vec<Op>,
    fused: OpSet,
}

impl Tile {
    /// Tiles one op, and returns the ops that have been replaced: none if `op` is not structured, if
    /// a memref has no strides, if no loop is cut, or if a result is indexed by `floordiv`, `mod` or
    /// backwards along a cut loop.
    pub fn apply(&self, ir: &mut Ir, op: Op) -> Vec<Op> {
        let Some(mut op) = StructuredOp::of(ir, op) else { return Vec::new() };
        let is_strided =
            |ty: Type| ty.get::<MemRefType>(ir).is_none_or(|it| it.strided_layout(ir).is_some());
        // Without a round, the indices need not be in bounds.
        if !op.op.operand_types(ir).all(is_strided) || op.static_sizes(ir).contains(&0) {
            return Vec::new();
        }
        let size = |dim: usize| self.tile_sizes.get(dim).map_or(0, |&size| size.into());
        let (mut sizes, mut chain): (Vec<i64>, _) =
            ((0..op.iterators.len()).map(size).collect(), Vec::new());
        let is_cut = |expr: &AffineExpr| {
            (0..).zip(&sizes).any(|(dim, size)| *size > 0 && expr.uses_dim(dim))
        };
        let mut indices = op.maps[op.inputs.len()..].iter().flat_map(AffineMap::results);
        if sizes.iter().all(|size| *size == 0)
            || indices.any(|it| is_cut(it) && start_of(it, sizes.len()).is_none())
        {
            return Vec::new();
        }
        while self.fuse_consumers
            && chain.len() < LONGEST_CHAIN
            && !cuts_reduction(&op, &sizes)
            && let Some(next) = consumer(ir, &op, &sizes)
        {
            chain.push(op.op);
            (op, sizes) = next;
        }

        let b = &mut Builder::before(ir, op.op);
        let mut tiler = Tiler { options: self, last: op.op, chain, fused: OpSet::default() };
        let spans: Vec<Span> =
            op.loop_sizes(b).into_iter().map(|size| (Mixed::Static(0), size)).collect();
        let source = |&init: &Value| tiler.first_value(b, &op, &sizes, init);
        let sources: Vec<_> = op.inits.iter().map(source).collect();
        let start = |(&init, source): (&Value, &Option<StructuredOp>)| {
            source.as_ref().map_or(init, |it| it.inits[0])
        };
        let carried =
            op.inits.iter().zip(&sources).map(start).filter(|&it| !is_memref(b, it)).collect();
        let results = self.loops(b, &sizes, spans, carried, &mut |b, spans, carried| {
            tiler.update(b, &op, &sources, spans, carried)
        });
        op.op.replace(ir, &results);
        let mut replaced = vec![op.op];
        let mut fused: Vec<_> = tiler.fused.iter().collect();
        while let Some(unused) = fused.iter().position(|op| op.is_unused(ir)) {
            replaced.push(fused.swap_remove(unused));
            replaced[replaced.len() - 1].erase(ir);
        }
        replaced
    }

    /// Writes a loop for each of the last `sizes.len()` spans that is cut.
    fn loops(
        &self,
        b: &mut Builder<'_>,
        sizes: &[i64],
        spans: Vec<Span>,
        carried: Vec<Value>,
        body: &mut TileBody<'_>,
    ) -> Vec<Value> {
        let Some((&step, inner)) = sizes.split_first() else { return body(b, &spans, carried) };
        let dim = spans.len() - sizes.len();
        let (zero, size) = spans[dim];
        if step == 0 {
            return self.loops(b, inner, spans, carried, body);
        }
        let whole = xrcf_affine::apply(b, &(AffineExpr::dim(0).floor_div(step) * step), &[size]);
        let pieces = match size.constant(b) {
            Some(size) if size % step == 0 => vec![(zero, whole, true)],
            Some(size) if size < step => vec![(zero, size.into(), false)],
            _ if self.peel => vec![(zero, whole, true), (whole, size, false)],
            _ => vec![(zero, size, false)],
        };
        pieces.into_iter().fold(carried, |carried, (from, to, is_full)| {
            let range = [from, to, step.into()].map(|bound| index_value(b, bound));
            ForOp::with_body(b, range, carried, |b, start, carried| {
                let left = AffineExpr::dim(0) - AffineExpr::dim(1);
                let length = match (from.constant(b), to.constant(b)) {
                    _ if is_full => step.into(),
                    (Some(from), Some(to)) if to - from < step => (to - from).into(),
                    _ => xrcf_affine::min(
                        b,
                        &AffineMap::new(2, 0, [step.into(), left]),
                        &[to, start.into()],
                    ),
                };
                let mut spans = spans.clone();
                spans[dim] = (start.into(), length);
                self.loops(b, inner, spans, carried, body)
            })
        })
    }
}

fn cuts_reduction(op: &StructuredOp, sizes: &[i64]) -> bool {
    op.iterators.iter().zip(sizes).any(|(kind, size)| *kind == IteratorType::Reduction && *size > 0)
}

/// The loop that goes along each dimension of the only result of `op`, if each has one of its own.
fn result_loops(ir: &Ir, op: &StructuredOp) -> Option<Vec<usize>> {
    let map = op
        .maps
        .last()
        .filter(|map| op.op.results(ir).len() == 1 && map.is_projected_permutation())?;
    map.dim_positions().filter(|_| op.op.is_effect_free(ir))
}

/// The elementwise op that alone takes up the result of `op`, with the same tiles as sizes of its own.
fn consumer(ir: &Ir, op: &StructuredOp, sizes: &[i64]) -> Option<(StructuredOp, Vec<i64>)> {
    let (loops, result) = (result_loops(ir, op)?, op.op.result(ir, 0));
    let only = result
        .uses(ir)
        .next()
        .filter(|it| result.has_one_use(ir) && it.op.block(ir) == op.op.block(ir))?;
    let next = StructuredOp::of(ir, only.op)
        .filter(|it| it.is_parallel() && only.index < it.inputs.len())?;
    let mut written = next.maps[next.inputs.len()..].iter();
    (written.all(AffineMap::is_permutation) && next.maps[only.index].is_permutation())
        .then_some(())?;
    let mut own = vec![0; loops.len()];
    for (theirs, ours) in next.maps[only.index].dim_positions()?.into_iter().zip(loops) {
        own[theirs] = sizes[ours];
    }
    Some((next, own))
}

/// The constant term of an index that never falls as a loop goes on. The first point of a tile then
/// has the first element of a slice, and the last point the last.
fn start_of(index: &AffineExpr, loop_count: usize) -> Option<i64> {
    let (factors, constant) = index.linear_terms(loop_count as u32)?;
    factors.iter().all(|factor| *factor >= 0).then_some(constant)
}

/// What a tile needs of one operand.
struct Part {
    slice: Slice,
    /// From the points of the tile to the elements of the slice.
    map: AffineMap,
    /// False if no map can say that: `(start + i) mod 3` is not `start mod 3 + i mod 3`.
    is_exact: bool,
}

impl Part {
    fn of(b: &mut Builder<'_>, operand: Value, map: &AffineMap, spans: &[Span]) -> Part {
        let (starts, lengths): (Vec<_>, Vec<_>) = spans.iter().copied().unzip();
        let last: Vec<_> = (0..spans.len() as u32).map(|dim| AffineExpr::dim(dim) - 1).collect();
        let (mut offsets, mut sizes, mut results, mut is_exact) =
            (Vec::new(), Vec::new(), Vec::new(), true);
        for (dim, index) in map.results().iter().enumerate() {
            let is_moved = (0..)
                .zip(&starts)
                .any(|(it, start)| index.uses_dim(it) && *start != Mixed::Static(0));
            match start_of(index, spans.len()).filter(|_| is_moved || index.as_dim().is_some()) {
                Some(constant) => {
                    offsets.push(xrcf_affine::apply(b, index, &starts));
                    let length = index.replace(&last, &[]) + (1 - constant);
                    sizes.push(xrcf_affine::apply(b, &length, &lengths));
                    results.push((index.clone() - constant).simplified());
                }
                None => {
                    offsets.push(Mixed::Static(0));
                    sizes.push(xrcf_tensor::dim(b, operand, dim));
                    // The body reads the right element by itself, so any valid one will do.
                    results.push(if is_moved { AffineExpr::constant(0) } else { index.clone() });
                    is_exact &= !is_moved;
                }
            }
        }
        Part {
            slice: Slice::unit_strides(offsets, sizes),
            map: map.with_results(results),
            is_exact,
        }
    }
}

fn slice_of(b: &mut Builder<'_>, whole: Value, slice: &Slice) -> Value {
    match xrcf_tensor::rank_of(b, whole) {
        0 => whole,
        _ if is_memref(b, whole) => SubViewOp::of(b, whole, slice),
        _ => ExtractSliceOp::of(b, whole, slice),
    }
}

impl Tiler<'_> {
    /// The op that makes `tensor`, if the tiles are to compute it themselves.
    fn producer(&self, ir: &Ir, tensor: Value) -> Option<StructuredOp> {
        let op = StructuredOp::of(ir, tensor.defining_op(ir)?)?;
        // In unreachable code a producer can depend on the very op that is being tiled.
        if op.op.operands(ir).iter().any(|it| it.defining_op(ir) == Some(self.last)) {
            return None;
        }
        // The tiles are not among its users, so each of them gets the same answer.
        let is_short = self.fused.contains(op.op) || self.fused.len() < LONGEST_CHAIN;
        let is_wanted = self.options.fuse_producers && tensor.has_one_use(ir) && is_short;
        result_loops(ir, &op).filter(|_| is_wanted || self.chain.contains(&op.op)).map(|_| op)
    }

    /// The op that makes an initial value of `op`, if each element is in just one tile, which can
    /// then start by computing it.
    fn first_value(
        &self,
        ir: &Ir,
        op: &StructuredOp,
        sizes: &[i64],
        init: Value,
    ) -> Option<StructuredOp> {
        let covers = |map: &AffineMap| {
            let picked = map.dim_positions().filter(|_| map.is_projected_permutation());
            picked.is_some_and(|picked| {
                (0..sizes.len()).all(|it| sizes[it] == 0 || picked.contains(&it))
            })
        };
        self.producer(ir, init).filter(|_| op.maps[op.inputs.len()..].iter().all(covers))
    }

    /// Computes one tile, and puts it into the `carried` tensors.
    fn update(
        &mut self,
        b: &mut Builder<'_>,
        op: &StructuredOp,
        sources: &[Option<StructuredOp>],
        spans: &[Span],
        carried: Vec<Value>,
    ) -> Vec<Value> {
        let (mut slices, mut inits) = (Vec::new(), Vec::new());
        for (number, source) in sources.iter().enumerate() {
            let whole = carried.get(number).copied().unwrap_or(op.inits[number]);
            let slice = Part::of(b, whole, &op.maps[op.inputs.len() + number], spans).slice;
            let init = slice_of(b, whole, &slice);
            inits.push(source.as_ref().map_or(init, |it| self.produce(b, it, &slice, init)));
            slices.push(slice);
        }
        let tiles = self.compute(b, op, spans, &inits);
        let updates = tiles.into_iter().zip(carried).zip(&slices);
        updates.map(|((tile, whole), slice)| InsertSliceOp::of(b, tile, whole, slice)).collect()
    }

    /// A slice of the result of `op`, computed into `init`.
    fn produce(
        &mut self,
        b: &mut Builder<'_>,
        op: &StructuredOp,
        slice: &Slice,
        init: Value,
    ) -> Value {
        self.fused.insert(op.op);
        let mut spans: Vec<Span> =
            op.loop_sizes(b).into_iter().map(|size| (Mixed::Static(0), size)).collect();
        for (dim, own) in result_loops(b, op).into_iter().flatten().enumerate() {
            spans[own] = (slice.offsets[dim], slice.sizes[dim]);
        }
        let (tile, ty) = (self.compute(b, op, &spans, &[init])[0], init.ty(b));
        CastOp::to(b, tile, ty)
    }

    /// A slice of an operand: cut out of it, or computed.
    fn operand(&mut self, b: &mut Builder<'_>, whole: Value, slice: &Slice) -> Value {
        let Some(producer) = self.producer(b, whole) else { return slice_of(b, whole, slice) };
        self.fused.insert(producer.op);
        let init = self.operand(b, producer.inits[0], slice);
        self.produce(b, &producer, slice, init)
    }

    /// `op` for the points in `spans`, with the slices `inits` of its own.
    fn compute(
        &mut self,
        b: &mut Builder<'_>,
        op: &StructuredOp,
        spans: &[Span],
        inits: &[Value],
    ) -> Vec<Value> {
        let operands = op.operands();
        let parts: Vec<_> =
            operands.iter().zip(&op.maps).map(|(&it, map)| Part::of(b, it, map, spans)).collect();
        let input = |(&whole, part): (&Value, &Part)| match part.is_exact {
            true => self.operand(b, whole, &part.slice),
            false => slice_of(b, whole, &part.slice),
        };
        let inputs: Vec<_> = op.inputs.iter().zip(&parts).map(input).collect();
        let maps: Vec<_> = parts.iter().map(|part| part.map.clone()).collect();
        if maps == op.maps && !op.uses_index(b) && parts.iter().all(|part| part.is_exact) {
            return op.clone_with(b, &[&inputs, inits].concat()).results(b).to_vec();
        }
        let tile = GenericOp::with_body(b, &inputs, inits, &maps, &op.iterators, |b, arguments| {
            let sum = AffineExpr::dim(0) + AffineExpr::dim(1);
            let place = |(dim, span): (i64, &Span)| {
                let within = IndexOp::build().dim(dim).create(b);
                xrcf_affine::apply(b, &sum, &[span.0, within.into()])
            };
            let point: Vec<_> = (0..).zip(spans).map(place).collect();
            let mut arguments = arguments.to_vec();
            for (number, _) in parts.iter().enumerate().filter(|(_, part)| !part.is_exact) {
                let indices = xrcf_affine::apply_map(b, &op.maps[number], &point);
                let indices: Vec<_> = indices.into_iter().map(|it| index_value(b, it)).collect();
                arguments[number] = match is_memref(b, operands[number]) {
                    true => xrcf_memref::LoadOp::create(b, (operands[number], &indices)),
                    false => xrcf_tensor::ExtractOp::create(b, (operands[number], &indices)),
                };
            }
            let point: Vec<_> = point.into_iter().map(|it| index_value(b, it)).collect();
            op.inline_payload(b, &arguments, &point)
        });
        (*tile).results(b).to_vec()
    }
}
