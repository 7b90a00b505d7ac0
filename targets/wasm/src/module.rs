//! Writes the module: imports, functions, and what those share.

use std::fmt::Write;

use xrcf_core::Diagnostics;
use xrcf_core::prelude::*;
use xrcf_func::FuncOp;
use xrcf_memref::GlobalOp;

use crate::function::write_body;
use crate::limits;
use crate::runtime::Helper;
use crate::shared::{Identifier, Shared, signature};

/// What a module with a memory exports besides its functions.
const MEMORY_EXPORTS: [&str; 3] = ["memory", ":allocate", ":free"];

/// With `has_memrefs`, the module gets a memory even if no function touches it.
pub(crate) fn write(ir: &Ir, root: Op, has_memrefs: bool) -> Result<String, Diagnostics> {
    let ops: Vec<Op> = root
        .get::<ModuleOp>(ir)
        .map_or(vec![root], |module| module.body_block(ir).ops(ir).collect());
    let functions = ops.iter().filter_map(|op| op.get::<FuncOp>(ir));
    let declarations = functions.filter(|function| function.body(ir).is_empty(ir));
    let mut shared = Shared::default();
    shared.imports = declarations.map(|function| function.sym_name(ir)).collect();

    let is_exported = |op: &&Op| op.is::<FuncOp>(ir) && op.visibility(ir) == Visibility::Public;
    limits::check(ir, root, shared.imports.len(), limits::IMPORTS, "imports")?;
    limits::check(ir, root, ops.iter().filter(is_exported).count(), limits::EXPORTS, "exports")?;

    shared.memory.is_used = has_memrefs;
    let (globals, ops): (Vec<Op>, Vec<Op>) = ops.into_iter().partition(|op| op.is::<GlobalOp>(ir));
    for global in globals.into_iter().filter_map(|op| op.get(ir)) {
        shared.memory.place(ir, global)?;
    }

    // Imports have to come first.
    let (mut text, mut definitions) = (String::from("(module\n"), String::new());
    let mut write = |op: Op| {
        let misplaced =
            || op.error(ir, "cannot be in a WebAssembly module, which holds functions and globals");
        let function = op.get::<FuncOp>(ir).ok_or_else(misplaced)?;
        match function.body(ir).entry(ir) {
            None => import(&mut text, ir, function),
            Some(entry) => define(&mut definitions, ir, &mut shared, function, entry),
        }
    };
    let errors: Diagnostics = ops.iter().filter_map(|&op| write(op).err()).collect();
    if !errors.is_empty() {
        return Err(errors);
    }

    text.push_str(&definitions);
    if shared.memory.is_used {
        let is_taken = |op: &&Op| {
            op.symbol_name(ir).is_some_and(|name| MEMORY_EXPORTS.contains(&name.as_str(ir)))
        };
        if let Some(function) = ops.iter().filter(is_exported).find(is_taken) {
            return Err(function
                .error(ir, "cannot be exported under a name that the module's memory needs")
                .into());
        }
        shared.helpers.extend([Helper::Allocate, Helper::Free]);
        shared.memory.write(&mut text);
    }
    for line in shared.helpers.iter().flat_map(|helper| helper.definition().lines()) {
        _ = writeln!(text, "  {line}");
    }
    if shared.has_table {
        text.push_str("  (table funcref (elem");
        for function in &shared.table {
            _ = write!(text, " {}", Identifier(function.as_bytes(ir)));
        }
        text.push_str("))\n");
    }
    Ok(text + ")\n")
}

fn import(out: &mut String, ir: &Ir, function: FuncOp) -> Result {
    let identifier = Identifier(function.sym_name(ir).as_bytes(ir));
    let (name, signature) = (outside_name(ir, function)?, own_signature(ir, function, false)?);
    _ = writeln!(out, "  (import \"env\" {name} (func {identifier}{signature}))");
    Ok(())
}

fn define(
    out: &mut String,
    ir: &Ir,
    shared: &mut Shared,
    function: FuncOp,
    entry: Block,
) -> Result {
    _ = write!(out, "  (func {}", Identifier(function.sym_name(ir).as_bytes(ir)));
    if function.visibility(ir) == Visibility::Public {
        _ = write!(out, " (export {})", outside_name(ir, function)?);
    }
    _ = writeln!(out, "{}", own_signature(ir, function, true)?);
    write_body(out, ir, shared, function, entry)?;
    out.push_str("  )\n");
    Ok(())
}

fn own_signature(ir: &Ir, function: FuncOp, with_names: bool) -> Result<String> {
    let (inputs, results) = function.signature(ir);
    signature(ir, *function, inputs.iter().copied(), results.iter().copied(), with_names)
}

/// The string by which the host knows `function`.
fn outside_name(ir: &Ir, function: FuncOp) -> Result<String> {
    let name = function.sym_name(ir).as_bytes(ir);
    limits::check(ir, *function, name.len(), limits::NAME_BYTES, "bytes for its name")?;
    if str::from_utf8(name).is_err() {
        let message = "has a name that is not UTF-8, so WebAssembly cannot import or export it";
        return Err(function.error(ir, message));
    }
    let escaped = name.iter().map(|&byte| match byte {
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:02x}"),
    });
    Ok(format!("\"{}\"", escaped.collect::<String>()))
}
