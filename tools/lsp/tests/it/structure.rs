use serde_json::{Value, json};

use crate::editor::{Editor, function};

fn outline(entries: &Value) -> String {
    let entry = |entry: &Value| {
        format!("{}[{}]", entry["name"].as_str().unwrap(), outline(&entry["children"]))
    };
    entries.as_array().unwrap().iter().map(entry).collect()
}

#[test]
fn the_outline_nests_as_the_symbols_do() {
    let text = format!(
        "!t = i1\nmodule @m {{\n{}func.func private @g()\n}}\nmodule @n {{}}",
        function("oops")
    );
    assert_eq!(
        outline(&Editor::open(&text).ask("documentSymbol", json!({}))),
        "!t[]@m[@f[]@g[]]@n[]"
    );
}

#[test]
fn the_outline_of_one_line_has_the_right_columns() {
    let mut editor = Editor::open("module @a {} module @\"😀\" {} module @c {}");
    let entries = editor.ask("documentSymbol", json!({}));
    let names = [0, 1, 2].map(|index| editor.slice(&entries[index]["selectionRange"]));
    assert_eq!(names, ["@a", "@\"😀\"", "@c"]);
}

#[test]
fn a_function_folds_up_to_its_last_line() {
    assert_eq!(
        Editor::open(&function("")).ask("foldingRange", json!({})),
        json!([{ "startLine": 0, "endLine": 2 }])
    );
}

#[test]
fn tokens_are_coloured_by_what_they_are() {
    let text = "func.func @f(%a: i1) { // 😀\n  %b = \"x.y\"(%a) {k = 1.0} : (i1) -> i8\n  toy.paint dark %b : i8 return }\n// -----";
    let mut editor = Editor::open(text);
    let data: Vec<u64> =
        serde_json::from_value(editor.ask("semanticTokens/full", json!({}))["data"].take())
            .unwrap();
    let legend = &editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    let (mut line, mut column, mut shown) = (0, 0, String::new());
    for &[down, right, length, kind, is_definition] in data.as_chunks().0 {
        (line, column) = (line + down, if down == 0 { column + right } else { right });
        let [start, end] = [column, column + length]
            .map(|character| json!({ "line": line, "character": character }));
        let token = editor.slice(&json!({ "start": start, "end": end }));
        shown += &format!(
            "{token}={}{} ",
            legend[kind as usize].as_str().unwrap(),
            "*".repeat(is_definition as usize)
        );
    }
    assert_eq!(
        shown,
        "func.func=keyword @f=function* %a=parameter* i1=type // 😀=comment %b=variable* \"x.y\"=keyword \
         %a=parameter k=property 1.0=number i1=type i8=type toy.paint=keyword dark=enumMember %b=variable \
         i8=type return=keyword // -----=comment "
    );
}

#[test]
fn the_outline_goes_on_past_the_limit_on_errors() {
    let text = function(&"x.use %a\n".repeat(300)) + "func.func private @g()";
    assert_eq!(outline(&Editor::open(&text).ask("documentSymbol", json!({}))), "@f[]@g[]");
}
