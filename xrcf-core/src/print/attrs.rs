//! Printing attributes, other than elements and locations.

use super::entity::{Entity, Style};
use super::{PrintAttrHook, Printer};
use crate::attrs::{
    AffineMapAttr, DenseArrayAttr, DictionaryAttr, DistinctAttr, FloatAttr, IntegerAttr,
    IntegerSetAttr, OpaqueAttr, StridedLayoutAttr, SymbolRefAttr, UnitAttr,
};
use crate::context::{Attribute, Type};

impl Printer<'_> {
    /// Writes an attribute with its type, or its alias.
    #[inline]
    pub fn attribute(&mut self, attr: Attribute) {
        self.entity(Entity::Attribute(attr), Style::Full);
    }

    /// Writes an attribute without the `: type` after it.
    #[inline]
    pub fn attribute_without_type(&mut self, attr: Attribute) {
        self.entity(Entity::Attribute(attr), Style::TypeElided);
    }

    /// Writes an attribute, but no `: i64` or `: f64`, as inside an array.
    pub fn attribute_without_default_type(&mut self, attr: Attribute) {
        self.entity(Entity::Attribute(attr), Style::DefaultTypeElided);
    }

    /// Writes what follows the mnemonic of a dialect's attribute, for where the parser knows
    /// which kind to expect; `[1, 2]` for a dense array. Writes all of any other builtin
    /// attribute, and of one in which nothing follows the mnemonic.
    #[inline]
    pub fn stripped_attribute(&mut self, attr: Attribute) {
        self.entity(Entity::Attribute(attr), Style::Stripped);
    }

    /// Writes `name = value`, or just the name of a unit attribute.
    #[inline]
    pub fn named_attribute(&mut self, name: impl AsRef<[u8]>, attr: Attribute) {
        self.keyword_or_string(name);
        if !attr.is::<UnitAttr>(self.cx) {
            self.text(" = ");
            self.attribute(attr);
        }
    }

    /// Writes `{a = 1, b}`, in the order given.
    pub fn dictionary(&mut self, entries: impl IntoIterator<Item = (impl AsRef<[u8]>, Attribute)>) {
        self.byte(b'{');
        self.comma_separated(entries, |p, (name, attr)| p.named_attribute(name, attr));
        self.byte(b'}');
    }

    pub(super) fn spell_out_attribute(&mut self, attr: Attribute, style: Style) {
        let (cx, info) = (self.cx, attr.info(self.cx));
        let shows_type = if let Some(integer) = attr.get::<IntegerAttr>(cx) {
            self.integer_attribute(integer);
            integer.ty != Type::I1 && (integer.ty, style) != (Type::I64, Style::DefaultTypeElided)
        } else if let Some(float) = attr.get::<FloatAttr>(cx) {
            let is_hex = float.value.write(&mut self.out);
            is_hex || (float.ty, style) != (Type::F64, Style::DefaultTypeElided)
        } else if info.dialect_name() != "builtin" {
            let hook = cx.extension::<PrintAttrHook>(info);
            self.dialect_entity(b'#', info, style, |p| hook.map_or((), |hook| hook.0(p, attr)))
        } else {
            self.builtin_attribute(attr, style);
            true
        };
        if shows_type
            && style != Style::TypeElided
            && let Some(ty) = attr.ty(cx).filter(|&ty| ty != Type::NONE)
        {
            self.text(" : ");
            self.ty(ty);
        }
    }

    fn integer_attribute(&mut self, integer: &IntegerAttr) {
        if integer.ty == Type::I1 {
            self.boolean(!integer.value.is_zero());
        } else if integer.is_unsigned() {
            self.unsigned_int(&integer.value);
        } else {
            self.int(&integer.value);
        }
    }

    fn builtin_attribute(&mut self, attr: Attribute, style: Style) {
        let cx = self.cx;
        if let Some(name) = attr.as_name(cx) {
            self.string(name.as_bytes(cx));
        } else if let Some(symbol) = attr.get::<SymbolRefAttr>(cx) {
            self.symbol_name(symbol.root.as_bytes(cx));
            for name in &symbol.nested {
                self.text("::");
                self.symbol_name(name.as_bytes(cx));
            }
        } else if let Some(ty) = attr.as_type(cx) {
            self.ty(ty);
        } else if let Some(elements) = attr.as_array(cx) {
            self.byte(b'[');
            self.comma_separated(elements.iter().copied(), Self::attribute_without_default_type);
            self.byte(b']');
        } else if let Some(dictionary) = attr.get::<DictionaryAttr>(cx) {
            self.dictionary(dictionary.entries().iter().map(|&(name, at)| (name.as_bytes(cx), at)));
        } else if let Some(array) = attr.get::<DenseArrayAttr>(cx) {
            self.dense_array(array, style);
        } else if attr.is_elements(cx) {
            self.elements(attr);
        } else if let Some(location) = attr.as_location(cx) {
            self.spell_out_location(location, Style::Full);
        } else if let Some(opaque) = attr.get::<OpaqueAttr>(cx) {
            let data = |p: &mut Self| p.out.extend_from_slice(opaque.data.as_bytes(cx));
            self.dialect_symbol(b'#', opaque.dialect.as_bytes(cx), data);
        } else if let Some(distinct) = attr.get::<DistinctAttr>(cx) {
            self.distinct_attribute(attr, distinct.referenced);
        } else if let Some(layout) = attr.get::<StridedLayoutAttr>(cx) {
            self.strided_layout(layout);
        } else if let Some(map) = attr.get::<AffineMapAttr>(cx) {
            self.text(&format!("affine_map<{}>", map.value));
        } else if let Some(set) = attr.get::<IntegerSetAttr>(cx) {
            self.text(&format!("affine_set<{}>", set.value));
        } else {
            self.text(attr.info(cx).mnemonic());
        }
    }

    fn distinct_attribute(&mut self, attr: Attribute, referenced: Attribute) {
        let next = self.distinct.len();
        let number = *self.distinct.entry(attr).or_insert(next);
        self.text("distinct[");
        self.count(number);
        self.text("]<");
        if !referenced.is::<UnitAttr>(self.cx) {
            self.attribute(referenced);
        }
        self.byte(b'>');
    }

    fn strided_layout(&mut self, layout: &StridedLayoutAttr) {
        self.text("strided<[");
        self.comma_separated(layout.strides.iter().copied(), Self::size);
        self.byte(b']');
        if layout.offset != 0 {
            self.text(", offset: ");
            self.size(layout.offset);
        }
        self.byte(b'>');
    }
}
