//! The conversion passes, and the interface through which they find their patterns.

use xrcf_arith::Arith;
use xrcf_cf::Cf;
use xrcf_core::diagnostic::Severity;
use xrcf_core::prelude::*;
use xrcf_func::Func;
use xrcf_llvm::Llvm;
use xrcf_math::Math;
use xrcf_ub::Ub;

use crate::types::{WIDEST_INTEGER, type_converter};

/// A dialect that `convert-to-llvm`, and so `xrcf compile`, can lower.
#[interface(dialects)]
pub trait LowerToLlvm {
    /// Adds the dialect's patterns and type rules, and says which of its ops must not remain. A
    /// pattern may create ops of any other dialect that can be lowered.
    fn add_patterns(&self, conversion: &mut Conversion);
}

macro_rules! lowerings {
    ($($(#[$doc:meta])* $dialect:ident: $patterns:path, $pass:ident = $name:literal;)*) => {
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
                /// The width of `index`; 0 stands for 64.
                pub index_bitwidth: u32,
            }

            impl Pass for $pass {
                fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
                    let mut conversion = conversion(self.index_bitwidth)?;
                    $dialect.add_patterns(&mut conversion);
                    conversion.apply(ir, op)
                }
            }
        )*

        fn attach_lowerings(registry: &mut Registry) {
            $(registry.add::<$dialect>().attach_to_dialect::<dyn LowerToLlvm, $dialect>();)*
        }
    };
}

lowerings! {
    /// Lowers the `arith` dialect to the `llvm` dialect.
    Arith: crate::arith::patterns, ConvertArithToLlvm = "convert-arith-to-llvm";
    /// Lowers the `cf` dialect to the `llvm` dialect.
    Cf: crate::control::cf_patterns, ConvertCfToLlvm = "convert-cf-to-llvm";
    /// Lowers the `func` dialect to the `llvm` dialect. Several results become one struct.
    Func: crate::func::patterns, ConvertFuncToLlvm = "convert-func-to-llvm";
    /// Lowers the `math` dialect to LLVM's intrinsics, or where it has none, to the C library.
    Math: crate::math::patterns, ConvertMathToLlvm = "convert-math-to-llvm";
    /// Lowers the `ub` dialect to the `llvm` dialect.
    Ub: crate::control::ub_patterns, ConvertUbToLlvm = "convert-ub-to-llvm";
}

/// Lowers every dialect that has a lowering to the `llvm` dialect, in one sweep.
#[pass(name = "convert-to-llvm", dialects(Llvm), register(attach_lowerings))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertToLlvm {
    /// The width of `index`; 0 stands for 64.
    pub index_bitwidth: u32,
    /// The only dialects to lower.
    pub filter_dialects: Vec<String>,
}

impl Pass for ConvertToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let mut conversion = conversion(self.index_bitwidth)?;
        for name in &self.filter_dialects {
            let dialect = ir.registry().dialect(name);
            let Some(lowering) = dialect.and_then(|it| it.cast::<dyn LowerToLlvm>(ir)) else {
                let message = format!("`filter-dialects` names `{name}`, which has no lowering");
                return Err(Diagnostic::unlocated(Severity::Error, message).into());
            };
            lowering.add_patterns(&mut conversion);
        }
        if self.filter_dialects.is_empty() {
            let lowerings =
                ir.registry().dialects().filter_map(|it| it.cast::<dyn LowerToLlvm>(ir));
            lowerings.for_each(|lowering| lowering.add_patterns(&mut conversion));
        }
        conversion.apply(ir, op)
    }
}

fn conversion(index_bitwidth: u32) -> Result<Conversion> {
    match index_bitwidth {
        0 => conversion(64),
        1..=WIDEST_INTEGER => Ok(Conversion::with_types(type_converter(index_bitwidth))),
        _ => Err(Diagnostic::unlocated(
            Severity::Error,
            format!(
                "`index-bitwidth` is {index_bitwidth}, but LLVM allows at most {WIDEST_INTEGER}"
            ),
        )),
    }
}
