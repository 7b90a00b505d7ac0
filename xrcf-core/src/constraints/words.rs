//! Puts constraints into words.

use std::fmt;

use super::{Constraint, Description, EnumCases, Kind};
use crate::attrs::{ArrayAttr, DenseArrayAttr, FloatAttr, IntegerAttr, StringAttr};
use crate::context::{AttrDef, FLOAT_INFO, INTEGER_INFO, Signedness, Type, TypeDef};
use crate::types::{MemRefType, TensorType, VectorType};

fn of_type<T: TypeDef>() -> Description {
    Description::TypeKind(T::info())
}

fn of_attr<A: AttrDef>() -> Description {
    Description::AttrKind(A::info())
}

fn counts(words: &'static str, numbers: &[usize]) -> Description {
    Description::Text(words, numbers.iter().map(|it| Description::Integer(*it as i64)).collect())
}

impl Constraint {
    /// The constraint in words, each with the nearest thing that IRDL can say.
    pub fn describe(&self) -> Description {
        use Description::Text;
        let all = |parts: &[Constraint]| parts.iter().map(Constraint::describe).collect();
        let around = |words, part: &Constraint| Text(words, vec![part.describe()]);
        let integer = Description::TypeKind(&INTEGER_INFO);
        let shaped = || {
            let kinds = [of_type::<VectorType>(), of_type::<TensorType>(), of_type::<MemRefType>()];
            Description::AnyOf(kinds.into())
        };
        match *self {
            Self::Any => Description::Any,
            Self::AnyOf(parts) => Description::AnyOf(all(parts)),
            Self::AllOf(&[Self::Container(kind, element), Self::Rank(0, usize::MAX)]) => {
                container("a ranked", kind, element)
            }
            Self::AllOf(&[Self::Container(kind, element), Self::Unranked]) => {
                container("an unranked", kind, element)
            }
            Self::AllOf(parts) => Description::AllOf(all(parts)),
            Self::Not(part) => Description::Not(Box::new(part.describe())),
            Self::Native(native) => (native.describe)(),

            Self::Exactly(ty) => Description::Exactly(ty),
            Self::Integer(None) => Description::text("an integer").meaning(integer),
            Self::Integer(Some(signedness)) => Description::text(match signedness {
                Signedness::Signless => "a signless integer",
                Signedness::Signed => "a signed integer",
                Signedness::Unsigned => "an unsigned integer",
            })
            .within(integer),
            Self::Float => Description::text("a float").meaning(Description::TypeKind(&FLOAT_INFO)),
            Self::TypeKind(kind) => Description::TypeKind(kind.info()),
            Self::Container(kind, element) => container("a", kind, element),
            Self::Shaped(element) => {
                around("a vector, tensor or memref whose element is {0}", element).within(shaped())
            }
            Self::Like(element) => {
                let kinds = [element.describe(), of_type::<VectorType>(), of_type::<TensorType>()];
                around("{0}, or a vector or tensor of such", element)
                    .within(Description::AnyOf(kinds.into()))
            }
            Self::Rank(least, most) => match (least, most) {
                (0, usize::MAX) => Description::text("ranked"),
                (_, usize::MAX) => counts("of rank {0} or more", &[least]),
                _ if least == most => counts("of rank {0}", &[least]),
                _ => counts("of rank {0} to {1}", &[least, most]),
            }
            .within(shaped()),
            Self::Unranked => Description::text("unranked").within(shaped()),
            Self::StaticShape => Description::text("of a static shape").within(shaped()),
            Self::Variable(number) => Description::Variable(number.into()),

            Self::AttrKind(kind) => Description::AttrKind(kind.info()),
            Self::Number(ty) => number(ty),
            Self::InRange(least, most) => {
                let [min, max] = [least, most].map(Description::Integer);
                match (least, most) {
                    (1, i64::MAX) => Description::text("positive"),
                    (_, i64::MAX) => Text("at least {0}", vec![min]),
                    (i64::MIN, _) => Text("at most {0}", vec![max]),
                    _ => Text("from {0} to {1}", vec![min, max]),
                }
            }
            Self::String => of_attr::<StringAttr>(),
            Self::Length(1, usize::MAX) => Description::text("not empty"),
            Self::Length(least, usize::MAX) => counts("of length {0} or more", &[least]),
            Self::Length(least, most) if least == most => counts("of length {0}", &[least]),
            Self::Length(0, most) => counts("of length {0} or less", &[most]),
            Self::Length(least, most) => counts("of length {0} to {1}", &[least, most]),
            Self::ArrayOf(element) => {
                around("an array in which each is {0}", element).within(of_attr::<ArrayAttr>())
            }
            Self::DenseArrayOf(ty) => Description::text(match ty {
                Type::I1 => "an `array<i1>`",
                Type::I8 => "an `array<i8>`",
                Type::I16 => "an `array<i16>`",
                Type::I32 => "an `array<i32>`",
                Type::I64 => "an `array<i64>`",
                Type::F32 => "an `array<f32>`",
                Type::F64 => "an `array<f64>`",
                _ => return Text("a dense array of {0}", vec![Description::Exactly(ty)]),
            })
            .within(of_attr::<DenseArrayAttr>()),
            Self::EachElement(element) => around("such that each element is {0}", element),
            // To tools, an attribute that is a type is that type.
            Self::TypeValue(Self::Any) => Description::text("a type").meaning(Description::Any),
            Self::TypeValue(ty) => around("a type that matches {0}", ty).meaning(ty.describe()),
            Self::Typed(ty) => around("a value whose type matches {0}", ty),
            Self::Enum(cases) => enumeration(cases),
        }
    }
}

fn container(article: &'static str, kind: Kind, element: &Constraint) -> Description {
    let noun = [Description::text(article), Description::text(kind.info().mnemonic())];
    let words = match element {
        Constraint::Any => Description::Text("{0} {1}", noun.into()),
        _ => Description::Text(
            "{0} {1} whose element is {2}",
            noun.into_iter().chain([element.describe()]).collect(),
        ),
    };
    let wider = Description::TypeKind(kind.info());
    match (article, element) {
        ("a", Constraint::Any) => words.meaning(wider),
        _ => words.within(wider),
    }
}

fn number(ty: Type) -> Description {
    let words = Description::Text("a value of type {0}", vec![Description::Exactly(ty)]);
    match ty {
        Type::I1 => {
            words.meaning(Description::AnyOf([0, 1].map(|it| Description::Constant(ty, it)).into()))
        }
        _ if ty.as_float().is_some() => words.within(of_attr::<FloatAttr>()),
        _ => words.within(of_attr::<IntegerAttr>()),
    }
}

fn enumeration(cases: &EnumCases) -> Description {
    let case = |(keyword, bits): (&'static str, u64)| {
        let parts = vec![Description::Integer(bits.cast_signed()), Description::text(keyword)];
        Description::Text("{0} ({1})", parts)
    };
    let ty = cases.ty();
    let parts =
        vec![Description::Exactly(ty), Description::AnyOf(cases.cases().map(case).collect())];
    if cases.is_flags() {
        return Description::Text("an {0} that combines any of {1}", parts)
            .within(of_attr::<IntegerAttr>());
    }
    let values = cases.cases().map(|(_, bits)| Description::Constant(ty, bits.cast_signed()));
    Description::Text("an {0} that is {1}", parts).meaning(Description::AnyOf(values.collect()))
}

/// A noun phrase. [`OpSchema::words`](crate::schema::OpSchema::words) also names the variables.
impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe().render(&|_| "another part of the op".to_owned()))
    }
}
