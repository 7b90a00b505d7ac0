//! Reading and writing memrefs and tensors.

use xrcf_core::evaluate::{Evaluate, Evaluator, Machine, MemRef, Trap, Val};
use xrcf_core::for_ops;
use xrcf_core::ir::List;
use xrcf_core::prelude::*;

use super::{Mask, masking, shape};
use crate::*;

/// Which element each lane of a vector goes with.
#[derive(Clone, Copy)]
enum Places {
    /// A box along the last dimensions.
    Box,
    /// The next element for each lane that is on.
    Packed,
    /// The start, moved along the last dimension by a lane of this vector.
    Indexed(Value),
}

/// A load or a store other than a transfer.
struct Access<'a> {
    op: Op,
    base: Value,
    indices: &'a [Value],
    mask: Option<Value>,
    places: Places,
}

impl<'a> Access<'a> {
    fn new(op: Op, base: Value, indices: &'a [Value], mask: Option<Value>, places: Places) -> Self {
        Access { op, base, indices, mask, places }
    }

    /// For each lane in order, its index in `base`, or `None` if it is off.
    fn indices(
        &self,
        machine: &mut Machine<'_>,
        lanes: &[i64],
    ) -> Result<Vec<Option<List<i64>>>, Trap> {
        let (mut start, sizes) =
            (machine.indices(self.indices)?, List::from(machine.shaped(self.base)?.shape()));
        let (own, outer) = (Mask::new(machine, self.mask)?, Mask::around(machine, self.op)?);
        let mut found = Vec::new();
        machine.for_each_index(lanes, |machine, lane| {
            if !own.is_on(lane)? || !outer.is_on(lane)? {
                found.push(None);
                return Ok(());
            }
            let mut index = start.clone();
            match self.places {
                Places::Box => {
                    // A memref of lower rank is read as if it had leading dimensions of size 1.
                    if lane.iter().rev().skip(index.len()).any(|at| *at > 0) {
                        return Err(Trap::undefined(format_args!(
                            "is out of bounds at lane {lane:?}"
                        )));
                    }
                    index
                        .iter_mut()
                        .rev()
                        .zip(lane.iter().rev())
                        .for_each(|(at, by)| *at = at.wrapping_add(*by));
                }
                Places::Packed => {
                    start.iter_mut().rev().take(1).for_each(|at| *at = at.wrapping_add(1))
                }
                Places::Indexed(offsets) => {
                    let offset = machine.read(machine.get(offsets), lane)?.as_i64();
                    let mut carry = offset.ok_or_else(|| Trap::undefined("depends on poison"))?;
                    // An offset may go on into other rows.
                    for dim in (0..index.len()).rev() {
                        let (sum, size) = (index[dim].wrapping_add(carry), sizes[dim].max(1));
                        (carry, index[dim]) = if dim == 0 {
                            (0, sum)
                        } else {
                            (sum.div_euclid(size), sum.rem_euclid(size))
                        };
                        let has_gap =
                            |it: &MemRef| it.strides[dim - 1] != it.strides[dim].wrapping_mul(size);
                        if carry != 0 && machine.get(self.base).as_memref().is_some_and(has_gap) {
                            return Err(Trap::undefined(
                                "runs past a row that the next does not follow",
                            ));
                        }
                    }
                }
            }
            found.push(Some(index));
            Ok(())
        })?;
        Ok(found)
    }

    fn holds_vectors(&self, ir: &Ir) -> bool {
        self.base.ty(ir).element_or_self(ir).is_shaped(ir)
    }

    fn load(self, ir: &'a Ir, others: Option<Value>) -> Evaluator<'a> {
        let result = self.op.result(ir, 0);
        Evaluator::at_run_time(result, move |machine| {
            let base = machine.shaped(self.base)?;
            if self.holds_vectors(ir) {
                return machine.read(&base, &machine.indices(self.indices)?);
            }
            let mut indices = self.indices(machine, shape(ir, result))?.into_iter();
            let vector = machine.array_from_fn(shape(ir, result), |machine, lane| {
                match indices.next().flatten() {
                    Some(index) => machine.read(&base, &index),
                    None => others
                        .map_or(Ok(Val::Poison), |others| machine.read(machine.get(others), lane)),
                }
            });
            vector.map(Val::from)
        })
    }

    fn store(self, ir: &'a Ir, value: Value) -> Evaluator<'a> {
        let store = Evaluator::new(move |machine| {
            let vector = machine.array(value)?;
            let writes: Vec<_> = match self.holds_vectors(ir) {
                true => vec![(Some(machine.indices(self.indices)?), vector.into())],
                false => self
                    .indices(machine, vector.shape())?
                    .into_iter()
                    .zip(vector.elements().iter().cloned())
                    .collect(),
            };
            let mut base = machine.take_shaped(self.base)?;
            for (index, element) in writes {
                index.map_or(Ok(()), |index| machine.write(&mut base, &index, element))?;
            }
            machine.set_all(self.op.results(ir), [base]);
            Ok(())
        });
        store.without_folding()
    }
}

impl Evaluate for LoadOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Access::new(*self, self.base(ir), self.indices(ir), None, Places::Box).load(ir, None)
    }
}

impl Evaluate for StoreOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Access::new(*self, self.base(ir), self.indices(ir), None, Places::Box)
            .store(ir, self.value(ir))
    }
}

#[for_ops(MaskedLoadOp, ExpandLoadOp)]
impl Evaluate for _ {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let places = if self.is::<ExpandLoadOp>(ir) { Places::Packed } else { Places::Box };
        Access::new(*self, self.base(ir), self.indices(ir), Some(self.mask(ir)), places)
            .load(ir, Some(self.pass_thru(ir)))
    }
}

#[for_ops(MaskedStoreOp, CompressStoreOp)]
impl Evaluate for _ {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let places = if self.is::<CompressStoreOp>(ir) { Places::Packed } else { Places::Box };
        Access::new(*self, self.base(ir), self.indices(ir), Some(self.mask(ir)), places)
            .store(ir, self.value(ir))
    }
}

impl Evaluate for GatherOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let places = Places::Indexed(self.indices(ir));
        Access::new(*self, self.base(ir), self.offsets(ir), Some(self.mask(ir)), places)
            .load(ir, Some(self.pass_thru(ir)))
    }
}

impl Evaluate for ScatterOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let places = Places::Indexed(self.indices(ir));
        Access::new(*self, self.base(ir), self.offsets(ir), Some(self.mask(ir)), places)
            .store(ir, self.value(ir))
    }
}

impl Evaluate for TypeCastOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let Some(mut memref) = machine
                .get(self.source(ir))
                .as_memref()
                .map(|it| it.with_shape(shape(ir, self.result(ir))))
            else {
                return Ok(None);
            };
            let start = memref.offset.wrapping_mul(machine.memory().size_of(memref.element) as i64);
            (memref.base, memref.offset) = (memref.base.wrapping_add(start), 0);
            memref.element = self.result(ir).ty(ir).element_or_self(ir);
            Ok(Some(memref))
        })
    }
}

/// What a transfer has found out before its first lane.
struct Start {
    index: List<i64>,
    sizes: List<i64>,
    masks: [Mask; 2],
    /// The dimensions of the vector, in the order in which a mask has them.
    order: Vec<usize>,
}

enum Lane {
    Off,
    Outside,
    At(List<i64>),
}

impl Transfer {
    fn start(&self, machine: &mut Machine<'_>, op: Op, base: &Val) -> Result<Start, Trap> {
        let element = self.base.ty(machine).element_or_self(machine);
        let inner = self.vector.shape(machine).and_then(|shape| shape.get(self.along.len()..));
        if element.element_or_self(machine) != self.vector.element_or_self(machine)
            || inner != Some(element.shape(machine).unwrap_or_default())
        {
            return Err(Trap::unsupported(
                "cannot be interpreted, since it reads elements as another type",
            ));
        }
        let mut order: Vec<_> =
            (0..self.along.len()).filter(|&dim| self.along[dim].is_some()).collect();
        order.sort_by_key(|&dim| self.along[dim]);
        let masks = [Mask::new(machine, self.mask)?, Mask::around(machine, op)?];
        Ok(Start {
            index: machine.indices(&self.indices)?,
            sizes: base.shape().into(),
            masks,
            order,
        })
    }

    fn locate(&self, start: &Start, lane: &[i64]) -> Result<Lane, Trap> {
        let place: List<i64> = start.order.iter().map(|&dim| lane[dim]).collect();
        if !start.masks[1].is_on(&place)? {
            return Ok(Lane::Off);
        } else if !start.masks[0].is_on(&place)? {
            return Ok(Lane::Outside);
        }
        let mut index = start.index.clone();
        for ((dim, at), is_promised) in self.along.iter().zip(lane).zip(&self.in_bounds) {
            let Some(dim) = *dim else { continue };
            index[dim] = index[dim].wrapping_add(*at);
            if !is_promised && !(0..start.sizes[dim]).contains(&index[dim]) {
                return Ok(Lane::Outside);
            }
        }
        Ok(Lane::At(index))
    }
}

impl Evaluate for TransferReadOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (transfer, passthru) =
            (Transfer::read(ir, self), masking(ir, *self).and_then(|it| it.passthru(ir)));
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (base, padding) =
                (machine.shaped(transfer.base)?, machine.get(self.padding(ir)).clone());
            let start = transfer.start(machine, *self, &base)?;
            machine.array_from_fn(shape(ir, self.result(ir)), |machine, lane| {
                let inner = &lane[transfer.along.len()..];
                match (transfer.locate(&start, lane)?, passthru) {
                    (Lane::At(index), _) => machine.read(&machine.read(&base, &index)?, inner),
                    (Lane::Off, Some(passthru)) => machine.read(machine.get(passthru), lane),
                    _ => machine.read(&padding, inner),
                }
            })
        })
    }
}

impl Evaluate for TransferWriteOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let transfer = Transfer::write(ir, self);
        let write = Evaluator::new(move |machine| {
            let (vector, mut base) =
                (machine.array(self.value(ir))?, machine.take_shaped(transfer.base)?);
            let start = transfer.start(machine, *self, &base)?;
            let (outer, inner) = vector.shape().split_at(transfer.along.len());
            let holds_vectors = transfer.base.ty(ir).element_or_self(ir).is_shaped(ir);
            let mut parts = vector.elements().chunks(inner.iter().product::<i64>() as usize);
            machine.for_each_index(outer, |machine, lane| {
                let (Some(part), Lane::At(index)) = (parts.next(), transfer.locate(&start, lane)?)
                else {
                    return Ok(());
                };
                let element = match holds_vectors {
                    true => xrcf_core::evaluate::Array::new(inner, part.iter().cloned()).into(),
                    false => part[0].clone(),
                };
                machine.write(&mut base, &index, element)
            })?;
            machine.set_all(self.results(ir), [base]);
            Ok(())
        });
        write.without_folding()
    }
}
