//! Which types LLVM has, and the constraints on the types of the ops.

use std::collections::HashMap;
use std::marker::PhantomData;

use xrcf_core::attrs::DenseArrayAttr;
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

use super::{
    ArrayType, FuncType, LabelType, MetadataType, PointerType, PpcFp128Type, StructType,
    TargetType, TokenType, VoidType,
};
use crate::Llvm;

/// Whether LLVM has `ty` and every type inside it.
pub fn is_compatible(cx: &Context, ty: Type) -> bool {
    let as_struct = |ty: Type| ty.get::<StructType>(cx);
    // For each type that has been reached, the one that it was found in.
    let mut holders = HashMap::new();
    let (mut pending, mut entered, mut next) = (Vec::new(), Vec::new(), Some(ty));
    while let Some(inner) = next {
        let known = as_struct(inner).and_then(StructType::known_compatible);
        if known == Some(false) || !is_outwardly_compatible(cx, inner) {
            let around = std::iter::successors(Some(inner), |it| holders.get(it).copied());
            around.filter_map(as_struct).for_each(|data| data.remember_compatible(false));
            return false;
        }
        if known.is_none() {
            let named = as_struct(inner).filter(|data| data.name().is_some());
            // This is asked before the fields are, since another thread may set them in between.
            entered.extend(named.map(|data| (data, data.awaits_body())));
            let (first, rest) = parts(cx, inner);
            for &part in first.iter().chain(rest) {
                if !is_scalar(cx, part) && part != ty && !holders.contains_key(&part) {
                    holders.insert(part, inner);
                    pending.push(part);
                }
            }
        }
        next = pending.pop();
    }
    if entered.iter().all(|&(_, awaits_body)| !awaits_body) {
        entered.iter().for_each(|(data, _)| data.remember_compatible(true));
    }
    true
}

/// The types directly inside `ty`.
fn parts(cx: &Context, ty: Type) -> (Option<Type>, &[Type]) {
    if let Some(data) = ty.get::<StructType>(cx) {
        (None, data.fields())
    } else if let Some(data) = ty.get::<FuncType>(cx) {
        (Some(data.result), &data.inputs)
    } else {
        (element_of(cx, ty), ty.get::<TargetType>(cx).map_or(&[], |data| &data.types))
    }
}

/// The element of an array or a vector.
pub(crate) fn element_of(cx: &Context, ty: Type) -> Option<Type> {
    let of_array = ty.get::<ArrayType>(cx).map(|array| array.element);
    of_array.or_else(|| ty.get::<VectorType>(cx).map(|vector| vector.element))
}

#[inline]
pub(crate) fn is_outwardly_compatible(cx: &Context, ty: Type) -> bool {
    is_scalar(cx, ty) || as_vector(cx, ty).is_some() || ty.info(cx).dialect_name() == Llvm::NAME
}

#[inline]
fn is_scalar(cx: &Context, ty: Type) -> bool {
    ty.is_signless_integer() || ty.is::<PointerType>(cx) || is_float(cx, ty)
}

#[inline]
pub(crate) fn is_float(cx: &Context, ty: Type) -> bool {
    use FloatFormat::{BF16, F16, F32, F64, F80, F128};
    matches!(ty.as_float(), Some(BF16 | F16 | F32 | F64 | F80 | F128)) || ty.is::<PpcFp128Type>(cx)
}

/// Whether `ty` is one of those that never lie in memory.
pub(crate) fn has_no_storage(cx: &Context, ty: Type) -> bool {
    [VoidType::info(), LabelType::info(), MetadataType::info(), TokenType::info()]
        .contains(&ty.info(cx))
}

/// The data of a vector with one dimension.
#[inline]
pub(crate) fn as_vector(cx: &Context, ty: Type) -> Option<&VectorType> {
    ty.get::<VectorType>(cx).filter(|vector| vector.shape.len() == 1)
}

/// A vector like `ty` with as many elements as `len` makes of its own number.
pub(crate) fn resized(cx: &Context, ty: Type, len: impl Fn(i64) -> Option<i64>) -> Option<Type> {
    let vector = as_vector(cx, ty)?;
    let len = len(vector.shape[0]).filter(|len| *len > 0)?;
    Some(VectorType { shape: vec![len], ..vector.clone() }.intern(cx))
}

/// The type that a path of indices leads to inside nested structs and arrays.
pub fn type_at(cx: &Context, aggregate: Type, path: impl IntoIterator<Item = i64>) -> Option<Type> {
    path.into_iter().try_fold(aggregate, |ty, index| match ty.get::<ArrayType>(cx) {
        Some(array) => (u64::try_from(index).ok()? < array.len).then_some(array.element),
        None => ty.get::<StructType>(cx)?.fields().get(usize::try_from(index).ok()?).copied(),
    })
}

/// A type that LLVM has. As in MLIR, what it holds is not looked at; see [`is_compatible`].
#[constraint("an LLVM type")]
pub fn LlvmType(cx: &Context, ty: Type) -> bool {
    is_outwardly_compatible(cx, ty)
}

/// One of the floating-point types that LLVM has.
#[constraint("an LLVM float")]
pub fn LlvmFloat(cx: &Context, ty: Type) -> bool {
    is_float(cx, ty)
}

/// A pointer into any address space.
#[constraint("a pointer")]
pub fn AnyPointer(cx: &Context, ty: Type) -> bool {
    ty.is::<PointerType>(cx)
}

/// The type `!llvm.ptr`.
#[constraint("'!llvm.ptr'")]
pub(crate) fn DefaultPointer(cx: &Context) -> Option<Type> {
    Some(PointerType::default_type(cx))
}

/// A vector that LLVM has, whose elements meet `C`.
pub struct LlvmVector<C = AnyType>(PhantomData<C>);

impl<C: TypeConstraint> TypeConstraint for LlvmVector<C> {
    fn accepts(cx: &Context, ty: Type, variables: &Variables) -> bool {
        let element = as_vector(cx, ty).map(|vector| vector.element);
        element.is_some_and(|element| is_scalar(cx, element) && C::accepts(cx, element, variables))
    }

    fn describe() -> Description {
        match C::describe() {
            Description::Any => Description::text("a 1-D vector of integers, floats or pointers"),
            element => Description::Text("a 1-D vector whose element is {0}", vec![element]),
        }
    }
}

/// A type that meets `C`, or a vector that LLVM has whose elements do.
pub struct OrVector<C>(PhantomData<C>);

impl<C: TypeConstraint> TypeConstraint for OrVector<C> {
    #[inline]
    fn accepts(cx: &Context, ty: Type, variables: &Variables) -> bool {
        C::accepts(cx, ty, variables) || LlvmVector::<C>::accepts(cx, ty, variables)
    }

    fn describe() -> Description {
        Description::Text("{0}, or a 1-D vector of such", vec![C::describe()])
    }
}

/// A signless integer, or a vector of them.
pub type IntOrVector = OrVector<SignlessInteger>;

/// A float that LLVM has, or a vector of them.
pub type FloatOrVector = OrVector<LlvmFloat>;

/// A pointer, or a vector of them.
pub type PointerOrVector = OrVector<AnyPointer>;

/// A struct or an array.
#[constraint("a struct or an array")]
pub(crate) fn Aggregate(cx: &Context, ty: Type) -> bool {
    ty.is::<StructType>(cx) || ty.is::<ArrayType>(cx)
}

/// A type whose values can be loaded and stored.
#[constraint("an LLVM type with a size")]
pub(crate) fn Loadable(cx: &Context, ty: Type) -> bool {
    is_scalar(cx, ty)
        || is_outwardly_compatible(cx, ty)
            && !ty.is::<VoidType>(cx)
            && !ty.is::<FuncType>(cx)
            && !ty.get::<StructType>(cx).is_some_and(StructType::is_opaque)
            && ty.get::<TargetType>(cx).is_none_or(|target| target.fits_in_memory(cx))
}

/// A type that a global can have.
#[constraint("an LLVM type that can lie in memory")]
pub fn Storable(cx: &Context, ty: Type) -> bool {
    is_outwardly_compatible(cx, ty) && !has_no_storage(cx, ty)
}

/// The type at a position inside a struct or an array.
#[constraint("the LLVM type at {position} in {aggregate}")]
pub(crate) fn TypeAt(cx: &Context, aggregate: Type, position: Attribute) -> Option<Type> {
    let ty = type_at(cx, aggregate, position.get::<DenseArrayAttr>(cx)?.i64s());
    ty.filter(|ty| is_outwardly_compatible(cx, *ty))
}

/// The literal struct of two types.
#[constraint("a struct of {first} and {second}")]
pub(crate) fn PairOf(cx: &Context, first: Type, second: Type) -> Option<Type> {
    Some(StructType::literal([first, second]).intern(cx))
}
