//! The procedural macros of xrcf. Use them through `xrcf-core`, which re-exports them.

mod docs;
mod errors;
mod options;
mod paths;
