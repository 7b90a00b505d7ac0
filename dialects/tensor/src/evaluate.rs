//! What the ops do in the interpreter. The elements of `tensor.empty` are poison.

use std::sync::Arc;

use xrcf_core::evaluate::{Array, Evaluate, Evaluator, Machine, Trap, Val};
use xrcf_core::for_ops;
use xrcf_core::ir::List;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, shapes_agree};

use crate::*;

fn expect_shape(ir: &Ir, result: Value, shape: &[i64]) -> Result<(), Trap> {
    let ty = result.ty(ir);
    let fits = ty.shape(ir).is_none_or(|wanted| shapes_agree(wanted, shape));
    fits.then_some(()).ok_or_else(|| {
        Trap::undefined(format_args!("gives the shape {shape:?} as a '{}'", ty.display(ir)))
    })
}

fn numbers(values: &[Val]) -> Result<Vec<i64>, Trap> {
    values
        .iter()
        .map(|value| value.as_i64().ok_or_else(|| Trap::undefined("depends on poison")))
        .collect()
}

/// What `body` yields for an index.
fn generate(machine: &mut Machine<'_>, body: Region, index: &[i64]) -> Result<Val, Trap> {
    let mut values = index.iter().copied().map(Val::index).collect();
    machine.run(body, &mut values)?;
    Ok(values.remove(0))
}

#[for_ops(EmptyOp, SplatOp, GenerateOp)]
impl Evaluate for _ {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (input, body) =
            (self.get::<SplatOp>(ir).map(|it| it.input(ir)), self.regions(ir).first());
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let sizes = machine.sizes(self.result(ir).ty(ir), self.dynamic_sizes(ir))?;
            let element = Val::from(input.map(|input| machine.take(input)));
            machine.array_from_fn(&sizes, |machine, index| match body {
                Some(&body) => generate(machine, body, index),
                None => Ok(element.clone()),
            })
        })
    }
}

impl Evaluate for FromElementsOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let elements = self.elements(ir).iter().map(|&element| machine.get(element).clone());
            Ok(Array::new(machine.sizes(self.result(ir).ty(ir), &[])?, elements))
        })
    }
}

impl Evaluate for ExtractOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (tensor, indices) = (self.tensor(ir), self.indices(ir));
        Evaluator::at_run_time(self.result(ir), move |machine| {
            machine.read(machine.get(tensor), &machine.indices(indices)?)
        })
    }
}

impl Evaluate for InsertOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let mut tensor = machine.take_array(self.dest(ir))?;
            tensor.set(&machine.indices(self.indices(ir))?, machine.take(self.scalar(ir)))?;
            Ok(tensor)
        })
    }
}

impl Evaluate for DimOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (tensor, dim) = (machine.array(self.source(ir))?, machine.index(self.index(ir))?);
            let size = usize::try_from(dim).ok().and_then(|dim| tensor.shape().get(dim));
            size.copied().ok_or_else(|| {
                Trap::undefined(format_args!("asks for dimension {dim} of {:?}", tensor.shape()))
            })
        })
    }
}

impl Evaluate for RankOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            Ok(machine.array(self.tensor(ir))?.shape().len() as i64)
        })
    }
}

impl Evaluate for CastOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (source, result) = (Op::operand(*self, ir, 0), Op::result(*self, ir, 0));
        Evaluator::at_run_time(result, move |machine| {
            let tensor = machine.take(source);
            let tensor = if tensor.is_poison() {
                machine.shaped(source).unwrap_or_default()
            } else {
                tensor
            };
            tensor
                .as_array()
                .map_or(Ok(()), |array| expect_shape(ir, result, array.shape()))
                .map(|()| tensor)
        })
    }
}

impl Evaluate for BitcastOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let element = Op::result(*self, ir, 0).ty(ir).element_or_self(ir);
        Evaluator::unary(move |input: &Val| {
            input.to_bits().map(|bits| Val::from_bits(element, bits))
        })
        .without_folding()
    }
}

fn product(sizes: impl IntoIterator<Item = i64>) -> i64 {
    sizes.into_iter().fold(1, i64::saturating_mul)
}

fn collapsed(shape: &[i64], groups: &[Vec<i64>]) -> Vec<i64> {
    groups.iter().map(|group| product(group.iter().map(|&dim| shape[dim as usize]))).collect()
}

impl Evaluate for CollapseShapeOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let groups = self.reassociation(ir);
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let tensor = machine.take_array(self.src(ir))?;
            let shape = collapsed(tensor.shape(), &groups);
            tensor.reshaped(shape)
        })
    }
}

impl Evaluate for ExpandShapeOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (groups, statics) = (self.reassociation(ir), self.static_output_shape(ir));
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (shape, tensor) = (
                machine.mixed(&statics, self.output_shape(ir))?,
                machine.take_array(self.src(ir))?,
            );
            match collapsed(&shape, &groups) == tensor.shape() {
                true => tensor.reshaped(shape),
                false => {
                    Err(Trap::undefined(format_args!("reshapes {:?} to {shape:?}", tensor.shape())))
                }
            }
        })
    }
}

impl Evaluate for ReshapeOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let shape = numbers(machine.array(self.shape(ir))?.elements())?;
            expect_shape(ir, self.result(ir), &shape)?;
            machine.take_array(self.source(ir))?.reshaped(shape)
        })
    }
}

/// A slice as its op has it.
struct Window {
    lists: [(Vec<Value>, Vec<i64>); 3],
    dropped: Vec<bool>,
}

trait Reindex: Fn(&[i64]) -> List<i64> {}
impl<F: Fn(&[i64]) -> List<i64>> Reindex for F {}

impl Window {
    /// The shape of the slice without the dropped dimensions, and a function from an index in that to
    /// the one in the whole.
    fn locate(&self, machine: &Machine<'_>) -> Result<(Vec<i64>, impl Reindex + use<>), Trap> {
        let [offsets, sizes, strides] =
            self.lists.each_ref().map(|(values, statics)| machine.mixed(statics, values));
        let (offsets, sizes, strides) = (offsets?, sizes?, strides?);
        let kept: Vec<_> = (0..sizes.len()).filter(|&dim| !self.dropped[dim]).collect();
        Ok((kept.iter().map(|&dim| sizes[dim]).collect(), move |inner: &[i64]| {
            let mut index = List::from(&offsets[..]);
            for (&dim, at) in kept.iter().zip(inner) {
                index[dim] = index[dim].saturating_add(at.saturating_mul(strides[dim]));
            }
            index
        }))
    }

    fn insert(
        &self,
        machine: &mut Machine<'_>,
        source: &Array,
        dest: &mut Array,
    ) -> Result<(), Trap> {
        let (shape, place) = self.locate(machine)?;
        if shape != source.shape() {
            return Err(Trap::undefined(format_args!(
                "puts the shape {:?} in a slice of {shape:?}",
                source.shape()
            )));
        }
        machine
            .for_each_index(&shape, |_, index| dest.set(&place(index), source.get(index)?.clone()))
    }
}

impl Evaluate for ExtractSliceOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let window = Window { lists: self.slice(ir).split(), dropped: self.dropped_dims(ir) };
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (source, (shape, place)) =
                (machine.array(self.source(ir))?, window.locate(machine)?);
            machine.array_from_fn(&shape, |_, index| source.get(&place(index)).cloned())
        })
    }
}

impl Evaluate for InsertSliceOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let window = Window { lists: self.slice(ir).split(), dropped: self.dropped_dims(ir) };
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (source, mut dest) =
                (machine.array(self.source(ir))?, machine.take_array(self.dest(ir))?);
            window.insert(machine, &source, &mut dest).map(|()| dest)
        })
    }
}

/// It changes the shared output itself, where `scf.forall` then finds it.
impl Evaluate for ParallelInsertSliceOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let window = Window { lists: self.slice(ir).split(), dropped: self.dropped_dims(ir) };
        Evaluator::new(move |machine| {
            let (source, mut dest) =
                (machine.array(self.source(ir))?, machine.array(self.dest(ir))?);
            machine.set(self.dest(ir), Val::Poison);
            window.insert(machine, &source, Arc::make_mut(&mut dest))?;
            machine.set(self.dest(ir), dest);
            Ok(())
        })
    }
}

impl Evaluate for PadOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (low, high) = (self.static_low(ir), self.static_high(ir));
        let mut computed = [self.low(ir), self.high(ir)].concat();
        computed.retain(|&value| Mixed::from(value).constant(ir).is_none());
        Evaluator::at_run_time(self.result(ir), move |machine| {
            if let Some(&padding) = machine.indices(&computed)?.iter().find(|&&it| it < 0) {
                return Err(Trap::undefined(format_args!(
                    "pads by {padding}, which is no constant"
                )));
            }
            let (low, high) =
                (machine.mixed(&low, self.low(ir))?, machine.mixed(&high, self.high(ir))?);
            let source = machine.array(self.source(ir))?;
            let padded =
                |dim: usize| source.shape()[dim].saturating_add(low[dim]).saturating_add(high[dim]);
            let shape: Vec<_> = (0..low.len()).map(padded).collect();
            expect_shape(ir, self.result(ir), &shape)?;
            machine.array_from_fn(&shape, |machine, index| {
                let inner: List<i64> =
                    index.iter().zip(&low).map(|(at, low)| at.saturating_sub(*low)).collect();
                match inner.iter().zip(source.shape()).all(|(at, size)| (0..*size).contains(at)) {
                    true => source.get(&inner).cloned(),
                    false => generate(machine, self.body(ir), index),
                }
            })
        })
    }
}

impl Evaluate for ConcatOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let dim = self.dim(ir) as usize;
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let inputs: Vec<_> = self
                .inputs(ir)
                .iter()
                .map(|&input| machine.array(input))
                .collect::<Result<_, _>>()?;
            let (mut shape, mut starts) = (inputs[0].shape().to_vec(), vec![0]);
            for input in &inputs {
                shape[dim] = input.shape()[dim];
                if shape != input.shape() {
                    let (first, other) = (inputs[0].shape(), input.shape());
                    return Err(Trap::undefined(format_args!(
                        "joins the shapes {first:?} and {other:?}"
                    )));
                }
                starts.push(shape[dim].saturating_add(starts[starts.len() - 1]));
            }
            shape[dim] = starts[inputs.len()];
            expect_shape(ir, self.result(ir), &shape)?;
            machine.array_from_fn(&shape, |_, index| {
                let (mut index, which) =
                    (List::from(index), starts.partition_point(|start| *start <= index[dim]) - 1);
                index[dim] -= starts[which];
                inputs[which].get(&index).cloned()
            })
        })
    }
}

/// The rows of coordinates of a gather or a scatter, and the tensor of parts that goes with them.
struct Rows {
    coordinates: Arc<Array>,
    dims: Vec<i64>,
    /// The dimensions of the whole that each part has.
    kept: Vec<usize>,
    shape: Vec<i64>,
}

impl Rows {
    fn new(coordinates: Arc<Array>, dims: Vec<i64>, whole: &[i64], parts_rank: usize) -> Self {
        let mut shape = coordinates.shape()[..coordinates.shape().len() - 1].to_vec();
        let is_indexed = |dim: usize| dims.contains(&(dim as i64));
        let keeps_all = parts_rank == shape.len() + whole.len();
        let kept: Vec<_> = (0..whole.len()).filter(|&dim| keeps_all || !is_indexed(dim)).collect();
        shape.extend(kept.iter().map(|&dim| if is_indexed(dim) { 1 } else { whole[dim] }));
        Rows { coordinates, dims, kept, shape }
    }

    /// The index in the whole, which has `rank` dimensions, of an element of the parts.
    fn place(&self, rank: usize, index: &[i64]) -> Result<Vec<i64>, Trap> {
        let (row, inner) = index.split_at(index.len() - self.kept.len());
        let mut place = vec![0; rank];
        self.kept.iter().zip(inner).for_each(|(&dim, at)| place[dim] = *at);
        let start = self.coordinates.position(&[row, &[0]].concat())?;
        let coordinates = numbers(
            self.coordinates.elements()[start..].get(..self.dims.len()).unwrap_or_default(),
        )?;
        self.dims.iter().zip(coordinates).for_each(|(&dim, at)| place[dim as usize] = at);
        Ok(place)
    }
}

impl Evaluate for GatherOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (source, coordinates) =
                (machine.array(self.source(ir))?, machine.array(self.indices(ir))?);
            let rows = Rows::new(
                coordinates,
                self.gather_dims(ir),
                source.shape(),
                rank_of(ir, self.result(ir)),
            );
            machine.array_from_fn(&rows.shape, |_, index| {
                source.get(&rows.place(source.shape().len(), index)?).cloned()
            })
        })
    }
}

impl Evaluate for ScatterOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (parts, coordinates) =
                (machine.array(self.source(ir))?, machine.array(self.indices(ir))?);
            let mut dest = machine.take_array(self.dest(ir))?;
            let rows =
                Rows::new(coordinates, self.scatter_dims(ir), dest.shape(), parts.shape().len());
            machine.for_each_index(&rows.shape, |_, index| {
                dest.set(&rows.place(dest.shape().len(), index)?, parts.get(index)?.clone())
            })?;
            Ok(dest)
        })
    }
}
