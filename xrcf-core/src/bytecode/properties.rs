//! The order and the encoding of an op's inherent attributes, as ODS has them.

use super::NativeProperty;
use super::dialect::hooks_of;
use super::format::version;
use crate::context::{Context, OpInfo};
use crate::define::schema::OpSchema;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Encoding {
    Required,
    Optional,
    Native(NativeProperty),
    /// How many values each of this many fields has.
    Sizes(usize),
}

/// Each slot of `op` and its encoding, in their order in a file of this version.
pub(super) fn layout(cx: &Context, op: &'static OpInfo, version: u64) -> Vec<(usize, Encoding)> {
    let hooks = hooks_of(cx, op.dialect());
    let required = hooks.map_or(&[][..], |hooks| hooks.required_attributes(op));
    let native = hooks.map_or(&[][..], |hooks| hooks.native_properties(op));
    let native = native.iter().map(|&(name, property)| match op.attr_slot(name) {
        Some(slot) => (slot, Encoding::Native(property)),
        None => panic!("misused API: '{}' has no attribute `{name}` to encode", op.name()),
    });
    let native: Vec<_> = native.collect();
    let schema = OpSchema::of(op);
    let sizes =
        [("operand_segment_sizes", &schema.operands), ("result_segment_sizes", &schema.results)];
    let sizes =
        sizes.map(|(old_name, side)| Some((old_name, usize::from(side.sizes?), side.fields.len())));

    let is_plain = |slot: &usize| {
        native.iter().all(|it| it.0 != *slot) && sizes.iter().flatten().all(|it| it.1 != *slot)
    };
    let encoding = |slot: usize| match op.attrs()[slot] {
        it if it.is_required() || required.contains(&it.name()) => (slot, Encoding::Required),
        _ => (slot, Encoding::Optional),
    };
    let mut layout: Vec<_> = (0..op.attrs().len()).filter(is_plain).map(encoding).collect();
    if version < version::NATIVE_SEGMENT_SIZES {
        // Then the sizes were attributes, which sorted by the names that they once had.
        for &(old_name, slot, _) in sizes.iter().flatten() {
            let at = layout.iter().filter(|it| op.attrs()[it.0].name() < old_name).count();
            layout.insert(at, (slot, Encoding::Required));
        }
        layout.extend(native);
    } else {
        layout.extend(native);
        layout.extend(sizes.iter().flatten().map(|it| (it.1, Encoding::Sizes(it.2))));
    }
    layout
}
