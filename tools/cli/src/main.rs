//! The `xrcf` command: the driver with every built-in dialect, pass and translation.

use std::process::ExitCode;

use xrcf_driver::{Driver, OptLevel};
use xrcf_experimental::Experimental;
use xrcf_llvm::{ExportOptions, export};
use xrcf_shader::Shader;

fn main() -> ExitCode {
    let registry = xrcf_to_llvm::registry().with::<Experimental>().with::<Shader>();
    Driver::new("xrcf", registry)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Reads, checks, optimises and compiles MLIR")
        .translation("mlir-to-llvmir", "Write LLVM IR text", |ir, root| {
            export(ir, root, &ExportOptions::default())
        })
        .lowering("mlir-to-llvmir", xrcf_to_llvm::pipeline())
        .translation("mlir-to-wat", "Write WebAssembly text", xrcf_to_wasm::translate)
        .compiler(
            |options| match options.level {
                OptLevel::O0 => xrcf_to_llvm::pipeline(),
                _ => xrcf_to_llvm::optimizing_pipeline(),
            },
            |ir, root, options| {
                export(ir, root, &ExportOptions::default().line_tables(options.debug_info))
            },
        )
        .main()
}
