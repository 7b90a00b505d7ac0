//! Programs that are compiled, and mostly run.

mod cases;
mod numbers;
mod ops;
mod programs;
