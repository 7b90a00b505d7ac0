//! The `cf` dialect: branches between the blocks of a region.

mod canonical;
mod cases;
mod ops;

pub use ops::{AssertOp, BrOp, CondBrOp, SwitchOp};
use xrcf_core::prelude::*;

/// Unstructured control flow.
#[dialect(name = "cf", ops(AssertOp, BrOp, CondBrOp, SwitchOp), depends(xrcf_arith::Arith))]
pub struct Cf;
