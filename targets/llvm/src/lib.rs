//! Lowers `func`, `arith`, `math`, `index`, `memref`, `cf` and `ub` to the `llvm` dialect.
//!
//! - Scalars, memrefs and vectors are lowered; anything else is a located error.
//! - `index` becomes `i64`, unless the module's data layout or a pass gives another width.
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
mod bfloat;
mod build;
mod c_interface;
mod control;
mod func;
mod index;
mod libm;
mod library;
mod math;
mod memref;
mod one_to_one;
mod passes;
mod power;
mod rounding;
mod runner;
mod runtime;
mod small_floats;
mod types;
mod vector;
mod wide;

pub use libm::ConvertMathToLibm;
pub use memref::descriptor::Descriptor;
pub use passes::{
    ConvertArithToLlvm, ConvertCfToLlvm, ConvertFuncToLlvm, ConvertIndexToLlvm, ConvertMathToLlvm,
    ConvertToLlvm, ConvertUbToLlvm, FinalizeMemRefToLlvm, LowerToLlvm,
};
pub use runner::DefineRunnerFunctions;
pub use small_floats::ExpandSmallFloats;
pub use types::{index_width, type_converter};
pub use vector::ConvertVectorToLlvm;
use xrcf_core::prelude::*;
use xrcf_core::transforms::{
    Canonicalizer, Cse, Inliner, LoopInvariantCodeMotion, Mem2Reg, Sccp, Sroa, SymbolDce,
};

/// The dialects that [`pipeline`] lowers, the `llvm` dialect, and the passes of this crate.
pub fn registry() -> Registry {
    let mut registry = Registry::new().with::<xrcf_linalg::Linalg>();
    registry
        .add_pass::<ExpandSmallFloats>()
        .add_pass::<ConvertToLlvm>()
        .add_pass::<ConvertArithToLlvm>()
        .add_pass::<ConvertCfToLlvm>()
        .add_pass::<ConvertFuncToLlvm>()
        .add_pass::<ConvertIndexToLlvm>()
        .add_pass::<FinalizeMemRefToLlvm>()
        .add_pass::<ConvertMathToLibm>()
        .add_pass::<ConvertMathToLlvm>()
        .add_pass::<ConvertUbToLlvm>()
        .add_pass::<ConvertVectorToLlvm>();
    registry
}

/// The passes of `xrcf compile`, which leave only the `llvm` dialect.
pub fn pipeline() -> Pipeline {
    Pipeline::new()
        // First too, since `linalg.index` is a symbol only until it becomes a loop's counter.
        .with(xrcf_affine::LowerAffine::default())
        .with(xrcf_vector::LowerVectorMask::default())
        .with(xrcf_linalg::LowerTensors::default())
        .with(xrcf_affine::LowerAffine::default())
        .with(xrcf_memref::ExpandRealloc::default())
        .with(xrcf_vector::LowerVectors::default())
        .with(ExpandSmallFloats)
        .with(xrcf_scf::ConvertScfToCf::default())
        .with(ConvertToLlvm::default())
}

/// The passes of `xrcf compile -O1`: inlining and cleaning up, and then those of [`pipeline`].
pub fn optimizing_pipeline() -> Pipeline {
    let mut passes = Pipeline::new();
    passes
        .add(xrcf_affine::LowerAffine::default())
        // A function that has no variables in memory can be inlined, which may free its caller's.
        .add(Sroa::default())
        .add(Mem2Reg::default())
        .add(Inliner::default())
        .add(Sroa::default())
        .add(Mem2Reg::default())
        .add(Sccp::default())
        .add(LoopInvariantCodeMotion::default())
        .add(Cse::default())
        .add(Canonicalizer::default())
        .add(SymbolDce::default())
        .append(pipeline());
    passes
}
