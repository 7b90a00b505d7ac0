//! No test of the workspace is left out by its manifests.

use std::fs;
use std::path::{Path, PathBuf};

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
}

fn has_unit_test(path: &Path) -> bool {
    match fs::read_to_string(path) {
        Ok(text) => text.lines().any(|line| line.trim() == "#[test]"),
        Err(_) => entries(path).any(|inner| has_unit_test(&inner)),
    }
}

/// Without `test = false`, `cargo test` builds a crate twice. With it, a unit test would never run.
#[test]
fn just_the_crates_with_unit_tests_are_built_for_them() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for group in ["dialects", "targets", "tools", "examples"] {
        let crates: Vec<_> = entries(&root.join(group)).filter(|path| path.is_dir()).collect();
        assert!(!crates.is_empty());
        for folder in crates {
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
            let is_built = !manifest.lines().any(|line| line == "test = false");
            assert_eq!(is_built, has_unit_test(&folder.join("src")), "{}", folder.display());
        }
    }
}

#[test]
fn the_examples_of_every_macro_are_run() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../xrcf-macros/docs");
    let mut pages: Vec<_> = entries(&folder).map(|it| it.file_stem().unwrap().to_owned()).collect();
    pages.sort();
    assert_eq!(pages, xrcf_tests::MACRO_PAGES);
}
