//! One structured op as a part of a kernel.

use xrcf_arith::FastMathFlags;
use xrcf_core::affine::AffineExpr;
use xrcf_core::ir::ValueSet;
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;
use xrcf_linalg::{IndexOp, StructuredOp};
use xrcf_vector::CombiningKind;

use super::{Kernel, layout};
use crate::memory::is_memref;

/// What an argument of a stage's body holds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    Scalar(Value),
    /// The element of the access with this number.
    Element(usize),
}

impl Source {
    pub fn access(self) -> Option<usize> {
        match self {
            Source::Element(access) => Some(access),
            Source::Scalar(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub op: Op,
    pub body: Block,
    /// The kernel's dimension for each of the op's own, unless its size is 1.
    pub loops: Vec<Option<usize>>,
    /// The ops of the body that are needed, without the terminator.
    pub ops: Vec<Op>,
    /// The arguments of the body that are needed.
    pub inputs: Vec<(Value, Source)>,
    /// What is yielded and needed, with the access that it goes to.
    pub outputs: Vec<(Value, usize)>,
    /// The memrefs that the body loads from by itself.
    pub loaded: Vec<Value>,
}

/// Whether every target computes with vectors of `ty` as it does with scalars.
fn fits_vectors(ty: Type) -> bool {
    [Type::INDEX, Type::F16, Type::BF16, Type::F32, Type::F64].contains(&ty)
        || ty.is_signless_integer() && ty.int_width().is_some_and(|width| (1..=64).contains(&width))
}

/// The expression for each of an op's dimensions.
pub(super) fn renamed(loops: &[Option<usize>]) -> Vec<AffineExpr> {
    let name = |dim: &Option<usize>| dim.map_or(0.into(), |dim| AffineExpr::dim(dim as u32));
    loops.iter().map(name).collect()
}

/// The values that `roots` are computed from, and themselves, as far as `body` goes.
fn backward_slice(ir: &Ir, body: Block, roots: impl IntoIterator<Item = Value>) -> ValueSet {
    let mut needed: ValueSet = roots.into_iter().collect();
    for op in body.ops(ir).rev() {
        if op.results(ir).iter().any(|&result| needed.contains(result)) {
            needed.extend(op.operands(ir).iter().copied());
        }
    }
    needed
}

impl Stage {
    /// Adds the accesses of `op` to `kernel`. Gives up on a body with regions, with effects other
    /// than loads, or with values other than plain numbers.
    pub fn of(
        ir: &Ir,
        op: &StructuredOp,
        loops: Vec<Option<usize>>,
        kernel: &mut Kernel,
    ) -> Option<Stage> {
        let (body, dims) = (op.payload, renamed(&loops));
        let mut ops: Vec<Op> = body.ops(ir).collect();
        ops.pop();
        let mut loaded = Vec::new();
        for op in &ops {
            let load = op.get::<xrcf_memref::LoadOp>(ir).map(|load| (*load).operand(ir, 0));
            let is_plain = op.regions(ir).is_empty()
                && op.result_types(ir).all(fits_vectors)
                && !op.operand_types(ir).any(|ty| ty.is::<VectorType>(ir));
            (is_plain && (load.is_some() || op.is_effect_free(ir))).then_some(())?;
            loaded.extend(load);
        }
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for (number, (operand, map)) in op.operands().into_iter().zip(&op.maps).enumerate() {
            let (argument, result) =
                (body.argument(ir, number), number.checked_sub(op.inputs.len()));
            if result.is_none() && argument.is_unused(ir) {
                continue;
            }
            fits_vectors(argument.ty(ir)).then_some(())?;
            if !is_memref(ir, operand) {
                (operand.ty(ir) == argument.ty(ir)).then_some(())?;
                inputs.push((argument, Source::Scalar(operand)));
                continue;
            }
            layout(ir, operand)?;
            let indices = map.results().iter().map(|it| it.replace(&dims, &[]).simplified());
            let access = kernel.access(operand, indices.collect(), result.is_some());
            inputs.push((argument, Source::Element(access)));
            outputs.extend(result.map(|result| (op.yielded(ir)[result], access)));
        }
        Some(Stage { op: op.op, body, loops, ops, inputs, outputs, loaded })
    }

    /// The accesses that it reads.
    pub fn read(&self) -> impl Iterator<Item = usize> {
        self.inputs.iter().filter_map(|(_, source)| source.access())
    }

    /// Drops what no live access needs, and updates `is_live` to how it is before the stage.
    pub fn prune(&mut self, ir: &Ir, is_live: &mut [bool], repeats: bool) {
        let (all_inputs, all_outputs) = (self.inputs.clone(), self.outputs.clone());
        let needed = loop {
            self.outputs = all_outputs.iter().copied().filter(|output| is_live[output.1]).collect();
            let needed = backward_slice(ir, self.body, self.outputs.iter().map(|output| output.0));
            self.inputs = all_inputs.iter().copied().filter(|it| needed.contains(it.0)).collect();
            // What one round reads, the round before has to compute.
            match self.read().find(|&access| repeats && !is_live[access]) {
                Some(access) => is_live[access] = true,
                None => break needed,
            }
        };
        self.ops.retain(|op| op.results(ir).iter().any(|&result| needed.contains(result)));
        self.outputs.iter().for_each(|output| is_live[output.1] = repeats);
        self.read().for_each(|access| is_live[access] = true);
    }

    /// The kernel's dimension whose index `op` gives, if it is a `linalg.index`.
    pub fn indexed_dim(&self, ir: &Ir, op: Op) -> Option<Option<usize>> {
        op.get::<IndexOp>(ir).map(|index| self.loops[index.dim(ir) as usize])
    }

    pub fn indexed_dims(&self, ir: &Ir) -> Vec<usize> {
        self.ops.iter().filter_map(|&op| self.indexed_dim(ir, op).flatten()).collect()
    }

    /// For each output, the way in which each round adds a term to it, if the terms may come in any
    /// order.
    pub fn reorderable(&self, ir: &Ir) -> Option<Vec<CombiningKind>> {
        let uses = |value: Value| {
            let operands = self.ops.iter().flat_map(|op| op.operands(ir));
            operands.chain(self.outputs.iter().map(|it| &it.0)).filter(|it| **it == value).count()
        };
        let kind = |&(yielded, access): &(Value, usize)| {
            let op = yielded.defining_op(ir).filter(|op| self.ops.contains(op))?;
            let mut totals = self.inputs.iter().filter(|input| input.1.access() == Some(access));
            let (total, _) = totals.next().filter(|_| totals.next().is_none())?;
            let is_exact = yielded.ty(ir).as_float().is_none();
            let is_allowed = is_exact || FastMathFlags::of(ir, op).contains(FastMathFlags::REASSOC);
            let is_sum = op.operands(ir).contains(total) && uses(*total) == 1 && uses(yielded) == 1;
            CombiningKind::of_op(ir, op).filter(|_| is_allowed && is_sum)
        };
        self.outputs.iter().map(kind).collect()
    }
}
