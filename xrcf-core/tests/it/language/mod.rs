//! The definition language: each thing that it can say, through the ops of one dialect.

mod classes;
mod fields;
mod harmless;
mod hooks;
mod inference;
mod parameters;
mod ported;
mod syntax;
mod traits;

use xrcf_core::prelude::*;
use xrcf_core::print::PrinterConfig;
use xrcf_core::{Parsed, ParserConfig, parse_source};

#[dialect(
    name = "t",
    ops(YieldOp, fields::Ops, harmless::Ops, hooks::Ops, syntax::Ops, traits::Ops),
    ops(classes::Ops, classes::Checked, inference::Ops, ported::Ops),
    types(BoxType, ported::TokenType),
    attrs(Speed)
)]
pub struct Test;

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Test), name = "box")]
pub struct BoxType(Type);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(dialect(Test), name = "speed")]
pub enum Speed {
    #[default]
    Slow,
    Fast,
}

#[op(
    dialect(Test),
    name = "yield",
    format = "attr-dict ($values^ `:` type($values))?",
    impls(ReturnLike)
)]
pub struct YieldOp {
    values: Vec<Operand>,
}

/// The values that every text can use, under the names that they print with.
const VALUES: &str =
    "%arg0: i32, %arg1: i32, %arg2: f32, %arg3: index, %arg4: !t.box<i32>, %arg5: (i32) -> f32";

fn parse_in(cx: &Context, ops: &str) -> Result<Parsed, String> {
    let text = format!(
        "\"u.holder\"() ({{\n^bb0({VALUES}):\n{ops}\n\"u.end\"() : () -> ()\n}}) : () -> ()"
    );
    let message = |errors: xrcf_core::Diagnostics| {
        let text = errors.to_string();
        text.lines().next().unwrap().split_once("error: ").unwrap().1.to_owned()
    };
    parse_source(&text, ParserConfig::new(cx).allow_unregistered(true)).map_err(message)
}

fn parse(ops: &str) -> Result<Parsed, String> {
    parse_in(&Context::new(Registry::new().with::<Test>()), ops)
}

fn show(Parsed { ir, root, .. }: &Parsed, generic: bool) -> String {
    let text = root.to_text(ir, PrinterConfig::new().generic(generic));
    let lines = text.lines().skip(3).take_while(|line| !line.contains("u.end"));
    lines
        .map(|line| line.strip_prefix("    ").unwrap_or(line.trim_start()))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The ops as they print, after checking that both forms read back as the same ops; or the error.
#[track_caller]
fn check(ops: &str) -> String {
    let parsed = match parse(ops) {
        Ok(parsed) => parsed,
        Err(error) => return error,
    };
    let (custom, generic) = (show(&parsed, false), show(&parsed, true));
    for printed in [&custom, &generic] {
        assert_eq!(show(&parse(printed).expect(printed), true), generic);
    }
    custom
}

/// Checks that each text prints as it is written.
#[track_caller]
fn stable(texts: &[&str]) {
    for text in texts {
        assert_eq!(check(text), *text);
    }
}

fn generic(ops: &str) -> String {
    show(&parse(ops).unwrap(), true)
}

/// The first `T` in the text.
#[track_caller]
fn first<T: OpDef>(ops: &str) -> (Ir, T) {
    let Parsed { ir, root, .. } = parse(ops).unwrap();
    let op = root.walk(&ir).find_map(|op| op.get(&ir)).unwrap();
    (ir, op)
}
