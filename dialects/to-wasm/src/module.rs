//! Writes the module: imports, functions, and what those share.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::{self, Display, Write};

use xrcf_core::Diagnostics;
use xrcf_core::prelude::*;
use xrcf_func::FuncOp;

use crate::function::write_body;
use crate::runtime::Helper;
use crate::scalar::Scalar;

/// What functions need of their module.
#[derive(Default)]
pub(crate) struct Shared {
    pub imports: HashSet<Name>,
    pub helpers: BTreeSet<Helper>,
    pub has_table: bool,
    table: Vec<Name>,
    table_indices: HashMap<Name, u64>,
}

impl Shared {
    /// The place in the table that stands for a function as a value.
    pub fn table_index(&mut self, function: Name) -> u64 {
        self.has_table = true;
        *self.table_indices.entry(function).or_insert_with(|| {
            self.table.push(function);
            self.table.len() as u64 - 1
        })
    }
}

pub(crate) fn write(ir: &Ir, root: Op) -> Result<String, Diagnostics> {
    let ops: Vec<Op> = root
        .get::<ModuleOp>(ir)
        .map_or(vec![root], |module| module.body_block(ir).ops(ir).collect());
    let functions = ops.iter().filter_map(|op| op.get::<FuncOp>(ir));
    let declarations = functions.filter(|function| function.body(ir).is_empty(ir));
    let imports = declarations.map(|function| function.sym_name(ir)).collect();
    let mut shared = Shared { imports, ..Shared::default() };

    // Imports have to come first.
    let (mut text, mut definitions) = (String::from("(module\n"), String::new());
    let mut write = |op: Op| {
        let misplaced = || op.error(ir, "cannot be in a WebAssembly module, which holds functions");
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

/// The `param` and `result` clauses, each after a space. An error is reported at `op`.
pub(crate) fn signature(
    ir: &Ir,
    op: Op,
    inputs: impl Iterator<Item = Type>,
    results: impl Iterator<Item = Type>,
    with_names: bool,
) -> Result<String> {
    let mut text = String::new();
    for (number, ty) in inputs.enumerate() {
        let name = if with_names { format!(" $v{number}") } else { String::new() };
        _ = write!(text, " (param{name} {})", Scalar::of(ir, op, ty)?);
    }
    for ty in results {
        _ = write!(text, " (result {})", Scalar::of(ir, op, ty)?);
    }
    Ok(text)
}

/// The string by which the host knows `function`.
fn outside_name(ir: &Ir, function: FuncOp) -> Result<String> {
    let name = function.sym_name(ir).as_bytes(ir);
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

/// A symbol's name as a `$name`. Different symbols get different ones, and none starts with `$:`,
/// as those of [helpers](Helper) do.
pub(crate) struct Identifier<'a>(pub &'a [u8]);

impl Display for Identifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_empty() { "$%" } else { "$" })?;
        self.0.iter().try_for_each(|&byte| match byte {
            b'_' | b'.' | b'$' | b'-' => f.write_char(byte.into()),
            _ if byte.is_ascii_alphanumeric() => f.write_char(byte.into()),
            _ => write!(f, "%{byte:02X}"),
        })
    }
}
