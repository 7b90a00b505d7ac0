//! Every page of the manual is tested, and its MLIR is valid.

use std::fs;
use std::path::{Path, PathBuf};

use xrcf_core::{Context, Source, parse_source};
use xrcf_tests::{Dialects, PAGES, Page, registry};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The fenced blocks of a page, each with the words after its opening fence.
fn blocks<'a>(page: &Page, text: &'a str) -> Vec<(&'a str, Source<'a>)> {
    let (mut blocks, mut open, mut offset) = (Vec::new(), None, 0);
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let words = line.trim().trim_start_matches('`');
        let fence = line.trim().len() - words.len();
        match open {
            None if fence >= 3 => open = Some((fence, words, offset + line.len(), number + 1)),
            Some((opening, words, start, first_line)) if fence >= opening => {
                let source = Source::new(page.path, &text[..offset]);
                blocks.push((words, source.starting_at(start, first_line)));
                open = None;
            }
            _ => {}
        }
        offset += line.len();
    }
    blocks
}

#[test]
fn no_page_is_left_out() {
    for folder in ["", "docs/"] {
        for entry in fs::read_dir(root().join(folder)).unwrap() {
            let path = format!("{folder}{}", entry.unwrap().file_name().display());
            if path == "README.md" || (path.starts_with("docs/") && path.ends_with(".md")) {
                assert!(PAGES.iter().any(|page| page.path == path), "add {path} to tests/lib.rs");
            }
        }
    }
}

#[test]
fn mlir_blocks_are_valid_unless_marked() {
    for page in PAGES.iter().filter(|page| page.dialects == Dialects::BuiltIn) {
        let text = fs::read_to_string(root().join(page.path)).unwrap();
        for (words, block) in blocks(page, &text) {
            match (words, parse_source(block, &Context::new(registry()))) {
                ("mlir", Err(errors)) => panic!("{errors}"),
                ("mlir invalid", Ok(_)) => {
                    panic!("{} calls this invalid:\n{}", page.path, &text[block.range()])
                }
                _ => {}
            }
        }
    }
}
