//! The `int-range-optimizations` pass.

use super::constants::replace_constants;
use crate::analysis::IntRanges;
use crate::ir::{Ir, Op, Value};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};
use crate::rewrite::{Greedy, PatternSet};

/// Replaces each integer whose range has one member by that, and folds what follows.
///
/// That decides comparisons such as that of a loop's counter with a number beyond its bounds.
#[pass(name = "int-range-optimizations", local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct IntRangeOptimizations;

impl Pass for IntRangeOptimizations {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        // A block argument has no op, so its constant is of the dialect that uses it.
        let dialect =
            |value: Value| value.defining_op(ir).or(value.users(ir).next())?.info(ir).dialect();
        let constants = state.analysis::<IntRanges>(ir, root).constants(ir);
        let constants: Vec<_> =
            constants.into_iter().map(|it| (it.0, it.1, dialect(it.0))).collect();
        let count = replace_constants(ir, root, constants);
        state.count("values replaced", count);
        Greedy::new(PatternSet::new()).simplify_regions(false).apply(ir, root)
    }
}
