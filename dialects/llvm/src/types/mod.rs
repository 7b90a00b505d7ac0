//! The types that LLVM has and the builtin dialect lacks. Integers, floats and vectors are builtin.

mod compatible;
mod structure;
mod syntax;

pub use compatible::*;
pub use structure::StructType;
use syntax::Nested;
use xrcf_core::prelude::*;

use crate::Llvm;

macro_rules! plain_types {
    ($($(#[$doc:meta])* $ty:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, TypeDef)]
        #[def(dialect(Llvm), name = $name)]
        pub struct $ty;
    )*};
}

plain_types! {
    /// The result of a function that returns nothing.
    VoidType = "void";
    /// A handle whose origin is always known: it cannot be stored, selected or passed to a block.
    TokenType = "token";
    /// A block, as an operand.
    LabelType = "label";
    /// Metadata, as an operand.
    MetadataType = "metadata";
    /// PowerPC's 128-bit float, which is the sum of two `f64`.
    PpcFp128Type = "ppc_fp128";
    /// A tile register of Intel's matrix extensions.
    X86AmxType = "x86_amx";
}

/// An address: `!llvm.ptr`, or `!llvm.ptr<3>` in another address space than the default.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, TypeDef)]
#[def(dialect(Llvm), name = "ptr", format = "(`<` $address_space^ `>`)?")]
pub struct PointerType {
    /// The memory that it points into. What the number means depends on the target.
    #[param(default)]
    pub address_space: u32,
}

impl PointerType {
    /// `!llvm.ptr`: a pointer into the default address space.
    pub fn default_type(cx: &Context) -> Type {
        Self::default().intern(cx)
    }
}

/// A fixed number of values of one type: `!llvm.array<4 x ptr>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Llvm), name = "array", format = "`<` $len `x` $element `>`")]
pub struct ArrayType {
    /// How many there are.
    pub len: u64,
    /// Their type.
    #[param(with(Nested))]
    pub element: Type,
}

impl Validate for ArrayType {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        check_member(cx, "an array", self.element)
    }
}

/// Checks that an array or a struct can hold `ty`.
fn check_member(cx: &Context, owner: &str, ty: Type) -> Result<(), String> {
    match has_no_storage(cx, ty) || ty.is::<FuncType>(cx) {
        true => Err(format!("{owner} cannot hold '{}', which has no size", ty.display(cx))),
        false => Ok(()),
    }
}

/// The signature of a function: `!llvm.func<i32 (ptr, ...)>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Llvm), name = "func", custom_syntax)]
pub struct FuncType {
    /// What it returns, or [`VoidType`].
    pub result: Type,
    /// The arguments that every call passes.
    pub inputs: Vec<Type>,
    /// Whether a call may pass more.
    pub is_variadic: bool,
}

impl FuncType {
    /// A signature that is not variadic. Without a result, it returns [`VoidType`].
    pub fn new(
        cx: &Context,
        inputs: impl IntoIterator<Item = Type>,
        result: impl Into<Option<Type>>,
    ) -> Self {
        let result = result.into().unwrap_or_else(|| VoidType.intern(cx));
        Self { result, inputs: inputs.into_iter().collect(), is_variadic: false }
    }

    /// The types of a call's results: one, or none for `void`.
    pub fn results(&self, cx: &Context) -> &[Type] {
        if self.result.is::<VoidType>(cx) { &[] } else { std::slice::from_ref(&self.result) }
    }
}

impl Validate for FuncType {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        let result = self.result;
        if result.is::<Self>(cx) || result.is::<MetadataType>(cx) || result.is::<LabelType>(cx) {
            return Err(format!("a function cannot return '{}'", result.display(cx)));
        }
        match self.inputs.iter().find(|input| input.is::<VoidType>(cx) || input.is::<Self>(cx)) {
            Some(input) => Err(format!("a function cannot take '{}'", input.display(cx))),
            None => Ok(()),
        }
    }
}

/// A type that only one target understands: `!llvm.target<"spirv.Image", f32, 1, 0>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Llvm), name = "target", custom_syntax)]
pub struct TargetType {
    /// Its name.
    pub name: Name,
    /// The parameters that are types.
    pub types: Vec<Type>,
    /// The parameters that are numbers.
    pub ints: Vec<u32>,
}

impl TargetType {
    /// Whether the type has a zero value, and so can be that of a global.
    pub fn has_zero(&self, cx: &Context) -> bool {
        self.name.as_bytes(cx).starts_with(b"spirv.")
    }

    /// Whether its values can be loaded and stored.
    pub fn fits_in_memory(&self, cx: &Context) -> bool {
        self.has_zero(cx) || self.name.as_bytes(cx) == b"aarch64.svcount"
    }
}
