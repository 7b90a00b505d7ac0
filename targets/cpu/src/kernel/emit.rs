//! Writes a kernel as loops around vector code.

use xrcf_arith::{AddIOp, ConstantOp, FastMathFlags};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{DYNAMIC, VectorType};
use xrcf_memref::DeallocOp;
use xrcf_vector::{BroadcastOp, ExtractOp, FromElementsOp, LoadOp, ReductionOp, StepOp, StoreOp};

use super::Kernel;
use super::address::{Flat, Key, Offset, Scope, cover};
use super::packing::{Constants, Panels};
use super::schedule::{Schedule, Tile};
use super::stage::{Source, Stage};

/// Builds one round on cells of this width, and hands on the carried values.
type Round<'a> = dyn Fn(&mut Builder<'_>, Vec<Cell>, i64, Vec<Value>) -> Vec<Value> + 'a;

/// Adds what these cells hold to the accumulators.
type Advance<'a> = dyn Fn(&mut Builder<'_>, Vec<Cell>, &mut [Value]) + 'a;

/// A box of points: where it starts, and its sizes.
type Extent = Vec<(Offset, Mixed)>;

/// The points that one vector holds. With one lane, it is a scalar.
#[derive(Clone)]
struct Cell {
    point: Vec<Offset>,
    /// How far it is from the first column of its tile.
    column: i64,
    lanes: i64,
    /// For each access, what has been written to it. A scalar stands for all lanes.
    written: Vec<Option<Value>>,
}

struct Emitter<'a> {
    kernel: &'a Kernel,
    schedule: &'a Schedule,
    tile: Tile,
    sizes: Vec<Mixed>,
    /// For each access that reaches memory.
    flats: Vec<Option<Flat>>,
    panels: Option<Panels>,
}

pub(super) fn emit(
    b: &mut Builder<'_>,
    kernel: &Kernel,
    schedule: &Schedule,
    constants: &mut Constants,
) {
    if !kernel.accesses.iter().any(|access| access.is_stored) {
        return;
    }
    let sizes = kernel.dims.iter().map(|dim| match dim.size {
        DYNAMIC => xrcf_memref::dim(b, dim.size_source.0, dim.size_source.1),
        size => Mixed::Static(size),
    });
    let (sizes, tile): (Vec<_>, _) = (sizes.collect(), schedule.tile);
    let mut flats = vec![None; kernel.accesses.len()];
    kernel
        .in_memory()
        .for_each(|(number, access)| flats[number] = Some(Flat::of(b, access.buffer)));
    let panels = schedule.packing.map(|packing| {
        let access = &kernel.accesses[packing.access];
        match packing.is_constant {
            true => constants.pack(b, kernel, access, &tile),
            false => Panels::allocate(b, kernel, access, &sizes, tile.width),
        }
    });
    let whole = sizes.iter().map(|&size| (Offset::default(), size)).collect();
    let emitter = Emitter { kernel, schedule, tile, sizes, flats, panels };
    emitter.nest(b, 0, &whole);
    if let Some(panels) =
        emitter.panels.filter(|_| schedule.packing.is_some_and(|it| !it.is_constant))
    {
        DeallocOp::create(b, panels.row);
    }
}

fn is_vector(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is::<VectorType>(ir)
}

fn with_lanes(cx: &Context, ty: Type, lanes: i64) -> Type {
    VectorType::new([lanes], ty.element_or_self(cx)).intern(cx)
}

/// `value` in each lane, if it is a scalar and there are several.
fn widen(b: &mut Builder<'_>, scope: &mut Scope, value: Value, lanes: i64) -> Value {
    if lanes == 1 || is_vector(b, value) {
        return value;
    }
    let ty = with_lanes(b, value.ty(b), lanes);
    scope.once(Key::Splat(lanes), &[value], || BroadcastOp::to(b, value, ty))
}

fn lane_of(b: &mut Builder<'_>, scope: &mut Scope, value: Value, lane: i64) -> Value {
    match is_vector(b, value) {
        true => scope.once(Key::Lane(lane), &[value], || ExtractOp::at(b, value, &[lane])),
        false => value,
    }
}

fn gather(b: &mut Builder<'_>, scope: &mut Scope, elements: &[Value]) -> Value {
    let ty = with_lanes(b, elements[0].ty(b), elements.len() as i64);
    scope.once(Key::Gather, elements, || {
        FromElementsOp::build().elements(elements).dest(ty).create(b)
    })
}

fn load(b: &mut Builder<'_>, scope: &mut Scope, row: Value, at: Offset, lanes: i64) -> Value {
    let at = scope.value(b, at);
    scope.once(Key::Load(lanes), &[row, at], || match lanes {
        1 => xrcf_memref::LoadOp::create(b, (row, &[at])),
        _ => LoadOp::build()
            .base(row)
            .indices([at])
            .result(with_lanes(b, row.ty(b), lanes))
            .create(b),
    })
}

fn store(b: &mut Builder<'_>, scope: &mut Scope, row: Value, at: Offset, value: Value) {
    let at = scope.value(b, at);
    match is_vector(b, value) {
        true => _ = StoreOp::build().value(value).base(row).indices([at]).insert(b),
        false => _ = xrcf_memref::StoreOp::create(b, (value, row, &[at])),
    }
}

/// Whether `op` on vectors gives the bits that it gives on each lane.
fn has_vector_form(ir: &Ir, op: Op) -> bool {
    let is_builtin = ["arith.", "math."].iter().any(|prefix| op.name(ir).starts_with(prefix));
    // Only a scalar power of this kind is lowered to repeated products.
    let is_power = op.is::<xrcf_math::FPowIOp>(ir) && op.operand(ir, 1).ty(ir) == Type::I32;
    is_builtin && !is_power && op.cast::<dyn Elementwise>(ir).is_some()
}

/// Copies an op of a body, for `operands` of which some may be vectors of `lanes`.
fn copy(
    b: &mut Builder<'_>,
    scope: &mut Scope,
    op: Op,
    operands: &[Value],
    lanes: i64,
) -> Vec<Value> {
    let mut state = OpState::of(b, op);
    state.operands = operands.iter().copied().collect();
    if operands.iter().any(|&operand| is_vector(b, operand)) {
        if !has_vector_form(b, op) {
            let mut results = vec![Vec::new(); state.result_types.len()];
            for lane in 0..lanes {
                let scalars: Vec<_> =
                    operands.iter().map(|&it| lane_of(b, scope, it, lane)).collect();
                let values = copy(b, scope, op, &scalars, 1);
                results.iter_mut().zip(values).for_each(|(all, value)| all.push(value));
            }
            return results.iter().map(|elements| gather(b, scope, elements)).collect();
        }
        state.operands.iter_mut().for_each(|operand| *operand = widen(b, scope, *operand, lanes));
        state.result_types.iter_mut().for_each(|ty| *ty = with_lanes(b, *ty, lanes));
    }
    // The schedule has settled the order. A back end that changed it would undo the register tile.
    let flags = FastMathFlags::of(b, op);
    if flags.contains(FastMathFlags::REASSOC) {
        state.set_attr(b, "fastmath", flags.without(FastMathFlags::REASSOC).intern(b));
    }
    scope.all_once(Key::Copy(op), operands, || b.create(&state).results(b).to_vec()).to_vec()
}

impl Emitter<'_> {
    /// The sizes of the pieces that cover `size` points of `dim`. What a whole tile does not cover
    /// is peeled off: as one smaller tile if its size is known, and else as vectors and scalars.
    fn steps(&self, dim: usize, size: Mixed) -> Vec<i64> {
        let tile = &self.tile;
        let (step, smaller) = match Some(dim) {
            dim if dim == tile.columns => (tile.width, tile.lanes),
            dim if dim == tile.rows => (tile.height, 1),
            _ => (1, 1),
        };
        match size {
            Mixed::Static(size) if !self.kernel.dims[dim].is_reduction => vec![step, size % step],
            _ => vec![step, smaller, 1],
        }
    }

    /// Writes the loops from `depth` on, over `extent`.
    fn nest(&self, b: &mut Builder<'_>, depth: usize, extent: &Extent) {
        let Schedule { blocks, order, packing, .. } = self.schedule;
        let (dim, steps) = match blocks.get(depth) {
            Some(&(dim, block)) => (dim, vec![block, self.kernel.dims[dim].size % block]),
            None => match order.get(depth - blocks.len()) {
                Some(&dim) => (dim, self.steps(dim, extent[dim].1)),
                None => return self.whole_tile(b, extent),
            },
        };
        let starts_panel = depth >= blocks.len() && Some(dim) == self.tile.columns;
        cover(b, extent[dim], &steps, Vec::new(), &mut |b, start, size, nothing| {
            let mut extent = extent.clone();
            extent[dim] = (start, Mixed::Static(size));
            if let Some(packing) = packing.filter(|packing| starts_panel && !packing.is_constant) {
                self.pack(b, packing.access, &self.cells(&extent, size, 1));
            }
            self.nest(b, depth + 1, &extent);
            nothing
        });
    }

    /// The cells of a tile at the start of `extent`, row by row.
    fn cells(&self, extent: &Extent, width: i64, height: i64) -> Vec<Cell> {
        let (tile, mut cells) = (&self.tile, Vec::new());
        for row in 0..height {
            for column in (0..width).step_by(tile.lanes as usize) {
                let mut point: Vec<_> = extent.iter().map(|(start, _)| *start).collect();
                for (dim, by) in [(tile.rows, row), (tile.columns, column)] {
                    dim.into_iter().for_each(|dim| point[dim] = point[dim].plus(by));
                }
                let (lanes, written) =
                    (tile.lanes.min(width - column), vec![None; self.flats.len()]);
                cells.push(Cell { point, column, lanes, written });
            }
        }
        cells
    }

    /// Runs `round` at each point of the reductions `dims`, in order. It gets the cells moved there,
    /// and the number of columns if those are a reduction.
    fn rounds(
        &self,
        b: &mut Builder<'_>,
        dims: &[usize],
        (cells, width): (&[Cell], i64),
        carried: Vec<Value>,
        round: &Round<'_>,
    ) -> Vec<Value> {
        let Some((&dim, inner)) = dims.split_first() else {
            return round(b, cells.to_vec(), width, carried);
        };
        let (all, steps) = ((Offset::default(), self.sizes[dim]), self.steps(dim, self.sizes[dim]));
        cover(b, all, &steps, carried, &mut |b, start, size, carried| {
            let mut cells = cells.to_vec();
            cells.iter_mut().for_each(|cell| cell.point[dim] = start);
            self.rounds(b, inner, (&cells, width.max(size)), carried, round)
        })
    }

    /// Fills the panel for one row of cells.
    fn pack(&self, b: &mut Builder<'_>, access: usize, cells: &[Cell]) {
        let steps = &self.kernel.accesses[access].steps;
        let dims: Vec<_> = self.kernel.reductions().filter(|&dim| steps[dim] != 0).collect();
        self.rounds(b, &dims, (cells, 1), Vec::new(), &|b, cells, _, nothing| {
            let scope = &mut Scope::default();
            for cell in &cells {
                let value = self.read_unpacked(b, scope, access, cell);
                let (row, at) = self.packed_address(b, scope, cell);
                store(b, scope, row, at, value);
            }
            nothing
        });
    }

    fn whole_tile(&self, b: &mut Builder<'_>, extent: &Extent) {
        let (kernel, scope) = (self.kernel, &mut Scope::default());
        let size = |dim: Option<usize>| match dim.map(|dim| (extent[dim].1, &kernel.dims[dim])) {
            Some((Mixed::Static(size), dim)) if !dim.is_reduction => size,
            _ => 1,
        };
        let mut cells = self.cells(extent, size(self.tile.columns), size(self.tile.rows));
        let mut after = &kernel.stages[..];
        if kernel.has_reductions() {
            for cell in &mut cells {
                after[..kernel.root].iter().for_each(|stage| self.run(b, scope, stage, cell));
            }
            self.reduce(b, scope, &mut cells);
            after = &after[kernel.root + 1..];
        }
        for cell in &mut cells {
            after.iter().for_each(|stage| self.run(b, scope, stage, cell));
            for (number, _) in kernel.in_memory().filter(|(_, access)| access.is_stored) {
                self.write(b, scope, number, cell);
            }
        }
    }

    /// Runs the root over its reductions, with the totals of `cells` in registers.
    fn reduce(&self, b: &mut Builder<'_>, scope: &mut Scope, cells: &mut [Cell]) {
        let root = &self.kernel.stages[self.kernel.root];
        let totals: Vec<_> = root.outputs.iter().map(|output| output.1).collect();
        if totals.is_empty() {
            return;
        }
        let mut carried = Vec::new();
        for (cell, &total) in cells.iter().flat_map(|cell| totals.iter().map(move |it| (cell, it)))
        {
            let start = self.read(b, scope, total, cell);
            carried.push(widen(b, scope, start, cell.lanes));
        }
        let advance = |b: &mut Builder<'_>, cells: Vec<Cell>, carried: &mut [Value]| {
            let scope = &mut Scope::default();
            for (mut cell, values) in cells.into_iter().zip(carried.chunks_mut(totals.len())) {
                totals
                    .iter()
                    .zip(&*values)
                    .for_each(|(&it, &value)| cell.written[it] = Some(value));
                self.run(b, scope, root, &mut cell);
                for (&total, value) in totals.iter().zip(values) {
                    let next = self.read(b, scope, total, &cell);
                    *value = widen(b, scope, next, cell.lanes);
                }
            }
        };
        let dims: Vec<_> = self.kernel.reductions().collect();
        let results = match self.tile.columns.filter(|dim| dims.contains(dim)) {
            Some(columns) => self.reduce_in_parts(b, columns, &cells[0], carried, &advance),
            None => self.rounds(b, &dims, (cells, 1), carried, &|b, cells, _, mut carried| {
                advance(b, cells, &mut carried);
                carried
            }),
        };
        for (cell, values) in cells.iter_mut().zip(results.chunks(totals.len())) {
            totals.iter().zip(values).for_each(|(&it, &value)| cell.written[it] = Some(value));
        }
    }

    /// With vectors along the reduction `columns`, each lane has a total of its own. They are added
    /// to the scalar ones at the end.
    fn reduce_in_parts(
        &self,
        b: &mut Builder<'_>,
        columns: usize,
        cell: &Cell,
        mut carried: Vec<Value>,
        advance: &Advance<'_>,
    ) -> Vec<Value> {
        let stage = &self.kernel.stages[self.kernel.root];
        let kinds = stage.reorderable(b).expect("xrcf bug: the schedule reorders what cannot be");
        let sums: Vec<Op> = stage.outputs.iter().filter_map(|it| it.0.defining_op(b)).collect();
        // A part may overflow where the whole does not.
        sums.iter().for_each(|sum| _ = sum.remove_attr(b, "overflowFlags"));
        let (count, Tile { lanes, width, .. }) = (kinds.len(), self.tile);
        for (total, kind) in (0..width / lanes).flat_map(|_| kinds.iter().enumerate()) {
            let element = carried[total].ty(b);
            let neutral = kind.neutral_under(b, element, FastMathFlags::of(b, sums[total]));
            let neutral = neutral.expect("xrcf bug: an op has no neutral number");
            let neutral = ConstantOp::build().value(neutral).create(b);
            carried.push(widen(b, &mut Scope::default(), neutral, lanes));
        }
        let mut dims: Vec<_> = self.kernel.reductions().filter(|&dim| dim != columns).collect();
        dims.push(columns);
        let start = (std::slice::from_ref(cell), 1);
        let carried = self.rounds(b, &dims, start, carried, &|b, cells, width, mut carried| {
            let part = |column: i64| {
                let mut part = Cell { lanes: lanes.min(width), ..cells[0].clone() };
                part.point[columns] = part.point[columns].plus(column);
                part
            };
            let parts = (0..width).step_by(lanes as usize).map(part).collect();
            advance(b, parts, &mut carried[if width == 1 { 0 } else { count }..]);
            carried
        });
        let finish = |(total, kind): (usize, &xrcf_vector::CombiningKind)| {
            let parts = carried[count + total..].iter().copied().step_by(count);
            let part = parts.reduce(|all, part| kind.combine(b, all, part));
            let mut part = part.expect("xrcf bug: a tile has no vectors");
            // Halving the vector takes fewer steps, one after the other, than going through it.
            for half in std::iter::successors(Some(lanes / 2), |half| Some(half / 2))
                .take_while(|it| *it > 1)
            {
                let halves = [0, half].map(|first| {
                    let picks: Vec<_> = (first..first + half).collect();
                    xrcf_vector::ShuffleOp::build().v1(part).v2(part).mask(picks).create(b)
                });
                part = kind.combine(b, halves[0], halves[1]);
            }
            ReductionOp::of(b, *kind, part, Some(carried[total]))
        };
        kinds.iter().enumerate().map(finish).collect()
    }

    /// Computes the body of a stage for one cell.
    fn run(&self, b: &mut Builder<'_>, scope: &mut Scope, stage: &Stage, cell: &mut Cell) {
        let mut values = xrcf_core::ir::Mapping::new();
        for &(argument, source) in &stage.inputs {
            let value = match source {
                Source::Scalar(value) => value,
                Source::Element(access) => self.read(b, scope, access, cell),
            };
            values.values.insert(argument, value);
        }
        for &op in &stage.ops {
            let operands: Vec<_> = op.operands(b).iter().map(|&it| values.value(it)).collect();
            let results = match stage.indexed_dim(b, op) {
                Some(dim) => vec![self.index(b, scope, dim, cell)],
                None => copy(b, scope, op, &operands, cell.lanes),
            };
            for (&old, new) in op.results(b).iter().zip(results) {
                values.values.insert(old, new);
            }
        }
        for &(yielded, access) in &stage.outputs {
            cell.written[access] = Some(values.value(yielded));
        }
    }

    fn index(
        &self,
        b: &mut Builder<'_>,
        scope: &mut Scope,
        dim: Option<usize>,
        cell: &Cell,
    ) -> Value {
        let first = scope.value(b, dim.map(|dim| cell.point[dim]).unwrap_or_default());
        if dim.is_none() || dim != self.tile.columns || cell.lanes == 1 {
            return first;
        }
        let first = widen(b, scope, first, cell.lanes);
        let step = || StepOp::build().result(first.ty(b)).create(b);
        let step = scope.once(Key::Step(cell.lanes), &[], step);
        scope.once(Key::Add, &[first, step], || AddIOp::create(b, (first, step)))
    }

    /// Where one lane of a cell is in the memory of an access.
    fn address(
        &self,
        b: &mut Builder<'_>,
        scope: &mut Scope,
        access: usize,
        (cell, lane): (&Cell, i64),
    ) -> (Value, Offset) {
        let flat = self.flats[access].as_ref().expect("xrcf bug: an access is not in memory");
        let mut point = cell.point.clone();
        self.tile.columns.into_iter().for_each(|dim| point[dim] = point[dim].plus(lane));
        let indices = self.kernel.accesses[access].indices.iter();
        let indices: Vec<_> = indices.map(|index| scope.evaluate(b, index, &point)).collect();
        (flat.row, scope.linearize(b, flat.offset, &indices, &flat.strides))
    }

    fn packed_address(
        &self,
        b: &mut Builder<'_>,
        scope: &mut Scope,
        cell: &Cell,
    ) -> (Value, Offset) {
        let panels = self.panels.as_ref().expect("xrcf bug: nothing is packed");
        let mut point = cell.point.clone();
        self.tile.columns.into_iter().for_each(|dim| point[dim] = point[dim].plus(-cell.column));
        (
            panels.row,
            scope.linearize(b, Offset::default().plus(cell.column), &point, &panels.strides),
        )
    }

    /// The distance between the lanes of a cell, in the memory of an access.
    fn lane_step(&self, access: usize, cell: &Cell) -> i64 {
        let columns = self.tile.columns.filter(|_| cell.lanes > 1);
        columns.map_or(0, |dim| self.kernel.accesses[access].steps[dim])
    }

    fn read(&self, b: &mut Builder<'_>, scope: &mut Scope, access: usize, cell: &Cell) -> Value {
        if let Some(value) = cell.written[access] {
            return value;
        }
        if self.schedule.packing.is_none_or(|packing| packing.access != access) {
            return self.read_unpacked(b, scope, access, cell);
        }
        let (row, at) = self.packed_address(b, scope, cell);
        load(b, scope, row, at, cell.lanes)
    }

    fn read_unpacked(
        &self,
        b: &mut Builder<'_>,
        scope: &mut Scope,
        access: usize,
        cell: &Cell,
    ) -> Value {
        let mut load_at = |lane: i64, lanes: i64| {
            let (row, at) = self.address(b, scope, access, (cell, lane));
            load(b, scope, row, at, lanes)
        };
        match self.lane_step(access, cell) {
            0 => load_at(0, 1),
            1 => load_at(0, cell.lanes),
            _ => {
                let elements: Vec<_> = (0..cell.lanes).map(|lane| load_at(lane, 1)).collect();
                gather(b, scope, &elements)
            }
        }
    }

    fn write(&self, b: &mut Builder<'_>, scope: &mut Scope, access: usize, cell: &Cell) {
        let value = cell.written[access].expect("xrcf bug: a result has not been computed");
        let is_contiguous = self.lane_step(access, cell) == 1;
        for lane in 0..if is_contiguous { 1 } else { cell.lanes } {
            let part = match is_contiguous {
                true => widen(b, scope, value, cell.lanes),
                false => lane_of(b, scope, value, lane),
            };
            let (row, at) = self.address(b, scope, access, (cell, lane));
            store(b, scope, row, at, part);
        }
    }
}
