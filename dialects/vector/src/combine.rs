//! The arithmetic behind each [`CombiningKind`].

use xrcf_arith::{self as arith, FastMathFlags};
use xrcf_core::attrs::FloatAttr;
use xrcf_core::prelude::*;
use xrcf_memref::AtomicRMWKind;

use crate::CombiningKind;

macro_rules! kinds {
    ($($kind:ident $op:ident $is_float:pat,)*) => {
        impl CombiningKind {
            /// The kind that does what `op` does, if that is one of `arith`'s.
            pub fn of_op(ir: &Ir, op: Op) -> Option<Self> {
                $(if op.is::<arith::$op>(ir) { return Some(Self::$kind); })*
                None
            }

            /// Inserts the `arith` op that joins two scalars or vectors of one type.
            pub fn combine(self, builder: &mut Builder<'_>, lhs: Value, rhs: Value) -> Value {
                let is_float = lhs.ty(builder).element_or_self(builder).as_float().is_some();
                match (self, is_float) {
                    $((Self::$kind, $is_float) => arith::$op::create(builder, (lhs, rhs)),)*
                }
            }
        }
    };
}
kinds! {
    Add AddFOp true, Add AddIOp false, Mul MulFOp true, Mul MulIOp false,
    MinUI MinUIOp _, MinSI MinSIOp _, MaxUI MaxUIOp _, MaxSI MaxSIOp _,
    And AndIOp _, Or OrIOp _, Xor XOrIOp _,
    MinNumF MinNumFOp _, MaxNumF MaxNumFOp _, MinimumF MinimumFOp _, MaximumF MaximumFOp _,
}

impl CombiningKind {
    /// Whether it is defined for numbers of type `element`.
    pub fn accepts(self, element: Type) -> bool {
        match self {
            Self::Add | Self::Mul => element.is_number(),
            Self::MinNumF | Self::MaxNumF | Self::MinimumF | Self::MaximumF => {
                element.as_float().is_some()
            }
            _ => element.is_index() || element.as_integer().is_some(),
        }
    }

    pub(crate) fn verify(self, ir: &Ir, op: Op, ty: Type) -> Result {
        let element = ty.element_or_self(ir);
        let (kind, shown) = (self.intern(ir), element.display(ir));
        ensure!(self.accepts(element), op, ir, "cannot combine '{shown}' by {}", kind.display(ir));
        Ok(())
    }

    /// The number that leaves any other as it is, if the kind [accepts](Self::accepts) `element`.
    pub fn neutral(self, cx: &Context, element: Type) -> Option<Attribute> {
        let kind = match (self, element.as_float()) {
            // A positive zero would change the sign of a negative one.
            (Self::Add, Some(format)) => {
                return Some(FloatAttr::new(-Float::zero(format)).intern(cx));
            }
            (Self::Add, None) => AtomicRMWKind::AddI,
            (Self::Mul, Some(_)) => AtomicRMWKind::MulF,
            (Self::Mul, None) => AtomicRMWKind::MulI,
            (Self::MinUI, _) => AtomicRMWKind::MinU,
            (Self::MinSI, _) => AtomicRMWKind::MinS,
            (Self::MaxUI, _) => AtomicRMWKind::MaxU,
            (Self::MaxSI, _) => AtomicRMWKind::MaxS,
            (Self::And, _) => AtomicRMWKind::AndI,
            (Self::Or, _) => AtomicRMWKind::OrI,
            (Self::Xor, _) => AtomicRMWKind::XOrI,
            (Self::MinNumF, _) => AtomicRMWKind::MinNumF,
            (Self::MaxNumF, _) => AtomicRMWKind::MaxNumF,
            (Self::MinimumF, _) => AtomicRMWKind::MinimumF,
            (Self::MaximumF, _) => AtomicRMWKind::MaximumF,
        };
        kind.identity(cx, element)
    }

    /// The same for an op with these `flags`, under which a NaN or an infinity may be poison.
    pub fn neutral_under(
        self,
        cx: &Context,
        element: Type,
        flags: FastMathFlags,
    ) -> Option<Attribute> {
        let is_max = matches!(self, Self::MaxNumF | Self::MaximumF);
        let is_extreme = is_max || matches!(self, Self::MinNumF | Self::MinimumF);
        match element.as_float().filter(|_| is_extreme) {
            Some(format) if flags.contains(FastMathFlags::NINF) && !self.ignores_nan(flags) => {
                let largest = Float::largest(format);
                Some(FloatAttr::new(if is_max { -largest } else { largest }).intern(cx))
            }
            Some(_) if flags.contains(FastMathFlags::NNAN) => {
                if is_max { Self::MaximumF } else { Self::MinimumF }.neutral(cx, element)
            }
            _ => self.neutral(cx, element),
        }
    }

    /// Whether a NaN is allowed under `flags`, and leaves the other operand as it is.
    fn ignores_nan(self, flags: FastMathFlags) -> bool {
        matches!(self, Self::MaxNumF | Self::MinNumF) && !flags.contains(FastMathFlags::NNAN)
    }
}
