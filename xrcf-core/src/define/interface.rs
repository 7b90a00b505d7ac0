//! Asking an op, a type, an attribute or a dialect for an interface.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use super::OpDef;
use super::schema::OpSchema;
use crate::context::{
    AttrDef, AttrSlot, Attribute, Context, Dialect, DialectInfo, Extension, OpInfo, Registry, Type,
    TypeDef,
};
use crate::ir::{Ir, Op};
use crate::verify::VerifyHook;

/// Implemented for `dyn Trait` when the trait is marked `#[interface]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an interface",
    note = "mark the trait with `#[interface]`; `Verify`, `Fold` and the other hooks need no listing"
)]
pub trait Interface: 'static {
    #[doc(hidden)]
    type Table: Any + Send + Sync;
    #[doc(hidden)]
    const NAME: &'static str;
    #[doc(hidden)]
    const NEEDS: &'static [(Need, &'static str)] = &[];
}

/// Says that the interface `I` is registered along with `Self`.
pub trait Lists<I: ?Sized> {}

/// Implemented for `dyn Trait` when `T` implements that interface and can be registered with it.
pub trait Provides<T>: Interface {
    /// The interface's methods.
    #[doc(hidden)]
    const TABLE: Extension;
    /// Its `#[verify]` methods.
    #[doc(hidden)]
    const VERIFY: Option<&'static VerifyHook> = None;
}

/// A dialect's struct, as the `self` of its interfaces.
pub trait UnitDialect: Dialect + Sync {
    /// The only value.
    const INSTANCE: &'static Self;
}

/// The table of an interface of types.
pub struct TypeTable<I: ?Sized>(pub fn(&Context, Type) -> Option<&I>);
/// The table of an interface of attributes.
pub struct AttrTable<I: ?Sized>(pub fn(&Context, Attribute) -> Option<&I>);
/// The table of an interface of dialects.
pub struct DialectTable<I: ?Sized + 'static>(pub fn() -> &'static I);

/// The extension that runs the `#[verify]` methods of `I` on `O`.
pub const fn verify_extension<I: Provides<O> + ?Sized, O>() -> Extension {
    match I::VERIFY {
        Some(hook) => Extension::new(hook),
        None => Extension::NONE,
    }
}

/// What an interface asks of an op's fields: the least and the most of something, or an attribute.
pub enum Need {
    /// Operands.
    Operands((usize, usize)),
    /// Results.
    Results((usize, usize)),
    /// Regions.
    Regions((usize, usize)),
    /// An attribute of this name.
    Attr(&'static str),
}

/// Why no op with these fields can implement `I`, if that is so.
pub const fn contradiction<I: Interface + ?Sized>(
    schema: &OpSchema,
    info: &OpInfo,
) -> Option<&'static str> {
    const fn meet(left: (usize, usize), right: (usize, usize)) -> bool {
        left.0 <= right.1 && right.0 <= left.1
    }
    let mut index = 0;
    while index < I::NEEDS.len() {
        let is_met = match I::NEEDS[index].0 {
            Need::Operands(range) => meet(range, schema.operands.count()),
            Need::Results(range) => meet(range, schema.results.count()),
            Need::Regions(range) => meet(range, schema.region_count()),
            Need::Attr(name) => AttrSlot::position(name, info.attrs()).is_some(),
        };
        if !is_met {
            return Some(I::NEEDS[index].1);
        }
        index += 1;
    }
    None
}

/// An op of any kind that implements the interface `I`. It borrows nothing.
pub struct Dyn<I: Interface + ?Sized> {
    op: Op,
    table: &'static I::Table,
}

impl<I: Interface + ?Sized> Dyn<I> {
    /// The plain handle.
    pub fn op(self) -> Op {
        self.op
    }

    #[doc(hidden)]
    #[inline]
    pub fn table(self) -> &'static I::Table {
        self.table
    }
}

impl<I: Interface + ?Sized> Clone for Dyn<I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I: Interface + ?Sized> Copy for Dyn<I> {}

impl<I: Interface + ?Sized> PartialEq for Dyn<I> {
    fn eq(&self, other: &Self) -> bool {
        self.op == other.op
    }
}

impl<I: Interface + ?Sized> Eq for Dyn<I> {}

impl<I: Interface + ?Sized> Hash for Dyn<I> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.op.hash(state);
    }
}

impl<I: Interface + ?Sized> Deref for Dyn<I> {
    type Target = Op;

    #[inline]
    fn deref(&self) -> &Op {
        &self.op
    }
}

impl<I: Interface + ?Sized> fmt::Debug for Dyn<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.op.fmt(f)
    }
}

impl<I: Interface + ?Sized> Lists<I> for Dyn<I> {}

impl Op {
    /// A handle that implements the interface, if the op does: `op.cast::<dyn BranchOp>(ir)`.
    #[inline]
    pub fn cast<I: Interface + ?Sized>(self, ir: &Ir) -> Option<Dyn<I>> {
        ir.extension(self.info(ir)).map(|table| Dyn { op: self, table })
    }
}

impl OpInfo {
    /// Whether ops of this kind can be [cast](Op::cast) to `I`.
    pub fn implements<I: Interface + ?Sized>(&'static self, cx: &Context) -> bool {
        cx.extension::<I::Table>(self).is_some()
    }
}

impl Type {
    /// The type's data as an interface, if it implements that.
    pub fn cast<I: Interface<Table = TypeTable<I>> + ?Sized>(self, cx: &Context) -> Option<&I> {
        cx.extension::<TypeTable<I>>(self.info(cx))?.0(cx, self)
    }
}

impl Attribute {
    /// The attribute's data as an interface, if it implements that.
    pub fn cast<I: Interface<Table = AttrTable<I>> + ?Sized>(self, cx: &Context) -> Option<&I> {
        cx.extension::<AttrTable<I>>(self.info(cx))?.0(cx, self)
    }
}

impl DialectInfo {
    /// The dialect as an interface, if it implements that.
    pub fn cast<I>(&'static self, cx: &Context) -> Option<&'static I>
    where
        I: Interface<Table = DialectTable<I>> + ?Sized,
    {
        cx.extension::<DialectTable<I>>(self).map(|table| table.0())
    }
}

impl Registry {
    /// Lets an op of another crate be cast to an interface that you implemented for it under
    /// `#[attach]`: `registry.attach::<dyn Cost, AddIOp>()`.
    pub fn attach<I: Provides<O> + ?Sized, O: OpDef>(&mut self) -> &mut Self {
        if let Some(hook) = I::VERIFY {
            self.attach_extension(O::info(), Extension::new(hook));
        }
        self.attach_extension(O::info(), I::TABLE)
    }

    /// As [`attach`](Self::attach), for a type.
    pub fn attach_to_type<I: Provides<T> + ?Sized, T: TypeDef>(&mut self) -> &mut Self {
        self.attach_extension(T::info(), I::TABLE)
    }

    /// As [`attach`](Self::attach), for an attribute.
    pub fn attach_to_attr<I: Provides<A> + ?Sized, A: AttrDef>(&mut self) -> &mut Self {
        self.attach_extension(A::info(), I::TABLE)
    }

    /// As [`attach`](Self::attach), for a dialect.
    pub fn attach_to_dialect<I: Provides<D> + ?Sized, D: Dialect>(&mut self) -> &mut Self {
        self.attach_extension(D::info(), I::TABLE)
    }
}
