//! Arithmetic on floats. Results are rounded to the nearest value, and to the even one on a tie.

use xrcf_core::prelude::*;

use crate::{Arith, FastMathFlags};

/// The ops on floats.
#[op_group(
    dialect(Arith),
    ops(
        NegFOp, AddFOp, SubFOp, MulFOp, DivFOp, RemFOp, MaximumFOp, MinimumFOp, MaxNumFOp,
        MinNumFOp
    )
)]
pub(crate) struct FloatOps;

/// Flips the sign of a float, of a zero or NaN too.
///
/// ```mlir
/// %opposite = arith.negf %x : f32
/// ```
#[op(
    dialect(Arith),
    name = "negf",
    format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    impls(Elementwise, Pure)
)]
pub struct NegFOp<T: FloatLike> {
    operand: Operand<T>,
    result: OpResult<T>,
    #[attr(default)]
    fastmath: Attr<FastMathFlags>,
}

/// Ops on two floats.
macro_rules! binary_ops {
    ($($(#[$doc:meta])* $op:ident = $name:literal $(: $commutative:ident)?;)*) => {$(
        $(#[$doc])*
        #[op(
            dialect(Arith),
            name = $name,
            format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
            impls(Elementwise, Pure $(, $commutative)?)
        )]
        pub struct $op<T: FloatLike> {
            lhs: Operand<T>,
            rhs: Operand<T>,
            result: OpResult<T>,
            #[attr(default)]
            fastmath: Attr<FastMathFlags>,
        }
    )*};
}

binary_ops! {
    /// Adds two floats.
    ///
    /// ```mlir
    /// %sum = arith.addf %a, %b : f32
    /// ```
    AddFOp = "addf": Commutative;

    /// Subtracts `rhs` from `lhs`.
    ///
    /// ```mlir
    /// %error = arith.subf %measured, %expected : f64
    /// ```
    SubFOp = "subf";

    /// Multiplies two floats.
    ///
    /// ```mlir
    /// %scaled = arith.mulf %xs, %factors fastmath<nnan,contract> : vector<4xf32>
    /// ```
    MulFOp = "mulf": Commutative;

    /// Divides `lhs` by `rhs`.
    ///
    /// ```mlir
    /// %mean = arith.divf %total, %count : f64
    /// ```
    DivFOp = "divf";

    /// The remainder of a division that rounds toward zero. It has the sign of `lhs`.
    ///
    /// ```mlir
    /// %phase = arith.remf %time, %period : f32
    /// ```
    RemFOp = "remf";

    /// The greater of two floats, or NaN if either is. It takes -0.0 as less than 0.0.
    ///
    /// ```mlir
    /// %peak = arith.maximumf %a, %b : f32
    /// ```
    MaximumFOp = "maximumf": Commutative;

    /// The lesser of two floats, or NaN if either is. It takes -0.0 as less than 0.0.
    ///
    /// ```mlir
    /// %trough = arith.minimumf %a, %b : f32
    /// ```
    MinimumFOp = "minimumf": Commutative;

    /// The greater of two floats; if one is NaN, the other. Of -0.0 and 0.0 it gives either.
    ///
    /// ```mlir
    /// %peak = arith.maxnumf %a, %b : f32
    /// ```
    MaxNumFOp = "maxnumf": Commutative;

    /// The lesser of two floats; if one is NaN, the other. Of -0.0 and 0.0 it gives either.
    ///
    /// ```mlir
    /// %trough = arith.minnumf %a, %b : f32
    /// ```
    MinNumFOp = "minnumf": Commutative;
}
