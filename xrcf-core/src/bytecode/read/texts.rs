//! The entries of the table that are written as text.

use std::sync::atomic::{AtomicU64, Ordering};

use super::decoder::Entry;
use super::file::File;
use crate::diagnostic::Result;
use crate::ir::parallel::{self, stack::with_levels};
use crate::parse::parse_entry;

const BYTES_PER_THREAD: usize = 1 << 16;
/// A deeper attribute is left for its turn.
const LEVELS_AHEAD: usize = 64;

/// What `text` stands for, if it nests no deeper than `levels`, and how many bytes that has made.
pub(super) fn parse(
    file: &File<'_>,
    text: &[u8],
    is_type: bool,
    levels: usize,
) -> Result<(Entry, u64)> {
    let identities =
        if file.is_ours { file.identities.clone() } else { file.identities.with_new_distinct() };
    let mut options = file.options;
    options.limits.nesting = levels;
    parse_entry(file.cx, text, options, identities, |parser| match is_type {
        true => parser.ty().map(Entry::Type),
        false => parser
            .attribute()
            .map(|attr| attr.as_location(file.cx).map_or(Entry::Attribute(attr), Entry::Location)),
    })
}

/// Parses attributes on all cores, where that is worth it. Without aliases their text can be long.
///
/// One with an error is left out, so that errors come in the order of the file. So is one whose
/// meaning may depend on an earlier entry.
pub(super) fn parse_ahead(file: &File<'_>, texts: &[(usize, &[u8])]) -> Vec<(usize, (Entry, u64))> {
    let bytes: usize = texts.iter().map(|text| text.1.len()).sum();
    let threads = (bytes / BYTES_PER_THREAD).min(file.cx.threads());
    if threads < 2 {
        return Vec::new();
    }
    let (levels, stored) = (file.options.limits.nesting.min(LEVELS_AHEAD), AtomicU64::new(0));
    let attribute = |&(index, text): &(usize, &[u8])| {
        let mentions = |word: &str| memchr::memmem::find(text, word.as_bytes()).is_some();
        let is_alone = !["!", "distinct", "resource"].into_iter().any(mentions);
        (is_alone && stored.load(Ordering::Relaxed) <= file.expansion_limit).then_some(())?;
        let parsed = parse(file, text, false, levels).ok()?;
        stored.fetch_add(parsed.1, Ordering::Relaxed);
        Some((index, parsed))
    };
    let chunks = texts.chunks(texts.len().div_ceil(16 * threads));
    let parsed = parallel::map(&mut vec![(); threads], chunks, |(), chunk| {
        with_levels(levels, || chunk.iter().filter_map(attribute).collect::<Vec<_>>())
    });
    parsed.concat()
}
