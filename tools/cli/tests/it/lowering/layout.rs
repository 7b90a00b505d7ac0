//! The width of `index` under a data layout.

use crate::xrcf;

fn module(width: i32, body: &str) -> String {
    format!(
        "module attributes {{dlti.dl_spec = #dlti.dl_spec<index = {width} : i32>}} {{ {body} }}"
    )
}

#[test]
fn each_module_gives_its_own_width_unless_the_pass_has_one() {
    let inner = module(16, "func.func private @inner(index)");
    let text = module(32, &format!("func.func private @outer(index) {inner}"));
    let lowered = xrcf("opt --convert-to-llvm", &text).succeeds();
    assert!(lowered.contains("@outer(i32)") && lowered.contains("@inner(i16)"), "{lowered}");
    let lowered = xrcf("opt --convert-func-to-llvm=index-bitwidth=8", &text).succeeds();
    assert!(lowered.contains("@outer(i8)") && lowered.contains("@inner(i8)"), "{lowered}");
}

#[test]
fn a_width_that_llvm_lacks_is_an_error() {
    xrcf("compile", module(0, "")).fails(1, "1:1: error");
}
