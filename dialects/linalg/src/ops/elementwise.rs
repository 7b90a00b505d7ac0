//! The named ops that work element by element, at any rank.

use xrcf_arith::ConstantOp;
use xrcf_core::define::AttrKind;

use super::family::*;
use crate::{IndexOp, NamedOp};

#[op_group(
    dialect(Linalg),
    ops(
        ExpOp,
        LogOp,
        AbsOp,
        CeilOp,
        FloorOp,
        NegFOp,
        ReciprocalOp,
        RoundOp,
        SqrtOp,
        RsqrtOp,
        SquareOp,
        TanhOp,
        ErfOp,
        AddOp,
        SubOp,
        MulOp,
        DivOp,
        DivUnsignedOp,
        MaxOp,
        MinOp,
        PowFOp,
        SelectOp,
        ElementwiseOp,
        CopyOp,
        FillOp,
        FillRng2DOp,
    )
)]
pub(crate) struct ElementwiseOps;

#[op_class(
    class(Named),
    example = "linalg.{name} ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)"
)]
struct Unary {}

#[op_class(
    class(Named),
    example = "linalg.{name} ins(%x, %y : memref<8xf32>, memref<8xf32>) outs(%z : memref<8xf32>)"
)]
struct Binary {}

/// e to the power of each element.
#[op(class(Unary), name = "exp")]
pub struct ExpOp;
named_op!(ExpOp, "* -> *", |it| it.apply_to_inputs(Kind::Exp));

/// The natural logarithm of each element.
#[op(class(Unary), name = "log")]
pub struct LogOp;
named_op!(LogOp, "* -> *", |it| it.apply_to_inputs(Kind::Log));

/// The magnitude of each float.
#[op(class(Unary), name = "abs")]
pub struct AbsOp;
named_op!(AbsOp, "* -> *", |it| it.apply_to_inputs(Kind::Abs));

/// Rounds each element up.
#[op(class(Unary), name = "ceil")]
pub struct CeilOp;
named_op!(CeilOp, "* -> *", |it| it.apply_to_inputs(Kind::Ceil));

/// Rounds each element down.
#[op(class(Unary), name = "floor")]
pub struct FloorOp;
named_op!(FloorOp, "* -> *", |it| it.apply_to_inputs(Kind::Floor));

/// Negates each float.
#[op(class(Unary), name = "negf")]
pub struct NegFOp;
named_op!(NegFOp, "* -> *", |it| it.apply_to_inputs(Kind::Negf));

/// One divided by each element.
#[op(class(Unary), name = "reciprocal")]
pub struct ReciprocalOp;
named_op!(ReciprocalOp, "* -> *", |it| it.apply_to_inputs(Kind::Reciprocal));

/// Rounds each element to nearest, with ties away from zero.
#[op(class(Unary), name = "round")]
pub struct RoundOp;
named_op!(RoundOp, "* -> *", |it| it.apply_to_inputs(Kind::Round));

/// The square root of each element.
#[op(class(Unary), name = "sqrt")]
pub struct SqrtOp;
named_op!(SqrtOp, "* -> *", |it| it.apply_to_inputs(Kind::Sqrt));

/// One divided by the square root of each element.
#[op(class(Unary), name = "rsqrt")]
pub struct RsqrtOp;
named_op!(RsqrtOp, "* -> *", |it| it.apply_to_inputs(Kind::Rsqrt));

/// Each float times itself.
#[op(class(Unary), name = "square")]
pub struct SquareOp;
named_op!(SquareOp, "* -> *", |it| it.apply_to_inputs(Kind::Square));

/// The hyperbolic tangent of each element.
#[op(class(Unary), name = "tanh")]
pub struct TanhOp;
named_op!(TanhOp, "* -> *", |it| it.apply_to_inputs(Kind::Tanh));

/// The error function of each element.
#[op(class(Unary), name = "erf")]
pub struct ErfOp;
named_op!(ErfOp, "* -> *", |it| it.apply_to_inputs(Kind::Erf));

/// The sums of the elements.
#[op(class(Binary), name = "add")]
pub struct AddOp;
named_op!(AddOp, "*, * -> *", |it| it.apply_to_inputs(Kind::Add));

/// The differences of the elements.
#[op(class(Binary), name = "sub")]
pub struct SubOp;
named_op!(SubOp, "*, * -> *", |it| it.apply_to_inputs(Kind::Sub));

/// The products of the elements.
#[op(class(Binary), name = "mul")]
pub struct MulOp;
named_op!(MulOp, "*, * -> *", |it| it.apply_to_inputs(Kind::Mul));

/// The quotients of floats or of signed integers.
#[op(class(Binary), name = "div")]
pub struct DivOp;
named_op!(DivOp, "*, * -> *", |it| it.apply_to_inputs(Kind::Div));

/// The quotients of unsigned integers.
///
/// ```mlir
/// linalg.div_unsigned ins(%x, %y : memref<8xi8>, memref<8xi8>) outs(%z : memref<8xi8>)
/// ```
#[op(class(Binary), name = "div_unsigned")]
pub struct DivUnsignedOp;
named_op!(DivUnsignedOp, "*, * -> *", |it| it.apply_to_inputs(Kind::DivUnsigned));

/// The greater of each pair of floats or signed integers.
#[op(class(Binary), name = "max")]
pub struct MaxOp;
named_op!(MaxOp, "*, * -> *", |it| it.apply_to_inputs(Kind::MaxSigned));

/// The lesser of each pair of floats or signed integers.
#[op(class(Binary), name = "min")]
pub struct MinOp;
named_op!(MinOp, "*, * -> *", |it| it.apply_to_inputs(Kind::MinSigned));

/// Each float of the first input to the power of that of the second.
#[op(class(Binary), name = "powf")]
pub struct PowFOp;
named_op!(PowFOp, "*, * -> *", |it| it.apply_to_inputs(Kind::Powf));

/// The element of the second input where that of the first holds, and elsewhere that of the third.
///
/// ```mlir
/// linalg.select ins(%mask, %x, %y : memref<8xi1>, memref<8xf32>, memref<8xf32>) outs(%z : memref<8xf32>)
/// ```
#[op(class(Named), name = "select")]
pub struct SelectOp;
named_op!(SelectOp, "*, *, * -> *", |it| it.apply_to_inputs(Kind::Select));

/// Applies the function `kind` to the elements. `indexing_maps` can transpose or repeat an input.
///
/// ```mlir
/// linalg.elementwise kind=#linalg.elementwise_kind<sub>
///     ins(%x, %y : memref<8xf32>, memref<8xf32>) outs(%z : memref<8xf32>)
/// ```
#[op(class(Named), name = "elementwise")]
pub struct ElementwiseOp {
    kind: Attr<Kind>,
    indexing_maps: Option<Attr<Vec<AffineMap>>>,
}
named_op!(ElementwiseOp, "*.. -> *", |it| {
    let kind = it.attr("kind").and_then(|kind| Kind::decode(it, kind));
    it.apply_to_inputs(kind.ok_or("needs a `kind`")?)
});

/// Copies its input to its output, and converts the elements if their types differ.
#[op(class(Unary), name = "copy")]
pub struct CopyOp {
    cast: Option<Attr<TypeFn>>,
}
named_op!(CopyOp, "* -> *", convert);

/// Sets each element of its output to one value.
///
/// ```mlir
/// %zeros = linalg.fill ins(%zero : f32) outs(%space : tensor<4x8xf32>) -> tensor<4x8xf32>
/// ```
#[op(class(Named), name = "fill")]
pub struct FillOp;
named_op!(FillOp, "* -> *", convert, verify_fill);

fn convert(payload: &mut Payload<'_, '_>) -> Built {
    let [new, old] = payload.elements()?;
    payload.cast(new, old)
}

fn verify_fill(op: Op, ir: &Ir) -> Result {
    let &[value, output] = op.operands(ir) else { return Err(op.error(ir, "needs one value")) };
    let (given, wanted) = (value.ty(ir), output.ty(ir).element_or_self(ir));
    let (shown, wanted_shown) = (given.display(ir), wanted.display(ir));
    ensure!(
        given == wanted,
        op,
        ir,
        "fills with a '{shown}', but the elements are '{wanted_shown}'"
    );
    Ok(())
}

impl FillOp {
    /// What each element becomes, unless the generic form has given the op another payload.
    pub fn fill_value(self, ir: &Ir) -> Option<Value> {
        super::only_copies(ir, *self).then(|| self.operand(ir, 0))
    }
}

#[xrcf_core::for_ops(CopyOp, FillOp)]
impl _ {
    /// Inserts the op. It panics if the elements of `input` cannot be converted.
    pub fn of(builder: &mut Builder<'_>, input: Value, init: Value) -> Self {
        Self::named(builder, &[input], &[init])
            .unwrap_or_else(|error| panic!("misused API: {error}"))
    }
}

/// Fills a matrix with pseudo-random floats between two bounds. Each depends only on its indices and
/// on a seed.
///
/// ```mlir
/// linalg.fill_rng_2d ins(%least, %most, %seed : f64, f64, i32) outs(%noise : memref<4x8xf32>)
/// ```
#[op(class(Named), name = "fill_rng_2d")]
pub struct FillRng2DOp;
named_op!(FillRng2DOp, "i j: , , -> i j", random);

/// Two steps of a linear congruential generator. The ops come in the order in which MLIR has them.
fn random(payload: &mut Payload<'_, '_>) -> Built {
    let [least, most, mut state, old] = payload.elements()?;
    let constant = |payload: &mut Payload<'_, '_>, number: i64, ty: Type| {
        let number = ConstantOp::int(payload, Type::I64, number);
        payload.cast_with(TypeFn::CastSigned, number, ty)
    };
    let half = constant(payload, i32::MAX.into(), Type::F64)?;
    let mut indices = Vec::new();
    for dim in [1, 0] {
        let index = IndexOp::create(payload, dim);
        indices.insert(0, payload.cast_with(TypeFn::CastSigned, index, Type::I32)?);
    }
    for index in indices {
        state = payload.apply(Kind::Add, &[index, state])?;
        for (step, number) in [(Kind::Mul, 1_103_515_245), (Kind::Add, 12_345)] {
            let number = constant(payload, number, Type::I32)?;
            state = payload.apply(step, &[state, number])?;
        }
    }
    let signed = payload.cast(state, half)?;
    let position = payload.apply(Kind::Add, &[half, signed])?;
    let span = payload.apply(Kind::Sub, &[most, least])?;
    let unit = ConstantOp::float(payload, Type::F64, 2.328_306_4e-10);
    let scale = payload.apply(Kind::Mul, &[span, unit])?;
    let offset = payload.apply(Kind::Mul, &[position, scale])?;
    let number = payload.apply(Kind::Add, &[offset, least])?;
    payload.cast(number, old)
}
