//! Facts about a whole shader.

use std::collections::{HashMap, HashSet};

use xrcf_core::prelude::*;

use crate::ops::{CallOp, FuncOp, GlobalOp};
use crate::types::component_count;

/// Reports the first call that leads back to a function which is still running.
pub fn check_recursion(ir: &Ir, module: ModuleOp) -> Result {
    let functions = || module.body_block(ir).ops(ir).filter_map(|op| op.get::<FuncOp>(ir));
    let calls = |function: FuncOp| function.walk(ir).filter_map(|op| op.get::<CallOp>(ir));
    let mut unvisited: HashMap<_, _> = functions().map(|it| (it.sym_name(ir), it)).collect();
    let mut running = HashSet::new();
    for root in functions() {
        let mut next = unvisited.remove(&root.sym_name(ir));
        let mut stack = Vec::new();
        loop {
            if let Some(function) = next.take() {
                running.insert(function.sym_name(ir));
                stack.push((function.sym_name(ir), calls(function)));
            }
            let Some((name, rest)) = stack.last_mut() else { break };
            match rest.next() {
                Some(call) if running.contains(&call.callee(ir)) => {
                    let message = "this call is recursive, which a shader cannot be";
                    return Err(Diagnostic::error(ir, call.location(ir), message));
                }
                Some(call) => next = unvisited.remove(&call.callee(ir)),
                None => {
                    running.remove(name);
                    stack.pop();
                }
            }
        }
    }
    Ok(())
}

/// Where the globals of a shader lie in the *state* that every lowered function takes a pointer to.
///
/// The state is an array of slots of type `vector<4xi32>`. A slot holds one component for each
/// pixel of a quad: lower left, lower right, upper left, upper right. A `bool` is 0 or 1.
///
/// To draw a quad, the host fills the slots with the [initial words](Self::initial_words), stores
/// the inputs and the uniforms, calls the entry point, and reads the outputs of the pixels that
/// are not [discarded](Self::DISCARDED).
#[derive(Clone, Debug)]
pub struct StateLayout {
    offsets: HashMap<Name, usize>,
    words: Vec<u32>,
}

impl StateLayout {
    /// The slot that `discard` sets to 1.
    pub const DISCARDED: usize = 0;

    /// The layout that the lowering will use. Take it just before that, which erases the globals.
    pub fn of(ir: &Ir, module: ModuleOp) -> Self {
        let mut layout = Self { offsets: HashMap::new(), words: vec![0] };
        for global in module.body_block(ir).ops(ir).filter_map(|op| op.get::<GlobalOp>(ir)) {
            let start = layout.words.len();
            layout.offsets.insert(global.sym_name(ir), start);
            let scalars = global.value(ir).into_iter().flat_map(|value| &value.scalars);
            layout.words.extend(scalars.map(|scalar| scalar.to_bits()));
            let size = component_count(ir, global.reference(ir).target);
            layout.words.resize(start + size as usize, 0);
        }
        layout
    }

    /// The first slot of the global of this name.
    pub fn offset_of(&self, global: Name) -> Option<usize> {
        self.offsets.get(&global).copied()
    }

    /// What each slot holds when a pixel starts.
    pub fn initial_words(&self) -> &[u32] {
        &self.words
    }
}
