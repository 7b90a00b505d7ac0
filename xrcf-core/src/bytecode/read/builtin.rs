//! Decoding the builtin types, attributes and locations.

use super::decoder::{Decoder, Entry};
use crate::attrs::{
    DenseArrayAttr, DenseElementsAttr, DenseResourceAttr, DictionaryAttr, FloatAttr, IntegerAttr,
    LocationAttr, SparseElementsAttr, StringAttr, SymbolRefAttr,
};
use crate::bytecode::format::{FLOATS, attr, ty};
use crate::context::{
    AttrDef, Attribute, FilePosition, IntegerType, Location, Name, Signedness, TryIntern, Type,
    TypeDef,
};
use crate::diagnostic::Result;
use crate::num::Float;
use crate::types::{ComplexType, FunctionType, MemRefType, TensorType, TupleType, VectorType};

impl Decoder<'_, '_> {
    fn checked<T>(&self, outcome: Result<T, String>) -> Result<T> {
        outcome.map_err(|problem| self.error(problem))
    }

    fn valid<T: TryIntern>(&self, data: T) -> Result<T::Handle> {
        self.checked(data.try_intern(self.cx()))
    }

    /// Reads a string attribute.
    pub(super) fn name(&mut self) -> Result<Name> {
        self.attribute()?.as_name(self.cx()).ok_or_else(|| self.error("expected a string"))
    }

    pub(super) fn builtin_type(&mut self) -> Result<Type> {
        let (cx, code) = (self.cx(), self.unsigned()?);
        let has_attribute =
            matches!(code, ty::MEMREF_IN_SPACE | ty::UNRANKED_MEMREF_IN_SPACE | ty::ENCODED_TENSOR);
        let attribute = has_attribute.then(|| self.attribute()).transpose()?;
        let scalable =
            (code == ty::SCALABLE_VECTOR).then(|| self.list(Self::boolean)).transpose()?;
        match code {
            ty::INTEGER => self.integer_type(),
            ty::INDEX => Ok(Type::INDEX),
            ty::NONE => Ok(Type::NONE),
            ty::FIRST_FLOAT..=ty::LAST_FLOAT => {
                Ok(Type::float(FLOATS[(code - ty::FIRST_FLOAT) as usize]))
            }
            ty::FUNCTION => {
                Ok(FunctionType::new(self.list(Self::ty)?, self.list(Self::ty)?).intern(cx))
            }
            ty::TUPLE => Ok(TupleType { elements: self.list(Self::ty)? }.intern(cx)),
            ty::COMPLEX => self.ty().and_then(|element| self.valid(ComplexType { element })),
            ty::VECTOR | ty::SCALABLE_VECTOR => {
                let vector = VectorType::new(self.list(Self::signed)?, self.ty()?);
                self.valid(VectorType { scalable: scalable.unwrap_or(vector.scalable), ..vector })
            }
            ty::TENSOR | ty::ENCODED_TENSOR => {
                let tensor = TensorType::new(self.list(Self::signed)?, self.ty()?);
                self.valid(TensorType { encoding: attribute, ..tensor })
            }
            ty::UNRANKED_TENSOR => self.ty().and_then(|it| self.valid(TensorType::unranked(it))),
            ty::MEMREF | ty::MEMREF_IN_SPACE => {
                let memref = MemRefType::new(self.list(Self::signed)?, self.ty()?);
                let layout = Some(self.attribute()?);
                self.valid(MemRefType { layout, memory_space: attribute, ..memref })
            }
            ty::UNRANKED_MEMREF | ty::UNRANKED_MEMREF_IN_SPACE => {
                let memref = MemRefType::unranked(self.ty()?);
                self.valid(MemRefType { memory_space: attribute, ..memref })
            }
            _ => Err(self.unknown_encoding("a type")),
        }
    }

    fn integer_type(&mut self) -> Result<Type> {
        let bits: u32 = self.unsigned()?;
        let kinds = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
        match kinds.get(bits as usize & 3).filter(|_| bits >> 2 <= IntegerType::MAX_WIDTH) {
            Some(&signedness) => Ok(Type::integer(bits >> 2, signedness)),
            None => Err(self.error("there is no such integer type")),
        }
    }

    /// Decodes the entry at `index`.
    #[inline]
    pub(super) fn builtin_attribute(&mut self, index: usize) -> Result<Entry> {
        let cx = self.cx();
        let location = match self.unsigned()? {
            attr::POSITION => Location::at(cx, self.file_id()?, self.unsigned()?, self.unsigned()?),
            attr::UNKNOWN_LOCATION => Location::UNKNOWN,
            attr::RANGE => self.range()?,
            attr::NAMED_LOCATION => Location::named(cx, self.name()?, self.location()?),
            attr::CALL_SITE => Location::call_site(cx, self.location()?, self.location()?),
            code @ (attr::FUSED | attr::FUSED_WITH_METADATA) => {
                let locations = self.list(Self::location)?;
                let metadata = (code != attr::FUSED).then(|| self.attribute()).transpose()?;
                LocationAttr::Fused { metadata, locations }.into_location(cx)
            }
            code => return self.plain_attribute(code, index).map(Entry::Attribute),
        };
        Ok(Entry::Location(location))
    }

    fn range(&mut self) -> Result<Location> {
        let (cx, file) = (self.cx(), self.file_id()?);
        let range = |line, column, end_line, end_column| {
            Location::range(cx, FilePosition { file, line, column }, end_line, end_column)
        };
        Ok(match self.list(Self::unsigned::<u32>)?[..] {
            [] => Location::at(cx, file, 0, 0),
            [line] => Location::at(cx, file, line, 0),
            [line, column] => Location::at(cx, file, line, column),
            [line, column, end_column] => range(line, column, line, end_column),
            [line, column, end_line, end_column] => range(line, column, end_line, end_column),
            _ => return Err(self.error("a range has at most four numbers")),
        })
    }

    fn plain_attribute(&mut self, code: u64, index: usize) -> Result<Attribute> {
        let cx = self.cx();
        Ok(match code {
            attr::UNIT => Attribute::unit(cx),
            attr::TYPE => Attribute::of_type(cx, self.ty()?),
            attr::ARRAY => Attribute::array(cx, self.list(Self::attribute)?),
            attr::DICTIONARY => self.dictionary()?,
            attr::STRING => Attribute::string(cx, self.string()?),
            attr::TYPED_STRING => {
                StringAttr { value: cx.name(self.string()?), ty: self.ty()? }.intern(cx)
            }
            attr::FLAT_SYMBOL => SymbolRefAttr::flat(self.name()?).intern(cx),
            attr::NESTED_SYMBOL => {
                let flat = |decoder: &mut Self| {
                    let name = decoder.attribute()?.as_symbol(cx);
                    name.ok_or_else(|| decoder.error("expected a symbol"))
                };
                SymbolRefAttr { root: self.name()?, nested: self.list(flat)? }.intern(cx)
            }
            attr::INTEGER => {
                let ty = self.ty()?;
                let width = ty.int_width().ok_or_else(|| self.error("expected an integer type"))?;
                IntegerAttr { value: self.int(width)?, ty }.intern(cx)
            }
            attr::FLOAT => {
                let format =
                    self.ty()?.as_float().ok_or_else(|| self.error("expected a float type"))?;
                let bits = self.int(format.bit_width())?.to_u128().unwrap_or_default();
                FloatAttr::new(Float::from_bits(format, bits)).intern(cx)
            }
            attr::DENSE_ARRAY => {
                let (element, length, bytes) = (self.ty()?, self.unsigned()?, self.blob()?);
                self.checked(DenseArrayAttr::from_bytes(element, length, bytes))?.intern(cx)
            }
            attr::DENSE_NUMBERS => {
                let (ty, bytes) = (self.ty()?, self.blob()?);
                self.checked(DenseElementsAttr::from_hex_form(cx, ty, bytes.to_vec()))?.intern(cx)
            }
            attr::DENSE_STRINGS => {
                let (ty, is_splat) = (self.ty()?, self.unsigned::<u64>()? != 0);
                let count = self.checked(DenseElementsAttr::count_for(cx, ty))?;
                let count = if is_splat { 1 } else { self.cursor.check_count(count as u64)? };
                let strings =
                    (0..count).map(|_| Ok(cx.name(self.string()?))).collect::<Result<_>>()?;
                self.checked(DenseElementsAttr::from_strings(cx, ty, strings))?.intern(cx)
            }
            attr::DENSE_RESOURCE => {
                let ty = self.ty()?;
                let resource = *self.cursor.item(&self.file.resources, "resource")?;
                self.valid(DenseResourceAttr { ty, resource })?
            }
            attr::SPARSE => {
                let (ty, indices, values) = (self.ty()?, self.attribute()?, self.attribute()?);
                self.valid(SparseElementsAttr { ty, indices, values })?
            }
            attr::DISTINCT => {
                let referenced = self.attribute()?;
                self.file.identities.distinct(index as u64, referenced).intern(cx)
            }
            _ => return Err(self.unknown_encoding("an attribute")),
        })
    }

    fn dictionary(&mut self) -> Result<Attribute> {
        let cx = self.cx();
        let entries = self.list(|decoder| Ok((decoder.name()?, decoder.attribute()?)))?;
        let dictionary = DictionaryAttr::new(cx, entries.iter().copied());
        let is_empty = |entry: &(Name, Attribute)| entry.0.as_bytes(cx).is_empty();
        if dictionary.entries().len() != entries.len() || entries.iter().any(is_empty) {
            return Err(self.error("a dictionary has a name that is empty or repeated"));
        }
        Ok(dictionary.intern(cx))
    }
}
