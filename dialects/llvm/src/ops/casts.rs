//! Conversions from one type to another.

use xrcf_core::prelude::*;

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

macro_rules! casts {
    ($format:literal, $fields:tt
     $($(#[$doc:meta])* $op:ident = $name:literal, $from:ty => $to:ty, $example:literal;)*) => {
        $(casts!(@op $format, $fields $(#[$doc])* $op, $name, $from, $to, $example);)*
    };
    (@op $format:literal, { $($fields:tt)* }
     $(#[$doc:meta])* $op:ident, $name:literal, $from:ty, $to:ty, $example:literal) => {
        $(#[$doc])*
        ///
        /// ```mlir
        #[doc = concat!(" %r = llvm.", $name, " ", $example)]
        /// ```
        #[op(dialect(Llvm), name = $name, format = $format, impls(Pure))]
        pub struct $op {
            arg: Operand<$from>,
            res: OpResult<$to>,
            $($fields)*
        }
    };
}

type Bits = AllOf<(LlvmType, Not<Aggregate>)>;

casts! {
    "$arg attr-dict `:` type($arg) `to` type($res)", {}
    /// Widens an integer with copies of its sign.
    SExtOp = "sext", IntOrVector => IntOrVector, "%a : i8 to i32";
    /// Widens a float, exactly.
    FPExtOp = "fpext", FloatOrVector => FloatOrVector, "%a : f32 to f64";
    /// Rounds a float to a narrower one.
    FPTruncOp = "fptrunc", FloatOrVector => FloatOrVector, "%a : f64 to f32";
    /// The float nearest to a signed integer.
    SIToFPOp = "sitofp", IntOrVector => FloatOrVector, "%a : i32 to f64";
    /// Rounds a float toward zero to a signed integer, or gives poison if that does not fit.
    FPToSIOp = "fptosi", FloatOrVector => IntOrVector, "%a : f64 to i32";
    /// Rounds a float toward zero to an unsigned integer, or gives poison if that does not fit.
    FPToUIOp = "fptoui", FloatOrVector => IntOrVector, "%a : f64 to i32";
    /// The address in a pointer, cut or extended with zeros to fit.
    PtrToIntOp = "ptrtoint", PointerOrVector => IntOrVector, "%p : !llvm.ptr to i64";
    /// A pointer to the same memory through another address space.
    AddrSpaceCastOp = "addrspacecast", PointerOrVector => PointerOrVector,
        "%p : !llvm.ptr<1> to !llvm.ptr";
    /// Reads the same bits as another type of the same size.
    BitcastOp = "bitcast", Bits => Bits, "%a : f32 to i32";
}

casts! {
    "(`nneg` $non_neg^)? $arg attr-dict `:` type($arg) `to` type($res)",
    {
        /// Whether the result is poison if the top bit of `arg` is set.
        #[attr(name = "nonNeg")]
        non_neg: Flag
    }
    /// Widens an integer with zeros.
    ZExtOp = "zext", IntOrVector => IntOrVector, "nneg %a : i8 to i32";
    /// The float nearest to an unsigned integer.
    UIToFPOp = "uitofp", IntOrVector => FloatOrVector, "%a : i32 to f64";
}

casts! {
    "$arg (`overflow` `<` custom<Flags<OverflowFlags>>($overflow_flags)^ `>`)? attr-dict `:` type($arg) `to` type($res)",
    { #[attr(name = "overflowFlags", default)] overflow_flags: Attr<OverflowFlags> }
    /// Keeps the low bits of an integer.
    TruncOp = "trunc", IntOrVector => IntOrVector, "%a overflow<nuw> : i32 to i8";
}

casts! {
    "$arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)",
    { dereferenceable: Option<Attr<DereferenceableAttr>> }
    /// A pointer that holds this address.
    IntToPtrOp = "inttoptr", IntOrVector => PointerOrVector, "%a : i64 to !llvm.ptr";
}

impl Verify for IntToPtrOp {
    fn verify(self, ir: &Ir) -> Result {
        super::memory::verify_dereferenceable(ir, *self, self.dereferenceable(ir))
    }
}

fn verify_extension(ir: &Ir, op: Op) -> Result {
    let (from, to) = (op.operand(ir, 0).ty(ir), op.result(ir, 0).ty(ir));
    let width = |ty: Type| ty.element_or_self(ir).int_width();
    let is_alike = from.with_element(ir, Type::I1) == to.with_element(ir, Type::I1);
    let is_wider = width(to) > width(from);
    let (from, to) = (from.display(ir), to.display(ir));
    ensure!(is_alike, op, ir, "cannot change the shape of '{from}' to that of '{to}'");
    ensure!(is_wider, op, ir, "has to widen, but '{to}' is no wider than '{from}'");
    Ok(())
}

impl Verify for SExtOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_extension(ir, *self)
    }
}

impl Verify for ZExtOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_extension(ir, *self)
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
