//! Encoding the builtin types, attributes and locations.

use std::borrow::Cow;

use super::bytes::Bytes;
use super::encoder::{BUILTIN, Encoder};
use crate::affine::AffineMap;
use crate::attrs::{
    AffineMapAttr, DenseArrayAttr, DenseElementsAttr, DenseResourceAttr, DictionaryAttr,
    DistinctAttr, FloatAttr, IntegerAttr, LocationAttr, SparseElementsAttr, StringAttr,
    SymbolRefAttr, UnitAttr,
};
use crate::bytecode::format::{FLOATS, attr, ty};
use crate::context::{AttrDef, Attribute, FilePosition, Name, Type};
use crate::types::{ComplexType, FunctionType, MemRefType, TensorType, TupleType, VectorType};

impl<'a> Encoder<'a> {
    pub(super) fn name_index(&mut self, name: Name) -> usize {
        self.attribute_index(StringAttr::new(name).intern(self.cx()))
    }

    /// Writes a string as an attribute.
    fn name(&mut self, name: Name) {
        let index = self.name_index(name);
        self.out.count(index);
    }

    fn type_list(&mut self, types: &[Type]) {
        self.list(types.iter().copied(), Self::ty);
    }

    /// Writes the first code, or the second and the attribute.
    fn code_with(&mut self, codes: [u64; 2], attribute: Option<Attribute>) {
        self.unsigned(codes[usize::from(attribute.is_some())]);
        attribute.into_iter().for_each(|attribute| self.attribute(attribute));
    }

    fn shape_and_element(&mut self, shape: Option<&[i64]>, element: Type) {
        shape.into_iter().for_each(|shape| self.list(shape.iter().copied(), Self::signed));
        self.ty(element);
    }

    /// Returns false for a type that has no code.
    pub(super) fn builtin_type(&mut self, ty: Type) -> bool {
        let cx = self.cx();
        if let Some(integer) = ty.as_integer() {
            self.unsigned(ty::INTEGER);
            self.unsigned(integer.width << 2 | integer.signedness as u32);
        } else if let Some(float) = FLOATS.iter().position(|&it| Some(it) == ty.as_float()) {
            self.unsigned(ty::FIRST_FLOAT + float as u64);
        } else if ty == Type::INDEX || ty == Type::NONE {
            self.unsigned(if ty == Type::INDEX { ty::INDEX } else { ty::NONE });
        } else if let Some(function) = ty.get::<FunctionType>(cx) {
            self.unsigned(ty::FUNCTION);
            self.type_list(&function.inputs);
            self.type_list(&function.results);
        } else if let Some(tuple) = ty.get::<TupleType>(cx) {
            self.unsigned(ty::TUPLE);
            self.type_list(&tuple.elements);
        } else if let Some(complex) = ty.get::<ComplexType>(cx) {
            self.unsigned(ty::COMPLEX);
            self.ty(complex.element);
        } else if let Some(vector) = ty.get::<VectorType>(cx) {
            self.unsigned(if vector.is_scalable() { ty::SCALABLE_VECTOR } else { ty::VECTOR });
            if vector.is_scalable() {
                self.list(vector.scalable.iter().copied(), Self::boolean);
            }
            self.shape_and_element(Some(&vector.shape), vector.element);
        } else if let Some(tensor) = ty.get::<TensorType>(cx) {
            let plain = if tensor.shape.is_some() { ty::TENSOR } else { ty::UNRANKED_TENSOR };
            self.code_with([plain, ty::ENCODED_TENSOR], tensor.encoding);
            self.shape_and_element(tensor.shape.as_deref(), tensor.element);
        } else if let Some(memref) = ty.get::<MemRefType>(cx) {
            let codes = match memref.shape {
                Some(_) => [ty::MEMREF, ty::MEMREF_IN_SPACE],
                None => [ty::UNRANKED_MEMREF, ty::UNRANKED_MEMREF_IN_SPACE],
            };
            self.code_with(codes, memref.memory_space);
            self.shape_and_element(memref.shape.as_deref(), memref.element);
            if let Some(shape) = &memref.shape {
                let identity =
                    || AffineMapAttr { value: AffineMap::identity(shape.len() as u32) }.intern(cx);
                self.attribute(memref.layout.unwrap_or_else(identity));
            }
        } else {
            return false;
        }
        true
    }

    /// Returns false for an attribute that has no code.
    pub(super) fn builtin_attribute(&mut self, attr: Attribute) -> bool {
        let cx = self.cx();
        if let Some(location) = attr.get::<LocationAttr>(cx) {
            self.location_attribute(location);
        } else if let Some(integer) = attr.get::<IntegerAttr>(cx) {
            self.unsigned(attr::INTEGER);
            self.ty(integer.ty);
            self.int(&integer.value);
        } else if let Some(float) = attr.get::<FloatAttr>(cx) {
            self.unsigned(attr::FLOAT);
            self.ty(float.ty);
            self.int(&float.value.to_int_bits());
        } else if let Some(string) = attr.get::<StringAttr>(cx) {
            self.unsigned(if string.ty == Type::NONE { attr::STRING } else { attr::TYPED_STRING });
            self.string(string.value);
            if string.ty != Type::NONE {
                self.ty(string.ty);
            }
        } else if let Some(dictionary) = attr.get::<DictionaryAttr>(cx) {
            self.unsigned(attr::DICTIONARY);
            self.list(dictionary.entries(), |encoder, &(name, value)| {
                encoder.name(name);
                encoder.attribute(value);
            });
        } else if let Some(elements) = attr.as_array(cx) {
            self.unsigned(attr::ARRAY);
            self.list(elements.iter().copied(), Self::attribute);
        } else if let Some(symbol) = attr.get::<SymbolRefAttr>(cx) {
            self.unsigned(if symbol.nested.is_empty() {
                attr::FLAT_SYMBOL
            } else {
                attr::NESTED_SYMBOL
            });
            self.name(symbol.root);
            if !symbol.nested.is_empty() {
                self.list(
                    symbol.nested.iter().map(|&it| SymbolRefAttr::flat(it).intern(cx)),
                    Self::attribute,
                );
            }
        } else if let Some(ty) = attr.as_type(cx) {
            self.unsigned(attr::TYPE);
            self.ty(ty);
        } else if attr.is::<UnitAttr>(cx) {
            self.unsigned(attr::UNIT);
        } else if let Some(distinct) = attr.get::<DistinctAttr>(cx) {
            self.unsigned(attr::DISTINCT);
            self.attribute(distinct.referenced);
        } else {
            return self.bulk_attribute(attr);
        }
        true
    }

    fn bulk_attribute(&mut self, attr: Attribute) -> bool {
        let cx = self.cx();
        if let Some(array) = attr.get::<DenseArrayAttr>(cx) {
            self.unsigned(attr::DENSE_ARRAY);
            self.ty(array.element());
            self.out.count(array.len());
            self.blob(array.numbers.bytes());
        } else if let Some(dense) = attr.get::<DenseElementsAttr>(cx) {
            self.dense(dense);
        } else if let Some(elements) = attr.get::<DenseResourceAttr>(cx) {
            self.unsigned(attr::DENSE_RESOURCE);
            self.ty(elements.ty);
            let index = self.resources.number(elements.resource);
            self.out.count(index);
        } else if let Some(sparse) = attr.get::<SparseElementsAttr>(cx) {
            self.unsigned(attr::SPARSE);
            self.ty(sparse.ty);
            self.attribute(sparse.indices);
            self.attribute(sparse.values);
        } else {
            return false;
        }
        true
    }

    fn dense(&mut self, dense: &'a DenseElementsAttr) {
        self.unsigned(if dense.numbers.is_some() {
            attr::DENSE_NUMBERS
        } else {
            attr::DENSE_STRINGS
        });
        self.ty(dense.ty());
        if dense.numbers.is_none() {
            self.unsigned(dense.is_splat());
            return dense.strings().iter().for_each(|&string| self.string(string));
        }
        match dense.hex_form() {
            Cow::Borrowed(bytes) => {
                self.out.count(bytes.len());
                self.tail = bytes;
            }
            // A splat of bits fills its byte.
            Cow::Owned(bits) if dense.is_splat() => self.blob(&[bits[0].wrapping_neg()]),
            Cow::Owned(bits) => self.blob(&bits),
        }
    }

    /// Adds an entry for `at`, whose file's name has the index `file`.
    #[inline]
    pub(super) fn add_position(&mut self, file: usize, at: FilePosition) -> usize {
        let (start, data) = (self.attributes.data.len(), &mut self.attributes.data);
        for number in [attr::POSITION, file as u64, at.line.into(), at.column.into()] {
            data.number(number);
        }
        self.attributes.close_entry(start, BUILTIN, true)
    }

    fn location_attribute(&mut self, location: &LocationAttr) {
        match *location {
            LocationAttr::Unknown => self.unsigned(attr::UNKNOWN_LOCATION),
            LocationAttr::Position(at) => {
                self.unsigned(attr::POSITION);
                self.name(at.file.name(self.cx()));
                self.unsigned(at.line);
                self.unsigned(at.column);
            }
            LocationAttr::Range { start, end_line, end_column } => {
                self.unsigned(attr::RANGE);
                self.name(start.file.name(self.cx()));
                self.list([start.line, start.column, end_line, end_column], Self::unsigned);
            }
            LocationAttr::Named { name, child } => {
                self.unsigned(attr::NAMED_LOCATION);
                self.name(name);
                self.location(child);
            }
            LocationAttr::CallSite { callee, caller } => {
                self.unsigned(attr::CALL_SITE);
                self.location(callee);
                self.location(caller);
            }
            LocationAttr::Fused { metadata, ref locations } => {
                self.unsigned(if metadata.is_some() {
                    attr::FUSED_WITH_METADATA
                } else {
                    attr::FUSED
                });
                self.list(locations.iter().copied(), Self::location);
                metadata.into_iter().for_each(|metadata| self.attribute(metadata));
            }
        }
    }
}
