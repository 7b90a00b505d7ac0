//! The text of one directive: literals, `{{regexes}}` and `[[variables]]`.

use std::collections::HashMap;
use std::ops::Range;

use super::numeric::{Formats, Numeric};
use super::regex::{Regex, eat};

#[derive(Clone)]
enum Piece {
    Text(Vec<u8>),
    Regex(Vec<u8>),
    Define(String, Vec<u8>),
    Use(String),
    Number(Numeric),
}

#[derive(Clone, Default)]
pub(super) struct Pattern(Vec<Piece>);

#[derive(Default)]
pub(super) struct Variables {
    pub texts: HashMap<String, Vec<u8>>,
    pub numbers: HashMap<String, i128>,
}

impl Variables {
    /// Forgets all whose names do not start with `$`.
    pub fn clear_local(&mut self) {
        self.texts.retain(|name, _| name.starts_with('$'));
        self.numbers.retain(|name, _| name.starts_with('$'));
    }
}

/// Takes the name of a variable off `text`.
pub(super) fn take_name<'a>(text: &mut &'a str) -> Option<&'a str> {
    let bare = text.strip_prefix('$').unwrap_or(text);
    bare.chars().next().filter(|first| first.is_ascii_alphabetic() || *first == '_')?;
    let rest = bare.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
    let whole = std::mem::replace(text, rest);
    Some(&whole[..whole.len() - rest.len()])
}

impl Pattern {
    pub fn literal(text: &[u8]) -> Self {
        Self(vec![Piece::Text(text.into())])
    }

    /// Matches the line break before an empty line.
    pub fn empty_line() -> Self {
        Self(vec![Piece::Regex(b"\n$".into())])
    }

    pub fn parse(mut text: &[u8], line: usize, formats: &mut Formats) -> Result<Self, String> {
        let starts_block = |text: &[u8]| text.starts_with(b"{{") || text.starts_with(b"[[");
        let mut pattern = Self::default();
        while !text.is_empty() {
            let (piece, length) = if eat(&mut text, b"{{") {
                let length = memchr::memmem::find(text, b"}}").ok_or("a `{{` has no `}}`")?;
                if length == 0 {
                    return Err("`{{}}` needs a regular expression".into());
                }
                (Piece::Regex(checked(&text[..length])?), length + 2)
            } else if !text.starts_with(b"[[[") && eat(&mut text, b"[[") {
                let length = block_length(text).ok_or("a `[[` has no `]]`")?;
                (pattern.variable(&text[..length], line, formats)?, length + 2)
            } else {
                let length =
                    (1..text.len()).find(|&at| starts_block(&text[at..])).unwrap_or(text.len());
                (Piece::Text(text[..length].into()), length)
            };
            pattern.0.push(piece);
            text = &text[length..];
        }
        Ok(pattern)
    }

    fn variable(&self, block: &[u8], line: usize, formats: &mut Formats) -> Result<Piece, String> {
        let whole = String::from_utf8_lossy(block);
        if let Some(text) = whole.strip_prefix('#').or(whole.starts_with('@').then_some(&whole)) {
            let number = Numeric::parse(text, line, formats)?;
            let is_from_here = |name: &&str| {
                let defines = |piece: &Piece| matches!(piece, Piece::Number(it) if it.defines.as_deref() == Some(name));
                self.0.iter().any(defines)
            };
            if let Some(name) =
                number.expression.iter().flat_map(|it| it.variables()).find(is_from_here)
            {
                return Err(format!("`{name}` cannot be used in the directive that defines it"));
            }
            return Ok(Piece::Number(number));
        }
        let mut rest = &*whole;
        match take_name(&mut rest) {
            Some(name) if rest.is_empty() => Ok(Piece::Use(name.into())),
            Some(name) if rest.starts_with(':') && formats.contains_key(name) => {
                Err(format!("`{name}` is a numeric variable"))
            }
            Some(name) if rest.starts_with(':') => {
                Ok(Piece::Define(name.into(), checked(&block[name.len() + 1..])?))
            }
            _ => Err(format!(
                "`[[{whole}]]` is no variable; for the brackets themselves write `{{{{\\[\\[}}}}`"
            )),
        }
    }

    /// Has it match only whole lines, with any space around them unless `is_strict`.
    pub fn anchor(&mut self, is_strict: bool) {
        let [start, end] = if is_strict { ["^", "$"] } else { ["^ *", " *$"] };
        self.0.insert(0, Piece::Regex(start.into()));
        self.0.push(Piece::Regex(end.into()));
    }

    /// As in FileCheck, a number that is only matched does not count, even if it gets a name.
    pub fn has_variables(&self) -> bool {
        self.0.iter().any(|piece| match piece {
            Piece::Text(_) | Piece::Regex(_) => false,
            Piece::Define(..) | Piece::Use(_) => true,
            Piece::Number(number) => number.expression.is_some(),
        })
    }

    /// The words that a match has to hold.
    pub fn words(&self) -> impl Iterator<Item = &[u8]> {
        let texts = self
            .0
            .iter()
            .filter_map(|it| if let Piece::Text(text) = it { Some(text) } else { None });
        texts.flat_map(|text| text.split(|&byte| byte == b' ')).filter(|word| !word.is_empty())
    }

    /// Says what the variables that it uses hold.
    pub fn substitutions(&self, variables: &Variables) -> Vec<String> {
        let mut found = Vec::new();
        for piece in &self.0 {
            if let Piece::Use(name) = piece {
                let text = variables.texts.get(name).map(|text| String::from_utf8_lossy(text));
                found.extend(text.map(|text| format!("{name} is `{text}`")));
            } else if let Piece::Number(Numeric { expression: Some(expression), .. }) = piece {
                let value = |name| Some(format!("{name} is {}", variables.numbers.get(name)?));
                found.extend(expression.variables().filter_map(value));
            }
        }
        found
    }

    /// Finds the first match in `text`, and defines its variables. Fails if it uses an unknown one.
    pub fn find(
        &self,
        text: &[u8],
        variables: &mut Variables,
        ignores_case: bool,
    ) -> Result<Option<Range<usize>>, String> {
        let mut regex = Regex::new(ignores_case);
        let (mut texts, mut numbers) = (HashMap::new(), Vec::new());
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => regex.literal(text),
                Piece::Regex(source) => drop(regex.group(source)?),
                Piece::Define(name, source) => drop(texts.insert(name, regex.group(source)?)),
                Piece::Use(name) if let Some(&group) = texts.get(name) => {
                    regex.back_reference(group)
                }
                Piece::Use(name) => {
                    regex.literal(
                        variables
                            .texts
                            .get(name)
                            .ok_or_else(|| format!("`{name}` is not defined"))?,
                    );
                }
                Piece::Number(Numeric { format, defines, expression }) => {
                    let source = match expression {
                        Some(expression) => format.write(expression.value(&variables.numbers)?)?,
                        None => format.wildcard(),
                    };
                    let group = regex.group(source.as_bytes())?;
                    numbers.extend(defines.as_ref().map(|name| (name, format, group)));
                }
            }
        }
        let Some(found) = regex.find(text) else { return Ok(None) };
        for (name, group) in texts {
            variables.texts.insert(name.clone(), text[found.group(group)].into());
        }
        for (name, format, group) in numbers {
            let value = format.read(&String::from_utf8_lossy(&text[found.group(group)]))?;
            variables.numbers.insert(name.clone(), value);
        }
        Ok(Some(found.range))
    }
}

fn checked(source: &[u8]) -> Result<Vec<u8>, String> {
    Regex::new(false).group(source).map(|_| source.into()).map_err(|problem| {
        format!("`{}` is no regular expression: {problem}", String::from_utf8_lossy(source))
    })
}

/// The length up to the `]]` that is not part of a set in a regular expression.
fn block_length(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0_usize);
    while depth > 0 || !text.get(at..)?.starts_with(b"]]") {
        match text.get(at)? {
            b'\\' => at += 1,
            b'[' => depth += 1,
            b']' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        at += 1;
    }
    Some(at)
}
