//! Tests of the public API.

mod affine;
mod float;
mod int;
mod support;
