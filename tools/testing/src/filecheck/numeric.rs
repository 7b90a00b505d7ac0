//! What stands in `[[#..]]`: a format, a variable to define, and an expression.

use std::collections::HashMap;

use super::pattern::take_name;

const MAX_DEPTH: usize = 200;
const MAX_PRECISION: usize = 255;

/// How a number is written: `%d`, `%.8X` or `%#x`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Format {
    letter: char,
    digits: usize,
    has_prefix: bool,
}

impl Format {
    const UNSIGNED: Self = Self { letter: 'u', digits: 0, has_prefix: false };

    fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix('%')?;
        let (has_prefix, text) = text.strip_prefix('#').map_or((false, text), |rest| (true, rest));
        let (rest, letter) = match text.chars().next_back() {
            Some(letter @ ('u' | 'd' | 'x' | 'X')) => (&text[..text.len() - 1], letter),
            _ => (text, 'u'),
        };
        let digits = if rest.is_empty() { 0 } else { rest.strip_prefix('.')?.parse().ok()? };
        let is_valid = digits <= MAX_PRECISION && (!has_prefix || matches!(letter, 'x' | 'X'));
        is_valid.then_some(Self { letter, digits, has_prefix })
    }

    fn prefix(self) -> &'static str {
        if self.has_prefix { "0x" } else { "" }
    }

    /// The regular expression for any number.
    pub fn wildcard(self) -> String {
        let (sign, prefix) = (if self.letter == 'd' { "-?" } else { "" }, self.prefix());
        let letters = match self.letter {
            'x' => "a-f",
            'X' => "A-F",
            _ => "",
        };
        match self.digits {
            0 => format!("{sign}{prefix}[0-9{letters}]+"),
            digits => {
                format!("{sign}{prefix}([1-9{letters}][0-9{letters}]*)?[0-9{letters}]{{{digits}}}")
            }
        }
    }

    pub fn write(self, value: i128) -> Result<String, String> {
        let (prefix, digits, magnitude) = (self.prefix(), self.digits, value.unsigned_abs());
        match self.letter {
            'd' if value < 0 => Ok(format!("-{magnitude:0digits$}")),
            _ if value < 0 => Err(format!("{value} is negative, so its format has to be `%d`")),
            'x' => Ok(format!("{prefix}{magnitude:0digits$x}")),
            'X' => Ok(format!("{prefix}{magnitude:0digits$X}")),
            _ => Ok(format!("{magnitude:0digits$}")),
        }
    }

    pub fn read(self, text: &str) -> Result<i128, String> {
        let radix = if matches!(self.letter, 'x' | 'X') { 16 } else { 10 };
        let number = i128::from_str_radix(&text[self.prefix().len()..], radix);
        number.map_err(|_| format!("{text} has more than 127 bits"))
    }
}

/// The format of each numeric variable that has been defined so far.
pub(super) type Formats = HashMap<String, Format>;

/// An expression in postfix order.
#[derive(Clone, Default)]
pub(super) struct Expression(Vec<Term>);

#[derive(Clone)]
enum Term {
    Number(i128),
    Variable(String),
    Apply(fn(i128, i128) -> Option<i128>),
}

impl Expression {
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|term| match term {
            Term::Variable(name) => Some(name.as_str()),
            _ => None,
        })
    }

    pub fn value(&self, numbers: &HashMap<String, i128>) -> Result<i128, String> {
        let mut stack = Vec::new();
        for term in &self.0 {
            let value = match term {
                Term::Number(number) => *number,
                Term::Variable(name) => {
                    *numbers.get(name).ok_or_else(|| format!("`{name}` is not defined"))?
                }
                Term::Apply(function) => {
                    let operands = stack.split_off(stack.len() - 2);
                    function(operands[0], operands[1]).ok_or("an expression has no value")?
                }
            };
            stack.push(value);
        }
        Ok(stack[0])
    }
}

/// A whole `[[#%x,NAME:EXPRESSION]]`, each part of which may be missing.
#[derive(Clone)]
pub(super) struct Numeric {
    pub format: Format,
    pub defines: Option<String>,
    pub expression: Option<Expression>,
}

impl Numeric {
    /// `line` is the value of `@LINE`.
    pub fn parse(mut text: &str, line: usize, formats: &mut Formats) -> Result<Self, String> {
        let mut format = None;
        if let Some((given, rest)) = text.split_once(',').filter(|it| !it.0.contains('(')) {
            format =
                Some(Format::parse(given.trim()).ok_or_else(|| format!("`{given}` is no format"))?);
            text = rest;
        }
        let (defines, text) =
            text.split_once(':').map_or((None, text), |it| (Some(it.0.trim()), it.1));
        let text = text.trim();
        let mut reader =
            Reader { rest: text.strip_prefix("==").unwrap_or(text), line, terms: Vec::new() };
        if !text.is_empty() {
            reader.sum(0)?;
        }
        if !reader.rest.trim().is_empty() {
            return Err(format!("`{}` is no part of an expression", reader.rest));
        }
        let expression = Expression(reader.terms);
        let mut implied = expression.variables().filter_map(|name| formats.get(name).copied());
        let first = implied.next();
        if format.is_none() && implied.any(|other| Some(other) != first) {
            return Err("the variables have different formats, so give one".into());
        }
        drop(implied);
        let format = format.or(first).unwrap_or(Format::UNSIGNED);
        if let Some(name) = defines {
            if take_name(&mut { name }) != Some(name) {
                return Err(format!("`{name}` is not the name of a variable"));
            } else if formats.insert(name.into(), format).is_some_and(|old| old != format) {
                return Err(format!("`{name}` had another format before"));
            }
        }
        let expression = Some(expression).filter(|it| !it.0.is_empty());
        Ok(Self { format, defines: defines.map(Into::into), expression })
    }
}

struct Reader<'a> {
    rest: &'a str,
    line: usize,
    terms: Vec<Term>,
}

impl Reader<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(format!("an expression lacks a `{token}`")) }
    }

    fn sum(&mut self, depth: usize) -> Result<(), String> {
        self.operand(depth)?;
        loop {
            let function = match () {
                () if self.eat("+") => i128::checked_add,
                () if self.eat("-") => i128::checked_sub,
                () => return Ok(()),
            };
            self.operand(depth)?;
            self.terms.push(Term::Apply(function));
        }
    }

    fn operand(&mut self, depth: usize) -> Result<(), String> {
        let term = if depth == MAX_DEPTH {
            return Err("an expression nests too deeply".into());
        } else if self.eat("(") {
            return self.sum(depth + 1).and_then(|()| self.expect(")"));
        } else if self.eat("@LINE") {
            Term::Number(self.line as i128)
        } else if let Some(name) = take_name(&mut self.rest) {
            match self.eat("(") {
                true => self.call(name, depth + 1)?,
                false => Term::Variable(name.into()),
            }
        } else {
            let sign = if self.eat("-") { -1 } else { 1 };
            let prefixes = [("0x", 16), ("0X", 16), ("0b", 2), ("0B", 2), ("0o", 8)];
            let radix = match prefixes.into_iter().find(|(prefix, _)| self.eat(prefix)) {
                Some((_, radix)) => radix,
                None if self.rest.starts_with('0') => 8,
                None => 10,
            };
            let rest = self.rest.trim_start_matches(|it: char| it.is_digit(radix));
            let digits = &std::mem::replace(&mut self.rest, rest);
            let number = i128::from_str_radix(&digits[..digits.len() - rest.len()], radix);
            Term::Number(sign * number.map_err(|_| format!("`{digits}` is no operand"))?)
        };
        self.terms.push(term);
        Ok(())
    }

    fn call(&mut self, name: &str, depth: usize) -> Result<Term, String> {
        for end in [",", ")"] {
            self.sum(depth).and_then(|()| self.expect(end))?;
        }
        Ok(Term::Apply(match name {
            "add" => i128::checked_add,
            "sub" => i128::checked_sub,
            "mul" => i128::checked_mul,
            "div" => i128::checked_div,
            "min" => |a, b| Some(a.min(b)),
            "max" => |a, b| Some(a.max(b)),
            _ => return Err(format!("there is no function `{name}`")),
        }))
    }
}
