//! Typed handles of ops.

use std::ops::Deref;

use crate::context::OpInfo;
use crate::ir::{Ir, Op, Value};

/// The typed handle of one kind of op. `#[op]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op",
    note = "name a struct that is marked `#[op(...)]`"
)]
pub trait OpDef: Copy + Deref<Target = Op> + 'static {
    /// How many results it has, or `usize::MAX` if that varies.
    #[doc(hidden)]
    const RESULT_COUNT: usize = usize::MAX;

    /// The table that describes this kind of op.
    fn info() -> &'static OpInfo;

    #[doc(hidden)]
    fn from_op_unchecked(op: Op) -> Self;

    /// The plain handle.
    #[inline]
    fn op(self) -> Op {
        *self
    }
}

impl Op {
    /// Whether the op is a `T`.
    #[inline]
    pub fn is<T: OpDef>(self, ir: &Ir) -> bool {
        self.info(ir) == T::info()
    }

    /// The typed handle, if the op is a `T`.
    #[inline]
    pub fn get<T: OpDef>(self, ir: &Ir) -> Option<T> {
        self.is::<T>(ir).then(|| T::from_op_unchecked(self))
    }
}

impl Value {
    /// The op that this value is a result of, if that is a `T`.
    #[inline]
    pub fn defined_by<T: OpDef>(self, ir: &Ir) -> Option<T> {
        self.defining_op(ir)?.get(ir)
    }
}

/// Defines a stand-in for another crate's op, on which you can implement a third crate's
/// interface. Attach it with [`Registry::attach`](crate::Registry::attach), as you would the op.
///
/// ```
/// # use xrcf_core::{builtin::ModuleOp, op_model};
/// op_model!(struct ModuleModel(ModuleOp));
/// ```
#[macro_export]
macro_rules! op_model {
    ($(#[$attribute:meta])* $visibility:vis struct $model:ident($op:ty)) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        $visibility struct $model(pub $op);

        impl ::core::ops::Deref for $model {
            type Target = $crate::Op;

            fn deref(&self) -> &$crate::Op {
                &self.0
            }
        }

        impl $crate::OpDef for $model {
            fn info() -> &'static $crate::context::OpInfo {
                <$op as $crate::OpDef>::info()
            }

            fn from_op_unchecked(op: $crate::Op) -> Self {
                Self(<$op as $crate::OpDef>::from_op_unchecked(op))
            }
        }
    };
}
