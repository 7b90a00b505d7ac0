//! Loops and conditions.

use xrcf_core::affine::{AffineMap, IntegerSet};
use xrcf_core::interfaces::{Bound, Carried, Counter, Repair, thread_trailing_values};
use xrcf_core::ir::AsBuilder;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_memref::AtomicRMWKind;

use super::expect_inputs;
use crate::syntax::{GroupSizes, Inputs, LoopBound, OfIndex, ParallelRanges, Reductions, Step};
use crate::{Affine, Applied};

/// The ops with regions, and their terminator.
#[op_group(dialect(Affine), ops(ForOp, ParallelOp, IfOp, YieldOp))]
pub(crate) struct ControlOps;

/// Runs its body for each value from the greatest result of the lower map up to, but not including,
/// the least of the upper one. The `iter_args` carry values from round to round, as in `scf.for`.
///
/// ```mlir
/// affine.for %i = 0 to min affine_map<()[n] -> (n, 64)>()[%length] step 4 {
/// }
/// ```
#[op(
    dialect(Affine),
    name = "for",
    format = "arg-with-loc($body) `=` custom<LoopBound<true>>($lower_bound_map, $lower_bound_operands)
              `to` custom<LoopBound<false>>($upper_bound_map, $upper_bound_operands) (`step` $step^)?
              (`iter_args` `(` bind($body, $inits)^ `)` `->` custom<InParens>(type($results)))? $body attr-dict",
    impls(
        RecursiveEffects,
        ConditionallySpeculatable,
        RegionBranchOp,
        LoopLike,
        FunctionBound,
        Repair
    ),
    camel_case
)]
pub struct ForOp<Ts> {
    lower_bound_operands: Vec<Operand<Index>>,
    upper_bound_operands: Vec<Operand<Index>>,
    inits: Operands<Ts>,
    lower_bound_map: Attr<AffineMap>,
    upper_bound_map: Attr<AffineMap>,
    #[attr(default = 1)]
    step: Attr<Step, OfIndex, Positive>,
    results: OpResults<Ts>,
    #[region(terminator(YieldOp))]
    body: Region<(Index, Ts)>,
}

fn only_block(ir: &Ir, region: Region) -> Block {
    region.entry(ir).expect("misused API: the loop's block has been erased")
}

impl ForOp {
    /// Inserts one loop inside the other for each `(lower, upper, step)`. A bound that is a value has
    /// to be a symbol. `body` gets all the counters; without ranges it runs in place.
    pub fn nest<'ir>(
        builder: &mut impl AsBuilder<'ir>,
        ranges: &[(Mixed, Mixed, i64)],
        body: impl FnOnce(&mut Builder<'_>, &[Value]),
    ) {
        let builder = builder.as_builder();
        let (mut point, mut counters) = (builder.point(), Vec::new());
        for &(lower, upper, step) in ranges {
            let [lower, upper] = [lower, upper].map(|bound| Applied::from(bound.folded(builder)));
            let op = Self::build().lower_bound_operands(lower.operands).lower_bound_map(lower.map);
            let op = op.upper_bound_operands(upper.operands).upper_bound_map(upper.map).step(step);
            let op = op.insert(&mut builder.at(point));
            let end = InsertPoint::End(op.body_block(builder));
            point = InsertPoint::Before(*YieldOp::create(&mut builder.at(end), []));
            counters.push(op.induction_variable(builder));
        }
        match ranges {
            [] => body(builder, &[]),
            _ => body(&mut builder.at(point), &counters),
        }
    }

    /// The block that is the loop's body.
    pub fn body_block(self, ir: &Ir) -> Block {
        only_block(ir, self.body(ir))
    }

    /// The counter.
    pub fn induction_variable(self, ir: &Ir) -> Value {
        self.body_block(ir).argument(ir, 0)
    }

    /// The values that the body gets from the round before.
    pub fn iter_args(self, ir: &Ir) -> &[Value] {
        &self.body_block(ir).arguments(ir)[1..]
    }

    /// The lower and the upper bound.
    pub fn bounds(self, ir: &Ir) -> [Applied; 2] {
        [
            Applied::new(self.lower_bound_map(ir).clone(), self.lower_bound_operands(ir)),
            Applied::new(self.upper_bound_map(ir).clone(), self.upper_bound_operands(ir)),
        ]
    }

    /// The values that the body hands to the next round.
    pub fn yielded(self, ir: &Ir) -> &[Value] {
        self.body_block(ir).last_op(ir).map_or(&[], |end| end.operands(ir))
    }
}

impl Verify for ForOp {
    fn verify(self, ir: &Ir) -> Result {
        self.bounds(ir).iter().try_for_each(|bound| {
            ensure!(
                !bound.map.results().is_empty(),
                self,
                ir,
                "has a bound whose map has no result"
            );
            expect_inputs(ir, *self, &bound.map, &bound.operands)
        })
    }
}

fn loop_bound(bound: &Applied) -> Bound {
    match bound.as_mixed() {
        Some(Mixed::Static(number)) => Bound::Constant(number),
        Some(Mixed::Dynamic(value)) => Bound::Value(value),
        None => Bound::Other,
    }
}

impl LoopLike for ForOp {
    fn counters(self, ir: &Ir) -> Vec<Counter> {
        let [lower, upper] = self.bounds(ir).each_ref().map(loop_bound);
        vec![Counter::new(self.induction_variable(ir), lower, upper, self.step(ir))]
    }

    fn carried_values(self, ir: &Ir) -> Vec<Carried> {
        let (inits, arguments, next) = (self.inits(ir), self.iter_args(ir), self.yielded(ir));
        let carried = |at: usize| {
            Carried::new(inits[at], arguments[at], next[at], Some(self.results(ir)[at]))
        };
        (0..inits.len()).map(carried).collect()
    }

    fn add_carried_value(
        self,
        ir: &mut Ir,
        init: Value,
        next: &mut dyn FnMut(&mut Builder<'_>, Value) -> Value,
    ) -> Option<Carried> {
        let end = self.body_block(ir).last_op(ir)?;
        let argument = thread_trailing_values(ir, *self, &[init])[0][0];
        let next = next(&mut Builder::before(ir, end), argument);
        end.set_operand(ir, end.operands(ir).len() - 1, next);
        Some(Carried::new(init, argument, next, self.results(ir).last().copied()))
    }
}

impl ConditionallySpeculatable for ForOp {
    fn can_speculate(self, ir: &Ir) -> bool {
        self.counters(ir).iter().all(|counter| counter.is_short(ir))
    }
}

impl RegionBranchOp for ForOp {
    fn passes_any_values(self, _: &Ir) -> bool {
        true
    }

    fn entry_edges<'a>(self, ir: &'a Ir, _: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        let inits = self.inits(ir);
        vec![Edge::into_region(ir, self.body(ir), inits, 1), Edge::out_of(ir, *self, inits)]
    }

    fn exit_edges<'a>(self, ir: &'a Ir, terminator: Op, _: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        let next = terminator.operands(ir);
        vec![Edge::into_region(ir, self.body(ir), next, 1), Edge::out_of(ir, *self, next)]
    }
}

/// Runs its body once for each point of a box, in any order. Each result combines what all the
/// rounds yield, as its kind of reduction says.
///
/// ```mlir
/// %sum = affine.parallel (%i, %j) = (0, 0) to (8, min(symbol(%width), 64)) reduce ("addf") -> (f32) {
///   %cell = affine.load %grid[%i, %j] : memref<8x64xf32>
///   affine.yield %cell : f32
/// }
/// ```
#[op(
    dialect(Affine),
    name = "parallel",
    format = "custom<ParallelRanges>(args($body), $lower_bounds_map, $lower_bounds_groups,
                  $upper_bounds_map, $upper_bounds_groups, $steps, $map_operands)
              `` custom<Reductions>($reductions, type($results)) $body attr-dict",
    impls(RecursiveEffects, LoopLike, FunctionBound, Repair),
    camel_case
)]
pub struct ParallelOp {
    reductions: Attr<Vec<AtomicRMWKind>>,
    lower_bounds_map: Attr<AffineMap>,
    lower_bounds_groups: Attr<GroupSizes>,
    upper_bounds_map: Attr<AffineMap>,
    upper_bounds_groups: Attr<GroupSizes>,
    steps: Attr<Vec<i64>, EachElement<Positive>>,
    /// Those of the lower bounds, and then those of the upper ones.
    map_operands: Vec<Operand<Index>>,
    results: Vec<OpResult>,
    #[region(terminator(YieldOp))]
    body: Region,
}

impl ParallelOp {
    /// The block that is the loop's body. Its arguments are the counters.
    pub fn body_block(self, ir: &Ir) -> Block {
        only_block(ir, self.body(ir))
    }

    /// All lower bounds in one map, and all upper ones in another.
    pub fn bounds(self, ir: &Ir) -> [Applied; 2] {
        let (lower, upper) = (self.lower_bounds_map(ir), self.upper_bounds_map(ir));
        let (first, second) = self.map_operands(ir).split_at(lower.input_count());
        [Applied::new(lower.clone(), first), Applied::new(upper.clone(), second)]
    }

    /// The lower bound, the upper bound and the step of each counter.
    pub fn ranges(self, ir: &Ir) -> Vec<(Applied, Applied, i64)> {
        let split = |all: Applied, groups: Vec<usize>| {
            let mut results = all.map.results().iter().cloned();
            let group = |size| {
                Applied::new(all.map.with_results(results.by_ref().take(size)), &*all.operands)
            };
            groups.into_iter().map(group).collect::<Vec<_>>().into_iter()
        };
        let [lower, upper] = self.bounds(ir);
        let bounds = split(lower, self.lower_bounds_groups(ir))
            .zip(split(upper, self.upper_bounds_groups(ir)));
        bounds.zip(self.steps(ir)).map(|((lower, upper), step)| (lower, upper, step)).collect()
    }
}

impl Verify for ParallelOp {
    fn verify(self, ir: &Ir) -> Result {
        let (rank, counters) = (self.steps(ir).len(), self.body_block(ir).arguments(ir));
        self.expect_types(ir, counters, &vec![Type::INDEX; rank], |given, _| {
            format!("has {rank} steps, but a body that takes {given}")
        })?;
        let maps = [self.lower_bounds_map(ir), self.upper_bounds_map(ir)];
        for (map, groups) in
            maps.into_iter().zip([self.lower_bounds_groups(ir), self.upper_bounds_groups(ir)])
        {
            let fits = groups.len() == rank
                && !groups.contains(&0)
                && groups.iter().sum::<usize>() == map.results().len();
            ensure!(
                fits,
                self,
                ir,
                "needs a lower and an upper bound for each of its {rank} counters"
            );
        }
        let (kinds, results) = (self.reductions(ir), self.results(ir));
        ensure!(
            kinds.len() == results.len(),
            self,
            ir,
            "has {} reductions for {} results",
            kinds.len(),
            results.len()
        );
        for (kind, ty) in kinds.into_iter().zip(self.result_types(ir)) {
            ensure!(
                kind.suits(ty),
                self,
                ir,
                "cannot reduce '{}' with \"{}\"",
                ty.display(ir),
                kind.keyword()
            );
        }
        let (given, wanted) =
            (self.map_operands(ir).len(), maps[0].input_count() + maps[1].input_count());
        ensure!(given == wanted, self, ir, "has {given} operands for bounds that take {wanted}");
        self.bounds(ir)
            .iter()
            .try_for_each(|bound| expect_inputs(ir, *self, &bound.map, &bound.operands))
    }
}

impl LoopLike for ParallelOp {
    fn counters(self, ir: &Ir) -> Vec<Counter> {
        let ranges = self.body_block(ir).arguments(ir).iter().zip(self.ranges(ir));
        ranges
            .map(|(counter, it)| Counter::new(*counter, loop_bound(&it.0), loop_bound(&it.1), it.2))
            .collect()
    }
}

/// Runs one region if its operands are a point of the set, and the other if not. What that region
/// yields becomes the results; without results, the `else` can be left out.
///
/// ```mlir
/// affine.if affine_set<(i)[n] : (i >= 1, n - i - 2 >= 0)>(%i)[%length] {
///   affine.store %zero, %samples[%i] : memref<?xf32>
/// }
/// ```
#[op(
    dialect(Affine),
    name = "if",
    format = "$condition `` custom<Inputs<true>>($map_operands, ref($condition))
              (`->` custom<ResultTypes>(type($results))^)? $then_region (`else` $else_region^)? attr-dict",
    impls(RecursiveEffects, RegionBranchOp, FunctionBound, Repair)
)]
pub struct IfOp {
    /// The dimensions, and then the symbols.
    map_operands: Vec<Operand<Index>>,
    condition: Attr<IntegerSet>,
    results: Vec<OpResult>,
    #[region(terminator(YieldOp))]
    then_region: Region<()>,
    #[region(terminator(YieldOp), blocks = 0..=1)]
    else_region: Region<()>,
}

impl Verify for IfOp {
    fn verify(self, ir: &Ir) -> Result {
        expect_inputs(ir, *self, self.condition(ir), self.map_operands(ir))?;
        let lacks_else = self.else_region(ir).is_empty(ir) && !self.results(ir).is_empty();
        ensure!(!lacks_else, self, ir, "has results, so it needs an `else` region");
        Ok(())
    }
}

impl RegionBranchOp for IfOp {
    fn passes_any_values(self, _: &Ir) -> bool {
        true
    }

    fn thread_values(self, ir: &mut Ir, inits: &[Value]) -> Vec<Vec<Value>> {
        if self.else_region(ir).is_empty(ir) {
            let block = self.else_region(ir).append_block(ir);
            YieldOp::create(&mut Builder::before(ir, *self).at(InsertPoint::End(block)), []);
        }
        thread_trailing_values(ir, *self, inits)
    }

    fn entry_edges<'a>(self, ir: &'a Ir, _: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        let edge = |region: &Region| match region.is_empty(ir) {
            true => Edge::out_of(ir, *self, &[]),
            false => Edge::into_region(ir, *region, &[], 0),
        };
        self.regions(ir).iter().map(edge).collect()
    }
}

/// Ends a region, and hands its operands to the op around it. Without operands it can be left out.
///
/// ```mlir
/// %last = affine.for %i = 0 to 8 iter_args(%seen = %none) -> (index) {
///   affine.yield %i : index
/// }
/// ```
#[op(
    dialect(Affine),
    name = "yield",
    format = "attr-dict ($values^ `:` type($values))?",
    parent(ForOp, ParallelOp, IfOp),
    impls(Pure, ReturnLike)
)]
pub struct YieldOp {
    values: Vec<Operand>,
}

impl Verify for YieldOp {
    fn verify(self, ir: &Ir) -> Result {
        let wanted: Vec<Type> =
            self.parent(ir).into_iter().flat_map(|it| it.result_types(ir)).collect();
        self.expect_types(ir, self.values(ir), &wanted, |given, wanted| {
            format!("yields {given}, but the results of the op around it are {wanted}")
        })
    }
}
