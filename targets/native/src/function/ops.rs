//! Which translation each op gets.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Opcode};
use xrcf_core::prelude::*;
use xrcf_llvm::{self as llvm, ICmpPredicate};

use super::{Held, Lane, Outcome, Parts, Translator, floats, one};
use crate::layout::{Layout, Scalar};

pub(super) const UNKNOWN: &str = "a translation of its own";

impl Translator<'_> {
    pub(super) fn op(&mut self, op: Op) -> Outcome {
        let ir = self.ir;
        for ty in op.result_types(ir) {
            self.layouts.of_value(ir, ty)?;
        }
        let name =
            op.info(ir).name().strip_prefix("llvm.").ok_or("a lowering to the llvm dialect")?;
        let (operands, result) = (op.operands(ir), op.results(ir).first().copied());
        let lanes = |value: Value| value.ty(ir).shape(ir);
        if name.starts_with("intr.") && !llvm::export::is_valid_intrinsic(ir, op)
            || name == "addrspacecast" && result.map(lanes) != Some(lanes(operands[0]))
        {
            return Err("a meaning for these types".into());
        }
        let parts = match name {
            "mlir.constant" | "mlir.zero" | "mlir.undef" | "mlir.poison" | "mlir.addressof" => {
                return Ok(());
            }
            "br" | "cond_br" | "switch" | "indirectbr" | "unreachable" | "blocktag"
            | "blockaddress" => {
                return self.control(op, name);
            }
            "return" => return self.leave(op),
            "call" => return self.call(llvm::CallOp::from_op_unchecked(op)),
            "alloca" => return self.alloca(llvm::AllocaOp::from_op_unchecked(op)),
            "load" | "store" | "atomicrmw" | "cmpxchg" | "fence" => return self.access(op, name),
            "getelementptr" => return self.element_address(llvm::GEPOp::from_op_unchecked(op)),
            "extractelement" | "insertelement" | "shufflevector" => {
                return self.rearrange(op, name);
            }
            "call_intrinsic" => {
                return self.named_intrinsic(llvm::CallIntrinsicOp::from_op_unchecked(op));
            }
            "va_arg" => self.next_argument(operands[0], op.result(ir, 0))?,
            "freeze" | "addrspacecast" => self.get(operands[0])?,
            "dso_local_equivalent" => one(self
                .address_of(llvm::DSOLocalEquivalentOp::from_op_unchecked(op).function_name(ir))?),
            "extractvalue" => {
                let position = llvm::ExtractValueOp::from_op_unchecked(op).position(ir);
                let member = self.layout(operands[0]).member_at(&position);
                match self.values.get(operands[0]) {
                    Some(Held::Parts(parts)) => parts[member.parts()].into(),
                    _ => self.get(operands[0])?[member.parts()].into(),
                }
            }
            "insertvalue" => {
                let insert = llvm::InsertValueOp::from_op_unchecked(op);
                let member = self.layout(insert.container(ir)).member_at(&insert.position(ir));
                let mut parts = self.take(insert.container(ir), op)?;
                parts[member.parts()].copy_from_slice(&self.get(insert.value(ir))?);
                parts
            }
            "select" if operands[0].ty(ir) == Type::I1 => {
                let (condition, a, b) =
                    (self.word(operands[0])?, self.get(operands[1])?, self.get(operands[2])?);
                self.select_parts(condition, &a, &b)
            }
            "bitcast" => {
                let (lanes, layout) = (self.lanes(operands[0])?, self.layout(op.result(ir, 0)));
                let (count, ty) = layout.lanes().ok_or(UNKNOWN)?;
                let lanes = self.repack(&lanes, count, ty);
                self.pack(&layout, &lanes)
            }
            "intr.trunc" => return self.elementwise(op, "ftrunc", operands),
            _ => {
                return match name.strip_prefix("intr.") {
                    Some(name) => self.intrinsic(op, name, operands),
                    None => self.elementwise(op, name, operands),
                };
            }
        };
        self.set(result.expect("xrcf bug: the op has no result"), parts);
        Ok(())
    }

    /// Translates an op whose result has a lane for each lane of its operands.
    pub(super) fn elementwise(&mut self, op: Op, name: &str, operands: &[Value]) -> Outcome {
        let result =
            *op.results(self.ir).first().filter(|_| !operands.is_empty()).ok_or(UNKNOWN)?;
        let layout = self.layout(result);
        let (_, ty) = layout.lanes().ok_or(UNKNOWN)?;
        if let Some(parts) = self.in_registers(name, &layout, operands)? {
            self.set(result, parts);
            return Ok(());
        }
        let lanes = self.zip(operands, |this, lanes| this.lane_op(op, name, lanes, ty))?;
        self.set_lanes(result, &lanes)
    }

    /// Calls `compute` with the lanes at each place. A scalar stands at all.
    pub(super) fn zip<T>(
        &mut self,
        operands: &[Value],
        mut compute: impl FnMut(&mut Self, &[Lane]) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        if !operands.iter().any(|operand| operand.ty(self.ir).is_shaped(self.ir)) {
            let lanes: Outcome<Vec<_>> = operands.iter().map(|&it| self.scalar(it)).collect();
            return Ok(vec![compute(self, &lanes?)?]);
        }
        let columns: Outcome<Vec<_>> =
            operands.iter().map(|&operand| self.lanes(operand)).collect();
        let columns = columns?;
        let row =
            |at: usize| columns.iter().map(|it| it[at % it.len()].clone()).collect::<Vec<_>>();
        (0..columns.iter().map(Vec::len).max().unwrap_or(0))
            .map(|at| compute(self, &row(at)))
            .collect()
    }

    /// The result of an op that SIMD instructions can work out as its operands are held.
    fn in_registers(
        &mut self,
        name: &str,
        layout: &Layout,
        operands: &[Value],
    ) -> Outcome<Option<Parts>> {
        let Some(packed) = layout.packed() else { return Ok(None) };
        let opcode = match name {
            "add" => Opcode::Iadd,
            "sub" => Opcode::Isub,
            "mul" if packed.lane_bits() > 8 => Opcode::Imul,
            "and" => Opcode::Band,
            "or" => Opcode::Bor,
            "xor" => Opcode::Bxor,
            "fma" | "fmuladd" => Opcode::Fma,
            _ => match floats::instruction(name).filter(|_| name != "copysign") {
                Some(opcode) => opcode,
                None => return Ok(None),
            },
        };
        let operands: Vec<_> = operands.iter().map(|&it| self.get(it)).collect::<Outcome<_>>()?;
        let register = |at: usize| match &operands[..] {
            [a] => self.unary(opcode, a[at]),
            [a, b] => self.binary(opcode, a[at], b[at]),
            all if name == "fma" => self.b.ins().fma(all[0][at], all[1][at], all[2][at]),
            all => {
                let product = self.b.ins().fmul(all[0][at], all[1][at]);
                self.b.ins().fadd(product, all[2][at])
            }
        };
        Ok(Some((0..layout.parts().len()).map(register).collect()))
    }

    /// The op `name` on one lane of each operand. Its result is a `ty`.
    pub(super) fn lane_op(
        &mut self,
        op: Op,
        name: &str,
        lanes: &[Lane],
        ty: Scalar,
    ) -> Outcome<Lane> {
        let (ir, a) = (self.ir, &lanes[0]);
        let is_float = |ty| matches!(ty, Scalar::Float(_));
        Ok(match (name, lanes) {
            ("select", [condition, a, b]) => self.select(condition.low(), a, b),
            ("icmp", [a, b]) => {
                let test = condition(llvm::ICmpOp::from_op_unchecked(op).predicate(ir));
                Lane::int(1, self.compare(test, a, b))
            }
            ("fcmp", [a, b]) => Lane::int(
                1,
                self.compare_floats(llvm::FCmpOp::from_op_unchecked(op).predicate(ir), a, b),
            ),
            ("trunc" | "zext" | "ptrtoint" | "inttoptr", _) => self.resize(a, ty.width(), false),
            ("sext", _) => self.resize(a, ty.width(), true),
            ("sitofp" | "uitofp", _) => self.int_to_float(a, name == "sitofp", ty),
            ("fptosi" | "fptoui", _) => self.float_to_int(a, name == "fptosi", ty.width()),
            ("fpext" | "fptrunc", _) if is_float(a.ty) && is_float(ty) => {
                let wide = self.widen(a);
                self.narrow(wide, ty)
            }
            ("lround" | "llround" | "lrint" | "llrint", _) if is_float(a.ty) => {
                let whole = self.float_op(name.trim_start_matches('l'), lanes).ok_or(UNKNOWN)?;
                self.float_to_int(&whole, true, ty.width())
            }
            ("powi" | "ldexp", [a, b]) if is_float(a.ty) => self.float_and_int(name, a, b)?,
            ("is.fpclass", [Lane { ty: Scalar::Float(format), .. }]) => {
                let classes = op.get::<llvm::IsFPClassOp>(ir).ok_or(UNKNOWN)?.bit(ir);
                Lane::int(1, self.is_of_class(a, *format, classes))
            }
            _ if is_float(a.ty) => self.float_op(name, lanes).ok_or(UNKNOWN)?,
            _ => self.integer_op(name, lanes, ty.width()).ok_or(UNKNOWN)?,
        })
    }
}

fn condition(predicate: ICmpPredicate) -> IntCC {
    match predicate {
        ICmpPredicate::Eq => IntCC::Equal,
        ICmpPredicate::Ne => IntCC::NotEqual,
        ICmpPredicate::Slt => IntCC::SignedLessThan,
        ICmpPredicate::Sle => IntCC::SignedLessThanOrEqual,
        ICmpPredicate::Sgt => IntCC::SignedGreaterThan,
        ICmpPredicate::Sge => IntCC::SignedGreaterThanOrEqual,
        ICmpPredicate::Ult => IntCC::UnsignedLessThan,
        ICmpPredicate::Ule => IntCC::UnsignedLessThanOrEqual,
        ICmpPredicate::Ugt => IntCC::UnsignedGreaterThan,
        ICmpPredicate::Uge => IntCC::UnsignedGreaterThanOrEqual,
    }
}
