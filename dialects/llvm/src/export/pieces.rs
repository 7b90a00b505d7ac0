//! The things that an [`Emitter`] can write.

use std::fmt;

use xrcf_core::prelude::*;

use super::nodes::Request;
use super::{Emitter, Temporary};

/// A part of LLVM IR text.
///
/// A `&str` is written as it is; a [`Value`], [`Type`] or integer as LLVM spells it; a tuple as
/// its items in order; `None` as nothing.
pub trait Piece {
    /// Appends it.
    fn write_to(self, out: &mut Emitter<'_>);
}

impl Piece for &str {
    #[inline(always)]
    fn write_to(self, out: &mut Emitter<'_>) {
        out.text.extend_from_slice(self.as_bytes());
    }
}

impl Piece for Value {
    #[inline]
    fn write_to(self, out: &mut Emitter<'_>) {
        out.write_value(self);
    }
}

impl Piece for Temporary {
    fn write_to(self, out: &mut Emitter<'_>) {
        out.write(("%v", self.0));
    }
}

impl<P: Piece> Piece for Option<P> {
    #[inline]
    fn write_to(self, out: &mut Emitter<'_>) {
        if let Some(piece) = self {
            piece.write_to(out);
        }
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        #[allow(clippy::unnecessary_fallible_conversions)]
        impl Piece for $integer {
            #[inline]
            fn write_to(self, out: &mut Emitter<'_>) {
                match i64::try_from(self) {
                    Ok(number) => Int::new(64, number).write_signed(&mut out.text),
                    Err(_) => _ = out.write(itoa::Buffer::new().format(self)),
                }
            }
        }
    )*};
}
integers!(i32 i64 u32 u64 usize);

macro_rules! tuples {
    ($last:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: Piece, $($rest: Piece),+> Piece for ($first, $($rest),+) {
            #[inline(always)]
            #[allow(non_snake_case)]
            fn write_to(self, out: &mut Emitter<'_>) {
                let ($first, $($rest),+) = self;
                out.write($first)$(.write($rest))+;
            }
        }
        tuples!($($rest)+);
    };
}
tuples!(A B C D E F G H I J);

/// A value after its type: `i32 %v1`.
#[derive(Clone, Copy, Debug)]
pub struct WithType(pub Value);

impl Piece for WithType {
    fn write_to(self, out: &mut Emitter<'_>) {
        out.write((self.0.ty(out.ir), " ", self.0));
    }
}

/// Pieces with commas between them.
#[derive(Clone, Copy, Debug)]
pub struct List<I>(pub I);

impl<I: IntoIterator<Item: Piece>> Piece for List<I> {
    fn write_to(self, out: &mut Emitter<'_>) {
        for (index, item) in self.0.into_iter().enumerate() {
            out.write(((index > 0).then_some(", "), item));
        }
    }
}

/// The label of the successor at this index of the op: `label %bb1`. The values that the op passes
/// to it become inputs of its phis.
#[derive(Clone, Copy, Debug)]
pub struct Label(pub usize);

/// The node for an attribute of [`metadata`](crate::metadata), or for an array of them: `!7`.
#[derive(Clone, Copy, Debug)]
pub struct Metadata(pub Attribute);

impl Piece for Metadata {
    fn write_to(self, out: &mut Emitter<'_>) {
        out.request(Request::Node(self.0));
    }
}

/// Any bytes as a string: `"a\0A"`.
#[derive(Clone, Copy, Debug)]
pub struct Quoted<T>(pub T);

/// For each byte, how a string spells it, and in the last place how long that is.
const SPELLINGS: [[u8; 4]; 256] = {
    let (mut table, mut byte, digits) = ([[0; 4]; 256], 0, b"0123456789ABCDEF");
    while byte < 256 {
        table[byte] = match byte as u8 {
            plain @ b' '..=b'~' if plain != b'"' && plain != b'\\' => [plain, 0, 0, 1],
            _ => [b'\\', digits[byte >> 4], digits[byte & 15], 3],
        };
        byte += 1;
    }
    table
};

/// Appends `bytes` as they stand between quotes. It does not branch, since weights look random.
pub(super) fn escaped(bytes: &[u8], text: &mut Vec<u8>) {
    let (mut end, spellings) = (text.len(), &SPELLINGS);
    text.resize(end + 3 * bytes.len() + 1, 0);
    for &byte in bytes {
        let spelling = &spellings[usize::from(byte)];
        text[end..end + 4].copy_from_slice(spelling);
        end += usize::from(spelling[3]);
    }
    text.truncate(end);
}

impl Piece for Quoted<&[u8]> {
    fn write_to(self, out: &mut Emitter<'_>) {
        out.text.push(b'"');
        escaped(self.0, &mut out.text);
        out.text.push(b'"');
    }
}

impl Piece for Quoted<Name> {
    fn write_to(self, out: &mut Emitter<'_>) {
        Quoted(self.0.as_bytes(out.ir)).write_to(out);
    }
}

impl fmt::Display for Quoted<&[u8]> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        escaped(self.0, &mut text);
        write!(f, "\"{}\"", String::from_utf8_lossy(&text))
    }
}

/// A name after its sigil, in quotes if it needs them.
pub(super) struct Identifier<'a>(pub &'static str, pub &'a [u8]);

impl Piece for Identifier<'_> {
    fn write_to(self, out: &mut Emitter<'_>) {
        let Self(sigil, name) = self;
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_');
        out.write(sigil);
        match name {
            // LLVM numbers what has no name, and only one thing can have the empty one.
            [] if sigil != "$" => out.text.push(b'0'),
            [] => out.fail("has an empty name, which LLVM IR does not allow here"),
            [first, ..] if !first.is_ascii_digit() && name.iter().all(is_plain) => {
                out.text.extend_from_slice(name);
            }
            _ if name.contains(&0) => out.fail(format_args!(
                "uses the name {}, but a name in LLVM IR cannot hold a zero byte",
                Quoted(name)
            )),
            _ => Quoted(name).write_to(out),
        }
    }
}

/// A function or variable of the module: `@name`.
#[derive(Clone, Copy, Debug)]
pub struct Global<T>(pub T);

impl Piece for Global<&[u8]> {
    fn write_to(self, out: &mut Emitter<'_>) {
        Identifier("@", self.0).write_to(out);
    }
}

impl Piece for Global<Name> {
    fn write_to(self, out: &mut Emitter<'_>) {
        Global(self.0.as_bytes(out.ir)).write_to(out);
    }
}

/// Bytes that are LLVM IR text already.
pub(super) struct Raw<'a>(pub &'a [u8]);

impl Piece for Raw<'_> {
    fn write_to(self, out: &mut Emitter<'_>) {
        out.text.extend_from_slice(self.0);
    }
}

/// Whatever a closure writes.
pub(super) struct With<F: FnOnce(&mut Emitter<'_>)>(pub F);

impl<F: FnOnce(&mut Emitter<'_>)> Piece for With<F> {
    #[inline]
    fn write_to(self, out: &mut Emitter<'_>) {
        self.0(out);
    }
}

/// The keyword of an enum, without the underscore that keeps it from being one of C++.
pub(super) struct Keyword<E>(pub E);

impl<E: EnumAttr> Piece for Keyword<E> {
    fn write_to(self, out: &mut Emitter<'_>) {
        out.write(self.0.keyword().trim_start_matches('_'));
    }
}
