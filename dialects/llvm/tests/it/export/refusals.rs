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
    r#"llvm.mlir.global common constant @g(0 : i32) : i32"#,
    r#"llvm.func @f() { llvm.return }
    llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]
    llvm.mlir.global appending @llvm.global_ctors() : !llvm.array<0 x struct<(i32, ptr, ptr)>>"#,
    r#"llvm.func @llvm.sqrt.f32(f64) -> f64
    llvm.func @f(%x: f32) {
      %y = llvm.intr.sqrt(%x) : (f32) -> f32
      llvm.return
    }"#,
    r#"llvm.func @llvm.trap(i8)
    llvm.func @f() {
      llvm.call_intrinsic "llvm.trap"() : () -> ()
      llvm.return
    }"#,
    r#"llvm.func @llvm.trap() { llvm.return }"#,
    r#"llvm.func @llvm.trap()
    llvm.func @f() -> !llvm.ptr {
      %p = llvm.mlir.addressof @llvm.trap : !llvm.ptr
      llvm.return %p : !llvm.ptr
    }"#,
    r#"llvm.func @f(%a: i8) {
      %b = "llvm.intr.sadd.with.overflow"(%a, %a) : (i8, i8) -> i8
      llvm.return
    }"#,
    r#"llvm.func @f(%v: vector<4xi8>, %mask: vector<8xi1>, %n: i32) {
      %b = "llvm.intr.vp.add"(%v, %v, %mask, %n) : (vector<4xi8>, vector<4xi8>, vector<8xi1>, i32) -> vector<4xi8>
      llvm.return
    }"#,
    r#"llvm.func @f(%list: !llvm.ptr) {
      llvm.intr.vastart %list : !llvm.ptr
      llvm.return
    }"#,
    r#"llvm.func @f(%c: vector<4xi1>, %a: i8) {
      %b = llvm.select %c, %a, %a : vector<4xi1>, i8
      llvm.return
    }"#,
    r#"llvm.func @f(i8 {llvm.signext, llvm.zeroext})"#,
    r#"llvm.func @f(i8 {llvm.returned}, i8 {llvm.returned}) -> i8"#,
    r#"llvm.func @f() attributes {always_inline, passthrough = ["noinline"]}"#,
    r#"#t = #llvm.di_basic_type<tag = DW_TAG_member, name = "int">
    #v = #llvm.di_global_variable<file = <"a" in "b">, line = 1, type = #t>
    llvm.mlir.global @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = #v>]} : i32"#,
    r#"#s = #llvm.di_subprogram<name = "f", subprogramFlags = Definition>
    llvm.func @f() { llvm.return } loc(fused<#s>["in.mlir":2:5])"#,
    r#"llvm.func @f(%a: i32) {
      llvm.inline_asm "nop", "r,r" %a : (i32) -> ()
      llvm.return
    }"#,
    r#"llvm.func @f(%a: i32) {
      %b = llvm.inline_asm "nop", "r,=r" %a : (i32) -> i32
      llvm.return
    }"#,
    r#"llvm.func @f(%a: i32) {
      %b = llvm.inline_asm "nop", "=r,=r,r" %a : (i32) -> i32
      llvm.return
    }"#,
    r#"llvm.func @f(%p: !llvm.ptr) {
      llvm.inline_asm "nop", "=*m" %p : (!llvm.ptr) -> ()
      llvm.return
    }"#,
];

#[test]
fn each_gets_an_error_at_its_op() {
    let refuse = |text: &&str| {
        let outcome = super::export_in(&super::context(), text, &ExportOptions::default());
        outcome.unwrap_err().to_string()
    };
    assert_snapshot!(MODULES.iter().map(refuse).collect::<Vec<_>>().join("\n"));
}

#[test]
fn an_intrinsic_is_held_to_the_rules_of_llvm() {
    for (op, reason) in [
        ("%b = llvm.intr.bswap(%a) : (i8) -> i8", "has types that"),
        ("%b = llvm.intr.scmp(%v, %v) : (vector<4xi8>, vector<4xi8>) -> i8", "has types that"),
        ("%b = llvm.intr.ptrmask %p, %a : (!llvm.ptr, i8) -> !llvm.ptr", "a mask as wide"),
        ("%b = llvm.intr.vector.extract %v[1] : vector<2xi8> from vector<4xi8>", "a multiple of"),
        (
            "%b = llvm.intr.matrix.transpose %v {rows = 3 : i32, columns = 2 : i32} : vector<4xi8> into vector<4xi8>",
            "as many elements",
        ),
        (
            r#""llvm.intr.prefetch"(%p) <{cache = 2 : i32, hint = 1 : i32, rw = 1 : i32}> : (!llvm.ptr) -> ()"#,
            "of 0 or 1",
        ),
        ("llvm.return } llvm.func @g(%t: !llvm.token) {", "only an intrinsic may"),
        ("llvm.return } llvm.func @g(%t: !llvm.x86_amx) {", "only an intrinsic may"),
        ("%b = llvm.bitcast %v : vector<4xi8> to !llvm.x86_amx", "`bitcast` cannot"),
        (
            r#"%b = "llvm.intr.threadlocal.address"(%p) : (!llvm.ptr) -> !llvm.ptr"#,
            "a `thread_local` global",
        ),
    ] {
        let text = format!(
            "llvm.func @f(%a: i8, %v: vector<4xi8>, %p: !llvm.ptr) {{ {op}\n llvm.return }}"
        );
        let outcome = super::export_in(&super::context(), &text, &ExportOptions::default());
        let error = outcome.unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_returned_argument_needs_a_result() {
    let text = "llvm.func @f(!llvm.ptr {llvm.returned})";
    let error = super::export_in(&super::context(), text, &ExportOptions::default()).unwrap_err();
    assert!(error.to_string().contains("but returns nothing"), "{error}");
}
