//! Branches.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, TrapCode, types};
use cranelift_frontend::Switch;
use xrcf_core::ir::{BlockMap, List};
use xrcf_core::prelude::*;
use xrcf_llvm as llvm;

use super::{Outcome, Translator, one};

pub(super) const TRAP: TrapCode = TrapCode::unwrap_user(1);

pub(super) fn arguments(parts: &[clif::Value]) -> List<BlockArg> {
    parts.iter().map(|&part| BlockArg::Value(part)).collect()
}

/// For blocks in reverse post-order, whether each lies between the two ends of an edge that goes
/// back. All blocks of a cycle do.
pub(super) fn blocks_in_loops(ir: &Ir, order: &[Block]) -> Vec<bool> {
    let positions: BlockMap<usize> = order.iter().copied().zip(0..).collect();
    let (mut answers, mut earliest) = (vec![false; order.len()], usize::MAX);
    for (at, block) in order.iter().enumerate().rev() {
        earliest = block.successors(ir).iter().map(|&it| positions[it]).fold(earliest, usize::min);
        answers[at] = earliest <= at;
    }
    answers
}

/// What stands for the address of a block: a small number, on which `indirectbr` switches.
fn block_number(tag: &llvm::BlockTagAttr) -> u128 {
    u128::from(tag.id) + 1
}

type Edge = (clif::Block, List<BlockArg>);

impl Translator<'_> {
    pub(super) fn control(&mut self, op: Op, name: &str) -> Outcome {
        let ir = self.ir;
        let edges = self.edges(op)?;
        match (name, &edges[..]) {
            ("br", [(block, passed)]) => _ = self.b.ins().jump(*block, passed),
            ("cond_br", [(if_true, to_true), (if_false, to_false)]) => {
                let condition = self.word(op.operand(ir, 0))?;
                self.b.ins().brif(condition, *if_true, to_true, *if_false, to_false);
            }
            ("switch", _) => {
                let cases = llvm::SwitchOp::from_op_unchecked(op).cases(ir).zip(1..).collect();
                self.switch(op.operand(ir, 0), cases, &edges)?;
            }
            ("indirectbr", [_, ..]) => {
                let mut cases = Vec::new();
                for (index, block) in op.successors(ir).iter().enumerate() {
                    let tags = block.ops(ir).filter_map(|op| op.get::<llvm::BlockTagOp>(ir));
                    cases.extend(
                        tags.map(|it| (Int::from_u128(64, block_number(it.tag(ir))), index)),
                    );
                }
                self.switch(op.operand(ir, 0), cases, &edges)?;
            }
            ("blockaddress", _) => {
                let address = llvm::BlockAddressOp::from_op_unchecked(op);
                let number =
                    self.bits(types::I64, block_number(address.block_addr(ir).tag.get(ir)));
                self.set(address.res(ir), one(number));
            }
            ("blocktag", _) => {}
            _ => _ = self.b.ins().trap(TRAP),
        }
        Ok(())
    }

    fn edges(&mut self, op: Op) -> Outcome<Vec<Edge>> {
        let (ir, mut lists) = (self.ir, Vec::new());
        if let Some(branch) = op.cast::<dyn BranchOp>(ir) {
            branch.visit_successor_operands(ir, &mut |_, values| lists.push(values));
        }
        let edge = |(&block, values): (&Block, &[Value])| {
            let mut passed = List::new();
            for &value in values {
                passed.extend_from_slice(&arguments(&self.get(value)?));
            }
            Ok((self.blocks[block], passed))
        };
        op.successors(ir).iter().zip(lists).map(edge).collect()
    }

    /// Each case has the index of its edge. The first edge is the default.
    fn switch(&mut self, flag: Value, cases: Vec<(Int, usize)>, edges: &[Edge]) -> Outcome {
        let flag = self.scalar(flag)?;
        // A jump table passes no arguments, so an edge that has some gets a block of its own.
        let start = |edge: &Edge| if edge.1.is_empty() { edge.0 } else { self.b.create_block() };
        let starts: Vec<_> = edges.iter().map(start).collect();
        if flag.parts.len() == 1 {
            let mut switch = Switch::new();
            for (case, index) in cases {
                let case = case.zext(flag.width()).to_u128().unwrap_or(0);
                if !switch.entries().contains_key(&case) {
                    switch.set_entry(case, starts[index]);
                }
            }
            switch.emit(&mut self.b, flag.low(), starts[0]);
        } else {
            for (case, index) in cases {
                let (case, next) = (self.number(flag.ty, &case), self.b.create_block());
                let is_this = self.compare(IntCC::Equal, &flag, &case);
                self.b.ins().brif(is_this, starts[index], &[], next, &[]);
                self.b.switch_to_block(next);
            }
            self.b.ins().jump(starts[0], &[]);
        }
        for (&start, (block, passed)) in starts.iter().zip(edges).filter(|it| !it.1.1.is_empty()) {
            self.b.switch_to_block(start);
            self.b.ins().jump(*block, passed);
        }
        Ok(())
    }
}
