//! What authors of types and attributes implement.

use crate::constraints::{Constraint, Description, Native};
use crate::context::{Context, Tokens};
use crate::diagnostic::Result;
use crate::parse::Parser;
use crate::print::Printer;

/// A value that a type or an attribute can hold, and its syntax.
///
/// | Rust | Text |
/// |---|---|
/// | integers, `bool` | `-4`, `true` |
/// | [`Int`](crate::num::Int), which is kept at the least width that holds its signed reading | `-4` |
/// | [`Float`](crate::num::Float), which is kept as an `f64` | `2.5` |
/// | [`AffineMap`](crate::affine::AffineMap), [`IntegerSet`](crate::affine::IntegerSet) | `(d0) -> (d0 + 1)` |
/// | `String`, [`Name`](crate::Name) | `"text"` |
/// | [`Type`](crate::Type), [`Attribute`](crate::Attribute), [`Location`](crate::Location) | any one of them |
/// | [`TypeRef<_>`](super::TypeRef), [`AttrRef<_>`](super::AttrRef) | one of a given kind, without its prefix |
/// | what derives `EnumAttr` | a keyword |
/// | `Option<_>` | the value or nothing |
/// | `Vec<_>` | the values with commas between them |
/// | [`Verbatim`](super::Verbatim) | anything in angle brackets |
///
/// A parameter of your own implements this trait and derives [`Children`](derive@crate::Children):
///
/// ```
/// use xrcf_core::{Children, params::Param, parse::parse_type, prelude::*};
///
/// /// `name: type`.
/// #[derive(Clone, PartialEq, Eq, Hash, Debug, Children)]
/// struct Member(Name, Type);
///
/// impl Param for Member {
///     const FIRST: Tokens = Tokens::kinds(&[TokenKind::Word, TokenKind::String]);
///
///     fn parse(parser: &mut Parser<'_>) -> Result<Self> {
///         let name = parser.cx().name(parser.keyword_or_string()?);
///         parser.expect(TokenKind::Colon)?;
///         Ok(Member(name, parser.ty()?))
///     }
///
///     fn print(&self, printer: &mut Printer<'_>) {
///         printer.keyword_or_string(self.0.as_bytes(printer.cx()));
///         printer.text(": ");
///         printer.ty(self.1);
///     }
/// }
///
/// # #[dialect(name = "toy", types(RecordType))]
/// # struct Toy;
/// #[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
/// #[def(dialect(Toy), name = "record")]
/// struct RecordType(Vec<Member>);
///
/// let cx = &Context::new(Registry::new().with::<Toy>());
/// let text = "!toy.record<x: f32, y: i8>";
/// assert_eq!(parse_type(text, cx)?.display(cx).to_string(), text);
/// # Ok::<(), Diagnostic>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parameter of a type or attribute",
    label = "this type has no syntax",
    note = "hold another attribute as `AttrRef<_>` and another type as `TypeRef<_>`; for data of \
            your own, implement `Param` or write `#[param(with(Directive))]`"
)]
pub trait Param: Sized {
    /// The tokens that the text can start with. The build uses them to refuse ambiguous formats.
    const FIRST: Tokens;

    /// The tokens that [`parse`](Self::parse) would take as more of the value if they came after it.
    const CONTINUES: Tokens = Tokens::NONE;

    /// The attributes that could stand for such a value, as data. By default that is any, in the words
    /// of [`describe`](Self::describe).
    const CONSTRAINT: Constraint =
        Constraint::Native(&Native::of_attrs(|_, _, _| true, Self::describe, Constraint::Any));

    /// Reads the value.
    fn parse(parser: &mut Parser<'_>) -> Result<Self>;

    /// Writes the value.
    fn print(&self, printer: &mut Printer<'_>);

    /// The attribute that stands for such a value in IRDL.
    fn describe() -> Description {
        Description::Any
    }

    /// Whether [`print`](Self::print) writes nothing, which [`parse`](Self::parse) cannot read.
    fn is_blank(&self) -> bool {
        false
    }

    /// Drops what the text does not show, such as the width of an `Int`. Interning calls it, so that
    /// values which print the same are the same.
    fn normalize(&mut self) {}

    /// Writes the value where the format says `qualified`. [`parse`](Self::parse) reads that too.
    fn print_qualified(&self, printer: &mut Printer<'_>) {
        self.print(printer);
    }
}

/// Syntax for a parameter of type `T`, or for a tuple `T` of parameters.
///
/// A format uses it as `custom<Name>($a, $b)`, and a field as `#[param(with(Name))]`. The
/// directive is a unit struct, or a tuple struct of its `ref($c)` and string arguments.
///
/// ```
/// use xrcf_core::{params::ParamDirective, parse::parse_type, prelude::*};
///
/// /// `4x?x8`.
/// struct Sizes;
///
/// impl ParamDirective<Vec<i64>> for Sizes {
///     fn parse(&self, parser: &mut Parser<'_>) -> Result<Vec<i64>> {
///         parser.dimensions(false)
///     }
///
///     fn print(&self, printer: &mut Printer<'_>, sizes: &Vec<i64>) {
///         printer.dimensions(sizes, false);
///     }
/// }
///
/// # #[dialect(name = "toy", types(GridType))]
/// # struct Toy;
/// #[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
/// #[def(dialect(Toy), name = "grid")]
/// struct GridType(#[param(with(Sizes))] Vec<i64>);
///
/// let cx = &Context::new(Registry::new().with::<Toy>());
/// assert_eq!(parse_type("!toy.grid<4x8>", cx)?.get::<GridType>(cx).unwrap().0, [4, 8]);
/// # Ok::<(), Diagnostic>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a directive for `{T}`",
    note = "implement `ParamDirective<{T}>` for `{Self}`"
)]
pub trait ParamDirective<T> {
    /// The tokens that the text can start with. Keep the default if it can be empty.
    const FIRST: Tokens = Tokens::ANY;

    /// The tokens that [`parse`](Self::parse) would take as more of the text if they came after it.
    const CONTINUES: Tokens = Tokens::NONE;

    /// Reads the value.
    fn parse(&self, parser: &mut Parser<'_>) -> Result<T>;

    /// Writes the value.
    fn print(&self, printer: &mut Printer<'_>, value: &T);
}

/// The text that follows the mnemonic of a type or attribute.
///
/// The derives implement it from the format. With `#[def(custom_syntax)]`, you do.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has `custom_syntax`, but does not implement `DefSyntax`",
    note = "implement `DefSyntax` for `{Self}`, or give a `format` in its place"
)]
pub trait DefSyntax: Sized {
    /// The tokens that the text can start with.
    const FIRST: Tokens = Tokens::kind(crate::context::TokenKind::Less);

    /// The tokens that [`parse`](Self::parse) would take as more of the text if they came after it.
    const CONTINUES: Tokens = Tokens::NONE;

    /// Reads what follows the mnemonic.
    fn parse(parser: &mut Parser<'_>) -> Result<Self>;

    /// Writes what follows the mnemonic.
    fn print(&self, printer: &mut Printer<'_>);

    /// Why the syntax cannot express this value, if it cannot.
    fn unprintable(&self) -> Option<&'static str> {
        None
    }
}

/// Names an alias after the value. For one name for all values, write `#[def(alias)]`.
pub trait AliasName {
    /// The name without its `#` or `!`, or `None` to print the value in place.
    fn alias_name(&self, cx: &Context) -> Option<String>;
}
