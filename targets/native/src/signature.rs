//! The types that go between Rust and compiled code.

use xrcf_core::prelude::*;
use xrcf_llvm::{FuncOp, PointerType, VoidType};

use crate::function::parameter_attr;

/// A Rust type that C passes in one register: an integer, a float, `bool` for `i1`, a raw pointer,
/// or `()` for no result.
pub trait CType: Copy + sealed::Named {}

/// A tuple of up to eight [`CType`]s. A struct or a memref goes by a pointer, as it does in a function
/// with `llvm.emit_c_interface`.
pub trait Arguments: sealed::List {}

pub(crate) mod sealed {
    pub trait Named {
        /// As the `llvm` dialect spells it in a signature.
        const NAME: &'static str;
        const IS_SIGNED: bool = false;
    }

    pub trait List {
        const NAMES: &'static [&'static str];
        const SIGNED: &'static [bool];
        /// `extern "C" fn(..) -> R`.
        type Pointer<R>: Copy;

        fn pass_to<R>(self, function: Self::Pointer<R>) -> R;
    }
}

macro_rules! types {
    ($($name:literal: $($ty:ty),*;)*) => {$($(
        impl CType for $ty {}
        impl sealed::Named for $ty {
            const NAME: &'static str = $name;
            const IS_SIGNED: bool = stringify!($ty).as_bytes()[0] == b'i';
        }
    )*)*};
}

types! {
    "void": ();
    "i1": bool;
    "i8": i8, u8;
    "i16": i16, u16;
    "i32": i32, u32;
    "i64": i64, u64, isize, usize;
    "f32": f32;
    "f64": f64;
}

impl<T> CType for *const T {}
impl<T> sealed::Named for *const T {
    const NAME: &'static str = "ptr";
}

impl<T> CType for *mut T {}
impl<T> sealed::Named for *mut T {
    const NAME: &'static str = "ptr";
}

/// Calls `$each` with every list of type parameters.
macro_rules! for_each_arity {
    ($each:ident) => {
        $each!();
        $each!(A);
        $each!(A B);
        $each!(A B C);
        $each!(A B C D);
        $each!(A B C D E);
        $each!(A B C D E F);
        $each!(A B C D E F G);
        $each!(A B C D E F G H);
    };
}
pub(crate) use for_each_arity;

macro_rules! arguments {
    ($($ty:ident)*) => {
        impl<$($ty: CType),*> Arguments for ($($ty,)*) {}
        impl<$($ty: CType),*> sealed::List for ($($ty,)*) {
            const NAMES: &'static [&'static str] = &[$($ty::NAME),*];
            const SIGNED: &'static [bool] = &[$($ty::IS_SIGNED),*];
            type Pointer<R> = extern "C" fn($($ty),*) -> R;

            #[allow(non_snake_case)]
            fn pass_to<R>(self, function: Self::Pointer<R>) -> R {
                let ($($ty,)*) = self;
                function($($ty),*)
            }
        }
    };
}
for_each_arity!(arguments);

/// The signature of a Rust function, as [`declared`] writes it.
pub(crate) fn of_rust<A: Arguments, R: CType>() -> String {
    format!("{} ({})", R::NAME, A::NAMES.join(", "))
}

pub(crate) fn declared(ir: &Ir, function: FuncOp) -> String {
    let name = |ty: Type| match ty {
        _ if ty.is::<PointerType>(ir) => "ptr".to_owned(),
        _ if ty.is::<VoidType>(ir) => "void".to_owned(),
        _ => ty.display(ir).to_string(),
    };
    let ty = function.func_type(ir);
    let input = |(index, &ty)| {
        let copied = parameter_attr(ir, *function, "arg_attrs", index, "llvm.byval");
        if copied.is_some() { "byval".to_owned() } else { name(ty) }
    };
    let inputs =
        ty.inputs.iter().enumerate().map(input).chain(ty.is_variadic.then(|| "...".into()));
    format!("{} ({})", name(ty.result), inputs.collect::<Vec<_>>().join(", "))
}
