//! What the `dlti` attributes of an op have to hold.

use xrcf_core::attrs::{DenseElementsAttr, IntegerAttr};
use xrcf_core::prelude::*;

use super::{DataLayoutKey, DataLayoutSpecAttr, Dlti, DltiMapAttr, TargetSystemSpecAttr};
use crate::{ArrayType, PointerType, StructType};

const PROPERTIES: [&str; 9] = [
    "endianness",
    "default_memory_space",
    "alloca_memory_space",
    "program_memory_space",
    "global_memory_space",
    "stack_alignment",
    "function_pointer_alignment",
    "legal_int_widths",
    "mangling_mode",
];

impl VerifyAttribute for Dlti {
    fn verify_attribute(ir: &Ir, op: Op, name: Name, attr: Attribute) -> Result {
        let name = name.as_str(ir);
        let fits = match name {
            "dlti.dl_spec" => attr.is::<DataLayoutSpecAttr>(ir),
            "dlti.target_system_spec" => attr.is::<TargetSystemSpecAttr>(ir),
            "dlti.map" => attr.is::<DltiMapAttr>(ir),
            _ => return Err(op.error(ir, format!("has the unknown attribute `{name}`"))),
        };
        if !fits {
            return Err(op.error(ir, format!("attribute `{name}` must be a `#{name}`")));
        }
        let spec = attr.get::<DataLayoutSpecAttr>(ir).filter(|_| op.is::<ModuleOp>(ir));
        for entry in spec.iter().flat_map(|spec| &spec.entries) {
            let data = entry.get(ir);
            let checked = match data.key {
                DataLayoutKey::Type(ty) => check_type(ir, ty, data.value),
                DataLayoutKey::Name(name) => check_property(ir, name.as_str(ir), data.value),
            };
            checked.map_err(|problem| {
                let entry = entry.attribute().display(ir);
                op.error(ir, format!("has the layout entry {entry}, but {problem}"))
            })?;
        }
        Ok(())
    }
}

fn check_property(cx: &Context, name: &str, value: Attribute) -> Result<(), &'static str> {
    match name.strip_prefix("dlti.") {
        Some("endianness") if !matches!(value.as_str(cx), Some("big" | "little")) => {
            Err("the value must be \"big\" or \"little\"")
        }
        Some(name) if !PROPERTIES.contains(&name) => Err("there is no such property"),
        _ => Ok(()),
    }
}

/// The numbers of a `dense<[..]> : vector<Nxi64>` of at most four, as the layout of a type is.
pub(crate) fn layout_numbers(cx: &Context, value: Attribute) -> Option<Vec<u64>> {
    let dense = value.get::<DenseElementsAttr>(cx)?;
    let fits = dense.len() <= 4 && dense.ty().element_or_self(cx) == Type::I64;
    fits.then(|| dense.ints().map(|number| number.to_u64()).collect())?
}

fn check_type(cx: &Context, ty: Type, value: Attribute) -> Result<(), &'static str> {
    let is_empty_struct = |data: &StructType| data.name().is_none() && data.fields().is_empty();
    let numbers = layout_numbers(cx, value).unwrap_or_default();
    let alignments = if ty.is_index() {
        return value.is::<IntegerAttr>(cx).then_some(()).ok_or("the value must be an integer");
    } else if ty.is::<ArrayType>(cx) {
        return Ok(());
    } else if ty.is::<PointerType>(cx) {
        let alignments = numbers.get(1..3);
        alignments.ok_or("the value must be 3 or 4 dense i64: size, alignments, index width")?
    } else if ty.as_integer().is_some()
        || ty.as_float().is_some()
        || ty.get(cx).is_some_and(is_empty_struct)
    {
        let alignments = matches!(numbers.len(), 1 | 2).then_some(&numbers[..]);
        alignments.ok_or("the value must be 1 or 2 dense i64: the alignments")?
    } else {
        return Err("this type takes no layout");
    };
    let is_ordered = alignments.first() <= alignments.last();
    is_ordered.then_some(()).ok_or("the preferred alignment is less than the required one")
}
