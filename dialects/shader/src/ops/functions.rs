//! Functions and calls.

use xrcf_core::prelude::*;

use super::{VariableOp, YieldOp};
use crate::Shader;
use crate::constraints::AnyValue;
use crate::types::{RefType, is_value_type};

/// Functions and calls.
#[op_group(dialect(Shader), ops(FuncOp, CallOp))]
pub(crate) struct FunctionOps;

/// A function, or without a body its prototype.
///
/// A parameter is a value, or a reference whose qualifier is its mode. The caller passes such a
/// reference to a variable of its own, and copies the argument into that and back.
///
/// ```mlir
/// shader.func private @noise(!shader.vector<2 x float>) -> !shader.scalar<float>
/// shader.func @bump(%n: !shader.ref<!shader.scalar<int>, inout>) {
///   %new = shader.increment pre %n : !shader.ref<!shader.scalar<int>, inout>
/// }
/// ```
#[op(
    dialect(Shader),
    name = "func",
    format = "($sym_visibility^)? $sym_name `` custom<Signature>($function_type, args($body))
              attr-dict-with-keyword ($body^)?",
    impls(IsolatedFromAbove, SymbolOp, CallableOp)
)]
pub struct FuncOp<F: FunctionType> {
    sym_name: Attr<SymbolName>,
    sym_visibility: Option<Attr<Visibility>>,
    function_type: Attr<TypeValue<F>>,
    #[region(blocks = 0..=1, terminator(YieldOp), yields(Results<F>))]
    body: Region<Inputs<F>>,
}

impl CallableOp for FuncOp {}

impl FuncOp {
    /// The function that holds `op`.
    pub fn around(ir: &Ir, op: Op) -> Option<Self> {
        op.ancestors(ir).find(|op| op.info(ir).flags().is_isolated_from_above())?.get(ir)
    }

    /// The types of the parameters.
    pub fn parameter_types(self, ir: &Ir) -> &[Type] {
        self.signature(ir).0
    }

    /// The type of the result; `None` for `void`.
    pub fn result_type(self, ir: &Ir) -> Option<Type> {
        self.signature(ir).1.first().copied()
    }
}

impl Verify for FuncOp {
    fn verify(self, ir: &Ir) -> Result {
        let (parameters, results) = self.signature(ir);
        let is_parameter = |&ty: &Type| match ty.get::<RefType>(ir) {
            Some(reference) => reference.qualifier.is_parameter(),
            None => is_value_type(ir, ty),
        };
        ensure!(
            parameters.iter().all(is_parameter),
            self,
            ir,
            "takes values of the shader dialect, and references with a parameter's mode"
        );
        let is_one_value = results.len() <= 1 && results.iter().all(|&ty| is_value_type(ir, ty));
        ensure!(is_one_value, self, ir, "returns at most one value of the shader dialect");
        Ok(())
    }
}

/// Calls a function. Each argument has exactly the type of its parameter.
///
/// ```mlir
/// shader.func private @noise(!shader.scalar<float>) -> !shader.scalar<float>
/// shader.func @main(%x: !shader.scalar<float>) {
///   %y = shader.call @noise(%x) : (!shader.scalar<float>) -> !shader.scalar<float>
/// }
/// ```
#[op(
    dialect(Shader),
    name = "call",
    format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $result)",
    impls(CallLike, SymbolUser)
)]
pub struct CallOp {
    callee: Attr<FlatSymbol>,
    arguments: Vec<Operand>,
    result: Option<OpResult<AnyValue>>,
}

impl CallLike for CallOp {}

impl Verify for CallOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_part = |argument: &Value| {
            argument.ty(ir).is::<RefType>(ir)
                && argument.defining_op(ir).is_some_and(|op| !op.is::<VariableOp>(ir))
        };
        let are_whole = !self.arguments(ir).iter().any(is_part);
        ensure!(
            are_whole,
            self,
            ir,
            "can pass a reference only to a whole local variable or parameter"
        );
        Ok(())
    }
}

impl SymbolUser for CallOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let function: FuncOp = symbols.resolve(ir, *self, self.callee(ir))?;
        let name = self.callee(ir).as_str(ir);
        self.expect_call(ir, self.arguments(ir), function.signature(ir), format_args!("@{name}"))
    }
}
