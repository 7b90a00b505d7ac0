use insta::assert_snapshot;
use xrcf_core::diagnostic::{Diagnostic, SourceFile, SourceMap};
use xrcf_core::{Context, Location, Registry};

/// An error about the first `culprit` in `text`, rendered.
fn blame(text: &str, culprit: &str) -> String {
    let start = text.find(culprit).unwrap();
    let file = SourceFile::new("in", text);
    let error = file.error(&Context::new(Registry::new()), start..start + culprit.len(), "bad");
    SourceMap::from(file).render(&error).to_string()
}

#[test]
fn the_mark_lines_up_after_tabs_and_wide_characters() {
    assert_eq!(
        blame("a\r\n\t日本 oops\r\n", "oops"),
        "in:2:9: error: bad\n    日本 oops\n         ^~~~\n"
    );
}

#[test]
fn a_long_line_is_cut_around_the_mark() {
    let filler = "é, ".repeat(100_000);
    let rendered = blame(&format!("{filler}?{filler}"), "?");
    let [_, line, mark] = rendered.lines().collect::<Vec<_>>()[..] else { panic!("{rendered}") };
    assert!(line.len() < 220 && line.starts_with("...") && line.ends_with("..."));
    assert_eq!(line.chars().nth(mark.len() - 1), Some('?'));
}

#[test]
fn source_text_cannot_drive_the_terminal() {
    assert!(!blame("\x1b[2J x", "x").contains('\x1b'));
}

#[test]
fn notes_follow_with_their_own_lines() {
    let cx = Context::new(Registry::new());
    let file = SourceFile::new("in", "let a\nlet a");
    let error = file.error(&cx, 10..11, "`a` is defined twice");
    let error = error.with_note(&cx, file.location(&cx, 4), "first here").with_note(
        &cx,
        Location::UNKNOWN,
        "rename one",
    );
    assert_snapshot!(SourceMap::from(file).render(&error), @r"
    in:2:5: error: `a` is defined twice
    let a
        ^
    in:1:5: note: first here
    let a
        ^
    note: rename one
    ");
    assert_eq!(size_of::<Diagnostic>(), size_of::<usize>());
}

#[test]
fn a_position_outside_the_file_shows_no_line() {
    let cx = Context::new(Registry::new());
    let warning = Diagnostic::warning(&cx, Location::at(&cx, cx.file("in"), 9, 0), "odd");
    let sources = SourceMap::from(SourceFile::new("in", "x"));
    assert_eq!(sources.render(&warning).to_string(), "in:9:0: warning: odd\n");
    assert!(sources.render(&warning).color(true).to_string().contains("\x1b[1;35mwarning"));
}
