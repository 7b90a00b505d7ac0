//! Works out the constant that some ops compute, where LLVM takes no instructions.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::rc::Rc;

use xrcf_core::ir::ValueMap;
use xrcf_core::num::RoundingMode;
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

use super::constant::{Constant, Elements, Outcome};
use super::ops::{gep_flags, gep_indices, opcode};
use super::pieces::With;
use super::{Emitter, Piece};
use crate::*;

/// An expression holds a copy of each operand, so a few ops could ask for any amount of text.
const MAX_EXPRESSION_BYTES: usize = 1 << 16;
const MAX_SIMPLE_OPS: usize = 32;
const MAX_LANES: u64 = 1 << 16;
const NOT_CONSTANT: &str = "cannot be a constant of LLVM IR with these operands";

type Operand<'a> = (Constant<'a>, Type);

impl<'a> Emitter<'a> {
    /// Writes `value` as a constant, after its type.
    pub(super) fn write_folded(&mut self, value: Value) -> Result {
        let (user, ty) = (self.op, value.ty(self.ir));
        let constant = self.fold(value)?;
        self.op = user;
        self.write((ty, " ")).write_constant(&constant, ty);
        self.check()
    }

    /// The text of `value` as a number, if a few ops compute it from constants alone.
    pub(super) fn fold_if_simple(&mut self, value: Value) -> Result<Option<Vec<u8>>> {
        let (ir, user) = (self.ir, self.op);
        let mut pending = vec![value];
        for _ in 0..MAX_SIMPLE_OPS {
            let Some(next) = pending.pop() else { break };
            match next.defining_op(ir).filter(|op| op.operands(ir).len() <= 3) {
                Some(op) if next.ty(ir).is_number() => pending.extend(op.operands(ir)),
                _ => return Ok(None),
            }
        }
        self.check()?;
        let folded = pending.is_empty().then(|| self.fold(value));
        // What does not fold is left to its instruction, so that is no failure.
        (self.op, _) = (user, self.check());
        let Some(Ok(number @ (Constant::Int(_) | Constant::Float(_)))) = folded else {
            return Ok(None);
        };
        Ok(Some(self.render(With(|out| out.write_constant(&number, value.ty(ir))))))
    }

    fn fold(&mut self, root: Value) -> Result<Constant<'a>> {
        let (ir, user) = (self.ir, self.op);
        // A value is `None` while its operands are worked out.
        let mut known: ValueMap<Option<Constant<'a>>> = ValueMap::new();
        let mut stack = vec![(root, false)];
        while let Some((value, has_operands)) = stack.pop() {
            let Some(op) = value.defining_op(ir) else {
                return Err(user.error(ir, "needs a constant, but depends on an argument"));
            };
            if !has_operands {
                if !known.contains_key(value) {
                    known.insert(value, None);
                    stack.push((value, true));
                    stack.extend(op.operands(ir).iter().map(|&operand| (operand, false)));
                }
                continue;
            }
            let operands = op.operands(ir).iter().map(|&operand| {
                let slot = &mut known[operand];
                let constant = if operand.has_one_use(ir) { slot.take() } else { slot.clone() };
                Some((constant?, operand.ty(ir)))
            });
            let operands: Option<Vec<_>> = operands.collect();
            self.op = op;
            let folded = operands.ok_or_else(|| "depends on itself".to_owned());
            let folded = folded.and_then(|operands| self.fold_op(op, value, operands));
            known[value] = Some(folded.map_err(|problem| op.error(ir, problem))?);
            self.check()?;
        }
        Ok(known[root].take().expect("xrcf bug: the root of a constant was not folded"))
    }

    fn fold_op(&mut self, op: Op, value: Value, mut operands: Vec<Operand<'a>>) -> Outcome<'a> {
        let (ir, ty) = (self.ir, value.ty(self.ir));
        let position = |numbers: Vec<i64>| -> Vec<u64> {
            numbers.into_iter().map(i64::cast_unsigned).collect()
        };
        let mut last = || operands.pop().ok_or(NOT_CONSTANT);
        if let Some(constant) = op.get::<ConstantOp>(ir) {
            Constant::from_attribute(ir, constant.value(ir), ty)
        } else if op.is::<ZeroOp>(ir) {
            Ok(Constant::Zero)
        } else if op.is::<UndefOp>(ir) {
            Ok(Constant::Undef)
        } else if op.is::<PoisonOp>(ir) {
            Ok(Constant::Poison)
        } else if let Some(insert) = op.get::<InsertValueOp>(ir) {
            let (element, whole) = (last()?.0, last()?.0);
            whole.insert(ir, ty, &position(insert.position(ir)), element)
        } else if let Some(extract) = op.get::<ExtractValueOp>(ir) {
            let path = position(extract.position(ir));
            Ok(path.into_iter().try_fold(last()?, |whole, index| part(ir, &whole, index))?.0)
        } else if op.is::<InsertElementOp>(ir) {
            let (index, element, whole) = (last()?, last()?.0, last()?.0);
            whole.insert(ir, ty, &[lane(&index)?], element)
        } else if op.is::<ExtractElementOp>(ir) {
            let (index, whole) = (last()?, last()?);
            Ok(part(ir, &whole, lane(&index)?)?.0)
        } else if let Some(shuffle) = op.get::<ShuffleVectorOp>(ir) {
            let (second, first, mask) = (last()?, last()?, shuffle.mask(ir));
            let len = Elements::of(ir, first.1).map_or(0, Elements::len);
            lanes(ir, ty, |index| match u64::try_from(mask[index as usize]) {
                Ok(from) if from < len => Ok(part(ir, &first, from)?.0),
                Ok(from) => Ok(part(ir, &second, from - len)?.0),
                Err(_) => Ok(Constant::Poison),
            })
        } else if let Some(gep) = op.get::<GEPOp>(ir) {
            let mut operands = operands.into_iter().map(typed);
            let start = ("getelementptr", gep_flags(ir, gep), " (", gep.elem_type(ir), ", ");
            let base = operands.next();
            self.expression((start, base, gep_indices(ir, gep, |_| operands.next()), ")"))
        } else if operands.is_empty() {
            let mut is_constant = false;
            let text = self.render(With(|out| is_constant = out.write_if_constant(value)));
            is_constant.then(|| Constant::Text(text.into())).ok_or_else(|| NOT_CONSTANT.into())
        } else if op.is::<BitcastOp>(ir) {
            self.fold_scalar(op, &operands, ty)
        } else if operands[0].1.is::<VectorType>(ir) {
            lanes(ir, ty, |index| {
                let parts: Result<Vec<_>, _> =
                    operands.iter().map(|it| part(ir, it, index)).collect();
                self.fold_scalar(op, &parts?, ty.element_or_self(ir))
            })
        } else {
            self.fold_scalar(op, &operands, ty)
        }
    }

    fn expression(&mut self, text: impl Piece) -> Outcome<'a> {
        match self.render(text) {
            text if text.len() <= MAX_EXPRESSION_BYTES => Ok(Constant::Text(text.into())),
            _ => Err("makes a constant expression of more than 64 KiB of text".to_owned()),
        }
    }

    fn fold_scalar(&mut self, op: Op, operands: &[Operand<'a>], ty: Type) -> Outcome<'a> {
        use Constant::{Float as Real, Int as Whole};
        let (ir, name) = (self.ir, opcode(self.ir, op));
        let numbers: Vec<_> = operands.iter().map(as_number).collect();
        let folded = match (name, &numbers[..]) {
            ("select", [Whole(condition), yes, no]) => {
                Some(if condition.is_zero() { no } else { yes }.clone())
            }
            (_, [only]) if operands[0].1 == ty && name != "fneg" && name != "freeze" => {
                name.ends_with("cast").then(|| only.clone())
            }
            ("ptrtoint", [Constant::Zero]) => Some(Constant::Zero),
            ("icmp", [Whole(a), Whole(b)]) => op.get::<ICmpOp>(ir).map(|op| {
                let predicate = op.predicate(ir).keyword();
                let order = if predicate.starts_with('s') { a.scmp(b) } else { a.ucmp(b) };
                Whole(holds(&predicate, order).into())
            }),
            ("fcmp", [Real(a), Real(b)]) => op.get::<FCmpOp>(ir).map(|op| {
                let predicate = op.predicate(ir).keyword();
                let unordered = predicate.starts_with('u') || predicate == "_true";
                Whole(a.compare(*b).map_or(unordered, |order| holds(&predicate, order)).into())
            }),
            (_, [Whole(a), Whole(b)]) => fold_integers(name, a, b),
            (_, &[Real(a), Real(b)]) => fold_floats(name, a, b).map(Real),
            (_, [only]) => fold_cast(name, only, ty),
            _ => None,
        };
        match (folded, name, operands) {
            (Some(folded), ..) => Ok(folded),
            (_, "add" | "sub" | "xor", [a, b]) => {
                self.expression((name, " (", typed(a.clone()), ", ", typed(b.clone()), ")"))
            }
            (_, "addrspacecast" | "bitcast" | "inttoptr" | "ptrtoint" | "trunc", [only]) => {
                self.check_cast(name, only.1, ty);
                self.expression((name, " (", typed(only.clone()), " to ", ty, ")"))
            }
            _ => Err(NOT_CONSTANT.to_owned()),
        }
    }
}

/// The constant after its type, as a piece of any emitter of the same IR.
fn typed<'a>((constant, ty): Operand<'a>) -> impl Piece {
    With(move |out| out.write((ty, " ")).write_constant(&constant, ty))
}

fn as_number<'a>((constant, ty): &Operand<'a>) -> Constant<'a> {
    match (constant, ty.int_width(), ty.as_float()) {
        (Constant::Zero, Some(width), _) => Constant::Int(Int::zero(width)),
        (Constant::Zero, _, Some(format)) => Constant::Float(Float::zero(format)),
        _ => constant.clone(),
    }
}

fn lane(index: &Operand<'_>) -> Result<u64, &'static str> {
    match as_number(index) {
        Constant::Int(index) => Ok(index.to_u64().unwrap_or(u64::MAX)),
        _ => Err(NOT_CONSTANT),
    }
}

fn part<'a>(cx: &'a Context, whole: &Operand<'a>, index: u64) -> Result<Operand<'a>, String> {
    match Elements::of(cx, whole.1).ok_or(NOT_CONSTANT)? {
        Elements::Alike(len, ty) if index >= len => Ok((Constant::Poison, ty)),
        elements => Ok((whole.0.element(cx, index, elements.ty(index))?, elements.ty(index))),
    }
}

fn lanes<'a>(cx: &Context, ty: Type, mut make: impl FnMut(u64) -> Outcome<'a>) -> Outcome<'a> {
    let len = Elements::of(cx, ty).map(Elements::len).filter(|&len| len <= MAX_LANES);
    let lanes = (0..len.ok_or(NOT_CONSTANT)?).map(|index| Ok((index, make(index)?)));
    let lanes: BTreeMap<_, _> = lanes.collect::<Result<_, String>>()?;
    Ok(Constant::Patched(Rc::new((Constant::Poison, lanes))))
}

/// Whether a predicate holds of two numbers that have an order.
fn holds(predicate: &str, order: Ordering) -> bool {
    match predicate {
        "ord" | "_true" => true,
        "uno" | "_false" => false,
        _ => match &predicate[predicate.len() - 2..] {
            "eq" => order.is_eq(),
            "ne" => order.is_ne(),
            "lt" => order.is_lt(),
            "le" => order.is_le(),
            "gt" => order.is_gt(),
            _ => order.is_ge(),
        },
    }
}

fn fold_integers<'a>(name: &str, a: &Int, b: &Int) -> Option<Constant<'a>> {
    let result = match name {
        "add" => Some(a.wrapping_add(b)),
        "sub" => Some(a.wrapping_sub(b)),
        "mul" => Some(a.wrapping_mul(b)),
        "and" => Some(a & b),
        "or" => Some(a | b),
        "xor" => Some(a ^ b),
        "sdiv" => a.sdiv(b),
        "udiv" => a.udiv(b),
        "srem" => a.srem(b),
        "urem" => a.urem(b),
        "shl" => b.shift_amount().map(|amount| a.shl(amount)),
        "lshr" => b.shift_amount().map(|amount| a.lshr(amount)),
        "ashr" => b.shift_amount().map(|amount| a.ashr(amount)),
        _ => return None,
    };
    Some(result.map_or(Constant::Poison, Constant::Int))
}

fn fold_floats(name: &str, a: Float, b: Float) -> Option<Float> {
    Some(match name {
        "fadd" => a + b,
        "fsub" => a - b,
        "fmul" => a * b,
        "fdiv" => a / b,
        "frem" => a % b,
        _ => return None,
    })
}

fn fold_cast<'a>(name: &str, operand: &Constant<'a>, ty: Type) -> Option<Constant<'a>> {
    use Constant::{Float as Real, Int as Whole};
    let (nearest, toward_zero) = (RoundingMode::NearestEven, RoundingMode::TowardZero);
    let or_poison = |int: Option<Int>| int.map_or(Constant::Poison, Whole);
    let wider = |int: &Int| ty.int_width().filter(|&width| width >= int.width());
    Some(match (name, operand) {
        ("freeze", Whole(_) | Real(_)) => operand.clone(),
        ("fneg", &Real(float)) => Real(-float),
        ("sext", Whole(int)) => Whole(int.sext(wider(int)?)),
        ("zext", Whole(int)) => Whole(int.zext(wider(int)?)),
        ("trunc", Whole(int)) => Whole(int.trunc(ty.int_width().filter(|&it| it <= int.width())?)),
        ("sitofp", Whole(int)) => Real(Float::from_signed(ty.as_float()?, int, nearest).value),
        ("uitofp", Whole(int)) => Real(Float::from_unsigned(ty.as_float()?, int, nearest).value),
        ("fptosi", Real(float)) => {
            or_poison(float.to_signed(ty.int_width()?, toward_zero).map(|it| it.value))
        }
        ("fptoui", Real(float)) => {
            or_poison(float.to_unsigned(ty.int_width()?, toward_zero).map(|it| it.value))
        }
        ("fpext" | "fptrunc", Real(float)) => Real(float.convert(ty.as_float()?, nearest).value),
        ("bitcast", Whole(int)) => Real(Float::from_int_bits(ty.as_float()?, int)?),
        ("bitcast", Real(float)) if ty.int_width() == Some(float.format().bit_width()) => {
            Whole(float.to_int_bits())
        }
        _ => return None,
    })
}
