//! What ops can tell analyses about their results.

use crate::interface;
use crate::ir::{Builder, Ir, Value};
use crate::num::IntRange;

/// An op that can bound its integer results, given bounds on its operands.
#[interface(needs(results = 1..))]
pub trait InferRange {
    /// The range of `result`, or of its elements. `range_of` gives that of an integer operand.
    fn infer_range(
        self,
        ir: &Ir,
        result: Value,
        range_of: &dyn Fn(Value) -> IntRange,
    ) -> Option<IntRange>;
}

/// An op whose result refers to some or all of the memory of one of its operands.
#[interface(needs(operands = 1.., results = 1..))]
pub trait ViewLike {
    /// That operand. By default, the first.
    fn view_source(self, ir: &Ir) -> Value {
        self.operand(ir, 0)
    }
}

/// An op whose verifier looks at what defines its operands, so that it may become invalid when an
/// operand is replaced by an equal value, such as a constant.
///
/// The pass manager asks it to repair itself after each pass that has changed its function.
#[interface]
pub trait Repair {
    /// If the op has become invalid in that way, replaces it. `builder` stands before it.
    ///
    /// Its getters can be called, but a faulty pass may have broken it in some other way.
    fn repair(self, builder: &mut Builder<'_>);
}
