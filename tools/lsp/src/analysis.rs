//! What the parser and the verifier make of one `// -----` part of a document.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use xrcf_core::diagnostic::{Diagnostic, SourceFile};
use xrcf_core::ir::Ir;
use xrcf_core::parse::{
    AsmParserState, Definition, Entity, Limits, OpRecord, Parsed, ParserConfig, Source,
    parse_partial, parse_source, tokenize,
};
use xrcf_core::verify::verify;
use xrcf_core::{Context, Registry};

fn config(cx: &Context) -> ParserConfig<'_> {
    ParserConfig::new(cx).allow_unregistered(true)
}

/// The IR of `source` if it has no errors. This records nothing and can use threads, so it is much
/// quicker than making a [`Chunk`].
pub(crate) fn check(registry: &Arc<Registry>, source: Source<'_>) -> Option<Parsed> {
    parse_source(source, config(&Context::new(registry.clone()))).ok()
}

pub(crate) struct Chunk {
    /// Its bytes in the document.
    pub range: Range<usize>,
    pub ir: Ir,
    pub state: AsmParserState,
    pub diagnostics: Vec<Diagnostic>,
}

impl Chunk {
    /// Analyses `source`, which is a part of `file`.
    pub fn new(registry: &Arc<Registry>, file: &SourceFile<'_>, source: Source<'_>) -> Self {
        let cx = Context::new(registry.clone());
        let mut state = AsmParserState::new();
        let config = config(&cx).recover(true).record(&mut state);
        let (Parsed { ir, .. }, errors) = parse_partial(source, config);
        let mut chunk =
            Self { range: source.range(), ir, state, diagnostics: errors.into_iter().collect() };
        // Past the limit, a function may have errors that are not listed.
        if (1..Limits::default().errors).contains(&chunk.diagnostics.len()) {
            chunk.verify_sound_functions(file);
        }
        chunk
    }

    /// Analyses `text`, which may lack symbols that it uses, unless it does not parse.
    pub fn unverified(registry: &Arc<Registry>, text: &str) -> Option<Self> {
        let (cx, mut state) = (Context::new(registry.clone()), AsmParserState::new());
        let Parsed { ir, .. } =
            parse_source(text, config(&cx).verify(false).record(&mut state)).ok()?;
        Some(Self { range: 0..text.len(), ir, state, diagnostics: Vec::new() })
    }

    /// The bytes that `diagnostic` is about, if they are in `file`.
    pub fn blamed(&self, file: &SourceFile<'_>, diagnostic: &Diagnostic) -> Option<Range<usize>> {
        let written = diagnostic.position().filter(|position| position.file == file.name());
        let Some((position, line)) =
            written.and_then(|position| Some((position, file.line_range(position.line)?)))
        else {
            // The op may have a `loc(...)` of its own, which points elsewhere.
            let location = diagnostic.location();
            let mut ops = self.state.ops().iter();
            return Some(
                ops.find(|record| record.op.is_some_and(|op| op.location(&self.ir) == location))?
                    .name
                    .range(),
            );
        };
        let start = line.end.min(line.start + position.column.saturating_sub(1) as usize);
        let token = || {
            tokenize(&file.text()[start..line.end]).next().filter(|token| token.span.start() == 0)
        };
        let length = position.length.or_else(|| Some(token()?.span.end())).unwrap_or(0);
        Some(start..file.text().len().min(start + length))
    }

    /// The ops that have `offset` somewhere after their names, innermost first.
    pub fn ops_around(&self, offset: usize) -> impl Iterator<Item = &OpRecord> {
        let ops = self.state.ops();
        let around = std::iter::successors(self.state.op_at(offset), |op| Some(&ops[op.parent?]));
        around.filter(move |op| op.name.end() < offset)
    }

    /// Whether an op that is isolated from above keeps the value `outer` from `offset`.
    pub fn is_cut_off(&self, outer: &Definition, offset: usize) -> bool {
        let mut between =
            self.ops_around(offset).take_while(|op| !op.span.touches(outer.span.start()));
        between.any(|op| op.info.is_some_and(|info| info.flags().is_isolated_from_above()))
    }

    /// The verifier stops at its first error, and does not run at all after one of syntax. So it is
    /// given each innermost function, or other isolated op, in which nothing is wrong so far.
    fn verify_sound_functions(&mut self, file: &SourceFile<'_>) {
        let untyped =
            self.state.definitions().iter().filter(|each| each.entity == Entity::UnknownValue);
        let errors = self.diagnostics.iter().filter_map(|error| self.blamed(file, error));
        let mut faults: Vec<usize> =
            errors.chain(untyped.map(|each| each.span.range())).map(|range| range.start).collect();
        faults.sort_unstable();
        let has_fault = |range: Range<usize>| {
            faults
                .get(faults.partition_point(|&at| at < range.start))
                .is_some_and(|&at| at <= range.end)
        };
        let ops = self.state.ops();
        let mut is_excluded: Vec<bool> = ops.iter().map(|record| record.op.is_none()).collect();
        let mut found = Vec::new();
        for (index, record) in ops.iter().enumerate().rev() {
            let function =
                record.op.filter(|op| op.info(&self.ir).flags().is_isolated_from_above());
            let is_placed = record.parent.is_none_or(|parent| ops[parent].op.is_some());
            if let Some(function) = function
                && is_placed
                && !is_excluded[index]
                && !has_fault(record.span.range())
            {
                found.extend(verify(&self.ir, function).err());
            }
            if let Some(parent) = record.parent {
                is_excluded[parent] |= is_excluded[index] || function.is_some();
            }
        }
        let known: HashSet<_> = self.diagnostics.iter().map(Diagnostic::location).collect();
        self.diagnostics
            .extend(found.into_iter().rev().filter(|error| !known.contains(&error.location())));
    }
}
