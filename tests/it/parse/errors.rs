//! What the parser says about bad input, and where.

use insta::assert_snapshot;
use xrcf_core::ParserConfig;
use xrcf_core::parse::{parse_attribute, parse_type};

use super::{context, errors};

fn report(inputs: &[&str], message: impl Fn(&str) -> String) -> String {
    inputs.iter().map(|input| format!("{input}\n=> {}\n\n", message(input))).collect()
}

#[test]
fn bad_types() {
    let inputs = [
        "",
        "tensr<4xf32>",
        "i16777216",
        "i32 i32",
        "vector<4f32>",
        "vector<0xf32>",
        "vector<?xf32>",
        "vector<[4xf32>",
        "tensor<4xtensor<4xf32>>",
        "tensor<99999999999999999999xi8>",
        "memref<4xf32, 1, 2>",
        "memref<4xf32, strided<[1, 1]>>",
        "complex<index>",
        "tuple<i32,>",
        "(i32) i32",
        "!word",
        "!arith.ptr",
        "!arth.ptr",
        "!other.type",
        "ptr",
        "llvm.ptr",
        "!ptr",
        "!arith.fastmath<fast>",
        "!array<4 x i8>",
        "!llvm.array<4>",
    ];
    assert_snapshot!(report(&inputs, |text| parse_type(text, &context()).unwrap_err().to_string()));
}

#[test]
fn bad_attributes() {
    let inputs = [
        "256 : i8",
        "128 : si8",
        "-1 : ui8",
        "-0",
        "1 : f32",
        "1.5 : i32",
        "1 : vector<2xi32>",
        "0x1FFFF : f16",
        "-0x7C00 : f16",
        r#""a\q""#,
        r#""open"#,
        "[1 2]",
        "{a, b, a}",
        "@a::b",
        "dense<[1, 2]> : vector<3xi32>",
        "dense<[[1], [2, 3]]> : tensor<2x2xi32>",
        "dense<[1, [2]]> : tensor<2xi32>",
        "dense<> : tensor<2xi32>",
        "dense<1> : tensor<?xi32>",
        "dense<1>",
        "dense<true> : tensor<2xi8>",
        "dense<[1, 2]> : tensor<2xcomplex<i8>>",
        r#"dense<"0x010203"> : tensor<2xi8>"#,
        r#"dense<"0xZZ"> : tensor<1xi8>"#,
        "sparse<[[5]], [1]> : tensor<2xi32>",
        "array<i8: 300>",
        "array<i3: 1>",
        "affine_map<(a, a) -> (a)>",
        "affine_map<(a) -> (b)>",
        "affine_map<(a, b) -> (a * b)>",
        "affine_map<(a) -> (2 mod a)>",
        "affine_set<(a) : (a > 0)>",
        "[distinct[0]<1>, distinct[0]<2>]",
        r#"loc("f":x)"#,
        r#"loc(callsite("a" "b"))"#,
        "#arith.overflow<nws>",
        "#other.a<[>",
        "fastmath<fast>",
        "#llvm.di_file<\"a\">",
    ];
    assert_snapshot!(report(&inputs, |text| {
        let cx = context();
        let config = ParserConfig::new(&cx).allow_unregistered(true);
        parse_attribute(text, config).unwrap_err().to_string()
    }));
}

#[test]
fn bad_ops() {
    let inputs = [
        "%a = arith.constnat 1 : i32",
        "%a = constant 1 : i32",
        "%a = other.op",
        "%a = arith.constant 1 : i32 to i64",
        "\"arith.nothing\"() : () -> ()",
        "%a =\n\n// More.\n}",
        "%a, %b = arith.constant 1 : i32",
        "%a:0 = arith.constant 1 : i32",
        "%a = arith.constant 1 : i32\n%a = arith.constant 2 : i32",
        "%sum = arith.constant 1 : i32\n%b = arith.addi %sum, %smu : i32",
        "%b = arith.addi %left1, %left2 : i32",
        "%a = arith.constant 1 : i32\n%b = arith.addi %a, %a#1 : i32",
        "%a = arith.constant 1 : i32\n%b = arith.addi %a, %a : i64",
        "%b = arith.addi %a, %a : i64\n%a = arith.constant 1 : i32",
        "%a = \"arith.constant\"() <{value = [1]}> : () -> i32",
        "%a = \"arith.constant\"() <1> : () -> i32",
        "\"func.return\"() <{a}> : () -> ()",
        "\"func.return\"(%a) : () -> ()",
        "\"func.return\"() : i32",
        "\"func.call\"()[^a] : () -> ()",
        "func.func @f() {\n  cf.br ^exti\n^exit:\n  return\n}",
        "func.func @f(%c: i1) {\n  cf.cond_br %c, ^exit1, ^exit2\n}",
        "func.func @f() {\n^a:\n  cf.br ^a\n^a:\n  return\n}",
        "func.func @f(%x: i1) {\n^a:\n  return\n}",
        "func.func @f() {\n  return\n",
        "#a = 1\n#a = 2",
        "#a.b = 1",
        "!word = i32\nfunc.func private @f(!wrod)",
        "#one = 1\nmodule {} loc(#one)",
        "module {} loc(#later)",
        "{-# dialect_resources: {builtin: {a: \"0x03000000\"}} #-}",
        "{-# dialect_resources: {arith: {}} #-}",
    ];
    let cx = context();
    assert_snapshot!(report(&inputs, |text| errors(text, ParserConfig::new(&cx)).join("\n")));
}

#[test]
fn text_that_is_not_plain_utf8_is_named() {
    let utf16 =
        |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect();
    let inputs: [(Vec<u8>, _); 7] = [
        (utf16(u16::to_le_bytes, "\u{feff}module {}"), "UTF-16"),
        (utf16(u16::to_be_bytes, "\u{feff}module {}"), "UTF-16"),
        (b"ML\xEFR\x0d".into(), "bytecode"),
        ("module\u{a0}{}".into(), "U+00A0"),
        ("module {\u{200b}}".into(), "U+200B"),
        ("\u{1b}[1mmodule {}".into(), "colour codes"),
        (b"module {\xE9}".into(), "0xE9"),
    ];
    for (text, name) in inputs {
        let errors = errors(&text, ParserConfig::new(&context()));
        assert!(errors[0].contains(name), "{errors:?}");
    }
}

#[test]
fn line_ends_marks_and_bytes_in_comments_do_not_move_an_error() {
    let text = b"\xEF\xBB\xBF// caf\xE9\r\nmodule {\r\n\t?\r\n}\r\n";
    assert_eq!(
        errors(text, ParserConfig::new(&context())),
        ["t:2:9: error: expected the name of an op, found `?`"]
    );
}

#[test]
fn blocks_that_are_missing_or_defined_twice_are_reported_in_order() {
    let text = "func.func @f(%c: i1) {
  cf.cond_br %c, ^south, ^twice
^twice:
  cf.cond_br %c, ^east, ^south
^twice:
  return
}";
    let cx = context();
    assert_snapshot!(errors(text, ParserConfig::new(&cx).recover(true)).join("\n"), @r"
    t:2:18: error: the block `^south` is not defined here
    t:4:18: error: the block `^east` is not defined here
    t:5:1: error: `^twice` is already defined
    ");
}
