//! The impls that are the same for every derived item, apart from its name.

/// Lets a type without parameters be inferred.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_infer {
    ($ty:ident) => {
        impl $crate::constraints::Infer for $ty {
            fn infer(
                cx: &$crate::Context,
                _: &$crate::constraints::Variables,
            ) -> ::core::option::Option<$crate::Type> {
                ::core::option::Option::Some($crate::TypeDef::intern(Self {}, cx))
            }
        }
    };
}

/// Lets a dialect's attribute stand in `Attr<_>` and among constraints.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_attr_kind {
    ($ty:ident, $is_typed:literal) => {
        $crate::__impl_attr_kind!($ty, $is_typed, &'a Self, |data| data, {});
    };
    ($ty:ident, $is_typed:literal, $value:ty, |$data:ident| $decoded:expr, { $($into_value:item)? }) => {
        impl $crate::define::AttrKind for $ty {
            type Value<'a> = $value;
            const CONSTRAINT: $crate::constraints::Constraint =
                $crate::constraints::Constraint::AttrKind($crate::constraints::Kind::of_attr::<Self>());
            const FIRST: $crate::__private::Tokens =
                <Self as $crate::params::DefSyntax>::FIRST.with($crate::context::TokenKind::Hash);
            const CONTINUES: $crate::__private::Tokens = match <Self as $crate::params::DefSyntax>::CONTINUES {
                tokens if $is_typed => tokens.with($crate::context::TokenKind::Colon),
                tokens => tokens,
            };
            fn decode(cx: &$crate::Context, attr: $crate::Attribute) -> ::core::option::Option<Self::Value<'_>> {
                let $data = attr.get::<Self>(cx)?;
                ::core::option::Option::Some($decoded)
            }
            fn describe() -> $crate::constraints::Description {
                $crate::constraints::Description::AttrKind(<Self as $crate::AttrDef>::info())
            }
            fn parse(parser: &mut $crate::__private::Parser<'_>) -> $crate::__private::Result<$crate::Attribute> {
                parser.attribute_of(<Self as $crate::AttrDef>::info())
            }
            fn print(printer: &mut $crate::__private::Printer<'_>, attr: $crate::Attribute) {
                const IS_WHOLE: bool = $is_typed || <$ty as $crate::params::DefSyntax>::FIRST.reads_like($crate::context::TokenKind::Hash);
                if IS_WHOLE { printer.attribute(attr) } else { printer.stripped_attribute(attr) }
            }
        }

        impl $crate::define::IntoAttr<Self> for $ty {
            fn into_attr(self, cx: &$crate::Context) -> $crate::Attribute {
                $crate::AttrDef::intern(self, cx)
            }
            $($into_value)?
        }

        impl $crate::constraints::AttrConstraint for $ty {
            const CONSTRAINT: $crate::constraints::Constraint = <Self as $crate::define::AttrKind>::CONSTRAINT;
            fn accepts(cx: &$crate::Context, attr: $crate::Attribute, _: &$crate::constraints::Variables) -> bool {
                attr.is::<Self>(cx)
            }
            fn describe() -> $crate::constraints::Description {
                <Self as $crate::define::AttrKind>::describe()
            }
        }
    };
}

/// Lets an enum be a parameter, and be displayed.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_enum {
    ($ty:ident) => {
        impl $crate::__private::Children for $ty {}

        impl $crate::params::Param for $ty {
            const FIRST: $crate::__private::Tokens = $crate::__private::enum_first::<Self>();
            fn parse(
                parser: &mut $crate::__private::Parser<'_>,
            ) -> $crate::__private::Result<Self> {
                $crate::__private::parse_enum(parser)
            }
            fn print(&self, printer: &mut $crate::__private::Printer<'_>) {
                $crate::__private::print_enum(printer, *self);
            }
        }

        impl ::core::fmt::Display for $ty {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(&$crate::params::EnumAttr::keyword(*self))
            }
        }
    };
}

/// Lets an op store an enum as an integer attribute.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_integer_enum {
    ($ty:ident, $width:literal) => {
        impl $crate::define::AttrKind for $ty {
            type Value<'a> = Self;
            const CONSTRAINT: $crate::constraints::Constraint =
                $crate::constraints::Constraint::Enum(&$crate::__private::enum_cases::<Self>(
                    $width,
                ));
            const FIRST: $crate::__private::Tokens = <Self as $crate::params::Param>::FIRST;
            fn decode(
                cx: &$crate::Context,
                attr: $crate::Attribute,
            ) -> ::core::option::Option<Self> {
                $crate::__private::decode_integer_enum(cx, attr, $width)
            }
            fn describe() -> $crate::constraints::Description {
                <Self as $crate::define::AttrKind>::CONSTRAINT.describe()
            }
            fn parse(
                parser: &mut $crate::__private::Parser<'_>,
            ) -> $crate::__private::Result<$crate::Attribute> {
                let value = $crate::__private::parse_enum::<Self>(parser)?;
                ::core::result::Result::Ok($crate::__private::encode_integer_enum(
                    parser.cx(),
                    value,
                    $width,
                ))
            }
            fn print(printer: &mut $crate::__private::Printer<'_>, attr: $crate::Attribute) {
                match <Self as $crate::define::AttrKind>::decode(printer.cx(), attr) {
                    ::core::option::Option::Some(value) => {
                        $crate::__private::print_enum(printer, value)
                    }
                    ::core::option::Option::None => printer.attribute(attr),
                }
            }
        }

        impl $crate::define::IntoAttr<Self> for $ty {
            fn into_attr(self, cx: &$crate::Context) -> $crate::Attribute {
                $crate::__private::encode_integer_enum(cx, self, $width)
            }
            fn into_value(self, _: &$crate::Context) -> Self {
                self
            }
        }
    };
}

/// Gives bit flags their set operations.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_flags {
    ($ty:ident) => {
        impl $ty {
            /// Whether every flag of `other` is set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether no flag is set.
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// These flags apart from those of `other`.
            #[must_use]
            pub const fn without(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        $crate::__impl_flags!($ty, BitOr bitor BitOrAssign bitor_assign |);
        $crate::__impl_flags!($ty, BitAnd bitand BitAndAssign bitand_assign &);
    };
    ($ty:ident, $op:ident $method:ident $assign:ident $assign_method:ident $sign:tt) => {
        impl ::core::ops::$op for $ty {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(self.0 $sign other.0)
            }
        }

        impl ::core::ops::$assign for $ty {
            fn $assign_method(&mut self, other: Self) {
                self.0 = self.0 $sign other.0;
            }
        }
    };
}
