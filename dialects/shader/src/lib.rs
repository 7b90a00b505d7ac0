//! The `shader` dialect: a typed, structured IR for GLSL ES 3.00 fragment shaders.
//!
//! - Every value is a flat list of 32-bit scalars, and nothing converts implicitly.
//! - What an operator computes is stated once, so its fold and its lowering agree.
//! - Where GLSL leaves a result undefined, the lowered code gives some value. It never traps and
//!   never reaches outside a variable.
//!
//! A front end makes the [`ops`] through [`build`], and learns the values of constant expressions
//! from [`evaluate()`]. [`LowerShader`] converts the result to the built-in dialects.

pub mod build;
mod calc;
mod canonicalize;
mod constant;
mod constraints;
mod evaluate;
mod lower;
pub mod ops;
mod program;
pub mod types;

pub use constant::{Components, Scalar};
pub use evaluate::evaluate;
pub use lower::LowerShader;
pub use program::{StateLayout, check_recursion};
use xrcf_core::prelude::*;
use xrcf_core::reference::ExampleFunction;

use crate::ops::*;
use crate::types::{ArrayType, BlockType, MatrixType, RefType, ScalarType, StructType, VectorType};

/// GLSL ES 3.00 fragment shaders, without textures.
#[dialect(
    name = "shader",
    ops(
        ValueOps,
        VariableOps,
        AccessOps,
        AssignmentOps,
        ArithmeticOps,
        ComparisonOps,
        LinearAlgebraOps,
        TranscendentalOps,
        CommonOps,
        PackingOps,
        GeometryOps,
        ControlOps,
        FunctionOps
    ),
    types(ScalarType, VectorType, MatrixType, ArrayType, StructType, BlockType, RefType),
    attrs(Components),
    impls(ExampleFunction),
    passes(LowerShader)
)]
pub struct Shader;

impl ExampleFunction for Shader {
    fn function(&self) -> &'static str {
        FuncOp::info().name()
    }

    fn terminator(&self) -> &'static str {
        YieldOp::info().name()
    }
}
