//! Rust names for what a `.td` file names. They hold only ASCII letters, digits and `_`.

use foldhash::{HashMap, HashSet};

pub(crate) use xrcf_format::camel_case;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self Self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

pub(crate) fn is_keyword(name: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == name)
}

/// The words of a name in any case: `F16x2`, `To` and `MMA` in `F16x2To_MMA`.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for part in name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()) {
        let is = |index: usize, test: fn(&u8) -> bool| part.as_bytes().get(index).is_some_and(test);
        let starts_word = |index: &usize| {
            is(*index, u8::is_ascii_uppercase)
                && (!is(index - 1, u8::is_ascii_uppercase) || is(index + 1, u8::is_ascii_lowercase))
        };
        let mut start = 0;
        for end in (1..part.len()).filter(starts_word).chain([part.len()]) {
            words.push(&part[std::mem::replace(&mut start, end)..end]);
        }
    }
    words
}

fn capitalised(word: &str) -> String {
    word[..1].to_ascii_uppercase() + &word[1..]
}

/// Puts `prefix` before a name that is empty or starts with a digit.
fn led_by_letter(name: String, prefix: &str) -> String {
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name
    } else {
        format!("{prefix}{name}")
    }
}

pub(crate) fn snake_case(name: &str) -> String {
    led_by_letter(words(name).join("_").to_ascii_lowercase(), "n")
}

/// Keeps the capitals inside the words, so that `AddIOp` is found under its own name.
pub(crate) fn type_case(name: &str) -> String {
    led_by_letter(words(name).into_iter().map(capitalised).collect(), "N")
}

/// As [`type_case`], but `NOT_EQUAL` becomes `NotEqual`.
pub(crate) fn variant_case(name: &str) -> String {
    let is_shouted = !name.contains(|c: char| c.is_ascii_lowercase());
    type_case(&if is_shouted { name.to_ascii_lowercase() } else { name.to_owned() })
}

/// `Toy_AddOp` without `Toy_`, as MLIR names the class of an op.
pub(crate) fn unprefixed(name: &str) -> &str {
    name.split_once('_').map(|(_, rest)| rest).filter(|rest| !rest.is_empty()).unwrap_or(name)
}

/// The names that are taken in one scope.
#[derive(Default)]
pub(crate) struct Scope {
    taken: HashSet<String>,
    numbers: HashMap<String, usize>,
}

impl Scope {
    /// A scope without these names.
    pub fn without<'a>(reserved: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: reserved.into_iter().map(str::to_owned).collect(), ..Self::default() }
    }

    pub fn is_free(&self, name: &str) -> bool {
        !self.taken.contains(name) && !is_keyword(name)
    }

    /// Takes `name` if it is free, or else `other`, with a number if need be.
    pub fn take(&mut self, name: String, other: &str) -> String {
        let mut name = if self.is_free(&name) { name } else { other.to_owned() };
        while !self.is_free(&name) {
            let number = self.numbers.entry(other.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{other}{number}");
        }
        self.taken.insert(name.clone());
        name
    }

    /// Takes the name of a field or a variable.
    pub fn take_snake(&mut self, name: &str) -> String {
        let name = snake_case(name);
        self.take(name.clone(), &format!("{name}_"))
    }
}
