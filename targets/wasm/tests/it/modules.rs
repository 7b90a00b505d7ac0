//! Imports, exports, calls, and what is refused.

use crate::{Program, translate};

#[test]
fn the_manual_shows_what_its_example_becomes() {
    let manual = include_str!("../linked/webassembly.md").replace('\r', "");
    let block = |language| manual.split(language).nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(translate(block("```mlir\n")).unwrap(), block("```wat\n"));
    let mut program = Program::new(block("```mlir\n"));
    program.call("count", &[3]).unwrap();
    assert_eq!(program.store.data(), &[0, 1, 2]);
}

#[test]
fn only_public_functions_are_exported_whatever_their_names() {
    let mut program = Program::new(
        r#"func.func @"a \"b\" \\ é"() -> i8 {
             %r = call @"%20"() : () -> i8
             return %r : i8
           }
           func.func private @"%20"() -> i8 {
             %r = call @ones() : () -> i8
             return %r : i8
           }
           func.func private @" "() { return }
           func.func private @ones() -> i8"#,
    );
    assert_eq!(program.instance.exports(&program.store).count(), 1);
    assert_eq!(program.call(r#"a "b" \ é"#, &[]).unwrap(), [255]);
}

#[test]
fn functions_can_be_values() {
    let mut program = Program::new(
        "func.func private @ones() -> i4
         func.func private @three() -> i4 {
           %x = arith.constant 7 : i4
           %r = math.ctpop %x : i4
           return %r : i4
         }
         func.func @f(%first: i1) -> i4 {
           %a = constant @ones : () -> i4
           %b = constant @three : () -> i4
           %chosen = arith.select %first, %a, %b : () -> i4
           %r = call_indirect %chosen() : () -> i4
           return %r : i4
         }",
    );
    assert_eq!([1, 0].map(|first| program.call("f", &[first]).unwrap()), [[15], [3]]);
}

#[test]
fn what_webassembly_cannot_hold_is_reported_for_each_function() {
    let errors = translate(
        r#"func.func private @wide(i65)
func.func @half(%x: f32) {
  %y = arith.truncf %x : f32 to f16
  return
}
func.func @sine(%x: f32) {
  %y = math.sin %x : f32
  return
}
func.func @"\FF"() { return }
module {}"#,
    );
    let types =
        "which WebAssembly cannot hold; it has integers of up to 64 bits, 'index', 'f32' and 'f64'";
    assert_eq!(
        errors.unwrap_err().to_string(),
        format!(
            "in.mlir:1:1: error: 'func.func' op uses the type 'i65', {types}
in.mlir:3:8: error: 'arith.truncf' op uses the type 'f16', {types}
in.mlir:7:8: error: 'math.sin' op has no counterpart in WebAssembly; lower it to func, arith, memref, scf or cf
in.mlir:10:1: error: 'func.func' op has a name that is not UTF-8, so WebAssembly cannot import or export it
in.mlir:11:1: error: 'builtin.module' op cannot be in a WebAssembly module, which holds functions and globals"
        )
    );
}

#[test]
fn a_switch_too_long_for_one_table_takes_several() {
    let cases: String = (0..66_000)
        .step_by(3)
        .map(|n| format!(", {n}: ^end(%{} : i32)", ["a", "b"][n % 2]))
        .collect();
    let text = format!(
        "func.func @f(%n: i32, %a: i32, %b: i32) -> i32 {{
           cf.switch %n : i32, [default: ^end(%n : i32){cases}]
         ^end(%r: i32):
           return %r : i32
         }}"
    );
    assert_eq!(translate(&text).unwrap().matches("br_table").count(), 2);
    let mut program = Program::new(&text);
    let results = [0, 65_997, 66_000].map(|n| program.call("f", &[n, 7, 8]).unwrap()[0]);
    assert_eq!(results, [7, 8, 66_000]);
}

#[test]
fn what_engines_would_refuse_is_an_error_at_its_function() {
    let many = vec!["i32"; 1001].join(", ");
    let cases: String = (1..10_100).map(|n| format!(", {n}: ^b{n}")).collect();
    let blocks: String = (0..10_100).map(|n| format!("^b{n}: return ")).collect();
    let errors = translate(&format!(
        "func.func private @takes({many})
func.func private @gives() -> ({many})
func.func @targets(%n: i32) {{ cf.switch %n : i32, [default: ^b0{cases}] {blocks} }}"
    ));
    let errors = errors.unwrap_err().to_string();
    let expected = ["needs 1001 parameters", "needs 1001 results", "nested blocks, but"];
    assert_eq!(errors.lines().count(), 3, "{errors}");
    for (line, (error, words)) in (1..).zip(errors.lines().zip(expected)) {
        assert!(
            error.starts_with(&format!("in.mlir:{line}:1:")) && error.contains(words),
            "{error}"
        );
    }
}
