use serde_json::{Value, json};

use crate::editor::{Editor, function};

fn items(editor: &mut Editor) -> Vec<Value> {
    editor.ask("completion", json!({}))["items"].as_array().unwrap().clone()
}

fn labels(marked: &str) -> Vec<String> {
    items(&mut Editor::open(marked))
        .iter()
        .map(|item| item["label"].as_str().unwrap().to_owned())
        .collect()
}

/// The second line once the item with `label` has been accepted.
fn accepting(label: &str, body: &str) -> String {
    let mut editor = Editor::open(&function(body));
    let item = items(&mut editor)
        .into_iter()
        .find(|item| item["label"] == label)
        .expect("the label is offered");
    editor.applied(&json!([item["textEdit"]])).lines().nth(1).unwrap().trim().to_owned()
}

#[test]
fn an_op_comes_as_a_snippet_of_its_format() {
    assert_eq!(accepting("toy.paint", "toy.p¦"), "toy.paint ${1:shade} %${2:wall} : ${3:type}");
    assert_eq!(
        accepting("arith.addi", "%c = ¦"),
        "%c = arith.addi %${1:lhs}, %${2:rhs} : ${3:type}"
    );
    assert_eq!(accepting("return", "ret¦"), "return");
    assert_eq!(accepting("toy.paint", "\"toy.¦"), "\"toy.paint");
}

#[test]
fn values_are_those_in_scope_with_the_nearest_first() {
    let body = "%c = arith.addi %a, %a : i32\n  %d = arith.addi %¦\n  %e = arith.addi %a, %a : i32";
    assert_eq!(
        labels(&format!("%outer = arith.constant true\n{}", function(body))),
        ["%c", "%b", "%a"]
    );
}

#[test]
fn blocks_symbols_and_aliases_are_offered_after_their_sigils() {
    assert_eq!(labels(&function("cf.br ^¦\n^next:")), ["^next"]);
    assert_eq!(labels(&(function("call @¦") + "func.func private @later()")), ["@f", "@later"]);
    assert_eq!(labels("!word = i32\nfunc.func private @f(!¦)"), ["!word"]);
    assert!(labels("module attributes {a.b = #¦} {}").contains(&"#toy.shade".into()));
}

#[test]
fn enum_cases_and_types_are_offered_where_they_fit() {
    assert_eq!(labels(&function("toy.paint ¦")), ["light", "dark"]);
    assert_eq!(labels(&function("toy.paint d¦ %a : i32")), ["light", "dark"]);
    assert_eq!(accepting("vector", "toy.paint dark %a : v¦"), "toy.paint dark %a : vector<$1>");
    assert_eq!(
        accepting("f32", "toy.paint dark %a : vector<4x¦>"),
        "toy.paint dark %a : vector<4xf32>"
    );
}

#[test]
fn nothing_is_offered_in_comments_and_strings() {
    assert!(labels(&function("// toy.¦")).is_empty());
    assert!(labels(&function("cf.assert %a, \"50 %¦")).is_empty());
}
