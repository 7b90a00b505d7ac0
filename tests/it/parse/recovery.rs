//! With recovery the parser reports each mistake once, and nothing that only follows from one.

use insta::assert_snapshot;
use xrcf_core::ParserConfig;
use xrcf_core::parse::parse_partial;

use super::{context, errors, text_of};

/// Checks that the errors are on just the lines that are marked `// error`.
#[track_caller]
fn check(text: &str) {
    let errors = errors(text, ParserConfig::new(&context()).recover(true));
    let found: Vec<usize> =
        errors.iter().map(|error| error.split(':').nth(1).unwrap().parse().unwrap()).collect();
    let marked = (1..).zip(text.lines()).filter(|(_, line)| line.ends_with("// error"));
    assert_eq!(found, marked.map(|(number, _)| number).collect::<Vec<_>>(), "{errors:#?}");
}

#[test]
fn the_results_of_a_broken_op_can_be_used_as_anything() {
    check(
        "func.func @f(%x: i32) -> i32 {
           %a = arith.addi %x %x : i32 // error
           %b:2, %c = arith.nothing // error
           %d = arith.addi %a, %b#1 : i32
           %e = arith.addf %c, %c : f32
           return %missing : i32 // error
         }",
    );
}

#[test]
fn an_op_that_is_cut_short_does_not_swallow_the_next() {
    check(
        "func.func @f(%x: i32) -> i32 {
           %a = arith.addi %x, % // error
           %b = arith.addi %x, %x : // error
           %c = arith.addi %b, %b {note = 1 : i32 // error
           %d = arith.addi %c, %c : i32
           %e = // error
           %f = arith.addi %d, %e : i32
           return %d : i64 // error
         }",
    );
}

#[test]
fn the_body_of_an_op_with_a_broken_header_is_still_read() {
    check(
        "func.func @f(%n: index, %x: i33x) -> i32 { // error
           %r = scf.for %i = %n too %n step %n iter_args(%a = %x) -> i32 { // error
             %s = arith.addi %a, %x : i32
             %t = arith.addi %s, %q : i32 // error
             scf.yield %t : i32
           }
           return %r : i32
         }
         func.func @g() -> i32 {
           %r = arith.constant 1 : f32 // error
           return %r : i32
         }",
    );
}

#[test]
fn a_region_is_not_read_again_when_its_op_fails_after_it() {
    check(
        r#"%r = "scf.execute_region"() ({
             %a = arith.constant 1 : f32 // error
             scf.yield
           }) : () i32 // error
           %s = arith.addi %r, %r : i32"#,
    );
}

#[test]
fn a_broken_block_header_still_defines_its_names() {
    check(
        "func.func @f(%x: i32) -> i32 {
           cf.br ^next(%x, %x : i32, i32)
         ^next(%a i32, %b: i32): // error
           %c = arith.addi %a, %b : i32
           cf.br ^nowhere // error
         ^next: // error
           return %c : i32
         }",
    );
}

#[test]
fn the_uses_of_a_broken_alias_are_not_errors() {
    check(
        "!word = vector<4 i32> // error
         !pair = tuple<!word, !word>
         func.func @f(%x: !pair) {
           %a = arith.addi %x, %y : i32 // error
           return
         }",
    );
}

#[test]
fn a_value_that_is_defined_twice_is_one_error() {
    check(
        "%a = arith.constant 1 : i32
         %a = arith.constant 1 : i64 // error
         %b = arith.addi %a, %a : i64
         %c = arith.addi %a, %a : i32",
    );
}

#[test]
fn an_undefined_value_is_not_taken_from_the_next_function() {
    check(
        "func.func @f() -> i32 {
           return %x : i32 // error
         }
         func.func @g(%x: f32) {
           return
         }",
    );
}

#[test]
fn missing_and_stray_braces_are_one_error_each() {
    check("module {\n  func.func @f() {\n    return // error");
    check("} // error\nmodule {}");
}

#[test]
fn a_bad_token_is_one_error() {
    check(
        r#"%a = arith.constant 1 : i32
           § // error
           %b = arith.addi %a, %a {note = "open} : i32 // error
           %c = arith.addi %a, %b : i32"#,
    );
}

#[test]
fn the_verifier_runs_once_the_syntax_is_right() {
    check("func.func @f() -> i32 {\n  return // error\n}");
}

#[test]
fn the_sound_ops_are_kept() {
    let text = "func.func @f(%x: i32) -> i32 {
                  %a = arith.addi %x %x : i32
                  %b = arith.muli %x, %x : i32
                  return %b : i32
                }";
    let cx = context();
    let (parsed, errors) = parse_partial(text, ParserConfig::new(&cx).recover(true));
    assert_eq!(errors.len(), 1);
    assert_snapshot!(text_of(&parsed), @r"
    module {
      func.func @f(%arg0: i32) -> i32 {
        %0 = arith.muli %arg0, %arg0 : i32
        return %0 : i32
      }
    }
    ");
}
