//! What the manual promises those who come from xrcf 0.8.

use crate::xrcf;

const ALL_PASSES: &str = "--canonicalize --convert-experimental-to-mlir --convert-scf-to-cf \
                          --convert-cf-to-llvm --convert-func-to-llvm";

fn example() -> String {
    crate::first_example(include_str!("../linked/from-xrcf-0.8.md")).into()
}

#[test]
fn the_flags_lead_to_llvm_ir_with_or_without_the_single_passes() {
    for passes in [ALL_PASSES, ""] {
        let text = xrcf(&format!("opt {passes} --convert-mlir-to-llvmir"), example()).succeeds();
        assert!(text.contains(r#"c"the answer is %d\0A\00""#), "{text}");
        assert!(text.contains("call i32 (ptr, ...) @printf(ptr @printf.format, i32 42)"), "{text}");
    }
}

#[test]
fn printf_prints_its_format_as_it_is_and_its_values_as_c_does() {
    assert_eq!(xrcf("run", example()).succeeds(), "the answer is 42\n");
    let text = r#"func.func @main() {
        %yes = arith.constant true
        %byte = arith.constant -2 : i8
        %size = arith.constant 5000000000 : index
        %half = arith.constant 0.5 : f32
        experimental.printf("\"é\\00\" ; %% %d %d %lld %g\00 not this", %yes, %byte, %size, %half)
        return
    }"#;
    for level in ["-O0", "-O1"] {
        let printed = xrcf(&format!("run {level}"), text).succeeds();
        assert_eq!(printed, r#""é\00" ; % 1 -2 5000000000 0.5"#);
    }
}
