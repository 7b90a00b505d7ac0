//! The enums that the ops carry.

use xrcf_core::prelude::*;

use crate::Vector;

/// How a reduction joins two elements. Each kind is the `arith` op of that name.
///
/// ```mlir
/// #vector.kind<add>
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(dialect(Vector), name = "kind", keywords = "lowercase")]
pub enum CombiningKind {
    /// The sum of integers or floats.
    #[default]
    Add,
    /// The product of integers or floats.
    Mul,
    /// The lesser, as unsigned integers.
    MinUI,
    /// The lesser, as signed integers.
    MinSI,
    /// The lesser float, or the one that is not NaN.
    MinNumF,
    /// The greater, as unsigned integers.
    MaxUI,
    /// The greater, as signed integers.
    MaxSI,
    /// The greater float, or the one that is not NaN.
    MaxNumF,
    /// The bits that are set in both.
    And,
    /// The bits that are set in either.
    Or,
    /// The bits that are set in just one.
    Xor,
    /// The lesser float, or NaN if either is.
    MinimumF,
    /// The greater float, or NaN if either is.
    MaximumF,
}

/// Whether a dimension of a contraction stays in the result.
///
/// ```mlir
/// #vector.iterator_type<parallel>
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(dialect(Vector), name = "iterator_type")]
pub enum IteratorType {
    /// It stays.
    Parallel,
    /// The products along it are combined.
    Reduction,
}

/// What `vector.print` writes after its value.
///
/// ```mlir
/// #vector.punctuation<comma>
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(dialect(Vector), name = "punctuation")]
pub enum Punctuation {
    /// Nothing.
    NoPunctuation,
    /// The end of the line.
    #[default]
    Newline,
    /// A comma and a space.
    Comma,
    /// An opening parenthesis and a space.
    Open,
    /// A space and a closing parenthesis.
    Close,
}

impl Punctuation {
    /// The text that it stands for.
    pub fn text(self) -> &'static str {
        match self {
            Self::NoPunctuation => "",
            Self::Newline => "\n",
            Self::Comma => ", ",
            Self::Open => "( ",
            Self::Close => " )",
        }
    }
}
