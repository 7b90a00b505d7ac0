//! Typed handles of ops.

use std::ops::Deref;

use crate::context::OpInfo;
use crate::ir::{AsBuilder, Builder, Ir, Op, Value};

/// The typed handle of one kind of op. `#[op]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op",
    note = "name a struct that is marked `#[op(...)]`"
)]
pub trait OpDef: Copy + Deref<Target = Op> + 'static {
    /// How many results it has, or `usize::MAX` if that varies.
    #[doc(hidden)]
    const RESULT_COUNT: usize = usize::MAX;

    #[doc(hidden)]
    const INFO: &'static OpInfo;

    /// The table that describes this kind of op.
    #[inline]
    fn info() -> &'static OpInfo {
        Self::INFO
    }

    #[doc(hidden)]
    fn from_op_unchecked(op: Op) -> Self;

    /// The plain handle.
    #[inline]
    fn op(self) -> Op {
        *self
    }

    /// Inserts an op, and returns its result if it has exactly one, or else its handle.
    ///
    /// `fields` is a tuple, in the order of the op's struct, of its operands, successors and lists
    /// of them, its required attributes, and the result types that are not inferred. A single field
    /// needs no tuple. For the optional fields, use `build()`.
    ///
    /// ```
    /// use xrcf_core::{builtin::UnrealizedConversionCastOp as CastOp, prelude::*};
    ///
    /// #[dialect(name = "toy", ops(NumberOp, AddOp))]
    /// struct Toy;
    ///
    /// #[op(dialect(Toy), name = "number")]
    /// struct NumberOp {
    ///     value: Attr<i64>,
    ///     result: OpResult<I64>,
    /// }
    ///
    /// #[op(dialect(Toy), name = "add")]
    /// struct AddOp<T> {
    ///     lhs: Operand<T>,
    ///     rhs: Operand<T>,
    ///     sum: OpResult<T>,
    /// }
    ///
    /// let mut ir = Ir::new(&Context::new(Registry::new().with::<Toy>()));
    /// let block = ModuleOp::new(&mut ir).body_block(&ir);
    /// let builder = &mut Builder::at_end(&mut ir, block);
    /// let two = NumberOp::create(builder, 2);
    /// let four = AddOp::create(builder, (two, two));
    /// let cast = CastOp::create(builder, ([four], [Type::INDEX]));
    /// assert_eq!(cast.inputs(builder), [four]);
    /// ```
    #[inline]
    #[track_caller]
    fn create<'ir, Fields, Form>(builder: &mut impl AsBuilder<'ir>, fields: Fields) -> Self::Output
    where
        Self: Create<Fields, Form>,
    {
        Self::create_from(builder.as_builder(), fields)
    }
}

/// Says that [`OpDef::create`] makes this op from `Fields`. `#[op]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}::create` does not take `{Fields}`",
    note = "it takes a tuple of the operands, required attributes and result types that are not \
            inferred, in the order of the op's struct"
)]
pub trait Create<Fields, Form> {
    /// The op's result if it has exactly one, or else its handle.
    type Output;

    #[doc(hidden)]
    fn create_from(builder: &mut Builder<'_>, fields: Fields) -> Self::Output;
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
            const INFO: &'static $crate::context::OpInfo = <$op as $crate::OpDef>::INFO;

            fn from_op_unchecked(op: $crate::Op) -> Self {
                Self(<$op as $crate::OpDef>::from_op_unchecked(op))
            }
        }
    };
}
