//! The builtin types, other than the scalars that a [`Type`] handle encodes.
//!
//! Each is plain data: fill it in and `intern` it, or `try_intern` it if it comes from outside.

pub(crate) mod shaped;

pub use shaped::{DYNAMIC, MemRefType, TensorType, VectorType};

use crate::context::{Context, Name, Type, TypeDef, Validate, impl_children};

/// Implements `TypeDef` or `AttrDef` for a struct of the builtin dialect.
macro_rules! builtin_def {
    ($def:ident for $data:ty, $mnemonic:literal, $doc:literal $(, $modifier:ident)? $(; $intern:item)?) => {
        impl $crate::context::$def for $data {
            #[inline]
            fn info() -> &'static $crate::context::DefInfo {
                static INFO: $crate::context::DefInfo =
                    $crate::context::DefInfo::__new("builtin", $mnemonic, $doc, &[])$(.$modifier())?;
                &INFO
            }

            $($intern)?
        }
    };
}
pub(crate) use builtin_def;

/// Implements `TryIntern` for a struct of the builtin dialect that implements `Validate`.
macro_rules! try_intern {
    ($data:ty => $handle:ident) => {
        impl $crate::context::TryIntern for $data {
            type Handle = $crate::context::$handle;

            fn try_intern(self, cx: &Context) -> Result<Self::Handle, String> {
                use $crate::context::*;
                self.validate(cx).map(|()| self.intern(cx))
            }
        }
    };
}
pub(crate) use try_intern;

/// The signature of a function: `(i32, f32) -> i1`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct FunctionType {
    /// The types of the arguments.
    pub inputs: Vec<Type>,
    /// The types of the results.
    pub results: Vec<Type>,
}
impl_children!(for FunctionType { inputs, results });
builtin_def!(TypeDef for FunctionType, "function", "The signature of a function.");

impl FunctionType {
    /// The signature with these arguments and results.
    pub fn new(
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) -> Self {
        Self { inputs: inputs.into_iter().collect(), results: results.into_iter().collect() }
    }
}

/// A complex number: `complex<f32>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ComplexType {
    /// The type of the real and of the imaginary part.
    pub element: Type,
}
impl_children!(for ComplexType { element });
builtin_def!(TypeDef for ComplexType, "complex", "A complex number.");

/// Checks that the parts are integers or floats.
impl Validate for ComplexType {
    fn validate(&self, _cx: &Context) -> Result<(), String> {
        let is_number = self.element.as_integer().is_some() || self.element.as_float().is_some();
        require(is_number, "the parts of a complex number must be integers or floats")
    }
}
try_intern!(ComplexType => Type);

/// A fixed list of types: `tuple<i32, f32>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct TupleType {
    /// The types of the members.
    pub elements: Vec<Type>,
}
impl_children!(for TupleType { elements });
builtin_def!(TypeDef for TupleType, "tuple", "A fixed list of types.");

/// A type of an unknown dialect, kept as text: `!dialect<data>` or `!dialect.data`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct OpaqueType {
    /// The dialect's name.
    pub dialect: Name,
    /// What follows the dot, or stands between the angle brackets.
    pub data: Name,
}
impl_children!(for OpaqueType { dialect, data });
builtin_def!(TypeDef for OpaqueType, "opaque", "A type of an unknown dialect.");

/// Checks that `dialect` can be the name of a dialect.
impl Validate for OpaqueType {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        verify_dialect_name(self.dialect.as_str(cx))
    }
}
try_intern!(OpaqueType => Type);

pub(crate) fn verify_dialect_name(name: &str) -> Result<(), String> {
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    if starts_well && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_' || c == b'$') {
        return Ok(());
    }
    Err(format!("`{name}` cannot be the name of a dialect"))
}

pub(crate) fn require(holds: bool, message: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(message.to_owned()) }
}

impl Type {
    /// The width of `index` in constants, and once it is lowered.
    pub const INDEX_WIDTH: u32 = 64;

    /// The function type with these arguments and results.
    pub fn function(
        cx: &Context,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) -> Type {
        FunctionType::new(inputs, results).intern(cx)
    }

    /// Whether this is an integer type, `index` or a floating-point type.
    #[inline]
    pub const fn is_number(self) -> bool {
        self.number_width().is_some()
    }

    /// The width of an integer type, or [`Type::INDEX_WIDTH`] for `index`.
    #[inline]
    pub const fn int_width(self) -> Option<u32> {
        match self.as_integer() {
            Some(integer) => Some(integer.width),
            None if self.is_index() => Some(Self::INDEX_WIDTH),
            None => None,
        }
    }

    #[inline]
    pub(crate) const fn number_width(self) -> Option<u32> {
        match self.as_float() {
            Some(format) => Some(format.bit_width()),
            None => self.int_width(),
        }
    }

    /// The width of a number, or of the numbers in a vector, a tensor or a memref. `index`
    /// counts as [`Type::INDEX_WIDTH`].
    #[inline]
    pub fn element_width(self, cx: &Context) -> Option<u32> {
        self.element_or_self(cx).number_width()
    }
}
