//! Writing a file. One walk over the ops fills every table, in the order of first uses.

mod builtin;
mod bytes;
pub(super) mod encoder;
mod ops;
mod resources;

use std::io::{self, Write};

use bytes::Bytes;
use encoder::Encoder;

use super::format::{MAGIC, PRODUCER, section, version};
use crate::ir::{Ir, Op};

impl Op {
    /// Writes the op, which has to be valid, as a file of MLIR bytecode with all its locations.
    ///
    /// # Errors
    /// Besides those of `writer`, [`io::ErrorKind::InvalidInput`] for what the format cannot hold,
    /// such as an op that has results or uses a value from outside. Nothing is written then.
    pub fn write_bytecode(self, ir: &Ir, mut writer: impl Write) -> io::Result<()> {
        let mut encoder = Encoder::new(ir);
        let ops = ops::encode(ir, self, &mut encoder);
        let resources = encoder.resource_sections();
        let dialects = encoder.dialect_section(&ops.kinds);
        if let Some(problem) = encoder.problem {
            let message = format!("bytecode cannot hold this: {problem}");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }

        let mut head = MAGIC.to_vec();
        head.number(version::NEWEST);
        head.extend([PRODUCER, " ", env!("CARGO_PKG_VERSION"), "\0"].concat().bytes());
        // The resources come first, where their offset is known.
        head.push(section::RESOURCES | section::ALIGNED);
        head.count(resources.length);
        head.count(resources.alignment);
        head.align(0, resources.alignment);
        writer.write_all(&head)?;
        resources.parts.iter().try_for_each(|part| writer.write_all(part))?;

        let mut write = |id: u8, parts: &[&[u8]]| {
            let mut head = vec![id];
            head.count(parts.iter().map(|part| part.len()).sum());
            [&head[..]].iter().chain(parts).try_for_each(|part| writer.write_all(part))
        };
        let mut counts = Vec::new();
        let [attributes, types] = [&encoder.attributes, &encoder.types];
        counts.count(attributes.len());
        counts.count(types.len());
        write(section::RESOURCE_SIZES, &[&resources.sizes])?;
        write(section::DIALECTS, &[&dialects])?;
        write(section::ENTRY_SIZES, &[&counts, &attributes.size_groups(), &types.size_groups()])?;
        write(section::ENTRIES, &[&attributes.data, &types.data])?;
        write(section::IR, &[&ops.code])?;
        write(section::STRINGS, &[&encoder.string_section()])?;
        write(section::PROPERTIES, &[&ops.properties])
    }
}
