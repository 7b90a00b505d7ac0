//! Atomic updates.

use xrcf_arith as arith;
use xrcf_core::attrs::{FloatAttr, IntegerAttr};
use xrcf_core::constraints::RankedMemRefOf;
use xrcf_core::num::FloatFormat;
use xrcf_core::prelude::*;

use super::expect_indices;
use crate::MemRef;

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
