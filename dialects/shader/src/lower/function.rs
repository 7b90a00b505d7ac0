//! Lowers one function.

use xrcf_core::ir::ValueMap;
use xrcf_core::prelude::*;
use xrcf_func as func;

use super::LowerShader;
use super::control::{Exits, Task};
use super::emit::{Emitter, lane_type};
use super::memory::Place;
use crate::StateLayout;
use crate::calc::Lane;
use crate::ops::{CallOp, FuncOp};
use crate::types::{Element, RefType, component_count, components};

pub struct Lowering<'a> {
    pub emit: Emitter<'a>,
    pub layout: &'a StateLayout,
    pub state: Value,
    /// Where the function's result goes.
    pub result: Option<Place>,
    /// The pixels that are running.
    pub active: Lane,
    /// Hands the pixels that reach the end of a region to the code after it.
    pub survivors: Place,
    pub exits: Exits,
    pub values: ValueMap<Vec<Lane>>,
    pub places: ValueMap<Place>,
    /// The regions that have their place and are yet to be filled, which spares a recursion.
    pub tasks: Vec<Task>,
}

/// Puts the lowered form of `function` before it, and says how many slots that has on the stack.
pub fn lower(ir: &mut Ir, function: FuncOp, layout: &StateLayout) -> Result<usize> {
    let pointer = xrcf_llvm::PointerType::default_type(ir);
    let mut inputs = vec![pointer, lane_type(ir, Element::Bool)];
    inputs.extend(function.result_type(ir).map(|_| pointer));
    for &ty in function.parameter_types(ir) {
        inputs.extend(ty.is::<RefType>(ir).then_some(pointer));
        inputs.extend(components(ir, ty).into_iter().map(|element| lane_type(ir, element)));
    }
    let source = function.body(ir).entry(ir);
    let visibility =
        if source.is_some() { function.sym_visibility(ir) } else { Some(Visibility::Private) };
    let name = LowerShader::function_name(function.sym_name(ir).as_str(ir));
    let lowered = func::FuncOp::build().sym_name(&*name).sym_visibility(visibility);
    let lowered = lowered.function_type(Type::function(ir, inputs, []));
    let mut builder = Builder::before(ir, *function);
    let lowered = lowered.insert(&mut builder);
    let Some(source) = source else { return Ok(0) };

    let entry = lowered.body(&builder).add_entry_block(&mut builder);
    builder.set_point(InsertPoint::End(entry));
    // It only marks a point, and is erased at the end.
    let prologue_end = func::ReturnOp::build().insert(&mut builder);
    let end = func::ReturnOp::build().insert(&mut builder);
    let mut arguments = entry.arguments(&builder).to_vec().into_iter();
    let mut next = || arguments.next().expect("xrcf bug: a parameter has no argument");
    let mut emit = Emitter::new(builder, *prologue_end);
    let (state, active) = (next(), emit.lane(next(), Element::Bool));
    let result = function.result_type(&emit.builder).map(|_| Place::new(next(), 0));
    let (mut values, mut places) = (ValueMap::new(), ValueMap::new());
    for parameter in source.arguments(&emit.builder).to_vec() {
        let ty = parameter.ty(&emit.builder);
        if ty.is::<RefType>(&emit.builder) {
            places.insert(parameter, Place::new(next(), 0));
        } else {
            let elements = components(&emit.builder, ty).into_iter();
            values.insert(parameter, elements.map(|element| emit.lane(next(), element)).collect());
        }
    }
    let (survivors, exits) = (emit.allocate(1), Exits::default());
    let tasks =
        vec![Task { source, end: *end, active, exits: exits.clone(), result: result.clone() }];
    let mut lowering =
        Lowering { emit, layout, state, result, active, survivors, exits, values, places, tasks };
    while let Some(task) = lowering.tasks.pop() {
        lowering.fill(task)?;
    }
    prologue_end.erase(&mut lowering.emit.builder);
    Ok(lowering.emit.slots)
}

impl Lowering<'_> {
    pub fn ir(&self) -> &Ir {
        &self.emit.builder
    }

    /// Slots for the result of `op`, if it has one.
    pub fn allocate_result(&mut self, op: Op) -> Option<Place> {
        let ty = op.result_types(self.ir()).next()?;
        Some(self.emit.allocate(component_count(self.ir(), ty) as usize))
    }

    /// Takes the result of `op` from the slots that [`Self::allocate_result`] gave.
    pub fn load_result(&mut self, op: Op, place: Option<Place>) {
        let Some(place) = place else { return };
        let result = op.result(self.ir(), 0);
        let lanes = self.emit.load(&place, &components(self.ir(), result.ty(self.ir())));
        self.values.insert(result, lanes);
    }

    pub fn call(&mut self, call: CallOp) {
        let result = self.allocate_result(*call);
        let mut arguments = vec![self.state, self.emit.value(self.active)];
        arguments.extend(result.as_ref().map(|place| place.base));
        for argument in call.arguments(self.ir()).to_vec() {
            match self.places.get(argument) {
                Some(variable) => arguments.push(variable.base),
                None => arguments
                    .extend(self.values[argument].iter().map(|&lane| self.emit.value(lane))),
            }
        }
        let callee = LowerShader::function_name(call.callee(self.ir()).as_str(self.ir()));
        func::CallOp::build().callee(&*callee).arguments(arguments).insert(&mut self.emit.builder);
        self.load_result(*call, result);
    }
}
