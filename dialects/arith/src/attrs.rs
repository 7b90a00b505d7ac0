//! The flags, predicates and rounding modes that the ops carry.

use std::cmp::Ordering;

use xrcf_core::num;
use xrcf_core::prelude::*;

use crate::Arith;

/// The promise that an integer op does not wrap, as a signed number (`nsw`) or as an unsigned one
/// (`nuw`). If it does, the result is poison.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(dialect(Arith), name = "overflow", flags(none = 0, nsw = 1, nuw = 2), separator = ", ")]
pub struct OverflowFlags(u32);

impl OverflowFlags {
    /// Without the promises that a rewrite cannot keep.
    pub(crate) fn kept_if(self, signed_holds: bool, unsigned_holds: bool) -> Self {
        let kept = |flag, holds| if holds { self & flag } else { Self::NONE };
        kept(Self::NSW, signed_holds) | kept(Self::NUW, unsigned_holds)
    }
}

/// The ways in which a floating-point op may depart from IEEE 754. Each means what it does in LLVM.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(dialect(Arith), name = "fastmath", separator = ",")]
#[def(flags(
    none = 0,
    reassoc = 1,
    nnan = 2,
    ninf = 4,
    nsz = 8,
    arcp = 16,
    contract = 32,
    afn = 64,
    fast = 127
))]
pub struct FastMathFlags(u32);

impl FastMathFlags {
    /// Those of `op`, whatever its dialect. An op without a `fastmath` has none.
    pub fn of(ir: &Ir, op: Op) -> Self {
        op.attr(ir, "fastmath").and_then(|flags| flags.get(ir).copied()).unwrap_or_default()
    }
}

/// What `arith.cmpi` asks of two integers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
pub enum CmpIPredicate {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less, as signed numbers.
    Slt,
    /// Less or equal, as signed numbers.
    Sle,
    /// Greater, as signed numbers.
    Sgt,
    /// Greater or equal, as signed numbers.
    Sge,
    /// Less, as unsigned numbers.
    Ult,
    /// Less or equal, as unsigned numbers.
    Ule,
    /// Greater, as unsigned numbers.
    Ugt,
    /// Greater or equal, as unsigned numbers.
    Uge,
}

impl CmpIPredicate {
    /// The predicate that holds exactly when this one does not.
    #[must_use]
    pub fn inverted(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Slt => Self::Sge,
            Self::Sle => Self::Sgt,
            Self::Sgt => Self::Sle,
            Self::Sge => Self::Slt,
            Self::Ult => Self::Uge,
            Self::Ule => Self::Ugt,
            Self::Ugt => Self::Ule,
            Self::Uge => Self::Ult,
        }
    }

    /// The predicate that gives the same answer when the operands change places.
    #[must_use]
    pub fn swapped(self) -> Self {
        match self {
            Self::Eq | Self::Ne => self,
            Self::Slt => Self::Sgt,
            Self::Sle => Self::Sge,
            Self::Sgt => Self::Slt,
            Self::Sge => Self::Sle,
            Self::Ult => Self::Ugt,
            Self::Ule => Self::Uge,
            Self::Ugt => Self::Ult,
            Self::Uge => Self::Ule,
        }
    }

    /// Whether it holds for two integers of one width.
    pub fn holds(self, lhs: &Int, rhs: &Int) -> bool {
        let is_signed = matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge);
        self.accepts(if is_signed { lhs.scmp(rhs) } else { lhs.ucmp(rhs) })
    }

    pub(crate) fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Self::Eq => ordering.is_eq(),
            Self::Ne => ordering.is_ne(),
            Self::Slt | Self::Ult => ordering.is_lt(),
            Self::Sle | Self::Ule => ordering.is_le(),
            Self::Sgt | Self::Ugt => ordering.is_gt(),
            Self::Sge | Self::Uge => ordering.is_ge(),
        }
    }
}

/// What `arith.cmpf` asks of two floats. They are unordered if either is NaN.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
pub enum CmpFPredicate {
    /// Never holds.
    False,
    /// Equal.
    Oeq,
    /// Greater.
    Ogt,
    /// Greater or equal.
    Oge,
    /// Less.
    Olt,
    /// Less or equal.
    Ole,
    /// Less or greater.
    One,
    /// Not unordered.
    Ord,
    /// Unordered or equal.
    Ueq,
    /// Unordered or greater.
    Ugt,
    /// Unordered, greater or equal.
    Uge,
    /// Unordered or less.
    Ult,
    /// Unordered, less or equal.
    Ule,
    /// Unordered, less or greater.
    Une,
    /// Unordered.
    Uno,
    /// Always holds.
    True,
}

impl CmpFPredicate {
    /// Whether it holds for floats that [compare](Float::compare) like this.
    pub fn accepts(self, ordering: Option<Ordering>) -> bool {
        use CmpFPredicate::*;
        let Some(ordering) = ordering else {
            return matches!(self, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | True);
        };
        match self {
            False | Uno => false,
            Oeq | Ueq => ordering.is_eq(),
            Ogt | Ugt => ordering.is_gt(),
            Oge | Uge => ordering.is_ge(),
            Olt | Ult => ordering.is_lt(),
            Ole | Ule => ordering.is_le(),
            One | Une => ordering.is_ne(),
            Ord | True => true,
        }
    }
}

/// Which neighbour stands for a number that a float format lacks.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(storage(i32))]
pub enum RoundingMode {
    /// The nearer one, or on a tie the one whose last bit is zero.
    ToNearestEven,
    /// The lower one.
    Downward,
    /// The higher one.
    Upward,
    /// The one nearer to zero.
    TowardZero,
    /// The nearer one, or on a tie the one further from zero.
    ToNearestAway,
}

impl From<RoundingMode> for num::RoundingMode {
    fn from(mode: RoundingMode) -> Self {
        match mode {
            RoundingMode::ToNearestEven => Self::NearestEven,
            RoundingMode::Downward => Self::Downward,
            RoundingMode::Upward => Self::Upward,
            RoundingMode::TowardZero => Self::TowardZero,
            RoundingMode::ToNearestAway => Self::NearestAway,
        }
    }
}
