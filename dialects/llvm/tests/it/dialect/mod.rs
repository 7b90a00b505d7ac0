//! The types and ops themselves: their text, their rules, and what passes make of them.

mod intrinsics;
mod passes;
mod syntax;
mod types;
mod verifier;

use xrcf_core::prelude::*;
use xrcf_core::print::PrinterConfig;
use xrcf_core::{Parsed, parse_source};

fn context() -> Context {
    let mut registry = Registry::new().with::<xrcf_llvm::Llvm>();
    xrcf_core::transforms::register(&mut registry);
    Context::new(registry)
}

#[track_caller]
fn parse(text: &str) -> Parsed {
    parse_source(text, &context()).unwrap_or_else(|errors| panic!("{errors}"))
}

fn print(parsed: &Parsed) -> String {
    parsed.root.to_text(&parsed.ir, PrinterConfig::new())
}

/// The message of the first error, without its place.
#[track_caller]
fn refusal(text: &str) -> String {
    let errors = parse_source(text, &context()).expect_err("the text is accepted").to_string();
    errors.lines().next().unwrap().split_once("error: ").unwrap().1.to_owned()
}

/// `body` in a function with values of several types, after two declarations.
fn in_function(body: &str) -> String {
    format!(
        "llvm.func @plain(i32) -> i32
         llvm.func @variadic(i32, ...)
         llvm.func @f(%p: !llvm.ptr, %i: i32, %b: i1, %x: f32, %v: vector<4xi32>) {{
           {body}
           llvm.return
         }}"
    )
}
