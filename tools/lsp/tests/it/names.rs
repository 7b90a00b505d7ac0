use serde_json::json;

use crate::client::URI;
use crate::editor::{Editor, function};

/// Checks that the references from the cursor are exactly what `«»` marks.
#[track_caller]
fn assert_references(marked: &str) {
    let mut editor = Editor::open(&marked.replace(['«', '»'], ""));
    let found = editor.ask("references", json!({ "context": { "includeDeclaration": true } }));
    assert_eq!(editor.applied(&found), marked.replace('¦', ""));
    let highlights = editor.ask("documentHighlight", json!({}));
    assert_eq!(editor.applied(&highlights), marked.replace('¦', ""));
}

/// The text after the renaming, or why it was refused.
fn rename(marked: &str, name: &str) -> String {
    let mut editor = Editor::open(marked);
    let result = editor.ask("rename", json!({ "newName": name }));
    result.as_str().map_or_else(|| editor.applied(&result["changes"][URI]), str::to_owned)
}

fn hover(marked: &str) -> String {
    Editor::open(marked).ask("hover", json!({}))["contents"]["value"]
        .as_str()
        .unwrap_or_default()
        .to_owned()
}

#[test]
fn references_are_found_for_every_kind_of_name() {
    assert_references(&function(
        "«%p»:2 = \"x.y\"() {s = \"😀\"} : () -> (i1, i8) \"x.z\"(«%¦p»#1) : (i8) -> ()",
    ));
    assert_references(&function("cf.br «^¦next»\n«^next»:"));
    assert_references("«!t» = i32\n#a = 1 : «!¦t»\nfunc.func private @f(tuple<«!t»>)");
    assert_references(
        "module @m { func.func private «@f»() }\n\"x.y\"() {to = @m::«@¦f»} : () -> ()\nfunc.func private @f()",
    );
}

#[test]
fn a_name_belongs_to_its_function_and_its_chunk() {
    assert_references(
        "func.func @f(«%¦a»: i1) { cf.assert «%a», \"\" return }\nfunc.func @g(%a: i1) { return }",
    );
    assert_references(
        "func.func private @f()\n// -----\nfunc.func «@f»() { call «@¦f»() : () -> () return }",
    );
}

#[test]
fn names_are_found_in_and_after_a_broken_op() {
    assert_references(&function(
        "«%c» = arith.addi %a %a : i32\n  %d = arith.muli «%¦c», «%c» : i32",
    ));
}

#[test]
fn renaming_takes_a_name_with_or_without_its_sigil() {
    let text = function("%c = arith.addi %¦a, %a : i32");
    let renamed = text.replace('¦', "").replace("%a", "%n");
    assert_eq!([rename(&text, "n"), rename(&text, "%n")], [renamed.as_str(); 2]);
}

#[test]
fn a_symbol_is_quoted_where_it_has_to_be() {
    let text = "\"func.func\"() <{sym_name = \"f\", sym_visibility = \"private\", function_type = () -> ()}> ({}) : () -> ()\n\
                \"x.y\"() {to = @¦f} : () -> ()";
    let expected = text.replace("\"f\"", "\"two words\"").replace("@¦f", "@\"two words\"");
    assert_eq!(rename(text, "two words"), expected);
}

#[test]
fn renaming_refuses_what_would_break_the_file() {
    let text = function("%¦c = arith.addi %a, %a : i32");
    assert_eq!(rename(&text, "b"), "`%b` is already defined on line 1");
    assert!(rename(&text, "1x").starts_with("`%1x` is not a name"));
    assert_eq!(rename("!¦t = i1", "a.b"), "an alias cannot have a `.` in its name");
    assert_eq!(rename("module @a {}\nmodule @¦b {}", "a"), "`@a` is already defined on line 1");
}

#[test]
fn hover_shows_types_headers_and_documentation() {
    let pair = "%p:2 = \"x.y\"() : () -> (i1, i8)\n\"x.z\"(%p#¦1) : (i8) -> ()";
    assert_eq!(hover(pair), "```mlir\n%p#1 : i8\n```\nResult #1 of `x.y`.");
    assert_eq!(hover("!¦t = tuple<i1>"), "```mlir\n!t = tuple<i1>\n```\n");
    assert!(
        hover(&function("call @¦f(%a, %b) : (i32, f32) -> ()"))
            .contains("func.func @f(%arg0: i32, %arg1: f32)")
    );
    let op = hover(&function("toy.pa¦int dark %a : i32"));
    assert!(op.contains("Covers a wall.") && op.contains("$shade $wall"), "{op}");
    assert_eq!(hover("// no¦thing"), "");
}
