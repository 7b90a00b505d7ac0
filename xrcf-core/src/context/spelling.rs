//! Comparing the short names that text is full of, for which a call of `memcmp` costs more than the work.

use std::hash::{Hash, Hasher};

/// Whether `left` and `right` are equal.
#[inline(always)]
pub(crate) fn same_bytes(left: &[u8], right: &[u8]) -> bool {
    #[inline(always)]
    fn same_ends<const N: usize>(left: &[u8], right: &[u8]) -> bool {
        left.first_chunk::<N>() == right.first_chunk()
            && left.last_chunk::<N>() == right.last_chunk()
    }
    left.len() == right.len()
        && match left.len() {
            8..=16 => same_ends::<8>(left, right),
            17..=32 => same_ends::<16>(left, right),
            4..8 => same_ends::<4>(left, right),
            2..4 => same_ends::<2>(left, right),
            0..2 => left.first() == right.first(),
            _ => left == right,
        }
}

/// A name as the key of a table.
#[derive(Clone, Copy, Eq)]
pub(crate) struct Spelling<'a>(pub &'a [u8]);

impl PartialEq for Spelling<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        same_bytes(self.0, other.0)
    }
}

impl Hash for Spelling<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::same_bytes;

    #[test]
    fn a_difference_in_any_byte_is_found() {
        for length in 0..40 {
            let name = vec![b'a'; length];
            assert!(same_bytes(&name, &name.clone()));
            assert!(!same_bytes(&name, &vec![b'a'; length + 1]));
            for at in 0..length {
                let mut other = name.clone();
                other[at] = b'b';
                assert!(!same_bytes(&name, &other), "byte {at} of {length}");
            }
        }
    }
}
