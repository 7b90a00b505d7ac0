//! Conversions from one type to another.

use xrcf_core::prelude::*;
use xrcf_core::{for_ops, op_class};

use crate::syntax::Flags;
use crate::{
    Aggregate, DereferenceableAttr, FloatOrVector, IntOrVector, Llvm, LlvmType, OverflowFlags,
    PointerOrVector, PointerType, as_vector,
};

#[op_group(dialect(Llvm), ops(TruncOp, SExtOp, ZExtOp, FPTruncOp, FPExtOp, BitcastOp))]
pub(crate) struct WidthCasts;

#[op_group(
    dialect(Llvm),
    ops(SIToFPOp, UIToFPOp, FPToSIOp, FPToUIOp, PtrToIntOp, IntToPtrOp, AddrSpaceCastOp)
)]
pub(crate) struct KindCasts;

/// What all casts share. Each has its own `arg` and `res`.
#[op_class(
    dialect(Llvm),
    format = "$arg attr-dict `:` type($arg) `to` type($res)",
    impls(Pure),
    camel_case
)]
struct Cast;

type Bits = AllOf<(LlvmType, Not<Aggregate>)>;

/// Widens an integer with copies of its sign.
///
/// ```mlir
/// %r = llvm.sext %a : i8 to i32
/// ```
#[op(class(Cast), name = "sext")]
pub struct SExtOp {
    arg: Operand<IntOrVector>,
    res: OpResult<IntOrVector>,
}

/// Widens a float, exactly.
///
/// ```mlir
/// %r = llvm.fpext %a : f32 to f64
/// ```
#[op(class(Cast), name = "fpext")]
pub struct FPExtOp {
    arg: Operand<FloatOrVector>,
    res: OpResult<FloatOrVector>,
}

/// Rounds a float to a narrower one.
///
/// ```mlir
/// %r = llvm.fptrunc %a : f64 to f32
/// ```
#[op(class(Cast), name = "fptrunc")]
pub struct FPTruncOp {
    arg: Operand<FloatOrVector>,
    res: OpResult<FloatOrVector>,
}

/// The float nearest to a signed integer.
///
/// ```mlir
/// %r = llvm.sitofp %a : i32 to f64
/// ```
#[op(class(Cast), name = "sitofp")]
pub struct SIToFPOp {
    arg: Operand<IntOrVector>,
    res: OpResult<FloatOrVector>,
}

/// Rounds a float toward zero to a signed integer, or gives poison if that does not fit.
///
/// ```mlir
/// %r = llvm.fptosi %a : f64 to i32
/// ```
#[op(class(Cast), name = "fptosi")]
pub struct FPToSIOp {
    arg: Operand<FloatOrVector>,
    res: OpResult<IntOrVector>,
}

/// Rounds a float toward zero to an unsigned integer, or gives poison if that does not fit.
///
/// ```mlir
/// %r = llvm.fptoui %a : f64 to i32
/// ```
#[op(class(Cast), name = "fptoui")]
pub struct FPToUIOp {
    arg: Operand<FloatOrVector>,
    res: OpResult<IntOrVector>,
}

/// The address in a pointer, cut or extended with zeros to fit.
///
/// ```mlir
/// %r = llvm.ptrtoint %p : !llvm.ptr to i64
/// ```
#[op(class(Cast), name = "ptrtoint")]
pub struct PtrToIntOp {
    arg: Operand<PointerOrVector>,
    res: OpResult<IntOrVector>,
}

/// A pointer to the same memory through another address space.
///
/// ```mlir
/// %r = llvm.addrspacecast %p : !llvm.ptr<1> to !llvm.ptr
/// ```
#[op(class(Cast), name = "addrspacecast")]
pub struct AddrSpaceCastOp {
    arg: Operand<PointerOrVector>,
    res: OpResult<PointerOrVector>,
}

/// Reads the same bits as another type of the same size.
///
/// ```mlir
/// %r = llvm.bitcast %a : f32 to i32
/// ```
#[op(class(Cast), name = "bitcast")]
pub struct BitcastOp {
    arg: Operand<Bits>,
    res: OpResult<Bits>,
}

/// Casts of an unsigned integer.
#[op_class(
    class(Cast),
    format = "(`nneg` $non_neg^)? $arg attr-dict `:` type($arg) `to` type($res)"
)]
struct FromUnsigned {
    /// Whether the result is poison if the top bit of `arg` is set.
    non_neg: Flag,
}

/// Widens an integer with zeros.
///
/// ```mlir
/// %r = llvm.zext nneg %a : i8 to i32
/// ```
#[op(class(FromUnsigned), name = "zext")]
pub struct ZExtOp {
    arg: Operand<IntOrVector>,
    res: OpResult<IntOrVector>,
}

/// The float nearest to an unsigned integer.
///
/// ```mlir
/// %r = llvm.uitofp %a : i32 to f64
/// ```
#[op(class(FromUnsigned), name = "uitofp")]
pub struct UIToFPOp {
    arg: Operand<IntOrVector>,
    res: OpResult<FloatOrVector>,
}

/// Keeps the low bits of an integer.
///
/// ```mlir
/// %r = llvm.trunc %a overflow<nuw> : i32 to i8
/// ```
#[op(
    class(Cast),
    name = "trunc",
    format = "$arg (`overflow` `<` custom<Flags<OverflowFlags>>($overflow_flags)^ `>`)? attr-dict `:` type($arg) `to` type($res)"
)]
pub struct TruncOp {
    arg: Operand<IntOrVector>,
    res: OpResult<IntOrVector>,
    #[attr(default)]
    overflow_flags: Attr<OverflowFlags>,
}

/// A pointer that holds this address.
///
/// ```mlir
/// %r = llvm.inttoptr %a : i64 to !llvm.ptr
/// ```
#[op(
    dialect(Llvm),
    name = "inttoptr",
    format = "$arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)",
    impls(NoEffects, ConditionallySpeculatable),
    camel_case
)]
pub struct IntToPtrOp {
    arg: Operand<IntOrVector>,
    res: OpResult<PointerOrVector>,
    dereferenceable: Option<Attr<DereferenceableAttr>>,
}

/// The promise may hold only where the op stands.
impl ConditionallySpeculatable for IntToPtrOp {
    fn can_speculate(self, ir: &Ir) -> bool {
        self.dereferenceable(ir).is_none()
    }
}

impl Verify for IntToPtrOp {
    fn verify(self, ir: &Ir) -> Result {
        super::memory::verify_dereferenceable(ir, *self, self.dereferenceable(ir))
    }
}

#[for_ops(SExtOp, ZExtOp)]
impl Verify for _ {
    fn verify(self, ir: &Ir) -> Result {
        let (from, to) = (self.arg(ir).ty(ir), self.res(ir).ty(ir));
        let width = |ty: Type| ty.element_or_self(ir).int_width();
        let keeps_shape = from.with_element(ir, Type::I1) == to.with_element(ir, Type::I1);
        let is_wider = width(to) > width(from);
        let (from, to) = (from.display(ir), to.display(ir));
        ensure!(keeps_shape, self, ir, "cannot change the shape of '{from}' to that of '{to}'");
        ensure!(is_wider, self, ir, "has to widen, but '{to}' is no wider than '{from}'");
        Ok(())
    }
}

impl Verify for BitcastOp {
    fn verify(self, ir: &Ir) -> Result {
        let types = [self.arg(ir).ty(ir), self.res(ir).ty(ir)];
        let [from, to] = types.map(|ty| ty.element_or_self(ir).get::<PointerType>(ir));
        let problem = match (from, to) {
            (None, None) => return Ok(()),
            (Some(_), None) | (None, Some(_)) => {
                "casts pointers only to pointers; use `ptrtoint` or `inttoptr`"
            }
            _ if as_vector(ir, types[0]).is_some() != as_vector(ir, types[1]).is_some() => {
                "cannot cast between a pointer and a vector of pointers"
            }
            _ if from != to => "cannot change the address space; use `addrspacecast`",
            _ => return Ok(()),
        };
        Err(self.error(ir, problem))
    }
}
