//! `--verify-diagnostics`: comparing what was reported with the `expected-*` comments of the input.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use xrcf_core::Context;
use xrcf_core::diagnostic::{Diagnostic, Severity, SourceFile};

static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"expected-(error|warning|remark|note)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}\s*$";
    Regex::new(pattern).expect("the pattern is valid")
});

/// Which diagnostics have to be announced by a comment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strictness {
    All,
    OnlyExpected,
}

struct Expectation {
    severity: Severity,
    /// `None` for a diagnostic that is on no line of the input.
    line: Option<i64>,
    text: String,
    regex: Option<Regex>,
    /// Where the comment is.
    range: Range<usize>,
    is_met: bool,
}

/// The differences between `reported` and what the bytes of `file` in `chunk` expect.
pub(crate) fn check(
    cx: &Context,
    file: &SourceFile<'_>,
    chunk: Range<usize>,
    reported: &[Diagnostic],
    strictness: Strictness,
) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let mut expectations = read_comments(cx, file, chunk, &mut errors);
    let mut by_line: HashMap<_, Vec<&mut Expectation>> = HashMap::new();
    for expectation in &mut expectations {
        by_line.entry(expectation.line).or_default().push(expectation);
    }
    for diagnostic in reported {
        // A note without a place is advice on its diagnostic, not something to announce.
        let notes = diagnostic.notes().iter().filter(|note| note.position().is_some());
        for diagnostic in std::iter::once(diagnostic).chain(notes) {
            let position = diagnostic.position().filter(|position| position.file == file.name());
            let line = position.map(|position| i64::from(position.line));
            // It meets one expectation. The longest is the least likely to suit another diagnostic.
            let on_line = by_line.get_mut(&line).into_iter().flatten();
            let matching = on_line.filter(|it| it.matches(diagnostic));
            let best = matching.max_by_key(|it| (!it.is_met, it.text.len()));
            let is_expected = best.map(|it| it.is_met = true).is_some();
            if !is_expected && strictness == Strictness::All {
                let message =
                    format!("unexpected {}: {}", diagnostic.severity(), diagnostic.message());
                errors.push(Diagnostic::error(cx, diagnostic.location(), message));
            }
        }
    }
    for Expectation { severity, text, range, .. } in
        expectations.into_iter().filter(|each| !each.is_met)
    {
        errors.push(file.error(
            cx,
            range,
            format!("expected {severity} \"{text}\" was not produced"),
        ));
    }
    errors
}

impl Expectation {
    fn matches(&self, diagnostic: &Diagnostic) -> bool {
        let message = diagnostic.message();
        self.severity == diagnostic.severity()
            && self
                .regex
                .as_ref()
                .map_or_else(|| message.contains(&self.text), |regex| regex.is_match(message))
    }
}

fn read_comments(
    cx: &Context,
    file: &SourceFile<'_>,
    chunk: Range<usize>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Expectation> {
    let mut expectations: Vec<Expectation> = Vec::new();
    // `@above` and `@below` mean the nearest line that is not itself an expectation.
    let (mut plain_line, mut waiting) = (0, Vec::<usize>::new());
    let mut next_start = chunk.start;
    let first_line = i64::from(file.line_and_column(chunk.start).0);
    for (line, bytes) in (first_line..).zip(file.text()[chunk].split(|&byte| byte == b'\n')) {
        let start = next_start;
        next_start += bytes.len() + 1;
        let text = String::from_utf8_lossy(bytes);
        let Some(comment) = text.contains("expected-").then(|| COMMENT.captures(&text)).flatten()
        else {
            waiting.drain(..).for_each(|index| expectations[index].line = Some(line));
            plain_line = line;
            continue;
        };
        let whole = comment.get(0).map_or(0..0, |whole| whole.range());
        let range = start + whole.start.min(bytes.len())..start + whole.end.min(bytes.len());
        let regex = match comment.get(2).map(|_| compile(&comment[4])).transpose() {
            Ok(regex) => regex,
            Err(problem) => {
                errors.push(file.error(cx, range, problem));
                continue;
            }
        };
        let line = match comment.get(3).map(|place| place.as_str()) {
            None => Some(line),
            Some("unknown") => None,
            Some("above") => Some(plain_line),
            Some("below") => {
                waiting.push(expectations.len());
                Some(line)
            }
            Some(offset) => Some(line.saturating_add(offset.parse().unwrap_or(i64::MAX))),
        };
        let (severity, text) = (severity(&comment), comment[4].to_owned());
        expectations.push(Expectation { severity, line, text, regex, range, is_met: false });
    }
    expectations
}

fn severity(comment: &Captures<'_>) -> Severity {
    let others = [Severity::Warning, Severity::Remark, Severity::Note];
    others.into_iter().find(|severity| severity.name() == &comment[1]).unwrap_or(Severity::Error)
}

/// The regex for a text in which only what stands in `{{ }}` is a regex.
fn compile(mut text: &str) -> Result<Regex, String> {
    let mut pattern = String::new();
    while let Some((plain, rest)) = text.split_once("{{") {
        let (regex, rest) =
            rest.split_once("}}").ok_or("this `{{` has no `}}` to end its regex")?;
        pattern += &format!("{}({regex})", regex_lite::escape(plain));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text)))
        .map_err(|error| format!("invalid regex: {error}"))
}
