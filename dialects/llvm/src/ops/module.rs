//! What a module says to the linker and the loader.

use xrcf_core::prelude::*;

use crate::metadata::ModuleFlagAttr;
use crate::{ComdatKind, Llvm, ZeroAttr};

#[op_group(
    dialect(Llvm),
    ops(ComdatOp, ComdatSelectorOp, GlobalCtorsOp, GlobalDtorsOp, LinkerOptionsOp, ModuleFlagsOp)
)]
pub(crate) struct ModuleOps;

pub(super) fn verify_in_module(ir: &Ir, op: Op) -> Result {
    let flags = op.parent(ir).map(|parent| parent.info(ir).flags());
    let fits = flags.is_none_or(|flags| flags.is_symbol_table() && flags.is_isolated_from_above());
    ensure!(fits, op, ir, "must be directly inside a module");
    Ok(())
}

/// Holds the groups of sections that the linker keeps or drops together. Their names are apart
/// from those of functions and globals.
///
/// ```mlir
/// llvm.comdat @groups {
///   llvm.comdat_selector @shared any
/// }
///
/// llvm.mlir.global linkonce_odr @shared(1 : i32) comdat(@groups::@shared) : i32
/// ```
#[op(
    dialect(Llvm),
    name = "comdat",
    format = "$sym_name $body attr-dict",
    impls(NoTerminator, SymbolTableOp, SymbolOp)
)]
pub struct ComdatOp {
    sym_name: Attr<SymbolName>,
    #[region(blocks = 1)]
    body: Region<()>,
}

impl Verify for ComdatOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        match self.body(ir).ops(ir).find(|op| !op.is::<ComdatSelectorOp>(ir)) {
            Some(op) => Err(op.error(ir, "cannot be in 'llvm.comdat', which holds only selectors")),
            None => Ok(()),
        }
    }
}

/// Names a group of sections, and says which is kept when several modules have it.
///
/// ```mlir
/// llvm.comdat @groups {
///   llvm.comdat_selector @inline_function any
/// }
///
/// llvm.func linkonce_odr @inline_function() comdat(@groups::@inline_function) {
///   llvm.return
/// }
/// ```
#[op(
    dialect(Llvm),
    name = "comdat_selector",
    format = "$sym_name $comdat attr-dict",
    impls(SymbolOp)
)]
pub struct ComdatSelectorOp {
    sym_name: Attr<SymbolName>,
    comdat: Attr<ComdatKind>,
}

pub(super) fn verify_comdat(
    ir: &Ir,
    op: Op,
    comdat: Option<Attribute>,
    symbols: &mut SymbolTables,
) -> Result {
    let Some(comdat) = comdat else { return Ok(()) };
    let is_group = symbols.lookup(ir, op, comdat).is_some_and(|op| op.is::<ComdatSelectorOp>(ir));
    ensure!(
        is_group,
        op,
        ir,
        "refers to {}, which is no 'llvm.comdat_selector'",
        comdat.display(ir)
    );
    Ok(())
}

#[constraint("an array in which each is a symbol or '#llvm.zero'")]
fn SymbolsOrZeros(cx: &Context, array: Attribute) -> bool {
    let suits = |each: &Attribute| each.as_symbol(cx).is_some() || each.is::<ZeroAttr>(cx);
    array.as_array(cx).is_some_and(|all| all.iter().all(suits))
}

macro_rules! function_lists {
    ($($(#[$doc:meta])* $op:ident = $name:literal, $functions:ident, $format:literal;)*) => {$(
        $(#[$doc])*
        ///
        /// ```mlir
        #[doc = concat!(" llvm.", $name, " ", stringify!($functions), " = [@hook], priorities = [65535 : i32], data = [#llvm.zero]")]
        ///
        /// llvm.func @hook() {
        ///   llvm.return
        /// }
        /// ```
        #[op(dialect(Llvm), name = $name, format = $format, impls(SymbolUser))]
        pub struct $op {
            $functions: Attr<Vec<FlatSymbol>>,
            priorities: Attr<Vec<i32>>,
            /// For each function, a symbol that it is dropped along with, or `#llvm.zero`.
            data: Attr<Vec<Attribute>, SymbolsOrZeros>,
        }

        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result {
                let count = self.$functions(ir).len();
                let fits = self.priorities(ir).len() == count && self.data(ir).len() == count;
                ensure!(fits, self, ir, "needs a priority and data for each function");
                Ok(())
            }
        }

        impl SymbolUser for $op {
            fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
                verify_defined(ir, *self, self.$functions(ir), symbols)
            }
        }
    )*};
}

function_lists! {
    /// The functions that run before `main`, those of the lowest priority first.
    GlobalCtorsOp = "mlir.global_ctors", ctors,
        "`ctors` `=` $ctors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict";
    /// The functions that run when the program ends, those of the highest priority first.
    GlobalDtorsOp = "mlir.global_dtors", dtors,
        "`dtors` `=` $dtors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict";
}

fn verify_defined(ir: &Ir, op: Op, functions: Vec<Name>, symbols: &mut SymbolTables) -> Result {
    for name in functions {
        let function: crate::FuncOp = symbols.resolve(ir, op, name)?;
        let is_defined = !function.body(ir).is_empty(ir);
        ensure!(is_defined, op, ir, "lists @{}, which has no body", name.as_str(ir));
    }
    Ok(())
}

/// Arguments that the object file passes on to the linker.
///
/// ```mlir
/// module {
///   llvm.linker_options ["/DEFAULTLIB:", "libcmt"]
/// }
/// ```
#[op(dialect(Llvm), name = "linker_options", format = "$options attr-dict", parent(ModuleOp))]
pub struct LinkerOptionsOp {
    options: Attr<Vec<Name>>,
}

/// Facts about the whole module, each with a rule for when modules are linked.
///
/// ```mlir
/// module {
///   llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
/// }
/// ```
#[op(dialect(Llvm), name = "module_flags", format = "$flags attr-dict", parent(ModuleOp))]
pub struct ModuleFlagsOp {
    flags: Attr<Vec<ModuleFlagAttr>>,
}
