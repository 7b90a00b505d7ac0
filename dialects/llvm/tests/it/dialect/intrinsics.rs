use xrcf_core::prelude::*;
use xrcf_llvm::{Intrinsic, IntrinsicArgument, Llvm, UAddWithOverflowOp};

use super::{in_function, parse};

/// The call for the one intrinsic in `body`, with each operand as the number of its argument.
fn call(body: &str) -> String {
    let parsed = parse(&in_function(body));
    let ir = &parsed.ir;
    let call =
        parsed.root.walk(ir).find_map(|op| op.cast::<dyn Intrinsic>(ir)).unwrap().llvm_call(ir);
    let overloads: Vec<_> = call.overloads.iter().map(|ty| ty.display(ir).to_string()).collect();
    let show = |argument: &IntrinsicArgument| match *argument {
        IntrinsicArgument::Value(value) => format!("%{}", value.index(ir)),
        IntrinsicArgument::Aligned(value, bytes) => format!("%{} align {bytes}", value.index(ir)),
        IntrinsicArgument::Constant(attr) => attr.display(ir).to_string(),
        IntrinsicArgument::Poison(ty) => format!("poison {}", ty.display(ir)),
        other => format!("{other:?}"),
    };
    let arguments: Vec<_> = call.arguments.iter().map(show).collect();
    format!("{}<{}>({})", call.name, overloads.join(", "), arguments.join(", "))
}

#[test]
fn attributes_become_arguments_in_the_order_of_llvm() {
    assert_eq!(
        call(
            r#""llvm.intr.memcpy.inline"(%p, %p) <{isVolatile = true, len = 4 : i16}> : (!llvm.ptr, !llvm.ptr) -> ()"#
        ),
        "memcpy.inline<!llvm.ptr, !llvm.ptr, i16>(%0, %0, 4 : i16, true)"
    );
    assert_eq!(
        call("%0 = llvm.intr.experimental.constrained.sitofp %i upward maytrap : i32 to f16"),
        r#"experimental.constrained.sitofp<f16, i32>(%1, Text("round.upward"), Text("fpexcept.maytrap"))"#
    );
    assert_eq!(
        call(
            "%m = llvm.mlir.zero : vector<2xi1>
             %0 = llvm.intr.masked.load %p, %m {alignment = 8 : i32} : (!llvm.ptr, vector<2xi1>) -> vector<2xi8>"
        ),
        "masked.load<vector<2xi8>, !llvm.ptr>(%0 align 8, %0, poison vector<2xi8>)"
    );
}

#[test]
fn every_intrinsic_but_the_debug_records_says_how_it_is_called() {
    let cx = super::context();
    let intrinsics = Llvm::info().ops().filter(|op| op.name().starts_with("llvm.intr."));
    let mut silent: Vec<_> =
        intrinsics.filter(|op| !op.implements::<dyn Intrinsic>(&cx)).map(|op| op.name()).collect();
    silent.sort_unstable();
    assert_eq!(silent, ["llvm.intr.dbg.declare", "llvm.intr.dbg.label", "llvm.intr.dbg.value"]);
}

#[test]
fn a_builder_infers_the_result_that_llvm_gives() {
    let mut parsed = parse(&in_function(""));
    let end = parsed.root.walk(&parsed.ir).last().unwrap();
    let vector = end.block(&parsed.ir).unwrap().argument(&parsed.ir, 4);
    let builder = &mut Builder::before(&mut parsed.ir, end);
    let sum = UAddWithOverflowOp::build().lhs(vector).rhs(vector).insert(builder).res(builder);
    assert_eq!(
        sum.ty(builder).display(builder).to_string(),
        "!llvm.struct<(vector<4xi32>, vector<4xi1>)>"
    );
}
