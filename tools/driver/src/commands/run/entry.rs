//! The function where `run` starts a program.

use clap::ArgMatches;
use xrcf_core::ir::SymbolTable;
use xrcf_core::parse::{ParserConfig, Source, parse_into_block};
use xrcf_core::prelude::*;

use crate::flags::Flags;

fn name(flags: &ArgMatches) -> &str {
    flags.text("entry-point").map_or("main", |name| name.trim_start_matches('@'))
}

fn definition(ir: &Ir, root: Op, name: &str) -> Option<Dyn<dyn CallableOp>> {
    let function =
        SymbolTable::new(ir, root).get(ir.find_name(name)?)?.cast::<dyn CallableOp>(ir)?;
    function.callable_body(ir).map(|_| function)
}

/// Makes the entry point public, so that no pass takes it for unused or changes its arguments.
pub(super) fn keep(ir: &mut Ir, root: Op, flags: &ArgMatches) {
    if let Some(entry) = definition(ir, root, name(flags))
        && entry.visibility(ir) != Visibility::Public
    {
        entry.set_visibility(ir, Visibility::Public);
    }
}

/// What becomes of the result of the entry point.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    Success,
    /// An integer of this type is the exit status.
    Status(Type),
    /// A number of this type is printed, as `mlir-runner` does.
    Printed(Type),
}

/// A function that a C runtime could call.
pub(super) struct Entry {
    pub function: Op,
    /// How many it takes of the number of arguments, the arguments and the environment.
    pub parameters: usize,
    pub ending: Ending,
}

// The driver knows no dialect, so it goes by how things are written.
const PARAMETERS: [&str; 3] = ["i32", "!llvm.ptr", "!llvm.ptr"];

impl Entry {
    pub fn find(ir: &Ir, root: Op, flags: &ArgMatches) -> Result<Self> {
        let name = name(flags);
        let Some(function) = definition(ir, root, name) else {
            let message = format!("there is no function `@{name}` to run");
            return Err(Diagnostic::error(ir, root.location(ir), message));
        };
        let fail = |problem: String| {
            Err(Diagnostic::error(ir, function.location(ir), format_args!("`@{name}` {problem}")))
        };
        let (inputs, results) = function.signature(ir);
        let spelt = |ty: &Type| ty.display(ir).to_string();
        if !inputs.iter().map(spelt).eq(PARAMETERS.into_iter().take(inputs.len())) {
            let wanted = PARAMETERS.join(", ");
            return fail(format!("can take ({wanted}) or the first of those, but no others"));
        }
        let convention = function.attr(ir, "CConv").map(|it| it.display(ir).to_string());
        if convention.is_some_and(|it| it != "#llvm.cconv<ccc>") {
            return fail("must have the calling convention of C".into());
        }
        let found = results.iter().map(spelt).collect::<Vec<_>>().join(", ");
        let ending = match (flags.text("entry-point-result"), results) {
            (None | Some("void"), []) => Ending::Success,
            (Some(wanted), &[ty]) if wanted == found.replace("index", "i64") => Ending::Printed(ty),
            (Some(wanted), _) => {
                return fail(format!(
                    "returns '({found})', but `--entry-point-result` says {wanted}"
                ));
            }
            (None, &[ty]) if ty.int_width().is_some() => Ending::Status(ty),
            // This is the default of `mlir-runner`.
            (None, [Type::F32]) if flags.text("entry-point").is_some() => {
                Ending::Printed(Type::F32)
            }
            (None, _) => {
                return fail(format!("returns '{found}', but an exit status is one integer"));
            }
        };
        Ok(Self { function: *function, parameters: inputs.len(), ending })
    }

    /// If the module is in the llvm dialect, gives it a `main` that calls the entry point. That one is
    /// visible to the linker and returns an `i32`, which the program's own need not.
    pub fn wrap(&self, ir: &mut Ir, root: Op) -> Result<(), Diagnostics> {
        let body = self.function.block(ir).filter(|_| self.function.name(ir) == "llvm.func");
        let Some(body) = body else { return Ok(()) };
        let mut symbols = SymbolTable::new(ir, root);
        if let Some(main) = symbols.get(ir.name("main")) {
            symbols.rename(ir, main, "xrcf.main");
        }
        let name = self.function.symbol_name(ir).expect("xrcf bug: the entry point has no name");
        let callee = Attribute::symbol(ir, name.as_bytes(ir)).display(ir).to_string();
        let arguments = ["%count", "%words", "%environment"][..self.parameters].join(", ");
        let call = format!(
            "llvm.call {callee}({arguments}) : ({})",
            PARAMETERS[..self.parameters].join(", ")
        );
        let success = "%status = llvm.mlir.constant(0 : i32) : i32";
        let mut text = String::new();
        let work = match self.ending {
            Ending::Success => format!("{call} -> ()\n{success}"),
            Ending::Status(ty) => {
                let cast = match ty.int_width() {
                    Some(..32) => "zext",
                    Some(32) => "bitcast",
                    _ => "trunc",
                };
                let ty = ty.display(ir);
                format!("%result = {call} -> {ty}\n%status = llvm.{cast} %result : {ty} to i32")
            }
            Ending::Printed(ty) => {
                let (cast, wide, format) = match ty {
                    Type::F32 => ("fpext", "f64", "%e"),
                    Type::I32 => ("sext", "i64", "%lld"),
                    _ => ("bitcast", "i64", "%lld"),
                };
                text +=
                    &format!(r#"llvm.mlir.global private constant @xrcf.result("{format}\0A\00")"#);
                if symbols.get(ir.name("printf")).is_none() {
                    text += "\nllvm.func @printf(!llvm.ptr, ...) -> i32";
                }
                let ty = ty.display(ir);
                format!(
                    "%result = {call} -> {ty}
                     %wide = llvm.{cast} %result : {ty} to {wide}
                     %format = llvm.mlir.addressof @xrcf.result : !llvm.ptr
                     %printf = llvm.mlir.addressof @printf : !llvm.ptr
                     %length = llvm.call %printf(%format, %wide) vararg(!llvm.func<i32 (ptr, ...)>)
                         : !llvm.ptr, (!llvm.ptr, {wide}) -> i32\n{success}"
                )
            }
        };
        text += &format!(
            "\nllvm.func @main(%count: i32, %words: !llvm.ptr, %environment: !llvm.ptr) -> i32 {{
               {work}
               llvm.return %status : i32
             }}"
        );
        let cx = ir.cx().clone();
        let config = ParserConfig::new(&cx).verify(false);
        parse_into_block(ir, body, Source::new("<entry point>", &text), config).map(drop)
    }
}
