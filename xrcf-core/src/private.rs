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
    AnyType, AttrArgument, AttrConstraint, Constraint, Description, Infer, InferList, Native,
    TypeConstraint, Variables,
};
pub use crate::context::extension::Extension;
pub use crate::context::op_info::Presence;
pub use crate::context::{
    AttrDef, AttrSlot, Attribute, Context, DefInfo, Dialect, DialectInfo, Location, OpFlags,
    OpInfo, TokenKind, Tokens, Type, TypeDef,
};
pub use crate::define::access::*;
pub use crate::define::builder::*;
pub use crate::define::fields::{
    VERIFY_FIELDS, VERIFY_FIELDS_AND_PARENT, VERIFY_FIELDS_AND_REGIONS,
};
pub use crate::define::format::*;
pub use crate::define::hooks::{Absent, NAME_AFTER_FIELDS, NameResults, Probe, name_fields};
pub use crate::define::inference::{ResultInference, VERIFY_INFERRED};
pub use crate::define::interface::*;
pub use crate::define::kinds::{DenseArray, Unit};
pub use crate::define::printable::can_print;
pub use crate::define::schema::*;
pub use crate::define::sizes::IMPLY_SIZES;
pub use crate::define::stock::name_after_attr;
pub use crate::define::{
    AttrDict, AttrKind, BindsType, Create, Directive, IntoAttr, IntoOptionalAttr, OpDef, PropDict,
};
pub use crate::diagnostic::Result;
pub use crate::interfaces::effects::declared_effects;
pub use crate::interfaces::{BranchOp, Effect, EffectKind, MemoryEffects, Terminator};
pub use crate::ir::{Block, Builder, Ir, Op, Region, Value};
pub use crate::params::support::*;
pub use crate::parse::{Argument, Parser, ValueUse};
pub use crate::print::{NameHints, Printer};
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
    const OPS: &'static [&'static OpInfo];
}

#[diagnostic::do_not_recommend]
impl<O: OpDef> OpList for O {
    const OPS: &'static [&'static OpInfo] = &[O::INFO];
}

/// Stands in for the table of an op whose definition has a mistake, so the build fails only once.
pub static STUB: OpInfo = OpInfo::__new("", crate::builtin::Builtin::info, "", &[], None, &[]);

/// The bytes of `dialect.name`, and how many of the `N` they are. The room is not exact, since a
/// length that depends on the dialect would be one more constant to compile for each op.
pub const fn dotted<const N: usize>(dialect: &str, name: &str) -> ([u8; N], usize) {
    let (mut bytes, length) = ([b'.'; N], dialect.len() + 1 + name.len());
    assert!(length <= N, "the name of a dialect has at most 63 characters");
    let (before, after) = bytes.split_at_mut(length).0.split_at_mut(dialect.len());
    before.copy_from_slice(dialect.as_bytes());
    after.split_at_mut(1).1.copy_from_slice(name.as_bytes());
    (bytes, length)
}

/// What [`dotted`] made, as text.
pub const fn text<const N: usize>((bytes, length): &([u8; N], usize)) -> &str {
    match str::from_utf8(bytes.split_at(*length).0) {
        Ok(text) => text,
        Err(_) => panic!("xrcf bug: an op's name is not UTF-8"),
    }
}

/// Moves the extensions that are present to the front, in their order, and counts them.
pub const fn present_first<const N: usize>(all: [Extension; N]) -> ([Extension; N], usize) {
    let (mut kept, mut count, mut index) = ([Extension::NONE; N], 0, 0);
    while index < N {
        if all[index].is_present() {
            kept[count] = all[index];
            count += 1;
        }
        index += 1;
    }
    (kept, count)
}

/// The extensions that [`present_first`] has counted. The others would lengthen every search.
pub const fn present<const N: usize>((all, count): &([Extension; N], usize)) -> &[Extension] {
    all.split_at(*count).0
}
