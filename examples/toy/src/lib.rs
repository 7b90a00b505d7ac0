//! The Toy language of MLIR's tutorial. Its values are arrays of `f64`, and its functions take arrays
//! of any shape.

mod dialect;
mod front_end;
mod lower;
mod shapes;

pub use dialect::*;
pub use front_end::read;
pub use lower::LowerToy;
pub use shapes::InferShapes;
use xrcf_core::prelude::*;
use xrcf_core::transforms::{Canonicalizer, Cse, Inliner};
use xrcf_driver::{Driver, OptLevel};

/// The passes that leave only built-in dialects, still on tensors.
pub fn to_tensors(optimize: bool) -> Pipeline {
    let mut pipeline = Pipeline::new().with(InferShapes);
    if optimize {
        pipeline.add(Inliner::default()).add(Canonicalizer::default()).add(Cse::default());
    }
    pipeline.add(LowerToy).add(xrcf_linalg::ConvertElementwiseToLinalg::default());
    if optimize {
        pipeline.add(xrcf_linalg::FuseElementwiseOps::default());
    }
    pipeline
}

/// The `toy` command.
pub fn driver() -> Driver {
    Driver::new("toy", xrcf_to_llvm::registry().with::<Toy>()).front_end("toy", read).compiler(
        |options| {
            let mut pipeline = to_tensors(options.level != OptLevel::O0);
            pipeline.append(xrcf_to_llvm::pipeline());
            pipeline
        },
        |ir, module, _| xrcf_llvm::export(ir, module, &Default::default()),
    )
}
