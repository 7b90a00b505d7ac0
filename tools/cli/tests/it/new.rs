//! `xrcf new`. The crate `xrcf-tablegen` tests what it writes.

use std::fs;

use super::{Ran, command, feed, xrcf};

fn new(dir: &tempfile::TempDir, words: &str) -> Ran {
    feed(command(&format!("new {words}")).current_dir(dir), "")
}

#[test]
fn a_crate_is_made_once() {
    let dir = tempfile::tempdir().unwrap();
    let made = new(&dir, "toy --git https://example.org/xrcf");
    assert!(made.stderr.starts_with("Created `toy`."), "{made:#?}");
    made.succeeds();
    assert!(fs::read_to_string(dir.path().join("toy/Cargo.toml")).unwrap().contains("example.org"));
    new(&dir, "toy").fails(1, "`toy` is not empty");
}

#[test]
fn files_and_folders_can_be_repeated() {
    let dir = tempfile::tempdir().unwrap();
    for (path, text) in [
        ("one/Base.td", "class Dialect<string n> { string name = n; }"),
        ("two/More.td", "class Op<Dialect d> { Dialect opDialect = d; string opName = NAME; }"),
        ("A.td", "include \"Base.td\"\ndef D : Dialect<\"d\">;"),
        ("B.td", "include \"More.td\"\ndef nop : Op<D>;"),
    ] {
        fs::create_dir_all(dir.path().join(path).parent().unwrap()).unwrap();
        fs::write(dir.path().join(path), text).unwrap();
    }
    new(&dir, "toy --from A.td --from B.td -I one")
        .fails(1, "B.td:1:1: error: cannot find `More.td`");
    let made = new(&dir, "toy --from A.td --from B.td -I one -Itwo --dialect d");
    assert!(made.stderr.contains("The dialect `d` has 1 op "), "{made:#?}");
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    xrcf("new toy --dialect d", "").fails(2, "--from");
    xrcf("new toy --path a --git b", "").fails(2, "cannot be used with");
}
