//! The command line.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::HEADER;

fn shade(directory: &Path, body: &str, flags: &[&str]) -> Output {
    fs::write(directory.join("a.frag"), format!("{HEADER}void main() {{ {body} }}")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_shade"));
    command.current_dir(directory).arg("a.frag").args(flags).output().unwrap()
}

#[test]
fn emits_both_kinds_of_ir() {
    let directory = tempfile::tempdir().unwrap();
    for (ir, expected) in [("shader", "shader.sin"), ("llvm", "@llvm.sin.v4f32")] {
        let output = shade(directory.path(), "color = sin(gl_FragCoord);", &["--emit", ir]);
        assert!(String::from_utf8_lossy(&output.stdout).contains(expected), "{output:?}");
    }
}

#[test]
fn an_error_has_its_place_and_leaves_the_output_alone() {
    let directory = tempfile::tempdir().unwrap();
    let picture = directory.path().join("a.png");
    fs::write(&picture, "old").unwrap();
    let output = shade(directory.path(), "color = 1;", &["--size", "2x2", "-o", "a.png"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        output.stderr.starts_with(b"a.frag:4:21: error: expected `vec4`, found `int`"),
        "{output:?}"
    );
    assert_eq!(fs::read(picture).unwrap(), b"old");
}

#[test]
fn a_bad_command_line_has_status_2() {
    let directory = tempfile::tempdir().unwrap();
    for flags in
        [&[][..], &["--size", "2x2"], &["--size", "0x2", "--text"], &["--emit", "llvm", "--text"]]
    {
        assert_eq!(shade(directory.path(), "", flags).status.code(), Some(2), "{flags:?}");
    }
}

#[test]
#[ignore = "needs clang"]
fn a_png_starts_with_the_top_row() {
    let directory = tempfile::tempdir().unwrap();
    let body = "if (gl_FragCoord.y > 2.0) discard; color = vec4(gl_FragCoord.y, -1.0, 0.2, 1.0);";
    assert!(shade(directory.path(), body, &["--size", "1x3", "-o", "a.png"]).status.success());
    let file = std::io::Cursor::new(fs::read(directory.path().join("a.png")).unwrap());
    let mut pixels = [9; 12];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!(pixels, [0, 0, 0, 0, 255, 0, 51, 255, 128, 0, 51, 255]);
}
