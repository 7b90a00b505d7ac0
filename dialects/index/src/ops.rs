//! The ops.

use xrcf_core::interfaces::InferRange;
use xrcf_core::prelude::*;
use xrcf_core::{for_ops, op_class};

use crate::IndexDialect;

/// A number.
///
/// ```mlir
/// %page = index.constant 4096
/// ```
#[op(
    dialect(IndexDialect),
    name = "constant",
    format = "attr-dict $value",
    impls(Pure, ConstantLike)
)]
pub struct ConstantOp {
    value: Attr<Index>,
    result: OpResult<Index>,
}

impl NameResults for ConstantOp {
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        hints.set(self.result(ir), &format!("idx{}", self.value(ir)));
    }
}

/// `true` or `false`: what a comparison folds to.
///
/// ```mlir
/// %always = index.bool.constant true
/// ```
#[op(
    dialect(IndexDialect),
    name = "bool.constant",
    format = "attr-dict $value",
    impls(Pure, ConstantLike)
)]
pub struct BoolConstantOp {
    value: Attr<bool>,
    result: OpResult<I1>,
}

impl NameResults for BoolConstantOp {
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        hints.set(self.result(ir), if self.value(ir) { "true" } else { "false" });
    }
}

impl MaterializeConstant for IndexDialect {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        match (ty, value.as_int(builder).filter(|_| value.ty(builder) == Some(ty))) {
            (Type::I1, Some(bit)) => Some(BoolConstantOp::create(builder, !bit.is_zero())),
            (Type::INDEX, Some(number)) => Some(ConstantOp::create(builder, number.to_i64()?)),
            _ => xrcf_arith::Arith::materialize(builder, value, ty),
        }
    }
}

/// The number of bits in an `index`.
///
/// ```mlir
/// %bits = index.sizeof
/// ```
#[op(dialect(IndexDialect), name = "sizeof", format = "attr-dict", impls(Pure, InferRange))]
pub struct SizeOfOp {
    result: OpResult<Index>,
}

#[op_class(
    dialect(IndexDialect),
    format = "$lhs `,` $rhs attr-dict",
    impls(InferRange),
    example = "%z = index.{name} %x, %y"
)]
struct Binary {
    lhs: Operand<Index>,
    rhs: Operand<Index>,
    result: OpResult<Index>,
}

/// The ops on two indices.
#[op_group(
    dialect(IndexDialect),
    ops(
        AddOp,
        SubOp,
        MulOp,
        DivSOp,
        DivUOp,
        CeilDivSOp,
        CeilDivUOp,
        FloorDivSOp,
        RemSOp,
        RemUOp,
        MaxSOp,
        MaxUOp,
        MinSOp,
        MinUOp,
        ShlOp,
        ShrSOp,
        ShrUOp,
        AndOp,
        OrOp,
        XOrOp
    )
)]
pub(crate) struct BinaryOps;

/// The sum, which wraps on overflow.
#[op(class(Binary), name = "add", impls(Pure, Commutative))]
pub struct AddOp;

/// The difference, which wraps on overflow.
#[op(class(Binary), name = "sub", impls(Pure))]
pub struct SubOp;

/// The product, which wraps on overflow.
#[op(class(Binary), name = "mul", impls(Pure, Commutative))]
pub struct MulOp;

/// The signed quotient, rounded towards zero. Overflow and a divisor of zero are undefined.
#[op(class(Binary), name = "divs", impls(NoEffects))]
pub struct DivSOp;

/// The unsigned quotient, rounded down. A divisor of zero is undefined.
#[op(class(Binary), name = "divu", impls(NoEffects))]
pub struct DivUOp;

/// The signed quotient, rounded up. Overflow and a divisor of zero are undefined.
#[op(class(Binary), name = "ceildivs", impls(NoEffects))]
pub struct CeilDivSOp;

/// The unsigned quotient, rounded up. A divisor of zero is undefined.
#[op(class(Binary), name = "ceildivu", impls(NoEffects))]
pub struct CeilDivUOp;

/// The signed quotient, rounded down. Overflow and a divisor of zero are undefined.
#[op(class(Binary), name = "floordivs", impls(NoEffects))]
pub struct FloorDivSOp;

/// The signed remainder, which has the sign of `lhs`. A divisor of zero is undefined.
#[op(class(Binary), name = "rems", impls(NoEffects))]
pub struct RemSOp;

/// The unsigned remainder. A divisor of zero is undefined.
#[op(class(Binary), name = "remu", impls(NoEffects))]
pub struct RemUOp;

/// The greater of two signed numbers.
#[op(class(Binary), name = "maxs", impls(Pure, Commutative))]
pub struct MaxSOp;

/// The greater of two unsigned numbers.
#[op(class(Binary), name = "maxu", impls(Pure, Commutative))]
pub struct MaxUOp;

/// The lesser of two signed numbers.
#[op(class(Binary), name = "mins", impls(Pure, Commutative))]
pub struct MinSOp;

/// The lesser of two unsigned numbers.
#[op(class(Binary), name = "minu", impls(Pure, Commutative))]
pub struct MinUOp;

/// Shifts `lhs` left by `rhs` bits. A shift by the width or more gives poison.
#[op(class(Binary), name = "shl", impls(Pure))]
pub struct ShlOp;

/// Shifts `lhs` right by `rhs` bits, and copies its sign. A shift by the width or more gives poison.
#[op(class(Binary), name = "shrs", impls(Pure))]
pub struct ShrSOp;

/// Shifts `lhs` right by `rhs` bits, and fills with zeros. A shift by the width or more gives poison.
#[op(class(Binary), name = "shru", impls(Pure))]
pub struct ShrUOp;

/// The bits that both have.
#[op(class(Binary), name = "and", impls(Pure, Commutative))]
pub struct AndOp;

/// The bits that either has.
#[op(class(Binary), name = "or", impls(Pure, Commutative))]
pub struct OrOp;

/// The bits that just one has.
#[op(class(Binary), name = "xor", impls(Pure, Commutative))]
pub struct XOrOp;

/// What `index.cmp` asks of two indices.
///
/// ```mlir
/// #index<cmp_predicate ult>
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(dialect(IndexDialect), name = "cmp_predicate", format = "$value")]
pub enum CmpPredicate {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less, as signed numbers.
    Slt,
    /// Less or equal, as signed numbers.
    Sle,
    /// Greater, as signed numbers.
    Sgt,
    /// Greater or equal, as signed numbers.
    Sge,
    /// Less, as unsigned numbers.
    Ult,
    /// Less or equal, as unsigned numbers.
    Ule,
    /// Greater, as unsigned numbers.
    Ugt,
    /// Greater or equal, as unsigned numbers.
    Uge,
}

/// Compares two indices.
///
/// ```mlir
/// %in_bounds = index.cmp ult(%position, %length)
/// ```
#[op(
    dialect(IndexDialect),
    name = "cmp",
    format = "`` $pred `(` $lhs `,` $rhs `)` attr-dict",
    impls(Pure, InferRange)
)]
pub struct CmpOp {
    pred: Attr<CmpPredicate>,
    lhs: Operand<Index>,
    rhs: Operand<Index>,
    result: OpResult<I1>,
}

#[op_class(
    dialect(IndexDialect),
    format = "$input attr-dict `:` type($input) `to` type($output)",
    impls(Pure, InferRange),
    example = "%position = index.{name} %number : i32 to index"
)]
struct Cast {
    input: Operand<AnyOf<(AnyInteger, Index)>>,
    output: OpResult<AnyOf<(AnyInteger, Index)>>,
}

/// Converts between `index` and an integer type. It truncates, or extends with the sign.
#[op(class(Cast), name = "casts")]
pub struct CastSOp;

/// Converts between `index` and an integer type. It truncates, or extends with zeros.
#[op(class(Cast), name = "castu")]
pub struct CastUOp;

#[for_ops(CastSOp, CastUOp)]
impl Verify for _ {
    fn verify(self, ir: &Ir) -> Result {
        let [from, to] = [self.input(ir), self.output(ir)].map(|value| value.ty(ir).is_index());
        ensure!(from != to, self, ir, "needs `index` on exactly one side");
        Ok(())
    }
}
