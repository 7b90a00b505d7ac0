//! The ops that make a tensor larger.

use xrcf_core::affine::AffineExpr;
use xrcf_core::constraints::RankedTensor;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{DynamicIndexList, Mixed, shapes_agree, sizes_agree, static_add};
use xrcf_core::types::DYNAMIC;

use super::creation::verify_generator;
use crate::shapes::{shape_of, verify_same_element};
use crate::{ResultShapes, Tensor, YieldOp, with_shape};

fn sum(builder: &mut Builder<'_>, terms: &[Mixed]) -> Mixed {
    let symbols = (0..terms.len() as u32).map(AffineExpr::symbol);
    xrcf_affine::apply(builder, &symbols.fold(AffineExpr::constant(0), |a, b| a + b), terms)
}

/// `source` with `low` more elements before it and `high` more after it, in each dimension. The
/// body computes those from their indices in the result. With `nofold`, the op stays even if it
/// adds nothing. A padding that is a negative constant cuts elements off; any other negative one is
/// undefined.
///
/// ```mlir
/// %framed = tensor.pad %picture low[1, 1] high[1, %extra] {
/// ^bb0(%i: index, %j: index):
///   tensor.yield %zero : f32
/// } : tensor<4x4xf32> to tensor<6x?xf32>
/// ```
#[op(
    dialect(Tensor),
    name = "pad",
    format = "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)
              `high` `` custom<DynamicIndexList>($high, $static_high)
              $body attr-dict `:` type($source) `to` type($result)",
    impls(RecursiveEffects, ConditionallySpeculatable, ResultShapes)
)]
pub struct PadOp {
    source: Operand<RankedTensor>,
    low: Vec<Operand<Index>>,
    high: Vec<Operand<Index>>,
    static_low: Attr<DenseArray<i64>>,
    static_high: Attr<DenseArray<i64>>,
    nofold: Flag,
    #[result(name = "padded")]
    result: OpResult<RankedTensor>,
    #[region(terminator(YieldOp))]
    body: Region,
}

/// The shape after padding, unless a size overflows or is negative.
pub(crate) fn padded_shape(shape: &[i64], low: &[i64], high: &[i64]) -> Option<Vec<i64>> {
    let padded = |dim: usize| {
        let size = static_add(static_add(shape[dim], low[dim])?, high[dim])?;
        (size >= 0 || size == DYNAMIC).then_some(size)
    };
    (0..shape.len()).map(padded).collect()
}

impl PadOp {
    /// Inserts an op that pads with one `value`. It panics if a size overflows or is negative.
    pub fn of(
        builder: &mut Builder<'_>,
        source: Value,
        low: &[Mixed],
        high: &[Mixed],
        value: Value,
    ) -> Value {
        let (low, high) = (Mixed::split(low), Mixed::split(high));
        let shape = padded_shape(shape_of(builder, source), &low.1, &high.1);
        let shape = shape.expect("misused API: a padded size is out of range");
        let (rank, ty) = (shape.len(), with_shape(builder, source.ty(builder), shape));
        let result = Self::create(builder, (source, low.0, high.0, low.1, high.1, ty));
        let op: Self = result.defined_by(builder).expect("xrcf bug: a result has no op");
        let (body, location) = (op.body_block(builder), builder.location());
        (0..rank).for_each(|_| _ = body.add_argument(builder, Type::INDEX, location));
        YieldOp::create(&mut builder.at(InsertPoint::End(body)), value);
        result
    }

    /// The block that computes the new elements.
    pub fn body_block(self, ir: &Ir) -> Block {
        self.body(ir).entry(ir).expect("misused API: the body has been erased")
    }

    /// How many elements come before the source, in each dimension.
    pub fn low_padding(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.low(ir), &self.static_low(ir))
    }

    /// How many elements come after it.
    pub fn high_padding(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.high(ir), &self.static_high(ir))
    }

    /// Whether a padding is known to be negative, so that it cuts elements off.
    pub fn crops(self, ir: &Ir) -> bool {
        let paddings = [self.low_padding(ir), self.high_padding(ir)].concat();
        paddings.iter().any(|it| it.constant(ir).is_some_and(|it| it < 0))
    }

    /// The value of all new elements, if that is defined outside the op and the body has no effects.
    pub fn padding_value(self, ir: &Ir) -> Option<Value> {
        let body = self.body_block(ir);
        body.ops(ir).all(|op| op.is_effect_free(ir)).then_some(())?;
        Some(body.last_op(ir)?.operand(ir, 0)).filter(|value| value.block(ir) != Some(body))
    }
}

impl Verify for PadOp {
    fn verify(self, ir: &Ir) -> Result {
        let (low, high) = (self.static_low(ir), self.static_high(ir));
        Mixed::verify(ir, *self, "low", self.low(ir), &low)?;
        Mixed::verify(ir, *self, "high", self.high(ir), &high)?;
        verify_same_element(ir, *self, self.source(ir), self.result(ir))?;
        let (shape, given) = (shape_of(ir, self.source(ir)), shape_of(ir, self.result(ir)));
        let rank = shape.len();
        let is_whole = low.len() == rank && high.len() == rank;
        ensure!(is_whole, self, ir, "needs a low and a high padding for each of {rank} dimensions");
        let Some(wanted) = padded_shape(shape, &low, &high) else {
            return Err(self.error(ir, "gives a size that is negative or too large"));
        };
        let fits = given.len() == rank
            && wanted
                .iter()
                .zip(given)
                .all(|(&wanted, &given)| wanted == DYNAMIC || wanted == given);
        let wanted = with_shape(ir, self.source(ir).ty(ir), wanted);
        let given = self.result(ir).ty(ir).display(ir);
        ensure!(fits, self, ir, "gives a '{}', not a '{given}'", wanted.display(ir));
        Ok(())
    }

    fn verify_regions(self, ir: &Ir) -> Result {
        verify_generator(ir, *self)
    }
}

impl ResultShapes for PadOp {
    fn result_size(self, builder: &mut Builder<'_>, _: usize, dim: usize) -> Option<Mixed> {
        let (source, known) = (self.source(builder), shape_of(builder, self.result(builder))[dim]);
        if known != DYNAMIC {
            return Some(known.into());
        }
        let (low, high) = (self.low_padding(builder)[dim], self.high_padding(builder)[dim]);
        let size = crate::dim(builder, source, dim);
        Some(sum(builder, &[low, high, size]))
    }
}

/// Its inputs, one after the other along `dim`. Their other sizes have to be equal.
///
/// ```mlir
/// %both = tensor.concat dim(0) %top, %bottom
///     : (tensor<2x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
/// ```
#[op(
    dialect(Tensor),
    name = "concat",
    format = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
    impls(NoEffects, ConditionallySpeculatable, ResultShapes)
)]
pub struct ConcatOp {
    dim: Attr<i64, NonNegative>,
    inputs: Vec<Operand<RankedTensor>>,
    #[result(name = "concat")]
    result: OpResult<RankedTensor>,
}

impl ConcatOp {
    /// All that the inputs tell of the result's shape, unless they do not fit together.
    pub(crate) fn inferred_shape(self, ir: &Ir) -> Option<Vec<i64>> {
        let (mut shapes, along) =
            (self.inputs(ir).iter().map(|it| shape_of(ir, *it)), self.dim(ir));
        let mut joined = shapes.next()?.to_vec();
        for shape in shapes {
            for (dim, (joined, &size)) in joined.iter_mut().zip(shape).enumerate() {
                *joined = match dim as i64 == along {
                    true => static_add(*joined, size)?,
                    false => sizes_agree(*joined, size).then_some(size.max(*joined))?,
                };
            }
        }
        Some(joined)
    }
}

impl Verify for ConcatOp {
    fn verify(self, ir: &Ir) -> Result {
        let (result, dim) = (self.result(ir), self.dim(ir));
        let rank = shape_of(ir, result).len();
        ensure!(!self.inputs(ir).is_empty(), self, ir, "needs an input");
        for &input in self.inputs(ir) {
            verify_same_element(ir, *self, input, result)?;
            ensure!(shape_of(ir, input).len() == rank, self, ir, "needs inputs of rank {rank}");
        }
        ensure!(dim < rank as i64, self, ir, "joins along dimension {dim}, but has rank {rank}");
        let Some(wanted) = self.inferred_shape(ir) else {
            return Err(self.error(ir, "has inputs whose sizes do not fit together"));
        };
        let fits = shapes_agree(&wanted, shape_of(ir, result));
        let (wanted, given) = (with_shape(ir, result.ty(ir), wanted), result.ty(ir).display(ir));
        ensure!(fits, self, ir, "gives a '{}', not a '{given}'", wanted.display(ir));
        Ok(())
    }
}

impl ResultShapes for ConcatOp {
    fn result_size(self, builder: &mut Builder<'_>, _: usize, dim: usize) -> Option<Mixed> {
        let known = shape_of(builder, self.result(builder))[dim];
        let (known, inputs) = (known.max(self.inferred_shape(builder)?[dim]), self.inputs(builder));
        if known != DYNAMIC {
            return Some(known.into());
        }
        let inputs =
            inputs[..if dim as i64 == self.dim(builder) { inputs.len() } else { 1 }].to_vec();
        let sizes: Vec<Mixed> = inputs.into_iter().map(|it| crate::dim(builder, it, dim)).collect();
        Some(sum(builder, &sizes))
    }
}
