//! Allocating, reading and writing memory.

use xrcf_core::define::AttrDict;
use xrcf_core::for_ops;
use xrcf_core::prelude::*;

use super::MemoryAccess;
use super::atomics::verify_atomic_type;
use crate::{
    AnyPointer, AtomicOrdering, DefaultPointer, DereferenceableAttr, Llvm, LlvmType, Loadable,
    PointerType, TargetType,
};

#[op_group(dialect(Llvm), ops(AllocaOp, LoadOp, StoreOp, VaArgOp))]
pub(crate) struct MemoryOps;

/// Makes room on the stack for `array_size` values, until the function returns.
///
/// ```mlir
/// %buffer = llvm.alloca %count x f32 {alignment = 16 : i64} : (i64) -> !llvm.ptr
/// ```
#[op(
    dialect(Llvm),
    name = "alloca",
    format = "(`inalloca` $inalloca^)? $array_size `x` $elem_type `` custom<AllocaAttrs>(attr-dict)
              `:` functional-type(operands, results)",
    impls(MemoryEffects, FunctionBound)
)]
pub struct AllocaOp<P: AnyPointer = DefaultPointer> {
    array_size: Operand<SignlessInteger>,
    elem_type: Attr<Type>,
    /// In bytes; zero leaves it to the data layout.
    #[attr(default)]
    alignment: Option<Attr<i64>>,
    /// Whether it holds the arguments of a call.
    inalloca: Flag,
    res: OpResult<P>,
}

/// The attributes of an `alloca`, of which an alignment of zero is as good as none.
struct AllocaAttrs;

impl Directive for AllocaAttrs {
    const FIRST: Tokens = Tokens::kind(TokenKind::LBrace);
    const OPTIONAL: bool = true;
}

impl AllocaAttrs {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.attr_dict(state)?;
        if let Some(slot) = state.info.attr_slot("alignment") {
            state.slots[slot].take_if(|alignment| alignment.as_i64(parser.cx()) == Some(0));
        }
        Ok(())
    }

    fn print(printer: &mut OpPrinter<'_>, attrs: AttrDict) {
        attrs.print(printer);
    }
}

impl FunctionBound for AllocaOp {}

impl MemoryEffects for AllocaOp {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        vec![Effect::new(EffectKind::Allocate, self.res(ir))]
    }
}

impl Verify for AllocaOp {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.elem_type(ir);
        let fits = ty.get::<TargetType>(ir).is_none_or(|target| target.fits_in_memory(ir));
        ensure!(fits, self, ir, "cannot allocate '{}', which never lies in memory", ty.display(ir));
        Ok(())
    }
}

/// Reads a value from memory.
///
/// ```mlir
/// %plain = llvm.load %address : !llvm.ptr -> f32
/// %flag = llvm.load %address atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
/// ```
#[op(
    class(MemoryAccess),
    dialect(Llvm),
    name = "load",
    format = "(`volatile` $volatile^)? $addr
              (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
              (`invariant` $invariant^)? (`invariant_group` $invariant_group^)?
              (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($addr) `->` type($res)",
    impls(MemoryEffects, FunctionBound)
)]
pub struct LoadOp {
    addr: Operand<AnyPointer>,
    res: OpResult<Loadable>,
    /// In bytes; without it, that of the type in the data layout.
    alignment: Option<Attr<i64>>,
    #[attr(name = "volatile_")]
    volatile: Flag,
    /// Whether the memory is not worth caching.
    nontemporal: Flag,
    /// Whether the memory never changes while it can be read.
    invariant: Flag,
    /// Whether all such accesses through this pointer see the same value.
    #[attr(name = "invariantGroup")]
    invariant_group: Flag,
    #[attr(default)]
    ordering: Attr<AtomicOrdering>,
    /// The threads that an atomic access is ordered with; without it, all.
    syncscope: Option<Attr<Name>>,
    dereferenceable: Option<Attr<DereferenceableAttr>>,
}

/// Writes a value to memory.
///
/// ```mlir
/// llvm.store %value, %address : f32, !llvm.ptr
/// ```
#[op(
    class(MemoryAccess),
    dialect(Llvm),
    name = "store",
    format = "(`volatile` $volatile^)? $value `,` $addr
              (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
              (`invariant_group` $invariant_group^)? attr-dict `:` type($value) `,` type($addr)",
    impls(MemoryEffects, FunctionBound)
)]
pub struct StoreOp {
    value: Operand<Loadable>,
    addr: Operand<AnyPointer>,
    /// In bytes; without it, that of the type in the data layout.
    alignment: Option<Attr<i64>>,
    #[attr(name = "volatile_")]
    volatile: Flag,
    /// Whether the memory is not worth caching.
    nontemporal: Flag,
    /// Whether all such accesses through this pointer see the same value.
    #[attr(name = "invariantGroup")]
    invariant_group: Flag,
    #[attr(default)]
    ordering: Attr<AtomicOrdering>,
    /// The threads that an atomic access is ordered with; without it, all.
    syncscope: Option<Attr<Name>>,
}

/// An op with alias scopes is not inlined: two copies would claim not to alias each other.
#[for_ops(
    LoadOp,
    StoreOp,
    crate::AtomicRMWOp,
    crate::AtomicCmpXchgOp,
    crate::MemcpyOp,
    crate::MemmoveOp,
    crate::MemcpyInlineOp,
    crate::MemsetOp,
    crate::MemsetInlineOp
)]
impl FunctionBound for _ {
    fn is_bound_to_function(self, ir: &Ir) -> bool {
        self.noalias_scopes(ir).is_some()
    }
}

/// The effects of an op that may read and write anything.
pub(crate) fn any_access() -> Vec<Effect> {
    vec![Effect::new(EffectKind::Read, None), Effect::new(EffectKind::Write, None)]
}

#[for_ops(LoadOp, StoreOp)]
impl _ {
    fn effects_as(self, ir: &Ir, kind: EffectKind) -> Vec<Effect> {
        use AtomicOrdering::{NotAtomic, Unordered};
        match self.volatile(ir) || !matches!(self.ordering(ir), NotAtomic | Unordered) {
            true => any_access(),
            false => vec![Effect::new(kind, self.addr(ir))],
        }
    }

    /// Checks an access of `value` that `never` has that ordering.
    fn verify_ordering(self, ir: &Ir, value: Value, never: AtomicOrdering) -> Result {
        match self.ordering(ir) {
            AtomicOrdering::NotAtomic => {
                let is_plain = self.syncscope(ir).is_none();
                ensure!(is_plain, self, ir, "has a `syncscope`, but is not atomic");
                Ok(())
            }
            ordering if ordering == never || ordering == AtomicOrdering::AcqRel => {
                Err(self.error(ir, format_args!("cannot have the ordering `{ordering}`")))
            }
            _ => {
                let is_aligned = self.alignment(ir).is_some();
                ensure!(is_aligned, self, ir, "is atomic, so it needs an `alignment`");
                verify_atomic_type(ir, *self, value.ty(ir))
            }
        }
    }
}

impl MemoryEffects for LoadOp {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        self.effects_as(ir, EffectKind::Read)
    }
}

impl MemoryEffects for StoreOp {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        self.effects_as(ir, EffectKind::Write)
    }
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_dereferenceable(ir, *self, self.dereferenceable(ir))?;
        self.verify_ordering(ir, self.res(ir), AtomicOrdering::Release)
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_ordering(ir, self.value(ir), AtomicOrdering::Acquire)
    }
}

pub(super) fn verify_dereferenceable(
    ir: &Ir,
    op: Op,
    given: Option<&DereferenceableAttr>,
) -> Result {
    let fits = given.is_none() || op.result(ir, 0).ty(ir).is::<PointerType>(ir);
    ensure!(fits, op, ir, "is `dereferenceable`, so its result must be a pointer");
    Ok(())
}

/// Takes the next argument from a list that `llvm.intr.vastart` has set up.
///
/// ```mlir
/// %next = llvm.va_arg %list : (!llvm.ptr) -> i32
/// ```
#[op(dialect(Llvm), name = "va_arg", format = "$arg attr-dict `:` functional-type($arg, $res)")]
pub struct VaArgOp {
    arg: Operand<AnyPointer>,
    res: OpResult<LlvmType>,
}
