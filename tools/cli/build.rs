//! Links `xrcf` at a fixed address on GNU/Linux, as GCC is.
//!
//! The tables of the ops hold tens of thousands of pointers. Relocating them would take about a third of the
//! time for a small file.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name: &str| env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    let is_static = setting("FEATURE").contains("crt-static");
    if setting("OS") == "linux" && setting("ENV") == "gnu" && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
