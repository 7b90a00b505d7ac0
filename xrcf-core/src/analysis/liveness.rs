//! Which values matter to what a program does.

use super::CallGraph;
use super::dataflow::{Backward, solve_backward};
use crate::ir::{Ir, Op, Value, ValueMap};

/// The values that an effect, a branch or the result of a public function depends on.
///
/// A value that is only passed around, even in a loop or through private functions, is dead.
#[derive(Clone, Debug)]
pub struct Liveness(ValueMap<bool>);

impl Liveness {
    /// The liveness of all that `root` holds. `calls` is the call graph of `root`.
    pub fn new(ir: &Ir, root: Op, calls: &CallGraph) -> Self {
        Liveness(solve_backward(ir, root, calls, &Needs))
    }

    /// Whether anything depends on `value`.
    pub fn is_live(&self, value: Value) -> bool {
        self.0.get(value) == Some(&true)
    }
}

pub(crate) struct Needs;

impl Backward for Needs {
    type Fact = bool;

    fn transfer(&self, ir: &Ir, op: Op, results: &[bool], operands: &mut [bool]) {
        // Asking an op with regions for its effects takes a walk over them.
        operands
            .fill(results.contains(&true) || !op.regions(ir).is_empty() || !op.is_removable(ir));
    }
}
