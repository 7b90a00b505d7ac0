//! The flags, predicates and orderings of instructions.

use xrcf_core::params::Param;
use xrcf_core::prelude::*;

use crate::Llvm;
use crate::syntax::{FlagList, Flags};

/// The promise that an integer op does not wrap, as a signed number (`nsw`) or as an unsigned one
/// (`nuw`). If it does, the result is poison.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(storage(i32), flags(none = 0, nsw = 1, nuw = 2), separator = ", ")]
pub struct OverflowFlags(u32);

impl Directive for Flags<OverflowFlags> {
    const FIRST: Tokens = <OverflowFlags as Param>::FIRST;
    const CONTINUES: Tokens = Tokens::kind(TokenKind::Comma);
}

/// [`OverflowFlags`] as an attribute that can stand anywhere: `#llvm.overflow<nsw>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "overflow", format = "`<` $flags `>`")]
pub struct OverflowAttr {
    /// The flags.
    #[param(with(FlagList))]
    pub flags: OverflowFlags,
}

/// What the arithmetic of an address promises: not to wrap as an unsigned number (`nuw`), nor when
/// the offset is read as signed (`nusw`), and beyond that to stay in its object (`inbounds`).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(storage(i32), flags(none = 0, inbounds_flag = 1, nusw = 2, nuw = 4, inbounds = 3))]
pub struct GepFlags(u32);

impl Directive for Flags<GepFlags> {
    const FIRST: Tokens = <GepFlags as Param>::FIRST;
    const CONTINUES: Tokens = Tokens::kind(TokenKind::Bar);
}

/// The ways in which a floating-point op may depart from IEEE 754.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(dialect(Llvm), name = "fastmath", separator = ", ")]
#[def(flags(
    none = 0,
    nnan = 1,
    ninf = 2,
    nsz = 4,
    arcp = 8,
    contract = 16,
    afn = 32,
    reassoc = 64,
    fast = 127
))]
pub struct FastMathFlags(u32);

/// What `llvm.icmp` asks of two integers or pointers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
pub enum ICmpPredicate {
    /// `==`.
    Eq,
    /// `!=`.
    Ne,
    /// `<`, with signs.
    Slt,
    /// `<=`, with signs.
    Sle,
    /// `>`, with signs.
    Sgt,
    /// `>=`, with signs.
    Sge,
    /// `<`, without signs.
    Ult,
    /// `<=`, without signs.
    Ule,
    /// `>`, without signs.
    Ugt,
    /// `>=`, without signs.
    Uge,
}

impl ICmpPredicate {
    /// Its answer for two integers of one width.
    pub fn holds(self, lhs: &Int, rhs: &Int) -> bool {
        use ICmpPredicate::*;
        let is_signed = matches!(self, Slt | Sle | Sgt | Sge);
        let order = if is_signed { lhs.scmp(rhs) } else { lhs.ucmp(rhs) };
        match self {
            Eq => order.is_eq(),
            Ne => order.is_ne(),
            Slt | Ult => order.is_lt(),
            Sle | Ule => order.is_le(),
            Sgt | Ugt => order.is_gt(),
            Sge | Uge => order.is_ge(),
        }
    }
}

/// What `llvm.fcmp` asks of two floats.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
pub enum FCmpPredicate {
    /// Is always false.
    #[keyword("_false")]
    False,
    /// `==`, and neither is NaN.
    Oeq,
    /// `>`, and neither is NaN.
    Ogt,
    /// `>=`, and neither is NaN.
    Oge,
    /// `<`, and neither is NaN.
    Olt,
    /// `<=`, and neither is NaN.
    Ole,
    /// `!=`, and neither is NaN.
    One,
    /// Neither is NaN.
    Ord,
    /// `==`, or one is NaN.
    Ueq,
    /// `>`, or one is NaN.
    Ugt,
    /// `>=`, or one is NaN.
    Uge,
    /// `<`, or one is NaN.
    Ult,
    /// `<=`, or one is NaN.
    Ule,
    /// `!=`, or one is NaN.
    Une,
    /// One is NaN.
    Uno,
    /// Is always true.
    #[keyword("_true")]
    True,
}

/// How an access is ordered with those of other threads.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[non_exhaustive]
pub enum AtomicOrdering {
    /// It must not race with them.
    #[default]
    NotAtomic,
    /// It is never torn, and no more.
    Unordered,
    /// All threads agree on the order of the accesses to this address.
    Monotonic,
    /// Later accesses stay after it.
    Acquire = 4,
    /// Earlier accesses stay before it.
    Release,
    /// Both `acquire` and `release`.
    AcqRel,
    /// As `acq_rel`, and all threads agree on the order of all such accesses.
    SeqCst,
}

/// What `llvm.atomicrmw` stores, given the `old` value in memory and its operand `x`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(keywords = "lowercase")]
#[non_exhaustive]
pub enum AtomicBinOp {
    /// `x`.
    Xchg,
    /// `old + x`.
    Add,
    /// `old - x`.
    Sub,
    /// `old & x`.
    #[keyword("_and")]
    And,
    /// `!(old & x)`.
    Nand,
    /// `old | x`.
    #[keyword("_or")]
    Or,
    /// `old ^ x`.
    #[keyword("_xor")]
    Xor,
    /// The greater, with signs.
    Max,
    /// The lesser, with signs.
    Min,
    /// The greater, without signs.
    UMax,
    /// The lesser, without signs.
    UMin,
    /// `old + x`, for floats.
    FAdd,
    /// `old - x`, for floats.
    FSub,
    /// The greater float; a NaN loses.
    FMax,
    /// The lesser float; a NaN loses.
    FMin,
    /// `old + 1`, or zero if `old >= x`.
    #[keyword("uinc_wrap")]
    UIncWrap,
    /// `old - 1`, or `x` if `old` is zero or above `x`.
    #[keyword("udec_wrap")]
    UDecWrap,
    /// `old - x`, or `old` if that would wrap.
    #[keyword("usub_cond")]
    USubCond,
    /// `old - x`, or zero if that would wrap.
    #[keyword("usub_sat")]
    USubSat,
    /// The greater float; a NaN wins.
    FMaximum,
    /// The lesser float; a NaN wins.
    FMinimum,
}

/// The rounding that a constrained intrinsic may assume to be in force.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(keywords = "lowercase")]
#[non_exhaustive]
pub enum RoundingMode {
    /// Toward zero.
    TowardZero,
    /// To the nearer neighbour, and to the even one on a tie.
    ToNearest,
    /// Toward positive infinity.
    Upward,
    /// Toward negative infinity.
    Downward,
    /// To the nearer neighbour, and away from zero on a tie.
    ToNearestAway,
    /// Whichever the program has set.
    Dynamic = 7,
}

/// What a constrained intrinsic has to keep of floating-point exceptions.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(keywords = "lowercase")]
pub enum FpExceptionBehavior {
    /// Nothing: they are masked and never read.
    Ignore,
    /// It may raise fewer than written, but no others.
    MayTrap,
    /// All of them.
    Strict,
}
