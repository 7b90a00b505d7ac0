//! The values of a running program.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Array, MemRef};
use crate::context::{Context, Type};
use crate::ir::Op;
use crate::num::{Float, Int};
use crate::types::{FunctionType, MemRefType};

/// What an SSA value holds while a program runs. Cloning takes constant time.
///
/// `==` compares bits, so a NaN equals itself; [`allows`](Self::allows) says whether one value may
/// stand in for another.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Val {
    /// The result of an op that has no valid one, of any type. A vector or tensor can also have
    /// poison in some elements only.
    #[default]
    Poison,
    /// An integer; an `index` has 64 bits.
    Int(Int),
    /// A float.
    Float(Float),
    /// A vector or a tensor.
    Array(Arc<Array>),
    /// A view of [`Memory`](super::Memory).
    MemRef(Arc<MemRef>),
    /// An op that can be called.
    Function(Op),
    /// A value of a dialect's own type. It equals only its clones.
    Other(Arc<dyn Any + Send + Sync>),
}

impl Val {
    /// An `index`.
    #[inline]
    pub const fn index(value: i64) -> Self {
        Val::Int(Int::new(Type::INDEX_WIDTH, value))
    }

    /// The number of type `ty` that has these bits.
    ///
    /// # Panics
    /// If `ty` is a float of another width.
    pub fn from_bits(ty: Type, bits: Int) -> Self {
        match ty.as_float() {
            Some(format) => Val::Float(
                Float::from_int_bits(format, &bits).expect("misused API: the widths differ"),
            ),
            None => Val::Int(bits),
        }
    }

    /// The zero of an integer or float type; poison for any other.
    pub fn zero(ty: Type) -> Self {
        let float = ty.as_float().map(|format| Float::zero(format).into());
        float.or_else(|| Some(Int::zero(ty.int_width()?).into())).unwrap_or_default()
    }

    /// The encoding of a number.
    pub fn to_bits(&self) -> Option<Int> {
        match self {
            Val::Int(int) => Some(int.clone()),
            Val::Float(float) => Some(float.to_int_bits()),
            _ => None,
        }
    }

    /// Whether it is poison as a whole.
    #[inline]
    pub fn is_poison(&self) -> bool {
        matches!(self, Val::Poison)
    }

    /// The integer, if it is one.
    #[inline]
    pub fn as_int(&self) -> Option<&Int> {
        if let Val::Int(int) = self { Some(int) } else { None }
    }

    /// The signed reading of an integer, if that fits.
    #[inline]
    pub fn as_i64(&self) -> Option<i64> {
        self.as_int()?.to_i64()
    }

    /// The float, if it is one.
    #[inline]
    pub fn as_float(&self) -> Option<Float> {
        if let Val::Float(float) = self { Some(*float) } else { None }
    }

    /// The vector or tensor, if it is one.
    #[inline]
    pub fn as_array(&self) -> Option<&Array> {
        if let Val::Array(array) = self { Some(array) } else { None }
    }

    /// The memref, if it is one.
    #[inline]
    pub fn as_memref(&self) -> Option<&MemRef> {
        if let Val::MemRef(memref) = self { Some(memref) } else { None }
    }

    /// What [`Val::Other`] holds, if that is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        if let Val::Other(other) = self { other.downcast_ref() } else { None }
    }

    /// The sizes of a vector, tensor or memref. Anything else has none.
    pub fn shape(&self) -> &[i64] {
        match self {
            Val::Array(array) => array.shape(),
            Val::MemRef(memref) => &memref.sizes,
            _ => &[],
        }
    }

    /// Whether a compiler may give `other` where the program gives this: anything for poison, and
    /// any NaN for a NaN.
    pub fn allows(&self, other: &Val) -> bool {
        match (self, other) {
            (Val::Poison, _) => true,
            (Val::Float(this), Val::Float(other)) if this.is_nan() => other.is_nan(),
            (Val::Array(this), Val::Poison) => this.elements().iter().all(|it| it.allows(other)),
            (Val::Array(this), Val::Array(other)) => {
                let mut pairs = this.elements().iter().zip(other.elements());
                this.shape() == other.shape() && pairs.all(|(this, other)| this.allows(other))
            }
            _ => self == other,
        }
    }

    /// Whether a value of type `ty` can hold it. A dialect's type can hold anything.
    pub fn fits(&self, cx: &Context, ty: Type) -> bool {
        let (is_memref, element) = (ty.is::<MemRefType>(cx), ty.element_or_self(cx));
        let has_shape = ty.shape(cx).is_none_or(|wanted| {
            let mut pairs = wanted.iter().zip(self.shape());
            wanted.len() == self.shape().len() && pairs.all(|(want, got)| *want < 0 || want == got)
        });
        match self {
            Val::Poison => true,
            _ if ty.info(cx).dialect_name() != "builtin" => true,
            Val::Int(int) => ty.int_width() == Some(int.width()),
            Val::Float(float) => ty.as_float() == Some(float.format()),
            Val::Array(array) => {
                let is_array = ty.is_shaped(cx) && !is_memref;
                is_array && has_shape && array.elements().iter().all(|it| it.fits(cx, element))
            }
            Val::MemRef(memref) => is_memref && has_shape && memref.element == element,
            Val::Function(_) => ty.is::<FunctionType>(cx),
            Val::Other(_) => !ty.is_number() && !ty.is_shaped(cx),
        }
    }
}

impl PartialEq for Val {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Val::Poison, Val::Poison) => true,
            (Val::Int(a), Val::Int(b)) => a == b,
            (Val::Float(a), Val::Float(b)) => a == b,
            (Val::Array(a), Val::Array(b)) => a == b,
            (Val::MemRef(a), Val::MemRef(b)) => a == b,
            (Val::Function(a), Val::Function(b)) => a == b,
            (Val::Other(a), Val::Other(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl fmt::Display for Val {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Val::Poison => f.write_str("poison"),
            Val::Int(int) if int.width() == 1 => write!(f, "{}", !int.is_zero()),
            Val::Int(int) => write!(f, "{int}"),
            Val::Float(float) => write!(f, "{float}"),
            Val::Array(array) => write!(f, "{array}"),
            Val::MemRef(memref) => write!(f, "a memref of shape {:?}", memref.sizes),
            Val::Function(_) => f.write_str("a function"),
            Val::Other(_) => f.write_str("a value of a dialect"),
        }
    }
}

macro_rules! conversions {
    ($($from:ty: $convert:expr;)*) => {$(
        impl From<$from> for Val {
            #[inline]
            fn from(value: $from) -> Self {
                $convert(value)
            }
        }
    )*};
}

conversions! {
    Int: Val::Int;
    Float: Val::Float;
    Arc<Array>: Val::Array;
    Arc<MemRef>: Val::MemRef;
    Array: |array| Val::Array(Arc::new(array));
    MemRef: |memref| Val::MemRef(Arc::new(memref));
    bool: |value| Val::Int(Int::from(value));
    i8: |value| Val::Int(Int::new(8, i64::from(value)));
    i16: |value| Val::Int(Int::new(16, i64::from(value)));
    i32: |value| Val::Int(Int::new(32, i64::from(value)));
    i64: |value| Val::Int(Int::new(64, value));
    f32: |value| Val::Float(Float::from(value));
    f64: |value| Val::Float(Float::from(value));
}

/// `None` is poison.
impl<T: Into<Val>> From<Option<T>> for Val {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Val::Poison, Into::into)
    }
}
