//! Bytes, numbers and sections, each checked against the end of the part that holds it.

use std::fmt::Display;

use crate::bytecode::format::{PADDING, section};
use crate::context::{Context, Location};
use crate::diagnostic::{Diagnostic, Result};

/// What errors name as the file.
pub(super) struct Origin<'a> {
    pub cx: &'a Context,
    pub location: Location,
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// The file from its start to the end of this part, so that positions are offsets in the file.
    bytes: &'a [u8],
    at: usize,
    origin: &'a Origin<'a>,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], origin: &'a Origin<'a>) -> Self {
        Cursor { bytes, at: 0, origin }
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.at
    }

    /// The part from `start` to `end`, which are offsets that another part has had.
    #[inline]
    pub fn between(&self, start: usize, end: usize) -> Self {
        Cursor { bytes: &self.bytes[..end], at: start, origin: self.origin }
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    #[inline]
    pub fn left(&self) -> usize {
        self.bytes.len() - self.at
    }

    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        let message = format_args!("cannot read the bytecode at offset {}: {message}", self.at);
        Diagnostic::error(self.origin.cx, self.origin.location, message)
    }

    #[cold]
    fn too_short(&self, wanted: u64) -> Diagnostic {
        let left = self.left();
        self.error(format_args!(
            "it is cut short or damaged; {wanted} more bytes are needed here, but {left} are left"
        ))
    }

    /// Checks that all has been read.
    #[inline]
    pub fn finish(&self, what: &str) -> Result {
        match self.left() {
            0 => Ok(()),
            left => Err(self.error(format_args!("{left} bytes are left over after {what}"))),
        }
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8> {
        let Some(&byte) = self.bytes.get(self.at) else { return Err(self.too_short(1)) };
        self.at += 1;
        Ok(byte)
    }

    /// The next `length` bytes, as a part of their own.
    #[inline]
    pub fn take(&mut self, length: u64) -> Result<Self> {
        if length > self.left() as u64 {
            return Err(self.too_short(length));
        }
        let start = self.at;
        self.at += length as usize;
        Ok(self.between(start, self.at))
    }

    /// A number whose first byte ends in as many zero bits as more bytes follow.
    #[inline(always)]
    pub fn number(&mut self) -> Result<u64> {
        let (length, bytes) = match *self.rest() {
            [a, ..] if a & 1 != 0 => (1, [a, 0, 0, 0]),
            [a, b, ..] if a & 3 == 2 => (2, [a, b, 0, 0]),
            [a, b, c, ..] if a & 7 == 4 => (3, [a, b, c, 0]),
            _ => return self.long_number(),
        };
        self.at += length;
        Ok((u32::from_le_bytes(bytes) >> length).into())
    }

    #[inline(never)]
    fn long_number(&mut self) -> Result<u64> {
        let first = self.byte()?;
        let more = first.trailing_zeros();
        let rest = self.take(more.into())?.rest();
        let high = rest.iter().rfold(0, |all, &byte| all << 8 | u64::from(byte));
        Ok(if more == 8 { high } else { (high << 8 | u64::from(first)) >> (more + 1) })
    }

    #[inline]
    pub fn flagged(&mut self) -> Result<(u64, bool)> {
        self.number().map(|number| (number >> 1, number & 1 == 1))
    }

    /// The length of a list whose items take at least a byte each.
    #[inline]
    pub fn count(&mut self) -> Result<usize> {
        let count = self.number()?;
        self.check_count(count)
    }

    #[inline]
    pub fn check_count(&self, count: u64) -> Result<usize> {
        if count > self.left() as u64 { Err(self.too_short(count)) } else { Ok(count as usize) }
    }

    /// The item of `table` whose index comes next.
    #[inline]
    pub fn item<'t, T>(&mut self, table: &'t [T], noun: &str) -> Result<&'t T> {
        let index = self.number()?;
        self.item_at(table, index, noun)
    }

    #[inline]
    pub fn item_at<'t, T>(&self, table: &'t [T], index: u64, noun: &str) -> Result<&'t T> {
        let item = usize::try_from(index).ok().and_then(|index| table.get(index));
        item.ok_or_else(|| self.no_item(index, table.len(), noun))
    }

    #[cold]
    fn no_item(&self, index: u64, count: usize, noun: &str) -> Diagnostic {
        self.error(format_args!("it refers to {noun} {index}, but there are {count}"))
    }

    /// The bytes before the next zero, which is taken too.
    pub fn terminated(&mut self) -> Result<&'a [u8]> {
        let length = memchr::memchr(0, self.rest()).unwrap_or(self.left());
        Ok(&self.take(length as u64 + 1)?.rest()[..length])
    }

    pub fn align(&mut self, alignment: u64) -> Result {
        if !alignment.is_power_of_two() {
            return Err(self.error(format_args!("the alignment {alignment} is no power of two")));
        }
        while !(self.at as u64).is_multiple_of(alignment) {
            if self.byte()? != PADDING {
                return Err(self.error("the padding is damaged"));
            }
        }
        Ok(())
    }

    pub fn any_section(&mut self) -> Result<(u8, Self)> {
        let (first, length) = (self.byte()?, self.number()?);
        let id = first & !section::ALIGNED;
        self.item_at(&section::NAMES, id.into(), "the kind of section")?;
        if first != id {
            let alignment = self.number()?;
            self.align(alignment)?;
        }
        Ok((id, self.take(length)?))
    }

    pub fn section(&mut self, wanted: u8) -> Result<Self> {
        match self.any_section()? {
            (id, data) if id == wanted => Ok(data),
            (_, data) => {
                let name = section::NAMES[usize::from(wanted)];
                Err(data.error(format_args!("expected a section of {name}")))
            }
        }
    }
}
