//! Writes the directives that a tool's output would pass.

use std::collections::{BTreeMap, HashSet};

use xrcf_core::context::TokenKind;
use xrcf_core::parse::{SPLIT_MARKER, tokenize};

use super::Options;
use super::directives::head;

/// `source`, with its directives of `prefix` replaced by ones that match `output` line by line.
///
/// The checks of a symbol go above it, under a label. Values become variables.
pub fn regenerate(source: &str, output: &str, prefix: &str) -> String {
    if let Some(source) = source.strip_prefix('\u{FEFF}') {
        return format!(
            "\u{FEFF}{}",
            regenerate(source.trim_start_matches('\u{FEFF}'), output, prefix)
        );
    }
    let options = Options { prefixes: vec![prefix.into()], ..Options::default() };
    let without_directive = |line| without_directive(line, &options);
    let lines: Vec<&str> = source.lines().filter_map(without_directive).collect();
    // Any text that holds a marker splits the input, but the output has it alone on its line.
    let splits = |line: &&str| line.contains(SPLIT_MARKER);
    let is_marker = |line: &&str| line.trim() == SPLIT_MARKER;
    let output: Vec<&str> = output.lines().collect();
    let counts = [
        lines.iter().copied().filter(splits).count(),
        output.iter().copied().filter(is_marker).count(),
    ];
    let parts: Vec<_> = match (1..=counts[0]).contains(&counts[1]) {
        true => lines
            .split_inclusive(splits)
            .zip(output.split(is_marker).chain(std::iter::repeat(&[][..])))
            .collect(),
        false => vec![(&lines[..], &output[..])],
    };
    let mut result = Vec::new();
    for (lines, output) in parts {
        let checks = checks(lines, output, prefix);
        for index in 0..=lines.len() {
            result.extend(checks.get(&index).into_iter().flatten().cloned());
            result.extend(lines.get(index).map(|&line| line.to_owned()));
        }
    }
    let ending = if source.contains("\r\n") { "\r\n" } else { "\n" };
    result.join(ending) + ending
}

/// `line` without a directive at its end, or `None` if it holds nothing else.
fn without_directive<'a>(line: &'a str, options: &Options) -> Option<&'a str> {
    let Some(head) = head(line.as_bytes(), options) else { return Some(line) };
    let code = line[..head.name.start].trim_end().trim_end_matches('/').trim_end();
    Some(code).filter(|code| !code.is_empty())
}

/// The symbol of a line such as `llvm.func internal @f(..`, with the op's name.
fn definition(line: &str) -> Option<&str> {
    let mut tokens = tokenize(line.as_bytes()).enumerate();
    let (index, symbol) = tokens.find(|(_, token)| token.kind != TokenKind::Word)?;
    (index > 0 && symbol.kind == TokenKind::Symbol).then(|| &line[symbol.span.range()])
}

/// The directives for `output`, by the index of the line in `source` that they go before.
fn checks(source: &[&str], output: &[&str], prefix: &str) -> BTreeMap<usize, Vec<String>> {
    let is_comment =
        |line: &&&str| line.trim_start().starts_with("//") && !line.contains(SPLIT_MARKER);
    // Right above the code, but above comments that count lines from it.
    let above = |index: usize| {
        let comments = source[..index].iter().rev().take_while(is_comment);
        index - comments.take_while(|line| line.contains("expected-")).count()
    };
    let code = source.iter().position(|line| !is_comment(&line) && !line.trim().is_empty());
    let (mut next, mut checks) = (code.unwrap_or(source.len()), BTreeMap::<_, Vec<_>>::new());
    let (mut place, mut known, mut follows) = (above(next), HashSet::new(), false);
    let is_frame = |line: &&str| matches!(line.trim_end(), "" | "module {" | "}");
    // An empty module is checked, so that the test says something.
    let has_contents = !output.iter().all(is_frame);
    for line in output {
        let (text, depth) = (line.trim(), line.len() - line.trim_start().len());
        if text.is_empty() || has_contents && is_frame(line) {
            follows = false;
            continue;
        }
        let mut add = |place, suffix: &str, pattern: &str, known: &mut _| {
            let head = format!("{prefix}{suffix}:");
            let (width, indent) = (prefix.len() + "-LABEL:".len(), depth.saturating_sub(2));
            let line = format!("// {head:width$} {:indent$}{}", "", escape(pattern, known));
            checks.entry(place).or_default().push(line);
        };
        match definition(text).filter(|_| depth <= 2) {
            Some(symbol) => {
                if let Some(skipped) =
                    source[next..].iter().position(|it| definition(it) == Some(symbol))
                {
                    (place, next) = (above(next + skipped), next + skipped + 1);
                }
                known.clear();
                let (label, rest) = text.split_at(text.find('%').unwrap_or(text.len()));
                add(place, "-LABEL", label, &mut known);
                if !rest.is_empty() {
                    add(place, "-SAME", rest, &mut known);
                }
            }
            None => add(place, if follows { "-NEXT" } else { "" }, text, &mut known),
        }
        follows = true;
    }
    checks
}

/// The pattern for `text`. A value that is not yet `known` defines a variable.
fn escape(mut text: &str, known: &mut HashSet<String>) -> String {
    let mut pattern = String::new();
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        let after_name =
            rest.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
        let name = &rest[..rest.len() - after_name.len()];
        text = rest;
        match first {
            '%' if !name.is_empty() => {
                let regex = if known.insert(name.into()) { ":[[:alnum:]_]+" } else { "" };
                let start = if name.starts_with(|it: char| it.is_ascii_digit()) { "_" } else { "" };
                pattern += &format!("%[[{start}{name}{regex}]]");
                text = after_name;
            }
            '[' if rest.starts_with('[') => pattern += r"{{\[}}",
            '{' if rest.starts_with('{') || rest.starts_with("[[") => pattern += r"{{\{}}",
            _ => pattern.push(first),
        }
    }
    pattern
}
