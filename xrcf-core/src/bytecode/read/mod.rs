//! Reading a file: its tables first, and then its ops, on all cores.

mod builtin;
mod cursor;
pub(super) mod decoder;
mod file;
mod ops;
mod properties;
mod resources;
mod texts;

use cursor::{Cursor, Origin};
use decoder::Entries;
use file::File;

use crate::context::{Context, Location};
use crate::diagnostic::Result;
use crate::ir::parallel::stack::{levels_left, with_levels};
use crate::ir::{Block, Ir, Op};
use crate::parse::Options;

/// Appends the top-level ops of `bytes` to `block`. After an error `ir` is fit only to be dropped.
pub(crate) fn read(
    ir: &mut Ir,
    block: Block,
    name: &str,
    bytes: &[u8],
    options: Options,
) -> Result {
    let cx: &Context = &ir.cx().clone();
    let origin = Origin { cx, location: Location::at(cx, cx.file(name), 0, 0) };
    // Each level takes at least a byte.
    with_levels(options.limits.nesting.min(bytes.len()), || {
        let mut options = options;
        options.limits.nesting = options.limits.nesting.min(levels_left());
        let file = File::read(cx, Cursor::new(bytes, &origin), options)?;
        let entries = Entries::decode(&file)?;
        ops::read(ir, block, &file, &entries)?;
        file.external.iter().for_each(|resource| cx.add_external_resource(resource.clone()));
        let roots: Vec<Op> = block.ops(ir).collect();
        for dialect in &file.dialects {
            if let Some(hooks) = dialect.hooks().filter(|hooks| *hooks.version() > *dialect.version)
            {
                roots.iter().try_for_each(|&root| hooks.upgrade(ir, root, &dialect.version))?;
            }
        }
        Ok(())
    })
}
