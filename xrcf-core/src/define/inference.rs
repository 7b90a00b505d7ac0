//! Result types that a function of the op's author infers.

use super::OpDef;
use super::fields::verify_inputs;
use super::messages::{counted, quoted};
use super::schema::OpSchema;
use crate::context::{Context, Extension, Type};
use crate::diagnostic::Result;
use crate::ir::Segments;
use crate::ir::{Ir, Op};
use crate::verify::VerifyHook;

/// Gives the types of all results at once, for an op with `infer_results`. Its format and its
/// builder may then leave them out, and the verifier checks those that are given.
///
/// ```
/// use xrcf_core::{define::InferResults, prelude::*, types::TupleType};
///
/// # #[dialect(name = "toy", ops(UnpackOp))]
/// # struct Toy;
/// #[op(dialect(Toy), name = "unpack", format = "$tuple attr-dict `:` type($tuple)", infer_results)]
/// struct UnpackOp {
///     tuple: Operand<TupleType>,
///     members: Vec<OpResult>,
/// }
///
/// impl InferResults for UnpackOp {
///     fn infer_results(self, ir: &Ir) -> Result<Vec<Type>> {
///         Ok(self.tuple(ir).ty(ir).get::<TupleType>(ir).unwrap().elements.clone())
///     }
/// }
///
/// let text = "%pair = builtin.unrealized_conversion_cast to tuple<i1, f32>
///             %flag, %number = toy.unpack %pair : tuple<i1, f32>";
/// xrcf_core::parse_source(text, &Context::new(Registry::new().with::<Toy>()))?;
/// # Ok::<(), Diagnostics>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has `infer_results`, but does not implement `InferResults`",
    note = "write `impl xrcf_core::define::InferResults for {Self}`"
)]
pub trait InferResults: OpDef {
    /// The types of the results.
    ///
    /// The operands and attributes meet their constraints, but nothing else has been verified, and
    /// the op may have no results yet. Under a builder, its regions are still empty.
    fn infer_results(self, ir: &Ir) -> Result<Vec<Type>>;

    /// Whether an op may have the `actual` types. By default they have to equal the `inferred` ones.
    fn accepts_results(_cx: &Context, inferred: &[Type], actual: &[Type]) -> bool {
        inferred == actual
    }

    /// Gives the op the results that are inferred now. An op whose types follow from its regions
    /// has no results when it is built: fill the regions, and then call this.
    fn update_results(self, ir: &mut Ir) -> Result {
        let types = inferred_types(ir, *self)?;
        self.erase_results(ir, |index| index >= types.len());
        for (index, ty) in types.into_iter().enumerate() {
            match self.results(ir).get(index) {
                Some(&result) => result.set_type(ir, ty),
                None => _ = self.add_result(ir, ty),
            }
        }
        Ok(())
    }
}

/// An impl of [`InferResults`], as data.
pub struct ResultInference {
    infer: fn(&Ir, Op) -> Result<Vec<Type>>,
    accepts: fn(&Context, &[Type], &[Type]) -> bool,
}

impl ResultInference {
    /// That of `O`.
    pub const fn of<O: InferResults>() -> Self {
        Self {
            infer: |ir, op| O::from_op_unchecked(op).infer_results(ir),
            accepts: O::accepts_results,
        }
    }

    fn of_op(ir: &Ir, op: Op) -> &'static Self {
        OpSchema::of(op.info(ir)).inference.expect("misused API: the op lacks `infer_results`")
    }
}

/// Compares the results with those that are inferred.
pub const VERIFY_INFERRED: Extension =
    Extension::new(&VerifyHook { after_regions: Some(verify), ..VerifyHook::NONE });

fn verify(ir: &Ir, op: Op) -> Result {
    let inference = ResultInference::of_op(ir, op);
    let (inferred, actual) = ((inference.infer)(ir, op)?, Vec::from_iter(op.result_types(ir)));
    if (inference.accepts)(ir, &inferred, &actual) {
        return Ok(());
    }
    let (actual, inferred) = (quoted(ir, actual), quoted(ir, inferred));
    Err(op.error(ir, format_args!("has the results {actual}, but they must be {inferred}")))
}

/// The types that follow for an op that may not be valid.
pub(super) fn inferred_types(ir: &Ir, op: Op) -> Result<Vec<Type>> {
    verify_inputs(ir, op)?;
    (ResultInference::of_op(ir, op).infer)(ir, op)
}

/// Gives an op without results its results: the types that are `given` for a field, or else those
/// that are inferred.
pub(super) fn add_results(ir: &mut Ir, op: Op, given: &Segments<Type>) -> Result {
    let (fields, inferred) = (&OpSchema::of(op.info(ir)).results, inferred_types(ir, op)?);
    let ((least, most), count) = (fields.count(), inferred.len());
    if !(least..=most).contains(&count) || !(count - least).is_multiple_of(fields.varying) {
        return Err(op.error(ir, format_args!("cannot have {}", counted(count, "result"))));
    }
    for field in 0..fields.fields.len() {
        let types = given.get(Some(field));
        for ty in types.unwrap_or(&inferred[fields.even_range(count, field)]) {
            op.add_result(ir, *ty);
        }
    }
    Ok(())
}
