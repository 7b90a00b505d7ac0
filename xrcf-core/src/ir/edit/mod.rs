//! Creating, copying and erasing ops.

mod builder;
mod clone;
mod erase;
mod values;

pub use builder::{AsBuilder, Builder, OpState};
pub use clone::Mapping;
pub use values::Values;
