//! The ops.

use std::ops::Range;

use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, shapes_agree};
use xrcf_core::types::TensorType;
use xrcf_tensor::{DestinationStyle, ResultShapes};

use crate::{Bufferizable, Bufferization};

type AnyTensor = TensorOf<AnyType>;
type AnyMemRef = MemRefOf<AnyType>;

/// A tensor that gets a buffer of its own. Its elements are those of `copy`, or else undefined.
///
/// ```mlir
/// %fresh = bufferization.alloc_tensor(%rows) : tensor<?x4xf32>
/// %again = bufferization.alloc_tensor() copy(%old) : tensor<?x4xf32>
/// ```
#[op(
    dialect(Bufferization),
    name = "alloc_tensor",
    format = "`(` $dynamic_sizes `)` (` ` `copy` `(` $copy^ `)`)?
              (`size_hint` `` `=` `` $size_hint^)? attr-dict `:` type($result)",
    impls(Bufferizable, ResultShapes)
)]
pub struct AllocTensorOp<T: AnyTensor> {
    dynamic_sizes: Vec<Operand<Index>>,
    copy: Option<Operand<T>>,
    size_hint: Option<Operand<Index>>,
    memory_space: Option<Attr<Attribute>>,
    #[result(effects(Allocate))]
    result: OpResult<T>,
}

impl Verify for AllocTensorOp {
    fn verify(self, ir: &Ir) -> Result {
        let (given, shape) = (self.dynamic_sizes(ir).len(), self.result(ir).ty(ir).shape(ir));
        match (self.copy(ir), shape) {
            (Some(_), _) => ensure!(given == 0, self, ir, "takes its sizes from `copy` alone"),
            (None, None) => return Err(self.error(ir, "needs a rank, or a tensor to copy")),
            (None, Some(shape)) => {
                let wanted = xrcf_core::shapes::dynamic_count(shape);
                ensure!(given == wanted, self, ir, "needs {wanted} sizes, but has {given}");
            }
        }
        Ok(())
    }
}

impl ResultShapes for AllocTensorOp {
    fn result_size(self, builder: &mut Builder<'_>, _: usize, dim: usize) -> Option<Mixed> {
        let shape = self.result(builder).ty(builder).shape(builder)?;
        match self.copy(builder) {
            Some(copy) => Some(xrcf_tensor::dim(builder, copy, dim)),
            None => Mixed::join(self.dynamic_sizes(builder), shape).get(dim).copied(),
        }
    }
}

/// Says that a tensor is not used again. Its buffer is freed like any other: after its last use.
///
/// ```mlir
/// bufferization.dealloc_tensor %done : tensor<8xf32>
/// ```
#[op(
    dialect(Bufferization),
    name = "dealloc_tensor",
    format = "$tensor attr-dict `:` type($tensor)",
    impls(Bufferizable)
)]
pub struct DeallocTensorOp {
    tensor: Operand<AnyTensor>,
}

/// Copies `source` into `dest`, which has the same sizes.
///
/// A memref has to be marked `writable`, and `restrict` says that no tensor has been made of it. For
/// a tensor, the result is the copy; it lies in the buffer of `dest` unless that is still needed.
///
/// ```mlir
/// bufferization.materialize_in_destination %computed in writable %out
///     : (tensor<8xf32>, memref<8xf32>) -> ()
/// ```
#[op(
    dialect(Bufferization),
    name = "materialize_in_destination",
    format = "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest
              attr-dict `:` functional-type(operands, results)",
    impls(Bufferizable, DestinationStyle, MemoryEffects, ResultShapes)
)]
pub struct MaterializeInDestinationOp<T: AnyTensor> {
    source: Operand<T>,
    dest: Operand<AllOf<(AnyOf<(AnyTensor, AnyMemRef)>, SameElement<T>)>>,
    restrict: Flag,
    writable: Flag,
    result: Option<OpResult<AnyTensor>>,
}

impl Verify for MaterializeInDestinationOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, dest) = (self.source(ir).ty(ir), self.dest(ir).ty(ir));
        let is_marked = self.restrict(ir) || self.writable(ir);
        match dest.is::<TensorType>(ir) {
            true => {
                ensure!(!is_marked, self, ir, "can mark only a memref `restrict` or `writable`")
            }
            false => ensure!(self.writable(ir), self, ir, "needs `writable` for a memref"),
        }
        let fits = match (source.shape(ir), dest.shape(ir)) {
            (Some(source), Some(dest)) => shapes_agree(source, dest),
            (source, dest) => source == dest,
        };
        ensure!(
            fits,
            self,
            ir,
            "cannot copy a '{}' to a '{}'",
            source.display(ir),
            dest.display(ir)
        );
        Ok(())
    }
}

impl DestinationStyle for MaterializeInDestinationOp {
    fn init_range(self, _: &Ir) -> Range<usize> {
        1..2
    }
}

impl ResultShapes for MaterializeInDestinationOp {}

impl MemoryEffects for MaterializeInDestinationOp {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        self.written_memref(ir).map(|it| Effect::new(EffectKind::Write, it)).into_iter().collect()
    }
}

impl MaterializeInDestinationOp {
    /// Its `dest`, or the memref that a tensor there stands for.
    pub(crate) fn written_memref(self, ir: &Ir) -> Option<Value> {
        if self.result(ir).is_none() {
            return Some(self.dest(ir));
        }
        let origin = self.dest(ir).defined_by::<ToTensorOp>(ir)?;
        (origin.restrict(ir) && origin.writable(ir)).then(|| origin.buffer(ir))
    }
}

fn verify_twins(ir: &Ir, op: Op) -> Result {
    let (from, to) = (op.operand(ir, 0).ty(ir), op.result(ir, 0).ty(ir));
    let fits = from.shape(ir) == to.shape(ir) && from.element_or_self(ir) == to.element_or_self(ir);
    let (from, to) = (from.display(ir), to.display(ir));
    ensure!(fits, op, ir, "needs '{from}' and '{to}' to have the same shape and elements");
    Ok(())
}

/// A buffer that holds the tensor. With `read_only`, nothing writes to it. Without, a write to it
/// does not show in another buffer of that tensor, so two such ops are never merged.
///
/// ```mlir
/// %buffer = bufferization.to_buffer %numbers read_only : tensor<8xf32> to memref<8xf32>
/// ```
#[op(
    dialect(Bufferization),
    name = "to_buffer",
    format = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
    impls(MemoryEffects, Speculatable, Bufferizable)
)]
pub struct ToBufferOp {
    tensor: Operand<AnyTensor>,
    read_only: Flag,
    buffer: OpResult<AnyMemRef>,
}

impl MemoryEffects for ToBufferOp {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        // The effect names no value: the buffer may be the tensor's own, and is not the user's to free.
        let allocates = !self.read_only(ir);
        allocates.then(|| Effect::new(EffectKind::Allocate, None)).into_iter().collect()
    }
}

impl Verify for ToBufferOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_twins(ir, *self)
    }
}

/// The tensor that a buffer holds now.
///
/// `restrict` promises that no other tensor is made of the buffer, and that only this value and its
/// views change it. It is then copied only if they do so before the tensor's last read. With
/// `writable` as well, the ops on the tensor may write to it.
///
/// ```mlir
/// %numbers = bufferization.to_tensor %buffer restrict writable : memref<8xf32> to tensor<8xf32>
/// ```
#[op(
    dialect(Bufferization),
    name = "to_tensor",
    format = "$buffer (`restrict` $restrict^)? (`writable` $writable^)?
              attr-dict `:` type($buffer) `to` type($result)",
    impls(Bufferizable, ResultShapes)
)]
pub struct ToTensorOp {
    #[operand(effects(Read))]
    buffer: Operand<AnyMemRef>,
    restrict: Flag,
    writable: Flag,
    result: OpResult<AnyTensor>,
}

impl Verify for ToTensorOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_twins(ir, *self)
    }
}

impl ResultShapes for ToTensorOp {
    fn result_size(self, builder: &mut Builder<'_>, _: usize, dim: usize) -> Option<Mixed> {
        let buffer = self.buffer(builder);
        Some(xrcf_tensor::dim(builder, buffer, dim))
    }
}

/// A new buffer with the elements of `input`. Its owner frees it.
///
/// ```mlir
/// %copy = bufferization.clone %buffer : memref<?xf32> to memref<?xf32>
/// ```
#[op(
    dialect(Bufferization),
    name = "clone",
    format = "$input attr-dict `:` type($input) `to` type($output)"
)]
pub struct CloneOp<T: AnyMemRef> {
    #[operand(effects(Read))]
    input: Operand<T>,
    #[result(effects(Allocate, Write))]
    output: OpResult<AllOf<(AnyMemRef, SameElement<T>)>>,
}

/// Frees each of `memrefs` whose condition holds, once, unless one of `retained` is the same
/// allocation. The results say which of `retained` have so been spared.
///
/// ```mlir
/// %owned = bufferization.dealloc (%a, %b : memref<2xf32>, memref<4xi8>) if (%own_a, %own_b)
///     retain (%kept : memref<?xf32>)
/// ```
#[op(
    dialect(Bufferization),
    name = "dealloc",
    format = "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
              (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
    infer_results
)]
pub struct DeallocOp {
    memrefs: Vec<Operand<AnyMemRef>>,
    conditions: Vec<Operand<I1>>,
    retained: Vec<Operand<AnyMemRef>>,
    updated_conditions: Vec<OpResult<I1>>,
}

impl xrcf_core::define::InferResults for DeallocOp {
    fn infer_results(self, ir: &Ir) -> Result<Vec<Type>> {
        Ok(vec![Type::I1; self.retained(ir).len()])
    }
}

impl Verify for DeallocOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_paired = self.memrefs(ir).len() == self.conditions(ir).len();
        ensure!(is_paired, self, ir, "needs one condition for each memref");
        Ok(())
    }
}

impl VerifyAttribute for Bufferization {
    fn verify_attribute(ir: &Ir, op: Op, name: Name, _: Attribute) -> Result {
        let name = name.as_str(ir);
        let is_known = name == crate::deallocation::MANUAL;
        ensure!(is_known, op, ir, "has the attribute `{name}`, which means nothing on an op");
        Ok(())
    }
}
