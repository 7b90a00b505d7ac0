//! A few functions of a valid document, which are much quicker to analyse than all of it.

use std::ops::Range;
use std::sync::Arc;

use xrcf_core::Registry;
use xrcf_core::diagnostic::SourceFile;
use xrcf_core::parse::Parsed;

use crate::analysis::Chunk;
use crate::text::{Encoding, Text};

/// A part of a document without the ops of its module that are far from one offset. Values and
/// blocks there mean what they mean in the whole; symbols may be missing.
pub(crate) struct Excerpt {
    pub text: Text,
    pub chunk: Chunk,
    /// How much earlier what is around the offset comes here than in the document.
    pub shift: usize,
}

impl Excerpt {
    /// `module` is what the bytes `part` of `file` were parsed to. There is no excerpt if the
    /// locations of its ops do not say where to cut, or if what is left does not parse.
    pub fn new(
        registry: &Arc<Registry>,
        file: &SourceFile<'_>,
        (part, module): &(Range<usize>, Parsed),
        offset: usize,
    ) -> Option<Self> {
        let (ir, name) = (&module.ir, module.ir.file(file.name()));
        let start_of = |op: xrcf_core::Op| {
            let position = op.location(ir).position(ir).filter(|position| position.file == name)?;
            Some(file.line_range(position.line)?.start).filter(|start| part.contains(start))
        };
        let ops = module.root.regions(ir).first()?.ops(ir);
        let starts: Vec<usize> = ops.map(start_of).collect::<Option<_>>()?;
        let (&first, &last) = starts.first().zip(starts.last()).filter(|_| starts.is_sorted())?;
        let next = starts.partition_point(|&start| start <= offset);
        // What comes before the first op and after the last holds the aliases.
        let own = starts[next.checked_sub(1)?]..starts.get(next).copied().unwrap_or(last);
        let shift = part.start + own.start - first;
        let pieces = [part.start..first, own, last..part.end].map(|range| &file.text()[range]);
        let text = Text::new(String::from_utf8(pieces.concat()).ok()?, Encoding::Utf8);
        let chunk = Chunk::unverified(registry, text.as_str())?;
        Some(Self { text, chunk, shift })
    }
}
