//! What the ops compute in the interpreter, where an `index` has 64 bits. They fold only to what is
//! right for 32 bits too, which is up to their own folds.

use xrcf_core::evaluate::{Evaluate, Evaluator, Val};
use xrcf_core::for_ops;
use xrcf_core::num::IntRange;
use xrcf_core::prelude::*;

use crate::meaning::Arithmetic;
use crate::ops::*;

#[for_ops(DivSOp, DivUOp, CeilDivSOp, CeilDivUOp, FloorDivSOp, RemSOp, RemUOp)]
impl Evaluate for _ {
    fn evaluate(self, _: &Ir) -> Evaluator<'_> {
        Evaluator::division(Self::compute).without_folding()
    }
}

#[for_ops(
    AddOp, SubOp, MulOp, MaxSOp, MaxUOp, MinSOp, MinUOp, ShlOp, ShrSOp, ShrUOp, AndOp, OrOp, XOrOp
)]
impl Evaluate for _ {
    fn evaluate(self, _: &Ir) -> Evaluator<'_> {
        Evaluator::binary(Self::compute).without_folding()
    }
}

impl Evaluate for CmpOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (predicate, just) = (self.pred(ir), |number: &Int| IntRange::constant(number.clone()));
        Evaluator::binary(move |a: &Int, b: &Int| predicate.decide(&just(a), &just(b)))
            .without_folding()
    }
}

#[for_ops(CastSOp, CastUOp)]
impl Evaluate for _ {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let width = self.output(ir).ty(ir).int_width().unwrap_or(0);
        let resize = if self.is::<CastSOp>(ir) { Int::sext } else { Int::zext };
        Evaluator::unary(move |input: &Int| resize(input, width)).without_folding()
    }
}

impl Evaluate for SizeOfOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), |_| Ok(Val::index(Type::INDEX_WIDTH.into())))
    }
}
