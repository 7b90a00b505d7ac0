//! The printer's state, and the tokens that it writes.

use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;

use super::PrinterConfig;
use super::aliases::Aliases;
use super::cache::TextCache;
use super::entity::Entity;
use crate::attrs::Resource;
use crate::context::{Attribute, Context, Type};
use crate::num::{Float, Int, write_decimal, write_padded};
use crate::types::DYNAMIC;

/// Writes tokens, types and attributes. It adds no spaces of its own.
///
/// It also implements [`fmt::Write`], so `write!` works on it and never fails.
pub struct Printer<'a> {
    pub(super) cx: &'a Context,
    pub(super) config: PrinterConfig,
    pub(super) out: Vec<u8>,
    pub(super) aliases: Option<Arc<Aliases>>,
    /// While the aliases are being defined, how many of them have been.
    pub(super) defined_aliases: Option<usize>,
    pub(super) cache: TextCache,
    /// Whether an entity is being printed. Its parts are cached only if there are no aliases.
    pub(super) is_in_entity: bool,
    /// Whether there are no aliases, so that the parts of entities repeat too.
    pub(super) is_standalone: bool,
    /// The number of each `distinct` attribute that has been printed.
    pub(super) distinct: HashMap<Attribute, usize>,
    /// The resources that have been referred to, with repeats.
    pub(super) resources: Vec<Resource>,
    /// The recursive types whose bodies are being printed.
    pub(super) enclosing_types: Vec<Type>,
    /// Set by a body that cannot be read back without its dialect and mnemonic.
    pub(crate) needs_prefix: bool,
    /// Set by a body whose parser may take what follows it as more of it.
    pub(crate) is_open_ended: bool,
    /// While aliases are being looked for, entities are listed here instead of being printed.
    pub(super) mentions: Option<Vec<Entity>>,
    /// How many entities and regions are open.
    pub(super) depth: u32,
    /// Past this many bytes, `...` stands for what would have had an alias.
    pub(super) abridges_after: usize,
}

impl<'a> Printer<'a> {
    /// A printer with an empty buffer, which uses no aliases.
    pub fn new(cx: &'a Context, config: PrinterConfig) -> Self {
        Self {
            cx,
            config,
            out: Vec::new(),
            aliases: None,
            defined_aliases: None,
            cache: TextCache::default(),
            is_in_entity: false,
            is_standalone: false,
            distinct: HashMap::new(),
            resources: Vec::new(),
            enclosing_types: Vec::new(),
            needs_prefix: false,
            is_open_ended: false,
            mentions: None,
            depth: 0,
            abridges_after: usize::MAX,
        }
    }

    /// The context of what is being printed.
    #[inline]
    pub fn cx(&self) -> &'a Context {
        self.cx
    }

    /// What has been printed. Only the text of an unknown dialect can hold bytes that are not
    /// UTF-8; they become U+FFFD.
    pub fn into_string(self) -> String {
        String::from_utf8(self.out)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }

    /// Writes keywords, punctuation or spaces as they are.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Writes the first `length` bytes of `text`.
    #[inline(always)]
    pub(crate) fn padded_text<const N: usize>(&mut self, text: &[u8; N], length: usize) {
        write_padded(text, length, &mut self.out);
    }

    #[inline]
    pub(super) fn byte(&mut self, byte: u8) {
        self.out.push(byte);
    }

    /// Writes a number in decimal.
    #[inline]
    pub fn integer(&mut self, value: impl Into<i128>) {
        let value = value.into();
        match i64::try_from(value) {
            Ok(small) => self.int(&Int::new(64, small)),
            Err(_) => self.text(itoa::Buffer::new().format(value)),
        }
    }

    /// Writes a count or an index in decimal.
    #[inline]
    pub fn count(&mut self, value: usize) {
        write_decimal(value as u64, &mut self.out);
    }

    /// Writes the signed reading of an integer of any width.
    #[inline]
    pub fn int(&mut self, value: &Int) {
        value.write_signed(&mut self.out);
    }

    /// Writes the unsigned reading of an integer of any width.
    pub fn unsigned_int(&mut self, value: &Int) {
        value.write_unsigned(&mut self.out);
    }

    /// Writes `true` or `false`.
    pub fn boolean(&mut self, value: bool) {
        self.text(if value { "true" } else { "false" });
    }

    /// Writes a float so that it reads back to the same bits.
    pub fn float(&mut self, value: Float) {
        value.write(&mut self.out);
    }

    /// Writes a string in quotes, escaping every byte that is not printable ASCII.
    pub fn string(&mut self, text: impl AsRef<[u8]>) {
        self.quoted(text.as_ref());
    }

    fn quoted(&mut self, mut rest: &[u8]) {
        let needs_escape = |byte: &u8| matches!(byte, ..b' ' | b'"' | b'\\' | 0x7F..);
        self.byte(b'"');
        while let Some(index) = rest.iter().position(needs_escape) {
            self.out.extend_from_slice(&rest[..index]);
            self.byte(b'\\');
            match rest[index] {
                b'\\' => self.byte(b'\\'),
                other => self.hex(&[other]),
            }
            rest = &rest[index + 1..];
        }
        self.out.extend_from_slice(rest);
        self.byte(b'"');
    }

    pub(super) fn hex(&mut self, bytes: &[u8]) {
        // Without a table or a branch, the loop is vectorized.
        let (digit, start) =
            (|nibble: u8| nibble + b'0' + 7 * u8::from(nibble > 9), self.out.len());
        self.out.resize(start + 2 * bytes.len(), 0);
        for (pair, byte) in self.out[start..].as_chunks_mut().0.iter_mut().zip(bytes) {
            *pair = [digit(byte >> 4), digit(byte & 15)];
        }
    }

    /// Writes `text` bare if it is an identifier, and otherwise as a string.
    pub fn keyword_or_string(&mut self, text: impl AsRef<[u8]>) {
        let text = text.as_ref();
        if is_bare_identifier(text) {
            self.out.extend_from_slice(text);
        } else {
            self.quoted(text);
        }
    }

    /// Writes `@name`, in quotes if need be.
    pub fn symbol_name(&mut self, name: impl AsRef<[u8]>) {
        self.byte(b'@');
        self.keyword_or_string(name);
    }

    /// Writes a size, or `?` for [`DYNAMIC`].
    pub fn size(&mut self, size: i64) {
        if size == DYNAMIC { self.byte(b'?') } else { self.integer(size) }
    }

    /// Writes `2x?x4`, and with `trailing_x` an `x` after the last size too.
    pub fn dimensions(&mut self, sizes: &[i64], trailing_x: bool) {
        for (index, &size) in sizes.iter().enumerate() {
            self.size(size);
            if trailing_x || index + 1 < sizes.len() {
                self.byte(b'x');
            }
        }
    }

    /// Calls `print` on each item, with `, ` between them.
    #[inline]
    pub fn comma_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        separate(self, items, print, |printer| printer.text(", "));
    }
}

#[inline]
pub(super) fn separate<P, T>(
    printer: &mut P,
    items: impl IntoIterator<Item = T>,
    mut print: impl FnMut(&mut P, T),
    separator: impl Fn(&mut P),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            separator(printer);
        }
        print(printer, item);
    }
}

static IS_IN_IDENTIFIER: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
        byte += 1;
    }
    table
};

fn is_bare_identifier(text: &[u8]) -> bool {
    text.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_')
        && text.iter().all(|&byte| IS_IN_IDENTIFIER[usize::from(byte)])
}

impl fmt::Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}

impl fmt::Debug for Printer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Printer").field("config", &self.config).finish_non_exhaustive()
    }
}
