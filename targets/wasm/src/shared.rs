//! What a module and the functions in it have to agree on.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display, Write};

use xrcf_core::prelude::*;

use crate::limits;
use crate::memory::Memory;
use crate::runtime::Helpers;
use crate::scalar::Scalar;

/// What functions need of their module.
#[derive(Default)]
pub(crate) struct Shared {
    pub imports: HashSet<Name>,
    pub helpers: Helpers,
    pub memory: Memory,
    pub has_table: bool,
    pub table: Vec<Name>,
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

/// The `param` and `result` clauses, each after a space. An error is reported at `op`.
pub(crate) fn signature(
    ir: &Ir,
    op: Op,
    inputs: impl ExactSizeIterator<Item = Type>,
    results: impl ExactSizeIterator<Item = Type>,
    with_names: bool,
) -> Result<String> {
    limits::check(ir, op, inputs.len(), limits::VALUES, "parameters")?;
    limits::check(ir, op, results.len(), limits::VALUES, "results")?;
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

/// A symbol's name as a `$name`. Different symbols get different ones, and none starts with `$:`,
/// as those of [helpers](crate::runtime) do.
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
