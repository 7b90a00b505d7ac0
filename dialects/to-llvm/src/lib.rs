//! Lowers `func`, `arith`, `math`, `cf` and `ub` to the `llvm` dialect.
//!
//! - Scalars and vectors of at most one dimension are lowered; anything else is a located error.
//! - `index` becomes `i64`, unless a pass is told another width.
//! - The lowered program needs nothing but the C library and its mathematical functions.
//!
//! ```
//! use xrcf_core::{Context, parse_source};
//!
//! let cx = Context::new(xrcf_to_llvm::registry());
//! let source = "func.func @twice(%x: index) -> index {
//!                 %sum = arith.addi %x, %x : index
//!                 return %sum : index
//!               }";
//! let mut module = parse_source(source, &cx)?;
//! xrcf_to_llvm::pipeline().run(&mut module.ir, module.root)?;
//! let text = xrcf_llvm::export(&module.ir, module.root, &Default::default())?;
//! assert!(text.contains("define i64 @twice(i64"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arith;
mod build;
mod c_interface;
mod control;
mod func;
mod libm;
mod math;
mod passes;
mod power;
mod rounding;
mod runtime;
mod small_floats;
mod types;

pub use libm::ConvertMathToLibm;
pub use passes::{
    ConvertArithToLlvm, ConvertCfToLlvm, ConvertFuncToLlvm, ConvertMathToLlvm, ConvertToLlvm,
    ConvertUbToLlvm, LowerToLlvm,
};
pub use small_floats::ExpandSmallFloats;
pub use types::type_converter;
use xrcf_core::prelude::*;
use xrcf_core::transforms::{
    Canonicalizer, Cse, Inliner, LoopInvariantCodeMotion, Sccp, SymbolDce,
};

/// The dialects that [`pipeline`] lowers, the `llvm` dialect, and the passes of this crate.
pub fn registry() -> Registry {
    let mut registry = Registry::new().with::<xrcf_scf::Scf>();
    registry
        .add_pass::<ExpandSmallFloats>()
        .add_pass::<ConvertToLlvm>()
        .add_pass::<ConvertArithToLlvm>()
        .add_pass::<ConvertCfToLlvm>()
        .add_pass::<ConvertFuncToLlvm>()
        .add_pass::<ConvertMathToLibm>()
        .add_pass::<ConvertMathToLlvm>()
        .add_pass::<ConvertUbToLlvm>();
    registry
}

/// The passes of `xrcf compile`, which leave only the `llvm` dialect.
pub fn pipeline() -> Pipeline {
    Pipeline::new()
        .with(ExpandSmallFloats)
        .with(xrcf_scf::ConvertScfToCf::default())
        .with(ConvertToLlvm::default())
}

/// The passes of `xrcf compile -O1`: inlining and cleaning up, and then those of [`pipeline`].
pub fn optimizing_pipeline() -> Pipeline {
    let mut passes = Pipeline::new();
    passes
        .add(Inliner::default())
        .add(Sccp::default())
        .add(LoopInvariantCodeMotion::default())
        .add(Cse::default())
        .add(Canonicalizer::default())
        .add(SymbolDce::default())
        .append(pipeline());
    passes
}
