//! The rewrite patterns of the `sample` dialect.

use xrcf_core::prelude::*;

use crate::{AddOp, CompareOp, MaxOp, Order, Sample, ShiftOp, SubOp};

rewrites! {
    /// Adds the rules for the ops that have canonical forms.
    pub fn add_canonical_patterns;

    sub_of_sum: SubOp { lhs: AddOp { lhs: x, rhs: y }, rhs: y }
        => x;
}

impl Canonicalize for Sample {
    fn patterns(patterns: &mut PatternSet) {
        add_canonical_patterns(patterns);
    }
}

rewrites! {
    /// Adds the rules that are not for canonical forms.
    pub fn add_patterns;

    max_of_max: MaxOp { lhs: inner @ MaxOp { lhs: x, rhs: y }, rhs: z }
        if <I32 as TypeConstraint>::accepts(ir, z.ty(ir), &Variables::default()) && inner.has_one_use(ir)
        => MaxOp { lhs: x, rhs: MaxOp { lhs: y, rhs: z } };

    shift_back: ShiftOp { input: ShiftOp { input: m, by }, by, axes, type_: tile, fill, result: type result_type }
        => ShiftOp { input: m, by, axes, type_: tile, fill, result: result_type };

    self_compare: CompareOp { order, lhs: x, rhs: y }
        if order == Order::SelfCase
        => CompareOp { order: Order::LessThan, lhs: y, rhs: x };
}

/// Applies the dialect's rewrite rules until none matches.
#[pass(name = "apply-sample-patterns")]
pub struct ApplyPatterns {}

impl Pass for ApplyPatterns {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let mut patterns = PatternSet::new();
        add_patterns(&mut patterns);
        Greedy::new(patterns).apply(ir, op)
    }
}

// TODO(port): a rule that needs C++: twice($0)
// add: (Sample_AddOp $x, $x) => (NativeCodeCall<"twice($0)"> $x)
