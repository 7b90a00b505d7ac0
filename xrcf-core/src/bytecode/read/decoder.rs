//! The table of attributes and types, whose entries refer to each other in any order.

use std::fmt::{self, Display};

use hashbrown::HashMap;

use super::cursor::Cursor;
use super::file::{Dialect, File};
use super::texts;
use crate::bytecode::format::section;
use crate::context::{Attribute, Child, Context, FileId, Location, Type};
use crate::diagnostic::{Diagnostic, Result};
use crate::num::Int;
use crate::parse::abridged;

/// What an entry of the table stands for. A location is not made an attribute until one is needed.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Unread,
    Open,
    Attribute(Attribute),
    Location(Location),
    Type(Type),
}

/// Where an entry is, and how it is encoded.
#[derive(Clone, Copy)]
struct Place {
    end: u32,
    /// The index of its dialect, doubled, plus one if it is not text.
    dialect: u32,
}

/// The decoded entries.
#[derive(Default)]
pub(super) struct Entries {
    /// The attributes, and then the types.
    all: Vec<Entry>,
    attribute_count: usize,
}

/// The table while it is being decoded.
struct Unfinished<'a> {
    entries: Entries,
    places: Vec<Place>,
    /// The texts that have been parsed ahead, by their indices.
    parsed: HashMap<usize, (Entry, u64)>,
    data: Cursor<'a>,
    /// The bytes that the entries have copied or made so far.
    stored: u64,
    /// The name of the last file that a position was in, as an index, and that file.
    last_file: Option<(u64, FileId)>,
}

enum Table<'t, 'a> {
    Unfinished(&'t mut Unfinished<'a>),
    Finished(&'t Entries),
}

/// Reads the encoding of one type, attribute or op's properties. It mirrors [`Encoder`].
///
/// [`Encoder`]: crate::bytecode::Encoder
pub struct Decoder<'t, 'a> {
    pub(super) cursor: Cursor<'a>,
    pub(super) file: &'a File<'a>,
    dialect: &'a Dialect<'a>,
    table: Table<'t, 'a>,
    depth: usize,
}

impl Entries {
    pub fn decode<'a>(file: &'a File<'a>) -> Result<Entries> {
        let (mut sizes, data) =
            (file.section(section::ENTRY_SIZES)?, file.section(section::ENTRIES)?);
        let attribute_count = sizes.count()?;
        let count = attribute_count + sizes.count()?;
        let (mut places, mut texts, mut rest) = (Vec::with_capacity(count), Vec::new(), data);
        while places.len() < count {
            let dialect = sizes.number()?;
            sizes.item_at(&file.dialects, dialect, "dialect")?;
            for _ in 0..sizes.count()? {
                let (length, is_binary) = sizes.flagged()?;
                let entry = rest.take(length)?.rest();
                if !is_binary && places.len() < attribute_count {
                    let text = &entry[..memchr::memchr(0, entry).unwrap_or(0)];
                    texts.push((places.len(), text));
                }
                let dialect = (dialect as u32) << 1 | u32::from(is_binary);
                places.push(Place { end: rest.offset() as u32, dialect });
            }
        }
        sizes.finish("the sizes of the attributes and types")?;
        let entries = Entries { all: vec![Entry::Unread; count], attribute_count };
        let parsed = texts::parse_ahead(file, &texts).into_iter().collect();
        let mut table = Unfinished { entries, places, parsed, data, stored: 0, last_file: None };
        for index in 0..count {
            table.entry(file, index, 0)?;
        }
        Ok(table.entries)
    }

    #[inline]
    fn attributes(&self) -> &[Entry] {
        &self.all[..self.attribute_count]
    }

    #[inline]
    fn types(&self) -> &[Entry] {
        &self.all[self.attribute_count..]
    }

    #[inline]
    pub fn ty(&self, cursor: &Cursor<'_>, index: u64) -> Result<Type> {
        match cursor.item_at(self.types(), index, "type")? {
            Entry::Type(ty) => Ok(*ty),
            _ => unreachable!("xrcf bug: a type was not decoded"),
        }
    }

    #[inline]
    pub fn location(&self, cursor: &mut Cursor<'_>) -> Result<Location> {
        cursor.item(self.attributes(), "attribute")?.location(cursor)
    }

    #[inline]
    pub fn attribute(&self, cx: &Context, cursor: &mut Cursor<'_>) -> Result<Attribute> {
        Ok(cursor.item(self.attributes(), "attribute")?.attribute(cx))
    }
}

impl Entry {
    #[inline]
    fn location(self, cursor: &Cursor<'_>) -> Result<Location> {
        match self {
            Entry::Location(location) => Ok(location),
            _ => Err(cursor.error("expected a location")),
        }
    }

    #[inline]
    fn attribute(self, cx: &Context) -> Attribute {
        match self {
            Entry::Attribute(attr) => attr,
            Entry::Location(location) => location.to_attribute(cx),
            _ => unreachable!("xrcf bug: an attribute was not decoded"),
        }
    }

    /// Its depth and its size.
    fn extent(self, cx: &Context) -> (u32, u64) {
        match self {
            Entry::Attribute(attr) => (attr.depth(cx), attr.size(cx)),
            Entry::Type(ty) => (ty.depth(cx), ty.size(cx)),
            Entry::Location(location) => Child::Location(location).extent(cx),
            Entry::Unread | Entry::Open => (0, 0),
        }
    }
}

impl<'a> Unfinished<'a> {
    #[inline]
    fn entry(&mut self, file: &'a File<'a>, index: usize, depth: usize) -> Result<Entry> {
        match self.entries.all[index] {
            Entry::Unread | Entry::Open => self.decode(file, index, depth),
            known => Ok(known),
        }
    }

    fn decode(&mut self, file: &'a File<'a>, index: usize, depth: usize) -> Result<Entry> {
        let (cx, place) = (file.cx, self.places[index]);
        let start =
            index.checked_sub(1).map_or(self.data.offset(), |it| self.places[it].end as usize);
        let cursor = self.data.between(start, place.end as usize);
        if let Entry::Open = std::mem::replace(&mut self.entries.all[index], Entry::Open) {
            return Err(cursor.error("an attribute or a type contains itself"));
        }
        file.check_depth(&cursor, depth)?;
        let (is_type, dialect) =
            (index >= self.entries.attribute_count, &file.dialects[place.dialect as usize >> 1]);
        let is_binary = place.dialect & 1 == 1;
        let parsed = if is_binary { None } else { self.parsed.remove(&index) };
        let table = Table::Unfinished(self);
        let mut decoder = Decoder { cursor, file, dialect, table, depth };
        let entry = match (is_binary, dialect.name, is_type) {
            (false, ..) => decoder.text(is_type, parsed)?,
            (true, b"builtin", true) => Entry::Type(decoder.builtin_type()?),
            (true, b"builtin", false) => decoder.builtin_attribute(index)?,
            (true, ..) => match dialect.hooks() {
                Some(hooks) if is_type => Entry::Type(hooks.read_type(&mut decoder)?),
                Some(hooks) => Entry::Attribute(hooks.read_attribute(&mut decoder)?),
                None => {
                    return Err(decoder.unknown_encoding(if is_type {
                        "a type"
                    } else {
                        "an attribute"
                    }));
                }
            },
        };
        decoder.cursor.finish("an attribute or a type")?;
        let (depth, size) = entry.extent(cx);
        file.check_depth(&cursor, depth as usize)?;
        file.check_expansion(&cursor, size)?;
        self.entries.all[index] = entry;
        Ok(entry)
    }
}

impl<'t, 'a> Decoder<'t, 'a> {
    pub(super) fn of_properties(
        file: &'a File<'a>,
        entries: &'t Entries,
        dialect: usize,
        cursor: Cursor<'a>,
    ) -> Self {
        let (dialect, table) = (&file.dialects[dialect], Table::Finished(entries));
        Decoder { cursor, file, dialect, table, depth: 0 }
    }

    /// The context in which types and attributes are interned.
    pub fn cx(&self) -> &'a Context {
        self.file.cx
    }

    /// The version of this dialect that wrote the file; empty if it had none.
    pub fn version(&self) -> &'a [u64] {
        &self.dialect.version
    }

    /// An error at the present offset.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.cursor.error(message)
    }

    /// The error that `what`, such as "a type", is encoded in a way that this dialect does not know.
    pub fn unknown_encoding(&self, what: &str) -> Diagnostic {
        let name = abridged(self.dialect.name);
        self.error(format_args!(
            "{what} of the dialect `{name}` has an encoding that this tool lacks; pass it as text"
        ))
    }

    /// Reads a number without a sign, which has to fit a `T`.
    #[inline]
    pub fn unsigned<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let number = self.cursor.number()?;
        number.try_into().map_err(|_| self.error(format_args!("the number {number} is too large")))
    }

    /// Reads a number with a sign.
    pub fn signed(&mut self) -> Result<i64> {
        let (half, is_negative) = self.cursor.flagged()?;
        Ok(if is_negative { !half } else { half }.cast_signed())
    }

    /// Reads a byte that is zero or not.
    pub fn boolean(&mut self) -> Result<bool> {
        Ok(self.cursor.byte()? != 0)
    }

    /// Reads an integer of `width` bits.
    pub fn int(&mut self, width: u32) -> Result<Int> {
        Ok(match width {
            ..=8 => Int::from_u64(width, self.cursor.byte()?.into()),
            9..=64 => Int::new(width, self.signed()?),
            _ => {
                self.charge(u64::from(width / 8))?;
                let words = self.list(|decoder| decoder.signed().map(i64::to_le_bytes))?;
                Int::from_le_bytes(width, words.as_flattened())
            }
        })
    }

    /// Reads a string.
    pub fn string(&mut self) -> Result<&'a [u8]> {
        let string = *self.cursor.item(&self.file.strings, "string")?;
        self.charge(string.len() as u64).map(|()| string)
    }

    /// Reads bytes that are stored in place.
    pub fn blob(&mut self) -> Result<&'a [u8]> {
        let length = self.cursor.number()?;
        Ok(self.cursor.take(length)?.rest())
    }

    /// Reads a count and that many items, each of which takes at least a byte.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.cursor.count()?).map(|_| item(self)).collect()
    }

    /// Reads a type.
    pub fn ty(&mut self) -> Result<Type> {
        let index = self.cursor.number()?;
        if let Table::Unfinished(table) = &mut self.table {
            self.cursor.item_at(table.entries.types(), index, "type")?;
            table.entry(
                self.file,
                table.entries.attribute_count + index as usize,
                self.depth + 1,
            )?;
        }
        match &self.table {
            Table::Unfinished(table) => table.entries.ty(&self.cursor, index),
            Table::Finished(entries) => entries.ty(&self.cursor, index),
        }
    }

    /// Reads an attribute.
    pub fn attribute(&mut self) -> Result<Attribute> {
        let index = self.cursor.number()?;
        Ok(self.attribute_entry(index)?.attribute(self.cx()))
    }

    /// Reads an attribute that may be absent.
    pub fn optional_attribute(&mut self) -> Result<Option<Attribute>> {
        match self.cursor.flagged()? {
            (index, true) => Ok(Some(self.attribute_entry(index)?.attribute(self.cx()))),
            (_, false) => Ok(None),
        }
    }

    /// Reads a location.
    pub fn location(&mut self) -> Result<Location> {
        let index = self.cursor.number()?;
        self.attribute_entry(index)?.location(&self.cursor)
    }

    fn attribute_entry(&mut self, index: u64) -> Result<Entry> {
        match &mut self.table {
            Table::Finished(entries) => {
                self.cursor.item_at(entries.attributes(), index, "attribute").copied()
            }
            Table::Unfinished(table) => {
                self.cursor.item_at(table.entries.attributes(), index, "attribute")?;
                table.entry(self.file, index as usize, self.depth + 1)
            }
        }
    }

    /// Reads the name of a file. Most positions are in the same one as the last.
    #[inline]
    pub(super) fn file_id(&mut self) -> Result<FileId> {
        let (start, index) = (self.cursor, self.cursor.number()?);
        if let Table::Unfinished(Unfinished { last_file: Some((last, file)), .. }) = &self.table
            && *last == index
        {
            return Ok(*file);
        }
        self.cursor = start;
        let name = self.name()?;
        let file = self.cx().file_named(name);
        if let Table::Unfinished(table) = &mut self.table {
            table.last_file = Some((index, file));
        }
        Ok(file)
    }

    /// Counts work that a few bytes of the file ask for.
    fn charge(&mut self, bytes: u64) -> Result {
        let Table::Unfinished(table) = &mut self.table else { return Ok(()) };
        table.stored += bytes;
        self.file.check_expansion(&self.cursor, table.stored)
    }

    fn text(&mut self, is_type: bool, parsed: Option<(Entry, u64)>) -> Result<Entry> {
        let (start, file) = (self.cursor, self.file);
        let text = self.cursor.terminated()?;
        let levels = file.options.limits.nesting.saturating_sub(self.depth);
        let parsed = parsed.map_or_else(|| texts::parse(file, text, is_type, levels), Ok);
        let (entry, stored) = parsed.map_err(|error| {
            start.error(format_args!("{}, in `{}`", error.message(), abridged(text)))
        })?;
        self.charge(stored).map(|()| entry)
    }
}

impl fmt::Debug for Decoder<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").field("offset", &self.cursor.offset()).finish_non_exhaustive()
    }
}
