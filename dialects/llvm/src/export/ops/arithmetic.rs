//! Arithmetic, comparisons, casts, and the ops on vectors and aggregates.

use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

use super::{Keyword, emit, opcode};
use crate::export::attributes::Attachments;
use crate::export::pieces::With;
use crate::export::{Emitter, ExportOp, List, Piece, WithType};
use crate::*;

exports! { ExportOp::export in register:
    AddOp | SubOp | MulOp | ShlOp => |op, ir, out| binary(out, *op, op.overflow_flags(ir));
    UDivOp | SDivOp | LShrOp | AShrOp => |op, ir, out| {
        binary(out, *op, op.is_exact(ir).then_some(" exact"))
    };
    OrOp => |op, ir, out| binary(out, *op, op.is_disjoint(ir).then_some(" disjoint"));
    URemOp | SRemOp | AndOp | XOrOp => |op, _, out| binary(out, *op, "");
    FAddOp | FSubOp | FMulOp | FDivOp | FRemOp => |op, ir, out| {
        binary(out, *op, op.fastmath_flags(ir))
    };
    ICmpOp => |op, ir, out| binary(out, *op, (" ", Keyword(op.predicate(ir))));
    FCmpOp => |op, ir, out| {
        binary(out, *op, (op.fastmath_flags(ir), " ", Keyword(op.predicate(ir))))
    };
    FNegOp => |op, ir, out| listed(out, *op, op.fastmath_flags(ir), "");
    SelectOp => |op, ir, out| {
        let [test, chosen] = [0, 1].map(|index| op.operand(ir, index).ty(ir));
        let fits = test == Type::I1 || test == chosen.with_element(ir, Type::I1);
        ensure!(fits, op, ir, "needs a condition for each element, or one for all");
        listed(out, *op, fastmath_for(ir, *op, op.fastmath_flags(ir)), "")
    };
    FreezeOp | ExtractElementOp | InsertElementOp => |op, _, out| listed(out, *op, "", "");
    ExtractValueOp => |op, ir, out| at_position(out, *op, op.position(ir));
    InsertValueOp => |op, ir, out| at_position(out, *op, op.position(ir));
    ShuffleVectorOp => |op, ir, out| {
        let (ty, lanes) = (op.res(ir).ty(ir), op.mask(ir));
        let is_scalable = ty.get::<VectorType>(ir).is_some_and(VectorType::is_scalable);
        let count = as_vector(ir, op.v1(ir).ty(ir)).map_or(0, |vector| 2 * vector.shape[0]);
        if let Some(lane) = lanes.iter().find(|&&lane| i64::from(lane) >= count) {
            return Err(op.error(ir, format_args!("takes element {lane}, but there are {count}")));
        }
        let lane = |&lane: &i32| ("i32 ", (lane >= 0).then_some(lane), (lane < 0).then_some("poison"));
        let mask = With(|out| {
            match lanes.first() {
                Some(0) if is_scalable => out.write("zeroinitializer"),
                _ if is_scalable => out.write("poison"),
                _ => out.write(("<", List(lanes.iter().map(lane)), ">")),
            };
        });
        listed(out, *op, "", (", ", ty.with_element(ir, Type::I32), " ", mask))
    };
    TruncOp => |op, ir, out| cast(out, *op, op.overflow_flags(ir));
    ZExtOp | UIToFPOp => |op, ir, out| cast(out, *op, op.non_neg(ir).then_some(" nneg"));
    BitcastOp | AddrSpaceCastOp | IntToPtrOp | PtrToIntOp | SExtOp | SIToFPOp | FPToSIOp
        | FPToUIOp | FPExtOp | FPTruncOp => |op, _, out| cast(out, *op, "");
}

fn binary(out: &mut Emitter<'_>, op: Op, flags: impl Piece) -> Result {
    let (name, operands) = (opcode(out.ir, op), op.operands(out.ir));
    emit(out, op, (name, flags, " ", WithType(operands[0]), ", ", operands[1]))
}

fn listed(out: &mut Emitter<'_>, op: Op, flags: impl Piece, rest: impl Piece) -> Result {
    let operands = List(op.operands(out.ir).iter().copied().map(WithType));
    emit(out, op, (opcode(out.ir, op), flags, " ", operands, rest))
}

fn at_position(out: &mut Emitter<'_>, op: Op, position: Vec<i64>) -> Result {
    match op.operands(out.ir).last() {
        Some(&whole) if position.is_empty() => copy(out, op, whole),
        _ => listed(out, op, "", (", ", List(position))),
    }
}

/// For an op whose result is just `value`. Some intrinsics have to see the very `alloca`.
fn copy(out: &mut Emitter<'_>, op: Op, value: Value) -> Result {
    match out.alias(op.result(out.ir, 0), value) {
        true => Ok(()),
        false => emit(out, op, ("select i1 true, ", WithType(value), ", ", WithType(value))),
    }
}

fn cast(out: &mut Emitter<'_>, op: Op, flags: impl Piece) -> Result {
    let ir = out.ir;
    let (name, operand, ty) = (opcode(ir, op), op.operand(ir, 0), op.result(ir, 0).ty(ir));
    if operand.ty(ir) == ty {
        return copy(out, op, operand);
    }
    out.check_cast(name, operand.ty(ir), ty);
    emit(out, op, (name, flags, " ", WithType(operand), " to ", ty, Attachments(",", op)))
}

impl Emitter<'_> {
    /// The dialect allows some casts that LLVM does not.
    pub(in crate::export) fn check_cast(&mut self, name: &str, from: Type, to: Type) {
        let cx = self.ir;
        let [(from_lanes, from_bits), (to_lanes, to_bits)] = [from, to].map(|ty| {
            let vector = if ty.is_number() { None } else { ty.get::<VectorType>(cx) };
            let element = vector.map_or(ty, |vector| vector.element);
            let bits = element.element_width(cx);
            let bits = bits.or_else(|| element.is::<PpcFp128Type>(cx).then_some(128));
            let bits = bits.or_else(|| element.is::<X86AmxType>(cx).then_some(8192));
            (vector.map(|it| (it.shape.first().copied().unwrap_or(1), it.is_scalable())), bits)
        });
        let size = |lanes: Option<(i64, bool)>, bits: Option<u32>| {
            let (count, is_scalable) = lanes.unwrap_or((1, false));
            (i128::from(count) * i128::from(bits.unwrap_or(1)), is_scalable)
        };
        let is_valid = match name {
            "bitcast" => size(from_lanes, from_bits) == size(to_lanes, to_bits),
            "trunc" | "fptrunc" => from_lanes == to_lanes && from_bits > to_bits,
            "sext" | "zext" | "fpext" => from_lanes == to_lanes && from_bits < to_bits,
            _ => from_lanes == to_lanes,
        };
        if !is_valid {
            let (from, to) = (from.display(cx), to.display(cx));
            self.fail(format_args!("casts '{from}' to '{to}', which LLVM's `{name}` cannot"));
        }
    }
}

impl Piece for OverflowFlags {
    fn write_to(self, out: &mut Emitter<'_>) {
        let flag = |flag, text| self.contains(flag).then_some(text);
        out.write((flag(Self::NUW, " nuw"), flag(Self::NSW, " nsw")));
    }
}

impl Piece for FastMathFlags {
    fn write_to(self, out: &mut Emitter<'_>) {
        if self != Self::NONE {
            self.keyword().split(',').for_each(|flag| (" ", flag.trim()).write_to(out));
        }
    }
}

/// `flags`, if the result of `op` is made of floats: LLVM allows them only then.
pub(super) fn fastmath_for(ir: &Ir, op: Op, flags: FastMathFlags) -> Option<FastMathFlags> {
    let mut ty = op.result_types(ir).next().filter(|_| flags != FastMathFlags::NONE)?;
    if let Some(data) = ty.get::<StructType>(ir) {
        let is_uniform = |first: &Type| data.fields().iter().all(|field| field == first);
        ty = data.fields().first().copied().filter(|it| data.name().is_none() && is_uniform(it))?;
    } else {
        while let Some(array) = ty.get::<ArrayType>(ir) {
            ty = array.element;
        }
    }
    let element = ty.element_or_self(ir);
    (element.as_float().is_some() || element.is::<PpcFp128Type>(ir)).then_some(flags)
}
