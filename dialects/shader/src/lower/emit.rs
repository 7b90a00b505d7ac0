//! Turns the steps of formulas into `arith` and `math` ops on vectors of four pixels.

use std::collections::HashMap;

use xrcf_arith::{self as arith, CmpFPredicate, CmpIPredicate};
use xrcf_core::attrs::FloatAttr;
use xrcf_core::context::OpInfo;
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;
use xrcf_math as math;

use crate::Scalar;
use crate::calc::{Calculator, Comparison, Lane, Math, Num, Primitive, Step};
use crate::types::Element;

/// The number of pixels in a quad.
pub const PIXELS: usize = 4;

pub fn scalar_type(element: Element) -> Type {
    match element {
        Element::Bool => Type::I1,
        Element::Int | Element::Uint => Type::I32,
        Element::Float => Type::F32,
    }
}

/// The type of one component, for all pixels.
pub fn lane_type(cx: &Context, element: Element) -> Type {
    VectorType::new([PIXELS as i64], scalar_type(element)).intern(cx)
}

/// Builds the body of one function.
pub struct Emitter<'a> {
    pub builder: Builder<'a>,
    /// Constants and stack slots go before this op of the entry block, so all code sees them.
    pub prologue_end: Op,
    /// How many slots the function has on the stack.
    pub slots: usize,
    registers: Vec<Value>,
    constants: HashMap<(Type, Attribute), Value>,
}

impl<'a> Emitter<'a> {
    pub fn new(builder: Builder<'a>, prologue_end: Op) -> Self {
        Self { builder, prologue_end, slots: 0, registers: Vec::new(), constants: HashMap::new() }
    }

    /// `element`, or a vector full of it.
    fn constant(&mut self, ty: Type, element: Attribute) -> Value {
        *self.constants.entry((ty, element)).or_insert_with(|| {
            let mut builder = self.builder.at(InsertPoint::Before(self.prologue_end));
            let value =
                Attribute::splat(&builder, ty, element).expect("xrcf bug: a shape is not static");
            arith::ConstantOp::build().value(value).insert(&mut builder).result(&builder)
        })
    }

    /// A scalar constant of an integer type.
    pub fn integer(&mut self, ty: Type, value: usize) -> Value {
        self.constant(ty, Attribute::int(&self.builder, ty, value as i64))
    }

    pub fn lane(&mut self, value: Value, element: Element) -> Lane {
        self.registers.push(value);
        Lane::Register(self.registers.len() - 1, element)
    }

    pub fn value(&mut self, lane: Lane) -> Value {
        let cx = &self.builder;
        let element = match lane {
            Lane::Register(register, _) => return self.registers[register],
            Lane::Constant(Scalar::Bool(value)) => Attribute::bool(cx, value),
            Lane::Constant(Scalar::Float(value)) => {
                FloatAttr::new(Float::from_bits(FloatFormat::F32, value.to_bits().into()))
                    .intern(cx)
            }
            Lane::Constant(other) => {
                Attribute::int(cx, Type::I32, other.to_bits().cast_signed().into())
            }
        };
        self.constant(lane_type(cx, lane.element()), element)
    }

    /// Runs `formula`, and emits the steps that it could not take on constants.
    pub fn calculate(
        &mut self,
        formula: impl for<'c> FnOnce(&'c Ir, &'c Calculator) -> Vec<Num<'c>>,
    ) -> Vec<Lane> {
        let calculator = Calculator::new(self.registers.len());
        let lanes = formula(&self.builder, &calculator).iter().map(|num| num.lane).collect();
        for step in calculator.into_steps() {
            let value = self.step(&step);
            self.registers.push(value);
        }
        lanes
    }

    /// [`calculate`](Self::calculate) for one component.
    pub fn apply<const N: usize>(
        &mut self,
        lanes: [Lane; N],
        formula: impl FnOnce([Num<'_>; N]) -> Num<'_>,
    ) -> Lane {
        self.calculate(|_, calculator| vec![formula(lanes.map(|lane| calculator.num(lane)))])[0]
    }

    fn step(&mut self, Step { primitive, operands }: &Step) -> Value {
        use Element::{Float, Int};
        let values: Vec<_> = operands.iter().map(|&lane| self.value(lane)).collect();
        let (element, builder) = (operands[0].element(), &mut self.builder);
        let by_kind = |float, signed, unsigned| match element {
            Float => float,
            Int => signed,
            _ => unsigned,
        };
        let kind = match *primitive {
            Primitive::Compare(comparison) => {
                return compare(builder, comparison, element, &values);
            }
            Primitive::Bitcast(to) if scalar_type(to) == scalar_type(element) => return values[0],
            Primitive::Bitcast(_) => arith::BitcastOp::info(),
            Primitive::Convert(Int) => arith::FPToSIOp::info(),
            Primitive::Convert(_) => {
                by_kind(arith::FPToUIOp::info(), arith::SIToFPOp::info(), arith::UIToFPOp::info())
            }
            Primitive::Add if element == Float => arith::AddFOp::info(),
            Primitive::Sub if element == Float => arith::SubFOp::info(),
            Primitive::Mul if element == Float => arith::MulFOp::info(),
            Primitive::Add => arith::AddIOp::info(),
            Primitive::Sub => arith::SubIOp::info(),
            Primitive::Mul => arith::MulIOp::info(),
            Primitive::Div => {
                by_kind(arith::DivFOp::info(), arith::DivSIOp::info(), arith::DivUIOp::info())
            }
            Primitive::Rem if element == Int => arith::RemSIOp::info(),
            Primitive::Rem => arith::RemUIOp::info(),
            Primitive::And => arith::AndIOp::info(),
            Primitive::Or => arith::OrIOp::info(),
            Primitive::Xor => arith::XOrIOp::info(),
            Primitive::ShiftLeft => arith::ShLIOp::info(),
            Primitive::ShiftRight if element == Int => arith::ShRSIOp::info(),
            Primitive::ShiftRight => arith::ShRUIOp::info(),
            Primitive::Negate => arith::NegFOp::info(),
            Primitive::Select => arith::SelectOp::info(),
            Primitive::Pow => math::PowFOp::info(),
            Primitive::Atan2 => math::Atan2Op::info(),
            Primitive::Math(function) => math_kind(function),
        };
        let mut state = builder.state(kind);
        state.operands.extend(values);
        state.result_types.push(lane_type(builder, primitive.result(operands)));
        builder.create(&state).result(builder, 0)
    }
}

fn compare(
    builder: &mut Builder<'_>,
    comparison: Comparison,
    element: Element,
    values: &[Value],
) -> Value {
    let (float, signed, unsigned) = match comparison {
        Comparison::Equal => (CmpFPredicate::Oeq, CmpIPredicate::Eq, CmpIPredicate::Eq),
        Comparison::NotEqual => (CmpFPredicate::Une, CmpIPredicate::Ne, CmpIPredicate::Ne),
        Comparison::Less => (CmpFPredicate::Olt, CmpIPredicate::Slt, CmpIPredicate::Ult),
        Comparison::LessEqual => (CmpFPredicate::Ole, CmpIPredicate::Sle, CmpIPredicate::Ule),
    };
    let (lhs, rhs) = (values[0], values[1]);
    if element == Element::Float {
        return arith::CmpFOp::build()
            .predicate(float)
            .lhs(lhs)
            .rhs(rhs)
            .insert(builder)
            .result(builder);
    }
    let predicate = if element == Element::Int { signed } else { unsigned };
    arith::CmpIOp::build().predicate(predicate).lhs(lhs).rhs(rhs).insert(builder).result(builder)
}

fn math_kind(function: Math) -> &'static OpInfo {
    match function {
        Math::Abs => math::AbsFOp::info(),
        Math::Floor => math::FloorOp::info(),
        Math::Ceil => math::CeilOp::info(),
        Math::Trunc => math::TruncOp::info(),
        Math::RoundEven => math::RoundEvenOp::info(),
        Math::Sqrt => math::SqrtOp::info(),
        Math::Exp => math::ExpOp::info(),
        Math::Exp2 => math::Exp2Op::info(),
        Math::Log => math::LogOp::info(),
        Math::Log2 => math::Log2Op::info(),
        Math::Sin => math::SinOp::info(),
        Math::Cos => math::CosOp::info(),
        Math::Tan => math::TanOp::info(),
        Math::Asin => math::AsinOp::info(),
        Math::Acos => math::AcosOp::info(),
        Math::Atan => math::AtanOp::info(),
        Math::Sinh => math::SinhOp::info(),
        Math::Cosh => math::CoshOp::info(),
        Math::Tanh => math::TanhOp::info(),
    }
}
