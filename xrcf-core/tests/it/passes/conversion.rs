use xrcf_core::prelude::*;

use super::flow::{AddOp, DivOp, Flow, FnOp, GotoOp, LoadOp, RetOp};
use super::{context, parse, print};

fn widening() -> Conversion {
    let mut types = TypeConverter::new();
    types.rule(|_, _, ty| (ty == Type::I8).then_some(Type::I64));
    Conversion::with_types(types)
}

#[track_caller]
fn check(conversion: &Conversion, before: &str, after: &str) {
    let cx = context();
    let mut parsed = parse(&cx, before);
    conversion.apply(&mut parsed.ir, parsed.root).unwrap();
    assert_eq!(print(&parsed), print(&parse(&cx, after)));
}

const NARROW: &str = "flow.fn @f(%x: i8) -> i8 {
       goto ^next(%x : i8)
     ^next(%y: i8):
       %z = add %y, %x : i8
       ret %z : i8 }";

#[test]
fn signatures_and_block_arguments_are_converted() {
    check(widening().retype_dialect::<Flow>(), NARROW, &NARROW.replace("i8", "i64"));
}

#[test]
fn casts_stand_where_an_op_is_left_as_it_was() {
    check(
        widening().retype::<FnOp>().retype::<GotoOp>().retype::<RetOp>(),
        NARROW,
        "flow.fn @f(%x: i64) -> i64 {
           %narrow_x = builtin.unrealized_conversion_cast %x : i64 to i8
           goto ^next(%x : i64)
         ^next(%y: i64):
           %narrow_y = builtin.unrealized_conversion_cast %y : i64 to i8
           %z = add %narrow_y, %narrow_x : i8
           %wide = builtin.unrealized_conversion_cast %z : i8 to i64
           ret %wide : i64 }",
    );
}

#[test]
fn each_op_that_stays_illegal_is_named() {
    let text = "flow.fn @f() {\n%x = load\n%y = div %x, %x\nret }";
    let mut parsed = parse(&context(), text);
    let mut conversion = Conversion::new();
    conversion.illegal_op::<LoadOp>().illegal_op::<DivOp>();
    conversion.add(|op: DivOp, rewriter| Result::<()>::Err(op.error(rewriter, "may trap")));
    let errors = conversion.apply(&mut parsed.ir, parsed.root).unwrap_err();
    assert_eq!(
        errors.iter().map(Diagnostic::message).collect::<Vec<_>>(),
        [
            "failed to legalize operation 'flow.load': no pattern converts it",
            "failed to legalize operation 'flow.div': may trap"
        ]
    );
}

#[test]
fn a_conversion_that_goes_round_in_circles_ends() {
    let mut parsed = parse(&context(), "flow.fn @f(%x: i64) { %y = add %x, %x  ret }");
    let mut conversion = Conversion::new();
    conversion.illegal_op::<AddOp>().illegal_op::<DivOp>();
    conversion.add(|op: AddOp, rewriter| op.set_kind(rewriter, DivOp::info(), &[]));
    conversion.add(|op: DivOp, rewriter| op.set_kind(rewriter, AddOp::info(), &[]));
    let errors = conversion.apply(&mut parsed.ir, parsed.root).unwrap_err();
    assert!(errors.to_string().contains("without end"), "{errors}");
}

#[test]
fn a_pattern_that_declines_is_named_with_the_type_that_it_saw() {
    fn decline(_: AddOp, _: &mut Rewriter) -> bool {
        false
    }
    let (mut parsed, mut conversion) = (parse(&context(), NARROW), widening());
    conversion.illegal_op::<AddOp>().add(decline);
    let errors = conversion.apply(&mut parsed.ir, parsed.root).unwrap_err().to_string();
    assert!(errors.contains("`decline` did not apply (a pattern sees 'i64' for 'i8')"), "{errors}");
}

#[test]
fn a_branch_that_is_not_converted_casts_for_a_block_that_is() {
    let text = "flow.fn @f(%c: i1, %x: i8) {
           goto ^next(%x : i8)
         ^next(%y: i8):
           goto ^next(%y : i8) }";
    let (mut parsed, mut conversion) = (parse(&context(), text), widening());
    conversion.retype::<GotoOp>().legal_op_if(|ir, op: GotoOp| {
        op.block(ir).unwrap().prev(ir).is_none() || op.operand(ir, 0).ty(ir) == Type::I64
    });
    conversion.apply(&mut parsed.ir, parsed.root).unwrap();
    xrcf_core::verify::verify(&parsed.ir, parsed.root).unwrap();
    assert!(print(&parsed).contains("%arg1 : i8 to i64"));
}

#[test]
fn a_single_operand_is_not_split() {
    let (mut parsed, mut conversion) = (parse(&context(), NARROW), Conversion::new());
    conversion.types().split(|_, _, ty| (ty == Type::I8).then(|| vec![Type::I1; 8]));
    let errors = conversion.retype::<AddOp>().apply(&mut parsed.ir, parsed.root).unwrap_err();
    assert!(errors.to_string().contains("has no room in `lhs` for 8 values"), "{errors}");
}
