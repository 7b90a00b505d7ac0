//! Lowers the dialect to the few of its ops that a back end has to know. [`LowerVectors`] lists them.
//!
//! Each step replaces one op by simpler ones, which are lowered in their turn.

mod affine;
mod arithmetic;
mod elements;
mod masks;
mod memory;
mod print;
mod rearrange;
mod rows;
mod transfer;

use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;
use xrcf_memref::MemRef;
use xrcf_scf::Scf;

pub use self::memory::holds_rows;
use crate::shape::dims;
use crate::{ExtractOp, InsertOp, MaskOp, Vector};

/// What stands for the results of an op, or `None` if the op stays.
type Lowered = Result<Option<Vec<Value>>>;

/// Lowers the op before which the builder stands.
type Step = fn(&mut Builder<'_>, Op) -> Lowered;

fn one(value: Value) -> Lowered {
    Ok(Some(vec![value]))
}

/// Tries, for an op of each kind, the function that follows it.
macro_rules! by_kind {
    ($builder:ident, $op:ident, $($kind:ty => $lower:expr),* $(,)?) => {
        $(if let Some(op) = $op.get::<$kind>($builder) { return $lower($builder, op); })*
    };
}
use by_kind;

/// Replaces each `vector.mask` by the op in it, with a mask of its own or a `select`.
#[pass(name = "lower-vector-mask", per_function, local, dialects(Vector))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LowerVectorMask;

impl Pass for LowerVectorMask {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        Ok(lower(ir, op, &[masks::apply])?)
    }
}

/// Lowers what may need a loop: transfers and other accesses of memrefs become those of rows or of
/// single elements, and `vector.print` prints only scalars.
#[pass(name = "convert-vector-to-scf", per_function, dialects(Vector, Scf, MemRef))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertVectorToScf {
    /// Has no effect: the rows of a transfer are always unrolled.
    pub full_unroll: bool,
}

const TO_SCF: [Step; 4] = [masks::apply, transfer::lower, memory::lower, print::lower];

impl Pass for ConvertVectorToScf {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        Ok(lower(ir, op, &TO_SCF)?)
    }
}

/// Does what `convert-vector-to-scf` does, and unrolls all other ops into ops on rows.
///
/// What remains is `extract` and `insert`, whose indices are constants but for that in a row;
/// `broadcast` of a scalar, `shuffle`, `reduction`, `bitcast`, the accesses of memory and all
/// elementwise ops, on at most one dimension; `print` of a scalar; `type_cast`; and what only
/// scalable rows need.
#[pass(name = "lower-vectors", per_function, local, dialects(Vector, Scf, MemRef, xrcf_math::Math))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LowerVectors;

impl Pass for LowerVectors {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let unroll: [Step; 4] =
            [elements::lower, masks::create, rearrange::lower, arithmetic::lower];
        Ok(lower(ir, op, &[TO_SCF, unroll].concat())?)
    }
}

fn is_candidate(ir: &Ir, op: Op) -> bool {
    let is_own = op.info(ir).dialect() == Some(Vector::info());
    (is_own || op.result_types(ir).any(|ty| ty.is::<VectorType>(ir)))
        && !op.parent(ir).is_some_and(|parent| parent.is::<MaskOp>(ir))
}

fn lower(ir: &mut Ir, root: Op, steps: &[Step]) -> Result {
    if !root.may_hold(ir, |kind| kind.dialect() == Some(Vector::info()))
        && !root.may_define(ir, |ty| ty.is::<VectorType>(ir))
    {
        return Ok(());
    }
    let mut pending: Vec<Op> = root.walk_local(ir).filter(|&op| is_candidate(ir, op)).collect();
    pending.reverse();
    let mut has_changed = false;
    while let Some(op) = pending.pop() {
        let (before, location) = (op.prev(ir), op.location(ir));
        let builder = &mut Builder::before(ir, op);
        builder.set_location(location);
        let mut outcomes = steps.iter().filter_map(|step| step(builder, op).transpose());
        let Some(values) = outcomes.next().transpose()? else { continue };
        let earlier = std::iter::successors(op.prev(ir), |op| op.prev(ir));
        for new in earlier.take_while(|&op| Some(op) != before) {
            pending.extend(new.walk(ir).filter(|&op| is_candidate(ir, op)));
        }
        op.replace(ir, &values);
        has_changed = true;
    }
    if has_changed {
        erase_unused_parts(ir, root);
    }
    Ok(())
}

/// Most vectors that were put together from rows have only been taken apart again.
fn erase_unused_parts(ir: &mut Ir, root: Op) {
    let is_part = |op: &Op| {
        op.is::<InsertOp>(ir)
            || op.is::<ExtractOp>(ir)
            || op.operands(ir).is_empty() && is_candidate(ir, *op) && op.regions(ir).is_empty()
    };
    let parts: Vec<Op> = root.walk_local(ir).filter(is_part).collect();
    Op::erase_dead(ir, &parts);
}

const MOST_ROWS: u64 = 1 << 16;
const MOST_ELEMENTS: u64 = 1 << 20;

/// Checks that `op` can handle a value of type `ty` row by row.
fn expect_unrollable(ir: &Ir, op: Op, ty: Type) -> Result {
    let mut outer = dims(ir, ty);
    let Some((lanes, _)) = outer.pop() else { return Ok(()) };
    let shown = ty.display(ir);
    let is_fixed = outer.iter().all(|dim| !dim.1);
    ensure!(is_fixed, op, ir, "cannot be lowered: only the last dimension of '{shown}' can scale");
    let fits = |count: u64| count <= MOST_ELEMENTS && count / lanes as u64 <= MOST_ROWS;
    ensure!(
        ty.element_count(ir).is_some_and(fits),
        op,
        ir,
        "cannot be lowered: '{shown}' has over {MOST_ROWS} rows or {MOST_ELEMENTS} elements"
    );
    Ok(())
}

/// [`expect_unrollable`] for each operand and result.
fn expect_all_unrollable(ir: &Ir, op: Op) -> Result {
    op.operand_types(ir).chain(op.result_types(ir)).try_for_each(|ty| expect_unrollable(ir, op, ty))
}
