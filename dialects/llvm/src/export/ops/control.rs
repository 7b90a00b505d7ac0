//! Branches, returns and exceptions.

use xrcf_core::prelude::*;

use super::emit;
use crate::export::attributes::Attachments;
use crate::export::pieces::With;
use crate::export::{Emitter, ExportOp, Label, List, WithType};
use crate::*;

exports! { ExportOp::export in register:
    ReturnOp => |op, ir, out| match op.operands(ir).first() {
        Some(&value) => emit(out, *op, ("ret ", WithType(value))),
        None => emit(out, *op, "ret void"),
    };
    BrOp => |op, _, out| emit(out, *op, ("br ", Label(0), Attachments(",", *op)));
    CondBrOp => |op, ir, out| {
        let labels = (Label(0), ", ", Label(1));
        emit(out, *op, ("br i1 ", op.condition(ir), ", ", labels, Attachments(",", *op)))
    };
    SwitchOp => |op, _, out| {
        let value = WithType(op.value(out.ir));
        let cases = With(|out| write_cases(out, op));
        emit(out, *op, ("switch ", value, ", ", Label(0), " [", cases, "\n  ]", Attachments(",", *op)))
    };
    IndirectBrOp => |op, ir, out| {
        let labels = List((0..(*op).successors(ir).len()).map(Label));
        emit(out, *op, ("indirectbr ", WithType(op.addr(ir)), ", [", labels, "]"))
    };
    UnreachableOp => |op, _, out| emit(out, *op, "unreachable");
    ResumeOp => |op, ir, out| {
        crate::expect_personality(ir, *op)?;
        emit(out, *op, ("resume ", WithType(op.value(ir))))
    };
    LandingpadOp => |op, ir, out| {
        emit(out, *op, ("landingpad ", op.res(ir).ty(ir), op.cleanup(ir).then_some(" cleanup")))?;
        op.operands(ir).iter().try_for_each(|&clause| {
            let is_filter = clause.ty(ir).is::<ArrayType>(ir);
            out.write(if is_filter { " filter " } else { " catch " }).write_folded(clause)
        })
    };
    BlockTagOp => |_, _, _| Ok(());
}

fn write_cases(out: &mut Emitter<'_>, op: SwitchOp) {
    let ir = out.ir;
    let ty = op.value(ir).ty(ir);
    let mut seen = foldhash::HashSet::default();
    for (index, value) in op.cases(ir).enumerate() {
        if !seen.insert(value.clone()) {
            return out.fail(format_args!("has more than one case for {value}"));
        }
        out.write(("\n    ", ty, " ", &value, ", ", Label(index + 1)));
    }
}
