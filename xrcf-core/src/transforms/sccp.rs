//! The `sccp` pass.

use smallvec::SmallVec;

use super::constants::replace_constants;
use crate::analysis::CallGraph;
use crate::analysis::dataflow::{Forward, Lattice, solve_forward};
use crate::context::{Attribute, DialectInfo};
use crate::ir::{Ir, Op, Value};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};
use crate::rewrite::{FoldResult, Folder};

/// Replaces values by constants, following only the branches that can be taken.
///
/// This is sparse conditional constant propagation. It sees through block arguments, structured
/// control flow, and the arguments and results of private functions.
#[pass(name = "sccp", local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sccp;

impl Pass for Sccp {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        let facts = solve_forward(ir, root, &state.analysis::<CallGraph>(ir, root), &Constants);
        let constants =
            facts.iter().filter_map(|(value, fact)| fact.0.map(|it| (value, it.0, it.1)));
        let count = replace_constants(ir, root, constants);
        state.count("values replaced", count);
        Ok(())
    }
}

/// What a value always is, and the dialect that can materialize that; `None` if it varies.
#[derive(Clone, Copy, Debug)]
struct Fact(Option<(Attribute, Option<&'static DialectInfo>)>);

impl Fact {
    fn constant(self) -> Option<Attribute> {
        self.0.map(|(constant, _)| constant)
    }
}

impl Lattice for Fact {
    fn join(&mut self, other: &Fact) -> bool {
        self.0.take_if(|(constant, _)| Some(*constant) != other.constant()).is_some()
    }
}

/// A fold searches the assumed constants for each operand, so it gets no more than this many. It
/// still sees the other operands that are results of constant ops.
const MOST_ASSUMED: usize = 256;

struct Constants;

impl Forward for Constants {
    type Fact = Fact;

    fn unknown(&self, _: &Ir, _: Value) -> Fact {
        Fact(None)
    }

    fn transfer(&self, ir: &Ir, op: Op, operands: &[Fact], results: &mut [Fact]) {
        let constants = operands.iter().take(MOST_ASSUMED).map(|fact| fact.constant());
        let known: SmallVec<[_; 4]> = op.operands(ir).iter().copied().zip(constants).collect();
        let Some(folded) = Folder::assuming(ir, &known).fold(op) else { return };
        for (result, folded) in results.iter_mut().zip(folded.iter()) {
            *result = match *folded {
                FoldResult::Constant(constant) => Fact(Some((constant, op.info(ir).dialect()))),
                // The op is looked at again only when one of its own operands changes.
                FoldResult::Value(value) => {
                    known.iter().position(|it| it.0 == value).map_or(Fact(None), |at| operands[at])
                }
            };
        }
    }

    fn constant(&self, _: &Ir, _: Value, fact: &Fact) -> Option<Attribute> {
        fact.constant()
    }
}
