//! Printing types.

use super::entity::{Entity, Style};
use super::{PrintTypeHook, Printer};
use crate::context::{Signedness, Type};
use crate::types::{
    ComplexType, FunctionType, MemRefType, OpaqueType, TensorType, TupleType, VectorType,
};

impl Printer<'_> {
    /// Writes a type, or its alias.
    #[inline]
    pub fn ty(&mut self, ty: Type) {
        self.styled_type(ty, Style::Full);
    }

    /// Writes what follows the mnemonic of a dialect's type, for where the parser knows which
    /// kind to expect. Writes all of the type if nothing follows, or if it is builtin.
    pub fn stripped_type(&mut self, ty: Type) {
        self.styled_type(ty, Style::Stripped);
    }

    /// Writes a type; one of `dialect` without the `!dialect.` before it.
    pub fn type_in_dialect(&mut self, ty: Type, dialect: &str) {
        let is_own = ty.info(self.cx).dialect_name() == dialect;
        self.styled_type(ty, if is_own { Style::Bare } else { Style::Full });
    }

    /// Writes `a, b`.
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.comma_separated(types, Self::ty);
    }

    /// Writes what follows the arrow of a signature: `a`, `()` or `(a, b)`.
    pub fn result_types(&mut self, types: impl IntoIterator<Item = Type>) {
        let mut types = types.into_iter();
        match (types.next(), types.next()) {
            (Some(only), None) if !only.is::<FunctionType>(self.cx) => self.ty(only),
            (first, second) => {
                self.byte(b'(');
                self.types(first.into_iter().chain(second).chain(types));
                self.byte(b')');
            }
        }
    }

    /// Writes `(a, b) -> c`.
    pub fn function_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) {
        self.byte(b'(');
        self.types(inputs);
        self.text(") -> ");
        self.result_types(results);
    }

    /// Runs `print` on the body of `ty`, a type that may contain itself.
    pub fn within_type(&mut self, ty: Type, print: impl FnOnce(&mut Self)) {
        self.enclosing_types.push(ty);
        print(self);
        self.enclosing_types.pop();
    }

    /// Whether the body of `ty` is being printed, so that only its name may be printed again.
    pub fn is_within_type(&self, ty: Type) -> bool {
        self.enclosing_types.contains(&ty)
    }

    #[inline]
    fn styled_type(&mut self, ty: Type, style: Style) {
        // Copies of a constant length are single stores, so the commonest types are spelled out.
        match ty {
            Type::I32 => self.text("i32"),
            Type::I64 => self.text("i64"),
            Type::INDEX => self.text("index"),
            Type::F32 => self.text("f32"),
            Type::I1 => self.text("i1"),
            Type::I8 => self.text("i8"),
            _ if ty.index().is_none() => self.scalar_type(ty),
            _ => self.entity(Entity::Type(ty), style),
        }
    }

    fn scalar_type(&mut self, ty: Type) {
        if let Some(integer) = ty.as_integer() {
            match integer.signedness {
                Signedness::Signless => self.byte(b'i'),
                Signedness::Signed => self.text("si"),
                Signedness::Unsigned => self.text("ui"),
            }
            self.integer(integer.width);
        } else if let Some(format) = ty.as_float() {
            self.text(format.name());
        } else {
            self.text(if ty.is_index() { "index" } else { "none" });
        }
    }

    pub(super) fn spell_out_type(&mut self, ty: Type, style: Style) {
        let (cx, info) = (self.cx, ty.info(self.cx));
        if info.dialect_name() != "builtin" {
            let hook = cx.extension::<PrintTypeHook>(info);
            self.dialect_entity(b'!', info, style, |p| hook.map_or((), |hook| hook.0(p, ty)));
        } else if let Some(function) = ty.get::<FunctionType>(cx) {
            self.function_type(function.inputs.iter().copied(), function.results.iter().copied());
        } else if let Some(opaque) = ty.get::<OpaqueType>(cx) {
            let data = |p: &mut Self| p.out.extend_from_slice(opaque.data.as_bytes(cx));
            self.dialect_symbol(b'!', opaque.dialect.as_bytes(cx), data);
        } else {
            self.text(info.mnemonic());
            self.byte(b'<');
            self.type_parameters(ty);
            self.byte(b'>');
        }
    }

    fn type_parameters(&mut self, ty: Type) {
        let cx = self.cx;
        if let Some(vector) = ty.get::<VectorType>(cx) {
            for (&size, &scalable) in vector.shape.iter().zip(&vector.scalable) {
                self.text(if scalable { "[" } else { "" });
                self.size(size);
                self.text(if scalable { "]x" } else { "x" });
            }
            self.ty(vector.element);
        } else if let Some(tensor) = ty.get::<TensorType>(cx) {
            self.shape_and_element(tensor.shape.as_deref(), tensor.element);
            if let Some(encoding) = tensor.encoding {
                self.text(", ");
                self.attribute(encoding);
            }
        } else if let Some(memref) = ty.get::<MemRefType>(cx) {
            self.shape_and_element(memref.shape.as_deref(), memref.element);
            for attr in memref.layout.into_iter().chain(memref.memory_space) {
                self.text(", ");
                self.attribute_without_default_type(attr);
            }
        } else if let Some(complex) = ty.get::<ComplexType>(cx) {
            self.ty(complex.element);
        } else if let Some(tuple) = ty.get::<TupleType>(cx) {
            self.types(tuple.elements.iter().copied());
        }
    }

    fn shape_and_element(&mut self, shape: Option<&[i64]>, element: Type) {
        match shape {
            Some(sizes) => self.dimensions(sizes, true),
            None => self.text("*x"),
        }
        self.ty(element);
    }
}
