//! The enums.

use xrcf_core::prelude::*;

use crate::Linalg;

/// Whether the rounds of a loop are independent.
///
/// ```mlir
/// #linalg.iterator_type<parallel>
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(dialect(Linalg), name = "iterator_type")]
pub enum IteratorType {
    /// Each round writes other elements.
    Parallel,
    /// The rounds combine into the same elements.
    Reduction,
}

/// How a named op reads the integers that it converts.
///
/// ```mlir
/// #linalg.type_fn<cast_unsigned>
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(dialect(Linalg), name = "type_fn")]
pub enum TypeFn {
    /// With a sign.
    CastSigned,
    /// Without one.
    CastUnsigned,
}

macro_rules! functions {
    ($($(#[$doc:meta])* $group:ident = $name:literal { $($case:ident $text:literal,)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
            #[def(dialect(Linalg), name = $name)]
            #[non_exhaustive]
            pub enum $group { $(#[doc = $text] $case,)* }
        )*

        /// A function on scalars: any [`UnaryFn`], [`BinaryFn`] or [`TernaryFn`].
        ///
        /// ```mlir
        /// #linalg.elementwise_kind<max_signed>
        /// ```
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
        #[def(dialect(Linalg), name = "elementwise_kind")]
        #[non_exhaustive]
        pub enum ElementwiseKind { $($(#[doc = $text] $case,)*)* }
    };
}

functions! {
    /// A function of one float.
    UnaryFn = "unary_fn" {
        Exp "e to the power of it.",
        Log "Its natural logarithm.",
        Abs "Its magnitude.",
        Ceil "It, rounded up.",
        Floor "It, rounded down.",
        Negf "Its negation.",
        Reciprocal "One divided by it.",
        Round "It, rounded to nearest with ties away from zero.",
        Sqrt "Its square root.",
        Rsqrt "One divided by its square root.",
        Square "It times itself.",
        Tanh "Its hyperbolic tangent.",
        Erf "Its error function.",
    }
    /// A function of two numbers.
    BinaryFn = "binary_fn" {
        Add "The sum; for `i1`, either.",
        Sub "The difference.",
        Mul "The product; for `i1`, both.",
        Div "The quotient of floats or of signed integers.",
        DivUnsigned "The quotient of unsigned integers.",
        MaxSigned "The greater float or signed integer.",
        MinSigned "The lesser float or signed integer.",
        MaxUnsigned "The greater unsigned integer.",
        MinUnsigned "The lesser unsigned integer.",
        Powf "The first float to the power of the second.",
    }
    /// A function of three values.
    TernaryFn = "ternary_fn" {
        Select "The second if the first holds, or else the third.",
    }
}

impl ElementwiseKind {
    /// How many operands it takes.
    pub fn arity(self) -> usize {
        1 + [Self::Add, Self::Select].iter().filter(|&&first| self as u8 >= first as u8).count()
    }
}

/// A Winograd algorithm F(m, r): it computes `m` outputs of a filter of size `r` at once.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(storage(i32))]
#[non_exhaustive]
pub enum WinogradFmr {
    /// F(2, 3).
    #[keyword("F_2_3")]
    F2x3,
    /// F(4, 3).
    #[keyword("F_4_3")]
    F4x3,
    /// F(2, 5).
    #[keyword("F_2_5")]
    F2x5,
}
