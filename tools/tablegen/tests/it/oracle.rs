//! Holds the evaluator against `llvm-tblgen --dump-json`.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use regex_lite::Regex;
use serde_json::Value as Json;
use xrcf_tablegen::td::{self, Record, RecordId, Records, Value};

const INCLUDE: &str = "/usr/lib/llvm-22/include";

type Outcome = Result<(), String>;

/// Anonymous records are numbered in another order, so they are compared by what they hold.
struct Comparison<'a> {
    ours: &'a Records,
    theirs: &'a Json,
    visited: HashSet<(RecordId, &'a str)>,
    numbered: Regex,
}

impl<'a> Comparison<'a> {
    fn record(&mut self, ours: Record<'a>, name: &'a str) -> Outcome {
        if !self.visited.insert((ours.id(), name)) {
            return Ok(());
        }
        let theirs = self.theirs[name].as_object().ok_or(format!("LLVM has no `{name}`"))?;
        let classes = theirs["!superclasses"].as_array().unwrap().iter().filter_map(Json::as_str);
        let fields = theirs.keys().map(String::as_str).filter(|key| !key.starts_with('!'));
        if theirs["!anonymous"] != ours.is_anonymous()
            || !ours.is_anonymous() && ours.name() != name
            || classes.collect::<BTreeSet<_>>() != ours.classes().collect()
            || fields.collect::<BTreeSet<_>>() != ours.fields().map(|(name, _)| name).collect()
        {
            return Err(format!("`{ours:?}` and `{name}` differ in name, classes or fields"));
        }
        ours.fields().try_for_each(|(field, value)| {
            self.value(value, &theirs[field]).map_err(|error| format!("{name}.{field}: {error}"))
        })
    }

    fn value(&mut self, ours: &'a Value, theirs: &'a Json) -> Outcome {
        let kind = theirs["kind"].as_str().unwrap_or_default();
        let length = |json: &Json| json.as_array().map(Vec::len);
        let is_equal = match ours {
            Value::Unset => theirs.is_null() || kind == "var",
            Value::Unresolved => kind == "var" || kind == "complex",
            Value::Int(number) => theirs == number,
            Value::String(text) => theirs.as_str().is_some_and(|other| {
                **text == *other
                    || self.numbered.replace_all(text, "") == self.numbered.replace_all(other, "")
            }),
            Value::Bits(bits) => {
                let same = |(index, bit): (usize, &Option<bool>)| {
                    theirs[index].as_i64() == bit.map(i64::from)
                };
                length(theirs) == Some(bits.len()) && bits.iter().enumerate().all(same)
            }
            Value::List(items) if length(theirs) == Some(items.len()) => {
                return items
                    .iter()
                    .zip(0..)
                    .try_for_each(|(item, index)| self.value(item, &theirs[index]));
            }
            Value::Dag(dag) if length(&theirs["args"]) == Some(dag.arguments.len()) => {
                self.value(&dag.operator.value, &theirs["operator"])?;
                let mut names_agree = dag.operator.name.as_deref() == theirs["name"].as_str();
                for (argument, index) in dag.arguments.iter().zip(0..) {
                    self.value(&argument.value, &theirs["args"][index][0])?;
                    names_agree &= argument.name.as_deref() == theirs["args"][index][1].as_str();
                }
                names_agree
            }
            Value::Record(id) if kind == "def" => {
                return self.record(self.ours.record(*id), theirs["def"].as_str().unwrap());
            }
            _ => false,
        };
        if is_equal { Ok(()) } else { Err(format!("{} is not {theirs}", self.ours.show(ours))) }
    }

    fn all(&mut self) -> Outcome {
        let all =
            self.theirs.as_object().unwrap().iter().filter(|(name, _)| !name.starts_with('!'));
        let (anonymous, named): (Vec<_>, Vec<_>) =
            all.partition(|(_, record)| record["!anonymous"] == true);
        let count = self.ours.iter().filter(|record| !record.is_anonymous()).count();
        for (name, _) in &named {
            self.record(self.ours.get(name).ok_or(format!("`{name}` is missing"))?, name)?;
        }
        if count != named.len() {
            return Err(format!("there are {count} named records, not {}", named.len()));
        }
        for ours in self.ours.iter().filter(|record| record.is_anonymous() && !record.is_instance())
        {
            let class = ours.classes().next_back();
            let has_twin = anonymous.iter().any(|(name, theirs)| {
                theirs["!superclasses"].as_array().unwrap().last().and_then(Json::as_str) == class
                    && {
                        // A failed attempt must not count as a visit.
                        self.visited.retain(|(id, _)| !self.ours.record(*id).is_anonymous());
                        self.record(ours, name).is_ok()
                    }
            });
            has_twin.then_some(()).ok_or(format!("LLVM has nothing like `{ours:?}`"))?;
        }
        Ok(())
    }
}

/// `None` if LLVM does not read the file.
fn compare(file: &Path) -> Option<Outcome> {
    let mut command = Command::new("llvm-tblgen-22");
    let output = command.arg("--dump-json").arg(file).args(["-I", INCLUDE]).output().unwrap();
    let theirs =
        output.status.success().then(|| serde_json::from_slice(&output.stdout).unwrap())?;
    let numbered = Regex::new(r"anonymous_\d+").unwrap();
    let ours = td::evaluate(&[file], &[INCLUDE.into()]).map_err(|error| error.to_string());
    Some(ours.and_then(|ours| {
        Comparison { ours: &ours, theirs: &theirs, visited: HashSet::new(), numbered }.all()
    }))
}

fn td_files(dir: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { td_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "td")).collect()
}

#[test]
#[ignore = "needs llvm-tblgen-22 and MLIR's .td files"]
fn the_records_of_mlir_equal_those_of_llvm_tblgen() {
    let files = td_files(&Path::new(INCLUDE).join("mlir"));
    let outcomes: Vec<_> = files.iter().filter_map(|file| Some((file, compare(file)?))).collect();
    let failures = outcomes.iter().filter_map(|(file, outcome)| {
        Some(format!("{}: {:.600}\n", file.display(), outcome.as_ref().err()?))
    });
    assert_eq!(failures.collect::<String>(), "");
    println!("{} of {} files are read by LLVM, and equal", outcomes.len(), files.len());
    assert!(outcomes.len() > 250);
}

#[test]
#[ignore = "needs llvm-tblgen-22"]
fn the_records_of_every_construct_equal_those_of_llvm_tblgen() {
    assert_eq!(compare(Path::new("tests/language.td")), Some(Ok(())));
}
