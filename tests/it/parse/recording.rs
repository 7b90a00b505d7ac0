//! What an `AsmParserState` says about a text.

use insta::assert_snapshot;
use xrcf_core::parse::{AsmParserState, Entity, Span, parse_partial};
use xrcf_core::{Parsed, ParserConfig, Source, Type};

use super::context;

fn record<'a>(source: impl Into<Source<'a>>) -> (Parsed, AsmParserState) {
    let (cx, mut state) = (context(), AsmParserState::new());
    let config = ParserConfig::new(&cx).recover(true).allow_unregistered(true).record(&mut state);
    (parse_partial(source, config).0, state)
}

/// Each definition with its line, and the lines of its uses.
fn cross_references(text: &str) -> String {
    let line = |span: &Span| text[..span.start()].matches('\n').count() + 1;
    let (_, state) = record(text);
    let lines = state.definitions().iter().map(|definition| {
        let uses: Vec<_> = definition.uses.iter().map(line).collect();
        format!("{} {} {uses:?}\n", line(&definition.span), &text[definition.span.range()])
    });
    lines.collect()
}

#[test]
fn names_are_linked_forwards_and_within_their_scopes() {
    let text = r#"!word = i32
        #row = !llvm.array<2 x !word>
        func.func @f(%x: !word) -> i32 attributes {x.row = #row} {
          cf.br ^define
        ^use:
          return %pair#1 : i32 loc(#place)
        ^define:
          %pair:2 = func.call @g(%x) : (i32) -> (i32, i32)
          cf.br ^use
        }
        func.func @g(%x: i32) -> (i32, i32) {
          return %x, %x : i32, i32
        }
        #place = loc("f":1:1)"#;
    assert_snapshot!(cross_references(text), @r"
    1 !word [2, 3]
    2 #row [3]
    3 @f []
    3 %x [8]
    5 ^use [9]
    7 ^define [4]
    8 %pair [6]
    11 @g [8]
    11 %x [12, 12]
    14 #place [6]
    ");
}

#[test]
fn nested_references_reach_each_symbol_in_either_form() {
    let text = r#"module @outer {
          "func.func"() <{sym_name = "f", function_type = () -> (), sym_visibility = "private"}> ({}) : () -> ()
          "x.use"() {of = @f} : () -> ()
        }
        func.func private @f()
        "x.use"() {of = [@outer::@f]} : () -> ()
        "x.use"() {of = @f} : () -> ()"#;
    assert_snapshot!(cross_references(text), @r#"
    1 @outer [6]
    2 "f" [3, 6]
    5 @f [7]
    "#);
}

#[test]
fn broken_ops_keep_their_names_and_uses() {
    let text = "func.func @f(%x: i32, %y i32) {
          %a = arith.addi %x %y : i32
          %b = arith.addi %a, %a : i32
          call @f() : () -> ()
        }";
    assert_snapshot!(cross_references(text), @r"
    1 @f [4]
    1 %x [2]
    1 %y [2]
    2 %a [3, 3]
    3 %b []
    ");
}

#[test]
fn a_position_gives_its_op_value_and_type() {
    let text = "module {\n%a, %b:2 = \"x.op\"() : () -> (i1, i8, vector<2xf32>) loc(unknown)\n\
                \"x.use\"(%b#1) : (vector<2xf32>) -> ()\n}";
    let (Parsed { ir, root, .. }, state) = record(text);
    let at = |needle| text.find(needle).unwrap() + 1;

    let record = state.op_at(at("i8")).unwrap();
    assert_eq!(&text[record.span.range()], text.lines().nth(1).unwrap());
    assert_eq!(&text[record.name.range()], "\"x.op\"");
    assert_eq!(state.ops()[record.parent.unwrap()].op, Some(root));

    let op = record.op.unwrap();
    assert_eq!(state.operand_at(at("%b#1")).unwrap().1, op.result(&ir, 2));
    let entity = state.definition_at(at("%b#1")).unwrap().0.entity;
    assert!(matches!(entity, Entity::Results { op: it, first: 1, count: 2, .. } if it == op));
    assert_eq!(state.type_at(at("f32")).unwrap().1, Type::F32);
    assert_eq!(&text[state.type_at(at("vector")).unwrap().0.range()], "vector<2xf32>");
}

#[test]
fn an_unfinished_op_offers_its_keywords_and_the_values_in_scope() {
    let text =
        "func.func @f(%x: i32) {\n  %c = arith.cmpi s\n}\nfunc.func @g(%y: i32) {\n  return\n}";
    let (_, state) = record(text);
    let cursor = text.find("cmpi s").unwrap() + "cmpi s".len();
    assert!(state.keywords_at(cursor).any(|keyword| keyword == "slt"));
    let visible: Vec<_> = state.visible_at(cursor).map(|name| &text[name.span.range()]).collect();
    assert_eq!(visible, ["@f", "%x", "%c", "@g"]);
}

#[test]
fn a_part_of_a_file_keeps_the_offsets_and_lines_of_the_whole() {
    let text = "ignored\nmodule @m {}";
    let (Parsed { ir, root, .. }, state) = record(Source::new("t", text).starting_at(8, 2));
    assert_eq!(&text[state.definitions()[0].span.range()], "@m");
    assert_eq!(root.location(&ir).display(&ir).to_string(), r#"loc("t":2:1)"#);
}
