//! The ops that make a tensor from sizes and scalars.

use xrcf_core::constraints::RankedTensor;
use xrcf_core::for_ops;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::TensorType;

use crate::shapes::{element_of, shape_of, verify_dynamic_sizes};
use crate::{PadOp, ResultShapes, Tensor};

#[op_group(dialect(Tensor), ops(EmptyOp, FromElementsOp, SplatOp, GenerateOp, YieldOp))]
pub(crate) struct CreationOps;

/// A tensor that has a shape but no defined elements. It gives a destination-style op the sizes of
/// its result.
///
/// ```mlir
/// %space = tensor.empty(%rows) : tensor<?x8xf32>
/// ```
#[op(
    dialect(Tensor),
    name = "empty",
    format = "`(` $dynamic_sizes `)` attr-dict `:` type($result)",
    impls(NoEffects, ConditionallySpeculatable, ResultShapes)
)]
pub struct EmptyOp {
    dynamic_sizes: Vec<Operand<Index>>,
    result: OpResult<RankedTensor>,
}

impl EmptyOp {
    /// Inserts an empty tensor of these sizes.
    pub fn of(builder: &mut Builder<'_>, sizes: &[Mixed], element: Type) -> Value {
        let (dynamic, shape) = Mixed::split(sizes);
        let ty = TensorType::new(shape, element).intern(builder);
        Self::create(builder, (dynamic, ty))
    }
}

/// The tensor of its operands, row by row.
///
/// ```mlir
/// %square = tensor.from_elements %a, %b, %c, %d : tensor<2x2xi32>
/// ```
#[op(
    dialect(Tensor),
    name = "from_elements",
    format = "$elements attr-dict `:` type($result)",
    impls(Pure)
)]
pub struct FromElementsOp<T: RankedTensor + StaticShape> {
    elements: Vec<Operand<ElementOf<T>>>,
    #[result(name = "from_elements")]
    result: OpResult<T>,
}

impl Verify for FromElementsOp {
    fn verify(self, ir: &Ir) -> Result {
        let (given, ty) = (self.elements(ir).len(), self.result(ir).ty(ir));
        let fits = ty.element_count(ir) == Some(given as u64);
        ensure!(fits, self, ir, "needs each element of '{}', but has {given}", ty.display(ir));
        Ok(())
    }
}

/// A tensor with `input` in every element.
///
/// ```mlir
/// %same = tensor.splat %x[%rows] : tensor<?x4xf32>
/// ```
#[op(
    dialect(Tensor),
    name = "splat",
    format = "$input (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($result)",
    impls(NoEffects, ConditionallySpeculatable, ResultShapes)
)]
pub struct SplatOp<T: RankedTensor> {
    input: Operand<ElementOf<T>>,
    dynamic_sizes: Vec<Operand<Index>>,
    #[result(name = "splat")]
    result: OpResult<T>,
}

/// A tensor whose elements its body computes from their indices, in no particular order.
///
/// ```mlir
/// %sums = tensor.generate %rows {
/// ^bb0(%i: index, %j: index):
///   %sum = arith.addi %i, %j : index
///   tensor.yield %sum : index
/// } : tensor<?x3xindex>
/// ```
#[op(
    dialect(Tensor),
    name = "generate",
    format = "$dynamic_sizes $body attr-dict `:` type($result)",
    impls(RecursiveEffects, ResultShapes)
)]
pub struct GenerateOp {
    dynamic_sizes: Vec<Operand<Index>>,
    #[result(name = "generated")]
    result: OpResult<RankedTensor>,
    #[region(terminator(YieldOp))]
    body: Region,
}

#[for_ops(EmptyOp, SplatOp, GenerateOp)]
impl _ {
    /// The size of each dimension of the result.
    pub fn sizes(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.dynamic_sizes(ir), shape_of(ir, self.result(ir)))
    }
}

#[for_ops(EmptyOp, SplatOp, GenerateOp)]
impl ResultShapes for _ {
    fn result_size(self, builder: &mut Builder<'_>, _: usize, dim: usize) -> Option<Mixed> {
        self.sizes(builder).get(dim).copied()
    }
}

#[for_ops(EmptyOp, SplatOp, GenerateOp)]
impl Verify for _ {
    fn verify(self, ir: &Ir) -> Result {
        verify_dynamic_sizes(ir, *self, self.dynamic_sizes(ir), self.result(ir).ty(ir))
    }

    fn verify_regions(self, ir: &Ir) -> Result {
        verify_generator(ir, *self)
    }
}

/// Checks that the region of `op`, if it has one, goes from indices to an element of its result.
pub(crate) fn verify_generator(ir: &Ir, op: Op) -> Result {
    let Some(body) = op.regions(ir).first().and_then(|body| body.entry(ir)) else { return Ok(()) };
    let result = op.result(ir, 0);
    let indices = vec![Type::INDEX; shape_of(ir, result).len()];
    op.expect_types(ir, body.arguments(ir), &indices, |given, wanted| {
        format!("has a body that takes {given}, but the indices of an element are {wanted}")
    })?;
    let yielded = body.last_op(ir).map_or(&[][..], |end| end.operands(ir));
    op.expect_types(ir, yielded, &[element_of(ir, result)], |given, wanted| {
        format!("has a body that yields {given}, but its elements are {wanted}")
    })
}

/// Gives the element that the body of a `tensor.generate` or `tensor.pad` has computed.
///
/// ```mlir
/// %same = tensor.generate {
/// ^bb0(%i: index):
///   tensor.yield %i : index
/// } : tensor<4xindex>
/// ```
#[op(
    dialect(Tensor),
    name = "yield",
    format = "$value attr-dict `:` type($value)",
    parent(GenerateOp, PadOp),
    impls(Pure, ReturnLike)
)]
pub struct YieldOp {
    value: Operand,
}
