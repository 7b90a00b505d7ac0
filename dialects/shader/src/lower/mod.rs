//! The conversion to `func`, `scf`, `arith`, `math` and the memory ops of `llvm`.
//!
//! The lowered code draws a quad of 2x2 pixels at once, as a GPU does. Each component becomes a
//! vector with one element for each pixel, so a derivative is a difference between elements.
//! A *mask* says which pixels are running: a region runs if any pixel wants it, a branch only
//! takes pixels off the mask, and a store leaves the other pixels alone. Those compute along on
//! whatever they hold, which is harmless because no formula can trap.

mod control;
mod emit;
mod function;
mod memory;
mod values;

use xrcf_arith::Arith;
use xrcf_core::analysis::CallGraph;
use xrcf_core::ir::OpMap;
use xrcf_core::prelude::*;
use xrcf_func::Func;
use xrcf_llvm::Llvm;
use xrcf_math::Math;
use xrcf_scf::Scf;

use crate::ops::{FuncOp, GlobalOp, InvariantOp};
use crate::{StateLayout, check_recursion};

/// These take 7 of the 8 MiB that a program's stack usually has.
const MOST_STACK_SLOTS: usize = 7 << 16;

/// Converts a shader to the built-in dialects, as code that draws four pixels at once.
///
/// The function `@f` becomes `@shader.f`. It takes a pointer to the state, which holds the
/// globals, and the `vector<4xi1>` of the pixels to run. Then come a pointer to its result, if it
/// has one, and for each parameter a pointer or a vector for each component.
#[pass(name = "lower-shader", dialects(Arith, Func, Llvm, Math, Scf))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LowerShader;

impl LowerShader {
    /// The name that the function `name` has afterwards. It is that of no C function.
    pub fn function_name(name: &str) -> String {
        format!("shader.{name}")
    }
}

impl Pass for LowerShader {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let no_module = || op.error(ir, "is not a module, so `lower-shader` cannot run on it");
        let module = op.get::<ModuleOp>(ir).ok_or_else(no_module)?;
        check_recursion(ir, module)?;
        let is_declaration =
            |op: &Op| op.is::<FuncOp>(ir) || op.is::<GlobalOp>(ir) || op.is::<InvariantOp>(ir);
        let (declarations, others): (Vec<_>, Vec<_>) =
            module.body_block(ir).ops(ir).partition(is_declaration);
        let is_ours = |op: &Op| op.name(ir).starts_with("shader.");
        if let Some(stray) = others.iter().flat_map(|op| op.walk(ir)).find(is_ours) {
            return Err(stray
                .error(ir, "can be lowered only in a 'shader.func' of this module")
                .into());
        }
        let layout = StateLayout::of(ir, module);
        let mut frames = OpMap::new();
        for &op in &declarations {
            if let Some(function) = op.get(ir) {
                frames.insert(op, function::lower(ir, function, &layout)?);
            }
        }
        check_stack(ir, module, frames)?;
        Op::erase_all(ir, &declarations);
        Ok(())
    }
}

/// Checks that no chain of calls overflows the stack, given the slots of each function.
fn check_stack(ir: &Ir, module: ModuleOp, mut slots: OpMap<usize>) -> Result {
    let graph = CallGraph::new(ir, *module);
    for function in graph.components().into_iter().flatten() {
        let calls = graph.node(function).into_iter().flat_map(|node| &node.calls);
        let below = calls.filter_map(|call| slots.get(call.callee)).max().copied().unwrap_or(0);
        let Some(total) = slots.get_mut(function) else { continue };
        *total += below;
        if *total > MOST_STACK_SLOTS {
            let message = format!(
                "the variables of this function and of those that it calls have {total} components, \
                 but the limit is {MOST_STACK_SLOTS}"
            );
            return Err(Diagnostic::error(ir, function.location(ir), message));
        }
    }
    Ok(())
}
