//! Folding an op by evaluating it.

use super::constants::{dense, element};
use super::evaluator::{Action, Kernel, Kind};
use super::{EvaluateAttr, EvaluateHook, Limits, Machine, Val};
use crate::attrs::DenseElementsAttr;
use crate::context::Attribute;
use crate::ir::{Ir, List, Op};
use crate::rewrite::{Folded, Folder};

/// Two short ops on wider integers can make a number that takes hours to divide or to print, and
/// that is too long for the parser.
const WIDEST: u32 = 1 << 16;

/// How much work the fold of an op that is not elementwise may be, in steps.
const MOST_STEPS: u64 = 1 << 16;

/// The results of `op`, if it can be evaluated, is defined on its operands, and gives no poison;
/// or else poison, if that passes straight through.
#[inline]
pub(crate) fn fold_constants(op: Op, folder: &Folder<'_>) -> Option<Folded> {
    let (ir, view) = (folder.ir(), op.view(folder));
    let (info, operands) = (view.info(), view.operands());
    if !info.flags().has_no_effects() {
        return None;
    }
    let (mut constants, mut poison) = (List::new(), None);
    for &operand in operands {
        let Some(constant) = folder.constant(operand) else { continue };
        let value = constant.cast::<dyn EvaluateAttr>(ir).map(|it| it.evaluate(ir, operand.ty(ir)));
        poison = poison.or(matches!(value, Some(Some(Val::Poison))).then_some(constant));
        constants.push(constant);
    }
    let is_complete = constants.len() == operands.len();
    if !is_complete && poison.is_none() || op.results(ir).is_empty() || !op.regions(ir).is_empty() {
        return None;
    }
    let hook = ir.extension::<EvaluateHook>(info)?;
    let evaluator = Some(hook.0(op, ir)).filter(|evaluator| evaluator.folds)?;
    let mut types = op.operand_types(ir).chain(op.result_types(ir));
    match (evaluator.kind, poison) {
        (Kind::Elementwise(Kernel { is_strict: true, .. }), Some(poison)) => {
            Some(op.results(ir).iter().map(|_| poison).collect())
        }
        _ if !is_complete || types.any(|ty| ty.element_width(ir) > Some(WIDEST)) => None,
        (Kind::Elementwise(kernel), _) => each_element(ir, op, &kernel, &constants),
        (Kind::General(action), _) => whole(ir, op, &action, &constants),
    }
}

/// Works on the attributes themselves, so that a splat stays one element.
fn each_element(ir: &Ir, op: Op, kernel: &Kernel<'_>, constants: &[Attribute]) -> Option<Folded> {
    kernel.check_arity(ir, op);
    let arrays: List<Option<&DenseElementsAttr>> = constants.iter().map(|it| it.get(ir)).collect();
    let compute = |at: usize| {
        let mut operands: [Val; 3] = Default::default();
        for (index, operand) in operands.iter_mut().enumerate().take(constants.len()) {
            *operand = match arrays[index] {
                Some(array) => element(array, at)?,
                None if constants[index].is_elements(ir) => return None,
                None => Val::from_attr(ir, constants[index], op.operand(ir, index).ty(ir))?,
            };
        }
        let (operands, mut results) = (&operands.each_ref()[..constants.len()], Default::default());
        (kernel.compute)(operands, &mut results).ok()?;
        kernel.fold_if.as_ref().is_none_or(|test| test(operands, &results[0])).then_some(results)
    };
    let Some(count) = arrays.iter().flatten().map(|array| array.stored_len()).max() else {
        let results = compute(0)?.into_iter().zip(op.result_types(ir));
        return results.map(|(result, ty)| result.to_attr(ir, ty)).collect();
    };
    let mut columns = [Vec::new(), Vec::new()];
    for at in 0..count {
        for (column, result) in columns.iter_mut().zip(compute(at)?).take(kernel.arity.1) {
            column.push(result.to_bits()?);
        }
    }
    columns.into_iter().zip(op.result_types(ir)).map(|(bits, ty)| dense(ir, ty, bits)).collect()
}

fn whole(ir: &Ir, op: Op, action: &Action<'_>, constants: &[Attribute]) -> Option<Folded> {
    let limits = Limits::default().with_steps(MOST_STEPS).with_depth(0);
    let mut machine = Machine::for_op(ir, op, limits);
    for (&operand, &constant) in op.operands(ir).iter().zip(constants) {
        let value = machine.constant(constant, operand.ty(ir)).ok()?;
        machine.set(operand, value);
    }
    action(&mut machine).ok()?;
    op.results(ir).iter().map(|&result| machine.get(result).to_attr(ir, result.ty(ir))).collect()
}

impl Kernel<'_> {
    pub(super) fn check_arity(&self, ir: &Ir, op: Op) {
        assert!(
            self.arity == (op.operands(ir).len(), op.results(ir).len()),
            "misused API: the evaluator of '{}' has {} operands and {} results, unlike the op",
            op.name(ir),
            self.arity.0,
            self.arity.1
        );
    }
}
