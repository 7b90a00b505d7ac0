//! The patterns for the ops of `vector` that `lower-vectors` leaves.
//!
//! A vector of several dimensions is nested arrays of its rows, and one without any is a row of one.

mod memory;
mod print;

use xrcf_arith::{BitcastOp, SelectOp};
use xrcf_core::context::OpInfo;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::VectorType;
use xrcf_llvm as llvm;
use xrcf_vector as vector;
use xrcf_vector::{CombiningKind, LowerVectors, Vector};

use crate::build::{apply, rename, typed};
use crate::one_to_one::{fastmath_flags, one_to_one};
use crate::types::expect_native_floats;

/// Lowers the `vector` dialect to the `llvm` dialect, and to `arith`, `scf` and `memref` for what
/// takes arithmetic or a loop.
#[pass(
    name = "convert-vector-to-llvm",
    dialects(Vector, llvm::Llvm, xrcf_scf::Scf, xrcf_memref::MemRef)
)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertVectorToLlvm {
    /// The width of `index`; 0 stands for that of the module's data layout, or 64.
    pub index_bitwidth: u32,
}

impl Pass for ConvertVectorToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
        let is_unit = |it: &Op| *it == op || it.info(ir).flags().is_isolated_from_above();
        for unit in op.walk(ir).filter(is_unit).collect::<Vec<_>>() {
            LowerVectors::default().run(ir, unit, state)?;
        }
        crate::passes::convert(ir, op, self.index_bitwidth, &|_, conversion| {
            patterns(conversion);
            Ok(())
        })
    }
}

#[attach]
impl crate::LowerToLlvm for Vector {
    fn add_patterns(&self, conversion: &mut Conversion) {
        patterns(conversion);
    }
}

fn patterns(conversion: &mut Conversion) {
    memory::patterns(conversion);
    conversion
        .illegal_dialect::<Vector>()
        .patterns([by_rows(vector::FmaOp::info())])
        .add(crate::libm::one_to_one_calling::<vector::FmaOp, llvm::FMAOp>(&["fma"]))
        .add(one_to_one::<vector::StepOp, llvm::StepVectorOp>)
        .add(one_to_one::<vector::VscaleOp, llvm::VScaleOp>)
        .add(bitcast)
        .add(broadcast)
        .add(deinterleave)
        .add(extract)
        .add(insert)
        .add(interleave)
        .add(print::print)
        .add(reduction)
        .add(scalable_extract)
        .add(scalable_insert)
        .add(shuffle);
}

/// Refuses an op that should have been lowered to simpler ones.
fn expect_simple(ir: &Ir, op: Op, is_simple: bool) -> Result {
    ensure!(is_simple, op, ir, "needs `lower-vectors` first");
    Ok(())
}

fn expect_rows(rewriter: &Rewriter, op: Op) -> Result {
    let mut types = op.operand_types(rewriter).chain(op.result_types(rewriter));
    expect_simple(rewriter, op, !types.any(|ty| ty.is::<llvm::ArrayType>(rewriter)))
}

fn poison(builder: &mut Builder, ty: Type) -> Value {
    typed::<llvm::PoisonOp>(builder, &[], ty)
}

fn part_at(builder: &mut Builder, whole: Value, at: &[i64]) -> Value {
    match at {
        [] => whole,
        _ => llvm::ExtractValueOp::build().container(whole).position(at.to_vec()).create(builder),
    }
}

fn with_part(builder: &mut Builder, whole: Value, at: &[i64], part: Value) -> Value {
    let insert = llvm::InsertValueOp::build().container(whole).value(part).position(at.to_vec());
    if at.is_empty() { part } else { insert.create(builder) }
}

/// No elementwise op is repeated more often than this.
const MOST_ROWS: u64 = 1 << 16;

/// The pattern that repeats an elementwise op of `kind` along the first of several dimensions.
pub(crate) fn by_rows(kind: &'static OpInfo) -> Pattern {
    Pattern::new("by_rows", repeat_for_parts).only_for(kind).with_benefit(1)
}

fn repeat_for_parts(op: Op, rewriter: &mut Rewriter) -> Result<bool> {
    let array = |cx: &Context, ty: Type| ty.get::<llvm::ArrayType>(cx).cloned();
    let Some(first) = op.result_types(rewriter).next().and_then(|ty| array(rewriter, ty)) else {
        return Ok(false);
    };
    let has_parts = op.operand_types(rewriter).all(|ty| ty.is::<llvm::ArrayType>(rewriter));
    if op.cast::<dyn Elementwise>(rewriter).is_none() || !has_parts && op.is::<SelectOp>(rewriter) {
        return Ok(false);
    }
    if !op.is::<SelectOp>(rewriter) && !op.is::<BitcastOp>(rewriter) {
        expect_native_floats(op, rewriter)?;
    }
    let levels = std::iter::successors(Some(first), |it| array(rewriter, it.element));
    let rows = levels.fold(1_u64, |rows, level| rows.saturating_mul(level.len));
    ensure!(rows <= MOST_ROWS, op, rewriter, "works on more than {MOST_ROWS} rows");

    let mut state = OpState::of(rewriter, op);
    let (operands, types) = (state.operands.to_vec(), state.result_types.to_vec());
    let mut results: Vec<_> = types.iter().map(|&ty| poison(rewriter, ty)).collect();
    state.result_types =
        types.iter().filter_map(|&it| Some(array(rewriter, it)?.element)).collect();
    for at in 0..first.len as i64 {
        for (part, &whole) in state.operands.iter_mut().zip(&operands) {
            if whole.ty(rewriter).is::<llvm::ArrayType>(rewriter) {
                *part = part_at(rewriter, whole, &[at]);
            }
        }
        let parts = rewriter.create(&state).results(rewriter).to_vec();
        for (whole, part) in results.iter_mut().zip(parts) {
            *whole = with_part(rewriter, *whole, &[at], part);
        }
    }
    rewriter.replace_op(op, &results);
    Ok(true)
}

fn lane(builder: &mut Builder, place: Mixed) -> Value {
    match place {
        Mixed::Static(place) => llvm::ConstantOp::int(builder, Type::I64, place),
        Mixed::Dynamic(place) => place,
    }
}

/// Splits a position in a vector of type `ty` into that in the arrays and that in the row.
fn split_position(
    ir: &Ir,
    op: Op,
    ty: Type,
    mut position: Vec<Mixed>,
    part: Type,
) -> Result<(Vec<i64>, Option<Mixed>)> {
    let depth = |ty: Type| {
        let inner = |ty: &Type| Some(ty.get::<llvm::ArrayType>(ir)?.element);
        std::iter::successors(Some(ty), inner).count() - 1
    };
    let is_element = !part.is::<VectorType>(ir) && depth(part) == 0;
    let lane = is_element.then(|| position.pop().unwrap_or(Mixed::Static(0)));
    let outer = Mixed::statics(&position);
    let is_known = outer.iter().all(|place| *place >= 0) && lane != Some(Mixed::Static(-1));
    expect_simple(ir, op, is_known && outer.len() + depth(part) == depth(ty))?;
    Ok((outer, lane))
}

fn extract(op: vector::ExtractOp, rewriter: &mut Rewriter) -> Result {
    let (source, ty) = (op.source(rewriter), op.result(rewriter).ty(rewriter));
    let position = op.position(rewriter);
    let (outer, place) = split_position(rewriter, *op, source.ty(rewriter), position, ty)?;
    let mut part = part_at(rewriter, source, &outer);
    if let Some(place) = place {
        let place = lane(rewriter, place);
        part = typed::<llvm::ExtractElementOp>(rewriter, &[part, place], ty);
    }
    rewriter.replace_op(*op, &[part]);
    Ok(())
}

fn with_element(builder: &mut Builder, row: Value, place: Mixed, element: Value) -> Value {
    let place = lane(builder, place);
    apply::<llvm::InsertElementOp>(builder, &[row, element, place])
}

fn insert(op: vector::InsertOp, rewriter: &mut Rewriter) -> Result {
    let (mut part, dest, position) = (op.value(rewriter), op.dest(rewriter), op.position(rewriter));
    let (outer, place) =
        split_position(rewriter, *op, dest.ty(rewriter), position, part.ty(rewriter))?;
    if let Some(place) = place {
        let row = part_at(rewriter, dest, &outer);
        part = with_element(rewriter, row, place, part);
    }
    let whole = with_part(rewriter, dest, &outer, part);
    rewriter.replace_op(*op, &[whole]);
    Ok(())
}

/// A broadcast is a shuffle, whose mask lists every lane.
const MOST_LANES: u64 = 1 << 24;

fn broadcast(op: vector::BroadcastOp, rewriter: &mut Rewriter) -> Result {
    let (scalar, ty) = (op.source(rewriter), op.result(rewriter).ty(rewriter));
    expect_rows(rewriter, *op)?;
    expect_simple(rewriter, *op, !scalar.ty(rewriter).is::<VectorType>(rewriter))?;
    let lanes = ty.element_count(rewriter).unwrap_or(1);
    ensure!(lanes <= MOST_LANES, op, rewriter, "fills more than {MOST_LANES} elements");
    let empty = poison(rewriter, ty);
    let first = with_element(rewriter, empty, Mixed::Static(0), scalar);
    let zeros = vec![0; lanes as usize];
    let all = llvm::ShuffleVectorOp::build().v1(first).v2(empty).mask(zeros).create(rewriter);
    rewriter.replace_op(*op, &[all]);
    Ok(())
}

fn shuffle(op: vector::ShuffleOp, rewriter: &mut Rewriter) -> Result {
    let (first, second) = (op.v1(rewriter), op.v2(rewriter));
    expect_rows(rewriter, *op)?;
    expect_simple(rewriter, *op, first.ty(rewriter) == second.ty(rewriter))?;
    let mask: Vec<_> = op.mask(rewriter).into_iter().map(|pick| pick as i32).collect();
    let picked = llvm::ShuffleVectorOp::build().v1(first).v2(second).mask(mask).create(rewriter);
    rewriter.replace_op(*op, &[picked]);
    Ok(())
}

fn bitcast(op: vector::BitCastOp, rewriter: &mut Rewriter) -> Result {
    expect_rows(rewriter, *op)?;
    let [from, to] = [op.operand(rewriter, 0), op.result(rewriter)].map(|value| {
        let ty = value.ty(rewriter).get::<VectorType>(rewriter)?;
        Some((ty.shape[0] * i64::from(ty.element.element_width(rewriter)?), ty.is_scalable()))
    });
    ensure!(from == to, op, rewriter, "has types of different sizes once they are converted");
    one_to_one::<_, llvm::BitcastOp>(op, rewriter);
    Ok(())
}

fn interleave(op: vector::InterleaveOp, rewriter: &mut Rewriter) -> Result {
    expect_rows(rewriter, *op).map(|()| one_to_one::<_, llvm::VectorInterleave2Op>(op, rewriter))
}

fn deinterleave(op: vector::DeinterleaveOp, rewriter: &mut Rewriter) -> Result {
    expect_rows(rewriter, *op)?;
    let source = op.source(rewriter);
    let pair = llvm::StructType::literal([op.res1(rewriter).ty(rewriter); 2]).intern(rewriter);
    let pair = typed::<llvm::VectorDeinterleave2Op>(rewriter, &[source], pair);
    let halves = [0, 1].map(|half| part_at(rewriter, pair, &[half]));
    rewriter.replace_op(*op, &halves);
    Ok(())
}

fn scalable_extract(op: vector::ScalableExtractOp, rewriter: &mut Rewriter) {
    let position = op.pos(rewriter);
    rename::<llvm::VectorExtractOp>(rewriter, *op).set_pos(rewriter, position);
}

fn scalable_insert(op: vector::ScalableInsertOp, rewriter: &mut Rewriter) {
    let (position, operands) = (op.pos(rewriter), [op.dest(rewriter), op.value(rewriter)]);
    op.set_operands(rewriter, &operands);
    rename::<llvm::VectorInsertOp>(rewriter, *op).set_pos(rewriter, position);
}

fn reduce_by_elements(op: vector::ReductionOp, rewriter: &mut Rewriter) -> Result {
    let (source, ty) = (op.source(rewriter), op.dest(rewriter).ty(rewriter));
    let Some(lanes) = crate::libm::unrolled_lanes(rewriter, source.ty(rewriter)) else {
        return Err(op.error(rewriter, "of this type is lowered only for up to 64 elements"));
    };
    let mut total = op.acc(rewriter);
    for lane in 0..lanes {
        let position = llvm::ConstantOp::int(rewriter, Type::I64, lane);
        let element = typed::<llvm::ExtractElementOp>(rewriter, &[source, position], ty);
        total = Some(total.map_or(element, |it| op.kind(rewriter).combine(rewriter, it, element)));
    }
    rewriter.replace_op(*op, total.as_slice());
    Ok(())
}

fn reduction(op: vector::ReductionOp, rewriter: &mut Rewriter) -> Result {
    use CombiningKind::*;
    expect_native_floats(*op, rewriter)?;
    let (kind, source, acc) = (op.kind(rewriter), op.source(rewriter), op.acc(rewriter));
    let ty = op.dest(rewriter).ty(rewriter);
    if matches!(kind, MinimumF | MaximumF) && crate::wide::is_long_float(rewriter, ty) {
        return reduce_by_elements(op, rewriter);
    }
    let is_ordered = ty.as_float().is_some() && matches!(kind, Add | Mul);
    let info = match kind {
        Add if is_ordered => llvm::VectorReduceFAddOp::info(),
        Mul if is_ordered => llvm::VectorReduceFMulOp::info(),
        Add => llvm::VectorReduceAddOp::info(),
        Mul => llvm::VectorReduceMulOp::info(),
        MinUI => llvm::VectorReduceUMinOp::info(),
        MinSI => llvm::VectorReduceSMinOp::info(),
        MaxUI => llvm::VectorReduceUMaxOp::info(),
        MaxSI => llvm::VectorReduceSMaxOp::info(),
        And => llvm::VectorReduceAndOp::info(),
        Or => llvm::VectorReduceOrOp::info(),
        Xor => llvm::VectorReduceXorOp::info(),
        MinNumF => llvm::VectorReduceFMinOp::info(),
        MaxNumF => llvm::VectorReduceFMaxOp::info(),
        MinimumF => llvm::VectorReduceFMinimumOp::info(),
        MaximumF => llvm::VectorReduceFMaximumOp::info(),
    };
    let mut state = rewriter.state(info);
    if is_ordered {
        let neutral = if kind == Add { -0.0 } else { 1.0 };
        state.operands.push(acc.unwrap_or_else(|| llvm::ConstantOp::float(rewriter, ty, neutral)));
    }
    state.operands.push(source);
    state.result_types.push(ty);
    if let Some(slot) = info.attr_slot("fastmathFlags") {
        state.slots[slot] = fastmath_flags(rewriter, *op);
    }
    let mut total = rewriter.create(&state).result(rewriter, 0);
    if let Some(acc) = acc.filter(|_| !is_ordered) {
        total = kind.combine(rewriter, acc, total);
    }
    rewriter.replace_op(*op, &[total]);
    Ok(())
}
