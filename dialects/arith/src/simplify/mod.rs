//! The folds and canonical forms.
//!
//! - They are those of MLIR 22, less what would change a result.
//! - A result may become more defined: a number may stand in for poison, never the reverse.
//! - Constants fold through `Evaluate`, unless the op would be undefined or poison.
//! - The test `soundness` runs each rule on all small inputs.

mod bitwise;
mod casts;
mod compare;
mod float;
mod products;
mod select;
mod sums;

use xrcf_core::prelude::*;

use crate::Arith;

impl Canonicalize for Arith {
    fn patterns(patterns: &mut PatternSet) {
        sums::add_patterns(patterns);
        products::add_patterns(patterns);
        bitwise::add_patterns(patterns);
        float::add_patterns(patterns);
        casts::add_patterns(patterns);
        compare::add_patterns(patterns);
        select::add_patterns(patterns);
    }
}
