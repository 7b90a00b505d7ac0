//! The table that `#[op]` makes of an op's fields. Only emitted code builds one.
#![allow(missing_docs)]

pub use xrcf_format::op::Side;

use super::AttrKind;
use super::format::Format;
use super::inference::ResultInference;
pub(crate) use super::sizes::{Size, sizes_attr, sizes_in};
use crate::constraints::{Constraint, Description, InferList, TypeConstraint, Variables};
use crate::context::{AttrSlot, Attribute, Context, DefInfo, OpInfo, Presence, Tokens, Type};
use crate::diagnostic::Result;
use crate::parse::Parser;
use crate::print::Printer;

pub type InferType = fn(&Context, &Variables) -> Option<Type>;
type BoundType = fn(&Context, Attribute) -> Option<Type>;

/// The fields of an op, and what they have to be.
pub struct OpSchema {
    #[doc(hidden)]
    pub operands: ValueFields,
    #[doc(hidden)]
    pub results: ValueFields,
    #[doc(hidden)]
    pub attrs: &'static [AttrField],
    #[doc(hidden)]
    pub regions: &'static [RegionField],
    #[doc(hidden)]
    pub successors: &'static [SuccessorField],
    #[doc(hidden)]
    pub variables: &'static [Variable],
    #[doc(hidden)]
    pub parents: &'static [Parent],
    #[doc(hidden)]
    pub inference: Option<&'static ResultInference>,
    #[doc(hidden)]
    pub format: Option<Format>,
    /// The fields that have a doc comment, and its text.
    #[doc(hidden)]
    pub field_docs: &'static [(&'static str, &'static str)],
    #[doc(hidden)]
    pub traits: &'static [&'static str],
}

/// What an op can be directly inside: one kind of op, or all that have an interface.
pub struct Parent(pub(crate) ParentRule);

pub(crate) enum ParentRule {
    Op(fn() -> &'static OpInfo),
    Interface(&'static str, fn(&'static OpInfo, &Context) -> bool),
}

pub const fn parent_op<O: super::OpDef>() -> Parent {
    Parent(ParentRule::Op(O::info))
}

pub const fn parent_interface<I: super::Interface + ?Sized>() -> Parent {
    Parent(ParentRule::Interface(I::NAME, OpInfo::implements::<I>))
}

/// The operand fields, or the result fields.
pub struct ValueFields {
    pub(crate) fields: &'static [ValueField],
    /// The slot that holds the size of each field. Without one, those that vary are equally long.
    pub(crate) sizes: Option<u8>,
    /// How many fields hold other than exactly one value.
    pub(crate) varying: usize,
    /// The most values that they can hold together.
    pub(super) most: usize,
    /// Whether a field is a list of lists.
    pub(crate) has_nested: bool,
}

/// A field of operands or of results.
pub struct ValueField {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub arity: Arity,
    #[doc(hidden)]
    pub rule: TypeRule,
}

/// How many values a field holds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arity {
    /// Exactly one.
    One,
    /// One or none.
    Optional,
    /// Any number.
    Variadic,
    /// A list of lists, whose sizes are in this slot.
    Nested(u8),
}

// A plain tag is quicker to dispatch on than a niche.
#[repr(u8)]
pub enum TypeRule {
    /// Each type is this variable.
    Variable(u8),
    /// The types are this list variable.
    ListVariable(u8),
    /// Each type meets a constraint, which may be able to infer it.
    Each(TypeCheck, Option<InferType>),
    /// The types are a list that follows from the variables.
    List(ListRule),
}

pub struct TypeCheck {
    pub(crate) constraint: Constraint,
    pub(crate) kind: Option<fn() -> &'static DefInfo>,
    /// What a type of that kind starts with when it has no prefix, and what would continue it.
    pub(crate) stripped: &'static [Tokens; 2],
}

pub struct ListRule {
    pub(crate) infer: fn(&Context, &Variables) -> Option<Vec<Type>>,
    pub(crate) describe: fn() -> Description,
}

/// A type variable: a generic parameter of the op's struct.
pub struct Variable {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub bounds: &'static [TypeCheck],
    #[doc(hidden)]
    pub default: Option<InferType>,
}

/// An attribute field.
pub struct AttrField {
    pub(crate) name: &'static str,
    pub(crate) kind: &'static KindTable,
    pub(crate) constraints: &'static [Constraint],
    pub(crate) binds: Option<(u8, BoundType)>,
    pub(crate) is_flag: bool,
}

/// A field of regions.
pub struct RegionField {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub is_variadic: bool,
    /// The least and the most blocks.
    #[doc(hidden)]
    pub blocks: (usize, usize),
    #[doc(hidden)]
    pub arguments: Option<ListRule>,
    #[doc(hidden)]
    pub terminator: Option<fn() -> &'static OpInfo>,
    #[doc(hidden)]
    pub yields: Option<ListRule>,
}

/// A field of successors.
pub struct SuccessorField {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub is_variadic: bool,
    #[doc(hidden)]
    pub args: Option<u8>,
}

impl RegionField {
    /// Whether `{}` in the custom form of `op` stands for one block, rather than for none.
    pub(crate) fn implies_block(&self, op: &OpInfo) -> bool {
        self.terminator.is_some() || self.blocks.0 > 0 && op.flags().needs_no_terminator()
    }
}

impl TypeCheck {
    pub const fn of<C: TypeConstraint>() -> Self {
        Self { constraint: C::CONSTRAINT, kind: C::KIND, stripped: &C::STRIPPED }
    }
}

pub fn infer_list<L: InferList>(cx: &Context, variables: &Variables) -> Option<Vec<Type>> {
    let mut types = Vec::new();
    L::infer_list(cx, variables, &mut types).map(|()| types)
}

impl ListRule {
    pub const fn of<L: InferList>() -> Self {
        Self { infer: infer_list::<L>, describe: L::describe_list }
    }
}

pub const fn attr_field(
    kind: &'static KindTable,
    name: &'static str,
    constraints: &'static [Constraint],
    binds: Option<(u8, BoundType)>,
) -> AttrField {
    AttrField { name, kind, constraints, binds, is_flag: false }
}

pub const fn flag_field(name: &'static str) -> AttrField {
    AttrField { is_flag: true, ..attr_field(super::kinds::Unit::TABLE, name, &[], None) }
}

/// An [`AttrKind`], as data.
pub struct KindTable {
    pub(crate) constraint: Constraint,
    pub(crate) fits_slot: fn(&Context, Attribute) -> bool,
    pub(crate) parse: fn(&mut Parser<'_>) -> Result<Attribute>,
    pub(crate) print: fn(&mut Printer<'_>, Attribute),
    pub(crate) first: Tokens,
    pub(crate) continues: Tokens,
    pub(crate) is_bare_string: bool,
}

impl KindTable {
    pub(super) const fn of<X: AttrKind>() -> Self {
        Self {
            constraint: X::CONSTRAINT,
            fits_slot: |cx, attr| X::accepts(cx, attr, &Variables::default()),
            parse: X::parse,
            print: X::print,
            first: X::FIRST,
            continues: X::CONTINUES,
            is_bare_string: X::IS_BARE_STRING,
        }
    }
}

pub const fn slot(table: &KindTable, name: &'static str, presence: Presence) -> AttrSlot {
    AttrSlot::__new(name, presence, table.fits_slot)
}

impl OpSchema {
    /// The schema of an op that `#[op]` defined.
    #[inline]
    pub(crate) fn of(info: &OpInfo) -> &'static OpSchema {
        info.extension().expect("misused API: the op is not of the kind that its handle says")
    }

    #[inline]
    pub(crate) const fn values(&self, side: Side) -> &ValueFields {
        match side {
            Side::Operands => &self.operands,
            Side::Results => &self.results,
        }
    }

    /// The constraint that leaves `field` one kind of type, which is then written without its prefix.
    #[inline]
    pub(crate) const fn kind_of(&self, field: &'static ValueField) -> Option<&'static TypeCheck> {
        let mut checks = match &field.rule {
            TypeRule::Each(check, _) => std::slice::from_ref(check),
            TypeRule::Variable(number) => self.variables[*number as usize].bounds,
            TypeRule::ListVariable(_) | TypeRule::List(_) => &[],
        };
        while let [check, rest @ ..] = checks {
            if check.kind.is_some() {
                return Some(check);
            }
            checks = rest;
        }
        None
    }

    /// A description with the op's own names for its variables and attributes.
    pub(crate) fn in_words(&self, description: &Description) -> String {
        description.render(&|reference| match *reference {
            Description::Variable(number) => format!("`{}`", self.variables[number].name),
            Description::Slot(slot) => format!("`{}`", self.attrs[slot].name),
            _ => String::new(),
        })
    }

    /// The least and the most regions.
    pub(crate) const fn region_count(&self) -> (usize, usize) {
        match self.regions {
            [fixed @ .., last] if last.is_variadic => (fixed.len(), usize::MAX),
            all => (all.len(), all.len()),
        }
    }

    /// The least and the most successors.
    pub(crate) const fn successor_count(&self) -> (usize, usize) {
        match self.successors {
            [fixed @ .., last] if last.is_variadic => (fixed.len(), usize::MAX),
            all => (all.len(), all.len()),
        }
    }

    /// The field that the op's region at `index` belongs to.
    pub(crate) fn region_at(&self, index: usize) -> Option<&'static RegionField> {
        self.regions.get(index).or(self.regions.last().filter(|last| last.is_variadic))
    }

    /// Binds the variables that attributes give, and those with a default that are still unbound.
    #[inline]
    pub(crate) fn bind_rest(&self, cx: &Context, variables: &mut Variables) {
        for (slot, field) in self.attrs.iter().enumerate() {
            if let Some((variable, bound_type)) = field.binds
                && let Some(attr) = variables.attribute(slot)
                && let Some(ty) = bound_type(cx, attr)
            {
                variables.bind(variable, ty);
            }
        }
        for (variable, number) in self.variables.iter().zip(0..) {
            if let Some(ty) = variable.default.and_then(|default| default(cx, variables)) {
                variables.bind(number, ty);
            }
        }
    }
}

impl ValueField {
    /// Binds the field's variable to its types, unless it is bound already.
    #[inline(always)]
    pub(crate) fn bind(&self, mut types: impl Iterator<Item = Type>, variables: &mut Variables) {
        match self.rule {
            TypeRule::Variable(variable) => {
                if let Some(ty) = types.next() {
                    variables.bind(variable, ty);
                }
            }
            TypeRule::ListVariable(variable) => variables.bind_list(variable, types),
            _ => {}
        }
    }

    /// Appends the types of the field, which has `count` values unless its rule says how many.
    #[inline]
    pub(crate) fn infer(
        &self,
        cx: &Context,
        variables: &Variables,
        count: usize,
        types: &mut impl Extend<Type>,
    ) -> Option<()> {
        let each = match &self.rule {
            TypeRule::ListVariable(variable) => {
                types.extend(variables.list(*variable).unwrap_or_default().iter().copied());
                return Some(());
            }
            TypeRule::List(list) => {
                return (list.infer)(cx, variables).map(|list| types.extend(list));
            }
            _ if count == 0 => return Some(()),
            TypeRule::Variable(variable) => variables.ty(*variable)?,
            TypeRule::Each(_, infer) => (*infer)?(cx, variables)?,
        };
        (0..count).for_each(|_| types.extend([each]));
        Some(())
    }
}
