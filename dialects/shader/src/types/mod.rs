//! The types of the dialect. `void` is the absence of a value, so it has no type.

mod basic;
mod structure;

pub use basic::{Basic, Shape};
pub(crate) use structure::{Part, components, part, value_type};
pub use structure::{component_count, glsl_name, is_value_type, members, same_type};
use xrcf_core::params::AliasName;
use xrcf_core::prelude::*;

use crate::Shader;

/// No value has more components than this, so that every value fits on the stack.
pub const MAX_COMPONENTS: u32 = 1 << 16;

/// What a scalar, or each component of a vector, is. Numbers have 32 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[non_exhaustive]
pub enum Element {
    /// `true` or `false`.
    Bool,
    /// A signed integer, which wraps.
    Int,
    /// An unsigned integer, which wraps.
    Uint,
    /// An IEEE 754 number.
    Float,
}

impl Element {
    /// Whether this is `int` or `uint`.
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Uint)
    }
}

/// The least precision that a number is computed with. Literals and booleans have none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, EnumAttr)]
pub enum Precision {
    /// The lowest.
    Lowp,
    /// The middle one.
    Mediump,
    /// All 32 bits.
    Highp,
}

/// Where a variable lives, and whether it may be assigned.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[non_exhaustive]
pub enum Qualifier {
    /// An ordinary local or global variable.
    #[default]
    Temporary,
    /// A `const` variable, or a swizzle that repeats a component.
    Constant,
    /// Set by the host for all pixels.
    Uniform,
    /// Set by the host for each pixel.
    Input,
    /// Read by the host after each pixel.
    Output,
    /// A parameter that is copied in.
    In,
    /// A parameter that is copied in and cannot be assigned.
    ConstIn,
    /// A parameter that is copied out.
    Out,
    /// A parameter that is copied in and out.
    Inout,
}

impl Qualifier {
    /// Whether such a variable may be assigned.
    pub fn is_writable(self) -> bool {
        !matches!(self, Self::Constant | Self::Uniform | Self::Input | Self::ConstIn)
    }

    /// Whether only a global can have this qualifier.
    pub fn is_interface(self) -> bool {
        matches!(self, Self::Uniform | Self::Input | Self::Output)
    }

    /// Whether this is the mode of a parameter.
    pub fn is_parameter(self) -> bool {
        matches!(self, Self::In | Self::ConstIn | Self::Out | Self::Inout)
    }
}

/// A `bool`, `int`, `uint` or `float`: `!shader.scalar<float, highp>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Shader), name = "scalar", format = "`<` $element (`,` $precision^)? `>`")]
pub struct ScalarType {
    /// What it is.
    pub element: Element,
    /// Its precision.
    pub precision: Option<Precision>,
}

/// A vector of 2 to 4 scalars: `!shader.vector<3 x float, highp>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Shader), name = "vector", format = "`<` $size `x` $element (`,` $precision^)? `>`")]
pub struct VectorType {
    /// The number of components.
    pub size: u8,
    /// What each component is.
    pub element: Element,
    /// Its precision.
    pub precision: Option<Precision>,
}

/// A matrix of floats, stored by columns. `mat2x3` is `!shader.matrix<2 x 3>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Shader), name = "matrix", format = "`<` $columns `x` $rows (`,` $precision^)? `>`")]
pub struct MatrixType {
    /// The number of columns, 2 to 4.
    pub columns: u8,
    /// The number of rows, 2 to 4.
    pub rows: u8,
    /// Its precision.
    pub precision: Option<Precision>,
}

macro_rules! basic_types {
    ($($data:ty),*) => {$(
        impl Validate for $data {
            fn validate(&self, _: &Context) -> Result<(), String> {
                Basic::from(*self).validate()
            }
        }

        impl AliasName for $data {
            fn alias_name(&self, _: &Context) -> Option<String> {
                Some(Basic::from(*self).alias_name())
            }
        }
    )*};
}
basic_types!(ScalarType, VectorType, MatrixType);

/// An array of fixed size and one dimension: `!shader.array<4 x !shader.scalar<int>>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Shader), name = "array", format = "`<` $size `x` $element `>`")]
pub struct ArrayType {
    /// The number of elements.
    pub size: u32,
    /// The type of the elements.
    pub element: Type,
}

impl Validate for ArrayType {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        if self.size == 0 {
            return Err("an array needs at least one element".to_owned());
        }
        if self.element.is::<Self>(cx) || !is_value_type(cx, self.element) {
            return Err("an array holds scalars, vectors, matrices, structs or blocks".to_owned());
        }
        validate_size(u64::from(self.size) * u64::from(component_count(cx, self.element)))
    }
}

fn validate_size(components: u64) -> Result<(), String> {
    if components > MAX_COMPONENTS.into() {
        return Err(format!("the type has {components} components; the limit is {MAX_COMPONENTS}"));
    }
    Ok(())
}

/// A field of a struct or a block: `"tint": !shader.vector<3 x float>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Member {
    /// Its name.
    pub name: Name,
    /// Its type.
    pub ty: Type,
}

/// A struct: `!shader.struct<"Range" {"low": !shader.scalar<float>}>`.
///
/// Two structs are the same type if their names and members are equal. A front end gives
/// different names to those that only their scopes tell apart.
#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Shader), name = "struct", format = "`<` $name ` ` `{` $members `}` `>`")]
pub struct StructType {
    /// Its name.
    pub name: Name,
    /// Its fields.
    pub members: Vec<Member>,
}

/// A uniform block: `!shader.block<"Scene" {"count": !shader.scalar<int>}>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Shader), name = "block", format = "`<` $name ` ` `{` $members `}` `>`")]
pub struct BlockType {
    /// Its name.
    pub name: Name,
    /// Its fields.
    pub members: Vec<Member>,
}

macro_rules! record_types {
    ($($data:ty),*) => {$(
        impl Validate for $data {
            fn validate(&self, cx: &Context) -> Result<(), String> {
                structure::validate_members(cx, &self.members)
            }
        }

        impl AliasName for $data {
            fn alias_name(&self, cx: &Context) -> Option<String> {
                Some(self.name.as_str(cx).to_owned())
            }
        }
    )*};
}
record_types!(StructType, BlockType);

/// A variable, or a part of one: `!shader.ref<!shader.scalar<int>, uniform>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Shader), name = "ref", format = "`<` $target (`,` $qualifier^)? `>`")]
pub struct RefType {
    /// The type of what it holds.
    pub target: Type,
    /// Where it lives.
    #[param(default)]
    pub qualifier: Qualifier,
}

impl Validate for RefType {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        if !is_value_type(cx, self.target) {
            return Err("a reference is to a value of the shader dialect".to_owned());
        }
        let element = self.target.get::<ArrayType>(cx).map_or(self.target, |array| array.element);
        if element.is::<BlockType>(cx) && self.qualifier != Qualifier::Uniform {
            return Err("a block must be `uniform`".to_owned());
        }
        Ok(())
    }
}
