//! `doc` and `irdl` on the built-in dialects.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::xrcf;

/// The names that `doc` takes, which it lists when it gets another.
fn dialects() -> Vec<String> {
    let ran = xrcf("doc unheard_of", "");
    ran.fails(2, "[possible values: ");
    let names = ran.stderr.split_once("[possible values: ").unwrap().1.split(']').next().unwrap();
    names.split(", ").map(str::to_owned).collect()
}

#[test]
fn the_pages_of_the_dialects_are_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/linked/dialects");
    for dialect in dialects() {
        let (page, wanted) =
            (folder.join(format!("{dialect}.md")), xrcf(&format!("doc {dialect}"), "").succeeds());
        if std::env::var_os("XRCF_WRITE_DOCS").is_some() {
            std::fs::write(&page, &wanted).unwrap();
        }
        let found = std::fs::read_to_string(&page).unwrap_or_default();
        assert!(
            found.lines().eq(wanted.lines()),
            "docs/dialects/{dialect}.md is out of date; run this test with XRCF_WRITE_DOCS=1"
        );
    }
}

#[test]
fn the_examples_are_whole_modules() {
    for dialect in dialects() {
        xrcf("opt --split-input-file", xrcf(&format!("doc --examples {dialect}"), "").succeeds())
            .succeeds();
    }
}

#[test]
fn irdl_takes_only_a_word_as_the_name() {
    assert!(xrcf("irdl ub --name mine", "").succeeds().contains("irdl.dialect @mine {"));
    xrcf("irdl ub --name a.b", "").fails(2, "expected a lowercase word");
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_loads_the_irdl_of_each_dialect() {
    for dialect in dialects() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, xrcf(&format!("irdl {dialect} --name exported"), "").succeeds())
            .unwrap();
        let mut mlir = Command::new("mlir-opt-22");
        let output =
            mlir.arg("--irdl-file").arg(file.path()).stdin(Stdio::null()).output().unwrap();
        assert!(output.status.success(), "{dialect}: {}", String::from_utf8_lossy(&output.stderr));
    }
}
