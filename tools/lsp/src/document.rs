//! A file that the editor has open.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value, json};
use xrcf_core::Registry;
use xrcf_core::diagnostic::SourceFile;
use xrcf_core::parse::{Parsed, SPLIT_MARKER, Source};

use crate::analysis::{Chunk, check};
use crate::protocol::{Reply, string};
use crate::text::Text;

pub(crate) struct Document {
    pub uri: String,
    pub version: Value,
    pub text: Text,
    /// Whether the editor has yet to get the diagnostics of this text.
    pub is_unpublished: bool,
    registry: Arc<Registry>,
    /// Made when first needed, so that a burst of edits is parsed once.
    chunks: OnceCell<Vec<Chunk>>,
    /// Those of an earlier text. Freeing them can wait until the editor has its answer.
    outdated: Vec<Chunk>,
    /// What [`has_errors`](Self::has_errors) has parsed, which can wait as well.
    checked: Vec<Parsed>,
    had_errors: bool,
}

impl Document {
    pub fn new(registry: Arc<Registry>, uri: &str, version: Value, text: Text) -> Self {
        let (chunks, outdated) = Default::default();
        Self {
            uri: uri.to_owned(),
            version,
            text,
            is_unpublished: true,
            registry,
            chunks,
            outdated,
            checked: Vec::new(),
            had_errors: false,
        }
    }

    /// Applies one entry of `contentChanges`.
    pub fn change(&mut self, change: &Value) -> Reply<()> {
        self.text.replace(&change["range"], string(change, "/text")?)?;
        if let Some(chunks) = self.chunks.take() {
            self.outdated = chunks;
        }
        self.is_unpublished = true;
        Ok(())
    }

    pub fn free_outdated(&mut self) {
        self.outdated.clear();
        self.checked.clear();
    }

    /// Analyses the text only if a quick check fails, or is likely to because the last one did.
    pub fn has_errors(&mut self) -> bool {
        if !self.had_errors && self.chunks.get().is_none() {
            let checked = self.sources().map(|source| check(&self.registry, source));
            if let Some(checked) = checked.collect() {
                self.checked = checked;
                return false;
            }
        }
        self.had_errors = self.chunks().iter().any(|chunk| !chunk.diagnostics.is_empty());
        self.had_errors
    }

    fn sources(&self) -> impl Iterator<Item = Source<'_>> {
        Source::new(&self.uri, self.text.as_str()).split(SPLIT_MARKER)
    }

    pub fn file(&self) -> SourceFile<'_> {
        SourceFile::new(&self.uri, self.text.as_str())
    }

    pub fn chunks(&self) -> &[Chunk] {
        self.chunks.get_or_init(|| {
            let file = self.file();
            self.sources().map(|source| Chunk::new(&self.registry, &file, source)).collect()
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
