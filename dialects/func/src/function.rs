//! Defining a function.

use xrcf_core::context::OpInfo;
use xrcf_core::prelude::*;

use crate::Func;

/// Defines a function, or declares one if it has no body. The body uses no value from outside.
///
/// ```mlir
/// func.func private @log(i32, f64 {my.unit = "s"})
///
/// func.func @first(%a: i32, %b: i32) -> i32 attributes {no_inline} {
///   return %a : i32
/// }
/// ```
#[op(
    dialect(Func),
    name = "func",
    format = "($sym_visibility^)? $sym_name ``
              custom<SignatureWithAttrs>($function_type, $arg_attrs, $res_attrs, args($body))
              attr-dict-with-keyword ($body^)?",
    default_dialect(Func),
    impls(IsolatedFromAbove, SymbolOp, CallableOp)
)]
pub struct FuncOp<F: FunctionType> {
    sym_name: Attr<SymbolName>,
    function_type: Attr<TypeValue<F>>,
    sym_visibility: Option<Attr<Visibility>>,
    arg_attrs: Option<Attr<Vec<Dictionary>>>,
    res_attrs: Option<Attr<Vec<Dictionary>>>,
    no_inline: Flag,
    body: Region<Inputs<F>>,
}

impl CallableOp for FuncOp {
    fn jump_kind(self) -> Option<&'static OpInfo> {
        Some(xrcf_cf::BrOp::info())
    }
}

impl Verify for FuncOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_valid = !self.body(ir).is_empty(ir) || self.visibility(ir) != Visibility::Public;
        ensure!(is_valid, self, ir, "has no body, so it must be `private` or `nested`");
        Ok(())
    }
}

/// Ends a function, with one operand for each of its results.
///
/// ```mlir
/// func.func @swap(%a: i32, %b: f32) -> (f32, i32) {
///   return %b, %a : f32, i32
/// }
/// ```
#[op(
    dialect(Func),
    name = "return",
    format = "attr-dict ($values^ `:` type($values))?",
    parent(FuncOp),
    impls(Pure, ReturnLike)
)]
pub struct ReturnOp {
    values: Vec<Operand>,
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        let function = self.parent(ir).and_then(|op| op.get::<FuncOp>(ir));
        function.map_or(Ok(()), |function| self.expect_return(ir, function))
    }
}
