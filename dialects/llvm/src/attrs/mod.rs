//! The enums and the ordinary attributes. Those that become metadata are in [`crate::metadata`].

mod calling;
mod flags;
mod function;
mod symbols;
mod values;

pub use calling::*;
pub use flags::*;
pub use function::*;
pub use symbols::*;
pub use values::*;
