//! The tutorial quotes this crate's files, and shows what its commands print.

use crate::{gauge, read};

/// The blocks of code in `language`. A line of `...` stands for any lines.
fn blocks(language: &str) -> Vec<String> {
    let (page, fence) = (read("../../docs/tutorial.md"), format!("\n```{language}\n"));
    let blocks = page.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().into());
    let blocks: Vec<_> = blocks.collect();
    assert!(!blocks.is_empty(), "the tutorial has no `{language}` block");
    blocks
}

/// Whether `text` has the lines of `excerpt`, however far they are indented.
fn has(text: &str, excerpt: &str) -> bool {
    let flatten = |text: &str| text.lines().map(|line| format!("{}\n", line.trim())).collect();
    let (text, excerpt): (String, String) = (flatten(text), flatten(excerpt));
    excerpt.split("...\n").try_fold(&*text, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

#[test]
fn its_code_is_that_of_the_crate() {
    let modules = ["dialect", "front_end", "lib", "lower", "main", "simplify", "variables"];
    let sources = modules.map(|module| read(&format!("src/{module}.rs")));
    for excerpt in blocks("rs") {
        assert!(sources.iter().any(|source| has(source, &excerpt)), "{excerpt}");
    }
    let samples = ["fall", "twice"].map(|sample| read(&format!("samples/{sample}.gauge")));
    for excerpt in blocks("gauge") {
        assert!(samples.iter().any(|sample| has(sample, &excerpt)), "{excerpt}");
    }
}

#[test]
fn its_commands_print_what_it_shows() {
    let sessions = blocks("console");
    let commands = sessions.iter().map(|session| session.split_once('\n').unwrap());
    let commands = commands.map(|(line, shown)| (line.strip_prefix("$ gauge ").unwrap(), shown));
    for (words, shown) in commands {
        let (Ok(printed) | Err(printed)) = gauge(words, "");
        assert!(has(&printed, shown), "gauge {words}\n{printed}");
    }
}
