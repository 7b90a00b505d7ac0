//! Softmax, which is several structured ops in one.

use xrcf_arith::{AddFOp, ConstantOp, DivFOp, MaxNumFOp, SubFOp};
use xrcf_bufferization::Access;
use xrcf_core::shapes::shapes_agree;
use xrcf_core::types::MemRefType;
use xrcf_tensor::{EmptyOp, sizes};

use super::family::*;
use crate::structured::shape_of;
use crate::{FillOp, GenericOp, IteratorType};

/// Along `dimension`, the exponential of each element divided by the sum of those.
///
/// ```mlir
/// %shares = linalg.softmax dimension(1) ins(%scores : tensor<2x8xf32>)
///     outs(%space : tensor<2x8xf32>) -> tensor<2x8xf32>
/// ```
#[op(
    dialect(Linalg),
    name = "softmax",
    format = "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
              `outs` `(` $output `:` type($output) `)` (`->` type($results)^)?",
    impls(DestinationStyle, ResultShapes, Bufferizable, MemoryEffects)
)]
pub struct SoftmaxOp<T: ShapedOf<AnyType>> {
    input: Operand<T>,
    output: Operand<AllOf<(ShapedOf<AnyType>, SameElement<T>)>>,
    dimension: Attr<i64, NonNegative>,
    results: Vec<OpResult<RankedTensor>>,
}

impl Verify for SoftmaxOp {
    fn verify(self, ir: &Ir) -> Result {
        let (input, output) = (shape_of(ir, self.input(ir)), shape_of(ir, self.output(ir)));
        ensure!(
            shapes_agree(input, output),
            self,
            ir,
            "needs an output with the shape of its input"
        );
        let (dim, rank) = (self.dimension(ir), input.len());
        ensure!(dim < rank as i64, self, ir, "works along dimension {dim}, but has rank {rank}");
        Ok(())
    }
}

impl DestinationStyle for SoftmaxOp {}

impl ResultShapes for SoftmaxOp {}

impl Bufferizable for SoftmaxOp {
    fn access(self, _: &Ir, operand: usize) -> Access {
        if operand == 0 { Access::READ } else { Access::overwrite(0) }
    }

    /// The maximum has been found by the time that anything is written.
    fn is_in_step(self, _: &Ir, _: usize, _: usize) -> bool {
        true
    }
}

impl MemoryEffects for SoftmaxOp {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        let (input, output) = (self.input(ir), self.output(ir));
        let all =
            [(EffectKind::Read, input), (EffectKind::Read, output), (EffectKind::Write, output)];
        all.into_iter()
            .filter(|it| it.1.ty(ir).is::<MemRefType>(ir))
            .map(|it| Effect::new(it.0, it.1))
            .collect()
    }
}

impl SoftmaxOp {
    /// Builds structured ops that do the same, and returns what stands for its results.
    ///
    /// # Panics
    /// If its elements are not floats.
    pub fn decompose(self, b: &mut Builder<'_>) -> Vec<Value> {
        let (input, output, along) = (self.input(b), self.output(b), self.dimension(b) as usize);
        let (element, is_buffer) =
            (output.ty(b).element_or_self(b), output.ty(b).is::<MemRefType>(b));
        let mut row_sizes = sizes(b, input);
        let rank = row_sizes.len();
        row_sizes.remove(along);
        let whole = AffineMap::identity(rank as u32);
        let row = AffineMap::projection(rank as u32, (0..rank).filter(|&dim| dim != along));
        let outcome =
            |ir: &Ir, op: Op, init: Value| op.results(ir).first().copied().unwrap_or(init);
        let step = |b: &mut Builder<'_>,
                    operands: &[(Value, &AffineMap)],
                    body: &dyn Fn(&mut Builder<'_>, &[Value]) -> Value| {
            let (values, maps): (Vec<Value>, Vec<AffineMap>) =
                operands.iter().map(|it| (it.0, it.1.clone())).unzip();
            let (inputs, init) = values.split_at(values.len() - 1);
            let mut iterators = vec![IteratorType::Parallel; rank];
            if maps[inputs.len()] == row {
                iterators[along] = IteratorType::Reduction;
            }
            let op =
                GenericOp::with_body(b, inputs, init, &maps, &iterators, |b, it| vec![body(b, it)]);
            outcome(b, *op, init[0])
        };
        let [most, sum] = [f64::NEG_INFINITY, 0.0].map(|start| {
            let space = match is_buffer {
                true => xrcf_memref::AllocOp::of_sizes(b, &row_sizes, element),
                false => EmptyOp::of(b, &row_sizes, element),
            };
            let start = ConstantOp::float(b, element, start);
            let fill = FillOp::of(b, start, space);
            outcome(b, *fill, space)
        });
        let most = step(b, &[(input, &whole), (most, &row)], &|b, it| {
            MaxNumFOp::create(b, (it[0], it[1]))
        });
        let powers = step(b, &[(input, &whole), (most, &row), (output, &whole)], &|b, it| {
            let difference = SubFOp::create(b, (it[0], it[1]));
            xrcf_math::ExpOp::create(b, difference)
        });
        let sum =
            step(b, &[(powers, &whole), (sum, &row)], &|b, it| AddFOp::create(b, (it[0], it[1])));
        let shares =
            step(b, &[(sum, &row), (powers, &whole)], &|b, it| DivFOp::create(b, (it[1], it[0])));
        if !is_buffer {
            return vec![shares];
        }
        [most, sum].into_iter().for_each(|buffer| _ = xrcf_memref::DeallocOp::create(b, buffer));
        Vec::new()
    }
}
