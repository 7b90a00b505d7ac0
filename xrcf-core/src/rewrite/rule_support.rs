//! What the output of `rewrites!` calls.
#![allow(missing_docs)]

pub use std::convert::Into;
use std::fmt;
pub use std::option::Option::{self, None, Some};

use smallvec::SmallVec;

use super::constants::values_of;
use super::rewriter::ill_typed;
use super::rules::{element_type, has_reading};
pub use super::shape::{FoldRule, Shape};
pub use super::{Fold, Folded, Folder, Pattern, PatternSet, Rewriter};
use super::{FoldResult, FromConstant, IntoConstant};
pub use crate::context::Attribute;
use crate::context::{Context, OpInfo, Type};
use crate::define::FieldRole;
pub use crate::define::OpDef;
use crate::define::access::field_range;
use crate::define::messages::{counted, quoted};
use crate::define::schema::{OpSchema, Side};
use crate::diagnostic::Result;
pub use crate::ir::Op;
use crate::ir::{Ir, Value};

/// The `RESULT_COUNT` of an op whose number of results varies.
const ANY_COUNT: usize = usize::MAX;

pub const fn counts_agree(first: usize, second: usize) -> bool {
    first == second || first == ANY_COUNT || second == ANY_COUNT
}

#[inline]
pub fn has_results<T: OpDef>(ir: &Ir, op: T, count: usize) -> bool {
    T::RESULT_COUNT == count || op.results(ir).len() == count
}

/// The two operands that change places, if any do.
pub type Order = Option<[Value; 2]>;

/// The operands as they stand, and then swapped if the op is commutative.
pub struct Orders {
    is_first: bool,
    swapped: Order,
}

impl Orders {
    #[inline]
    pub fn of<T: OpDef>(ir: &Ir, op: T) -> Self {
        // Only single operands change places, so the items of a list would be seen twice.
        let swaps =
            T::info().flags().is_commutative() && OpSchema::of(T::info()).operands.varying == 0;
        let operands = swaps.then(|| op.operands(ir));
        Orders { is_first: true, swapped: operands.and_then(|pair| pair.try_into().ok()) }
    }
}

impl Iterator for Orders {
    type Item = Order;

    #[inline]
    fn next(&mut self) -> Option<Order> {
        if std::mem::take(&mut self.is_first) { Some(None) } else { self.swapped.take().map(Some) }
    }
}

/// What a getter returned. For some types, an inherent method hides that of [`AsItIs`].
pub struct Field<T>(pub T);

pub trait AsItIs<T> {
    fn in_order(self, order: Order) -> T;
    fn owned(self) -> T;

    #[inline]
    fn has_sign_of<U: ?Sized>(&self, _: &U) -> bool {
        true
    }
}

impl<T> AsItIs<T> for Field<T> {
    #[inline]
    fn in_order(self, _: Order) -> T {
        self.0
    }

    #[inline]
    fn owned(self) -> T {
        self.0
    }
}

impl Field<Value> {
    #[inline]
    pub fn in_order(self, order: Order) -> Value {
        match order {
            Some([first, second]) if self.0 == first => second,
            Some([first, second]) if self.0 == second => first,
            _ => self.0,
        }
    }
}

/// The two zeros are equal as numbers, but are different attributes.
macro_rules! signed_zeros {
    ($($float:ident),*) => {$(
        signed_zeros!(@ $float, |it| [it]);
        signed_zeros!(@ Option<$float>, |it| it.iter());
        signed_zeros!(@ Vec<$float>, |it| it.iter());
        signed_zeros!(@ Option<Vec<$float>>, |it| it.iter().flatten());
    )*};
    (@ $ty:ty, |$it:ident| $numbers:expr) => {
        impl Field<&$ty> {
            pub fn has_sign_of(&self, other: &$ty) -> bool {
                let signs = [self.0, other].map(|$it| $numbers.into_iter().map(|it| it.is_sign_negative()));
                let [own, others] = signs;
                own.eq(others)
            }
        }
    };
}
signed_zeros!(f32, f64);

impl<T: ToOwned + ?Sized> Field<&T> {
    pub fn owned(self) -> T::Owned {
        self.0.to_owned()
    }
}

impl<T: ToOwned + ?Sized> Field<Option<&T>> {
    pub fn owned(self) -> Option<T::Owned> {
        self.0.map(T::to_owned)
    }
}

#[diagnostic::on_unimplemented(
    message = "this field is a `{Self}`, but an op, `const` or `type` matches a single value",
    label = "not a single operand or result",
    note = "match an attribute with a Rust pattern, an optional operand with `Some(..)`, and a \
            list with `[..]`"
)]
pub trait Operand {
    fn value(self) -> Value;
}

impl Operand for Value {
    #[inline]
    fn value(self) -> Value {
        self
    }
}

/// The type from before conversion of `value`, which is the field `field` of the rewriter's op.
pub fn original_type(
    rewriter: &Rewriter<'_>,
    op: Op,
    field: &str,
    order: Order,
    value: Value,
) -> Type {
    let place = |role, side| {
        let index = op.info(rewriter).fields(role).position(|name| name == field)?;
        Some(field_range(rewriter, op, side, index).start)
    };
    // Operands that are equal now may have had different types, so the value cannot tell.
    match place(FieldRole::Operand, Side::Operands) {
        Some(index) => rewriter.original_operand_type(index ^ usize::from(order.is_some())),
        None => place(FieldRole::Result, Side::Results)
            .map_or(value.ty(rewriter), |index| rewriter.original_result_type(index)),
    }
}

#[inline]
pub fn constant<T: FromConstant>(folder: &Folder<'_>, value: Value) -> Option<T> {
    T::from_constant(folder, folder.constant(value)?)
}

pub trait Literal {
    fn is(self, cx: &Context, constant: Attribute) -> bool;
}

impl Literal for i64 {
    #[inline]
    fn is(self, cx: &Context, constant: Attribute) -> bool {
        constant
            .as_splat_int(cx)
            .is_some_and(|bits| has_reading(&bits, self.into(), || element_type(cx, constant)))
    }
}

impl Literal for f64 {
    #[inline]
    fn is(self, cx: &Context, constant: Attribute) -> bool {
        f64::from_constant(cx, constant).map(f64::to_bits) == Some(self.to_bits())
    }
}

impl Literal for bool {
    #[inline]
    fn is(self, cx: &Context, constant: Attribute) -> bool {
        bool::from_constant(cx, constant) == Some(self)
    }
}

#[inline]
pub fn is_literal(folder: &Folder<'_>, value: Value, literal: impl Literal) -> bool {
    folder.constant(value).is_some_and(|constant| literal.is(folder, constant))
}

pub fn typed(cx: &Context, ty: Type, value: impl IntoConstant) -> Option<(Attribute, Type)> {
    Some((value.into_constant(cx, ty)?, ty))
}

#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot replace the results of this op",
    label = "not one value for each result",
    note = "write `(a, b)` for several results, `()` for none, and `const value` for a constant"
)]
pub trait Replaces<const COUNT: usize> {
    fn folded(self) -> Folded;
}

#[diagnostic::do_not_recommend]
impl Replaces<1> for Value {
    #[inline]
    fn folded(self) -> Folded {
        self.into()
    }
}

#[diagnostic::do_not_recommend]
impl Replaces<ANY_COUNT> for Value {
    fn folded(self) -> Folded {
        self.into()
    }
}

#[diagnostic::do_not_recommend]
impl<const COUNT: usize> Replaces<COUNT> for Vec<Value> {
    fn folded(self) -> Folded {
        self.into_iter().collect()
    }
}

#[diagnostic::do_not_recommend]
impl<const COUNT: usize> Replaces<COUNT> for Folded {
    #[inline]
    fn folded(self) -> Folded {
        self
    }
}

pub fn folded<const COUNT: usize>(results: [FoldResult; COUNT]) -> Folded {
    results.into()
}

/// `new`, if it has the type of `old` and outlives the op of `old`, as it may not in a graph region.
pub fn in_place_of(ir: &Ir, old: Value, new: Value) -> Option<Value> {
    (new.ty(ir) == old.ty(ir) && new.defining_op(ir) != old.defining_op(ir)).then_some(new)
}

/// `folded`, if it can stand for the results of `op`.
pub fn fitting(ir: &Ir, op: Op, folded: Folded) -> Option<Folded> {
    let fits = |(old, new): (&Value, &FoldResult)| match *new {
        FoldResult::Value(new) => in_place_of(ir, *old, new).is_some(),
        FoldResult::Constant(_) => true,
    };
    let results = op.results(ir);
    (results.len() == folded.len() && results.iter().zip(&*folded).all(fits)).then_some(folded)
}

/// Makes all the constants or none, each in the dialect of the op beside it.
pub fn materialize<const COUNT: usize>(
    rewriter: &mut Rewriter<'_>,
    wanted: [(&'static OpInfo, (Attribute, Type)); COUNT],
) -> Option<[Value; COUNT]> {
    let made = wanted
        .iter()
        .map_while(|&(user, (constant, ty))| rewriter.constant_for(user.dialect(), constant, ty));
    let made: SmallVec<[Value; 4]> = made.collect();
    let all = made[..].try_into().ok();
    for value in made.iter().filter(|_| all.is_none()) {
        value.defining_op(rewriter).into_iter().for_each(|op| rewriter.erase_op(op));
    }
    all
}

#[cold]
fn blame(rewriter: &mut Rewriter<'_>, rule: &str, problem: impl fmt::Display) {
    rewriter.abort(ill_typed(rewriter, rewriter.location(), rule, problem));
}

#[inline]
pub fn built<T: OpDef>(
    rewriter: &mut Rewriter<'_>,
    op: Result<T>,
    rule: &'static str,
) -> Option<T> {
    let op = op.map_err(|error| blame(rewriter, rule, error.message())).ok()?;
    rewriter.note_built(*op, rule);
    Some(op)
}

pub fn results<const COUNT: usize>(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    rule: &str,
) -> Option<[Value; COUNT]> {
    let results = op.results(rewriter).try_into().ok();
    if results.is_none() {
        let (name, count) = (op.info(rewriter).name(), op.results(rewriter).len());
        let wanted = counted(COUNT, "result");
        blame(rewriter, rule, format_args!("it takes {wanted} from a '{name}' that has {count}"));
    }
    results
}

pub fn replace_by_folded(rewriter: &mut Rewriter<'_>, op: Op, folded: &Folded) -> bool {
    values_of(rewriter, op, folded).map(|values| rewriter.replace_op(op, &values)).is_some()
}

pub fn replace_by_op(rewriter: &mut Rewriter<'_>, op: Op, new: Op, rule: &str) -> bool {
    let values: SmallVec<[_; 2]> = new.results(rewriter).iter().copied().map(Some).collect();
    replace_by_values(rewriter, op, &values, rule)
}

/// A result that has no value in `values` is unused.
pub fn replace_by_values(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    values: &[Option<Value>],
    rule: &str,
) -> bool {
    let has_type = |(new, ty): (&Option<Value>, _)| new.is_none_or(|new| new.ty(rewriter) == ty);
    if values.len() != op.results(rewriter).len()
        || !values.iter().zip(op.result_types(rewriter)).all(has_type)
    {
        let given = quoted(rewriter, values.iter().flatten().map(|new| new.ty(rewriter)));
        let wanted = quoted(rewriter, op.result_types(rewriter));
        let name = op.info(rewriter).name();
        blame(rewriter, rule, format_args!("it gives {given} for the {wanted} of '{name}'"));
        return false;
    }
    for (index, new) in values.iter().enumerate() {
        if let Some(new) = *new {
            op.result(rewriter, index).replace_all_uses(rewriter, new);
        }
    }
    rewriter.erase_op(op);
    true
}
