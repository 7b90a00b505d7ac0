//! Writes structured ops on buffers as loops.

use xrcf_arith::ConstantOp;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::MemRefType;
use xrcf_memref::{LoadOp, StoreOp, index_value};
use xrcf_scf::{ForOp, ParallelOp};

use crate::{IteratorType, Linalg, SoftmaxOp, Structured, StructuredOp};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Loops {
    Sequential,
    Affine,
    Parallel,
}

macro_rules! passes {
    ($($(#[$doc:meta])* $pass:ident = $name:literal, $loops:ident;)*) => {$(
        $(#[$doc])*
        #[pass(name = $name, per_function, dialects(Linalg))]
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct $pass {}

        impl Pass for $pass {
            fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
                Ok(lower_all(ir, root, Loops::$loops)?)
            }
        }
    )*};
}

passes! {
    /// Replaces each structured op on memrefs by `scf.for` loops.
    ConvertLinalgToLoops = "convert-linalg-to-loops", Sequential;
    /// Replaces each structured op on memrefs by `affine.for` loops, or by `scf.for` where its sizes
    /// are no affine symbols.
    ConvertLinalgToAffineLoops = "convert-linalg-to-affine-loops", Affine;
    /// Replaces each structured op on memrefs by `scf.parallel` loops, with `scf.for` for reductions.
    ConvertLinalgToParallelLoops = "convert-linalg-to-parallel-loops", Parallel;
}

fn lower_all(ir: &mut Ir, root: Op, loops: Loops) -> Result {
    for op in root.walk_local(ir).filter_map(|op| op.get::<SoftmaxOp>(ir)).collect::<Vec<_>>() {
        if op.operand_types(ir).all(|ty| ty.is::<MemRefType>(ir)) {
            ensure!(
                op.input(ir).ty(ir).element_or_self(ir).as_float().is_some(),
                op,
                ir,
                "needs floats"
            );
            op.decompose(&mut Builder::before(ir, *op));
            op.erase(ir);
        }
    }
    let is_structured =
        |op: &Op| !op.regions(ir).is_empty() && op.cast::<dyn Structured>(ir).is_some();
    // An op inside a payload is lowered before that is copied.
    for op in root.walk_local(ir).filter(is_structured).collect::<Vec<_>>().into_iter().rev() {
        if let Some(structured) = StructuredOp::of(ir, op).filter(|it| !it.is_on_tensors(ir)) {
            lower(&mut Builder::before(ir, op), &structured, loops);
            op.erase(ir);
        }
    }
    Ok(())
}

fn lower(b: &mut Builder<'_>, op: &StructuredOp, loops: Loops) {
    let sizes = op.loop_sizes(b);
    let is_symbol =
        |size: &Mixed| size.as_value().is_none_or(|size| xrcf_affine::is_valid_symbol(b, size));
    if loops == Loops::Affine && sizes.iter().all(is_symbol) {
        let ranges: Vec<_> = sizes.into_iter().map(|size| (Mixed::from(0), size, 1)).collect();
        xrcf_affine::ForOp::nest(b, &ranges, |b, indices| one_round(b, op, indices, true));
        return;
    }
    let [zero, one] = [0, 1].map(|number| ConstantOp::int(b, Type::INDEX, number));
    let is_parallel = |kind| loops == Loops::Parallel && kind == IteratorType::Parallel;
    let range = |(size, &kind)| ([zero, index_value(b, size), one], is_parallel(kind));
    let ranges: Vec<([Value; 3], bool)> = sizes.into_iter().zip(&op.iterators).map(range).collect();
    nest(b, op, &ranges, Vec::new());
}

/// Builds the loops over `ranges`, of which each may be parallel, inside those that count `outer`.
fn nest(b: &mut Builder<'_>, op: &StructuredOp, ranges: &[([Value; 3], bool)], outer: Vec<Value>) {
    let Some(run) = ranges.chunk_by(|left, right| left.1 == right.1).next() else {
        return one_round(b, op, &outer, false);
    };
    let bounds: Vec<[Value; 3]> = run.iter().map(|range| range.0).collect();
    let inner = |b: &mut Builder<'_>, indices: &[Value]| {
        nest(b, op, &ranges[run.len()..], [&outer, indices].concat())
    };
    match run[0].1 {
        true => _ = ParallelOp::with_body(b, &bounds, inner),
        false => ForOp::nest(b, &bounds, (), |b, indices, ()| inner(b, indices)),
    }
}

fn one_round(b: &mut Builder<'_>, op: &StructuredOp, indices: &[Value], is_affine: bool) {
    let counters: Vec<Mixed> = indices.iter().map(|&index| index.into()).collect();
    let position = |b: &mut Builder<'_>, operand: usize| -> Vec<Value> {
        let indices = op.maps[operand].results().iter().map(|expr| match expr.as_dim() {
            Some(dim) => indices[dim as usize],
            None => {
                let index = xrcf_affine::apply_map(
                    b,
                    &op.maps[operand].with_results([expr.clone()]),
                    &counters,
                );
                index_value(b, index[0])
            }
        });
        indices.collect()
    };
    let mut elements = op.operands();
    for (index, element) in elements.iter_mut().enumerate() {
        if element.ty(b).is::<MemRefType>(b) && op.reads(b, index) {
            *element = if is_affine {
                xrcf_affine::LoadOp::create(b, (*element, indices, &op.maps[index]))
            } else {
                let position = position(b, index);
                LoadOp::create(b, (*element, position))
            };
        }
    }
    let yielded = op.inline_payload(b, &elements, indices);
    for (index, (&init, element)) in (op.inputs.len()..).zip(op.inits.iter().zip(yielded)) {
        if is_affine {
            xrcf_affine::StoreOp::create(b, (element, init, indices, &op.maps[index]));
        } else {
            let position = position(b, index);
            StoreOp::create(b, (element, init, position));
        }
    }
}
