//! Calling a function, by its name or through a value.

use xrcf_core::prelude::*;

use crate::{Func, FuncOp};

/// Calls the function of this name in the nearest symbol table.
///
/// ```mlir
/// func.func private @hypot(f32, f32) -> f32
///
/// func.func @diagonal(%side: f32) -> f32 {
///   %length = call @hypot(%side, %side) : (f32, f32) -> f32
///   return %length : f32
/// }
/// ```
#[op(
    dialect(Func),
    name = "call",
    format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $results)",
    impls(CallLike, SymbolUser)
)]
pub struct CallOp {
    callee: Attr<FlatSymbol>,
    arguments: Vec<Operand>,
    results: Vec<OpResult>,
    arg_attrs: Option<Attr<Vec<Dictionary>>>,
    res_attrs: Option<Attr<Vec<Dictionary>>>,
    no_inline: Flag,
}

impl CallLike for CallOp {}

impl SymbolUser for CallOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let function: FuncOp = symbols.resolve(ir, *self, self.callee(ir))?;
        let name = self.callee(ir).as_str(ir);
        self.expect_call(ir, self.arguments(ir), function.signature(ir), format_args!("@{name}"))
    }
}

/// Calls the function that a value holds.
///
/// ```mlir
/// %halved = func.call_indirect %function(%number) : (i64) -> f64
/// ```
#[op(
    dialect(Func),
    name = "call_indirect",
    format = "$callee `(` $arguments `)` attr-dict `:` type($callee)",
    impls(CallLike)
)]
pub struct CallIndirectOp<F: FunctionType> {
    callee: Operand<F>,
    arguments: Operands<Inputs<F>>,
    results: OpResults<Results<F>>,
    arg_attrs: Option<Attr<Vec<Dictionary>>>,
    res_attrs: Option<Attr<Vec<Dictionary>>>,
}

impl CallLike for CallIndirectOp {
    fn call_target(self, ir: &Ir) -> Callee {
        Callee::Value(self.callee(ir))
    }
}

/// Makes a value of a function, so that it can be passed around.
///
/// ```mlir
/// func.func private @tick()
///
/// func.func @callback() -> (() -> ()) {
///   %f = constant @tick : () -> ()
///   return %f : () -> ()
/// }
/// ```
#[op(
    dialect(Func),
    name = "constant",
    format = "attr-dict $value `:` type($result)",
    impls(Pure, ConstantLike, SymbolUser)
)]
pub struct ConstantOp {
    value: Attr<FlatSymbol>,
    result: OpResult,
}

impl SymbolUser for ConstantOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let function: FuncOp = symbols.resolve(ir, *self, self.value(ir))?;
        self.expect_types(ir, self.results(ir), &[function.function_type(ir)], |given, wanted| {
            format!("has the type {given}, but the function has {wanted}")
        })
    }
}

impl NameResults for ConstantOp {
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        hints.set(self.result(ir), "f");
    }
}

impl MaterializeConstant for Func {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        let name = value.as_symbol(builder).filter(|_| ty.is::<FunctionType>(builder))?;
        Some(ConstantOp::build().value(name).result(ty).insert(builder).result(builder))
    }
}

impl Canonicalize for Func {
    fn patterns(patterns: &mut PatternSet) {
        patterns.add(call_directly);
    }
}

fn call_directly(op: CallIndirectOp, rewriter: &mut Rewriter) -> Option<()> {
    let name = op.callee(rewriter).constant(rewriter)?.as_symbol(rewriter)?;
    let call = CallOp::build()
        .callee(name)
        .arguments(op.arguments(rewriter))
        .results(op.result_types(rewriter))
        .arg_attrs(op.arg_attrs(rewriter))
        .res_attrs(op.res_attrs(rewriter))
        .insert(rewriter);
    rewriter.replace_op_with(*op, *call);
    Some(())
}
