//! Groups the structured ops of a block into kernels.
//!
//! A kernel runs where its last op stands, so each earlier one has to be independent of the ops that
//! it passes on its way there.

use xrcf_core::analysis::{Alias, AliasAnalysis};
use xrcf_core::ir::OpSet;
use xrcf_core::prelude::*;
use xrcf_core::types::DYNAMIC;
use xrcf_memref::DeallocOp;

use super::stage::{Source, renamed};
use super::{Access, Kernel, LastAccesses};

/// How many ops after the last of a kernel are looked at. It keeps the search linear.
const REACH: usize = 48;
const MOST_STAGES: usize = 24;

/// The kernels of `block`, in the order in which they run.
pub(super) fn kernels_in(ir: &Ir, block: Block, may_fuse: bool) -> Vec<Kernel> {
    let ops: Vec<Op> = block.ops(ir).collect();
    let mut singles: Vec<_> = ops.iter().map(|&op| Kernel::of(ir, op)).collect();
    let (mut aliases, mut kernels) = (AliasAnalysis::new(), Vec::new());
    let mut last_accesses = LastAccesses::new();
    for first in 0..ops.len() {
        let Some(mut kernel) = singles[first].take() else { continue };
        let (mut last, mut passed_frees) = (first, OpSet::default());
        for next in first + 1..ops.len() {
            if !may_fuse || next > last + REACH || kernel.stages.len() == MOST_STAGES {
                break;
            }
            let fused = singles[next].as_ref().and_then(|it| kernel.with(ir, it, &mut aliases));
            if let Some(fused) = fused {
                (kernel, last, singles[next]) = (fused, next, None);
                kernel.delayed.extend(std::mem::take(&mut passed_frees).iter());
            } else if !kernel.commutes_with(ir, ops[next], &mut aliases) {
                match ops[next].is::<DeallocOp>(ir) {
                    true => _ = passed_frees.insert(ops[next]),
                    false => break,
                }
            }
        }
        kernel.finish(ir, &mut last_accesses);
        kernels.push((last, kernel));
    }
    kernels.sort_by_key(|(last, _)| *last);
    kernels.into_iter().map(|(_, kernel)| kernel).collect()
}

impl Kernel {
    fn commutes_with(&self, ir: &Ir, op: Op, aliases: &mut AliasAnalysis) -> bool {
        op.has_only_effects(ir, |effect| {
            let matters = |is_written| is_written || effect.kind != EffectKind::Read;
            let is_apart = |(buffer, is_written): (Value, bool)| {
                !matters(is_written)
                    || effect.on.is_some_and(|on| aliases.alias(ir, on, buffer) == Alias::No)
            };
            effect.kind == EffectKind::Allocate || self.buffers().all(is_apart)
        })
    }

    /// The kernel that goes on with the one op of `next`, if that takes up a result point by point.
    /// An op with reductions can take it only as its initial value.
    fn with(&self, ir: &Ir, next: &Kernel, aliases: &mut AliasAnalysis) -> Option<Kernel> {
        if self.has_reductions() && next.has_reductions() {
            return None;
        }
        let links = next.accesses.iter().filter(|it| it.is_written || !next.has_reductions());
        let mut places = links.filter(|link| next.is_one_to_one(link)).find_map(|link| {
            let result =
                self.accesses.iter().find(|it| it.is_written && it.buffer == link.buffer)?;
            matching_dims(link, result, next.dims.len())
        })?;

        let mut fused = self.clone();
        for (place, dim) in places.iter_mut().zip(&next.dims) {
            let own = *place.get_or_insert_with(|| {
                fused.dims.push(dim.clone());
                fused.dims.len() - 1
            });
            if fused.dims[own].size == DYNAMIC {
                fused.dims[own].size = dim.size;
            }
        }
        let dims = renamed(&places);
        let add = |access: &Access| {
            let indices = access.indices.iter().map(|index| index.replace(&dims, &[]).simplified());
            fused.access(access.buffer, indices.collect(), access.is_written)
        };
        let numbers: Vec<_> = next.accesses.iter().map(add).collect();

        // Where either side writes, the two must be at the same element or in different memory.
        for (theirs, (buffer, writes)) in next.buffers().enumerate() {
            for (ours, (other, is_written)) in self.buffers().enumerate() {
                let is_same = ours < self.accesses.len() && numbers.get(theirs) == Some(&ours);
                let is_safe = is_same || !(writes || is_written);
                (is_safe || aliases.alias(ir, buffer, other) == Alias::No).then_some(())?;
            }
        }

        let mut stage = next.stages[0].clone();
        stage.loops.iter_mut().for_each(|dim| *dim = dim.and_then(|dim| places[dim]));
        stage.outputs.iter_mut().for_each(|output| output.1 = numbers[output.1]);
        for (_, source) in &mut stage.inputs {
            *source = source.access().map_or(*source, |access| Source::Element(numbers[access]));
        }
        if next.has_reductions() {
            fused.root = fused.stages.len();
        }
        fused.stages.push(stage);
        Some(fused)
    }
}

/// For each of the `count` dimensions of `link`, the one that takes its place in `result`.
fn matching_dims(link: &Access, result: &Access, count: usize) -> Option<Vec<Option<usize>>> {
    let mut places = vec![None; count];
    for (theirs, ours) in link.indices.iter().zip(&result.indices) {
        match theirs.as_dim() {
            Some(dim) => places[dim as usize] = Some(ours.as_dim()? as usize),
            None => (theirs == ours).then_some(())?,
        }
    }
    Some(places)
}
