//! The extensions of a derived type or attribute, made from its trait impls.

use std::marker::PhantomData;

use super::{AliasName, DefSchema, DefSyntax, Param};
use crate::constraints::Constraint;
use crate::context::{
    AttrDef, Attribute, Context, DefInfo, Extension, TokenKind, Tokens, TryIntern, Type, TypeDef,
    Validate,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::parse::{ParseAttrHook, ParseTypeHook, Parser};
use crate::print::{AttrAliasHook, PrintAttrHook, PrintTypeHook, Printer, TypeAliasHook};

/// The data of an attribute whose table has led to a hook of `T`.
pub fn attr_data<T: AttrDef>(cx: &Context, attr: Attribute) -> &T {
    attr.get(cx).expect("xrcf bug: a hook was called for another kind of attribute")
}

fn type_data<T: TypeDef>(cx: &Context, ty: Type) -> &T {
    ty.get(cx).expect("xrcf bug: a hook was called for another kind of type")
}

fn parse<T: DefSyntax + TryIntern>(
    parser: &mut Parser<'_>,
    def: &'static DefInfo,
) -> Result<T::Handle> {
    let start = parser.span();
    let value = T::parse(parser).map_err(|error| with_parameters(error, def))?;
    value.try_intern(parser.cx()).map_err(|problem| parser.error(start, problem))
}

fn print<T: DefSyntax>(printer: &mut Printer<'_>, value: &T) {
    value.print(printer);
    // A body that may be left out as a whole starts with `<`, which formats already allow for.
    printer.is_open_ended = const {
        T::CONTINUES.overlaps(&Tokens::ANY) && !T::CONTINUES.contains(TokenKind::Less, b"<")
    };
}

/// Adds what `def` holds to an error that only names the token that was wanted.
#[cold]
fn with_parameters(error: Diagnostic, def: &'static DefInfo) -> Diagnostic {
    const MOST_SHOWN: usize = 6;
    let params = def.extension::<DefSchema>().map_or(&[][..], DefSchema::params);
    if !(error.message().starts_with("expected") && (1..=MOST_SHOWN).contains(&params.len())) {
        return error;
    }
    let names: Vec<_> = params.iter().map(|param| param.name()).collect();
    error.with_hint(&format!("; `{def:?}` holds `{}`", names.join("`, `")))
}

/// Reads the `: type` of an attribute that has one.
pub fn parse_self_type(parser: &mut Parser<'_>) -> Result<Type> {
    if parser.eat(TokenKind::Colon) { parser.ty() } else { Ok(Type::NONE) }
}

/// Reads the `: type` of an attribute whose format has given its type as `ty`.
pub fn repeat_self_type(parser: &mut Parser<'_>, ty: Type) -> Result<Type> {
    let start = parser.span();
    match parse_self_type(parser)? {
        again if again == ty || again == Type::NONE => Ok(ty),
        _ => {
            let message = format!("the attribute has the type '{}'", ty.display(parser.cx()));
            Err(parser.error(parser.span_from(start), message))
        }
    }
}

/// Marks a type that implements [`Validate`].
struct Validated;

/// The extensions of the type `T`.
pub struct TypeHooks<T>(PhantomData<T>);

impl<T: TypeDef + DefSyntax + TryIntern<Handle = Type>> TypeHooks<T> {
    /// Interns a value whose parameters have been normalized.
    #[inline]
    pub fn intern(value: T, cx: &Context) -> Type {
        Type::of_data(cx, value)
    }

    /// Its parser.
    pub const PARSE: Extension = Extension::new(&ParseTypeHook {
        parse: |parser| parse::<T>(parser, T::info()),
        // An author's check has to run for each use.
        body_start: || match T::info().extension::<Validated>() {
            Some(Validated) => None,
            None => T::info().extension::<DefSchema>()?.body_start(),
        },
    });
    /// Its printer.
    pub const PRINT: Extension = Extension::new(&PrintTypeHook(|printer, ty| {
        print(printer, type_data::<T>(printer.cx(), ty))
    }));
}

/// The extensions of the attribute `T`.
pub struct AttrHooks<T>(PhantomData<T>);

impl<T: AttrDef + DefSyntax + TryIntern<Handle = Attribute>> AttrHooks<T> {
    /// Interns a value whose parameters have been normalized.
    #[inline]
    pub fn intern(value: T, cx: &Context) -> Attribute {
        Attribute::of_common(cx, None, value)
    }

    /// Its parser.
    pub const PARSE: Extension =
        Extension::new(&ParseAttrHook(|parser| parse::<T>(parser, T::info())));
    /// Its printer.
    pub const PRINT: Extension = Extension::new(&PrintAttrHook(|printer, attr| {
        print(printer, attr_data::<T>(printer.cx(), attr))
    }));
}

type Validator<T> = fn(&T, &Context) -> Result<(), String>;

/// Runs the checks of a derived type or attribute.
pub fn validate<T: DefSyntax>(
    cx: &Context,
    value: &T,
    validator: Validator<T>,
) -> Result<(), String> {
    value.unprintable().map_or_else(|| validator(value, cx), |problem| Err(problem.to_owned()))
}

/// Finds the optional impls of `T`: where one exists, an inherent const shadows the fallback's.
pub struct DefProbe<T>(PhantomData<T>);

/// What [`DefProbe`] gives where an impl is missing.
pub trait DefProbeFallback<T> {
    /// Accepts every value.
    const VALIDATE: Validator<T> = |_, _| Ok(());
    /// No mark.
    const VALIDATED: Extension = Extension::NONE;
    /// A parameter that only a directive can read may be anything.
    const CONSTRAINT: Constraint = Constraint::Any;
    /// It stays as it is.
    const NORMALIZE: fn(&mut T) = |_| {};
    /// No alias.
    const TYPE_ALIAS: Extension = Extension::NONE;
    /// No alias.
    const ATTR_ALIAS: Extension = Extension::NONE;
}

impl<T> DefProbeFallback<T> for DefProbe<T> {}

impl<T: Param> DefProbe<T> {
    /// What the parameter says of itself.
    pub const CONSTRAINT: Constraint = T::CONSTRAINT;
    /// Its own normal form.
    pub const NORMALIZE: fn(&mut T) = T::normalize;
}

impl<T: Validate> DefProbe<T> {
    /// The author's check.
    pub const VALIDATE: Validator<T> = T::validate;
    /// The mark that there is one.
    pub const VALIDATED: Extension = Extension::new(&Validated);
}

impl<T: AliasName + TypeDef> DefProbe<T> {
    /// The author's name for an alias.
    pub const TYPE_ALIAS: Extension = Extension::new(&TypeAliasHook(|cx, ty| {
        type_data::<T>(cx, ty).alias_name(cx).map(Into::into)
    }));
}

impl<T: AliasName + AttrDef> DefProbe<T> {
    /// The author's name for an alias.
    pub const ATTR_ALIAS: Extension = Extension::new(&AttrAliasHook(|cx, attr| {
        attr_data::<T>(cx, attr).alias_name(cx).map(Into::into)
    }));
}
