//! Packs an operand into panels: for one column of tiles, the rows that its reductions read, one
//! after the other.

use std::collections::HashMap;

use xrcf_core::attrs::{DenseElementsAttr, DenseResourceAttr};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{DYNAMIC, MemRefType, TensorType};
use xrcf_memref::{AllocOp, GetGlobalOp, GlobalOp, ViewOp};

use super::address::{Offset, Scope, mixed};
use super::schedule::Tile;
use super::{Access, Kernel, layout};
use crate::memory::{ALIGNMENT, align, element_size, origin, sources};

/// The packed copy of an access.
#[derive(Clone, Debug)]
pub(super) struct Panels {
    pub row: Value,
    /// For each dimension of the kernel. That of the columns is for the first column of a tile; the
    /// others follow it directly.
    pub strides: Vec<Mixed>,
}

impl Panels {
    /// Allocates the one panel that is in use.
    pub fn allocate(
        b: &mut Builder<'_>,
        kernel: &Kernel,
        access: &Access,
        sizes: &[Mixed],
        width: i64,
    ) -> Self {
        let (mut strides, mut size) = (vec![Mixed::Static(0); sizes.len()], Mixed::Static(width));
        for dim in kernel.reductions().collect::<Vec<_>>().into_iter().rev() {
            if access.steps[dim] != 0 {
                strides[dim] = size;
                let product = Scope::default().scale(b, Offset::from(size), sizes[dim]);
                size = mixed(b, product);
            }
        }
        let row = AllocOp::of_sizes(b, &[size], access.buffer.ty(b).element_or_self(b));
        align(b, row);
        Panels { row, strides }
    }
}

/// Where the elements of a packed constant come from: the place of the first, and for each loop its
/// length and step. The columns are cut in panels at `split`, and are also the innermost loop.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Recipe {
    global: Op,
    start: i64,
    loops: Vec<(i64, i64)>,
    split: usize,
    width: i64,
}

/// The constant globals of a module, and the packed ones that have been made of them.
#[derive(Default)]
pub(super) struct Constants {
    symbols: SymbolTables,
    packed: HashMap<Recipe, GlobalOp>,
}

/// The bytes of a global's elements. A splat has those of one.
fn bytes_of(ir: &Ir, global: Op) -> Option<&[u8]> {
    let value =
        global.attr(ir, "initial_value").filter(|_| global.attr(ir, "constant").is_some())?;
    match value.get::<DenseResourceAttr>(ir) {
        Some(resource) => Some(&resource.resource.blob(ir)?.data),
        None => Some(value.get::<DenseElementsAttr>(ir)?.bytes()),
    }
}

impl Constants {
    /// The constant that `access` reads, and where its first element is in that.
    fn find(&mut self, ir: &Ir, kernel: &Kernel, access: &Access) -> Option<(Op, i64)> {
        let whole = origin(ir, access.buffer)?;
        let get = *whole.defined_by::<GetGlobalOp>(ir)?;
        let global = self.symbols.lookup(ir, get, get.attr(ir, "name")?)?;
        let (ty, layout) = (whole.ty(ir).get::<MemRefType>(ir)?, layout(ir, access.buffer)?);
        let is_known = layout.offset != DYNAMIC && !layout.strides.contains(&DYNAMIC);
        let is_plain =
            ty.layout.is_none() && ty.element == access.buffer.ty(ir).element_or_self(ir);
        // The offset of a `memref.view` is not in its type.
        let is_shifted = sources(ir, access.buffer).any(|it| it.defined_by::<ViewOp>(ir).is_some());
        (is_known && is_plain && !is_shifted).then_some(())?;
        let zeros = vec![0; kernel.dims.len()];
        let mut indices = access.indices.iter().zip(&layout.strides);
        let start = indices.try_fold(layout.offset, |start, (index, &stride)| {
            start.checked_add(index.evaluate(&zeros, &[])?.checked_mul(stride)?)
        })?;

        // An operand such as that of a convolution would be copied many times over.
        let (mut count, mut lowest, mut highest) = (1_i64, start, start);
        for (dim, &step) in kernel.dims.iter().zip(&access.steps).filter(|it| *it.1 != 0) {
            (dim.size != DYNAMIC && step != DYNAMIC).then_some(())?;
            let reach = step.checked_mul(dim.size - 1)?;
            count = count.checked_mul(dim.size)?;
            (lowest, highest) =
                (lowest.checked_add(reach.min(0))?, highest.checked_add(reach.max(0))?);
        }
        let stored = bytes_of(ir, global)?.len() as i64 / element_size(ir, ty.element)?;
        (count <= stored && lowest >= 0 && highest < stored).then_some((global, start))
    }

    pub fn can_pack(&mut self, ir: &Ir, kernel: &Kernel, access: &Access) -> bool {
        self.find(ir, kernel, access).is_some()
    }

    /// All the panels of a constant, as a new global.
    pub fn pack(
        &mut self,
        b: &mut Builder<'_>,
        kernel: &Kernel,
        access: &Access,
        tile: &Tile,
    ) -> Panels {
        let found = self.find(b, kernel, access).zip(tile.columns);
        let ((global, start), columns) = found.expect("xrcf bug: the constant cannot be packed");
        let moves = |dim: &usize| access.steps[*dim] != 0 && *dim != columns;
        let mut dims: Vec<_> = kernel.parallel().filter(moves).collect();
        let split = dims.len();
        dims.push(columns);
        dims.extend(kernel.reductions().filter(moves));

        let (mut strides, mut size) = (vec![Mixed::Static(0); kernel.dims.len()], tile.width);
        for &dim in dims.iter().rev() {
            let step = if dim == columns { tile.width } else { 1 };
            strides[dim] = Mixed::Static(size / step);
            size *= (kernel.dims[dim].size + step - 1) / step;
        }
        let loops = dims.iter().map(|&dim| (kernel.dims[dim].size, access.steps[dim])).collect();
        let recipe = Recipe { global, start, loops, split, width: tile.width };
        let element = access.buffer.ty(b).element_or_self(b);
        let packed = match self.packed.get(&recipe) {
            Some(&packed) => packed,
            None => self.define(b, recipe, size, element),
        };
        let name = packed.symbol_name(b).expect("xrcf bug: a global has no name");
        let ty = MemRefType::new([size], element).intern(b);
        Panels { row: GetGlobalOp::create(b, (name, ty)), strides }
    }

    fn define(&mut self, ir: &mut Ir, recipe: Recipe, size: i64, element: Type) -> GlobalOp {
        let unit = element_size(ir, element).unwrap_or(1) as usize;
        let mut bytes = Vec::with_capacity(size as usize * unit);
        recipe.copy(
            bytes_of(ir, recipe.global).unwrap_or_default(),
            unit,
            &mut bytes,
            (0, recipe.start, 0),
        );
        let value =
            DenseElementsAttr::from_bytes(ir, TensorType::new([size], element).intern(ir), bytes);
        let value = value.expect("xrcf bug: the panels have the wrong size").intern(ir);

        let module = recipe.global.parent(ir).expect("xrcf bug: a global is in no module");
        let (table, mut state) = (self.symbols.table(ir, module), OpState::of(ir, recipe.global));
        let old = recipe.global.symbol_name(ir).map_or("", |name| name.as_str(ir));
        let name = table.unused_name(ir, format!("{old}_packed"));
        let ty = MemRefType::new([size], element).intern(ir);
        state.set_attr(ir, "sym_name", Attribute::string(ir, name.as_bytes(ir)));
        state.set_attr(ir, "sym_visibility", Attribute::string(ir, "private"));
        state.set_attr(ir, "type", Attribute::of_type(ir, ty));
        state.set_attr(ir, "initial_value", value);
        state.set_attr(ir, "alignment", Attribute::int(ir, Type::I64, ALIGNMENT));
        let packed = Builder::after(ir, recipe.global).create(&state);
        let packed = GlobalOp::from_op_unchecked(table.insert(ir, packed));
        self.packed.insert(recipe, packed);
        packed
    }
}

impl Recipe {
    /// Appends what the loops from `depth` on read, from the element `at` and with `lanes` columns
    /// left in the panel. The last panel is filled up with zeros.
    fn copy(
        &self,
        from: &[u8],
        unit: usize,
        to: &mut Vec<u8>,
        (depth, at, lanes): (usize, i64, i64),
    ) {
        let Some(&(count, step)) = self.loops.get(depth) else {
            for lane in 0..lanes {
                let first = (at + lane * self.loops[self.split].1) as usize * unit;
                to.extend_from_slice(&from[first..first + unit]);
            }
            return to.resize(to.len() + (self.width - lanes) as usize * unit, 0);
        };
        let is_split = depth == self.split;
        for index in (0..count).step_by(if is_split { self.width as usize } else { 1 }) {
            let lanes = if is_split { self.width.min(count - index) } else { lanes };
            self.copy(from, unit, to, (depth + 1, at + index * step, lanes));
        }
    }
}
