use xrcf_core::print::PrinterConfig;

use super::{parse, print};

/// Checks that `text` prints as it is, also after a trip through the generic form.
#[track_caller]
fn round_trips(text: &str) {
    let lines = |text: &str| -> Vec<String> {
        let code = text.lines().map(|line| line.split("//").next().unwrap().trim().to_owned());
        code.filter(|line| !line.is_empty()).collect()
    };
    let parsed = parse(text);
    assert_eq!(lines(&print(&parsed)), lines(&format!("module {{\n{text}\n}}")));
    let generic = parsed.root.to_text(&parsed.ir, PrinterConfig::new().generic(true));
    assert_eq!(print(&parse(&generic)), print(&parsed));
}

#[test]
fn symbols_keep_all_their_keywords() {
    round_trips(
        r#"llvm.comdat @c {
             llvm.comdat_selector @s nodeduplicate
           }
           llvm.mlir.global weak hidden thread_local unnamed_addr constant @g("a\00") comdat(@c::@s) {addr_space = 0 : i32, dso_local}
           llvm.mlir.global external @h() {addr_space = 2 : i32} : i32
           llvm.func extern_weak protected local_unnamed_addr cc_10 @f(i8 {llvm.range = #llvm.constant_range<i8, -1, 5>}, ...) -> (i8 {llvm.signext}) vscale_range(1, 4) comdat(@c::@s) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">}"#,
    );
}

#[test]
fn calls_keep_their_bundles_and_attributes() {
    round_trips(
        r#"llvm.func @v(i32, ...) -> i32
           llvm.func @f(%arg0: i32, %arg1: !llvm.ptr) attributes {personality = @v} {
             %0 = llvm.call tail @v(%arg0) vararg(!llvm.func<i32 (i32, ...)>) ["a"(%arg0, %arg1 : i32, !llvm.ptr), "b"()] {no_inline} : (i32 {llvm.noundef}) -> (i32 {llvm.noundef})
             llvm.invoke fastcc %arg1(%0) to ^bb1(%arg0 : i32) unwind ^bb2 ["c"(%0 : i32)] : !llvm.ptr, (i32) -> ()
           ^bb1(%1: i32):
             llvm.return
           ^bb2:
             %2 = llvm.landingpad cleanup : i32
             llvm.resume %2 : i32
           }"#,
    );
}

#[test]
fn instructions_keep_their_flags_and_cases() {
    round_trips(
        r#"llvm.func @f(%arg0: i32, %arg1: !llvm.ptr) {
             %0 = llvm.trunc %arg0 overflow<nsw, nuw> : i32 to i8
             %1 = llvm.getelementptr inbounds|nuw %arg1[%arg0, -1, %0] : (!llvm.ptr, i32, i8) -> !llvm.ptr, !llvm.array<2 x array<2 x i8>>
             %2 = llvm.load volatile %1 atomic syncscope("wave") acquire dereferenceable<bytes = 4> {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
             llvm.switch %0 : i8, ^bb1 [
               -128: ^bb2(%arg0 : i32),
               5: ^bb1
             ]
           ^bb1:
             llvm.indirectbr %2 : !llvm.ptr, []
           ^bb2(%3: i32):
             llvm.switch %3 : i32, ^bb1 [
             ]
           }"#,
    );
}

#[test]
fn an_empty_body_declares_a_function() {
    assert_eq!(print(&parse("llvm.func @f(i8) {}")), print(&parse("llvm.func @f(i8)")));
}
