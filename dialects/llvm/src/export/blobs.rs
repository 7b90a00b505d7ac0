//! Large arrays of numbers, such as a network's weights. They are written as strings of bytes, which
//! is short and quick to read, and go straight from their attributes to the output.

use std::io::{self, Write};

use xrcf_core::attrs::{DenseElementsAttr, DenseResourceAttr};
use xrcf_core::prelude::*;

use super::pieces::escaped;
use crate::ArrayType;

/// A smaller array keeps its type and stays readable.
const LEAST_BYTES: usize = 4096;

/// The bytes of a dense attribute or resource.
pub(super) fn bytes_of(cx: &Context, value: Attribute) -> Option<&[u8]> {
    match value.get::<DenseResourceAttr>(cx) {
        Some(resource) => Some(&resource.resource.blob(cx)?.data),
        None => value.get::<DenseElementsAttr>(cx).map(DenseElementsAttr::bytes),
    }
}

/// The size of a global of type `ty`, if it is large and the bytes of `value` are just what it holds
/// on a target with this data `layout`.
pub(super) fn size_as_bytes(
    cx: &Context,
    layout: &str,
    value: Attribute,
    ty: Type,
) -> Option<usize> {
    let bytes = bytes_of(cx, value).filter(|bytes| bytes.len() >= LEAST_BYTES)?;
    let (mut element, mut count) = (ty, 1_u64);
    while let Some(array) = element.get::<ArrayType>(cx) {
        (element, count) = (array.element, count.checked_mul(array.len)?);
    }
    let given = value.ty(cx)?.element_or_self(cx);
    let width = element.element_width(cx).filter(|width| [8, 16, 32, 64].contains(width))?;
    let is_same =
        element.is_number() && (given == element || (given.is_index() && element == Type::I64));
    // A layout may swap the bytes, or pad a number to a larger alignment.
    let changes_bytes = |spec: &str| {
        let mut numbers = spec.trim_start_matches(['i', 'f']).split(':').map(str::parse::<u32>);
        let is_padded = matches!((numbers.next(), numbers.next()), (Some(Ok(size)), Some(Ok(align))) if size == width && align > size);
        spec == "E" || is_padded
    };
    let fits = count.checked_mul(u64::from(width / 8)) == Some(bytes.len() as u64);
    let is_zero = || bytes.iter().all(|&byte| byte == 0);
    (is_same && fits && !layout.split('-').any(changes_bytes) && !is_zero()).then_some(bytes.len())
}

/// Some of the text of a module, without its large strings.
pub(super) struct Part {
    pub text: Vec<u8>,
    /// Where each of those belongs, in order.
    pub blobs: Vec<(usize, Attribute)>,
}

/// The text of a module.
pub(super) struct Exported<'a> {
    pub cx: &'a Context,
    pub parts: Vec<Part>,
}

impl Exported<'_> {
    pub fn write_to(self, out: &mut dyn Write) -> io::Result<()> {
        let (mut out, mut piece) = (io::BufWriter::with_capacity(1 << 15, out), Vec::new());
        for Part { text, blobs } in self.parts {
            let mut written = 0;
            for (offset, value) in blobs {
                out.write_all(&text[written..offset])?;
                written = offset;
                for bytes in bytes_of(self.cx, value).unwrap_or_default().chunks(1 << 16) {
                    piece.clear();
                    escaped(bytes, &mut piece);
                    out.write_all(&piece)?;
                }
            }
            out.write_all(&text[written..])?;
        }
        out.flush()
    }

    pub fn into_string(self) -> String {
        let mut whole = Vec::with_capacity(self.parts.iter().map(|part| part.text.len()).sum());
        self.write_to(&mut whole).expect("xrcf bug: writing to memory failed");
        String::from_utf8(whole).expect("xrcf bug: the exporter left bytes unescaped")
    }
}
