//! The offset, sizes and strides of views, computed with the ops of any dialect.

use xrcf_core::attrs::StridedLayoutAttr;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{DYNAMIC, MemRefType};

use crate::ops::*;

/// Builds arithmetic on indices. The methods that have a body leave out what numbers make needless.
pub trait IndexArithmetic {
    /// The IR that it builds in.
    fn ir(&self) -> &Ir;

    /// Builds `a + b`.
    fn build_add(&mut self, a: Mixed, b: Mixed) -> Mixed;

    /// Builds `a * b`.
    fn build_mul(&mut self, a: Mixed, b: Mixed) -> Mixed;

    /// Builds the greater of `index` and 0.
    fn build_at_least_zero(&mut self, index: Value) -> Mixed;

    /// Builds `if size == 1 { then } else { otherwise }`.
    fn build_if_one(&mut self, size: Value, then: Mixed, otherwise: Mixed) -> Mixed;

    /// `a + b`.
    fn add(&mut self, a: Mixed, b: Mixed) -> Mixed {
        match (a, b) {
            (Mixed::Static(0), other) | (other, Mixed::Static(0)) => other,
            (Mixed::Static(a), Mixed::Static(b))
                if let Some(sum) = xrcf_core::shapes::static_add(a, b) =>
            {
                sum.into()
            }
            _ => self.build_add(a, b),
        }
    }

    /// `a * b`.
    fn mul(&mut self, a: Mixed, b: Mixed) -> Mixed {
        match (a, b) {
            (Mixed::Static(0), _) | (_, Mixed::Static(0)) => Mixed::Static(0),
            (Mixed::Static(1), other) | (other, Mixed::Static(1)) => other,
            (Mixed::Static(a), Mixed::Static(b))
                if let Some(product) = xrcf_core::shapes::static_mul(a, b) =>
            {
                product.into()
            }
            _ => self.build_mul(a, b),
        }
    }

    /// The product of all `factors`.
    fn product(&mut self, factors: &[Mixed]) -> Mixed {
        factors.iter().fold(Mixed::Static(1), |all, factor| self.mul(all, *factor))
    }

    /// `start`, plus each of `indices` times its stride.
    fn position(&mut self, start: Mixed, indices: &[Mixed], strides: &[Mixed]) -> Mixed {
        indices.iter().zip(strides).fold(start, |sum, (index, stride)| {
            let step = self.mul(*index, *stride);
            self.add(sum, step)
        })
    }
}

/// Builds `arith` ops.
impl IndexArithmetic for Builder<'_> {
    fn ir(&self) -> &Ir {
        self
    }

    fn build_add(&mut self, a: Mixed, b: Mixed) -> Mixed {
        let both = (crate::index_value(self, a), crate::index_value(self, b));
        xrcf_arith::AddIOp::create(self, both).into()
    }

    fn build_mul(&mut self, a: Mixed, b: Mixed) -> Mixed {
        let both = (crate::index_value(self, a), crate::index_value(self, b));
        xrcf_arith::MulIOp::create(self, both).into()
    }

    fn build_at_least_zero(&mut self, index: Value) -> Mixed {
        let zero = crate::index_value(self, 0);
        xrcf_arith::MaxSIOp::create(self, (index, zero)).into()
    }

    fn build_if_one(&mut self, size: Value, then: Mixed, otherwise: Mixed) -> Mixed {
        let [one, then, otherwise] =
            [Mixed::Static(1), then, otherwise].map(|it| crate::index_value(self, it));
        let is_one = xrcf_arith::CmpIOp::create(self, (xrcf_arith::CmpIPredicate::Eq, size, one));
        xrcf_arith::SelectOp::create(self, (is_one, then, otherwise)).into()
    }
}

/// Where the elements of a memref are, counted in elements from its pointer.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Layout {
    /// The position of the first element.
    pub offset: Mixed,
    /// The size of each dimension.
    pub sizes: Vec<Mixed>,
    /// The distance between neighbours in each dimension.
    pub strides: Vec<Mixed>,
}

impl Layout {
    /// The identity layout of these sizes.
    pub fn contiguous(arithmetic: &mut impl IndexArithmetic, sizes: Vec<Mixed>) -> Layout {
        let strides = spread(arithmetic, Mixed::Static(1), &sizes);
        Layout { offset: Mixed::Static(0), sizes, strides }
    }

    /// The layout of a new memref of type `ty`, and how many elements it needs room for. `operands`
    /// are its dynamic sizes, and then the symbols of its layout. An affine map has no answer.
    pub fn of_allocation(
        arithmetic: &mut impl IndexArithmetic,
        ty: &MemRefType,
        operands: &[Value],
    ) -> Option<(Layout, Mixed)> {
        let shape = ty.shape.as_ref()?;
        let (sizes, symbols) = (Mixed::join(operands, shape), &operands[dynamic_count(shape)..]);
        let Some(given) = ty.layout else {
            let layout = Layout::contiguous(arithmetic, sizes);
            let count = layout
                .sizes
                .first()
                .map_or(Mixed::Static(1), |size| arithmetic.mul(*size, layout.strides[0]));
            return Some((layout, count));
        };
        let given = given.get::<StridedLayoutAttr>(arithmetic.ir())?;
        let numbers = Mixed::join(symbols, &[&[given.offset][..], &given.strides].concat());
        let (offset, strides) = (numbers[0], numbers[1..].to_vec());
        // Room for a whole stride at each index also covers a size of 0. A negative one needs none.
        let forward = |stride: &Mixed| match *stride {
            Mixed::Static(stride) => stride.max(0).into(),
            Mixed::Dynamic(stride) => arithmetic.build_at_least_zero(stride),
        };
        let forward: Vec<Mixed> = strides.iter().map(forward).collect();
        let first = arithmetic.add(offset, Mixed::Static(1));
        let count = arithmetic.position(first, &sizes, &forward);
        Some((Layout { offset, sizes, strides }, count))
    }

    /// How many elements a memref of type `ty` spans if each `?` is 1; `None` if that overflows.
    pub fn least_extent(cx: &Context, ty: &MemRefType) -> Option<i64> {
        let shape: Vec<i64> = ty
            .shape
            .iter()
            .flatten()
            .map(|size| if *size == DYNAMIC { 1 } else { *size })
            .collect();
        match ty.layout.and_then(|_| ty.strided_layout(cx)) {
            _ if shape.contains(&0) => Some(0),
            Some(layout) => shape
                .iter()
                .zip(layout.strides)
                .try_fold(layout.offset.max(0), |sum, (size, stride)| {
                    sum.checked_add(size.checked_mul(stride.max(0))?)
                }),
            None => shape.into_iter().try_fold(1, i64::checked_mul),
        }
    }

    /// For a copy between memrefs of these layouts and types: their sizes, and how many dimensions
    /// need a loop. The elements of the later ones follow each other without gaps in both.
    pub fn plan_copy(layouts: [&Layout; 2], types: [&MemRefType; 2]) -> (Vec<Mixed>, usize) {
        let sizes = layouts[0].sizes.iter().zip(&layouts[1].sizes);
        let sizes: Vec<Mixed> =
            sizes.map(|(a, b)| if a.as_value().is_none() { *a } else { *b }).collect();
        let (mut loops, mut run) = (sizes.len(), Some(1));
        while let Some(dim) = loops.checked_sub(1) {
            let follows = |side: usize| {
                types[side].layout.is_none()
                    || run.map(Mixed::Static) == Some(layouts[side].strides[dim])
            };
            if sizes[dim] != Mixed::Static(1) && !(follows(0) && follows(1)) {
                break;
            }
            run = run
                .and_then(|run| xrcf_core::shapes::static_mul(run, sizes[dim].to_static()))
                .filter(|run| *run != DYNAMIC);
            loops = dim;
        }
        (sizes, loops)
    }

    /// The offset, the sizes and the strides in one list.
    pub fn to_list(&self) -> Vec<Mixed> {
        [&[self.offset][..], &self.sizes, &self.strides].concat()
    }

    /// The opposite of [`to_list`](Self::to_list).
    pub fn from_list(list: &[Mixed]) -> Layout {
        let (sizes, strides) = list[1..].split_at(list.len() / 2);
        Layout { offset: list[0], sizes: sizes.to_vec(), strides: strides.to_vec() }
    }

    /// The layout of a `ty`. `value` gives what the type lacks, by its place in
    /// [`to_list`](Self::to_list). There is none unless `ty` is strided.
    pub fn of_type(
        cx: &Context,
        ty: &MemRefType,
        mut value: impl FnMut(usize) -> Mixed,
    ) -> Option<Layout> {
        let layout = ty.strided_layout(cx)?;
        let known = [&[layout.offset][..], ty.shape.as_ref()?, &layout.strides].concat();
        let item = |(at, known)| if known == DYNAMIC { value(at) } else { Mixed::Static(known) };
        Some(Self::from_list(&known.into_iter().enumerate().map(item).collect::<Vec<_>>()))
    }

    /// The layout of the result of `view`, given that this is the one of its source. It answers for
    /// `subview`, `transpose`, `expand_shape` and `collapse_shape`.
    ///
    /// `types` are those of the source and the result, which a conversion may have replaced on the op.
    pub fn of_view(
        &self,
        arithmetic: &mut impl IndexArithmetic,
        view: Op,
        types: [&MemRefType; 2],
    ) -> Option<Layout> {
        let (ir, offset) = (arithmetic.ir(), self.offset);
        let layout = if let Some(op) = view.get::<SubViewOp>(ir) {
            let slice = op.slice(ir);
            let dropped = SubViewOp::match_dims(ir, types[0], &slice, types[1])?;
            let steps =
                kept(&slice.strides, &dropped).into_iter().zip(kept(&self.strides, &dropped));
            Layout {
                offset: arithmetic.position(offset, &slice.offsets, &self.strides),
                sizes: kept(&slice.sizes, &dropped),
                strides: steps.map(|(step, stride)| arithmetic.mul(step, stride)).collect(),
            }
        } else if let Some(op) = view.get::<TransposeOp>(ir) {
            let order = op.permutation(ir).dim_positions()?;
            let [sizes, strides] =
                [&self.sizes, &self.strides].map(|list| order.iter().map(|at| list[*at]).collect());
            Layout { offset, sizes, strides }
        } else if let Some(op) = view.get::<ExpandShapeOp>(ir) {
            let (groups, sizes, mut strides) =
                (op.reassociation(ir), op.output_sizes(ir), Vec::new());
            for (group, stride) in groups.iter().zip(&self.strides) {
                strides.extend(spread(arithmetic, *stride, &sizes[span(group)]));
            }
            strides.resize(sizes.len(), Mixed::Static(1));
            Layout { offset, sizes, strides }
        } else {
            let groups = view.get::<CollapseShapeOp>(ir)?.reassociation(ir);
            let sizes =
                groups.iter().map(|group| arithmetic.product(&self.sizes[span(group)])).collect();
            match types[0].layout {
                None => Layout::contiguous(arithmetic, sizes),
                Some(_) => Layout {
                    offset,
                    sizes,
                    strides: groups.iter().map(|it| self.joined_stride(arithmetic, it)).collect(),
                },
            }
        };
        // A number that the result's type has is better than a value.
        let list = layout.to_list();
        Some(Self::of_type(arithmetic.ir(), types[1], |at| list[at]).unwrap_or(layout))
    }

    /// The stride of the last dimension of `group` that has several elements. That of a dimension
    /// with only one can be anything.
    fn joined_stride(&self, arithmetic: &mut impl IndexArithmetic, group: &[i64]) -> Mixed {
        span(group).skip(1).fold(self.strides[group[0] as usize], |outer, dim| {
            match self.sizes[dim] {
                Mixed::Static(1) => outer,
                Mixed::Static(_) => self.strides[dim],
                Mixed::Dynamic(size) => arithmetic.build_if_one(size, outer, self.strides[dim]),
            }
        })
    }
}

/// The dimensions of a group of a reassociation.
pub(crate) fn span(group: &[i64]) -> std::ops::Range<usize> {
    group[0] as usize..group[0] as usize + group.len()
}

/// The strides of dimensions of these `sizes` that follow each other, if the last has `stride`.
fn spread(arithmetic: &mut impl IndexArithmetic, stride: Mixed, sizes: &[Mixed]) -> Vec<Mixed> {
    let mut strides = vec![stride; sizes.len()];
    for dim in (1..sizes.len()).rev() {
        strides[dim - 1] = arithmetic.mul(strides[dim], sizes[dim]);
    }
    strides
}
