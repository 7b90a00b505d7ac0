//! How control and values move among an op and its regions.

use super::LoopLike;
use crate::context::Attribute;
use crate::define::Dyn;
use crate::define::messages::quoted;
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
///
/// Edges start only at terminators that are `ReturnLike`. If a region ends in any other way, passes
/// assume nothing about how the regions run.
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

    /// Every edge, with the op that it starts from: this one, or a terminator.
    fn all_edges<'a>(self, ir: &'a Ir) -> Vec<(Op, Edge<'a>)> {
        let mut edges: Vec<_> =
            self.entry_edges(ir, &[]).into_iter().map(|it| (*self, it)).collect();
        for end in self.regions(ir).iter().flat_map(|&region| return_like_ends(ir, region)) {
            edges.extend(self.exit_edges(ir, end, &[]).into_iter().map(|edge| (end, edge)));
        }
        edges
    }

    /// Whether passes may add and remove the values that it passes along. Those have to be the last
    /// operands of the op and of its terminators, its results, and the last arguments of its regions.
    fn passes_any_values(self, _ir: &Ir) -> bool {
        false
    }

    /// If it [passes any values](Self::passes_any_values), makes `inits` go through all its regions,
    /// as the last operands of each terminator, and come out as its last results. Returns the values
    /// with which each region starts.
    fn thread_values(self, ir: &mut Ir, inits: &[Value]) -> Vec<Vec<Value>> {
        thread_trailing_values(ir, *self, inits)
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
        self.all_edges(ir).iter().try_for_each(|(from, edge)| check(edge, *from))
    }
}

impl Op {
    /// It as a [`RegionBranchOp`], if its edges are all the ways that control can go.
    pub(crate) fn region_flow(self, ir: &Ir) -> Option<Dyn<dyn RegionBranchOp>> {
        let holder = self.cast::<dyn RegionBranchOp>(ir)?;
        self.regions(ir).iter().all(|region| region.ends_plainly(ir)).then_some(holder)
    }

    /// Whether its edges show that control leaves it from the first region that it enters.
    pub(crate) fn runs_one_region_once(self, ir: &Ir) -> bool {
        let is_no_repeat = |(from, edge): &(Op, Edge<'_>)| *from == self || edge.target.is_none();
        self.region_flow(ir).is_some_and(|holder| holder.all_edges(ir).iter().all(is_no_repeat))
    }
}

impl Region {
    /// Whether each of its blocks ends in a branch or in a `ReturnLike` op.
    pub(crate) fn ends_plainly(self, ir: &Ir) -> bool {
        let is_plain =
            |end: Op| end.info(ir).flags().is_return_like() || !end.successors(ir).is_empty();
        self.blocks(ir).all(|block| block.last_op(ir).is_some_and(is_plain))
    }
}

fn return_like_ends(ir: &Ir, region: Region) -> impl Iterator<Item = Op> {
    region
        .blocks(ir)
        .filter_map(|block| block.last_op(ir))
        .filter(|end| end.info(ir).flags().is_return_like())
}

/// What [`RegionBranchOp::thread_values`] does by default. No region of `op` may be empty.
pub fn thread_trailing_values(ir: &mut Ir, op: Op, inits: &[Value]) -> Vec<Vec<Value>> {
    // If control only goes through one region, that can use `inits` as they are.
    let is_direct = |(from, edge): &(Op, Edge<'_>)| (*from == op) == edge.target.is_some();
    let takes_inits = op.cast::<dyn LoopLike>(ir).is_some()
        || op
            .cast::<dyn RegionBranchOp>(ir)
            .is_some_and(|op| !op.all_edges(ir).iter().all(is_direct));
    let location = op.location(ir);
    if takes_inits {
        op.extend_operands(ir, inits);
    }
    let mut all = Vec::new();
    for region in op.regions(ir).to_vec() {
        let entry = region.entry(ir).filter(|_| takes_inits);
        let start =
            |&init: &Value| entry.map_or(init, |it| it.add_argument(ir, init.ty(ir), location));
        let starts: &[Value] = all.push_mut(inits.iter().map(start).collect::<Vec<_>>());
        let ends: Vec<Op> = return_like_ends(ir, region).collect();
        ends.into_iter().for_each(|end| end.extend_operands(ir, starts));
    }
    inits.iter().for_each(|init| _ = op.add_result(ir, init.ty(ir)));
    all
}
