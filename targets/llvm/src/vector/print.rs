//! `vector.print`, through the C library's `printf`.

use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;
use xrcf_llvm as llvm;
use xrcf_vector::PrintOp;

use crate::build::typed;
use crate::runtime::{address_of_library, address_of_text};
use crate::types::expect_native_floats;

pub(super) fn print(op: PrintOp, rewriter: &mut Rewriter) -> Result {
    expect_native_floats(*op, rewriter)?;
    let (mut format, mut arguments) = (String::new(), Vec::new());
    if let Some(text) = op.string(rewriter).map(|text| text.value) {
        format.push_str("%s");
        arguments.push(address_of_text(rewriter, "print_text", text));
    } else {
        if let Some(value) = op.source(rewriter) {
            let (conversion, value) = promote(rewriter, op, value)?;
            format.push_str(conversion);
            arguments.push(value);
        }
        format.push_str(op.punctuation(rewriter).text());
    }
    if !format.is_empty() {
        let inputs = vec![llvm::PointerType::default_type(rewriter)];
        let signature = llvm::FuncType { result: Type::I32, inputs, is_variadic: true };
        let (ty, format) = (signature.clone().intern(rewriter), rewriter.name(format));
        let printf = address_of_library(rewriter, "printf", signature);
        let format = address_of_text(rewriter, "print_format", format);
        let operands = [&[printf, format], &arguments[..]].concat();
        let call = llvm::CallOp::build().var_callee_type(ty).callee_operands(operands);
        call.res(Type::I32).insert(rewriter);
    }
    rewriter.erase_op(*op);
    Ok(())
}

/// The conversion of `printf` for a number, and the number in the 64 bits that this takes.
fn promote(rewriter: &mut Rewriter, op: PrintOp, value: Value) -> Result<(&'static str, Value)> {
    let (ty, original) = (value.ty(rewriter), rewriter.original_operand_type(0));
    super::expect_simple(rewriter, *op, !original.is::<VectorType>(rewriter))?;
    let width = ty.element_width(rewriter).unwrap_or(0);
    ensure!(width <= 64, op, rewriter, "cannot print a number of more than 64 bits");
    let is_unsigned = original.is_index()
        || width == 1
        || original.as_integer().is_some_and(|it| it.signedness == Signedness::Unsigned);
    type Cast = fn(&mut Builder, &[Value], Type) -> Value;
    let (conversion, wide, widen): (_, _, Cast) = match ty.as_float() {
        Some(_) => ("%g", Type::F64, typed::<llvm::FPExtOp>),
        None if is_unsigned => ("%llu", Type::I64, typed::<llvm::ZExtOp>),
        None => ("%lld", Type::I64, typed::<llvm::SExtOp>),
    };
    Ok((conversion, if ty == wide { value } else { widen(rewriter, &[value], wide) }))
}
