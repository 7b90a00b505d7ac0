//! Lowers the dialect to the built-in ones. Units end here.

use xrcf_arith::{self as arith, CmpFOp, CmpFPredicate, CmpIOp, CmpIPredicate, SIToFPOp};
use xrcf_core::prelude::*;
use xrcf_experimental::{Experimental, PrintfOp};
use xrcf_func::{CallOp, Func, FuncOp};
use xrcf_scf::Scf;

use crate::dialect::*;

/// Lowers the `gauge` dialect to `arith` and `func`, and quantities to `f64`.
#[pass(name = "lower-gauge", dialects(Experimental))]
pub struct LowerGauge {
    /// Whether to print with C's `printf`, rather than through functions of the host.
    pub printf: bool,
}

impl Pass for LowerGauge {
    fn run(&self, ir: &mut Ir, module: Op, _: &mut PassState) -> PassResult {
        let mut conversion = Conversion::new();
        conversion.types().rule(|_, cx, ty| ty.is::<Quantity>(cx).then_some(Type::F64));
        conversion.illegal_dialect::<Gauge>().retype_dialect::<Func>().retype_dialect::<Scf>();
        conversion.retype::<arith::SelectOp>();
        conversion.add(constant).add(float).add(arithmetic).add(compare);
        conversion.add(if self.printf { print_with_c } else { print_with_host });
        conversion.apply(ir, module)
    }
}

rewrites! {
    constant: ConstantOp { value }
        => arith::ConstantOp { value: Attribute::float(ir, Type::F64, value) };
    float: FloatOp { input } => SIToFPOp { input, result: Type::F64 };
}

fn arithmetic(op: Dyn<dyn Arithmetic>, rewriter: &mut Rewriter<'_>) {
    let [for_ints, for_floats] = op.counterparts();
    let is_int = op.result(rewriter, 0).ty(rewriter) == Type::I64;
    op.set_kind(rewriter, if is_int { for_ints } else { for_floats }, &[]);
}

fn compare(op: CompareOp, rewriter: &mut Rewriter<'_>) {
    let (lhs, rhs) = (op.lhs(rewriter), op.rhs(rewriter));
    let (for_ints, for_floats) = match op.relation(rewriter) {
        Relation::Equal => (CmpIPredicate::Eq, CmpFPredicate::Oeq),
        Relation::Unequal => (CmpIPredicate::Ne, CmpFPredicate::Une),
        Relation::Less => (CmpIPredicate::Slt, CmpFPredicate::Olt),
        Relation::AtMost => (CmpIPredicate::Sle, CmpFPredicate::Ole),
    };
    let new = match lhs.ty(rewriter) {
        Type::I64 => *CmpIOp::build().predicate(for_ints).lhs(lhs).rhs(rhs).insert(rewriter),
        _ => *CmpFOp::build().predicate(for_floats).lhs(lhs).rhs(rhs).insert(rewriter),
    };
    rewriter.replace_op_with(*op, new);
}

fn print_with_c(op: PrintOp, rewriter: &mut Rewriter<'_>) {
    let value = op.value(rewriter);
    let format = if value.ty(rewriter) == Type::I64 { "%lld\n" } else { "%.3f\n" };
    PrintfOp::build().format(format).values([value]).insert(rewriter);
    rewriter.erase_op(*op);
}

fn print_with_host(op: PrintOp, rewriter: &mut Rewriter<'_>) {
    let (value, ty) = (op.value(rewriter), op.value(rewriter).ty(rewriter));
    let name = rewriter.name(if ty == Type::I64 { "print.int" } else { "print.float" });
    rewriter.require_symbol(name, move |b| {
        let function = FuncOp::build().sym_name(name).function_type(Type::function(b, [ty], []));
        *function.sym_visibility(Visibility::Private).insert(b)
    });
    CallOp::build().callee(name).arguments([value]).insert(rewriter);
    rewriter.erase_op(*op);
}
