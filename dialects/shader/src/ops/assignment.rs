//! The ops that change variables.

use xrcf_core::op_class;
use xrcf_core::prelude::*;

use super::VariableOp;
use crate::Shader;
use crate::calc::{Formula, matrix};
use crate::constraints::{
    AnyValue, Floats, Like, RefToNumbers, Target, Writable, broadcast, can_shift, product,
};
use crate::types::{Basic, Element, RefType, Shape, glsl_name, same_type, value_type};

/// Assignments, increments and `modf`.
#[op_group(
    dialect(Shader),
    ops(InitializeOp, AssignOp, CompoundAssignOp, IncrementOp, DecrementOp, ModfOp)
)]
pub(crate) struct AssignmentOps;

/// Gives a local variable its first value. This is the only way to write a constant one.
///
/// ```mlir
/// %limit = shader.variable "limit" : !shader.ref<!shader.scalar<int, highp>, constant>
/// shader.initialize %limit, %n : !shader.ref<!shader.scalar<int, highp>, constant>, !shader.scalar<int>
/// ```
#[op(
    dialect(Shader),
    name = "initialize",
    format = "$target `,` $value attr-dict `:` qualified(type($target)) `,` type($value)"
)]
pub struct InitializeOp<R: RefType> {
    #[operand(effects(Write))]
    target: Operand<R>,
    value: Operand<Like<Target<R>>>,
}

impl Verify for InitializeOp {
    fn verify(self, ir: &Ir) -> Result {
        match self.target(ir).defined_by::<VariableOp>(ir) {
            Some(_) => Ok(()),
            None => Err(self.error(ir, "applies only to the result of a 'shader.variable'")),
        }
    }
}

/// `target = value`. The result is the new value.
///
/// ```mlir
/// %new = shader.assign %sum, %x : !shader.ref<!shader.scalar<float, highp>, inout>, !shader.scalar<float>
/// ```
#[op(
    dialect(Shader),
    name = "assign",
    format = "$target `,` $value attr-dict `:` type($target) `,` type($value)"
)]
pub struct AssignOp<R: Writable> {
    #[operand(effects(Write))]
    target: Operand<R>,
    value: Operand<Like<Target<R>>>,
    result: OpResult<Target<R>>,
}

/// The operation in a compound assignment. Each means what the op of the same name does.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[non_exhaustive]
pub enum Arithmetic {
    /// `+=`.
    Add,
    /// `-=`.
    Sub,
    /// `*=` on two scalars or two vectors.
    Mul,
    /// `*=` on a vector and a scalar.
    VectorTimesScalar,
    /// `*=` on a vector and a matrix.
    VectorTimesMatrix,
    /// `*=` on a matrix and a scalar.
    MatrixTimesScalar,
    /// `*=` on two matrices.
    MatrixTimesMatrix,
    /// `/=`.
    Div,
    /// `%=`.
    Rem,
    /// `<<=`.
    ShiftLeft,
    /// `>>=`.
    ShiftRight,
    /// `&=`.
    BitAnd,
    /// `^=`.
    BitXor,
    /// `|=`.
    BitOr,
}

impl Arithmetic {
    /// The kind of `*=` that goes with these shapes.
    pub fn product_of(target: Shape, value: Shape) -> Self {
        match (target, value) {
            (Shape::Vector(_), Shape::Scalar) => Self::VectorTimesScalar,
            (Shape::Vector(_), Shape::Matrix { .. }) => Self::VectorTimesMatrix,
            (Shape::Matrix { .. }, Shape::Scalar) => Self::MatrixTimesScalar,
            (Shape::Matrix { .. }, _) => Self::MatrixTimesMatrix,
            _ => Self::Mul,
        }
    }

    /// Whether the plain operation on these types is valid and yields the first.
    pub(crate) fn keeps_type(self, cx: &Context, target: Type, value: Type) -> bool {
        let Some((lhs, rhs)) = Basic::of(cx, target).zip(Basic::of(cx, value)) else {
            return false;
        };
        let is_chosen = Self::product_of(lhs.shape, rhs.shape) == self;
        let result = match self {
            _ if lhs.element == Element::Bool => None,
            Self::ShiftLeft | Self::ShiftRight => can_shift(cx, target, value).then_some(target),
            Self::Add | Self::Sub | Self::Div => broadcast(cx, target, value),
            Self::Rem | Self::BitAnd | Self::BitXor | Self::BitOr => {
                broadcast(cx, target, value).filter(|_| lhs.element.is_integer())
            }
            Self::Mul | Self::VectorTimesScalar | Self::MatrixTimesScalar => {
                broadcast(cx, target, value).filter(|_| is_chosen)
            }
            Self::VectorTimesMatrix | Self::MatrixTimesMatrix => {
                product(cx, target, value).filter(|_| is_chosen)
            }
        };
        result.is_some_and(|result| same_type(cx, result, target))
    }

    pub(crate) fn formula(self) -> Formula {
        match self {
            Self::Add => |i| i.each(|[x, y]| x + y),
            Self::Sub => |i| i.each(|[x, y]| x - y),
            Self::Mul | Self::VectorTimesScalar | Self::MatrixTimesScalar => {
                |i| i.each(|[x, y]| x * y)
            }
            Self::VectorTimesMatrix | Self::MatrixTimesMatrix => matrix::product,
            Self::Div => |i| i.each(|[x, y]| x / y),
            Self::Rem => |i| i.each(|[x, y]| x % y),
            Self::ShiftLeft => |i| i.each(|[x, y]| x << y),
            Self::ShiftRight => |i| i.each(|[x, y]| x >> y),
            Self::BitAnd => |i| i.each(|[x, y]| x & y),
            Self::BitXor => |i| i.each(|[x, y]| x ^ y),
            Self::BitOr => |i| i.each(|[x, y]| x | y),
        }
    }
}

/// `target += value` and its kin. The plain operation has to yield the target's type. The result
/// is the new value.
///
/// ```mlir
/// %new = shader.compound_assign vector_times_matrix %v, %m : !shader.ref<!shader.vector<2 x float>, inout>, !shader.matrix<2 x 2>
/// ```
#[op(
    dialect(Shader),
    name = "compound_assign",
    format = "$operation $target `,` $value attr-dict `:` type($target) `,` type($value)"
)]
pub struct CompoundAssignOp<R: Writable> {
    operation: Attr<Arithmetic>,
    #[operand(effects(Read, Write))]
    target: Operand<R>,
    value: Operand<AnyValue>,
    result: OpResult<Target<R>>,
}

impl Verify for CompoundAssignOp {
    fn verify(self, ir: &Ir) -> Result {
        let (target, value) = (value_type(ir, self.target(ir).ty(ir)), self.value(ir).ty(ir));
        if self.operation(ir).keeps_type(ir, target, value) {
            return Ok(());
        }
        let (target, value) = (glsl_name(ir, target), glsl_name(ir, value));
        Err(self.error(
            ir,
            format_args!("operation on `{target}` and `{value}` does not yield `{target}`"),
        ))
    }
}

/// Which side of its operand `++` or `--` stands on.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
pub enum Fixity {
    /// Before it: the result is the new value.
    Pre,
    /// After it: the result is the old value.
    Post,
}

/// Ops that change a variable by one.
#[op_class(
    dialect(Shader),
    format = "$fixity $target attr-dict `:` type($target)",
    example = "%old = shader.{name} post %i : !shader.ref<!shader.scalar<int>, inout>"
)]
struct Increment<R: Writable + RefToNumbers> {
    fixity: Attr<Fixity>,
    #[operand(effects(Read, Write))]
    target: Operand<R>,
    result: OpResult<Target<R>>,
}

/// `++`: adds 1 to each component.
#[op(class(Increment), name = "increment")]
pub struct IncrementOp;

/// `--`: subtracts 1 from each component.
#[op(class(Increment), name = "decrement")]
pub struct DecrementOp;

/// `modf(x, target)`: stores the whole part of each component, and gives the fraction.
///
/// ```mlir
/// %fraction = shader.modf %x, %whole : !shader.scalar<float>, !shader.ref<!shader.scalar<float>, inout>
/// ```
#[op(
    dialect(Shader),
    name = "modf",
    format = "$x `,` $target attr-dict `:` type($x) `,` type($target)"
)]
pub struct ModfOp<X: Floats + Like<Target<R>>, R: Writable> {
    x: Operand<X>,
    #[operand(effects(Write))]
    target: Operand<R>,
    result: OpResult<X>,
}
