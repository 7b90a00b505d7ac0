//! The dialect around the random op, with types, attributes and directives of many syntaxes.

use std::cell::Cell;

use xrcf_core::__private::{AttrField, AttrKind, AttrSlot, BindsType, OpInfo, Presence, Var, slot};
use xrcf_core::context::{Dialect, DialectInfo};
use xrcf_core::parse::parse_attribute;
use xrcf_core::prelude::*;

use super::table::leak;

#[dialect(name = "p", ops(EndOp), types(Boxed, Bracketed, Wrapper), attrs(Flags, Pair, Level, Any))]
pub struct P;

thread_local! {
    static CURRENT: Cell<Option<&'static DialectInfo>> = const { Cell::new(None) };
}

/// The dialect of the random op that was made last.
pub struct R;

impl R {
    pub fn set_op(op: &'static OpInfo) {
        let info = DialectInfo::__new(Self::NAME, "", leak([leak([op])]), &[], &[], |_| {}, &[]);
        CURRENT.set(Some(Box::leak(Box::new(info))));
    }
}

impl Dialect for R {
    const NAME: &'static str = "r";

    fn info() -> &'static DialectInfo {
        CURRENT.get().unwrap()
    }
}

#[op(dialect(P), name = "end", format = "attr-dict", impls(Terminator))]
pub struct EndOp {}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(P), name = "box")]
pub struct Boxed(#[param(default)] u32);

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(P), name = "list", format = "`[` $0 `]` (`*` $1^)?")]
pub struct Bracketed(u32, Option<u32>);

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(P), name = "wrap", format = "$0")]
pub struct Wrapper(Type);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
enum Mode {
    Alpha,
    #[keyword("two words")]
    Quoted,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(dialect(P), name = "flags", format = "$value", flags(none = 0, beta = 1, more = 2))]
#[def(separator = ", ")]
struct Flags(u32);

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(P), name = "pair")]
struct Pair(Option<i32>, Option<String>);

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(P), name = "level", format = "$0 (`+` $1^)?")]
struct Level(i32, Option<u32>);

#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(P), name = "any", format = "$0")]
struct Any(Attribute);

/// A kind of attribute field, as data.
pub struct Kind {
    pub name: &'static str,
    /// Values in the generic form. The first serves as the default. `$T` is the variable's type.
    pub samples: &'static [&'static str],
    pub binds: bool,
    pub field: fn(&'static str) -> AttrField,
    pub slot: fn(&'static str, Presence) -> AttrSlot,
    pub default: fn(&Context) -> Attribute,
}

impl std::fmt::Debug for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

macro_rules! kind {
    ($kind:ty: $($samples:literal),+) => {
        kind!($kind, None, false: $($samples),+)
    };
    ($kind:ty, $binding:expr, $binds:literal: $first:literal $(, $samples:literal)*) => {
        Kind {
            name: stringify!($kind),
            samples: &[$first $(, $samples)*],
            binds: $binds,
            field: |name| xrcf_core::__private::attr_field(<$kind as AttrKind>::TABLE, name, &[], $binding),
            slot: |name, presence| slot(<$kind as AttrKind>::TABLE, name, presence),
            default: |cx| parse_attribute($first, cx).unwrap(),
        }
    };
}

pub static UNIT: Kind = kind!(xrcf_core::__private::Unit: "unit");
pub static SIZES: Kind = kind!(DenseArray<i32>: "array<i32>");
/// The kind that the custom directives write.
pub static NUMBER: Kind = kind!(i32: "7 : i32", "0 : i32", "-1 : i32");

pub static KINDS: &[Kind] = &[
    kind!(u8: "1 : ui8", "255 : ui8", "0 : ui8"),
    kind!(bool: "true", "false"),
    kind!(f32: "1.5 : f32", "-0.0 : f32", "0x7FC00000 : f32"),
    kind!(String: "\"a\"", "\"\""),
    kind!(SymbolName: "\"f\"", "\"a b\""),
    kind!(FlatSymbol: "@f", "@\"a b\""),
    kind!(Symbol: "@f", "@f::@g"),
    kind!(Visibility: "\"private\"", "\"nested\""),
    kind!(Type: "i32", "!p.box", "() -> i32"),
    kind!(Vec<i64>: "[]", "[1, 2]"),
    kind!(DenseArray<i64>: "array<i64: 1>", "array<i64>"),
    kind!(Dictionary: "{a}", "{}"),
    kind!(xrcf_core::attrs::AffineMapAttr: "affine_map<() -> ()>", "affine_map<(d0) -> (d0)>"),
    kind!(xrcf_core::attrs::DenseElementsAttr: "dense<1> : vector<2xi8>", "dense<[1, 2]> : tensor<2xi8>"),
    kind!(Mode: "0", "1", "2"),
    kind!(Flags: "#p<flags none>", "#p<flags beta>", "#p<flags beta, more>"),
    kind!(Pair: "#p.pair<1>", "#p.pair", "#p.pair<-1, \"a\">"),
    kind!(Level: "#p<level 1>", "#p<level -1 + 2>"),
    kind!(Any: "#p<any 1>", "#p<any #p.pair>"),
    kind!(Attribute: "unit", "1", "\"a\"", "@f", "!p.box", "#p.pair", "#u.a", "[]", "{}", "loc(\"a\")", "true"),
    kind!(TypeValue<Var<0>>, Some((0, <TypeValue<Var<0>>>::bound_type)), true: "$T"),
    kind!(Typed<Var<0>>, Some((0, <Typed<Var<0>>>::bound_type)), true: "\"a\" : $T"),
];

/// `+ 7`, for a required attribute.
pub struct Plus;

impl Directive for Plus {
    const FIRST: Tokens = Tokens::kind(TokenKind::Plus);
}

/// `gamma 7` or nothing, for an optional one.
pub struct Maybe;

impl Directive for Maybe {
    const FIRST: Tokens = Tokens::words(&["gamma"]);
    const OPTIONAL: bool = true;
}
