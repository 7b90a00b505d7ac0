//! Reassociations: for each dimension of a collapsed shape, the neighbouring dimensions of the
//! expanded shape that it stands for, as in `[[0, 1], [2]]`.

use super::dynamic_count;
use crate::types::DYNAMIC;

/// The size of several dimensions together. `None` if it overflows.
fn product(sizes: &[i64]) -> Option<i64> {
    match (sizes.contains(&DYNAMIC), sizes.contains(&0)) {
        (true, _) => Some(DYNAMIC),
        (_, true) => Some(0),
        _ => sizes.iter().try_fold(1, |all: i64, size| all.checked_mul(*size)),
    }
}

/// The shape that `groups` make of `expanded`. `None` if they do not fit it, or a size overflows.
pub fn collapsed_shape(expanded: &[i64], groups: &[Vec<i64>]) -> Option<Vec<i64>> {
    let size = |group: &Vec<i64>| {
        let first = usize::try_from(group.first().copied().unwrap_or(0)).ok()?;
        product(expanded.get(first..)?.get(..group.len())?)
    };
    groups.iter().map(size).collect()
}

/// Checks that `groups` turn the shape `expanded` into `collapsed`. The message continues
/// "'some.op' op".
pub fn check_reassociation(
    collapsed: &[i64],
    expanded: &[i64],
    groups: &[Vec<i64>],
) -> Result<(), String> {
    let (low, high, count) = (collapsed.len(), expanded.len(), groups.len());
    if low > high {
        return Err(format!(
            "has a collapsed type of rank {low}, above the rank {high} of the expanded one"
        ));
    } else if count != low {
        return Err(format!(
            "has {count} groups of dimensions, but the collapsed type has rank {low}"
        ));
    } else if low == 0 {
        return match expanded.iter().all(|size| *size == 1) {
            true => Ok(()),
            false => Err("can pair rank 0 only with dimensions of size 1".to_owned()),
        };
    } else if groups.iter().any(Vec::is_empty)
        || !groups.iter().flatten().copied().eq(0..high as i64)
    {
        return Err(format!("needs groups that list the dimensions 0 to {}, in order", high - 1));
    }
    let sizes =
        collapsed_shape(expanded, groups).ok_or("has a group whose size overflows 64 bits")?;
    let shown = |size: i64| if size == DYNAMIC { "?".to_owned() } else { size.to_string() };
    match (0..low).find(|dim| collapsed[*dim] != sizes[*dim]) {
        Some(dim) => Err(format!(
            "has the size {} in dimension {dim} of the collapsed type, but its group has the size {}",
            shown(collapsed[dim]),
            shown(sizes[dim])
        )),
        None => Ok(()),
    }
}

/// The groups that collapse by `inner` and then by `outer`, in one step.
pub fn compose_reassociations(inner: &[Vec<i64>], outer: &[Vec<i64>]) -> Vec<Vec<i64>> {
    let join =
        |group: &Vec<i64>| group.iter().flat_map(|dim| &inner[*dim as usize]).copied().collect();
    outer.iter().map(join).collect()
}

/// For each group of `coarse`, the groups of `fine` that make it up; `None` if one of those lies
/// across two. Both group the same dimensions. It undoes [`compose_reassociations`].
///
/// ```
/// # use xrcf_core::shapes::regroup;
/// let fine = [vec![0], vec![1, 2], vec![3]];
/// assert_eq!(regroup(&fine, &[vec![0, 1, 2], vec![3]]), Some(vec![vec![0, 1], vec![2]]));
/// assert_eq!(regroup(&fine, &[vec![0, 1], vec![2, 3]]), None);
/// ```
pub fn regroup(fine: &[Vec<i64>], coarse: &[Vec<i64>]) -> Option<Vec<Vec<i64>>> {
    let mut rest = fine.iter().zip(0..).peekable();
    let members = |group: &Vec<i64>| {
        let inside = std::iter::from_fn(|| rest.next_if(|(part, _)| part.last() <= group.last()));
        let (parts, positions): (Vec<_>, Vec<i64>) = inside.unzip();
        parts.into_iter().flatten().eq(group).then_some(positions)
    };
    coarse.iter().map(members).collect()
}

/// Groups that turn `expanded` into `collapsed`, if the shapes say which. A dynamic size takes the
/// dimensions up to the next dynamic one, and the last one all that the static sizes after it leave.
pub fn infer_reassociation(expanded: &[i64], collapsed: &[i64]) -> Option<Vec<Vec<i64>>> {
    let last_dynamic = collapsed.iter().rposition(|size| *size == DYNAMIC);
    let mut lengths = vec![0; collapsed.len()];
    let mut rest = expanded;
    // The shortest run of `sizes` that has the size `wanted`.
    fn run<'a>(mut sizes: impl Iterator<Item = &'a i64>, wanted: i64) -> Option<usize> {
        let mut size = 1;
        let reaches = |next: &i64| {
            size = super::static_mul(size, *next).unwrap_or(-1);
            size == wanted
        };
        sizes.position(reaches).map(|last| last + 1)
    }
    for dim in (last_dynamic.map_or(collapsed.len(), |last| last + 1)..collapsed.len()).rev() {
        lengths[dim] = run(rest.iter().rev(), collapsed[dim])?;
        rest = &rest[..rest.len() - lengths[dim]];
    }
    let last = last_dynamic.or(collapsed.len().checked_sub(1));
    for dim in 0..last.unwrap_or(0) {
        lengths[dim] = run(rest.iter(), collapsed[dim])?;
        rest = &rest[lengths[dim]..];
    }
    if let Some(last) = last {
        lengths[last] = rest.len();
    }
    let mut dims = 0..;
    let groups: Vec<Vec<i64>> =
        lengths.iter().map(|length| dims.by_ref().take(*length).collect()).collect();
    // Between two dynamic sizes, any other dimension could belong to either.
    let is_ambiguous = dynamic_count(collapsed) > 1
        && (dynamic_count(expanded) > dynamic_count(collapsed)
            || (1..collapsed.len()).any(|dim| {
                let starts_static = groups[dim]
                    .first()
                    .is_some_and(|it| !matches!(expanded[*it as usize], 1 | DYNAMIC));
                collapsed[dim - 1] == DYNAMIC && collapsed[dim] == DYNAMIC && starts_static
            }));
    (!is_ambiguous && check_reassociation(collapsed, expanded, &groups).is_ok()).then_some(groups)
}

/// Whether the product of `sizes` tells what their dynamic ones are.
pub fn follow_from_product(sizes: &[i64]) -> bool {
    dynamic_count(sizes) <= usize::from(!sizes.contains(&0))
}

/// Given two shapes that their groups collapse to the same one, the groups that turn the `long` one
/// into the `short` one directly, if the shapes say which.
pub fn reassociate(
    long: (&[i64], &[Vec<i64>]),
    short: (&[i64], &[Vec<i64>]),
) -> Option<Vec<Vec<i64>>> {
    if long.1.is_empty() {
        return infer_reassociation(long.0, short.0);
    }
    let mut groups = Vec::new();
    for (many, few) in long.1.iter().zip(short.1) {
        let [sizes, fewer] = [(long.0, many), (short.0, few)]
            .map(|(shape, group)| Vec::from_iter(group.iter().map(|&dim| shape[dim as usize])));
        let parts = infer_reassociation(&sizes, &fewer).filter(|_| follow_from_product(&fewer))?;
        groups.extend(parts.iter().map(|part| part.iter().map(|dim| many[0] + dim).collect()));
    }
    Some(groups)
}
