//! MLIR's `index` dialect: arithmetic on `index`, whose width only the target knows.
//!
//! - An op folds only to what is right for both 32 and 64 bits.
//! - Integers have no sign of their own: each op says how it reads them.
//!
//! ```
//! use xrcf_core::prelude::*;
//! use xrcf_index::{CeilDivSOp, ConstantOp, IndexDialect};
//!
//! let ir = &mut Ir::new(&Context::new(Registry::new().with::<IndexDialect>()));
//! let block = ModuleOp::new(ir).body_block(ir);
//! let builder = &mut Builder::at_end(ir, block);
//! let [length, tile] = [10, 4].map(|number| ConstantOp::create(builder, number));
//! let tiles = CeilDivSOp::build().lhs(length).rhs(tile).insert(builder);
//! let tiles = builder.fold(*tiles)[0];
//! assert_eq!(tiles.constant(builder), Some(Attribute::int(builder, Type::INDEX, 3)));
//! ```

mod evaluate;
mod meaning;
mod ops;
mod simplify;
mod to_arith;

pub use ops::*;
pub use to_arith::replace_by_arith;
use xrcf_core::prelude::*;

/// Arithmetic on `index`.
#[dialect(
    name = "index",
    ops(ConstantOp, BoolConstantOp, SizeOfOp, BinaryOps, CmpOp, CastSOp, CastUOp),
    attrs(CmpPredicate),
    depends(xrcf_arith::Arith)
)]
pub struct IndexDialect;
