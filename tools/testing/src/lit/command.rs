//! Reads a `RUN:` line as a shell would. Substitutions come after that, so a path stays one word.

/// Where a stream of a program goes or comes from.
pub(super) enum Redirect {
    Input(String),
    /// To a file: standard output (1) or error (2), and whether to append.
    File(usize, String, bool),
    /// The first stream goes where the second does.
    Join(usize, usize),
}

#[derive(Default)]
pub(super) struct Stage {
    pub words: Vec<String>,
    pub redirects: Vec<Redirect>,
}

pub(super) struct Pipe {
    /// It runs only after a success (`&&`), or only after a failure (`||`).
    pub needs: Option<bool>,
    pub stages: Vec<Stage>,
}

/// Each comes before those that it starts with.
const OPERATORS: [&str; 16] = [
    "2>&1", "1>&2", ">&2", "2>>", "2>", "1>>", "1>", "&&", "&>", ">&", ">>", "||", "|", ">", "<",
    ";",
];

fn operator(text: &str) -> Option<&'static str> {
    OPERATORS.into_iter().find(|&it| text.starts_with(it))
}

pub(super) fn parse(mut line: &str, substitutions: &[(&str, String)]) -> Result<Vec<Pipe>, String> {
    let mut pipes = Vec::new();
    let (mut pipe, mut stage) = (Pipe { needs: None, stages: Vec::new() }, Stage::default());
    loop {
        line = line.trim_start();
        let Some(operator) = operator(line).or(line.is_empty().then_some("")) else {
            stage.words.push(word(&mut line, substitutions)?);
            continue;
        };
        line = line[operator.len()..].trim_start();
        let mut path = || word(&mut line, substitutions);
        match operator {
            "<" => stage.redirects.push(Redirect::Input(path()?)),
            ">" | ">>" | "1>" | "1>>" | "2>" | "2>>" => {
                let stream = if operator.starts_with('2') { 2 } else { 1 };
                stage.redirects.push(Redirect::File(stream, path()?, operator.ends_with(">>")));
            }
            "&>" | ">&" => {
                stage.redirects.extend([Redirect::File(1, path()?, false), Redirect::Join(2, 1)])
            }
            "2>&1" => stage.redirects.push(Redirect::Join(2, 1)),
            "1>&2" | ">&2" => stage.redirects.push(Redirect::Join(1, 2)),
            "" if stage.words.is_empty() && pipe.stages.is_empty() && pipe.needs.is_none() => {
                return Ok(pipes);
            }
            _ if stage.words.is_empty() => return Err("a command is missing".into()),
            "|" => pipe.stages.push(std::mem::take(&mut stage)),
            _ => {
                pipe.stages.push(std::mem::take(&mut stage));
                let needs = (operator.len() == 2).then_some(operator == "&&");
                pipes.push(std::mem::replace(&mut pipe, Pipe { needs, stages: Vec::new() }));
            }
        }
    }
}

fn word(line: &mut &str, substitutions: &[(&str, String)]) -> Result<String, String> {
    let (mut word, mut quote, length) = (String::new(), None, line.len());
    while let Some(first) = line.chars().next() {
        let mut rest = &line[first.len_utf8()..];
        match (first, quote) {
            ('%', _)
                if let Some((name, value)) =
                    substitutions.iter().find(|it| line.starts_with(it.0)) =>
            {
                word.push_str(value);
                rest = &line[name.len()..];
            }
            // Left as text, it would make a command fail, which `not` takes for success.
            ('%', _) if let Some(name) = substitution_name(rest) => {
                return Err(format!("`%{{{name}}}` is not defined"));
            }
            ('*', None) => word.push(super::wildcards::STAR),
            ('\'' | '"', None) => quote = Some(first),
            _ if Some(first) == quote => quote = None,
            ('\\', None | Some('"')) if quote.is_none() || rest.starts_with(['"', '\\']) => {
                let mut escaped = rest.chars();
                word.extend(escaped.next());
                rest = escaped.as_str();
            }
            (' ' | '\t' | '|' | '&' | ';' | '<' | '>', None) => break,
            _ => word.push(first),
        }
        *line = rest;
    }
    match quote {
        Some(quote) => Err(format!("a {quote} is not closed")),
        None if line.len() == length => Err(format!("a word is missing before `{line}`")),
        None => Ok(word),
    }
}

/// The name in `{name}`, if `text` starts with that.
fn substitution_name(text: &str) -> Option<&str> {
    let (name, _) = text.strip_prefix('{')?.split_once('}')?;
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || "_-:/".contains(it);
    (!name.is_empty() && name.chars().all(is_allowed)).then_some(name)
}
