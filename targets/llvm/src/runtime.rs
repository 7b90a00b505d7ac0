//! Calls of functions that the program did not write: the C library's, and helpers of our own.

use xrcf_core::prelude::*;
use xrcf_llvm::{AddressOfOp, CallOp, FuncOp, FuncType, Linkage, PointerType, ReturnOp};

use crate::library;

pub(crate) fn call(
    builder: &mut Builder,
    callee: Option<Name>,
    operands: &[Value],
    result: Option<Type>,
) -> CallOp {
    CallOp::build().callee(callee).callee_operands(operands).res(result).insert(builder)
}

pub(crate) fn declare(builder: &mut Builder, name: Name, ty: Type) -> FuncOp {
    FuncOp::build().sym_name(name).function_type(ty).insert(builder)
}

/// Gives `function` its entry block, and returns a builder there with the arguments.
pub(crate) fn open_body<'a>(ir: &'a mut Ir, function: FuncOp) -> (Builder<'a>, Vec<Value>) {
    let (entry, location) = (function.body(ir).add_entry_block(ir), function.location(ir));
    let arguments = entry.arguments(ir).to_vec();
    let mut builder = Builder::at_end(ir, entry);
    builder.set_location(location);
    (builder, arguments)
}

fn type_for(ir: &Ir, arguments: &[Value], result: Option<Type>) -> FuncType {
    FuncType::new(ir, arguments.iter().map(|argument| argument.ty(ir)), result)
}

/// The address of the C function `name`, which is declared if the module does not have it.
pub(crate) fn address_of_library(rewriter: &mut Rewriter, name: &str, ty: FuncType) -> Value {
    let (name, ty, pointer) =
        (rewriter.name(name), ty.intern(rewriter), PointerType::default_type(rewriter));
    let address = AddressOfOp::build().global_name(library::unbound(rewriter)).res(pointer);
    let address = address.insert(rewriter);
    library::bind(rewriter, (*address, "global_name"), name, move |b| declare(b, name, ty));
    address.res(rewriter)
}

/// Calls the C function `name`, which is declared if the module does not have it. A function of
/// the module that has this name is renamed, or if it is public, makes the conversion fail.
pub(crate) fn call_library(
    rewriter: &mut Rewriter,
    name: &str,
    arguments: &[Value],
    result: Option<Type>,
) -> CallOp {
    let signature = type_for(rewriter, arguments, result);
    let ty = signature.clone().intern(rewriter);
    let declared = library::existing(rewriter, name).and_then(|op| op.get::<FuncOp>(rewriter));
    if declared.is_some_and(|function| function.function_type(rewriter) != ty) {
        // Programs declare C functions loosely, such as `puts` without its result.
        let operands = [&[address_of_library(rewriter, name, signature)], arguments].concat();
        return call(rewriter, None, &operands, result);
    }
    let (name, unbound) = (rewriter.name(name), library::unbound(rewriter));
    let call = call(rewriter, Some(unbound), arguments, result);
    library::bind(rewriter, (*call, "callee"), name, move |builder| declare(builder, name, ty));
    call
}

/// Calls the internal function `xrcf.{name}`. If it is not there yet, `body` fills it: that gets
/// the function's name and its arguments, and gives what it returns.
pub(crate) fn call_helper(
    rewriter: &mut Rewriter,
    name: &str,
    arguments: &[Value],
    result: Option<Type>,
    body: impl FnOnce(&mut Builder, Name, &[Value]) -> Option<Value> + Send + 'static,
) -> Result<CallOp> {
    let (name, ty) =
        (format!("xrcf.{name}"), type_for(rewriter, arguments, result).intern(rewriter));
    let is_helper =
        |op: Op, ir: &Ir| op.get::<FuncOp>(ir).is_some_and(|it| it.function_type(ir) == ty);
    if library::existing(rewriter, &name).is_some_and(|op| !is_helper(op, rewriter)) {
        let message = format!("it needs the name @{name}, which is taken");
        return Err(Diagnostic::error(rewriter, rewriter.location(), message));
    }
    let name = rewriter.name(name);
    rewriter.require_symbol(name, move |builder| {
        let function = declare(builder, name, ty);
        function.set_linkage(builder, Linkage::Internal);
        let (builder, arguments) = &mut open_body(builder, function);
        let result = body(builder, name, arguments);
        ReturnOp::build().arg(result).insert(builder);
        *function
    });
    Ok(call(rewriter, Some(name), arguments, result))
}

/// Calls a helper whose result has the type of its first argument. `body` computes that result,
/// and runs once for each type.
pub(crate) fn call_binary_helper(
    rewriter: &mut Rewriter,
    purpose: &str,
    arguments: [Value; 2],
    body: impl FnOnce(&mut Builder, Value, Value) -> Value + Send + 'static,
) -> Result<Value> {
    let ty = arguments[0].ty(rewriter);
    let name = format!("{purpose}.{}", ty.display(rewriter));
    let call = call_helper(rewriter, &name, &arguments, Some(ty), |builder, _, arguments| {
        Some(body(builder, arguments[0], arguments[1]))
    })?;
    Ok(call.result(rewriter, 0))
}

/// The address of a new global, called `name` or much like it, that holds `message` as a C string.
pub(crate) fn address_of_text(rewriter: &mut Rewriter, name: &'static str, message: Name) -> Value {
    let (pointer, wanted) = (PointerType::default_type(rewriter), rewriter.name(name));
    let text = AddressOfOp::build().global_name(wanted).res(pointer).insert(rewriter);
    rewriter.defer(move |ir, symbols| {
        let table = text.nearest_symbol_table(ir);
        let Some((table, top)) = table.and_then(|op| Some((op, op.region(ir, 0).entry(ir)?)))
        else {
            return Err(text.error(ir, "needs a symbol table around it, to hold the message"));
        };
        let bytes = [message.as_bytes(ir), b"\0"].concat();
        let ty = xrcf_llvm::ArrayType { len: bytes.len() as u64, element: Type::I8 }.intern(ir);
        let name = symbols.table(ir, table).unused_name(ir, name);
        let global = xrcf_llvm::GlobalOp::build()
            .sym_name(name)
            .global_type(ty)
            .linkage(xrcf_llvm::Linkage::Private)
            .is_constant(true)
            .value(Attribute::string(ir, bytes))
            .at(text.location(ir))
            .insert(&mut Builder::new(ir, InsertPoint::Start(top)));
        symbols.table(ir, table).insert(ir, *global);
        text.set_global_name(ir, name);
        Ok(())
    });
    text.res(rewriter)
}
