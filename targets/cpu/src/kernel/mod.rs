//! A kernel is a structured op on memrefs, with the elementwise ops that are fused before and after
//! it. It becomes one nest of loops around a tile of vector registers.
//!
//! - Its dimensions are those of the op, without the ones of size 1. A dimension is parallel if it
//!   picks an element of the results. The others are reductions, and keep their order.
//! - Whatever a kernel writes, it accesses only at the point that it is working on. So the parallel
//!   dimensions can run in any order, and a value can pass from op to op in a register.
//! - A tile is a set of points, not a slice of the operands, so any affine map is right.

mod address;
mod emit;
mod fusion;
mod packing;
mod schedule;
mod stage;

use xrcf_core::affine::AffineExpr;
use xrcf_core::analysis::{Alias, AliasAnalysis};
use xrcf_core::ir::{BlockSet, OpMap};
use xrcf_core::prelude::*;
use xrcf_core::types::{DYNAMIC, MemRefType};
use xrcf_linalg::{IteratorType, StructuredOp};
use xrcf_memref::MemRef;
use xrcf_scf::Scf;
use xrcf_vector::Vector;

use self::packing::Constants;
use self::schedule::Schedule;
use self::stage::Stage;
use crate::Cpu;
use crate::memory::{allocation, last_access, origin};

/// The operands of a kernel are compared in pairs.
const MOST_OPERANDS: usize = 64;

/// Tiles, fuses, packs and vectorizes the structured ops on memrefs. The results keep their bits,
/// unless an op's fast-math flags allow otherwise.
#[pass(name = "linalg-vectorize", dialects(Vector, Scf, MemRef, xrcf_linalg::Linalg))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Vectorize {
    /// The processor whose registers the tiles fill.
    pub target_cpu: Cpu,
    /// Computes the elementwise ops before and after an op in its tiles.
    #[option(default = true)]
    pub fuse: bool,
    /// Copies an operand that is used many times into the order in which it is read. A constant one
    /// is copied at compile time.
    #[option(default = true)]
    pub pack: bool,
}

impl Pass for Vectorize {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let mut constants = Constants::default();
        if self.fuse {
            let copies: Vec<_> = op.walk(ir).filter(|&op| copies_result(ir, op)).collect();
            for copy in copies {
                let (from, to) = (copy.operand(ir, 0), copy.operand(ir, 1));
                xrcf_linalg::CopyOp::of(&mut Builder::before(ir, copy), from, to);
                copy.erase(ir);
            }
        }
        let holders = op.walk(ir).filter(|&op| is_candidate(ir, op)).filter_map(|op| op.block(ir));
        for block in holders.collect::<BlockSet>() {
            for kernel in fusion::kernels_in(ir, block, self.fuse) {
                self.replace(ir, kernel, &mut constants);
            }
        }
        Ok(())
    }
}

fn is_candidate(ir: &Ir, op: Op) -> bool {
    op.cast::<dyn xrcf_linalg::Structured>(ir).is_some()
}

/// Whether `op` is a `memref.copy` that a structured op could do as it computes the elements.
fn copies_result(ir: &Ir, op: Op) -> bool {
    op.is::<xrcf_memref::CopyOp>(ir)
        && op
            .operand_types(ir)
            .all(|ty| ty.shape(ir).is_some() && ty.element_or_self(ir).is_number())
        && op.operand(ir, 0).users(ir).take(8).any(|user| is_candidate(ir, user))
        && AliasAnalysis::new().alias(ir, op.operand(ir, 0), op.operand(ir, 1)) == Alias::No
}

impl Vectorize {
    /// Replaces one structured op on memrefs by vector code, and says whether it could.
    pub fn apply(&self, ir: &mut Ir, op: Op) -> bool {
        let Some(mut kernel) = Kernel::of(ir, op) else { return false };
        kernel.finish(ir, &mut LastAccesses::new());
        self.replace(ir, kernel, &mut Constants::default());
        true
    }

    fn replace(&self, ir: &mut Ir, kernel: Kernel, constants: &mut Constants) {
        let (last, location) = (kernel.last_op(), kernel.stages[kernel.root].op.location(ir));
        let schedule = Schedule::choose(ir, &kernel, self, constants);
        let builder = &mut Builder::before(ir, last);
        builder.set_location(location);
        emit::emit(builder, &kernel, &schedule, constants);
        for free in kernel.delayed {
            if free.is_before(ir, last) {
                free.move_to(ir, InsertPoint::Before(last));
            }
        }
        kernel.stages.iter().for_each(|stage| stage.op.erase(ir));
    }
}

/// The [`last_access`] of each allocation, which many kernels may ask for.
type LastAccesses = OpMap<Option<Op>>;

/// The element of a memref that belongs to each point of a kernel.
#[derive(Clone, Debug)]
struct Access {
    buffer: Value,
    indices: Vec<AffineExpr>,
    /// Whether a stage gives it a value.
    is_written: bool,
    /// Whether that value has to reach memory.
    is_stored: bool,
    /// Whether a value has to come from memory.
    is_loaded: bool,
    /// How many elements on it is after one step along each dimension; `DYNAMIC` if that varies, or
    /// is not known.
    steps: Vec<i64>,
}

#[derive(Clone, Debug)]
struct Dim {
    /// May be `DYNAMIC`.
    size: i64,
    /// A memref, and its dimension that has this size.
    size_source: (Value, usize),
    is_reduction: bool,
}

#[derive(Clone, Debug, Default)]
struct Kernel {
    dims: Vec<Dim>,
    /// No two are the same.
    accesses: Vec<Access>,
    stages: Vec<Stage>,
    /// The stage with the reductions, or else the first.
    root: usize,
    /// Deallocations between the stages that have to wait for the last.
    delayed: Vec<Op>,
}

impl Kernel {
    /// The kernel of `op` alone, if it can be one.
    fn of(ir: &Ir, op: Op) -> Option<Kernel> {
        let op = StructuredOp::of(ir, op).filter(|op| !op.is_on_tensors(ir))?;
        let (sizes, operands) = (op.static_sizes(ir), op.operands());
        if sizes.contains(&0) || op.inits.is_empty() || operands.len() > MOST_OPERANDS {
            return None;
        }
        let is_plain = |result: &AffineExpr, dim: usize| result.as_dim() == Some(dim as u32);
        let picks =
            |map: usize, dim: usize| op.maps[map].results().iter().position(|it| is_plain(it, dim));
        let (mut kernel, mut loops) = (Kernel::default(), Vec::new());
        for (dim, &size) in sizes.iter().enumerate() {
            let size_source =
                (0..operands.len()).find_map(|it| Some((operands[it], picks(it, dim)?)))?;
            loops.push((size != 1).then_some(kernel.dims.len()));
            if size != 1 {
                let is_reduction = picks(op.inputs.len(), dim).is_none();
                // Only a parallel loop promises that its rounds write different memory.
                (is_reduction || op.iterators[dim] == IteratorType::Parallel).then_some(())?;
                kernel.dims.push(Dim { size, size_source, is_reduction });
            }
        }
        let stage = Stage::of(ir, &op, loops, &mut kernel)?;
        kernel.stages.push(stage);
        let mut written = kernel.accesses.iter().filter(|access| access.is_written);
        let is_apart = |access: &Access| {
            let own = origin(ir, access.buffer);
            let shares = |buffer: Value| own.zip(origin(ir, buffer)).is_none_or(|(a, b)| a == b);
            kernel.buffers().filter(|&(buffer, _)| shares(buffer)).count() == 1
        };
        written.all(|access| kernel.is_one_to_one(access) && is_apart(access)).then_some(kernel)
    }

    /// The number of the access to `buffer` at `indices`, which is added if it is new.
    fn access(&mut self, buffer: Value, indices: Vec<AffineExpr>, is_written: bool) -> usize {
        let known =
            self.accesses.iter().position(|it| it.buffer == buffer && it.indices == indices);
        let number = known.unwrap_or_else(|| {
            let (is_stored, is_loaded, steps) = (false, false, Vec::new());
            self.accesses.push(Access { buffer, indices, is_written, is_stored, is_loaded, steps });
            self.accesses.len() - 1
        });
        self.accesses[number].is_written |= is_written;
        number
    }

    /// Each memref that is accessed, and whether it is written.
    fn buffers(&self) -> impl Iterator<Item = (Value, bool)> {
        let loaded = self.stages.iter().flat_map(|stage| &stage.loaded).map(|&it| (it, false));
        self.accesses.iter().map(|access| (access.buffer, access.is_written)).chain(loaded)
    }

    /// Whether each point of the parallel dimensions has an element of its own.
    fn is_one_to_one(&self, access: &Access) -> bool {
        let varying = access.indices.iter().filter(|index| index.as_constant().is_none());
        let mut picked: Vec<_> = varying.map(|index| Some(index.as_dim()? as usize)).collect();
        picked.sort_unstable();
        picked.into_iter().eq(self.parallel().map(Some))
    }

    fn parallel(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.dims.len()).filter(|&dim| !self.dims[dim].is_reduction && self.dims[dim].size != 1)
    }

    fn reductions(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.dims.len()).filter(|&dim| self.dims[dim].is_reduction && self.dims[dim].size != 1)
    }

    fn has_reductions(&self) -> bool {
        self.reductions().next().is_some()
    }

    /// The op in whose place the kernel runs.
    fn last_op(&self) -> Op {
        self.stages.last().expect("xrcf bug: a kernel has no stages").op
    }

    /// Works out what has to be computed and where it is, once all the stages are there.
    fn finish(&mut self, ir: &Ir, last_accesses: &mut LastAccesses) {
        let mut is_live: Vec<_> = self
            .accesses
            .iter()
            .map(|it| it.is_written && self.is_read_later(ir, it.buffer, last_accesses))
            .collect();
        self.accesses.iter_mut().zip(&is_live).for_each(|(access, &live)| access.is_stored = live);
        let reducing = self.has_reductions().then_some(self.root);
        for (number, stage) in self.stages.iter_mut().enumerate().rev() {
            stage.prune(ir, &mut is_live, reducing == Some(number));
        }
        for (access, is_live) in self.accesses.iter_mut().zip(is_live) {
            access.is_loaded = is_live;
            access.steps = steps(ir, access, self.dims.len());
        }
        self.merge_dims(ir);
    }

    /// False if nothing can see what the kernel leaves in `buffer`.
    fn is_read_later(&self, ir: &Ir, buffer: Value, last_accesses: &mut LastAccesses) -> bool {
        let end = self.last_op();
        let local = allocation(ir, buffer).filter(|op| op.block(ir) == end.block(ir));
        let last =
            local.and_then(|op| *last_accesses.get_or_insert_with(op, || last_access(ir, op)));
        last.is_none_or(|last| end.is_before(ir, last))
    }

    /// The accesses that reach memory.
    fn in_memory(&self) -> impl Iterator<Item = (usize, &Access)> + Clone {
        self.accesses.iter().enumerate().filter(|(_, access)| access.is_loaded || access.is_stored)
    }

    /// Makes one long dimension of two along which everything lies in one run. The outer one stays,
    /// with the size 1.
    fn merge_dims(&mut self, ir: &Ir) {
        let named: Vec<_> = self.stages.iter().flat_map(|stage| stage.indexed_dims(ir)).collect();
        while let Some((outer, inner, size)) = self.mergeable(&named) {
            (self.dims[outer].size, self.dims[inner].size) = (1, size);
        }
    }

    fn mergeable(&self, named: &[usize]) -> Option<(usize, usize, i64)> {
        let parallel = self.parallel().flat_map(|a| self.parallel().map(move |b| (a, b)));
        let mut pairs = parallel.chain(self.reductions().zip(self.reductions().skip(1)));
        pairs.find_map(|(outer, inner)| {
            let sizes = [outer, inner].map(|dim| self.dims[dim].size);
            let continues = |(_, access): (usize, &Access)| {
                let steps = [access.steps[outer], access.steps[inner]];
                !steps.contains(&DYNAMIC) && steps[1].checked_mul(sizes[1]) == Some(steps[0])
            };
            let is_free = outer != inner && !named.contains(&outer) && !named.contains(&inner);
            (is_free && !sizes.contains(&DYNAMIC) && self.in_memory().all(continues))
                .then_some(())?;
            Some((outer, inner, sizes[0].checked_mul(sizes[1])?))
        })
    }

    /// The accesses that the root reads in each round of its reductions.
    fn streamed(&self) -> Vec<usize> {
        let varies =
            |&number: &usize| self.reductions().any(|it| self.accesses[number].steps[it] != 0);
        let mut read: Vec<_> = self.stages[self.root].read().filter(varies).collect();
        read.sort_unstable();
        read.dedup();
        read
    }
}

/// The offset and the strides of a memref, if it has them.
fn layout(ir: &Ir, buffer: Value) -> Option<xrcf_core::attrs::StridedLayoutAttr> {
    buffer.ty(ir).get::<MemRefType>(ir)?.strided_layout(ir)
}

fn steps(ir: &Ir, access: &Access, dim_count: usize) -> Vec<i64> {
    let strides = layout(ir, access.buffer).map(|layout| layout.strides).unwrap_or_default();
    let step = |dim: usize| {
        let mut moving = access.indices.iter().zip(&strides).filter(|it| it.0.uses_dim(dim as u32));
        moving.try_fold(0_i64, |step, (index, &stride)| {
            let factor = index.linear_terms(dim_count as u32).filter(|_| stride != DYNAMIC)?.0[dim];
            step.checked_add(factor.checked_mul(stride)?)
        })
    };
    (0..dim_count).map(|dim| step(dim).unwrap_or(DYNAMIC)).collect()
}
