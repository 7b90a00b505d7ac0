//! Reading the input file.

use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use xrcf_core::diagnostic::SourceFile;

use crate::failure::{Failure, Outcome};
use crate::report;

/// Reads `path`, or standard input if that is missing or `-`.
pub(crate) fn read(path: Option<&Path>) -> Outcome<SourceFile<'static>> {
    let (name, text) = match path.filter(|&path| path != "-") {
        Some(path) => (path.to_string_lossy(), fs::read(path)),
        None => ("<stdin>".into(), read_standard_input()),
    };
    let text = text
        .and_then(decode)
        .map_err(|error| Failure::Environment(format!("cannot read `{name}`: {error}")))?;
    Ok(SourceFile::owned(name, text))
}

fn read_standard_input() -> io::Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        report::to_stderr("(reading standard input; end it with Ctrl-D)\n");
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}

/// Text that starts with UTF-16's byte order mark, as what PowerShell's `>` writes does, becomes
/// UTF-8. Any other bytes stay as they are.
fn decode(bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    let text = match Encoding::for_bom(&bytes) {
        Some((encoding, _)) if encoding != UTF_8 => encoding.decode(&bytes).0.into_owned().into(),
        _ => bytes,
    };
    if text.iter().take(2).any(|&byte| byte == 0) {
        let advice = "it looks like UTF-32, or UTF-16 without a byte order mark; save it as UTF-8";
        return Err(io::Error::new(io::ErrorKind::InvalidData, advice));
    }
    Ok(text)
}
