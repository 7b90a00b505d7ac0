//! Computes the elements of a tensor where they are used, so that it need not exist.

use xrcf_core::affine::AffineMap;
use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_tensor::EmptyOp;

use super::generalize;
use crate::structured::element_type;
use crate::{GenericOp, IndexOp, Linalg, StructuredOp};

/// Fusing stops at this many operands, which keeps the time for a long chain linear.
const MOST_OPERANDS: usize = 64;

/// Moves each structured op on tensors that has no reduction into the one op that uses its result.
/// A constant with equal elements becomes a scalar there.
#[pass(name = "linalg-fuse-elementwise-ops", per_function, dialects(Linalg))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FuseElementwiseOps {}

impl Pass for FuseElementwiseOps {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        let ops: Vec<Op> = root.walk_local(ir).filter(|op| !op.regions(ir).is_empty()).collect();
        // An init that only gives sizes would count as a second use.
        for &op in &ops {
            detach_unread_inits(ir, op);
        }
        // From the end of a chain, each payload moves once.
        for op in ops.into_iter().rev() {
            let consumer = op.try_alive(ir).and_then(|op| StructuredOp::of(ir, op));
            // A contraction or convolution keeps its name.
            let mut consumer = consumer
                .filter(|it| it.is_on_tensors(ir) && (it.is_parallel() || op.is::<GenericOp>(ir)));
            while let Some(current) = consumer {
                consumer = (0..current.inputs.len()).find_map(|input| fuse(ir, &current, input));
            }
        }
        Ok(())
    }
}

fn detach_unread_inits(ir: &mut Ir, op: Op) {
    let Some(structured) = StructuredOp::of(ir, op).filter(|it| it.is_on_tensors(ir)) else {
        return;
    };
    for (index, &init) in (structured.inputs.len()..).zip(&structured.inits) {
        if let Some(producer) = init.defining_op(ir).and_then(|op| StructuredOp::of(ir, op))
            && !structured.reads(ir, index)
            && structured.maps[index].is_permutation()
        {
            // Asking `init` itself for its sizes would be a use again.
            let b = &mut Builder::before(ir, op);
            let (sizes, ty) = (xrcf_tensor::sizes(b, producer.inits[init.index(b)]), init.ty(b));
            let shape = ty.shape(b).unwrap_or_default().to_vec();
            let unknown =
                sizes.into_iter().zip(shape).filter(|it| it.1 == xrcf_core::types::DYNAMIC);
            let sizes: Vec<Value> = unknown.map(|it| xrcf_memref::index_value(b, it.0)).collect();
            let empty = EmptyOp::create(b, (sizes, ty));
            op.set_operand(ir, index, empty);
        }
    }
}

/// What can stand for an input of a consumer.
enum Producer {
    Splat(Attribute),
    /// An op, its result, and the map from the consumer's loops to its own.
    Op(StructuredOp, usize, AffineMap),
}

fn producer_of(ir: &Ir, consumer: &StructuredOp, input: usize) -> Option<Producer> {
    let (value, map) = (consumer.inputs[input], &consumer.maps[input]);
    if let Some(elements) = value.constant(ir).and_then(|it| it.get::<DenseElementsAttr>(ir)) {
        let is_scalar = elements.is_splat()
            && !elements.is_complex()
            && element_type(ir, value) != value.ty(ir);
        let is_signless = element_type(ir, value).as_integer().is_none()
            || element_type(ir, value).is_signless_integer();
        return elements
            .attr_at(ir, 0)
            .filter(|it| is_scalar && is_signless && it.as_str(ir).is_none())
            .map(Producer::Splat);
    }
    let op = value.defining_op(ir).filter(|op| op.block(ir) == consumer.op.block(ir))?;
    let producer =
        StructuredOp::of(ir, op).filter(|it| it.is_parallel() && op.is_effect_free(ir))?;
    let result = value.index(ir);
    let own_map = &producer.maps[producer.inputs.len() + result];
    let is_ours = |at: xrcf_core::ir::Use| {
        at.op == consumer.op && at.index < consumer.inputs.len() && consumer.maps[at.index] == *map
    };
    let others_unused = op.results(ir).iter().all(|&other| other == value || other.is_unused(ir));
    // To spread a scalar costs nothing, however many use it.
    let is_fill = producer.payload.ops(ir).nth(1).is_none()
        && producer.maps[..producer.inputs.len()].iter().all(|it| it.results().is_empty());
    let outputs_are_plain =
        producer.maps[producer.inputs.len()..].iter().all(AffineMap::is_permutation);
    (outputs_are_plain && (is_fill || (others_unused && value.uses(ir).all(is_ours))))
        .then_some(())?;
    let to_own_loops = own_map.inverse_permutation()?.compose(map);
    Some(Producer::Op(producer, result, to_own_loops))
}

/// Fuses what gives one input, and returns the consumer as it is then.
fn fuse(ir: &mut Ir, consumer: &StructuredOp, input: usize) -> Option<StructuredOp> {
    let producer = producer_of(ir, consumer, input)?;
    let mut added: Vec<(Value, AffineMap)> = Vec::new();
    if let Producer::Op(producer, _, to_own_loops) = &producer {
        for (index, operand) in producer.operands().into_iter().enumerate() {
            if producer.reads(ir, index) {
                added.push((operand, producer.map_through(index, to_own_loops)?));
            }
        }
    }
    let old: Vec<(Value, AffineMap)> =
        consumer.inputs.iter().copied().zip(consumer.maps.iter().cloned()).collect();
    let mut inputs: Vec<(Value, AffineMap)> = Vec::new();
    // Inputs that stay keep their order, and so their arguments, which may have very many uses.
    let new = added.iter().filter(|operand| !old.contains(operand));
    for operand in old[..input].iter().chain(new).chain(&old[input + 1..]) {
        if *operand != old[input] && !inputs.contains(operand) {
            inputs.push(operand.clone());
        }
    }
    let maps: Vec<AffineMap> =
        inputs.iter().map(|it| &it.1).chain(&consumer.maps[old.len()..]).cloned().collect();
    let is_bounded =
        |dim| maps.iter().flat_map(AffineMap::results).any(|index| index.as_dim() == Some(dim));
    if maps.len() > MOST_OPERANDS || !(0..consumer.iterators.len() as u32).all(is_bounded) {
        return None;
    }
    let mut fused = consumer.clone();
    (fused.inputs, fused.maps) = (inputs.iter().map(|it| it.0).collect(), maps.clone());
    let shapes: Vec<_> = fused
        .operands()
        .into_iter()
        .map(|it| crate::structured::shape_of(ir, it).to_vec())
        .collect();
    fused.verify_sizes(ir, &shapes).ok()?;

    let op = generalize(ir, consumer);
    let (payload, location) = (op.body(ir).entry(ir)?, op.location(ir));
    let old_elements = payload.arguments(ir)[..old.len()].to_vec();
    let (mut elements, mut next) = (Vec::new(), 0);
    for operand in &inputs {
        let element = match old.iter().position(|it| it == operand) {
            Some(at) => old_elements[at],
            None => payload.insert_argument(ir, next, element_type(ir, operand.0), location),
        };
        next = element.index(ir) + 1;
        elements.push(element);
    }
    let element_of = |operand: &(Value, AffineMap)| {
        inputs.iter().position(|it| it == operand).map(|at| elements[at])
    };
    let b = &mut Builder::before(ir, payload.first_op(ir)?);
    let computed = match &producer {
        Producer::Splat(number) => xrcf_arith::ConstantOp::create(b, *number),
        Producer::Op(producer, result, to_own_loops) => {
            let (mut added, mut arguments) = (added.iter(), producer.operands());
            for (_, argument) in
                arguments.iter_mut().enumerate().filter(|it| producer.reads(b, it.0))
            {
                *argument =
                    added.next().and_then(element_of).expect("xrcf bug: an operand was lost");
            }
            let mut indices = Vec::new();
            if producer.uses_index(b) {
                let counters: Vec<Mixed> = (0..consumer.iterators.len() as i64)
                    .map(|dim| IndexOp::create(b, dim).into())
                    .collect();
                for index in xrcf_affine::apply_map(b, to_own_loops, &counters) {
                    indices.push(xrcf_memref::index_value(b, index));
                }
            }
            producer.inline_payload(b, &arguments, &indices)[*result]
        }
    };
    let mut gone = Vec::new();
    for (operand, element) in old.iter().zip(old_elements).filter(|it| !elements.contains(&it.1)) {
        element.replace_all_uses(ir, element_of(operand).unwrap_or(computed));
        gone.push(element.index(ir));
    }
    payload.erase_arguments(ir, |index| gone.contains(&index));
    op.set_inputs(ir, &inputs.iter().map(|it| it.0).collect::<Vec<_>>());
    op.set_indexing_maps(ir, &maps);
    if let Some(unused) = old[input].0.defining_op(ir).filter(|op| op.is_unused(ir)) {
        unused.erase(ir);
    }
    StructuredOp::of(ir, *op)
}
