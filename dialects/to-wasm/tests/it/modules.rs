//! Imports, exports, calls, and what is refused.

use crate::{Program, translate};

#[test]
fn the_manual_shows_what_its_example_becomes() {
    let manual = include_str!("../../../../docs/webassembly.md").replace('\r', "");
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
in.mlir:7:8: error: 'math.sin' op has no counterpart in WebAssembly; lower it to func, arith, scf or cf
in.mlir:10:1: error: 'func.func' op has a name that is not UTF-8, so WebAssembly cannot import or export it
in.mlir:11:1: error: 'builtin.module' op cannot be in a WebAssembly module, which holds functions"
        )
    );
}
