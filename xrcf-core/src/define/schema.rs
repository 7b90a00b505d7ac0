//! The table that `#[op]` makes of an op's fields. Only emitted code builds one.
#![allow(missing_docs)]

use std::ops::Range;

use super::AttrKind;
use super::format::Format;
use crate::attrs::DenseArrayAttr;
use crate::constraints::{AttrConstraint, Description, InferList, TypeConstraint, Variables};
use crate::context::{AttrSlot, Attribute, Context, DefInfo, OpInfo, Presence, Type};
use crate::diagnostic::Result;
use crate::parse::Parser;
use crate::print::Printer;

pub type InferType = fn(&Context, &Variables) -> Option<Type>;
type BoundType = fn(&Context, Attribute) -> Option<Type>;

pub struct OpSchema {
    pub operands: ValueFields,
    pub results: ValueFields,
    /// One for each slot.
    pub attrs: &'static [AttrField],
    pub regions: &'static [RegionField],
    pub successors: &'static [SuccessorField],
    pub variables: &'static [Variable],
    /// The ops that this one can be directly inside; any, if there are none.
    pub parents: &'static [fn() -> &'static OpInfo],
    pub format: Option<Format>,
    /// The fields that have a doc comment, and its text.
    pub field_docs: &'static [(&'static str, &'static str)],
    /// The names of the op's traits and interfaces.
    pub traits: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Side {
    Operands,
    Results,
}

/// The operand fields, or the result fields.
pub struct ValueFields {
    pub(crate) fields: &'static [ValueField],
    /// The slot that holds the size of each field. Without one, those that vary are equally long.
    pub(crate) sizes: Option<u8>,
    /// How many fields hold other than exactly one value.
    pub(crate) varying: usize,
}

pub struct ValueField {
    pub name: &'static str,
    pub arity: Arity,
    pub rule: TypeRule,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arity {
    One,
    Optional,
    Variadic,
    /// A list of lists, whose sizes are in this slot.
    Nested(u8),
}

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
    pub(crate) accepts: fn(&Context, Type, &Variables) -> bool,
    pub(crate) describe: fn() -> Description,
    pub(crate) kind: Option<fn() -> &'static DefInfo>,
    /// What a type of that kind starts with when it has no prefix.
    pub(crate) stripped: &'static crate::context::Tokens,
}

pub struct ListRule {
    pub(crate) infer: fn(&Context, &Variables) -> Option<Vec<Type>>,
    pub(crate) describe: fn() -> Description,
}

pub struct Variable {
    pub name: &'static str,
    pub bounds: &'static [TypeCheck],
    pub default: Option<InferType>,
}

pub struct AttrField {
    /// The name in Rust; empty for the sizes of other fields.
    pub(crate) name: &'static str,
    pub(crate) kind: AttrCheck,
    pub(crate) constraints: &'static [AttrCheck],
    pub(crate) binds: Option<(u8, BoundType)>,
    pub(crate) parse: fn(&mut Parser<'_>) -> Result<Attribute>,
    pub(crate) print: fn(&mut Printer<'_>, Attribute),
    pub(crate) first: &'static crate::context::Tokens,
}

pub struct AttrCheck {
    pub(crate) accepts: fn(&Context, Attribute, &Variables) -> bool,
    pub(crate) describe: fn() -> Description,
}

pub struct RegionField {
    pub name: &'static str,
    pub is_variadic: bool,
    /// The least and the most blocks.
    pub blocks: (usize, usize),
    pub arguments: Option<ListRule>,
    /// The op that ends each block, and that the custom form leaves out when it is bare.
    pub terminator: Option<fn() -> &'static OpInfo>,
    /// The types of the operands of the terminators that leave the region.
    pub yields: Option<ListRule>,
}

pub struct SuccessorField {
    pub name: &'static str,
    pub is_variadic: bool,
    /// The operand field that holds the arguments.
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
        Self {
            accepts: C::accepts,
            describe: C::describe,
            kind: C::KIND,
            stripped: &C::STRIPPED[0],
        }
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

impl AttrCheck {
    pub const fn of<C: AttrConstraint>() -> Self {
        Self { accepts: C::accepts, describe: C::describe }
    }
}

impl Variable {
    pub(crate) fn describe(&self) -> Description {
        Description::AllOf(self.bounds.iter().map(|bound| (bound.describe)()).collect())
    }
}

impl AttrField {
    pub(crate) fn describe(&self) -> Description {
        let checks = std::iter::once(&self.kind).chain(self.constraints);
        Description::AllOf(checks.map(|check| (check.describe)()).collect())
    }

    pub const fn new(
        table: KindTable,
        name: &'static str,
        constraints: &'static [AttrCheck],
        binds: Option<(u8, BoundType)>,
    ) -> Self {
        let KindTable { kind, parse, print, first, .. } = table;
        Self { name, kind, constraints, binds, parse, print, first }
    }
}

/// An [`AttrKind`], as data.
pub struct KindTable {
    kind: AttrCheck,
    fits_slot: fn(&Context, Attribute) -> bool,
    parse: fn(&mut Parser<'_>) -> Result<Attribute>,
    print: fn(&mut Printer<'_>, Attribute),
    first: &'static crate::context::Tokens,
}

impl KindTable {
    pub(super) const fn of<X: AttrKind>() -> Self {
        Self {
            kind: AttrCheck { accepts: X::accepts, describe: X::describe },
            fits_slot: |cx, attr| X::accepts(cx, attr, &Variables::default()),
            parse: X::parse,
            print: X::print,
            first: &X::FIRST,
        }
    }
}

pub const fn slot(table: KindTable, name: &'static str, presence: Presence) -> AttrSlot {
    AttrSlot::__new(name, presence, table.fits_slot)
}

impl OpSchema {
    /// The schema of an op that `#[op]` defined.
    #[inline]
    pub(crate) fn of(info: &OpInfo) -> &'static OpSchema {
        info.facet().expect("misused API: the op is not of the kind that its handle says")
    }

    #[inline]
    pub(crate) fn values(&self, side: Side) -> &ValueFields {
        match side {
            Side::Operands => &self.operands,
            Side::Results => &self.results,
        }
    }

    /// The constraint that leaves `field` one kind of type, which is then written without its prefix.
    #[inline]
    pub(crate) fn kind_of(&self, field: &'static ValueField) -> Option<&'static TypeCheck> {
        let checks = match &field.rule {
            TypeRule::Each(check, _) => std::slice::from_ref(check),
            TypeRule::Variable(number) => self.variables[usize::from(*number)].bounds,
            TypeRule::ListVariable(_) | TypeRule::List(_) => &[],
        };
        checks.iter().find(|check| check.kind.is_some())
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
    pub(crate) fn bind_rest(
        &self,
        cx: &Context,
        slots: &[Option<Attribute>],
        variables: &mut Variables,
    ) {
        for (field, attr) in self.attrs.iter().zip(slots) {
            if let (Some((variable, bound_type)), Some(attr)) = (field.binds, attr)
                && let Some(ty) = bound_type(cx, *attr)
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

/// The sizes that a slot holds.
pub(crate) fn sizes_in(cx: &Context, attr: Option<Attribute>) -> impl Iterator<Item = i64> + Clone {
    attr.and_then(|attr| attr.get::<DenseArrayAttr>(cx)).into_iter().flat_map(DenseArrayAttr::i64s)
}

pub(crate) fn sizes_attr(
    cx: &Context,
    sizes: impl IntoIterator<Item = usize>,
) -> Option<Attribute> {
    Some(Attribute::i32_array(cx, sizes.into_iter().map(|size| size as i32)))
}

impl ValueFields {
    pub const fn new(fields: &'static [ValueField], sizes: Option<u8>) -> Self {
        let (mut varying, mut index) = (0, 0);
        while index < fields.len() {
            if !matches!(fields[index].arity, Arity::One) {
                varying += 1;
            }
            index += 1;
        }
        Self { fields, sizes, varying }
    }

    /// The least and the most values.
    pub(crate) const fn count(&self) -> (usize, usize) {
        let mut index = 0;
        while index < self.fields.len()
            && matches!(self.fields[index].arity, Arity::One | Arity::Optional)
        {
            index += 1;
        }
        let most = if index < self.fields.len() { usize::MAX } else { index };
        (self.fields.len() - self.varying, most)
    }

    /// Where a field is among `total` values, if the fields that vary are equally long.
    #[inline]
    pub(crate) fn even_range(&self, total: usize, field: usize) -> Range<usize> {
        if self.varying == 0 {
            return field..field + 1;
        }
        let share = total.saturating_sub(self.fields.len() - self.varying) / self.varying;
        let size = |field: &ValueField| if field.arity == Arity::One { 1 } else { share };
        let start = self.fields[..field].iter().map(size).sum();
        start..start + size(&self.fields[field])
    }

    /// Where a field is among the `total` values of a verified op.
    #[inline]
    pub(crate) fn range(
        &self,
        cx: &Context,
        slots: &[Option<Attribute>],
        total: usize,
        field: usize,
    ) -> Range<usize> {
        let Some(slot) = self.sizes else { return self.even_range(total, field) };
        let mut sizes = sizes_in(cx, slots[usize::from(slot)]).map(|size| size as usize);
        let start = sizes.by_ref().take(field).sum();
        start..start + sizes.next().unwrap_or(0)
    }

    /// Fills the slots that hold sizes, given the size of each field.
    #[inline]
    pub(crate) fn store_sizes(
        &self,
        cx: &Context,
        slots: &mut [Option<Attribute>],
        size: impl Fn(usize) -> usize,
    ) {
        if self.varying == 0 {
            return;
        }
        if let Some(slot) = self.sizes {
            slots[usize::from(slot)] = sizes_attr(cx, (0..self.fields.len()).map(size));
        }
        for field in self.fields {
            if let Arity::Nested(slot) = field.arity {
                let slot = &mut slots[usize::from(slot)];
                *slot = slot.or_else(|| sizes_attr(cx, []));
            }
        }
    }
}

impl ValueField {
    pub(crate) fn describe(&self) -> Description {
        match &self.rule {
            TypeRule::Variable(number) | TypeRule::ListVariable(number) => {
                Description::Variable((*number).into())
            }
            TypeRule::Each(check, _) => (check.describe)(),
            TypeRule::List(list) => (list.describe)(),
        }
    }

    /// Binds the field's variable to its types, unless it is bound already.
    #[inline]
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
        types.extend(std::iter::repeat_n(each, count));
        Some(())
    }
}
