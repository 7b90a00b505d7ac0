//! The canonical forms.

use xrcf_core::prelude::*;

use crate::IndexDialect;
use crate::meaning::Arithmetic;
use crate::ops::*;

impl Canonicalize for IndexDialect {
    fn patterns(patterns: &mut PatternSet) {
        add_rules(patterns);
        patterns
            .add(join_constants::<AddOp>)
            .add(join_constants::<MulOp>)
            .add(join_constants::<MaxSOp>)
            .add(join_constants::<MaxUOp>)
            .add(join_constants::<MinSOp>)
            .add(join_constants::<MinUOp>)
            .add(join_constants::<AndOp>)
            .add(join_constants::<OrOp>)
            .add(join_constants::<XOrOp>);
    }
}

rewrites! {
    fn add_rules;

    /// A difference can wrap around, so it shows equality but not order.
    difference_to_zero: CmpOp { pred: pred @ (CmpPredicate::Eq | CmpPredicate::Ne), lhs: SubOp { lhs, rhs }, rhs: const 0 }
        => CmpOp { pred, lhs, rhs };

    zero_to_difference: CmpOp { pred: pred @ (CmpPredicate::Eq | CmpPredicate::Ne), lhs: const 0, rhs: SubOp { lhs, rhs } }
        => CmpOp { pred, lhs: rhs, rhs: lhs };
}

/// `(x op a) op b` is `x op (a op b)`.
fn join_constants<O: Arithmetic>(op: O, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner: O = op.operand(rewriter, 0).defined_by(rewriter)?;
    let constant = |op: O| op.operand(rewriter, 1).constant_int(rewriter);
    let joined = O::compute_portably(constant(inner)?, constant(op)?)?.to_i64()?;
    let operands = [inner.operand(rewriter, 0), ConstantOp::create(rewriter, joined)];
    op.set_operands(rewriter, &operands);
    Some(())
}
