//! Makes text from a `.td` file safe for a comment, a doc comment or a string.

const WIDTH: usize = 96;

/// One line without the characters that end a comment, or that rustc refuses in one.
pub(super) fn clean(line: &str) -> String {
    let is_refused =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    line.replace(is_refused, " ").trim_end().to_owned()
}

/// Breaks `text` at spaces for which `may_break` holds.
fn wrap(text: &str, width: usize, may_break: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        let last = lines.len() - 1;
        if lines[last].is_empty() {
            lines[last] += word;
        } else if lines[last].len() + word.len() >= width && may_break(&lines[last]) {
            lines.push(word.to_owned());
        } else {
            lines[last].extend([" ", word]);
        }
    }
    lines
}

/// A plain comment.
pub(super) fn comment(text: &str) -> String {
    let lines = wrap(&clean(text), WIDTH - 4, |_| true);
    lines
        .iter()
        .enumerate()
        .map(|(index, line)| format!("// {}{line}\n", if index == 0 { "" } else { "  " }))
        .collect()
}

/// A format as a string literal, on several lines if it is long.
pub(super) fn format_literal(format: &str) -> String {
    // The space in `` ` ` `` is part of the format.
    let lines = wrap(&format!("{format:?}"), WIDTH - 12, |line| line.matches('`').count() % 2 == 0);
    lines.join("\n              ")
}

fn is_url(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}

/// A word, with angle brackets around it if it is a bare URL.
fn linked(word: &str) -> String {
    let url = word.trim_end_matches(['.', ',', ';', ':', ')']);
    match is_url(url) && !url.contains(['<', '>', '`']) {
        true => format!("<{url}>{}", &word[url.len()..]),
        false => word.to_owned(),
    }
}

/// Escapes what rustdoc would take for a link, a tag or the start of a block of code.
fn prose(line: &str, is_in_code: &mut bool) -> String {
    let indent = line.len() - line.trim_start().len();
    let line = line
        .split_whitespace()
        .map(linked)
        .collect::<Vec<_>>()
        .join(" ")
        .replace("```", "`")
        .replace("```", "`");
    let (mut text, mut is_escaped) = (" ".repeat(indent.min(3)), false);
    for (offset, c) in line.char_indices() {
        let rest = &line[offset..];
        let is_link =
            c == '[' && rest.split_once(']').is_some_and(|(_, after)| after.starts_with("(http"));
        // A block starts even in the middle of a span of code.
        let starts_block =
            line[..offset].chars().all(|c| " >-*+.)".contains(c) || c.is_ascii_digit());
        let is_special = match c {
            '<' => (!*is_in_code || starts_block) && !is_url(&rest[1..]),
            '[' => !*is_in_code && !is_link,
            '`' | '~' => rest.starts_with("```") || rest.starts_with("~~~"),
            _ => false,
        };
        if is_special && !is_escaped {
            text.push('\\');
        }
        *is_in_code ^= c == '`' && !is_special;
        is_escaped = c == '\\' && !is_escaped;
        text.push(c);
    }
    text
}

/// The fence that a line starts with, if it opens or closes a block of code.
fn fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let (fence, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !rest.contains(mark)).then_some(fence)
}

/// A block of code that neither rustdoc nor xrcf runs.
fn code_block(block: &[String], out: &mut Vec<String>) {
    let indent = block
        .iter()
        .filter_map(|line| line.bytes().position(|byte| byte != b' '))
        .min()
        .unwrap_or(0);
    let longest =
        block.iter().flat_map(|line| line.split(|c| c != '`')).map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    let length = block.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
    out.push(format!("{fence}text"));
    out.extend(
        block[..length].iter().map(|line| line.get(indent..).unwrap_or_default().to_owned()),
    );
    out.push(fence);
    out.extend((length < block.len()).then(String::new));
}

/// Markdown as a doc comment in which nothing is a test.
pub(super) fn doc_comment(markdown: &str) -> String {
    let lines: Vec<String> = markdown.lines().map(clean).collect();
    let (mut out, mut rest, mut is_in_code): (Vec<String>, _, _) = (Vec::new(), &lines[..], false);
    while let [line, after @ ..] = rest {
        rest = if let Some(opening) = fence(line) {
            let end = after
                .iter()
                .position(|line| fence(line).is_some_and(|it| it.starts_with(opening)))
                .unwrap_or(after.len());
            code_block(&after[..end], &mut out);
            after.get(end + 1..).unwrap_or_default()
        } else if line.starts_with("    ") && out.last().is_none_or(String::is_empty) {
            let is_inside = |line: &&String| {
                line.is_empty() || line.starts_with("    ") && fence(line).is_none()
            };
            let (block, after) = rest.split_at(rest.iter().take_while(is_inside).count());
            code_block(block, &mut out);
            after
        } else {
            is_in_code &= !line.is_empty();
            // Only a summary is sure to be no row of a table.
            let parts =
                if out.is_empty() { wrap(line, WIDTH - 4, |_| true) } else { vec![line.clone()] };
            out.extend(parts.iter().map(|part| prose(part, &mut is_in_code)));
            after
        };
    }
    out.iter().map(|line| format!("/// {line}").trim_end().to_owned() + "\n").collect()
}
