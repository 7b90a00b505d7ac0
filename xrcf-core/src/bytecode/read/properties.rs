//! Filling the slots of an op, from its properties or from its dictionary.

use super::cursor::Cursor;
use super::decoder::{Decoder, Entries};
use super::file::{File, OpKind};
use crate::attrs::{DictionaryAttr, IntegerAttr};
use crate::bytecode::NativeProperty;
use crate::bytecode::properties::Encoding;
use crate::context::{AttrDef, Attribute, Context, Name};
use crate::diagnostic::Result;
use crate::ir::OpState;
use crate::num::Int;

/// Decodes the properties at `cursor` into the slots of `state`.
pub(super) fn decode<'a>(
    file: &'a File<'a>,
    entries: &Entries,
    kind: &OpKind,
    cursor: Cursor<'a>,
    state: &mut OpState,
) -> Result {
    let (cx, decoder) = (file.cx, &mut Decoder::of_properties(file, entries, kind.dialect, cursor));
    match (kind.name, kind.was_registered) {
        (Some(name), true) => {
            let name = crate::parse::abridged(name.as_name(cx).map_or(&[], |it| it.as_bytes(cx)));
            return Err(cursor.error(format_args!(
                "the properties of '{name}' are encoded by its definition, which this tool lacks; \
                 pass it as text, in the generic form"
            )));
        }
        (Some(_), false) => state.slots[1] = Some(decoder.attribute()?),
        (None, false) => {
            let dictionary = decoder.attribute()?;
            if !take_inherent(cx, &cursor, dictionary, state)?.is_empty() {
                let name = kind.info.name();
                return Err(cursor
                    .error(format_args!("'{name}' op has a property that it does not define")));
            }
        }
        (None, true) => match file.dialects[kind.dialect].hooks() {
            Some(hooks) if hooks.read_properties(decoder, state)? => {}
            _ => {
                for &(slot, encoding) in &kind.layout {
                    if let Some(attr) = decoder.property(encoding)? {
                        set_slot(cx, &cursor, state, slot, attr)?;
                    }
                }
            }
        },
    }
    decoder.cursor.finish("the properties of an op, which has another definition here")
}

/// Moves the inherent attributes in `dictionary` to their slots, and returns the others.
pub(super) fn take_inherent(
    cx: &Context,
    cursor: &Cursor<'_>,
    dictionary: Attribute,
    state: &mut OpState,
) -> Result<Vec<(Name, Attribute)>> {
    let dictionary = dictionary.get::<DictionaryAttr>(cx);
    let mut others = Vec::new();
    for &(name, attr) in dictionary.ok_or_else(|| cursor.error("expected a dictionary"))?.entries()
    {
        match state.info.slot_spelt(name.as_bytes(cx)) {
            Some(slot) => set_slot(cx, cursor, state, slot, attr)?,
            None => others.push((name, attr)),
        }
    }
    Ok(others)
}

fn set_slot(
    cx: &Context,
    cursor: &Cursor<'_>,
    state: &mut OpState,
    index: usize,
    attr: Attribute,
) -> Result {
    let slot = &state.info.attrs()[index];
    if !slot.accepts(cx, attr) {
        let (op, name, kind) = (state.info.name(), slot.name(), attr.info(cx));
        return Err(
            cursor.error(format_args!("'{op}' op attribute `{name}` cannot be this `{kind:?}`"))
        );
    }
    state.slots[index] = slot.to_stored(cx, Some(attr));
    Ok(())
}

impl Decoder<'_, '_> {
    fn property(&mut self, encoding: Encoding) -> Result<Option<Attribute>> {
        let cx = self.cx();
        Ok(match encoding {
            Encoding::Required => Some(self.attribute()?),
            Encoding::Optional => self.optional_attribute()?,
            Encoding::Native(NativeProperty::Flag) => self.boolean()?.then(|| Attribute::unit(cx)),
            Encoding::Native(NativeProperty::Unsigned(ty)) => {
                let width = ty.int_width().expect("misused API: a property needs an integer type");
                let number = self.unsigned()?;
                let value = Int::from_u64(width, number);
                if value.to_u64() != Some(number) {
                    return Err(self.error(format_args!("the number {number} is too large")));
                }
                Some(IntegerAttr { value, ty }.intern(cx))
            }
            Encoding::Sizes(count) => Some(Attribute::i32_array(cx, self.sizes(count)?)),
        })
    }

    /// Reads `count` sizes: the first few of them, or pairs of an index and a size.
    fn sizes(&mut self, count: usize) -> Result<Vec<i32>> {
        let (given, is_sparse) = self.cursor.flagged()?;
        let index_bits: u8 = if is_sparse && given > 0 { self.unsigned()? } else { 0 };
        let mut sizes = vec![0; count];
        for position in 0..self.cursor.check_count(given)? {
            let number: u64 = self.unsigned()?;
            let size = number.checked_shr(index_bits.into()).unwrap_or(u64::MAX);
            let index = if is_sparse {
                number ^ size.wrapping_shl(index_bits.into())
            } else {
                position as u64
            };
            match (sizes.get_mut(index as usize), i32::try_from(size)) {
                (Some(place), Ok(size)) => *place = size,
                _ => return Err(self.error("the sizes of an op's lists are damaged")),
            }
        }
        Ok(sizes)
    }
}
