//! The lines that start with `#`.

use super::macros::Macros;
use super::words::Word;
use super::{Result, SyntaxError, condition};

/// An `#if` whose `#endif` is yet to come.
struct Conditional<'a> {
    start: Word<'a>,
    is_on: bool,
    /// Whether no later branch can be taken.
    is_settled: bool,
    has_else: bool,
}

#[derive(Default)]
struct Preprocessor<'a> {
    macros: Macros<'a>,
    conditionals: Vec<Conditional<'a>>,
    /// Code that is expanded once a macro is about to change, so a call may span other directives.
    waiting: Vec<Word<'a>>,
    output: Vec<Word<'a>>,
}

/// Follows the directives in `words`, and returns the code that is left, with its macros expanded.
pub fn preprocess<'a>(words: &[Word<'a>]) -> Result<Vec<Word<'a>>> {
    let mut lines = words.chunk_by(|_, next| !next.starts_line);
    let first = lines.next().unwrap_or_default();
    if !first.iter().map(|word| &*word.text).eq(["#", "version", "300", "es"]) {
        let range = first.first().map_or(0..0, |word| word.range.clone());
        return Err(SyntaxError::new(range, "a shader must start with `#version 300 es`"));
    }
    let mut state = Preprocessor::default();
    for line in lines {
        match line {
            [hash] if hash.is("#") => {}
            [hash, name, rest @ ..] if hash.is("#") => state.directive(name, rest)?,
            code if state.is_on() => state.waiting.extend_from_slice(code),
            _ => {}
        }
    }
    if let Some(open) = state.conditionals.pop() {
        return open.start.fail("this has no `#endif`");
    }
    state.flush()?;
    Ok(state.output)
}

impl<'a> Preprocessor<'a> {
    fn is_on(&self) -> bool {
        self.conditionals.last().is_none_or(|it| it.is_on)
    }

    fn flush(&mut self) -> Result {
        self.macros.expand(std::mem::take(&mut self.waiting), &mut self.output, false)
    }

    fn directive(&mut self, name: &Word<'a>, rest: &[Word<'a>]) -> Result {
        match (&*name.text, rest) {
            ("if" | "ifdef" | "ifndef", _) => {
                let is_skipped = !self.is_on();
                let is_on = !is_skipped && self.holds(name, rest)?;
                let (start, is_settled) = (name.clone(), is_skipped || is_on);
                self.conditionals.push(Conditional { start, is_on, is_settled, has_else: false });
                Ok(())
            }
            ("elif" | "else" | "endif", _) => self.end_branch(name, rest),
            _ if !self.is_on() => Ok(()),
            ("define", [name, rest @ ..]) if name.is_name() => {
                self.flush().and_then(|()| self.macros.define(name, rest))
            }
            ("undef", [name]) if name.is_name() => {
                self.flush().and_then(|()| self.macros.undefine(name))
            }
            ("define" | "undef", _) => name.fail("this needs the name of one macro"),
            ("line", _) => self.renumber(name, rest),
            ("extension", _) => self.extension(name, rest),
            ("pragma", _) => Ok(()),
            ("version", _) => name.fail("the version is given twice"),
            ("error", _) => {
                let spaced =
                    rest.iter().flat_map(|it| [if it.follows_space { " " } else { "" }, &it.text]);
                name.fail(format_args!("#error{}", spaced.collect::<String>()))
            }
            (other, _) => name.fail(format_args!("GLSL ES has no directive `#{other}`")),
        }
    }

    fn holds(&mut self, name: &Word<'a>, rest: &[Word<'a>]) -> Result<bool> {
        match (&*name.text, rest) {
            ("if" | "elif", _) => match condition::values(&mut self.macros, name, rest)?[..] {
                [value] => Ok(value != 0),
                _ => name.fail("this needs one expression"),
            },
            (test, [word]) if word.is_name() => Ok(self.macros.has(word) == (test == "ifdef")),
            _ => name.fail("this needs the name of one macro"),
        }
    }

    fn end_branch(&mut self, name: &Word<'a>, rest: &[Word<'a>]) -> Result {
        let Some(mut open) = self.conditionals.pop() else { return name.fail("this has no `#if`") };
        if let Some(extra) = rest.first().filter(|_| !name.is("elif") && self.is_on()) {
            return extra.fail(format_args!("nothing can follow `#{}`", name.text));
        } else if name.is("endif") {
            return Ok(());
        } else if open.has_else {
            return name.fail("this cannot come after `#else`");
        }
        open.has_else = name.is("else");
        open.is_on = !open.is_settled && (open.has_else || self.holds(name, rest)?);
        open.is_settled |= open.is_on;
        self.conditionals.push(open);
        Ok(())
    }

    /// `#line` changes `__LINE__` and `__FILE__`. Errors keep pointing at the text as it is.
    fn renumber(&mut self, name: &Word<'a>, rest: &[Word<'a>]) -> Result {
        self.flush()?;
        let (line, file) = match condition::values(&mut self.macros, name, rest)?[..] {
            [line] => (line, self.macros.file),
            [line, file] => (line, file),
            _ => return name.fail("this needs a line, and maybe a file"),
        };
        if [line, file].iter().any(|number| !(0..=i32::MAX.into()).contains(number)) {
            return name.fail("these numbers must fit an `int`, and not be negative");
        }
        self.macros.line_shift = line - rest.last().unwrap_or(name).line - 1;
        self.macros.file = file;
        Ok(())
    }

    fn extension(&self, name: &Word<'a>, rest: &[Word<'a>]) -> Result {
        let [extension, colon, behavior] = rest else {
            return name.fail("expected `#extension NAME : BEHAVIOR`");
        };
        match &*behavior.text {
            _ if !extension.is_name() || !colon.is(":") => colon.fail("expected a name and `:`"),
            _ if !self.waiting.is_empty() || !self.output.is_empty() => {
                name.fail("`#extension` must come before all code")
            }
            "require" | "enable" if extension.is("all") => behavior.fail("not `all` can be used"),
            "require" => extension.fail(format_args!("`{}` is not supported", extension.text)),
            "enable" | "warn" | "disable" => Ok(()),
            _ => behavior.fail("expected `require`, `enable`, `warn` or `disable`"),
        }
    }
}
