//! Where each element of a rearranged vector comes from. Folding and lowering both follow from it.

use xrcf_core::attrs::DenseArrayAttr;
use xrcf_core::for_ops;
use xrcf_core::interfaces::InferRange;
use xrcf_core::num::IntRange;
use xrcf_core::prelude::*;

use crate::shape::{index_at, is_scalable, position_at, shape_of};
use crate::{
    BroadcastOp, DeinterleaveOp, ExtractOp, ExtractStridedSliceOp, InsertOp, InsertStridedSliceOp,
    InterleaveOp, ShapeCastOp, ShuffleOp, StepOp, TransposeOp,
};

/// Takes a position in a result to an operand and a position in that, or to `None` for poison.
pub type Origins = Box<dyn Fn(&[i64]) -> Option<(Value, Vec<i64>)> + Send + Sync>;

/// An op whose results hold nothing but elements of its operands.
#[interface(needs(operands = 1.., results = 1..))]
pub trait Rearrangement {
    /// Where the elements of the result with this index come from. A scalable dimension counts as
    /// if `vscale` were 1.
    fn origins(self, ir: &Ir, result: usize) -> Origins;
}

impl Rearrangement for BroadcastOp {
    fn origins(self, ir: &Ir, _: usize) -> Origins {
        let source = self.source(ir);
        let shape = shape_of(ir, source);
        Box::new(move |at| {
            let kept = at[at.len() - shape.len()..].iter().zip(&shape);
            Some((source, kept.map(|(place, size)| place % size).collect()))
        })
    }
}

impl Rearrangement for TransposeOp {
    fn origins(self, ir: &Ir, _: usize) -> Origins {
        let (source, permutation) = (self.source(ir), self.permutation(ir));
        Box::new(move |at| {
            let mut origin = at.to_vec();
            permutation.iter().zip(at).for_each(|(&dim, &place)| origin[dim as usize] = place);
            Some((source, origin))
        })
    }
}

impl Rearrangement for ShapeCastOp {
    fn origins(self, ir: &Ir, _: usize) -> Origins {
        let source = self.source(ir);
        let (from, to) = (shape_of(ir, source), shape_of(ir, self.result(ir)));
        Box::new(move |at| Some((source, position_at(&from, index_at(&to, at)))))
    }
}

impl Rearrangement for ShuffleOp {
    fn origins(self, ir: &Ir, _: usize) -> Origins {
        // A copy of the mask for each element that is extracted would take quadratic time.
        let (first, second, mask, cx) =
            (self.v1(ir), self.v2(ir), self.attr(ir, "mask"), ir.cx().clone());
        let shape = shape_of(ir, first);
        let count = shape.first().copied().unwrap_or(1);
        Box::new(move |at| {
            let pick = mask?.get::<DenseArrayAttr>(&cx)?.i64_at(at[0] as usize);
            (pick >= 0).then_some(())?;
            let (source, place) = if pick < count { (first, pick) } else { (second, pick - count) };
            Some((source, [&[place], &at[1..]].concat()[..shape.len()].to_vec()))
        })
    }
}

impl Rearrangement for InterleaveOp {
    fn origins(self, ir: &Ir, _: usize) -> Origins {
        let sources = [self.lhs(ir), self.rhs(ir)];
        let rank = shape_of(ir, sources[0]).len();
        Box::new(move |at| {
            let (last, outer) = at.split_last()?;
            Some((sources[(last % 2) as usize], [outer, &[last / 2]].concat()[..rank].to_vec()))
        })
    }
}

impl Rearrangement for DeinterleaveOp {
    fn origins(self, ir: &Ir, result: usize) -> Origins {
        let source = self.source(ir);
        Box::new(move |at| {
            let (last, outer) = at.split_last()?;
            Some((source, [outer, &[last * 2 + result as i64]].concat()))
        })
    }
}

impl Rearrangement for ExtractStridedSliceOp {
    fn origins(self, ir: &Ir, _: usize) -> Origins {
        let (source, offsets) = (self.source(ir), self.offsets(ir));
        Box::new(move |at| {
            let mut origin = at.to_vec();
            origin.iter_mut().zip(&offsets).for_each(|(place, offset)| *place += offset);
            Some((source, origin))
        })
    }
}

impl Rearrangement for InsertStridedSliceOp {
    fn origins(self, ir: &Ir, _: usize) -> Origins {
        let (part, dest, offsets) = (self.value(ir), self.dest(ir), self.offsets(ir));
        let shape = shape_of(ir, part);
        let outer = offsets.len() - shape.len();
        let sizes = [vec![1; outer], shape].concat();
        Box::new(move |at| {
            let within: Vec<i64> = at.iter().zip(&offsets).map(|(at, from)| at - from).collect();
            match within.iter().zip(&sizes).all(|(place, &size)| (0..size).contains(place)) {
                true => Some((part, within[outer..].to_vec())),
                false => Some((dest, at.to_vec())),
            }
        })
    }
}

type RangeOf<'a> = &'a dyn Fn(Value) -> IntRange;

#[for_ops(BroadcastOp, TransposeOp, ShapeCastOp, ExtractOp)]
impl InferRange for _ {
    fn infer_range(self, ir: &Ir, _: Value, range_of: RangeOf<'_>) -> Option<IntRange> {
        Some(range_of(self.source(ir)))
    }
}

impl InferRange for InsertOp {
    fn infer_range(self, ir: &Ir, _: Value, range_of: RangeOf<'_>) -> Option<IntRange> {
        Some(range_of(self.value(ir)).union(&range_of(self.dest(ir))))
    }
}

impl InferRange for StepOp {
    fn infer_range(self, ir: &Ir, result: Value, _: RangeOf<'_>) -> Option<IntRange> {
        let [first, last] =
            [0, shape_of(ir, result)[0] - 1].map(|n| Int::new(Type::INDEX_WIDTH, n));
        (!is_scalable(ir, result.ty(ir))).then(|| IntRange::unsigned(first, last))
    }
}
