use serde_json::{Value, json};
use xrcf_lsp::Ending;

use crate::client::URI;
use crate::editor::{Editor, function, start};

#[test]
fn requests_are_refused_before_initialize_and_after_shutdown() {
    let (mut client, server) = start();
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32002);
    client.initialize(json!({}));
    assert_eq!(client.request("initialize", json!({}))["error"]["code"], -32600);
    assert_eq!(client.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    client.notify("exit", Value::Null);
    assert_eq!(server.join().unwrap(), Ending::Orderly);
}

#[test]
fn an_editor_that_goes_away_ends_the_server() {
    let (client, server) = start();
    drop(client);
    assert_eq!(server.join().unwrap(), Ending::Abrupt);
}

#[test]
fn malformed_messages_get_errors_and_change_nothing() {
    let mut editor = Editor::open(&function("%c = arith.addi %¦a, %a : i32"));
    for (body, code) in [
        ("{not json", -32700),
        ("[]", -32600),
        (r#"{"id": 1}"#, -32600),
        (r#"{"id": "x", "method": "no/such"}"#, -32601),
        (r#"{"id": 2, "method": "textDocument/hover", "params": 7}"#, -32602),
        (
            r#"{"id": 3, "method": "textDocument/hover", "params": {"textDocument": {"uri": "other"}}}"#,
            -32602,
        ),
    ] {
        editor.client.send(body);
        assert_eq!(editor.client.receive(|_| true)["error"]["code"], code, "{body}");
    }
    editor.client.notify("$/unknown", json!([]));
    editor.client.notify(
        "textDocument/didChange",
        json!({ "textDocument": { "uri": URI }, "contentChanges": [{}] }),
    );
    assert_eq!(editor.ask("definition", json!({}))[0]["range"]["start"]["line"], 0);
}

#[test]
fn a_panic_in_a_dialect_is_logged_and_survived() {
    let mut editor = Editor::open("");
    let change = json!({ "textDocument": { "uri": URI, "version": 2 }, "contentChanges": [{ "text": "toy.faulty" }] });
    editor.client.notify("textDocument/didChange", change);
    assert_eq!(
        editor.client.receive(|_| true)["params"]["message"],
        "the server panicked: a bug in a dialect"
    );
    assert!(editor.client.edit(0, [0, 10], "module {}").is_empty());
}

#[test]
fn columns_count_in_the_unit_agreed_on() {
    let text = "module attributes {a.b = \"ü😀\", a.c = ?} {}";
    for (offered, agreed, column) in [
        (json!(null), "utf-16", 38),
        (json!(["x", "utf-8"]), "utf-8", 41),
        (json!(["utf-32"]), "utf-32", 37),
    ] {
        let (mut client, _) = start();
        assert_eq!(
            client.initialize(json!({ "general": { "positionEncodings": offered } }))["positionEncoding"],
            agreed
        );
        assert_eq!(client.open(text).len(), 1);
        assert!(client.edit(0, [column, column + 1], "1").is_empty(), "{agreed}");
    }
}

#[test]
fn requests_are_answered_all_over_a_file_that_is_cut_short() {
    let text = "!t = i32 // é\r\nfunc.func @\"😀\"(%a: !t) {\r  %b:2 = \"x.y\"(%a) ({\n^z: cf.br ^z }) : (i32) -> (f32, i1)\n// -----\n}";
    let (mut client, _) = start();
    client.initialize(json!({}));
    for end in (0..=text.len()).step_by(7).filter(|&end| text.is_char_boundary(end)) {
        client.open(&text[..end]);
        for (line, character) in
            (0..7).flat_map(|line| [0, 2, 5, 13, 17, 99].map(|character| (line, character)))
        {
            for method in [
                "completion",
                "hover",
                "prepareRename",
                "documentHighlight",
                "documentSymbol",
                "semanticTokens/full",
            ] {
                let params = json!({ "textDocument": { "uri": URI }, "position": { "line": line, "character": character } });
                let response = client.request(&format!("textDocument/{method}"), params);
                assert!(
                    response["error"].is_null(),
                    "{method} at {line}:{character} of {end}: {response}"
                );
            }
        }
    }
}

#[test]
fn half_of_a_surrogate_pair_keeps_its_column() {
    let mut editor = Editor::open("module attributes {a.b = \"😀\", a.c = ?} {}");
    let place = json!({ "line": 0, "character": 26 });
    let changes = json!([{ "range": { "start": place, "end": place }, "text": "HALF" }]);
    let params = json!({ "textDocument": { "uri": URI }, "contentChanges": changes });
    let message = json!({ "method": "textDocument/didChange", "params": params }).to_string();
    editor.client.send(&message.replace("HALF", r"\ud83d"));
    assert_eq!(editor.client.diagnostics()[0]["range"]["start"]["character"], 37);
    assert_eq!(editor.client.edit(0, [28, 29], "")[0]["range"]["start"]["character"], 36);
}

#[test]
fn the_edits_of_one_change_apply_in_order() {
    let mut editor = Editor::open("module {}\r\n");
    let edit = |line: usize, [start, end]: [usize; 2], text: &str| {
        let [start, end] =
            [start, end].map(|character| json!({ "line": line, "character": character }));
        json!({ "range": { "start": start, "end": end }, "text": text })
    };
    let mut changes = vec![edit(0, [99, 99], "\nmodule {}"); 2000];
    changes.push(edit(2000, [7, 8], "?"));
    let params = json!({ "textDocument": { "uri": URI }, "contentChanges": changes });
    editor.client.notify("textDocument/didChange", params);
    assert_eq!(
        editor.client.diagnostics()[0]["range"]["start"],
        json!({ "line": 2000, "character": 6 })
    );
}

#[test]
fn nothing_is_renamed_after_an_edit_was_lost() {
    let text = function("%c = arith.addi %¦a, %a : i32");
    let mut editor = Editor::open(&text);
    editor.client.send("{not json");
    let refusal = editor.ask("rename", json!({ "newName": "n" }));
    assert!(refusal.as_str().unwrap().starts_with("an edit of this file was lost"));
    editor.client.change(json!({ "text": text.replace('¦', "") }));
    assert!(editor.ask("rename", json!({ "newName": "n" }))["changes"].is_object());
}

#[test]
fn a_header_with_a_wrong_length_does_not_abort() {
    let input = "Content-Length: many\r\n\r\nContent-Length: 99999999999999\r\n\r\n{}";
    let mut output = Vec::new();
    let ending = xrcf_lsp::serve(xrcf_core::Registry::new(), input.as_bytes(), &mut output);
    assert_eq!(ending.unwrap(), Ending::Abrupt);
    assert_eq!(String::from_utf8(output).unwrap().matches("-32700").count(), 1);
}
