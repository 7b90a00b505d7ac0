//! One stream of tokens from many files: `include`, `#define` and `#ifdef`.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::lexer::{Lexer, Token};
use super::sources::Pos;
use super::{MAX_INCLUDES, Records};
use crate::error::{Error, Result};

/// A file counts each time that it is included.
const MAX_BYTES: usize = 256 << 20;

/// The outcome of a step whose place the caller knows.
type Unlocated = std::result::Result<(), String>;

struct OpenFile {
    file: u32,
    lexer: Lexer,
    /// Each open `#ifdef`, and whether its `#else` has come.
    conditions: Vec<(Pos, bool)>,
}

pub(super) struct Tokens<'a> {
    files: std::slice::Iter<'a, &'a Path>,
    include_dirs: &'a [PathBuf],
    open: Vec<OpenFile>,
    macros: HashSet<String>,
    /// The real paths of the files that have been opened.
    seen: HashSet<PathBuf>,
    bytes: usize,
    end: Pos,
}

impl OpenFile {
    fn pos(&self) -> Pos {
        Pos { file: self.file, offset: self.lexer.start as u32 }
    }

    fn directive(&mut self, name: &str, macros: &mut HashSet<String>) -> Unlocated {
        let pos = self.pos();
        match name {
            "define" => _ = macros.insert(self.lexer.macro_name()?),
            "endif" => _ = self.conditions.pop().ok_or("this `#endif` has no `#ifdef`")?,
            "else" => {
                self.enter_else()?;
                self.skip_branch()?;
            }
            _ => {
                self.conditions.push((pos, false));
                if macros.contains(&self.lexer.macro_name()?) != (name == "ifdef") {
                    self.skip_branch()?;
                }
            }
        }
        Ok(())
    }

    fn enter_else(&mut self) -> Unlocated {
        let Some((_, has_else @ false)) = self.conditions.last_mut() else {
            return Err("this `#else` has no `#ifdef`".into());
        };
        *has_else = true;
        Ok(())
    }

    fn skip_branch(&mut self) -> Unlocated {
        let mut depth = 0_usize;
        while let Some(directive) = self.lexer.next_directive()? {
            match (directive, depth) {
                ("else", 0) => return self.enter_else(),
                ("endif", 0) => {
                    self.conditions.pop();
                    break;
                }
                ("endif", _) => depth -= 1,
                ("ifdef" | "ifndef", _) => depth += 1,
                _ => {}
            }
        }
        Ok(())
    }
}

impl<'a> Tokens<'a> {
    pub fn new(files: &'a [&'a Path], include_dirs: &'a [PathBuf]) -> Self {
        let (open, macros, seen, end) = Default::default();
        Self { files: files.iter(), include_dirs, open, macros, seen, bytes: 0, end }
    }

    pub fn next(&mut self, records: &mut Records) -> Result<(Token, Pos)> {
        loop {
            let Some(open) = self.open.last_mut() else {
                let Some(path) = self.files.next() else { return Ok((Token::End, self.end)) };
                // An earlier file may have included this one, and not all have a guard.
                if !path.canonicalize().is_ok_and(|real| self.seen.contains(&real)) {
                    self.open(path, records).map_err(Error::new)?;
                }
                continue;
            };
            let token = open.lexer.next(&mut records.symbols);
            let pos = open.pos();
            let done = match token {
                Ok(Token::End) => {
                    if let Some((pos, _)) = open.conditions.pop() {
                        return Err(records.sources.error(pos, "this condition has no `#endif`"));
                    }
                    self.open.pop();
                    self.end = pos;
                    Ok(())
                }
                Ok(Token::Directive(name)) => open.directive(name, &mut self.macros),
                Ok(Token::Keyword("include")) => match open.lexer.next(&mut records.symbols) {
                    Ok(Token::String(name)) => self.include(&name, pos.file, records),
                    _ => Err("expected a file name in quotes after `include`".into()),
                },
                Ok(token) => return Ok((token, pos)),
                Err(message) => Err(message),
            };
            done.map_err(|message| records.sources.error(pos, message))?;
        }
    }

    fn include(&mut self, name: &str, from: u32, records: &mut Records) -> Unlocated {
        let given = self.include_dirs.iter().map(PathBuf::as_path);
        let dirs =
            [Path::new("")].into_iter().chain(given).chain(records.sources.path(from).parent());
        let found = dirs.map(|dir| dir.join(name)).find(|path| path.is_file());
        match found {
            Some(path) => self.open(&path, records),
            None => {
                Err(format!("cannot find `{name}`; name the folder that it is under with `-I`"))
            }
        }
    }

    fn open(&mut self, path: &Path, records: &mut Records) -> Unlocated {
        if self.open.len() == MAX_INCLUDES {
            return Err(format!("files include each other more than {MAX_INCLUDES} deep"));
        }
        let file = records.sources.load(path)?;
        let text = records.sources.text(file).clone();
        // Opening even an empty file takes time.
        self.bytes += text.len().max(4096);
        if self.bytes > MAX_BYTES {
            return Err("the included files come to more than 256 MiB".into());
        }
        self.seen.extend(path.canonicalize());
        self.open.push(OpenFile { file, lexer: Lexer::new(text), conditions: Vec::new() });
        Ok(())
    }
}
