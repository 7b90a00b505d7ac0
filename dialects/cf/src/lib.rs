//! The `cf` dialect: branches between the blocks of a region.
//!
//! - A branch has an operand of the same type for each argument of the block that it goes to.
//! - Every branch is a [`BranchOp`], so passes need not know this dialect.

mod canonical;
mod evaluate;
mod ops;
mod switch;

pub use ops::{AssertOp, BrOp, CondBrOp};
pub use switch::SwitchOp;
use xrcf_core::prelude::*;

/// Unstructured control flow.
#[dialect(name = "cf", ops(AssertOp, BrOp, CondBrOp, SwitchOp), depends(xrcf_arith::Arith))]
pub struct Cf;
