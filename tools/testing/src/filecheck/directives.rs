//! Finds the directives in a file of checks.

use super::Options;
use super::numeric::Formats;
use super::pattern::Pattern;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A plain directive has the count 1.
    Count(usize),
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
}

const SUFFIXES: [(&str, Kind); 6] = [
    ("NEXT", Kind::Next),
    ("SAME", Kind::Same),
    ("EMPTY", Kind::Empty),
    ("NOT", Kind::Not),
    ("DAG", Kind::Dag),
    ("LABEL", Kind::Label),
];

#[derive(Clone)]
pub(super) struct Directive {
    pub kind: Kind,
    /// As it is written, such as `CHECK-NEXT`.
    pub name: String,
    pub pattern: Pattern,
    /// Counted from 1; 0 for one from the command line.
    pub line: usize,
}

/// The start of a directive on a line.
pub(super) struct Head<'a> {
    pub prefix: &'a str,
    /// The bytes of its name, without the colon.
    pub name: std::ops::Range<usize>,
    kind: Result<Kind, &'static str>,
    is_literal: bool,
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_".contains(byte)
}

/// The directive on `line`, unless a comment prefix such as `RUN:` comes first.
pub(super) fn head<'a>(line: &[u8], options: &'a Options) -> Option<Head<'a>> {
    for start in (0..line.len()).filter(|&at| at == 0 || !is_in_word(&line[at - 1])) {
        let after = |prefix: &str| line[start..].strip_prefix(prefix.as_bytes());
        if options.comment_prefixes.iter().filter_map(|it| after(it)).any(|it| it.starts_with(b":"))
        {
            return None;
        }
        for prefix in &options.prefixes {
            let Some(mut rest) = after(prefix) else { continue };
            let (suffix, _) = rest.split_at(rest.iter().take_while(|it| is_in_word(it)).count());
            rest = &rest[suffix.len()..];
            let is_literal = eat_literal(&mut rest);
            let kind = match rest.starts_with(b":") {
                true => kind(suffix),
                false => {
                    suffix.starts_with(b"-COUNT-").then_some(Err("a `:` must follow its count"))
                }
            };
            if let Some(kind) = kind {
                return Some(Head {
                    prefix,
                    name: start..line.len() - rest.len(),
                    kind,
                    is_literal,
                });
            }
        }
    }
    None
}

/// Takes `{LITERAL}` off `rest`, with any blanks inside its braces.
fn eat_literal(rest: &mut &[u8]) -> bool {
    let inside =
        rest.strip_prefix(b"{").and_then(|it| it.trim_ascii_start().strip_prefix(b"LITERAL"));
    inside.and_then(|it| it.trim_ascii_start().strip_prefix(b"}")).map(|it| *rest = it).is_some()
}

fn kind(suffix: &[u8]) -> Option<Result<Kind, &'static str>> {
    let Some((separator, word)) = str::from_utf8(suffix).ok()?.split_at_checked(1) else {
        return Some(Ok(Kind::Count(1)));
    };
    let named = |word: &str| SUFFIXES.iter().find(|it| it.0 == word).map(|it| it.1);
    let kind = match word.strip_prefix("COUNT-") {
        Some(count) => count
            .parse()
            .ok()
            .filter(|&it| it > 0)
            .map(Kind::Count)
            .ok_or("its count must be positive"),
        None if word
            .strip_prefix("NOT-")
            .or(word.strip_suffix("-NOT"))
            .and_then(named)
            .is_some() =>
        {
            Err("`-NOT` cannot be combined with another suffix")
        }
        None => Ok(named(word)?),
    };
    match separator {
        "-" => Some(kind),
        "_" => Some(Err("it needs `-` in place of `_`")),
        _ => None,
    }
}

/// The directives of `text`, or the line of a mistake and what it is.
pub(super) fn read(
    text: &[u8],
    options: &Options,
    formats: &mut Formats,
) -> Result<Vec<Directive>, (usize, String)> {
    let (mut directives, mut unused) = (Vec::<Directive>::new(), options.prefixes.clone());
    let mut has_positive = false;
    for (line, text) in (1..).zip(text.split(|&byte| byte == b'\n')) {
        let Some(head) = head(text, options) else { continue };
        unused.retain(|prefix| prefix != head.prefix);
        let name = String::from_utf8_lossy(&text[head.name.clone()]).into_owned();
        let fail = |problem: &str| (line, format!("{name}: {problem}"));
        let (kind, rest) = (head.kind.map_err(fail)?, &text[head.name.end + 1..]);
        let keeps_space = options.strict_whitespace && options.match_full_lines;
        let rest = if keeps_space { rest } else { rest.trim_ascii() };
        let mut pattern = match kind {
            Kind::Empty if rest.is_empty() => Pattern::empty_line(),
            Kind::Empty => return Err(fail("it takes no pattern")),
            _ if rest.is_empty() => return Err(fail("it needs a pattern")),
            _ if head.is_literal => Pattern::literal(rest),
            _ => Pattern::parse(rest, line, formats).map_err(|problem| fail(&problem))?,
        };
        if options.match_full_lines && !head.is_literal && !matches!(kind, Kind::Not | Kind::Empty)
        {
            pattern.anchor(options.strict_whitespace);
        }
        if kind == Kind::Label && pattern.has_variables() {
            return Err(fail("a label cannot define or use a variable"));
        } else if matches!(kind, Kind::Next | Kind::Same | Kind::Empty) && !has_positive {
            return Err(fail("there is no match before it to follow"));
        }
        has_positive |= !matches!(kind, Kind::Not | Kind::Dag);
        directives.push(Directive { kind, name, pattern, line });
    }
    let is_implied = !options.implicit_not.is_empty() && options.prefixes == ["CHECK"];
    if !is_implied
        && (directives.is_empty() || !unused.is_empty() && !options.allow_unused_prefixes)
    {
        return Err((
            0,
            format!("there is no directive with the prefix `{}`", unused.join("`, `")),
        ));
    }
    Ok(directives)
}
