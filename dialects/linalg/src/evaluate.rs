//! What the ops do in the interpreter. A structured op runs its loops in row-major order.

use xrcf_core::evaluate::{Evaluate, Evaluator, Machine, Trap, Val};
use xrcf_core::ir::List;
use xrcf_core::num::RoundingMode::NearestEven;
use xrcf_core::prelude::*;

use crate::{IndexOp, PackOp, SoftmaxOp, StructuredOp, UnPackOp};

impl StructuredOp {
    /// The [`Evaluate`] of any op that is [`Structured`](crate::Structured).
    ///
    /// # Panics
    /// If `op` is not.
    pub fn evaluator(ir: &Ir, op: Op) -> Evaluator<'_> {
        let nest = StructuredOp::of(ir, op).expect("misused API: the op is not structured");
        let is_read: Vec<_> =
            nest.payload.arguments(ir).iter().map(|it| !it.is_unused(ir)).collect();
        let counters = nest.payload.ops(ir).filter_map(|op| op.get::<IndexOp>(ir));
        let counters: Vec<_> = counters.map(|it| (it.result(ir), it.dim(ir) as usize)).collect();
        Evaluator::new(move |machine| {
            let mut operands = Vec::new();
            for &input in &nest.inputs {
                let is_array = input.ty(ir).is_shaped(ir)
                    && !input.ty(ir).is::<xrcf_core::types::VectorType>(ir);
                operands.push((
                    is_array,
                    if is_array { machine.shaped(input)? } else { machine.take(input) },
                ));
            }
            for &init in &nest.inits {
                operands.push((true, machine.take_shaped(init)?));
            }
            let (sizes, mut values) = (nest.sizes_of(&operands)?, Vec::new());
            machine.for_each_index(&sizes, |machine, point| {
                for (position, (is_array, operand)) in
                    operands.iter().enumerate().take(is_read.len())
                {
                    values.push(match (is_read[position], is_array) {
                        (false, _) => Val::Poison,
                        (true, false) => operand.clone(),
                        (true, true) => machine.read(operand, &nest.index(position, point)?)?,
                    });
                }
                counters.iter().for_each(|&(counter, dim)| machine.set(counter, point[dim]));
                machine.run(op.region(ir, 0), &mut values)?;
                (nest.inputs.len()..).zip(values.drain(..)).try_for_each(|(position, value)| {
                    machine.write(&mut operands[position].1, &nest.index(position, point)?, value)
                })
            })?;
            let inits = operands.drain(nest.inputs.len()..).map(|operand| operand.1);
            machine.set_all(op.results(ir), inits.filter(|init| init.as_array().is_some()));
            Ok(())
        })
    }

    fn index(&self, operand: usize, point: &[i64]) -> Result<List<i64>, Trap> {
        let value = |expr| xrcf_affine::value_at_run_time(expr, point.len() as u32, point);
        self.maps[operand].results().iter().map(value).collect()
    }

    /// The size of each loop, on which all dimensions that go along it have to agree.
    fn sizes_of(&self, operands: &[(bool, Val)]) -> Result<Vec<i64>, Trap> {
        let mut sizes = vec![None; self.iterators.len()];
        for (map, (_, operand)) in self.maps.iter().zip(operands) {
            for (expr, &size) in map.results().iter().zip(operand.shape()) {
                let Some(dim) = expr.as_dim() else { continue };
                let first = *sizes[dim as usize].get_or_insert(size);
                if first != size {
                    return Err(Trap::undefined(format_args!(
                        "has the sizes {first} and {size} for loop {dim}"
                    )));
                }
            }
        }
        let sizes: Option<_> = sizes.into_iter().collect();
        sizes.ok_or_else(|| Trap::unsupported("has a loop whose size no operand gives"))
    }
}

/// The op around it gives it its value.
impl Evaluate for IndexOp {
    fn evaluate(self, _: &Ir) -> Evaluator<'_> {
        Evaluator::new(|_| Ok(())).without_folding()
    }
}

impl Evaluate for SoftmaxOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let dim = self.dimension(ir) as usize;
        let softmax = Evaluator::new(move |machine| {
            let (input, mut output) =
                (machine.shaped(self.input(ir))?, machine.take_shaped(self.output(ir))?);
            let mut rows = input.shape().to_vec();
            let length = std::mem::replace(&mut rows[dim], 1);
            machine.for_each_index(&rows, |machine, start| {
                let place = |at: i64| [&start[..dim], &[at], &start[dim + 1..]].concat();
                let row = machine
                    .array_from_fn(&[length], |machine, at| machine.read(&input, &place(at[0])))?;
                let shares = row
                    .elements()
                    .iter()
                    .map(Val::as_float)
                    .collect::<Option<Vec<_>>>()
                    .map(shares);
                let share = |at: i64| shares.as_ref().map(|all| all[at as usize]).into();
                (0..length).try_for_each(|at| machine.write(&mut output, &place(at), share(at)))
            })?;
            machine.set_all(self.results(ir), [output]);
            Ok(())
        });
        softmax.without_folding()
    }
}

fn shares(mut row: Vec<Float>) -> Vec<Float> {
    let Some(most) = row.iter().copied().reduce(Float::max_num) else { return row };
    for element in &mut row {
        let exponent = (*element - most).to_f64();
        let power = if most.format().bit_width() <= 32 {
            Float::from((exponent as f32).exp())
        } else {
            exponent.exp().into()
        };
        *element = power.convert(most.format(), NearestEven).value;
    }
    let sum = row.iter().fold(Float::zero(most.format()), |sum, power| sum + *power);
    row.into_iter().map(|power| power / sum).collect()
}

/// Calls `visit` with each index of `packed`, and the one that it has in the tensor without tiles.
fn each_packed(
    machine: &mut Machine<'_>,
    packed: &[i64],
    (order, dims): &(Vec<usize>, Vec<i64>),
    mut visit: impl FnMut(&[i64], &[i64]) -> Result<(), Trap>,
) -> Result<(), Trap> {
    let mut flat = vec![0; order.len()];
    machine.for_each_index(packed, |_, index| {
        order.iter().zip(index).for_each(|(&dim, at)| flat[dim] = *at);
        for (tiled, &dim) in (order.len()..).zip(dims) {
            flat[dim as usize] = flat[dim as usize] * packed[tiled] + index[tiled];
        }
        visit(index, &flat)
    })
}

/// Checks that `packed` has as many tiles as `flat` needs, and no more.
fn check_tile_counts(
    packed: &[i64],
    flat: &[i64],
    (order, dims): &(Vec<usize>, Vec<i64>),
) -> Result<(), Trap> {
    let is_right = |(&dim, &count): (&usize, &i64)| {
        let tiled = dims.iter().position(|&it| it as usize == dim);
        let tile = tiled.map_or(1, |at| packed[order.len() + at]);
        tile > 0 && count.unsigned_abs() == flat[dim].unsigned_abs().div_ceil(tile.unsigned_abs())
    };
    match order.iter().zip(packed).all(is_right) {
        true => Ok(()),
        false => {
            Err(Trap::undefined(format_args!("has the tiles {packed:?} for the sizes {flat:?}")))
        }
    }
}

fn is_inside(shape: &[i64], index: &[i64]) -> bool {
    index.iter().zip(shape).all(|(at, size)| at < size)
}

impl Evaluate for PackOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let tiling = (self.outer_order(ir), self.inner_dims_pos(ir));
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (source, mut dest) =
                (machine.array(self.source(ir))?, machine.take_array(self.dest(ir))?);
            let (padding, shape) =
                (self.padding_value(ir).map(|it| machine.take(it)), dest.shape().to_vec());
            check_tile_counts(&shape, source.shape(), &tiling)?;
            each_packed(machine, &shape, &tiling, |index, flat| match &padding {
                Some(padding) if !is_inside(source.shape(), flat) => {
                    dest.set(index, padding.clone())
                }
                _ => dest.set(index, source.get(flat)?.clone()),
            })?;
            Ok(dest)
        })
    }
}

impl Evaluate for UnPackOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let tiling = (self.outer_order(ir), self.inner_dims_pos(ir));
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (source, mut dest) =
                (machine.array(self.source(ir))?, machine.take_array(self.dest(ir))?);
            check_tile_counts(source.shape(), dest.shape(), &tiling)?;
            each_packed(machine, source.shape(), &tiling, |index, flat| {
                match is_inside(dest.shape(), flat) {
                    true => dest.set(flat, source.get(index)?.clone()),
                    false => Ok(()),
                }
            })?;
            Ok(dest)
        })
    }
}
