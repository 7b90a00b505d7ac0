//! Which ops may run where the program would not have run them. On buffers a size or an index that
//! does not fit is an access out of bounds, so the types and the constants have to rule that out.

use xrcf_core::for_ops;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::DYNAMIC;

use super::*;
use crate::shapes::shape_of;

fn has_static_shapes(ir: &Ir, op: Op) -> bool {
    let mut shapes = op.operand_types(ir).chain(op.result_types(ir)).filter_map(|ty| ty.shape(ir));
    shapes.all(|shape| !shape.contains(&DYNAMIC))
}

fn is_in_bounds(ir: &Ir, tensor: Value, indices: &[Value]) -> bool {
    indices.iter().zip(shape_of(ir, tensor)).all(|(&index, &size)| {
        Mixed::from(index).constant(ir).is_some_and(|it| (0..size).contains(&it))
    })
}

impl ConditionallySpeculatable for ExtractOp {
    fn can_speculate(self, ir: &Ir) -> bool {
        is_in_bounds(ir, self.tensor(ir), self.indices(ir))
    }
}

impl ConditionallySpeculatable for InsertOp {
    fn can_speculate(self, ir: &Ir) -> bool {
        is_in_bounds(ir, self.dest(ir), self.indices(ir))
    }
}

impl ConditionallySpeculatable for DimOp {
    fn can_speculate(self, ir: &Ir) -> bool {
        self.constant_dim(ir).is_some()
    }
}

#[for_ops(EmptyOp, SplatOp, ConcatOp)]
impl ConditionallySpeculatable for _ {
    fn can_speculate(self, ir: &Ir) -> bool {
        has_static_shapes(ir, *self)
    }
}

impl ConditionallySpeculatable for ExpandShapeOp {
    fn can_speculate(self, ir: &Ir) -> bool {
        has_static_shapes(ir, *self) && self.output_shape(ir).is_empty()
    }
}

impl ConditionallySpeculatable for PadOp {
    fn can_speculate(self, ir: &Ir) -> bool {
        has_static_shapes(ir, *self) && self.low(ir).is_empty() && self.high(ir).is_empty()
    }
}

impl ConditionallySpeculatable for ExtractSliceOp {
    fn can_speculate(self, ir: &Ir) -> bool {
        has_static_shapes(ir, *self) && self.operands(ir).len() == 1
    }
}

#[for_ops(CastOp, BitcastOp)]
impl ConditionallySpeculatable for _ {
    fn can_speculate(self, ir: &Ir) -> bool {
        let [from, to] = [self.source(ir), self.result(ir)].map(|it| it.ty(ir).shape(ir));
        let forgets = |from: &[i64], to: &[i64]| {
            from.iter().zip(to).all(|(from, &to)| to == DYNAMIC || *from == to)
        };
        to.is_none_or(|to| from.is_some_and(|from| forgets(from, to)))
    }
}
