//! Lowers `math` ops to calls of the C library.

use xrcf_core::context::OpInfo;
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;
use xrcf_llvm as llvm;
use xrcf_math as math;

use crate::build::{apply, icmp, repeat, typed};
use crate::library;
use crate::one_to_one::one_to_one_float;
use crate::runtime::{self, call_binary_helper, call_library};
use crate::types::expect_native_floats;

/// A longer vector takes a loop, so that the code stays in proportion to the input.
const MOST_UNROLLED_LANES: i64 = 64;

type Function = (fn() -> &'static OpInfo, &'static str);

const WITHOUT_INTRINSIC: &[Function] = &[
    (math::AcoshOp::info, "acosh"),
    (math::AsinhOp::info, "asinh"),
    (math::AtanhOp::info, "atanh"),
    (math::CbrtOp::info, "cbrt"),
    (math::ErfOp::info, "erf"),
    (math::ErfcOp::info, "erfc"),
    (math::ExpM1Op::info, "expm1"),
    (math::Log1pOp::info, "log1p"),
];
const WITH_INTRINSIC: &[Function] = &[
    (math::AbsFOp::info, "fabs"),
    (math::AcosOp::info, "acos"),
    (math::AsinOp::info, "asin"),
    (math::AtanOp::info, "atan"),
    (math::Atan2Op::info, "atan2"),
    (math::CeilOp::info, "ceil"),
    (math::CosOp::info, "cos"),
    (math::CoshOp::info, "cosh"),
    (math::ExpOp::info, "exp"),
    (math::Exp2Op::info, "exp2"),
    (math::FloorOp::info, "floor"),
    (math::FmaOp::info, "fma"),
    (math::LogOp::info, "log"),
    (math::Log2Op::info, "log2"),
    (math::Log10Op::info, "log10"),
    (math::PowFOp::info, "pow"),
    (math::RoundOp::info, "round"),
    (math::RoundEvenOp::info, "roundeven"),
    (math::SinOp::info, "sin"),
    (math::SinhOp::info, "sinh"),
    (math::SqrtOp::info, "sqrt"),
    (math::TanOp::info, "tan"),
    (math::TanhOp::info, "tanh"),
    (math::TruncOp::info, "trunc"),
];

fn patterns(
    functions: &'static [Function],
    rewrite: fn(Op, &mut Rewriter, &'static str) -> Result<bool>,
) -> impl Iterator<Item = Pattern> {
    functions.iter().map(move |&(kind, name)| {
        Pattern::new(name, move |op: Op, rewriter| rewrite(op, rewriter, name)).only_for(kind())
    })
}

/// The patterns for the ops that LLVM has no intrinsic for.
pub(crate) fn without_intrinsic() -> impl Iterator<Item = Pattern> {
    patterns(WITHOUT_INTRINSIC, call_from_llvm)
}

/// The name of the C function for scalars of type `element`, and the type that it computes in.
fn variant(name: &str, element: Type) -> Option<(String, Type)> {
    let (suffix, ty) = match element.as_float()? {
        FloatFormat::F16 | FloatFormat::BF16 | FloatFormat::F32 => ("f", Type::F32),
        FloatFormat::F64 => ("", element),
        FloatFormat::F80 => ("l", element),
        FloatFormat::F128 => ("f128", element),
        _ => return None,
    };
    Some((format!("{name}{suffix}"), ty))
}

/// Frees the names of the C functions that LLVM may call to compute `names` on values of type `ty`.
pub(crate) fn reserve(rewriter: &mut Rewriter, names: &[&str], ty: Type) {
    let element = ty.element_or_self(rewriter);
    // On some targets `long double` is the format of 128 bits.
    let also =
        (element.as_float() == Some(FloatFormat::F128)).then(|| Type::float(FloatFormat::F80));
    for name in names {
        for (function, _) in [Some(element), also].into_iter().filter_map(|it| variant(name, it?)) {
            library::reserve(rewriter, &function);
        }
    }
}

/// As [`one_to_one_float`], for an op for which LLVM may call the C functions `names`.
pub(crate) fn one_to_one_calling<From: OpDef, To: OpDef>(
    names: &'static [&'static str],
) -> impl Fn(From, &mut Rewriter) -> Result {
    move |op, rewriter| {
        one_to_one_float::<From, To>(op, rewriter)?;
        reserve(rewriter, names, op.result(rewriter, 0).ty(rewriter));
        Ok(())
    }
}

/// How often to call the function for a value of type `ty`, unless that takes a loop.
pub(crate) fn unrolled_lanes(cx: &Context, ty: Type) -> Option<i64> {
    match ty.get::<VectorType>(cx) {
        None => (!ty.is_shaped(cx)).then_some(1),
        Some(vector) if vector.is_scalable() || vector.shape.len() != 1 => None,
        Some(vector) => Some(vector.shape[0]).filter(|&lanes| lanes <= MOST_UNROLLED_LANES),
    }
}

fn converted<Cast: OpDef>(builder: &mut Builder, value: Value, ty: Type) -> Value {
    if value.ty(builder) == ty { value } else { typed::<Cast>(builder, &[value], ty) }
}

/// The arguments of the call for one lane of `operands`, or for scalars.
fn arguments(
    builder: &mut Builder,
    operands: &[Value],
    lane: Option<Value>,
    ty: Type,
) -> Vec<Value> {
    let argument = |&operand: &Value| {
        let element = operand.ty(builder).element_or_self(builder);
        let extract = |lane| typed::<llvm::ExtractElementOp>(builder, &[operand, lane], element);
        let scalar = lane.map_or(operand, extract);
        converted::<llvm::FPExtOp>(builder, scalar, ty)
    };
    operands.iter().map(argument).collect()
}

/// `all` with the result of a call in one lane, or in place of a scalar.
fn with_result(builder: &mut Builder, all: Value, lane: Option<Value>, result: Value) -> Value {
    let element = all.ty(builder).element_or_self(builder);
    let scalar = converted::<llvm::FPTruncOp>(builder, result, element);
    lane.map_or(scalar, |lane| apply::<llvm::InsertElementOp>(builder, &[all, scalar, lane]))
}

/// Replaces `op` by one call for each of its `lanes`.
fn unroll(
    op: Op,
    rewriter: &mut Rewriter,
    (lanes, ty): (i64, Type),
    call: impl Fn(&mut Rewriter, &[Value]) -> Op,
) -> Result<bool> {
    let operands = op.operands(rewriter).to_vec();
    let (mut all, is_vector) = (operands[0], operands[0].ty(rewriter).is_shaped(rewriter));
    for lane in 0..lanes {
        let lane = is_vector.then(|| llvm::ConstantOp::int(rewriter, Type::I64, lane));
        let arguments = arguments(rewriter, &operands, lane, ty);
        let result = call(rewriter, &arguments).result(rewriter, 0);
        all = with_result(rewriter, all, lane, result);
    }
    rewriter.replace_op(op, &[all]);
    Ok(true)
}

fn call_from_llvm(op: Op, rewriter: &mut Rewriter, name: &'static str) -> Result<bool> {
    expect_native_floats(op, rewriter)?;
    let operand = op.operand(rewriter, 0);
    let whole = operand.ty(rewriter);
    let Some((function, ty)) = variant(name, whole.element_or_self(rewriter)) else {
        return Ok(false);
    };
    if let Some(lanes) = unrolled_lanes(rewriter, whole) {
        return unroll(op, rewriter, (lanes, ty), |rewriter, arguments| {
            *call_library(rewriter, &function, arguments, Some(ty))
        });
    }
    let signature = llvm::FuncType::new(rewriter, [ty], Some(ty));
    let callee = runtime::address_of_library(rewriter, &function, signature);
    let body =
        move |builder: &mut Builder, vector, callee| call_in_loop(builder, vector, callee, ty);
    let result = call_binary_helper(rewriter, "each_lane", [operand, callee], body)?;
    rewriter.replace_op(op, &[result]);
    Ok(true)
}

fn call_in_loop(builder: &mut Builder, vector: Value, callee: Value, ty: Type) -> Value {
    let data = vector.ty(builder).get::<VectorType>(builder).expect("xrcf bug: not a vector");
    let (lanes, is_scalable) = (data.shape[0], data.is_scalable());
    let [zero, one, mut count] =
        [0, 1, lanes].map(|n| llvm::ConstantOp::int(builder, Type::I64, n));
    if is_scalable {
        let scale = typed::<llvm::VScaleOp>(builder, &[], Type::I64);
        count = apply::<llvm::MulOp>(builder, &[count, scale]);
    }
    let [all, _] = repeat(builder, [vector, zero], |builder, [all, lane]| {
        let operands = [vec![callee], arguments(builder, &[all], Some(lane), ty)].concat();
        let result = runtime::call(builder, None, &operands, Some(ty)).result(builder, 0);
        let all = with_result(builder, all, Some(lane), result);
        let next = apply::<llvm::AddOp>(builder, &[lane, one]);
        ([all, next], icmp(builder, llvm::ICmpPredicate::Ult, next, count))
    });
    all
}

/// Replaces the `math` ops that the C library has by `func.call`s of its functions.
///
/// A vector takes one call for each element. An op stays if its vector is scalable, or has several
/// dimensions or more than 64 elements, or if the module uses the function's name for something else.
/// So does an `fma` of 16 bits, which `fmaf` would round twice.
#[pass(name = "convert-math-to-libm", dialects(math::Math, xrcf_func::Func, llvm::Llvm))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertMathToLibm;

impl Pass for ConvertMathToLibm {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let all = [WITH_INTRINSIC, WITHOUT_INTRINSIC].map(|some| patterns(some, call_from_func));
        Conversion::new().patterns(all.into_iter().flatten()).apply(ir, op)
    }
}

fn call_from_func(op: Op, rewriter: &mut Rewriter, name: &'static str) -> Result<bool> {
    let whole = op.result(rewriter, 0).ty(rewriter);
    let (Some((function, ty)), Some(lanes)) =
        (variant(name, whole.element_or_self(rewriter)), unrolled_lanes(rewriter, whole))
    else {
        return Ok(false);
    };
    // Narrowing the result would round it a second time.
    if op.is::<math::FmaOp>(rewriter) && ty != whole.element_or_self(rewriter) {
        return Ok(false);
    }
    let signature = Type::function(rewriter, vec![ty; op.operands(rewriter).len()], [ty]);
    let is_suitable = |existing: Op, ir: &Ir| {
        existing.get::<xrcf_func::FuncOp>(ir).is_some_and(|it| it.function_type(ir) == signature)
    };
    if library::existing(rewriter, &function).is_some_and(|it| !is_suitable(it, rewriter)) {
        return Ok(false);
    }
    let (symbol, unbound) = (rewriter.name(&function), library::unbound(rewriter));
    let declare = move |builder: &mut Builder| {
        let function = xrcf_func::FuncOp::build().sym_name(symbol).function_type(signature);
        function.sym_visibility(Visibility::Private).insert(builder)
    };
    unroll(op, rewriter, (lanes, ty), |rewriter, arguments| {
        let call = xrcf_func::CallOp::build().callee(unbound).arguments(arguments).results([ty]);
        let call = *call.insert(rewriter);
        library::bind(rewriter, (call, "callee"), symbol, declare);
        call
    })
}
