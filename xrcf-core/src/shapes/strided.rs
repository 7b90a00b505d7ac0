//! The layout of a memref as an offset and strides.

use std::collections::BTreeMap;

use super::{static_add, static_mul};
use crate::affine::{AffineExpr, AffineMap, AffineOperator};
use crate::attrs::{AffineMapAttr, StridedLayoutAttr};
use crate::context::{AttrDef, Context};
use crate::types::{DYNAMIC, MemRefType};

impl StridedLayoutAttr {
    /// The identity layout of `shape`: the last dimension has the stride 1. A stride is dynamic if a
    /// later size is dynamic or zero, or if it overflows.
    pub fn contiguous(shape: &[i64]) -> Self {
        let (mut strides, mut next) = (vec![0; shape.len()], 1);
        for (stride, size) in strides.iter_mut().zip(shape).rev() {
            *stride = next;
            next = static_mul(next, *size).filter(|product| *product != 0).unwrap_or(DYNAMIC);
        }
        Self { offset: 0, strides }
    }

    fn of_map(map: &AffineMap) -> Option<Self> {
        // The factor of each dimension, and under `None` the rest.
        type Terms = BTreeMap<Option<u32>, i64>;
        let leaf = |leaf: &AffineExpr| {
            let factor =
                if leaf.as_dim().is_some() { 1 } else { leaf.as_constant().unwrap_or(DYNAMIC) };
            Some(Terms::from([(leaf.as_dim(), factor)]))
        };
        let combine = |operator, lhs: Option<Terms>, rhs: Option<Terms>| {
            let (mut lhs, rhs) = (lhs?, rhs?);
            match operator {
                AffineOperator::Add => rhs.into_iter().try_for_each(|(term, factor)| {
                    let total = lhs.entry(term).or_default();
                    static_add(*total, factor).map(|sum| *total = sum)
                })?,
                AffineOperator::Mul => {
                    let by = *rhs.get(&None).filter(|_| rhs.len() == 1)?;
                    lhs.values_mut()
                        .try_for_each(|it| static_mul(*it, by).map(|product| *it = product))?
                }
                _ => return None,
            }
            Some(lhs)
        };
        let [result] = map.results() else { return None };
        let terms = result.simplified().reduce(leaf, combine)?;
        let factor = |term| terms.get(&term).copied().unwrap_or(0);
        Some(Self {
            offset: factor(None),
            strides: (0..map.dim_count()).map(Some).map(factor).collect(),
        })
    }
}

impl MemRefType {
    /// Its offset and strides, if it has a rank and a layout that can be said that way.
    ///
    /// ```
    /// use xrcf_core::{prelude::*, types::{DYNAMIC, MemRefType}};
    ///
    /// let cx = Context::new(Registry::new());
    /// let layout = MemRefType::new([2, DYNAMIC, 4], Type::F32).strided_layout(&cx).unwrap();
    /// assert_eq!(layout.strides, [DYNAMIC, 4, 1]);
    /// ```
    pub fn strided_layout(&self, cx: &Context) -> Option<StridedLayoutAttr> {
        let Some(layout) = self.layout else {
            return self.shape.as_deref().map(StridedLayoutAttr::contiguous);
        };
        match layout.get::<AffineMapAttr>(cx) {
            Some(map) => StridedLayoutAttr::of_map(&map.value),
            None => layout.get::<StridedLayoutAttr>(cx).cloned(),
        }
    }

    /// The same memref with that layout.
    #[must_use]
    pub fn with_strided_layout(self, cx: &Context, layout: StridedLayoutAttr) -> Self {
        Self { layout: Some(layout.intern(cx)), ..self }
    }

    /// Whether its elements are known to follow each other without gaps, in row-major order. The
    /// first one may be at any offset.
    pub fn is_contiguous(&self, cx: &Context) -> bool {
        let (Some(shape), Some(layout)) = (&self.shape, self.strided_layout(cx)) else {
            return false;
        };
        let dense = StridedLayoutAttr::contiguous(shape).strides;
        let is_dense = |dim: usize| {
            shape[dim] == 1 || dense[dim] != DYNAMIC && dense[dim] == layout.strides[dim]
        };
        self.layout.is_none() || (0..shape.len()).all(is_dense)
    }
}
