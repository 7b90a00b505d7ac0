use std::fs;
use std::io::Write;
use std::path::Path;

use crate::{BAD, GOOD, PRINTED, Ran, command, feed, xrcf};

fn opt_in(directory: impl AsRef<Path>, words: &str, input: &str) -> Ran {
    feed(command(&format!("opt {words}")).current_dir(directory), input)
}

#[test]
fn a_failed_run_leaves_the_directory_as_it_was() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("old"), "kept").unwrap();
    opt_in(&directory, "-o old --split-input-file", &[GOOD, BAD].join("// -----\n"))
        .fails(1, "error");
    opt_in(&directory, "-o new", BAD).fails(1, "error");
    assert_eq!(fs::read_to_string(directory.path().join("old")).unwrap(), "kept");
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
}

#[test]
fn a_file_can_be_rewritten_in_place() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("f.mlir"), GOOD).unwrap();
    assert_eq!(opt_in(&directory, "f.mlir -o=f.mlir", "").succeeds(), "");
    assert_eq!(fs::read_to_string(directory.path().join("f.mlir")).unwrap(), PRINTED);
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    let directory = tempfile::tempdir().unwrap();
    opt_in(&directory, "missing.mlir", "").fails(1, "error: cannot read `missing.mlir`");
    opt_in(&directory, "-o no/such", GOOD).fails(1, "error: cannot write `no/such`");
    opt_in(&directory, "-o .", GOOD).fails(1, "error: cannot write `.`");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive_and_devices_are_written_directly() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let directory = tempfile::tempdir().unwrap();
    let (target, link) = (directory.path().join("target"), directory.path().join("link"));
    symlink("target", &link).unwrap();
    opt_in(&directory, "-o link", "").succeeds();
    fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();
    opt_in(&directory, "-o link", GOOD).succeeds();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), PRINTED);
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(xrcf("opt -o /dev/stdout", GOOD).succeeds(), PRINTED);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let mut child = command("opt").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(GOOD.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn utf_16_with_a_byte_order_mark_is_read() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{FEFF}{GOOD}").encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(xrcf("opt", &bytes).succeeds(), PRINTED);
        xrcf("opt", &bytes[2..]).fails(1, "UTF-16");
    }
}

#[test]
fn a_late_error_in_a_large_file_still_shows_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.mlir");
    let padding = "// padding\n".repeat(100_000);
    std::fs::write(&path, format!("{padding}func.func private @f(tensor<2xi8>)")).unwrap();
    crate::feed(crate::command("compile").arg(path), "").fails(1, "private @f(tensor<2xi8>)");
}
