//! Expands the `*` in a word to the names of files.

use std::fs;
use std::path::{Path, PathBuf};

/// Stands for a `*` that is not quoted. No argument can hold this character.
pub(super) const STAR: char = '\0';

/// The paths that `word` matches from `directory`, in order; or the word itself if there are none.
pub(super) fn expand(directory: &Path, word: &str) -> Vec<String> {
    let mut paths = Vec::from_iter(word.contains(STAR).then(PathBuf::new));
    for part in Path::new(word).iter().map(|part| part.to_string_lossy()) {
        let below = |path: &PathBuf| -> Vec<PathBuf> {
            if !part.contains(STAR) {
                return vec![path.join(&*part)];
            }
            let entries = fs::read_dir(directory.join(path)).into_iter().flatten().flatten();
            let names = entries.map(|entry| entry.file_name());
            names
                .filter(|it| matches(&part, &it.to_string_lossy()))
                .map(|it| path.join(it))
                .collect()
        };
        paths = paths.iter().flat_map(below).collect();
    }
    paths.retain(|path| directory.join(path).exists());
    paths.sort();
    match paths.is_empty() {
        true => vec![word.replace(STAR, "*")],
        false => paths.iter().map(|path| path.to_string_lossy().into_owned()).collect(),
    }
}

/// As in a shell, a `*` does not match the dot that starts a name.
fn matches(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split(STAR);
    let (first, last) = (pieces.next().unwrap_or_default(), pieces.next_back().unwrap_or_default());
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    let rest = middle
        .and_then(|all| pieces.try_fold(all, |rest, it| Some(&rest[rest.find(it)? + it.len()..])));
    rest.is_some() && !(first.is_empty() && name.starts_with('.'))
}
