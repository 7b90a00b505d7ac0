//! The flags, predicates and rounding modes that the ops carry.

use xrcf_core::num;
use xrcf_core::prelude::*;

use crate::Arith;

/// The promise that an integer op does not wrap, as a signed number (`nsw`) or as an unsigned one
/// (`nuw`). If it does, the result is poison.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(dialect(Arith), name = "overflow", flags(none = 0, nsw = 1, nuw = 2), separator = ", ")]
pub struct OverflowFlags(u32);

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
