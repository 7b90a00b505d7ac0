//! Shrinks a module for as long as it stays interesting.
//!
//! Each kind of edit is tried on all of its sites at once, then on halves, and so on down to single
//! sites. A candidate counts only if it verifies and is smaller, so the search ends.

mod edits;
mod stand_ins;

use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use xrcf_core::parse::Limits;
use xrcf_core::pass::Pipeline;
use xrcf_core::print::PrinterConfig;
use xrcf_core::verify::verify;
use xrcf_core::{Context, Diagnostics, Ir, Op, Parsed, ParserConfig, parse_source};

use self::edits::{EDITS, Edit};
use self::stand_ins::StandIns;
use crate::panics::caught;

/// Ops that are no constants; all ops; blocks, values, operands and attributes; bytes of text.
type Size = [usize; 4];

/// A module, and the smallest interesting one that has been made of it so far.
#[derive(Debug)]
pub struct Reducer {
    cx: Context,
    printing: PrinterConfig,
    text: String,
    size: Size,
}

impl Reducer {
    /// Starts from the module `root`. Candidates are printed as `printing` says.
    pub fn new(ir: &Ir, root: Op, printing: PrinterConfig) -> Self {
        let text = root.to_text(ir, printing);
        Self { cx: ir.cx().clone(), printing, size: size(ir, root, &text), text }
    }

    /// The smallest module so far.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Shrinks the module until no edit helps. `is_interesting` gets valid modules only, each
    /// smaller than the last that it has accepted; an error of its own ends the search.
    ///
    /// ```
    /// use xrcf_core::{Context, Registry, parse_source, print::PrinterConfig};
    /// use xrcf_testing::reduce::Reducer;
    ///
    /// let module = parse_source("module @a {} module { module @b {} }", &Context::new(Registry::new()))?;
    /// let mut reducer = Reducer::new(&module.ir, module.root, PrinterConfig::new());
    /// reducer.run(|text| Ok::<_, std::io::Error>(text.contains("@b")))?;
    /// assert_eq!(reducer.text().trim(), "module {\n  module @b {\n  }\n}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run<E>(
        &mut self,
        mut is_interesting: impl FnMut(&str) -> Result<bool, E>,
    ) -> Result<(), E> {
        loop {
            let before = self.size;
            EDITS.iter().try_for_each(|edit| self.sweep(edit, &mut is_interesting))?;
            if self.size == before {
                return Ok(());
            }
        }
    }

    fn sweep<E>(
        &mut self,
        edit: &Edit,
        is_interesting: &mut impl FnMut(&str) -> Result<bool, E>,
    ) -> Result<(), E> {
        let mut length = usize::MAX;
        while length > 0 {
            // From the end, so that users go before what they use, and earlier sites keep their numbers.
            let mut end = self.read().map_or(0, |module| sites(edit, &module).len());
            length = length.min(end);
            while end > 0 {
                let start = end.saturating_sub(length);
                let candidate = caught(|| self.candidate(edit, start..end)).ok().flatten();
                if let Some((text, size)) = candidate
                    && is_interesting(&text)?
                {
                    (self.text, self.size) = (text, size);
                }
                end = start;
            }
            length = if length == 1 { 0 } else { length.div_ceil(2) };
        }
        Ok(())
    }

    fn parse(&self, text: &str) -> Result<Parsed, Diagnostics> {
        // The input has passed whatever limits its reader had, and candidates only shrink.
        let mut limits = Limits::default();
        (limits.nesting, limits.literal_length, limits.expansion) =
            (usize::MAX, usize::MAX, u64::MAX);
        let cx = self.cx.sibling();
        parse_source(
            text,
            ParserConfig::new(&cx).allow_unregistered(true).verify(false).limits(limits),
        )
    }

    fn read(&self) -> Option<Parsed> {
        self.parse(&self.text).ok()
    }

    fn candidate(&self, edit: &Edit, range: std::ops::Range<usize>) -> Option<(String, Size)> {
        let mut module = self.read()?;
        let (sites, mut stand_ins) = (sites(edit, &module), StandIns::default());
        let Parsed { ir, root, .. } = &mut module;
        for &(op, variant) in sites.iter().take(range.end).skip(range.start).rev() {
            if op.is_alive(ir) && variant < (edit.variants)(ir, op) {
                (edit.apply)(ir, op, variant, &mut stand_ins);
            }
        }
        edits::tidy(ir, *root, &mut stand_ins);
        verify(ir, *root).ok()?;
        let text = root.to_text(ir, self.printing);
        let size = Some(size(ir, *root, &text)).filter(|size| *size < self.size)?;
        // The search goes on from the text, and a dialect under test may print what it cannot read.
        self.parse(&text).ok().map(|_| (text, size))
    }
}

fn sites(edit: &Edit, Parsed { ir, root, .. }: &Parsed) -> Vec<(Op, usize)> {
    root.walk(ir)
        .flat_map(|op| (0..(edit.variants)(ir, op)).map(move |variant| (op, variant)))
        .collect()
}

fn size(ir: &Ir, root: Op, text: &str) -> Size {
    let mut size = [0, 0, 0, text.len()];
    for op in root.walk(ir) {
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        size[0] += usize::from(!op.info(ir).flags().is_constant());
        size[1] += 1;
        size[2] += blocks.map(|block| 1 + block.arguments(ir).len()).sum::<usize>()
            + op.operands(ir).len()
            + op.results(ir).len()
            + op.slots(ir).iter().flatten().count()
            + op.discardable_entries(ir).len();
    }
    size
}

/// Drops passes from `pipeline`, one at a time, for as long as it stays interesting.
pub fn shorten<E>(
    mut pipeline: Pipeline,
    mut is_interesting: impl FnMut(&Pipeline) -> Result<bool, E>,
) -> Result<Pipeline, E> {
    for index in (0..pipeline.pass_names().len()).rev() {
        let shorter = pipeline.without_pass(index);
        if is_interesting(&shorter)? {
            pipeline = shorter;
        }
    }
    Ok(pipeline)
}

/// How the shell's `command` exits, if it does before `timeout`. In it, `{}` stands for `file`, and
/// `{pipeline}` for `pipeline`; each is one word, so it takes no quotes.
pub fn run_test(
    command: &str,
    file: &Path,
    pipeline: &str,
    timeout: Duration,
) -> io::Result<Option<ExitStatus>> {
    let [shell, flag, own_file, own_pipeline] = match cfg!(windows) {
        true => ["cmd", "/C", "\"%XRCF_FILE%\"", "\"%XRCF_PIPELINE%\""],
        false => ["sh", "-c", "\"$XRCF_FILE\"", "\"$XRCF_PIPELINE\""],
    };
    let mut shell = Command::new(shell);
    shell.arg(flag).arg(command.replace("{}", own_file).replace("{pipeline}", own_pipeline));
    shell.env("XRCF_FILE", file).env("XRCF_PIPELINE", pipeline);
    shell.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    crate::process::run_for(&mut shell, timeout)
}
