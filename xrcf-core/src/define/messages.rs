//! Phrases that the messages of verifiers share.

use crate::context::{Context, Type};

/// A number and its noun, such as `2 operands`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Types as a message shows a list of them.
pub(crate) fn quoted(cx: &Context, types: impl IntoIterator<Item = Type>) -> String {
    const SHOWN: usize = 12;
    let mut types = types.into_iter().map(|ty| ty.display(cx).to_string());
    let mut shown: Vec<String> = types.by_ref().take(SHOWN).collect();
    shown.extend(types.next().map(|_| "...".to_owned()));
    format!("'({})'", shown.join(", "))
}
