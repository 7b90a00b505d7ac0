//! Lowers `printf` to a call. The format goes into a global, byte for byte.

use xrcf_arith::{ExtFOp, ExtSIOp, ExtUIOp, IndexCastOp};
use xrcf_core::prelude::*;
use xrcf_llvm::{AddressOfOp, ArrayType, CallOp, FuncOp, FuncType, GlobalOp, Linkage, PointerType};
use xrcf_to_llvm::LowerToLlvm;

use crate::{Experimental, PrintfOp};

/// Lowers the `experimental` dialect to `llvm` and `arith`.
#[pass(name = "convert-experimental-to-mlir", dialects(Experimental))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertExperimentalToMlir;

impl Pass for ConvertExperimentalToMlir {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let mut conversion = Conversion::new();
        Experimental.add_patterns(&mut conversion);
        conversion.apply(ir, op)
    }
}

impl LowerToLlvm for Experimental {
    fn add_patterns(&self, conversion: &mut Conversion) {
        conversion.illegal_dialect::<Self>().add(printf);
    }
}

fn printf(op: PrintfOp, rewriter: &mut Rewriter<'_>) {
    let pointer = PointerType::default_type(rewriter);
    let signature = FuncType { result: Type::I32, inputs: vec![pointer], is_variadic: true };
    let signature = signature.intern(rewriter);
    let format = [op.format(rewriter).as_bytes(rewriter), b"\0"].concat();
    let address = AddressOfOp::build().global_name("printf.format").insert(rewriter);
    let mut arguments = vec![address.res(rewriter)];
    for value in op.values(rewriter).to_vec() {
        arguments.push(promote(rewriter, value));
    }
    let call = CallOp::build().callee("printf").var_callee_type(signature);
    call.callee_operands(arguments).res(Type::I32).insert(rewriter);
    rewriter.erase_op(*op);
    rewriter.defer(move |ir, symbols| declare(ir, symbols, address, &format, signature));
}

/// What C passes for `value` after `...`.
fn promote(b: &mut Builder<'_>, value: Value) -> Value {
    let ty = value.ty(b);
    let op = match ty.int_width() {
        _ if ty.is_index() => *IndexCastOp::build().input(value).result(Type::I64).insert(b),
        Some(1) => *ExtUIOp::build().input(value).result(Type::I32).insert(b),
        Some(..=31) => *ExtSIOp::build().input(value).result(Type::I32).insert(b),
        Some(33..64) => *ExtSIOp::build().input(value).result(Type::I64).insert(b),
        None if ty.as_float().is_some() && ty != Type::F64 => {
            *ExtFOp::build().input(value).result(Type::F64).insert(b)
        }
        _ => return value,
    };
    op.result(b, 0)
}

/// Gives `address` a global that holds `format`, and declares `printf` unless that has been done.
fn declare(
    ir: &mut Ir,
    symbols: &mut SymbolTables,
    address: AddressOfOp,
    format: &[u8],
    signature: Type,
) -> Result {
    let location = address.location(ir);
    let module = address.nearest_symbol_table(ir).and_then(|table| table.get::<ModuleOp>(ir));
    let module = module.ok_or_else(|| {
        Diagnostic::error(ir, location, "`printf` can be declared only in a 'builtin.module'")
    })?;
    let (table, start) = (symbols.table(ir, *module), InsertPoint::Start(module.body_block(ir)));
    let b = &mut Builder::new(ir, start);
    b.set_location(location);
    match table.get(b.name("printf")) {
        None => {
            let function = FuncOp::build().sym_name("printf").function_type(signature).insert(b);
            table.insert(b, *function);
        }
        Some(op) if op.get::<FuncOp>(b).is_some_and(|it| it.function_type(b) == signature) => {}
        Some(op) => {
            let message = "`@printf` has to be an 'llvm.func' of the type 'i32 (ptr, ...)'";
            let error = Diagnostic::error(b, location, message);
            return Err(error.with_note(b, op.location(b), "it is defined here"));
        }
    }
    let name = table.unused_name(b, "printf.format");
    let global = GlobalOp::build()
        .sym_name(name)
        .global_type(ArrayType { len: format.len() as u64, element: Type::I8 }.intern(b))
        .value(Attribute::string(b, format))
        .linkage(Linkage::Private)
        .is_constant(true)
        .insert(b);
    table.insert(b, *global);
    address.set_global_name(b, name);
    Ok(())
}
