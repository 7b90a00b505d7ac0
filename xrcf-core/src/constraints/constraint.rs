//! Constraints as data: what the verifier checks, and what manuals and tools read.

use super::{Description, Variables};
use crate::attrs::{ArrayAttr, DenseArrayAttr, FloatAttr, IntegerAttr, StringAttr, TypeAttr};
use crate::context::{AttrDef, Attribute, Context, DefInfo, Signedness, Type, TypeDef};
use crate::types::{ComplexType, DYNAMIC, TensorType, TupleType, VectorType};

/// A set of types or of attributes. Each constraint that an author writes as a Rust type has one.
///
/// ```
/// use xrcf_core::constraints::Constraint;
/// use xrcf_core::prelude::*;
///
/// let cx = &Context::new(Registry::new());
/// let numbers = <AnyOf<(Index, AnyFloat)> as TypeConstraint>::CONSTRAINT;
/// assert!(matches!(numbers, Constraint::AnyOf([Constraint::Exactly(_), Constraint::Float])));
/// assert!(numbers.accepts_type(cx, Type::F32, &Variables::default()));
/// assert_eq!(numbers.to_string(), "'index' or a float");
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[repr(u8)]
pub enum Constraint {
    /// Anything.
    Any,
    /// What meets at least one of these.
    AnyOf(&'static [Constraint]),
    /// What meets all of these.
    AllOf(&'static [Constraint]),
    /// What does not meet this.
    Not(&'static Constraint),
    /// What a Rust function accepts.
    Native(&'static Native),

    /// This scalar type.
    Exactly(Type),
    /// An integer type of any width, with this signedness or any.
    Integer(Option<Signedness>),
    /// A floating-point type.
    Float,
    /// A type of this kind.
    TypeKind(Kind),
    /// A vector, tensor, memref, complex or tuple type, as the kind says, whose elements meet this.
    Container(Kind, &'static Constraint),
    /// A vector, tensor or memref whose element meets this.
    Shaped(&'static Constraint),
    /// A type that meets this, or a vector or tensor whose element does.
    Like(&'static Constraint),
    /// A vector, tensor or memref with at least and at most this many dimensions.
    Rank(usize, usize),
    /// A tensor or memref without a rank.
    Unranked,
    /// A vector, tensor or memref whose sizes are all known.
    StaticShape,
    /// The type that the op's variable with this number stands for.
    Variable(u8),

    /// An attribute of this kind.
    AttrKind(Kind),
    /// An integer or floating-point attribute of this type.
    Number(Type),
    /// An integer attribute from the first number to the second, both included.
    InRange(i64, i64),
    /// A string attribute that is valid UTF-8.
    String,
    /// An array, dense array or string of at least and at most this length.
    Length(usize, usize),
    /// An array whose elements meet this.
    ArrayOf(&'static Constraint),
    /// A dense array with elements of this type.
    DenseArrayOf(Type),
    /// An array, or a dense array of integers, whose elements meet this.
    EachElement(&'static Constraint),
    /// An attribute that is a type, which meets this.
    TypeValue(&'static Constraint),
    /// An attribute that has a type, which meets this.
    Typed(&'static Constraint),
    /// An integer attribute that stands for a value of an enum.
    Enum(&'static EnumCases),
}

/// A kind of type or attribute.
#[derive(Clone, Copy, Debug)]
pub struct Kind(fn() -> &'static DefInfo);

impl Kind {
    /// The kind of the type `T`.
    pub const fn of_type<T: TypeDef>() -> Self {
        Self(T::info)
    }

    /// The kind of the attribute `A`.
    pub const fn of_attr<A: AttrDef>() -> Self {
        Self(A::info)
    }

    /// Its table.
    #[inline]
    pub fn info(self) -> &'static DefInfo {
        self.0()
    }
}

/// A constraint that only Rust code can check.
#[derive(Debug)]
pub struct Native {
    accepts_type: fn(&Context, Type, &Variables) -> bool,
    accepts_attr: fn(&Context, Attribute, &Variables) -> bool,
    pub(super) describe: fn() -> Description,
    within: Constraint,
}

impl Native {
    #[doc(hidden)]
    pub const fn of_types(
        accepts_type: fn(&Context, Type, &Variables) -> bool,
        describe: fn() -> Description,
        within: Constraint,
    ) -> Self {
        Self { accepts_type, accepts_attr: |_, _, _| false, describe, within }
    }

    #[doc(hidden)]
    pub const fn of_attrs(
        accepts_attr: fn(&Context, Attribute, &Variables) -> bool,
        describe: fn() -> Description,
        within: Constraint,
    ) -> Self {
        Self { accepts_type: |_, _, _| false, accepts_attr, describe, within }
    }

    /// A constraint that accepts all that this one does, and perhaps more.
    pub fn within(&self) -> Constraint {
        self.within
    }
}

/// The cases of an enum that ops store as an integer.
#[derive(Debug)]
pub struct EnumCases {
    pub(crate) width: u32,
    pub(crate) is_flags: bool,
    pub(crate) case: fn(usize) -> Option<(&'static str, u64)>,
    pub(crate) accepts: fn(&Context, Attribute, u32) -> bool,
}

impl EnumCases {
    /// The type of the integer.
    pub fn ty(&self) -> Type {
        Type::int(self.width)
    }

    /// Whether the cases are bit flags, so that any union of them is a value too.
    pub fn is_flags(&self) -> bool {
        self.is_flags
    }

    /// The keyword and the bits of each case.
    pub fn cases(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        (0..).map_while(self.case)
    }
}

impl Constraint {
    /// Whether `ty` is in the set. A relation to a variable that is not bound holds.
    #[inline]
    pub fn accepts_type(&self, cx: &Context, ty: Type, variables: &Variables) -> bool {
        // The commonest need no call of their own.
        let this = match *self {
            Self::Like(element) if ty.index().is_none() => element,
            _ => self,
        };
        match *this {
            Self::Native(native) => (native.accepts_type)(cx, ty, variables),
            Self::AnyOf([first, ..]) if first.accepts_scalar(ty) == Some(true) => true,
            _ => this.accepts_scalar(ty).unwrap_or_else(|| this.run_on_type(cx, ty, variables)),
        }
    }

    /// The [classes](Type::class) of which it is sure to accept all types.
    pub(crate) fn classes(&self) -> u8 {
        let integers = |signedness| Type::integer(1, signedness).class();
        match *self {
            Self::Any => u8::MAX,
            Self::AnyOf(parts) => parts.iter().fold(0, |all, part| all | part.classes()),
            Self::AllOf(parts) => parts.iter().fold(u8::MAX, |all, part| all & part.classes()),
            Self::Like(element) => element.classes() & !Type::INTERNED_CLASS,
            Self::Exactly(Type::INDEX) => Type::INDEX.class(),
            Self::Integer(Some(signedness)) => integers(signedness),
            Self::Integer(None) => {
                integers(Signedness::Signless)
                    | integers(Signedness::Signed)
                    | integers(Signedness::Unsigned)
            }
            Self::Float => Type::F32.class(),
            _ => 0,
        }
    }

    /// The answer, if the handle of `ty` is enough to give it.
    #[inline(always)]
    fn accepts_scalar(&self, ty: Type) -> Option<bool> {
        Some(match *self {
            Self::Any => true,
            Self::Exactly(only) => ty == only,
            Self::Integer(Some(Signedness::Signless)) => ty.is_signless_integer(),
            Self::Integer(wanted) => ty
                .as_integer()
                .is_some_and(|it| wanted.is_none_or(|wanted| wanted == it.signedness)),
            Self::Float => ty.as_float().is_some(),
            _ => return None,
        })
    }

    fn run_on_type(&self, cx: &Context, ty: Type, variables: &Variables) -> bool {
        let meets = |part: &Constraint, ty| part.accepts_type(cx, ty, variables);
        match *self {
            Self::AnyOf(parts) => parts.iter().any(|part| meets(part, ty)),
            Self::AllOf(parts) => parts.iter().all(|part| meets(part, ty)),
            Self::Not(part) => !meets(part, ty),
            Self::TypeKind(kind) => ty.info(cx) == kind.info(),
            Self::Container(kind, _) if ty.info(cx) != kind.info() => false,
            Self::Container(_, element) => match (ty.get(cx), ty.get(cx)) {
                (Some(TupleType { elements }), _) => elements.iter().all(|ty| meets(element, *ty)),
                (_, Some(ComplexType { element: part })) => meets(element, *part),
                _ => meets(element, ty.element_or_self(cx)),
            },
            Self::Shaped(element) => ty.is_shaped(cx) && meets(element, ty.element_or_self(cx)),
            Self::Like(element) => {
                let is_container = ty.is::<VectorType>(cx) || ty.is::<TensorType>(cx);
                meets(element, if is_container { ty.element_or_self(cx) } else { ty })
            }
            Self::Rank(least, most) => {
                ty.shape(cx).is_some_and(|sizes| (least..=most).contains(&sizes.len()))
            }
            Self::Unranked => ty.is_unranked(cx),
            Self::StaticShape => ty.shape(cx).is_some_and(|sizes| !sizes.contains(&DYNAMIC)),
            Self::Variable(number) => variables.ty(number).is_none_or(|bound| bound == ty),
            _ => false,
        }
    }

    /// Whether `attr` is in the set.
    #[inline(always)]
    pub fn accepts_attr(&self, cx: &Context, attr: Attribute, variables: &Variables) -> bool {
        match *self {
            Self::Any => true,
            Self::Native(native) => (native.accepts_attr)(cx, attr, variables),
            Self::Enum(cases) => (cases.accepts)(cx, attr, cases.width),
            Self::AttrKind(kind) => is_of_kind(cx, attr, kind),
            Self::TypeValue(Self::Any) => is_of_kind(cx, attr, Kind::of_attr::<TypeAttr>()),
            Self::ArrayOf(element) => elements_meet(cx, attr, element, variables),
            Self::Number(ty) => number_type(cx, attr) == Some(ty),
            Self::DenseArrayOf(ty) => dense_element(cx, attr) == Some(ty),
            _ => self.run_on_attr(cx, attr, variables),
        }
    }

    fn run_on_attr(&self, cx: &Context, attr: Attribute, variables: &Variables) -> bool {
        let meets = |part: &Constraint, attr| part.accepts_attr(cx, attr, variables);
        match *self {
            Self::AnyOf(parts) => parts.iter().any(|part| meets(part, attr)),
            Self::AllOf(parts) => parts.iter().all(|part| meets(part, attr)),
            Self::Not(part) => !meets(part, attr),
            Self::InRange(least, most) => {
                let most = if most == i64::MAX { i128::MAX } else { most.into() };
                integer(cx, attr).is_some_and(|value| (least.into()..=most).contains(&value))
            }
            Self::String => attr.as_str(cx).is_some(),
            Self::Length(least, most) => {
                length(cx, attr).is_some_and(|length| (least..=most).contains(&length))
            }
            Self::EachElement(element) => match attr.get::<DenseArrayAttr>(cx) {
                Some(dense) if dense.element().as_integer().is_some() => {
                    dense.ints().all(|value| {
                        meets(element, IntegerAttr { value, ty: dense.element() }.intern(cx))
                    })
                }
                _ => elements_meet(cx, attr, element, variables),
            },
            Self::TypeValue(part) => {
                attr.as_type(cx).is_some_and(|ty| part.accepts_type(cx, ty, variables))
            }
            Self::Typed(part) => attr.ty(cx).is_some_and(|ty| part.accepts_type(cx, ty, variables)),
            _ => false,
        }
    }
}

#[inline(never)]
fn is_of_kind(cx: &Context, attr: Attribute, kind: Kind) -> bool {
    attr.info(cx) == kind.info()
}

fn elements_meet(cx: &Context, attr: Attribute, each: &Constraint, variables: &Variables) -> bool {
    attr.as_array(cx).is_some_and(|all| all.iter().all(|&it| each.accepts_attr(cx, it, variables)))
}

fn number_type(cx: &Context, attr: Attribute) -> Option<Type> {
    let of_integer = attr.get::<IntegerAttr>(cx).map(|it| it.ty);
    of_integer.or_else(|| attr.get::<FloatAttr>(cx).map(|it| it.ty))
}

fn dense_element(cx: &Context, attr: Attribute) -> Option<Type> {
    attr.get(cx).map(DenseArrayAttr::element)
}

pub(super) fn integer(cx: &Context, attr: Attribute) -> Option<i128> {
    let number = attr.get::<IntegerAttr>(cx)?;
    let above_i64 = || number.value.to_u64().filter(|_| number.is_unsigned()).map(i128::from);
    number.to_i64().map(i128::from).or_else(above_i64)
}

fn length(cx: &Context, attr: Attribute) -> Option<usize> {
    let array = attr.get::<ArrayAttr>(cx).map(|array| array.elements.len());
    array
        .or_else(|| attr.get::<DenseArrayAttr>(cx).map(DenseArrayAttr::len))
        .or_else(|| attr.get::<StringAttr>(cx).map(|string| string.value.as_bytes(cx).len()))
}

/// Implements `TypeConstraint` or `AttrConstraint` for a Rust type that stands for this data.
macro_rules! stands_for {
    (TypeConstraint $($rest:tt)*) => {
        $crate::constraints::stands_for!(@impl TypeConstraint Type accepts_type $($rest)*);
    };
    (AttrConstraint $($rest:tt)*) => {
        $crate::constraints::stands_for!(@impl AttrConstraint Attribute accepts_attr $($rest)*);
    };
    (@impl $trait:ident $subject:ident $check:ident [$($generics:tt)*] $name:ty = $data:expr) => {
        impl<$($generics)*> $crate::constraints::$trait for $name {
            const CONSTRAINT: $crate::constraints::Constraint = $data;

            #[inline]
            fn accepts(
                cx: &$crate::Context,
                subject: $crate::$subject,
                variables: &$crate::constraints::Variables,
            ) -> bool {
                <Self as $crate::constraints::$trait>::CONSTRAINT.$check(cx, subject, variables)
            }

            fn describe() -> $crate::constraints::Description {
                <Self as $crate::constraints::$trait>::CONSTRAINT.describe()
            }
        }
    };
}
pub(crate) use stands_for;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::Registry;
    use crate::parse::parse_type;

    #[test]
    fn a_constraint_accepts_every_type_of_its_classes() {
        const SIGNLESS: Constraint = Constraint::Integer(Some(Signedness::Signless));
        const CONSTRAINTS: &[Constraint] = &[
            SIGNLESS,
            Constraint::Integer(None),
            Constraint::Float,
            Constraint::Exactly(Type::INDEX),
            Constraint::Exactly(Type::I32),
            Constraint::Like(&Constraint::Any),
            Constraint::AnyOf(&[SIGNLESS, Constraint::Float]),
            Constraint::AllOf(&[Constraint::Integer(None), Constraint::Like(&SIGNLESS)]),
        ];
        let (cx, mut decided) = (&Context::new(Registry::new()), 0);
        let types = "i0 i32 i16777215 si8 ui8 f4E2M1FN f128 index none memref<f32> tuple<>";
        for ty in types.split(' ').map(|text| parse_type(text, cx).unwrap()) {
            for constraint in CONSTRAINTS.iter().filter(|it| it.classes() & ty.class() != 0) {
                assert!(constraint.accepts_type(cx, ty, &Variables::new(&[])), "{constraint:?}");
                decided += 1;
            }
        }
        assert_eq!(decided, 28);
    }
}
