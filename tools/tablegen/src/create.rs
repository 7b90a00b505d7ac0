//! The whole command: from options to a folder.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::error::{Error, Result};
use crate::write::{self, Package};
use crate::{names, ods, td};

/// Where a new crate gets xrcf from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Dependency {
    /// This version, from the registry.
    #[default]
    Registry,
    /// A checkout of xrcf's repository.
    Path(PathBuf),
    /// The URL of such a repository.
    Git(String),
}

/// A crate to make: a dialect, its tests and its tool.
#[derive(Clone, Debug)]
#[must_use]
pub struct NewCrate {
    dir: PathBuf,
    files: Vec<PathBuf>,
    include_dirs: Vec<PathBuf>,
    dialect: Option<String>,
    dependency: Dependency,
}

/// Cargo refuses these as the name of a package or a binary, or they hide a crate that it needs.
const TAKEN: &[&str] =
    &["alloc", "build", "core", "deps", "examples", "incremental", "proc_macro", "std", "test"];

impl NewCrate {
    /// A crate in `dir`, whose last part is its name. It has a small dialect of that name.
    pub fn new(dir: impl Into<PathBuf>) -> Self {
        let (files, include_dirs, dialect, dependency) = Default::default();
        Self { dir: dir.into(), files, include_dirs, dialect, dependency }
    }

    /// Imports the dialect from this `.td` file, and from any given before it.
    pub fn from(mut self, file: impl Into<PathBuf>) -> Self {
        self.files.push(file.into());
        self
    }

    /// Looks for included files in this folder too.
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(dir.into());
        self
    }

    /// Chooses among the dialects that the files define.
    pub fn dialect(self, name: impl Into<String>) -> Self {
        Self { dialect: Some(name.into()), ..self }
    }

    /// Sets where the crate gets xrcf from.
    pub fn dependency(self, dependency: Dependency) -> Self {
        Self { dependency, ..self }
    }

    /// Writes the crate, formats it with `rustfmt`, and gives a summary for its new owner.
    ///
    /// # Errors
    /// If the folder is not empty or cannot be written, or if a file has a mistake.
    pub fn create(&self) -> Result<String> {
        let dir = &self.dir;
        // Until it is made, nothing shows where such a path leads.
        if dir.ancestors().any(|it| it.ends_with("..") && !it.exists()) {
            return Err(Error::new(format!(
                "`{}` has `..` after a folder that does not exist",
                dir.display()
            )));
        }
        match fs::read_dir(dir).map(|mut entries| entries.next().is_some()) {
            Ok(true) => {
                return Err(Error::new(format!(
                    "`{}` is not empty; name a new folder",
                    dir.display()
                )));
            }
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(cannot_write(dir, &error));
            }
            _ => {}
        }
        let package = Package { name: self.name()?, dependency: self.checked_dependency()? };
        let (files, mut summary) = match &self.files[..] {
            [] => write::starter(&package)?,
            files => {
                let records = td::evaluate(files, &self.include_dirs)?;
                let dialect = crate::on_large_stack(|| {
                    ods::import(&records, self.dialect.as_deref(), files)
                })?;
                let (files, summary) = write::imported(&package, &dialect);
                let dumps =
                    records.dumps().iter().map(|dump| format!("dump: {}\n", dump.trim_end()));
                (files, dumps.chain([summary]).collect())
            }
        };
        for (name, text) in &files {
            write_new(&dir.join(name), text)
                .map_err(|error| cannot_write(&dir.join(name), &error))?;
        }
        let roots = ["src/lib.rs", "src/main.rs", "tests/dialect.rs"];
        let formatted = Command::new("rustfmt")
            .args(["--edition", "2024"])
            .args(roots)
            .current_dir(dir)
            .output();
        if !formatted.is_ok_and(|output| output.status.success()) {
            summary += "`rustfmt` did not run; format the crate with `cargo fmt`.\n";
        }
        Ok(format!("Created `{}`. {summary}", dir.display()))
    }

    fn name(&self) -> Result<String> {
        let path = self.dir.canonicalize().unwrap_or_else(|_| self.dir.clone());
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let library = name.replace('-', "_");
        let is_dependency = library.strip_prefix("xrcf_").is_some_and(crate::library::is_crate);
        let problem = match () {
            () if !name.starts_with(|c: char| c.is_ascii_lowercase())
                || !library
                    .chars()
                    .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
                || library.contains("__") =>
            {
                "use lower-case words of letters and digits, with `-` or `_` between them"
            }
            () if names::is_keyword(&library) || TAKEN.contains(&&*library) || is_dependency => {
                "Rust or xrcf has taken that name"
            }
            () => return Ok(name),
        };
        Err(Error::new(format!(
            "the crate is named after its folder, and cannot be named `{name}`: {problem}"
        )))
    }

    fn checked_dependency(&self) -> Result<Dependency> {
        let Dependency::Path(path) = &self.dependency else { return Ok(self.dependency.clone()) };
        let full = std::path::absolute(path)
            .ok()
            .filter(|full| full.join("xrcf-core/Cargo.toml").is_file() && full.to_str().is_some());
        full.map(Dependency::Path)
            .ok_or_else(|| Error::new(format!("`{}` is not a checkout of xrcf", path.display())))
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot write `{}`: {error}", path.display()))
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(text.as_bytes())
}
