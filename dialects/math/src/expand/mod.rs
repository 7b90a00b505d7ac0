//! Patterns that write `math` ops with `arith`, `exp`, `log`, `sqrt`, `sin`, `cos`, `absf` and
//! `copysign`, and the pass that applies them.

mod formulas;

use xrcf_arith::{
    self as arith, AddFOp, CmpIOp, CmpIPredicate, ExtFOp, MaximumFOp, MinimumFOp, MulFOp, SelectOp,
    TruncFOp,
};
use xrcf_core::diagnostic::{Severity, did_you_mean};
use xrcf_core::prelude::*;

use self::formulas::Floats;
use crate::*;

/// Adds an expansion for each op of `math-expand-ops`. They leave tensors of dynamic shape alone.
pub fn add_all(patterns: &mut PatternSet) {
    macro_rules! functions {
        ($($op:ident => $formula:ident),*) => {$(
            patterns.push(Pattern::new(concat!("expand_", stringify!($formula)), |op: $op, rewriter| {
                expand(*op, rewriter, |floats, operands| floats.$formula(operands[0]))
            }));
        )*};
    }
    functions!(
        TanOp => tan, SinhOp => sinh, CoshOp => cosh, TanhOp => tanh, AsinhOp => asinh,
        AcoshOp => acosh, AtanhOp => atanh, Exp2Op => exp2, RsqrtOp => rsqrt, CeilOp => ceil,
        RoundOp => round, RoundEvenOp => roundeven
    );
    patterns.add(expand_powf).add(expand_fpowi).add(expand_ctlz).add(expand_fma).add(expand_clampf);
}

/// Writes hyperbolic functions, powers, rounding and a few more ops with simpler ones.
#[pass(name = "math-expand-ops", dialects(Math))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MathExpandOps {
    /// The ops to expand, such as `sinh`; without any, all that can be.
    pub ops: Vec<String>,
}

impl Pass for MathExpandOps {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        let name = |pattern: &Pattern| pattern.name().trim_start_matches("expand_");
        let mut patterns = PatternSet::new();
        add_all(&mut patterns);
        let known = || patterns.iter().map(name);
        if let Some(unknown) = self.ops.iter().find(|&op| known().all(|known| known != op)) {
            let hint = did_you_mean("", unknown, known());
            let message = format!("`math-expand-ops` cannot expand `{unknown}`{hint}");
            return Err(Diagnostic::unlocated(Severity::Error, message).into());
        }
        patterns.retain(|it| self.ops.is_empty() || self.ops.iter().any(|op| op == name(it)));
        Conversion::new().patterns(patterns).apply(ir, root)
    }
}

/// The type of the result of `op`, if it can have constants.
fn static_type(ir: &Ir, op: Op) -> Option<Type> {
    Some(op.result(ir, 0).ty(ir)).filter(|ty| {
        !ty.is_shaped(ir) || ty.shape(ir).is_some_and(|it| it.iter().all(|&size| size >= 0))
    })
}

/// Replaces `op` by what `formula` makes of its operands. Small floats are computed as `f32`.
fn expand(
    op: Op,
    rewriter: &mut Rewriter<'_>,
    formula: impl FnOnce(&Floats<'_, '_>, &[Value]) -> Value,
) -> Option<()> {
    let own = static_type(rewriter, op)?;
    let is_small = own.element_width(rewriter)? < 32;
    let ty = if is_small { own.with_element(rewriter, Type::F32) } else { own };
    let mut operands = op.operands(rewriter).to_vec();
    for operand in operands.iter_mut().filter(|_| is_small) {
        if operand.ty(rewriter) == own {
            *operand = ExtFOp::create(rewriter, (*operand, ty));
        }
    }
    let mut value = formula(&Floats::new(rewriter, ty), &operands);
    if is_small {
        value = TruncFOp::create(rewriter, (value, own));
    }
    rewriter.replace_op(op, &[value]);
    Some(())
}

/// Beyond this, the errors of repeated products would outgrow those of `exp` and `log`.
const MOST_MULTIPLIED: f64 = 64.0;

fn expand_powf(op: PowFOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let known = op.rhs(rewriter).constant(rewriter).and_then(|it| it.as_splat_float(rewriter));
    // A wider format could hold a fraction that an `f64` does not show.
    let known = known.filter(|it| it.format().bit_width() <= 64).map(|it| it.to_f64());
    expand(*op, rewriter, |floats, operands| {
        match known.filter(|it| it.fract() == 0.0 && it.abs() <= MOST_MULTIPLIED) {
            Some(exponent) => floats.whole_power(operands[0], exponent as i64),
            None => floats.power(operands[0], operands[1]),
        }
    })
}

fn expand_fpowi(op: FPowIOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let exponent = op.rhs(rewriter);
    let known = match exponent.ty(rewriter).element_or_self(rewriter).as_integer()?.width {
        0 => Some(0),
        _ => exponent.constant(rewriter).and_then(|it| it.as_splat_int(rewriter)?.to_i64()),
    };
    expand(*op, rewriter, |floats, operands| match known {
        Some(exponent) if (exponent as f64).abs() <= MOST_MULTIPLIED => {
            floats.whole_power(operands[0], exponent)
        }
        _ => floats.integer_power(operands[0], operands[1]),
    })
}

/// Shifts out the leading zeros in steps that halve.
fn expand_ctlz(op: CountLeadingZerosOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let ty = static_type(rewriter, *op)?;
    let width = i64::from(ty.element_or_self(rewriter).as_integer()?.width);
    let b: &mut Builder<'_> = rewriter;
    let (mut bits, zero) = (op.operand(b), arith::ConstantOp::int(b, ty, 0));
    let mut count = zero;
    let steps = (0..32).rev().map(|power| 1 << power).filter(|&step| step < width);
    // The last step finds the top bit clear only if all are.
    for step in steps.chain([1]).filter(|_| width > 0) {
        let [by, rest] = [step, width - step].map(|it| arith::ConstantOp::int(b, ty, it));
        let top = arith::ShRUIOp::create(b, (bits, rest));
        let is_clear = CmpIOp::create(b, (CmpIPredicate::Eq, top, zero));
        let by = SelectOp::create(b, (is_clear, by, zero));
        count = arith::AddIOp::create(b, (count, by));
        bits = arith::ShLIOp::create(b, (bits, by));
    }
    // For zero, the steps add up to the next power of two.
    let all = arith::ConstantOp::int(b, ty, width);
    let count = arith::MinUIOp::create(b, (count, all));
    rewriter.replace_op(*op, &[count]);
    Some(())
}

rewrites! {
    expand_fma: FmaOp { a, b, c, fastmath }
        => AddFOp { lhs: MulFOp { lhs: a, rhs: b, fastmath }, rhs: c, fastmath };

    expand_clampf: ClampFOp { value, min, max, fastmath }
        => MaximumFOp { lhs: MinimumFOp { lhs: value, rhs: max, fastmath }, rhs: min, fastmath };
}
