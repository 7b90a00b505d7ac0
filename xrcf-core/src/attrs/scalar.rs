//! Attributes that hold one value.

use crate::context::{
    AttrDef, Attribute, Children, Context, Name, Signedness, Type, impl_children,
};
use crate::num::{Float, Int};
use crate::types::builtin_def;

/// An attribute whose presence is all that it says: `unit`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct UnitAttr;
impl Children for UnitAttr {}
builtin_def!(AttrDef for UnitAttr, "unit", "Says only that it is present.";
    #[inline]
    fn intern(self, cx: &Context) -> Attribute {
        Attribute::of_common(cx, Some(Attribute::COMMON - 1), self)
    }
);

/// An integer: `42 : i32`. The booleans `true` and `false` are integers of type `i1`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct IntegerAttr {
    /// The bits; as many as [`Type::int_width`] says.
    pub value: Int,
    /// An integer type or `index`.
    pub ty: Type,
}
impl_children!(for IntegerAttr { value, ty });
builtin_def!(AttrDef for IntegerAttr, "integer", "An integer.";
    #[inline]
    fn intern(self, cx: &Context) -> Attribute {
        Attribute::of_common(cx, self.place(), self)
    }
);

impl IntegerAttr {
    /// Its place among the common attributes. Alignments, enums and most constants are small.
    #[inline]
    fn place(&self) -> Option<usize> {
        const LEAST: i64 = -16;
        const COUNT: usize = 320;
        let (row, width) = match self.ty {
            Type::I64 => (0, 64),
            Type::I32 => (1, 32),
            Type::INDEX => (2, 64),
            Type::I1 => (3, 1),
            Type::I8 => (4, 8),
            Type::I16 => (5, 16),
            _ => return None,
        };
        let column = usize::try_from(self.value.to_i64()?.checked_sub(LEAST)?).ok()?;
        (column < COUNT && self.value.width() == width).then(|| row * COUNT + column)
    }

    /// The number as it is printed, if it fits: unsigned for unsigned types and for `i1`.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        if self.is_unsigned() { self.value.to_u64()?.try_into().ok() } else { self.value.to_i64() }
    }

    #[inline]
    pub(crate) fn is_unsigned(&self) -> bool {
        self.ty == Type::I1
            || self.ty.as_integer().is_some_and(|ty| ty.signedness == Signedness::Unsigned)
    }
}

/// A floating-point number: `1.5 : f32`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct FloatAttr {
    /// The number, in the format of the type.
    pub value: Float,
    /// A floating-point type.
    pub ty: Type,
}
impl_children!(for FloatAttr { ty });
builtin_def!(AttrDef for FloatAttr, "float", "A floating-point number.");

impl FloatAttr {
    /// The number, with the type of its format.
    pub fn new(value: Float) -> Self {
        Self { value, ty: Type::float(value.format()) }
    }
}

/// A string of bytes: `"text"`, or with a type `"text" : !d.t`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct StringAttr {
    /// The bytes.
    pub value: Name,
    /// The type after the colon, or [`Type::NONE`].
    pub ty: Type,
}
impl_children!(for StringAttr { value, ty });
builtin_def!(AttrDef for StringAttr, "string", "A string of bytes.");

impl StringAttr {
    /// A string without a type.
    pub fn new(value: Name) -> Self {
        Self { value, ty: Type::NONE }
    }
}

/// A type, used as an attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct TypeAttr {
    /// The type.
    pub value: Type,
}
impl_children!(for TypeAttr { value });
builtin_def!(AttrDef for TypeAttr, "type", "A type, used as an attribute.");

impl Attribute {
    /// `unit`.
    pub fn unit(cx: &Context) -> Attribute {
        UnitAttr.intern(cx)
    }

    /// `true` or `false`.
    pub fn bool(cx: &Context, value: bool) -> Attribute {
        Self::int(cx, Type::I1, value.into())
    }

    /// `value`, truncated or sign-extended to the type.
    ///
    /// # Panics
    /// Unless `ty` is an integer type or `index`.
    pub fn int(cx: &Context, ty: Type, value: i64) -> Attribute {
        let width = ty.int_width().expect("misused API: an integer needs an integer type or index");
        IntegerAttr { value: Int::new(width, value), ty }.intern(cx)
    }

    /// `value`, rounded to the type.
    ///
    /// # Panics
    /// Unless `ty` is a floating-point type.
    pub fn float(cx: &Context, ty: Type, value: f64) -> Attribute {
        let format = ty.as_float().expect("misused API: a float needs a floating-point type");
        FloatAttr { value: Float::from_f64(format, value), ty }.intern(cx)
    }

    /// A string without a type.
    pub fn string(cx: &Context, text: impl AsRef<[u8]>) -> Attribute {
        StringAttr::new(cx.name(text)).intern(cx)
    }

    /// A type, as an attribute.
    pub fn of_type(cx: &Context, ty: Type) -> Attribute {
        TypeAttr { value: ty }.intern(cx)
    }

    /// The bits of an integer.
    #[inline]
    pub fn as_int(self, cx: &Context) -> Option<&Int> {
        self.get::<IntegerAttr>(cx).map(|attr| &attr.value)
    }

    /// The number of an integer, as [`IntegerAttr::to_i64`] reads it.
    #[inline]
    pub fn as_i64(self, cx: &Context) -> Option<i64> {
        self.get::<IntegerAttr>(cx)?.to_i64()
    }

    /// The value of `true` or `false`.
    #[inline]
    pub fn as_bool(self, cx: &Context) -> Option<bool> {
        let attr = self.get::<IntegerAttr>(cx).filter(|attr| attr.ty == Type::I1)?;
        Some(!attr.value.is_zero())
    }

    /// The number of a float.
    #[inline]
    pub fn as_float(self, cx: &Context) -> Option<Float> {
        self.get::<FloatAttr>(cx).map(|attr| attr.value)
    }

    /// The bytes of a string, as a name.
    #[inline]
    pub fn as_name(self, cx: &Context) -> Option<Name> {
        self.get::<StringAttr>(cx).map(|attr| attr.value)
    }

    /// The text of a string, with U+FFFD for bytes that are not UTF-8.
    #[inline]
    pub fn as_str(self, cx: &Context) -> Option<&str> {
        self.as_name(cx).map(|name| name.as_str(cx))
    }

    /// The type that a [`TypeAttr`] holds.
    #[inline]
    pub fn as_type(self, cx: &Context) -> Option<Type> {
        self.get::<TypeAttr>(cx).map(|attr| attr.value)
    }
}
