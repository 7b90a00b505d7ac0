//! Decides whether an op with a format is printed by it, or in the generic form.

use super::format::{CAN_PRINT, format_of};
use super::schema::{KindTable, OpSchema};
use crate::attrs::StringAttr;
use crate::context::{Extension, Type};
use crate::ir::{Ir, Op};
use crate::print::CanPrintOpHook;

/// The test for a format that writes attributes of these kinds, unless all valid ops pass it.
/// `is_partial` says whether its groups and regions alone leave some ops out.
pub const fn can_print(is_partial: bool, mut kinds: &[&KindTable]) -> Extension {
    while let [kind, rest @ ..] = kinds
        && !kind.is_bare_string
    {
        kinds = rest;
    }
    match (is_partial, kinds.is_empty()) {
        (false, true) => Extension::NONE,
        (true, true) => CAN_PRINT,
        (false, false) => Extension::new(&CanPrintOpHook(keeps_string_types)),
        (true, false) => Extension::new(&CanPrintOpHook(|ir, op| {
            keeps_string_types(ir, op)
                && CAN_PRINT.get::<CanPrintOpHook>().is_none_or(|fits| fits.0(ir, op))
        })),
    }
}

/// Whether each string with a type, such as `"a" : i32`, stands where the format shows that.
fn keeps_string_types(ir: &Ir, op: Op) -> bool {
    let info = op.info(ir);
    let mut fields = OpSchema::of(info).attrs.iter().zip(op.slots(ir)).enumerate();
    fields.all(|(slot, (field, attr))| {
        let string = attr.filter(|_| field.kind.is_bare_string).and_then(|it| it.get(ir));
        string.is_none_or(|string: &StringAttr| string.ty == Type::NONE)
            || format_of(info).other_slots.contains(&slot)
    })
}
