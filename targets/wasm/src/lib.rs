//! Writes `func`, scalar `arith`, `index`, `memref`, `affine`, `scf` and `cf` as WebAssembly text.
//!
//! ```
//! use xrcf_core::{Context, Parsed, ParserConfig, Source, parse_source};
//!
//! let cx = Context::new(xrcf_to_wasm::registry());
//! let text = "func.func @same(%x: i64) -> i64 { return %x : i64 }";
//! let Parsed { mut ir, root, .. } = parse_source(Source::new("same.mlir", text), ParserConfig::new(&cx))?;
//! let wat = xrcf_to_wasm::translate(&mut ir, root)?;
//! assert!(wat.contains(r#"(func $same (export "same") (param $v0 i64) (result i64)"#));
//! # Ok::<(), xrcf_core::Diagnostics>(())
//! ```
//!
//! - An integer that is narrower than its `i32` or `i64` always has zeros in the other bits.
//! - An op traps only where its behaviour is undefined; poison is some value of the type.
//! - No block is copied, whatever the control flow, so the text grows linearly with the input.

mod arithmetic;
mod control;
mod function;
mod layout;
mod limits;
mod locals;
mod memory;
mod module;
mod nesting;
mod runtime;
mod scalar;
mod shared;

use xrcf_core::Diagnostics;
use xrcf_core::prelude::*;

/// The dialects that [`translate`] knows.
pub fn registry() -> Registry {
    Registry::new()
        .with::<xrcf_arith::Arith>()
        .with::<xrcf_cf::Cf>()
        .with::<xrcf_func::Func>()
        .with::<xrcf_scf::Scf>()
        .with::<xrcf_affine::Affine>()
        .with::<xrcf_index::IndexDialect>()
        .with::<xrcf_linalg::Linalg>()
}

/// The WebAssembly text of the verified module `root`, which is lowered in place.
///
/// Public functions are exported under their names, and declarations are imported from `env`.
///
/// # Errors
/// For each function, the first op or type in it that WebAssembly cannot hold.
pub fn translate(ir: &mut Ir, root: Op) -> Result<String, Diagnostics> {
    Pipeline::new()
        .with(xrcf_affine::LowerAffine::default())
        .with(xrcf_linalg::LowerTensors::default())
        .run(ir, root)?;
    let has_memrefs = memory::has_memrefs(ir, root)?;
    Pipeline::new()
        .with(xrcf_affine::LowerAffine::default())
        .with(xrcf_memref::ExpandRealloc::default())
        .run(ir, root)?;
    for op in root.walk(ir).collect::<Vec<_>>() {
        xrcf_index::replace_by_arith(ir, op, 64);
    }
    memory::expand_to_scf(ir, root);
    Pipeline::new().with(xrcf_scf::ConvertScfToCf::default()).run(ir, root)?;
    if has_memrefs {
        memory::lower_memrefs(ir, root)?;
    }
    module::write(ir, root, has_memrefs)
}
