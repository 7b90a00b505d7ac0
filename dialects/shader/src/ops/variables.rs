//! Declaring and reading variables.

use xrcf_core::ir::SymbolTables;
use xrcf_core::prelude::*;
use xrcf_core::print::NameHints;

use super::values::verify_components;
use crate::constraints::Target;
use crate::types::{Qualifier, RefType, component_count};
use crate::{Components, Shader};

/// Declarations, and reading variables.
#[op_group(dialect(Shader), ops(VariableOp, GlobalOp, InvariantOp, AddressOfOp, LoadOp))]
pub(crate) struct VariableOps;

fn reference(cx: &Context, ty: Type) -> RefType {
    *ty.get(cx).expect("misused API: the op has not been verified")
}

/// Declares a local variable, or the copy of an argument. It holds no defined value until it is
/// initialized or assigned. The result tells it from other variables of the same name.
///
/// ```mlir
/// %sum = shader.variable "sum" : !shader.ref<!shader.scalar<float>>
/// ```
#[op(
    dialect(Shader),
    name = "variable",
    format = "$label attr-dict `:` qualified(type($result))",
    impls(FunctionBound)
)]
pub struct VariableOp {
    /// The name in the source.
    label: Attr<String>,
    #[result(effects(Allocate))]
    result: OpResult<RefType>,
}

impl Verify for VariableOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_local = !reference(ir, self.result(ir).ty(ir)).qualifier.is_interface();
        ensure!(is_local, self, ir, "cannot be a uniform, an input or an output; use a global");
        Ok(())
    }
}

impl FunctionBound for VariableOp {
    /// Each inlined copy would take stack of its own.
    fn is_bound_to_function(self, ir: &Ir) -> bool {
        component_count(ir, reference(ir, self.result(ir).ty(ir)).target) > 256
    }
}

impl NameResults for VariableOp {
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        hints.set(self.result(ir), self.label(ir));
    }
}

/// Declares a global variable, a uniform, an input or an output. Without a value, it starts as zero.
///
/// ```mlir
/// shader.global @color : !shader.ref<!shader.vector<4 x float, highp>, output>
/// shader.global @level : !shader.ref<!shader.scalar<float>> = <15.0>
/// ```
#[op(
    dialect(Shader),
    name = "global",
    format = "$sym_name attr-dict `:` qualified($ty) (`=` $value^)?",
    impls(SymbolOp)
)]
pub struct GlobalOp {
    sym_name: Attr<SymbolName>,
    /// The type of references to it.
    #[attr(name = "type")]
    ty: Attr<TypeValue<RefType>>,
    /// What it holds when a pixel starts.
    value: Option<Attr<Components>>,
}

impl GlobalOp {
    /// What it holds, and its qualifier.
    pub fn reference(self, ir: &Ir) -> RefType {
        reference(ir, self.ty(ir))
    }
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> Result {
        let RefType { target, qualifier } = self.reference(ir);
        match self.value(ir) {
            _ if qualifier.is_parameter() => Err(self.error(ir, "cannot have a parameter's mode")),
            Some(_) if qualifier.is_interface() => {
                Err(self.error(ir, "cannot give a value to a uniform, an input or an output"))
            }
            Some(value) => verify_components(ir, *self, value, target),
            None if qualifier == Qualifier::Constant => Err(self.error(ir, "needs a value")),
            None => Ok(()),
        }
    }
}

/// The global that the attribute `global` of `user` names.
fn find_global(ir: &Ir, user: Op, symbols: &mut SymbolTables) -> Result<GlobalOp> {
    let found = user.attr(ir, "global").and_then(|name| symbols.lookup(ir, user, name)?.get(ir));
    found.ok_or_else(|| user.error(ir, "does not name a 'shader.global'"))
}

/// Asks that an output be computed alike in every shader that has the same code. The lowering
/// never reorders arithmetic, so that always holds.
///
/// ```mlir
/// shader.global @color : !shader.ref<!shader.vector<4 x float>, output>
/// shader.invariant @color
/// shader.func @main() {
/// }
/// ```
#[op(dialect(Shader), name = "invariant", format = "$global attr-dict", impls(SymbolUser))]
pub struct InvariantOp {
    global: Attr<FlatSymbol>,
}

impl SymbolUser for InvariantOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        match find_global(ir, *self, symbols)?.reference(ir).qualifier {
            Qualifier::Output => Ok(()),
            _ => Err(self.error(ir, "applies only to an output")),
        }
    }
}

/// The reference to a global.
///
/// ```mlir
/// shader.global @frame : !shader.ref<!shader.scalar<uint>, uniform>
/// shader.func @main() {
///   %frame = shader.address_of @frame : !shader.ref<!shader.scalar<uint>, uniform>
/// }
/// ```
#[op(
    dialect(Shader),
    name = "address_of",
    format = "$global attr-dict `:` qualified(type($result))",
    impls(Pure, SymbolUser)
)]
pub struct AddressOfOp {
    global: Attr<FlatSymbol>,
    result: OpResult<RefType>,
}

impl SymbolUser for AddressOfOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let declared = find_global(ir, *self, symbols)?.ty(ir);
        if declared == self.result(ir).ty(ir) {
            return Ok(());
        }
        Err(self.error(ir, format_args!("must have the global's type, '{}'", declared.display(ir))))
    }
}

impl NameResults for AddressOfOp {
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        hints.set(self.result(ir), self.global(ir).as_str(ir));
    }
}

/// Reads what a reference refers to.
///
/// ```mlir
/// %value = shader.load %sum : !shader.ref<!shader.scalar<float>, inout>
/// ```
#[op(dialect(Shader), name = "load", format = "$source attr-dict `:` qualified(type($source))")]
pub struct LoadOp<R: RefType> {
    #[operand(effects(Read))]
    source: Operand<R>,
    result: OpResult<Target<R>>,
}
