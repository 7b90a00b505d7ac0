//! Each way into the parser.

use insta::assert_snapshot;
use xrcf_core::parse::{AsmParserState, parse_into_block, parse_with};
use xrcf_core::{Parsed, ParserConfig, parse_file, parse_source};

use super::{context, errors, text_of};

#[test]
fn ops_are_wrapped_in_a_module_unless_they_are_one() {
    let cx = context();
    let print = |text| text_of(&parse_source(text, &cx).unwrap());
    assert_eq!(print(""), print("module {}"));
    assert_eq!(print("module {} module {}"), print("module { module {} module {} }"));
}

#[test]
fn without_an_implicit_module_the_text_is_one_op() {
    let cx = context();
    let config = || ParserConfig::new(&cx).implicit_module(false);
    let Parsed { ir, root, .. } = parse_source("%a = arith.constant 1 : i32", config()).unwrap();
    assert_eq!((root.name(&ir), root.parent(&ir)), ("arith.constant", None));
    assert_eq!(
        errors("module {}\nmodule {}", config()),
        ["t:2:1: error: expected one top-level op, but the input has 2 ops"]
    );
}

#[test]
fn the_top_level_op_can_be_of_another_kind() {
    let cx = context();
    let kind = cx.registry().op("scf.execute_region").unwrap();
    let print =
        |text| text_of(&parse_source(text, ParserConfig::new(&cx).top_level(kind)).unwrap());
    assert!(print("scf.yield").starts_with("scf.execute_region"));
    assert_eq!(print("scf.yield"), print("scf.execute_region { scf.yield }"));
}

#[test]
fn ops_go_into_a_block_before_its_terminator_or_not_at_all() {
    let (cx, mut state) = (context(), AsmParserState::new());
    let config = ParserConfig::new(&cx).implicit_module(false);
    let mut parsed = parse_source("func.func @f() { return }", config).unwrap();
    let ir = &mut parsed.ir;
    let block = parsed.root.region(ir, 0).entry(ir).unwrap();

    let sound = "%a = arith.constant 1 : i32\n%b = arith.addi %a, %a : i32";
    let ops =
        parse_into_block(ir, block, sound, ParserConfig::new(&cx).record(&mut state)).unwrap();
    assert_eq!(state.ops().iter().filter_map(|record| record.op).collect::<Vec<_>>(), ops);
    for tail in ["%c = arith.addi %a", "%c = arith.extsi %a : i32 to i8"] {
        parse_into_block(ir, block, &format!("{sound}\n{tail}"), &cx).unwrap_err();
    }
    assert_snapshot!(text_of(&parsed), @r"
    func.func @f() {
      %c1_i32 = arith.constant 1 : i32
      %0 = arith.addi %c1_i32, %c1_i32 : i32
      return
    }
    ");
}

#[test]
fn verification_can_be_left_out() {
    let (cx, text) = (context(), "func.func @f() -> i32 { return }");
    assert_eq!(errors(text, ParserConfig::new(&cx)).len(), 1);
    assert_eq!(errors(text, ParserConfig::new(&cx).verify(false)).len(), 0);
}

#[test]
fn a_file_is_read_or_named_in_the_error() {
    let sample = concat!(env!("CARGO_TARGET_TMPDIR"), "/main.mlir");
    std::fs::write(sample, "func.func private @main()").unwrap();
    assert!(text_of(&parse_file(sample, &context()).unwrap()).contains("@main"));
    let error = parse_file("no such file.mlir", &context()).unwrap_err();
    assert!(error.to_string().contains("cannot read `no such file.mlir`"), "{error}");
}

#[test]
fn any_piece_of_syntax_can_be_read_alone() {
    let sizes = parse_with("0x4 x 0x0x12", &context(), |parser| parser.dimensions(false));
    assert_eq!(sizes.unwrap(), [0, 4, 0, 0, 12]);
}
