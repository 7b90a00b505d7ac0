//! Loops and conditionals that are built from Rust.

use xrcf_arith::{AddIOp, CmpIOp, CmpIPredicate, ConstantOp, IndexCastOp, MulIOp};
use xrcf_core::interfaces::Bound;
use xrcf_core::prelude::*;
use xrcf_scf::{ForOp, IfOp, Scf, WhileOp};

/// The verified text of what `body` builds from the constants 0, 1 and 7.
fn built(body: impl FnOnce(&mut Builder<'_>, [Value; 3])) -> String {
    let mut ir = Ir::new(&Context::new(Registry::new().with::<Scf>().with::<xrcf_arith::Arith>()));
    let module = ModuleOp::new(&mut ir);
    let block = module.body_block(&ir);
    let builder = &mut Builder::at_end(&mut ir, block);
    let constants = [0, 1, 7].map(|n| ConstantOp::int(builder, Type::INDEX, n));
    body(builder, constants);
    xrcf_core::verify::verify(&ir, *module).unwrap();
    module.display(&ir).to_string()
}

#[test]
fn a_nest_carries_its_values_through_every_loop() {
    let text = built(|b, [zero, one, seven]| {
        let sum = ForOp::nest(b, &[[zero, seven, one]; 2], zero, |b, at, sum| {
            let product = MulIOp::create(b, (at[0], at[1]));
            AddIOp::create(b, (sum, product))
        });
        IndexCastOp::create(b, (sum, Type::I32));
    });
    assert!(
        text.contains("scf.for %arg2 = %c0 to %c7 step %c1 iter_args(%arg3 = %arg1)"),
        "{text}"
    );
    assert!(text.contains("arith.muli %arg0, %arg2") && text.contains("arith.index_cast %0"));
}

#[test]
fn conditionals_and_while_loops_take_their_types_from_their_bodies() {
    let text = built(|b, [zero, one, seven]| {
        let test = |b: &mut Builder<'_>, n| CmpIOp::create(b, (CmpIPredicate::Slt, n, seven));
        let [_, last] = WhileOp::with_bodies(
            b,
            zero,
            |b, n| (test(b, n), [one, n]),
            |b, [step, n]| AddIOp::create(b, (n, step)),
        );
        let is_small = test(b, last);
        IfOp::with_branches(b, is_small, |_| last, |_| zero);
        IfOp::when(b, is_small, |b| ForOp::with_body(b, [zero, last, one], (), |_, _, ()| ()));
    });
    assert!(text.contains("%0:2 = scf.while (%arg0 = %c0) : (index) -> (index, index)"), "{text}");
    assert!(text.contains("%2 = scf.if %1 -> (index)"), "{text}");
}

#[test]
fn a_loop_tells_its_bounds_and_gains_a_carried_value() {
    built(|b, [zero, one, seven]| {
        let two = AddIOp::create(b, (one, one));
        let counted = ForOp::with_body(b, [one, seven, one], zero, |_, i, _| i);
        let no = ConstantOp::int(b, Type::I1, 0);
        let tested = WhileOp::with_bodies(b, zero, |_, n| (no, n), |_, n| n);
        let [counted, tested] = [counted, tested]
            .map(|result| result.defining_op(b).unwrap().cast::<dyn LoopLike>(b).unwrap());
        let [counter] = counted.counters(b)[..] else { panic!("not one counter") };
        assert_eq!((counter.upper, counter.trip_count(b)), (Bound::Value(seven), Some(6)));
        for op in [counted, tested] {
            let double = &mut |b: &mut Builder<'_>, power| MulIOp::create(b, (power, two));
            let added = op.add_carried_value(b, one, double).unwrap();
            assert_eq!(op.carried_values(b)[1..], [added]);
            assert_eq!(added.result, Some(op.result(b, 1)));
        }
    });
}
