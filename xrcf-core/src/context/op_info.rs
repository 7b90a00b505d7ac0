//! The table of an op: what the IR needs to know, and extensions for everything else.

use std::fmt;

use super::extension::impl_has_extensions;
use super::{Attribute, Context, DialectInfo, Extension};

/// The traits that the core asks about for every op. They follow from `impls(...)`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct OpFlags(u32);

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident = $bit:literal, $question:ident;)*) => {
        impl OpFlags {$(
            $(#[$doc])*
            pub const $name: OpFlags = OpFlags(1 << $bit);

            $(#[$doc])*
            #[inline]
            pub const fn $question(self) -> bool {
                self.0 & Self::$name.0 != 0
            }
        )*}
    };
}

flags! {
    /// The op ends a block.
    TERMINATOR = 0, is_terminator;
    /// The op's regions use no value from outside.
    ISOLATED_FROM_ABOVE = 1, is_isolated_from_above;
    /// In the op's regions, a use may come before its definition.
    GRAPH_REGIONS = 2, has_graph_regions;
    /// The op's blocks need no terminator.
    NO_TERMINATOR = 3, needs_no_terminator;
    /// The op defines the symbol in its `sym_name`, if it has one.
    SYMBOL = 4, is_symbol;
    /// The op's region is a scope for symbols.
    SYMBOL_TABLE = 5, is_symbol_table;
    /// The op neither reads nor changes any state.
    NO_EFFECTS = 6, has_no_effects;
    /// The op can run where the program would not have run it.
    SPECULATABLE = 7, is_speculatable;
    /// The op has just the effects of the ops in its regions, besides any that it declares.
    RECURSIVE_EFFECTS = 8, has_recursive_effects;
    /// The op can be speculated if the ops in its regions can.
    RECURSIVELY_SPECULATABLE = 9, is_recursively_speculatable;
    /// The order of the op's operands does not matter.
    COMMUTATIVE = 10, is_commutative;
    /// The op has no operands and folds to a constant.
    CONSTANT = 11, is_constant;
    /// The op hands its operands to whatever entered its region.
    RETURN_LIKE = 12, is_return_like;
}

impl OpFlags {
    /// No flag.
    pub const NONE: OpFlags = OpFlags(0);
    /// The op has no effects and can be speculated.
    pub const PURE: OpFlags = Self::NO_EFFECTS.with(Self::SPECULATABLE);

    /// Marks the fold that `#[op]` gives a constant op whose attribute is in the first slot.
    pub(crate) const FOLDS_TO_SLOT: OpFlags = OpFlags(1 << 30);
    /// Marks a fold that the op's author wrote. Neither mark is among the flags of the op.
    pub(crate) const OWN_FOLD: OpFlags = OpFlags(1 << 31);

    /// The flags of both.
    #[must_use]
    pub const fn with(self, other: OpFlags) -> OpFlags {
        OpFlags(self.0 | other.0)
    }

    /// Whether the op has no effects and can be speculated.
    #[inline]
    pub const fn is_pure(self) -> bool {
        self.has_no_effects() && self.is_speculatable()
    }
}

/// What an empty slot means.
#[derive(Clone, Copy, Debug)]
pub enum Presence {
    /// The op is invalid.
    Required,
    /// The op lacks the attribute.
    Optional,
    /// The op has this value, and the generic form shows it. The slot never stores the value
    /// itself, so that equal ops have equal slots.
    Default(fn(&Context) -> Attribute),
    /// The op lacks the attribute, and behaves as if it had this value.
    OptionalDefault(fn(&Context) -> Attribute),
}

/// Describes the slot of one inherent attribute.
#[derive(Clone, Copy, Debug)]
pub struct AttrSlot {
    name: &'static str,
    presence: Presence,
    accepts: fn(&Context, Attribute) -> bool,
}

impl AttrSlot {
    #[doc(hidden)]
    pub const fn __new(
        name: &'static str,
        presence: Presence,
        accepts: fn(&Context, Attribute) -> bool,
    ) -> Self {
        Self { name, presence, accepts }
    }

    pub(crate) const fn position(name: &str, slots: &[AttrSlot]) -> Option<usize> {
        let mut index = 0;
        while index < slots.len() {
            if super::tokens::same(slots[index].name.as_bytes(), name.as_bytes()) {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// The attribute's name in the text.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What an empty slot means.
    #[inline]
    pub(crate) fn presence(&self) -> Presence {
        self.presence
    }

    /// Whether an op is invalid while the slot is empty.
    pub fn is_required(&self) -> bool {
        matches!(self.presence, Presence::Required)
    }

    /// The value that an op behaves as if it had while the slot is empty.
    pub fn default_value(&self, cx: &Context) -> Option<Attribute> {
        match self.presence {
            Presence::Default(default) | Presence::OptionalDefault(default) => Some(default(cx)),
            Presence::Required | Presence::Optional => None,
        }
    }

    /// Whether `attr` is of the kind that the slot holds. The verifier checks the rest.
    pub fn accepts(&self, cx: &Context, attr: Attribute) -> bool {
        (self.accepts)(cx, attr)
    }

    /// What the slot stores for `attr`: nothing, if that is its implicit default.
    #[inline]
    pub fn to_stored(&self, cx: &Context, attr: Option<Attribute>) -> Option<Attribute> {
        match self.presence {
            Presence::Default(default) => attr.filter(|attr| *attr != default(cx)),
            _ => attr,
        }
    }

    /// The attribute that an op has when its slot holds `stored`.
    #[inline]
    pub(crate) fn attr_for(&self, cx: &Context, stored: Option<Attribute>) -> Option<Attribute> {
        match (stored, self.presence) {
            (None, Presence::Default(default)) => Some(default(cx)),
            _ => stored,
        }
    }
}

/// Describes a kind of op.
pub struct OpInfo {
    name: &'static str,
    dialect: Option<fn() -> &'static DialectInfo>,
    doc: &'static str,
    flags: OpFlags,
    attrs: &'static [AttrSlot],
    default_dialect: Option<&'static str>,
    extensions: &'static [Extension],
    /// The slot of `sym_name`, if it is a symbol and has one.
    symbol_slot: Option<usize>,
    /// Whether it is a constant whose value is what its first slot stores.
    pub(crate) folds_to_slot: bool,
}
impl_has_extensions!(OpInfo);

static UNREGISTERED: OpInfo = OpInfo {
    name: "<unregistered>",
    dialect: None,
    doc: "",
    flags: OpFlags::NONE,
    attrs: &[AttrSlot::__new("", Presence::Optional, |_, _| true); 2],
    default_dialect: None,
    extensions: &[],
    symbol_slot: None,
    folds_to_slot: false,
};

impl OpInfo {
    #[doc(hidden)]
    pub const fn __new(
        name: &'static str,
        dialect: fn() -> &'static DialectInfo,
        doc: &'static str,
        attrs: &'static [AttrSlot],
        default_dialect: Option<&'static str>,
        extensions: &'static [Extension],
    ) -> Self {
        let (mut flags, mut index) = (OpFlags::NONE, 0);
        while index < extensions.len() {
            flags = flags.with(extensions[index].flags);
            index += 1;
        }
        let symbol_slot =
            if flags.is_symbol() { AttrSlot::position("sym_name", attrs) } else { None };
        let marks = flags.0 & (OpFlags::FOLDS_TO_SLOT.0 | OpFlags::OWN_FOLD.0);
        let (flags, folds_to_slot) = (OpFlags(flags.0 ^ marks), marks == OpFlags::FOLDS_TO_SLOT.0);
        let dialect = Some(dialect);
        Self {
            name,
            dialect,
            doc,
            flags,
            attrs,
            default_dialect,
            extensions,
            symbol_slot,
            folds_to_slot,
        }
    }

    /// The slot of `sym_name`, if it is a symbol and has one.
    #[inline]
    pub(crate) fn symbol_slot(&self) -> Option<usize> {
        self.symbol_slot
    }

    /// The table that all ops of unknown dialects share. Its two slots hold the op's name, as a
    /// string, and its properties.
    #[inline]
    pub fn unregistered() -> &'static OpInfo {
        &UNREGISTERED
    }

    /// Whether this is any table but [`OpInfo::unregistered`].
    #[inline]
    pub fn is_registered(&self) -> bool {
        self.dialect.is_some()
    }

    /// The full name, such as `arith.addi`.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The op's dialect, unless it is unregistered.
    #[inline]
    pub fn dialect(&self) -> Option<&'static DialectInfo> {
        self.dialect.map(|dialect| dialect())
    }

    /// The documentation, as Markdown.
    pub fn doc(&self) -> &'static str {
        self.doc
    }

    /// The traits that the core asks about for every op.
    #[inline]
    pub const fn flags(&self) -> OpFlags {
        self.flags
    }

    /// The slots of the inherent attributes, sorted by name.
    #[inline]
    pub const fn attrs(&self) -> &'static [AttrSlot] {
        self.attrs
    }

    /// The slot of the inherent attribute with this name.
    #[inline]
    pub fn attr_slot(&self, name: impl AsRef<[u8]>) -> Option<usize> {
        self.dialect?;
        let name = name.as_ref();
        self.attrs.iter().position(|slot| super::same_bytes(slot.name.as_bytes(), name))
    }

    /// As [`attr_slot`](Self::attr_slot), but knows the names that MLIR once had for segment sizes.
    #[inline]
    pub(crate) fn slot_spelt(&self, name: &[u8]) -> Option<usize> {
        self.attr_slot(name).or_else(|| match name {
            b"operand_segment_sizes" => self.attr_slot("operandSegmentSizes"),
            b"result_segment_sizes" => self.attr_slot("resultSegmentSizes"),
            _ => None,
        })
    }

    /// The dialect whose ops may leave out their prefix directly inside this op.
    #[inline]
    pub fn default_dialect(&self) -> Option<&'static str> {
        self.default_dialect
    }
}

impl fmt::Debug for OpInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
