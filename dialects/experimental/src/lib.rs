//! The `experimental` dialect: conveniences that MLIR does not have.

mod lower;
mod printf;

pub use lower::ConvertExperimentalToMlir;
pub use printf::PrintfOp;
use xrcf_core::prelude::*;
use xrcf_to_llvm::LowerToLlvm;

/// Conveniences that MLIR does not have. They lower to calls of the C library.
#[dialect(
    name = "experimental",
    ops(PrintfOp),
    depends(xrcf_arith::Arith, xrcf_llvm::Llvm),
    impls(LowerToLlvm),
    register = register
)]
pub struct Experimental;

fn register(registry: &mut Registry) {
    registry.add_pass::<ConvertExperimentalToMlir>();
}
