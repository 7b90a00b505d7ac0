//! The `func` dialect: functions, and the ops that call them and return from them.

mod calls;
mod function;

pub use calls::{CallIndirectOp, CallOp, ConstantOp};
pub use function::{FuncOp, ReturnOp};
use xrcf_core::prelude::*;

/// Functions and calls.
#[dialect(
    name = "func",
    ops(FuncOp, ReturnOp, CallOp, CallIndirectOp, ConstantOp),
    depends(xrcf_cf::Cf)
)]
pub struct Func;
