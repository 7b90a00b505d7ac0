//! Functions of a module that are named like those of the C library.

use crate::xrcf;

/// A module whose own `@name`, which gives 100, stands beside a function `@user` that holds `op`.
fn beside(visibility: &str, name: &str, ty: &str, op: &str) -> String {
    format!(
        "func.func {visibility} @{name}(%x: {ty}) -> {ty} attributes {{no_inline}} {{
           %c = arith.constant 100.0 : {ty}
           return %c : {ty}
         }}
         func.func @user(%x: {ty}, %holds: i1) -> {ty} attributes {{no_inline}} {{
           {op}
           return %r : {ty}
         }}
         func.func @main() -> i32 {{
           %x = arith.constant 8.0 : {ty}  %yes = arith.constant true
           %own = call @{name}(%x) : ({ty}) -> {ty}
           %library = call @user(%x, %yes) : ({ty}, i1) -> {ty}
           %sum = arith.addf %own, %library : {ty}
           %status = arith.fptosi %sum : {ty} to i32
           return %status : i32
         }}"
    )
}

/// A name, a type, an op that needs that name from the library, and the whole part of its result.
const CLASHES: [(&str, &str, &str, i32); 5] = [
    ("log", "f64", "%r = math.log %x : f64", 2),
    ("cbrtf", "f32", "%r = math.cbrt %x : f32", 2),
    ("fmod", "f64", "%r = arith.remf %x, %x : f64", 0),
    ("sincos", "f64", "%r, %c = math.sincos %x : f64", 0),
    ("abort", "f32", "cf.assert %holds, \"no\"  %r = arith.addf %x, %x : f32", 16),
];

#[test]
#[ignore = "needs LLVM"]
fn a_private_function_and_the_library_each_get_their_calls() {
    for (name, ty, op, value) in CLASHES {
        for level in ["run --engine=llvm -O0", "run --engine=llvm -O1"] {
            assert_eq!(xrcf(level, beside("private", name, ty, op)).status, 100 + value, "{name}");
        }
    }
}

#[test]
fn a_private_function_is_renamed_by_whichever_pass_needs_its_name() {
    let text = beside("private", "log", "f64", CLASHES[0].2);
    for pass in ["convert-math-to-llvm", "convert-math-to-libm", "convert-to-llvm"] {
        let lowered = xrcf(&format!("opt --{pass}"), &text).succeeds();
        assert_eq!(lowered.matches("@log.own(").count(), 2, "{lowered}");
        assert_eq!(lowered.contains("call @log("), pass.ends_with("libm"), "{lowered}");
    }
}

#[test]
fn a_public_function_is_an_error_at_the_op() {
    for (name, ty, op, _) in CLASHES {
        let ran = xrcf("compile", beside("", name, ty, op));
        ran.fails(1, &format!("error: this needs `{name}` from the C library"));
        assert!(ran.stderr.starts_with("<stdin>:6:"), "{ran:?}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn llvm_does_not_take_a_function_of_the_module_for_the_librarys() {
    for visibility in ["", "private"] {
        let text = beside(visibility, "log2", "f64", "%r = arith.subf %x, %x : f64");
        assert_eq!(xrcf("run --engine=llvm -O1", text).status, 100);
    }
}
