//! What the ops do when they run. The other branches say it through [`BranchOp`].

use std::collections::HashMap;

use xrcf_core::evaluate::{Evaluate, Evaluator, Trap};
use xrcf_core::prelude::*;

use crate::{AssertOp, SwitchOp};

impl Evaluate for AssertOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::new(move |machine| match machine.bool(self.condition(ir))? {
            true => Ok(()),
            false => Err(Trap::failed(format_args!("fails: {}", self.msg(ir).as_str(ir)))),
        })
    }
}

impl Evaluate for SwitchOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let mut successors = HashMap::new();
        for (case, successor) in self.cases(ir).zip(1..) {
            successors.entry(case).or_insert(successor);
        }
        Evaluator::new(move |machine| {
            let successor = successors.get(machine.int(self.flag(ir))?);
            machine.jump(successor.copied().unwrap_or(0));
            Ok(())
        })
    }
}
