//! What tools can learn of an op that `#[op]` defined.

use super::schema::{Arity, OpSchema, TypeRule, ValueField, ValueFields};
use crate::context::OpInfo;

/// What a field of an op holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldRole {
    /// Operands.
    Operand,
    /// Results.
    Result,
    /// An attribute.
    Attribute,
    /// Regions.
    Region,
    /// Successors.
    Successor,
}

impl OpInfo {
    /// Whether its operands and results are lists from which any may go, as those of a call and of
    /// a return usually are.
    pub(crate) fn takes_any_values(&self) -> bool {
        let is_free = |field: &ValueField| {
            field.arity == Arity::Variadic && matches!(field.rule, TypeRule::Each(..))
        };
        self.extension::<OpSchema>().is_some_and(|schema| {
            let is_list =
                |side: &ValueFields| side.fields.iter().all(is_free) && side.has_free_sizes();
            is_list(&schema.operands) && is_list(&schema.results)
        })
    }

    /// The assembly format as its author wrote it, unless the op's syntax is generic or hand-written.
    pub fn format(&'static self) -> Option<&'static str> {
        Some(self.extension::<OpSchema>()?.format.as_ref()?.text)
    }

    /// The Rust names of the fields that hold this kind of thing, in order.
    pub fn fields(&'static self, role: FieldRole) -> impl Iterator<Item = &'static str> {
        let schema = self.extension::<OpSchema>();
        (0..).map_while(move |index: usize| match role {
            FieldRole::Operand => Some(schema?.operands.fields.get(index)?.name),
            FieldRole::Result => Some(schema?.results.fields.get(index)?.name),
            FieldRole::Attribute => Some(schema?.attrs.get(index)?.name),
            FieldRole::Region => Some(schema?.regions.get(index)?.name),
            FieldRole::Successor => Some(schema?.successors.get(index)?.name),
        })
    }

    /// What the field with this Rust name holds.
    pub fn field_role(&'static self, name: &str) -> Option<FieldRole> {
        use FieldRole::*;
        let roles = [Operand, Result, Attribute, Region, Successor];
        roles.into_iter().find(|&role| self.fields(role).any(|field| field == name))
    }
}
