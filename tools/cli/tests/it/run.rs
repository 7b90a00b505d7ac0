use crate::{GOOD, command, feed, xrcf};

const COUNT_WORDS: &str = "func.func @main(%count: i32) -> i32 {\n  return %count : i32\n}";

#[test]
fn a_module_without_main_is_refused() {
    xrcf("run", GOOD).fails(1, "there is no function `@main` to run");
}

#[test]
fn without_a_toolchain_the_message_says_what_to_install() {
    let empty = tempfile::tempdir().unwrap();
    feed(command("run --engine=llvm").env("PATH", empty.path()), COUNT_WORDS)
        .fails(1, "apt install clang");
}

#[test]
#[ignore = "needs LLVM"]
fn the_program_gets_its_arguments_and_gives_the_exit_status() {
    for flags in ["", "--engine=llvm", "--engine=llvm -O1 -g", "--with lli-22"] {
        assert_eq!(xrcf(&format!("run {flags} -- one -two"), COUNT_WORDS).status, 3, "{flags}");
    }
}

#[test]
#[cfg_attr(not(feature = "native"), ignore = "needs LLVM")]
fn a_main_that_returns_nothing_succeeds() {
    let text = "func.func private @putchar(i32) -> i32\nfunc.func @main() {\n  %c = arith.constant 33 : i32\n  \
                %r = call @putchar(%c) : (i32) -> i32\n  return\n}";
    assert_eq!(xrcf("run", text).succeeds(), "!");
}

#[test]
fn a_main_that_c_could_not_call_is_an_error_at_its_line() {
    for (header, problem) in [
        ("@main(%x: f32) -> f32", "`@main` can take"),
        ("@main() -> f32", "`@main` returns 'f32'"),
        (
            "@main() -> f32 attributes {CConv = #llvm.cconv<fastcc>}",
            "`@main` must have the calling",
        ),
    ] {
        let text =
            format!("\nfunc.func {header} {{ %c = arith.constant 7.0 : f32  return %c : f32 }}");
        xrcf("run", text).fails(1, &format!("<stdin>:2:1: error: {problem}"));
    }
}

#[test]
#[cfg_attr(not(feature = "native"), ignore = "needs LLVM")]
fn main_may_be_private_or_internal_and_return_any_integer() {
    for ty in ["i8", "i32", "index"] {
        let text = format!(
            "func.func private @main() -> {ty} attributes {{llvm.linkage = #llvm.linkage<internal>}} {{
               %c = arith.constant 7 : {ty}
               return %c : {ty}
             }}"
        );
        assert_eq!(xrcf("run -O1", text).status, 7, "{ty}");
    }
}

#[cfg(unix)]
#[test]
fn an_old_toolchain_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    // A shell writes it, since a file that this process had open could not be started at once.
    let script = r#"printf '#!/bin/sh\necho clang version 16.0.6\n' > clang && chmod +x clang"#;
    feed(crate::piped("sh").args(["-c", script]).current_dir(&folder), "").succeeds();
    let mut run = command("run --with");
    feed(run.arg(folder.path().join("clang")), COUNT_WORDS).fails(1, "clang` is version 16");
}
