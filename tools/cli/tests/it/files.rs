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
        xrcf("opt", [&bytes[..], &to_bytes(0xD800)].concat()).fails(1, "UTF-16 is damaged");
    }
}

#[test]
fn a_late_error_in_a_large_file_still_shows_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.mlir");
    let padding = "// padding\n".repeat(200_000);
    std::fs::write(&path, format!("{padding}func.func private @f(tuple<i8>)")).unwrap();
    crate::feed(crate::command("compile").arg(path), "").fails(1, "private @f(tuple<i8>)");
}

#[cfg(unix)]
#[test]
fn hard_links_and_the_owner_survive() {
    use std::os::unix::fs::{MetadataExt, chown};
    let directory = tempfile::tempdir().unwrap();
    let [first, second, lone] = ["first", "second", "lone"].map(|name| directory.path().join(name));
    fs::write(&first, GOOD.repeat(9)).and_then(|()| fs::hard_link(&first, &second)).unwrap();
    opt_in(&directory, "-o first", GOOD).succeeds();
    assert_eq!(fs::read_to_string(second).unwrap(), PRINTED);

    fs::write(&lone, "").unwrap();
    // Only root can give the file away; for others it stays their own.
    _ = chown(&lone, Some(12), Some(34));
    let owner = || lone.metadata().map(|it| (it.uid(), it.gid())).unwrap();
    let before = owner();
    opt_in(&directory, "-o lone", GOOD).succeeds();
    assert_eq!(owner(), before);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_input_whole() {
    let directory = tempfile::tempdir().unwrap();
    let (path, text) = (directory.path().join("f.mlir"), "module{}".repeat(400));
    fs::write(&path, &text).unwrap();
    for files in [1, 2] {
        let script = "ulimit -f 2; exec \"$0\" opt f.mlir -o f.mlir";
        let mut shell = crate::piped("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_xrcf")]).current_dir(&directory);
        feed(&mut shell, "").fails(1, "cannot write `f.mlir`");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
        assert_eq!(fs::read_dir(&directory).unwrap().count(), files);
        // With a second link, the file is written in place.
        fs::hard_link(&path, directory.path().join(format!("link{files}"))).unwrap();
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_temporary_files() {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::ExitStatusExt;
    let tools = tempfile::tempdir().unwrap();
    let (clang, program) = (tools.path().join("clang"), tools.path().join("main.mlir"));
    fs::write(&clang, "#!/bin/sh\n[ \"$1\" = --version ] || sleep 20\n").unwrap();
    fs::set_permissions(&clang, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(&program, "func.func @main() {\n  return\n}\n").unwrap();
    // Each makes its files and then waits: the first for its input, the second for that `clang`.
    let (opt, mut run) = (command("opt -o out"), command("run --with"));
    run.arg(clang).arg(program);
    for mut command in [opt, run] {
        let directory = tempfile::tempdir().unwrap();
        let files = || fs::read_dir(&directory).unwrap().count();
        let mut child =
            command.current_dir(&directory).env("TMPDIR", directory.path()).spawn().unwrap();
        let _input = child.stdin.take();
        let start = std::time::Instant::now();
        while files() == 0 {
            let is_waiting = child.try_wait().unwrap().is_none() && start.elapsed().as_secs() < 60;
            assert!(is_waiting, "{command:?} made no file");
            std::thread::yield_now();
        }
        let script = format!("kill -TERM {}", child.id());
        feed(crate::piped("sh").args(["-c", &script]), "").succeeds();
        assert_eq!((child.wait().unwrap().signal(), files()), (Some(15), 0), "{command:?}");
    }
}

#[test]
fn a_test_of_diagnostics_is_not_replaced_by_its_output() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("f.mlir"), GOOD).unwrap();
    opt_in(&directory, "--verify-diagnostics f.mlir -o ./f.mlir", "").fails(2, "another file");
}

#[cfg(unix)]
#[test]
fn an_ignored_signal_stays_ignored() {
    let directory = tempfile::tempdir().unwrap();
    let mut shell = crate::piped("sh");
    shell.args(["-c", "trap '' HUP; exec \"$0\" opt -o out", env!("CARGO_BIN_EXE_xrcf")]);
    let child = shell.current_dir(&directory).spawn().unwrap();
    let start = std::time::Instant::now();
    while fs::read_dir(&directory).unwrap().count() == 0 {
        assert!(start.elapsed().as_secs() < 60, "it made no file");
        std::thread::yield_now();
    }
    feed(crate::piped("sh").args(["-c", &format!("kill -HUP {}", child.id())]), "").succeeds();
    assert!(child.wait_with_output().unwrap().status.success());
}
