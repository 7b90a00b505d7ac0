//! The ops whose maps follow from a list of dimensions.

use std::convert::Infallible;

use xrcf_core::for_ops;

use super::family::*;
use super::generic::name_elements;
use crate::structured::{element_type, shape_of};
use crate::{structured_op, syntax};

#[op_group(dialect(Linalg), ops(MapOp, ReduceOp, TransposeOp, BroadcastOp))]
pub(crate) struct ShapingOps;

type Array = AnyOf<(RankedTensor, xrcf_core::constraints::RankedMemRef)>;

#[op_class(class(Nest))]
struct Shaping {
    results: Vec<OpResult<TensorOf<AnyType>>>,
    #[region(blocks = 1)]
    body: Region,
}

/// Computes each element of `init` from the same element of each input. A payload of one op on the
/// inputs can be written as just its name.
///
/// ```mlir
/// %sum = linalg.map { arith.addf } ins(%a, %b : tensor<8xf32>, tensor<8xf32>)
///     outs(%space : tensor<8xf32>)
/// ```
#[op(class(Shaping), name = "map")]
pub struct MapOp {
    inputs: Vec<Operand<Array>>,
    init: Operand<Array>,
}

/// Combines the elements along `dimensions` into the inits, which have the other dimensions. A payload
/// of one op on the init and the input can be written as just its name.
///
/// ```mlir
/// %sums = linalg.reduce { arith.addf } ins(%matrix : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>)
///     dimensions = [1]
/// ```
#[op(class(Shaping), name = "reduce", equal_variadics)]
pub struct ReduceOp {
    inputs: Vec<Operand<Array>>,
    inits: Vec<Operand<Array>>,
    dimensions: Attr<DenseArray<i64>>,
}

/// Copies `input` to `init`, whose dimension `i` is the input's dimension `permutation[i]`.
///
/// ```mlir
/// %turned = linalg.transpose ins(%matrix : tensor<4x8xf32>) outs(%space : tensor<8x4xf32>)
///     permutation = [1, 0]
/// ```
#[op(class(Shaping), name = "transpose")]
pub struct TransposeOp {
    input: Operand<Array>,
    init: Operand<Array>,
    permutation: Attr<DenseArray<i64>>,
}

/// Repeats `input` along `dimensions`, which only `init` has.
///
/// ```mlir
/// %rows = linalg.broadcast ins(%row : tensor<8xf32>) outs(%space : tensor<4x8xf32>) dimensions = [0]
/// ```
#[op(class(Shaping), name = "broadcast")]
pub struct BroadcastOp {
    input: Operand<Array>,
    init: Operand<Array>,
    dimensions: Attr<DenseArray<i64>>,
}

structured_op!(MapOp, |_, ir| 1);
structured_op!(ReduceOp, |op, ir| op.inits(ir).len());
structured_op!(TransposeOp, |_, ir| 1);
structured_op!(BroadcastOp, |_, ir| 1);

/// The map to the dimensions of `whole` that are not among `dims`.
fn without(ir: &Ir, whole: Value, dims: &[i64]) -> AffineMap {
    let rank = shape_of(ir, whole).len();
    AffineMap::projection(rank as u32, (0..rank).filter(|&dim| !dims.contains(&(dim as i64))))
}

/// Checks that `part` has the shape of `whole` without `dims`.
fn verify_without(ir: &Ir, op: Op, whole: Value, part: Value, dims: &[i64]) -> Result {
    let shape = shape_of(ir, whole);
    let kept: Vec<i64> =
        (0..).zip(shape).filter(|it| !dims.contains(&it.0)).map(|it| *it.1).collect();
    let (rank, are_dims) = (shape.len(), kept.len() + dims.len() == shape.len());
    ensure!(are_dims, op, ir, "needs `dimensions` to be different numbers below {rank}");
    let (whole, shown) = (whole.ty(ir).display(ir), part.ty(ir).display(ir));
    ensure!(kept == shape_of(ir, part), op, ir, "needs '{shown}' to be '{whole}' without {dims:?}");
    Ok(())
}

fn verify_one_shape(ir: &Ir, op: Op, values: &[Value]) -> Result {
    let Some(pair) = values.windows(2).find(|it| shape_of(ir, it[0]) != shape_of(ir, it[1])) else {
        return Ok(());
    };
    let (first, second) = (pair[0].ty(ir).display(ir), pair[1].ty(ir).display(ir));
    Err(op.error(ir, format!("needs '{first}' and '{second}' to have one shape")))
}

/// Checks the arguments of the payload, of which the last `skipped` need only be there.
fn verify_elements(ir: &Ir, op: Op, skipped: usize) -> Result {
    let arguments = op.region(ir, 0).entry(ir).map_or(&[][..], |payload| payload.arguments(ir));
    let elements: Vec<Type> = op.operands(ir).iter().map(|&it| element_type(ir, it)).collect();
    let skipped = if arguments.len() == elements.len() { skipped } else { 0 };
    op.expect_types(
        ir,
        &arguments[..arguments.len() - skipped],
        &elements[..elements.len() - skipped],
        |given, wanted| {
            format!(
                "has a payload that takes {given}, but the elements of its operands are {wanted}"
            )
        },
    )
}

impl Structured for MapOp {
    fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap> {
        vec![without(ir, self.init(ir), &[]); self.operands(ir).len()]
    }
}

impl Verify for MapOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_elements(ir, *self, 1)?;
        verify_one_shape(ir, *self, self.operands(ir))
    }
}

impl Structured for ReduceOp {
    fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap> {
        let (count, first) = (self.inputs(ir).len(), self.operand(ir, 0));
        [
            vec![without(ir, first, &[]); count],
            vec![without(ir, first, &self.dimensions(ir)); count],
        ]
        .concat()
    }
}

impl Verify for ReduceOp {
    fn verify(self, ir: &Ir) -> Result {
        let (inputs, inits, dims) = (self.inputs(ir), self.inits(ir), self.dimensions(ir));
        ensure!(!inputs.is_empty(), self, ir, "needs an input");
        ensure!(dims.is_sorted(), self, ir, "needs `dimensions` in rising order");
        verify_one_shape(ir, *self, inputs)?;
        verify_one_shape(ir, *self, inits)?;
        verify_without(ir, *self, inputs[0], inits[0], &dims)?;
        verify_elements(ir, *self, 0)
    }
}

pub(crate) fn is_permutation(order: &[i64], rank: usize) -> bool {
    let mut sorted = order.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..rank as i64)
}

pub(crate) fn inverse(order: &[i64]) -> Vec<i64> {
    let mut inverse = vec![0; order.len()];
    (0..).zip(order).for_each(|(to, &from)| inverse[from as usize] = to);
    inverse
}

pub(crate) fn permute<T: Copy>(items: &[T], order: &[i64]) -> Vec<T> {
    order.iter().map(|&from| items[from as usize]).collect()
}

impl Structured for TransposeOp {
    fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap> {
        let order = inverse(&self.permutation(ir));
        let rank = order.len() as u32;
        vec![
            AffineMap::projection(rank, order.into_iter().map(|dim| dim as usize)),
            AffineMap::identity(rank),
        ]
    }
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (order, shape) = (self.permutation(ir), shape_of(ir, self.input(ir)));
        let rank = shape.len();
        ensure!(is_permutation(&order, rank), self, ir, "needs a permutation of {rank} dimensions");
        let fits = permute(shape, &order) == shape_of(ir, self.init(ir));
        ensure!(
            fits,
            self,
            ir,
            "needs its output to have the sizes of its input, in the order {order:?}"
        );
        Ok(())
    }
}

impl Structured for BroadcastOp {
    fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap> {
        vec![without(ir, self.init(ir), &self.dimensions(ir)), without(ir, self.init(ir), &[])]
    }
}

impl Verify for BroadcastOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_without(ir, *self, self.init(ir), self.input(ir), &self.dimensions(ir))
    }
}

#[for_ops(TransposeOp, BroadcastOp)]
impl _ {
    /// Inserts the op, with `dims` as its list of dimensions.
    pub fn of(builder: &mut Builder<'_>, input: Value, init: Value, dims: &[i64]) -> Self {
        let ty = init.ty(builder);
        let results = ty.is::<xrcf_core::types::TensorType>(builder).then_some(ty);
        let op = Self::create(builder, (results.as_slice(), input, init, dims));
        let (region, location) = (op.body(builder), builder.location());
        let Ok(()) =
            syntax::fill_payload(builder, region, location, &[input, init], |_, elements| {
                Ok::<_, Infallible>(vec![elements[0]])
            });
        op
    }
}

#[for_ops(..ShapingOps)]
impl NameResults for _ {
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        let name = match self.name(ir) {
            "linalg.map" => "mapped",
            "linalg.reduce" => "reduced",
            "linalg.transpose" => "transposed",
            _ => "broadcasted",
        };
        self.results(ir).first().into_iter().for_each(|&result| hints.set(result, name));
    }
}

#[for_ops(MapOp, ReduceOp)]
impl NameArguments for _ {
    fn name_arguments(self, ir: &Ir, region: Region, hints: &mut NameHints<'_>) {
        name_elements(ir, region, hints, self.inputs(ir).len(), "init");
    }
}

/// Whether the payload of `op` yields the element of its first operand, as the text of a `fill`,
/// `copy`, `transpose` or `broadcast` implies. The generic form can give those another.
pub(crate) fn only_copies(ir: &Ir, op: Op) -> bool {
    let body = op.region(ir, 0);
    let Some((payload, first)) = body.entry(ir).zip(body.ops(ir).next()) else { return false };
    first.is::<crate::YieldOp>(ir) && Some(first.operands(ir)) == payload.arguments(ir).get(..1)
}
