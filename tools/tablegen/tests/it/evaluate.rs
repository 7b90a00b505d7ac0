//! TableGen's constructs, mistakes and limits.

use std::fs;

use xrcf_tablegen::td::{self, Records};

fn evaluate(text: impl AsRef<[u8]>) -> Result<Records, String> {
    let dir = tempfile::tempdir().unwrap();
    let file = dir.path().join("a.td");
    fs::write(&file, text).unwrap();
    let folder = format!("{}{}", dir.path().display(), std::path::MAIN_SEPARATOR);
    td::evaluate(&[file], &[]).map_err(|error| error.to_string().replace(&folder, ""))
}

#[test]
fn every_construct_gives_the_answer_that_its_file_asserts() {
    let records =
        td::evaluate(&["tests/language.td"], &[]).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(records.of_class("Same").count(), 19);
    assert!(records.get("Seen").is_some());
    assert_eq!(
        records.show(records.get("Open").unwrap().get("word").unwrap()),
        "{ 1, 1, 1, ?, ?, 0, 0, 1 }"
    );
}

#[test]
fn a_mistake_is_reported_at_its_place() {
    for (text, error) in [
        ("def A : B;", "a.td:1:9: error: there is no class `B`"),
        ("def A;\ndef A;", "a.td:2:5: error: `A` is already defined"),
        ("class C<int n>;\ndef A : C;", "a.td:2:9: error: `C` needs a value for `n`"),
        ("def A { let x = 1; }", "a.td:1:13: error: there is no field `x` to set"),
        ("def A { int x = 1 }", "a.td:1:19: error: expected `;`, found `}`"),
        ("defvar x = \"a", "a.td:1:12: error: this string does not end on its line"),
        ("defvar x = [1][1];", "a.td:1:15: error: expected an index below 1, found `1`"),
        ("defvar x = !div(1, 0);", "a.td:1:12: error: `!div` is not defined for these numbers"),
        ("defvar x = !size(1, 2);", "a.td:1:12: error: `!size` takes 1 operands, not 2"),
        ("assert 0, \"no\";", "a.td:1:8: error: assertion failed: no"),
        ("#ifdef X\n", "a.td:1:1: error: this condition has no `#endif`"),
        (
            "include \"b.td\"",
            "a.td:1:1: error: cannot find `b.td`; name the folder that it is under with `-I`",
        ),
        (
            "def A { int x; int y = !add(x, 1); }",
            "a.td:1:5: error: the field `y` depends on a value that is unset",
        ),
        (
            "class C<string s> { int n = s; }\ndef A : C<\"s\">;",
            "a.td:1:29: error: expected a value of type `int`, found `\"s\"`\na.td:2:5: note: in the record `A`",
        ),
    ] {
        assert_eq!(evaluate(text).unwrap_err(), error);
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    for (text, error) in [
        ("include \"a.td\"".to_owned(), "include each other more than 100 deep"),
        (format!("defvar x = {};", "[".repeat(100_000)), "nested more than 2000 deep"),
        (format!("defvar x = ?{};", ".a".repeat(100_000)), "nested more than"),
        ("class C<int n> { int x = C<!add(n, 1)>.x; }\ndef A : C<0>;".into(), "recurses more than"),
        ("class C : C;\ndef A : C;".into(), "recurses more than"),
        ("multiclass M { defm x : M; }\ndefm A : M;".into(), "recurses more than"),
        ("def A { int x; int y = x; let x = y; }".into(), "depends on itself"),
        ("defvar x = !range(1000000000000);".into(), "more than 30000000 steps"),
        ("foreach i = 0...1000000000000 in def;".into(), "more than 30000000 steps"),
        (
            "def o;\ndefvar x = !foldl((o), !range(99), d, i, (o d, d));".into(),
            "more than 30000000 steps",
        ),
        ("def o;\ndefvar x = !foldl((o), !range(9999), d, i, (o d));".into(), "nested more than"),
    ] {
        let found = evaluate(&text).unwrap_err();
        assert!(found.starts_with("a.td:") && found.contains(error), "{text:.60}: {found:.300}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let records =
        evaluate("\u{feff}#ifndef A\r\ndef A { code c = [{é\r\nb}]; }\r\n#endif\r\n").unwrap();
    assert_eq!(records.get("A").unwrap().text("c"), "é\nb");
    assert!(evaluate(b"\xff\xfed\0").unwrap_err().ends_with("it is UTF-16; save it as UTF-8"));
    assert!(
        evaluate(b"\n// \xe9\n").unwrap_err().ends_with("line 2 is not UTF-8; save it as UTF-8")
    );
}
