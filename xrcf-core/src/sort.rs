//! A stable sort that is compiled once. The standard one is compiled again at each call, and those
//! copies would be an eighth of all the code in this crate.

use std::cmp::Ordering;

/// As [`slice::sort_by_key`].
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let mut sources = order(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b])));
    // Each item is taken round its cycle, and a place that is done names itself.
    for start in 0..sources.len() {
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at);
            if source == start {
                break;
            }
            items.swap(at, source);
            at = source;
        }
    }
}

/// The positions of `count` items in sorted order; none if they are in that order already.
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|at| compare(at - 1, at).is_le()) {
        return Vec::new();
    }
    let mut positions: Vec<usize> = (0..count).collect();
    positions.sort_by(|&a, &b| compare(a, b));
    positions
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_sort_also_on_equal_keys() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut ours: Vec<(u8, usize)> = (0..count).map(|at| (random.u8(..9), at)).collect();
            let mut standard = ours.clone();
            super::sort_by_key(&mut ours, |it| it.0);
            standard.sort_by_key(|it| it.0);
            assert_eq!(ours, standard);
        }
    }
}
