//! The `xrcf` command: the driver with every built-in dialect, pass and translation.

use std::process::ExitCode;

use xrcf_driver::Driver;

fn main() -> ExitCode {
    Driver::new("xrcf", xrcf_to_llvm::registry())
        .version(env!("CARGO_PKG_VERSION"))
        .about("Reads, checks, optimises and compiles MLIR")
        .translation("mlir-to-wat", "Write WebAssembly text", xrcf_to_wasm::translate)
        .main()
}
