//! The values of an op's type variables, and the constraints that stand for them.

use std::panic::AssertUnwindSafe;

use smallvec::SmallVec;

use super::{AttrArgument, Constraint, Description, Infer, InferList, stands_for};
use crate::context::{Attribute, Context, OpInfo, Type};

/// How many type variables an op can have.
pub(crate) const MAX_VARIABLES: usize = 8;

type Lists = SmallVec<[(u8, SmallVec<[Type; 4]>); 2]>;

/// What is known of one op while it is parsed, built or verified: the types that its variables
/// stand for, and its attributes. A variable's number is its place among the generic parameters.
#[derive(Debug, Default)]
pub struct Variables<'a> {
    types: [Option<Type>; MAX_VARIABLES],
    /// Few ops have any, and nothing is quicker to make and to drop than `None`.
    lists: Option<Box<Lists>>,
    slots: &'a [Option<Attribute>],
    /// What gives the defaults, for which the slots are empty.
    kind: AssertUnwindSafe<Option<(&'a Context, &'static OpInfo)>>,
}

impl<'a> Variables<'a> {
    /// No variable is bound. `slots` are the op's attributes, as [`Op::slots`](crate::Op::slots) has them.
    #[inline]
    pub fn new(slots: &'a [Option<Attribute>]) -> Self {
        Self { slots, ..Self::default() }
    }

    /// As [`new`](Self::new), for an op of the kind `info`, so that constraints also see its defaults.
    #[inline]
    pub fn of(cx: &'a Context, info: &'static OpInfo, slots: &'a [Option<Attribute>]) -> Self {
        Self { slots, kind: AssertUnwindSafe(Some((cx, info))), ..Self::default() }
    }

    #[inline]
    pub(crate) fn attribute(&self, slot: usize) -> Option<Attribute> {
        let default = || self.kind.0.and_then(|(cx, info)| info.attrs()[slot].default_value(cx));
        self.slots.get(slot)?.or_else(default)
    }

    #[inline]
    pub(crate) fn slots(&self) -> &'a [Option<Attribute>] {
        self.slots
    }

    /// The type that the variable stands for, if it is bound.
    #[inline]
    pub fn ty(&self, variable: u8) -> Option<Type> {
        self.types[usize::from(variable)]
    }

    /// Binds the variable unless it is bound, and returns what it stands for.
    #[inline]
    pub fn bind(&mut self, variable: u8, ty: Type) -> Type {
        *self.types[usize::from(variable)].get_or_insert(ty)
    }

    /// The types that the list variable stands for, if it is bound.
    pub fn list(&self, variable: u8) -> Option<&[Type]> {
        self.lists
            .as_ref()?
            .iter()
            .find(|(bound, _)| *bound == variable)
            .map(|(_, list)| list.as_slice())
    }

    /// Binds the list variable unless it is bound.
    pub fn bind_list(&mut self, variable: u8, types: impl IntoIterator<Item = Type>) {
        if self.list(variable).is_none() {
            self.lists.get_or_insert_default().push((variable, types.into_iter().collect()));
        }
    }
}

/// What `#[op]` puts in place of its `N`th generic parameter.
pub struct Var<const N: u8>;

stands_for!(TypeConstraint [const N: u8] Var<N> = Constraint::Variable(N));

impl<const N: u8> Infer for Var<N> {
    #[inline]
    fn infer(_: &Context, variables: &Variables) -> Option<Type> {
        variables.ty(N)
    }
}

/// What `#[op]` puts in place of a generic parameter that stands for a list of types.
pub struct ListVar<const N: u8>;

impl<const N: u8> InferList for ListVar<N> {
    fn infer_list(_: &Context, variables: &Variables, types: &mut Vec<Type>) -> Option<()> {
        types.extend(variables.list(N)?);
        Some(())
    }

    fn describe_list() -> Description {
        Description::Variable(N.into())
    }
}

/// What `#[op]` puts in place of the name of an attribute field.
pub struct SlotVar<const N: usize>;

impl<const N: usize> AttrArgument for SlotVar<N> {
    fn attribute(variables: &Variables) -> Option<Attribute> {
        variables.attribute(N)
    }

    fn describe() -> Description {
        Description::Slot(N)
    }
}
