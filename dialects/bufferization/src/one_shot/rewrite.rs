//! Replaces the tensors of a function by buffers, as its plan says.
//!
//! It goes in the order of the text and replaces each result at once, so an op finds buffers in
//! the place of its operands.

use xrcf_core::prelude::*;
use xrcf_core::types::MemRefType;
use xrcf_memref::{AllocOp, CastOp};

use super::functions::{Functions, fit_operand};
use super::{Passing, Plan};
use crate::bufferizer::{Made, dense_type, is_tensor, strided_type};
use crate::flow::{Event, Slot, erase_slots};
use crate::models::views::cast_to_shape_of;
use crate::{Bufferizable, Bufferizer, ToBufferOp, ToTensorOp};

pub(super) fn rewrite(
    ir: &mut Ir,
    unit: Op,
    events: &[Event],
    plan: &Plan,
    functions: &Functions,
    made: &mut Made,
) -> Result {
    let mut tensors = xrcf_core::ir::OpMap::<Vec<(usize, Type)>>::new();
    for &event in events {
        if let Event::Enter(op) = event {
            let operands = op.operands(ir).iter().enumerate().filter(|it| is_tensor(ir, *it.1));
            let operands: Vec<_> = operands.map(|(index, value)| (index, value.ty(ir))).collect();
            if !operands.is_empty() || op.results(ir).iter().any(|&result| is_tensor(ir, result)) {
                tensors.insert(op, operands);
            }
        }
    }
    functions.rewrite_signature(ir, unit);
    for &event in events {
        match event {
            Event::Start(block) => {
                for argument in block.arguments(ir).to_vec() {
                    retype_function(ir, argument, functions);
                    if is_tensor(ir, argument) && !block.is_entry(ir) {
                        argument.set_type(ir, dense_type(ir, argument.ty(ir)));
                    }
                }
            }
            Event::Enter(op) => {
                for result in op.results(ir).to_vec() {
                    retype_function(ir, result, functions);
                }
                let bufferizer = &mut Bufferizer::before(ir, op, made);
                prepare_operands(bufferizer, op, tensors.get(op).map_or(&[], Vec::as_slice), plan);
                enter_slots(bufferizer, op, plan.slots.get(op).map_or(&[], Vec::as_slice))?;
            }
            Event::Exit(op) if plan.slots.contains_key(op) => {
                leave_slots(ir, op, &plan.slots[op], made)?
            }
            Event::Exit(op) if !plan.unknown.contains(op) => {
                if let Some(operands) = tensors.get(op) {
                    let bufferizer = &mut Bufferizer::before(ir, op, made);
                    convert(bufferizer, unit, op, operands, plan, functions)?;
                }
            }
            Event::Exit(_) | Event::End(_) => {}
        }
    }
    for buffer in made.owners.iter().collect::<Vec<_>>() {
        let allocation = buffer.try_alive(ir).and_then(|buffer| buffer.defined_by::<AllocOp>(ir));
        if let Some(unused) = allocation.filter(|op| op.is_unused(ir)) {
            made.owners.remove(buffer);
            unused.erase(ir);
        }
    }
    Ok(())
}

fn retype_function(ir: &mut Ir, value: Value, functions: &Functions) {
    if value.ty(ir).is::<FunctionType>(ir) {
        value.set_type(ir, functions.convert(ir, value.ty(ir), false));
    }
}

/// Gives `op` tensors if it stays on those, and otherwise the buffers that it may use.
fn prepare_operands(
    bufferizer: &mut Bufferizer<'_>,
    op: Op,
    tensors: &[(usize, Type)],
    plan: &Plan,
) {
    for &(index, ty) in tensors {
        let mut value = op.operand(bufferizer, index);
        match (plan.unknown.contains(op), is_tensor(bufferizer, value)) {
            (true, false) => {
                bufferizer.made.escaped.insert(value);
                value = ToTensorOp::create(bufferizer, (value, ty));
            }
            (false, true) => {
                let convert = if plan.unknown_is_dense { dense_type } else { strided_type };
                let ty = convert(bufferizer, ty);
                let op = ToBufferOp::build().tensor(value).read_only(true).buffer(ty);
                value = op.insert(bufferizer).buffer(bufferizer);
            }
            _ => {}
        }
        op.set_operand(bufferizer, index, value);
        // The terminators of a loop are decided with it, but their copies stand here all the same.
        let copy = plan.copies.get(&(op, index)).map(|&needs_elements| match needs_elements {
            true => bufferizer.copy_of(value),
            false => bufferizer.allocate_like(value),
        });
        op.set_operand(bufferizer, index, copy.unwrap_or(value));
    }
    if plan.detached.contains(op) {
        let copy = bufferizer.copy_of(op.operand(bufferizer, 0));
        op.set_operand(bufferizer, 0, copy);
    }
    let Some(bufferizable) = op.cast::<dyn Bufferizable>(bufferizer) else { return };
    if !op.regions(bufferizer).is_empty() {
        for &(index, _) in tensors {
            if let Some(argument) = bufferizable.access(bufferizer, index).argument {
                let buffer = op.operand(bufferizer, index);
                argument.replace_all_uses(bufferizer, buffer);
            }
        }
    }
}

fn convert(
    bufferizer: &mut Bufferizer<'_>,
    unit: Op,
    op: Op,
    tensors: &[(usize, Type)],
    plan: &Plan,
    functions: &Functions,
) -> Result {
    if let Some(bufferizable) = op.cast::<dyn Bufferizable>(bufferizer) {
        if !plan.in_place.contains(op) {
            return bufferizable.bufferize(bufferizer);
        }
        let is_dest = |at: &usize| bufferizable.access(bufferizer, *at).inserted.is_some();
        let dests =
            tensors.iter().map(|it| it.0).filter(is_dest).take(op.results(bufferizer).len());
        let dests: Vec<Value> = dests.map(|index| op.operand(bufferizer, index)).collect();
        bufferizer.replace_op(op, &dests);
    } else if functions.is_call(op) {
        functions.rewrite_call(bufferizer, op)?;
    } else if !op.successors(bufferizer).is_empty() {
        for &(index, ty) in tensors {
            let ty = dense_type(bufferizer, ty);
            fit_operand(bufferizer, op, index, ty)?;
        }
    } else if op.parent(bufferizer) == Some(unit) && op.info(bufferizer).flags().is_return_like() {
        functions.rewrite_return(bufferizer, unit, op)?;
    }
    Ok(())
}

fn enter_slots(bufferizer: &mut Bufferizer<'_>, op: Op, slots: &[(Slot, Passing)]) -> Result {
    for (slot, passing) in slots {
        let ty = match *passing {
            Passing::Init(index) => {
                let buffer = op.operand(bufferizer, index);
                slot.inputs.iter().for_each(|&input| replace_input(bufferizer, op, input, buffer));
                buffer.ty(bufferizer)
            }
            Passing::Exclusive => dense_type(bufferizer, slot.inputs[0].ty(bufferizer)),
            Passing::Merged => continue,
        };
        slot.inputs.iter().for_each(|input| input.set_type(bufferizer, ty));
    }
    Ok(())
}

/// Puts the init `buffer` of `op` in the place of `input`, which a cast may have given another shape.
fn replace_input(ir: &mut Ir, op: Op, input: Value, mut buffer: Value) {
    let tensor = input.ty(ir);
    if tensor.shape(ir) != buffer.ty(ir).shape(ir) {
        // The shape is promised only where the input is defined.
        let mut builder = Builder::after(ir, op);
        if let (None, Some(block)) = (input.defining_op(&builder), input.block(&builder)) {
            builder.set_point(InsertPoint::Start(block));
        }
        buffer = cast_to_shape_of(&mut builder, buffer, tensor);
    }
    input.replace_all_uses(ir, buffer);
}

fn leave_slots(ir: &mut Ir, op: Op, slots: &[(Slot, Passing)], made: &mut Made) -> Result {
    let mut unused = Vec::new();
    for (slot, passing) in slots {
        let buffers: Vec<Value> =
            slot.sources.iter().map(|&(from, at)| from.operand(ir, at)).collect();
        let is_outside = |value: Value| {
            !value.block(ir).and_then(|it| it.parent(ir)).is_some_and(|it| op.contains(ir, it))
        };
        let only = match *passing {
            Passing::Init(index) => Some(op.operand(ir, index)),
            Passing::Merged => Some(buffers[0])
                .filter(|&it| buffers.iter().all(|&other| other == it) && is_outside(it)),
            Passing::Exclusive => None,
        };
        let ty = match (only, passing) {
            (Some(buffer), _) => buffer.ty(ir),
            (None, Passing::Merged) => common_type(ir, op, &buffers)?,
            (None, _) => slot.inputs[0].ty(ir),
        };
        for &(from, index) in &slot.sources {
            match only {
                Some(buffer) => from.set_operand(ir, index, buffer),
                None => fit_operand(&mut Bufferizer::before(ir, from, made), from, index, ty)?,
            }
        }
        for &input in &slot.inputs {
            input.replace_all_uses(ir, only.unwrap_or(input));
            input.set_type(ir, ty);
        }
        unused.extend(only.map(|_| slot));
    }
    if op.cast::<dyn RegionBranchOp>(ir).is_some_and(|op| op.passes_any_values(ir)) {
        erase_slots(ir, op, &unused);
    }
    Ok(())
}

/// A type to which each of `buffers`, which have one shape, can be cast.
pub(crate) fn common_type(ir: &Ir, op: Op, buffers: &[Value]) -> Result<Type> {
    let (first, mut types) = (buffers[0].ty(ir), buffers.iter().map(|buffer| buffer.ty(ir)));
    let common = if types.clone().all(|ty| ty == first) { first } else { strided_type(ir, first) };
    match types.find(|&ty| {
        ty != common && !(ty.is::<MemRefType>(ir) && CastOp::is_compatible(ir, ty, common))
    }) {
        None => Ok(common),
        Some(other) => {
            let (first, other) = (first.display(ir), other.display(ir));
            Err(op.error(ir, format!("gives a '{first}' or a '{other}', which no type covers")))
        }
    }
}
