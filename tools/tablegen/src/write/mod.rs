//! Writes the files of a crate.

mod items;
mod library;
mod porting;
mod source;
mod text;

use std::fmt::Write;

use crate::error::{Error, Result};
use crate::model::Dialect;
use crate::names::{self, Scope};
use crate::{Dependency, library as stock};

/// The name and the text of each file.
pub(crate) type Files = Vec<(String, String)>;

pub(crate) struct Package {
    pub name: String,
    pub dependency: Dependency,
}

/// The files of a crate with a small dialect, and what to tell its owner.
pub(crate) fn starter(package: &Package) -> Result<(Files, String)> {
    let name = package.library();
    if name == "builtin" {
        return Err(Error::new("a dialect cannot be named `builtin`"));
    }
    let (ident, items) =
        (names::type_case(&name), ["AddOp", "WrapOp", "UnwrapOp", "BoxType", "BoxOf"]);
    let ident = Scope::without(stock::reserved().chain(items))
        .take(ident.clone(), &format!("{ident}Dialect"));
    let filled = |template: &str| template.replace("DIALECT", &name).replace("IDENT", &ident);
    let mut files =
        package.frame(&name, &ident, &filled(include_str!("../../templates/test.rs.in")));
    files.push(("src/lib.rs".to_owned(), filled(include_str!("../../templates/lib.rs.in"))));
    Ok((files, format!("Its dialect is in src/lib.rs.\n{}", next_steps(&name))))
}

/// The files of the crate of an imported dialect, and what to tell its owner.
pub(crate) fn imported(package: &Package, dialect: &Dialect) -> (Files, String) {
    let (ident, count) = (&dialect.ident, dialect.ops().count());
    let test = format!(
        "\n#[test]\nfn the_dialect_lists_its_ops() {{\n    assert_eq!({ident}::info().ops().count(), {count});\n}}\n"
    );
    let mut files = package.frame(&dialect.name, ident, &test);
    files.extend(library::files(dialect));
    let gaps = porting::Gaps::of(dialect);
    files.extend(gaps.document().map(|text| ("PORTING.md".to_owned(), text)));
    (files, gaps.summary() + &next_steps(&dialect.name))
}

fn next_steps(dialect: &str) -> String {
    format!(
        "In that folder, try `cargo test`, `cargo run -- doc {dialect}` and `cargo run -- opt FILE`.\n"
    )
}

/// A string of TOML.
fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        c if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        c => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

impl Package {
    fn library(&self) -> String {
        self.name.replace('-', "_")
    }

    fn manifest(&self, dialect: &str) -> String {
        let (name, rust) = (&self.name, env!("CARGO_PKG_RUST_VERSION"));
        let mut text = format!(
            "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\nrust-version = \"{rust}\"\n\n\
             # Take this out to make the crate a member of another workspace.\n[workspace]\n\n\
             [[bin]]\nname = \"{name}\"\npath = \"src/main.rs\"\ndoc = false\n\n[dependencies]\n"
        );
        let mut crates =
            vec![("core", "xrcf-core".to_owned()), ("driver", "tools/driver".to_owned())];
        crates.extend(
            stock::builtins_beside(dialect).map(|it| (it.name, format!("dialects/{}", it.name))),
        );
        crates.sort();
        for (name, folder) in crates {
            let source = match &self.dependency {
                Dependency::Registry => String::new(),
                Dependency::Path(root) => {
                    format!(", path = {}", quoted(&root.join(folder).to_string_lossy()))
                }
                Dependency::Git(url) => format!(", git = {}", quoted(url)),
            };
            let _ = writeln!(
                text,
                "xrcf-{name} = {{ version = \"{}\"{source} }}",
                env!("CARGO_PKG_VERSION")
            );
        }
        text
    }

    /// All but the library. `test` is one more test.
    fn frame(&self, dialect: &str, ident: &str, test: &str) -> Files {
        let (name, library) = (&self.name, self.library());
        let builtins: String = stock::builtins_beside(dialect)
            .map(|it| format!(".with::<xrcf_{}::{}>()", it.name, it.ident))
            .collect();
        let main = format!(
            "//! The tool of the `{dialect}` dialect: `opt`, `doc`, `lsp` and more.\n\n\
             fn main() -> std::process::ExitCode {{\n\
             let registry = xrcf_core::Registry::new().with::<{library}::{ident}>(){builtins};\n\
             xrcf_driver::Driver::new(\"{name}\", registry).version(env!(\"CARGO_PKG_VERSION\")).main()\n}}\n"
        );
        let func = if builtins.contains("xrcf_func") { ".with::<xrcf_func::Func>()" } else { "" };
        let tests = format!(
            "//! Tests of the `{dialect}` dialect.\n\nuse {library}::{ident};\nuse xrcf_core::prelude::*;\n\n\
             /// Each `mlir` block in a doc comment has to parse, verify and print back.\n\
             #[test]\nfn the_examples_round_trip() {{\n\
             xrcf_core::reference::assert_examples::<{ident}>(Registry::new(){func});\n}}\n{test}"
        );
        let files = [
            ("Cargo.toml", self.manifest(dialect)),
            (".gitignore", "/target\n".to_owned()),
            ("rustfmt.toml", "use_small_heuristics = \"Max\"\n".to_owned()),
            ("src/main.rs", main),
            ("tests/dialect.rs", tests),
        ];
        files.into_iter().map(|(name, text)| (name.to_owned(), text)).collect()
    }
}
