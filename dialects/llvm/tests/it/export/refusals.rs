//! Valid modules that LLVM IR has no form for.

use insta::assert_snapshot;
use xrcf_llvm::ExportOptions;

const MODULES: &[&str] = &[
    r#"llvm.func @"a\00b"()"#,
    r#"llvm.func @f(i0)"#,
    r#"llvm.func @f(!llvm.struct<"loop", (array<2 x struct<"loop">>)>)"#,
    r#"llvm.func @f() attributes {passthrough = [["cold", "very"]]}"#,
    r#"llvm.func @f() attributes {passthrough = ["allocsize"]}"#,
    r#"llvm.func @f() attributes {passthrough = [1]}"#,
    r#"llvm.func @f() attributes {alignment = 3}"#,
    r#"llvm.mlir.global @g(1.0 : f32) : f64"#,
    r#"llvm.mlir.global @g(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<3 x i8>"#,
    r#"llvm.mlir.global @g(dense<1> : tensor<4000000000xi8>) : !llvm.array<4000000000 x i8>"#,
    r#"llvm.mlir.global @g(dense_resource<missing> : tensor<1xi8>) : !llvm.array<1 x i8>"#,
    r#"llvm.mlir.global @g() : i64 {
      %g = llvm.mlir.addressof @g : !llvm.ptr
      %address = llvm.ptrtoint %g : !llvm.ptr to i64
      %square = llvm.mul %address, %address : i64
      llvm.return %square : i64
    }"#,
    r#"llvm.func @f(%a: i8) {
      %b = llvm.trunc %a : i8 to i32
      llvm.return
    }"#,
    r#"llvm.func @f(%a: i8) {
      llvm.switch %a : i8, ^end [1: ^end, 1: ^end]
    ^end:
      llvm.return
    }"#,
    r#"llvm.func @f(%p: !llvm.ptr) {
      %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(array<2 x struct<"s", opaque>>)>
      llvm.return
    }"#,
    r#"llvm.func @f(%p: !llvm.ptr) {
      llvm.intr.lifetime.start %p : !llvm.ptr
      llvm.return
    }"#,
    r#"llvm.func @f() -> !llvm.ptr {
      llvm.blocktag <id = 0>
      %p = llvm.blockaddress <function = @f, tag = <id = 0>> : !llvm.ptr
      llvm.return %p : !llvm.ptr
    }"#,
    r#"llvm.comdat @a { llvm.comdat_selector @s any }
    llvm.comdat @b { llvm.comdat_selector @s largest }"#,
    r#"llvm.module_flags [#llvm.mlir.module_flag<max, "k", 1>, #llvm.mlir.module_flag<max, "k", 2>]"#,
    r#"%a = llvm.mlir.zero : i32
    %b = llvm.add %a, %a : i32"#,
];

#[test]
fn each_gets_an_error_at_its_op() {
    let refuse = |text: &&str| {
        let outcome = super::export_in(&super::context(), text, &ExportOptions::default());
        outcome.unwrap_err().to_string()
    };
    assert_snapshot!(MODULES.iter().map(refuse).collect::<Vec<_>>().join("\n"));
}
