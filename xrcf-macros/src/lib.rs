//! The procedural macros of xrcf. Use them through `xrcf-core`, which re-exports them.

mod def;
mod docs;
mod errors;
mod names;
mod options;
mod paths;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Makes a struct a type of a dialect. Its fields are the type's parameters.
///
/// ```text
/// #[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
/// #[def(dialect(Toy), name = "array", format = "`<` $length `x` $element `>`")]
/// pub struct ArrayType { length: u64, element: Type }
/// ```
///
/// | In `#[def(..)]` | Meaning |
/// |---|---|
/// | `dialect(D)`, `name = ".."` | The type is written `!d.name`. List it in `D`'s `types(..)`. |
/// | `format = ".."` | What follows the name. The default is the parameters in angle brackets. |
/// | `custom_syntax` | You implement `DefSyntax` in place of a format. |
/// | `camel_case` | The keys of `struct` are the fields' names in camel case. |
/// | `alias`, `alias = ".."` | Values are printed once, as aliases. |
/// | `impls(A, B)` | The interfaces that it implements. |
///
/// | In a field's `#[param(..)]` | Meaning |
/// |---|---|
/// | `default`, `default = value` | The text leaves this value out. `Option` and `Vec` need no mark. |
/// | `name = ".."` | The key in `struct`. |
/// | `with(Directive)` | A `ParamDirective` parses and prints it. |
///
/// A field's type implements `Param`. An impl of `Validate` or `AliasName` is found by itself.
#[proc_macro_derive(TypeDef, attributes(def, param))]
pub fn derive_type_def(input: TokenStream) -> TokenStream {
    def::expand(def::Sort::Type, &parse_macro_input!(input)).into()
}

/// Makes a struct an attribute of a dialect, with the options of [`TypeDef`](derive@TypeDef).
///
/// A field of type `Type` marked `#[param(self_type)]` is the attribute's type. It is left out of
/// the format, and written after it: `#toy.zero : i32`.
#[proc_macro_derive(AttrDef, attributes(def, param))]
pub fn derive_attr_def(input: TokenStream) -> TokenStream {
    def::expand(def::Sort::Attr, &parse_macro_input!(input)).into()
}

/// Gives keywords to an enum or to bit flags, so that it can be an attribute or a parameter.
///
/// ```text
/// #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
/// pub enum Predicate { Eq, NotEq, #[keyword("<")] Less = 4 }
///
/// #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
/// #[def(dialect(Toy), name = "wrap", flags(none = 0, nsw = 1, nuw = 2), separator = ", ")]
/// pub struct Wrap(u32);
/// ```
///
/// | In `#[def(..)]` | Meaning |
/// |---|---|
/// | `storage(i32)` | An op stores it as an integer of this type. The default is `i64`. |
/// | `dialect(D)`, `name = ".."` | An op stores it as the attribute `#d.name<case>` instead. |
/// | `format = ".."` | That attribute's syntax: literals around `$value`. |
/// | `keywords = ".."` | Cases are written in `"snake_case"` (the default), `"lowercase"` or `"verbatim"`. |
/// | `prefix = ".."` | Goes before each keyword, except one given by `#[keyword("..")]`. |
/// | `flags(a = 1, ..)` | The flags, each also a constant such as `Wrap::NSW`. One of several bits is a group. |
/// | `separator = ".."` | Stands between flags: `,` or `\|` (the default), with any spaces. |
#[proc_macro_derive(EnumAttr, attributes(def, keyword))]
pub fn derive_enum_attr(input: TokenStream) -> TokenStream {
    def::expand_enum(&parse_macro_input!(input)).into()
}
