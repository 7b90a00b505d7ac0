//! The `print-op-stats` pass.

use std::collections::BTreeMap;
use std::io::Write;

use crate::ir::{Ir, Op};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};

/// Writes how many ops of each kind there are to standard error.
#[pass(name = "print-op-stats", local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PrintOpStats {
    /// Writes a JSON object instead of a table.
    pub json: bool,
}

impl Pass for PrintOpStats {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        // Nothing could be told to a closed standard error.
        _ = std::io::stderr().write_all(self.report(ir, op).as_bytes());
        Ok(())
    }
}

impl PrintOpStats {
    /// What the pass writes about `root`.
    pub fn report(&self, ir: &Ir, root: Op) -> String {
        let mut counts = BTreeMap::<&str, usize>::new();
        root.walk(ir).for_each(|op| *counts.entry(op.name(ir)).or_default() += 1);
        if self.json {
            let escape = |c: char| match c {
                '"' | '\\' | ..' ' => format!("\\u{:04x}", u32::from(c)),
                _ => c.into(),
            };
            let entry = |(name, count): (&str, usize)| {
                format!("  \"{}\" : {count}", name.chars().map(escape).collect::<String>())
            };
            return format!(
                "{{\n{}\n}}\n",
                counts.into_iter().map(entry).collect::<Vec<_>>().join(",\n")
            );
        }
        let rows: Vec<_> = counts
            .into_iter()
            .map(|(name, count)| (name.split_at(name.find('.').map_or(0, |dot| dot + 1)), count))
            .collect();
        let left = rows.iter().map(|((dialect, _), _)| dialect.len() + 2).max().unwrap_or(0);
        let right = rows.iter().map(|((_, name), _)| name.len()).max().unwrap_or(0);
        let row = |((dialect, name), count)| format!("{dialect:>left$}{name:right$} , {count}\n");
        let heading = "Operations encountered:\n-----------------------\n".to_owned();
        heading + &rows.into_iter().map(row).collect::<String>()
    }
}
