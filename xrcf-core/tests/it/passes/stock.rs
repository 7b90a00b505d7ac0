use super::{check, context, parse, run};
use xrcf_core::print::PrinterConfig;

#[test]
fn canonicalize_folds_and_erases_dead_code() {
    check(
        "canonicalize",
        "flow.fn @f(%x: i64) -> i64 {
           %one = num 1  %minus = num -1  %zero = add %one, %minus
           %unused = load
           %same = add %zero, %x
           ret %same : i64 }",
        "flow.fn @f(%x: i64) -> i64 { ret %x : i64 }",
    );
}

#[test]
fn canonicalize_joins_blocks_and_erases_unreachable_ones() {
    check(
        "canonicalize",
        "flow.fn @f(%x: i64) -> i64 {
           goto ^next(%x : i64)
         ^lost:
           store %x
           goto ^lost
         ^next(%y: i64):
           ret %y : i64 }",
        "flow.fn @f(%x: i64) -> i64 { ret %x : i64 }",
    );
}

#[test]
fn canonicalize_erases_a_value_that_only_feeds_itself() {
    check(
        "canonicalize",
        "flow.fn @f(%x: i64) {
           goto ^loop(%x : i64)
         ^loop(%n: i64):
           store %x
           %more = add %n, %x
           goto ^loop(%more : i64) }",
        "flow.fn @f(%x: i64) { goto ^loop ^loop: store %x  goto ^loop }",
    );
}

#[test]
fn cse_merges_commuted_ops_but_not_across_siblings() {
    check(
        "cse",
        "flow.fn @f(%x: i64, %y: i64) -> i64 {
           %a = add %x, %y
           test %a, ^left, ^right
         ^left:
           %b = add %y, %x  %c = div %b, %x
           ret %c : i64
         ^right:
           %d = div %a, %x
           ret %d : i64 }",
        "flow.fn @f(%x: i64, %y: i64) -> i64 {
           %a = add %x, %y
           test %a, ^left, ^right
         ^left:
           %c = div %a, %x
           ret %c : i64
         ^right:
           %d = div %a, %x
           ret %d : i64 }",
    );
}

#[test]
fn cse_merges_reads_unless_a_write_is_between() {
    check(
        "cse",
        "flow.fn @f() -> (i64, i64) {
           %a = load  %b = load  store %b  %c = load
           ret %a, %c : i64, i64 }",
        "flow.fn @f() -> (i64, i64) { %a = load  store %a  %c = load  ret %a, %c : i64, i64 }",
    );
}

#[test]
fn sccp_ignores_a_branch_that_is_never_taken() {
    let text = run(
        &context(),
        "sccp",
        "flow.fn @f(%x: i64) -> i64 {
           %two = num 2
           test %two, ^taken, ^never
         ^taken:
           goto ^end(%two : i64)
         ^never:
           goto ^end(%x : i64)
         ^end(%y: i64):
           %sum = add %y, %y
           ret %sum : i64 }",
    );
    assert!(text.contains("num 4") && !text.contains("add"), "{text}");
}

#[test]
fn sccp_keeps_a_value_that_changes_around_a_loop() {
    let text = "flow.fn @f() {
           %one = num 1
           goto ^loop(%one : i64)
         ^loop(%n: i64):
           store %n
           %more = add %n, %one
           goto ^loop(%more : i64) }";
    check("sccp", text, text);
}

#[test]
fn inline_splices_several_blocks_and_erases_the_callee() {
    check(
        "inline",
        "flow.fn private @pick(%x: i64) -> i64 {
           test %x, ^some, ^none
         ^some:
           ret %x : i64
         ^none:
           %stored = load
           ret %stored : i64 }
         flow.fn @f(%x: i64) { %y = call @pick(%x)  store %y  ret }",
        "flow.fn @f(%x: i64) {
           test %x, ^some, ^none
         ^some:
           goto ^end(%x : i64)
         ^none:
           %stored = load
           goto ^end(%stored : i64)
         ^end(%y: i64):
           store %y
           ret }",
    );
}

#[test]
fn inline_leaves_recursion_and_what_is_marked() {
    let text = "flow.fn private @a(%x: i64) -> i64 { %y = call @b(%x)  ret %y : i64 }
        flow.fn private @b(%x: i64) -> i64 { %y = call @a(%x)  ret %y : i64 }
        flow.fn private @kept(%x: i64) -> i64 attributes {no_inline} { ret %x : i64 }
        flow.fn @f(%x: i64) -> i64 { %y = call @a(%x)  %z = call @kept(%y)  ret %z : i64 }";
    check("inline", text, text);
}

#[test]
fn symbol_dce_erases_a_private_cycle() {
    let live = "flow.fn private @used() -> i64 { %x = load  ret %x : i64 }
        flow.fn @f() { %x = call @used()  ret }";
    let dead = "flow.fn private @a() -> i64 { %y = call @b()  ret %y : i64 }
        flow.fn private @b() -> i64 { %y = call @a()  ret %y : i64 }";
    check("symbol-dce", &format!("{dead}\n{live}"), live);
}

#[test]
fn licm_hoists_only_what_can_be_speculated() {
    check(
        "loop-invariant-code-motion",
        "flow.fn @f(%x: i64) {
           repeat %x { repeat %x {
             %two = num 2  %half = div %x, %two  %risky = div %half, %x  %read = load
             store %risky  store %read } }
           ret }",
        "flow.fn @f(%x: i64) {
           %two = num 2  %half = div %x, %two
           repeat %x { repeat %x {
             %risky = div %half, %x  %read = load
             store %risky  store %read } }
           ret }",
    );
}

#[test]
fn casts_that_cancel_are_reconciled() {
    for pass in ["reconcile-unrealized-casts", "canonicalize"] {
        check(
            pass,
            "flow.fn @f(%x: i64) -> (i64, f32) {
           %a = builtin.unrealized_conversion_cast %x : i64 to f32
           %b = builtin.unrealized_conversion_cast %a : f32 to i64
           ret %b, %a : i64, f32 }",
            "flow.fn @f(%x: i64) -> (i64, f32) {
           %a = builtin.unrealized_conversion_cast %x : i64 to f32
           ret %x, %a : i64, f32 }",
        );
    }
}

#[test]
fn strip_debuginfo_forgets_the_locations_of_arguments_too() {
    let mut parsed = parse(&context(), "flow.fn @f(%x: i64 loc(\"x\")) { ret loc(\"end\") }");
    let pipeline = super::Pipeline::new().with(xrcf_core::transforms::StripDebugInfo::default());
    pipeline.run(&mut parsed.ir, parsed.root).unwrap();
    let config = PrinterConfig::new().debug_info(true).local_scope(true);
    let text = parsed.root.to_text(&parsed.ir, config);
    assert_eq!((text.matches("loc(").count(), text.matches("loc(unknown)").count()), (4, 4));
}

#[test]
fn no_pass_takes_an_op_out_of_the_parent_that_it_needs() {
    let text = "flow.fn @depth() -> i64 { %level = level  ret %level : i64 }
        flow.fn @f(%x: i64) {
          repeat %x { %stride = stride  store %stride  %y = call @depth()  store %y }
          ret }";
    for pass in ["loop-invariant-code-motion", "canonicalize", "sccp", "inline"] {
        check(pass, text, text);
    }
}
