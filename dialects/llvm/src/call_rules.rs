//! What LLVM's attributes mean for the calls of a function, be it an `llvm.func` or a `func.func`.

use xrcf_core::attrs::DictionaryAttr;
use xrcf_core::interfaces::CallRules;
use xrcf_core::prelude::*;

use crate::{FuncType, Linkage, Llvm};

/// With these, an argument points to memory that belongs to the call, and not to the caller.
const COPIES: [&str; 3] = ["llvm.byval", "llvm.inalloca", "llvm.preallocated"];

/// What ties a body to a frame of its own.
const OWN_FRAME: [&str; 7] = [
    "personality",
    "garbageCollector",
    "arm_locally_streaming",
    "arm_new_za",
    "optimize_none",
    "instrument_function_entry",
    "instrument_function_exit",
];

/// The same, among the attributes in `passthrough`.
const NEVER_INLINED: [&str; 5] =
    ["noinline", "optnone", "returns_twice", "presplitcoroutine", "strictfp"];

/// What decides how the calls and the arithmetic of a body are compiled.
const TARGET: [&str; 6] = [
    "target_cpu",
    "target_features",
    "denormal_fp_math",
    "denormal_fp_math_f32",
    "arm_streaming",
    "arm_streaming_compatible",
];

/// How the attributes in `passthrough` start that keep LLVM from assuming something of a body.
const CAUTIONS: [&str; 2] = ["null_pointer_is_valid", "no-builtin"];

impl CallRules for Llvm {
    fn is_transparent(&self, ir: &Ir, op: Op) -> bool {
        let linkage = op.attr(ir, "linkage").or_else(|| op.attr(ir, "llvm.linkage"));
        let linkage = linkage.and_then(|attr| attr.get::<Linkage>(ir));
        let ty = op.attr(ir, "function_type").and_then(|attr| attr.as_type(ir));
        let is_variadic = ty.and_then(|ty| ty.get::<FuncType>(ir)).is_some_and(|ty| ty.is_variadic)
            || op.attr(ir, "func.varargs").and_then(|attr| attr.as_bool(ir)) == Some(true);
        // Its twin for C, which is made later, will call it from outside.
        let has_hidden_caller = op.visibility(ir) == Visibility::Private
            && op.attr(ir, "llvm.emit_c_interface").is_some();
        // A pass may take the result from a builtin function type, but `returned` needs it.
        let needs_result = ty.is_some_and(|ty| ty.is::<FunctionType>(ir))
            && has_argument_with(ir, op, &["llvm.returned"]);
        !(linkage.is_some_and(|linkage| linkage.is_interposable())
            || is_variadic
            || has_hidden_caller
            || needs_result
            || passes_through(ir, op, &["naked"])
            || has_argument_with(ir, op, &COPIES))
    }

    fn may_inline(&self, ir: &Ir, function: Op) -> bool {
        self.is_transparent(ir, function)
            && OWN_FRAME.iter().all(|name| function.attr(ir, name).is_none())
            && !passes_through(ir, function, &NEVER_INLINED)
    }

    fn may_inline_into(&self, ir: &Ir, callee: Op, caller: Op) -> bool {
        let is_caution = |name: &&str| CAUTIONS.iter().any(|start| name.starts_with(start));
        let names = list(ir, callee, "passthrough").filter_map(|attr| attr.as_str(ir));
        TARGET.iter().all(|name| callee.attr(ir, name) == caller.attr(ir, name))
            && names.filter(is_caution).all(|name| passes_through(ir, caller, &[name]))
    }
}

fn list(ir: &Ir, op: Op, name: &str) -> impl Iterator<Item = Attribute> {
    op.attr(ir, name).and_then(|attr| attr.as_array(ir)).unwrap_or_default().iter().copied()
}

fn has_argument_with(ir: &Ir, op: Op, names: &[&str]) -> bool {
    let mut arguments = list(ir, op, "arg_attrs").filter_map(|it| it.get::<DictionaryAttr>(ir));
    arguments.any(|attrs| names.iter().any(|name| attrs.get(ir, name).is_some()))
}

pub(crate) fn passes_through(ir: &Ir, op: Op, names: &[&str]) -> bool {
    list(ir, op, "passthrough").filter_map(|attr| attr.as_str(ir)).any(|name| names.contains(&name))
}
