//! Printing dense arrays, and dense, sparse and resource elements.

use super::Printer;
use super::entity::Style;
use crate::attrs::{
    DenseArrayAttr, DenseElementsAttr, DenseResourceAttr, Packed, SparseElementsAttr,
};
use crate::context::{Attribute, IntegerType, Signedness};

impl Printer<'_> {
    pub(super) fn dense_array(&mut self, array: &DenseArrayAttr, style: Style) {
        if style == Style::Stripped {
            self.byte(b'[');
        } else {
            self.text("array<");
            self.ty(array.element());
            self.text(if array.is_empty() { "" } else { ": " });
        }
        self.comma_separated(0..array.len(), |p, index| p.packed_number(&array.numbers, index));
        self.byte(if style == Style::Stripped { b']' } else { b'>' });
    }

    /// Prints an elements attribute up to its type.
    pub(super) fn elements(&mut self, attr: Attribute) {
        let cx = self.cx;
        if self.mentions.is_some() {
            // The data mentions nothing, and may be huge.
        } else if let Some(elements) = attr.get::<DenseResourceAttr>(cx) {
            self.resources.push(elements.resource);
            self.text("dense_resource<");
            self.keyword_or_string(elements.resource.name(cx).as_bytes(cx));
            self.byte(b'>');
        } else if self.elides(attr) {
            self.text("dense_resource<__elided__>");
        } else if let Some(dense) = attr.get::<DenseElementsAttr>(cx) {
            self.text("dense<");
            self.dense_data(dense, self.config.hex_above);
            self.byte(b'>');
        } else if let Some(sparse) = attr.get::<SparseElementsAttr>(cx) {
            self.text("sparse<");
            if let Some(indices) = sparse.indices.get::<DenseElementsAttr>(cx)
                && let Some(values) = sparse.values.get::<DenseElementsAttr>(cx)
                && !indices.is_empty()
            {
                self.dense_data(indices, None);
                self.text(", ");
                self.dense_data(values, self.config.hex_above);
            }
            self.byte(b'>');
        }
    }

    fn elides(&self, attr: Attribute) -> bool {
        let Some(limit) = self.config.elide_above else { return false };
        let count = |attr: Attribute| match attr.get::<DenseElementsAttr>(self.cx) {
            Some(dense) if dense.is_splat() => 0,
            Some(dense) => dense.len() as u64,
            None => attr.ty(self.cx).and_then(|ty| ty.element_count(self.cx)).unwrap_or(0),
        };
        match attr.get::<SparseElementsAttr>(self.cx) {
            Some(sparse) => count(sparse.indices).max(count(sparse.values)) > limit as u64,
            None => count(attr) > limit as u64,
        }
    }

    fn dense_data(&mut self, dense: &DenseElementsAttr, hex_above: Option<usize>) {
        if dense.is_splat() {
            self.dense_element(dense, 0);
        } else if dense.numbers.is_some() && hex_above.is_some_and(|limit| dense.len() > limit) {
            self.text("\"0x");
            self.hex(&dense.hex_form());
            self.byte(b'"');
        } else if !dense.is_empty() {
            self.nested_lists(dense);
        }
    }

    fn nested_lists(&mut self, dense: &DenseElementsAttr) {
        let shape = dense.ty().shape(self.cx).unwrap_or_default();
        let mut position = vec![0; shape.len()];
        let mut to_open = shape.len();
        self.comma_separated(0..dense.len(), |p, index| {
            p.out.extend(std::iter::repeat_n(b'[', to_open));
            p.dense_element(dense, index);
            to_open = 0;
            for (digit, &size) in position.iter_mut().zip(shape).rev() {
                *digit += 1;
                if *digit < size {
                    break;
                }
                *digit = 0;
                to_open += 1;
                p.byte(b']');
            }
        });
    }

    fn dense_element(&mut self, dense: &DenseElementsAttr, index: usize) {
        match &dense.numbers {
            None => self.string(dense.strings()[index].as_bytes(self.cx)),
            Some(numbers) if dense.is_complex() => {
                self.byte(b'(');
                self.packed_number(numbers, 2 * index);
                self.byte(b',');
                self.packed_number(numbers, 2 * index + 1);
                self.byte(b')');
            }
            Some(numbers) => self.packed_number(numbers, index),
        }
    }

    fn packed_number(&mut self, numbers: &Packed, index: usize) {
        if let Some(value) = numbers.float(index) {
            return self.float(value);
        }
        let bits = numbers.bits(index);
        match numbers.ty().as_integer() {
            Some(IntegerType { width: 1, .. }) => self.boolean(!bits.is_zero()),
            Some(IntegerType { signedness: Signedness::Unsigned, .. }) => self.unsigned_int(&bits),
            _ => self.int(&bits),
        }
    }
}
