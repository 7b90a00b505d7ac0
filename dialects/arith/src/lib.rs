//! MLIR's `arith` dialect: integer and floating-point arithmetic, comparisons and casts.
//!
//! - Integers have no sign of their own: each op says how it reads them.
//! - Every op works on vectors and tensors too, one element at a time.
//! - An op on a poison operand gives poison, unless its description says otherwise.
//!
//! ```
//! use xrcf_arith::{Arith, ConstantOp, MulIOp};
//! use xrcf_core::prelude::*;
//!
//! let ir = &mut Ir::new(&Context::new(Registry::new().with::<Arith>()));
//! let end = InsertPoint::End(ModuleOp::new(ir).body_block(ir));
//! let builder = &mut Builder::new(ir, end);
//! let seven = Attribute::int(builder, Type::I32, 7);
//! let seven = ConstantOp::build().value(seven).insert(builder).result(builder);
//! let square = MulIOp::build().lhs(seven).rhs(seven).insert(builder);
//! let folded = builder.fold(*square)[0];
//! assert_eq!(folded.constant(builder), Some(Attribute::int(builder, Type::I32, 49)));
//! ```

mod attrs;
mod elementwise;
mod evaluate;
pub mod expand;
mod ops;
mod ranges;
mod simplify;

use xrcf_core::prelude::*;
use xrcf_ub::Ub;

pub use attrs::{CmpFPredicate, CmpIPredicate, FastMathFlags, OverflowFlags, RoundingMode};
pub use elementwise::{Element, fold_binary, fold_elementwise, fold_unary};
pub use expand::ArithExpand;
pub use ops::*;

/// Integer and floating-point arithmetic, comparisons and casts, on scalars, vectors and tensors.
#[dialect(
    name = "arith",
    ops(ConstantOp, IntegerOps, FloatOps, CastOps, CmpIOp, CmpFOp, SelectOp),
    attrs(FastMathFlags, OverflowFlags),
    depends(Ub),
    passes(ArithExpand),
    register(ranges::register)
)]
pub struct Arith;
