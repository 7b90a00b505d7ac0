//! Compiled code against the interpreter, and against what C and LLVM say.

#![allow(unsafe_code)]

mod arithmetic;
mod programs;

use xrcf_core::{Context, Parsed, parse_source};
use xrcf_native::{Error, Jit, Program};

fn parse(text: &str) -> Parsed {
    parse_source(text, &Context::new(xrcf_to_llvm::registry())).unwrap()
}

fn compile(jit: Jit, text: &str) -> Result<Program, Error> {
    let mut module = parse(text);
    xrcf_to_llvm::pipeline().run(&mut module.ir, module.root).unwrap();
    jit.compile(&module.ir, module.root)
}
