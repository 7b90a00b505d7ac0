//! The `cf` dialect: branches between the blocks of a region.

mod cases;
mod ops;

pub use ops::{AssertOp, BrOp, CondBrOp, SwitchOp};
use xrcf_core::prelude::*;

/// Unstructured control flow.
#[dialect(name = "cf", ops(AssertOp, BrOp, CondBrOp, SwitchOp))]
pub struct Cf;
