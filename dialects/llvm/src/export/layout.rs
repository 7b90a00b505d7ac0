//! The data layout, as LLVM's string.

use std::fmt::Write;

use xrcf_core::attrs::DenseArrayAttr;
use xrcf_core::prelude::*;

use crate::PointerType;
use crate::metadata::{
    DataLayoutEntryAttr, DataLayoutKey, DataLayoutSpecAttr, FunctionPointerAlignmentAttr,
    layout_numbers,
};

/// The layout that `module` asks for; it is empty if there is none.
pub(super) fn data_layout(ir: &Ir, module: Op) -> Result<String> {
    if let Some(text) = module.attr(ir, "llvm.data_layout").and_then(|attr| attr.as_str(ir)) {
        return Ok(text.to_owned());
    }
    let spec = module.attr(ir, "dlti.dl_spec").and_then(|it| it.get::<DataLayoutSpecAttr>(ir));
    let mut parts = Vec::new();
    for entry in spec.iter().flat_map(|spec| &spec.entries) {
        parts.push(layout_part(ir, entry.get(ir)).ok_or_else(|| {
            let entry = entry.attribute().display(ir);
            module.error(ir, format_args!("has the layout entry {entry}, which LLVM IR lacks"))
        })?);
    }
    parts.retain(|part| !part.is_empty());
    Ok(parts.join("-"))
}

/// The address space that `layout` puts functions in.
pub(super) fn program_space(layout: &str) -> u32 {
    layout.rsplit('-').find_map(|part| part.strip_prefix('P')?.parse().ok()).unwrap_or(0)
}

/// The bits of an offset from a pointer into `space`.
pub(super) fn index_width(layout: &str, space: u32) -> u32 {
    let given = |space: u32| {
        layout.rsplit('-').find_map(|part| {
            let fields: Vec<&str> = part.strip_prefix('p')?.split(':').collect();
            let width = fields.get(4).or(fields.get(1))?.parse().ok();
            width.filter(|_| fields[0].parse().unwrap_or(0) == space)
        })
    };
    given(space).or_else(|| given(0)).unwrap_or(64)
}

/// The text for one entry, which is empty if LLVM assumes it anyway.
fn layout_part(cx: &Context, entry: &DataLayoutEntryAttr) -> Option<String> {
    let value = entry.value;
    let name = match entry.key {
        DataLayoutKey::Type(ty) if ty.is_index() => return Some(String::new()),
        DataLayoutKey::Type(ty) => return type_part(cx, ty, &layout_numbers(cx, value)?),
        DataLayoutKey::Name(name) => name.as_str(cx).strip_prefix("dlti.")?,
    };
    let unless_zero = |prefix: &str, number: u64| match number {
        0 => Some(String::new()),
        _ => Some(format!("{prefix}{number}")),
    };
    let number = || value.as_int(cx)?.to_u64();
    match name {
        "endianness" => Some(if value.as_str(cx)? == "big" { "E" } else { "e" }.to_owned()),
        "mangling_mode" => {
            let mode = value.as_str(cx).filter(|mode| mode.len() == 1 && "aelmowx".contains(mode));
            Some(format!("m:{}", mode?))
        }
        "default_memory_space" => (number()? == 0).then(String::new),
        "program_memory_space" => unless_zero("P", number()?),
        "global_memory_space" => unless_zero("G", number()?),
        "alloca_memory_space" => unless_zero("A", number()?),
        "stack_alignment" => unless_zero("S", number()?),
        "function_pointer_alignment" => {
            let it = value.get::<FunctionPointerAlignmentAttr>(cx)?;
            unless_zero(if it.function_dependent { "Fn" } else { "Fi" }, it.alignment)
        }
        "legal_int_widths" => {
            let widths = value.get::<DenseArrayAttr>(cx).filter(|it| it.element() == Type::I32)?;
            let widths: Vec<_> = widths.i64s().map(|width| width.to_string()).collect();
            Some(if widths.is_empty() { String::new() } else { format!("n{}", widths.join(":")) })
        }
        _ => None,
    }
}

fn type_part(cx: &Context, ty: Type, numbers: &[u64]) -> Option<String> {
    let mut part = layout_key(cx, ty)?;
    numbers.iter().try_for_each(|number| write!(part, ":{number}")).ok()?;
    Some(part)
}

/// What the part of a layout about `ty` starts with.
fn layout_key(cx: &Context, ty: Type) -> Option<String> {
    match (ty.get::<PointerType>(cx), ty.as_float()) {
        (Some(pointer), _) => Some(format!("p{}", pointer.address_space)),
        (_, Some(format)) if format.name()[1..].parse::<u32>().is_ok() => Some(format.to_string()),
        _ => ty.int_width().filter(|_| ty.is_signless_integer()).map(|width| format!("i{width}")),
    }
}
