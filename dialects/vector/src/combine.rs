//! The arithmetic behind each [`CombiningKind`].

use xrcf_arith::{self as arith, FastMathFlags};
use xrcf_core::attrs::FloatAttr;
use xrcf_core::evaluate::Val;
use xrcf_core::prelude::*;
use xrcf_memref::AtomicRMWKind;

use crate::CombiningKind;

/// Each kind, with the op and the atomic update that do the same; `true` stands for floats.
macro_rules! kinds {
    ($($kind:ident $op:ident $atomic:ident $is_float:pat,)*) => {
        impl CombiningKind {
            /// The kind that does what `op` does, if that is one of `arith`'s.
            pub fn of_op(ir: &Ir, op: Op) -> Option<Self> {
                $(if op.is::<arith::$op>(ir) { return Some(Self::$kind); })*
                None
            }

            fn as_atomic(self, is_float: bool) -> AtomicRMWKind {
                match (self, is_float) {
                    $((Self::$kind, $is_float) => AtomicRMWKind::$atomic,)*
                }
            }
        }
    };
}
kinds! {
    Add AddFOp AddF true, Add AddIOp AddI false, Mul MulFOp MulF true, Mul MulIOp MulI false,
    MinUI MinUIOp MinU _, MinSI MinSIOp MinS _, MaxUI MaxUIOp MaxU _, MaxSI MaxSIOp MaxS _,
    And AndIOp AndI _, Or OrIOp OrI _, Xor XOrIOp XOrI _,
    MinNumF MinNumFOp MinNumF _, MaxNumF MaxNumFOp MaxNumF _,
    MinimumF MinimumFOp MinimumF _, MaximumF MaximumFOp MaximumF _,
}

impl CombiningKind {
    /// Inserts the `arith` op that joins two scalars or vectors of one type.
    pub fn combine(self, builder: &mut Builder<'_>, lhs: Value, rhs: Value) -> Value {
        let is_float = lhs.ty(builder).element_or_self(builder).as_float().is_some();
        self.as_atomic(is_float).combine(builder, lhs, rhs)
    }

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
        match (self, element.as_float()) {
            // A positive zero would change the sign of a negative one.
            (Self::Add, Some(format)) => {
                let zero = Some(-Float::zero(format)).filter(|zero| zero.is_zero())?;
                Some(FloatAttr::new(zero).intern(cx))
            }
            (_, format) => self.as_atomic(format.is_some()).identity(cx, element),
        }
    }

    /// What the op that [`combine`](Self::combine) inserts gives for two scalars.
    pub fn evaluate(self, lhs: &Val, rhs: &Val) -> Val {
        self.as_atomic(lhs.as_float().is_some()).evaluate(lhs, rhs)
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
