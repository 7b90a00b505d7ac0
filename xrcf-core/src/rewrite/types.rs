//! Converting types.

use std::fmt;
use std::sync::Arc;

use crate::context::{Context, Location, Type, TypeDef};
use crate::diagnostic::Diagnostic;
use crate::ir::{Builder, Ir, Op, Value};
use crate::types::FunctionType;

type Rule = dyn Fn(&TypeConverter, &Context, Type) -> Option<Type> + Send + Sync;
type Split = dyn Fn(&TypeConverter, &Context, Type) -> Option<Vec<Type>> + Send + Sync;
type Cast = dyn Fn(&mut Builder<'_>, Value, Type) -> Option<Value> + Send + Sync;

/// Says which type stands for each type after a [conversion](super::Conversion).
#[derive(Clone, Default)]
pub struct TypeConverter {
    rules: Vec<Arc<Rule>>,
    splits: Vec<Arc<Split>>,
    casts: Vec<Arc<Cast>>,
    is_strict: bool,
}

impl TypeConverter {
    /// A converter that keeps each type that no rule takes.
    pub fn new() -> Self {
        Self::default()
    }

    /// A converter that cannot convert a type that no rule takes.
    pub fn strict() -> Self {
        TypeConverter { is_strict: true, ..Self::default() }
    }

    /// Adds a rule, which is asked before the earlier ones and gives `None` for the types that it
    /// does not take. It gets the whole converter, for the types inside a type.
    pub fn rule(
        &mut self,
        rule: impl Fn(&TypeConverter, &Context, Type) -> Option<Type> + Send + Sync + 'static,
    ) -> &mut Self {
        self.rules.push(Arc::new(rule));
        self
    }

    /// Adds a rule that turns one type into several or none, such as a tensor into a pointer and its
    /// sizes. It is asked before all that [`rule`](Self::rule) adds.
    ///
    /// A pattern still sees one operand of the old type; [`Rewriter::parts_of`] gives what stands for
    /// it, and [`Rewriter::replace_op_by_parts`] takes the same for results.
    ///
    /// [`Rewriter::parts_of`]: super::Rewriter::parts_of
    /// [`Rewriter::replace_op_by_parts`]: super::Rewriter::replace_op_by_parts
    pub fn split(
        &mut self,
        rule: impl Fn(&TypeConverter, &Context, Type) -> Option<Vec<Type>> + Send + Sync + 'static,
    ) -> &mut Self {
        self.splits.push(Arc::new(rule));
        self
    }

    /// The types that `ty` is [split](Self::split) into, if it is.
    #[inline]
    pub fn parts(&self, cx: &Context, ty: Type) -> Option<Vec<Type>> {
        self.splits.iter().rev().find_map(|rule| rule(self, cx, ty))
    }

    /// Adds a way to turn a value into one of another type, where converted and unconverted ops
    /// meet. Seams that none can bridge keep a `builtin.unrealized_conversion_cast`.
    pub fn cast_with(
        &mut self,
        cast: impl Fn(&mut Builder<'_>, Value, Type) -> Option<Value> + Send + Sync + 'static,
    ) -> &mut Self {
        self.casts.push(Arc::new(cast));
        self
    }

    /// The type that stands for `ty`. One that is split stands for itself.
    pub fn convert(&self, cx: &Context, ty: Type) -> Option<Type> {
        if self.parts(cx, ty).is_some() {
            return Some(ty);
        }
        let by_rule = self.rules.iter().rev().find_map(|rule| rule(self, cx, ty));
        by_rule.or((!self.is_strict).then_some(ty))
    }

    /// The types that stand for `types`, with the parts of those that are split.
    pub fn convert_all(&self, cx: &Context, types: &[Type]) -> Option<Vec<Type>> {
        let mut all = Vec::new();
        for &ty in types {
            match self.parts(cx, ty) {
                Some(parts) => all.extend(parts),
                None => all.push(self.convert(cx, ty)?),
            }
        }
        Some(all)
    }

    /// The function type with each input and result of the function type `ty` converted.
    pub fn convert_signature(&self, cx: &Context, ty: Type) -> Option<Type> {
        let FunctionType { inputs, results } = ty.get(cx)?;
        let (inputs, results) = (self.convert_all(cx, inputs)?, self.convert_all(cx, results)?);
        Some(FunctionType { inputs, results }.intern(cx))
    }

    /// Whether `ty` stands for itself.
    pub fn is_legal(&self, cx: &Context, ty: Type) -> bool {
        self.convert(cx, ty) == Some(ty) && self.parts(cx, ty).is_none()
    }

    /// Whether the types of the operands, results, entry arguments and signature of `op` are legal.
    pub fn is_legal_op(&self, ir: &Ir, op: Op) -> bool {
        let entries = op.regions(ir).iter().filter_map(|region| region.entry(ir));
        let arguments = entries.flat_map(|entry| entry.argument_types(ir));
        op.operand_types(ir)
            .chain(op.result_types(ir))
            .chain(arguments)
            .all(|ty| self.is_legal(ir, ty))
            && signatures(ir, op).all(|(_, ty)| self.convert_signature(ir, ty) == Some(ty))
    }

    pub(super) fn changes_nothing(&self) -> bool {
        self.rules.is_empty() && !self.is_strict && !self.splits_any()
    }

    pub(super) fn splits_any(&self) -> bool {
        !self.splits.is_empty()
    }

    pub(super) fn cast(&self, builder: &mut Builder<'_>, value: Value, ty: Type) -> Option<Value> {
        self.casts.iter().rev().find_map(|cast| cast(builder, value, ty))
    }
}

impl fmt::Debug for TypeConverter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TypeConverter").field("rules", &self.rules.len()).finish_non_exhaustive()
    }
}

/// The slots of `op` that hold a function type, each with that type.
pub(super) fn signatures(ir: &Ir, op: Op) -> impl Iterator<Item = (usize, Type)> {
    let types = op
        .slots(ir)
        .iter()
        .enumerate()
        .filter_map(|(slot, attr)| Some((slot, (*attr)?.as_type(ir)?)));
    types.filter(|(_, ty)| ty.is::<FunctionType>(ir))
}

pub(super) fn unconvertible(cx: &Context, location: Location, ty: Type) -> Diagnostic {
    Diagnostic::error(cx, location, format!("the type '{}' cannot be converted", ty.display(cx)))
}
