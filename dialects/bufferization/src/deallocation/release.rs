//! Frees what a block owns, or hands it to the buffers that live on.

use std::collections::HashMap;

use xrcf_arith::{ConstantOp, OrIOp};
use xrcf_core::prelude::*;

use super::families::Families;
use crate::freeing::{MOST_COMPARISONS, free, free_unless_retained};

/// Whether a buffer has to be freed by the block that has it.
#[derive(Clone, Copy)]
pub(super) enum Ownership {
    Never,
    Always,
    If(Value),
}

impl Ownership {
    pub fn flag(self, builder: &mut Builder<'_>) -> Value {
        match self {
            Self::If(flag) => flag,
            known => ConstantOp::int(builder, Type::I1, matches!(known, Self::Always).into()),
        }
    }

    fn or(self, builder: &mut Builder<'_>, other: Self) -> Self {
        match (self, other) {
            (Self::Never, only) | (only, Self::Never) => only,
            (Self::If(left), Self::If(right)) => Self::If(OrIOp::create(builder, (left, right))),
            _ => Self::Always,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub buffer: Value,
    pub ownership: Ownership,
    pub family: usize,
    /// The op that gave it, or `None` if it came into the block. What different ops give with
    /// ownership was allocated inside them, and so is never the same.
    pub origin: Option<Op>,
}

fn group_by<K: std::hash::Hash + Eq>(
    owners: &[Owner],
    key: impl Fn(&Owner) -> K,
) -> Vec<Vec<Owner>> {
    let (mut groups, mut positions) = (Vec::<Vec<Owner>>::new(), HashMap::new());
    for owner in owners {
        let position = *positions.entry(key(owner)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(*owner);
    }
    groups
}

pub(super) fn by_family(owners: &[Owner]) -> Vec<Vec<Owner>> {
    group_by(owners, |owner| owner.family)
}

/// Frees those of `owners` in which none of `retained` lies, and returns which of those own their
/// allocation now. It compares addresses only where it cannot tell otherwise.
pub(super) fn release(
    builder: &mut Builder<'_>,
    families: &Families,
    block: Block,
    owners: &[Owner],
    retained: &[Value],
) -> Vec<Ownership> {
    let mut ownerships = vec![Ownership::Never; retained.len()];
    let (mut heirs, mut suspects) = (HashMap::new(), HashMap::<usize, Vec<usize>>::new());
    for (index, &buffer) in retained.iter().enumerate() {
        heirs.entry(buffer).or_insert(index);
        heirs.entry(families.base(buffer)).or_insert(index);
        if let Some(family) =
            families.of(buffer).filter(|_| !families.is_new_in(builder, buffer, block))
        {
            suspects.entry(family).or_default().push(index);
        }
    }
    let is_allocation = |owner: &Owner| matches!(owner.ownership, Ownership::Always);
    let mut sizes = HashMap::<usize, usize>::new();
    owners.iter().for_each(|owner| *sizes.entry(owner.family).or_default() += 1);
    // Each group is compared with all suspects, so a large family is better one group.
    let is_large =
        |family| suspects.get(&family).map_or(0, Vec::len) * sizes[&family] > MOST_COMPARISONS;
    let key = |it: &Owner| {
        let apart = (it.origin, is_allocation(it).then_some(it.buffer));
        (it.family, (!is_large(it.family)).then_some(apart))
    };
    for mut group in group_by(owners, key) {
        group.retain(|owner| {
            let Some(&heir) = heirs.get(&owner.buffer) else { return true };
            ownerships[heir] = ownerships[heir].or(builder, owner.ownership);
            false
        });
        let Some(first) = group.first() else { continue };
        let suspects = suspects.get(&first.family).map_or(&[][..], Vec::as_slice);
        if is_allocation(first) && suspects.is_empty() {
            free(builder, first.buffer);
            continue;
        }
        let owned: Vec<_> = group
            .iter()
            .map(|it| (families.comparable(it.buffer), it.ownership.flag(builder)))
            .collect();
        let kept: Vec<Value> =
            suspects.iter().map(|&index| families.comparable(retained[index])).collect();
        for (&index, flag) in suspects.iter().zip(free_unless_retained(builder, &owned, &kept)) {
            ownerships[index] = ownerships[index].or(builder, Ownership::If(flag));
        }
    }
    ownerships
}
