//! What the commonest calls of the API cost, in this process.

use std::hint::black_box;
use std::time::Instant;

use xrcf_arith::{AddIOp, Arith, ConstantOp};
use xrcf_core::interfaces::InferRange;
use xrcf_core::prelude::*;

const OPS: usize = 100_000;

/// The least time that `job` takes for each op, in nanoseconds.
fn each_op<R>(mut job: impl FnMut() -> R) -> f64 {
    let once = |_| {
        let start = Instant::now();
        let _kept = black_box(job());
        start.elapsed().as_secs_f64()
    };
    (0..20).map(once).fold(f64::INFINITY, f64::min) * 1e9 / OPS as f64
}

/// A module with a chain of additions.
fn chain(cx: &Context) -> (Ir, Op) {
    let mut ir = Ir::new(cx);
    let module = ModuleOp::new(&mut ir);
    let block = module.body_block(&ir);
    let builder = &mut Builder::at_end(&mut ir, block);
    let one =
        ConstantOp::build().value(Attribute::int(cx, Type::I32, 1)).insert(builder).result(builder);
    (2..OPS).fold(one, |sum, _| AddIOp::create(builder, (sum, one)));
    (ir, *module)
}

pub fn print_table() {
    let cx = Context::new(Registry::new().with::<Arith>());
    let (ir, root) = &chain(&cx);
    let ops: Vec<Op> = root.walk(ir).collect();
    let count = |test: &dyn Fn(Op) -> bool| black_box(&ops).iter().filter(|&&op| test(op)).count();
    let rows = [
        ("Creating an op with its builder", each_op(|| chain(&cx))),
        ("Walking", each_op(|| root.walk(ir).map(black_box).count())),
        ("Casting to an op", each_op(|| count(&|op| op.get::<AddIOp>(ir).is_some()))),
        (
            "Casting to an interface",
            each_op(|| count(&|op| op.cast::<dyn InferRange>(ir).is_some())),
        ),
    ];
    println!("\n| Call | For each op |\n|---|--:|");
    rows.iter().for_each(|(title, time)| println!("| {title} | {time:.1} ns |"));
}
