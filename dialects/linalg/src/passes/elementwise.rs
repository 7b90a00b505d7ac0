//! Turns arithmetic on whole tensors into structured ops.

use xrcf_core::affine::AffineMap;
use xrcf_core::prelude::*;
use xrcf_core::types::{DYNAMIC, TensorType};
use xrcf_tensor::{EmptyOp, rank_of};

use crate::structured::element_type;
use crate::{GenericOp, IteratorType, Linalg};

/// Replaces each elementwise op on ranked tensors by a `linalg.generic` around the op on scalars.
#[pass(name = "convert-elementwise-to-linalg", per_function, dialects(Linalg))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertElementwiseToLinalg {}

impl Pass for ConvertElementwiseToLinalg {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        let is_on_tensors = |op: &Op| {
            let is_ranked = |ty: Type| ty.is::<TensorType>(ir) && ty.shape(ir).is_some();
            // To choose between whole tensors needs no loop.
            let chooses = op.is::<xrcf_arith::SelectOp>(ir) && op.operand(ir, 0).ty(ir) == Type::I1;
            op.result_types(ir).all(is_ranked)
                && op.operand_types(ir).all(|ty| is_ranked(ty) || !ty.is_shaped(ir))
                && op.cast::<dyn Elementwise>(ir).is_some()
                && op.regions(ir).is_empty()
                && !chooses
        };
        for op in root.walk_local(ir).filter(is_on_tensors).collect::<Vec<_>>() {
            convert(&mut Builder::before(ir, op), op);
        }
        Ok(())
    }
}

fn convert(b: &mut Builder<'_>, op: Op) {
    let (inputs, results) = (op.operands(b).to_vec(), op.results(b).to_vec());
    let rank = rank_of(b, results[0]);
    let model = inputs
        .iter()
        .copied()
        .find(|it| it.ty(b).is_shaped(b))
        .expect("misused API: no operand is a tensor");
    let mut inits = Vec::new();
    for ty in op.result_types(b).collect::<Vec<_>>() {
        // An operand that is not needed afterwards can then be overwritten.
        inits.push(inputs.iter().copied().find(|input| input.ty(b) == ty).unwrap_or_else(|| {
            let unknown: Vec<usize> =
                (0..rank).filter(|&dim| ty.shape(b).is_some_and(|it| it[dim] == DYNAMIC)).collect();
            let size = |dim| {
                let size = xrcf_tensor::dim(b, model, dim);
                xrcf_memref::index_value(b, size)
            };
            let sizes: Vec<Value> = unknown.into_iter().map(size).collect();
            EmptyOp::create(b, (sizes, ty))
        }));
    }
    let map = |&value: &Value| AffineMap::projection(rank as u32, 0..rank_of(b, value));
    let maps: Vec<AffineMap> = inputs.iter().chain(&inits).map(map).collect();
    let iterators = vec![IteratorType::Parallel; rank];
    let generic = GenericOp::with_body(b, &inputs, &inits, &maps, &iterators, |b, elements| {
        let mut state = OpState::of(b, op);
        state.operands = elements[..inputs.len()].into();
        state.result_types = results.iter().map(|&result| element_type(b, result)).collect();
        b.create(&state).results(b).to_vec()
    });
    b.replace_op_with(op, *generic);
}
