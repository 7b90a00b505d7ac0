//! A large text gives the same IR and the same errors on one thread as on several.

use std::sync::{Condvar, Mutex};
use std::time::Duration;

use xrcf_core::prelude::*;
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

#[dialect(name = "threads", ops(MeetOp, StallOp))]
struct Threads;

/// Cannot be read until another thread is reading one too.
#[op(dialect(Threads), name = "meet")]
struct MeetOp {}

impl Syntax for MeetOp {
    fn parse(parser: &mut OpParser<'_>, _: &mut OpState) -> Result {
        static ARRIVED: Mutex<usize> = Mutex::new(0);
        static CHANGED: Condvar = Condvar::new();
        let mut arrived = ARRIVED.lock().unwrap();
        *arrived += 1;
        CHANGED.notify_all();
        let wait = CHANGED.wait_timeout_while(arrived, Duration::from_secs(60), |count| *count < 2);
        assert!(!wait.unwrap().1.timed_out(), "nobody came to {:?}", parser.name_span());
        Ok(())
    }

    fn print(self, _: &mut OpPrinter<'_>) {}
}

/// Keeps its thread from printing, so that the others get ahead, and may then panic.
#[op(dialect(Threads), name = "stall")]
struct StallOp {
    fails: Flag,
}

impl Syntax for StallOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        std::thread::sleep(Duration::from_millis(300));
        assert!(!self.fails(printer.ir()), "the hook has failed");
    }
}

/// Prints megabytes of functions that come after `stall`.
fn print_after(stall: &str, threads: usize) -> String {
    let cx = Context::new(crate::registry().with::<Threads>());
    cx.set_threads(threads);
    let padding = "x".repeat(10_000);
    let function = |index| {
        let first = if index == 20 { stall } else { "" };
        format!(
            "func.func @f{index}() attributes {{x.pad = \"{padding}\"}} {{ {first}\n return }}\n"
        )
    };
    let parsed = parse_source(&(0..300).map(function).collect::<String>(), &cx).unwrap();
    parsed.root.to_text(&parsed.ir, Default::default())
}

#[test]
fn threads_that_wait_for_a_slow_one_print_the_same() {
    assert!(print_after("threads.stall", 2) == print_after("threads.stall", 1));
}

#[test]
#[should_panic(expected = "the hook has failed")]
fn threads_do_not_wait_for_one_that_has_panicked() {
    print_after("threads.stall {fails}", 2);
}

#[test]
fn the_text_of_these_tests_is_really_split() {
    let cx = Context::new(crate::registry().with::<Threads>());
    cx.set_threads(4);
    let body = with(&[(100, "threads.meet\n"), (900, "threads.meet\n")]);
    let parsed = parse_source(&format!("!word = i32\n{body}#end = loc(\"end\")\n"), &cx).unwrap();
    assert_eq!(parsed.root.walk(&parsed.ir).filter(|op| op.is::<MeetOp>(&parsed.ir)).count(), 2);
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

#[test]
fn many_modules_keep_the_order_of_their_aliases_and_resources() {
    let module = |index| {
        let (shift, key) = (index * 7 % 400, index * 3 % 50);
        format!(
            "module {{\n  func.func @f(%m: memref<4xi8, affine_map<(d) -> (d + {shift})>>) {{\n    \
             %c = arith.constant dense_resource<r{key}> : tensor<1xi8>\n    return\n  }}\n}}\n"
        )
    };
    let blobs: Vec<_> = (0..50).map(|key| format!("r{key}: \"0x01000000{key:02}\"")).collect();
    let modules: String = (0..2500).map(module).collect();
    let text = format!(
        "{modules}{{-# dialect_resources: {{ builtin: {{ {} }} }} #-}}\n",
        blobs.join(", ")
    );
    let printed = same_on_threads(&text, false).unwrap();
    assert!(printed.contains("#map1 = affine_map<(d0) -> (d0 + 14)>"));
    assert!(printed.contains("r0: \"0x0100000000\",\n      r3: "));
}

#[test]
fn an_alias_is_found_at_any_depth_of_small_modules() {
    for depth in 0..5 {
        let inner = "func.func private @f() attributes {t.map = affine_map<(d0) -> (d0 + 1)>}";
        let text = format!("module {{}} {}{inner}{}", "module {".repeat(depth), "}".repeat(depth));
        let printed = same_on_threads(&text, false).unwrap();
        assert!(printed.contains("#map = affine_map<(d0) -> (d0 + 1)>"), "{printed}");
        assert!(printed.contains("{t.map = #map}"), "{printed}");
    }
}
