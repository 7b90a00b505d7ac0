//! POSIX extended regular expressions, which FileCheck's patterns are made of.
//!
//! They take the longest of the leftmost matches and have back references, and no crate of Rust
//! does both. The search backtracks, but visits each branch once for each place in the text.

use std::collections::HashSet;
use std::ops::Range;

/// POSIX's bound on a count in braces.
const MAX_COUNT: usize = 255;
const MAX_STEPS: usize = 100_000;
const MAX_DEPTH: usize = 200;

/// Targets are relative to the step, so a piece of a program can be copied.
#[derive(Clone)]
enum Step {
    Byte(u8),
    Set(Box<[bool; 256]>),
    LineStart,
    LineEnd,
    WordStart,
    WordEnd,
    /// Tries the first target, and then the second.
    Branch(isize, isize),
    Jump(isize),
    /// Notes the place as the start (even) or the end (odd) of a group.
    Save(usize),
    /// Matches what a group has matched.
    BackReference(usize),
}

/// A regular expression that is put together from left to right.
#[derive(Clone, Default)]
pub(crate) struct Regex {
    steps: Vec<Step>,
    groups: usize,
    /// The groups that are matched again.
    repeated: Vec<usize>,
    ignores_case: bool,
}

pub(crate) struct Match {
    pub range: Range<usize>,
    places: Vec<usize>,
}

impl Match {
    pub fn group(&self, group: usize) -> Range<usize> {
        self.places[2 * group]..self.places[2 * group + 1]
    }
}

impl Regex {
    pub fn new(ignores_case: bool) -> Self {
        Self { ignores_case, ..Self::default() }
    }

    pub fn literal(&mut self, text: &[u8]) {
        self.steps.extend(text.iter().map(|&byte| Step::Byte(byte)));
    }

    /// Appends `source` as a group, and returns the number of that.
    pub fn group(&mut self, mut source: &[u8]) -> Result<usize, &'static str> {
        let (group, steps) = (self.groups, self.parenthesised(&mut source, 0)?);
        self.steps.extend(steps);
        if source.is_empty() { Ok(group) } else { Err("a `)` has no `(`") }
    }

    /// Appends what `group` has matched.
    pub fn back_reference(&mut self, group: usize) {
        self.repeated.push(group);
        self.steps.push(Step::BackReference(group));
    }

    fn parenthesised(
        &mut self,
        source: &mut &[u8],
        depth: usize,
    ) -> Result<Vec<Step>, &'static str> {
        const EMPTY_CHOICE: &str = "one side of a `|` is empty; use `?` for what may be absent";
        if source.starts_with(b"|") {
            return Err(EMPTY_CHOICE);
        }
        let group = self.groups;
        self.groups += 1;
        let mut choices = vec![self.sequence(source, depth)?];
        while eat(source, b"|") {
            if matches!(source.first(), None | Some(b'|' | b')')) {
                return Err(EMPTY_CHOICE);
            }
            choices.push(self.sequence(source, depth)?);
        }
        // Each choice but the last is `Branch(this, next)`, its steps, and a `Jump` over what is `left`.
        let mut left = choices.iter().map(|steps| steps.len() as isize + 2).sum::<isize>() - 2;
        let mut all = vec![Step::Save(2 * group)];
        for steps in choices {
            let length = steps.len() as isize;
            let is_last = length == left;
            left -= length + 2;
            all.extend((!is_last).then_some(Step::Branch(1, length + 2)));
            all.extend(steps);
            all.extend((!is_last).then_some(Step::Jump(left + 1)));
        }
        all.push(Step::Save(2 * group + 1));
        Ok(all)
    }

    fn sequence(&mut self, source: &mut &[u8], depth: usize) -> Result<Vec<Step>, &'static str> {
        let mut steps = Vec::new();
        while !matches!(source.first(), None | Some(b'|' | b')')) {
            let atom = self.atom(source, depth)?;
            let (least, most) = count(source)?;
            if steps.len() + (atom.len() + 2) * most.unwrap_or(least + 1) > MAX_STEPS {
                return Err("it repeats too much");
            }
            let length = atom.len() as isize;
            // The copies that must match, then one optional copy for each further count, or a loop.
            (0..least).for_each(|_| steps.extend_from_slice(&atom));
            for _ in least..most.unwrap_or(least + 1) {
                steps.push(Step::Branch(1, length + if most.is_none() { 2 } else { 1 }));
                steps.extend_from_slice(&atom);
                steps.extend(most.is_none().then_some(Step::Jump(-length - 1)));
            }
        }
        Ok(steps)
    }

    fn atom(&mut self, source: &mut &[u8], depth: usize) -> Result<Vec<Step>, &'static str> {
        let next = |source: &mut &[u8]| source.split_off_first().copied().ok_or("it ends in `\\`");
        Ok(vec![match next(source)? {
            b'(' if depth == MAX_DEPTH => return Err("it nests too deeply"),
            b'(' => {
                let steps = self.parenthesised(source, depth + 1)?;
                return if eat(source, b")") { Ok(steps) } else { Err("a `(` has no `)`") };
            }
            b'*' | b'+' | b'?' => return Err("there is nothing to repeat"),
            b'{' if source.first().is_some_and(u8::is_ascii_digit) => {
                return Err("there is nothing to repeat");
            }
            b'^' if count(&mut { *source })? != (1, Some(1)) => {
                return Err("a `^` cannot be repeated");
            }
            b'^' => Step::LineStart,
            b'$' => Step::LineEnd,
            b'.' => Step::Set(Box::new(std::array::from_fn(|byte| byte != usize::from(b'\n')))),
            b'[' if eat(source, b"[:<:]]") => Step::WordStart,
            b'[' if eat(source, b"[:>:]]") => Step::WordEnd,
            b'[' => self.set(source)?,
            b'\\' => match next(source)? {
                b'1'..=b'9' => return Err("for a back reference, define and use a `[[variable]]`"),
                byte => Step::Byte(byte),
            },
            byte => Step::Byte(byte),
        }])
    }

    fn set(&self, source: &mut &[u8]) -> Result<Step, &'static str> {
        let (is_negated, mut set, start) = (eat(source, b"^"), [false; 256], source.len());
        while source.len() == start || !eat(source, b"]") {
            if let Some(rest) = source.strip_prefix(b"[:") {
                let length = memchr::memmem::find(rest, b":]").ok_or("a `[:` has no `:]`")?;
                let test = class(&rest[..length]).ok_or("there is no such class")?;
                (0..=255).filter(test).for_each(|byte| set[usize::from(byte)] = true);
                *source = &rest[length + 2..];
                continue;
            }
            let is_at_dash = |source: &[u8]| matches!(source, [b'-', next, ..] if *next != b']');
            if source.len() < start && is_at_dash(source) {
                return Err("a range has no start");
            }
            let low = member(source)?;
            let high = if is_at_dash(source) && eat(source, b"-") { member(source)? } else { low };
            if low > high {
                return Err("a range is backwards");
            }
            set[usize::from(low)..=usize::from(high)].fill(true);
        }
        let has = |byte: u8| {
            let cases = [byte.to_ascii_lowercase(), byte.to_ascii_uppercase()];
            set[usize::from(byte)]
                || self.ignores_case && cases.iter().any(|&it| set[usize::from(it)])
        };
        let is_in = |byte: u8| if is_negated { !has(byte) && byte != b'\n' } else { has(byte) };
        Ok(Step::Set(Box::new(std::array::from_fn(|byte| is_in(byte as u8)))))
    }

    /// The longest of the matches that start first.
    pub fn find(&self, text: &[u8]) -> Option<Match> {
        let bytes = self.steps.iter().map_while(|step| match step {
            Step::Byte(byte) if !self.ignores_case => Some(*byte),
            _ => None,
        });
        let prefix: Vec<u8> = bytes.collect();
        let (finder, mut visited) = (memchr::memmem::Finder::new(&prefix), HashSet::default());
        let mut start = 0;
        loop {
            start += finder.find(text.get(start..)?)?;
            if let Some(found) = self.longest_at(text, start, &mut visited) {
                return Some(found);
            }
            start += 1;
            // What failed on earlier lines is seldom met again, and would fill the memory.
            if visited.len() > 1 << 16 && visited.iter().all(|state| state.1 < start) {
                visited.clear();
            }
        }
    }

    fn longest_at(&self, text: &[u8], start: usize, visited: &mut Visited) -> Option<Match> {
        let same =
            |a: &[u8], b: &[u8]| if self.ignores_case { a.eq_ignore_ascii_case(b) } else { a == b };
        let (mut best, mut places): (Option<Match>, _) = (None, vec![0; 2 * self.groups]);
        let mut pending = vec![Pending::Try(0, start)];
        while let Some(next) = pending.pop() {
            let (mut index, mut at) = match next {
                Pending::Try(index, at) => (index, at),
                Pending::Restore(slot, old) => {
                    places[slot] = old;
                    continue;
                }
            };
            loop {
                let mut step_by = 1;
                match self.steps.get(index) {
                    None if best.as_ref().is_some_and(|best| best.range.end >= at) => break,
                    None => break best = Some(Match { range: start..at, places: places.clone() }),
                    Some(Step::Byte(byte))
                        if text.get(at).is_some_and(|it| same(&[*it], &[*byte])) =>
                    {
                        at += 1
                    }
                    Some(Step::Set(set))
                        if text.get(at).is_some_and(|&it| set[usize::from(it)]) =>
                    {
                        at += 1
                    }
                    Some(Step::LineStart) if at == 0 || text[at - 1] == b'\n' => {}
                    Some(Step::LineEnd) if matches!(text.get(at), None | Some(b'\n')) => {}
                    Some(Step::WordStart) if word_sides(text, at) == [false, true] => {}
                    Some(Step::WordEnd) if word_sides(text, at) == [true, false] => {}
                    Some(&Step::Jump(target)) => step_by = target,
                    Some(&Step::Branch(first, second)) => {
                        let groups =
                            self.repeated.iter().map(|it| (places[2 * it], places[2 * it + 1]));
                        if !visited.insert((index, at, groups.collect())) {
                            break;
                        }
                        pending.push(Pending::Try(index.wrapping_add_signed(second), at));
                        step_by = first;
                    }
                    Some(&Step::Save(slot)) => {
                        pending
                            .push(Pending::Restore(slot, std::mem::replace(&mut places[slot], at)));
                    }
                    Some(&Step::BackReference(group)) => {
                        let wanted = &text[places[2 * group]..places[2 * group + 1]];
                        if !text.get(at..at + wanted.len()).is_some_and(|it| same(it, wanted)) {
                            break;
                        }
                        at += wanted.len();
                    }
                    Some(_) => break,
                }
                index = index.wrapping_add_signed(step_by);
            }
        }
        best
    }
}

/// A branch, a place in the text, and what the groups that are matched again hold.
type Visited = HashSet<(usize, usize, Vec<(usize, usize)>), foldhash::fast::FixedState>;

/// What to do when a path ends: try a step at a place, or give a slot of `places` its old value.
enum Pending {
    Try(usize, usize),
    Restore(usize, usize),
}

/// Takes `prefix` off `source`, if it is there.
pub(super) fn eat(source: &mut &[u8], prefix: &[u8]) -> bool {
    source.strip_prefix(prefix).map(|rest| *source = rest).is_some()
}

/// Reads one character of a set, which may be spelt `[.c.]` or `[=c=]`.
fn member(source: &mut &[u8]) -> Result<u8, &'static str> {
    match **source {
        [b'[', open @ (b'.' | b'='), byte, close, b']', ref rest @ ..] if open == close => {
            *source = rest;
            Ok(byte)
        }
        [b'[', b'.' | b'=', ..] => Err("a `[.` or `[=` has to enclose one character"),
        _ => source.split_off_first().copied().ok_or("a `[` has no `]`"),
    }
}

/// Whether a letter, a digit or a `_` stands just before `at`, and whether one stands at it.
fn word_sides(text: &[u8], at: usize) -> [bool; 2] {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    [text[..at].last(), text.get(at)].map(|byte| byte.is_some_and(is_word))
}

/// Reads how often an atom is repeated: at least, and at most.
fn count(source: &mut &[u8]) -> Result<(usize, Option<usize>), &'static str> {
    let (bounds, length) = match *source {
        [b'*', ..] => ((0, None), 1),
        [b'+', ..] => ((1, None), 1),
        [b'?', ..] => ((0, Some(1)), 1),
        [b'{', b'0'..=b'9', ..] => {
            let end = memchr::memchr(b'}', source).ok_or("a `{` has no `}`")?;
            let inside = String::from_utf8_lossy(&source[1..end]);
            let (least, most) = inside.split_once(',').unwrap_or((&inside, &inside));
            let number = |text: &str| text.parse().ok().filter(|&it| it <= MAX_COUNT);
            match (number(least), number(most)) {
                (Some(least), None) if most.is_empty() => ((least, None), end + 1),
                (Some(least), Some(most)) if least <= most => ((least, Some(most)), end + 1),
                _ => return Err("a count in braces is wrong"),
            }
        }
        _ => ((1, Some(1)), 0),
    };
    *source = &source[length..];
    Ok(bounds)
}

fn class(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| b" \t".contains(byte),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| (b' '..=b'~').contains(byte),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| b" \t\n\x0B\x0C\r".contains(byte),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}
