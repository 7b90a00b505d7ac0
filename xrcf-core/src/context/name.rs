//! Interned strings.

use std::num::NonZeroU32;

use super::Context;

/// An interned string of bytes: a symbol, a dictionary key, a file name or a string attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Name(NonZeroU32);

pub(super) enum NameData {
    Text(Box<str>),
    /// Bytes that are not UTF-8, and their nearest text.
    Bytes(Box<(Box<[u8]>, Box<str>)>),
}

impl NameData {
    fn new(bytes: &[u8]) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) => Self::Text(text.into()),
            Err(_) => Self::Bytes(Box::new((bytes.into(), String::from_utf8_lossy(bytes).into()))),
        }
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(both) => &both.0,
        }
    }
}

impl PartialEq<[u8]> for NameData {
    #[inline]
    fn eq(&self, bytes: &[u8]) -> bool {
        super::same_bytes(self.bytes(), bytes)
    }
}

impl Name {
    fn from_index(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// The exact bytes.
    #[inline]
    pub fn as_bytes(self, cx: &Context) -> &[u8] {
        cx.0.names.get(self.0.get() - 1).bytes()
    }

    /// The text, with U+FFFD for bytes that are not UTF-8.
    #[inline]
    pub fn as_str(self, cx: &Context) -> &str {
        match cx.0.names.get(self.0.get() - 1) {
            NameData::Text(text) => text,
            NameData::Bytes(both) => &both.1,
        }
    }
}

impl Context {
    /// Interns a string.
    pub fn name(&self, text: impl AsRef<[u8]>) -> Name {
        self.intern_name(text.as_ref())
    }

    /// The name with this text, if it has been interned.
    pub fn find_name(&self, text: impl AsRef<[u8]>) -> Option<Name> {
        self.0.names.find(text.as_ref()).ok().map(Name::from_index)
    }

    fn intern_name(&self, bytes: &[u8]) -> Name {
        let names = &self.0.names;
        let insert = |vacancy| names.insert(vacancy, NameData::new(bytes));
        Name::from_index(names.find(bytes).unwrap_or_else(insert))
    }
}
