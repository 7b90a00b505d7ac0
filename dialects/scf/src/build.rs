//! Builds loops and conditionals whose bodies are closures.

use xrcf_core::ir::{AsBuilder, Values};
use xrcf_core::prelude::*;

use crate::{ConditionOp, ForOp, IfOp, WhileOp, YieldOp};

/// Fills the only block of `region`, and yields what `body` returns.
fn fill<V: Values>(
    builder: &mut Builder<'_>,
    region: Region,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> V,
) -> V {
    let block = region.entry(builder).unwrap_or_else(|| region.append_block(builder));
    let values = builder.fill_block(block, body);
    YieldOp::create(&mut builder.at(InsertPoint::End(block)), values.as_values());
    values
}

fn add_results<V: Values>(ir: &mut Ir, op: Op, like: &V) -> V {
    for value in like.as_values() {
        op.add_result(ir, value.ty(ir));
    }
    V::from_values(op.results(ir))
}

impl ForOp {
    /// Inserts a loop over `[lower, upper, step]`, and returns its results.
    ///
    /// `body` gets the counter and the carried values, and returns those for the next round. They
    /// have the shape of `inits`: `()`, a value, an array or a `Vec`.
    ///
    /// ```
    /// use xrcf_arith::{AddIOp, ConstantOp};
    /// use xrcf_core::prelude::*;
    /// use xrcf_scf::ForOp;
    ///
    /// fn sum_below(builder: &mut Builder<'_>, end: Value) -> Value {
    ///     let [zero, one] = [0, 1].map(|n| ConstantOp::int(builder, Type::INDEX, n));
    ///     ForOp::with_body(builder, [zero, end, one], zero, |builder, i, sum| {
    ///         AddIOp::create(builder, (sum, i))
    ///     })
    /// }
    /// ```
    pub fn with_body<'ir, V: Values>(
        builder: &mut impl AsBuilder<'ir>,
        [lower, upper, step]: [Value; 3],
        inits: V,
        body: impl FnOnce(&mut Builder<'_>, Value, V) -> V,
    ) -> V {
        let builder = builder.as_builder();
        let op = ForOp::create(builder, (lower, upper, step, inits.as_values()));
        fill(builder, op.body(builder), |builder, arguments| {
            body(builder, arguments[0], V::from_values(&arguments[1..]))
        });
        V::from_values(op.results(builder))
    }

    /// As [`with_body`](Self::with_body), with one loop inside the other for each of `ranges`.
    /// `body` gets all the counters. Without ranges it runs once, in place.
    pub fn nest<'ir, V: Values>(
        builder: &mut impl AsBuilder<'ir>,
        ranges: &[[Value; 3]],
        inits: V,
        body: impl FnOnce(&mut Builder<'_>, &[Value], V) -> V,
    ) -> V {
        let builder = builder.as_builder();
        if ranges.is_empty() {
            return body(builder, &[], inits);
        }
        let (mut counters, mut carried) = (Vec::new(), inits);
        let (mut point, mut loops) = (None, Vec::new());
        for &[lower, upper, step] in ranges {
            let fields = (lower, upper, step, carried.as_values());
            let op = match point {
                Some(point) => ForOp::create(&mut builder.at(point), fields),
                None => ForOp::create(builder, fields),
            };
            counters.push(op.induction_variable(builder));
            carried = V::from_values(op.iter_args(builder));
            point = Some(InsertPoint::End(op.body_block(builder)));
            loops.push(op);
        }
        let mut values =
            body(&mut builder.at(point.unwrap_or(builder.point())), &counters, carried);
        for op in loops.into_iter().rev() {
            fill(builder, op.body(builder), |_, _| values);
            values = V::from_values(op.results(builder));
        }
        values
    }
}

impl WhileOp {
    /// Inserts a loop, and returns its results.
    ///
    /// `before` returns whether to go on, and the values for `after` or the results. `after`
    /// returns those that `before` gets next.
    pub fn with_bodies<'ir, V: Values, R: Values>(
        builder: &mut impl AsBuilder<'ir>,
        inits: V,
        before: impl FnOnce(&mut Builder<'_>, V) -> (Value, R),
        after: impl FnOnce(&mut Builder<'_>, R) -> V,
    ) -> R {
        let builder = builder.as_builder();
        let op = WhileOp::create(builder, (inits.as_values(), []));
        let [test, body] = [op.before(builder), op.after(builder)]
            .map(|region| region.entry(builder).expect("xrcf bug: a new loop has no blocks"));
        let (condition, passed) =
            builder.fill_block(test, |builder, state| before(builder, V::from_values(state)));
        let fields = (condition, passed.as_values());
        ConditionOp::create(&mut builder.at(InsertPoint::End(test)), fields);
        for value in passed.as_values() {
            let (ty, location) = (value.ty(builder), builder.location());
            body.add_argument(builder, ty, location);
        }
        fill(builder, op.after(builder), |builder, state| after(builder, R::from_values(state)));
        add_results(builder, *op, &passed)
    }
}

impl IfOp {
    /// Inserts a conditional, and returns its results: what the side that runs has returned.
    pub fn with_branches<'ir, V: Values>(
        builder: &mut impl AsBuilder<'ir>,
        condition: Value,
        then: impl FnOnce(&mut Builder<'_>) -> V,
        otherwise: impl FnOnce(&mut Builder<'_>) -> V,
    ) -> V {
        let builder = builder.as_builder();
        let op = IfOp::create(builder, (condition, []));
        let values = fill(builder, op.then_region(builder), |builder, _| then(builder));
        fill(builder, op.else_region(builder), |builder, _| otherwise(builder));
        add_results(builder, *op, &values)
    }

    /// Inserts a conditional without results and without an `else`.
    pub fn when<'ir>(
        builder: &mut impl AsBuilder<'ir>,
        condition: Value,
        then: impl FnOnce(&mut Builder<'_>),
    ) -> IfOp {
        let builder = builder.as_builder();
        let op = IfOp::create(builder, (condition, []));
        fill(builder, op.then_region(builder), |builder, _| then(builder));
        op
    }
}
