//! Which ops a conversion may leave behind.

use std::sync::Arc;

use super::TypeConverter;
use crate::context::OpInfo;
use crate::ir::{InfoMap, Ir, Op};

pub(super) type Condition = dyn Fn(&Ir, Op) -> bool + Send + Sync;

#[derive(Clone, Default)]
pub(super) enum Legality {
    /// Patterns are tried on it, but it may stay.
    #[default]
    Unknown,
    Legal,
    Illegal,
    LegalIf(Arc<Condition>),
    LegalIfTypesAre,
}

impl Legality {
    /// Whether `op` is legal; `None` if nothing was said of it.
    #[inline]
    pub fn judge(&self, ir: &Ir, op: Op, types: &TypeConverter) -> Option<bool> {
        match self {
            Legality::Unknown => None,
            Legality::Legal => Some(true),
            Legality::Illegal => Some(false),
            Legality::LegalIf(condition) => Some(condition(ir, op)),
            Legality::LegalIfTypesAre => Some(types.is_legal_op(ir, op)),
        }
    }
}

/// What is said of an op goes before what is said of its dialect, and that before `others`.
#[derive(Clone, Default)]
pub(super) struct Target {
    pub ops: InfoMap<Legality>,
    pub dialects: Vec<(&'static str, Legality)>,
    pub others: Legality,
}

impl Target {
    pub fn legality(&self, info: &'static OpInfo) -> &Legality {
        let of_dialect = || {
            let name = info.dialect()?.name();
            self.dialects
                .iter()
                .rfind(|(dialect, _)| *dialect == name)
                .map(|(_, legality)| legality)
        };
        self.ops.get(info).or_else(of_dialect).unwrap_or(&self.others)
    }
}
