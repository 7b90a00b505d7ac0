//! The kinds of attribute field that come with the core.
//!
//! | `Attr<..>` | Stored as | The getter returns |
//! |---|---|---|
//! | `bool`, `i8` to `i64`, `u8` to `u64`, `f32`, `f64` | `i1`, `i32`, `ui32`, `f32` and so on | the same |
//! | [`Index`] | an `index` | `i64` |
//! | [`Number<C>`] | a number of another type, such as `i48` | `Attribute` |
//! | `String`, [`Name`] | a string | `&str`, or the exact bytes as a `Name` |
//! | [`Type`], [`TypeValue<C>`] | a type | `Type` |
//! | [`Attribute`], [`Typed<C>`], [`Dictionary`], [`Symbol`] | itself | `Attribute` |
//! | [`SymbolName`], [`FlatSymbol`] | a string; a reference such as `@f` | `Name` |
//! | [`Visibility`] | a string | the same |
//! | `Vec<X>`, [`DenseArray<N>`] | `[..]`; `array<i32: ..>` | a `Vec` |
//! | [`AffineMap`](crate::affine::AffineMap), [`IntegerSet`](crate::affine::IntegerSet) | `affine_map<..>`; `affine_set<..>` | a reference to it |
//! | a builtin attribute's struct | itself | a reference to it |

use std::marker::PhantomData;

use super::{AttrKind, BindsType, IntoAttr};
use crate::attrs::{
    AffineMapAttr, ArrayAttr, DenseArrayAttr, DenseElementsAttr, DictionaryAttr, FloatAttr,
    IntegerAttr, IntegerSetAttr, StringAttr, SymbolRefAttr, TypeAttr, UnitAttr,
};
use crate::constraints::{
    AnyType, AttrConstraint, Constraint, Description, Index, Infer, Kind, TypeConstraint,
    Variables, stands_for,
};
use crate::context::{AttrDef, Attribute, Context, Name, Signedness, TokenKind, Tokens, Type};
use crate::diagnostic::Result;
use crate::ir::Visibility;
use crate::num::{Float, FloatFormat, Int};
use crate::parse::Parser;
use crate::print::Printer;

/// Lets builders take these Rust values for a kind.
macro_rules! takes {
    ($kind:ty: $($value:ty => |$cx:pat_param, $name:ident| $attr:expr;)+) => {$(
        impl IntoAttr<$kind> for $value {
            #[inline]
            fn into_attr(self, $cx: &Context) -> Attribute {
                let $name = self;
                $attr
            }
        }
    )+};
}

/// The members of a kind that follow from its constraint.
macro_rules! constrained_by {
    ($constraint:expr) => {
        const CONSTRAINT: Constraint = $constraint;

        #[inline]
        fn accepts(cx: &Context, attr: Attribute, variables: &Variables) -> bool {
            <Self as AttrKind>::CONSTRAINT.accepts_attr(cx, attr, variables)
        }

        fn describe() -> Description {
            <Self as AttrKind>::CONSTRAINT.describe()
        }
    };
}

/// A kind whose type the format knows, so that it is not written.
macro_rules! scalar_kinds {
    ($($kind:ty => $value:ty, $ty:expr, $first:expr, |$cx:ident, $attr:ident| $decode:expr, |$input:ident| $encode:expr;)*) => {$(
        impl AttrKind for $kind {
            type Value<'a> = $value;
            const FIRST: Tokens = $first;

            #[inline]
            fn decode($cx: &Context, $attr: Attribute) -> Option<$value> {
                $decode
            }

            constrained_by!(Constraint::Number($ty));

            fn parse(parser: &mut Parser) -> Result<Attribute> {
                parser.typed_attribute($ty)
            }

            fn print(printer: &mut Printer, attr: Attribute) {
                printer.attribute_without_type(attr);
            }
        }

        impl IntoAttr<$kind> for $value {
            fn into_attr(self, $cx: &Context) -> Attribute {
                let $input = self;
                $encode
            }

            fn into_value(self, _: &Context) -> $value {
                self
            }
        }
    )*};
}

macro_rules! integer_kinds {
    ($($kind:ty => $value:ty, $ty:expr, $read:ident, $make:ident;)*) => {
        scalar_kinds! {$(
            $kind => $value, $ty, Tokens::INTEGER,
            |cx, attr| attr.get::<IntegerAttr>(cx).filter(|data| data.ty == $ty)?.value.$read()?.try_into().ok(),
            |value| IntegerAttr { value: Int::$make(<$value>::BITS, value.into()), ty: $ty }.intern(cx);
        )*}
    };
}

const fn unsigned(width: u32) -> Type {
    Type::integer(width, Signedness::Unsigned)
}

integer_kinds! {
    i8 => i8, Type::I8, to_i64, new;
    i16 => i16, Type::I16, to_i64, new;
    i32 => i32, Type::I32, to_i64, new;
    i64 => i64, Type::I64, to_i64, new;
    Index => i64, Type::INDEX, to_i64, new;
    u8 => u8, unsigned(8), to_u64, from_u64;
    u16 => u16, unsigned(16), to_u64, from_u64;
    u32 => u32, unsigned(32), to_u64, from_u64;
    u64 => u64, unsigned(64), to_u64, from_u64;
}

fn float(cx: &Context, attr: Attribute, ty: Type) -> Option<f64> {
    attr.get::<FloatAttr>(cx).filter(|data| data.ty == ty).map(|data| data.value.to_f64())
}

scalar_kinds! {
    bool => bool, Type::I1, Tokens::words(&["true", "false"]),
    |cx, attr| attr.as_bool(cx), |value| Attribute::bool(cx, value);
    f32 => f32, Type::F32, Tokens::NUMBER,
    |cx, attr| float(cx, attr, Type::F32).map(|value| value as f32),
    |value| Attribute::float(cx, Type::F32, value.into());
    f64 => f64, Type::F64, Tokens::NUMBER,
    |cx, attr| float(cx, attr, Type::F64), |value| Attribute::float(cx, Type::F64, value);
}

/// A kind that is written as the attribute is anywhere else, unless it has its own functions.
macro_rules! kinds {
    ($(
        $kind:ty => $value:ty, $constraint:expr, $first:expr, $continues:expr,
        |$cx:pat_param, $attr:ident| $decode:expr $(, { $($syntax:item)* })?;
    )*) => {$(
        impl AttrKind for $kind {
            type Value<'a> = $value;
            const FIRST: Tokens = $first;
            const CONTINUES: Tokens = $continues;

            #[inline]
            fn decode($cx: &Context, $attr: Attribute) -> Option<Self::Value<'_>> {
                $decode
            }

            constrained_by!($constraint);

            $($($syntax)*)?
        }
    )*};
}

/// The unit attribute. A `Flag` field holds one when it is on.
#[derive(Debug)]
pub struct Unit;
/// A dictionary, as a plain handle.
#[derive(Debug)]
pub struct Dictionary;
/// The name that a symbol defines: stored as a string, written as `@name`.
#[derive(Debug)]
pub struct SymbolName;
/// A reference to a symbol of the nearest table: `@name`.
#[derive(Debug)]
pub struct FlatSymbol;
/// A reference to a symbol, which may be inside others: `@outer::@name`.
#[derive(Debug)]
pub struct Symbol;

const STRING: Tokens = Tokens::kind(TokenKind::String);
const SYMBOL: Tokens = Tokens::kind(TokenKind::Symbol);
/// How the checker of formats names the two colons of `@outer::@inner`.
const NESTING: Tokens = Tokens::words(&["::"]);
const TYPE_OR_PARAMETERS: Tokens = Tokens::kinds(&[TokenKind::Colon, TokenKind::Less]);
const ELEMENTS: Tokens =
    Tokens::words(&["dense", "sparse", "dense_resource"]).with(TokenKind::Hash);

const fn of_kind<A: AttrDef>() -> Constraint {
    Constraint::AttrKind(Kind::of_attr::<A>())
}

#[crate::constraint("a reference such as `@name`", within(SymbolRefAttr))]
fn IsFlat(cx: &Context, attr: Attribute) -> bool {
    attr.as_symbol(cx).is_some()
}

#[crate::constraint("\"public\", \"private\" or \"nested\"", within(StringAttr))]
fn IsVisibility(cx: &Context, attr: Attribute) -> bool {
    <Visibility as AttrKind>::decode(cx, attr).is_some()
}

fn parse_string(parser: &mut Parser) -> Result<Attribute> {
    parser.typed_attribute(Type::NONE)
}

kinds! {
    Attribute => Attribute, Constraint::Any, Tokens::ATTRIBUTE, TYPE_OR_PARAMETERS,
    |_, attr| Some(attr);
    Unit => (), of_kind::<UnitAttr>(), Tokens::words(&["unit"]), Tokens::NONE,
    |cx, attr| attr.is::<UnitAttr>(cx).then_some(());
    Dictionary => Attribute, of_kind::<DictionaryAttr>(), Tokens::kind(TokenKind::LBrace), Tokens::NONE,
    |cx, attr| attr.is::<DictionaryAttr>(cx).then_some(attr);
    String => &'a str, Constraint::String, STRING, Tokens::NONE, |cx, attr| attr.as_str(cx), {
        const IS_BARE_STRING: bool = true;

        fn parse(parser: &mut Parser) -> Result<Attribute> {
            parse_string(parser)
        }

        fn print(printer: &mut Printer, attr: Attribute) {
            printer.attribute_without_type(attr);
        }
    };
    Name => Name, of_kind::<StringAttr>(), STRING, Tokens::NONE, |cx, attr| attr.as_name(cx), {
        const IS_BARE_STRING: bool = true;

        fn parse(parser: &mut Parser) -> Result<Attribute> {
            parse_string(parser)
        }

        fn print(printer: &mut Printer, attr: Attribute) {
            printer.attribute_without_type(attr);
        }
    };
    SymbolName => Name, of_kind::<StringAttr>(), SYMBOL, Tokens::NONE, |cx, attr| attr.as_name(cx), {
        const IS_BARE_STRING: bool = true;

        fn parse(parser: &mut Parser) -> Result<Attribute> {
            Ok(StringAttr::new(parser.symbol_name()?).intern(parser.cx()))
        }

        fn print(printer: &mut Printer, attr: Attribute) {
            let cx = printer.cx();
            printer.symbol_name(attr.as_name(cx).map_or(&[][..], |name| name.as_bytes(cx)));
        }
    };
    FlatSymbol => Name, IsFlat::CONSTRAINT, SYMBOL, NESTING,
    |cx, attr| attr.as_symbol(cx);
    Symbol => Attribute, of_kind::<SymbolRefAttr>(), SYMBOL, NESTING,
    |cx, attr| attr.is::<SymbolRefAttr>(cx).then_some(attr);
    Visibility => Visibility, IsVisibility::CONSTRAINT,
    Tokens::words(&VISIBILITIES), Tokens::NONE, |cx, attr| Visibility::from_keyword(attr.as_str(cx)?), {
        const IS_BARE_STRING: bool = true;

        fn parse(parser: &mut Parser) -> Result<Attribute> {
            Ok(Attribute::string(parser.cx(), VISIBILITIES[parser.one_of(VISIBILITIES)?]))
        }

        fn print(printer: &mut Printer, attr: Attribute) {
            printer.text(attr.as_str(printer.cx()).unwrap_or_default());
        }
    };
}

const VISIBILITIES: [&str; 3] = ["public", "private", "nested"];

takes!(Attribute: Attribute => |_, attr| attr;);
takes!(Dictionary: Attribute => |_, attr| attr; DictionaryAttr => |cx, data| data.intern(cx););
takes!(Unit: () => |cx, _unit| Attribute::unit(cx););
takes!(Visibility: Visibility => |cx, visibility| Attribute::string(cx, visibility.keyword()););
takes!(Symbol: Attribute => |_, attr| attr; SymbolRefAttr => |cx, data| data.intern(cx););

/// Lets builders take any text for a kind that holds a name.
macro_rules! takes_text {
    ($($kind:ty => $wrap:path;)*) => {$(
        takes! { $kind:
            Name => |cx, name| $wrap(name).intern(cx);
            &str => |cx, text| $wrap(cx.name(text)).intern(cx);
            &[u8] => |cx, text| $wrap(cx.name(text)).intern(cx);
            String => |cx, text| $wrap(cx.name(text)).intern(cx);
            &String => |cx, text| $wrap(cx.name(text)).intern(cx);
        }
    )*};
}
takes_text! {
    String => StringAttr::new;
    Name => StringAttr::new;
    SymbolName => StringAttr::new;
    FlatSymbol => SymbolRefAttr::flat;
    Symbol => SymbolRefAttr::flat;
}

macro_rules! builtin_kinds {
    ($($data:ident, $first:expr, $continues:expr;)*) => {$(
        kinds!($data => &'a $data, of_kind::<$data>(), $first, $continues, |cx, attr| attr.get(cx););
        takes!($data: $data => |cx, data| data.intern(cx););

        stands_for!(AttrConstraint [] $data = of_kind::<$data>());
    )*};
}
builtin_kinds! {
    IntegerAttr, Tokens::any_of(&[Tokens::INTEGER, <bool as AttrKind>::FIRST]), Tokens::kind(TokenKind::Colon);
    FloatAttr, Tokens::NUMBER, Tokens::kind(TokenKind::Colon);
    StringAttr, STRING, Tokens::kind(TokenKind::Colon);
    TypeAttr, Tokens::TYPE, Tokens::kind(TokenKind::Less);
    UnitAttr, Tokens::words(&["unit"]), Tokens::NONE;
    ArrayAttr, Tokens::kind(TokenKind::LSquare), Tokens::NONE;
    DictionaryAttr, Tokens::kind(TokenKind::LBrace), Tokens::NONE;
    SymbolRefAttr, SYMBOL, NESTING;
    DenseArrayAttr, Tokens::words(&["array"]), Tokens::NONE;
    DenseElementsAttr, ELEMENTS, Tokens::NONE;
    AffineMapAttr, Tokens::words(&["affine_map"]).with(TokenKind::Hash), Tokens::NONE;
    IntegerSetAttr, Tokens::words(&["affine_set"]).with(TokenKind::Hash), Tokens::NONE;
}

/// Lets a field be the data of a builtin attribute that holds nothing else.
macro_rules! unwrapped_kinds {
    ($($data:ty => $attr:ident;)*) => {$(
        kinds! {
            $data => &'a $data, of_kind::<$attr>(), <$attr as AttrKind>::FIRST, Tokens::NONE,
            |cx, attr| attr.get::<$attr>(cx).map(|attr| &attr.value);
        }
        takes! { $data:
            $data => |cx, value| $attr { value }.intern(cx);
            &$data => |cx, value| $attr { value: value.clone() }.intern(cx);
        }
    )*};
}
unwrapped_kinds! {
    crate::affine::AffineMap => AffineMapAttr;
    crate::affine::IntegerSet => IntegerSetAttr;
}

/// An attribute that has a type, which meets `C`: `1 : i32` or `dense<0.0> : vector<4xf32>`.
#[derive(Debug)]
pub struct Typed<C = AnyType>(PhantomData<C>);

/// An attribute that is a type, which meets `C`.
#[derive(Debug)]
pub struct TypeValue<C>(PhantomData<C>);

macro_rules! kinds_with_a_type {
    ($(
        [$($generics:tt)*] $kind:ty => $value:ty, $constraint:expr, $first:expr, $continues:expr,
        $bound:ident, |$cx:ident, $attr:ident| $decode:expr, |$input:ident| $encode:expr;
    )*) => {$(
        impl<$($generics)*> AttrKind for $kind {
            type Value<'a> = $value;
            const FIRST: Tokens = $first;
            const CONTINUES: Tokens = $continues;

            #[inline]
            fn decode($cx: &Context, $attr: Attribute) -> Option<$value> {
                $decode
            }

            constrained_by!($constraint);
        }

        impl<$($generics)*> BindsType for $kind {
            fn bound_type(cx: &Context, attr: Attribute) -> Option<Type> {
                attr.$bound(cx)
            }
        }

        impl<$($generics)*> IntoAttr<$kind> for $value {
            #[allow(unused_variables)]
            fn into_attr(self, $cx: &Context) -> Attribute {
                let $input = self;
                $encode
            }
        }
    )*};
}
kinds_with_a_type! {
    [C: TypeConstraint] Typed<C> => Attribute, Constraint::Typed(&C::CONSTRAINT),
    Tokens::any_of(&[Tokens::NUMBER, STRING, ELEMENTS, <bool as AttrKind>::FIRST]),
    TYPE_OR_PARAMETERS, ty, |_cx, attr| Some(attr), |attr| attr;
    [C: TypeConstraint] TypeValue<C> => Type, Constraint::TypeValue(&C::CONSTRAINT), Tokens::TYPE,
    Tokens::kind(TokenKind::Less), as_type, |cx, attr| attr.as_type(cx), |ty| Attribute::of_type(cx, ty);
    [] Type => Type, Constraint::TypeValue(&Constraint::Any), Tokens::TYPE,
    Tokens::kind(TokenKind::Less), as_type, |cx, attr| attr.as_type(cx), |ty| Attribute::of_type(cx, ty);
}

/// An integer or a float of the one type that `C` is, which a format writes without that type:
/// `Number<IntOfWidth<48>>`, `Number<F16>`.
#[derive(Debug)]
pub struct Number<C>(PhantomData<C>);

impl<C: Infer> AttrKind for Number<C> {
    type Value<'a> = Attribute;
    const FIRST: Tokens = Tokens::any_of(&[Tokens::NUMBER, <bool as AttrKind>::FIRST]);

    fn decode(cx: &Context, attr: Attribute) -> Option<Attribute> {
        (attr.is::<IntegerAttr>(cx) || attr.is::<FloatAttr>(cx)).then_some(attr)
    }

    constrained_by!(Constraint::AllOf(&[
        Constraint::AnyOf(&[
            <IntegerAttr as AttrKind>::CONSTRAINT,
            <FloatAttr as AttrKind>::CONSTRAINT
        ]),
        Constraint::Typed(&C::CONSTRAINT),
    ]));

    fn parse(parser: &mut Parser) -> Result<Attribute> {
        let ty = C::infer(parser.cx(), &Variables::default());
        parser
            .typed_attribute(ty.expect("misused API: the type of a `Number` depends on a variable"))
    }

    fn print(printer: &mut Printer, attr: Attribute) {
        printer.attribute_without_type(attr);
    }
}

impl<C> IntoAttr<Number<C>> for Attribute {
    fn into_attr(self, _: &Context) -> Attribute {
        self
    }
}

impl<X: AttrKind> AttrKind for Vec<X> {
    type Value<'a> = Vec<X::Value<'a>>;
    const FIRST: Tokens = Tokens::kind(TokenKind::LSquare);

    fn decode(cx: &Context, attr: Attribute) -> Option<Self::Value<'_>> {
        attr.as_array(cx)?.iter().map(|element| X::decode(cx, *element)).collect()
    }

    constrained_by!(Constraint::ArrayOf(&X::CONSTRAINT));
}

impl<X: AttrKind, I: IntoIterator<Item: IntoAttr<X>>> IntoAttr<Vec<X>> for I {
    fn into_attr(self, cx: &Context) -> Attribute {
        Attribute::array(cx, self.into_iter().map(|element| element.into_attr(cx)))
    }
}

/// An `array<i32: 1, 2>` of `bool`, `i8` to `i64`, `f32` or `f64`, which a format writes as `[1, 2]`.
/// As a value, it is the empty one.
#[derive(Debug, Default)]
pub struct DenseArray<N>(PhantomData<N>);

impl<N> AsRef<[N]> for DenseArray<N> {
    fn as_ref(&self) -> &[N] {
        &[]
    }
}

macro_rules! dense_arrays {
    ($($number:ident, $ty:expr, $parse:expr, $read:expr, $make:ident, $encode:expr;)*) => {$(
        kinds! {
            DenseArray<$number> => Vec<$number>, Constraint::DenseArrayOf($ty),
            Tokens::kind(TokenKind::LSquare), Tokens::NONE,
            |cx, attr| attr.get::<DenseArrayAttr>(cx).filter(|array| array.element() == $ty).map($read), {
                fn parse(parser: &mut Parser) -> Result<Attribute> {
                    if parser.peek() != TokenKind::LSquare {
                        return parser.attribute();
                    }
                    let mut values: Vec<$number> = Vec::new();
                    parser.list(TokenKind::LSquare, TokenKind::RSquare, |parser| {
                        $parse(parser).map(|value| values.push(value))
                    })?;
                    Ok(IntoAttr::<Self>::into_attr(values, parser.cx()))
                }

                fn print(printer: &mut Printer, attr: Attribute) {
                    printer.stripped_attribute(attr);
                }
            };
        }

        impl<I: AsRef<[$number]>> IntoAttr<DenseArray<$number>> for I {
            fn into_attr(self, cx: &Context) -> Attribute {
                DenseArrayAttr::$make($ty, self.as_ref().iter().copied().map($encode)).intern(cx)
            }
        }
    )*};
}

fn parse_f32(parser: &mut Parser) -> Result<f32> {
    Ok(f32::from_bits(parser.float(FloatFormat::F32)?.to_bits() as u32))
}

fn parse_f64(parser: &mut Parser) -> Result<f64> {
    Ok(f64::from_bits(parser.float(FloatFormat::F64)?.to_bits() as u64))
}

dense_arrays! {
    bool, Type::I1, Parser::boolean, |all| all.i64s().map(|it| it != 0).collect(), from_i64s, i64::from;
    i8, Type::I8, Parser::integer, |all| all.i64s().map(|it| it as i8).collect(), from_i64s, i64::from;
    i16, Type::I16, Parser::integer, |all| all.i64s().map(|it| it as i16).collect(), from_i64s, i64::from;
    i32, Type::I32, Parser::integer, |all| all.i64s().map(|it| it as i32).collect(), from_i64s, i64::from;
    i64, Type::I64, Parser::integer, |all| all.i64s().collect(), from_i64s, i64::from;
    f32, Type::F32, parse_f32, |all| all.floats().map(|it| f32::from_bits(it.to_bits() as u32)).collect(),
        from_floats, |it| Float::from_bits(FloatFormat::F32, it.to_bits().into());
    f64, Type::F64, parse_f64, |all| all.floats().map(|it| f64::from_bits(it.to_bits() as u64)).collect(),
        from_floats, |it| Float::from_bits(FloatFormat::F64, it.to_bits().into());
}
