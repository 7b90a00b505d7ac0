//! Arithmetic across the elements of a vector.

use xrcf_arith::FastMathFlags;
use xrcf_core::define::AttrDict;
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

use crate::shape::{AnyVector, Rows, dims, expect_type, vector_of, vector_or_scalar};
use crate::{CombiningKind, Maskable, Vector};

#[op_group(dialect(Vector), ops(FmaOp, ReductionOp, MultiReductionOp, OuterProductOp, ScanOp))]
pub(crate) struct ArithmeticOps;

/// `lhs * rhs + acc` for each element, rounded once.
///
/// ```mlir
/// %next = vector.fma %a, %b, %sum : vector<8xf32>
/// ```
#[op(
    dialect(Vector),
    name = "fma",
    format = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
    impls(Pure, Elementwise)
)]
pub struct FmaOp<T: VectorOf<AnyFloat>> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    acc: Operand<T>,
    result: OpResult<T>,
}

#[constraint("a vector of at most one dimension", within(VectorType))]
fn Row(cx: &Context, ty: Type) -> bool {
    ty.get::<VectorType>(cx).is_some_and(|vector| vector.shape.len() <= 1)
}

/// Combines the elements of a vector of at most one dimension: `acc` first, and then in order,
/// unless `reassoc` allows any.
///
/// ```mlir
/// %total = vector.reduction <add>, %terms, %start : vector<8xf32> into f32
/// ```
#[op(
    dialect(Vector),
    name = "reduction",
    format = "$kind `,` $source (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict
              `:` type($source) `into` type($dest)",
    impls(Pure, Maskable)
)]
pub struct ReductionOp<T: Row, E: ElementOf<T>> {
    kind: Attr<CombiningKind>,
    source: Operand<T>,
    acc: Option<Operand<E>>,
    #[attr(default)]
    fastmath: Attr<FastMathFlags>,
    dest: OpResult<E>,
}

impl ReductionOp {
    /// Inserts the op that combines `acc` and the elements of `source`.
    pub fn of(
        b: &mut Builder<'_>,
        kind: CombiningKind,
        source: Value,
        acc: Option<Value>,
    ) -> Value {
        let element = source.ty(b).element_or_self(b);
        Self::build().kind(kind).source(source).acc(acc).dest(element).create(b)
    }
}

impl Verify for ReductionOp {
    fn verify(self, ir: &Ir) -> Result {
        self.kind(ir).verify(ir, *self, self.dest(ir).ty(ir))
    }
}

/// Combines the elements along some dimensions, `acc` first and then in row-major order. The result
/// has the other dimensions, or is a scalar.
///
/// ```mlir
/// %sums = vector.multi_reduction <add>, %matrix, %start [1] : vector<4x8xf32> to vector<4xf32>
/// ```
#[op(
    dialect(Vector),
    name = "multi_reduction",
    format = "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)",
    impls(Pure, Maskable)
)]
pub struct MultiReductionOp<T> {
    kind: Attr<CombiningKind>,
    source: Operand<Rows>,
    acc: Operand<T>,
    reduction_dims: Attr<DenseArray<i64>>,
    dest: OpResult<T>,
}

impl Verify for MultiReductionOp {
    fn verify(self, ir: &Ir) -> Result {
        let source = self.source(ir).ty(ir);
        let mut kept: Vec<_> = dims(ir, source).into_iter().map(Some).collect();
        for dim in self.reduction_dims(ir) {
            let place = usize::try_from(dim).ok().and_then(|dim| kept.get_mut(dim));
            ensure!(
                place.map(Option::take).is_some(),
                self,
                ir,
                "has no dimension {dim} to reduce"
            );
        }
        let expected =
            vector_or_scalar(ir, &kept.into_iter().flatten().collect::<Vec<_>>(), source);
        expect_type(ir, *self, "dest", self.dest(ir).ty(ir), expected)?;
        self.kind(ir).verify(ir, *self, source)
    }
}

#[constraint("a vector with the dimensions of {lhs} and then those of {rhs}")]
fn Outer(cx: &Context, lhs: Type, rhs: Type) -> Option<Type> {
    let dims = [dims(cx, lhs), dims(cx, rhs)].concat();
    lhs.is::<VectorType>(cx).then(|| vector_of(cx, &dims, lhs))
}

/// Multiplies each element of `lhs` by `rhs`, a vector or a scalar, and combines that with `acc`. A
/// sum of floats is rounded once, as in `vector.fma`.
///
/// ```mlir
/// %table = vector.outerproduct %column, %row : vector<4xf32>, vector<8xf32>
/// %next = vector.outerproduct %column, %row, %table : vector<4xf32>, vector<8xf32>
/// ```
#[op(
    dialect(Vector),
    name = "outerproduct",
    format = "$lhs `,` $rhs (`,` $acc^)? `` custom<KindIfUsed>(attr-dict) `:` type($lhs) `,` type($rhs)",
    impls(Pure, Maskable)
)]
pub struct OuterProductOp<
    L: AnyVector + OfRank<1>,
    R: SameElement<L> + AnyOf<(ElementOf<L>, AllOf<(AnyVector, OfRank<1>)>)>,
> {
    lhs: Operand<L>,
    rhs: Operand<R>,
    acc: Option<Operand<Outer<L, R>>>,
    #[attr(default)]
    kind: Attr<CombiningKind>,
    result: OpResult<Outer<L, R>>,
}

/// The attributes, with even the default kind if there is something to combine.
struct KindIfUsed;

impl Directive for KindIfUsed {
    const FIRST: Tokens = Tokens::kind(TokenKind::LBrace);
    const OPTIONAL: bool = true;
}

impl KindIfUsed {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.attr_dict(state)
    }

    fn print(printer: &mut OpPrinter<'_>, attrs: AttrDict) {
        match attrs.op().operands(printer.ir()).len() {
            3 => attrs.print_with_default(printer, "kind"),
            _ => attrs.print(printer),
        }
    }
}

impl Verify for OuterProductOp {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.result(ir).ty(ir);
        let is_lopsided = matches!(dims(ir, ty)[..], [(_, true), (_, false)]);
        ensure!(!is_lopsided, self, ir, "`lhs` can be scalable only if `rhs` is");
        self.kind(ir).verify(ir, *self, ty)
    }
}

/// The running totals along a dimension, and the last of them. An inclusive scan starts from the
/// first element. An exclusive one starts from `initial_value`, and lags one element behind.
///
/// ```mlir
/// %running, %last = vector.scan <add>, %matrix, %start {inclusive = false, reduction_dim = 1}
///   : vector<4x8xi32>, vector<4xi32>
/// ```
#[op(
    dialect(Vector),
    name = "scan",
    format = "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)",
    impls(Pure)
)]
pub struct ScanOp<T: Rows, U: AnyVector> {
    kind: Attr<CombiningKind>,
    source: Operand<T>,
    initial_value: Operand<U>,
    reduction_dim: Attr<i64, NonNegative>,
    inclusive: Attr<bool>,
    dest: OpResult<T>,
    accumulated_value: OpResult<U>,
}

impl Verify for ScanOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, dim) = (self.source(ir).ty(ir), self.reduction_dim(ir) as usize);
        let mut kept = dims(ir, source);
        ensure!(dim < kept.len(), self, ir, "has no dimension {dim} to scan");
        kept.remove(dim);
        let initial = self.initial_value(ir).ty(ir);
        expect_type(ir, *self, "initial_value", initial, vector_of(ir, &kept, source))?;
        self.kind(ir).verify(ir, *self, source)
    }
}
