//! Reads the records of MLIR's ODS into a [`Dialect`].
//!
//! - What the model holds builds. Whatever cannot be translated becomes a [`Gap`] instead.
//! - A gap only ever makes the dialect accept more, never less.
//! - No shape of record is trusted: a missing or mistyped field reads as empty.

mod attributes;
mod checks;
mod defs;
mod enums;
mod formats;
mod groups;
mod ops;
mod params;
mod patterns;
mod resolve;

use std::path::PathBuf;

use foldhash::HashMap;
use xrcf_format::syntax::is_keyword;

use crate::cpp::last_name;
use crate::error::{Error, Result};
use crate::library;
use crate::model::{Dialect, Gap, GapKind};
use crate::names::{self, Scope};
use crate::td::{Record, RecordId, Records};

/// Whether something is about types or about attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Sort {
    Type,
    Attr,
}

struct Importer<'a> {
    records: &'a Records,
    record: Record<'a>,
    dialect: Dialect,
    /// The names of the crate's items.
    scope: Scope,
    /// The Rust names of the dialect's ops, types and attributes.
    idents: HashMap<RecordId, String>,
    /// The definitions of any dialect, by the last part of their C++ names.
    cpp_names: HashMap<String, Vec<(String, Record<'a>)>>,
    enums: HashMap<RecordId, enums::Imported>,
    params: HashMap<RecordId, Vec<params::Param>>,
    signatures: HashMap<RecordId, ops::Signature>,
    checks: checks::Cache,
    /// Those of the item at hand.
    gaps: Vec<Gap>,
}

/// Imports the dialect of this name, or else the only one that `files` are about.
pub(crate) fn import(records: &Records, name: Option<&str>, files: &[PathBuf]) -> Result<Dialect> {
    let record = choose(records, name, files)?;
    let name = record.text("name");
    if !is_keyword(name) || name.contains(['.', '$']) || name == "builtin" {
        return Err(record.error(format!("a dialect cannot be named `{name}`")));
    }
    let mut importer = Importer {
        records,
        record,
        dialect: Dialect { name: name.to_owned(), doc: doc(record), ..Dialect::default() },
        scope: Scope::without(library::reserved()),
        idents: HashMap::default(),
        cpp_names: resolve::cpp_names(records),
        enums: HashMap::default(),
        params: HashMap::default(),
        signatures: HashMap::default(),
        checks: checks::Cache::new(records),
        gaps: Vec::new(),
    };
    let ident = names::type_case(name);
    importer.dialect.ident = importer.scope.take(ident.clone(), &format!("{ident}Dialect"));
    let ops = importer.name_ops();
    importer.import_defs(&ops);
    importer.import_ops(&ops);
    importer.import_patterns();
    importer.note_hooks();
    if importer.checks.is_exhausted() {
        return Err(record.error("the predicates of this dialect are too large when written out"));
    }
    Ok(importer.dialect)
}

fn choose<'a>(records: &'a Records, name: Option<&str>, files: &[PathBuf]) -> Result<Record<'a>> {
    let all: Vec<Record<'_>> = records.of_class("Dialect").collect();
    let list = |some: &[Record<'_>]| {
        some.iter().map(|it| format!("`{}`", it.text("name"))).collect::<Vec<_>>().join(", ")
    };
    if all.is_empty() {
        return Err(Error::new(
            "these files define no dialect; give `--from` the file with its ops",
        ));
    }
    if let Some(name) = name {
        let missing =
            || Error::new(format!("there is no dialect `{name}`; the files have {}", list(&all)));
        return all.iter().find(|it| it.text("name") == name).copied().ok_or_else(missing);
    }
    let owners = |is_wanted: &dyn Fn(Record<'a>) -> bool| {
        let owner = |it: Record<'a>| it.record("opDialect").or(it.record("dialect"));
        let mut ids: Vec<RecordId> =
            records.iter().filter(|it| is_wanted(*it)).filter_map(owner).map(Record::id).collect();
        ids.sort_unstable();
        all.iter().copied().filter(|it| ids.binary_search(&it.id()).is_ok()).collect::<Vec<_>>()
    };
    let is_given = |it: Record<'_>| files.iter().any(|file| file == it.file());
    let guesses = [
        owners(&|it| it.is_a("Op") && is_given(it)),
        owners(&|it| it.is_a("Op")),
        owners(&is_given),
    ];
    match &guesses.iter().find(|guess| !guess.is_empty()).unwrap_or(&all)[..] {
        [only] => Ok(*only),
        several => Err(Error::new(format!(
            "choose a dialect with `--dialect`; the files have {}",
            list(several)
        ))),
    }
}

/// The summary and the description of a record, as Markdown.
fn doc(record: Record<'_>) -> String {
    let words: Vec<&str> = record.text("summary").split_whitespace().collect();
    let mut summary = words.join(" ");
    if let Some(first) = summary.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if summary.ends_with(|c: char| c.is_alphanumeric() || c == '`' || c == ')') {
        summary.push('.');
    }
    let description = record.text("description").replace('\t', "    ");
    // The first line starts right after `[{`, so its indentation says nothing.
    let (first, rest) = description.split_once('\n').unwrap_or((&description, ""));
    let indents = rest.lines().filter_map(|line| line.bytes().position(|byte| byte != b' '));
    let indent = indents.min().unwrap_or(0);
    let lines = rest.lines().map(|line| line.get(indent..).unwrap_or_default());
    let description = [first.trim()].into_iter().chain(lines).collect::<Vec<_>>().join("\n");
    format!("{summary}\n\n{}", description.trim_matches('\n')).trim_matches('\n').to_owned()
}

/// The methods that a record declares in C++, and its builders.
fn methods_gap(record: Record<'_>) -> Option<Gap> {
    let (mut found, mut depth) = (Vec::new(), 0_usize);
    for line in record.text("extraClassDeclaration").lines() {
        let line = line.split("//").next().unwrap_or_default();
        let head = line
            .split_once('(')
            .map(|(head, _)| head)
            .filter(|head| depth == 0 && !head.contains(['{', '=']));
        let name = head.and_then(|head| head.trim_end().rsplit([' ', '*', '&']).next());
        found.extend(name.filter(|name| is_keyword(name)).map(str::to_owned));
        depth = (depth + line.matches(['{', '(']).count())
            .saturating_sub(line.matches(['}', ')']).count());
    }
    let is_derived =
        |value| record.records().resolve(value).is_some_and(|it| it.is_a("DerivedAttr"));
    found.extend(
        record.fields().filter(|(_, value)| is_derived(value)).map(|(name, _)| name.to_owned()),
    );
    found.dedup();
    if found.is_empty() && !record.text("extraClassDeclaration").trim().is_empty() {
        found.push("extraClassDeclaration".to_owned());
    }
    found.extend((!record.list("builders").is_empty()).then(|| "its own builders".to_owned()));
    (!found.is_empty())
        .then(|| GapKind::Methods.of("extraClassDeclaration, builders", found.join(", ")))
}

/// The traits of a record, with lists of them flattened, and with the bases of interfaces.
fn traits_of(record: Record<'_>) -> Vec<Record<'_>> {
    let (mut pending, mut found): (Vec<_>, Vec<Record<'_>>) =
        (record.records_in("traits").rev().collect(), Vec::new());
    let mut seen = foldhash::HashSet::default();
    while let Some(next) = pending.pop() {
        if seen.insert(next.id()) {
            pending
                .extend(next.records_in("traits").chain(next.records_in("baseInterfaces")).rev());
            found.extend((!next.is_a("TraitList")).then_some(next));
        }
    }
    found
}

/// The C++ name of a trait or an interface without namespaces, and its template arguments.
fn trait_name(record: Record<'_>) -> (&str, &str) {
    let name = record.text("trait").trim_end_matches("::Trait").trim_end_matches("::Impl");
    let (name, arguments) = name.split_once('<').unwrap_or((name, ""));
    (last_name(name), arguments.strip_suffix('>').unwrap_or(arguments))
}

impl<'a> Importer<'a> {
    fn is_own(&self, record: Record<'a>) -> bool {
        record.record("opDialect").or(record.record("dialect")) == Some(self.record)
    }

    /// Takes a name for an item of the crate.
    fn new_ident(&mut self, name: &str) -> String {
        let name = names::type_case(name);
        self.scope.take(name.clone(), &format!("{}{name}", self.dialect.ident))
    }

    /// Whether the macros take `name` as that of an op, a type or an attribute.
    fn is_valid_name(&self, name: &str) -> bool {
        is_keyword(name) && name.split_once('.').is_none_or(|(first, _)| first != self.dialect.name)
    }

    /// Leaves a definition out, and lets what it defines pass through.
    fn leave_out(&mut self, what: &'static str, subject: &str, why: &str) {
        self.dialect.gaps.push(GapKind::Definition.of(subject, format!("{subject}: {why}")));
        self.open(what);
    }

    fn open(&mut self, what: &'static str) {
        if !self.dialect.open.contains(&what) {
            self.dialect.open.push(what);
        }
    }

    /// The gaps of the item at hand, each once.
    fn take_gaps(&mut self) -> Vec<Gap> {
        let (mut gaps, mut seen) = (std::mem::take(&mut self.gaps), foldhash::HashSet::default());
        gaps.retain(|gap| seen.insert(gap.clone()));
        gaps.sort_by_key(|gap| gap.kind);
        gaps
    }

    fn note_hooks(&mut self) {
        for (flag, kind, method) in [
            ("hasOperationAttrVerify", GapKind::Verifier, "verifyOperationAttribute"),
            ("hasRegionArgAttrVerify", GapKind::Verifier, "verifyRegionArgAttribute"),
            ("hasRegionResultAttrVerify", GapKind::Verifier, "verifyRegionResultAttribute"),
            ("hasConstantMaterializer", GapKind::Folder, "materializeConstant"),
            ("hasCanonicalizer", GapKind::Folder, "getCanonicalizationPatterns"),
        ] {
            self.dialect.gaps.extend(self.record.flag(flag).then(|| kind.named(method)));
        }
        self.dialect.gaps.extend(methods_gap(self.record));
    }
}
