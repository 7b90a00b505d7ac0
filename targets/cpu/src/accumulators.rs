//! Keeps in a register what each round of a loop loads and stores again.

use xrcf_arith::{CmpIOp, CmpIPredicate};
use xrcf_core::analysis::{Alias, AliasAnalysis};
use xrcf_core::ir::Mapping;
use xrcf_core::prelude::*;
use xrcf_scf::{ForOp, IfOp, Scf};
use xrcf_vector::{Transfer, TransferReadOp, TransferWriteOp};

/// Where each round of an `scf.for` loads from a place and then stores to it, and nothing else in the
/// loop touches that memory, loads before the loop and stores after it.
#[pass(name = "hoist-accumulators", per_function, dialects(Scf))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HoistAccumulators;

impl Pass for HoistAccumulators {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let loops: Vec<ForOp> = op.walk_local(ir).filter_map(|op| op.get(ir)).collect();
        loops.into_iter().rev().for_each(|repeated| hoist_accumulators(ir, repeated));
        Ok(())
    }
}

/// A loop with more stores than this is left alone, which keeps the pass linear.
const MOST_STORES: usize = 32;

/// The memref that a store writes a whole value to. That value is its first operand, and the others
/// say where.
fn stored_to(ir: &Ir, op: Op) -> Option<Value> {
    let is_whole = |it: Transfer| it.mask.is_none() && !it.in_bounds.contains(&false);
    let is_store = op.is::<xrcf_memref::StoreOp>(ir)
        || op.is::<xrcf_vector::StoreOp>(ir)
        || op.get::<TransferWriteOp>(ir).is_some_and(|op| is_whole(Transfer::write(ir, op)));
    (is_store && op.results(ir).is_empty()).then(|| op.operand(ir, 1))
}

/// Whether `load` gives what `store` wrote.
fn reads_back(ir: &Ir, load: Op, store: Op) -> bool {
    if let Some((read, write)) = load.get::<TransferReadOp>(ir).zip(store.get(ir)) {
        return Transfer::read(ir, read) == Transfer::write(ir, write);
    }
    (load.is::<xrcf_memref::LoadOp>(ir) || load.is::<xrcf_vector::LoadOp>(ir))
        && !store.is::<TransferWriteOp>(ir)
        && load.operands(ir) == &store.operands(ir)[1..]
        && load.result(ir, 0).ty(ir) == store.operand(ir, 0).ty(ir)
}

/// What [`HoistAccumulators`] does for one loop.
pub fn hoist_accumulators(ir: &mut Ir, repeated: ForOp) {
    let (body, mut aliases) = (repeated.body_block(ir), AliasAnalysis::new());
    let stores: Vec<_> = body.ops(ir).filter_map(|op| Some((op, stored_to(ir, op)?))).collect();
    let pair = |&(store, buffer): &(Op, Value)| {
        let load =
            body.ops(ir).take_while(|&op| op != store).find(|&op| reads_back(ir, op, store))?;
        let mut is_apart =
            |effect: Effect| effect.on.is_some_and(|on| aliases.alias(ir, on, buffer) == Alias::No);
        let mut others = body.ops(ir).filter(|&op| op != load && op != store);
        let is_invariant = load.operands(ir).iter().all(|it| it.block(ir) != Some(body));
        (is_invariant && others.all(|op| op.has_only_effects(ir, &mut is_apart)))
            .then_some((load, store))
    };
    let pairs: Vec<_> =
        stores.iter().filter(|_| stores.len() <= MOST_STORES).filter_map(pair).collect();
    let Some(looping) = repeated.cast::<dyn LoopLike>(ir).filter(|_| !pairs.is_empty()) else {
        return;
    };
    if may_have_no_round(ir, repeated) {
        guard(ir, repeated);
    }
    for (load, store) in pairs {
        let init =
            load.clone_to(ir, InsertPoint::Before(*repeated), &mut Mapping::new()).result(ir, 0);
        let next = &mut |b: &mut Builder<'_>, carried: Value| {
            load.replace(b, &[carried]);
            store.operand(b, 0)
        };
        let last = looping.add_carried_value(ir, init, next).and_then(|carried| carried.result);
        store.set_operand(ir, 0, last.expect("xrcf bug: an `scf.for` cannot carry a value"));
        store.move_to(ir, InsertPoint::After(*repeated));
    }
}

pub(crate) fn may_have_no_round(ir: &Ir, repeated: ForOp) -> bool {
    repeated.counters(ir)[0].trip_count(ir).is_none_or(|count| count == 0)
}

/// Builds the test whether the loop runs at all.
pub(crate) fn has_rounds(b: &mut Builder<'_>, repeated: ForOp) -> Value {
    let test = if repeated.unsigned_cmp(b) { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let bounds = CmpIOp::build().lhs(repeated.lower_bound(b)).rhs(repeated.upper_bound(b));
    bounds.predicate(test).create(b)
}

/// Runs the loop only if it has a round. Otherwise the place may be out of bounds.
fn guard(ir: &mut Ir, repeated: ForOp) {
    let op = *repeated;
    let (inits, results) = (repeated.inits(ir).to_vec(), op.results(ir).to_vec());
    let uses: Vec<Vec<_>> = results.iter().map(|result| result.uses(ir).collect()).collect();
    let b = &mut Builder::after(ir, op);
    let has_rounds = has_rounds(b, repeated);
    let then = |b: &mut Builder<'_>| {
        let point = b.point();
        op.move_to(b, point);
        results
    };
    let guarded = IfOp::with_branches(b, has_rounds, then, |_| inits);
    for (result, uses) in guarded.into_iter().zip(uses) {
        uses.into_iter().for_each(|it| it.op.set_operand(b, it.index, result));
    }
}
