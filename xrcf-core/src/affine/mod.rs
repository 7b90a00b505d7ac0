//! Affine expressions, maps and integer sets, as plain data. Knows nothing of the IR.
//!
//! - An expression is simplified as it is built, to the same form as in MLIR.
//! - Simplification never wraps: an operation that would overflow is left unevaluated.
//! - Comparing, hashing, printing and dropping an expression do not recurse, however deep it is.

mod expr;
mod flatten;
mod map;
mod map_algebra;
mod simplify;
mod substitute;
mod text;

pub use expr::{AffineExpr, AffineExprKind, AffineOperator};
pub use map::{AffineConstraint, AffineMap, IntegerSet};
