//! The ops, with their verifiers and builders.

mod creation;
mod elements;
mod indexed;
mod joining;
mod reshapes;
mod slices;
mod speculation;

pub use creation::*;
pub use elements::*;
pub use indexed::*;
pub use joining::*;
pub use reshapes::*;
pub use slices::*;
