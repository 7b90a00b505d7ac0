//! Moving a box between a vector and a memref or tensor, with its dimensions in any order and
//! perhaps partly out of bounds.

use xrcf_bufferization::Bufferizable;
use xrcf_core::affine::{AffineExpr, AffineMap};
use xrcf_core::attrs::AffineMapAttr;
use xrcf_core::for_ops;
use xrcf_core::prelude::*;
use xrcf_core::types::{TensorType, VectorType};
use xrcf_tensor::DestinationStyle;

use super::memory::{BufferOrTensor, effects_on, verify_index_count, verify_written};
use crate::shape::{AnyVector, Mask, dims, expect_type, vector_of};
use crate::{Maskable, Vector};

/// Reads the box that starts at `indices`. The map gives, for each dimension of the vector, the one
/// of `base` that it runs along, or 0 to repeat a value; by default they are the last ones.
///
/// An element is `padding` if it is out of bounds or masked off. `in_bounds` promises, for each
/// dimension of the vector, that none is out of bounds. The mask has the dimensions that the map
/// picks, in the order of `base`.
///
/// ```mlir
/// %tile = vector.transfer_read %buffer[%i, %j], %zero : memref<?x?xf32>, vector<4x8xf32>
/// %column = vector.transfer_read %buffer[%i, %j], %zero
///   {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : memref<?x?xf32>, vector<4xf32>
/// ```
#[op(dialect(Vector), name = "transfer_read", impls(Maskable, MemoryEffects, Bufferizable))]
pub struct TransferReadOp<B: BufferOrTensor> {
    base: Operand<B>,
    indices: Vec<Operand<Index>>,
    permutation_map: Attr<AffineMap>,
    padding: Operand<ElementOf<B>>,
    mask: Option<Operand<Mask>>,
    in_bounds: Attr<Vec<bool>>,
    result: OpResult<AnyVector>,
}

/// Writes the box that starts at `indices`, but for the elements that are out of bounds or masked
/// off. For a tensor it gives the new one. The map, the mask and `in_bounds` are as in
/// `vector.transfer_read`, but the map has no 0.
///
/// ```mlir
/// vector.transfer_write %tile, %buffer[%i, %j] : vector<4x8xf32>, memref<?x?xf32>
/// %changed = vector.transfer_write %row, %whole[%i], %wanted : vector<8xf32>, tensor<?xf32>
/// ```
#[op(
    dialect(Vector),
    name = "transfer_write",
    impls(Maskable, MemoryEffects, DestinationStyle, Bufferizable)
)]
pub struct TransferWriteOp {
    value: Operand<AnyVector>,
    base: Operand<BufferOrTensor>,
    indices: Vec<Operand<Index>>,
    permutation_map: Attr<AffineMap>,
    mask: Option<Operand<Mask>>,
    in_bounds: Attr<Vec<bool>>,
    result: Option<OpResult>,
}

/// What `vector.transfer_read` and `vector.transfer_write` have in common.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct Transfer {
    /// The memref or tensor.
    pub base: Value,
    /// Where the box starts.
    pub indices: Vec<Value>,
    /// The type of the vector.
    pub vector: Type,
    /// For each dimension of the vector, that of `base`, or `None` if a value is repeated. If `base`
    /// holds vectors, their dimensions come last and are not listed.
    pub along: Vec<Option<usize>>,
    /// For each of those, whether the box is promised to be in bounds.
    pub in_bounds: Vec<bool>,
    /// The op's own mask.
    pub mask: Option<Value>,
}

fn along(map: &AffineMap) -> Vec<Option<usize>> {
    map.results().iter().map(|result| result.as_dim().map(|dim| dim as usize)).collect()
}

fn mask_type(cx: &Context, along: &[Option<usize>], vector: Type) -> Type {
    let mut picked: Vec<_> =
        along.iter().zip(dims(cx, vector)).filter(|it| it.0.is_some()).collect();
    picked.sort_unstable();
    let dims: Vec<_> = picked.into_iter().map(|(_, dim)| dim).collect();
    vector_of(cx, if dims.is_empty() { &[(1, false)] } else { &dims }, Type::I1)
}

#[for_ops(TransferReadOp, TransferWriteOp)]
impl _ {
    fn transfer_of(self, ir: &Ir, vector: Value) -> Transfer {
        Transfer {
            base: self.base(ir),
            indices: self.indices(ir).to_vec(),
            vector: vector.ty(ir),
            along: along(self.permutation_map(ir)),
            in_bounds: self.in_bounds(ir),
            mask: self.mask(ir),
        }
    }
}

impl Transfer {
    /// That of a read.
    pub fn read(ir: &Ir, op: TransferReadOp) -> Self {
        op.transfer_of(ir, op.result(ir))
    }

    /// That of a write.
    pub fn write(ir: &Ir, op: TransferWriteOp) -> Self {
        op.transfer_of(ir, op.value(ir))
    }

    /// The type that a mask has to have.
    pub fn mask_type(&self, cx: &Context) -> Type {
        mask_type(cx, &self.along, self.vector)
    }

    fn verify(&self, ir: &Ir, op: Op, map: &AffineMap) -> Result {
        verify_index_count(ir, op, self.base, &self.indices)?;
        let rank = self.indices.len();
        let fits = map.dim_count() as usize == rank && map.symbol_count() == 0;
        ensure!(fits, op, ir, "needs a map from {rank} dimensions, without symbols");
        let mut is_taken = vec![false; rank];
        for (result, dim) in map.results().iter().zip(&self.along) {
            let fits = match dim {
                Some(dim) => !std::mem::replace(&mut is_taken[*dim], true),
                None => result.as_constant() == Some(0),
            };
            ensure!(fits, op, ir, "needs a map whose results are 0 or distinct dimensions");
        }

        let element = self.base.ty(ir).element_or_self(ir);
        let scalar = element.element_or_self(ir);
        ensure!(VectorType::can_hold(ir, scalar), op, ir, "needs elements that a vector can hold");
        let row_bits = |ty: Type| {
            let lanes = dims(ir, ty).last().map_or(1, |dim| dim.0);
            i128::from(lanes) * i128::from(ty.element_width(ir).unwrap_or(Type::INDEX_WIDTH).max(1))
        };
        let fits = row_bits(self.vector) % row_bits(element) == 0;
        ensure!(fits, op, ir, "needs rows that hold a whole number of the elements of `base`");
        let (outer, inner) = (dims(ir, self.vector).len(), dims(ir, element).len());
        ensure!(inner <= outer, op, ir, "has fewer dimensions than the elements of `base`");
        let count = outer - inner;
        ensure!(self.along.len() == count, op, ir, "needs a map with {count} results");
        ensure!(self.in_bounds.len() == count, op, ir, "needs {count} entries in `in_bounds`");
        let Some(mask) = self.mask else { return Ok(()) };
        ensure!(scalar == element, op, ir, "takes no mask if `base` holds vectors");
        expect_type(ir, op, "mask", mask.ty(ir), self.mask_type(ir))
    }
}

impl Verify for TransferReadOp {
    fn verify(self, ir: &Ir) -> Result {
        Transfer::read(ir, self).verify(ir, *self, self.permutation_map(ir))
    }
}

impl Verify for TransferWriteOp {
    fn verify(self, ir: &Ir) -> Result {
        let transfer = Transfer::write(ir, self);
        transfer.verify(ir, *self, self.permutation_map(ir))?;
        ensure!(!transfer.along.contains(&None), self, ir, "cannot write many values to one place");
        verify_written(ir, *self, self.base(ir))
    }
}

impl MemoryEffects for TransferReadOp {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        effects_on(ir, EffectKind::Read, self.base(ir))
    }
}

impl MemoryEffects for TransferWriteOp {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        effects_on(ir, EffectKind::Write, self.base(ir))
    }
}

/// The map that the text may leave out.
fn default_map(cx: &Context, base: Type, vector: Type) -> Option<AffineMap> {
    let (rank, outer) = (base.shape(cx)?.len(), dims(cx, vector));
    if rank == 0 && outer == [(1, false)] {
        return Some(AffineMap::new(0, 0, [AffineExpr::constant(0)]));
    }
    let count = outer.len().checked_sub(dims(cx, base.element_or_self(cx)).len())?;
    (count <= rank).then(|| AffineMap::minor_identity(rank as u32, count as u32))
}

/// Reads either op. Their attributes have defaults that depend on their types, as has the mask.
fn parse(parser: &mut OpParser<'_>, state: &mut OpState, is_read: bool) -> Result {
    let cx = parser.cx();
    let mut stored = None;
    if !is_read {
        stored = Some(parser.operand()?);
        parser.expect(TokenKind::Comma)?;
    }
    let (base, mut indices) = (parser.operand()?, Vec::new());
    parser.expect(TokenKind::LSquare)?;
    parser.operands(&mut indices)?;
    parser.expect(TokenKind::RSquare)?;
    let mut padding = None;
    if is_read {
        parser.expect(TokenKind::Comma)?;
        padding = Some(parser.operand()?);
    }
    let mask = parser.eat(TokenKind::Comma).then(|| parser.operand()).transpose()?;
    parser.attr_dict(state)?;
    parser.expect(TokenKind::Colon)?;
    let (start, first) = (parser.span(), parser.ty()?);
    parser.expect(TokenKind::Comma)?;
    let second = parser.ty()?;
    let (whole, vector) = if is_read { (first, second) } else { (second, first) };
    if !vector.is::<VectorType>(cx) || whole.is::<VectorType>(cx) || whole.shape(cx).is_none() {
        return Err(parser.error(start, "expected a vector, and a memref or tensor of known rank"));
    }

    let given = |state: &OpState, name: &str| state.slots[state.info.attr_slot(name)?];
    let map = match given(state, "permutation_map") {
        Some(map) => map.get::<AffineMapAttr>(cx).map(|map| map.value.clone()),
        None => default_map(cx, whole, vector),
    };
    let Some(map) = map else {
        return Err(parser.error(start, "these types need an affine map as `permutation_map`"));
    };
    let along = along(&map);
    state.set_attr(cx, "permutation_map", AffineMapAttr { value: map }.intern(cx));
    if given(state, "in_bounds").is_none() {
        let unknown = along.iter().map(|_| Attribute::bool(cx, false));
        state.set_attr(cx, "in_bounds", Attribute::array(cx, unknown));
    }

    let [count, masks] = [indices.len() as i32, mask.is_some().into()];
    let sizes = if is_read { [1, count, 1, masks] } else { [1, 1, count, masks] };
    state.set_attr(cx, "operandSegmentSizes", Attribute::i32_array(cx, sizes));
    let operands = (stored.map(|stored| (stored, vector)).into_iter())
        .chain([(base, whole)])
        .chain(indices.into_iter().map(|index| (index, Type::INDEX)))
        .chain(padding.map(|padding| (padding, whole.element_or_self(cx))))
        .chain(mask.map(|mask| (mask, mask_type(cx, &along, vector))));
    for (operand, ty) in operands {
        state.operands.push(parser.resolve(operand, ty)?);
    }
    if is_read || whole.is::<TensorType>(cx) {
        state.result_types.push(second);
    }
    Ok(())
}

/// Writes either op from its base to its attributes.
fn print(printer: &mut OpPrinter<'_>, op: Op, transfer: &Transfer, padding: Option<Value>) {
    printer.value(transfer.base);
    printer.text("[");
    printer.values(&transfer.indices);
    printer.text("]");
    for value in padding.into_iter().chain(transfer.mask) {
        printer.text(", ");
        printer.value(value);
    }
    let mut elided = vec!["operandSegmentSizes"];
    let mut last_dims = (0..transfer.indices.len()).rev();
    if transfer.along.iter().rev().all(|&dim| dim.is_some() && dim == last_dims.next()) {
        elided.push("permutation_map");
    }
    if !transfer.in_bounds.contains(&true) {
        elided.push("in_bounds");
    }
    printer.attr_dict(op, &elided);
    printer.text(" : ");
}

impl Syntax for TransferReadOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse(parser, state, true)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.text(" ");
        print(printer, *self, &Transfer::read(ir, self), Some(self.padding(ir)));
        printer.value_types(&[self.base(ir), self.result(ir)]);
    }
}

impl Syntax for TransferWriteOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse(parser, state, false)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.text(" ");
        printer.value(self.value(ir));
        printer.text(", ");
        print(printer, *self, &Transfer::write(ir, self), None);
        printer.value_types(&[self.value(ir), self.base(ir)]);
    }
}
