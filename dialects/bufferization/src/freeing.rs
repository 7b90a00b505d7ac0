//! Frees buffers that may be parts of one allocation, by comparing their addresses at run time.

use xrcf_arith::{AndIOp, CmpIOp, CmpIPredicate, ConstantOp, OrIOp, XOrIOp};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_memref::{
    self as memref, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, LoadOp, StoreOp,
    index_value,
};
use xrcf_scf::{ForOp, IfOp};

use crate::bufferizer::memref_of;

/// More comparisons than this are made in loops, so that the code stays linear in size.
pub(crate) const MOST_COMPARISONS: usize = 256;

/// Whether two buffers are parts of one allocation, or with `Ne`, whether they are not.
pub(crate) fn compare_allocations(
    b: &mut Builder<'_>,
    predicate: CmpIPredicate,
    buffers: [Value; 2],
) -> Value {
    let [left, right] = buffers.map(|buffer| ExtractAlignedPointerAsIndexOp::create(b, buffer));
    CmpIOp::create(b, (predicate, left, right))
}

/// Builds what `bufferization.dealloc` does with buffers and their conditions, and returns its results.
pub(crate) fn free_unless_retained(
    b: &mut Builder<'_>,
    owned: &[(Value, Value)],
    retained: &[Value],
) -> Vec<Value> {
    let (spared, frees) = match owned.len() * (owned.len() + retained.len()) > MOST_COMPARISONS {
        true => compare_in_loops(b, owned, retained),
        false => compare_in_line(b, owned, retained),
    };
    for (&(buffer, _), condition) in owned.iter().zip(frees) {
        match condition.constant_bool(b) {
            Some(true) => free(b, buffer),
            Some(false) => {}
            None => _ = IfOp::when(b, condition, |b| free(b, buffer)),
        }
    }
    spared.into_iter().map(|it| it.unwrap_or_else(|| ConstantOp::int(b, Type::I1, 0))).collect()
}

/// Whether each retained buffer takes over an allocation, and whether each owned one is to be freed.
type Verdicts = (Vec<Option<Value>>, Vec<Value>);

fn compare_in_line(b: &mut Builder<'_>, owned: &[(Value, Value)], retained: &[Value]) -> Verdicts {
    let mut spared: Vec<Option<Value>> = vec![None; retained.len()];
    let mut frees = Vec::new();
    for (index, &(buffer, is_owned)) in owned.iter().enumerate() {
        let mut is_freed = is_owned;
        let mut unless = |b: &mut Builder<'_>, condition: Value| {
            let yes = ConstantOp::int(b, Type::I1, 1);
            let otherwise = XOrIOp::create(b, (condition, yes));
            is_freed = AndIOp::create(b, (is_freed, otherwise));
        };
        for (spared, &kept) in spared.iter_mut().zip(retained) {
            let is_same = compare_allocations(b, CmpIPredicate::Eq, [buffer, kept]);
            unless(b, is_same);
            let is_spared = AndIOp::create(b, (is_same, is_owned));
            *spared =
                Some(spared.map_or(is_spared, |earlier| OrIOp::create(b, (earlier, is_spared))));
        }
        for &(earlier, is_earlier_owned) in &owned[..index] {
            let is_same = compare_allocations(b, CmpIPredicate::Eq, [buffer, earlier]);
            let is_seen_to = AndIOp::create(b, (is_same, is_earlier_owned));
            unless(b, is_seen_to);
        }
        frees.push(is_freed);
    }
    (spared, frees)
}

/// A table lists the retained buffers and then the owned ones, each with a flag. An owned one hands
/// its flag to the retained ones at its address, and loses it if any before it there has one.
fn compare_in_loops(b: &mut Builder<'_>, owned: &[(Value, Value)], retained: &[Value]) -> Verdicts {
    let [no, yes] = [0, 1].map(|bit| ConstantOp::int(b, Type::I1, bit));
    let entries: Vec<_> =
        retained.iter().map(|&it| (it, no)).chain(owned.iter().copied()).collect();
    let size = [Mixed::Static(entries.len() as i64)];
    let [addresses, flags] =
        [Type::INDEX, Type::I1].map(|ty| memref::AllocOp::of_sizes(b, &size, ty));
    let places: Vec<Value> = (0..entries.len() as i64).map(|at| index_value(b, at)).collect();
    for (&(buffer, flag), &at) in entries.iter().zip(&places) {
        let address = ExtractAlignedPointerAsIndexOp::create(b, buffer);
        StoreOp::create(b, (address, addresses, [at]));
        StoreOp::create(b, (flag, flags, [at]));
    }
    let [zero, one, first, end] =
        [0, 1, retained.len(), entries.len()].map(|number| index_value(b, number as i64));
    ForOp::with_body(b, [first, end, one], (), |b, at, ()| {
        let [address, is_owned] = [addresses, flags].map(|it| LoadOp::create(b, (it, [at])));
        let is_freed = ForOp::with_body(b, [zero, at, one], is_owned, |b, before, is_freed| {
            let [other, flag] = [addresses, flags].map(|it| LoadOp::create(b, (it, [before])));
            let is_same = CmpIOp::create(b, (CmpIPredicate::Eq, address, other));
            let is_retained = CmpIOp::create(b, (CmpIPredicate::Ult, before, first));
            let may_inherit = AndIOp::create(b, (is_same, is_retained));
            let inherits = AndIOp::create(b, (may_inherit, is_owned));
            let flag = OrIOp::create(b, (flag, inherits));
            StoreOp::create(b, (flag, flags, [before]));
            let is_seen_to = AndIOp::create(b, (is_same, flag));
            let is_left = XOrIOp::create(b, (is_seen_to, yes));
            AndIOp::create(b, (is_freed, is_left))
        });
        StoreOp::create(b, (is_freed, flags, [at]));
    });
    let mut verdicts: Vec<Value> =
        places.iter().map(|&at| LoadOp::create(b, (flags, [at]))).collect();
    free(b, addresses);
    free(b, flags);
    let frees = verdicts.split_off(retained.len());
    (verdicts.into_iter().map(Some).collect(), frees)
}

/// Frees the allocation that `buffer` is, or is a view of.
pub(crate) fn free(b: &mut Builder<'_>, mut buffer: Value) {
    let is_whole = buffer
        .defining_op(b)
        .is_some_and(|op| op.is::<memref::AllocOp>(b) || op.cast::<dyn CallLike>(b).is_some());
    if !is_whole && memref_of(b, buffer.ty(b)).strided_layout(b).is_some() {
        buffer = ExtractStridedMetadataOp::create(b, buffer).results(b)[0];
    }
    memref::DeallocOp::create(b, buffer);
}
