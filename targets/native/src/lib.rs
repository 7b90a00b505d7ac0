//! Compiles the `llvm` dialect to code for this machine, with Cranelift. It needs no LLVM.
//!
//! - A [`Jit`] gives a [`Program`] in this process, and [`object`] a file that `cc` links.
//! - What Cranelift lacks is made from what it has: integers of any width, vectors of any length,
//!   `f16` and `bf16`, variadic functions, and `alloca` of any size.
//! - Anything else is an [`Error`] at its op, and never other code than the module asks for.
//! - Functions are compiled in parallel, to the same bytes on any number of threads.
//!
//! ```
//! use xrcf_core::{Context, parse_source};
//!
//! let source = "func.func private @scale(i64) -> i64
//!               func.func @next(%x: i64) -> i64 {
//!                 %one = arith.constant 1 : i64
//!                 %scaled = call @scale(%x) : (i64) -> i64
//!                 %sum = arith.addi %scaled, %one : i64
//!                 return %sum : i64
//!               }";
//! let mut module = parse_source(source, &Context::new(xrcf_to_llvm::registry()))?;
//! xrcf_to_llvm::pipeline().run(&mut module.ir, module.root)?;
//!
//! let factor = 3;
//! let jit = xrcf_native::Jit::new().with_function("scale", move |x: i64| x * factor);
//! let program = jit.compile(&module.ir, module.root)?;
//! let next = program.function::<(i64,), i64>("next")?;
//! // SAFETY: the function is defined for every argument.
//! assert_eq!(unsafe { next.call((7,)) }, 22);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compile;
mod error;
mod function;
mod image;
mod jit;
mod layout;
mod link;
#[allow(unsafe_code)]
mod raw;
mod signature;
mod symbols;

pub use error::Error;
pub use jit::{Jit, Program};
pub use link::object;
pub use raw::{Function, HostFunction};
pub use signature::{Arguments, CType};

/// How to generate code.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Whether Cranelift also simplifies and hoists, which takes about twice as long.
    pub optimize: bool,
}

impl Options {
    /// Sets [`optimize`](Self::optimize).
    #[must_use]
    pub fn with_optimize(self, optimize: bool) -> Self {
        Options { optimize }
    }
}
