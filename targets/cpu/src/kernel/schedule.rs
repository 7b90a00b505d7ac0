//! Chooses a kernel's register tile and the order of its loops, by estimating the cycles of each
//! choice.

use xrcf_core::prelude::*;
use xrcf_core::types::DYNAMIC;

use super::packing::Constants;
use super::{Access, Kernel, Vectorize};
use crate::memory::element_size;

/// What a size that is not known is taken to be.
const LIKELY_SIZE: i64 = 256;

/// The vector operations that must not depend on each other, to keep a processor busy.
const IN_FLIGHT: f64 = 8.0;

/// The cycles until the next vector of a long stream has come from beyond the first cache.
const FETCH: f64 = 2.5;

/// An operand is packed at run time only if each element is then read this often.
const LEAST_REUSE: f64 = 16.0;

/// The bytes that can be expected to stay in the caches of one core.
const CACHE: f64 = 1024.0 * 1024.0;

/// The side of a block that is transposed while it is in the first cache.
const TRANSPOSED_BLOCK: i64 = 32;

/// The points that are computed at once, in registers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    /// The dimension along which vectors lie. A reduction only if its terms can be reordered.
    pub columns: Option<usize>,
    /// The elements of a vector.
    pub lanes: i64,
    /// A multiple of `lanes`.
    pub width: i64,
    /// The dimension along which the vectors are repeated.
    pub rows: Option<usize>,
    pub height: i64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Packing {
    pub access: usize,
    pub is_constant: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Schedule {
    pub tile: Tile,
    pub packing: Option<Packing>,
    /// The outermost loops, each with its step. They cut the dimensions into blocks for the caches.
    pub blocks: Vec<(usize, i64)>,
    /// The loops over the tiles in a block, the outermost first.
    pub order: Vec<usize>,
}

impl Kernel {
    fn likely_size(&self, dim: usize) -> i64 {
        if self.dims[dim].size == DYNAMIC { LIKELY_SIZE } else { self.dims[dim].size }
    }

    fn points(&self, dims: impl Iterator<Item = usize>) -> f64 {
        dims.map(|dim| self.likely_size(dim) as f64).product()
    }

    fn lanes(&self, ir: &Ir, vector_bits: u32) -> i64 {
        let outputs = self.stages[self.root].outputs.iter().map(|output| output.0);
        let others = self.in_memory().filter(|_| !self.has_reductions()).map(|it| it.1.buffer);
        let width = |value: Value| value.ty(ir).element_width(ir).unwrap_or(Type::INDEX_WIDTH);
        let widest = outputs.chain(others).map(width).max().unwrap_or(0);
        (vector_bits / widest.next_power_of_two().max(8)).into()
    }
}

/// The kernel, and what does not change from one choice to the next.
struct Costs<'a> {
    kernel: &'a Kernel,
    streamed: Vec<usize>,
}

impl Costs<'_> {
    /// The cycles to load or store what a tile of this size needs of `access`.
    fn moving(&self, access: &Access, tile: &Tile, is_packed: bool) -> f64 {
        let step = |dim: Option<usize>| dim.map_or(0, |dim| access.steps[dim]);
        let in_row = match step(tile.columns) {
            0 => 1.0,
            step if step == 1 || is_packed => vectors(tile),
            _ => 2.0 * tile.width as f64,
        };
        // Rows that are close together share cache lines and pages.
        let rows = match step(tile.rows) {
            0 => 1.0,
            step => {
                tile.height as f64 * (1.0 + 0.02 * f64::from(step.unsigned_abs().min(1024).ilog2()))
            }
        };
        0.75 * in_row * rows
    }

    fn of_tile(&self, tile: &Tile, packing: Option<Packing>) -> f64 {
        let kernel = self.kernel;
        let cells = vectors(tile) * tile.height as f64;
        let ops = |stage: &super::Stage| cells * stage.ops.len() as f64 / 2.0;
        let (mut loads, mut once) = (0.0, kernel.stages.iter().map(ops).sum::<f64>() + 1.0);
        for (number, access) in kernel.in_memory() {
            let is_packed = packing.is_some_and(|packing| packing.access == number);
            let cost = self.moving(access, tile, is_packed);
            *(if self.streamed.contains(&number) { &mut loads } else { &mut once }) += cost;
        }
        if !kernel.has_reductions() {
            return once;
        }
        let limits = [ops(&kernel.stages[kernel.root]), loads, IN_FLIGHT, FETCH * vectors(tile)];
        let round = limits.into_iter().fold(0.0, f64::max) + 0.2 * loads + 0.5;
        let mut rounds = kernel.points(kernel.reductions());
        if let Some(dim) = tile.columns.filter(|&dim| kernel.dims[dim].is_reduction) {
            let size = kernel.likely_size(dim);
            let steps = size / tile.width + size % tile.width / tile.lanes + size % tile.lanes;
            rounds *= steps as f64 / size as f64;
            once += 2.0 * IN_FLIGHT;
        }
        once + rounds * round
    }

    /// The cycles of the whole kernel, with the smaller tiles at its edges.
    fn total(&self, tile: &Tile, packing: Option<Packing>) -> f64 {
        let kernel = self.kernel;
        let columns = tile.columns.filter(|&dim| !kernel.dims[dim].is_reduction);
        let pieces = |dim: Option<usize>, step: i64| {
            let size = dim.map_or(step, |dim| kernel.likely_size(dim));
            [(step, size / step), (size % step, 1)].into_iter().filter(|it| it.0 > 0)
        };
        let others = kernel.parallel().filter(|&dim| ![columns, tile.rows].contains(&Some(dim)));
        let (repeats, mut total) = (kernel.points(others), 0.0);
        for (width, across) in pieces(columns, tile.width) {
            for (height, down) in pieces(tile.rows, tile.height) {
                let tiles = repeats * across as f64 * down as f64;
                total += tiles * self.of_tile(&Tile { width, height, ..*tile }, packing);
            }
            if let Some(Packing { access, is_constant: false }) = packing {
                let access = &kernel.accesses[access];
                let read = (0..kernel.dims.len()).filter(|&it| access.steps[it] != 0);
                let copies = across as f64 * kernel.points(read.filter(|&it| Some(it) != columns));
                let row = Tile { width, rows: None, ..*tile };
                total += copies * (2.0 * self.moving(access, &row, false) + 2.0 * vectors(&row));
            }
        }
        total
    }

    /// The operand that is best read from a copy, if vectors lie along `columns`.
    fn packing(&self, ir: &Ir, columns: usize, constants: &mut Constants) -> Option<Packing> {
        let kernel = self.kernel;
        self.streamed.iter().find_map(|&number| {
            let access = &kernel.accesses[number];
            element_size(ir, access.buffer.ty(ir).element_or_self(ir))?;
            (access.steps[columns] != 0 && !kernel.dims[columns].is_reduction).then_some(())?;
            let reuse = kernel.points(kernel.parallel().filter(|&dim| access.steps[dim] == 0));
            let is_constant = constants.can_pack(ir, kernel, access);
            (is_constant || reuse >= LEAST_REUSE).then_some(Packing { access: number, is_constant })
        })
    }
}

fn vectors(tile: &Tile) -> f64 {
    (tile.width as f64 / tile.lanes as f64).ceil()
}

/// The tiles with vectors along `columns` that fit in the registers.
fn tiles(kernel: &Kernel, columns: usize, lanes: i64, registers: i64) -> Vec<Tile> {
    let row = |vectors: i64| Tile {
        columns: Some(columns),
        lanes,
        width: vectors * lanes,
        rows: None,
        height: 1,
    };
    if !kernel.has_reductions() {
        return vec![row(1)];
    }
    if kernel.dims[columns].is_reduction {
        return [1, 2, 4].map(row).into();
    }
    let totals = kernel.stages[kernel.root].outputs.len().max(1) as i64;
    let widths = (1..=8).filter(|&it| it == 1 || (it - 1) * lanes < kernel.likely_size(columns));
    let mut tiles = Vec::new();
    for vectors in widths.filter(|&it| it == 1 || it * totals <= registers / 2) {
        tiles.push(row(vectors));
        // Beside the totals there are a row of one factor, an element of the other, and a product.
        let tallest = (registers - vectors - 2) / (vectors * totals);
        for rows in kernel.parallel().filter(|&dim| dim != columns) {
            let heights = 2..=tallest.min(kernel.likely_size(rows)).min(12);
            tiles.extend(heights.map(|height| Tile { rows: Some(rows), height, ..row(vectors) }));
        }
    }
    tiles
}

impl Schedule {
    pub fn choose(ir: &Ir, kernel: &Kernel, pass: &Vectorize, constants: &mut Constants) -> Self {
        let costs = Costs { kernel, streamed: kernel.streamed() };
        let (lanes, registers) =
            (kernel.lanes(ir, pass.target_cpu.vector_bits()), pass.target_cpu.registers().into());
        let joins_vectors = pass.target_cpu.joins_vectors();
        let scalar = Tile { columns: None, lanes: 1, width: 1, rows: None, height: 1 };
        let mut best = (costs.total(&scalar, None), scalar, None);
        let reorders = kernel.stages[kernel.root].reorderable(ir).is_some();
        for columns in kernel.parallel().chain(kernel.reductions().filter(|_| reorders)) {
            let packing = costs.packing(ir, columns, constants).filter(|_| pass.pack);
            // The one panel that is packed at run time has to serve all the rows of a tile.
            let panel = packing.filter(|it| !it.is_constant).map(|it| &kernel.accesses[it.access]);
            let fits =
                |tile: &Tile| panel.zip(tile.rows).is_none_or(|(it, rows)| it.steps[rows] == 0);
            // Wider tiles are too low to keep a processor busy once their vectors are joined.
            let joins = |tile: &Tile| !joins_vectors || tile.rows.is_none() || vectors(tile) <= 2.0;
            for tile in
                tiles(kernel, columns, lanes, registers).into_iter().filter(fits).filter(joins)
            {
                let cost = costs.total(&tile, packing);
                if cost < best.0 {
                    best = (cost, tile, packing);
                }
            }
        }
        let (_, mut tile, packing) = best;
        if joins_vectors && tile.columns.is_some() {
            if !kernel.has_reductions() {
                tile.width *= 2;
            }
            if tile.width % (2 * tile.lanes) == 0 {
                tile.lanes *= 2;
            }
        }
        let order = order(kernel, &tile, packing);
        let blocks = match packing {
            Some(packing) => blocks_for_panels(ir, &costs, &tile, packing, &order),
            None => blocks_for_transposing(kernel, &tile),
        };
        Schedule { tile, packing, blocks, order }
    }
}

/// The results are written in the order in which they lie in memory, but each panel of a packed
/// operand is used up before the next.
fn order(kernel: &Kernel, tile: &Tile, packing: Option<Packing>) -> Vec<usize> {
    let result = kernel.in_memory().find(|(_, access)| access.is_stored);
    let distance = |dim: usize| result.map_or(0, |(_, access)| access.steps[dim].unsigned_abs());
    let rank = |dim: usize| match packing {
        None => 0,
        Some(_) if tile.columns == Some(dim) => 1,
        Some(packing) if kernel.accesses[packing.access].steps[dim] != 0 => 0,
        Some(_) => 2,
    };
    let mut order: Vec<_> = kernel.parallel().collect();
    order.sort_by_key(|&dim| (rank(dim), std::cmp::Reverse(distance(dim))));
    order
}

/// Every panel meets all of the other operands. If those do not stay in the cache, all panels meet
/// one block of them first.
fn blocks_for_panels(
    ir: &Ir,
    costs: &Costs<'_>,
    tile: &Tile,
    packing: Packing,
    order: &[usize],
) -> Vec<(usize, i64)> {
    let kernel = costs.kernel;
    let inner: Vec<_> =
        order.iter().copied().skip_while(|&it| Some(it) != tile.columns).skip(1).collect();
    let Some(&dim) = inner.first() else { return Vec::new() };
    let bytes = costs.streamed.iter().filter(|&&it| it != packing.access).map(|&number| {
        let (access, dims) =
            (&kernel.accesses[number], inner.iter().copied().chain(kernel.reductions()));
        let ty = access.buffer.ty(ir);
        let count = kernel.points(dims.filter(|&dim| access.steps[dim] != 0));
        let count = ty.element_count(ir).map_or(count, |all| count.min(all as f64));
        count * element_size(ir, ty.element_or_self(ir)).unwrap_or(1) as f64
    });
    let (size, unit) =
        (kernel.likely_size(dim), if tile.rows == Some(dim) { tile.height } else { 1 });
    let fitting = size as f64 * CACHE / bytes.sum::<f64>();
    // A panel that is packed at run time is packed again for each block.
    let least = 8.0 * LEAST_REUSE / kernel.points(inner[1..].iter().copied());
    let block =
        (fitting.max(least).min(size as f64) as u64).max(1).next_multiple_of(unit as u64) as i64;
    let is_worth_it = kernel.dims[dim].size != DYNAMIC && block < size;
    is_worth_it.then_some((dim, block)).into_iter().collect()
}

/// If an operand runs across the vectors, its cache lines are used up in square blocks.
fn blocks_for_transposing(kernel: &Kernel, tile: &Tile) -> Vec<(usize, i64)> {
    let is_long = |dim: &usize| kernel.dims[*dim].size > 2 * TRANSPOSED_BLOCK;
    let long = kernel.parallel().filter(is_long);
    let along = |(_, access): (usize, &Access)| long.clone().find(|&dim| access.steps[dim] == 1);
    let is_wide = |(_, access): &(usize, &Access)| {
        long.clone().filter(|&dim| access.steps[dim] != 0).count() > 1
    };
    let mut dims: Vec<_> = kernel.in_memory().filter(is_wide).filter_map(along).collect();
    dims.sort_unstable();
    dims.dedup();
    let helps = dims.len() == 2 && !kernel.has_reductions();
    let side = TRANSPOSED_BLOCK.max(tile.width);
    dims.iter().filter(|_| helps).map(|&dim| (dim, side)).collect()
}
