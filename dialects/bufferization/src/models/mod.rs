//! How the ops of this dialect, and of those below it, are bufferized.

mod elements;
pub(crate) mod views;

use xrcf_arith::{ConstantOp, SelectOp};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{DYNAMIC, MemRefType};
use xrcf_memref::{self as memref, CopyOp};
use xrcf_scf::ForallOp;
use xrcf_tensor::{self as tensor, DestinationStyle, ParallelInsertSliceOp};
use xrcf_ub::PoisonOp;

use crate::bufferizer::{dense_type, memref_of};
use crate::one_shot::common_type;
use crate::*;

pub(crate) fn attach(registry: &mut Registry) {
    macro_rules! attach {
        ($($op:ty),*) => { registry$(.attach::<dyn Bufferizable, $op>())* };
    }
    attach!(ConstantOp, SelectOp, PoisonOp, ForallOp, ParallelInsertSliceOp);
    attach!(tensor::EmptyOp, tensor::FromElementsOp, tensor::SplatOp, tensor::GenerateOp);
    attach!(tensor::ExtractOp, tensor::InsertOp, tensor::DimOp, tensor::RankOp, tensor::PadOp);
    attach!(tensor::ExtractSliceOp, tensor::InsertSliceOp, tensor::ConcatOp, tensor::CastOp);
    attach!(tensor::CollapseShapeOp, tensor::ExpandShapeOp, tensor::ReshapeOp, tensor::BitcastOp);
    attach!(tensor::GatherOp, tensor::ScatterOp);
}

/// Replaces the one result of `op`.
fn finish(bufferizer: &mut Bufferizer<'_>, op: Op, value: Value) -> Result {
    bufferizer.replace_op(op, &[value]);
    Ok(())
}

#[attach]
impl Bufferizable for ConstantOp {
    fn contents(self, _: &Ir, _: usize) -> Contents {
        Contents::ReadOnly
    }

    fn bufferize(self, bufferizer: &mut Bufferizer<'_>) -> Result {
        let value = self.value(bufferizer);
        let buffer = bufferizer.constant(*self, value)?;
        finish(bufferizer, *self, buffer)
    }
}

#[attach]
impl Bufferizable for PoisonOp {
    fn contents(self, _: &Ir, _: usize) -> Contents {
        Contents::Undefined
    }

    fn bufferize(self, bufferizer: &mut Bufferizer<'_>) -> Result {
        let ty = self.op().result(bufferizer, 0).ty(bufferizer);
        let shape = ty.shape(bufferizer).unwrap_or_default().to_vec();
        let sizes: Vec<Mixed> = shape.iter().map(|&size| size.max(0).into()).collect();
        let ranked = MemRefType::new(shape, ty.element_or_self(bufferizer)).intern(bufferizer);
        let (buffer, ty) = (bufferizer.allocate(ranked, &sizes), dense_type(bufferizer, ty));
        let buffer = memref::CastOp::to(bufferizer, buffer, ty);
        finish(bufferizer, *self, buffer)
    }
}

#[attach]
impl Bufferizable for SelectOp {
    fn access(self, _: &Ir, operand: usize) -> Access {
        if operand == 0 { Access::READ } else { Access::view(0) }
    }

    fn bufferize(self, bufferizer: &mut Bufferizer<'_>) -> Result {
        let operands = self.operands(bufferizer).to_vec();
        let is_scalar = operands[0].ty(bufferizer) == Type::I1;
        ensure!(
            is_scalar,
            self,
            bufferizer,
            "chooses each element; run `convert-elementwise-to-linalg` first"
        );
        let ty = common_type(bufferizer, *self, &operands[1..])?;
        let [yes, no] = [1, 2].map(|index| memref::CastOp::to(bufferizer, operands[index], ty));
        let chosen = SelectOp::create(bufferizer, (operands[0], yes, no));
        finish(bufferizer, *self, chosen)
    }
}

#[attach]
impl Bufferizable for ForallOp {
    fn access(self, ir: &Ir, operand: usize) -> Access {
        let output = operand - self.init_range(ir).start;
        Access { argument: Some(self.shared_outputs(ir)[output]), ..Access::update(output) }
    }

    fn bufferize(self, bufferizer: &mut Bufferizer<'_>) -> Result {
        let (body, count) =
            (self.body_block(bufferizer), self.induction_variables(bufferizer).len());
        let end = body.last_op(bufferizer).expect("misused API: the loop has no terminator");
        let (insertions, copies): (Vec<Op>, Vec<Op>) = end
            .region(bufferizer, 0)
            .ops(bufferizer)
            .partition(|op| op.is::<ParallelInsertSliceOp>(bufferizer));
        // A source that had to be copied must be so before any insertion changes it.
        for op in copies {
            op.move_to(bufferizer, InsertPoint::Before(end));
        }
        for op in insertions {
            let op: ParallelInsertSliceOp =
                op.get(bufferizer).expect("xrcf bug: an op changed its kind");
            let (slice, dropped) = (op.slice(bufferizer), op.dropped_dims(bufferizer));
            let (source, dest) = (op.source(bufferizer), op.dest(bufferizer));
            let builder = &mut bufferizer.at(InsertPoint::Before(end));
            let part = memref::SubViewOp::reduced(builder, dest, &slice, &dropped);
            CopyOp::create(builder, (source, part));
            builder.erase_op(*op);
        }
        bufferizer.drop_results(*self)?;
        self.set_outputs(bufferizer, &[]);
        body.erase_arguments(bufferizer, |index| index >= count);
        Ok(())
    }
}

#[attach]
impl Bufferizable for ParallelInsertSliceOp {
    fn access(self, ir: &Ir, operand: usize) -> Access {
        match operand {
            0 => Access::READ,
            _ => Access { result: None, ..Access::insert(0, 0, self.slice(ir)) },
        }
    }

    /// The loop does it, since only that knows the other insertions.
    fn bufferize(self, _: &mut Bufferizer<'_>) -> Result {
        Ok(())
    }
}

impl Bufferizable for AllocTensorOp {
    fn contents(self, ir: &Ir, _: usize) -> Contents {
        if self.copy(ir).is_some() { Contents::Computed } else { Contents::Undefined }
    }

    fn bufferize(self, bufferizer: &mut Bufferizer<'_>) -> Result {
        let copy = self.copy(bufferizer);
        let ty = dense_type(bufferizer, copy.unwrap_or(self.result(bufferizer)).ty(bufferizer));
        let mut ty = memref_of(bufferizer, ty).clone();
        ty.memory_space = self.memory_space(bufferizer).or(ty.memory_space);
        let sizes = Mixed::join(
            self.dynamic_sizes(bufferizer),
            ty.shape.as_deref().filter(|_| copy.is_none()).unwrap_or_default(),
        );
        let ty = ty.try_intern(bufferizer).map_err(|problem| self.error(bufferizer, problem))?;
        let buffer = match copy {
            Some(copy) => bufferizer.allocate_as(copy, ty),
            None => bufferizer.allocate(ty, &sizes),
        };
        if let Some(copy) = copy {
            CopyOp::create(bufferizer, (copy, buffer));
        }
        finish(bufferizer, *self, buffer)
    }
}

impl Bufferizable for DeallocTensorOp {
    fn access(self, _: &Ir, _: usize) -> Access {
        Access::NONE
    }

    fn bufferize(self, bufferizer: &mut Bufferizer<'_>) -> Result {
        bufferizer.erase_op(*self);
        Ok(())
    }
}

impl Bufferizable for MaterializeInDestinationOp {
    fn access(self, _: &Ir, operand: usize) -> Access {
        if operand == 0 { Access::READ } else { Access::overwrite(0) }
    }

    fn is_in_step(self, _: &Ir, _: usize, _: usize) -> bool {
        true
    }

    fn bufferize(self, bufferizer: &mut Bufferizer<'_>) -> Result {
        let (source, dest) = (self.source(bufferizer), self.dest(bufferizer));
        if source != dest {
            CopyOp::create(bufferizer, (source, dest));
        }
        let results = Vec::from_iter(self.result(bufferizer).map(|_| dest));
        bufferizer.replace_op(*self, &results);
        Ok(())
    }
}

impl Bufferizable for ToBufferOp {
    fn access(self, ir: &Ir, _: usize) -> Access {
        Access { writes: !self.read_only(ir), escapes: true, ..Access::READ }
    }

    fn bufferize(self, bufferizer: &mut Bufferizer<'_>) -> Result {
        let (buffer, ty) = (self.tensor(bufferizer), self.buffer(bufferizer).ty(bufferizer));
        let buffer = match bufferizer.fit(buffer, ty) {
            Some(buffer) => buffer,
            None => {
                let (given, wanted) = (buffer.ty(bufferizer), ty.display(bufferizer).to_string());
                let fits = memref::CastOp::is_compatible(bufferizer, given, ty);
                ensure!(
                    fits,
                    self,
                    bufferizer,
                    "cannot make a '{wanted}' of a '{}'",
                    given.display(bufferizer)
                );
                memref::CastOp::to(bufferizer, buffer, ty)
            }
        };
        bufferizer.made.escaped.insert(buffer);
        finish(bufferizer, *self, buffer)
    }
}

impl Bufferizable for ToTensorOp {
    fn contents(self, ir: &Ir, _: usize) -> Contents {
        match (self.restrict(ir), self.writable(ir)) {
            (false, _) => Contents::Computed,
            (true, true) => Contents::Borrowed,
            (true, false) => Contents::ReadOnly,
        }
    }

    fn bufferize(self, bufferizer: &mut Bufferizer<'_>) -> Result {
        let buffer = self.buffer(bufferizer);
        let buffer = if self.restrict(bufferizer) { buffer } else { bufferizer.copy_of(buffer) };
        finish(bufferizer, *self, buffer)
    }
}

/// `sizes`, each of them static exactly where `shape` is.
fn sizes_as_in(builder: &mut Builder<'_>, sizes: &[Mixed], shape: &[i64]) -> Vec<Mixed> {
    let size = |(&size, &known): (&Mixed, &i64)| match known {
        DYNAMIC => memref::index_value(builder, size).into(),
        known => known.into(),
    };
    sizes.iter().zip(shape).map(size).collect()
}
