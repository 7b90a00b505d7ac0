//! What functions do to their arguments, and how their signatures and calls change.

use std::collections::HashSet;

use xrcf_core::analysis::CallGraph;
use xrcf_core::attrs::DictionaryAttr;
use xrcf_core::ir::{OpMap, OpSet};
use xrcf_core::prelude::*;
use xrcf_core::types::{MemRefType, TensorType};
use xrcf_memref::{CopyOp, StoreOp};

use super::analysis::Analysis;
use super::{BoundaryLayout, OneShotBufferize};
use crate::bufferizer::{always_casts, dense_type, is_tensor, memref_of, strided_type};
use crate::interface::Relation;
use crate::{Access, Bufferizer, Contents};

/// What a caller has to know of a function's body.
#[derive(Clone, Default)]
pub(super) struct Summary {
    /// For each argument, whether its buffer may be written.
    writes: Vec<bool>,
    /// For each argument, whether a memref that is returned or stored may be its buffer.
    escapes: Vec<bool>,
    /// For each result, the argument whose buffer it is. Any other is a new buffer.
    same_as: Vec<Option<usize>>,
}

struct Function {
    /// For each argument, whether the body may write to it.
    is_writable: Vec<bool>,
    /// The types on buffers, with all results.
    signature: FunctionType,
    /// For each result, whether it was a tensor.
    tensor_results: Vec<bool>,
    /// Whether the results that are arguments can go, since all calls are known.
    drops_results: bool,
    is_recursive: bool,
    summary: Summary,
}

impl Function {
    fn is_dropped(&self, result: usize) -> bool {
        self.drops_results && self.summary.same_as[result].is_some()
    }

    fn result_type(&self, result: usize) -> Type {
        let argument = self.summary.same_as[result].filter(|_| self.drops_results);
        argument.map_or(self.signature.results[result], |argument| self.signature.inputs[argument])
    }
}

/// The functions whose signatures change, and their calls.
#[derive(Default)]
pub(super) struct Functions {
    /// Callees come before their callers.
    functions: OpMap<Function>,
    callees: OpMap<Op>,
    indirect_calls: OpSet,
    /// Those of them that may return or store a memref of an argument.
    keeping_calls: OpSet,
    layout: Option<BoundaryLayout>,
}

pub(super) fn mentions_tensors(cx: &Context, ty: Type) -> bool {
    let is_tensor_function = |function: &FunctionType| {
        function.inputs.iter().chain(&function.results).any(|&ty| mentions_tensors(cx, ty))
    };
    ty.is::<TensorType>(cx) || ty.get(cx).is_some_and(is_tensor_function)
}

fn argument_attr(ir: &Ir, function: Op, index: usize, name: &str) -> Option<Attribute> {
    let all = function.attr(ir, "arg_attrs")?.as_array(ir)?;
    all.get(index)?.get::<DictionaryAttr>(ir)?.get(ir, name)
}

impl Functions {
    pub fn new(ir: &Ir, root: Op, options: &OneShotBufferize) -> Self {
        if !options.bufferize_function_boundaries {
            return Self::default();
        }
        let mut this =
            Self { layout: Some(options.function_boundary_type_conversion), ..Self::default() };
        let graph = CallGraph::new(ir, root);
        for component in graph.components() {
            let is_recursive = graph.is_recursive(&component);
            for op in component {
                let Some(node) = graph.node(op) else { continue };
                if let Some(mut function) =
                    this.describe(ir, op, node.escapes, is_recursive, options)
                {
                    function.drops_results &=
                        node.callers.iter().all(|call| call.attr(ir, "res_attrs").is_none());
                    this.functions.insert(op, function);
                    this.callees.extend(node.callers.iter().map(|&call| (call, op)));
                }
            }
        }
        let is_indirect = |op: &Op| {
            op.cast::<dyn CallLike>(ir)
                .is_some_and(|it| matches!(it.call_target(ir), Callee::Value(_)))
        };
        this.indirect_calls = root.walk(ir).filter(is_indirect).collect();
        let is_memref = |ty: Type| ty.is::<MemRefType>(ir);
        let may_keep = |call: &Op| {
            call.result_types(ir).any(is_memref)
                || call
                    .operand_types(ir)
                    .any(|ty| is_memref(ty) && is_memref(ty.element_or_self(ir)))
        };
        this.keeping_calls = this.indirect_calls.iter().filter(may_keep).collect();
        this
    }

    fn describe(
        &self,
        ir: &Ir,
        op: Op,
        escapes: bool,
        is_recursive: bool,
        options: &OneShotBufferize,
    ) -> Option<Function> {
        let ty =
            op.attr(ir, "function_type")?.as_type(ir).filter(|&ty| mentions_tensors(ir, ty))?;
        let (old, has_body) = (ty.get::<FunctionType>(ir)?, !op.region(ir, 0).is_empty(ir));
        let mut signature = self.convert(ir, ty, false).get::<FunctionType>(ir)?.clone();
        let mut is_writable = Vec::new();
        for (index, input) in signature.inputs.iter_mut().enumerate() {
            let attr = |name: &str| argument_attr(ir, op, index, name);
            let layout = attr("bufferization.buffer_layout")
                .filter(|_| old.inputs[index].is::<TensorType>(ir));
            if layout.is_some() {
                *input = MemRefType { layout, ..memref_of(ir, *input).clone() }
                    .try_intern(ir)
                    .unwrap_or(*input);
            }
            let by_access =
                attr("bufferization.access").and_then(|it| Some(it.as_str(ir)?.contains("write")));
            let by_default = !(has_body && escapes && options.read_only_arguments);
            let is_allowed = attr("bufferization.writable").and_then(|it| it.as_bool(ir));
            is_writable.push(is_allowed.or(by_access).unwrap_or(by_default) && !is_recursive);
        }
        Some(Function {
            summary: Summary {
                writes: is_writable.clone(),
                escapes: vec![false; old.inputs.len()],
                same_as: vec![None; old.results.len()],
            },
            is_writable,
            signature,
            tensor_results: old.results.iter().map(|ty| ty.is::<TensorType>(ir)).collect(),
            drops_results: !escapes && op.attr(ir, "res_attrs").is_none(),
            is_recursive,
        })
    }

    /// The type that `ty` has in a signature.
    pub fn convert(&self, cx: &Context, ty: Type, is_argument: bool) -> Type {
        match (self.layout, ty.get::<FunctionType>(cx)) {
            (None, _) => ty,
            (_, Some(function)) => Type::function(
                cx,
                function.inputs.iter().map(|&ty| self.convert(cx, ty, true)),
                function.results.iter().map(|&ty| self.convert(cx, ty, false)),
            ),
            _ if !ty.is::<TensorType>(cx) => ty,
            (Some(BoundaryLayout::Dynamic), _) if is_argument => strided_type(cx, ty),
            _ => dense_type(cx, ty),
        }
    }

    pub fn callees_first(&self) -> impl Iterator<Item = Op> {
        self.functions.keys()
    }

    pub fn converts(&self, function: Op) -> bool {
        self.functions.contains_key(function)
    }

    pub fn is_call(&self, op: Op) -> bool {
        self.callees.contains_key(op) || self.indirect_calls.contains(op)
    }

    pub fn may_return_any_argument(&self, call: Op) -> bool {
        self.indirect_calls.contains(call)
    }

    fn callee(&self, call: Op) -> Option<&Function> {
        self.functions.get(*self.callees.get(call)?)
    }

    /// What `op` does to an operand, if it is a call.
    pub fn access(&self, ir: &Ir, op: Op, operand: usize) -> Option<Access> {
        let Some(Function { summary, .. }) = self.callee(op) else {
            let access = || Access {
                writes: true,
                escapes: self.keeping_calls.contains(op),
                ..Access::READ
            };
            return self.indirect_calls.contains(op).then(access);
        };
        let argument = operand.checked_sub(first_argument(ir, op))?;
        let result = summary.same_as.iter().position(|&it| it == Some(argument));
        let result = result.map(|result| (result, Relation::Same));
        let (writes, escapes) = (*summary.writes.get(argument)?, summary.escapes[argument]);
        Some(Access { writes, escapes, result, ..Access::READ })
    }

    pub fn finish(&mut self, function: Op, summary: Option<Summary>) {
        if let (Some(function), Some(summary)) = (self.functions.get_mut(function), summary) {
            function.summary = summary;
        }
    }

    /// For each result that `function` has on buffers, whether the caller is to free it.
    pub fn owned_results(&self, function: Op) -> Vec<bool> {
        let Some(function) = self.functions.get(function) else { return Vec::new() };
        let results = function.tensor_results.iter().enumerate();
        results.filter(|it| !function.is_dropped(it.0)).map(|it| *it.1).collect()
    }

    pub fn rewrite_signature(&self, ir: &mut Ir, op: Op) {
        let Some(function) = self.functions.get(op) else { return };
        let inputs = function.signature.inputs.iter().copied();
        if let Some(entry) = op.region(ir, 0).entry(ir) {
            for (argument, ty) in entry.arguments(ir).to_vec().into_iter().zip(inputs.clone()) {
                argument.set_type(ir, ty);
            }
        }
        let results = function.signature.results.iter().enumerate();
        let results = results.filter(|it| !function.is_dropped(it.0)).map(|it| *it.1);
        let ty = Attribute::of_type(ir, Type::function(ir, inputs, results));
        op.set_attr(ir, "function_type", ty);

        let Some(all) = op.attr(ir, "arg_attrs").and_then(|attr| attr.as_array(ir)) else { return };
        let others = |attrs: &Attribute| {
            let entries = attrs.get::<DictionaryAttr>(ir).map_or(&[][..], DictionaryAttr::entries);
            let kept = entries.iter().filter(|it| !it.0.as_str(ir).starts_with("bufferization."));
            DictionaryAttr::new(ir, kept.copied())
        };
        let all: Vec<DictionaryAttr> = all.iter().map(others).collect();
        if all.iter().all(DictionaryAttr::is_empty) {
            op.remove_attr(ir, "arg_attrs");
        } else {
            let all = Attribute::array(ir, all.into_iter().map(|attrs| attrs.intern(ir)));
            op.set_attr(ir, "arg_attrs", all);
        }
    }

    pub fn rewrite_return(&self, bufferizer: &mut Bufferizer<'_>, function: Op, op: Op) -> Result {
        let function = &self.functions[function];
        for index in (0..function.tensor_results.len()).filter(|&it| function.tensor_results[it]) {
            fit_operand(bufferizer, op, index, function.result_type(index))?;
        }
        op.erase_operands(bufferizer, |index| function.is_dropped(index));
        Ok(())
    }

    pub fn rewrite_call(&self, bufferizer: &mut Bufferizer<'_>, op: Op) -> Result {
        let (callee, first) = (self.callee(op), first_argument(bufferizer, op));
        let signature = match callee {
            Some(callee) => Some(&callee.signature),
            None => op.operand(bufferizer, 0).ty(bufferizer).get::<FunctionType>(bufferizer),
        };
        let Some(FunctionType { inputs, results }) = signature.cloned() else {
            return Err(op.error(bufferizer, "passes tensors to what has no function type"));
        };
        let given = op.operands(bufferizer)[first..].to_vec();
        let keeps_any = self.keeping_calls.contains(op);
        for (index, &ty) in inputs.iter().enumerate() {
            if given[index].ty(bufferizer) != ty {
                fit_operand(bufferizer, op, first + index, ty)?;
            }
            if callee.map_or(keeps_any, |callee| callee.summary.escapes[index]) {
                let buffer = op.operand(bufferizer, first + index);
                bufferizer.made.escaped.insert(buffer);
            }
        }
        bufferizer.set_point(InsertPoint::After(op));
        for (index, result) in op.results(bufferizer).to_vec().into_iter().enumerate() {
            if !is_tensor(bufferizer, result) {
                result.set_type(bufferizer, results[index]);
                continue;
            }
            result.set_type(bufferizer, results[index]);
            let same = callee.and_then(|callee| Some((callee, callee.summary.same_as[index]?)));
            if let Some((callee, argument)) = same {
                let (buffer, passed) = (given[argument], op.operand(bufferizer, first + argument));
                let was_copied = !always_casts(bufferizer, buffer.ty(bufferizer), inputs[argument]);
                if was_copied && callee.summary.writes[argument] {
                    CopyOp::create(bufferizer, (passed, buffer));
                }
                result.replace_all_uses(bufferizer, buffer);
            }
            if !callee.is_some_and(|callee| callee.is_dropped(index)) {
                bufferizer.made.owners.insert(result);
            }
        }
        op.erase_results(bufferizer, |index| callee.is_some_and(|callee| callee.is_dropped(index)));
        Ok(())
    }
}

fn first_argument(ir: &Ir, call: Op) -> usize {
    let arguments = call.cast::<dyn CallLike>(ir).map_or(&[][..], |call| call.call_arguments(ir));
    arguments.first().and_then(|first| call.operands(ir).element_offset(first)).unwrap_or_default()
}

/// Makes an operand a buffer of type `ty`.
pub(super) fn fit_operand(
    bufferizer: &mut Bufferizer<'_>,
    op: Op,
    index: usize,
    ty: Type,
) -> Result {
    let buffer = op.operand(bufferizer, index);
    let Some(fitted) = bufferizer.fit(buffer, ty) else {
        let (given, wanted) = (buffer.ty(bufferizer).display(bufferizer), ty.display(bufferizer));
        return Err(
            op.error(bufferizer, format!("needs a '{wanted}', which a '{given}' may not be"))
        );
    };
    op.set_operand(bufferizer, index, fitted);
    Ok(())
}

impl Analysis<'_> {
    pub fn define_arguments(&mut self, entry: Block) {
        let (ir, function) = (self.ir, self.functions.functions.get(self.unit));
        for (index, &argument) in entry.arguments(ir).iter().enumerate() {
            if is_tensor(ir, argument) {
                let is_writable = function.is_some_and(|function| function.is_writable[index]);
                let contents = if is_writable { Contents::Borrowed } else { Contents::ReadOnly };
                let place = self.buffers.fresh(contents, self.now);
                self.define(argument, place);
                self.argument_views.insert(place.view, (index, argument.ty(ir)));
            }
        }
    }

    fn arguments(&self) -> Vec<Value> {
        let entry = self.unit.region(self.ir, 0).entry(self.ir);
        entry.map_or(Vec::new(), |entry| entry.arguments(self.ir).to_vec())
    }

    pub fn return_from_function(&mut self, op: Op) {
        let ir = self.ir;
        let mut taken = HashSet::new();
        let same = |&value: &Value| {
            let view = self.place(value).view;
            let &(index, ty) = self.argument_views.get(&view).filter(|_| taken.insert(view))?;
            (is_tensor(ir, value) && ty == value.ty(ir)).then_some(index)
        };
        let same_as = op.operands(ir).iter().map(same).collect();
        self.returns.push((op, same_as));
    }

    /// Copies each returned tensor that is neither an argument nor in a new buffer of its own.
    pub fn summarize(&mut self) -> Option<Summary> {
        let (ir, function) = (self.ir, self.functions.functions.get(self.unit)?);
        let returns = std::mem::take(&mut self.returns);
        let same_as = (0..function.tensor_results.len()).map(|index| {
            let argument = returns.first()?.1[index].filter(|_| !function.is_recursive)?;
            returns.iter().all(|it| it.1[index] == Some(argument)).then_some(argument)
        });
        let same_as: Vec<Option<usize>> = same_as.collect();
        for (op, _) in returns {
            let mut taken = HashSet::new();
            for index in (0..same_as.len())
                .filter(|&it| function.tensor_results[it] && same_as[it].is_none())
            {
                let place = self.place(op.operand(ir, index));
                let class = self.buffers.class(place);
                if !(class.is_writable && class.since > 0 && taken.insert(self.buffers.id(place))) {
                    self.copy((op, index), true);
                }
            }
        }
        let mut results = function.signature.results.iter().zip(&function.tensor_results);
        let returns_memref =
            results.any(|(ty, &was_tensor)| !was_tensor && ty.is::<MemRefType>(ir));
        let stores_memref = self.unit.walk(ir).any(|op| {
            op.get::<StoreOp>(ir).is_some_and(|it| it.value(ir).ty(ir).is::<MemRefType>(ir))
                || self.functions.callee(op).is_some_and(|it| it.summary.escapes.contains(&true))
                || self.functions.keeping_calls.contains(op)
        });
        let uses = self.arguments().into_iter().map(|argument| {
            let place = self.place(argument);
            let class = self.buffers.class(place);
            (class.is_written, class.escapes && (returns_memref || stores_memref))
        });
        let (writes, escapes) = uses.unzip();
        (!self.unit.region(ir, 0).is_empty(ir)).then_some(Summary { writes, escapes, same_as })
    }
}
