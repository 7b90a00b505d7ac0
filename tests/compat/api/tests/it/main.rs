//! The main API, as its users call it. Nothing here depends on the words of xrcf's own messages.

mod definitions;
mod ir;
mod passes;
mod text;
mod tools;

use xrcf_compat::Kit;
use xrcf_core::prelude::*;
use xrcf_core::{Parsed, parse_source};

fn context() -> Context {
    Context::new(xrcf_to_llvm::registry().with::<Kit>())
}

/// A function around `ops`, which can use `%arg0` and `%arg1` of type `ty`.
fn in_function(ty: &str, ops: &str) -> String {
    format!("func.func @f(%arg0: {ty}, %arg1: {ty}) {{\n{ops}\nreturn\n}}")
}

#[track_caller]
fn parse(text: &str) -> Parsed {
    parse_source(text, &context()).unwrap()
}

/// The first error in `text`.
#[track_caller]
fn error(text: &str) -> Diagnostic {
    parse_source(text, &context()).unwrap_err().into_iter().next().unwrap()
}

#[track_caller]
fn first<T: OpDef>(Parsed { ir, root, .. }: &Parsed) -> T {
    root.walk(ir).find_map(|op| op.get(ir)).unwrap()
}

/// The text, with one space for each stretch of white space.
fn one_line(text: impl ToString) -> String {
    text.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What [`in_function`] was given, as it prints now.
#[track_caller]
fn body(Parsed { ir, root, .. }: &Parsed) -> String {
    let text = one_line(root.display(ir));
    let (_, rest) = text.split_once(") {").unwrap();
    rest.strip_suffix("return } }").unwrap().trim().to_owned()
}
