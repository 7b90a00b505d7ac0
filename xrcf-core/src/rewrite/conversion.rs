//! Dialect conversion: what to convert, and how. The work is done in [`super::legalize`].

use std::fmt;
use std::sync::Arc;

use super::legalize::Legalizer;
use super::pattern::PatternIndex;
use super::target::{Legality, Target};
use super::types::{signatures, unconvertible};
use super::{Outcome, Pattern, PatternRoot, PatternSet, Rewriter, TypeConverter};
use crate::context::{Attribute, Dialect, OpInfo};
use crate::define::OpDef;
use crate::diagnostic::{Diagnostics, Result};
use crate::ir::{Ir, Op};

/// Rewrites the ops that are not legal into ones that are, in one sweep and without rolling back.
///
/// Ops are taken in the order of the text, a function's header before any body. **A pattern sees its
/// op with the types of its operands and results already converted**, so it needs no adaptor, and is
/// often just a change of kind in place. The ops that it creates are converted in turn. When a branch
/// has been converted, so are the arguments of its successors.
///
/// Where converted and unconverted ops meet, a `builtin.unrealized_conversion_cast` keeps the IR
/// well typed. Casts that are no longer needed at the end are removed.
///
/// ```
/// # use xrcf_core::{Parsed, parse_source, prelude::*};
/// #[dialect(name = "toy", ops(SizeOp, ReadOp))]
/// struct Toy;
///
/// #[op(dialect(Toy), name = "size", format = "attr-dict")]
/// struct SizeOp { size: OpResult<Index> }
///
/// #[op(dialect(Toy), name = "read", format = "$port attr-dict `:` type($value)")]
/// struct ReadOp { port: Attr<String>, value: OpResult }
///
/// let mut conversion = Conversion::new();
/// conversion.types().rule(|_, _, ty| ty.is_index().then_some(Type::I64));
/// conversion.illegal_op::<SizeOp>().add(|op: SizeOp, rewriter| {
///     let ty = op.size(rewriter).ty(rewriter);
///     let read = ReadOp::build().port("size").value(ty).insert(rewriter);
///     rewriter.replace_op_with(*op, *read);
/// });
///
/// let cx = Context::new(Registry::new().with::<Toy>());
/// let Parsed { mut ir, root, .. } = parse_source("%n = toy.size", &cx)?;
/// conversion.apply(&mut ir, root)?;
/// assert!(root.display(&ir).to_string().contains(r#"%0 = toy.read "size" : i64"#));
/// # Ok::<(), Diagnostics>(())
/// ```
#[derive(Clone, Default)]
pub struct Conversion {
    pub(super) target: Target,
    pub(super) types: TypeConverter,
    pub(super) patterns: PatternIndex,
}

impl Conversion {
    /// A conversion without patterns, which changes no type and lets every op stay.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that converts types with `types`.
    pub fn with_types(types: TypeConverter) -> Self {
        Conversion { types, ..Self::default() }
    }

    /// The type converter, to add rules to.
    pub fn types(&mut self) -> &mut TypeConverter {
        &mut self.types
    }

    /// Adds a pattern, as [`PatternSet::add`] does.
    pub fn add<T: PatternRoot, R: Outcome>(
        &mut self,
        rewrite: impl Fn(T, &mut Rewriter<'_>) -> R + Send + Sync + 'static,
    ) -> &mut Self {
        let mut set = PatternSet::new();
        set.add(rewrite);
        self.patterns(set)
    }

    /// Adds patterns.
    pub fn patterns(&mut self, patterns: impl IntoIterator<Item = Pattern>) -> &mut Self {
        self.patterns.extend(patterns.into_iter().collect());
        self
    }

    fn set(&mut self, kind: &'static OpInfo, legality: Legality) -> &mut Self {
        *self.target.ops.get_or_insert_with(kind, Legality::default) = legality;
        self
    }

    /// Leaves ops of kind `T` alone, whatever is said of their dialect.
    pub fn legal_op<T: OpDef>(&mut self) -> &mut Self {
        self.set(T::info(), Legality::Legal)
    }

    /// Makes it an error for an op of kind `T` to remain.
    pub fn illegal_op<T: OpDef>(&mut self) -> &mut Self {
        self.illegal_kind(T::info())
    }

    /// As [`illegal_op`](Self::illegal_op), for a kind that is chosen at run time.
    pub fn illegal_kind(&mut self, kind: &'static OpInfo) -> &mut Self {
        self.set(kind, Legality::Illegal)
    }

    /// Makes an op of kind `T` legal if `condition` holds, and illegal if not.
    pub fn legal_op_if<T: OpDef>(
        &mut self,
        condition: impl Fn(&Ir, T) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        let condition = move |ir: &Ir, op: Op| op.get(ir).is_some_and(|op| condition(ir, op));
        self.set(T::info(), Legality::LegalIf(Arc::new(condition)))
    }

    /// Leaves the ops of the dialect `D` alone.
    pub fn legal_dialect<D: Dialect>(&mut self) -> &mut Self {
        self.target.dialects.push((D::NAME, Legality::Legal));
        self
    }

    /// Makes it an error for an op of the dialect `D` to remain.
    pub fn illegal_dialect<D: Dialect>(&mut self) -> &mut Self {
        self.target.dialects.push((D::NAME, Legality::Illegal));
        self
    }

    /// Makes it an error for any op to remain that is not said to be legal. Otherwise such an op is
    /// converted if a pattern takes it, and stays if none does.
    pub fn full(&mut self) -> &mut Self {
        self.target.others = Legality::Illegal;
        self
    }

    /// Keeps ops of kind `T`, but converts their types: those of operands, results, block arguments,
    /// and any function type among their inherent attributes. That suits functions, calls, branches
    /// and loops, which do not care what they pass along.
    pub fn retype<T: OpDef>(&mut self) -> &mut Self {
        self.retype_kind(T::info())
    }

    /// Does [`retype`](Self::retype) for every op of the dialect `D`.
    pub fn retype_dialect<D: Dialect>(&mut self) -> &mut Self {
        D::info().ops().fold(self, Self::retype_kind)
    }

    fn retype_kind(&mut self, kind: &'static OpInfo) -> &mut Self {
        let pattern = Pattern::new("retype", retype).only_for(kind).with_benefit(i32::MIN);
        self.set(kind, Legality::LegalIfTypesAre).patterns([pattern])
    }

    /// Converts all that `root` holds. The error names each op that is left illegal; the IR is then
    /// converted in part.
    pub fn apply(&self, ir: &mut Ir, root: Op) -> Result<(), Diagnostics> {
        Legalizer::new(self).run(ir, root)
    }
}

impl fmt::Debug for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Conversion").field("types", &self.types).finish_non_exhaustive()
    }
}

fn retype(op: Op, rewriter: &mut Rewriter<'_>) -> Result {
    let splits = rewriter.type_converter().splits_any();
    if splits {
        super::splitting::check_fields(op, rewriter)?;
    }
    let signature = splits.then(|| super::splitting::signature_of(rewriter, op));
    let convert = |(slot, ty)| match rewriter.type_converter().convert_signature(rewriter, ty) {
        Some(converted) => Ok((slot, Attribute::of_type(rewriter, converted))),
        None => Err(unconvertible(rewriter, rewriter.location(), ty)),
    };
    let converted = signatures(rewriter, op).map(convert).collect::<Result<Vec<_>>>()?;
    for index in 0..op.regions(rewriter).len() {
        rewriter.convert_region_arguments(op.region(rewriter, index))?;
    }
    for (slot, signature) in converted {
        op.set_slot(rewriter, slot, Some(signature));
    }
    if let Some(signature) = signature {
        super::splitting::split_op(op, rewriter, signature);
    }
    Ok(())
}
