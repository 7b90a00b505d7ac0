//! Reading the input file.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use xrcf_core::diagnostic::SourceFile;

use crate::failure::{Failure, Outcome};
use crate::report;

/// Reads `path`, or standard input if that is missing or `-`.
pub(crate) fn read(path: Option<&Path>) -> Outcome<SourceFile<'static>> {
    let (name, text) = match path.filter(|&path| path != "-") {
        Some(path) => (path.to_string_lossy(), std::fs::read(path)),
        None => ("<stdin>".into(), read_standard_input()),
    };
    let text =
        text.map_err(|error| Failure::Environment(format!("cannot read `{name}`: {error}")))?;
    Ok(SourceFile::owned(name, from_utf16(&text).map_or(text, String::into_bytes)))
}

/// Whether `path` names a file that can be read again, and that is worth not keeping until then.
pub(crate) fn is_large_file(path: Option<&Path>) -> bool {
    let metadata = path.filter(|&path| path != "-").and_then(|path| path.metadata().ok());
    metadata.is_some_and(|it| it.is_file() && it.len() >= 1 << 20)
}

fn read_standard_input() -> io::Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        report::to_stderr("(reading standard input; end it with Ctrl-D)\n");
    }
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text)?;
    Ok(text)
}

/// Decodes text that starts with UTF-16's byte order mark, as what PowerShell's `>` writes does.
fn from_utf16(text: &[u8]) -> Option<String> {
    let ([mark, units @ ..], []) = text.as_chunks() else { return None };
    let unit =
        [u16::from_le_bytes, u16::from_be_bytes].into_iter().find(|unit| unit(*mark) == 0xFEFF)?;
    // UTF-32's mark starts the same way, and is left for the parser to name.
    let characters = char::decode_utf16(units.iter().copied().map(unit));
    characters.map(|character| character.ok().filter(|&character| character != '\0')).collect()
}
