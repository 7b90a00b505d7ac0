//! Tests of the public API.

mod affine;
mod diagnostic;
mod float;
mod int;
mod support;
