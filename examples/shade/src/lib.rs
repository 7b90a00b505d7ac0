//! A compiler for GLSL ES 3.00 fragment shaders, on the public API of xrcf.
//!
//! [`Shader::parse`] builds the `shader` dialect, [`Shader::compile`] lowers that to a program in
//! LLVM IR, and [`Renderer::draw`] runs the program.

mod picture;
mod render;
mod syntax;
mod translate;

pub use picture::Picture;
pub use render::Renderer;
use xrcf_core::Diagnostics;
use xrcf_core::diagnostic::SourceFile;
use xrcf_core::prelude::*;
use xrcf_core::transforms::{Canonicalizer, Cse, Inliner};

use crate::translate::Program;

/// Enough for the deepest syntax tree that is accepted. Only what is used costs memory.
const STACK_BYTES: usize = 512 << 20;

/// A shader that has been checked, in the `shader` dialect.
#[derive(Debug)]
pub struct Shader {
    /// Holds the ops.
    pub ir: Ir,
    program: Program,
}

impl Shader {
    /// Reads `text`. Locations and errors call the file `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let parse = || {
            let mut ir = Ir::new(&Context::new(render::registry()));
            let file = SourceFile::new(name, text);
            let unit = syntax::parse(text).map_err(|it| file.error(&ir, it.range, it.message))?;
            let program = translate::translate(&mut ir, &file, &unit)?;
            Ok(Self { ir, program })
        };
        xrcf_core::ir::parallel::with_stack(STACK_BYTES, parse)
    }

    /// The globals and the functions. The entry point is `@main`.
    pub fn module(&self) -> ModuleOp {
        self.program.module
    }

    /// Runs the stock passes `inline`, `canonicalize` and `cse`.
    pub fn optimize(&mut self) -> Result<(), Diagnostics> {
        let passes = Pipeline::new()
            .with(Inliner::default())
            .with(Canonicalizer::default())
            .with(Cse::default());
        passes.run(&mut self.ir, *self.program.module).map(drop)
    }

    /// Lowers the shader, along with a `main` that runs it for each pixel.
    pub fn compile(mut self) -> Result<Renderer, Diagnostics> {
        Renderer::new(&mut self.ir, self.program)
    }
}
