//! What tools can learn of an op that `#[op]` defined.

use super::schema::OpSchema;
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
    /// The assembly format as its author wrote it, unless the op's syntax is generic or hand-written.
    pub fn format(&'static self) -> Option<&'static str> {
        Some(self.facet::<OpSchema>()?.format.as_ref()?.text)
    }

    /// What the field with this Rust name holds.
    pub fn field_role(&'static self, name: &str) -> Option<FieldRole> {
        let schema = self.facet::<OpSchema>()?;
        let roles = [
            (FieldRole::Operand, schema.operands.fields.iter().any(|field| field.name == name)),
            (FieldRole::Result, schema.results.fields.iter().any(|field| field.name == name)),
            (FieldRole::Attribute, schema.attrs.iter().any(|field| field.name == name)),
            (FieldRole::Region, schema.regions.iter().any(|field| field.name == name)),
            (FieldRole::Successor, schema.successors.iter().any(|field| field.name == name)),
        ];
        roles.into_iter().find_map(|(role, has_field)| has_field.then_some(role))
    }
}
