//! Ops of another dialect that write themselves.

use insta::assert_snapshot;
use xrcf_core::prelude::*;
use xrcf_llvm::export::{Emitter, ExportConstant, ExportOp, Label, WithType};
use xrcf_llvm::{ExportOptions, Intrinsic, IntrinsicArgument, IntrinsicCall, Llvm};

/// A dialect that is never converted.
#[dialect(name = "toy", ops(HypotOp, AnswerOp, JumpOp, TransposeOp, SilentOp), depends(Llvm))]
pub struct Toy;

/// The length of a vector in the plane.
#[op(
    dialect(Toy),
    name = "hypot",
    format = "$x `,` $y attr-dict `:` type($length)",
    impls(ExportOp)
)]
pub struct HypotOp<T: AnyFloat> {
    x: Operand<T>,
    y: Operand<T>,
    length: OpResult<T>,
}

impl ExportOp for HypotOp {
    fn export(self, ir: &Ir, out: &mut Emitter<'_>) -> Result {
        let ty = self.length(ir).ty(ir);
        let [xx, yy] = [self.x(ir), self.y(ir)].map(|side| {
            let square = out.temporary();
            out.write(("fmul ", WithType(side), ", ", side));
            square
        });
        let sum = out.temporary();
        out.write(("fadd ", ty, " ", xx, ", ", yy));
        out.define(self.length(ir)).write(("call ", ty, " "));
        out.callee("llvm.sqrt", &[ty], Some(ty), [ty]).write(("(", ty, " ", sum, ")"));
        Ok(())
    }
}

/// The number 42.
#[op(dialect(Toy), name = "answer", format = "attr-dict", impls(Pure, ExportConstant))]
pub struct AnswerOp {
    value: OpResult<F64>,
}

impl ExportConstant for AnswerOp {
    fn export_constant(self, _: &Ir, out: &mut Emitter<'_>) -> Result {
        out.write("42.0");
        Ok(())
    }
}

/// Goes to a block.
#[op(dialect(Toy), name = "jump", impls(Terminator, ExportOp))]
pub struct JumpOp {
    values: Vec<Operand>,
    #[successor(args = values)]
    target: Successor,
}

impl ExportOp for JumpOp {
    fn export(self, _: &Ir, out: &mut Emitter<'_>) -> Result {
        out.instruction().write(("br ", Label(0)));
        Ok(())
    }
}

/// Transposes a matrix of two rows and two columns.
#[op(
    dialect(Toy),
    name = "transpose",
    format = "$matrix attr-dict `:` type($matrix)",
    impls(Intrinsic)
)]
pub struct TransposeOp<T> {
    matrix: Operand<T>,
    transposed: OpResult<T>,
}

impl Intrinsic for TransposeOp {
    fn llvm_call(self, ir: &Ir) -> IntrinsicCall {
        let matrix = self.matrix(ir);
        let two = IntrinsicArgument::Constant(Attribute::int(ir, Type::I32, 2));
        let arguments = vec![IntrinsicArgument::Value(matrix), two, two];
        IntrinsicCall::new("matrix.transpose", vec![matrix.ty(ir)], arguments)
    }
}

/// Does not say how it is exported.
#[op(dialect(Toy), name = "silent", format = "attr-dict")]
pub struct SilentOp {}

fn export(text: &str) -> Result<String, Diagnostics> {
    let cx = Context::new(Registry::new().with::<Toy>());
    super::export_in(&cx, text, &ExportOptions::default())
}

#[test]
fn ops_write_instructions_constants_and_branches() {
    let text = export(
        r#"llvm.mlir.global @g() : f64 {
          %answer = toy.answer
          llvm.return %answer : f64
        }
        llvm.func @f(%x: f64) -> f64 {
          %answer = toy.answer
          %length = toy.hypot %x, %answer : f64
          "toy.jump"(%length)[^end] : (f64) -> ()
        ^end(%result: f64):
          llvm.return %result : f64
        }"#,
    );
    assert_snapshot!(text.unwrap());
}

#[test]
fn an_op_without_the_interface_is_refused() {
    let error = export("llvm.func @f() {\n  toy.silent\n  llvm.return\n}").unwrap_err();
    assert_snapshot!(error, @"in.mlir:2:3: error: 'toy.silent' op cannot be exported; convert it to the llvm dialect first");
}

#[test]
fn an_intrinsic_needs_none_of_the_attributes_of_the_built_in_op() {
    let text = export(
        "llvm.func @f(%m: vector<4xf32>) {
          %t = toy.transpose %m : vector<4xf32>
          llvm.return
        }",
    );
    assert!(text.unwrap().contains("@llvm.matrix.transpose.v4f32(<4 x float> %v0, i32 2, i32 2)"));
}
