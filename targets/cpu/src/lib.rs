//! Makes structured ops fast on a processor: the passes of `xrcf compile -O2`.
//!
//! - An op is known only by its indexing maps and its body, so that of any dialect takes part by
//!   implementing [`Structured`](xrcf_linalg::Structured).
//! - All code is generated. It uses `vector`, `scf`, `memref` and `arith`, and names no instruction.
//! - Each float has the bits that plain loops give it, unless fast-math flags allow others.
//!
//! ```
//! use xrcf_core::prelude::*;
//!
//! let passes = xrcf_cpu::pipeline(xrcf_cpu::Cpu::default());
//! let mut registry = Registry::new().with::<xrcf_func::Func>();
//! passes.register(&mut registry);
//! let text = "func.func @f(%a: memref<60x64xf32>, %b: memref<64x32xf32>, %c: memref<60x32xf32>) {
//!               linalg.matmul ins(%a, %b : memref<60x64xf32>, memref<64x32xf32>)
//!                             outs(%c : memref<60x32xf32>)
//!               return
//!             }";
//! let mut module = xrcf_core::parse_source(text, &Context::new(registry))?;
//! passes.run(&mut module.ir, module.root)?;
//! assert!(module.root.display(&module.ir).to_string().contains("vector<16xf32>"));
//! # Ok::<(), Diagnostics>(())
//! ```

mod accumulators;
mod buffers;
mod cpu;
mod fast_math;
mod kernel;
mod memory;
mod prepare;
mod tiling;

pub use accumulators::{HoistAccumulators, hoist_accumulators};
pub use buffers::{HoistAllocations, PoolAllocations, hoist_allocations, pool_allocations};
pub use cpu::Cpu;
pub use fast_math::{AllowFastMath, ApproximateMath};
pub use kernel::Vectorize;
pub use prepare::PrepareFusion;
pub use tiling::Tile;
use xrcf_core::prelude::*;
use xrcf_core::transforms::{Canonicalizer, Cse, Inliner, SymbolDce};
use xrcf_linalg::{ConvertElementwiseToLinalg, ConvertLinalgToLoops, LowerTensors};

/// Adds the passes of this crate to `registry`.
pub fn register(registry: &mut Registry) {
    registry
        .add_pass::<AllowFastMath>()
        .add_pass::<ApproximateMath>()
        .add_pass::<HoistAccumulators>()
        .add_pass::<HoistAllocations>()
        .add_pass::<PoolAllocations>()
        .add_pass::<PrepareFusion>()
        .add_pass::<Tile>()
        .add_pass::<Vectorize>();
}

/// The passes of `--fast-math`, which come before all others.
pub fn fast_math() -> Pipeline {
    Pipeline::new()
        .with(ConvertElementwiseToLinalg::default())
        .with(AllowFastMath)
        .with(ApproximateMath)
}

/// The passes that `-O2` runs before those of `-O1`. They leave no tensor and no structured op.
pub fn pipeline(cpu: Cpu) -> Pipeline {
    let mut passes = Pipeline::new();
    passes
        // Other passes do not keep the rules for affine symbols.
        .add(xrcf_affine::LowerAffine::default())
        .add(Inliner::default())
        .add(SymbolDce::default())
        .add(xrcf_vector::LowerVectorMask::default())
        .add(ConvertElementwiseToLinalg::default())
        .add(Canonicalizer::default())
        .add(Cse::default())
        .add(PrepareFusion)
        .append(LowerTensors::bufferization())
        .add(Canonicalizer::default())
        .add(Vectorize::default().with_target_cpu(cpu))
        .add(ConvertLinalgToLoops::default())
        .add(xrcf_affine::LowerAffine::default())
        .add(Canonicalizer::default())
        .add(HoistAccumulators)
        .add(PoolAllocations)
        .add(HoistAllocations);
    passes
}
