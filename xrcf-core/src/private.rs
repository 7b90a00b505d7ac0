//! What the macros' output names. None of it is part of the API.

pub use std::borrow::Borrow;
pub use std::convert::{AsRef, Into};
pub use std::iter::IntoIterator;
pub use std::marker::PhantomData;
pub use std::option::Option::{self, None, Some};
pub use std::result::Result::Ok;
pub use std::vec::Vec;

pub use crate::constraints::variables::{ListVar, SlotVar, Var};
pub use crate::constraints::{
    AnyType, AttrArgument, AttrConstraint, Description, Infer, InferList, TypeConstraint, Variables,
};
pub use crate::context::facet::Facet;
pub use crate::context::op_info::Presence;
pub use crate::context::{
    AttrDef, AttrSlot, Attribute, Context, DefInfo, Dialect, DialectInfo, Location, OpFlags,
    OpInfo, TokenKind, Tokens, Type, TypeDef,
};
pub use crate::define::access::*;
pub use crate::define::draft::*;
pub use crate::define::fields::{VERIFY_FIELDS, VERIFY_FIELDS_AND_REGIONS};
pub use crate::define::format::*;
pub use crate::define::hooks::{Absent, NAME_AFTER_FIELDS, Probe};
pub use crate::define::interface::*;
pub use crate::define::kinds::{DenseArray, Unit};
pub use crate::define::schema::*;
pub use crate::define::{
    AttrDict, AttrKind, BindsType, Directive, IntoAttr, IntoOptionalAttr, OpDef,
};
pub use crate::diagnostic::Result;
pub use crate::interfaces::effects::declared_effects;
pub use crate::interfaces::{BranchOp, Effect, EffectKind, MemoryEffects, Terminator};
pub use crate::ir::{Block, Builder, Ir, Op, Region, Value};
pub use crate::params::support::*;
pub use crate::parse::{Argument, Parser, ValueUse};
pub use crate::print::Printer;
pub use crate::rewrite::fold::fold_to_slot;
pub use crate::verify::hook::VerifyHook;

/// What the output of `rewrites!` names.
pub mod rules {
    pub use crate::rewrite::rule_support::*;
}

/// Says that the dialect `D` lists `Self`.
#[diagnostic::on_unimplemented(
    message = "the dialect `{D}` does not list `{Self}`",
    label = "not in the dialect",
    note = "add it to `ops(..)`, `types(..)` or `attrs(..)` in the `#[dialect]` of `{D}`"
)]
pub trait Listed<D> {}

/// Fails the build unless `D` lists `T`.
pub const fn assert_listed<T: Listed<D>, D>() {}

/// Whether `D` has this name.
pub const fn is_named<D: Dialect>(name: &str) -> bool {
    Tokens::words(&[D::NAME]).contains(TokenKind::Word, name.as_bytes())
}

/// An entry of `ops(..)`: one op, or a group.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op",
    note = "name a struct that is marked `#[op(...)]` or `#[op_group(...)]`"
)]
pub trait OpList {
    /// The tables of the ops.
    const OPS: &'static [fn() -> &'static OpInfo];
}

#[diagnostic::do_not_recommend]
impl<O: OpDef> OpList for O {
    const OPS: &'static [fn() -> &'static OpInfo] = &[O::info];
}

/// Stands in for the table of an op whose definition has a mistake, so the build fails only once.
pub static STUB: OpInfo = OpInfo::__new("", crate::builtin::Builtin::info, "", &[], None, &[]);

/// The bytes of `dialect.name`.
pub const fn dotted<const N: usize>(dialect: &str, name: &str) -> [u8; N] {
    let mut bytes = [b'.'; N];
    let (before, after) = bytes.split_at_mut(dialect.len());
    before.copy_from_slice(dialect.as_bytes());
    after.split_at_mut(1).1.copy_from_slice(name.as_bytes());
    bytes
}

/// Bytes that are known to be text.
pub const fn text(bytes: &[u8]) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => panic!("xrcf bug: an op's name is not UTF-8"),
    }
}

/// How many of `facets` are present.
pub const fn count_present(facets: &[Facet]) -> usize {
    match facets {
        [] => 0,
        [first, rest @ ..] => first.is_present() as usize + count_present(rest),
    }
}

/// The `N` facets that are present. The others would lengthen every search, and the loading of
/// the program.
pub const fn present<const N: usize>(mut facets: &[Facet]) -> [Facet; N] {
    let (mut kept, mut count) = ([Facet::NONE; N], 0);
    while let [first, rest @ ..] = facets {
        if first.is_present() {
            kept[count] = *first;
            count += 1;
        }
        facets = rest;
    }
    kept
}

/// The IR, for glue that reads nothing but the fields of the op that is being printed.
#[inline]
pub fn ir_for_fields<'a>(printer: &crate::print::OpPrinter<'a>) -> &'a crate::Ir {
    printer.ir_for_fields()
}
