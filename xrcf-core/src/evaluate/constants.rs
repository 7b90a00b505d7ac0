//! From attributes to values, and back.

use super::{Array, Val};
use crate::attrs::{
    DenseElementsAttr, DenseResourceAttr, FloatAttr, IntegerAttr, SparseElementsAttr,
};
use crate::context::{AttrDef, Attribute, Context, Type};
use crate::interface;
use crate::num::Int;

/// A dialect's attribute that is a constant, so that ops can fold on it and run with it.
#[interface(attrs)]
pub trait EvaluateAttr {
    /// Its value as a `ty`.
    fn evaluate(&self, cx: &Context, ty: Type) -> Option<Val>;
}

impl Val {
    /// The value of a constant of type `ty`. A splat is written out, so mind its size.
    pub fn from_attr(cx: &Context, attr: Attribute, ty: Type) -> Option<Val> {
        if let Some(int) = attr.as_int(cx) {
            return Some(int.clone().into());
        }
        if let Some(float) = attr.as_float(cx) {
            return Some(float.into());
        }
        if !attr.is_elements(cx) {
            return attr.cast::<dyn EvaluateAttr>(cx)?.evaluate(cx, ty);
        }
        let ty = attr.ty(cx)?;
        let (shape, count) = (ty.shape(cx)?, usize::try_from(ty.element_count(cx)?).ok()?);
        let all = |dense| (0..count).map(|at| element(dense, at)).collect::<Option<Vec<_>>>();
        if let Some(dense) = attr.get::<DenseElementsAttr>(cx) {
            return Some(Array::new(shape, all(dense)?).into());
        }
        if let Some(DenseResourceAttr { resource, .. }) = attr.get(cx) {
            let dense = DenseElementsAttr::from_bytes(cx, ty, resource.blob(cx)?.data.clone());
            return Some(Array::new(shape, all(&dense.ok()?)?).into());
        }
        let sparse: &SparseElementsAttr = attr.get(cx)?;
        let indices: &DenseElementsAttr = sparse.indices.get(cx)?;
        let values: &DenseElementsAttr = sparse.values.get(cx)?;
        let mut array = Array::new(shape, vec![Val::zero(ty.element_or_self(cx)); count]);
        for at in 0..values.len() {
            let coordinate = |dim| indices.int_at(at * shape.len() + dim)?.to_i64();
            let index: Option<Vec<_>> = (0..shape.len()).map(coordinate).collect();
            array.set(&index?, element(values, at)?).ok()?;
        }
        Some(array.into())
    }

    /// The constant of type `ty` that has this value, if it consists of numbers.
    pub fn to_attr(&self, cx: &Context, ty: Type) -> Option<Attribute> {
        match self {
            Val::Int(value) if ty.int_width() == Some(value.width()) => {
                Some(IntegerAttr { value: value.clone(), ty }.intern(cx))
            }
            Val::Float(value) if ty.as_float() == Some(value.format()) => {
                Some(FloatAttr::new(*value).intern(cx))
            }
            Val::Array(array) if ty.shape(cx) == Some(array.shape()) => {
                dense(cx, ty, array.elements().iter().map(Val::to_bits).collect::<Option<_>>()?)
            }
            _ => None,
        }
    }
}

pub(super) fn element(dense: &DenseElementsAttr, at: usize) -> Option<Val> {
    let number = dense.int_at(at).map(Val::Int).or_else(|| dense.float_at(at).map(Val::Float));
    number.filter(|_| !dense.is_complex())
}

pub(super) fn dense(cx: &Context, ty: Type, bits: Vec<Int>) -> Option<Attribute> {
    let width = ty.element_width(cx)?;
    bits.iter().all(|bits| bits.width() == width).then_some(())?;
    Some(DenseElementsAttr::from_ints(cx, ty, bits).ok()?.intern(cx))
}
