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
