//! The patterns for `func`. LLVM's functions have at most one result, so several become a struct.

use xrcf_core::prelude::*;
use xrcf_func as func;
use xrcf_llvm as llvm;

use crate::arith::twin;
use crate::build::{adopt_attrs, rename, rename_with_attrs, typed, verify_later};
use crate::runtime;

pub(crate) fn patterns(conversion: &mut Conversion) {
    conversion
        .add(function)
        .add(leave)
        .add(|op: func::CallOp, rewriter| call(*op, rewriter, Some(op.callee(rewriter))))
        .add(|op: func::CallIndirectOp, rewriter| call(*op, rewriter, None))
        .add(|op: func::ConstantOp, rewriter| {
            let name = op.value(rewriter);
            rename::<llvm::AddressOfOp>(rewriter, *op).set_global_name(rewriter, name);
        });
}

/// The one type that holds `results`.
fn packed(cx: &Context, results: &[Type]) -> Option<Type> {
    match results {
        [] | [_] => results.first().copied(),
        _ => Some(llvm::StructType::literal(results.iter().copied()).intern(cx)),
    }
}

fn function(op: func::FuncOp, rewriter: &mut Rewriter) -> Result {
    let convert = |types: &[Type]| -> Result<Vec<Type>> {
        let one = |ty: &Type| {
            rewriter.type_converter().convert(rewriter, *ty).ok_or_else(|| {
                op.error(
                    rewriter,
                    format_args!("the type '{}' cannot be converted", ty.display(rewriter)),
                )
            })
        };
        types.iter().map(one).collect()
    };
    let (inputs, results) = op.signature(rewriter);
    let (inputs, results) = (convert(inputs)?, convert(results)?);
    let mut ty = llvm::FuncType::new(rewriter, inputs, packed(rewriter, &results));
    let body = op.body(rewriter);
    rewriter.convert_region_arguments(body)?;

    let linkage = op.remove_attr(rewriter, "llvm.linkage");
    let varargs = op.remove_attr(rewriter, "func.varargs");
    ty.is_variadic = varargs.is_some_and(|it| it.as_bool(rewriter) == Some(true));
    let has_attrs = op.arg_attrs(rewriter).or(op.res_attrs(rewriter)).is_some();
    let (new, ty) = (rename_with_attrs::<llvm::FuncOp>(rewriter, *op), ty.intern(rewriter));
    new.set_function_type(rewriter, ty);
    if results.len() > 1 {
        new.remove_attr(rewriter, "res_attrs");
    }
    if let Some(linkage) = linkage {
        new.set_attr(rewriter, "linkage", linkage);
    }
    if has_attrs || linkage.is_some() {
        verify_later(rewriter, *new);
    }
    if new.remove_attr(rewriter, "llvm.emit_c_interface").is_some() {
        crate::c_interface::add(rewriter, new);
    }
    Ok(())
}

fn leave(op: func::ReturnOp, rewriter: &mut Rewriter) {
    if let values @ [_, _, ..] = op.values(rewriter) {
        let values = values.to_vec();
        let ty = llvm::StructType::literal(op.operand_types(rewriter)).intern(rewriter);
        let mut all = typed::<llvm::PoisonOp>(rewriter, &[], ty);
        for (value, index) in values.into_iter().zip(0..) {
            let insertion = llvm::InsertValueOp::build().container(all).value(value);
            all = insertion.position([index]).insert(rewriter).res(rewriter);
        }
        op.set_operands(rewriter, &[all]);
    }
    twin::<_, llvm::ReturnOp>(op, rewriter);
}

fn call(op: Op, rewriter: &mut Rewriter, callee: Option<Name>) {
    let (operands, results): (_, Vec<Type>) =
        (op.operands(rewriter).to_vec(), op.result_types(rewriter).collect());
    let result = packed(rewriter, &results);
    let new = runtime::call(rewriter, callee, &operands, result);
    let kept = ["arg_attrs", "no_inline", "res_attrs"];
    for name in &kept[..if results.len() > 1 { 2 } else { 3 }] {
        if let Some(value) = op.attr(rewriter, name) {
            new.set_attr(rewriter, name, value);
        }
    }
    adopt_attrs(rewriter, op, *new);
    let function = op.attr(rewriter, "callee").and_then(|name| rewriter.lookup_symbol(name));
    if let Some(function) = function.and_then(|it| it.get::<llvm::FuncOp>(rewriter))
        && function.func_type(rewriter).is_variadic
    {
        let ty = function.function_type(rewriter);
        new.set_var_callee_type(rewriter, ty);
    }

    if results.len() <= 1 {
        return rewriter.replace_op_with(op, *new);
    }
    let all = new.result(rewriter, 0);
    let field = |index| {
        llvm::ExtractValueOp::build()
            .container(all)
            .position([index])
            .insert(rewriter)
            .res(rewriter)
    };
    let fields: Vec<Value> = (0..results.len() as i64).map(field).collect();
    rewriter.replace_op(op, &fields);
}
