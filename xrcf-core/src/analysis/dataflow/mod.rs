//! Solvers for dataflow problems. They follow branches, regions and the calls of private functions.
//!
//! | The facts are about | They flow forwards | They flow backwards |
//! |---|---|---|
//! | Each value (sparse) | [`Forward`] | [`Backward`] |
//! | Each place between ops (dense) | [`Dense`] | [`Dense`] with [`Dense::IS_BACKWARD`] |
//!
//! ```
//! use xrcf_core::analysis::CallGraph;
//! use xrcf_core::analysis::dataflow::{Forward, solve_forward};
//! use xrcf_core::{ParserConfig, parse_source, prelude::*};
//!
//! /// Whether a value may depend on a secret.
//! struct Taint;
//!
//! impl Forward for Taint {
//!     type Fact = bool;
//!
//!     fn unknown(&self, _: &Ir, _: Value) -> bool {
//!         false
//!     }
//!
//!     fn transfer(&self, ir: &Ir, op: Op, operands: &[bool], results: &mut [bool]) {
//!         results.fill(op.name(ir) == "io.secret" || operands.contains(&true));
//!     }
//! }
//!
//! let cx = Context::new(Registry::new());
//! let text = r#"%a = "io.secret"() : () -> i8  %b = "io.hash"(%a) : (i8) -> i8"#;
//! let module = parse_source(text, ParserConfig::new(&cx).allow_unregistered(true))?;
//! let (ir, root) = (&module.ir, module.root);
//! let facts = solve_forward(ir, root, &CallGraph::new(ir, root), &Taint);
//! assert_eq!(facts.get(root.walk(ir).last().unwrap().result(ir, 0)), Some(&true));
//! # Ok::<(), Diagnostics>(())
//! ```

mod backward;
mod dense;
mod forward;

pub use backward::{Backward, solve_backward};
pub(crate) use backward::{Flows, solve_backward_along};
pub use dense::{Dense, States, solve_dense};
pub use forward::{Facts, Forward, solve_forward};

use crate::ir::{Ir, Op, OpSet};

/// The ops that are due, the latest first.
#[derive(Default)]
struct Worklist {
    small: OpSet,
    /// Looking at an op with many values after a change to each would take quadratic time.
    large: OpSet,
}

impl Worklist {
    const MOST_VALUES: usize = 16;

    fn extend(&mut self, ir: &Ir, ops: impl IntoIterator<Item = Op>) {
        for op in ops {
            let values = op.operands(ir).len() + op.results(ir).len() + op.successors(ir).len();
            if values > Self::MOST_VALUES { &mut self.large } else { &mut self.small }.insert(op);
        }
    }

    fn pop(&mut self) -> Option<Op> {
        self.small.pop().or_else(|| self.large.pop())
    }
}

/// What is known at some point, such that more possibilities can be taken in.
pub trait Lattice: Clone {
    /// Takes `other` in as one more possibility, and says whether that changed anything.
    fn join(&mut self, other: &Self) -> bool;

    /// Is used in place of [`join`](Self::join) once a fact has changed several times. A lattice
    /// that could go on changing, as ranges can, jumps ahead here.
    fn widen(&mut self, other: &Self) -> bool {
        self.join(other)
    }
}

/// `true` means "it may be so".
impl Lattice for bool {
    fn join(&mut self, other: &bool) -> bool {
        let changes = *other && !*self;
        *self |= *other;
        changes
    }
}

/// The things that are possible.
impl<T: Ord + Clone> Lattice for std::collections::BTreeSet<T> {
    fn join(&mut self, other: &Self) -> bool {
        let len = self.len();
        self.extend(other.iter().cloned());
        self.len() != len
    }
}

/// A fact, and how often it has changed.
#[derive(Clone, Debug)]
struct Tracked<F>(F, u8);

impl<F: Lattice> Tracked<F> {
    const JOINS: u8 = 8;

    fn take_in(&mut self, other: &F) -> bool {
        let changed = if self.1 < Self::JOINS { self.0.join(other) } else { self.0.widen(other) };
        self.1 = self.1.saturating_add(changed.into());
        changed
    }
}
