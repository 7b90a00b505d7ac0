//! The loops.

use xrcf_core::interfaces::{Carried, Counter};
use xrcf_core::ir::ValueMap;
use xrcf_core::prelude::*;

use crate::{Scf, YieldOp};

/// Runs its body for each value from `lower_bound` up to, but not including, `upper_bound`, in
/// steps of `step`, which has to be positive. The bounds are compared as signed numbers unless the
/// loop says `unsigned`.
///
/// The `iter_args` carry values from one round to the next: they start as `inits`, become what the
/// body yields, and end as the results.
///
/// ```mlir
/// func.func @last(%from: i32, %to: i32, %step: i32) -> i32 {
///   %last = scf.for %i = %from to %to step %step iter_args(%seen = %from) -> (i32) : i32 {
///     scf.yield %i : i32
///   }
///   return %last : i32
/// }
/// ```
#[op(
    dialect(Scf),
    name = "for",
    format = "(`unsigned` $unsigned_cmp^)? arg($body) `=` $lower_bound `to` $upper_bound `step` $step
              (`iter_args` `(` bind($body, $inits)^ `)` `->` custom<InParens>(type($results)))?
              (` ` ` ` `:` type($lower_bound)^)? $body attr-dict",
    impls(RecursiveEffects, ConditionallySpeculatable, RegionBranchOp, LoopLike)
)]
pub struct ForOp<Ts, T: SignlessIntegerOrIndex = Index> {
    lower_bound: Operand<T>,
    upper_bound: Operand<T>,
    step: Operand<T>,
    inits: Operands<Ts>,
    #[attr(name = "unsignedCmp")]
    unsigned_cmp: Flag,
    results: OpResults<Ts>,
    #[region(terminator(YieldOp), yields(Ts))]
    body: Region<(T, Ts)>,
}

impl ForOp {
    /// The block that is the loop's body.
    pub fn body_block(self, ir: &Ir) -> Block {
        self.body(ir).entry(ir).expect("misused API: the loop's block has been erased")
    }

    /// The counter.
    pub fn induction_variable(self, ir: &Ir) -> Value {
        self.body_block(ir).argument(ir, 0)
    }

    /// The values that the body gets from the round before.
    pub fn iter_args(self, ir: &Ir) -> &[Value] {
        &self.body_block(ir).arguments(ir)[1..]
    }
}

impl LoopLike for ForOp {
    fn counters(self, ir: &Ir) -> Vec<Counter> {
        let (lower, upper) = (self.lower_bound(ir), self.upper_bound(ir));
        let counter = Counter::new(self.induction_variable(ir), lower, upper, self.step(ir));
        vec![counter.with_unsigned(self.unsigned_cmp(ir))]
    }

    fn carried_values(self, ir: &Ir) -> Vec<Carried> {
        let (inits, arguments, results) = (self.inits(ir), self.iter_args(ir), self.results(ir));
        let next = end_of(ir, self.body(ir)).operands(ir);
        let carried =
            |at: usize| Carried::new(inits[at], arguments[at], next[at], Some(results[at]));
        (0..inits.len()).map(carried).collect()
    }

    fn add_carried_value(
        self,
        ir: &mut Ir,
        init: Value,
        next: &mut dyn FnMut(&mut Builder<'_>, Value) -> Value,
    ) -> Option<Carried> {
        self.push_operand(ir, init);
        let (argument, next) = pass_through(ir, self.body(ir), init.ty(ir), next);
        Some(Carried::new(init, argument, next, Some(self.add_result(ir, init.ty(ir)))))
    }
}

/// The terminator of a loop's region.
fn end_of(ir: &Ir, region: Region) -> Op {
    region.ops(ir).next_back().expect("misused API: the loop has no terminator")
}

/// Gives `region` a new argument, and its terminator what `change` makes of that. Returns both.
fn pass_through(
    ir: &mut Ir,
    region: Region,
    ty: Type,
    change: &mut dyn FnMut(&mut Builder<'_>, Value) -> Value,
) -> (Value, Value) {
    let end = end_of(ir, region);
    let block = end.block(ir).expect("xrcf bug: an op of a region is in no block");
    let argument = block.add_argument(ir, ty, end.location(ir));
    let changed = change(&mut Builder::before(ir, end), argument);
    end.push_operand(ir, changed);
    (argument, changed)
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

/// Runs `before`, which ends in an `scf.condition`. While that holds, its other operands go to
/// `after`, and what `after` yields goes back to `before`. Once it fails, they become the results.
///
/// ```mlir
/// func.func private @advance(i32) -> (i1, i32)
///
/// func.func @run(%start: i32) -> i32 {
///   %end = scf.while (%state = %start) : (i32) -> i32 {
///     %more, %next = func.call @advance(%state) : (i32) -> (i1, i32)
///     scf.condition(%more) %next : i32
///   } do {
///   ^body(%kept: i32):
///     scf.yield %kept : i32
///   }
///   return %end : i32
/// }
/// ```
#[op(
    dialect(Scf),
    name = "while",
    format = "(` ` `(` bind($before, $inits)^ `)`)? `:` functional-type($inits, $results)
              $before `do` $after attr-dict-with-keyword",
    impls(RecursiveEffects, RegionBranchOp, LoopLike)
)]
pub struct WhileOp<Ts, Rs> {
    inits: Operands<Ts>,
    results: OpResults<Rs>,
    #[region(blocks = 1)]
    before: Region<Ts>,
    #[region(blocks = 1)]
    after: Region<Rs>,
}

impl LoopLike for WhileOp {
    fn carried_values(self, ir: &Ir) -> Vec<Carried> {
        let arguments = self.before(ir).entry(ir).map_or(&[][..], |entry| entry.arguments(ir));
        let (inits, next) = (self.inits(ir), end_of(ir, self.after(ir)).operands(ir));
        // The first operand of `scf.condition` is the condition.
        let passed = end_of(ir, self.before(ir)).operands(ir).iter().skip(1).copied();
        let results: ValueMap<Value> = passed.zip(self.results(ir).iter().copied()).collect();
        let carried = |at: usize| {
            Carried::new(inits[at], arguments[at], next[at], results.get(arguments[at]).copied())
        };
        (0..inits.len()).map(carried).collect()
    }

    fn add_carried_value(
        self,
        ir: &mut Ir,
        init: Value,
        next: &mut dyn FnMut(&mut Builder<'_>, Value) -> Value,
    ) -> Option<Carried> {
        let ty = init.ty(ir);
        self.push_operand(ir, init);
        let (argument, _) = pass_through(ir, self.before(ir), ty, &mut |_, value| value);
        let (_, next) = pass_through(ir, self.after(ir), ty, next);
        Some(Carried::new(init, argument, next, Some(self.add_result(ir, ty))))
    }
}

impl Verify for WhileOp {
    fn verify(self, ir: &Ir) -> Result {
        let ends = [("before", ConditionOp::info()), ("after", YieldOp::info())];
        for (region, (name, kind)) in self.regions(ir).iter().zip(ends) {
            if region.ops(ir).next_back().is_none_or(|last| last.info(ir) != kind) {
                return Err(
                    self.error(ir, format_args!("region `{name}` must end in '{}'", kind.name()))
                );
            }
        }
        Ok(())
    }
}

impl RegionBranchOp for WhileOp {
    fn passes_any_values(self, _: &Ir) -> bool {
        true
    }

    fn entry_edges<'a>(self, ir: &'a Ir, _: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        vec![Edge::into_region(ir, self.before(ir), self.inits(ir), 0)]
    }

    fn exit_edges<'a>(
        self,
        ir: &'a Ir,
        terminator: Op,
        constants: &[Option<Attribute>],
    ) -> Vec<Edge<'a>> {
        let Some(values) = terminator.get::<ConditionOp>(ir).map(|op| op.values(ir)) else {
            return vec![Edge::into_region(ir, self.before(ir), terminator.operands(ir), 0)];
        };
        let (stay, leave) =
            (Edge::into_region(ir, self.after(ir), values, 0), Edge::out_of(ir, *self, values));
        match constants.first().and_then(|condition| (*condition)?.as_bool(ir)) {
            Some(true) => vec![stay],
            Some(false) => vec![leave],
            None => vec![stay, leave],
        }
    }
}

/// Ends the first region of an `scf.while`, and says whether the loop goes on.
///
/// ```mlir
/// scf.while : () -> () {
///   scf.condition(%again)
/// } do {
///   scf.yield
/// }
/// ```
#[op(
    dialect(Scf),
    name = "condition",
    format = "`(` $condition `)` attr-dict ($values^ `:` type($values))?",
    parent(WhileOp),
    impls(Pure, ReturnLike)
)]
pub struct ConditionOp {
    condition: Operand<I1>,
    values: Vec<Operand>,
}
