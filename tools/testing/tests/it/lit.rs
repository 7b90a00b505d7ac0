use std::fs;
use std::time::Duration;

use tempfile::NamedTempFile;
use xrcf_testing::lit::{Suite, Verdict};

/// A test file, and a suite whose tool always fails.
fn test_of(text: &str) -> (Suite, NamedTempFile) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    (Suite::new("/usr/bin/false"), file)
}

#[test]
fn standard_output_can_be_redirected_by_its_number() {
    let (suite, file) =
        test_of("RUN: echo a 1> %t; echo b 1>> %t\nRUN: count 2 < %t && not grep 1 %t");
    assert_eq!(suite.run(file.path()), Verdict::Passed);
}

#[test]
fn a_timeout_can_be_endless() {
    let (suite, file) = test_of("RUN: true");
    assert_eq!(suite.timeout(Duration::MAX).run(file.path()), Verdict::Passed);
}

#[test]
fn an_update_uses_the_last_prefix() {
    let (suite, file) =
        test_of("// RUN: echo new | FileCheck %s --check-prefix=ALL --check-prefix OWN");
    let updated = suite.updated(file.path()).unwrap().unwrap();
    assert!(updated.ends_with("// OWN:       new\n"), "{updated}");
}

#[test]
fn a_timeout_also_ends_what_the_command_has_started() {
    let marker = NamedTempFile::new().unwrap().into_temp_path();
    let path = marker.display();
    let (suite, file) = test_of(&format!(
        "RUN: sh -c '(while [ -e {path} ]; do sleep 0.01; done; touch {path}) & wait'"
    ));
    assert_ne!(suite.timeout(Duration::from_millis(200)).run(file.path()), Verdict::Passed);
    fs::remove_file(&marker).unwrap();
    std::thread::sleep(Duration::from_millis(200));
    assert!(!marker.exists());
}

#[test]
fn a_mistake_in_a_test_does_not_let_it_pass() {
    for (text, reason) in [
        ("RUN: echo a > %t; not grep a %/t", "has ended with"),
        ("RUN: echo a > %t.x; not grep a %t.*", "has ended with"),
        ("RUN: mkdir d; touch d/ab.o; not ls */a*.o", "has ended with"),
        ("RUN: not grep a %{file}", "`%{file}` is not defined"),
        ("DEFINE: %{a} = true\nREDEFINE: %{b} = false\nRUN: %{a}", "not defined yet"),
        ("REQUIRES: system-linux!\nRUN: true", "is no condition"),
        ("RUN: echo old > %t; echo new | diff - %t", "< new"),
    ] {
        let (suite, file) = test_of(text);
        let verdict = suite.run(file.path());
        assert!(matches!(&verdict, Verdict::Failed(it) if it.contains(reason)), "{verdict:?}");
    }
}

#[test]
fn variables_can_be_exported_and_unset() {
    let (suite, file) = test_of(
        "RUN: export A=b; printenv A\nRUN: not env B=c -u A printenv A\nRUN: env -u A A=c printenv A",
    );
    assert_eq!(suite.run(file.path()), Verdict::Passed);
}

#[test]
fn a_linked_folder_is_searched_once() {
    let [folder, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    fs::write(other.path().join("a.mlir"), "").unwrap();
    std::os::unix::fs::symlink(other.path(), folder.path().join("linked")).unwrap();
    std::os::unix::fs::symlink(folder.path(), other.path().join("back")).unwrap();
    assert_eq!(
        Suite::new("tool").files(folder.path()).unwrap(),
        [folder.path().join("linked/a.mlir")]
    );
}

#[test]
fn an_update_checks_every_part() {
    let source = "module @a {}\n// ----- // second\nmodule {}\n// -----\nmodule @c {}\n";
    let output = "module @a {\n}\n// -----\nmodule {\n}\n// -----\nmodule @c {\n}\n";
    let updated = xrcf_testing::filecheck::regenerate(source, output, "CHECK");
    assert!(updated.split("// -----").all(|part| part.contains("CHECK")), "{updated}");
}
