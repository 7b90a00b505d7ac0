//! How names are spelt, and suggestions for misspelt ones.

/// Comparing takes quadratic time, and nobody types a longer name by hand.
const LONGEST_NAME: usize = 128;

/// What the option `camel_case` makes of a name: `size_in_bits` becomes `sizeInBits`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut camel = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut chars = word.chars();
        camel.extend(chars.next().into_iter().flat_map(char::to_uppercase).chain(chars));
    }
    camel
}

/// The candidate that `word` is most likely a misspelling of, if any is close.
///
/// Case, `_` and `-` are ignored, so that a camel-case name from a `.td` file finds its field.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    if word.len() > LONGEST_NAME {
        return None;
    }
    let word = letters(word);
    let limit = word.len().div_ceil(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref().len() <= LONGEST_NAME)
        .map(|candidate| (distance(&word, &letters(candidate.as_ref())), candidate))
        .filter(|(distance, _)| *distance <= limit && *distance < word.len().max(1))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// The end of a message, ``"; did you mean `{prefix}{nearest}`?"``, or nothing if no candidate is close.
pub fn did_you_mean<S: AsRef<str>>(
    prefix: &str,
    word: &str,
    candidates: impl IntoIterator<Item = S>,
) -> String {
    nearest(word, candidates)
        .map(|name| format!("; did you mean `{prefix}{}`?", name.as_ref()))
        .unwrap_or_default()
}

fn letters(word: &str) -> Vec<char> {
    word.chars().filter(|c| !matches!(c, '_' | '-')).map(|c| c.to_ascii_lowercase()).collect()
}

/// Counts insertions, deletions, replacements and swaps of neighbours.
fn distance(a: &[char], b: &[char]) -> usize {
    let mut rows = vec![(0..=b.len()).collect::<Vec<_>>()];
    for i in 0..a.len() {
        let mut row = vec![i + 1];
        for j in 0..b.len() {
            let mut best =
                (rows[i][j] + usize::from(a[i] != b[j])).min(rows[i][j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                best = best.min(rows[i - 1][j - 1] + 1);
            }
            row.push(best);
        }
        rows.push(row);
    }
    rows[a.len()][b.len()]
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn finds_swaps_and_other_cases_but_not_strangers() {
        let fields = ["lhs", "rhs", "overflow_flags"];
        assert_eq!(nearest("rsh", fields), Some("rhs"));
        assert_eq!(nearest("overflowFlags", fields), Some("overflow_flags"));
        assert_eq!(nearest("value", fields), None);
        assert_eq!(nearest("x", ["y"]), None);
    }
}
