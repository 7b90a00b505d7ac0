//! Conversion, export and a command line.

use xrcf_arith::{self as arith, AddIOp, SubIOp};
use xrcf_core::Parsed;
use xrcf_core::diagnostic::SourceFile;
use xrcf_core::prelude::*;
use xrcf_driver::{Driver, OptLevel};
use xrcf_llvm::export::{Emitter, ExportOp, ExportOptions, export};
use xrcf_to_llvm::LowerToLlvm;

use crate::Kit;
use crate::arithmetic::{AddOp, ConstOp, SubOp};
use crate::definitions::BoxType;

/// Is never converted, but writes its own LLVM IR.
#[op(dialect(Kit), name = "answer", format = "attr-dict", impls(ExportOp))]
pub struct AnswerOp {
    value: OpResult<I32>,
}

impl ExportOp for AnswerOp {
    fn export(self, ir: &Ir, out: &mut Emitter<'_>) -> Result {
        out.define(self.value(ir)).write(("add ", Type::I32, " 40, 2"));
        Ok(())
    }
}

impl LowerToLlvm for Kit {
    fn add_patterns(&self, conversion: &mut Conversion) {
        conversion.types().rule(|_, cx, ty| Some(ty.get::<BoxType>(cx)?.0.ty()));
        conversion.illegal_dialect::<Kit>().legal_op::<AnswerOp>();
        conversion.add(constant).add(add).add(subtract);
    }
}

rewrites! {
    constant: ConstOp { value } => arith::ConstantOp { value };
}

fn add(op: AddOp, rewriter: &mut Rewriter<'_>) {
    let sum = AddIOp::build().lhs(op.lhs(rewriter)).rhs(op.rhs(rewriter)).insert(rewriter);
    rewriter.replace_op_with(*op, *sum);
}

fn subtract(op: SubOp, rewriter: &mut Rewriter<'_>) -> Result {
    if !op.result(rewriter).ty(rewriter).is_signless_integer() {
        return Err(op.error(rewriter, "subtracts only integers"));
    }
    op.set_kind(rewriter, SubIOp::info(), &[]);
    Ok(())
}

/// Reads a text that is one word, as a module of that name.
fn read_word(cx: &Context, file: &SourceFile<'_>) -> Result<Parsed> {
    if file.text().is_empty() {
        return Err(file.error(cx, 0..0, "there is no word"));
    }
    let mut ir = Ir::new(cx);
    let root = *ModuleOp::new(&mut ir);
    root.set_symbol_name(&mut ir, cx.name(file.text()));
    Ok(Parsed::new(ir, root))
}

/// A tool with all that a driver can be given.
pub fn driver() -> Driver {
    Driver::new("kit", xrcf_to_llvm::registry().with::<Kit>())
        .version("1.0")
        .about("One of everything")
        .front_end("word", read_word)
        .translation("to-wat", "Write WebAssembly text", xrcf_to_wasm::translate)
        .lowering("to-wat", Pipeline::new().with(xrcf_scf::ConvertScfToCf::default()))
        .compiler(
            |options| match options.level {
                OptLevel::O0 => xrcf_to_llvm::pipeline(),
                _ => xrcf_to_llvm::optimizing_pipeline(),
            },
            |ir, root, options| {
                export(ir, root, &ExportOptions::default().line_tables(options.debug_info))
            },
        )
}
