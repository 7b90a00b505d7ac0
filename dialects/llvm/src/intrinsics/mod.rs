//! The `llvm.intr.*` ops. Each is a row in a table, which also says how LLVM is called for it.

use std::borrow::Cow;

use xrcf_core::attrs::IntegerAttr;
use xrcf_core::op_class;
use xrcf_core::prelude::*;

use crate::ops::MemoryAccess;
use crate::{FpExceptionBehavior, RoundingMode};

/// An intrinsic that takes the fast-math flags.
#[op_class]
struct FastMath {
    #[attr(name = "fastmathFlags", default)]
    fastmath_flags: Attr<crate::FastMathFlags>,
}

/// An intrinsic whose arguments and result can have attributes.
#[op_class]
struct Parameters {
    arg_attrs: Option<Attr<Vec<Dictionary>>>,
    res_attrs: Option<Attr<Vec<Dictionary>>>,
}

/// A table of intrinsics, which becomes the op group `$group`. It has one section for each shape:
///
/// ```text
/// (
///     [type variables] { fields }
///     syntax, impls(..), calls<overloaded>(arguments), example(before the name, after it)
/// ) {
///     /// What it does.
///     Op = "intr.name", more of the example;
/// }
/// ```
///
/// The syntax is `call` for `(%a, %b) : (f32, f32) -> f32`, `generic`, or a format. After `calls`
/// come the names of fields or methods: those whose types LLVM appends to the name, then the
/// arguments in LLVM's order. `+ FastMath` after the fields adds that class.
macro_rules! intrinsics {
    ($group:ident: $(
        $shape:tt { $($(#[$doc:meta])* $op:ident = $name:literal $(, $more:literal)?;)+ }
    )+) => {
        #[op_group(dialect(crate::Llvm), ops($($($op),+),+))]
        pub(crate) struct $group;

        $($(intrinsics!(@syntax [$(#[$doc])*] $op $name [$($more)?] $shape);)+)+
    };
    (@syntax $doc:tt $op:ident $name:literal $more:tt
        ($generics:tt $fields:tt $(+ $class:ident)* generic, $($rest:tt)*)) => {
        intrinsics!(@op $doc $op $name $more $generics $fields [$($class)*] "\""
            [] $($rest)*);
    };
    (@syntax $doc:tt $op:ident $name:literal $more:tt
        ($generics:tt $fields:tt $(+ $class:ident)* call, $($rest:tt)*)) => {
        intrinsics!(@op $doc $op $name $more $generics $fields [$($class)*] ""
            ["`(` operands `)` attr-dict `:` functional-type(operands, results)"] $($rest)*);
    };
    (@syntax $doc:tt $op:ident $name:literal $more:tt
        ($generics:tt $fields:tt $(+ $class:ident)* $format:literal, $($rest:tt)*)) => {
        intrinsics!(@op $doc $op $name $more $generics $fields [$($class)*] ""
            [$format] $($rest)*);
    };
    (@op [$($doc:tt)*] $op:ident $name:literal [$($more:literal)?] [$($generics:tt)*] $fields:tt
     [$($class:ident)*] $quote:literal [$($format:literal)?] impls($($impls:ident),*),
     calls<$($overload:ident),*>($($argument:ident),*), example($before:literal, $after:literal)) => {
        $($doc)*
        ///
        /// ```mlir
        #[doc = concat!(" ", $before, $quote, "llvm.", $name, $quote, $after $(, $more)?)]
        /// ```
        #[op(dialect(crate::Llvm), class($(super::$class),*), name = $name,
            $(format = $format,)? impls(crate::Intrinsic $(, $impls)*))]
        pub struct $op<$($generics)*> $fields

        impl crate::Intrinsic for $op {
            fn llvm_call(self, ir: &Ir) -> crate::IntrinsicCall {
                let overloads = vec![$(super::Overload::ty(self.$overload(ir), ir)),*];
                let arguments = vec![$(super::Passed::argument(self.$argument(ir), ir)),*];
                crate::IntrinsicCall::new(super::called_by(self.info(ir).name()), overloads, arguments)
            }
        }
    };
}

mod coroutines;
mod debug;
mod float;
mod hints;
mod integer;
mod masked;
mod memory;
mod predicated;
mod vector;

pub use coroutines::*;
pub use debug::*;
pub use float::*;
pub use hints::*;
pub use integer::*;
pub use masked::*;
pub use memory::*;
pub use predicated::*;
pub use vector::*;

/// An op that is a call of one of LLVM's intrinsics. An op of any dialect that has this interface
/// can be exported.
#[interface]
pub trait Intrinsic {
    /// The call. Its result is that of the op, if the op has one.
    fn llvm_call(self, ir: &Ir) -> IntrinsicCall;
}

/// A call of an intrinsic, as LLVM wants it.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct IntrinsicCall {
    /// What follows `llvm.` in its name, such as `vector.reduce.add`.
    pub name: Cow<'static, str>,
    /// The types that complete the name, as `v4f32` completes `llvm.sin.v4f32`.
    pub overloads: Vec<Type>,
    /// The arguments, in LLVM's order.
    pub arguments: Vec<IntrinsicArgument>,
}

impl IntrinsicCall {
    /// A call of `llvm.{name}`.
    pub fn new(
        name: impl Into<Cow<'static, str>>,
        overloads: Vec<Type>,
        arguments: Vec<IntrinsicArgument>,
    ) -> Self {
        Self { name: name.into(), overloads, arguments }
    }
}

/// The intrinsic that the op `llvm.intr.{name}` calls.
fn called_by(op: &'static str) -> &'static str {
    match op.strip_prefix("llvm.intr.").unwrap_or(op) {
        "vastart" => "va_start",
        "vacopy" => "va_copy",
        "vaend" => "va_end",
        name => name,
    }
}

/// One argument of an [`IntrinsicCall`].
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub enum IntrinsicArgument {
    /// An operand.
    Value(Value),
    /// An integer or a float, with its type.
    Constant(Attribute),
    /// Poison of this type.
    Poison(Type),
    /// A pointer, or a vector of them, with an alignment of this many bytes.
    Aligned(Value, i64),
    /// A pointer with the alignment that the data layout gives this type.
    AlignedFor(Value, Type),
    /// A string of metadata, such as `round.dynamic`.
    Text(&'static str),
    /// The list, as metadata, of this one alias scope.
    Scope(Attribute),
}

/// What a table can name between the angle brackets of `calls`.
trait Overload {
    fn ty(self, ir: &Ir) -> Type;
}

impl Overload for Value {
    fn ty(self, ir: &Ir) -> Type {
        Value::ty(self, ir)
    }
}

impl Overload for Type {
    fn ty(self, _: &Ir) -> Type {
        self
    }
}

impl Overload for &IntegerAttr {
    fn ty(self, _: &Ir) -> Type {
        self.ty
    }
}

/// What a table can name between the parentheses of `calls`.
trait Passed {
    fn argument(self, cx: &Context) -> IntrinsicArgument;
}

macro_rules! passed {
    ($($($ty:ty),+: |$cx:pat_param, $value:ident| $argument:expr;)*) => {$($(
        impl Passed for $ty {
            fn argument(self, $cx: &Context) -> IntrinsicArgument {
                let $value = self;
                $argument
            }
        }
    )+)*};
}

fn constant<K: xrcf_core::define::AttrKind + IntoAttr<K>>(
    cx: &Context,
    value: K,
) -> IntrinsicArgument {
    IntrinsicArgument::Constant(value.into_attr(cx))
}

passed! {
    IntrinsicArgument: |_, argument| argument;
    Value: |_, value| IntrinsicArgument::Value(value);
    bool, i8, i32, i64, f64: |cx, value| constant(cx, value);
    &IntegerAttr: |cx, value| constant(cx, value.clone());
    RoundingMode: |_, mode| IntrinsicArgument::Text(match mode {
        RoundingMode::TowardZero => "round.towardzero",
        RoundingMode::ToNearest => "round.tonearest",
        RoundingMode::Upward => "round.upward",
        RoundingMode::Downward => "round.downward",
        RoundingMode::ToNearestAway => "round.tonearestaway",
        RoundingMode::Dynamic => "round.dynamic",
    });
    FpExceptionBehavior: |_, behavior| IntrinsicArgument::Text(match behavior {
        FpExceptionBehavior::Ignore => "fpexcept.ignore",
        FpExceptionBehavior::MayTrap => "fpexcept.maytrap",
        FpExceptionBehavior::Strict => "fpexcept.strict",
    });
}
