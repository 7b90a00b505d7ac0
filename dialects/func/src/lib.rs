//! The `func` dialect: functions, and the ops that call them and return from them.
//!
//! - A function is isolated from above, and one without a body is a declaration.
//! - In verified IR, each direct call names a function of its own type, and each return matches the
//!   function around it.

mod calls;
mod function;

pub use calls::{CallIndirectOp, CallOp, ConstantOp};
pub use function::{FuncOp, ReturnOp};
use xrcf_core::prelude::*;
use xrcf_core::reference::ExampleFunction;

/// Functions and calls.
#[dialect(
    name = "func",
    ops(FuncOp, ReturnOp, CallOp, CallIndirectOp, ConstantOp),
    depends(xrcf_cf::Cf),
    impls(ExampleFunction)
)]
pub struct Func;

impl ExampleFunction for Func {
    fn function(&self) -> &'static str {
        FuncOp::info().name()
    }

    fn terminator(&self) -> &'static str {
        ReturnOp::info().name()
    }
}
