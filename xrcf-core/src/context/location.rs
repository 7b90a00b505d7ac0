//! Source locations. The usual kind, a position in a file, is packed into the handle.

use super::{Attribute, Context, Name};

/// Where an op or a block argument came from.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Location(u64);

/// A file that positions can refer to without hashing its name again.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct FileId(u32);

/// A line and a column in a file, both counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct FilePosition {
    /// The file.
    pub file: FileId,
    /// The line.
    pub line: u32,
    /// The column, in bytes.
    pub column: u32,
}

/// A location that does not fit in its handle.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct LocationData {
    attribute: Option<Attribute>,
    position: Option<FilePosition>,
}

// A handle is 0 for unknown, `PACKED | file | line | column`, or 1 + the index of its data.
const PACKED: u64 = 1 << 63;
const COLUMN_BITS: u32 = 20;
const LINE_BITS: u32 = 27;
const FILE_BITS: u32 = 16;

impl Context {
    /// The file of this name.
    pub fn file(&self, name: impl AsRef<[u8]>) -> FileId {
        self.file_named(self.name(name))
    }

    pub(crate) fn file_named(&self, name: Name) -> FileId {
        FileId(self.0.files.intern(name))
    }
}

impl FileId {
    /// The file's name.
    pub fn name(self, cx: &Context) -> Name {
        *cx.0.files.get(self.0)
    }
}

impl Location {
    /// `loc(unknown)`.
    pub const UNKNOWN: Location = Location(0);

    /// A position in a file.
    #[inline]
    pub fn at(cx: &Context, file: FileId, line: u32, column: u32) -> Location {
        if file.0 >> FILE_BITS | line >> LINE_BITS | column >> COLUMN_BITS != 0 {
            let position = Some(FilePosition { file, line, column });
            return Self::interned(cx, LocationData { attribute: None, position });
        }
        Self::packed(file, line, column)
    }

    /// A position that is known to fit in the handle.
    #[inline]
    pub(crate) fn packed(file: FileId, line: u32, column: u32) -> Location {
        let line = u64::from(file.0) << LINE_BITS | u64::from(line);
        Location(PACKED | line << COLUMN_BITS | u64::from(column))
    }

    /// What tells it from others, unless it is a packed position.
    #[inline]
    pub(crate) fn number(self) -> Option<u32> {
        self.0.try_into().ok()
    }

    /// The location with this [`number`](Self::number).
    #[inline]
    pub(crate) fn numbered(number: u32) -> Location {
        Location(number.into())
    }

    /// A location of another kind, described by `attribute`. Messages point at `position`.
    pub(crate) fn described_by(
        cx: &Context,
        attribute: Attribute,
        position: Option<FilePosition>,
    ) -> Location {
        Self::interned(cx, LocationData { attribute: Some(attribute), position })
    }

    fn interned(cx: &Context, data: LocationData) -> Location {
        Location(u64::from(cx.0.locations.intern(data)) + 1)
    }

    #[inline]
    fn data(self, cx: &Context) -> Option<&LocationData> {
        (1..PACKED).contains(&self.0).then(|| cx.0.locations.get(self.0 as u32 - 1))
    }

    /// Whether this is `loc(unknown)`.
    pub fn is_unknown(self) -> bool {
        self == Self::UNKNOWN
    }

    /// The position that a message about this location points at: the location itself, or the
    /// first position inside it.
    #[inline]
    pub fn position(self, cx: &Context) -> Option<FilePosition> {
        self.packed_position().or_else(|| self.data(cx)?.position)
    }

    #[inline]
    pub(crate) fn packed_position(self) -> Option<FilePosition> {
        if self.0 & PACKED == 0 {
            return None;
        }
        let bits = |shift: u32, count: u32| (self.0 >> shift) as u32 & ((1 << count) - 1);
        Some(FilePosition {
            file: FileId(bits(COLUMN_BITS + LINE_BITS, FILE_BITS)),
            line: bits(COLUMN_BITS, LINE_BITS),
            column: bits(0, COLUMN_BITS),
        })
    }

    /// The attribute that describes this location, unless it is unknown or a plain position.
    #[inline]
    pub(crate) fn attribute(self, cx: &Context) -> Option<Attribute> {
        self.data(cx)?.attribute
    }
}
