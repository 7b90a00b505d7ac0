//! The `gauge` dialect. Functions and control flow come from `func` and `scf`.

use xrcf_arith::{self as arith, Arith};
use xrcf_core::context::OpInfo;
use xrcf_core::prelude::*;

use crate::{Cell, GetOp, LetOp, SetOp};

/// Arithmetic on integers, and on floats that have units.
#[dialect(
    name = "gauge",
    ops(ConstantOp, FloatOp, AddOp, SubOp, MulOp, DivOp, CompareOp, PrintOp),
    ops(LetOp, GetOp, SetOp),
    types(Quantity, Cell),
    depends(Arith, xrcf_func::Func, xrcf_scf::Scf)
)]
pub struct Gauge;

/// An `f64` with a unit. A speed is a `!gauge.quantity<m = 1, s = -1>`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Gauge), name = "quantity", format = "`<` struct(params) `>`")]
pub struct Quantity {
    /// The exponent of metres.
    #[param(default)]
    pub m: i8,
    /// The exponent of seconds.
    #[param(default)]
    pub s: i8,
}

impl Quantity {
    /// The type of a plain float.
    pub fn none(cx: &Context) -> Type {
        Self::default().intern(cx)
    }

    /// The unit of a product if `sign` is 1, or of a quotient if it is -1.
    pub fn combine(self, other: Self, sign: i8) -> Option<Self> {
        let exponent = |a: i8, b: i8| a.checked_add(b.checked_mul(sign)?);
        Some(Self { m: exponent(self.m, other.m)?, s: exponent(self.s, other.s)? })
    }
}

type Number = AnyOf<(I64, Quantity)>;

#[constraint("a quantity without a unit")]
fn Unitless(cx: &Context) -> Option<Type> {
    Some(Quantity::none(cx))
}

#[constraint("the product of {a} and {b}")]
fn Product(cx: &Context, a: Type, b: Type) -> Option<Type> {
    combined(cx, a, b, 1)
}

#[constraint("the quotient of {a} and {b}")]
fn Quotient(cx: &Context, a: Type, b: Type) -> Option<Type> {
    combined(cx, a, b, -1)
}

fn combined(cx: &Context, a: Type, b: Type, sign: i8) -> Option<Type> {
    match (a, b) {
        (Type::I64, Type::I64) => Some(Type::I64),
        _ => Some(a.get::<Quantity>(cx)?.combine(*b.get(cx)?, sign)?.intern(cx)),
    }
}

/// An op that combines two numbers, and is one op of `arith` once their units are forgotten.
#[interface(needs(operands = 2, results = 1))]
pub trait Arithmetic {
    /// Its result for two integers, if that is defined.
    fn on_ints(self, a: i64, b: i64) -> Option<i64>;
    /// Its result for two floats.
    fn on_floats(self, a: f64, b: f64) -> f64;
    /// The ops of `arith` that do the same, for integers and for floats.
    fn counterparts(self) -> [&'static OpInfo; 2];
}

macro_rules! arithmetic {
    ($($op:ident: $on_ints:expr, $sign:tt, $int_op:ident, $float_op:ident;)*) => {$(
        impl Arithmetic for $op {
            fn on_ints(self, a: i64, b: i64) -> Option<i64> {
                $on_ints(a, b).into()
            }
            fn on_floats(self, a: f64, b: f64) -> f64 {
                a $sign b
            }
            fn counterparts(self) -> [&'static OpInfo; 2] {
                [arith::$int_op::info(), arith::$float_op::info()]
            }
        }
    )*};
}

arithmetic! {
    AddOp: i64::wrapping_add, +, AddIOp, AddFOp;
    SubOp: i64::wrapping_sub, -, SubIOp, SubFOp;
    MulOp: i64::wrapping_mul, *, MulIOp, MulFOp;
    DivOp: i64::checked_div, /, DivSIOp, DivFOp;
}

/// Adds two integers, or two quantities of one unit.
///
/// ```mlir
/// %sum = gauge.add %a, %b : !gauge.quantity<m = 1>
/// ```
#[op(
    dialect(Gauge),
    name = "add",
    format = "$lhs `,` $rhs attr-dict `:` type($result)",
    impls(Pure, Commutative, Arithmetic)
)]
pub struct AddOp<T: Number> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<T>,
}

/// Multiplies two integers, or two quantities and their units.
///
/// ```mlir
/// %area = gauge.mul %width, %height : !gauge.quantity<m = 1>, !gauge.quantity<m = 1>
/// ```
#[op(
    dialect(Gauge),
    name = "mul",
    format = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)",
    impls(Pure, Commutative, Arithmetic)
)]
pub struct MulOp<A: Number, B: Number> {
    lhs: Operand<A>,
    rhs: Operand<B>,
    result: OpResult<Product<A, B>>,
}

/// Subtracts `rhs` from `lhs`.
///
/// ```mlir
/// %difference = gauge.sub %a, %b : i64
/// ```
#[op(
    dialect(Gauge),
    name = "sub",
    format = "$lhs `,` $rhs attr-dict `:` type($result)",
    impls(Pure, Arithmetic)
)]
pub struct SubOp<T: Number> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<T>,
}

/// Divides `lhs` by `rhs`. Integers round towards zero; overflow and a divisor of 0 are undefined.
///
/// ```mlir
/// %speed = gauge.div %way, %time : !gauge.quantity<m = 1>, !gauge.quantity<s = 1>
/// ```
#[op(
    dialect(Gauge),
    name = "div",
    format = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)",
    impls(NoEffects, Arithmetic)
)]
pub struct DivOp<A: Number, B: Number> {
    lhs: Operand<A>,
    rhs: Operand<B>,
    result: OpResult<Quotient<A, B>>,
}

/// What `gauge.compare` asks.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
pub enum Relation {
    /// `==`
    Equal,
    /// `!=`, the only one that holds for a NaN.
    Unequal,
    /// `<`
    Less,
    /// `<=`
    AtMost,
}

/// Compares two integers, or two quantities of one unit.
///
/// ```mlir
/// %is_less = gauge.compare less %a, %b : i64
/// ```
#[op(
    dialect(Gauge),
    name = "compare",
    format = "$relation $lhs `,` $rhs attr-dict `:` type($lhs)",
    impls(Pure)
)]
pub struct CompareOp<T: Number> {
    relation: Attr<Relation>,
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<I1>,
}

/// A quantity that is known when compiling.
///
/// ```mlir
/// %g = gauge.constant 9.81 : !gauge.quantity<m = 1, s = -2>
/// ```
#[op(
    dialect(Gauge),
    name = "constant",
    format = "$value attr-dict `:` qualified(type($result))",
    impls(Pure, ConstantLike)
)]
pub struct ConstantOp {
    value: Attr<f64>,
    result: OpResult<Quantity>,
}

/// The float that is nearest to an integer.
///
/// ```mlir
/// %factor = gauge.float %count
/// ```
#[op(dialect(Gauge), name = "float", format = "$input attr-dict", impls(Pure))]
pub struct FloatOp {
    input: Operand<I64>,
    result: OpResult<Unitless>,
}

/// Prints a number without a unit on a line of its own; a quantity gets three decimals.
///
/// ```mlir
/// gauge.print %count : i64
/// ```
#[op(dialect(Gauge), name = "print", format = "$value attr-dict `:` type($value)")]
pub struct PrintOp {
    value: Operand<Number>,
}

impl Verify for PrintOp {
    fn verify(self, ir: &Ir) -> Result {
        let value = self.value(ir);
        if [Type::I64, Quantity::none(ir)].contains(&value.ty(ir)) {
            return Ok(());
        }
        let error = self.error(ir, "would lose the unit; divide by it first");
        Err(error.with_note(ir, value.location(ir), "the value comes from here"))
    }
}
