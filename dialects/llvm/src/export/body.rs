//! The blocks of a function. Their arguments become phis.

use std::ops::Range;

use xrcf_core::ir::{BlockMap, ValueMap};
use xrcf_core::prelude::*;

use super::emitter::Spelling;
use super::nodes::Request;
use super::{Emitter, Label, Piece, Temporary};

/// What is known about the function that is being written.
#[derive(Default)]
pub(super) struct Body<'a> {
    pub function: Option<Op>,
    pub has_subprogram: bool,
    pub values: ValueMap<Spelling>,
    /// Where the text of each constant that has been written is in `constant_text`.
    pub constants: Vec<Range<usize>>,
    pub constant_text: Vec<u8>,
    locals: u32,
    /// The blocks in order, each with the last one seen to branch to it, and what that passed.
    blocks: BlockMap<Option<(usize, &'a [Value])>>,
    /// The edges that pass values, by their target.
    edges: Vec<Edge<'a>>,
    /// The edges that get a block of their own, in order.
    detours: Vec<Edge<'a>>,
    current: usize,
}

/// Where an edge comes from: a block, or the detour for one of that block's successors.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Source {
    block: usize,
    detour: Option<usize>,
}

#[derive(Clone, Copy)]
struct Edge<'a> {
    target: usize,
    source: Source,
    values: &'a [Value],
    /// The number of the first phi of the detour, if there is one.
    first_phi: u32,
}

impl Piece for Source {
    fn write_to(self, out: &mut Emitter<'_>) {
        out.write(("bb", self.block, self.detour.map(|successor| (".", successor))));
    }
}

impl Piece for Label {
    fn write_to(self, out: &mut Emitter<'_>) {
        let body = &out.body;
        let detour = Source { block: body.current, detour: Some(self.0) };
        if body.detours.binary_search_by_key(&detour, |edge| edge.source).is_ok() {
            out.write(("label %", detour));
        } else {
            let target = body.blocks.position(out.op.successors(out.ir)[self.0]);
            out.write(("label %bb", target));
        }
    }
}

impl<'a> Body<'a> {
    pub fn start(&mut self, function: Option<Op>) {
        self.function = function;
        self.locals = 0;
        self.values.clear();
        self.constants.clear();
        self.constant_text.clear();
    }

    pub fn add_constant(&mut self, value: Value, text: &[u8]) {
        let start = self.constant_text.len();
        self.constant_text.extend_from_slice(text);
        self.values.insert(value, Spelling::Constant(self.constants.len() as u32));
        self.constants.push(start..start + text.len());
    }

    pub fn fresh(&mut self) -> Temporary {
        self.locals += 1;
        Temporary(self.locals - 1)
    }

    /// The name of a value. A use may come first: blocks are written in the order that they have.
    pub fn local(&mut self, value: Value) -> Temporary {
        if let Some(&Spelling::Local(local)) = self.values.get(value) {
            return local;
        }
        let local = self.fresh();
        self.values.insert(value, Spelling::Local(local));
        local
    }

    fn find_edges(&mut self, ir: &'a Ir, region: Region) -> Result {
        self.blocks.clear();
        self.edges.clear();
        self.detours.clear();
        self.blocks.extend(region.blocks(ir).map(|block| (block, None)));
        for (number, block) in region.blocks(ir).enumerate() {
            let Some(op) = block.last_op(ir) else { continue };
            let successors = op.successors(ir);
            if successors.iter().all(|successor| successor.arguments(ir).is_empty()) {
                continue;
            }
            let Some(branch) = op.cast::<dyn BranchOp>(ir) else {
                return Err(op.error(ir, "does not say what it passes to its successors"));
            };
            branch.visit_successor_operands(ir, &mut |index, values| {
                let Some(target) = self.blocks.position(successors[index]) else { return };
                if values.is_empty() {
                    return;
                }
                let first = &mut self.blocks[successors[index]];
                let passed = first.filter(|first| first.0 == number).map_or(values, |it| it.1);
                *first = Some((number, passed));
                // A phi tells its inputs apart by block, so other values need a block of their own.
                let source = Source { block: number, detour: (passed != values).then_some(index) };
                let edge = Edge { target, source, values, first_phi: self.locals };
                if source.detour.is_some() {
                    self.locals += values.len() as u32;
                    self.detours.push(edge);
                }
                self.edges.push(edge);
            });
        }
        self.edges.sort_unstable_by_key(|edge| (edge.target, edge.source));
        Ok(())
    }
}

impl Emitter<'_> {
    /// Writes the blocks of the function that has been started.
    pub(super) fn write_blocks(&mut self, function: Op, region: Region) -> Result {
        let ir = self.ir;
        self.body.find_edges(ir, region)?;
        let edges = std::mem::take(&mut self.body.edges);
        let (mut later_edges, mut detours) = (&edges[..], 0);
        for (number, block) in region.blocks(ir).enumerate() {
            let count = later_edges.iter().take_while(|edge| edge.target == number).count();
            let incoming;
            (incoming, later_edges) = later_edges.split_at(count);
            (self.body.current, self.op) = (number, function);
            self.write(("bb", number, ":\n"));
            if number > 0 {
                self.write_phis(block, incoming);
                self.check()?;
            }
            block.ops(ir).try_for_each(|op| self.export_op(op))?;
            while let Some(&edge) = self.body.detours.get(detours)
                && edge.source.block == number
            {
                self.write_detour(edge);
                detours += 1;
            }
        }
        self.body.edges = edges;
        self.op = function;
        Ok(())
    }

    fn write_phis(&mut self, block: Block, incoming: &[Edge<'_>]) {
        for (index, &argument) in block.arguments(self.ir).iter().enumerate() {
            let local = self.body.local(argument);
            self.write_phi(local, argument, incoming, index);
        }
    }

    fn write_phi(
        &mut self,
        local: Temporary,
        argument: Value,
        incoming: &[Edge<'_>],
        index: usize,
    ) {
        let input = |edge: &Edge<'_>| {
            let relayed = edge.source.detour.map(|_| Temporary(edge.first_phi + index as u32));
            let direct = relayed.is_none().then_some(edge.values[index]);
            (" [ ", relayed, direct, ", %", edge.source, " ]")
        };
        self.write(("  ", local, " = phi ", argument.ty(self.ir)));
        for (position, edge) in incoming.iter().enumerate() {
            self.write(((position > 0).then_some(","), input(edge)));
        }
        if self.body.has_subprogram {
            self.request(Request::PhiLocation(argument.location(self.ir)));
        }
        self.write("\n");
    }

    /// A block that takes the values of an edge and passes them on, as in MLIR's export.
    fn write_detour(&mut self, edge: Edge<'_>) {
        let entry = Edge { source: Source { detour: None, ..edge.source }, ..edge };
        self.write((edge.source, ":\n"));
        let target =
            self.body.blocks.get_at(edge.target).map(|(block, _)| block.arguments(self.ir));
        for (index, &argument) in target.unwrap_or_default().iter().enumerate() {
            let local = Temporary(edge.first_phi + index as u32);
            self.write_phi(local, argument, &[entry], index);
        }
        self.instruction().write(("br label %bb", edge.target)).end_instruction();
    }
}
