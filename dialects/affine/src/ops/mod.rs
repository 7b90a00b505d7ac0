//! The ops, and what their verifiers share.

mod access;
mod control;
mod dma;
mod indices;
mod repair;

pub use access::*;
pub use control::*;
pub use dma::*;
pub use indices::*;
use xrcf_core::for_ops;
use xrcf_core::prelude::*;

use crate::Applied;
use crate::syntax::HasInputs;
pub use crate::syntax::{Disjoint, GroupSizes, Step};
use crate::validity::{Scope, is_counter};

fn expect_operands(ir: &Ir, op: Op, map: &impl HasInputs, operands: &[Value]) -> Result {
    let (given, (dims, symbols)) = (operands.len(), map.inputs());
    ensure!(
        given == dims + symbols,
        op,
        ir,
        "has {given} operands for {dims} dimensions and {symbols} symbols"
    );
    Ok(())
}

/// Checks that `operands` are the dimensions and the symbols that `map` takes.
fn expect_inputs(ir: &Ir, op: Op, map: &impl HasInputs, operands: &[Value]) -> Result {
    expect_operands(ir, op, map, operands)?;
    Scope::verify(ir, op, map.inputs().0, operands)
}

#[for_ops(ApplyOp, MinOp, MaxOp, PrefetchOp, ..AccessOps)]
impl _ {
    /// Its map with the operands of that.
    pub fn applied(self, ir: &Ir) -> Applied {
        Applied::new(self.map(ir).clone(), self.map_operands(ir))
    }

    /// Gives it another map and other operands for that.
    pub fn set_applied(self, ir: &mut Ir, applied: &Applied) {
        self.set_map(ir, &applied.map);
        self.set_map_operands(ir, &applied.operands);
    }
}

/// Whether an operand is a dimension or a symbol only because of where the function starts.
fn rests_on_scope(ir: &Ir, operands: &[Value]) -> bool {
    operands.iter().any(|value| {
        value.ty(ir).is_index() && value.constant(ir).is_none() && !is_counter(ir, *value)
    })
}

#[for_ops(PrefetchOp, IfOp, ParallelOp, ..AccessOps)]
impl FunctionBound for _ {
    fn is_bound_to_function(self, ir: &Ir) -> bool {
        rests_on_scope(ir, self.map_operands(ir))
    }
}

#[for_ops(ForOp, DmaStartOp, DmaWaitOp)]
impl FunctionBound for _ {
    fn is_bound_to_function(self, ir: &Ir) -> bool {
        rests_on_scope(ir, self.operands(ir))
    }
}

impl FunctionBound for ApplyOp {
    fn is_bound_to_function(self, ir: &Ir) -> bool {
        rests_on_scope(ir, &self.map_operands(ir)[self.map(ir).inputs().0..])
    }
}
