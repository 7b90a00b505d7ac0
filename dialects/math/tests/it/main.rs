//! Tests of the `math` dialect.

use xrcf_core::parse_source;
use xrcf_core::prelude::*;
use xrcf_core::reference::assert_examples;

#[test]
fn the_documented_examples_hold() {
    assert_examples::<xrcf_math::Math>(Registry::new().with::<xrcf_func::Func>());
}

#[test]
fn an_exponent_without_bits_is_zero() {
    let cx = Context::new(Registry::new().with::<xrcf_math::Math>().with::<xrcf_func::Func>());
    let text = "func.func @f(%x: f32, %n: i0) -> f32 {
                  %r = math.fpowi %x, %n : f32, i0
                  return %r : f32
                }";
    let mut module = parse_source(text, &cx).unwrap();
    let pipeline = Pipeline::parse(cx.registry(), "builtin.module(math-expand-ops)").unwrap();
    pipeline.run(&mut module.ir, module.root).unwrap();
    let returned = module.root.walk(&module.ir).last().unwrap().operand(&module.ir, 0);
    assert_eq!(returned.constant(&module.ir), Some(Attribute::float(&cx, Type::F32, 1.0)));
}
