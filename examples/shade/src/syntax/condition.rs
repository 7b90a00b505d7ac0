//! Works out the expressions of `#if`, `#elif` and `#line`.

use super::Result;
use super::macros::Macros;
use super::words::Word;

const MAX_DEPTH: usize = 4096;

/// The binary operators, from those that bind least.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// The values of the expressions that follow each other in `words`, the rest of `directive`.
pub fn values<'a>(
    macros: &mut Macros<'a>,
    directive: &Word<'a>,
    words: &[Word<'a>],
) -> Result<Vec<i64>> {
    let mut expanded = Vec::new();
    macros.expand(words.to_vec(), &mut expanded, true)?;
    let mut reader = Reader { macros, directive, rest: &expanded, depth: 0 };
    let mut values = Vec::new();
    while !reader.rest.is_empty() {
        values.push(reader.binary(0, true)?);
    }
    Ok(values)
}

struct Reader<'a> {
    macros: &'a Macros<'a>,
    directive: &'a Word<'a>,
    rest: &'a [Word<'a>],
    depth: usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<&'a Word<'a>> {
        self.rest.split_off_first().map_or_else(|| self.directive.fail("this line ends early"), Ok)
    }

    fn close(&mut self, value: i64) -> Result<i64> {
        self.next()
            .and_then(|word| if word.is(")") { Ok(value) } else { word.fail("expected `)`") })
    }

    /// `matters` is false in an operand that `&&` or `||` skips, where only the syntax counts.
    fn binary(&mut self, lowest: usize, matters: bool) -> Result<i64> {
        let mut lhs = self.unary(matters)?;
        while let Some(operator) = self.rest.first()
            && let Some(level) = LEVELS.iter().position(|level| level.contains(&&*operator.text))
            && level >= lowest
        {
            self.next()?;
            let is_decided = operator.is(if lhs == 0 { "&&" } else { "||" });
            let rhs = self.binary(level + 1, matters && !is_decided)?;
            lhs = match apply(&operator.text, lhs, rhs) {
                None if matters => return operator.fail(format_args!("this cannot take {rhs}")),
                value => value.unwrap_or(0),
            };
        }
        Ok(lhs)
    }

    fn unary(&mut self, matters: bool) -> Result<i64> {
        let word = self.next()?;
        self.depth += 1;
        let value = match &*word.text {
            _ if self.depth > MAX_DEPTH => {
                word.fail(format_args!("this can nest {MAX_DEPTH} deep"))?
            }
            "+" => self.unary(matters)?,
            "-" => self.unary(matters)?.wrapping_neg(),
            "~" => !self.unary(matters)?,
            "!" => i64::from(self.unary(matters)? == 0),
            "(" => self.binary(0, matters).and_then(|value| self.close(value))?,
            "defined" => match self.next()? {
                open if open.is("(") => {
                    let value = self.next().and_then(|name| self.is_defined(name))?;
                    self.close(value)?
                }
                name => self.is_defined(name)?,
            },
            _ if let Some((bits, _)) = word.integer() => bits.into(),
            _ if word.is_name() && !matters => 0,
            name if word.is_name() => {
                word.fail(format_args!("`{name}` is not defined as a number"))?
            }
            _ => word.fail("expected an integer")?,
        };
        self.depth -= 1;
        Ok(value)
    }

    fn is_defined(&self, name: &Word<'_>) -> Result<i64> {
        if name.is_name() { Ok(self.macros.has(name).into()) } else { name.fail("expected a name") }
    }
}

fn apply(operator: &str, lhs: i64, rhs: i64) -> Option<i64> {
    Some(match operator {
        "||" => (lhs != 0 || rhs != 0).into(),
        "&&" => (lhs != 0 && rhs != 0).into(),
        "|" => lhs | rhs,
        "^" => lhs ^ rhs,
        "&" => lhs & rhs,
        "==" => (lhs == rhs).into(),
        "!=" => (lhs != rhs).into(),
        "<" => (lhs < rhs).into(),
        ">" => (lhs > rhs).into(),
        "<=" => (lhs <= rhs).into(),
        ">=" => (lhs >= rhs).into(),
        "<<" => lhs.checked_shl(rhs.try_into().ok()?)?,
        ">>" => lhs.checked_shr(rhs.try_into().ok()?)?,
        "+" => lhs.wrapping_add(rhs),
        "-" => lhs.wrapping_sub(rhs),
        "*" => lhs.wrapping_mul(rhs),
        "/" => lhs.checked_div(rhs)?,
        _ => lhs.checked_rem(rhs)?,
    })
}
