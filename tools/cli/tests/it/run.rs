use crate::{GOOD, command, feed, xrcf};

const COUNT_WORDS: &str = "func.func @main(%count: i32) -> i32 {\n  return %count : i32\n}";

#[test]
fn a_module_without_main_is_refused() {
    xrcf("run", GOOD).fails(1, "there is no function `@main` to run");
}

#[test]
fn without_a_toolchain_the_message_says_what_to_install() {
    let empty = tempfile::tempdir().unwrap();
    feed(command("run").env("PATH", empty.path()), COUNT_WORDS).fails(1, "apt install clang");
}

#[test]
#[ignore = "needs LLVM"]
fn the_program_gets_its_arguments_and_gives_the_exit_status() {
    for flags in ["", "-O1 -g", "--with lli-22"] {
        assert_eq!(xrcf(&format!("run {flags} -- one -two"), COUNT_WORDS).status, 3, "{flags}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn a_main_that_returns_nothing_succeeds() {
    let text = "func.func private @putchar(i32) -> i32\nfunc.func @main() {\n  %c = arith.constant 33 : i32\n  \
                %r = call @putchar(%c) : (i32) -> i32\n  return\n}";
    assert_eq!(xrcf("run", text).succeeds(), "!");
}
