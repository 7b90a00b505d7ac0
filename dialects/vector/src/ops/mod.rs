//! The ops, by what they do.

mod arithmetic;
mod contract;
mod elements;
mod masks;
mod memory;
mod print;
mod rearrange;
mod transfer;

pub use arithmetic::*;
pub use contract::*;
pub use elements::*;
pub use masks::*;
pub use memory::*;
pub use print::*;
pub use rearrange::*;
pub use transfer::*;
