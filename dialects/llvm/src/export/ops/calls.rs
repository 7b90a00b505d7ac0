//! Calls of functions, intrinsics and assembly, and debug records.

use xrcf_core::attrs::DictionaryAttr;
use xrcf_core::prelude::*;

use super::arithmetic::fastmath_for;
use super::{Keyword, emit};
use crate::DataLayout;
use crate::export::attributes::{Attachments, Behavior, Parameter, alignment};
use crate::export::nodes::{Record, Request};
use crate::export::pieces::{Raw, With};
use crate::export::types::{Returned, address_space};
use crate::export::{
    Emitter, ExportOp, Global, Label, List, Literal, Metadata, Piece, Quoted, WithType, signatures,
};
use crate::metadata::DiExpressionAttr;
use crate::*;

/// The intrinsics that take any number of arguments, and how many come before those.
const VARIADIC_INTRINSICS: [(&str, usize); 12] = [
    ("llvm.coro.end.async", 2),
    ("llvm.coro.end.results", 0),
    ("llvm.coro.suspend.async", 3),
    ("llvm.coro.suspend.retcon", 0),
    ("llvm.experimental.deoptimize", 0),
    ("llvm.experimental.gc.statepoint", 5),
    ("llvm.experimental.guard", 1),
    ("llvm.experimental.patchpoint", 4),
    ("llvm.experimental.stackmap", 2),
    ("llvm.fake.use", 0),
    ("llvm.icall.branch.funnel", 0),
    ("llvm.localescape", 0),
];

exports! { ExportOp::export in register:
    CallOp => |op, ir, out| {
        let kind = op.tail_call_kind(ir);
        let call = Call {
            op: *op,
            convention: op.cconv(ir),
            callee: op.callee(ir),
            variadic_type: op.var_callee_type(ir),
            operands: op.callee_operands(ir),
            lists: [op.attr(ir, "arg_attrs"), op.attr(ir, "res_attrs")],
            forwards_varargs: kind == TailCallKind::MustTail && is_in_variadic_function(out),
        };
        let flags = fastmath_for(ir, *op, op.fastmath_flags(ir));
        emit(out, *op, (kind, "call", flags, call, Attachments(",", *op)))
    };
    InvokeOp => |op, ir, out| {
        let call = Call {
            op: *op,
            convention: op.cconv(ir),
            callee: op.callee(ir),
            variadic_type: invoked_type(out, op)?,
            operands: op.callee_operands(ir),
            lists: [op.attr(ir, "arg_attrs"), op.attr(ir, "res_attrs")],
            forwards_varargs: false,
        };
        let labels = (" to ", Label(0), " unwind ", Label(1));
        emit(out, *op, ("invoke", call, labels, Attachments(",", *op)))
    };
    CallIntrinsicOp => |op, ir, out| {
        let (name, values) = (op.intrin(ir), op.args(ir));
        let flags = fastmath_for(ir, *op, op.fastmath_flags(ir));
        if out.module.symbols.contains_key(&name) {
            let types: Vec<Type> = values.iter().map(|value| value.ty(ir)).collect();
            out.check_intrinsic(name.as_bytes(ir), op.result_types(ir).next(), &types);
        }
        let is_named = |entry: &&(&str, usize)| name.as_str(ir).starts_with(entry.0);
        let inputs = VARIADIC_INTRINSICS.iter().find(is_named).map(|&(_, count)| {
            let types = values.iter().take(count).map(|value| (value.ty(ir), ", "));
            (" (", With(|out| types.for_each(|ty| ty.write_to(out))), "...)")
        });
        // Some arguments have to be constants, and only LLVM knows which.
        let numbers = values.iter().map(|&value| out.fold_if_simple(value));
        let numbers: Vec<_> = numbers.collect::<Result<_>>()?;
        let lists = op.attr(ir, "arg_attrs");
        let arguments = values.iter().zip(&numbers).enumerate().map(|(index, (&value, number))| {
            let text = (number.as_deref().map(Raw), number.is_none().then_some(value));
            (value.ty(ir), Parameter::at(ir, lists, index), " ", text)
        });
        // LLVM declares an intrinsic by itself, and knows which types go in its name.
        let start = ("call", flags, result(ir, *op, op.attr(ir, "res_attrs")), inputs, " ", Global(name));
        emit(out, *op, (start, "(", List(arguments), ")", bundles(*op)))
    };
    InlineAsmOp => |op, ir, out| {
        let options = (
            op.has_side_effects(ir).then_some(" sideeffect"),
            op.is_align_stack(ir).then_some(" alignstack"),
            (op.asm_dialect(ir) == Some(AsmDialect::Intel)).then_some(" inteldialect"),
        );
        let code = (" ", Quoted(op.asm_string(ir)), ", ", Quoted(op.constraints(ir)));
        let lists = op.attr(ir, "operand_attrs");
        let pointee = |index| {
            let attrs = Parameter::at(ir, lists, index).0?.get::<DictionaryAttr>(ir)?;
            attrs.get(ir, "elementtype")?.as_type(ir)
        };
        crate::export::checks::constraints(ir, op, |index| pointee(index).is_some())?;
        let operands = (*op).operands(ir).iter().enumerate().map(|(index, &value)| {
            (value.ty(ir), pointee(index).map(|ty| (" elementtype(", ty, ")")), " ", value)
        });
        let start = (op.tail_call_kind(ir), "call", result(ir, *op, None), " asm", options, code);
        emit(out, *op, (start, "(", List(operands), ")"))
    };
    DbgDeclareOp => |op, _, out| variable_record(out, *op, "#dbg_declare(");
    DbgValueOp => |op, _, out| variable_record(out, *op, "#dbg_value(");
    DbgLabelOp => |op, ir, out| record(out, "#dbg_label(", op.attr(ir, "label").into_iter().collect());
}

/// The type of the callee, if that is variadic. Unlike a call, an invoke need not state it, and
/// has not been verified against its callee.
fn invoked_type(out: &Emitter<'_>, op: InvokeOp) -> Result<Option<Type>> {
    let (ir, stated) = (out.ir, op.var_callee_type(out.ir));
    let Some(name) = op.callee(ir) else { return Ok(stated) };
    let missing = || op.error(ir, format_args!("calls @{}, which is not defined", name.as_str(ir)));
    let function = out.module.symbols.get(&name).ok_or_else(missing)?.get::<FuncOp>(ir);
    let variadic = function.filter(|function| function.func_type(ir).is_variadic);
    Ok(stated.or(variadic.map(|function| function.function_type(ir))))
}

fn is_in_variadic_function(out: &Emitter<'_>) -> bool {
    let function = out.body.function.and_then(|op| op.get::<FuncOp>(out.ir));
    function.is_some_and(|function| function.func_type(out.ir).is_variadic)
}

impl Piece for TailCallKind {
    fn write_to(self, out: &mut Emitter<'_>) {
        out.write((self != Self::None).then_some((Keyword(self), " ")));
    }
}

impl Piece for CConv {
    fn write_to(self, out: &mut Emitter<'_>) {
        match self as u64 {
            0 => out,
            8..=9 => out.write((" ", Keyword(self))),
            number => out.write((" cc ", number)),
        };
    }
}

/// What `call` and `invoke` have in common, from the calling convention to the bundles.
struct Call<'a> {
    op: Op,
    convention: CConv,
    callee: Option<Name>,
    variadic_type: Option<Type>,
    operands: &'a [Value],
    /// The attributes of the arguments and of the result.
    lists: [Option<Attribute>; 2],
    forwards_varargs: bool,
}

impl Piece for Call<'_> {
    fn write_to(self, out: &mut Emitter<'_>) {
        let ir = out.ir;
        let (pointer, values) = match (self.callee, self.operands) {
            (None, [pointer, values @ ..]) => (Some(*pointer), values),
            (_, values) => (None, values),
        };
        // Unless it is told, LLVM expects the pointer to be in the address space of programs.
        let space = pointer.map(|pointer| address_space(ir, pointer.ty(ir)));
        let space = space.filter(|&space| space != 0 || out.module.program_space != 0);
        let ty = self.variadic_type.or_else(|| self.op.result_types(ir).next());
        out.write((self.convention, Parameter::at(ir, self.lists[1], 0)))
            .write((space.map(|space| (" addrspace(", space, ")")), " ", Returned(ty), " "))
            .write((self.callee.map(Global), pointer, "(", arguments(ir, values, self.lists[0])))
            .write(self.forwards_varargs.then_some(if values.is_empty() { "..." } else { ", ..." }))
            .write((")", Behavior(self.op), bundles(self.op)));
    }
}

/// The attributes and the type of the result, after a space.
fn result(ir: &Ir, op: Op, lists: Option<Attribute>) -> impl Piece + use<> {
    (Parameter::at(ir, lists, 0), " ", Returned(op.result_types(ir).next()))
}

fn arguments(ir: &Ir, values: &[Value], lists: Option<Attribute>) -> impl Piece {
    let argument = move |(index, &value): (usize, &Value)| {
        (value.ty(ir), Parameter::at(ir, lists, index), " ", value)
    };
    List(values.iter().enumerate().map(argument))
}

fn bundles(op: Op) -> impl Piece {
    With(move |out| {
        let ir = out.ir;
        let all = op.cast::<dyn OperandBundles>(ir).map(|op| op.bundles(ir)).unwrap_or_default();
        let each = all.iter().map(|&(tag, values)| {
            (Quoted(tag), "(", List(values.iter().copied().map(WithType)), ")")
        });
        out.write((!all.is_empty()).then_some((" [ ", List(each), " ]")));
    })
}

fn variable_record(out: &mut Emitter<'_>, op: Op, start: &str) -> Result {
    let ir = out.ir;
    let expression = op.attr(ir, "locationExpr");
    let expression = expression.unwrap_or_else(|| DiExpressionAttr::default().intern(ir));
    let nodes = op.attr(ir, "varInfo").into_iter().chain([expression]).collect();
    record(out, (start, WithType(op.operand(ir, 0)), ", "), nodes)
}

fn record(out: &mut Emitter<'_>, start: impl Piece, nodes: Vec<Attribute>) -> Result {
    let start = out.render(("    ", start));
    out.request(Request::Record(Box::new(Record { start, nodes })));
    Ok(())
}

/// Whether the last of `operands` is an `alloca` or poison, behind a few casts that do nothing.
fn is_stack_slot(ir: &Ir, operands: &[Value]) -> bool {
    let source = |value: &Value| value.defined_by::<BitcastOp>(ir).map(|cast| cast.arg(ir));
    let origin = std::iter::successors(operands.last().copied(), source).take(256).last();
    let origin = origin.and_then(|value| value.defining_op(ir));
    origin.is_some_and(|op| op.is::<AllocaOp>(ir) || op.is::<PoisonOp>(ir))
}

fn is_thread_local(out: &Emitter<'_>, address: Value) -> bool {
    let ir = out.ir;
    let name = address.defined_by::<AddressOfOp>(ir).map(|op| op.global_name(ir));
    let global = name.and_then(|name| out.module.symbol(name.as_bytes(ir)));
    global.is_some_and(|op| op.attr(ir, "thread_local_").is_some())
}

impl Emitter<'_> {
    pub(in crate::export) fn call_intrinsic(&mut self, op: Op, call: &IntrinsicCall) {
        use IntrinsicArgument::{Aligned, AlignedFor, Constant, Poison, Scope, Text};
        let (ir, layout) = (self.ir, &self.module.layout);
        let ty = |argument| signatures::argument_type(ir, argument);
        if call.name.starts_with("lifetime.") && !is_stack_slot(ir, op.operands(ir)) {
            self.fail("needs the result of an `llvm.alloca`; LLVM tracks no other memory");
        }
        let flags = op.attr(ir, "fastmathFlags").and_then(|attr| attr.get::<FastMathFlags>(ir));
        let flags = flags.and_then(|&flags| fastmath_for(ir, op, flags));
        let (returned, inputs) = (op.result_types(ir).next(), call.arguments.iter().map(ty));
        if !signatures::fits(ir, &call.name, &call.overloads, returned, inputs.clone()) {
            self.fail(format_args!("has types that LLVM's `llvm.{}` does not take", call.name));
        } else if let Some(rule) = signatures::unmet_rule(ir, op, &call.name, &self.module.layout) {
            self.fail(format_args!("needs {rule}"));
        } else if call.name == "va_start" && !is_in_variadic_function(self) {
            self.fail("is in a function that is not variadic");
        } else if call.name == "threadlocal.address" && !is_thread_local(self, op.operand(ir, 0)) {
            self.fail("needs the `llvm.mlir.addressof` of a `thread_local` global");
        }
        self.start(op)
            .write(("call", flags, result(ir, op, op.attr(ir, "res_attrs")), " "))
            .callee(("llvm.", &*call.name), &call.overloads, returned, inputs)
            .write("(");
        let lists = op.attr(ir, "arg_attrs");
        for (index, argument) in call.arguments.iter().enumerate() {
            let attributes = Parameter::at(ir, lists, index);
            self.write(((index > 0).then_some(", "), ty(argument), attributes, " "));
            let aligned = |value: Value, bytes: i64| {
                (alignment("", Some(bytes)), (bytes != 0).then_some(" "), value)
            };
            match *argument {
                IntrinsicArgument::Value(value) => self.write(value),
                Aligned(value, bytes) => self.write(aligned(value, bytes)),
                AlignedFor(value, element) => {
                    let bytes = DataLayout::in_llvm(ir, layout).alignment(element).unwrap_or(1);
                    self.write(aligned(value, bytes.cast_signed()))
                }
                Constant(attr) => self.write(Literal(attr, ty(argument))),
                Poison(_) => self.write("poison"),
                Text(text) => self.write(("!", Quoted(text.as_bytes()))),
                Scope(scope) => self.write(Metadata(Attribute::array(ir, [scope]))),
            };
        }
        let is_constrained = call.name.starts_with("experimental.constrained.");
        self.write((")", is_constrained.then_some(" strictfp"), bundles(op), Attachments(",", op)));
    }
}
