//! The names of values and blocks.
//!
//! A region is named just before its op is printed. Its numbers go on from the last one of the
//! enclosing region, so sibling regions repeat them; in the generic form they never repeat.

use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::Arc;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::{ArgumentNamesHook, NameHints, ResultNamesHook};
use crate::ir::{Block, BlockMap, InfoMap, Ir, Op, Region, RegionMap, Value, ValueMap};
use crate::num::{decimal_digits, write_numbered, write_padded};
use crate::print::aliases::sanitize;
use crate::print::{Printer, PrinterConfig};

#[derive(Clone, Copy)]
enum Stem {
    /// The text, of this length. Most numbers are spelt once like this, and not at each use.
    Short([u8; 8], u8),
    Number(u32),
    Argument(u32),
    /// An index into `Words::ends`.
    Word(u32),
}

impl Stem {
    #[inline(always)]
    fn number(number: u32) -> Self {
        if number >= 10_000_000 {
            return Stem::Number(number);
        }
        let (digits, count) = decimal_digits(number.into());
        Stem::Short((digits << 8 | u64::from(b'%')).to_le_bytes(), count as u8 + 1)
    }
}

#[derive(Clone, Copy)]
struct ValueName {
    stem: Stem,
    /// The place in a group of several results, counted from 1.
    member: Option<NonZeroU32>,
}

/// The next number of each kind.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

fn next(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter - 1
}

/// What a region hands on to those inside it.
#[derive(Clone, Default)]
struct Scope {
    counters: Counters,
    /// The region's words, if they have to be claimed again: its siblings were named meanwhile.
    words: Range<u32>,
}

/// The names in the regions of one isolated op.
#[derive(Default)]
struct Table {
    values: ValueMap<ValueName>,
    blocks: BlockMap<u32>,
    scopes: RegionMap<Scope>,
}

/// The names that came from hints.
#[derive(Default)]
struct Words {
    text: Vec<u8>,
    ends: Vec<u32>,
    /// The words that are in scope.
    claimed: HashTable<u32>,
    /// Whether any word could be mistaken for `argN`.
    resemble_arguments: bool,
}

impl Words {
    fn len(&self) -> u32 {
        self.ends.len() as u32
    }

    #[inline]
    fn get<'t>(text: &'t [u8], ends: &[u32], word: u32) -> &'t [u8] {
        let start = word.checked_sub(1).map_or(0, |previous| ends[previous as usize]);
        &text[start as usize..ends.get(word as usize).map_or(text.len(), |&end| end as usize)]
    }

    /// Claims a word, or the unfinished one at the end of the text. False if it is taken.
    fn claim(&mut self, word: u32) -> bool {
        let text = |word: u32| Self::get(&self.text, &self.ends, word);
        let hash = |&word: &u32| FixedState::default().hash_one(text(word));
        let entry = self.claimed.entry(hash(&word), |&other| text(other) == text(word), hash);
        *entry.or_insert(word).get() == word
    }

    fn release(&mut self, words: Range<u32>) {
        for word in words {
            let hash = FixedState::default().hash_one(Self::get(&self.text, &self.ends, word));
            if let Ok(entry) = self.claimed.find_entry(hash, |&other| other == word) {
                entry.remove();
            }
        }
    }

    fn truncate(&mut self, len: u32) {
        self.ends.truncate(len as usize);
        self.text.truncate(self.ends.last().map_or(0, |&end| end as usize));
    }

    /// Makes a word of `hint` that is not yet taken; nor by the first `arguments` arguments.
    fn add(&mut self, hint: &[u8], arguments: u32, conflicts: &mut u32) -> Stem {
        let (word, start) = (self.len(), self.text.len());
        sanitize(hint, b"$._-", &mut self.text);
        let end = self.text.len();
        let argument = argument_number(&self.text[start..]);
        self.resemble_arguments |= argument.is_some();
        let mut is_free = argument.is_none_or(|number| number >= arguments) && self.claim(word);
        while !is_free {
            self.text.truncate(end);
            write_numbered(b"_", next(conflicts), &mut self.text);
            is_free = self.claim(word);
        }
        self.ends.push(self.text.len() as u32);
        Stem::Word(word)
    }
}

fn argument_number(name: &[u8]) -> Option<u32> {
    match name.strip_prefix(b"arg")? {
        [b'0', _, ..] => None,
        digits => str::from_utf8(digits).ok()?.parse().ok(),
    }
}

/// Undoes [`Names::enter_op`].
pub(super) struct Mark {
    first_word: u32,
    /// The words of the op's region, if it has only one.
    claimed: Range<u32>,
    is_isolated: bool,
}

#[derive(Default)]
#[expect(clippy::vec_box, reason = "a table is large, and changes places for each function")]
pub(super) struct Names<'a> {
    table: Box<Table>,
    outer_tables: Vec<Box<Table>>,
    spare_tables: Vec<Box<Table>>,
    words: Words,
    open: Vec<Scope>,
    /// For the generic form, where the numbers of each region start.
    unique_starts: Option<Arc<RegionMap<Counters>>>,
    result_hooks: InfoMap<Option<ResultNamesHook>>,
    argument_hooks: InfoMap<Option<ArgumentNamesHook>>,
    may_be_invalid: bool,
    /// Kept for the next region.
    spare_hints: Option<Box<NameHints<'a>>>,
}

impl<'a> Names<'a> {
    /// Prepares for printing `op`, with numbers counted from `root`, which is it or holds it.
    pub(super) fn new(ir: &'a Ir, root: Op, op: Op, config: PrinterConfig) -> Self {
        let unique_starts = config.generic.then(|| Arc::new(unique_starts(ir, root)));
        let mut names =
            Self { unique_starts, may_be_invalid: config.may_be_invalid, ..Self::default() };
        let mut hints = names.take_hints(ir);
        names.name_results(ir, root, &mut Counters::default(), &mut hints);
        let up = |inner: &Op| inner.parent(ir).filter(|_| *inner != root);
        let path: Vec<Op> = std::iter::successors(Some(op), up).collect();
        for pair in path.windows(2).rev() {
            if let Some(region) = pair[0].parent_region(ir) {
                names.enter_op(ir, pair[1]);
                names.open_region(region);
            }
        }
        names
    }

    /// Names for another thread, if the ops of the current region need nothing from these.
    pub(super) fn fork(&self) -> Option<Self> {
        let mut tables = self.outer_tables.iter().chain([&self.table]);
        let is_blank = tables.all(|table| table.values.is_empty());
        is_blank.then(|| Self { unique_starts: self.unique_starts.clone(), ..Self::default() })
    }

    /// Names everything directly inside the regions of `op`.
    pub(super) fn enter_op(&mut self, ir: &'a Ir, op: Op) -> Mark {
        let view = op.view(ir);
        let (is_isolated, regions) = (view.info().flags().is_isolated_from_above(), view.regions());
        if is_isolated {
            let table = self.spare_tables.pop().unwrap_or_default();
            self.outer_tables.push(std::mem::replace(&mut self.table, table));
        }
        let inherited = self.open.last().map(|scope| scope.counters).unwrap_or_default();
        let mut mark = Mark { first_word: self.words.len(), claimed: 0..0, is_isolated };
        let mut hints = self.take_hints(ir);
        for &region in regions {
            let start = self.unique_starts.as_ref().and_then(|starts| starts.get(region));
            let (mut counters, first_word) = (*start.unwrap_or(&inherited), self.words.len());
            self.name_region(ir, op, region, &mut counters, &mut hints);
            let mut words = first_word..self.words.len();
            if regions.len() == 1 {
                std::mem::swap(&mut mark.claimed, &mut words);
            }
            self.words.release(words.clone());
            self.table.scopes.insert(region, Scope { counters, words });
        }
        self.spare_hints = Some(hints);
        mark
    }

    pub(super) fn leave_op(&mut self, mark: Mark) {
        self.words.release(mark.claimed);
        if mark.is_isolated
            && let Some(outer) = self.outer_tables.pop()
        {
            let mut table = std::mem::replace(&mut self.table, outer);
            table.values.clear();
            table.blocks.clear();
            table.scopes.clear();
            self.spare_tables.push(table);
            self.words.truncate(mark.first_word);
        }
    }

    pub(super) fn open_region(&mut self, region: Region) {
        let scope = self.table.scopes.get(region).cloned().unwrap_or_default();
        for word in scope.words.clone() {
            self.words.claim(word);
        }
        self.open.push(scope);
    }

    pub(super) fn close_region(&mut self) {
        if let Some(scope) = self.open.pop() {
            self.words.release(scope.words);
        }
    }

    fn take_hints(&mut self, ir: &'a Ir) -> Box<NameHints<'a>> {
        let new = || NameHints { text: Printer::new(ir, PrinterConfig::new()), list: Vec::new() };
        self.spare_hints.take().unwrap_or_else(|| Box::new(new()))
    }

    /// Gives the hinted values their names, and says whether there were any.
    fn apply(&mut self, hints: &mut NameHints<'_>, counters: &mut Counters) -> bool {
        if hints.list.is_empty() {
            return false;
        }
        for (value, span) in hints.list.drain(..) {
            let stem = match &hints.text.out[span] {
                [] => Stem::number(next(&mut counters.value)),
                hint => self.words.add(hint, counters.argument, &mut counters.conflict),
            };
            self.table.values.insert(value, ValueName { stem, member: None });
        }
        hints.text.out.clear();
        true
    }

    fn name_region(
        &mut self,
        ir: &Ir,
        op: Op,
        region: Region,
        counters: &mut Counters,
        hints: &mut NameHints<'_>,
    ) {
        let info = op.info(ir);
        if self.unique_starts.is_none()
            && let Some(hook) =
                self.argument_hooks.get_or_insert_with(info, || ir.extension(info).copied())
            && (!self.may_be_invalid || crate::verify::has_valid_fields(ir, op))
        {
            hook.0(ir, op, region, hints);
        }
        let some_are_named = self.apply(hints, counters);
        for (number, block) in (0..).zip(region.blocks(ir)) {
            self.table.blocks.insert(block, number);
            for &argument in block.arguments(ir) {
                if some_are_named && self.table.values.contains_key(argument) {
                    continue;
                }
                let stem = match number {
                    0 => self.entry_argument(counters),
                    _ => Stem::number(next(&mut counters.value)),
                };
                self.table.values.insert(argument, ValueName { stem, member: None });
            }
            for op in block.ops(ir) {
                self.name_results(ir, op, counters, hints);
            }
        }
    }

    fn entry_argument(&mut self, counters: &mut Counters) -> Stem {
        let number = next(&mut counters.argument);
        if self.words.resemble_arguments {
            self.words.add(format!("arg{number}").as_bytes(), number, &mut counters.conflict)
        } else {
            Stem::Argument(number)
        }
    }

    #[inline(always)]
    fn name_results(&mut self, ir: &Ir, op: Op, counters: &mut Counters, hints: &mut NameHints) {
        let view = op.view(ir);
        let (results, info) = (view.results(), view.info());
        if results.is_empty() {
            return;
        }
        let mut some_are_named = false;
        if self.unique_starts.is_none()
            && let Some(hook) =
                self.result_hooks.get_or_insert_with(info, || ir.extension(info).copied())
            && (!self.may_be_invalid || crate::verify::has_valid_fields(ir, op))
        {
            hook.0(ir, op, hints);
            some_are_named = self.apply(hints, counters);
        }
        let values = &mut self.table.values;
        if !(some_are_named && values.contains_key(results[0])) {
            let stem = Stem::number(next(&mut counters.value));
            values.insert(results[0], ValueName { stem, member: None });
        }
        // Each result without a name joins the group of the one before it.
        for pair in results.windows(2) {
            if !values.contains_key(pair[1]) {
                let before = &mut values[pair[0]];
                let member = before.member.get_or_insert(NonZeroU32::MIN).checked_add(1);
                let name = ValueName { stem: before.stem, member };
                values.insert(pair[1], name);
            }
        }
    }

    #[inline(always)]
    fn name_of(&self, value: Value) -> Option<ValueName> {
        let in_table = |table: &Table| table.values.get(value).copied();
        in_table(&self.table).or_else(|| self.outer_tables.iter().rev().find_map(|it| in_table(it)))
    }

    #[inline(always)]
    fn write_stem(&self, name: Option<ValueName>, out: &mut Vec<u8>) {
        match name.map(|name| name.stem) {
            Some(Stem::Short(text, length)) => write_padded(&text, length.into(), out),
            other => self.write_word(other, out),
        }
    }

    #[inline(never)]
    fn write_word(&self, stem: Option<Stem>, out: &mut Vec<u8>) {
        match stem {
            Some(Stem::Number(number)) => write_numbered(b"%", number, out),
            Some(Stem::Argument(number)) => write_numbered(b"%arg", number, out),
            Some(Stem::Word(word)) => {
                out.push(b'%');
                out.extend_from_slice(Words::get(&self.words.text, &self.words.ends, word));
            }
            _ => out.extend_from_slice(b"<<UNKNOWN SSA VALUE>>"),
        }
    }

    pub(super) fn write_use(&self, value: Value, out: &mut Vec<u8>) {
        match self.table.values.get(value) {
            Some(&name @ ValueName { member: None, .. }) => self.write_stem(Some(name), out),
            _ => self.write_unusual_use(value, out),
        }
    }

    #[inline(never)]
    fn write_unusual_use(&self, value: Value, out: &mut Vec<u8>) {
        let name = self.name_of(value);
        self.write_stem(name, out);
        if let Some(member) = name.and_then(|name| name.member) {
            write_numbered(b"#", member.get() - 1, out);
        }
    }

    /// Writes `%a, %0:2 = `.
    #[inline]
    pub(super) fn write_definitions(&self, results: &[Value], out: &mut Vec<u8>) {
        if let [only] = results {
            self.write_stem(self.name_of(*only), out);
            return out.extend_from_slice(b" = ");
        }
        let mut rest = results;
        while let Some((&first, others)) = rest.split_first() {
            self.write_stem(self.name_of(first), out);
            let follows = |value: &&Value| {
                self.name_of(**value).and_then(|it| it.member) > Some(NonZeroU32::MIN)
            };
            let followers = others.iter().take_while(follows).count();
            if followers > 0 {
                write_numbered(b":", followers as u32 + 1, out);
            }
            rest = &others[followers..];
            if rest.is_empty() {
                out.extend_from_slice(b" = ");
            } else {
                out.extend_from_slice(b", ");
            }
        }
    }

    pub(super) fn write_block(&self, block: Block, out: &mut Vec<u8>) {
        let Some(number) = self.block_number(block) else {
            return out.extend_from_slice(b"^INVALIDBLOCK");
        };
        write_numbered(b"^bb", number, out);
    }

    #[inline]
    pub(super) fn block_number(&self, block: Block) -> Option<u32> {
        self.table.blocks.get(block).copied()
    }
}

/// MLIR takes regions from a stack, so the last function gets the lowest numbers.
fn unique_starts(ir: &Ir, root: Op) -> RegionMap<Counters> {
    let (mut starts, mut counters) = (RegionMap::new(), Counters::default());
    let mut pending = root.regions(ir).to_vec();
    counters.value += u32::from(!root.results(ir).is_empty());
    while let Some(region) = pending.pop() {
        starts.insert(region, counters);
        for (index, block) in region.blocks(ir).enumerate() {
            let counter = if index == 0 { &mut counters.argument } else { &mut counters.value };
            *counter += block.arguments(ir).len() as u32;
            for op in block.ops(ir) {
                if !op.results(ir).is_empty() {
                    counters.value += 1;
                }
                pending.extend(op.regions(ir));
            }
        }
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::Stem;

    #[test]
    fn a_number_is_spelt_ahead_only_if_it_fits() {
        for number in [0, 9, 10, 999_999, 1_000_000, 9_999_999] {
            let Stem::Short(text, length) = Stem::number(number) else { panic!("{number} fits") };
            assert_eq!(&text[..length.into()], format!("%{number}").as_bytes());
        }
        assert!(matches!(Stem::number(10_000_000), Stem::Number(10_000_000)));
    }
}
