//! The language of LLVM's FileCheck, with its verdicts.
//!
//! ```
//! use xrcf_core::diagnostic::SourceFile;
//! use xrcf_testing::filecheck::{Options, check};
//!
//! let checks = SourceFile::new("test.mlir", "// CHECK: %[[X:.*]] = load\n// CHECK-NEXT: store %[[X]]");
//! let verdict = |output| check(&checks, &SourceFile::new("output", output), &Options::default());
//! assert!(verdict("%0 = load\nstore %0").is_ok());
//! assert!(verdict("%0 = load\nstore %1").unwrap_err().to_string().contains("X is `0`"));
//! ```

mod directives;
mod matching;
mod numeric;
mod pattern;
pub(crate) mod regex;
mod update;

use std::fmt::{self, Write};

use xrcf_core::diagnostic::SourceFile;

use self::directives::{Directive, Kind};
use self::matching::{Matcher, Mismatch};
use self::numeric::{Formats, Numeric};
use self::pattern::{Pattern, Variables, take_name};
pub use self::update::regenerate;

/// What FileCheck's flags of these names say.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What directives start with; by default `CHECK`.
    pub prefixes: Vec<String>,
    /// What hides the directives on the rest of a line; by default `COM` and `RUN`.
    pub comment_prefixes: Vec<String>,
    /// `NAME=TEXT` or `#NAME=EXPRESSION`, as after `-D`.
    pub definitions: Vec<String>,
    /// Patterns that may not occur between any two matches.
    pub implicit_not: Vec<String>,
    /// Whether runs of spaces and tabs have to match exactly.
    pub strict_whitespace: bool,
    /// Whether a match has to be a whole line.
    pub match_full_lines: bool,
    /// Whether `a` matches `A`.
    pub ignore_case: bool,
    /// Whether each label ends the variables whose names do not start with `$`.
    pub enable_var_scope: bool,
    /// Whether the input may be empty.
    pub allow_empty: bool,
    /// Whether some of the prefixes may have no directive.
    pub allow_unused_prefixes: bool,
    /// Whether two `-DAG` directives may match the same text.
    pub allow_dag_overlap: bool,
    /// How many lines of the input a failure shows around where matching stopped.
    pub context_lines: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            prefixes: vec!["CHECK".into()],
            comment_prefixes: vec!["COM".into(), "RUN".into()],
            definitions: Vec::new(),
            implicit_not: Vec::new(),
            strict_whitespace: false,
            match_full_lines: false,
            ignore_case: false,
            enable_var_scope: false,
            allow_empty: false,
            allow_unused_prefixes: false,
            allow_dag_overlap: false,
            context_lines: 5,
        }
    }
}

/// Why a [`check`] fails. It is displayed as whole lines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Failure {
    /// The input does not match. FileCheck exits with 1.
    Mismatch(String),
    /// The checks or the options are malformed, or the input is empty. FileCheck exits with 2.
    Invalid(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Mismatch(text) | Self::Invalid(text)) = self;
        f.write_str(text)
    }
}

impl std::error::Error for Failure {}

/// Whether `input` is what the directives in `checks` ask for.
pub fn check(
    checks: &SourceFile<'_>,
    input: &SourceFile<'_>,
    options: &Options,
) -> Result<(), Failure> {
    let invalid = |line, problem: &str| Failure::Invalid(error_at(checks, line, problem));
    let mut formats = Formats::new();
    let (variables, implicit_not) = prepare(options, &mut formats).map_err(|it| invalid(0, &it))?;
    let directives = directives::read(&canonical(checks.text(), options), options, &mut formats);
    let directives = directives.map_err(|(line, problem)| invalid(line, &problem))?;
    if input.text().is_empty() && !options.allow_empty {
        return Err(invalid(0, &format!("`{}` is empty", input.name())));
    }
    let text = &canonical(input.text(), options);
    let mut matcher = Matcher { input: text, options, variables, implicit_not: &implicit_not };
    let mismatches = matcher.run(&directives);
    let reports =
        mismatches.iter().map(|it| report(it, checks, input, text, options.context_lines));
    if mismatches.is_empty() { Ok(()) } else { Err(Failure::Mismatch(reports.collect())) }
}

/// Checks the options, and reads their variables and patterns.
fn prepare(
    options: &Options,
    formats: &mut Formats,
) -> Result<(Variables, Vec<Directive>), String> {
    let prefixes: Vec<_> = options.prefixes.iter().chain(&options.comment_prefixes).collect();
    for (index, prefix) in prefixes.iter().enumerate() {
        if prefix.is_empty()
            || !prefix.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it))
        {
            return Err(format!("the prefix `{prefix}` must be letters, digits, `-` and `_`"));
        } else if prefixes[..index].contains(prefix) {
            return Err(format!("the prefix `{prefix}` is given twice"));
        }
    }
    let mut variables = Variables::default();
    for definition in &options.definitions {
        let malformed = || format!("`-D{definition}` must be `NAME=TEXT` or `#NAME=EXPRESSION`");
        let (name, value) = definition.split_once('=').ok_or_else(malformed)?;
        if let Some(name) = name.strip_prefix('#') {
            let number = Numeric::parse(&format!("{name}:{value}"), 0, formats)?;
            let (name, expression) = number.defines.zip(number.expression).ok_or_else(malformed)?;
            variables.numbers.insert(name, expression.value(&variables.numbers)?);
        } else {
            take_name(&mut { name }).filter(|&it| it == name).ok_or_else(malformed)?;
            // As in FileCheck, the first of two definitions counts.
            variables.texts.entry(name.into()).or_insert_with(|| value.into());
        }
    }
    let excluded = options.implicit_not.iter().map(|text| {
        let pattern = Pattern::parse(text.trim_end().as_bytes(), 0, formats)?;
        Ok(Directive {
            kind: Kind::Not,
            name: format!("--implicit-check-not={text}"),
            pattern,
            line: 0,
        })
    });
    Ok((variables, excluded.collect::<Result<_, String>>()?))
}

/// `text` with `\n` for `\r\n`, and unless that is strict, with one space for each run of blanks.
fn canonical(text: &[u8], options: &Options) -> Vec<u8> {
    let mut result = Vec::with_capacity(text.len());
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'\r' if text.get(at + 1) == Some(&b'\n') => {}
            b' ' | b'\t' if !options.strict_whitespace => {
                result.extend((result.last() != Some(&b' ')).then_some(b' '));
            }
            _ => result.push(byte),
        }
    }
    result
}

fn line_of<'a>(file: &'a SourceFile<'_>, line: usize) -> Option<std::borrow::Cow<'a, str>> {
    Some(String::from_utf8_lossy(&file.text()[file.line_range(line.try_into().ok()?)?]))
}

fn error_at(checks: &SourceFile<'_>, line: usize, message: &str) -> String {
    match line_of(checks, line).filter(|_| line > 0) {
        Some(text) => format!("{}:{line}:1: error: {message}\n{text}\n", checks.name()),
        None => format!("error: {message}\n"),
    }
}

/// `text` is the canonical form of `input`, which has the same lines.
fn report(
    mismatch: &Mismatch<'_>,
    checks: &SourceFile<'_>,
    input: &SourceFile<'_>,
    text: &[u8],
    context: usize,
) -> String {
    let Mismatch { directive, problem, searched, found, substitutions } = mismatch;
    let mut report = error_at(checks, directive.line, &format!("{}: {problem}", directive.name));
    substitutions.iter().for_each(|it| _ = writeln!(report, "note: {it}"));
    let line_at = |offset: usize| 1 + memchr::memchr_iter(b'\n', &text[..offset]).count();
    let first = line_at(searched.start);
    let similarity = |line: &[u8]| -> usize {
        let shared =
            directive.pattern.words().filter(|word| memchr::memmem::find(line, word).is_some());
        shared.map(<[u8]>::len).sum()
    };
    let lines = (first..).zip(text[searched.clone()].split(|&byte| byte == b'\n').map(similarity));
    let closest = lines.filter(|it| it.1 > 0).min_by_key(|it| std::cmp::Reverse(it.1));
    let other = found.map(|offset| (line_at(offset), "it matches here"));
    let other = other.or(closest.map(|(line, _)| (line, "this line comes closest")));
    for (line, note) in [(first, "the search starts on this line")].into_iter().chain(other) {
        _ = writeln!(report, "{}:{line}:1: note: {note}", input.name());
        let around = line.saturating_sub(context).max(1)..=line.saturating_add(context);
        for (number, text) in around.map_while(|number| Some((number, line_of(input, number)?))) {
            _ = writeln!(report, "{} {number:5} | {text}", if number == line { '>' } else { ' ' });
        }
    }
    report
}
