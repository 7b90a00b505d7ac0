//! The loops whose rounds may run in any order, or at once.

use xrcf_core::constraints::RankedTensor;
use xrcf_core::for_ops;
use xrcf_core::interfaces::{Bound, Counter, Repair};
use xrcf_core::ir::AsBuilder;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;

use crate::Scf;
use crate::parallel_syntax::{Body, Counters, ForallHeader, Inits};

/// Runs its body once for each point of a box, in any order. Each step has to be positive.
///
/// The results start as `inits`. The `scf.reduce` that ends the body combines each with a value of
/// that round.
///
/// ```mlir
/// scf.parallel (%row, %column) = (%zero, %zero) to (%height, %width) step (%one, %one) {
///   scf.reduce
/// }
/// ```
#[op(
    dialect(Scf),
    name = "parallel",
    format = "custom<Counters>(args($body)) `=` `(` $lower_bounds `)` `to` ` ` `(` $upper_bounds `)`
              `step` ` ` `(` $steps `)` `` custom<Inits>($inits, type($results))
              custom<Body>(ref(args($body)), $body) attr-dict",
    impls(RecursiveEffects, LoopLike, Repair)
)]
pub struct ParallelOp<Ts> {
    lower_bounds: Vec<Operand<Index>>,
    upper_bounds: Vec<Operand<Index>>,
    steps: Vec<Operand<Index>>,
    inits: Operands<Ts>,
    results: OpResults<Ts>,
    #[region(terminator(ReduceOp))]
    body: Region,
}

#[for_ops(ParallelOp, ForallOp)]
impl _ {
    /// The block that is the loop's body.
    pub fn body_block(self, ir: &Ir) -> Block {
        self.body(ir).entry(ir).expect("misused API: the loop's block has been erased")
    }

    /// The counters.
    pub fn induction_variables(self, ir: &Ir) -> &[Value] {
        &self.body_block(ir).arguments(ir)[..self.steps(ir).len()]
    }

    /// Checks that the lists are equally long, and that the body takes the counters and `rest`.
    fn verify_arguments(self, ir: &Ir, lengths: [usize; 3], rest: &[Value]) -> Result {
        let [rank, upper, steps] = lengths;
        ensure!(
            rank == upper && rank == steps,
            self,
            ir,
            "has {rank} lower bounds, {upper} upper bounds and {steps} steps"
        );
        let mut wanted = vec![Type::INDEX; rank];
        wanted.extend(rest.iter().map(|value| value.ty(ir)));
        self.expect_types(ir, self.body_block(ir).arguments(ir), &wanted, |given, wanted| {
            format!("has a body that takes {given}, but it must take {wanted}")
        })
    }
}

#[for_ops(ParallelOp, ForallOp)]
impl LoopLike for _ {
    fn counters(self, ir: &Ir) -> Vec<Counter> {
        let bound = |bound| match bound {
            Mixed::Static(number) => Bound::Constant(number),
            Mixed::Dynamic(value) => Bound::Value(value),
        };
        let counter = |(variable, [lower, upper, step]): (&Value, [Mixed; 3])| {
            Counter::new(*variable, bound(lower), bound(upper), bound(step))
        };
        self.induction_variables(ir).iter().zip(self.ranges(ir)).map(counter).collect()
    }
}

impl ParallelOp {
    /// Inserts a loop without results over each `[lower, upper, step]`. `body` gets the counters.
    pub fn with_body<'ir>(
        builder: &mut impl AsBuilder<'ir>,
        ranges: &[[Value; 3]],
        body: impl FnOnce(&mut Builder<'_>, &[Value]),
    ) -> ParallelOp {
        let builder = builder.as_builder();
        let op = Self::without_body(builder, ranges, &[]);
        builder.fill_block(op.body_block(builder), |builder, counters| {
            body(builder, counters);
            ReduceOp::build().insert(builder);
        });
        op
    }

    /// Inserts a loop whose block has its arguments and nothing else.
    pub fn without_body(
        builder: &mut Builder<'_>,
        ranges: &[[Value; 3]],
        inits: &[Value],
    ) -> ParallelOp {
        let [lower, upper, steps] =
            [0, 1, 2].map(|at| ranges.iter().map(|range| range[at]).collect::<Vec<_>>());
        let op = ParallelOp::create(builder, (lower, upper, steps, inits));
        let (block, location) = (op.body_block(builder), builder.location());
        for _ in ranges {
            block.add_argument(builder, Type::INDEX, location);
        }
        op
    }

    /// The lower bound, the upper bound and the step of each counter.
    pub fn ranges(self, ir: &Ir) -> Vec<[Mixed; 3]> {
        let lists = [self.lower_bounds(ir), self.upper_bounds(ir), self.steps(ir)];
        (0..lists[0].len()).map(|at| lists.map(|list| list[at].into())).collect()
    }

    /// The op that ends its body.
    pub fn terminator(self, ir: &Ir) -> ReduceOp {
        let last = self.body_block(ir).last_op(ir).and_then(|last| last.get(ir));
        last.expect("misused API: the loop has no terminator")
    }
}

impl ParallelOp {
    /// Whether a step is a constant that is not positive, so that running the loop is undefined.
    pub(crate) fn stands_still(self, ir: &Ir) -> bool {
        self.steps(ir).iter().any(|step| step.constant_i64(ir).is_some_and(|step| step <= 0))
    }
}

impl Repair for ParallelOp {
    fn repair(self, builder: &mut Builder<'_>) {
        if self.stands_still(builder) && self.is_unguarded(builder) {
            let inits = self.inits(builder).to_vec();
            builder.replace_op(*self, &inits);
        }
    }
}

impl Verify for ParallelOp {
    fn verify(self, ir: &Ir) -> Result {
        let steps = self.steps(ir);
        ensure!(!steps.is_empty(), self, ir, "needs at least one counter");
        let is_stuck = self.stands_still(ir) && self.is_unguarded(ir);
        ensure!(!is_stuck, self, ir, "has a step that is not positive");
        self.verify_arguments(
            ir,
            [self.lower_bounds(ir).len(), self.upper_bounds(ir).len(), steps.len()],
            &[],
        )
    }

    fn verify_regions(self, ir: &Ir) -> Result {
        let wanted: Vec<Type> = self.result_types(ir).collect();
        self.expect_types(ir, self.terminator(ir).values(ir), &wanted, |given, wanted| {
            format!("reduces {given}, but its results are {wanted}")
        })
    }
}

/// Ends an `scf.parallel`. For each of its operands, a region combines two partial results into one.
/// Those may be combined in any order, so the region should be associative and commutative.
///
/// ```mlir
/// %sum = scf.parallel (%i) = (%zero) to (%end) step (%one) init (%zero) -> index {
///   scf.reduce(%i : index) {
///   ^combine(%a: index, %b: index):
///     %both = arith.addi %a, %b : index
///     scf.reduce.return %both : index
///   }
/// }
/// ```
#[op(
    dialect(Scf),
    name = "reduce",
    format = "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict",
    parent(ParallelOp),
    impls(Terminator, RecursiveEffects),
    greedy
)]
pub struct ReduceOp {
    values: Vec<Operand>,
    #[region(blocks = 1)]
    reductions: Vec<Region>,
}

impl Verify for ReduceOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (values, regions) = (self.values(ir), self.reductions(ir));
        ensure!(
            values.len() == regions.len(),
            self,
            ir,
            "has {} regions for {} operands",
            regions.len(),
            values.len()
        );
        for (value, block) in
            values.iter().zip(regions.iter().filter_map(|region| region.entry(ir)))
        {
            self.expect_types(ir, block.arguments(ir), &[value.ty(ir); 2], |given, wanted| {
                format!("has a region that takes {given}, but it must take {wanted}")
            })?;
            let returns = block.last_op(ir).is_some_and(|last| last.is::<ReduceReturnOp>(ir));
            ensure!(returns, self, ir, "has a region that does not end in 'scf.reduce.return'");
        }
        Ok(())
    }
}

/// Ends a region of an `scf.reduce` with what it made of its two arguments.
///
/// ```mlir
/// %any = scf.parallel (%i) = (%zero) to (%end) step (%one) init (%zero) -> index {
///   scf.reduce(%i : index) {
///   ^combine(%a: index, %b: index):
///     scf.reduce.return %b : index
///   }
/// }
/// ```
#[op(
    dialect(Scf),
    name = "reduce.return",
    format = "$value attr-dict `:` type($value)",
    parent(ReduceOp),
    impls(Pure, Terminator)
)]
pub struct ReduceReturnOp {
    value: Operand,
}

impl Verify for ReduceReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(wanted) = self.block(ir).and_then(|block| block.argument_types(ir).next()) else {
            return Ok(());
        };
        self.expect_types(ir, self.operands(ir), &[wanted], |given, wanted| {
            format!("returns {given} from a reduction of {wanted}")
        })
    }
}

/// Runs its body once for each point of a box, as if each had a thread of its own. `in (..)` stands
/// for lower bounds of 0 and steps of 1.
///
/// The `shared_outs` are tensors that the threads build together: each reads them as arguments of the
/// body, and writes its part in the `scf.forall.in_parallel`. They end as the results.
///
/// ```mlir
/// scf.forall (%row, %column) in (%height, 8) {
/// }
/// ```
#[op(
    dialect(Scf),
    name = "forall",
    format = "custom<ForallHeader>(args($body), $dynamic_lower_bound, $static_lower_bound,
                  $dynamic_upper_bound, $static_upper_bound, $dynamic_step, $static_step, $outputs, type($results))
              custom<Body>(ref(args($body)), $body) attr-dict",
    impls(RecursiveEffects, LoopLike),
    camel_case
)]
pub struct ForallOp<Ts: RankedTensor> {
    dynamic_lower_bound: Vec<Operand<Index>>,
    dynamic_upper_bound: Vec<Operand<Index>>,
    dynamic_step: Vec<Operand<Index>>,
    static_lower_bound: Attr<DenseArray<i64>>,
    static_upper_bound: Attr<DenseArray<i64>>,
    static_step: Attr<DenseArray<i64>>,
    outputs: Operands<Ts>,
    /// For each counter, the kind of processor that it is spread over.
    mapping: Option<Attr<Vec<Attribute>>>,
    results: OpResults<Ts>,
    #[region(terminator(InParallelOp))]
    body: Region,
}

impl ForallOp {
    /// Inserts a loop over each `[lower, upper, step]` whose body has only its terminator.
    pub fn empty<'ir>(
        builder: &mut impl AsBuilder<'ir>,
        ranges: &[[Mixed; 3]],
        outputs: &[Value],
    ) -> ForallOp {
        let builder = builder.as_builder();
        let [lower, upper, step] =
            [0, 1, 2].map(|at| Mixed::split(&ranges.iter().map(|it| it[at]).collect::<Vec<_>>()));
        let op = ForallOp::create(
            builder,
            (lower.0, upper.0, step.0, lower.1, upper.1, step.1, outputs),
        );
        let (block, location) = (op.body_block(builder), builder.location());
        let mut types = vec![Type::INDEX; ranges.len()];
        types.extend(op.result_types(builder));
        for ty in types {
            block.add_argument(builder, ty, location);
        }
        InParallelOp::build().insert(&mut builder.at(InsertPoint::End(block)));
        op
    }

    /// Where each counter starts.
    pub fn lower_bounds(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.dynamic_lower_bound(ir), &self.static_lower_bound(ir))
    }

    /// What each counter stays below.
    pub fn upper_bounds(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.dynamic_upper_bound(ir), &self.static_upper_bound(ir))
    }

    /// The step of each counter.
    pub fn steps(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.dynamic_step(ir), &self.static_step(ir))
    }

    /// The lower bound, the upper bound and the step of each counter.
    pub fn ranges(self, ir: &Ir) -> Vec<[Mixed; 3]> {
        let lists = [self.lower_bounds(ir), self.upper_bounds(ir), self.steps(ir)];
        (0..lists[0].len()).map(|at| lists.each_ref().map(|list| list[at])).collect()
    }

    /// The arguments of the body that stand for the outputs.
    pub fn shared_outputs(self, ir: &Ir) -> &[Value] {
        &self.body_block(ir).arguments(ir)[self.static_step(ir).len()..]
    }

    /// The op that ends its body.
    pub fn terminator(self, ir: &Ir) -> InParallelOp {
        let last = self.body_block(ir).last_op(ir).and_then(|last| last.get(ir));
        last.expect("misused API: the loop has no terminator")
    }
}

impl Verify for ForallOp {
    fn verify(self, ir: &Ir) -> Result {
        let (lower, upper, steps) =
            (self.static_lower_bound(ir), self.static_upper_bound(ir), self.static_step(ir));
        Mixed::verify(ir, *self, "lower bounds", self.dynamic_lower_bound(ir), &lower)?;
        Mixed::verify(ir, *self, "upper bounds", self.dynamic_upper_bound(ir), &upper)?;
        Mixed::verify(ir, *self, "steps", self.dynamic_step(ir), &steps)?;
        let stands_still = self.steps(ir).iter().any(|step| matches!(step, Mixed::Static(..=0)));
        ensure!(!stands_still, self, ir, "has a step that is not positive");
        self.verify_arguments(ir, [lower.len(), upper.len(), steps.len()], self.outputs(ir))
    }
}

/// An op that can stand in an `scf.forall.in_parallel`, where it writes a part of a shared output.
#[interface]
pub trait ParallelUpdate {
    /// The shared output.
    fn updated(self, ir: &Ir) -> Value;
}

/// Ends an `scf.forall`, and holds the ops that write this thread's part of the shared outputs.
///
/// ```mlir
/// %same = scf.forall (%i) in (4) shared_outs(%shared = %input) -> (tensor<4xf32>) {
///   scf.forall.in_parallel {
///   }
/// }
/// ```
#[op(
    dialect(Scf),
    name = "forall.in_parallel",
    format = "$body attr-dict",
    parent(ForallOp),
    impls(Pure, Terminator, NoTerminator, GraphRegions)
)]
pub struct InParallelOp {
    #[region(blocks = 1)]
    body: Region<()>,
}

impl Verify for InParallelOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        for op in self.body(ir).ops(ir) {
            let Some(update) = op.cast::<dyn ParallelUpdate>(ir) else {
                return Err(self.error(ir, format_args!("cannot hold a '{}'", op.name(ir))));
            };
            let updated = update.updated(ir);
            let is_shared = updated.defining_op(ir).is_none()
                && updated.block(ir) == self.block(ir)
                && !updated.ty(ir).is_index();
            ensure!(is_shared, op, ir, "can only write to a shared output of the loop");
        }
        Ok(())
    }
}
