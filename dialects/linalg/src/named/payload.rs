//! Builds the arithmetic of a named op for whatever its elements are.

use std::cmp::Ordering;
use std::ops::{Deref, DerefMut};

use xrcf_arith::*;
use xrcf_core::context::OpInfo;
use xrcf_core::define::AttrKind;
use xrcf_core::prelude::*;
use xrcf_math as math;

use crate::syntax::attr_of;
use crate::{ElementwiseKind, TypeFn};

/// A builder inside the payload of a named op. An error says what does not suit the elements.
pub struct Payload<'a, 'ir> {
    builder: &'a mut Builder<'ir>,
    state: &'a OpState,
    elements: &'a [Value],
}

impl<'a, 'ir> Payload<'a, 'ir> {
    pub(super) fn new(
        builder: &'a mut Builder<'ir>,
        state: &'a OpState,
        elements: &'a [Value],
    ) -> Self {
        Self { builder, state, elements }
    }

    /// The element of each operand, with that of the init last.
    pub fn elements<const N: usize>(&self) -> Result<[Value; N], String> {
        self.elements
            .try_into()
            .map_err(|_| format!("needs {N} operands, but has {}", self.elements.len()))
    }

    /// An inherent attribute of the op.
    pub fn attr(&self, name: &str) -> Option<Attribute> {
        attr_of(self, self.state, name)
    }

    /// `function` of the elements of all inputs.
    pub fn apply_to_inputs(&mut self, function: ElementwiseKind) -> Result<Value, String> {
        let (wanted, given) = (function.arity() + 1, self.elements.len());
        match self.elements.split_last().filter(|_| wanted == given) {
            Some((_, inputs)) => self.apply(function, inputs),
            None => Err(format!("needs {wanted} operands, but has {given}")),
        }
    }

    /// `value` in the type of `like`. Integers are signed, unless the op's attribute `cast` says not.
    pub fn cast(&mut self, value: Value, like: Value) -> Result<Value, String> {
        let how = self.attr("cast").and_then(|attr| TypeFn::decode(self, attr));
        self.cast_with(how.unwrap_or(TypeFn::CastSigned), value, like.ty(self))
    }

    /// `value` as a `ty`.
    pub fn cast_with(&mut self, how: TypeFn, value: Value, ty: Type) -> Result<Value, String> {
        let from = value.ty(self);
        let pick = |signed, unsigned| if how == TypeFn::CastSigned { signed } else { unsigned };
        let is_integer = |ty: Type| ty.as_integer().is_some();
        let widths = from.element_width(self).cmp(&ty.element_width(self));
        let kind = match (from.as_float().is_some(), ty.as_float().is_some(), widths) {
            _ if from == ty => return Ok(value),
            _ if from.is_index() && is_integer(ty) => IndexCastOp::info(),
            (true, true, Ordering::Less) => ExtFOp::info(),
            (true, true, Ordering::Greater) => TruncFOp::info(),
            (true, false, _) if is_integer(ty) => pick(FPToSIOp::info(), FPToUIOp::info()),
            (false, true, _) if is_integer(from) => pick(SIToFPOp::info(), UIToFPOp::info()),
            (_, _, Ordering::Less) if is_integer(from) && is_integer(ty) => {
                pick(ExtSIOp::info(), ExtUIOp::info())
            }
            (_, _, Ordering::Greater) if is_integer(from) && is_integer(ty) => TruncIOp::info(),
            _ => {
                return Err(format!(
                    "cannot convert '{}' to '{}'",
                    from.display(self),
                    ty.display(self)
                ));
            }
        };
        Ok(self.insert(kind, &[value], ty))
    }

    /// `function` of `operands`, with the op that suits their type.
    ///
    /// # Panics
    /// If their number is not the function's arity.
    pub fn apply(
        &mut self,
        function: ElementwiseKind,
        operands: &[Value],
    ) -> Result<Value, String> {
        use ElementwiseKind::*;
        assert_eq!(operands.len(), function.arity(), "misused API: the operands of {function:?}");
        let (last, ty) = (operands[operands.len() - 1], operands[operands.len() - 1].ty(self));
        let all = |test: fn(Type) -> bool| operands.iter().all(|it| test(it.ty(self)));
        let (floats, integers) =
            (all(|ty| ty.as_float().is_some()), all(|ty| ty.as_integer().is_some()));
        let kind = match function {
            Select => SelectOp::info(),
            Reciprocal if floats => {
                let one = ConstantOp::float(self, ty, 1.0);
                return self.apply(Div, &[one, last]);
            }
            Square if floats => return self.apply(Mul, &[last, last]),
            Exp if floats => math::ExpOp::info(),
            Log if floats => math::LogOp::info(),
            Abs if floats => math::AbsFOp::info(),
            Ceil if floats => math::CeilOp::info(),
            Floor if floats => math::FloorOp::info(),
            Negf if floats => NegFOp::info(),
            Round if floats => math::RoundOp::info(),
            Sqrt if floats => math::SqrtOp::info(),
            Rsqrt if floats => math::RsqrtOp::info(),
            Tanh if floats => math::TanhOp::info(),
            Erf if floats => math::ErfOp::info(),
            Powf if floats => math::PowFOp::info(),
            Add if floats => AddFOp::info(),
            Sub if floats => SubFOp::info(),
            Mul if floats => MulFOp::info(),
            Div if floats => DivFOp::info(),
            MaxSigned if floats => MaximumFOp::info(),
            MinSigned if floats => MinimumFOp::info(),
            Add if integers && ty == Type::I1 => OrIOp::info(),
            Mul if integers && ty == Type::I1 => AndIOp::info(),
            Add if integers => AddIOp::info(),
            Mul if integers => MulIOp::info(),
            Sub if integers && ty != Type::I1 => SubIOp::info(),
            Div if integers && ty != Type::I1 => DivSIOp::info(),
            DivUnsigned if integers && ty != Type::I1 => DivUIOp::info(),
            MaxSigned if integers => MaxSIOp::info(),
            MinSigned if integers => MinSIOp::info(),
            MaxUnsigned if integers => MaxUIOp::info(),
            MinUnsigned if integers => MinUIOp::info(),
            _ => {
                let types: Vec<String> =
                    operands.iter().map(|it| format!("'{}'", it.ty(self).display(self))).collect();
                return Err(format!("has no arithmetic for elements of {}", types.join(" and ")));
            }
        };
        Ok(self.insert(kind, operands, ty))
    }

    /// The verifier, not a panic, is to find operands that do not fit.
    fn insert(&mut self, kind: &'static OpInfo, operands: &[Value], ty: Type) -> Value {
        let mut state = self.builder.state(kind);
        state.operands.extend_from_slice(operands);
        state.result_types.push(ty);
        self.builder.create(&state).result(self.builder, 0)
    }
}

impl<'ir> Deref for Payload<'_, 'ir> {
    type Target = Builder<'ir>;

    fn deref(&self) -> &Builder<'ir> {
        self.builder
    }
}

impl DerefMut for Payload<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.builder
    }
}
