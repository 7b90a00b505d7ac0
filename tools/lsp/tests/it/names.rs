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

#[test]
fn renaming_reaches_names_that_the_parser_does_not_read() {
    for (text, old, new) in [
        ("!¦t = i32\n\"x.y\"() : () -> !x.t<!t, \"!u\">", "!t", "!n"),
        ("module @¦g {}\n\"x.y\"() {to = #x.ref<@g>} : () -> ()", "@g", "@n"),
        ("module @¦g {}\n// ------------\n\"x.y\"() {to = @g} : () -> ()", "@g", "@n"),
        (&function("%¦c = arith.addi %a, %a : i32\n  no.such %c, %c"), "%c", "%n"),
        (
            &function("call oops @¦f\n  no.such @f").replace("@f(", "@¦f(").replace("s @¦", "s @"),
            "@f",
            "@n",
        ),
    ] {
        assert_eq!(rename(text, new), text.replace('¦', "").replace(old, new));
    }
}

#[test]
fn renaming_is_refused_where_it_could_not_be_whole() {
    let user = "\"x.y\"() {to = #x.ref<@g>} : () -> ()";
    let aliased = "#n = \"g\"\n\"builtin.module\"() <{sym_name = #n}> ({^b:}) : () -> ()";
    for (text, name, refusal) in [
        (format!("module @¦g {{}}\nmodule {{ module @g {{}}\n{user} }}"), "n", "may or may not be"),
        (format!("module @¦g {{}}\n// -----\n{user}"), "n", "beyond a `// -----`, on line 3"),
        (format!("module @¦h {{}}\n{user}"), "g", "`@g` is already used on line 2"),
        ("module @g {}\nmodule @¦h {}".into(), "\"\\67\"", "`@g` is already defined on line 1"),
        (format!("{aliased}\nmodule @¦h {{}}"), "g", "`@g` is already defined on line 2"),
        (
            format!("{aliased}\n\"x.y\"() {{to = @¦g}} : () -> ()"),
            "h",
            "no symbol that an alias names",
        ),
    ] {
        let outcome = rename(&text, name);
        assert!(outcome.contains(refusal), "{text} gave {outcome}");
    }
    assert_eq!(rename(&aliased.replace("= #n", "= #¦n"), "m"), aliased.replace("#n", "#m"));
}

#[test]
fn hover_in_one_function_of_many_is_what_it_is_in_the_whole() {
    let function = |n| {
        format!(
            "  func.func @f{n}(%x: !t) {{\n    %y = arith.extui %x : !t to i{n}\n    return\n  }}\n"
        )
    };
    let text =
        format!("// -----\n!t = i8\nmodule {{\n{}}}\n", (20..25).map(function).collect::<String>());
    for n in 20..25 {
        let marked = text.replace(
            &format!("%y = arith.extui %x : !t to i{n}"),
            &format!("%¦y = arith.extui %x : !t to i{n}"),
        );
        let mut editor = Editor::open(&marked);
        let first = editor.ask("hover", json!({}));
        assert!(first["contents"]["value"].as_str().unwrap().contains(&format!("%y : i{n}")));
        // This has all of the text analysed.
        editor.ask("documentSymbol", json!({}));
        assert_eq!(editor.ask("hover", json!({})), first);
    }
}

#[test]
fn renaming_leaves_the_tokens_around_a_name_as_they_are() {
    let pair = "%p:2 = \"x.y\"() {m = #0} : () -> (i1, i1)\n\"x.z\"(%p#0) : (i1) -> ()";
    let renamed = format!("#n = 1\n{}", pair.replace("= #0", "= #n"));
    assert_eq!(rename(&format!("#¦0 = 1\n{pair}"), "n"), renamed);
    let before_minus = "%¦0 = \"x.y\"() : () -> i1\nno.such %0-1";
    assert!(rename(before_minus, "i").ends_with("%i -1"));
    let after_url = "module @¦g {}\n\"x.y\"() {a = #x.u<http://h>, b = #x.ref<@g>} : () -> ()";
    assert_eq!(rename(after_url, "n"), after_url.replace('¦', "").replace("@g", "@n"));
}

#[test]
fn renaming_is_refused_where_a_name_would_be_captured() {
    let outside =
        format!("%top = arith.constant 1 : i32\n{}", function("%¦c = arith.addi %a, %a : i32"));
    let forward = r#""x.graph"() ({
        "x.r"() ({ "x.use"(%top) : (i32) -> () }) : () -> ()
        "x.r"() ({ %¦c = arith.constant 2 : i32 }) : () -> ()
        %top = arith.constant 1 : i32
    }) : () -> ()"#;
    for text in [&outside, forward] {
        assert!(rename(text, "top").starts_with("`%top` is already defined"), "{text}");
    }
    let sibling = "module { module @¦g {} }\nmodule { \"x.y\"() {to = @g} : () -> () }";
    assert!(rename(sibling, "n").contains("may or may not be"));
}

#[test]
fn renaming_reaches_every_region_of_an_unknown_op() {
    for op in [
        "x.while(%¦it = %a) : i32 cond {\n  x.test %it\n} do {\n  x.use %it\n}",
        "x.run with(%a as %¦it: !x.buffer{%a}) {\n  x.flush %it : !x.buffer{%a}\n}",
    ] {
        let text = function(op);
        assert_eq!(rename(&text, "n"), text.replace('¦', "").replace("%it", "%n"));
    }
}

#[test]
fn renaming_keeps_to_its_scope_past_the_limit_on_errors() {
    let unit = |name: &str, uses| {
        format!("x.unit @u(in {name}: i1) {{\n{}}}\n", format!("  x.use {name}\n").repeat(uses))
    };
    let others = unit("%clk", 300) + &unit("%clk", 1);
    let text = unit("%clk", 1).replacen("%c", "%¦c", 1) + &others;
    assert_eq!(rename(&text, "n"), unit("%n", 1) + &others);
}

#[test]
fn renaming_is_refused_in_a_file_that_was_not_read_to_its_end() {
    let text = function(&format!("cf.assert %¦a, \"\"\n{}", "scf.execute_region {\n".repeat(1001)));
    assert_eq!(rename(&text, "n"), "the file exceeds a limit, so not all of it has been read");
}
