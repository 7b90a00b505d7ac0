//! The values of constant expressions.

use xrcf_core::ir::ValueMap;
use xrcf_core::prelude::*;
use xrcf_core::rewrite::FoldResult;

use crate::Components;
use crate::ops::{
    ArrayLengthOp, Computation, IfOp, compute, evaluates_rhs_if, known_condition, yield_of,
};

/// The value of `value`, if GLSL counts it as a constant expression. The IR does not change.
///
/// That is so for constants, for `.length()`, and for an operator, constructor, access, `?:` or
/// built-in function whose operands are all constant, even those that it does not evaluate.
pub fn evaluate(ir: &Ir, value: Value) -> Option<&Components> {
    let (mut known, mut pending) = (ValueMap::new(), vec![value]);
    while let Some(&next) = pending.last() {
        let op = next.defining_op(ir)?;
        let inputs = inputs(ir, op);
        let waiting = pending.len();
        pending.extend(inputs.iter().filter(|&&input| !known.contains_key(input)));
        if pending.len() == waiting {
            known.insert(next, result(ir, op, &inputs, &known)?);
            pending.pop();
        }
    }
    known[value].get(ir)
}

/// The operands of `op`, and then what each of its regions yields.
fn inputs(ir: &Ir, op: Op) -> Vec<Value> {
    if op.is::<ArrayLengthOp>(ir) {
        return Vec::new();
    }
    let yielded = op.regions(ir).iter().filter_map(|&region| yield_of(ir, region)?.value(ir));
    op.operands(ir).iter().copied().chain(yielded).collect()
}

fn result(ir: &Ir, op: Op, inputs: &[Value], known: &ValueMap<Attribute>) -> Option<Attribute> {
    // A folder searches its assumptions one by one, and a constructor can have thousands.
    if let Some(computation) = op.cast::<dyn Computation>(ir) {
        let scalars = |operand| Some(&known[operand].get::<Components>(ir)?.scalars[..]);
        return compute(ir, op, computation.formula(), scalars);
    }
    let inputs: Vec<_> = inputs.iter().map(|&input| (input, Some(known[input]))).collect();
    let folder = Folder::assuming(ir, &inputs);
    let chosen = if let Some(selection) = op.get::<IfOp>(ir) {
        if known_condition(&folder, selection.condition(ir))? { 1 } else { 2 }
    } else if let Some(needs_rhs) = evaluates_rhs_if(ir, op) {
        usize::from(known_condition(&folder, op.operand(ir, 0))? == needs_rhs)
    } else {
        let [FoldResult::Constant(constant)] = *folder.fold(op)? else { return None };
        return Some(constant);
    };
    inputs.get(chosen)?.1
}
