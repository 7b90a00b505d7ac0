//! The `llvm.*` attributes on the arguments and results of a function.

use xrcf_core::attrs::{DictionaryAttr, UnitAttr};
use xrcf_core::prelude::*;

use crate::{ConstantRangeAttr, PointerType, is_compatible};

/// What an attribute holds.
#[derive(Clone, Copy)]
enum Holds {
    Nothing,
    Type,
    Integer,
    Range,
}

/// The types that an attribute can describe.
#[derive(Clone, Copy)]
enum Describes {
    Anything,
    Pointers,
    Integers,
}

/// The rule for `llvm.{name}`, and whether a result can have it.
fn rule(name: &str) -> Option<(Holds, Describes, bool)> {
    use Describes::{Anything, Integers, Pointers};
    Some(match name {
        "noalias" | "nonnull" => (Holds::Nothing, Pointers, true),
        "readonly" | "readnone" | "writeonly" | "nest" | "nocapture" | "nofree" => {
            (Holds::Nothing, Pointers, false)
        }
        "sret" | "byval" | "byref" | "inalloca" | "preallocated" => (Holds::Type, Pointers, false),
        "elementtype" => (Holds::Type, Pointers, true),
        "align" | "dereferenceable" | "dereferenceable_or_null" => (Holds::Integer, Pointers, true),
        "alignstack" => (Holds::Integer, Anything, false),
        "signext" | "zeroext" => (Holds::Nothing, Integers, true),
        "noundef" | "inreg" => (Holds::Nothing, Anything, true),
        "returned" | "allocalign" | "allocptr" => (Holds::Nothing, Anything, false),
        "range" => (Holds::Range, Anything, true),
        _ => return None,
    })
}

/// What is wrong with `llvm.{name} = attr` on a parameter of type `ty`, if anything is.
fn problem(
    cx: &Context,
    name: &str,
    attr: Attribute,
    ty: Type,
    is_result: bool,
) -> Option<&'static str> {
    let (holds, describes, suits_results) = rule(name)?;
    Some(match (holds, describes) {
        _ if is_result && !suits_results => "is only for arguments",
        (Holds::Nothing, _) if !attr.is::<UnitAttr>(cx) => "takes no value",
        (Holds::Type, _) if attr.as_type(cx).is_none() => "needs a type",
        (Holds::Integer, _) if attr.as_int(cx).is_none() => "needs an integer",
        (Holds::Range, _) if !attr.is::<ConstantRangeAttr>(cx) => "needs a '#llvm.constant_range'",
        (_, Describes::Pointers) if !ty.is::<PointerType>(cx) && is_compatible(cx, ty) => {
            "is only for pointers"
        }
        (_, Describes::Integers) if !ty.is_signless_integer() && is_compatible(cx, ty) => {
            "is only for integers"
        }
        _ => return None,
    })
}

/// Checks the dictionaries of the arguments or of the results, as `noun` says.
pub(super) fn verify_parameters(
    ir: &Ir,
    function: Op,
    noun: &str,
    types: &[Type],
    dictionaries: Option<Vec<Attribute>>,
) -> Result {
    for (index, (dictionary, &ty)) in dictionaries.iter().flatten().zip(types).enumerate() {
        let entries = dictionary.get::<DictionaryAttr>(ir).map_or(&[][..], DictionaryAttr::entries);
        for &(name, attr) in entries {
            if let Some(name) = name.as_str(ir).strip_prefix("llvm.")
                && let Some(problem) = problem(ir, name, attr, ty, noun == "result")
            {
                let message = format_args!("`llvm.{name}` on {noun} #{index} {problem}");
                return Err(function.error(ir, message));
            }
        }
    }
    Ok(())
}
