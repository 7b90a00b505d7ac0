//! The tools on the built-in dialects, and on one with faults planted in it.

mod filecheck;
mod fuzz;
mod generate;
#[cfg(unix)]
mod lit;
mod reduce;

use xrcf_core::{Context, Registry};

fn context() -> Context {
    Context::new(Registry::new().with::<xrcf_func::Func>().with::<xrcf_scf::Scf>())
}
