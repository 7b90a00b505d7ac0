//! Type handles. Scalar types are encoded in the handle, so they need no context.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::num::NonZeroU32;

use super::store::Stored;
use super::{Child, Children, Context, DefInfo};
use crate::num::FloatFormat;

/// The type of a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(NonZeroU32);

/// The data of one kind of type. Implement it with `#[derive(TypeDef)]`.
pub trait TypeDef: Children + Clone + Hash + Eq + Debug + Send + Sync + 'static {
    /// What the text after the mnemonic can start with, and what would continue it.
    #[doc(hidden)]
    const STRIPPED: [super::Tokens; 2] = [super::Tokens::NONE; 2];

    /// The table that describes this kind of type.
    fn info() -> &'static DefInfo;

    /// The type with this data.
    fn intern(self, cx: &Context) -> Type {
        Type::of_data(cx, self)
    }
}

/// Whether an integer type says how its bits are read.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub enum Signedness {
    /// `i32`: each op decides.
    #[default]
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

/// What [`Type::as_integer`] tells of a type such as `i32` or `ui8`. It is no [`TypeDef`]; as a
/// constraint, write [`AnyInteger`](crate::constraints::AnyInteger).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct IntegerType {
    /// The number of bits.
    pub width: u32,
    /// How the bits are read.
    pub signedness: Signedness,
}

impl IntegerType {
    /// The widest integer type.
    pub const MAX_WIDTH: u32 = PAYLOAD;
}

// A handle is `INTERNED | index`, or a tag above 24 bits of width or float format.
const INTERNED: u32 = 1 << 31;
const PAYLOAD: u32 = (1 << 24) - 1;
const SIGNLESS: u32 = 1 << 24;
const SIGNED: u32 = 2 << 24;
const UNSIGNED: u32 = 3 << 24;
const FLOAT: u32 = 4 << 24;
const INDEX: u32 = 5 << 24;
const NONE: u32 = 6 << 24;

pub(crate) static INTEGER_INFO: DefInfo =
    DefInfo::__new("builtin", "integer", "An integer of any width.", &[]);
pub(crate) static FLOAT_INFO: DefInfo =
    DefInfo::__new("builtin", "float", "A floating-point number.", &[]);
static INDEX_INFO: DefInfo = DefInfo::__new("builtin", "index", "A size or a position.", &[]);
static NONE_INFO: DefInfo = DefInfo::__new("builtin", "none", "The type without a value.", &[]);

impl Type {
    pub(crate) fn of_data<T: TypeDef>(cx: &Context, data: T) -> Type {
        Type::from_bits(INTERNED | cx.0.types.intern(cx, T::info(), data))
    }

    /// As [`of_data`](Self::of_data), but copies `data` if it is new.
    pub(crate) fn of_copy<T: TypeDef>(cx: &Context, data: &T) -> Type {
        Type::from_bits(INTERNED | cx.0.types.intern_copy(cx, T::info(), data))
    }

    /// `i1`.
    pub const I1: Type = Type::int(1);
    /// `i8`.
    pub const I8: Type = Type::int(8);
    /// `i16`.
    pub const I16: Type = Type::int(16);
    /// `i32`.
    pub const I32: Type = Type::int(32);
    /// `i64`.
    pub const I64: Type = Type::int(64);
    /// `index`.
    pub const INDEX: Type = Type::from_bits(INDEX);
    /// `none`.
    pub const NONE: Type = Type::from_bits(NONE);
    /// `f16`.
    pub const F16: Type = Type::float(FloatFormat::F16);
    /// `bf16`.
    pub const BF16: Type = Type::float(FloatFormat::BF16);
    /// `f32`.
    pub const F32: Type = Type::float(FloatFormat::F32);
    /// `f64`.
    pub const F64: Type = Type::float(FloatFormat::F64);

    #[inline]
    const fn from_bits(bits: u32) -> Type {
        Type(NonZeroU32::new(bits).expect("xrcf bug: every type has a tag"))
    }

    /// The signless integer type of `width` bits.
    ///
    /// # Panics
    /// If `width` is above [`IntegerType::MAX_WIDTH`].
    #[inline]
    pub const fn int(width: u32) -> Type {
        Type::integer(width, Signedness::Signless)
    }

    /// An integer type.
    ///
    /// # Panics
    /// If `width` is above [`IntegerType::MAX_WIDTH`].
    #[inline]
    pub const fn integer(width: u32, signedness: Signedness) -> Type {
        assert!(width <= IntegerType::MAX_WIDTH, "misused API: the integer type is too wide");
        Type::from_bits(match signedness {
            Signedness::Signless => SIGNLESS | width,
            Signedness::Signed => SIGNED | width,
            Signedness::Unsigned => UNSIGNED | width,
        })
    }

    /// A floating-point type.
    #[inline]
    pub const fn float(format: FloatFormat) -> Type {
        Type::from_bits(FLOAT | format as u32)
    }

    /// The handle as a number, which is never 0.
    #[inline]
    pub(crate) fn bits(self) -> u32 {
        self.0.get()
    }

    #[inline]
    const fn tag(self) -> u32 {
        self.0.get() & !PAYLOAD
    }

    /// The [class](Self::class) of all types that are no scalars.
    pub(crate) const INTERNED_CLASS: u8 = 1 << 7;

    /// What its handle alone tells of it, as one bit: its kind of scalar, and an integer's signedness.
    #[inline]
    pub(crate) fn class(self) -> u8 {
        1 << (self.0.get() >> 24).min(7)
    }

    /// The width and signedness, if this is an integer type. `index` is not one.
    #[inline]
    pub const fn as_integer(self) -> Option<IntegerType> {
        let signedness = match self.tag() {
            SIGNLESS => Signedness::Signless,
            SIGNED => Signedness::Signed,
            UNSIGNED => Signedness::Unsigned,
            _ => return None,
        };
        Some(IntegerType { width: self.0.get() & PAYLOAD, signedness })
    }

    /// The format, if this is a floating-point type.
    #[inline]
    pub const fn as_float(self) -> Option<FloatFormat> {
        match self.tag() {
            FLOAT => Some(FloatFormat::ALL[(self.0.get() & PAYLOAD) as usize]),
            _ => None,
        }
    }

    /// Whether this is `index`.
    #[inline]
    pub const fn is_index(self) -> bool {
        self.0.get() == INDEX
    }

    /// Whether this is a signless integer type.
    #[inline]
    pub const fn is_signless_integer(self) -> bool {
        self.tag() == SIGNLESS
    }

    /// Unless the type is a scalar, a small number that is unique in the context, for dense
    /// caches. It varies from run to run.
    #[inline]
    pub(crate) fn index(self) -> Option<u32> {
        (self.0.get() & INTERNED != 0).then_some(self.0.get() & !INTERNED)
    }

    #[inline]
    pub(crate) fn stored(self, cx: &Context) -> Option<Stored<'_>> {
        self.index().map(|index| cx.0.types.get(index))
    }

    /// The type's data, if it is a `T`.
    #[inline]
    pub fn get<T: TypeDef>(self, cx: &Context) -> Option<&T> {
        self.stored(cx)?.get(T::info())
    }

    /// Whether the type is a `T`.
    #[inline]
    pub fn is<T: TypeDef>(self, cx: &Context) -> bool {
        self.stored(cx).is_some_and(|stored| stored.info() == T::info())
    }

    /// The table that describes this kind of type.
    #[inline]
    pub fn info(self, cx: &Context) -> &'static DefInfo {
        match (self.stored(cx), self.tag()) {
            (Some(stored), _) => stored.info(),
            (None, FLOAT) => &FLOAT_INFO,
            (None, INDEX) => &INDEX_INFO,
            (None, NONE) => &NONE_INFO,
            (None, _) => &INTEGER_INFO,
        }
    }

    /// How deeply types and attributes nest in this one; 1 if it holds none.
    pub fn depth(self, cx: &Context) -> u32 {
        self.stored(cx).map_or(1, |stored| stored.depth())
    }

    /// The number of parts and bytes of data, counting a shared part each time that it occurs.
    pub(crate) fn size(self, cx: &Context) -> u64 {
        self.stored(cx).map_or(1, |stored| stored.size())
    }

    /// Makes [`depth`](Self::depth) and the parser's limits count a body that this type got after it
    /// was interned. Call it once, when the body is set.
    pub fn count_body(self, cx: &Context, body: &impl super::Children) {
        if let Some(stored) = self.stored(cx) {
            stored.count_body(cx, body);
        }
    }

    /// Calls `visit` on each handle directly inside this type.
    pub fn visit_children(self, cx: &Context, mut visit: impl FnMut(Child)) {
        if let Some(stored) = self.stored(cx) {
            stored.children().visit_children(&mut visit);
        }
    }

    /// The type with each handle directly inside it replaced.
    #[must_use]
    pub fn map_children(self, cx: &Context, mut map: impl FnMut(Child) -> Child) -> Type {
        self.index().map_or(self, |index| {
            Type::from_bits(INTERNED | cx.0.types.map_children(cx, index, &mut map))
        })
    }
}

impl Context {
    /// Every type that has been interned, in no fixed order.
    pub(crate) fn types(&self) -> impl Iterator<Item = Type> {
        self.0.types.numbers(|_| true).map(|index| Type::from_bits(INTERNED | index))
    }
}

impl Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let payload = self.0.get() & PAYLOAD;
        match (self.as_float(), self.tag()) {
            (Some(format), _) => f.write_str(format.name()),
            (_, SIGNLESS) => write!(f, "i{payload}"),
            (_, SIGNED) => write!(f, "si{payload}"),
            (_, UNSIGNED) => write!(f, "ui{payload}"),
            (_, INDEX) => f.write_str("index"),
            (_, NONE) => f.write_str("none"),
            _ => write!(f, "Type({})", self.0.get() & !INTERNED),
        }
    }
}
