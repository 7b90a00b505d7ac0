//! Gives every array its shape, with a copy of each function for each way in which it is called.

use std::collections::HashMap;

use xrcf_core::ir::{Mapping, SymbolTable};
use xrcf_core::prelude::*;
use xrcf_core::types::TensorType;
use xrcf_func::FuncOp;

use crate::{CallOp, InferShape};

/// Toy has no conditions, so calls that nest this deeply would hardly ever end.
const DEEPEST_CALLS: usize = 100;

/// Infers the shapes in `main`, and in copies of the functions that it calls.
#[pass(name = "infer-shapes")]
pub struct InferShapes;

impl Pass for InferShapes {
    fn run(&self, ir: &mut Ir, module: Op, _: &mut PassState) -> PassResult {
        let symbols = SymbolTable::new(ir, module);
        let main = symbols.get(ir.name("main")).and_then(|op| op.get(ir));
        let main: FuncOp = main.ok_or_else(|| module.error(ir, "has no function `main`"))?;
        let generic: Vec<Op> = module.region(ir, 0).ops(ir).filter(|&op| op != *main).collect();
        Inference { symbols, copies: HashMap::new() }.infer(ir, main, 0)?;
        Op::erase_all(ir, &generic);
        Ok(())
    }
}

struct Inference {
    symbols: SymbolTable,
    copies: HashMap<(Name, Vec<Type>), FuncOp>,
}

impl Inference {
    fn infer(&mut self, ir: &mut Ir, function: FuncOp, depth: usize) -> Result {
        let body = function
            .body(ir)
            .single_block(ir)
            .ok_or_else(|| function.error(ir, "needs one block"))?;
        let ops: Vec<Op> = body.ops(ir).collect();
        for &op in &ops[..ops.len() - 1] {
            if let Some(shaped) = op.cast::<dyn InferShape>(ir) {
                let ty = TensorType::new(shaped.infer_shape(ir)?, Type::F64).intern(ir);
                op.result(ir, 0).set_type(ir, ty);
            } else if let Some(call) = op.get::<CallOp>(ir) {
                let callee = self.copy_for(ir, call, depth)?;
                let (results, b) = (callee.signature(ir).1.to_vec(), &mut Builder::before(ir, op));
                let new = xrcf_func::CallOp::create(
                    b,
                    (callee.sym_name(b), call.arguments(b).to_vec(), results),
                );
                b.replace_op_with(op, *new);
            }
        }
        let ty = Type::function(ir, body.argument_types(ir), ops[ops.len() - 1].operand_types(ir));
        function.set_function_type(ir, ty);
        Ok(())
    }

    fn copy_for(&mut self, ir: &mut Ir, call: CallOp, depth: usize) -> Result<FuncOp> {
        let key = (call.callee(ir), call.operand_types(ir).collect::<Vec<_>>());
        let generic = self.symbols.get(key.0).and_then(|op| op.get::<FuncOp>(ir));
        let generic = generic.ok_or_else(|| call.error(ir, "calls no function"))?;
        let (inputs, results) = generic.signature(ir);
        let fits = inputs.len() == key.1.len() && results.len() == call.results(ir).len();
        ensure!(fits, call, ir, "does not suit the signature of its function");
        if let Some(&copy) = self.copies.get(&key) {
            return Ok(copy);
        }
        ensure!(depth < DEEPEST_CALLS, call, ir, "is part of a recursion that never ends");
        let copy = generic.clone_to(ir, InsertPoint::After(*generic), &mut Mapping::new());
        let copy: FuncOp =
            self.symbols.insert(ir, copy).get(ir).expect("a function's copy is a function");
        let arguments =
            copy.body(ir).entry(ir).map_or(Vec::new(), |body| body.arguments(ir).to_vec());
        arguments.iter().zip(&key.1).for_each(|(argument, &ty)| argument.set_type(ir, ty));
        self.infer(ir, copy, depth + 1).map_err(|error| match depth {
            0 => error.with_note(ir, call.location(ir), "in this call"),
            _ => error,
        })?;
        self.copies.insert(key, copy);
        Ok(copy)
    }
}
