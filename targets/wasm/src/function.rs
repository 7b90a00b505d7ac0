//! Writes the body of one function.

use std::fmt::{Display, Write};

use xrcf_cf::{AssertOp, BrOp, CondBrOp, SwitchOp};
use xrcf_core::prelude::*;
use xrcf_func::{CallIndirectOp, CallOp, FuncOp, ReturnOp};
use xrcf_ub::UnreachableOp;

use crate::arithmetic::{self, Term};
use crate::layout::Layout;
use crate::limits;
use crate::locals::{Locals, is_literal};
use crate::nesting::{self, Piece};
use crate::scalar::{Scalar, float_constant};
use crate::shared::{Identifier, Shared, signature};

pub(crate) const NO_COUNTERPART: &str =
    "has no counterpart in WebAssembly; lower it to func, arith, memref, scf or cf";

pub(crate) struct Writer<'a> {
    pub ir: &'a Ir,
    pub layout: &'a Layout,
    pub pieces: Vec<Piece>,
    /// The place of the block that is being written.
    pub place: usize,
    locals: Locals,
    shared: &'a mut Shared,
}

/// Appends the locals and the instructions of `function`, which starts at `entry`.
pub(crate) fn write_body(
    out: &mut String,
    ir: &Ir,
    shared: &mut Shared,
    function: FuncOp,
    entry: Block,
) -> Result {
    let layout = &Layout::new(ir, entry);
    let locals = Locals::new(ir, *function, layout)?;
    let (start, has_heading) = (out.len(), layout.nodes.iter().any(|node| node.is_side_entered));
    let count = locals.types.len() + usize::from(has_heading);
    limits::check(ir, *function, count, limits::LOCALS, "locals")?;
    for (number, val_type) in locals.types.iter().enumerate().skip(entry.arguments(ir).len()) {
        _ = writeln!(out, "    (local $v{number} {val_type})");
    }
    if has_heading {
        out.push_str("    (local $heading_for i32)\n");
    }
    let pieces = vec![Piece::default(); layout.nodes.len()];
    let mut writer = Writer { ir, layout, pieces, place: 0, locals, shared };
    if function.visibility(ir) == Visibility::Public {
        writer.clear_padding(entry.arguments(ir));
    }
    for (place, node) in layout.nodes.iter().enumerate() {
        writer.place = place;
        writer.receive_side_entries();
        node.block.ops(ir).try_for_each(|op| writer.op(op))?;
    }
    let depth = nesting::write(out, layout, &writer.pieces);
    limits::check(ir, *function, depth, limits::NESTING, "nested blocks")?;
    // The text is longer than what it is assembled to.
    if out.len() - start > limits::BODY_BYTES {
        let size = limits::assembled_size(&out[start..]);
        limits::check(ir, *function, size, limits::BODY_BYTES, "bytes of code")?;
    }
    Ok(())
}

impl Writer<'_> {
    pub fn line(&mut self, line: impl Display) {
        _ = writeln!(self.pieces[self.place].lines, "{line}");
    }

    /// The expression for `value`.
    pub fn read(&mut self, value: Value) -> Result<Term> {
        let ir = self.ir;
        if let Some(local) = self.locals.of.get(value) {
            return Ok(Term { code: format!("(local.get $v{})", local.number), ty: local.ty });
        }
        let op = value.defining_op(ir).expect("misused API: the IR has not been verified");
        let ty = Scalar::of(ir, op, value.ty(ir))?;
        let number = op.get::<xrcf_arith::ConstantOp>(ir).map(|constant| constant.value(ir));
        let code = if let Some(function) = op.get::<xrcf_func::ConstantOp>(ir) {
            ty.constant(self.shared.table_index(function.value(ir)))
        } else if let Some(integer) = number.and_then(|number| number.as_int(ir)) {
            ty.constant(bits_of(integer))
        } else if let Some(float) = number.and_then(|number| number.as_float(ir)) {
            float_constant(ty, float)
        } else {
            format!("({ty}.const 0)")
        };
        Ok(Term { code, ty })
    }

    /// The expressions for `values`, each after a space.
    pub fn read_all(&mut self, values: &[Value]) -> Result<String> {
        values.iter().map(|&value| Ok(format!(" {}", self.read(value)?))).collect()
    }

    /// Gives `values` what `code` leaves on the stack.
    pub fn assign(&mut self, values: &[Value], code: &str) {
        if let &[value] = values {
            return self.line(format!("(local.set $v{} {code})", self.locals.of[value].number));
        }
        self.line(code);
        for &value in values.iter().rev() {
            self.line(format!("local.set $v{}", self.locals.of[value].number));
        }
    }

    /// For `values` that the host may have supplied.
    fn clear_padding(&mut self, values: &[Value]) {
        for &value in values {
            let local = self.locals.of[value];
            if local.ty.padding() > 0 {
                self.assign(&[value], &local.ty.trim(format!("(local.get $v{})", local.number)));
            }
        }
    }

    fn op(&mut self, op: Op) -> Result {
        let ir = self.ir;
        if is_literal(ir, op) {
            // Its type is checked where it is used, so an unused one does no harm.
        } else if let Some(branch) = op.get::<BrOp>(ir) {
            self.leave(0, branch.dest_operands(ir))?;
        } else if let Some(branch) = op.get::<CondBrOp>(ir) {
            self.conditional_branch(branch)?;
        } else if let Some(switch) = op.get::<SwitchOp>(ir) {
            self.switch(switch)?;
        } else if let Some(assert) = op.get::<AssertOp>(ir) {
            let condition = self.read(assert.condition(ir))?;
            self.line(format_args!("(if (i32.eqz {condition}) (then unreachable))"));
        } else if op.is::<UnreachableOp>(ir) {
            self.line("unreachable");
        } else if op.is::<ReturnOp>(ir) {
            let values = self.read_all(op.operands(ir))?;
            self.line(format_args!("(return{values})"));
        } else if let Some(call) = op.get::<CallOp>(ir) {
            self.call(call)?;
        } else if let Some(call) = op.get::<CallIndirectOp>(ir) {
            self.indirect_call(call)?;
        } else {
            self.computation(op)?;
        }
        Ok(())
    }

    fn call(&mut self, call: CallOp) -> Result {
        let (ir, arguments) = (self.ir, self.read_all(call.arguments(self.ir))?);
        let callee = call.callee(ir);
        let code = format!("(call {}{arguments})", Identifier(callee.as_bytes(ir)));
        self.assign(call.results(ir), &code);
        if self.shared.imports.contains(&callee) {
            self.clear_padding(call.results(ir));
        }
        Ok(())
    }

    fn indirect_call(&mut self, call: CallIndirectOp) -> Result {
        let ir = self.ir;
        let inputs = call.arguments(ir).iter().map(|argument| argument.ty(ir));
        let signature = signature(ir, *call, inputs, call.result_types(ir), false)?;
        let (arguments, callee) = (self.read_all(call.arguments(ir))?, self.read(call.callee(ir))?);
        self.shared.has_table = true;
        self.assign(call.results(ir), &format!("(call_indirect{signature}{arguments} {callee})"));
        self.clear_padding(call.results(ir));
        Ok(())
    }

    fn computation(&mut self, op: Op) -> Result {
        let ir = self.ir;
        let operands = op.operands(ir).iter().map(|&operand| self.read(operand));
        let operands = operands.collect::<Result<Vec<_>>>()?;
        if let Some(code) = crate::memory::code(ir, op, &operands, self.shared)? {
            self.assign(op.results(ir), &code);
            return Ok(());
        }
        let result = op.results(ir).first().map(|&result| self.locals.of[result].ty);
        let helpers = &mut self.shared.helpers;
        let code = result.and_then(|ty| arithmetic::code(ir, op, &operands, ty, helpers));
        let code = code.ok_or_else(|| op.error(ir, NO_COUNTERPART))?;
        self.assign(op.results(ir), &code);
        Ok(())
    }
}

/// The bits of an integer whose type has a [`Scalar`].
pub(crate) fn bits_of(integer: &Int) -> u64 {
    integer.to_u64().expect("xrcf bug: a wider integer was let through")
}
