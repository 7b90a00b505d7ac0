//! Parameters that hold another attribute or type of a known kind.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use super::Param;
use crate::constraints::{
    AnyAttr, AttrConstraint, Constraint, Description, TypeConstraint, Variables,
};
use crate::context::{Attribute, Child, Children, Context, Tokens, Type, TypeDef};
use crate::define::{AttrKind, IntoAttr};
use crate::diagnostic::{Diagnostic, Result};
use crate::parse::{Parser, Span};
use crate::print::Printer;

/// An attribute of the kind `K` that meets the constraint `C`, as in an op's `Attr<K, C>`.
///
/// It is written as such a field is: an attribute of a dialect as its alias, or else without its
/// prefix and mnemonic. A family of attributes is an `AttrRef<Attribute, Family>`.
pub struct AttrRef<K, C = AnyAttr>(Attribute, PhantomData<fn() -> (K, C)>);

/// A type that meets the constraint `C`. A type of one kind is written without its prefix.
pub struct TypeRef<C>(Type, PhantomData<fn() -> C>);

impl<K: AttrKind> AttrRef<K> {
    /// Interns `value`.
    pub fn new(cx: &Context, value: impl IntoAttr<K>) -> Self {
        Self(value.into_attr(cx), PhantomData)
    }
}

impl<K: AttrKind, C: AttrConstraint> AttrRef<K, C> {
    /// Wraps `attr`, if it is of the kind and meets the constraint.
    pub fn try_new(cx: &Context, attr: Attribute) -> Option<Self> {
        let variables = Variables::default();
        (K::accepts(cx, attr, &variables) && C::accepts(cx, attr, &variables))
            .then_some(Self(attr, PhantomData))
    }

    /// The Rust value.
    ///
    /// # Panics
    /// If mapping the children of its owner has replaced the attribute by one of another kind.
    pub fn get(self, cx: &Context) -> K::Value<'_> {
        K::decode(cx, self.0)
            .expect("misused API: a parameter was replaced by another kind of attribute")
    }

    /// The plain handle.
    pub fn attribute(self) -> Attribute {
        self.0
    }
}

impl<T: TypeDef> TypeRef<T> {
    /// Interns `value`.
    pub fn new(cx: &Context, value: T) -> Self {
        Self(value.intern(cx), PhantomData)
    }

    /// The type's data.
    ///
    /// # Panics
    /// If mapping the children of its owner has replaced the type by one of another kind.
    pub fn get(self, cx: &Context) -> &T {
        self.0.get(cx).expect("misused API: a parameter was replaced by another kind of type")
    }
}

impl<C: TypeConstraint> TypeRef<C> {
    /// Wraps `ty`, if it meets the constraint.
    pub fn try_new(cx: &Context, ty: Type) -> Option<Self> {
        C::accepts(cx, ty, &Variables::default()).then_some(Self(ty, PhantomData))
    }

    /// The plain handle.
    pub fn ty(self) -> Type {
        self.0
    }
}

#[cold]
fn mismatch(parser: &Parser<'_>, start: Span, wanted: &Description) -> Diagnostic {
    let wanted = wanted.render(&|_| String::new());
    parser.error(parser.span_from(start), format_args!("this parameter must be {wanted}"))
}

impl<K: AttrKind, C: AttrConstraint> Param for AttrRef<K, C> {
    const FIRST: Tokens = K::FIRST;
    const CONTINUES: Tokens = K::CONTINUES;

    const CONSTRAINT: Constraint = Constraint::AllOf(&[K::CONSTRAINT, C::CONSTRAINT]);

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let (cx, start) = (parser.cx(), parser.span());
        let attr = K::parse(parser)?;
        Self::try_new(cx, attr).ok_or_else(|| {
            let is_of_kind = K::accepts(cx, attr, &Variables::default());
            mismatch(parser, start, &if is_of_kind { C::describe() } else { K::describe() })
        })
    }

    fn print(&self, printer: &mut Printer<'_>) {
        K::print(printer, self.0);
    }

    fn print_qualified(&self, printer: &mut Printer<'_>) {
        // Only a dialect's attribute has a prefix to keep, and a parser that is sure to read it.
        match self.0.info(printer.cx()).dialect_name() {
            "builtin" => self.print(printer),
            _ => printer.attribute(self.0),
        }
    }
}

impl<C: TypeConstraint> Param for TypeRef<C> {
    const FIRST: Tokens = Tokens::any_of(&[Tokens::TYPE, C::STRIPPED[0]]);
    const CONTINUES: Tokens = C::STRIPPED[1];

    const CONSTRAINT: Constraint = Constraint::TypeValue(&C::CONSTRAINT);

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let start = parser.span();
        let ty = match C::KIND {
            Some(kind) => parser.type_of(kind())?,
            None => parser.ty()?,
        };
        Self::try_new(parser.cx(), ty).ok_or_else(|| mismatch(parser, start, &C::describe()))
    }

    fn print(&self, printer: &mut Printer<'_>) {
        if C::KIND.is_some() { printer.stripped_type(self.0) } else { printer.ty(self.0) }
    }

    fn print_qualified(&self, printer: &mut Printer<'_>) {
        printer.ty(self.0);
    }
}

/// The impls that deriving would bound by the marker types.
macro_rules! handle_impls {
    ($name:ident<$($marker:ident),*> for $handle:ty) => {
        impl<$($marker),*> Clone for $name<$($marker),*> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$($marker),*> Copy for $name<$($marker),*> {}

        impl<$($marker),*> PartialEq for $name<$($marker),*> {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<$($marker),*> Eq for $name<$($marker),*> {}

        impl<$($marker),*> Hash for $name<$($marker),*> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.hash(state);
            }
        }

        impl<$($marker),*> fmt::Debug for $name<$($marker),*> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl<$($marker),*> From<$name<$($marker),*>> for $handle {
            fn from(handle: $name<$($marker),*>) -> Self {
                handle.0
            }
        }

        impl<$($marker),*> Children for $name<$($marker),*> {
            fn visit_children(&self, visit: &mut dyn FnMut(Child)) {
                Children::visit_children(&self.0, visit);
            }

            fn map_children(&mut self, map: &mut dyn FnMut(Child) -> Child) {
                Children::map_children(&mut self.0, map);
            }
        }
    };
}
handle_impls!(AttrRef<K, C> for Attribute);
handle_impls!(TypeRef<C> for Type);

impl<K: AttrKind, C> IntoAttr<K> for AttrRef<K, C> {
    fn into_attr(self, _: &Context) -> Attribute {
        self.0
    }
}
