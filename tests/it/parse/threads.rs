//! A large text gives the same IR and the same errors on one thread as on several.

use xrcf_core::{ParserConfig, parse_source};

use super::{context, text_with_locations};

/// Enough functions for several pieces, with what `extra` gives after each.
fn functions(extra: impl Fn(usize) -> &'static str) -> String {
    let function = |index| {
        format!(
            "func.func @f{index}(%x: !word loc(#end)) -> i32 attributes {{x.id = distinct[{}]<>}} {{\n  \
             %y = call @f0(%x) : (i32) -> i32\n  return %y : i32 loc(#end)\n}} loc(#end)\n{}",
            index % 7,
            extra(index)
        )
    };
    (0..1000).map(function).collect()
}

#[track_caller]
fn same_on_threads(body: &str, recover: bool) -> Result<String, String> {
    let text = format!("!word = i32\n{body}#end = loc(\"end\")\n");
    let [alone, together] = [1, 4].map(|threads| {
        let cx = context();
        cx.set_threads(threads);
        let parsed = parse_source(&text, ParserConfig::new(&cx).recover(recover));
        parsed.map(|parsed| text_with_locations(&parsed)).map_err(|errors| errors.to_string())
    });
    assert!(alone == together, "{:?} and {:?}", alone.err(), together.err());
    alone
}

/// Puts each text after the function of that number.
fn with(extras: &[(usize, &'static str)]) -> String {
    functions(|index| extras.iter().find(|extra| extra.0 == index).map_or("", |extra| extra.1))
}

#[test]
fn functions_at_the_top_level_or_in_a_module() {
    same_on_threads(&with(&[]), false).unwrap();
    same_on_threads(&format!("module {{\n{}}}\n", with(&[])), false).unwrap();
}

#[test]
fn what_reaches_across_pieces_is_still_found() {
    let values = [(300, "%b = arith.addi %a, %a : i32\n"), (900, "%a = arith.constant 1 : i32\n")];
    same_on_threads(&with(&values), false).unwrap();
    same_on_threads(&with(&[(500, "!late = i8\n"), (900, "func.func private @g(!late)\n")]), false)
        .unwrap();
    let clash = same_on_threads(&with(&[(300, "%y = arith.constant 1 : i32\n")]), false);
    assert!(clash.unwrap_err().contains("`%y` is already defined"));
}

#[test]
fn a_guess_that_lands_in_a_nested_module_is_dropped() {
    let nested = with(&[(100, "module @inner {\n"), (800, "}\n")]);
    same_on_threads(
        &nested.replace("call @f0(%x) : (i32) -> i32", "arith.addi %x, %x : i32"),
        false,
    )
    .unwrap();
}

#[test]
fn errors_come_in_the_order_of_the_text() {
    let broken = with(&[(400, "first.mistake\n"), (900, "second.mistake\n")]);
    let first = same_on_threads(&broken, false).unwrap_err();
    assert!(first.contains("`first`") && !first.contains("`second`"), "{first}");
    let both = same_on_threads(&broken, true).unwrap_err();
    assert!(both.contains("`first`") && both.contains("`second`"), "{both}");
}

#[test]
fn the_second_body_of_a_named_type_is_the_wrong_one() {
    let first = "func.func private @g(!llvm.struct<\"s\", (i8)>)\n";
    let second = "func.func private @h(!llvm.struct<\"s\", (i16)>)\n";
    same_on_threads(&with(&[(200, first), (250, second)]), false).unwrap_err();
}
