//! Turns the `affine` dialect into `arith`, `scf` and `memref`.

use xrcf_arith::{self as arith, CmpIPredicate};
use xrcf_core::affine::AffineOperator::{Add, FloorDiv, Mod, Mul};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_memref::{self as memref, AtomicRMWKind, index_value};
use xrcf_scf as scf;

use crate::build::{compute, expand};
use crate::ops::*;
use crate::{Affine, Applied};

/// A dialect that can read and write vectors. `lower-affine` asks the first registered one for the
/// ops that replace `affine.vector_load` and `affine.vector_store`.
#[interface(dialects)]
pub trait VectorAccesses {
    /// Inserts a load of a `ty`, and returns its result.
    fn load(&self, builder: &mut Builder<'_>, memref: Value, indices: &[Value], ty: Type) -> Value;

    /// Inserts a store.
    fn store(&self, builder: &mut Builder<'_>, vector: Value, memref: Value, indices: &[Value]);
}

/// Replaces the `affine` dialect by `arith`, `scf` and `memref`.
#[pass(
    name = "lower-affine",
    per_function,
    local,
    dialects(arith::Arith, scf::Scf, memref::MemRef)
)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LowerAffine;

impl Pass for LowerAffine {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        if !root.may_hold(ir, |kind| kind.dialect() == Some(Affine::info())) {
            return Ok(());
        }
        let is_ours =
            |op: &Op| op.info(ir).dialect() == Some(Affine::info()) && !op.is::<YieldOp>(ir);
        for op in root.walk_local(ir).filter(is_ours).collect::<Vec<_>>() {
            let builder = &mut Builder::before(ir, op);
            let results = lower(builder, op)?;
            builder.replace_op(op, &results);
        }
        Ok(())
    }
}

/// The value of each result of a map of `op`.
fn values(builder: &mut Builder<'_>, op: Op, applied: &Applied) -> Result<Vec<Value>> {
    let (dims, symbols) = applied.inputs();
    let is_defined = |operator, (left, _): (bool, _), (right, divisor): (bool, Option<i64>)| {
        let is_bad = divisor.is_some_and(|it| if operator == Mod { it <= 0 } else { it == 0 });
        (left && right && (matches!(operator, Add | Mul) || !is_bad), None)
    };
    let value = |result: &xrcf_core::affine::AffineExpr| {
        let has_value = result.reduce(|leaf| (true, leaf.as_constant()), is_defined).0;
        ensure!(
            has_value || !op.is_unguarded(builder),
            op,
            builder,
            "has a divisor that is not positive in `{result}`"
        );
        Ok(expand(builder, result, dims, symbols))
    };
    applied.map.results().iter().map(value).collect()
}

fn extreme(builder: &mut Builder<'_>, op: Op, applied: &Applied, is_max: bool) -> Result<Value> {
    let kind = if is_max { AtomicRMWKind::MaxS } else { AtomicRMWKind::MinS };
    let all = values(builder, op, applied)?.into_iter();
    Ok(all.reduce(|a, b| kind.combine(builder, a, b)).expect("misused API: a map has no result"))
}

/// Builds what `op` is lowered to, and returns the values for its results.
pub(crate) fn lower(builder: &mut Builder<'_>, op: Op) -> Result<Vec<Value>> {
    if let Some(apply) = op.get::<ApplyOp>(builder) {
        values(builder, op, &apply.applied(builder))
    } else if let Some(min) = op.get::<MinOp>(builder) {
        Ok(vec![extreme(builder, op, &min.applied(builder), false)?])
    } else if let Some(max) = op.get::<MaxOp>(builder) {
        Ok(vec![extreme(builder, op, &max.applied(builder), true)?])
    } else if let Some(op) = op.get(builder) {
        Ok(delinearize(builder, op))
    } else if let Some(op) = op.get(builder) {
        Ok(vec![linearize(builder, op)])
    } else if let Some(op) = op.get(builder) {
        lower_for(builder, op)
    } else if let Some(op) = op.get(builder) {
        lower_parallel(builder, op)
    } else if let Some(op) = op.get(builder) {
        lower_if(builder, op)
    } else {
        lower_access(builder, op)
    }
}

fn delinearize(builder: &mut Builder<'_>, op: DelinearizeIndexOp) -> Vec<Value> {
    // Dividing by one size at a time needs no product of sizes, which could overflow.
    let (mut rest, mut digits) = (op.linear_index(builder), Vec::new());
    for size in op.inner_basis(builder).into_iter().rev() {
        digits.push(compute(builder, Mod, rest.into(), size));
        rest = compute(builder, FloorDiv, rest.into(), size);
    }
    digits.push(rest);
    digits.reverse();
    digits
}

fn linearize(builder: &mut Builder<'_>, op: LinearizeIndexOp) -> Value {
    let (digits, sizes) = (op.multi_index(builder).to_vec(), op.inner_basis(builder));
    digits[1..].iter().zip(sizes).fold(digits[0], |sum, (digit, size)| {
        let scaled = compute(builder, Mul, sum.into(), size);
        compute(builder, Add, scaled.into(), Mixed::Dynamic(*digit))
    })
}

/// Gives `new` region `index` of `old`, with an `scf.yield` at its end.
fn move_region(ir: &mut Ir, old: Op, new: Op, index: usize) {
    let (from, to) = (old.region(ir, index), new.region(ir, index));
    if let Some(end) = from.entry(ir).and_then(|block| block.last_op(ir)) {
        end.set_kind(ir, scf::YieldOp::info(), &[]);
    }
    to.clear(ir);
    from.move_blocks(ir, BlockPoint::End(to));
    new.set_discardable(ir, old.discardable(ir));
}

fn range(
    builder: &mut Builder<'_>,
    op: Op,
    lower: &Applied,
    upper: &Applied,
    step: i64,
) -> Result<[Value; 3]> {
    Ok([
        extreme(builder, op, lower, true)?,
        extreme(builder, op, upper, false)?,
        index_value(builder, step),
    ])
}

fn lower_for(builder: &mut Builder<'_>, op: ForOp) -> Result<Vec<Value>> {
    let ([lower, upper], step, inits) =
        (op.bounds(builder), op.step(builder), op.inits(builder).to_vec());
    let [lower, upper, step] = range(builder, *op, &lower, &upper, step)?;
    let new = scf::ForOp::create(builder, (lower, upper, step, inits));
    move_region(builder, *op, *new, 0);
    Ok(new.results(builder).to_vec())
}

fn lower_if(builder: &mut Builder<'_>, op: IfOp) -> Result<Vec<Value>> {
    let set = op.condition(builder).clone();
    let sides = values(builder, *op, &Applied::new(set.to_map(), op.map_operands(builder)))?;
    let (zero, mut tests) = (index_value(builder, 0), Vec::new());
    for (side, constraint) in sides.into_iter().zip(set.constraints()) {
        let predicate = if constraint.is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge };
        tests.push(arith::CmpIOp::create(builder, (predicate, side, zero)));
    }
    let holds = tests.into_iter().reduce(|a, b| arith::AndIOp::create(builder, (a, b)));
    let types: Vec<Type> = op.result_types(builder).collect();
    let new =
        scf::IfOp::create(builder, (holds.expect("xrcf bug: a set has no constraint"), types));
    move_region(builder, *op, *new, 0);
    move_region(builder, *op, *new, 1);
    Ok(new.results(builder).to_vec())
}

fn lower_parallel(builder: &mut Builder<'_>, op: ParallelOp) -> Result<Vec<Value>> {
    let mut ranges = Vec::new();
    for (lower, upper, step) in op.ranges(builder) {
        ranges.push(range(builder, *op, &lower, &upper, step)?);
    }
    let rank = ranges.len();
    if rank == 0 {
        // `scf.parallel` needs a counter.
        ranges.push([0, 1, 1].map(|number| index_value(builder, number)));
    }
    let (kinds, mut inits) = (op.reductions(builder), Vec::new());
    for (kind, ty) in kinds.iter().zip(op.result_types(builder).collect::<Vec<_>>()) {
        let start = kind
            .identity(builder, ty)
            .and_then(|value| arith::Arith::materialize(builder, value, ty));
        let refusal =
            format!("cannot be lowered with \"{}\" on '{}'", kind.keyword(), ty.display(builder));
        inits.push(start.ok_or_else(|| op.error(builder, refusal))?);
    }
    let new = scf::ParallelOp::without_body(builder, &ranges, &inits);
    let attributes = op.discardable(builder);
    new.set_discardable(builder, attributes);
    let (body, counters) =
        (new.body_block(builder), new.induction_variables(builder)[..rank].to_vec());
    op.body_block(builder).inline_at(builder, InsertPoint::End(body), &counters);
    let end = body.last_op(builder).expect("misused API: the loop has no terminator");
    let builder = &mut Builder::before(builder, end);
    let yielded = end.operands(builder).to_vec();
    let reduce = scf::ReduceOp::build().values(&yielded).reductions(yielded.len()).insert(builder);
    for (at, kind) in kinds.into_iter().enumerate() {
        let block = reduce.reductions(builder)[at]
            .entry(builder)
            .expect("xrcf bug: a new reduction has no block");
        let (ty, location) = (yielded[at].ty(builder), builder.location());
        let [a, b] = [ty; 2].map(|ty| block.add_argument(builder, ty, location));
        let builder = &mut builder.at(InsertPoint::End(block));
        let combined = kind.combine(builder, a, b);
        scf::ReduceReturnOp::create(builder, combined);
    }
    builder.erase_op(end);
    Ok(new.results(builder).to_vec())
}

fn lower_access(builder: &mut Builder<'_>, op: Op) -> Result<Vec<Value>> {
    let vectors = |builder: &Builder<'_>| {
        let found =
            builder.registry().dialects().find_map(|it| it.cast::<dyn VectorAccesses>(builder));
        found.ok_or_else(|| op.error(builder, "cannot be lowered without the `vector` dialect"))
    };
    let start = op.get::<DmaStartOp>(builder).map(|op| op.places(builder));
    if let Some((places, numbers)) =
        start.or_else(|| op.get::<DmaWaitOp>(builder).map(|op| op.places(builder)))
    {
        let (numbers, mut parts) = (numbers.to_vec(), Vec::new());
        for (memref, at) in places {
            parts.push([vec![memref], values(builder, op, &at)?].concat());
        }
        if let [source, target, tag] = &parts[..] {
            let operands = [source, target, &numbers[..1], tag, &numbers[1..]].concat();
            memref::DmaStartOp::create(builder, operands);
        } else {
            memref::DmaWaitOp::create(builder, (parts[0][0], &parts[0][1..], numbers[0]));
        }
    } else if let Some(load) = op.get::<LoadOp>(builder) {
        let (memref, indices) =
            (load.memref(builder), values(builder, op, &load.applied(builder))?);
        return Ok(vec![memref::LoadOp::create(builder, (memref, indices))]);
    } else if let Some(store) = op.get::<StoreOp>(builder) {
        let fields = (
            store.value(builder),
            store.memref(builder),
            values(builder, op, &store.applied(builder))?,
        );
        memref::StoreOp::create(builder, fields);
    } else if let Some(load) = op.get::<VectorLoadOp>(builder) {
        let (memref, ty) = (load.memref(builder), load.result(builder).ty(builder));
        let indices = values(builder, op, &load.applied(builder))?;
        return Ok(vec![vectors(builder)?.load(builder, memref, &indices, ty)]);
    } else if let Some(store) = op.get::<VectorStoreOp>(builder) {
        let (vector, memref) = (store.value(builder), store.memref(builder));
        let indices = values(builder, op, &store.applied(builder))?;
        vectors(builder)?.store(builder, vector, memref, &indices);
    } else if let Some(it) = op.get::<PrefetchOp>(builder) {
        let indices = values(builder, op, &it.applied(builder))?;
        let fields = (
            it.memref(builder),
            indices,
            it.is_write(builder),
            it.locality_hint(builder),
            it.is_data_cache(builder),
        );
        memref::PrefetchOp::create(builder, fields);
    }
    Ok(Vec::new())
}
