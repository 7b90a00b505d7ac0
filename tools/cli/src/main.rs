//! The `xrcf` command: the driver with every built-in dialect, pass and translation.

use std::process::ExitCode;

use xrcf_core::Registry;
use xrcf_driver::Driver;

fn registry() -> Registry {
    Registry::new()
        .with::<xrcf_arith::Arith>()
        .with::<xrcf_llvm::Llvm>()
        .with::<xrcf_math::Math>()
        .with::<xrcf_cf::Cf>()
        .with::<xrcf_func::Func>()
        .with::<xrcf_scf::Scf>()
}

fn main() -> ExitCode {
    Driver::new("xrcf", registry())
        .version(env!("CARGO_PKG_VERSION"))
        .about("Reads, checks, optimises and compiles MLIR")
        .translation("mlir-to-wat", "Write WebAssembly text", xrcf_to_wasm::translate)
        .main()
}
