//! What authors of types and attributes implement.

use crate::constraints::Description;
use crate::context::{Context, Tokens};
use crate::diagnostic::Result;
use crate::parse::Parser;
use crate::print::Printer;

/// A value that a type or an attribute can hold, and its syntax.
///
/// | Rust | Text |
/// |---|---|
/// | integers, `bool` | `-4`, `true` |
/// | `String`, [`Name`](crate::Name) | `"text"` |
/// | [`Type`](crate::Type), [`Attribute`](crate::Attribute), [`Location`](crate::Location) | any one of them |
/// | [`TypeRef<_>`](super::TypeRef), [`AttrRef<_>`](super::AttrRef) | one of a given kind, without its prefix |
/// | what derives `EnumAttr` | a keyword |
/// | `Option<_>` | the value or nothing |
/// | `Vec<_>` | the values with commas between them |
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

    /// Reads the value.
    fn parse(parser: &mut Parser<'_>) -> Result<Self>;

    /// Writes the value.
    fn print(&self, printer: &mut Printer<'_>);

    /// The attribute that stands for such a value in IRDL.
    fn describe() -> Description {
        Description::Any
    }

    /// Writes the value where the format says `qualified`. [`parse`](Self::parse) reads that too.
    fn print_qualified(&self, printer: &mut Printer<'_>) {
        self.print(printer);
    }
}

/// Syntax for a parameter of type `T`, or for a tuple `T` of parameters.
///
/// A format uses it as `custom<Name>($a, $b)`, and a field as `#[param(with(Name))]`. The
/// directive is a unit struct, or a tuple struct of its `ref($c)` and string arguments.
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
