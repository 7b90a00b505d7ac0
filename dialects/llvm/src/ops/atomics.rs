//! Accesses that other threads see whole, and fences.

use xrcf_core::prelude::*;

use super::MemoryAccess;
use crate::{
    AnyPointer, AtomicBinOp, AtomicOrdering, FloatOrVector, Llvm, PairOf, PointerType,
    PpcFp128Type, as_vector, is_float,
};

#[op_group(dialect(Llvm), ops(AtomicRMWOp, AtomicCmpXchgOp, FenceOp))]
pub(crate) struct AtomicOps;

/// Combines a value in memory with `val` in one step, and gives the value that was there.
///
/// ```mlir
/// %old = llvm.atomicrmw add %counter, %step monotonic : !llvm.ptr, i32
/// ```
#[op(
    class(MemoryAccess),
    dialect(Llvm),
    name = "atomicrmw",
    format = "(`volatile` $volatile^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)?
              $ordering attr-dict `:` type($ptr) `,` type($val)",
    impls(FunctionBound)
)]
pub struct AtomicRMWOp<T: AnyOf<(SignlessInteger, AnyPointer, FloatOrVector)>> {
    bin_op: Attr<AtomicBinOp>,
    ptr: Operand<AnyPointer>,
    val: Operand<T>,
    res: OpResult<T>,
    ordering: Attr<AtomicOrdering>,
    /// The threads that it is ordered with; without it, all.
    syncscope: Option<Attr<Name>>,
    /// In bytes; without it, the size of the value.
    alignment: Option<Attr<i64>>,
    #[attr(name = "volatile_")]
    volatile: Flag,
}

impl Verify for AtomicRMWOp {
    fn verify(self, ir: &Ir) -> Result {
        use AtomicBinOp::{FAdd, FMax, FMaximum, FMin, FMinimum, FSub, Xchg};
        let (ty, kind) = (self.val(ir).ty(ir), self.bin_op(ir));
        match kind {
            Xchg => verify_atomic_type(ir, *self, ty)?,
            FAdd | FSub | FMax | FMin | FMaximum | FMinimum => {
                let fixed = as_vector(ir, ty).filter(|vector| !vector.is_scalable());
                let fits = is_float(ir, fixed.map_or(ty, |vector| vector.element));
                ensure!(fits, self, ir, "`{kind}` needs a float, or a fixed vector of floats");
            }
            _ => {
                let fits = matches!(ty.int_width(), Some(8 | 16 | 32 | 64));
                ensure!(fits, self, ir, "`{kind}` needs an integer of 8, 16, 32 or 64 bits");
            }
        }
        verify_monotonic(ir, *self, self.ordering(ir))
    }
}

/// Stores `val` if memory holds `cmp`, in one step. Gives the value that was there, and
/// whether it stored.
///
/// ```mlir
/// %outcome = llvm.cmpxchg %lock, %free, %taken acq_rel monotonic : !llvm.ptr, i32
/// ```
#[op(
    class(MemoryAccess),
    dialect(Llvm),
    name = "cmpxchg",
    format = "(`weak` $weak^)? (`volatile` $volatile^)? $ptr `,` $cmp `,` $val
              (`syncscope` `(` $syncscope^ `)`)? $success_ordering $failure_ordering attr-dict
              `:` type($ptr) `,` type($val)",
    impls(FunctionBound)
)]
pub struct AtomicCmpXchgOp<T: AnyOf<(SignlessInteger, AnyPointer)>> {
    ptr: Operand<AnyPointer>,
    cmp: Operand<T>,
    val: Operand<T>,
    res: OpResult<PairOf<T, I1>>,
    success_ordering: Attr<AtomicOrdering>,
    failure_ordering: Attr<AtomicOrdering>,
    /// The threads that it is ordered with; without it, all.
    syncscope: Option<Attr<Name>>,
    /// In bytes; without it, the size of the value.
    alignment: Option<Attr<i64>>,
    /// Whether it may fail even though the values are equal.
    weak: Flag,
    #[attr(name = "volatile_")]
    volatile: Flag,
}

impl Verify for AtomicCmpXchgOp {
    fn verify(self, ir: &Ir) -> Result {
        let failure = self.failure_ordering(ir);
        verify_atomic_type(ir, *self, self.val(ir).ty(ir))?;
        verify_monotonic(ir, *self, self.success_ordering(ir))?;
        let releases = matches!(failure, AtomicOrdering::Release | AtomicOrdering::AcqRel);
        ensure!(!releases, self, ir, "stores nothing when it fails, so that cannot be `{failure}`");
        verify_monotonic(ir, *self, failure)
    }
}

/// Orders the accesses before and after it with those of other threads.
///
/// ```mlir
/// llvm.fence syncscope("singlethread") seq_cst
/// ```
#[op(
    dialect(Llvm),
    name = "fence",
    format = "(`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict"
)]
pub struct FenceOp {
    ordering: Attr<AtomicOrdering>,
    /// The threads that it is ordered with; without it, all.
    syncscope: Option<Attr<Name>>,
}

impl Verify for FenceOp {
    fn verify(self, ir: &Ir) -> Result {
        let orders = self.ordering(ir) as u8 >= AtomicOrdering::Acquire as u8;
        ensure!(orders, self, ir, "must be `acquire`, `release`, `acq_rel` or `seq_cst`");
        Ok(())
    }
}

fn verify_monotonic(ir: &Ir, op: Op, ordering: AtomicOrdering) -> Result {
    let is_enough = ordering as u8 >= AtomicOrdering::Monotonic as u8;
    ensure!(is_enough, op, ir, "must be at least `monotonic`, and is `{ordering}`");
    Ok(())
}

pub(super) fn verify_atomic_type(ir: &Ir, op: Op, ty: Type) -> Result {
    let is_number = ty.is_signless_integer() || is_float(ir, ty);
    let width = ty.element_width(ir).filter(|_| is_number);
    let fits = width.is_some_and(|width| width >= 8 && width.is_power_of_two())
        || ty.is::<PointerType>(ir)
        || ty.is::<PpcFp128Type>(ir);
    ensure!(
        fits,
        op,
        ir,
        "cannot access '{}' atomically: it must be a pointer, or a number of 8, 16, 32.. bits",
        ty.display(ir)
    );
    Ok(())
}
