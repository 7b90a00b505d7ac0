//! Gives each value a local. Values that are never live together share one, since engines refuse
//! a function with some tens of thousands.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use xrcf_core::ir::ValueMap;
use xrcf_core::prelude::*;

use crate::layout::Layout;
use crate::scalar::{Scalar, ValType};

#[derive(Clone, Copy)]
pub(crate) struct Local {
    pub number: usize,
    pub ty: Scalar,
}

pub(crate) struct Locals {
    /// Constants have none: they are written where they are used.
    pub of: ValueMap<Local>,
    /// The type of each local, the parameters first.
    pub types: Vec<ValType>,
}

impl Locals {
    pub fn new(ir: &Ir, function: Op, layout: &Layout) -> Result<Self> {
        let mut locals = Self { of: ValueMap::new(), types: Vec::new() };
        // For each type, its locals by the time after which they are free.
        let mut taken: [BinaryHeap<Reverse<(usize, usize)>>; 4] = Default::default();
        for (value, span) in Spans::new(ir, function, layout)?.spans {
            let taken = &mut taken[span.ty.val_type as usize];
            let number = match taken.peek() {
                Some(&Reverse((end, number))) if end < span.start => {
                    taken.pop();
                    number
                }
                _ => {
                    locals.types.push(span.ty.val_type);
                    locals.types.len() - 1
                }
            };
            taken.push(Reverse((span.end, number)));
            locals.of.insert(value, Local { number, ty: span.ty });
        }
        Ok(locals)
    }
}

/// The times, counted in ops along the layout, outside of which a value is not needed.
struct Span {
    start: usize,
    end: usize,
    ty: Scalar,
}

struct Spans {
    /// In the order of their starts.
    spans: ValueMap<Span>,
    /// The start and the end of each loop around the present op, outermost first.
    loops: Vec<(usize, usize)>,
    now: usize,
}

impl Spans {
    fn new(ir: &Ir, function: Op, layout: &Layout) -> Result<Self> {
        let mut starts = vec![1];
        for (place, node) in layout.nodes.iter().enumerate() {
            starts.push(starts[place] + node.block.ops(ir).count());
        }
        let mut all = Self { spans: ValueMap::new(), loops: Vec::new(), now: 0 };
        all.assign(ir, function, layout.nodes[0].block.arguments(ir))?;
        for (node, &start) in layout.nodes.iter().zip(&starts) {
            while all.loops.pop_if(|(_, end)| *end < start).is_some() {}
            all.loops.extend(node.loop_end.map(|end| (start, starts[end] - 1)));
            for op in node.block.ops(ir) {
                all.now += 1;
                op.operands(ir).iter().for_each(|&operand| all.need(operand));
                if !is_literal(ir, op) {
                    all.assign(ir, op, op.results(ir))?;
                }
                for successor in op.successors(ir) {
                    all.assign(ir, op, successor.arguments(ir))?;
                }
            }
        }
        Ok(all)
    }

    fn assign(&mut self, ir: &Ir, op: Op, values: &[Value]) -> Result {
        for &value in values {
            let (now, ty) = (self.now, Scalar::of(ir, op, value.ty(ir))?);
            self.spans.get_or_insert_with(value, || Span { start: now, end: now, ty });
            self.need(value);
        }
        Ok(())
    }

    /// A value from before a loop has to last for all its rounds.
    fn need(&mut self, value: Value) {
        let Some(span) = self.spans.get_mut(value) else { return };
        let entered_since = self.loops.partition_point(|&(start, _)| start <= span.start);
        span.end = span.end.max(self.loops.get(entered_since).map_or(self.now, |&(_, end)| end));
    }
}

/// Whether the result of `op` is written out wherever it is used.
pub(crate) fn is_literal(ir: &Ir, op: Op) -> bool {
    op.is::<xrcf_arith::ConstantOp>(ir)
        || op.is::<xrcf_func::ConstantOp>(ir)
        || op.is::<xrcf_ub::PoisonOp>(ir)
}
