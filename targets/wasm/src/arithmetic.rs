//! The expression for each op of `arith`, and for those of `math` that are one instruction.

use std::fmt;

use xrcf_arith::{CmpFOp, CmpFPredicate, CmpIOp, CmpIPredicate, RoundingMode, TruncFOp};
use xrcf_core::prelude::*;

use crate::runtime::{Helper, Helpers};
use crate::scalar::Sign::{self, Signed, Unsigned};
use crate::scalar::{Scalar, ValType};

/// An operand. Its code only reads a local or is a constant, so it can be repeated.
pub(crate) struct Term {
    pub code: String,
    pub ty: Scalar,
}

impl Term {
    fn read(&self, sign: Sign) -> String {
        sign.read(self.ty, &self.code)
    }

    fn resize(&self, to: Scalar, sign: Sign) -> String {
        self.ty.resize(&self.code, to, sign)
    }

    fn is_nan(&self) -> String {
        format!("({}.ne {self} {self})", self.ty)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.code)
    }
}

/// Code that leaves the results of `op` on the stack, of which the first has the type `ty`.
pub(crate) fn code(
    ir: &Ir,
    op: Op,
    operands: &[Term],
    ty: Scalar,
    helpers: &mut Helpers,
) -> Option<String> {
    let is_integer = |value: &Value| value.ty(ir).as_integer().is_some();
    match operands {
        // Between a signed or unsigned integer and the signless one.
        [x] if op.is::<xrcf_core::builtin::UnrealizedConversionCastOp>(ir) => {
            let is_same = matches!(op.results(ir), [result] if is_integer(result))
                && is_integer(&op.operand(ir, 0))
                && x.ty == ty;
            is_same.then(|| x.to_string())
        }
        [x] => match op.get::<TruncFOp>(ir) {
            Some(op) => Some(demote(x, op.rounding_mode(ir), helpers)),
            None => cast(op.name(ir), x, ty).or_else(|| unary(op.name(ir), x)),
        },
        [a, b] => match (op.get::<CmpIOp>(ir), op.get::<CmpFOp>(ir)) {
            (Some(op), _) => Some(compare_integers(op.predicate(ir), a, b)),
            (_, Some(op)) => Some(compare_floats(op.predicate(ir), a, b)),
            _ => integer(op.name(ir), a, b, helpers).or_else(|| float(op.name(ir), a, b, helpers)),
        },
        [condition, a, b] if op.is::<xrcf_arith::SelectOp>(ir) => {
            Some(format!("(select {a} {b} {condition})"))
        }
        _ => None,
    }
}

fn cast(name: &str, x: &Term, to: Scalar) -> Option<String> {
    let from = x.ty;
    // The plain `trunc` traps out of range, where arith only gives poison.
    let to_integer = |sign| to.trim(format!("({to}.trunc_sat_{from}_{sign} {x})"));
    let to_float = |sign| format!("({to}.convert_{from}_{sign} {})", x.read(sign));
    Some(match name {
        "arith.extui" => x.resize(to, Unsigned),
        "arith.trunci" | "arith.index_castui" => to.trim(x.resize(to, Unsigned)),
        "arith.extsi" | "arith.index_cast" => to.trim(x.resize(to, Signed)),
        "arith.uitofp" => to_float(Unsigned),
        "arith.sitofp" => to_float(Signed),
        "arith.fptoui" => to_integer(Unsigned),
        "arith.fptosi" => to_integer(Signed),
        "arith.extf" => format!("(f64.promote_f32 {x})"),
        "arith.bitcast" if from == to => x.to_string(),
        "arith.bitcast" => format!("({to}.reinterpret_{from} {x})"),
        _ => return None,
    })
}

fn demote(x: &Term, mode: Option<RoundingMode>, helpers: &mut Helpers) -> String {
    let (yes, no) = ("(i32.const 1)", "(i32.const 0)");
    let (away, ties_only) = match mode {
        None | Some(RoundingMode::ToNearestEven) => return format!("(f32.demote_f64 {x})"),
        Some(RoundingMode::Downward) => (format!("(f64.lt {x} (f64.const 0))"), no),
        Some(RoundingMode::Upward) => (format!("(f64.gt {x} (f64.const 0))"), no),
        Some(RoundingMode::TowardZero) => (no.into(), no),
        Some(RoundingMode::ToNearestAway) => (yes.into(), yes),
    };
    Helper::Demote.call(format_args!("{x} {away} {ties_only}"), helpers)
}

fn unary(name: &str, x: &Term) -> Option<String> {
    let ty = x.ty;
    let plain = |instruction| format!("({ty}.{instruction} {x})");
    Some(match name {
        "arith.negf" => plain("neg"),
        "math.absf" => plain("abs"),
        "math.sqrt" => plain("sqrt"),
        "math.ceil" => plain("ceil"),
        "math.floor" => plain("floor"),
        "math.trunc" => plain("trunc"),
        "math.roundeven" => plain("nearest"),
        "math.ctpop" => plain("popcnt"),
        _ => return None,
    })
}

fn integer(name: &str, a: &Term, b: &Term, helpers: &mut Helpers) -> Option<String> {
    let ty = a.ty;
    let plain = |instruction| format!("({ty}.{instruction} {a} {b})");
    let reading = |instruction, sign| binary(instruction, sign, a, b);
    let choose = |order, sign| format!("(select {a} {b} {})", reading(order, sign));
    // The quotient, moved by one if the remainder compares to zero as `test` says. Giving the
    // remainder the divisor's sign tells on which side of the quotient the true value lies.
    let rounded = |sign, step, test| {
        let (quotient, remainder) = (reading("div", sign), reading("rem", sign));
        let zero = format!("({ty}.const 0)");
        let side = match sign {
            Signed => format!("({ty}.{test} ({ty}.xor {remainder} {}) {zero})", b.read(sign)),
            Unsigned => "(i32.const 1)".into(),
        };
        let moves = format!("(i32.and ({ty}.ne {remainder} {zero}) {side})");
        ty.trim(format!("({ty}.{step} {quotient} (select ({ty}.const 1) {zero} {moves}))"))
    };
    let mut product =
        |sign| format!("{} {}", ty.trim(plain("mul")), ty.trim(high_product(a, b, sign, helpers)));
    Some(match name {
        "arith.addi" => ty.trim(plain("add")),
        "arith.subi" => ty.trim(plain("sub")),
        "arith.muli" => ty.trim(plain("mul")),
        "arith.andi" => plain("and"),
        "arith.ori" => plain("or"),
        "arith.xori" => plain("xor"),
        "arith.shli" => ty.trim(plain("shl")),
        "arith.shrui" => plain("shr_u"),
        "arith.shrsi" => ty.trim(format!("({ty}.shr_s {} {b})", a.read(Signed))),
        "arith.divui" => reading("div", Unsigned),
        "arith.remui" => reading("rem", Unsigned),
        "arith.divsi" => ty.trim(reading("div", Signed)),
        "arith.remsi" => ty.trim(reading("rem", Signed)),
        "arith.ceildivui" => rounded(Unsigned, "add", ""),
        "arith.ceildivsi" => rounded(Signed, "add", "ge_s"),
        "arith.floordivsi" => rounded(Signed, "sub", "lt_s"),
        "arith.minui" => choose("lt", Unsigned),
        "arith.minsi" => choose("lt", Signed),
        "arith.maxui" => choose("gt", Unsigned),
        "arith.maxsi" => choose("gt", Signed),
        "arith.mului_extended" => product(Unsigned),
        "arith.mulsi_extended" => product(Signed),
        "arith.addui_extended" => {
            let sum = ty.trim(plain("add"));
            format!("{sum} ({ty}.lt_u {sum} {a})")
        }
        _ => return None,
    })
}

/// An instruction that comes in a signed and an unsigned form.
fn binary(instruction: &str, sign: Sign, a: &Term, b: &Term) -> String {
    format!("({}.{instruction}_{sign} {} {})", a.ty, a.read(sign), b.read(sign))
}

/// The upper half of the product, not yet trimmed.
fn high_product(a: &Term, b: &Term, sign: Sign, helpers: &mut Helpers) -> String {
    let ty = a.ty;
    let (a, b) = (a.resize(Scalar::I64, sign), b.resize(Scalar::I64, sign));
    if ty.val_type == ValType::I32 {
        return format!("(i32.wrap_i64 (i64.shr_u (i64.mul {a} {b}) (i64.const {})))", ty.width);
    }
    // With one factor moved to the top of its 64 bits, the wanted half starts at bit 64.
    let (padding, signs) = (ty.padding(), if sign == Signed { -1 } else { 0 });
    let arguments = format_args!("(i64.shl {a} (i64.const {padding})) {b} (i64.const {signs})");
    Helper::HighProduct.call(arguments, helpers)
}

fn float(name: &str, a: &Term, b: &Term, helpers: &mut Helpers) -> Option<String> {
    let ty = a.ty;
    let plain = |instruction| format!("({ty}.{instruction} {a} {b})");
    let ignoring_nan = |instruction| {
        format!("(select {b} (select {a} {} {}) {})", plain(instruction), b.is_nan(), a.is_nan())
    };
    Some(match name {
        "arith.addf" => plain("add"),
        "arith.subf" => plain("sub"),
        "arith.mulf" => plain("mul"),
        "arith.divf" => plain("div"),
        "arith.minimumf" => plain("min"),
        "arith.maximumf" => plain("max"),
        "arith.minnumf" => ignoring_nan("min"),
        "arith.maxnumf" => ignoring_nan("max"),
        "arith.remf" if ty.val_type == ValType::F64 => {
            Helper::Remainder.call(format_args!("{a} {b}"), helpers)
        }
        "arith.remf" => {
            let widened = format_args!("(f64.promote_f32 {a}) (f64.promote_f32 {b})");
            format!("(f32.demote_f64 {})", Helper::Remainder.call(widened, helpers))
        }
        "math.copysign" => plain("copysign"),
        _ => return None,
    })
}

fn compare_integers(predicate: CmpIPredicate, a: &Term, b: &Term) -> String {
    let (order, sign) = match predicate {
        CmpIPredicate::Eq => return format!("({}.eq {a} {b})", a.ty),
        CmpIPredicate::Ne => return format!("({}.ne {a} {b})", a.ty),
        CmpIPredicate::Slt => ("lt", Signed),
        CmpIPredicate::Sle => ("le", Signed),
        CmpIPredicate::Sgt => ("gt", Signed),
        CmpIPredicate::Sge => ("ge", Signed),
        CmpIPredicate::Ult => ("lt", Unsigned),
        CmpIPredicate::Ule => ("le", Unsigned),
        CmpIPredicate::Ugt => ("gt", Unsigned),
        CmpIPredicate::Uge => ("ge", Unsigned),
    };
    binary(order, sign, a, b)
}

fn compare_floats(predicate: CmpFPredicate, a: &Term, b: &Term) -> String {
    let test = |order| format!("({}.{order} {a} {b})", a.ty);
    let not = |code: String| format!("(i32.eqz {code})");
    let differ = || format!("(i32.or {} {})", test("lt"), test("gt"));
    let unordered = || format!("(i32.or {} {})", a.is_nan(), b.is_nan());
    match predicate {
        CmpFPredicate::False => "(i32.const 0)".into(),
        CmpFPredicate::True => "(i32.const 1)".into(),
        CmpFPredicate::Oeq => test("eq"),
        CmpFPredicate::Ogt => test("gt"),
        CmpFPredicate::Oge => test("ge"),
        CmpFPredicate::Olt => test("lt"),
        CmpFPredicate::Ole => test("le"),
        CmpFPredicate::One => differ(),
        CmpFPredicate::Ord => not(unordered()),
        CmpFPredicate::Ueq => not(differ()),
        CmpFPredicate::Ugt => not(test("le")),
        CmpFPredicate::Uge => not(test("lt")),
        CmpFPredicate::Ult => not(test("ge")),
        CmpFPredicate::Ule => not(test("gt")),
        CmpFPredicate::Une => test("ne"),
        CmpFPredicate::Uno => unordered(),
    }
}
