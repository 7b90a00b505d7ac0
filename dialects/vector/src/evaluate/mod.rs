//! What the ops do in the interpreter, where `vscale` is 1.

mod arithmetic;
mod memory;

use std::sync::Arc;

use xrcf_core::evaluate::{Array, Evaluate, Evaluator, Machine, Trap, Val, format_element};
use xrcf_core::for_ops;
use xrcf_core::prelude::*;

use crate::*;

fn shape(ir: &Ir, value: Value) -> &[i64] {
    value.ty(ir).shape(ir).unwrap_or_default()
}

/// A vector, or a scalar as one of rank 0.
fn elements(machine: &mut Machine<'_>, value: Value) -> Result<Arc<Array>, Trap> {
    match value.ty(machine).is_shaped(machine) {
        true => machine.array(value),
        false => Ok(Arc::new(Array::new([], [machine.get(value).clone()]))),
    }
}

/// The opposite of [`elements`].
fn as_value_of(ir: &Ir, value: Value, array: Array) -> Val {
    if value.ty(ir).is_shaped(ir) { array.into() } else { array.elements()[0].clone() }
}

/// The `vector.mask` around `op`.
fn masking(ir: &Ir, op: Op) -> Option<MaskOp> {
    op.parent(ir)?.get(ir)
}

/// Which lanes are on. Without a vector, all are.
struct Mask(Option<Arc<Array>>);

impl Mask {
    fn new(machine: &mut Machine<'_>, mask: Option<Value>) -> Result<Self, Trap> {
        mask.map(|mask| machine.array(mask)).transpose().map(Mask)
    }

    fn around(machine: &mut Machine<'_>, op: Op) -> Result<Self, Trap> {
        Self::new(machine, masking(machine, op).map(|it| it.mask(machine)))
    }

    fn is_on(&self, lane: &[i64]) -> Result<bool, Trap> {
        let Some(bits) = &self.0 else { return Ok(true) };
        let bit = if bits.elements().len() == 1 { &bits.elements()[0] } else { bits.get(lane)? };
        Ok(!bit.as_int().ok_or_else(|| Trap::undefined("has poison in its mask"))?.is_zero())
    }
}

impl Evaluate for MaskOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::new(move |machine| {
            let mut values = Vec::new();
            machine.run(self.body(ir), &mut values)?;
            if let Some(passthru) = self.passthru(ir).filter(|_| self.masked(ir).is_none()) {
                let (mask, others) =
                    (Mask::new(machine, Some(self.mask(ir)))?, machine.shaped(passthru)?);
                let chosen = machine.array_from_fn(others.shape(), |machine, lane| {
                    machine.read(if mask.is_on(lane)? { &values[0] } else { &others }, lane)
                });
                values[0] = chosen?.into();
            }
            machine.set_all(self.results(ir), values);
            Ok(())
        })
    }
}

#[for_ops(ConstantMaskOp, CreateMaskOp)]
impl Evaluate for _ {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (op, result) = (*self, self.result(ir));
        let constants = op.get::<ConstantMaskOp>(ir).map(|it| it.mask_dim_sizes(ir));
        Evaluator::at_run_time(result, move |machine| {
            let bounds: Option<Vec<_>> =
                op.operands(ir).iter().map(|&it| machine.get(it).as_i64()).collect();
            let Some(bounds) = constants.clone().or(bounds) else { return Ok(None) };
            let is_on = |lane: &[i64]| {
                bounds.iter().enumerate().all(|(dim, bound)| lane.get(dim).unwrap_or(&0) < bound)
            };
            machine.array_from_fn(shape(ir, result), |_, lane| Ok(is_on(lane).into())).map(Some)
        })
    }
}

#[for_ops(
    BroadcastOp,
    TransposeOp,
    ShapeCastOp,
    ShuffleOp,
    InterleaveOp,
    DeinterleaveOp,
    ExtractStridedSliceOp,
    InsertStridedSliceOp
)]
impl Evaluate for _ {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let origins = |(index, &result)| (result, self.origins(ir, index));
        rearrange(ir, self.results(ir).iter().enumerate().map(origins).collect())
    }
}

fn rearrange(ir: &Ir, results: Vec<(Value, Origins)>) -> Evaluator<'_> {
    let rearrange = Evaluator::new(move |machine| {
        for (result, origins) in &results {
            let array =
                machine.array_from_fn(shape(ir, *result), |machine, lane| match origins(lane) {
                    Some((operand, place)) => machine.read(machine.get(operand), &place),
                    None => Ok(Val::Poison),
                })?;
            machine.set(*result, array);
        }
        Ok(())
    });
    rearrange.without_folding()
}

/// Where the part at a position in the first dimensions starts, unless that is out of bounds.
fn start_of(
    machine: &Machine<'_>,
    whole: &[i64],
    statics: &[i64],
    dynamic: &[Value],
) -> Option<usize> {
    let position = machine.mixed(statics, dynamic).ok()?;
    whole.iter().enumerate().try_fold(0, |start, (dim, size)| {
        let at = position.get(dim).copied().unwrap_or(0);
        (0..*size).contains(&at).then(|| start * *size as usize + at as usize)
    })
}

impl Evaluate for ExtractOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (statics, result) = (self.static_position(ir), self.result(ir));
        Evaluator::at_run_time(result, move |machine| {
            let whole = machine.array(self.source(ir))?;
            let Some(start) = start_of(machine, whole.shape(), &statics, self.dynamic_position(ir))
            else {
                return Ok(Val::Poison);
            };
            let mut rest = whole.elements()[start..].iter().cloned();
            let part = machine.array_from_fn(shape(ir, result), |_, _| Ok(rest.next().into()))?;
            Ok(as_value_of(ir, result, part))
        })
    }
}

/// `dest` with `value` from element `start` on.
fn overwrite(
    machine: &mut Machine<'_>,
    value: Value,
    dest: Value,
    start: Option<usize>,
) -> Result<Val, Trap> {
    let (part, mut whole) = (elements(machine, value)?, machine.take_array(dest)?);
    let place = start
        .and_then(|start| whole.elements_mut().get_mut(start..)?.get_mut(..part.elements().len()));
    Ok(place.map(|place| place.clone_from_slice(part.elements())).map(|()| whole).into())
}

impl Evaluate for InsertOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let statics = self.static_position(ir);
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let start =
                start_of(machine, shape(ir, self.dest(ir)), &statics, self.dynamic_position(ir));
            overwrite(machine, self.value(ir), self.dest(ir), start)
        })
    }
}

impl Evaluate for ScalableInsertOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            overwrite(machine, self.value(ir), self.dest(ir), self.pos(ir).try_into().ok())
        })
    }
}

impl Evaluate for ScalableExtractOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let whole = machine.array(self.source(ir))?;
            machine.array_from_fn(shape(ir, self.result(ir)), |_, lane| {
                Ok(whole.get(&[lane[0].wrapping_add(self.pos(ir))]).ok().cloned().into())
            })
        })
    }
}

impl Evaluate for FromElementsOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.dest(ir), move |machine| {
            let elements = self.elements(ir).iter().map(|&element| machine.get(element).clone());
            Ok(Array::new(shape(ir, self.dest(ir)), elements))
        })
    }
}

impl Evaluate for ToElementsOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let split = Evaluator::new(move |machine| {
            let whole = machine.array(self.source(ir))?;
            machine.set_all(self.elements(ir), whole.elements().iter().cloned());
            Ok(())
        });
        split.without_folding()
    }
}

impl Evaluate for StepOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            machine.array_from_fn(shape(ir, self.result(ir)), |_, lane| Ok(Val::index(lane[0])))
        })
    }
}

impl Evaluate for VscaleOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), |_| Ok(Val::index(1)))
    }
}

impl Evaluate for BitCastOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (source, result) = (self.source(ir), self.result(ir));
        let [from, to] =
            [source, result].map(|it| u64::from(it.ty(ir).element_width(ir).unwrap_or(0)));
        Evaluator::at_run_time(result, move |machine| {
            let (source, mut start) = (machine.array(source)?, 0);
            machine.array_from_fn(shape(ir, result), |_, _| {
                let (mut bits, end) = (Some(Int::zero(to as u32)), start + to);
                // `start` counts bits. Each round takes what one element of the source has of these.
                while start < end {
                    let piece =
                        source.elements().get((start / from) as usize).and_then(Val::to_bits);
                    let piece = piece.map(|it| it.lshr((start % from) as u32).zext(to as u32));
                    bits = bits
                        .zip(piece)
                        .map(|(bits, piece)| bits | piece.shl((start + to - end) as u32));
                    start = end.min(start - start % from + from);
                }
                Ok(bits.map(|bits| Val::from_bits(result.ty(ir).element_or_self(ir), bits)).into())
            })
        })
    }
}

impl Evaluate for PrintOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::new(move |machine| {
            if let Some(text) = self.string(ir) {
                return machine.print(text.value.as_bytes(ir));
            }
            if let Some(source) = self.source(ir) {
                print(machine, source)?;
            }
            machine.print(self.punctuation(ir).text())
        })
    }
}

fn print(machine: &mut Machine<'_>, source: Value) -> Result<(), Trap> {
    let (ty, array) = (source.ty(machine), elements(machine, source)?);
    let element = ty.element_or_self(machine);
    let is_unsigned = element.is_index()
        || element.as_integer().is_some_and(|it| it.signedness == Signedness::Unsigned);
    let (rank, is_vector) = (array.shape().len(), ty.is_shaped(machine));
    let depth = if is_vector { rank.max(1) } else { 0 };
    machine.print("( ".repeat(depth))?;
    machine.for_each_index(array.shape(), |machine, lane| {
        let ended = lane.iter().rev().take_while(|at| **at == 0).count();
        if ended < rank {
            machine.print(format!("{}, {}", " )".repeat(ended), "( ".repeat(ended)))?;
        }
        machine.print(format_element(array.get(lane)?, is_unsigned)?)
    })?;
    machine.print(" )".repeat(depth))
}
