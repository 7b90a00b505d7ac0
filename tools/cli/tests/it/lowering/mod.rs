//! Programs that are compiled, and mostly run.

mod attributes;
mod cases;
mod layout;
mod library;
mod numbers;
mod ops;
mod programs;
mod wide;
