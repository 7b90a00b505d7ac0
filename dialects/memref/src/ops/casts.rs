//! Changing what the type of a memref says about it.

use xrcf_core::constraints::RankedMemRef;
use xrcf_core::interfaces::ViewLike;
use xrcf_core::ir::AsBuilder;
use xrcf_core::op_class;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, shapes_agree, sizes_agree};
use xrcf_core::types::{DYNAMIC, MemRefType};

use super::type_of;
use crate::{Layout, MemRef};

/// The casts.
#[op_group(dialect(MemRef), ops(CastOp, MemorySpaceCastOp))]
pub(crate) struct CastOps;

#[op_class(
    dialect(MemRef),
    format = "$source attr-dict `:` type($source) `to` type($dest)",
    impls(NoEffects, ViewLike)
)]
struct Cast {
    source: Operand<MemRefType>,
}

/// The same memref with a type that says more or less of its rank, sizes, offset and strides. It is
/// undefined if what the new type says is not so.
///
/// ```mlir
/// %any_length = memref.cast %four : memref<4xf32> to memref<?xf32>
/// ```
#[op(class(Cast), name = "cast", impls(ConditionallySpeculatable))]
pub struct CastOp {
    #[result(name = "cast")]
    dest: OpResult<MemRefType>,
}

impl CastOp {
    /// `source` as a `ty`; a cast is inserted unless it has that type.
    pub fn to<'ir>(builder: &mut impl AsBuilder<'ir>, source: Value, ty: Type) -> Value {
        let builder = builder.as_builder();
        if source.ty(builder) == ty { source } else { Self::create(builder, (source, ty)) }
    }

    /// Whether the new type says no more than the old one, if both have strides.
    pub(crate) fn only_forgets(self, ir: &Ir) -> Option<bool> {
        let known =
            |value| Some(Layout::of_type(ir, type_of(ir, value), |_| DYNAMIC.into())?.to_list());
        let says_as_much = |(from, to): (&Mixed, &Mixed)| from == to || to.to_static() == DYNAMIC;
        Some(known(self.source(ir))?.iter().zip(&known(self.dest(ir))?).all(says_as_much))
    }

    /// Whether a memref of type `from` can be cast to `to`.
    pub fn is_compatible(cx: &Context, from: Type, to: Type) -> bool {
        let (Some(from), Some(to)) = (from.get::<MemRefType>(cx), to.get::<MemRefType>(cx)) else {
            return false;
        };
        let layouts_agree = |a: &[i64], b: &[i64]| {
            from.strided_layout(cx).zip(to.strided_layout(cx)).is_some_and(|(from, to)| {
                // Nothing is ever a stride away in a dimension of size 1.
                let agrees = |at: usize| {
                    a[at] == 1 || b[at] == 1 || sizes_agree(from.strides[at], to.strides[at])
                };
                sizes_agree(from.offset, to.offset) && (0..a.len()).all(agrees)
            })
        };
        (from.element, from.memory_space) == (to.element, to.memory_space)
            && match (&from.shape, &to.shape) {
                (Some(a), Some(b)) => {
                    shapes_agree(a, b) && (from.layout == to.layout || layouts_agree(a, b))
                }
                (a, b) => a.is_some() || b.is_some(),
            }
    }
}

impl ConditionallySpeculatable for CastOp {
    fn can_speculate(self, ir: &Ir) -> bool {
        self.dest(ir).ty(ir).is_unranked(ir) || self.only_forgets(ir) == Some(true)
    }
}

fn refuse_cast(ir: &Ir, op: Op) -> Result {
    let [from, to] = [op.operand(ir, 0), op.result(ir, 0)].map(|value| value.ty(ir).display(ir));
    Err(op.error(ir, format_args!("cannot turn '{from}' into '{to}'")))
}

impl Verify for CastOp {
    fn verify(self, ir: &Ir) -> Result {
        let fits = Self::is_compatible(ir, self.source(ir).ty(ir), self.dest(ir).ty(ir));
        if fits { Ok(()) } else { refuse_cast(ir, *self) }
    }
}

/// The same memory, as seen from another memory space.
///
/// ```mlir
/// %anywhere = memref.memory_space_cast %shared : memref<?xf32, 3> to memref<?xf32>
/// ```
#[op(class(Cast), name = "memory_space_cast", impls(Speculatable))]
pub struct MemorySpaceCastOp {
    #[result(name = "memspacecast")]
    dest: OpResult<MemRefType>,
}

impl Verify for MemorySpaceCastOp {
    fn verify(self, ir: &Ir) -> Result {
        let [from, to] = [self.source(ir), self.dest(ir)].map(|value| type_of(ir, value));
        let fits = (&from.shape, from.element, from.layout) == (&to.shape, to.element, to.layout);
        if fits { Ok(()) } else { refuse_cast(ir, *self) }
    }
}

/// The same memref, with the promise that the address of its first element is a multiple of `alignment`.
///
/// ```mlir
/// %aligned = memref.assume_alignment %samples, 32 : memref<?xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "assume_alignment",
    format = "$memref `,` $alignment attr-dict `:` type($memref)",
    impls(NoEffects, ViewLike)
)]
pub struct AssumeAlignmentOp<M: RankedMemRef> {
    memref: Operand<M>,
    alignment: Attr<i32, PowerOfTwo>,
    #[result(name = "assume_align")]
    result: OpResult<M>,
}

/// The same memrefs, with the promise that no two share memory.
///
/// ```mlir
/// %apart:2 = memref.distinct_objects %input, %output : memref<?xf32>, memref<?xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "distinct_objects",
    format = "$sources attr-dict `:` type($sources)",
    impls(NoEffects)
)]
pub struct DistinctObjectsOp<Ts: RankedMemRef> {
    sources: Operands<Ts>,
    results: OpResults<Ts>,
}

impl Verify for DistinctObjectsOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(!self.sources(ir).is_empty(), self, ir, "needs at least one operand");
        Ok(())
    }
}
