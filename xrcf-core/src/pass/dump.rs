//! Printing the IR around passes.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use super::{Instrumentation, PassRun};
use crate::ir::{Ir, Op};
use crate::print::PrinterConfig;

/// The passes around which an [`IrPrinter`] prints.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum When {
    /// None.
    #[default]
    Never,
    /// All.
    Always,
    /// Those of these names.
    Passes(Vec<String>),
    /// Those that changed the IR, which is known only afterwards.
    Changed,
    /// Those that failed, which is known only afterwards.
    Failed,
    /// Those for which each of these holds.
    All(Vec<When>),
}

impl When {
    fn holds(&self, run: &PassRun) -> bool {
        match self {
            When::Never => false,
            When::Always => true,
            When::Passes(names) => names.iter().any(|name| name == run.pass.name()),
            When::Changed => run.changed,
            When::Failed => run.failed,
            When::All(conditions) => conditions.iter().all(|condition| condition.holds(run)),
        }
    }
}

/// Prints the op that a pass runs on, before or after the pass, under MLIR's heading.
#[derive(Debug)]
pub struct IrPrinter<W> {
    out: W,
    config: PrinterConfig,
    before: When,
    after: When,
    module_scope: bool,
    tree: Option<PathBuf>,
    /// How many files have been written for each op.
    files: HashMap<Op, usize>,
    written: HashSet<PathBuf>,
    error: Option<(PathBuf, io::Error)>,
}

impl<W: Write> IrPrinter<W> {
    /// One that writes to `out`, ignoring its errors.
    pub fn new(out: W, config: PrinterConfig, before: When, after: When) -> Self {
        let (files, written, module_scope) = Default::default();
        IrPrinter {
            out,
            config,
            before,
            after,
            module_scope,
            tree: None,
            files,
            written,
            error: None,
        }
    }

    /// Whether it prints the outermost op, even for a pass on a function.
    #[must_use]
    pub fn module_scope(self, module_scope: bool) -> Self {
        IrPrinter { module_scope, ..self }
    }

    /// Writes each dump to a file of its own under `folder`, in folders that nest as the ops do.
    #[must_use]
    pub fn tree(self, folder: impl Into<Option<PathBuf>>) -> Self {
        IrPrinter { tree: folder.into(), ..self }
    }

    /// The first file of the tree that could not be written, and why.
    pub fn take_error(&mut self) -> Option<(PathBuf, io::Error)> {
        self.error.take()
    }

    fn dump(&mut self, ir: &Ir, run: &PassRun, moment: &str) {
        let (name, title) = (run.pass.name(), run.pass.title());
        let failed = if run.failed { " Failed" } else { "" };
        let (mut shown, mut subject) = (run.op, String::new());
        if self.module_scope {
            shown = run.op.ancestors(ir).last().unwrap_or(run.op);
            let symbol = run.op.symbol_name(ir).map(|name| format!(": @{}", name.as_str(ir)));
            subject = format!(" ('{}' operation{})", run.op.name(ir), symbol.unwrap_or_default());
        }
        // The custom forms of ops rely on their being valid.
        let is_valid = !run.failed && crate::verify::verify(ir, shown).is_ok();
        let text =
            shown.to_text(ir, if is_valid { self.config } else { self.config.generic(true) });
        let heading = format!("IR Dump {moment} {title}{failed} ({name}){subject}");
        let text = format!("// -----// {heading} //----- //\n{}\n\n", text.trim_end());
        match self.next_file(ir, run) {
            None => _ = self.out.write_all(text.as_bytes()),
            Some(file) => {
                let folder = file.parent().map_or(Ok(()), fs::create_dir_all);
                if let Err(error) = folder.and_then(|()| fs::write(&file, text)) {
                    self.error.get_or_insert((file, error));
                }
            }
        }
    }

    /// Such as `builtin_module_no-symbol-name/func_func_main/0_1_cse.mlir`.
    fn next_file(&mut self, ir: &Ir, run: &PassRun) -> Option<PathBuf> {
        let (mut path, mut numbers) = (self.tree.clone()?, String::new());
        let mut around: Vec<Op> = std::iter::once(run.op).chain(run.op.ancestors(ir)).collect();
        while let Some(op) = around.pop() {
            let symbol = op.symbol_name(ir).map_or("no-symbol-name", |name| name.as_str(ir));
            // A symbol can hold any text, such as `../`.
            let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
            path.push(
                format!("{}_{symbol}", op.name(ir)).chars().map(safe).take(200).collect::<String>(),
            );
            numbers += &format!("{}_", self.files.get(&op).unwrap_or(&0));
        }
        *self.files.entry(run.op).or_default() += 1;
        let mut file = path.join(format!("{numbers}{}.mlir", run.pass.name()));
        // Two symbols can have one safe name.
        for copy in 1.. {
            if self.written.insert(file.clone()) {
                break;
            }
            file = path.join(format!("{numbers}{}_{copy}.mlir", run.pass.name()));
        }
        Some(file)
    }
}

impl<W: Write> Instrumentation for IrPrinter<W> {
    fn before_pass(&mut self, ir: &Ir, run: &PassRun) {
        if self.before.holds(run) {
            self.dump(ir, run, "Before");
        }
    }

    fn after_pass(&mut self, ir: &Ir, run: &PassRun) {
        if self.after.holds(run) {
            self.dump(ir, run, "After");
        }
    }

    fn after_mismatch(&mut self, ir: &Ir, run: &PassRun) {
        self.after_pass(ir, run);
    }
}
