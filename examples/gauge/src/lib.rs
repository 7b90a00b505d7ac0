//! Gauge: a small language whose numbers have units. `docs/tutorial.md` walks through this crate.

mod dialect;
mod front_end;
mod lower;
mod reader;
mod simplify;
mod variables;

pub use dialect::*;
pub use lower::LowerGauge;
pub use variables::*;
use xrcf_core::prelude::*;
use xrcf_core::transforms::{Canonicalizer, Cse, Inliner, Mem2Reg};
use xrcf_driver::{CompileOptions, Driver, OptLevel};
use xrcf_llvm::{ExportOptions, export};

/// The `gauge` command.
pub fn driver() -> Driver {
    Driver::new("gauge", xrcf_to_llvm::registry().with::<Gauge>())
        .front_end("gauge", front_end::read)
        .compiler(native_pipeline, |ir, module, options| {
            export(ir, module, &ExportOptions::default().line_tables(options.debug_info))
        })
        .translation("gauge-to-wat", "Write WebAssembly text", |ir, module| {
            let passes = Pipeline::new().with(Mem2Reg::default());
            passes.with(LowerGauge { printf: false }).run(ir, module)?;
            xrcf_to_wasm::translate(ir, module)
        })
}

fn native_pipeline(options: &CompileOptions) -> Pipeline {
    let mut pipeline = Pipeline::new().with(Mem2Reg::default());
    if options.level >= OptLevel::O1 {
        pipeline.add(Inliner::default()).add(Cse::default()).add(Canonicalizer::default());
    }
    pipeline.add(LowerGauge { printf: true }).append(xrcf_to_llvm::pipeline());
    pipeline
}
