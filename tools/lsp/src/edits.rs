//! Applies the edits of a `didChange`, each in logarithmic time.

use ropey::Rope;
use serde_json::Value;

use crate::protocol::{Refusal, Reply, line_and_column, string};
use crate::text::Encoding;

/// What `changes`, the protocol's `contentChanges`, make of `text`.
pub(crate) fn apply(text: &str, encoding: Encoding, changes: &Value) -> Reply<String> {
    let not_a_list = || Refusal::invalid_params("`contentChanges` has to be a list");
    let changes = changes.as_array().ok_or_else(not_a_list)?;
    let (text, edits) = match changes.iter().rposition(is_whole) {
        Some(last) => (string(&changes[last], "/text")?, &changes[last + 1..]),
        None => (text, &changes[..]),
    };
    if edits.is_empty() {
        return Ok(text.to_owned());
    }
    let mut rope = Rope::from_str(text);
    for edit in edits {
        let range = &edit["range"];
        let mut ends = [line_and_column(&range["start"])?, line_and_column(&range["end"])?];
        ends.sort_unstable();
        let [start, end] = ends.map(|position| char_index(&mut rope, encoding, position));
        rope.remove(start..end);
        rope.insert(start, string(edit, "/text")?);
    }
    Ok(rope.into())
}

/// Whether `change` gives all of the text.
pub(crate) fn is_whole(change: &Value) -> bool {
    change["range"].is_null()
}

/// A position beyond its line or beyond the text means the end of that. One between the halves of a
/// surrogate pair parts them, as it does in the editor.
fn char_index(rope: &mut Rope, encoding: Encoding, (line, column): (usize, usize)) -> usize {
    let Some(text) = rope.get_line(line) else { return rope.len_chars() };
    let ending = text.chars_at(text.len_chars()).reversed();
    let text = text.slice(..text.len_chars() - ending.take_while(|c| "\r\n".contains(*c)).count());
    let start = rope.line_to_char(line);
    match encoding {
        Encoding::Utf8 => start + text.byte_to_char(column.min(text.len_bytes())),
        Encoding::Utf32 => start + column.min(text.len_chars()),
        Encoding::Utf16 => {
            let column = column.min(text.len_utf16_cu());
            let within = text.utf16_cu_to_char(column);
            let index = start + within;
            if text.char_to_utf16_cu(within) == column {
                return index;
            }
            rope.remove(index..=index);
            rope.insert(index, "\u{FFFD}\u{FFFD}");
            index + 1
        }
    }
}
