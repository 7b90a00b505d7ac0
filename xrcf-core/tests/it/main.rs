//! Tests of the public API.

mod affine;
mod defs;
mod diagnostic;
mod editing;
mod float;
mod formats;
mod int;
mod language;
mod passes;
mod reference;
mod rewrites;
mod round_trips;
mod shapes;
mod storage;
mod support;
