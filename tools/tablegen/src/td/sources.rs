//! The files that have been read, and positions in them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Error, Place};

/// A place, in the few bytes that each expression and record can spare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pos {
    pub file: u32,
    pub offset: u32,
}

/// The files that have been read.
#[derive(Debug, Default)]
pub(super) struct Sources {
    files: Vec<(PathBuf, Arc<str>)>,
}

const MAX_FILE_BYTES: u64 = 64 << 20;

impl Sources {
    /// Reads a file, unless it has been read, and gives its number.
    pub fn load(&mut self, path: &Path) -> Result<u32, String> {
        if let Some(known) = self.files.iter().position(|(known, _)| known == path) {
            return Ok(known as u32);
        }
        let problem = |why: &dyn fmt::Display| format!("cannot read `{}`: {why}", path.display());
        let metadata = path.metadata().map_err(|error| problem(&error))?;
        if !metadata.is_file() {
            return Err(problem(&"it is not a regular file"));
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(problem(&"it is larger than 64 MiB"));
        }
        let bytes = std::fs::read(path).map_err(|error| problem(&error))?;
        let text = String::from_utf8(bytes).map_err(|error| match error.as_bytes() {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => problem(&"it is UTF-16; save it as UTF-8"),
            bytes => {
                let valid = &bytes[..error.utf8_error().valid_up_to()];
                let line = valid.iter().filter(|byte| **byte == b'\n').count() + 1;
                problem(&format_args!("line {line} is not UTF-8; save it as UTF-8"))
            }
        })?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        self.files.push((path.to_owned(), text.into()));
        Ok(self.files.len() as u32 - 1)
    }

    pub fn path(&self, file: u32) -> &Path {
        &self.files[file as usize].0
    }

    pub fn text(&self, file: u32) -> &Arc<str> {
        &self.files[file as usize].1
    }

    pub fn place(&self, pos: Pos) -> Place {
        let (path, text) = self.files[pos.file as usize].clone();
        Place { path, text, offset: pos.offset as usize }
    }

    pub fn error(&self, pos: Pos, message: impl Into<String>) -> Error {
        Error::at(self.place(pos), message)
    }
}
