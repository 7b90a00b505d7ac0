//! The interface of ops that are a loop nest around a payload.

use xrcf_bufferization::Access;
use xrcf_core::affine::{AffineExpr, AffineMap};
use xrcf_core::ir::Mapping;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{DYNAMIC, MemRefType, TensorType};
use xrcf_tensor::{DestinationStyle, rank_of};

use crate::{IndexOp, IteratorType};

/// An op that runs a payload for each point of a box, on one element of each operand.
///
/// It is also [`DestinationStyle`], with the inits as its last operands. Its first region is the
/// payload: that takes an element of each operand, and ends in a `linalg.yield` of an element for each
/// init. [`structured_op!`](crate::structured_op) gives it its other interfaces.
#[interface(needs(regions = 1..))]
pub trait Structured {
    /// For each operand, the map from the loops to the element that a round uses.
    fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap>;

    /// The kind of each loop. By default, those that no init depends on are reductions.
    fn iterator_types(self, ir: &Ir) -> Vec<IteratorType> {
        infer_iterators(ir, *self, &self.indexing_maps(ir))
    }

    /// Checks that the maps, the sizes and the payload fit the operands.
    #[verify(regions)]
    fn verify_structure(self, ir: &Ir) -> Result {
        verify(ir, *self)
    }
}

/// Implements the interfaces that follow from [`Structured`], for ops that list them:
/// `DestinationStyle`, `ResultShapes`, `Bufferizable`, `MemoryEffects` and `ConditionallySpeculatable`.
///
/// It is written `structured_op!(MyOp, |op, ir| inits)`, where `inits` counts the inits.
#[macro_export]
macro_rules! structured_op {
    ($name:ty, |$op:pat_param, $ir:ident| $inits:expr) => {
        const _: () = {
            use $crate::__private as __p;

            impl __p::DestinationStyle for $name {
                fn init_range(self, $ir: &__p::Ir) -> ::core::ops::Range<usize> {
                    let ($op, count) = (self, self.operands($ir).len());
                    count.saturating_sub($inits)..count
                }
            }

            impl __p::ResultShapes for $name {}

            impl __p::Evaluate for $name {
                fn evaluate(self, ir: &__p::Ir) -> __p::Evaluator<'_> {
                    $crate::StructuredOp::evaluator(ir, *self)
                }
            }

            impl __p::Bufferizable for $name {
                fn access(self, ir: &__p::Ir, operand: usize) -> __p::Access {
                    __p::access(ir, *self, operand)
                }

                fn is_in_step(self, ir: &__p::Ir, read: usize, written: usize) -> bool {
                    __p::is_in_step(ir, *self, read, written)
                }
            }

            impl __p::MemoryEffects for $name {
                fn effects(self, ir: &__p::Ir) -> ::std::vec::Vec<__p::Effect> {
                    __p::effects(ir, *self)
                }
            }

            impl __p::ConditionallySpeculatable for $name {
                fn can_speculate(self, ir: &__p::Ir) -> bool {
                    __p::can_speculate(ir, *self)
                }
            }
        };
    };
}

fn first_init(ir: &Ir, op: Op) -> usize {
    op.cast::<dyn DestinationStyle>(ir).map_or(op.operands(ir).len(), |op| op.init_range(ir).start)
}

fn infer_iterators(ir: &Ir, op: Op, maps: &[AffineMap]) -> Vec<IteratorType> {
    let outputs = maps.get(first_init(ir, op)..).unwrap_or_default();
    let mut kinds =
        vec![IteratorType::Reduction; maps.first().map_or(0, AffineMap::dim_count) as usize];
    let variables = outputs.iter().flat_map(AffineMap::results).flat_map(|it| it.variables());
    for dim in variables.filter_map(|it| it.as_dim()) {
        kinds.get_mut(dim as usize).into_iter().for_each(|kind| *kind = IteratorType::Parallel);
    }
    kinds
}

/// What the payload gets of an operand. A vector counts as one element.
pub(crate) fn element_type(ir: &Ir, value: Value) -> Type {
    let ty = value.ty(ir);
    if ty.is::<TensorType>(ir) || ty.is::<MemRefType>(ir) { ty.element_or_self(ir) } else { ty }
}

pub(crate) fn shape_of(ir: &Ir, value: Value) -> &[i64] {
    &value.ty(ir).shape(ir).unwrap_or_default()[..rank_of(ir, value)]
}

/// All that describes a [`Structured`] op, as it was when [`of`](Self::of) read it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StructuredOp {
    /// The op.
    pub op: Op,
    /// The operands that it only reads.
    pub inputs: Vec<Value>,
    /// Those that it writes.
    pub inits: Vec<Value>,
    /// The indexing map of each input, and then of each init.
    pub maps: Vec<AffineMap>,
    /// The kind of each loop.
    pub iterators: Vec<IteratorType>,
    /// The block that computes the elements.
    pub payload: Block,
}

impl StructuredOp {
    /// Reads `op`, if it is structured.
    pub fn of(ir: &Ir, op: Op) -> Option<Self> {
        let structured = op.cast::<dyn Structured>(ir)?;
        let (inputs, inits) = op.operands(ir).split_at(first_init(ir, op));
        Some(Self {
            op,
            inputs: inputs.to_vec(),
            inits: inits.to_vec(),
            maps: structured.indexing_maps(ir),
            iterators: structured.iterator_types(ir),
            payload: op.region(ir, 0).single_block(ir)?,
        })
    }

    /// The inputs, and then the inits.
    pub fn operands(&self) -> Vec<Value> {
        [&self.inputs[..], &self.inits].concat()
    }

    /// What the payload gives for each init.
    pub fn yielded<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.payload.last_op(ir).map_or(&[], |end| end.operands(ir))
    }

    /// Whether the payload uses the elements of an operand.
    pub fn reads(&self, ir: &Ir, operand: usize) -> bool {
        !self.payload.argument(ir, operand).is_unused(ir)
    }

    /// Whether the payload asks where in the loops it is.
    pub fn uses_index(&self, ir: &Ir) -> bool {
        self.payload.ops(ir).any(|op| op.is::<IndexOp>(ir))
    }

    /// Whether it works on tensors rather than memrefs.
    pub fn is_on_tensors(&self, ir: &Ir) -> bool {
        self.op.operand_types(ir).any(|ty| ty.is::<TensorType>(ir))
    }

    /// Whether no loop is a reduction.
    pub fn is_parallel(&self) -> bool {
        !self.iterators.contains(&IteratorType::Reduction)
    }

    /// Each dimension of an operand that is indexed by one loop alone, with that loop.
    fn plain_dims(&self) -> impl Iterator<Item = (usize, Value, usize)> {
        self.inputs.iter().chain(&self.inits).zip(&self.maps).flat_map(|(&operand, map)| {
            let dims = map.results().iter().enumerate();
            dims.filter_map(move |(dim, index)| Some((index.as_dim()? as usize, operand, dim)))
        })
    }

    /// How often each loop runs, as far as the types tell; otherwise [`DYNAMIC`].
    pub fn static_sizes(&self, ir: &Ir) -> Vec<i64> {
        let mut sizes = vec![DYNAMIC; self.iterators.len()];
        for (index, operand, dim) in self.plain_dims() {
            if sizes[index] == DYNAMIC {
                sizes[index] = shape_of(ir, operand)[dim];
            }
        }
        sizes
    }

    /// The map of the operand `index` in terms of other loops, from which `to_own_loops` leads to
    /// this op's. `None` if one of those would newly index a dimension plainly: that would claim
    /// that the loop is as long as the dimension. `None` too if an index would grow very large.
    pub fn map_through(&self, index: usize, to_own_loops: &AffineMap) -> Option<AffineMap> {
        let map = self.maps[index].compose(to_own_loops).simplified();
        // An index that names a loop twice doubles with each op of a chain.
        map.results().iter().all(|index| index.size() <= 128).then_some(())?;
        let was_plain = |own: &AffineExpr| {
            own.as_dim().is_some_and(|dim| to_own_loops.results()[dim as usize].as_dim().is_some())
        };
        let mut indices = self.maps[index].results().iter().zip(map.results());
        indices.all(|(own, new)| new.as_dim().is_none() || was_plain(own)).then_some(map)
    }

    /// Builds how often each loop runs.
    pub fn loop_sizes(&self, builder: &mut Builder<'_>) -> Vec<Mixed> {
        let mut sizes: Vec<Mixed> =
            self.static_sizes(builder).into_iter().map(Mixed::Static).collect();
        for (index, operand, dim) in self.plain_dims() {
            if sizes[index] == Mixed::Static(DYNAMIC) {
                sizes[index] = xrcf_tensor::dim(builder, operand, dim);
            }
        }
        sizes
    }

    /// Builds a copy of the payload on these `arguments`, and returns what it yields. `indices` stand
    /// for the `linalg.index` of each loop; they can be left out if the payload has none.
    pub fn inline_payload(
        &self,
        builder: &mut Builder<'_>,
        arguments: &[Value],
        indices: &[Value],
    ) -> Vec<Value> {
        let mut mapping = Mapping::new();
        mapping
            .values
            .extend(self.payload.arguments(builder).iter().copied().zip(arguments.iter().copied()));
        let mut ops: Vec<Op> = self.payload.ops(builder).collect();
        ops.pop();
        for op in ops {
            match op.get::<IndexOp>(builder) {
                Some(index) => {
                    _ = mapping
                        .values
                        .insert(index.result(builder), indices[index.dim(builder) as usize])
                }
                None => _ = builder.clone_op(op, &mut mapping),
            }
        }
        self.yielded(builder).iter().map(|&value| mapping.value(value)).collect()
    }

    /// Builds a copy of the op on other `operands`. It has a result for each init that is a tensor.
    pub fn clone_with(&self, builder: &mut Builder<'_>, operands: &[Value]) -> Op {
        let op = builder.clone_op(self.op, &mut Mapping::new());
        op.set_operands(builder, operands);
        op.erase_results(builder, |_| true);
        for init in &operands[self.inputs.len()..] {
            let ty = init.ty(builder);
            if ty.is::<TensorType>(builder) {
                op.add_result(builder, ty);
            }
        }
        op
    }

    fn verify_maps(&self, ir: &Ir) -> Result {
        let (op, operands, loops) = (self.op, self.operands(), self.iterators.len());
        let (count, given) = (operands.len(), self.maps.len());
        ensure!(count == given, op, ir, "has {count} operands, but indexing maps for {given}");
        for (index, (&operand, map)) in operands.iter().zip(&self.maps).enumerate() {
            let (dims, rank, indices) =
                (map.dim_count(), rank_of(ir, operand), map.results().len());
            let is_unranked = operand.ty(ir).is_unranked(ir);
            ensure!(!is_unranked, op, ir, "needs the rank of operand {index} to be known");
            ensure!(map.symbol_count() == 0, op, ir, "has symbols in indexing map {index}");
            ensure!(
                dims as usize == loops,
                op,
                ir,
                "has {loops} loops, but map {index} takes {dims}"
            );
            ensure!(
                rank == indices,
                op,
                ir,
                "has {indices} indices for operand {index}, of rank {rank}"
            );
        }
        let mut is_bounded = vec![false; loops];
        self.plain_dims().for_each(|(index, ..)| is_bounded[index] = true);
        match is_bounded.iter().position(|is_bounded| !is_bounded) {
            Some(index) => {
                Err(op.error(ir, format!("has no operand that tells the size of loop d{index}")))
            }
            None => Ok(()),
        }
    }

    /// Checks that the loops stay inside operands of these `shapes`.
    pub(crate) fn verify_sizes(&self, ir: &Ir, shapes: &[impl AsRef<[i64]>]) -> Result {
        // As in MLIR, the first dimension that a loop indexes gives its size, even if it is unknown.
        let mut sizes = vec![None; self.iterators.len()];
        for (map, shape) in self.maps.iter().zip(shapes) {
            for (index, &size) in map.results().iter().zip(shape.as_ref()) {
                index
                    .as_dim()
                    .into_iter()
                    .for_each(|dim| _ = sizes[dim as usize].get_or_insert(size));
            }
        }
        let last: Option<Vec<i64>> = sizes.into_iter().map(|it| it?.checked_sub(1)).collect();
        let Some(last) = last else { return Ok(()) };
        let first = vec![0; last.len()];
        for (index, (shape, map)) in shapes.iter().zip(&self.maps).enumerate() {
            for (dim, (expr, &size)) in map.results().iter().zip(shape.as_ref()).enumerate() {
                let ends = expr.evaluate(&first, &[]).zip(expr.evaluate(&last, &[]));
                let Some((first, last)) = ends.filter(|_| size > 0) else { continue };
                let is_empty = last < 0 && expr.as_dim().is_some();
                ensure!(
                    is_empty || first.min(last) >= 0,
                    self.op,
                    ir,
                    "has a negative index for operand {index}"
                );
                let needed = if is_empty { 0 } else { first.max(last).saturating_add(1) };
                let fits = needed == size || (needed < size && expr.as_dim().is_none());
                ensure!(
                    fits,
                    self.op,
                    ir,
                    "needs size {needed} in dimension {dim} of operand {index}, not {size}"
                );
            }
        }
        Ok(())
    }
}

fn verify(ir: &Ir, op: Op) -> Result {
    let Some(structured) = StructuredOp::of(ir, op) else {
        return Err(op.error(ir, "needs a payload of one block"));
    };
    let has_memrefs = op.operand_types(ir).any(|ty| ty.is::<MemRefType>(ir));
    let is_pure = has_memrefs != structured.is_on_tensors(ir) || op.operands(ir).is_empty();
    ensure!(is_pure, op, ir, "has to work either on tensors or on memrefs");
    structured.verify_maps(ir)?;
    let shapes: Vec<&[i64]> = op.operands(ir).iter().map(|&it| shape_of(ir, it)).collect();
    structured.verify_sizes(ir, &shapes)?;
    let elements: Vec<Type> = op.operands(ir).iter().map(|&it| element_type(ir, it)).collect();
    op.expect_types(ir, structured.payload.arguments(ir), &elements, |given, wanted| {
        format!("has a payload that takes {given}, but the elements of its operands are {wanted}")
    })?;
    let ends = structured.payload.last_op(ir).is_some_and(|end| end.is::<crate::YieldOp>(ir));
    ensure!(ends, op, ir, "needs its payload to end in 'linalg.yield'");
    Ok(())
}

fn reads(ir: &Ir, op: Op, operand: usize) -> bool {
    let arguments = op.region(ir, 0).entry(ir).map_or(&[][..], |payload| payload.arguments(ir));
    arguments.get(operand).is_none_or(|argument| !argument.is_unused(ir))
}

fn maps_of(ir: &Ir, op: Op) -> Vec<AffineMap> {
    op.cast::<dyn Structured>(ir)
        .expect("misused API: the op is not `Structured`")
        .indexing_maps(ir)
}

/// An init whose elements are all replaced, and not used, need not be copied.
pub fn access(ir: &Ir, op: Op, operand: usize) -> Access {
    match (operand.checked_sub(first_init(ir, op)), reads(ir, op, operand)) {
        (None, true) => Access::READ,
        (None, false) => Access::NONE,
        // Any other map may miss elements, if only because some loop is empty.
        (Some(result), false) if maps_of(ir, op)[operand].is_permutation() => {
            Access::overwrite(result)
        }
        (Some(result), _) => Access::update(result),
    }
}

/// Each element is touched in one round only, in which the payload reads before it writes.
pub fn is_in_step(ir: &Ir, op: Op, read: usize, written: usize) -> bool {
    let maps = maps_of(ir, op);
    maps[read] == maps[written] && maps[written].is_permutation()
}

/// Those on its memrefs; the payload has its own.
pub fn effects(ir: &Ir, op: Op) -> Vec<Effect> {
    let (mut effects, first_init) = (Vec::new(), first_init(ir, op));
    for (index, &buffer) in op.operands(ir).iter().enumerate() {
        if buffer.ty(ir).is::<MemRefType>(ir) {
            effects.extend(reads(ir, op, index).then(|| Effect::new(EffectKind::Read, buffer)));
            effects.extend((index >= first_init).then(|| Effect::new(EffectKind::Write, buffer)));
        }
    }
    effects
}

/// Sizes that are unknown may agree only where the program has checked them.
pub fn can_speculate(ir: &Ir, op: Op) -> bool {
    let is_static =
        |&it: &Value| !it.ty(ir).is::<MemRefType>(ir) && !shape_of(ir, it).contains(&DYNAMIC);
    // The verifier checks other indices only at the first point and at the last.
    let is_plain = |map: &AffineMap| {
        map.results().iter().all(|it| it.as_dim().is_some() || it.as_constant().is_some())
    };
    op.operands(ir).iter().all(is_static)
        && StructuredOp::of(ir, op).is_some_and(|it| it.maps.iter().all(is_plain))
}
