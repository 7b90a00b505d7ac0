//! Writes `memref.realloc` with simpler ops.

use xrcf_arith::{Arith, MinUIOp};
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice};

use crate::ops::*;
use crate::{MemRef, dim, index_value};

/// Replaces each `memref.realloc` by an allocation, a copy and a `memref.dealloc`.
#[pass(name = "expand-realloc", per_function, local, dialects(Arith, MemRef))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExpandRealloc {
    /// Whether to free the old memory. Turn it off if a later pass inserts the deallocations.
    #[option(default = true)]
    pub emit_deallocs: bool,
}

impl Pass for ExpandRealloc {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        if !root.may_hold(ir, |kind| kind == ReallocOp::info()) {
            return Ok(());
        }
        for op in root.walk_local(ir).filter_map(|op| op.get::<ReallocOp>(ir)).collect::<Vec<_>>() {
            let builder = &mut Builder::before(ir, *op);
            let (old, ty, size) =
                (op.source(builder), op.result(builder).ty(builder), op.dynamic_size(builder));
            let new =
                AllocOp::build().dynamic_sizes(size).alignment(op.alignment(builder)).memref(ty);
            let new = new.insert(builder).memref(builder);
            let kept = match [old, new].map(|memref| dim(builder, memref, 0)) {
                [Mixed::Static(a), Mixed::Static(b)] => Mixed::Static(a.min(b)),
                [empty @ Mixed::Static(0), _] | [_, empty @ Mixed::Static(0)] => empty,
                [a, b] => {
                    let sizes = (index_value(builder, a), index_value(builder, b));
                    MinUIOp::create(builder, sizes).into()
                }
            };
            let start = Slice::unit_strides([Mixed::Static(0)], [kept]);
            let [source, target] = [old, new].map(|memref| SubViewOp::of(builder, memref, &start));
            CopyOp::create(builder, (source, target));
            if self.emit_deallocs {
                DeallocOp::create(builder, old);
            }
            builder.replace_op(*op, &[new]);
        }
        Ok(())
    }
}
