//! The tables of strings, dialects, attributes and types. An entry comes after those that it holds.

use std::fmt;
use std::hash::Hash;

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::bytes::Bytes;
use super::ops::OpKind;
use crate::attrs::{LocationAttr, OpaqueAttr, Resource};
use crate::bytecode::dialect::hooks_of;
use crate::bytecode::format::section;
use crate::context::{Attribute, Context, FileId, Location, Name, Type};
use crate::ir::parallel::stack::descend;
use crate::num::Int;
use crate::print::{Printer, Standalone, TextCache};
use crate::types::OpaqueType;

/// Positions are too many to keep, so only the last one with each of this many hashes is reused.
const RECENT_POSITIONS: usize = 1 << 12;

/// Numbers its items in the order in which they are first met.
pub(super) struct Numbered<T> {
    pub items: Vec<T>,
    numbers: HashMap<T, usize, RandomState>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Numbered { items: Vec::new(), numbers: HashMap::default() }
    }
}

impl<T: Clone + Hash + Eq> Numbered<T> {
    #[inline]
    pub fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

/// The encoded attributes, or types.
#[derive(Default)]
pub(super) struct Table {
    pub data: Vec<u8>,
    sizes: Vec<u8>,
    /// For each row of entries of one dialect: that dialect, their number, and where their sizes end.
    groups: Vec<(usize, usize, usize)>,
    len: usize,
}

impl Table {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes an entry of the data from `start` on, and returns its index.
    #[inline]
    pub fn close_entry(&mut self, start: usize, dialect: usize, is_binary: bool) -> usize {
        self.sizes.flagged(self.data.len() - start, is_binary);
        match self.groups.last_mut().filter(|group| group.0 == dialect) {
            Some(group) => *group = (dialect, group.1 + 1, self.sizes.len()),
            None => self.groups.push((dialect, 1, self.sizes.len())),
        }
        self.len += 1;
        self.len - 1
    }

    pub fn size_groups(&self) -> Vec<u8> {
        let (mut out, mut start) = (Vec::new(), 0);
        for &(dialect, count, end) in &self.groups {
            out.count(dialect);
            out.count(count);
            out.extend_from_slice(&self.sizes[std::mem::replace(&mut start, end)..end]);
        }
        out
    }
}

/// Writes the encoding of one type, attribute or op's properties. It mirrors [`Decoder`].
///
/// [`Decoder`]: crate::bytecode::Decoder
pub struct Encoder<'a> {
    cx: &'a Context,
    /// The encodings that are under way, the innermost last.
    pub(super) out: Vec<u8>,
    /// Bulk data that ends the innermost encoding, and need not pass through `out`.
    pub(super) tail: &'a [u8],
    pub(super) attributes: Table,
    pub(super) types: Table,
    pub(super) strings: Numbered<Name>,
    pub(super) dialects: Numbered<&'a [u8]>,
    pub(super) resources: Numbered<Resource>,
    attribute_indices: HashMap<Attribute, usize, RandomState>,
    type_indices: HashMap<Type, usize, RandomState>,
    texts: TextCache,
    recent_positions: Vec<(Location, usize)>,
    last_file: Option<(FileId, usize)>,
    depth: u32,
    /// The first thing that could not be encoded.
    pub(super) problem: Option<String>,
}

/// The index of the builtin dialect.
pub(super) const BUILTIN: usize = 0;

impl<'a> Encoder<'a> {
    pub(super) fn new(cx: &'a Context) -> Self {
        let mut dialects = Numbered::default();
        dialects.number(b"builtin".as_slice());
        Encoder {
            cx,
            out: Vec::new(),
            tail: &[],
            attributes: Table::default(),
            types: Table::default(),
            strings: Numbered::default(),
            dialects,
            resources: Numbered::default(),
            attribute_indices: HashMap::default(),
            type_indices: HashMap::default(),
            texts: TextCache::default(),
            recent_positions: vec![(Location::UNKNOWN, 0); RECENT_POSITIONS],
            last_file: None,
            depth: 0,
            problem: None,
        }
    }

    /// The context of what is being written.
    pub fn cx(&self) -> &'a Context {
        self.cx
    }

    /// Writes a number without a sign. Small ones take few bytes.
    #[inline]
    pub fn unsigned(&mut self, number: impl Into<u64>) {
        self.out.number(number.into());
    }

    /// Writes a number with a sign.
    pub fn signed(&mut self, number: i64) {
        self.out.number((number << 1 ^ number >> 63).cast_unsigned());
    }

    /// Writes a byte that is 0 or 1.
    pub fn boolean(&mut self, value: bool) {
        self.out.push(value.into());
    }

    /// Writes an integer whose width the reader will know.
    pub fn int(&mut self, value: &Int) {
        match (value.width(), value.to_u64().unwrap_or_default()) {
            (..=8, bits) => self.out.push(bits as u8),
            (9..=64, bits) => self.signed(bits.cast_signed()),
            _ => {
                let mut bytes = Vec::new();
                value.write_le_bytes(&mut bytes);
                bytes.resize(value.unsigned_bits().max(1).div_ceil(64) as usize * 8, 0);
                self.list(bytes.as_chunks().0, |encoder, &word| {
                    encoder.signed(i64::from_le_bytes(word))
                });
            }
        }
    }

    /// Writes a string. The file holds each only once.
    pub fn string(&mut self, text: Name) {
        let index = self.strings.number(text);
        self.out.count(index);
    }

    /// Writes bytes in place.
    pub fn blob(&mut self, bytes: &[u8]) {
        self.out.count(bytes.len());
        self.out.extend_from_slice(bytes);
    }

    /// Writes a count and that many items.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.out.count(items.len());
        items.for_each(|item| write(self, item));
    }

    /// Writes a type.
    pub fn ty(&mut self, ty: Type) {
        let index = self.type_index(ty);
        self.out.count(index);
    }

    /// Writes an attribute.
    pub fn attribute(&mut self, attr: Attribute) {
        let index = self.attribute_index(attr);
        self.out.count(index);
    }

    /// Writes an attribute that may be absent.
    pub fn optional_attribute(&mut self, attr: Option<Attribute>) {
        let index = attr.map(|attr| self.attribute_index(attr));
        self.out.flagged(index.unwrap_or(0), index.is_some());
    }

    /// Writes a location.
    pub fn location(&mut self, location: Location) {
        let index = self.location_index(location);
        self.out.count(index);
    }

    pub(super) fn refuse(&mut self, problem: impl fmt::Display) {
        self.problem.get_or_insert_with(|| problem.to_string());
    }

    #[inline]
    pub(super) fn type_index(&mut self, ty: Type) -> usize {
        self.type_indices.get(&ty).copied().unwrap_or_else(|| self.add_type(ty))
    }

    #[inline]
    pub(super) fn attribute_index(&mut self, attr: Attribute) -> usize {
        self.attribute_indices.get(&attr).copied().unwrap_or_else(|| self.add_attribute(attr))
    }

    #[inline]
    pub(super) fn location_index(&mut self, location: Location) -> usize {
        let cx = self.cx;
        let LocationAttr::Position(at) = *location.kind(cx) else {
            return self.attribute_index(location.to_attribute(cx));
        };
        // The hash leaves out the file, whose number varies from run to run.
        let place = (at.line.wrapping_mul(31) ^ at.column) as usize % RECENT_POSITIONS;
        if self.recent_positions[place].0 != location {
            let file = self.last_file.filter(|last| last.0 == at.file).map(|last| last.1);
            let file = file.unwrap_or_else(|| self.name_index(at.file.name(cx)));
            self.last_file = Some((at.file, file));
            self.recent_positions[place] = (location, self.add_position(file, at));
        }
        self.recent_positions[place].1
    }

    fn add_type(&mut self, ty: Type) -> usize {
        let (cx, start) = (self.cx, self.out.len());
        let name = ty.info(cx).dialect_name();
        let is_binary = self.encode(|encoder| match hooks_of(cx, cx.registry().dialect(name)) {
            Some(hooks) => hooks.write_type(encoder, ty),
            None => name == "builtin" && encoder.builtin_type(ty),
        });
        if !is_binary {
            self.text(name, |printer| printer.ty(ty));
        }
        let name = ty.get::<OpaqueType>(cx).map_or(name.as_bytes(), |it| it.dialect.as_bytes(cx));
        let (dialect, first) = (self.dialects.number(name), self.types.data.len());
        self.types.data.extend(self.out.drain(start..));
        let index = self.types.close_entry(first, dialect, is_binary);
        *self.type_indices.entry(ty).or_insert(index)
    }

    fn add_attribute(&mut self, attr: Attribute) -> usize {
        let (cx, start) = (self.cx, self.out.len());
        let name = attr.info(cx).dialect_name();
        let is_binary = self.encode(|encoder| match name {
            "builtin" => encoder.builtin_attribute(attr),
            _ => hooks_of(cx, cx.registry().dialect(name))
                .is_some_and(|it| it.write_attribute(encoder, attr)),
        });
        if !is_binary {
            self.text(name, |printer| printer.attribute(attr));
        }
        let name = attr.get::<OpaqueAttr>(cx).map_or(name.as_bytes(), |it| it.dialect.as_bytes(cx));
        let (dialect, first) = (self.dialects.number(name), self.attributes.data.len());
        self.attributes.data.extend(self.out.drain(start..));
        self.attributes.data.extend_from_slice(std::mem::take(&mut self.tail));
        let index = self.attributes.close_entry(first, dialect, is_binary);
        *self.attribute_indices.entry(attr).or_insert(index)
    }

    /// Runs `write`, and takes back what it wrote if it declines.
    fn encode(&mut self, write: impl FnOnce(&mut Self) -> bool + Send) -> bool {
        let start = self.out.len();
        self.depth += 1;
        let is_written = descend(self.depth, || write(self));
        self.depth -= 1;
        if !is_written {
            self.out.truncate(start);
        }
        is_written
    }

    fn text(&mut self, dialect: &str, print: impl Fn(&mut Printer<'_>) + Sync) {
        let cx = self.cx;
        let mut text = Standalone::of(cx, &mut self.texts, HashMap::new(), &print);
        if let Some(distinct) = text.as_ref().map(Standalone::distinct).filter(|it| !it.is_empty())
        {
            // Each gets the index of its own entry as its number.
            let numbers = distinct.into_iter().map(|attr| (attr, self.attribute_index(attr)));
            let numbers = numbers.collect();
            text = Standalone::of(cx, &mut self.texts, numbers, &print);
        }
        let Some(Standalone { text, resources, .. }) = text else {
            return self.refuse(format_args!(
                "the text of a type or an attribute of the dialect `{dialect}` is too long without \
                 aliases; `BytecodeDialect` can give it an encoding"
            ));
        };
        resources.into_iter().for_each(|resource| _ = self.resources.number(resource));
        self.out.extend(text);
        self.out.push(0);
    }

    pub(super) fn dialect_section(&mut self, kinds: &[OpKind<'a>]) -> Vec<u8> {
        let (cx, mut out, mut groups) = (self.cx, Vec::new(), Vec::new());
        for kind in kinds {
            // A name with nothing after its dot would lose the dot.
            let dot = kind
                .name
                .iter()
                .position(|&byte| byte == b'.')
                .filter(|dot| dot + 1 < kind.name.len());
            let (dialect, rest) =
                dot.map_or((kind.name, &[][..]), |dot| (&kind.name[..dot], &kind.name[dot + 1..]));
            groups.count(self.dialects.number(dialect));
            groups.count(1);
            groups.flagged(self.strings.number(cx.name(rest)), kind.is_registered);
        }
        out.count(self.dialects.items.len());
        for &name in &self.dialects.items {
            let mut version = Vec::new();
            for hooks in hooks_of(cx, cx.registry().dialect(name)).iter() {
                hooks.version().iter().for_each(|&part| version.number(part));
            }
            out.flagged(self.strings.number(cx.name(name)), !version.is_empty());
            if !version.is_empty() {
                out.push(section::DIALECT_VERSION);
                out.count(version.len());
                out.extend(version);
            }
        }
        out.count(kinds.len());
        out.extend(groups);
        out
    }

    pub(super) fn string_section(&self) -> Vec<u8> {
        let (strings, mut out) =
            (self.strings.items.iter().map(|name| name.as_bytes(self.cx)), Vec::new());
        out.count(strings.len());
        strings.clone().rev().for_each(|string| out.count(string.len() + 1));
        for string in strings {
            out.extend_from_slice(string);
            out.push(0);
        }
        out
    }
}

impl fmt::Debug for Encoder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encoder").finish_non_exhaustive()
    }
}
