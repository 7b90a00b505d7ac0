//! How control and values move among an op and its regions.

use crate::context::Attribute;
use crate::define::wording::quoted;
use crate::diagnostic::Result;
use crate::interface;
use crate::ir::{Ir, Op, Region, Value};

/// One way that control can go: into a region, or out of the op.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Edge<'a> {
    /// The region that is entered, or `None` for leaving the op.
    pub target: Option<Region>,
    /// The values that are passed along.
    pub operands: &'a [Value],
    /// The block arguments or the results that receive them. Others of the target get a value
    /// that the op computes, such as a loop's counter.
    pub inputs: &'a [Value],
}

impl<'a> Edge<'a> {
    /// Into `region`, where `operands` become the arguments after the first `skipped`.
    pub fn into_region(ir: &'a Ir, region: Region, operands: &'a [Value], skipped: usize) -> Self {
        let arguments = region.entry(ir).and_then(|entry| entry.arguments(ir).get(skipped..));
        Self { target: Some(region), operands, inputs: arguments.unwrap_or_default() }
    }

    /// Out of `op`, where `operands` become its results.
    pub fn out_of(ir: &'a Ir, op: Op, operands: &'a [Value]) -> Self {
        Self { target: None, operands, inputs: op.results(ir) }
    }
}

/// An op that runs its regions in an order that it can describe, such as a conditional or a loop.
#[interface(needs(regions = 1..))]
pub trait RegionBranchOp {
    /// Where control can go first. `constants` has what is known of each operand, or is empty.
    fn entry_edges<'a>(self, ir: &'a Ir, constants: &[Option<Attribute>]) -> Vec<Edge<'a>>;

    /// Where control can go from `terminator`, which ends one of the regions. `constants` is about
    /// the terminator's operands. By default, they become the op's results.
    fn exit_edges<'a>(
        self,
        ir: &'a Ir,
        terminator: Op,
        _constants: &[Option<Attribute>],
    ) -> Vec<Edge<'a>> {
        vec![Edge::out_of(ir, *self, terminator.operands(ir))]
    }

    /// Checks that the types agree along each edge.
    #[verify(regions)]
    fn verify_edges(self, ir: &Ir) -> Result {
        let check = |edge: &Edge<'_>, from: Op| {
            let [given, wanted] =
                [edge.operands, edge.inputs].map(|values| values.iter().map(|value| value.ty(ir)));
            if given.clone().eq(wanted.clone()) {
                return Ok(());
            }
            let target = if edge.target.is_some() {
                "a region that takes"
            } else {
                "its results, which are"
            };
            let (given, wanted) = (quoted(ir, given), quoted(ir, wanted));
            let error = self.error(ir, format_args!("passes {given} to {target} {wanted}"));
            Err(if from == *self {
                error
            } else {
                error.with_note(ir, from.location(ir), "they are passed here")
            })
        };
        self.entry_edges(ir, &[]).iter().try_for_each(|edge| check(edge, *self))?;
        let blocks = self.regions(ir).iter().flat_map(|region| region.blocks(ir));
        for last in blocks.filter_map(|block| block.last_op(ir)) {
            if last.info(ir).flags().is_return_like() {
                self.exit_edges(ir, last, &[]).iter().try_for_each(|edge| check(edge, last))?;
            }
        }
        Ok(())
    }
}

/// An op that runs some of its regions again and again.
#[interface(needs(regions = 1..))]
pub trait LoopLike {
    /// The regions that repeat. By default, all do.
    fn loop_regions(self, ir: &Ir) -> &[Region] {
        self.regions(ir)
    }
}
