//! What can stand in `Attr<_>`: how an attribute field is checked, read, written and spelt.

use super::schema::KindTable;
use crate::constraints::{Constraint, Description, Native, Variables};
use crate::context::{Attribute, Context, Tokens, Type};
use crate::diagnostic::Result;
use crate::parse::Parser;
use crate::print::Printer;

/// The kind of an attribute field: the `X` of `Attr<X>`.
///
/// Integers, floats, `bool`, `String`, [`Type`](crate::Type), [`Attribute`], `Vec<X>`, the types
/// in [`kinds`](super::kinds), the builtin attributes and whatever derives `AttrDef` or
/// `EnumAttr` are kinds. One of your own says how an attribute becomes a Rust value:
///
/// ```
/// use std::time::Duration;
/// use xrcf_core::{define::AttrKind, prelude::*};
///
/// struct Seconds;
///
/// impl AttrKind for Seconds {
///     type Value<'a> = Duration;
///     const FIRST: Tokens = Tokens::INTEGER;
///     const CONTINUES: Tokens = Tokens::kind(TokenKind::Colon);
///
///     fn decode(cx: &Context, attr: Attribute) -> Option<Duration> {
///         Some(Duration::from_secs(attr.as_i64(cx)?.try_into().ok()?))
///     }
///
///     fn describe() -> Description {
///         Description::text("a number of seconds")
///     }
/// }
///
/// let cx = &Context::new(Registry::new());
/// let minute = Attribute::int(cx, Type::I64, 60);
/// assert_eq!(Seconds::decode(cx, minute), Some(Duration::from_secs(60)));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the kind of an attribute field",
    note = "use an integer or float type, `bool`, `String`, `Type`, `Attribute`, `Vec<_>`, a type \
            from `xrcf_core::define::kinds`, or a type that derives `AttrDef` or `EnumAttr`"
)]
pub trait AttrKind: Sized + 'static {
    /// What the field's getter returns.
    type Value<'a>;

    /// The tokens that [`print`](Self::print) can start with, and any others that
    /// [`parse`](Self::parse) starts at.
    const FIRST: Tokens;

    /// The tokens that `parse` would take as more of the attribute if they came after it.
    const CONTINUES: Tokens = Tokens::NONE;

    /// The attributes of this kind, as data. By default that calls [`accepts`](Self::accepts) and
    /// [`describe`](Self::describe).
    const CONSTRAINT: Constraint =
        Constraint::Native(&Native::of_attrs(Self::accepts, Self::describe, Constraint::Any));

    /// The kind's table. The macros reach a kind only through items of this
    /// trait, so that a type which is no kind gets one error and not several.
    #[doc(hidden)]
    const TABLE: &'static KindTable = &KindTable::of::<Self>();

    /// Whether it is stored as a string, and written without the type that a string may have.
    #[doc(hidden)]
    const IS_BARE_STRING: bool = false;

    /// The Rust value, unless `attr` is of another kind.
    fn decode(cx: &Context, attr: Attribute) -> Option<Self::Value<'_>>;

    /// Whether `attr` is of this kind.
    fn accepts(cx: &Context, attr: Attribute, _variables: &Variables) -> bool {
        Self::decode(cx, attr).is_some()
    }

    /// The kind, in words.
    fn describe() -> Description;

    /// Reads the field where a format says `$field`.
    fn parse(parser: &mut Parser) -> Result<Attribute> {
        parser.attribute()
    }

    /// Writes the field where a format says `$field`.
    fn print(printer: &mut Printer, attr: Attribute) {
        printer.attribute(attr);
    }
}

/// A Rust value that builders and setters take for an attribute field of kind `X`.
#[diagnostic::on_unimplemented(
    message = "an attribute field of kind `{X}` cannot be set to a `{Self}`",
    label = "not a value for `Attr<{X}>`"
)]
pub trait IntoAttr<X>: Sized {
    /// The attribute that stores the value.
    fn into_attr(self, cx: &Context) -> Attribute;

    /// What the getter would return for the value. Override it where that needs no interning.
    fn into_value(self, cx: &Context) -> X::Value<'_>
    where
        X: AttrKind,
    {
        X::decode(cx, self.into_attr(cx)).expect("misused API: `into_attr` made another kind")
    }
}

/// A value, or an `Option` of one, for an optional attribute field of kind `X`.
///
/// `How` only keeps the two implementations apart, and is always inferred.
#[diagnostic::on_unimplemented(
    message = "an attribute field of kind `{X}` cannot be set to a `{Self}`",
    label = "not a value for `Attr<{X}>`"
)]
pub trait IntoOptionalAttr<X, How> {
    /// The attribute that stores the value, if there is one.
    fn into_optional_attr(self, cx: &Context) -> Option<Attribute>;
}

#[diagnostic::do_not_recommend]
impl<X, V: IntoAttr<X>> IntoOptionalAttr<X, ()> for V {
    fn into_optional_attr(self, cx: &Context) -> Option<Attribute> {
        Some(self.into_attr(cx))
    }
}

#[diagnostic::do_not_recommend]
impl<X, V: IntoAttr<X>> IntoOptionalAttr<X, Option<()>> for Option<V> {
    fn into_optional_attr(self, cx: &Context) -> Option<Attribute> {
        self.map(|value| value.into_attr(cx))
    }
}

/// A kind whose last generic argument is a type, so that a type variable there is bound by it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not give a type to a type variable",
    note = "write `Typed<T>` for an attribute of type `T`, or `TypeValue<T>` for one that is `T`"
)]
pub trait BindsType: AttrKind {
    /// The type that `attr` gives to the variable.
    fn bound_type(cx: &Context, attr: Attribute) -> Option<Type>;
}
