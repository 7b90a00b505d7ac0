//! Turns doc comments into parts of a Markdown page.

/// A doc comment, with its headings below those of the page and its links to Rust items as text.
pub(super) fn prose(doc: &str) -> String {
    let mut in_code = false;
    let line = |line: &str| {
        // A line that `concat!` made still has the space that follows `///`.
        let line = line.strip_prefix(' ').filter(|rest| !rest.starts_with(' ')).unwrap_or(line);
        in_code ^= line.trim_start().starts_with("```");
        match line.trim_start_matches('#') {
            _ if in_code => line.to_owned(),
            title if line.starts_with('#') && title.starts_with(' ') => format!("####{title}"),
            _ => without_item_links(line),
        }
    };
    doc.trim().lines().map(line).collect::<Vec<_>>().join("\n")
}

/// A doc comment on one line.
pub(super) fn cell(doc: &str) -> String {
    without_item_links(&doc.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Only rustdoc can resolve ``[`Item`]`` and ``[`Item`](path)``.
fn without_item_links(mut line: &str) -> String {
    let mut text = String::new();
    while let Some((before, after)) = line.split_once("[`")
        && let Some((code, rest)) = after.split_once("`]")
    {
        let target = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        if code.contains('`') || target.is_some_and(|(target, _)| target.contains(['/', '#'])) {
            text += &format!("{before}[`");
            line = after;
        } else {
            text += &format!("{before}`{code}`");
            line = target.map_or(rest, |(_, rest)| rest);
        }
    }
    text + line
}

/// A table without its empty columns, or nothing if it has no rows.
pub(super) fn table<const N: usize>(titles: [&str; N], rows: Vec<[String; N]>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let used: Vec<usize> =
        (0..N).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
    let line = |cells: [&str; N]| {
        let cells: Vec<String> = used.iter().map(|&at| cells[at].replace('|', "\\|")).collect();
        format!("| {} |", cells.join(" | "))
    };
    let body = rows.iter().map(|row| line(row.each_ref().map(String::as_str)));
    [line(titles), line(["---"; N])].into_iter().chain(body).collect::<Vec<_>>().join("\n")
}
