//! Calls of functions that the program did not write: the C library's, and helpers of our own.

use xrcf_core::attrs::SymbolRefAttr;
use xrcf_core::prelude::*;
use xrcf_llvm::{AddressOfOp, CallOp, FuncOp, FuncType, Linkage, PointerType, ReturnOp};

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

/// Makes sure that the module will have a function `name`, and says whether it is of type `ty`. If
/// the module has none, one is declared and given to `complete`.
fn require(
    rewriter: &mut Rewriter,
    name: Name,
    ty: FuncType,
    complete: impl FnOnce(&mut Ir, FuncOp) + Send + 'static,
) -> Result<bool> {
    let (reference, ty) = (SymbolRefAttr::flat(name).intern(rewriter), ty.intern(rewriter));
    let Some(existing) = rewriter.lookup_symbol(reference) else {
        rewriter.require_symbol(name, move |builder| {
            let function = declare(builder, name, ty);
            complete(builder, function);
            *function
        });
        return Ok(true);
    };
    let Some(function) = existing.get::<FuncOp>(rewriter) else {
        let (name, kind) = (name.as_str(rewriter), existing.name(rewriter));
        let message = format!("it has to call @{name}, which is a '{kind}' and no 'llvm.func'");
        return Err(Diagnostic::error(rewriter, rewriter.location(), message));
    };
    Ok(function.function_type(rewriter) == ty)
}

fn type_for(ir: &Ir, arguments: &[Value], result: Option<Type>) -> FuncType {
    FuncType::new(ir, arguments.iter().map(|argument| argument.ty(ir)), result)
}

fn address_of(builder: &mut Builder, name: Name) -> Value {
    let pointer = PointerType::default_type(builder);
    AddressOfOp::build().global_name(name).res(pointer).insert(builder).res(builder)
}

/// The address of the C function `name`, which is declared if the module does not have it.
pub(crate) fn address_of_library(
    rewriter: &mut Rewriter,
    name: &str,
    ty: FuncType,
) -> Result<Value> {
    let name = rewriter.name(name);
    require(rewriter, name, ty, |_, _| {}).map(|_| address_of(rewriter, name))
}

/// Calls the C function `name`, which is declared if the module does not have it.
pub(crate) fn call_library(
    rewriter: &mut Rewriter,
    name: &str,
    arguments: &[Value],
    result: Option<Type>,
) -> Result<CallOp> {
    let (name, ty) = (rewriter.name(name), type_for(rewriter, arguments, result));
    if require(rewriter, name, ty, |_, _| {})? {
        return Ok(call(rewriter, Some(name), arguments, result));
    }
    // Programs declare C functions loosely, such as `puts` without its result.
    let operands = [&[address_of(rewriter, name)], arguments].concat();
    Ok(call(rewriter, None, &operands, result))
}

/// Calls a helper whose result has the type of its first argument. `body` computes that result,
/// and runs once for each type.
pub(crate) fn call_helper(
    rewriter: &mut Rewriter,
    purpose: &str,
    arguments: [Value; 2],
    body: impl FnOnce(&mut Builder, Value, Value) -> Value + Send + 'static,
) -> Result<Value> {
    let result = arguments[0].ty(rewriter);
    let name = rewriter.name(format!("xrcf.{purpose}.{}", result.display(rewriter)));
    let ty = type_for(rewriter, &arguments, Some(result));
    let fits = require(rewriter, name, ty, |ir, function| {
        function.set_linkage(ir, Linkage::Internal);
        let (builder, arguments) = &mut open_body(ir, function);
        let result = body(builder, arguments[0], arguments[1]);
        ReturnOp::build().arg(result).insert(builder);
    })?;
    if !fits {
        let message = format!("it needs the name @{}, which is taken", name.as_str(rewriter));
        return Err(Diagnostic::error(rewriter, rewriter.location(), message));
    }
    Ok(call(rewriter, Some(name), &arguments, Some(result)).result(rewriter, 0))
}
