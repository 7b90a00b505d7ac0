//! Reading and writing elements.

use xrcf_arith as arith;
use xrcf_core::attrs::{FloatAttr, IntegerAttr};
use xrcf_core::constraints::{CompatibleShape, RankedMemRef, RankedMemRefOf};
use xrcf_core::for_ops;
use xrcf_core::interfaces::SlotUser;
use xrcf_core::num::FloatFormat;
use xrcf_core::prelude::*;
use xrcf_core::types::MemRefType;

use super::expect_indices;
use crate::MemRef;

/// The ops that read and write.
#[op_group(
    dialect(MemRef),
    ops(LoadOp, StoreOp, CopyOp, PrefetchOp, AtomicRMWOp, GenericAtomicRMWOp, AtomicYieldOp)
)]
pub(crate) struct AccessOps;

/// Reads one element.
///
/// ```mlir
/// %cell = memref.load %grid[%row, %column] : memref<8x?xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "load",
    format = "$memref `[` $indices `]` attr-dict `:` type($memref)",
    impls(SlotUser)
)]
pub struct LoadOp<M: RankedMemRef> {
    #[operand(effects(Read))]
    memref: Operand<M>,
    indices: Vec<Operand<Index>>,
    /// Whether the element is not worth keeping in the cache.
    #[attr(default = false)]
    nontemporal: Option<Attr<bool>>,
    /// The number of bytes that the element's address is a multiple of.
    alignment: Option<Attr<i64, PowerOfTwo>>,
    result: OpResult<ElementOf<M>>,
}

/// Writes one element.
///
/// ```mlir
/// memref.store %cell, %grid[%row, %column] : memref<8x?xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "store",
    format = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
    impls(SlotUser)
)]
pub struct StoreOp<M: RankedMemRef> {
    value: Operand<ElementOf<M>>,
    #[operand(effects(Write))]
    memref: Operand<M>,
    indices: Vec<Operand<Index>>,
    /// Whether the element is not worth keeping in the cache.
    #[attr(default = false)]
    nontemporal: Option<Attr<bool>>,
    /// The number of bytes that the element's address is a multiple of.
    alignment: Option<Attr<i64, PowerOfTwo>>,
}

#[for_ops(LoadOp, StoreOp, PrefetchOp)]
impl Verify for _ {
    fn verify(self, ir: &Ir) -> Result {
        expect_indices(ir, *self, self.memref(ir), self.indices(ir))
    }
}

/// Copies every element to the same place in a memref of the same sizes. The layouts may differ.
///
/// ```mlir
/// memref.copy %column, %row : memref<4xf32, strided<[8]>> to memref<4xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "copy",
    format = "$source `,` $target attr-dict `:` type($source) `to` type($target)"
)]
pub struct CopyOp<T: MemRefType> {
    #[operand(effects(Read))]
    source: Operand<T>,
    #[operand(effects(Write))]
    target: Operand<AllOf<(MemRefType, SameElement<T>, CompatibleShape<T>)>>,
}

/// Asks the processor to fetch an element that will be read or written soon. The locality goes from
/// 0, for one use, to 3, for keeping it in every cache.
///
/// ```mlir
/// memref.prefetch %samples[%next], read, locality<3>, data : memref<?xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "prefetch",
    format = "$memref `[` $indices `]` `,` custom<PrefetchHints>($is_write, $locality_hint, $is_data_cache)
              attr-dict `:` type($memref)",
    camel_case
)]
pub struct PrefetchOp {
    #[operand(effects(Write))]
    memref: Operand<RankedMemRef>,
    indices: Vec<Operand<Index>>,
    is_write: Attr<bool>,
    locality_hint: Attr<i32, InRange<0, 3>>,
    is_data_cache: Attr<bool>,
}

/// The directive for `read, locality<3>, data` and `write, locality<0>, instr`.
#[derive(Debug)]
pub struct PrefetchHints;

impl Directive for PrefetchHints {
    const FIRST: Tokens = Tokens::words(&["read", "write"]);
}

impl PrefetchHints {
    /// Reads whether it is for a write, the locality, and whether it is for the data cache.
    pub fn parse(parser: &mut OpParser<'_>) -> Result<(bool, i32, bool)> {
        let is_write = parser.one_of(["read", "write"])? == 1;
        parser.expect(TokenKind::Comma)?;
        parser.expect_keyword("locality")?;
        parser.expect(TokenKind::Less)?;
        let locality = parser.integer()?;
        parser.expect(TokenKind::Greater)?;
        parser.expect(TokenKind::Comma)?;
        Ok((is_write, locality, parser.one_of(["instr", "data"])? == 1))
    }

    /// Writes the three.
    pub fn print(printer: &mut OpPrinter<'_>, is_write: bool, locality: i32, is_data: bool) {
        printer.text(if is_write { "write, locality<" } else { "read, locality<" });
        printer.integer(locality);
        printer.text(if is_data { ">, data" } else { ">, instr" });
    }
}

/// How an atomic update or a reduction combines two values. Each but `assign` does what the `arith`
/// op of about that name does.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(keywords = "lowercase")]
pub enum AtomicRMWKind {
    /// The sum of floats.
    AddF,
    /// The sum of integers.
    AddI,
    /// The bits that both have.
    AndI,
    /// The new value.
    Assign,
    /// The greater float, or NaN if either is.
    MaximumF,
    /// The greater float, or the one that is not NaN.
    MaxNumF,
    /// The greater signed integer.
    MaxS,
    /// The greater unsigned integer.
    MaxU,
    /// The lesser float, or NaN if either is.
    MinimumF,
    /// The lesser float, or the one that is not NaN.
    MinNumF,
    /// The lesser signed integer.
    MinS,
    /// The lesser unsigned integer.
    MinU,
    /// The product of floats.
    MulF,
    /// The product of integers.
    MulI,
    /// The bits that either has.
    OrI,
    /// The bits that just one has.
    XOrI,
}

impl AtomicRMWKind {
    /// Whether it can combine values of type `ty`.
    pub fn suits(self, ty: Type) -> bool {
        use AtomicRMWKind::*;
        match self {
            Assign => true,
            AddF | MulF | MaximumF | MaxNumF | MinimumF | MinNumF => ty.as_float().is_some(),
            _ => ty.as_integer().is_some(),
        }
    }

    /// Inserts the op that combines `old` and `new`, and returns what it gives.
    pub fn combine(self, builder: &mut Builder<'_>, old: Value, new: Value) -> Value {
        let both = (old, new);
        match self {
            Self::AddF => arith::AddFOp::create(builder, both),
            Self::AddI => arith::AddIOp::create(builder, both),
            Self::AndI => arith::AndIOp::create(builder, both),
            Self::Assign => new,
            Self::MaximumF => arith::MaximumFOp::create(builder, both),
            Self::MaxNumF => arith::MaxNumFOp::create(builder, both),
            Self::MaxS => arith::MaxSIOp::create(builder, both),
            Self::MaxU => arith::MaxUIOp::create(builder, both),
            Self::MinimumF => arith::MinimumFOp::create(builder, both),
            Self::MinNumF => arith::MinNumFOp::create(builder, both),
            Self::MinS => arith::MinSIOp::create(builder, both),
            Self::MinU => arith::MinUIOp::create(builder, both),
            Self::MulF => arith::MulFOp::create(builder, both),
            Self::MulI => arith::MulIOp::create(builder, both),
            Self::OrI => arith::OrIOp::create(builder, both),
            Self::XOrI => arith::XOrIOp::create(builder, both),
        }
    }

    /// The constant of type `ty` that a reduction starts from. `assign` has none.
    pub fn identity(self, cx: &Context, ty: Type) -> Option<Attribute> {
        use AtomicRMWKind::*;
        let float =
            |make: fn(FloatFormat) -> Float| Some(FloatAttr::new(make(ty.as_float()?)).intern(cx));
        let int = |make: fn(u32) -> Int| {
            Some(IntegerAttr { value: make(ty.int_width()?), ty }.intern(cx))
        };
        match self {
            Assign => None,
            AddF => float(Float::zero),
            MulF => float(Float::one),
            MaxNumF | MinNumF if Float::nan(ty.as_float()?).is_nan() => float(Float::nan),
            MaximumF | MaxNumF => float(least),
            MinimumF | MinNumF => float(greatest),
            AddI | OrI | XOrI | MaxU => int(Int::zero),
            MulI => int(Int::one),
            AndI | MinU => int(Int::all_ones),
            MaxS => int(Int::signed_min),
            MinS => int(Int::signed_max),
        }
    }
}

/// Infinity, unless the format is one of the small ones that lack it.
fn greatest(format: FloatFormat) -> Float {
    Some(Float::infinity(format)).filter(|it| it.is_infinite()).unwrap_or(Float::largest(format))
}

/// The opposite of [`greatest`], unless the format has no sign.
fn least(format: FloatFormat) -> Float {
    Some(-greatest(format)).filter(|it| it.is_negative()).unwrap_or(Float::zero(format))
}

/// What an atomic op can update.
type AtomicMemRef = RankedMemRefOf<AnyOf<(SignlessInteger, AnyFloat)>>;

/// Combines an element with `value` in one step that no other thread can come between. The result
/// is what the element held before.
///
/// ```mlir
/// %before = memref.atomic_rmw addi %one, %counts[%bucket] : (i32, memref<16xi32>) -> i32
/// ```
#[op(
    dialect(MemRef),
    name = "atomic_rmw",
    format = "$kind $value `,` $memref `[` $indices `]` attr-dict
              `:` `(` type($value) `,` type($memref) `)` `->` type($result)"
)]
pub struct AtomicRMWOp<M: AtomicMemRef> {
    kind: Attr<AtomicRMWKind>,
    value: Operand<ElementOf<M>>,
    #[operand(effects(Read, Write))]
    memref: Operand<M>,
    indices: Vec<Operand<Index>>,
    result: OpResult<ElementOf<M>>,
}

impl Verify for AtomicRMWOp {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.value(ir).ty(ir);
        ensure!(
            self.kind(ir).suits(ty),
            self,
            ir,
            "has a kind that does not suit '{}'",
            ty.display(ir)
        );
        expect_indices(ir, *self, self.memref(ir), self.indices(ir))
    }
}

/// Replaces an element by what its region makes of it, in one step that no other thread can come
/// between. The region may run several times, so it can have no effects. The result is what the
/// element held before.
///
/// ```mlir
/// %before = memref.generic_atomic_rmw %cells[%i] : memref<?xf32> {
/// ^update(%old: f32):
///   %squared = arith.mulf %old, %old : f32
///   memref.atomic_yield %squared : f32
/// }
/// ```
#[op(
    dialect(MemRef),
    name = "generic_atomic_rmw",
    format = "$memref `[` $indices `]` `:` type($memref) $body attr-dict"
)]
pub struct GenericAtomicRMWOp<M: AtomicMemRef> {
    #[operand(effects(Read, Write))]
    memref: Operand<M>,
    indices: Vec<Operand<Index>>,
    result: OpResult<ElementOf<M>>,
    #[region(terminator(AtomicYieldOp), blocks = 1..)]
    body: Region<(ElementOf<M>,)>,
}

impl Verify for GenericAtomicRMWOp {
    fn verify(self, ir: &Ir) -> Result {
        expect_indices(ir, *self, self.memref(ir), self.indices(ir))
    }

    fn verify_regions(self, ir: &Ir) -> Result {
        match self
            .body(ir)
            .ops(ir)
            .find(|op| op.successors(ir).is_empty() && !op.is_effect_free(ir))
        {
            Some(op) => Err(op.error(ir, "has effects, so it cannot be part of an atomic update")),
            None => Ok(()),
        }
    }
}

/// Ends a `memref.generic_atomic_rmw` with the element's new value.
///
/// ```mlir
/// %before = memref.generic_atomic_rmw %cell[] : memref<i32> {
/// ^update(%old: i32):
///   memref.atomic_yield %new : i32
/// }
/// ```
#[op(
    dialect(MemRef),
    name = "atomic_yield",
    format = "$value attr-dict `:` type($value)",
    parent(GenericAtomicRMWOp),
    impls(Pure, ReturnLike)
)]
pub struct AtomicYieldOp {
    value: Operand,
}

impl Verify for AtomicYieldOp {
    fn verify(self, ir: &Ir) -> Result {
        let wanted: Vec<Type> =
            self.parent(ir).into_iter().flat_map(|it| it.result_types(ir)).collect();
        self.expect_types(ir, self.operands(ir), &wanted, |given, wanted| {
            format!("yields {given} for an element of type {wanted}")
        })
    }
}
