//! Calls of the built-in functions.

use xrcf_core::prelude::*;

use super::assignment::require_writable;
use super::operators::{mismatch, shape_of};
use super::{Argument, error};
use crate::ops::*;
use crate::types::Shape;

type Build = fn(&mut Builder<'_>, &[Value]) -> Option<Value>;

fn find(name: &str) -> Option<Build> {
    Some(match name {
        "abs" => AbsOp::from_operands,
        "acos" => AcosOp::from_operands,
        "acosh" => AcoshOp::from_operands,
        "all" => AllOp::from_operands,
        "any" => AnyOp::from_operands,
        "asin" => AsinOp::from_operands,
        "asinh" => AsinhOp::from_operands,
        "atan" => atan,
        "atanh" => AtanhOp::from_operands,
        "ceil" => CeilOp::from_operands,
        "clamp" => ClampOp::from_operands,
        "cos" => CosOp::from_operands,
        "cosh" => CoshOp::from_operands,
        "cross" => CrossOp::from_operands,
        "dFdx" => DfdxOp::from_operands,
        "dFdy" => DfdyOp::from_operands,
        "degrees" => DegreesOp::from_operands,
        "determinant" => DeterminantOp::from_operands,
        "distance" => DistanceOp::from_operands,
        "dot" => DotOp::from_operands,
        "equal" => VectorEqualOp::from_operands,
        "exp" => ExpOp::from_operands,
        "exp2" => Exp2Op::from_operands,
        "faceforward" => FaceForwardOp::from_operands,
        "floatBitsToInt" => FloatBitsToIntOp::from_operands,
        "floatBitsToUint" => FloatBitsToUintOp::from_operands,
        "floor" => FloorOp::from_operands,
        "fract" => FractOp::from_operands,
        "fwidth" => FwidthOp::from_operands,
        "greaterThan" => on_vectors::<GreaterOp>,
        "greaterThanEqual" => on_vectors::<GreaterEqualOp>,
        "intBitsToFloat" => IntBitsToFloatOp::from_operands,
        "inverse" => InverseOp::from_operands,
        "inversesqrt" => InverseSqrtOp::from_operands,
        "isinf" => IsInfOp::from_operands,
        "isnan" => IsNanOp::from_operands,
        "length" => LengthOp::from_operands,
        "lessThan" => on_vectors::<LessOp>,
        "lessThanEqual" => on_vectors::<LessEqualOp>,
        "log" => LogOp::from_operands,
        "log2" => Log2Op::from_operands,
        "matrixCompMult" => matrix_comp_mult,
        "max" => MaxOp::from_operands,
        "min" => MinOp::from_operands,
        "mix" => MixOp::from_operands,
        "mod" => ModOp::from_operands,
        "modf" => modf,
        "normalize" => NormalizeOp::from_operands,
        "not" => VectorNotOp::from_operands,
        "notEqual" => VectorNotEqualOp::from_operands,
        "outerProduct" => OuterProductOp::from_operands,
        "packHalf2x16" => PackHalfOp::from_operands,
        "packSnorm2x16" => PackSnormOp::from_operands,
        "packUnorm2x16" => PackUnormOp::from_operands,
        "pow" => PowOp::from_operands,
        "radians" => RadiansOp::from_operands,
        "reflect" => ReflectOp::from_operands,
        "refract" => RefractOp::from_operands,
        "round" => RoundOp::from_operands,
        "roundEven" => RoundEvenOp::from_operands,
        "sign" => SignOp::from_operands,
        "sin" => SinOp::from_operands,
        "sinh" => SinhOp::from_operands,
        "smoothstep" => SmoothstepOp::from_operands,
        "sqrt" => SqrtOp::from_operands,
        "step" => StepOp::from_operands,
        "tan" => TanOp::from_operands,
        "tanh" => TanhOp::from_operands,
        "transpose" => TransposeOp::from_operands,
        "trunc" => TruncOp::from_operands,
        "uintBitsToFloat" => UintBitsToFloatOp::from_operands,
        "unpackHalf2x16" => UnpackHalfOp::from_operands,
        "unpackSnorm2x16" => UnpackSnormOp::from_operands,
        "unpackUnorm2x16" => UnpackUnormOp::from_operands,
        _ => return None,
    })
}

fn atan(builder: &mut Builder<'_>, operands: &[Value]) -> Option<Value> {
    AtanOp::from_operands(builder, operands).or_else(|| Atan2Op::from_operands(builder, operands))
}

fn modf(builder: &mut Builder<'_>, operands: &[Value]) -> Option<Value> {
    let &[x, target] = operands else { return None };
    Some(ModfOp::build().x(x).target(target).try_insert(builder).ok()?.result(builder))
}

fn matrix_comp_mult(builder: &mut Builder<'_>, operands: &[Value]) -> Option<Value> {
    let Shape::Matrix { .. } = shape_of(builder, *operands.first()?)? else { return None };
    MulOp::from_operands(builder, operands)
}

fn on_vectors<O: FromOperands>(builder: &mut Builder<'_>, operands: &[Value]) -> Option<Value> {
    let Shape::Vector(_) = shape_of(builder, *operands.first()?)? else { return None };
    O::from_operands(builder, operands)
}

/// Whether GLSL ES 3.00 has a built-in function of this name, other than those on textures.
pub fn is_builtin(name: &str) -> bool {
    find(name).is_some()
}

/// Calls the built-in function `name`. Only `modf` needs a reference: its second argument.
pub fn builtin(builder: &mut Builder<'_>, name: &str, arguments: &[Argument]) -> Result<Value> {
    let unknown = || error(builder, format_args!("there is no built-in function `{name}`"));
    let build = find(name).ok_or_else(unknown)?;
    let mut operands = Vec::new();
    for (index, &argument) in arguments.iter().enumerate() {
        if (name, index) == ("modf", 1) {
            require_writable(builder, argument.given)?;
            operands.push(argument.given);
        } else {
            operands.push(argument.value);
        }
    }
    build(builder, &operands).ok_or_else(|| mismatch(builder, name, &operands))
}
