//! How [`rewrites!`](crate::rewrites) reads and makes constants.

use crate::attrs::{FloatAttr, IntegerAttr};
use crate::context::{AttrDef, Attribute, Context, Signedness, Type};
use crate::num::{Float, Int};

/// A type that the pattern `const name: Type` can name.
///
/// A number is read from a scalar, or from a vector or tensor whose elements are all equal. It
/// matches only if the Rust type holds it exactly.
#[diagnostic::on_unimplemented(
    message = "a constant cannot be read as a `{Self}`",
    label = "not a type for `const name: Type`",
    note = "use `Int`, `Float`, `bool`, a Rust number, `Attribute` or an attribute's struct, or \
            implement `FromConstant`"
)]
pub trait FromConstant: Clone {
    /// The Rust value of `constant`, if it has one.
    fn from_constant(cx: &Context, constant: Attribute) -> Option<Self>;
}

/// A value that the replacement `const value` can have. A number fills every element of a vector or
/// tensor.
#[diagnostic::on_unimplemented(
    message = "a constant cannot be made from a `{Self}`",
    label = "not a value for `const`",
    note = "use `Int`, `Float`, `bool`, a Rust number, `Attribute` or an attribute's struct, or \
            implement `IntoConstant`"
)]
pub trait IntoConstant {
    /// The constant of type `ty` with this value, if there is one.
    fn into_constant(self, cx: &Context, ty: Type) -> Option<Attribute>;
}

impl FromConstant for Attribute {
    #[inline]
    fn from_constant(_: &Context, constant: Attribute) -> Option<Self> {
        Some(constant)
    }
}

impl IntoConstant for Attribute {
    fn into_constant(self, _: &Context, _: Type) -> Option<Attribute> {
        Some(self)
    }
}

#[diagnostic::do_not_recommend]
impl<A: AttrDef + Clone> FromConstant for A {
    #[inline]
    fn from_constant(cx: &Context, constant: Attribute) -> Option<Self> {
        constant.get(cx).cloned()
    }
}

#[diagnostic::do_not_recommend]
impl<A: AttrDef> IntoConstant for A {
    fn into_constant(self, cx: &Context, _: Type) -> Option<Attribute> {
        self.__is_valid(cx).then(|| self.intern(cx))
    }
}

impl FromConstant for Int {
    #[inline]
    fn from_constant(cx: &Context, constant: Attribute) -> Option<Self> {
        constant.as_splat_int(cx)
    }
}

impl IntoConstant for Int {
    fn into_constant(self, cx: &Context, ty: Type) -> Option<Attribute> {
        let element =
            Some(ty.element_or_self(cx)).filter(|it| it.int_width() == Some(self.width()));
        Attribute::splat(cx, ty, IntegerAttr { value: self, ty: element? }.intern(cx))
    }
}

impl FromConstant for Float {
    #[inline]
    fn from_constant(cx: &Context, constant: Attribute) -> Option<Self> {
        constant.as_splat_float(cx)
    }
}

impl IntoConstant for Float {
    fn into_constant(self, cx: &Context, ty: Type) -> Option<Attribute> {
        Attribute::splat(cx, ty, FloatAttr::new(self).intern(cx))
    }
}

impl FromConstant for bool {
    #[inline]
    fn from_constant(cx: &Context, constant: Attribute) -> Option<Self> {
        constant.as_splat_int(cx).filter(|bit| bit.width() == 1).map(|bit| bit.is_one())
    }
}

impl IntoConstant for bool {
    fn into_constant(self, cx: &Context, ty: Type) -> Option<Attribute> {
        Int::from(self).into_constant(cx, ty)
    }
}

/// Of signless bits, a signed Rust type takes the signed reading, and an unsigned one the unsigned.
macro_rules! integers {
    ($read:ident: $($rust:ty),*) => {$(
        impl FromConstant for $rust {
            #[inline]
            fn from_constant(cx: &Context, constant: Attribute) -> Option<Self> {
                let bits = constant.as_splat_int(cx)?;
                let number: i128 = match sign_of(&bits, || element_type(cx, constant)) {
                    Signedness::Signed => bits.to_i64()?.into(),
                    Signedness::Unsigned => bits.to_u64()?.into(),
                    Signedness::Signless => bits.$read()?.into(),
                };
                number.try_into().ok()
            }
        }

        impl IntoConstant for $rust {
            fn into_constant(self, cx: &Context, ty: Type) -> Option<Attribute> {
                let (element, number) = (ty.element_or_self(cx), self as i128);
                let bits = Int::from_i128(element.int_width()?, number);
                has_reading(&bits, number, || Some(element)).then(|| bits.into_constant(cx, ty))?
            }
        }
    )*};
}

integers!(to_i64: i8, i16, i32, i64);
integers!(to_u64: u8, u16, u32, u64, usize);

pub(super) fn element_type(cx: &Context, constant: Attribute) -> Option<Type> {
    Some(constant.ty(cx)?.element_or_self(cx))
}

/// How their type says to read `bits`. It is asked only if the two readings differ.
#[inline]
fn sign_of(bits: &Int, ty: impl FnOnce() -> Option<Type>) -> Signedness {
    let integer = bits.is_negative().then(ty).flatten().and_then(Type::as_integer);
    integer.map_or(Signedness::Signless, |it| it.signedness)
}

/// Whether `bits` are `number`, in a reading that their type allows.
#[inline]
pub(super) fn has_reading(bits: &Int, number: i128, ty: impl FnOnce() -> Option<Type>) -> bool {
    if bits.to_i128() == Some(number) {
        return sign_of(bits, ty) != Signedness::Unsigned;
    }
    u128::try_from(number).is_ok_and(|it| bits.to_u128() == Some(it))
        && sign_of(bits, ty) != Signedness::Signed
}

macro_rules! floats {
    ($($rust:ty),*) => {$(
        impl FromConstant for $rust {
            #[inline]
            fn from_constant(cx: &Context, constant: Attribute) -> Option<Self> {
                let value = constant.as_splat_float(cx)?;
                let number = value.to_f64() as $rust;
                (value.is_nan() || Float::from_f64(value.format(), number.into()) == value)
                    .then_some(number)
            }
        }

        /// Rounds to the nearest float of the type.
        impl IntoConstant for $rust {
            fn into_constant(self, cx: &Context, ty: Type) -> Option<Attribute> {
                let format = ty.element_or_self(cx).as_float()?;
                Float::from_f64(format, self.into()).into_constant(cx, ty)
            }
        }
    )*};
}

floats!(f32, f64);
