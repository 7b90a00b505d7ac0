//! Rules of LLVM that the dialect, like MLIR's, does not have.

use xrcf_core::attrs::DictionaryAttr;
use xrcf_core::prelude::*;

use super::Emitter;
use crate::{
    FuncOp, GlobalOp, InlineAsmOp, Linkage, PointerType, StructType, TokenType, X86AmxType,
};

/// Of each of these groups, a parameter can have one attribute.
const EXCLUSIVE_FOR_PARAMETERS: [&[&str]; 4] = [
    &["byval", "byref", "inalloca", "preallocated", "sret", "nest"],
    &["byval", "byref", "inalloca", "preallocated", "inreg", "nest"],
    &["signext", "zeroext"],
    &["readnone", "readonly", "writeonly"],
];

/// A function cannot have both of these.
const EXCLUSIVE_FOR_FUNCTIONS: [(&str, &str); 4] = [
    ("noinline", "alwaysinline"),
    ("optnone", "optsize"),
    ("optnone", "minsize"),
    ("optnone", "optdebug"),
];

pub(super) fn global(ir: &Ir, op: GlobalOp) -> Result {
    if op.linkage(ir) == Linkage::Common {
        ensure!(!op.is_constant(ir), op, ir, "is `common`, so LLVM does not let it be constant");
        let is_grouped = op.attr(ir, "comdat").is_some();
        ensure!(!is_grouped, op, ir, "is `common`, so LLVM does not let it be in a comdat");
    }
    Ok(())
}

pub(super) fn function(ir: &Ir, op: FuncOp) -> Result {
    if op.sym_name(ir).as_bytes(ir).starts_with(b"llvm.") {
        let is_declared = op.body(ir).is_empty(ir);
        ensure!(is_declared, op, ir, "has a body, but `llvm.` starts the name of an intrinsic");
    } else {
        let ty = op.func_type(ir);
        for ty in ty.inputs.iter().chain(ty.results(ir)) {
            let is_special = ty.is::<TokenType>(ir) || ty.is::<X86AmxType>(ir);
            let ty = ty.display(ir);
            ensure!(!is_special, op, ir, "takes or returns '{ty}', which only an intrinsic may");
        }
    }
    for list in ["arg_attrs", "res_attrs"].map(|name| op.attr(ir, name)).into_iter().flatten() {
        parameters(ir, op, list.as_array(ir).unwrap_or_default())?;
    }
    let Some(passed) = op.attr(ir, "passthrough").and_then(|list| list.as_array(ir)) else {
        return Ok(());
    };
    let has = |word: &str| match word {
        "noinline" if op.no_inline(ir) => true,
        "alwaysinline" if op.always_inline(ir) => true,
        "optnone" if op.optimize_none(ir) => true,
        _ => passed.iter().any(|entry| entry.as_str(ir) == Some(word)),
    };
    for (first, second) in EXCLUSIVE_FOR_FUNCTIONS {
        ensure!(!(has(first) && has(second)), op, ir, "cannot be both `{first}` and `{second}`");
    }
    ensure!(!has("optnone") || has("noinline"), op, ir, "is `optnone`, so it must be `noinline`");
    Ok(())
}

fn parameters(ir: &Ir, op: FuncOp, dictionaries: &[Attribute]) -> Result {
    let mut once = [("sret", false), ("nest", false), ("returned", false)];
    for (index, dictionary) in dictionaries.iter().enumerate() {
        let entries = dictionary.get::<DictionaryAttr>(ir).map_or(&[][..], DictionaryAttr::entries);
        let names = entries.iter().filter_map(|entry| entry.0.as_str(ir).strip_prefix("llvm."));
        for group in EXCLUSIVE_FOR_PARAMETERS.iter().filter(|_| entries.len() > 1) {
            let mut given = names.clone().filter(|name| group.contains(name));
            if let Some((first, second)) = given.next().zip(given.next()) {
                let problem =
                    format_args!("has `llvm.{first}` and `llvm.{second}` on one parameter");
                return Err(op.error(ir, problem));
            }
        }
        for name in names {
            ensure!(
                name != "sret" || index < 2,
                op,
                ir,
                "has `llvm.sret` past its second argument"
            );
            let fits = name != "returned" || !op.func_type(ir).results(ir).is_empty();
            ensure!(fits, op, ir, "has `llvm.returned` on an argument, but returns nothing");
            if let Some((_, is_seen)) = once.iter_mut().find(|it| it.0 == name) {
                let is_again = std::mem::replace(is_seen, true);
                ensure!(!is_again, op, ir, "has `llvm.{name}` on more than one argument");
            }
        }
    }
    Ok(())
}

/// Checks that the constraints of `op` agree with its operands and its result. `has_pointee` says
/// whether an operand has an `elementtype`.
pub(super) fn constraints(ir: &Ir, op: InlineAsmOp, has_pointee: impl Fn(usize) -> bool) -> Result {
    let text = op.attr(ir, "constraints").and_then(|it| it.as_str(ir)).unwrap_or_default();
    // For each operand, whether it is an address that the code goes through.
    let (mut operands, mut outputs, mut last_rank) = (Vec::new(), 0, 0);
    for constraint in text.split(',').filter(|_| !text.is_empty()) {
        let (rank, rest) = match constraint.split_at_checked(1) {
            Some(("=", rest)) => (0, rest),
            Some(("~", rest)) if rest.starts_with('{') => (2, rest),
            Some(("~" | "!", _)) | None => (0, ""),
            Some(_) => (1, constraint),
        };
        let is_whole = !rest.trim_start_matches(['*', '&', '%']).is_empty()
            && rest.matches('{').count() == rest.matches('}').count();
        ensure!(is_whole, op, ir, "has the constraint `{constraint}`, which LLVM does not take");
        let is_in_order = std::mem::replace(&mut last_rank, rank) <= rank;
        ensure!(is_in_order, op, ir, "needs outputs, inputs and clobbers in this order");
        match (rank, rest.starts_with('*')) {
            (0, false) => outputs += 1,
            (0 | 1, is_indirect) => operands.push(is_indirect),
            _ => {}
        }
    }
    let (wanted, given) = (operands.len(), (*op).operands(ir).len());
    ensure!(wanted == given, op, ir, "has {given} operands, but constraints for {wanted}");
    for (index, (is_indirect, ty)) in operands.into_iter().zip(op.operand_types(ir)).enumerate() {
        let fits = has_pointee(index) == is_indirect && (!is_indirect || ty.is::<PointerType>(ir));
        let rule = "a pointer with an `elementtype` exactly if its constraint has a `*`";
        ensure!(fits, op, ir, "needs operand #{index} to be {rule}");
    }
    let result = op.result_types(ir).next().filter(|ty| !ty.is::<crate::VoidType>(ir));
    let fits = match (result.map(|ty| ty.get::<StructType>(ir)), outputs) {
        (None, 0) | (Some(None), 1) => true,
        (Some(Some(members)), 2..) => members.fields().len() == outputs,
        _ => false,
    };
    let rule = "no result for none, a value for one, and a struct for several";
    ensure!(fits, op, ir, "has {outputs} outputs in its constraints; it needs {rule}");
    Ok(())
}

impl Emitter<'_> {
    /// Fails if the module has the intrinsic `name` as anything but a function of this type.
    pub(super) fn check_intrinsic(&mut self, name: &[u8], result: Option<Type>, inputs: &[Type]) {
        let ir = self.ir;
        let Some(symbol) = self.module.symbol(name).filter(|_| name.starts_with(b"llvm.")) else {
            return;
        };
        let fits = symbol.get::<FuncOp>(ir).is_some_and(|function| {
            let ty = function.func_type(ir);
            let takes =
                if ty.is_variadic { inputs.starts_with(&ty.inputs) } else { inputs == ty.inputs };
            takes && ty.results(ir) == result.as_slice()
        });
        if !fits {
            let name = String::from_utf8_lossy(name);
            self.fail(format_args!("calls @{name}, which the module declares with another type"));
        }
    }
}
