//! What it means to be a constraint.

use super::{Constraint, Description, Kind, Native, Variables};
use crate::context::{Attribute, Context, DefInfo, TokenKind, Tokens, Type, TypeDef};

/// A set of types, for `Operand<_>`, `OpResult<_>` and the bounds of type variables.
///
/// Each [`TypeDef`] is one. [`#[constraint]`](macro@crate::constraint) makes one from a function.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a constraint on types",
    label = "not a constraint",
    note = "name a type of a dialect, a constraint such as `AnyType` or `SignlessInteger`, or a \
            function marked `#[constraint]`"
)]
pub trait TypeConstraint: 'static {
    /// The set, as data. By default that calls [`accepts`](Self::accepts) and
    /// [`describe`](Self::describe).
    const CONSTRAINT: Constraint =
        Constraint::Native(&Native::of_types(Self::accepts, Self::describe, Constraint::Any));
    /// The one kind of type that is accepted, if there is one. Such a type is written without
    /// its prefix, unless the format says `qualified`.
    const KIND: Option<fn() -> &'static DefInfo> = None;

    /// What such a type without its prefix can start with, and what would continue it.
    #[doc(hidden)]
    const STRIPPED: [Tokens; 2] = [Tokens::NONE; 2];

    /// Whether `ty` is in the set. A relation to an unbound variable holds.
    fn accepts(cx: &Context, ty: Type, variables: &Variables) -> bool;

    /// The set, in words.
    fn describe() -> Description;
}

#[diagnostic::do_not_recommend]
impl<T: TypeDef> TypeConstraint for T {
    const CONSTRAINT: Constraint = Constraint::TypeKind(Kind::of_type::<T>());
    const KIND: Option<fn() -> &'static DefInfo> =
        match <T as TypeDef>::STRIPPED[0].reads_like(TokenKind::Bang) {
            true => None,
            false => Some(T::info),
        };
    const STRIPPED: [Tokens; 2] = if <T as TypeConstraint>::KIND.is_some() {
        <T as TypeDef>::STRIPPED
    } else {
        [Tokens::NONE; 2]
    };

    fn accepts(cx: &Context, ty: Type, _: &Variables) -> bool {
        ty.is::<T>(cx)
    }

    fn describe() -> Description {
        Description::TypeKind(T::info())
    }
}

/// A constraint that one type meets, so that formats and builders can leave the type out.
#[diagnostic::on_unimplemented(
    message = "no single type follows from `{Self}`, so it cannot be inferred",
    label = "this type has to be written somewhere",
    note = "add `type($field)` to the format, or use a type variable or a constraint that \
            returns the type"
)]
pub trait Infer: TypeConstraint {
    /// The type, unless a variable that it depends on is unbound or has an unsuitable value.
    fn infer(cx: &Context, variables: &Variables) -> Option<Type>;
}

/// A list of types that follows from an op's variables, for `Operands<_>`, `OpResults<_>` and
/// `Region<_>`. A tuple joins lists, and a single type is a list of one.
#[diagnostic::on_unimplemented(
    message = "no list of types follows from `{Self}`",
    note = "use a type variable, a list such as `Inputs<F>`, a single type such as `Index`, or a \
            tuple of these"
)]
pub trait InferList: 'static {
    /// Appends the list to `types`, or returns `None` as [`Infer::infer`] does.
    fn infer_list(cx: &Context, variables: &Variables, types: &mut Vec<Type>) -> Option<()>;

    /// The list, as data.
    fn describe_list() -> Description;
}

#[diagnostic::do_not_recommend]
impl<T: Infer> InferList for T {
    fn infer_list(cx: &Context, variables: &Variables, types: &mut Vec<Type>) -> Option<()> {
        types.push(T::infer(cx, variables)?);
        Some(())
    }

    fn describe_list() -> Description {
        T::describe()
    }
}

impl InferList for () {
    fn infer_list(_: &Context, _: &Variables, _: &mut Vec<Type>) -> Option<()> {
        Some(())
    }

    fn describe_list() -> Description {
        Description::List(Vec::new())
    }
}

macro_rules! joined_lists {
    ($(($($part:ident)+))*) => {$(
        impl<$($part: InferList),+> InferList for ($($part,)+) {
            fn infer_list(cx: &Context, variables: &Variables, types: &mut Vec<Type>) -> Option<()> {
                $($part::infer_list(cx, variables, types)?;)+
                Some(())
            }

            fn describe_list() -> Description {
                Description::List(vec![$($part::describe_list()),+])
            }
        }
    )*};
}
joined_lists!((A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F));

/// A condition on an attribute's value, written after its kind: `Attr<i64, Positive>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a constraint on attributes",
    note = "name a constraint such as `Positive`, or a `#[constraint]` function that takes an \
            `Attribute`"
)]
pub trait AttrConstraint: 'static {
    /// The condition, as data. By default that calls [`accepts`](Self::accepts) and
    /// [`describe`](Self::describe).
    const CONSTRAINT: Constraint =
        Constraint::Native(&Native::of_attrs(Self::accepts, Self::describe, Constraint::Any));
    /// Whether `attr` meets the condition.
    fn accepts(cx: &Context, attr: Attribute, variables: &Variables) -> bool;

    /// The condition, in words.
    fn describe() -> Description;
}

/// An attribute field that is named as the argument of a constraint.
#[diagnostic::on_unimplemented(message = "expected the name of an attribute field here")]
pub trait AttrArgument: 'static {
    /// The attribute, if the op has it.
    fn attribute(variables: &Variables) -> Option<Attribute>;

    /// The field, as data.
    fn describe() -> Description;
}
