use serde_json::json;

use crate::client::URI;
use crate::editor::{Editor, function};

/// The line of each diagnostic, counted from 0, and the text that it underlines.
fn underlined(text: &str) -> Vec<String> {
    let editor = Editor::open(text);
    let describe = |each: &serde_json::Value| {
        format!("{} {}", each["range"]["start"]["line"], editor.slice(&each["range"]))
    };
    editor.diagnostics.iter().map(describe).collect()
}

#[test]
fn edits_bring_and_clear_an_error_and_so_does_closing() {
    let mut editor = Editor::open(&function("%c = arith.addi %a, %a : i32"));
    assert!(editor.diagnostics.is_empty());
    assert_eq!(editor.client.edit(1, [19, 20], "zz").len(), 1);
    assert!(editor.client.edit(1, [19, 21], "a").is_empty());
    assert_eq!(editor.client.edit(1, [19, 20], "b").len(), 1);
    editor.client.notify("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    assert!(editor.client.diagnostics().is_empty());
}

#[test]
fn each_function_is_verified_despite_errors_in_others() {
    let text = [
        function("%c = arith.addi %a, %oops : i32"),
        function("%c = arith.addi %b, %b : f32"),
        function("%c = arith.addf %a, %a : i32"),
    ];
    assert_eq!(underlined(&text.concat()), ["1 %oops", "5 arith.addi", "9 arith.addf"]);
}

#[test]
fn chunks_are_independent() {
    let text =
        [function(""), function(""), function("func.call @g() : () -> ()")].join("// -----\n");
    assert_eq!(underlined(&text), ["11 func.call"]);
}

#[test]
fn an_op_with_a_location_of_its_own_is_still_underlined() {
    assert_eq!(
        underlined(&function("%c = arith.addi %b, %b : f32 loc(\"a.c\":90:1)")),
        ["1 arith.addi"]
    );
}

#[test]
fn a_note_becomes_related_information() {
    let editor = Editor::open(&function("%a = arith.constant 1 : i32"));
    let note = &editor.diagnostics[0]["relatedInformation"][0]["location"];
    assert_eq!(
        (&note["uri"], &note["range"]["start"]),
        (&json!(URI), &json!({ "line": 0, "character": 13 }))
    );
}
