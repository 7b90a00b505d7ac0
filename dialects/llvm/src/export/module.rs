//! Splits a module among threads, and puts its text together.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use xrcf_core::ir::parallel;
use xrcf_core::prelude::*;

use super::blobs::{Exported, Part};
use super::emitter::{Chunk, Declaration};
use super::nodes::{Nodes, Request};
use super::pieces::With;
use super::{Emitter, ExportOptions, Quoted, layout};
use crate::metadata::DependentLibrariesAttr;

/// Enough that handing them to a thread costs nothing, and few enough to share the work evenly.
const OPS_PER_CHUNK: usize = 16;

/// What all threads know about the module.
pub(super) struct Module<'a> {
    pub ir: &'a Ir,
    pub root: Op,
    pub ops: Vec<Op>,
    pub symbols: HashMap<Name, Op>,
    pub layout: String,
    /// The address space of functions.
    pub program_space: u32,
    pub line_tables: bool,
    pub arrays_as_bytes: bool,
    /// What the paths in line tables are relative to.
    pub directory: Name,
    /// The number of the block that holds each `llvm.blocktag`, by its function and id.
    pub tagged_blocks: OnceLock<HashMap<(Name, u32), usize>>,
}

impl<'a> Module<'a> {
    pub fn new(ir: &'a Ir, root: Op, options: &ExportOptions) -> Result<Self> {
        let region = match root.regions(ir) {
            &[region] if root.info(ir).flags().is_symbol_table() => region,
            _ => return Err(root.error(ir, "cannot be exported, because it is not a module")),
        };
        let ops: Vec<Op> = region.ops(ir).collect();
        let directory = options.line_tables.then(|| std::env::current_dir().ok()).flatten();
        let layout = layout::data_layout(ir, root)?;
        Ok(Self {
            symbols: ops.iter().filter_map(|&op| Some((op.symbol_name(ir)?, op))).collect(),
            program_space: layout::program_space(&layout),
            layout,
            line_tables: options.line_tables,
            arrays_as_bytes: options.arrays_as_bytes,
            directory: ir.name(directory.unwrap_or_default().as_os_str().as_encoded_bytes()),
            tagged_blocks: OnceLock::new(),
            ir,
            root,
            ops,
        })
    }

    /// The op that defines or declares `name`.
    pub fn symbol(&self, name: &[u8]) -> Option<Op> {
        self.symbols.get(&self.ir.find_name(name)?).copied()
    }

    pub fn write(&self) -> Result<Exported<'a>> {
        let threads = self.ir.threads().min(self.ops.len().div_ceil(OPS_PER_CHUNK)).max(1);
        let mut emitters: Vec<_> = (0..threads).map(|_| Emitter::new(self)).collect();
        let header = self.header(&mut emitters[0])?;
        let filler = Mutex::new(Filler::new(self, header));
        let chunks = self.ops.chunks(OPS_PER_CHUNK).enumerate();
        let outcomes = parallel::map(&mut emitters, chunks, |out, (number, ops)| {
            let (chunk, declarations) = (out.export_chunk(ops), take(&mut out.declarations));
            filler.lock().unwrap_or_else(PoisonError::into_inner).add(number, chunk?);
            Ok(declarations)
        });
        let declarations = outcomes.into_iter().collect::<Result<Vec<_>>>()?;
        let Filler { nodes, parts, .. } =
            filler.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut parts = parts?;
        // LLVM's parser needs the size of a type where it is used, so these come first.
        let types = emitters.iter().flat_map(|out| out.types.definitions.values().flatten());
        for line in types.collect::<std::collections::BTreeSet<_>>() {
            parts[0].text.extend(line.iter().chain(b"\n"));
        }
        let mut text = vec![b'\n'];
        self.declare(declarations.iter().flatten(), &mut text)?;
        nodes.finish(&mut text);
        parts.push(Part { text, blobs: Vec::new() });
        Ok(Exported { cx: self.ir, parts })
    }

    /// Declares each function as the first op in the module calls it.
    fn declare<'d>(
        &self,
        all: impl Iterator<Item = &'d Declaration>,
        text: &mut Vec<u8>,
    ) -> Result {
        let (ir, mut firsts) = (self.ir, BTreeMap::new());
        for this in all.filter(|it| self.symbol(&it.name).is_none()) {
            let first = *firsts.entry(&this.name).or_insert(this);
            // LLVM lets a call disagree with any other function.
            if first.line != this.line && this.name.starts_with(b"llvm.") {
                let name = String::from_utf8_lossy(&this.name);
                let message =
                    format_args!("calls @{name}, which an earlier op calls with another type");
                let error = this.caller.error(ir, message);
                return Err(error.with_note(
                    ir,
                    first.caller.location(ir),
                    "the earlier op is here",
                ));
            }
        }
        firsts.values().for_each(|first| text.extend_from_slice(&first.line));
        Ok(())
    }

    /// What the attributes of the module stand for.
    fn header(&self, out: &mut Emitter<'_>) -> Result<Chunk> {
        let (ir, root) = (self.ir, self.root);
        let string = |name: &str, attr: Attribute| {
            let wrong = || root.error(ir, format_args!("attribute `{name}` must hold strings"));
            attr.as_name(ir).map(Quoted).ok_or_else(wrong)
        };
        let attr = |name: &str| root.attr(ir, name).map(|attr| string(name, attr)).transpose();
        if !self.layout.is_empty() {
            out.write(("target datalayout = ", Quoted(self.layout.as_bytes()), "\n"));
        }
        out.write(attr("llvm.target_triple")?.map(|triple| ("target triple = ", triple, "\n")));
        if let Some(lines) = root.attr(ir, "llvm.module_asm") {
            for &line in lines.as_array(ir).unwrap_or(&[lines]) {
                out.write(("module asm ", string("llvm.module_asm", line)?, "\n"));
            }
        }
        let mut entries = Vec::new();
        if let Some(list) = root.attr(ir, "llvm.dependent_libraries") {
            let name = "llvm.dependent-libraries";
            if let Some(list) = list.get::<DependentLibrariesAttr>(ir) {
                entries.extend(list.libs.iter().map(|&library| (name, Quoted(library))));
            } else {
                for &library in list.as_array(ir).unwrap_or(&[list]) {
                    entries.push((name, string("llvm.dependent_libraries", library)?));
                }
            }
        }
        for name in ["llvm.ident", "llvm.commandline"] {
            entries.extend(attr(name)?.map(|text| (name, text)));
        }
        for (name, text) in entries {
            out.write(named_node(name, ("!", text)));
        }
        out.export_chunk(&[])
    }
}

/// Fills the holes of chunks in their order, as soon as it can: on whichever thread has just written
/// one, while the others go on.
struct Filler<'a> {
    nodes: Nodes<'a>,
    /// The header and the chunks so far, or the first error in them.
    parts: Result<Vec<Part>>,
    early: BTreeMap<usize, Chunk>,
}

impl<'a> Filler<'a> {
    fn new(module: &'a Module<'a>, header: Chunk) -> Self {
        let mut nodes = Nodes::new(module);
        let header = nodes.fill(header);
        let parts = header.and_then(|header| nodes.number_subprograms().map(|()| vec![header]));
        Self { nodes, parts, early: BTreeMap::new() }
    }

    fn add(&mut self, number: usize, chunk: Chunk) {
        self.early.insert(number, chunk);
        while let Ok(parts) = &mut self.parts
            && let Some(next) = self.early.remove(&(parts.len() - 1))
        {
            match self.nodes.fill(next) {
                Ok(part) => parts.push(part),
                Err(error) => self.parts = Err(error),
            }
        }
    }
}

/// Adds a node with these operands to the named metadata `name`. It writes nothing in place.
pub(super) fn named_node(name: &'static str, operands: impl super::Piece) -> impl super::Piece {
    With(move |out| {
        let node = out.render(("!{", operands, "}"));
        out.request(Request::Named(Box::new((name, node))));
    })
}
