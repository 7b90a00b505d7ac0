//! What LLVM asks of debug entries. It drops all debug information if one of them falls short.

use xrcf_core::prelude::*;

use super::Outcome;
use crate::metadata::*;

const ADDRESSES: &str = "pointer_type reference_type rvalue_reference_type";
const OTHER_DERIVED: &str = "LLVM_ptrauth_type atomic_type const_type friend immutable_type \
    inheritance member ptr_to_member_type restrict_type set_type template_alias typedef \
    variable volatile_type";
const COMPOSITE: &str = "array_type class_type enumeration_type namelist structure_type union_type variant variant_part";

fn is_among(tag: DwarfTag, names: &str) -> bool {
    names.split(' ').any(|name| tag.name().strip_prefix("DW_TAG_") == Some(name))
}

pub(super) fn check(cx: &Context, attr: Attribute) -> Outcome<()> {
    let fail = |problem: &str| Err(format!("has a '#llvm.{}' {problem}", attr.info(cx).mnemonic()));
    let (tag, fits) = if let Some(it) = attr.get::<DiDerivedTypeAttr>(cx) {
        let is_address = is_among(it.tag, ADDRESSES);
        if it.dwarf_address_space.is_some() && !is_address {
            return fail("with an address space, though it is no pointer or reference");
        }
        (it.tag, is_address || is_among(it.tag, OTHER_DERIVED))
    } else if let Some(it) = attr.get::<DiCompositeTypeAttr>(cx) {
        let of_arrays = [it.data_location, it.rank, it.allocated, it.associated];
        match is_among(it.tag, "array_type") {
            true if it.base_type.is_none() => return fail("that is an array without a `baseType`"),
            false if of_arrays.iter().any(Option::is_some) => {
                return fail("with a field that only an array can have");
            }
            _ => (it.tag, is_among(it.tag, COMPOSITE)),
        }
    } else if let Some(it) = attr.get::<DiBasicTypeAttr>(cx) {
        (it.tag, is_among(it.tag, "null base_type string_type unspecified_type"))
    } else if let Some(it) = attr.get::<DiStringTypeAttr>(cx) {
        (it.tag, is_among(it.tag, "null string_type"))
    } else if let Some(it) = attr.get::<DiImportedEntityAttr>(cx) {
        (it.tag, is_among(it.tag, "imported_declaration imported_module"))
    } else if let Some(it) = attr.get::<DiSubprogramAttr>(cx) {
        return match (it.subprogram_flags.contains(DiSubprogramFlags::DEFINITION), it.compile_unit)
        {
            (true, None) => fail("that is a `Definition` without a `compileUnit`"),
            (false, Some(_)) => fail("with a `compileUnit`, though it is no `Definition`"),
            _ if it.file.is_none() && it.line != 0 => fail("with a `line` but no `file`"),
            _ => Ok(()),
        };
    } else {
        return Ok(());
    };
    if fits { Ok(()) } else { fail(&format!("with the tag {}, which LLVM refuses", tag.name())) }
}
