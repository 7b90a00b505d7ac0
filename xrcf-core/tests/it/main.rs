//! Tests of the public API.

mod affine;
mod defs;
mod diagnostic;
mod float;
mod formats;
mod int;
mod language;
mod passes;
mod reference;
mod rewrites;
mod shapes;
mod storage;
mod support;
