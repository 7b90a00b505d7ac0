//! Reading the input file.

use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::time::SystemTime;

use encoding_rs::{Encoding, UTF_8};
use xrcf_core::diagnostic::SourceFile;

use crate::failure::{Failure, Outcome};
use crate::report;

/// A smaller text is not worth reading twice.
const SHORTEST_FREED: usize = 1 << 20;

/// The input of a command that has to quote it only if something goes wrong.
pub(crate) struct Input<'a> {
    file: SourceFile<'static>,
    /// A regular file, as it was before it was read.
    origin: Option<(&'a Path, Stamp)>,
    is_freed: bool,
}

type Stamp = (u64, SystemTime);

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.len(), metadata.modified().ok()?))
}

impl<'a> Input<'a> {
    pub fn open(path: Option<&'a Path>) -> Outcome<Self> {
        let origin = path.filter(|&path| path != "-").and_then(|path| Some((path, stamp(path)?)));
        Ok(Input { file: read(path)?, origin, is_freed: false })
    }

    /// Frees the text, if it is large and can be read again.
    pub fn free(&mut self) {
        if self.origin.is_some() && self.file.text().len() >= SHORTEST_FREED {
            (self.file, self.is_freed) = (SourceFile::owned(self.file.name(), []), true);
        }
    }

    /// The text. A file that has changed since it was freed is empty, so no wrong line is quoted.
    pub fn file(&mut self) -> &SourceFile<'static> {
        if let Some((path, first)) = self.origin.filter(|_| std::mem::take(&mut self.is_freed))
            && let Ok(file) = read(Some(path))
            && stamp(path) == Some(first)
        {
            self.file = file;
        }
        &self.file
    }
}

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
        Some((encoding, mark)) if encoding != UTF_8 => {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
            let damaged = || io::Error::new(io::ErrorKind::InvalidData, "its UTF-16 is damaged");
            text.ok_or_else(damaged)?.into_owned().into()
        }
        _ => bytes,
    };
    if text.iter().take(2).any(|&byte| byte == 0) {
        let advice = "it looks like UTF-32, or UTF-16 without a byte order mark; save it as UTF-8";
        return Err(io::Error::new(io::ErrorKind::InvalidData, advice));
    }
    Ok(text)
}
