//! What passes can ask of any op on tensors.

use std::collections::BTreeMap;
use std::ops::Range;

use xrcf_core::ir::ValueMap;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{MemRefType, TensorType};
use xrcf_memref::index_value;
use xrcf_scf::ForallOp;

use crate::DimOp;

/// An op whose results start out as some of its operands, its *inits*.
///
/// Each init that is a tensor has a result of the same type and sizes, in order. An init that is a
/// memref has none: the op changes it in place.
#[interface]
pub trait DestinationStyle {
    /// Which operands are the inits. By default, the last one.
    fn init_range(self, ir: &Ir) -> Range<usize> {
        let count = self.operands(ir).len();
        count.saturating_sub(1)..count
    }

    /// The inits.
    fn dps_inits(self, ir: &Ir) -> &[Value] {
        &self.operands(ir)[self.init_range(ir)]
    }

    /// Checks that the results are those of the inits.
    #[verify(regions)]
    fn verify_inits(self, ir: &Ir) -> Result {
        verify_inits(ir, *self, self.dps_inits(ir))
    }
}

fn verify_inits(ir: &Ir, op: Op, inits: &[Value]) -> Result {
    let mut tensors = Vec::new();
    for ty in inits.iter().map(|init| init.ty(ir)) {
        if ty.is::<TensorType>(ir) {
            tensors.push(ty);
        } else {
            let shown = ty.display(ir);
            ensure!(
                ty.is::<MemRefType>(ir),
                op,
                ir,
                "writes to a '{shown}', not a tensor or memref"
            );
        }
    }
    op.expect_types(ir, op.results(ir), &tensors, |given, wanted| {
        format!("returns {given}, but the tensors that it writes to are {wanted}")
    })
}

/// An op that can tell the sizes of its results without being run.
#[interface]
pub trait ResultShapes {
    /// Builds the size of dimension `dim` of a result from the operands. `builder` stands where the
    /// op's operands can be used. With `None`, nothing has been built.
    ///
    /// By default, it is the size of the result's init, if the op is [`DestinationStyle`].
    fn result_size(self, builder: &mut Builder<'_>, result: usize, dim: usize) -> Option<Mixed> {
        size_of_init(builder, *self, result, dim)
    }
}

fn size_of_init(builder: &mut Builder<'_>, op: Op, result: usize, dim: usize) -> Option<Mixed> {
    let init = *op.cast::<dyn DestinationStyle>(builder)?.dps_inits(builder).get(result)?;
    Some(crate::dim(builder, init, dim))
}

#[attach]
impl DestinationStyle for ForallOp {
    fn init_range(self, ir: &Ir) -> Range<usize> {
        let count = self.operands(ir).len();
        count - self.outputs(ir).len()..count
    }
}

#[attach]
impl ResultShapes for ForallOp {}

pub(crate) fn attach(registry: &mut Registry) {
    registry.attach::<dyn DestinationStyle, ForallOp>().attach::<dyn ResultShapes, ForallOp>();
}

/// Computes each `tensor.dim` of a result from the operands of its op, so that an op which was
/// needed only for its sizes can go.
#[pass(name = "resolve-ranked-shaped-type-result-dims", per_function)]
#[non_exhaustive]
pub struct ResolveResultDims {}

impl Pass for ResolveResultDims {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        // Working from the last op up, each size is computed once for all that ask for it.
        let mut resolved = Vec::new();
        for producer in root.walk_local(ir).collect::<Vec<_>>().into_iter().rev() {
            if let Some(producer) = producer.try_alive(ir).and_then(|op| op.cast(ir)) {
                resolve_dims_of(ir, producer, &mut resolved);
            }
        }
        replace_dims(ir, &resolved);
        let mut patterns = PatternSet::new();
        patterns.add(resolve_dim);
        Greedy::new(patterns).apply_local(ir, root, state.scratch(Default::default))
    }
}

/// Builds the size that each `tensor.dim` of a result stands for, and adds both to `resolved`.
fn resolve_dims_of(
    ir: &mut Ir,
    producer: Dyn<dyn ResultShapes>,
    resolved: &mut Vec<(Value, Value)>,
) {
    for (index, result) in producer.results(ir).to_vec().into_iter().enumerate() {
        let mut sizes = BTreeMap::new();
        for op in result.users(ir).filter_map(|op| op.get::<DimOp>(ir)).collect::<Vec<_>>() {
            let Some(dim) = op.constant_dim(ir) else { continue };
            let size = sizes.entry(dim).or_insert_with(|| {
                let builder = &mut Builder::before(ir, *producer);
                producer.result_size(builder, index, dim).map(|size| index_value(builder, size))
            });
            resolved.extend(size.map(|size| (op.result(ir), size)));
        }
    }
}

/// A size may be a `tensor.dim` that was resolved later. Starting with the last, each use moves once,
/// and not again at each link of a chain.
fn replace_dims(ir: &mut Ir, resolved: &[(Value, Value)]) {
    let mut replaced = ValueMap::new();
    for &(dim, size) in resolved.iter().rev() {
        let size = replaced.get(size).copied().unwrap_or(size);
        dim.replace_all_uses(ir, size);
        replaced.insert(dim, size);
    }
    let ops: Vec<Op> = replaced.keys().filter_map(|dim| dim.defining_op(ir)).collect();
    Op::erase_dead(ir, &ops);
}

pub(crate) fn resolve_dim(op: DimOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (source, dim) = (op.source(rewriter), op.constant_dim(rewriter)?);
    let producer = source.defining_op(rewriter)?.cast::<dyn ResultShapes>(rewriter)?;
    let result = source.index(rewriter);
    let size = producer.result_size(rewriter, result, dim)?;
    let size = index_value(rewriter, size);
    // In a graph region, a tensor may have been given its own size.
    (size != op.result(rewriter)).then(|| rewriter.replace_op(*op, &[size]))
}
