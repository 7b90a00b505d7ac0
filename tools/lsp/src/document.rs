//! A file that the editor has open.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value, json};
use xrcf_core::Registry;
use xrcf_core::diagnostic::SourceFile;
use xrcf_core::parse::{Parsed, SPLIT_MARKER, Source};

use crate::analysis::{Chunk, check};
use crate::edits;
use crate::excerpt::Excerpt;
use crate::protocol::Reply;
use crate::text::Text;

/// The bytes and the IR of each part of a text without errors.
type Modules = Vec<(Range<usize>, Parsed)>;

pub(crate) struct Document {
    pub uri: String,
    pub version: Value,
    pub text: Text,
    /// Whether the editor has yet to get the diagnostics of this text.
    pub is_unpublished: bool,
    /// Whether an edit may have been lost since the editor last sent the whole text.
    pub is_out_of_step: bool,
    registry: Arc<Registry>,
    /// These are made when first needed, so that a burst of edits is parsed once.
    chunks: OnceCell<Vec<Chunk>>,
    modules: OnceCell<Option<Modules>>,
    /// Those of earlier texts. Freeing them can wait until the editor has its answer.
    outdated: Vec<Box<dyn Send>>,
    had_errors: bool,
}

impl Document {
    pub fn new(registry: Arc<Registry>, uri: &str, version: Value, text: Text) -> Self {
        Self {
            uri: uri.to_owned(),
            version,
            text,
            is_unpublished: true,
            is_out_of_step: false,
            registry,
            chunks: OnceCell::new(),
            modules: OnceCell::new(),
            outdated: Vec::new(),
            had_errors: false,
        }
    }

    /// Applies the protocol's `contentChanges`: all of them, or none.
    pub fn change(&mut self, changes: &Value) -> Reply<()> {
        let encoding = self.text.encoding;
        let changed = edits::apply(self.text.as_str(), encoding, changes);
        self.text = Text::new(changed.inspect_err(|_| self.is_out_of_step = true)?, encoding);
        self.is_out_of_step &= !changes.as_array().into_iter().flatten().any(edits::is_whole);
        self.outdated.push(Box::new((self.chunks.take(), self.modules.take())));
        self.is_unpublished = true;
        Ok(())
    }

    pub fn free_outdated(&mut self) {
        if !self.outdated.is_empty() {
            let outdated = std::mem::take(&mut self.outdated);
            // The next request need not wait for this. Without a thread, it is dropped here.
            _ = std::thread::Builder::new().spawn(move || drop(outdated));
        }
    }

    /// Analyses the text only if a quick check fails, or is likely to because the last one did.
    pub fn has_errors(&mut self) -> bool {
        self.had_errors = self.modules().is_none()
            && self.chunks().iter().any(|chunk| !chunk.diagnostics.is_empty());
        self.had_errors
    }

    /// The result of the quick check, unless that fails or would save nothing.
    fn modules(&self) -> Option<&Modules> {
        if self.had_errors || self.chunks.get().is_some() {
            return None;
        }
        let module = |source: Source<'_>| Some((source.range(), check(&self.registry, source)?));
        self.modules.get_or_init(|| self.sources().into_iter().map(module).collect()).as_ref()
    }

    /// What is around `offset`, if that is quicker to get than [`chunks`](Self::chunks).
    pub fn excerpt(&self, offset: usize) -> Option<Excerpt> {
        let module = self.modules()?.iter().find(|(part, _)| part.contains(&offset))?;
        Excerpt::new(&self.registry, &self.file(), module, offset)
    }

    /// The parts between lines of `// -----`. A longer ruler is a comment like any other.
    fn sources(&self) -> Vec<Source<'_>> {
        let text = self.text.as_str();
        let part = |start: usize, end: usize, line: usize| {
            Source::new(&self.uri, &text[..end]).starting_at(start, line as u32)
        };
        let (mut parts, mut start, mut line) = (Vec::new(), 0, 1);
        for at in memchr::memmem::find_iter(text.as_bytes(), SPLIT_MARKER) {
            let end = at + SPLIT_MARKER.len();
            let before = text[..at].trim_end_matches([' ', '\t']).chars().next_back();
            let after = text[end..].trim_start_matches([' ', '\t']).chars().next();
            if [before, after].iter().all(|it| matches!(it, None | Some('\n' | '\r'))) {
                parts.push(part(start, at, line));
                line += text[start..at].matches('\n').count();
                start = end;
            }
        }
        parts.push(part(start, text.len(), line));
        parts
    }

    pub fn file(&self) -> SourceFile<'_> {
        SourceFile::new(&self.uri, self.text.as_str())
    }

    pub fn chunks(&self) -> &[Chunk] {
        self.chunks.get_or_init(|| {
            let (file, sources) = (self.file(), self.sources().into_iter());
            sources.map(|source| Chunk::new(&self.registry, &file, source)).collect()
        })
    }

    /// The offset of a request's `position`, and the chunk that it is in.
    pub fn cursor(&self, params: &Value) -> Reply<(&Chunk, usize)> {
        let (chunks, offset) = (self.chunks(), self.text.offset(&params["position"])?);
        Ok((&chunks[chunks.partition_point(|chunk| chunk.range.end < offset)], offset))
    }

    /// The protocol's `Location` of `range`.
    pub fn location(&self, range: Range<usize>) -> Value {
        json!({ "uri": self.uri, "range": self.text.range(range) })
    }
}
