//! Calls and returns, by the C convention of the host.

use std::ops::Range;
use std::sync::Arc;

use cranelift_codegen::ir::{
    self as clif, AbiParam, ArgumentPurpose, InstBuilder, Signature, types,
};
use xrcf_core::attrs::DictionaryAttr;
use xrcf_core::prelude::*;
use xrcf_llvm::{self as llvm, CConv, TailCallKind};

use super::{Lane, Outcome, Parts, Translator, one};
use crate::compile::Closure;
use crate::error::Error;
use crate::layout::{Layout, Scalar, Shape};
use crate::symbols::Target;

/// The attribute `name` of a parameter or result, in the list `list` of a function or a call.
pub(crate) fn parameter_attr(
    ir: &Ir,
    op: Op,
    list: &str,
    index: usize,
    name: &str,
) -> Option<Attribute> {
    op.attr(ir, list)?.as_array(ir)?.get(index)?.get::<DictionaryAttr>(ir)?.get(ir, name)
}

/// How one argument or result is passed.
struct Passing {
    layout: Arc<Layout>,
    is_signed: bool,
    purpose: ArgumentPurpose,
}

/// The type in which C passes a scalar or a vector, where that is not how it is held.
fn register_type(layout: &Layout) -> Option<clif::Type> {
    match layout.shape {
        Shape::Scalar(ty) if ty.is_half() => Some(types::F16),
        Shape::Scalar(Scalar::Int(65..=128)) => Some(types::I128),
        Shape::Vector(count @ 2.., ty) => match (ty.width(), count * ty.width() as usize) {
            (_, 64) | (8 | 16, ..64) => Some(types::F64),
            (8 | 16 | 32, ..=128) if layout.packed().is_none() => Some(types::I64X2),
            _ => None,
        },
        _ => None,
    }
}

/// The parameters to rotate right, so that the last of them comes before an `i128` that goes on the
/// stack. C gives it the register that was too little for that, which Cranelift would leave empty.
fn overtaking(parameters: &[AbiParam]) -> Option<Range<usize>> {
    let is_integer = |it: &AbiParam| {
        it.value_type.is_int() && !matches!(it.purpose, ArgumentPurpose::StructArgument(_))
    };
    let (mut left, mut spilled) = (super::variadic::INTEGER_REGISTERS, None);
    for (index, parameter) in parameters.iter().enumerate().filter(|it| is_integer(it.1)) {
        match (parameter.value_type.bytes().div_ceil(8), left, spilled) {
            (1, _, Some(first)) => return Some(first..index + 1),
            (2, 1, _) => spilled = spilled.or(Some(index)),
            (needed, ..) => left = left.saturating_sub(needed),
        }
    }
    None
}

/// The scalars and vectors in a value of this layout.
fn leaves(layout: &Arc<Layout>, found: &mut Vec<Arc<Layout>>) {
    match layout.lanes() {
        Some(_) => found.push(layout.clone()),
        None => layout
            .members()
            .filter(|it| it.layout.size > 0)
            .for_each(|it| leaves(&it.layout, found)),
    }
}

impl Passing {
    fn leaves(&self) -> Vec<Arc<Layout>> {
        let mut found = Vec::new();
        leaves(&self.layout, &mut found);
        found
    }

    fn parameters(&self) -> Vec<AbiParam> {
        let types =
            |leaf: Arc<Layout>| register_type(&leaf).map_or(leaf.parts().to_vec(), |ty| vec![ty]);
        let parameter = |ty| match AbiParam::special(ty, self.purpose) {
            plain if !matches!(ty, types::I8 | types::I16 | types::I32) => plain,
            narrow if self.is_signed => narrow.sext(),
            narrow => narrow.uext(),
        };
        self.leaves().into_iter().flat_map(types).map(parameter).collect()
    }
}

impl Translator<'_> {
    /// `holders` are the call and the function, whichever are known.
    fn passing(&mut self, holders: &[Op], list: &str, index: usize, ty: Type) -> Outcome<Passing> {
        let ir = self.ir;
        let attr = |name| holders.iter().find_map(|&op| parameter_attr(ir, op, list, index, name));
        let is_system_v = self.is_x86_unix();
        let purpose = match attr("llvm.byval").and_then(|it| it.as_type(ir)) {
            Some(copied) => {
                let layout = self.layouts.of(ir, copied)?;
                let stated = attr("llvm.align").and_then(|it| it.as_i64(ir));
                if !is_system_v || layout.alignment > 8 || stated > Some(8) || layout.size > 1 << 24
                {
                    return Err("such an argument `byval`".to_owned());
                }
                ArgumentPurpose::StructArgument(layout.size.next_multiple_of(8) as u32)
            }
            None if attr("llvm.sret").is_some() && index == 0 => ArgumentPurpose::StructReturn,
            None => ArgumentPurpose::Normal,
        };
        Ok(Passing {
            layout: self.layouts.of_value(ir, ty)?,
            is_signed: attr("llvm.signext").is_some(),
            purpose,
        })
    }

    fn passings(
        &mut self,
        holders: &[Op],
        inputs: &[Type],
        results: &[Type],
    ) -> Outcome<[Vec<Passing>; 2]> {
        let mut list = |name, types: &[Type]| -> Outcome<Vec<_>> {
            types
                .iter()
                .enumerate()
                .map(|(index, &ty)| self.passing(holders, name, index, ty))
                .collect()
        };
        let (mut inputs, results) = (list("arg_attrs", inputs)?, list("res_attrs", results)?);
        if let Some(first) = inputs
            .first_mut()
            .filter(|it| it.purpose == ArgumentPurpose::StructReturn && !results.is_empty())
        {
            first.purpose = ArgumentPurpose::Normal;
        }
        Ok([inputs, results])
    }

    fn signature(&self, [inputs, results]: &[Vec<Passing>; 2]) -> Signature {
        let [params, returns] =
            [inputs, results].map(|it| it.iter().flat_map(Passing::parameters).collect());
        Signature { params, returns, call_conv: self.isa.default_call_conv() }
    }

    /// Puts the parameters in the order that gives each C's place for it, and returns those that it
    /// has rotated right.
    fn reorder(&self, signature: &mut Signature) -> Option<Range<usize>> {
        let range = overtaking(&signature.params).filter(|_| self.is_x86_unix())?;
        signature.params[range.clone()].rotate_right(1);
        Some(range)
    }

    /// Adds the registers that pass `parts` to `registers`.
    fn pass(
        &mut self,
        passing: &Passing,
        mut parts: &[clif::Value],
        registers: &mut Vec<clif::Value>,
    ) {
        for leaf in passing.leaves() {
            let own;
            (own, parts) = parts.split_at(leaf.parts().len());
            match (register_type(&leaf), &leaf.shape) {
                (Some(types::I128), _) => registers.push(self.b.ins().iconcat(own[0], own[1])),
                (Some(types::F16), _) => registers.push(self.cast_part(types::F16, own[0])),
                (Some(register), _) => {
                    let mut lanes = self.unpack(&leaf, own);
                    lanes.resize((register.bits() / lanes[0].width()) as usize, lanes[0].clone());
                    let words = self.repack(&lanes, register.bytes() as usize / 8, Scalar::Int(64));
                    registers.push(match &words[..] {
                        [low, high] => {
                            let both = self.b.ins().splat(register, low.low());
                            self.b.ins().insertlane(both, high.low(), 1)
                        }
                        _ => self.cast_part(register, words[0].low()),
                    });
                }
                (None, &Shape::Scalar(ty @ Scalar::Int(_))) => {
                    registers
                        .extend(&self.filled(&Lane { ty, parts: own.into() }, passing.is_signed));
                }
                (None, _) => registers.extend(own),
            }
        }
    }

    /// The parts that the next of `registers` pass.
    fn receive(
        &mut self,
        passing: &Passing,
        registers: &mut impl Iterator<Item = clif::Value>,
    ) -> Parts {
        let mut parts = Parts::new();
        for leaf in passing.leaves() {
            let passed = register_type(&leaf);
            let own: Parts =
                registers.by_ref().take(passed.map_or(leaf.parts().len(), |_| 1)).collect();
            parts.extend_from_slice(&match (passed, &leaf.shape) {
                (Some(types::I128), &Shape::Scalar(ty)) => {
                    let (low, high) = self.b.ins().isplit(own[0]);
                    self.wrap(ty.width(), [low, high][..].into()).parts
                }
                (Some(types::F16), _) => one(self.cast_part(types::I16, own[0])),
                (Some(register), &Shape::Vector(count, ty)) => {
                    let words = match register {
                        types::F64 => vec![self.cast_part(types::I64, own[0])],
                        _ => [0, 1].map(|at| self.b.ins().extractlane(own[0], at)).into(),
                    };
                    let words =
                        Vec::from_iter(words.into_iter().map(|it| Lane::new(Scalar::Int(64), it)));
                    let lanes = self.repack(&words, (register.bits() / ty.width()) as usize, ty);
                    self.pack(&leaf, &lanes[..count])
                }
                (_, &Shape::Scalar(Scalar::Int(width))) => self.wrap(width, own).parts,
                _ => own,
            });
        }
        parts
    }

    fn own_passings(&mut self, function: llvm::FuncOp) -> Outcome<[Vec<Passing>; 2]> {
        check_convention(function.cconv(self.ir))?;
        let ty = function.func_type(self.ir);
        self.passings(&[*function], &ty.inputs, ty.results(self.ir))
    }

    /// Gives the function its signature, and returns what is in the registers of its parameters.
    fn start(&mut self, signature: Signature) -> Vec<clif::Value> {
        let entry = self.b.current_block().expect("xrcf bug: a function has no block");
        self.b.func.signature = signature;
        self.b.append_block_params_for_function_params(entry);
        self.b.block_params(entry).to_vec()
    }

    /// Returns the arguments.
    pub(super) fn enter(&mut self, function: llvm::FuncOp) -> Outcome<Vec<Parts>> {
        let passings = self.own_passings(function)?;
        let mut signature = self.signature(&passings);
        let is_variadic = function.func_type(self.ir).is_variadic && self.is_x86_unix();
        let moved = self.reorder(&mut signature);
        let named = is_variadic.then(|| super::variadic::take_all_registers(&mut signature));
        let mut registers = self.start(signature);
        moved.into_iter().for_each(|range| registers[range].rotate_left(1));
        let mut registers = registers.into_iter();
        let arguments =
            passings[0].iter().map(|passing| self.receive(passing, &mut registers)).collect();
        self.variadic = named.map(|named| self.save_registers(named, registers.as_slice()));
        Ok(arguments)
    }

    pub(super) fn leave(&mut self, op: Op) -> Outcome {
        let (ir, mut registers) = (self.ir, Vec::new());
        let function = op.parent(ir).expect("misused API: a return is in no function");
        for &value in op.operands(ir) {
            let (passing, parts) =
                (self.passing(&[function], "res_attrs", 0, value.ty(ir))?, self.get(value)?);
            self.pass(&passing, &parts, &mut registers);
        }
        let bottom = self.bits(types::I64, 0);
        self.free_heap_frames(bottom);
        self.b.ins().return_(&registers);
        Ok(())
    }

    /// Defines `function` as a call of `closure`.
    pub fn host_stub(&mut self, function: llvm::FuncOp, closure: Closure) -> Result<(), Error> {
        let passings = self.own_passings(function);
        let passings = passings.map_err(|lack| Error::unsupported(self.ir, *function, lack))?;
        let mut signature = self.signature(&passings);
        let mut registers = self.start(signature.clone());
        signature
            .params
            .iter_mut()
            .for_each(|parameter| parameter.purpose = ArgumentPurpose::Normal);
        // Rust counts on its narrow integers being extended as their own types say.
        signature.params.insert(0, AbiParam::new(types::I64));
        for (parameter, is_signed) in signature.params[1..].iter_mut().zip(closure.signed) {
            if matches!(parameter.value_type, types::I8 | types::I16) {
                *parameter = if *is_signed { parameter.sext() } else { parameter.uext() };
            }
        }
        let [code, environment] =
            [closure.code, closure.environment].map(|it| self.bits(types::I64, it as u128));
        registers.insert(0, environment);
        let signature = self.b.import_signature(signature);
        let call = self.b.ins().call_indirect(signature, code, &registers);
        let results = self.b.inst_results(call).to_vec();
        self.b.ins().return_(&results);
        Ok(())
    }

    pub(super) fn call_target(
        &mut self,
        target: Target,
        signature: Signature,
        arguments: &[clif::Value],
    ) -> clif::Inst {
        let (colocated, signature) = (self.is_near(&target), self.b.import_signature(signature));
        let name = self.name(target);
        let callee = self.b.import_function(clif::ExtFuncData {
            name,
            signature,
            colocated,
            patchable: false,
        });
        self.b.ins().call(callee, arguments)
    }

    pub(super) fn call_library(
        &mut self,
        name: &str,
        arguments: &[clif::Value],
        results: &[clif::Type],
    ) -> Parts {
        let params =
            arguments.iter().map(|&argument| AbiParam::new(self.type_of(argument))).collect();
        let returns = results.iter().map(|&ty| AbiParam::new(ty)).collect();
        let signature = Signature { params, returns, call_conv: self.isa.default_call_conv() };
        let call = self.call_target(Target::Library(name.to_owned()), signature, arguments);
        self.b.inst_results(call).into()
    }

    /// The position of the symbol that `op` calls by name.
    fn callee(&self, op: llvm::CallOp) -> Option<usize> {
        self.symbols.position(op.callee(self.ir)?)
    }

    pub(super) fn returns_twice(&self, op: Op) -> bool {
        let ir = self.ir;
        let Some(callee) = op.get(ir).and_then(|call| self.callee(call)) else { return false };
        let symbol = &self.symbols.list[callee];
        let passthrough = symbol.op.get::<llvm::FuncOp>(ir).and_then(|it| it.passthrough(ir));
        symbol.name.ends_with("setjmp")
            || passthrough
                .is_some_and(|all| all.iter().any(|it| it.as_str(ir) == Some("returns_twice")))
    }

    pub(super) fn call(&mut self, op: llvm::CallOp) -> Outcome {
        let ir = self.ir;
        check_convention(op.cconv(ir))?;
        if op.tail_call_kind(ir) == TailCallKind::MustTail {
            return Err("`musttail`".to_owned());
        }
        let (callee, arguments) = (self.callee(op), op.arguments(ir));
        let holders: Vec<_> =
            [*op].into_iter().chain(callee.map(|it| self.symbols.list[it].op)).collect();
        let inputs: Vec<_> = arguments.iter().map(|argument| argument.ty(ir)).collect();
        let passings =
            self.passings(&holders, &inputs, &op.result_types(ir).collect::<Vec<_>>())?;
        let (mut signature, mut registers) = (self.signature(&passings), Vec::new());
        for (passing, &argument) in passings[0].iter().zip(arguments) {
            let parts = self.get(argument)?;
            self.pass(passing, &parts, &mut registers);
        }
        if let Some(range) = self.reorder(&mut signature) {
            registers[range].rotate_right(1);
        }

        let mut thunk = None;
        if let Some(ty) = op.var_callee_type(ir).and_then(|ty| ty.get::<llvm::FuncType>(ir)) {
            let named =
                passings[0].iter().take(ty.inputs.len()).map(|it| it.parameters().len()).sum();
            thunk = self.pass_unnamed(named, &mut signature, &mut registers)?;
        }
        let call = match (callee, &thunk) {
            (Some(symbol), None) => self.call_target(Target::Symbol(symbol), signature, &registers),
            _ => {
                let address = match op.callee(ir) {
                    Some(name) => self.address_of(name)?,
                    None => self.word(op.callee_operands(ir)[0])?,
                };
                if let Some(thunk) = thunk {
                    signature.params.push(AbiParam::new(types::I64));
                    registers.push(address);
                    self.call_target(thunk, signature, &registers)
                } else {
                    let signature = self.b.import_signature(signature);
                    self.b.ins().call_indirect(signature, address, &registers)
                }
            }
        };
        let mut registers = self.b.inst_results(call).to_vec().into_iter();
        for (passing, &result) in passings[1].iter().zip(op.results(ir)) {
            let parts = self.receive(passing, &mut registers);
            self.set(result, parts);
        }
        Ok(())
    }
}

/// The conventions other than C's that are allowed are for calls within a module, where any will do.
fn check_convention(convention: CConv) -> Outcome {
    match convention {
        CConv::C | CConv::Fast | CConv::Cold => Ok(()),
        other => Err(format!("the calling convention `{other}`")),
    }
}
