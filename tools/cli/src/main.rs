//! The `xrcf` command: the driver with every built-in dialect, pass and translation.

use std::process::ExitCode;

use xrcf_core::pass::Pipeline;
use xrcf_cpu::Cpu;
use xrcf_driver::{CompileOptions, Driver, OptLevel};
use xrcf_experimental::Experimental;
use xrcf_llvm::{ExportOptions, export, export_to};
use xrcf_shader::Shader;

fn pipeline(options: &CompileOptions) -> Pipeline {
    let mut passes = if options.fast_math { xrcf_cpu::fast_math() } else { Pipeline::new() };
    if options.level >= OptLevel::O2 {
        let cpu = options.target_cpu.and_then(|name| name.parse().ok());
        passes.append(xrcf_cpu::pipeline(cpu.unwrap_or_default()));
    }
    passes.append(match options.level {
        OptLevel::O0 => xrcf_to_llvm::pipeline(),
        _ => xrcf_to_llvm::optimizing_pipeline(),
    });
    passes
}

fn export_options(options: &CompileOptions) -> ExportOptions {
    ExportOptions::default().line_tables(options.debug_info).arrays_as_bytes(true)
}

fn main() -> ExitCode {
    let mut registry = xrcf_to_llvm::registry().with::<Experimental>().with::<Shader>();
    xrcf_cpu::register(&mut registry);
    Driver::new("xrcf", registry)
        .tuning(Cpu::all().map(Cpu::name).chain(["native"]))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Reads, checks, optimises and compiles MLIR")
        .new_command()
        .streaming_translation("mlir-to-llvmir", "Write LLVM IR text", |ir, root, out| {
            export_to(ir, root, &ExportOptions::default(), out)
        })
        .lowering("mlir-to-llvmir", xrcf_to_llvm::pipeline())
        .translation("mlir-to-wat", "Write WebAssembly text", xrcf_to_wasm::translate)
        .compiler(pipeline, |ir, root, options| export(ir, root, &export_options(options)))
        .streaming(|ir, root, options, out| export_to(ir, root, &export_options(options), out))
        .main()
}
