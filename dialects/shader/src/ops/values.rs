//! Constants, constructors, and the other ops on values that are not plain computations.

use xrcf_core::prelude::*;
use xrcf_core::print::NameHints;
use xrcf_core::{for_ops, op_class};

use super::family::{Computation, formula, scalars_of};
use crate::calc::construct::construct;
use crate::constraints::{AnyValue, Floats, Like};
use crate::types::{ArrayType, Basic, BlockType, Shape, glsl_name, members, same_type};
use crate::{Components, Shader};

/// Constants, constructors, derivatives and the comma.
#[op_group(
    dialect(Shader),
    ops(ConstantOp, UndefinedOp, ConstructOp, PrecisionOp, CommaOp, DfdxOp, DfdyOp, FwidthOp)
)]
pub(crate) struct ValueOps;

/// A constant of any type, as the flat list of its components.
///
/// ```mlir
/// %half = shader.constant <0.5> : !shader.scalar<float>
/// %masks = shader.constant <255u, 65280u> : !shader.vector<2 x uint>
/// ```
#[op(
    dialect(Shader),
    name = "constant",
    format = "$value attr-dict `:` type($result)",
    impls(Pure, ConstantLike)
)]
pub struct ConstantOp {
    value: Attr<Components>,
    result: OpResult<AnyValue>,
}

pub(super) fn verify_components(ir: &Ir, op: Op, value: &Components, ty: Type) -> Result {
    if value.fit(ir, ty) {
        return Ok(());
    }
    let ty = glsl_name(ir, ty);
    Err(op
        .error(ir, format_args!("needs one scalar of the right kind for each component of `{ty}`")))
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_components(ir, *self, self.value(ir), self.result(ir).ty(ir))
    }
}

/// A value that nothing depends on: a placeholder for what has yet to be built, or the result of
/// a function that ends without `return`.
///
/// ```mlir
/// %nothing = shader.undefined : !shader.scalar<int>
/// ```
#[op(dialect(Shader), name = "undefined", format = "attr-dict `:` type($result)", impls(Pure))]
pub struct UndefinedOp {
    result: OpResult<AnyValue>,
}

/// The constructor of any type.
///
/// A scalar, a vector or a matrix takes the components of the arguments in column order, and
/// converts them. A lone scalar fills a vector, or the diagonal of a matrix. A lone matrix is
/// cropped, or padded from the identity. An array or a struct takes one argument for each part.
///
/// ```mlir
/// %point = shader.construct(%xy, %z) : (!shader.vector<2 x float>, !shader.scalar<int>) -> !shader.vector<3 x float>
/// ```
#[op(
    dialect(Shader),
    name = "construct",
    format = "`(` $arguments `)` attr-dict `:` functional-type($arguments, $result)",
    impls(Pure, Computation)
)]
pub struct ConstructOp {
    arguments: Vec<Operand<AnyValue>>,
    result: OpResult<AnyValue>,
}
formula!(ConstructOp => construct);

impl Verify for ConstructOp {
    fn verify(self, ir: &Ir) -> Result {
        let arguments: Vec<_> = self.operand_types(ir).collect();
        check_constructor(ir, self.result(ir).ty(ir), &arguments).map_err(|why| self.error(ir, why))
    }
}

/// Says why `ty` cannot be constructed from these arguments, if it cannot.
pub(crate) fn check_constructor(cx: &Context, ty: Type, arguments: &[Type]) -> Result<(), String> {
    let checked = match Basic::of(cx, ty) {
        Some(basic) => check_basic_constructor(cx, basic, arguments),
        None if ty.is::<BlockType>(cx) => Err("it is a block".to_owned()),
        None => check_aggregate_constructor(cx, ty, arguments),
    };
    checked.map_err(|why| format!("cannot construct `{}`: {why}", glsl_name(cx, ty)))
}

fn check_aggregate_constructor(cx: &Context, ty: Type, arguments: &[Type]) -> Result<(), String> {
    let parts: Vec<_> = match ty.get::<ArrayType>(cx) {
        Some(array) => vec![array.element; array.size as usize],
        None => members(cx, ty).into_iter().flatten().map(|member| member.ty).collect(),
    };
    if parts.len() != arguments.len() {
        return Err(format!("it has {} parts, not {}", parts.len(), arguments.len()));
    }
    match (1..).zip(parts.into_iter().zip(arguments)).find(|(_, (a, b))| !same_type(cx, *a, **b)) {
        Some((number, (part, &argument))) => {
            let (part, argument) = (glsl_name(cx, part), glsl_name(cx, argument));
            Err(format!("argument {number} is `{argument}`, not `{part}`"))
        }
        None => Ok(()),
    }
}

fn check_basic_constructor(cx: &Context, result: Basic, arguments: &[Type]) -> Result<(), String> {
    let basics: Option<Vec<_>> = arguments.iter().map(|&ty| Basic::of(cx, ty)).collect();
    let basics = basics.ok_or("the arguments must be scalars, vectors or matrices")?;
    let (needed, given) =
        (result.shape.size(), basics.iter().map(|it| it.shape.size()).sum::<usize>());
    let from_matrix = result.is_matrix() && basics.iter().any(|basic| basic.is_matrix());
    match basics[..] {
        [only] if from_matrix || only.shape == Shape::Scalar => Ok(()),
        _ if from_matrix => Err("a matrix must be the only argument".to_owned()),
        [.., last] if given - last.shape.size() >= needed => {
            Err("the last argument is unused".to_owned())
        }
        _ if given < needed => Err(format!("it has {needed} components, but {given} are given")),
        _ => Ok(()),
    }
}

/// The same value in another precision. Calls, returns and the arms of `?:` need exact types.
///
/// ```mlir
/// %precise = shader.precision %x : !shader.scalar<float> to !shader.scalar<float, highp>
/// ```
#[op(
    dialect(Shader),
    name = "precision",
    format = "$value attr-dict `:` type($value) `to` type($result)",
    impls(Pure, Computation)
)]
pub struct PrecisionOp<T: AnyValue> {
    value: Operand<T>,
    result: OpResult<Like<T>>,
}
formula!(PrecisionOp => |inputs| inputs.each(|[x]| x));

/// The comma operator. The ops of its left operand just come before it. It gives the right one,
/// and does not fold, because GLSL never counts it as constant.
///
/// ```mlir
/// %last = shader.comma %right : !shader.scalar<int>
/// ```
#[op(dialect(Shader), name = "comma", format = "$value attr-dict `:` type($value)", impls(Pure))]
pub struct CommaOp<T: AnyValue> {
    value: Operand<T>,
    result: OpResult<T>,
}

/// Ops that compare a value with that of the neighbouring pixels.
#[op_class(
    dialect(Shader),
    format = "$x attr-dict `:` type($x)",
    impls(NoEffects),
    example = "%slope = shader.{name} %x : !shader.vector<2 x float>"
)]
struct Derivative<T: Floats> {
    x: Operand<T>,
    result: OpResult<T>,
}

/// `dFdx(x)`: how much `x` grows from a pixel to its neighbour on the right.
///
/// It needs the neighbouring pixels to run it too, so it cannot be speculated.
#[op(class(Derivative), name = "dfdx")]
pub struct DfdxOp;

/// `dFdy(x)`: how much `x` grows from a pixel to its neighbour above.
///
/// It needs the neighbouring pixels to run it too, so it cannot be speculated.
#[op(class(Derivative), name = "dfdy")]
pub struct DfdyOp;

/// `fwidth(x)`: `abs(dFdx(x)) + abs(dFdy(x))`.
///
/// It needs the neighbouring pixels to run it too, so it cannot be speculated.
#[op(class(Derivative), name = "fwidth")]
pub struct FwidthOp;

#[for_ops(DfdxOp, DfdyOp, FwidthOp)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        scalars_of(folder, self.x(folder))?;
        Some(Components::zero(folder, self.x(folder).ty(folder)).intern(folder).into())
    }
}

#[for_ops(DfdxOp, DfdyOp, FwidthOp)]
impl crate::ops::FromOperands for _ {
    fn from_operands(builder: &mut Builder<'_>, operands: &[Value]) -> Option<Value> {
        let &[x] = operands else { return None };
        Some(Self::build().x(x).try_insert(builder).ok()?.result(builder))
    }
}

impl NameResults for ConstantOp {
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        hints.set(self.result(ir), "cst");
    }
}
