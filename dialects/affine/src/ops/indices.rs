//! The ops that compute indices.

use xrcf_core::affine::{AffineMap, AffineOperator};
use xrcf_core::interfaces::{DirectOperands, InferRange, Repair};
use xrcf_core::ir::AsBuilder;
use xrcf_core::num::IntRange;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{DynamicIndexListInParens, Mixed};
use xrcf_core::{for_ops, op_class};

use super::expect_operands;
use crate::Affine;
use crate::syntax::{Disjoint, HasInputs, Inputs};
use crate::validity::Scope;

/// The ops that compute indices.
#[op_group(dialect(Affine), ops(ApplyOp, MinOp, MaxOp, DelinearizeIndexOp, LinearizeIndexOp))]
pub(crate) struct IndexOps;

#[op_class(
    dialect(Affine),
    format = "$map `` custom<Inputs<false>>($map_operands, ref($map)) attr-dict",
    impls(NoEffects, ConditionallySpeculatable, InferRange, DirectOperands)
)]
struct OfMap {
    map: Attr<AffineMap>,
    /// The dimensions, and then the symbols.
    map_operands: Vec<Operand<Index>>,
    result: OpResult<Index>,
}

/// The only result of a map.
///
/// ```mlir
/// %tile = affine.apply affine_map<(i)[start] -> ((i - start) floordiv 8)>(%i)[%start]
/// ```
#[op(
    class(OfMap),
    name = "apply",
    format = "$map `` custom<Inputs<true>>($map_operands, ref($map)) attr-dict",
    impls(FunctionBound, Repair)
)]
pub struct ApplyOp;

impl Verify for ApplyOp {
    fn verify(self, ir: &Ir) -> Result {
        let (map, operands) = (self.map(ir), self.map_operands(ir));
        expect_operands(ir, *self, map, operands)?;
        ensure!(map.results().len() == 1, self, ir, "needs a map with one result");
        ensure!(
            !self.misuses_symbol(ir, Scope::verifying(ir, *self)),
            self,
            ir,
            "uses a dimension as a symbol"
        );
        Ok(())
    }
}

impl Repair for ApplyOp {
    fn repair(self, builder: &mut Builder<'_>) {
        if expect_operands(builder, *self, self.map(builder), self.map_operands(builder)).is_ok() {
            self.restore_symbols(builder);
        }
    }
}

impl ApplyOp {
    fn misuses_symbol(self, ir: &Ir, mut scope: Scope<'_>) -> bool {
        let mut symbols = self.map_operands(ir).iter().skip(self.map(ir).inputs().0);
        symbols.any(|it| scope.is_symbol(*it) == Some(false) && scope.is_dim(*it) == Some(true))
    }

    /// Builds it anew if a dimension, such as the counter of a loop, has come to stand for a symbol.
    pub(crate) fn restore_symbols(self, builder: &mut Builder<'_>) -> Option<()> {
        let scope = Scope::around(builder, self.parent_region(builder));
        self.misuses_symbol(builder, scope).then_some(())?;
        let applied = crate::canonical::OneMap::get(self, builder);
        let builder = &mut Builder::before(builder, *self);
        let applied = applied.composed(builder);
        let value = crate::build::apply_or_expand(builder, applied);
        builder.replace_op(*self, &[value]);
        Some(())
    }
}

/// The least of the results of a map.
///
/// ```mlir
/// %size = affine.min affine_map<(i)[length] -> (8, length - i)>(%i)[%length]
/// ```
#[op(class(OfMap), name = "min")]
pub struct MinOp;

/// The greatest of the results of a map.
///
/// ```mlir
/// %start = affine.max affine_map<(i) -> (0, i - 2)>(%i)
/// ```
#[op(class(OfMap), name = "max")]
pub struct MaxOp;

#[for_ops(MinOp, MaxOp)]
impl Verify for _ {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            !self.map(ir).results().is_empty(),
            self,
            ir,
            "needs a map with at least one result"
        );
        expect_operands(ir, *self, self.map(ir), self.map_operands(ir))
    }
}

/// Whether `map` divides only by positive numbers, and so has a value everywhere.
fn is_total(map: &AffineMap) -> bool {
    let is_safe = |operator, (left, _): (bool, _), (right, divisor): (bool, Option<i64>)| {
        let divides = !matches!(operator, AffineOperator::Add | AffineOperator::Mul);
        (left && right && (!divides || divisor > Some(0)), None)
    };
    map.results().iter().all(|result| result.reduce(|leaf| (true, leaf.as_constant()), is_safe).0)
}

#[for_ops(ApplyOp, MinOp, MaxOp)]
impl ConditionallySpeculatable for _ {
    fn can_speculate(self, ir: &Ir) -> bool {
        is_total(self.map(ir))
    }
}

#[for_ops(ApplyOp, MinOp, MaxOp)]
impl InferRange for _ {
    fn infer_range(
        self,
        ir: &Ir,
        _: Value,
        range_of: &dyn Fn(Value) -> IntRange,
    ) -> Option<IntRange> {
        let (dims, symbols) = self.map_operands(ir).split_at(self.map(ir).inputs().0);
        let ranges = self.map(ir).results().iter().map(|result| {
            let bounds = result.bounds(|variable| {
                let range = range_of(*variable.select(dims, symbols)?);
                range.smin().to_i64().zip(range.smax().to_i64())
            });
            bounds.map_or(IntRange::full(64), |(min, max)| {
                IntRange::signed(Int::new(64, min), Int::new(64, max))
            })
        });
        ranges.reduce(|a, b| if self.is::<MinOp>(ir) { a.min(&b, true) } else { a.max(&b, true) })
    }
}

/// Splits an index into its digits in a mixed basis, the last digit changing fastest.
///
/// The basis has one size for each digit, or lacks the first. That one only promises a bound: the
/// first digit takes all that the others leave, also if it is negative.
///
/// ```mlir
/// %digits:3 = affine.delinearize_index %position into (4, %height, 16) : index, index, index
/// ```
#[op(
    dialect(Affine),
    name = "delinearize_index",
    format = "$linear_index `into` custom<DynamicIndexListInParens>($dynamic_basis, $static_basis)
              attr-dict `:` type($multi_index)",
    impls(NoEffects, ConditionallySpeculatable, InferRange, DirectOperands)
)]
pub struct DelinearizeIndexOp {
    linear_index: Operand<Index>,
    dynamic_basis: Vec<Operand<Index>>,
    static_basis: Attr<DenseArray<i64>>,
    multi_index: Vec<OpResult<Index>>,
}

impl DelinearizeIndexOp {
    /// Inserts the op, and returns its `count` digits. `basis` has that many sizes, or one less.
    pub fn of<'ir>(
        builder: &mut impl AsBuilder<'ir>,
        index: Value,
        basis: &[Mixed],
        count: usize,
    ) -> Vec<Value> {
        let (builder, (values, numbers)) = (builder.as_builder(), Mixed::split(basis));
        let op = Self::build().linear_index(index).dynamic_basis(values).static_basis(numbers);
        op.multi_index(vec![Type::INDEX; count]).insert(builder).multi_index(builder).to_vec()
    }
}

impl ConditionallySpeculatable for DelinearizeIndexOp {
    fn can_speculate(self, ir: &Ir) -> bool {
        self.inner_basis(ir).iter().all(|size| size.constant(ir) > Some(0))
    }
}

impl InferRange for DelinearizeIndexOp {
    fn infer_range(self, ir: &Ir, digit: Value, _: &dyn Fn(Value) -> IntRange) -> Option<IntRange> {
        let size = self.inner_basis(ir)[digit.index(ir).checked_sub(1)?]
            .constant(ir)
            .filter(|it| *it > 0)?;
        Some(IntRange::signed(Int::zero(64), Int::new(64, size - 1)))
    }
}

/// Joins digits in a mixed basis into one index: the opposite of `affine.delinearize_index`.
/// `disjoint` promises that each digit is below its size, and that only the first can be negative.
///
/// ```mlir
/// %position = affine.linearize_index disjoint [%plane, %row, %column] by (4, %height, 16) : index
/// ```
#[op(
    dialect(Affine),
    name = "linearize_index",
    format = "`` custom<Disjoint>($disjoint) ` ` `[` $multi_index `]`
              `by` custom<DynamicIndexListInParens>($dynamic_basis, $static_basis) attr-dict `:` type($linear_index)",
    impls(Pure, DirectOperands)
)]
pub struct LinearizeIndexOp {
    multi_index: Vec<Operand<Index>>,
    dynamic_basis: Vec<Operand<Index>>,
    static_basis: Attr<DenseArray<i64>>,
    #[attr(default = false)]
    disjoint: Attr<Disjoint>,
    linear_index: OpResult<Index>,
}

impl LinearizeIndexOp {
    /// Inserts the op, and returns its result. `basis` has a size for each digit, or lacks the first.
    pub fn of<'ir>(
        builder: &mut impl AsBuilder<'ir>,
        digits: &[Value],
        basis: &[Mixed],
        disjoint: bool,
    ) -> Value {
        let (builder, (values, numbers)) = (builder.as_builder(), Mixed::split(basis));
        let op = Self::build().multi_index(digits).dynamic_basis(values).static_basis(numbers);
        op.disjoint(disjoint).insert(builder).linear_index(builder)
    }
}

#[for_ops(DelinearizeIndexOp, LinearizeIndexOp)]
impl _ {
    /// The basis as it is written.
    pub fn basis(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.dynamic_basis(ir), &self.static_basis(ir))
    }

    /// The size of each digit. The first may have none.
    pub fn digit_sizes(self, ir: &Ir) -> Vec<Option<Mixed>> {
        let basis = self.basis(ir);
        let missing = self.multi_index(ir).len() - basis.len();
        std::iter::repeat_n(None, missing).chain(basis.into_iter().map(Some)).collect()
    }

    /// The size of each digit but the first.
    pub fn inner_basis(self, ir: &Ir) -> Vec<Mixed> {
        self.digit_sizes(ir).into_iter().skip(1).flatten().collect()
    }

    fn verify_basis(self, ir: &Ir) -> Result {
        let (basis, digits) = (self.static_basis(ir), self.multi_index(ir).len());
        let fits = digits > 0 && [digits, digits - 1].contains(&basis.len());
        ensure!(
            fits,
            self,
            ir,
            "has {digits} digits and {} sizes, but needs a size for each digit, or each but the first",
            basis.len()
        );
        Mixed::verify(ir, *self, "basis", self.dynamic_basis(ir), &basis)
    }
}

impl Verify for DelinearizeIndexOp {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_basis(ir)?;
        let is_empty = self.basis(ir).iter().any(|size| matches!(size, Mixed::Static(..=0)));
        ensure!(!is_empty, self, ir, "has a size in its basis that is not positive");
        Ok(())
    }
}

impl Verify for LinearizeIndexOp {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_basis(ir)
    }
}
