//! The conversion passes, and the interface through which they find their patterns.

use xrcf_arith::Arith;
use xrcf_cf::Cf;
use xrcf_core::diagnostic::Severity;
use xrcf_core::prelude::*;
use xrcf_func::Func;
use xrcf_index::IndexDialect;
use xrcf_llvm::Llvm;
use xrcf_math::Math;
use xrcf_memref::MemRef;
use xrcf_ub::Ub;
use xrcf_vector::Vector;

use crate::types::{WIDEST_INTEGER, index_width, note_limit, type_converter};

/// A dialect that `convert-to-llvm`, and so `xrcf compile`, can lower.
#[interface(dialects)]
pub trait LowerToLlvm {
    /// Adds the dialect's patterns and type rules, and says which of its ops must not remain. A
    /// pattern may create ops of any other dialect that can be lowered.
    fn add_patterns(&self, conversion: &mut Conversion);
}

macro_rules! lowerings {
    ($($(#[$doc:meta])* $dialect:ident: $patterns:path, $pass:ident = $name:literal $(+ $bare:ident)?;)*) => {
        $(
            #[attach]
            impl LowerToLlvm for $dialect {
                fn add_patterns(&self, conversion: &mut Conversion) {
                    $patterns(conversion.illegal_dialect::<$dialect>());
                }
            }

            $(#[$doc])*
            #[pass(name = $name, dialects($dialect, Llvm))]
            #[derive(Clone, Debug)]
            #[non_exhaustive]
            pub struct $pass {
                /// The width of `index`; 0 stands for that of the data layout, or else 64.
                pub index_bitwidth: u32,
                $(
                    /// Pass each memref as one pointer, which needs static sizes and strides.
                    pub $bare: bool,
                )?
            }

            impl Pass for $pass {
                fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
                    convert(ir, op, self.index_bitwidth, &|_, conversion| {
                        $(prefer_bare_pointers(conversion, self.$bare);)?
                        $dialect.add_patterns(conversion);
                        Ok(())
                    })
                }
            }
        )*

        fn attach_lowerings(registry: &mut Registry) {
            // `run` looks for it by name.
            registry.add_pass::<crate::DefineRunnerFunctions>();
            $(registry.add::<$dialect>().attach_to_dialect::<dyn LowerToLlvm, $dialect>();)*
            registry.add::<Vector>().attach_to_dialect::<dyn LowerToLlvm, Vector>();
        }
    };
}

lowerings! {
    /// Lowers the `arith` dialect to the `llvm` dialect.
    Arith: crate::arith::patterns, ConvertArithToLlvm = "convert-arith-to-llvm";
    /// Lowers the `cf` dialect to the `llvm` dialect.
    Cf: crate::control::cf_patterns, ConvertCfToLlvm = "convert-cf-to-llvm";
    /// Lowers the `func` dialect to the `llvm` dialect. Several results become one struct.
    Func: crate::func::patterns, ConvertFuncToLlvm = "convert-func-to-llvm" + use_bare_ptr_memref_call_conv;
    /// Lowers the `index` dialect to the `llvm` dialect.
    IndexDialect: crate::index::patterns, ConvertIndexToLlvm = "convert-index-to-llvm";
    /// Lowers the `memref` dialect to the `llvm` dialect, with MLIR's descriptors.
    MemRef: crate::memref::patterns, FinalizeMemRefToLlvm = "finalize-memref-to-llvm";
    /// Lowers the `math` dialect to LLVM's intrinsics, or where it has none, to the C library.
    Math: crate::math::patterns, ConvertMathToLlvm = "convert-math-to-llvm";
    /// Lowers the `ub` dialect to the `llvm` dialect.
    Ub: crate::control::ub_patterns, ConvertUbToLlvm = "convert-ub-to-llvm";
}

/// Adds patterns for `func` that are tried before the usual ones. If they refuse a function, so
/// must the conversion, since its callers would not fit otherwise.
fn prefer_bare_pointers(conversion: &mut Conversion, is_wanted: bool) {
    if is_wanted {
        crate::func::patterns_with(conversion, true);
    }
}

/// Lowers every dialect that has a lowering to the `llvm` dialect, in one sweep.
#[pass(name = "convert-to-llvm", dialects(Llvm), register(attach_lowerings))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertToLlvm {
    /// The width of `index`; 0 stands for that of the data layout, or else 64.
    pub index_bitwidth: u32,
    /// The only dialects to lower.
    pub filter_dialects: Vec<String>,
    /// Pass each memref as one pointer, which needs static sizes and strides.
    pub use_bare_ptr_memref_call_conv: bool,
}

impl Pass for ConvertToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        convert(ir, op, self.index_bitwidth, &|cx, conversion| self.add_patterns(cx, conversion))
    }
}

impl ConvertToLlvm {
    fn add_patterns(&self, cx: &Context, conversion: &mut Conversion) -> Result {
        let has_func =
            self.filter_dialects.is_empty() || self.filter_dialects.iter().any(|it| it == "func");
        prefer_bare_pointers(conversion, has_func && self.use_bare_ptr_memref_call_conv);
        for name in &self.filter_dialects {
            let dialect = cx.registry().dialect(name);
            let Some(lowering) = dialect.and_then(|it| it.cast::<dyn LowerToLlvm>(cx)) else {
                let message = format!("`filter-dialects` names `{name}`, which has no lowering");
                return Err(Diagnostic::unlocated(Severity::Error, message));
            };
            lowering.add_patterns(conversion);
        }
        if self.filter_dialects.is_empty() {
            let lowerings =
                cx.registry().dialects().filter_map(|it| it.cast::<dyn LowerToLlvm>(cx));
            lowerings.for_each(|lowering| lowering.add_patterns(conversion));
        }
        Ok(())
    }
}

/// Converts what `root` holds with the patterns that `prepare` adds. An `index_bitwidth` of 0 has
/// each module use the width that its data layout gives.
pub(crate) fn convert(
    ir: &mut Ir,
    root: Op,
    index_bitwidth: u32,
    prepare: &dyn Fn(&Context, &mut Conversion) -> Result,
) -> PassResult {
    if index_bitwidth > WIDEST_INTEGER {
        let message = format!(
            "`index-bitwidth` is {index_bitwidth}, but LLVM allows at most {WIDEST_INTEGER}"
        );
        return Err(Diagnostic::unlocated(Severity::Error, message).into());
    }
    let mut modules = vec![root];
    if index_bitwidth == 0 {
        modules.extend(nested_layouts(ir, root));
    }
    // Inner modules go first, which leaves the sweep of an outer one nothing to do in them.
    for module in modules.into_iter().rev() {
        let width = if index_bitwidth == 0 { index_width(ir, module)? } else { index_bitwidth };
        let mut conversion = Conversion::with_types(type_converter(width));
        prepare(ir, &mut conversion)?;
        if let Err(errors) = conversion.apply(ir, module) {
            let explained = errors.into_iter().map(|error| note_limit(ir, module, error));
            return Err(explained.collect());
        }
    }
    Ok(())
}

/// The modules inside `root` that have a data layout of their own, each before those inside it.
fn nested_layouts(ir: &Ir, root: Op) -> Vec<Op> {
    let (mut pending, mut found) = (vec![root], Vec::new());
    while let Some(module) = pending.pop() {
        let ops = module.regions(ir).iter().flat_map(|region| region.ops(ir));
        for nested in ops.filter(|op| op.info(ir).flags().is_symbol_table()) {
            found.extend(nested.attr(ir, "dlti.dl_spec").map(|_| nested));
            pending.push(nested);
        }
    }
    found
}
