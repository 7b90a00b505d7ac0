//! The `experimental` dialect: conveniences that MLIR does not have.
//!
//! - Its ops lower to the `llvm` dialect, and then need only the C library.
//! - MLIR cannot read them in their custom form: run [`ConvertExperimentalToMlir`] first.

mod evaluate;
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
    passes(ConvertExperimentalToMlir)
)]
pub struct Experimental;
