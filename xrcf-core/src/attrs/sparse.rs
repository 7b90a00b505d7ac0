//! Vectors and tensors of constants, with only the non-zero elements given.

use super::DenseElementsAttr;
use crate::context::{Attribute, Context, Type, Validate, impl_children};
use crate::types::{builtin_def, require, try_intern};

/// A constant that is zero except where stated: `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct SparseElementsAttr {
    /// The shaped type.
    pub ty: Type,
    /// Dense elements of type `tensor<NxRANKxi64>`, or `tensor<Nxi64>` if the rank is 1.
    pub indices: Attribute,
    /// Dense elements of type `tensor<NxELEMENT>`.
    pub values: Attribute,
}
impl_children!(for SparseElementsAttr { indices, values, ty });
builtin_def!(AttrDef for SparseElementsAttr, "sparse", "A constant that is mostly zero.");

/// Checks that there is one position for each value, and that each lies inside the shape.
impl Validate for SparseElementsAttr {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        DenseElementsAttr::count_for(cx, self.ty)?;
        let dense = |attr: Attribute| {
            attr.get::<DenseElementsAttr>(cx).ok_or("indices and values must be dense elements")
        };
        let (indices, values) = (dense(self.indices)?, dense(self.values)?);
        let shape_of = |ty: Type| ty.shape(cx).unwrap_or_default();
        let shape = shape_of(self.ty);
        let &[count] = shape_of(values.ty()) else {
            return Err("the values of sparse elements must be a flat list".to_owned());
        };
        let fits = match *shape_of(indices.ty()) {
            [rows] => rows == count && shape.len() == 1,
            [rows, rank] => rows == count && usize::try_from(rank) == Ok(shape.len()),
            _ => false,
        };
        require(fits, "sparse elements need one index for each dimension of each value")?;
        let distinct = if indices.is_splat() { shape.len() } else { indices.len() };
        for (position, &size) in shape.iter().cycle().take(distinct).enumerate() {
            let index = indices.int_at(position).and_then(|index| index.to_i64());
            if !index.is_some_and(|index| (0..size).contains(&index)) {
                let value = position / shape.len();
                return Err(format!("the index of sparse value #{value} lies outside the shape"));
            }
        }
        Ok(())
    }
}
try_intern!(SparseElementsAttr => Attribute);
