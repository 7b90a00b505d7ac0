//! Values to use in place of those that an edit takes away.

use std::collections::HashMap;

use xrcf_core::prelude::*;

use crate::generate::empty_function;
use crate::values::number;

/// How many earlier ops of a block are searched for a value.
const NEARBY: usize = 16;

#[derive(Default)]
pub(super) struct StandIns {
    /// The constants that have been put at the start of a function's body.
    made: HashMap<(Block, Type), Value>,
    /// The names of the symbols that have been erased.
    pub erased: Vec<Name>,
    /// Whether unreachable blocks are to go. They may be just what makes a module interesting.
    pub drops_unreachable: bool,
}

impl StandIns {
    /// A value of type `ty` that can be used at `op`: one that is there, or else a constant, or
    /// else a new argument of the function.
    pub fn at(&mut self, ir: &mut Ir, op: Op, ty: Type) -> Option<Value> {
        let (mut inner, mut candidates) = (op, op.operands(ir).to_vec());
        let function = loop {
            let block = inner.block(ir)?;
            let earlier = std::iter::successors(inner.prev(ir), |op| op.prev(ir)).take(NEARBY);
            candidates.extend(earlier.flat_map(|op| op.results(ir)).chain(block.arguments(ir)));
            inner = block.parent(ir)?;
            if inner.info(ir).flags().is_isolated_from_above() {
                break block.region(ir)?.entry(ir)?;
            }
        };
        let known = self
            .made
            .get(&(function, ty))
            .filter(|it| it.is_alive(ir) && it.defining_op(ir) != Some(op));
        let mut candidates = candidates.iter().chain(function.arguments(ir)).chain(known);
        if let Some(&value) = candidates.find(|value| value.ty(ir) == ty) {
            return Some(value);
        }
        let constant =
            number(ir, ty, 0).filter(|_| !op.info(ir).flags().is_constant()).and_then(|zero| {
                let dialect = op.info(ir).dialect();
                let builder = &mut Builder::new(ir, InsertPoint::Start(function));
                builder
                    .materialize(dialect, zero, ty)
                    .or_else(|| builder.materialize(None, zero, ty))
            });
        self.made.extend(constant.map(|value| ((function, ty), value)));
        constant.or_else(|| {
            edit_signature(ir, inner, |signature| signature.inputs.push(ty))?;
            Some(function.add_argument(ir, ty, Location::UNKNOWN))
        })
    }

    /// Gives the uses of `values` stand-ins that can be used at `op`, unless one has none.
    pub fn replace(&mut self, ir: &mut Ir, op: Op, values: &[Value]) -> Option<()> {
        for &value in values {
            if !value.is_unused(ir) {
                let stand_in = self.at(ir, op, value.ty(ir))?;
                value.replace_all_uses(ir, stand_in);
            }
        }
        Some(())
    }
}

/// Changes the type of `function`.
pub(super) fn edit_signature(
    ir: &mut Ir,
    function: Op,
    edit: impl FnOnce(&mut FunctionType),
) -> Option<()> {
    let old = function.attr(ir, "function_type")?.as_type(ir)?;
    let (inputs, results) = function.cast::<dyn CallableOp>(ir)?.signature(ir);
    let mut signature = FunctionType::new(inputs.to_vec(), results.to_vec());
    edit(&mut signature);
    let new = if old.is::<FunctionType>(ir) {
        Attribute::of_type(ir, signature.intern(ir))
    } else {
        // Only its parser knows how to make the function type of a dialect.
        let (block, dialect) = function.block(ir).zip(function.info(ir).dialect())?;
        let model =
            empty_function(ir, block, dialect, "model", (&signature.inputs, &signature.results))?;
        let ty = model.attr(ir, "function_type");
        model.erase(ir);
        ty?
    };
    function.set_attr(ir, "function_type", new);
    function.remove_attr(ir, "arg_attrs");
    function.remove_attr(ir, "res_attrs");
    Some(())
}
