//! What the comments of a test file ask for: `RUN`, `REQUIRES`, `UNSUPPORTED`, `XFAIL`, `DEFINE`.

use crate::filecheck::regex::Regex;

const MAX_DEPTH: usize = 200;
const KEYWORDS: [&str; 7] =
    ["RUN:", "REQUIRES:", "UNSUPPORTED:", "XFAIL:", "DEFINE:", "REDEFINE:", "END."];

#[derive(Default)]
pub(super) struct Script {
    /// Each command, with the line that it starts on.
    pub commands: Vec<(usize, String)>,
    /// The condition that keeps the test from running here.
    pub unsupported: Option<String>,
    pub is_expected_to_fail: bool,
}

impl Script {
    pub fn read(text: &str, features: &[String]) -> Result<Self, String> {
        let (mut script, mut definitions) = (Self::default(), Vec::<(String, String)>::new());
        let mut mistakes = Vec::new();
        for (line, keyword, value) in entries(text)? {
            let at_line = |problem| format!("line {line}: {problem}");
            if keyword == "RUN:" {
                // A definition may use earlier ones, which may have been redefined since.
                let expand =
                    |text: String, (name, value): &(String, String)| text.replace(name, value);
                let text = definitions.iter().rev().fold(value, expand);
                script.commands.push((line, choose_branches(&text, features).map_err(at_line)?));
            } else if keyword.ends_with("DEFINE:") {
                let parts = value.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
                let (name, value) = parts
                    .filter(|it| it.0.starts_with("%{"))
                    .ok_or_else(|| at_line("a definition is `%{name} = text`".into()))?;
                match (definitions.iter_mut().find(|it| it.0 == name), keyword) {
                    (Some(old), "REDEFINE:") => old.1 = value.into(),
                    (None, "DEFINE:") => definitions.push((name.into(), value.into())),
                    (Some(_), _) => mistakes.push(at_line(format!("`{name}` is defined already"))),
                    (None, _) => mistakes.push(at_line(format!("`{name}` is not defined yet"))),
                }
            } else {
                for condition in value.split(',').map(str::trim).filter(|it| !it.is_empty()) {
                    let holds = condition == "*" || holds(condition, features).map_err(at_line)?;
                    script.is_expected_to_fail |= holds && keyword == "XFAIL:";
                    if keyword == if holds { "UNSUPPORTED:" } else { "REQUIRES:" } {
                        script.unsupported = Some(format!("{keyword} {condition}"));
                    }
                }
            }
        }
        // A test that cannot run here may count on the definitions of another setup.
        if let Some(mistake) = mistakes.into_iter().next().filter(|_| script.unsupported.is_none())
        {
            return Err(mistake);
        }
        match script.commands.is_empty() {
            true if text.contains('\0') => {
                Err("it is binary, or looks like UTF-16; save it as UTF-8".into())
            }
            true => Err("it has no `RUN:` line".into()),
            false => Ok(script),
        }
    }
}

/// Keeps of each `%if condition %{ a %} %else %{ b %}` the branch that applies.
fn choose_branches(mut rest: &str, features: &[String]) -> Result<String, String> {
    // For each open branch: whether it is kept, and whether an `%else` after it would be.
    let (mut kept, mut open) = (String::new(), Vec::<(bool, bool)>::new());
    while let Some(first) = rest.chars().next() {
        let is_kept = open.last().is_none_or(|branch| branch.0);
        if let Some(after) = rest.strip_prefix("%if ") {
            let (condition, after) = after.split_once("%{").ok_or("an `%if` has no `%{`")?;
            let holds = holds(condition, features)?;
            open.push((is_kept && holds, is_kept && !holds));
            rest = after;
        } else if let Some((after, (_, otherwise))) = rest.strip_prefix("%}").zip(open.last()) {
            let (otherwise, mut ahead) = (*otherwise, after);
            open.pop();
            let has_else = eat(&mut ahead, "%else") && eat(&mut ahead, "%{");
            open.extend(has_else.then_some((otherwise, false)));
            rest = if has_else { ahead } else { after };
        } else {
            let piece;
            (piece, rest) =
                rest.split_at(if rest.starts_with("%%") { 2 } else { first.len_utf8() });
            kept.extend(is_kept.then_some(piece));
        }
    }
    if open.is_empty() { Ok(kept) } else { Err("an `%if` has no `%}`".into()) }
}

/// The line, keyword and value of each entry. One that ends in `\` goes on in the next.
fn entries(text: &str) -> Result<Vec<(usize, &'static str, String)>, String> {
    let mut entries: Vec<(usize, &str, String)> = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        let is_word =
            |at: usize| !text[..at].ends_with(|it: char| it.is_alphanumeric() || it == '_');
        let places =
            KEYWORDS.iter().filter_map(|&it| Some((text.find(it).filter(|&at| is_word(at))?, it)));
        let Some((at, keyword)) = places.min() else { continue };
        let value = text[at + keyword.len()..].trim();
        match entries.last_mut() {
            _ if keyword == "END." && value.is_empty() => break,
            _ if keyword == "END." => {}
            Some((_, last, start)) if *last == keyword && start.ends_with('\\') => {
                *start = format!("{} {value}", &start[..start.len() - 1]);
            }
            _ => entries.push((line, keyword, value.into())),
        }
    }
    match entries.iter().find(|entry| entry.2.ends_with('\\')) {
        Some((line, ..)) => Err(format!("line {line}: it ends in `\\`, but nothing follows")),
        None => Ok(entries),
    }
}

/// Works out an expression of features, `!`, `&&`, `||` and parentheses.
fn holds(condition: &str, features: &[String]) -> Result<bool, String> {
    let mut rest = condition;
    let value = either(&mut rest, features, 0).filter(|_| rest.trim().is_empty());
    value.ok_or_else(|| format!("`{condition}` is no condition"))
}

fn eat(rest: &mut &str, token: &str) -> bool {
    *rest = rest.trim_start();
    rest.strip_prefix(token).map(|after| *rest = after).is_some()
}

fn either(rest: &mut &str, features: &[String], depth: usize) -> Option<bool> {
    let (mut any, mut all) = (false, true);
    loop {
        all &= operand(rest, features, depth)?;
        if eat(rest, "||") {
            (any, all) = (any || all, true);
        } else if !eat(rest, "&&") {
            return Some(any || all);
        }
    }
}

fn operand(rest: &mut &str, features: &[String], depth: usize) -> Option<bool> {
    if depth == MAX_DEPTH {
        None
    } else if eat(rest, "!") {
        operand(rest, features, depth + 1).map(|value| !value)
    } else if eat(rest, "(") {
        either(rest, features, depth + 1).filter(|_| eat(rest, ")"))
    } else {
        let (is_true, name) = (rest.starts_with("true"), feature_name(rest)?);
        let matches =
            |it: &str| name.find(it.as_bytes()).is_some_and(|found| found.range == (0..it.len()));
        Some(is_true && matches("true") || features.iter().any(|it| matches(it)))
    }
}

/// Reads the name of a feature, in which `{{ }}` holds a regular expression.
fn feature_name(rest: &mut &str) -> Option<Regex> {
    let (mut name, length) = (Regex::new(false), rest.len());
    loop {
        if let Some(inside) = rest.strip_prefix("{{") {
            let (source, after) = inside.split_once("}}")?;
            name.group(source.as_bytes()).ok()?;
            *rest = after;
        } else if let Some(after) =
            rest.strip_prefix(|it: char| it.is_alphanumeric() || "-+=._".contains(it))
        {
            name.literal(&rest.as_bytes()[..rest.len() - after.len()]);
            *rest = after;
        } else {
            return (rest.len() < length).then_some(name);
        }
    }
}
