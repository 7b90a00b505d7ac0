//! The ops that lay a tensor out in tiles, and back.

use std::ops::Range;

use xrcf_bufferization::{Access, Bufferizer};
use xrcf_core::affine::AffineExpr;
use xrcf_core::for_ops;
use xrcf_core::interfaces::Repair;
use xrcf_core::shapes::{DynamicIndexList, Mixed, Slice, shapes_agree};
use xrcf_core::types::{DYNAMIC, MemRefType};
use xrcf_memref::{self as memref, SubViewOp};

use super::family::*;
use super::shaping::{inverse, is_permutation, permute};
use crate::structured::shape_of;
use crate::{FillOp, TransposeOp};

#[op_class(dialect(Linalg), impls(NoEffects, DestinationStyle, ResultShapes, Bufferizable, Repair))]
struct Tiled {
    #[attr(default)]
    outer_dims_perm: Option<Attr<DenseArray<i64>>>,
    inner_dims_pos: Attr<DenseArray<i64>>,
    inner_tiles: Vec<Operand<Index>>,
    static_inner_tiles: Attr<DenseArray<i64>>,
}

#[op_class]
struct Relayout<T: RankedTensor> {
    source: Operand<RankedTensor>,
    dest: Operand<T>,
    result: OpResult<T>,
}

#[op_class]
struct Padded {
    padding_value: Option<Operand>,
}

/// Cuts the dimensions `inner_dims_pos` of `source` into tiles. The result has first the dimensions
/// that count tiles, in the order `outer_dims_perm`, and then those within a tile. `padding_value`
/// fills up the last tiles; without one, the tiles have to fit. It is undefined if `dest` has
/// more or fewer tiles than that takes.
///
/// ```mlir
/// %tiles = linalg.pack %matrix padding_value(%zero : f32) inner_dims_pos = [0, 1]
///     inner_tiles = [8, 4] into %space : tensor<20x12xf32> -> tensor<3x3x8x4xf32>
/// ```
#[op(
    class(Relayout, Padded, Tiled),
    name = "pack",
    format = "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?
              (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
              `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)
              `into` $dest attr-dict `:` type($source) `->` type($dest)"
)]
pub struct PackOp;

/// The opposite of `linalg.pack`. It leaves out the elements of the last tiles that `dest` has no
/// place for.
///
/// ```mlir
/// %matrix = linalg.unpack %tiles inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %space
///     : tensor<3x3x8x4xf32> -> tensor<20x12xf32>
/// ```
#[op(
    class(Relayout, Tiled),
    name = "unpack",
    format = "$source (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
              `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)
              `into` $dest attr-dict `:` type($source) `->` type($dest)"
)]
pub struct UnPackOp;

/// How a tensor is tiled, for either op.
#[derive(Clone, PartialEq)]
pub(crate) struct Tiling {
    pub order: Vec<i64>,
    pub dims: Vec<i64>,
    pub tiles: Vec<Mixed>,
}

impl Tiling {
    /// The shape in tiles of a tensor of this `shape`.
    pub fn packed_shape(&self, shape: &[i64]) -> Vec<i64> {
        let (mut outer, tiles) = (shape.to_vec(), Mixed::statics(&self.tiles));
        for (&dim, &tile) in self.dims.iter().zip(&tiles) {
            let size = &mut outer[dim as usize];
            let is_known = *size != DYNAMIC && tile > 0;
            *size = if is_known {
                size.unsigned_abs().div_ceil(tile.unsigned_abs()) as i64
            } else {
                DYNAMIC
            };
        }
        [permute(&outer, &self.order), tiles].concat()
    }

    /// Whether these shapes show that the last tiles are full: yes, no, or neither.
    pub fn fits_exactly(&self, ir: &Ir, flat: &[i64], packed: &[i64]) -> Option<bool> {
        let (counts, mut is_known) = (permute(packed, &inverse(&self.order)), true);
        for (&dim, tile) in self.dims.iter().zip(&self.tiles) {
            let (size, tile) = (flat[dim as usize], tile.constant(ir).filter(|&tile| tile > 0));
            let divisor = tile.unwrap_or(counts[dim as usize]);
            if size != DYNAMIC && divisor > 0 && size % divisor != 0 {
                return Some(false);
            }
            is_known &= size != DYNAMIC && tile.is_some();
        }
        is_known.then_some(true)
    }

    /// The dimensions of the packed tensor that make up each of the other, outermost first.
    fn groups(&self) -> Vec<Vec<i64>> {
        let mut groups: Vec<Vec<i64>> =
            inverse(&self.order).into_iter().map(|it| vec![it]).collect();
        (self.order.len() as i64..)
            .zip(&self.dims)
            .for_each(|(inner, &dim)| groups[dim as usize].push(inner));
        groups
    }

    fn verify(&self, ir: &Ir, op: Op, flat: Value, packed: Value) -> Result {
        let (shape, given) = (shape_of(ir, flat), shape_of(ir, packed));
        let (rank, count) = (shape.len(), self.dims.len());
        let is_positive = |tile: &Mixed| !matches!(tile, Mixed::Static(..=0));
        ensure!(self.tiles.iter().all(is_positive), op, ir, "needs positive sizes for its tiles");
        let are_dims = (0..rank as i64).filter(|dim| self.dims.contains(dim)).count() == count;
        ensure!(are_dims, op, ir, "needs `inner_dims_pos` to be different numbers below {rank}");
        ensure!(
            is_permutation(&self.order, rank),
            op,
            ir,
            "needs `outer_dims_perm` to permute {rank} dimensions"
        );
        ensure!(
            self.tiles.len() == count,
            op,
            ir,
            "needs a tile size for each of `inner_dims_pos`"
        );
        let wanted = self.packed_shape(shape);
        let fits = shapes_agree(&wanted, given) && wanted[rank..] == given[rank..];
        let keeps_elements = flat.ty(ir).element_or_self(ir) == packed.ty(ir).element_or_self(ir);
        let (wanted, given) =
            (xrcf_tensor::with_shape(ir, flat.ty(ir), wanted), packed.ty(ir).display(ir));
        ensure!(
            fits && keeps_elements,
            op,
            ir,
            "has tiles of a '{}', not of a '{given}'",
            wanted.display(ir)
        );
        Ok(())
    }

    /// The sizes of a tensor without tiles that holds all of `packed`, its sizes once the tiled
    /// dimensions are split, and which dimension of `packed` each of those is.
    fn staging_sizes(
        &self,
        b: &mut Builder<'_>,
        packed: Value,
    ) -> (Vec<Mixed>, Vec<Mixed>, Vec<i64>) {
        let (sizes, groups) = (memref::sizes(b, packed), self.groups());
        let product = AffineExpr::symbol(0) * AffineExpr::symbol(1);
        let joined = groups.iter().map(|group| match permute(&sizes, group)[..] {
            [outer, inner] => xrcf_affine::apply(b, &product, &[outer, inner]),
            ref only => only[0],
        });
        (joined.collect(), permute(&sizes, &groups.concat()), groups.concat())
    }

    /// `flat`, whose dimensions are split as the tiles say. Its type states the sizes that the type
    /// of `packed` does, as a transpose between the two needs.
    fn expand(
        &self,
        b: &mut Bufferizer<'_>,
        op: Op,
        flat: Value,
        packed: Value,
        sizes: &[Mixed],
    ) -> Result<Value> {
        let mut next = 0..;
        let groups: Vec<Vec<i64>> =
            self.groups().iter().map(|it| next.by_ref().take(it.len()).collect()).collect();
        let shape = xrcf_core::shapes::collapsed_shape(&Mixed::statics(sizes), &groups);
        let view = shape.and_then(|shape| {
            let flat = match shapes_agree(&shape, shape_of(b, flat)) {
                true => flat,
                // The op is undefined if it runs, but it may never.
                false => cast_to_shape(b, flat, vec![DYNAMIC; shape.len()]),
            };
            let flat = cast_to_shape(b, flat, shape);
            memref::ExpandShapeOp::of(b, flat, &groups, sizes)
        });
        let view = view.ok_or_else(|| op.error(b, "has sizes whose product is too large"))?;
        let shape = permute(shape_of(b, packed), &self.groups().concat());
        Ok(cast_to_shape(b, view, shape))
    }
}

fn cast_to_shape(b: &mut Builder<'_>, buffer: Value, shape: Vec<i64>) -> Value {
    let old = buffer.ty(b).get::<MemRefType>(b).expect("xrcf bug: a buffer is no memref");
    let ty = MemRefType { shape: Some(shape), ..old.clone() }.intern(b);
    memref::CastOp::to(b, buffer, ty)
}

/// A new buffer of these `sizes`, and its corner that is as large as `like`.
fn stage(b: &mut Bufferizer<'_>, like: Value, sizes: &[Mixed]) -> (Value, Value) {
    let corner = Slice::unit_strides(vec![0.into(); sizes.len()], memref::sizes(b, like));
    // A size that is too small is undefined if the op runs, and invalid in a type even if it does not.
    let stated = |(size, least): (&Mixed, &Mixed)| match size.to_static() {
        size if size < least.to_static().max(0) => DYNAMIC,
        size => size,
    };
    let shape: Vec<i64> = sizes.iter().zip(&corner.sizes).map(stated).collect();
    let ty = MemRefType::new(shape, like.ty(b).element_or_self(b)).intern(b);
    let buffer = b.allocate(ty, sizes);
    (buffer, SubViewOp::of(b, buffer, &corner))
}

#[for_ops(PackOp, UnPackOp)]
impl _ {
    /// The size of a tile in each of `inner_dims_pos`.
    pub fn tiles(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.inner_tiles(ir), &self.static_inner_tiles(ir))
    }

    /// For each dimension that counts tiles, the dimension of the tensor without tiles that it is.
    pub fn outer_order(self, ir: &Ir) -> Vec<usize> {
        self.tiling(ir).order.into_iter().map(|dim| dim as usize).collect()
    }

    pub(crate) fn set_tiles(self, ir: &mut Ir, tiles: &[Mixed]) {
        let (values, numbers) = Mixed::split(tiles);
        self.set_inner_tiles(ir, &values);
        self.set_static_inner_tiles(ir, numbers);
    }

    pub(crate) fn tiling(self, ir: &Ir) -> Tiling {
        let (mut order, rank) =
            (self.outer_dims_perm(ir), shape_of(ir, self.flat_and_packed(ir).0).len());
        if order.is_empty() {
            order.extend(0..rank as i64);
        }
        Tiling { order, dims: self.inner_dims_pos(ir), tiles: self.tiles(ir) }
    }

    pub(crate) fn flat_and_packed(self, ir: &Ir) -> (Value, Value) {
        let (source, dest) = (self.source(ir), self.dest(ir));
        if self.is::<PackOp>(ir) { (source, dest) } else { (dest, source) }
    }

    fn has_empty_tile(self, ir: &Ir) -> bool {
        self.inner_tiles(ir).iter().any(|tile| tile.constant_i64(ir) == Some(0))
    }

    fn verify_tiling(self, ir: &Ir) -> Result {
        let is_empty = self.has_empty_tile(ir) && self.is_unguarded(ir);
        ensure!(!is_empty, self, ir, "needs positive sizes for its tiles");
        self.verify_shapes(ir)
    }

    fn verify_shapes(self, ir: &Ir) -> Result {
        Mixed::verify(
            ir,
            *self,
            "inner_tiles",
            self.inner_tiles(ir),
            &self.static_inner_tiles(ir),
        )?;
        let (flat, packed) = self.flat_and_packed(ir);
        self.tiling(ir).verify(ir, *self, flat, packed)
    }
}

#[for_ops(PackOp, UnPackOp)]
impl DestinationStyle for _ {
    fn init_range(self, _: &Ir) -> Range<usize> {
        1..2
    }
}

#[for_ops(PackOp, UnPackOp)]
impl Repair for _ {
    fn repair(self, builder: &mut Builder<'_>) {
        let ir: &Ir = builder;
        if self.inner_tiles(ir).is_empty()
            || !self.is_unguarded(ir)
            || self.verify_shapes(ir).is_err()
        {
            return;
        }
        // Running it is undefined, so any result will do.
        if self.has_empty_tile(ir) || self.get::<PackOp>(ir).is_some_and(|op| op.lacks_padding(ir))
        {
            let dest = self.dest(builder);
            builder.replace_op(*self, &[dest]);
        }
    }
}

#[for_ops(PackOp, UnPackOp)]
impl ResultShapes for _ {}

#[for_ops(PackOp, UnPackOp)]
impl NameResults for _ {
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        hints.set(self.result(ir), self.name(ir).trim_start_matches("linalg."));
    }
}

impl PackOp {
    pub(crate) fn fits_exactly(self, ir: &Ir) -> Option<bool> {
        self.tiling(ir).fits_exactly(ir, shape_of(ir, self.source(ir)), shape_of(ir, self.dest(ir)))
    }

    fn lacks_padding(self, ir: &Ir) -> bool {
        self.padding_value(ir).is_none() && self.fits_exactly(ir) == Some(false)
    }
}

impl Verify for PackOp {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_tiling(ir)?;
        let element = self.source(ir).ty(ir).element_or_self(ir);
        let pads_with_other = self.padding_value(ir).is_some_and(|value| value.ty(ir) != element);
        ensure!(!pads_with_other, self, ir, "needs to pad with '{}'", element.display(ir));
        let is_excused = || !self.inner_tiles(ir).is_empty() && !self.is_unguarded(ir);
        ensure!(
            !self.lacks_padding(ir) || is_excused(),
            self,
            ir,
            "needs a `padding_value` for its last tiles"
        );
        Ok(())
    }
}

impl Verify for UnPackOp {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_tiling(ir)
    }
}

impl Bufferizable for PackOp {
    fn access(self, _: &Ir, operand: usize) -> Access {
        if operand == 0 { Access::READ } else { Access::overwrite(0) }
    }

    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (mut flat, dest, tiling) = (self.source(b), self.dest(b), self.tiling(b));
        let (sizes, split_sizes, order) = tiling.staging_sizes(b, dest);
        if let Some(value) = self.padding_value(b).filter(|_| self.fits_exactly(b) != Some(true)) {
            let (padded, corner) = stage(b, flat, &sizes);
            FillOp::of(b, value, padded);
            memref::CopyOp::create(b, (flat, corner));
            flat = padded;
        }
        let split = tiling.expand(b, *self, flat, dest, &split_sizes)?;
        TransposeOp::of(b, split, dest, &inverse(&order));
        b.replace_op(*self, &[dest]);
        Ok(())
    }
}

impl Bufferizable for UnPackOp {
    fn access(self, _: &Ir, operand: usize) -> Access {
        if operand == 0 { Access::READ } else { Access::overwrite(0) }
    }

    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (source, dest, tiling) = (self.source(b), self.dest(b), self.tiling(b));
        let (sizes, split_sizes, order) = tiling.staging_sizes(b, source);
        let fits = sizes
            .iter()
            .zip(shape_of(b, dest))
            .all(|(size, &known)| size.constant(b) == Some(known));
        let staged = (!fits).then(|| stage(b, dest, &sizes));
        let split =
            tiling.expand(b, *self, staged.map_or(dest, |it| it.0), source, &split_sizes)?;
        TransposeOp::of(b, source, split, &order);
        if let Some((_, corner)) = staged {
            memref::CopyOp::create(b, (corner, dest));
        }
        b.replace_op(*self, &[dest]);
        Ok(())
    }
}
