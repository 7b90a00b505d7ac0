//! Writes a check as a Rust type, and gives the crate the aliases and functions that this needs.

use super::{Check, Function, Inferred, MAX_TUPLE, stock};
use crate::model::{Constraint, ConstraintBody, GapKind};
use crate::names;
use crate::ods::{Importer, Sort};
use crate::td::Record;

/// A longer constraint gets a name.
const MAX_INLINE: usize = 52;

/// The name and the words that the `.td` files have for a check.
type Label<'l> = Option<(&'l str, &'l str)>;

pub(super) fn mentions(code: &str, name: &str) -> bool {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|word| word == name)
}

/// A name made of the first words of some code.
fn name_from(code: &str) -> String {
    let words = code
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !["AnyOf", "AllOf", "xrcf", "llvm", ""].contains(word));
    let mut name = String::new();
    for word in words.take_while(|word| word.len() < 40) {
        if name.len() + word.len() > 40 {
            break;
        }
        name += &names::type_case(&format!("x {word}"))[1..];
    }
    name
}

/// A name for C++, from the class or the function that it asks about.
fn name_of_cpp(cpp: &str) -> String {
    let mut words = cpp
        .split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | ':'))
        .map(crate::cpp::last_name);
    let is_telling = |word: &&str| {
        word.len() > 4
            && !word.contains("cast")
            && !["_self", "hasTrait", "all_of", "return"].contains(word)
    };
    let word = words.rfind(is_telling).unwrap_or("Condition");
    format!(
        "{} {word:.40}",
        if cpp.starts_with('!') && !cpp.starts_with("!!") { "not" } else { "" }
    )
}

/// A name and a description for `code`, which makes a type of the type `other`.
fn name_of_inference(code: &str) -> (String, String) {
    let parameter = code.strip_prefix("other.get::<").and_then(|rest| rest.split_once(">(cx)?."));
    if let Some((def, part)) = parameter {
        let (def, part) =
            (def.trim_end_matches("Type"), part.split('.').next().unwrap_or_default());
        return (format!("{def} {part}"), format!("the {} of {{other}}", part.replace('_', " ")));
    }
    let class = code.split([':', ' ', '.']).next().unwrap_or_default().trim_end_matches("Type");
    let class = if class.starts_with(char::is_uppercase) { class } else { "type" };
    (format!("{class} for"), "the type that follows from {other}".to_owned())
}

impl<'a> Importer<'a> {
    /// `check` as Rust. If that is long, it is named after `origin`.
    pub(in crate::ods) fn rust_for(
        &mut self,
        check: &Check,
        sort: Sort,
        origin: Record<'a>,
    ) -> String {
        let first_gap = self.gaps.len();
        let rust = self.rust(check, sort);
        if rust.len() <= MAX_INLINE || matches!(check, Check::Named(_)) {
            return rust;
        }
        let class = origin.classes().next_back().filter(|class| class.contains('_'));
        let name = match (origin.is_anonymous(), class) {
            (false, _) => names::unprefixed(origin.name()).to_owned(),
            (true, Some(class)) => {
                let is_own = |word: &&str| !crate::library::reserved().any(|name| name == *word);
                let mut words =
                    rust.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() > 1);
                format!("{} {}", names::unprefixed(class), words.find(is_own).unwrap_or_default())
            }
            (true, None) => name_from(&rust),
        };
        let gaps = self.gaps.split_off(first_gap);
        self.item(check, sort, None, |this| {
            this.gaps.extend(gaps);
            this.constraint(&name, origin.text("summary"), ConstraintBody::Alias(rust))
        })
    }

    pub(in crate::ods) fn rust(&mut self, check: &Check, sort: Sort) -> String {
        match check {
            Check::Any => if sort == Sort::Type { "AnyType" } else { "AnyAttr" }.to_owned(),
            Check::Is(name) | Check::Exact(name) | Check::Struct(name) => name.clone(),
            Check::Not(inner) => format!("Not<{}>", self.rust(inner, sort)),
            Check::AnyOf(parts) => self.tuple("AnyOf", parts, sort),
            Check::AllOf(parts) => self.tuple("AllOf", parts, sort),
            Check::Of(wrapper @ ("Typed" | "TypeValue"), inner) => {
                let kind = format!("{wrapper}<{}>", self.rust(inner, Sort::Type));
                self.rust(&Check::Kind(kind), sort)
            }
            Check::Of(wrapper, inner) => {
                match (*wrapper, self.rust(inner, sort).as_str(), stock::plain_name(wrapper)) {
                    (_, "AnyType", Some(name)) => name.to_owned(),
                    ("Like", "AnyFloat", _) => "FloatLike".to_owned(),
                    ("Like", "SignlessIntegerOrIndex", _) => "SignlessIntegerLike".to_owned(),
                    (_, inner, _) => format!("{wrapper}<{inner}>"),
                }
            }
            Check::Named(named) => self.item(check, sort, None, |this| {
                let record = this.records.record(named.record);
                let (name, words) = (names::unprefixed(record.name()), record.text("summary"));
                this.function_for(&named.check, sort, Some((name, words))).unwrap_or_else(|| {
                    let alias = ConstraintBody::Alias(this.rust(&named.check, sort));
                    this.constraint(name, words, alias)
                })
            }),
            _ => self.item(check, sort, None, |this| {
                this.function_for(check, sort, None)
                    .expect("xrcf bug: a check is neither a type nor a function")
            }),
        }
    }

    fn tuple(&mut self, how: &str, parts: &[Check], sort: Sort) -> String {
        let mut parts: Vec<String> = parts.iter().map(|part| self.rust(part, sort)).collect();
        loop {
            let join = |chunk: &[String]| {
                if let [only] = chunk {
                    only.clone()
                } else {
                    format!("{how}<({})>", chunk.join(", "))
                }
            };
            parts = parts.chunks(MAX_TUPLE).map(join).collect();
            if parts.len() <= 1 {
                return parts.concat();
            }
        }
    }

    /// The item for a check, which `define` makes the first time.
    fn item(
        &mut self,
        check: &Check,
        sort: Sort,
        within: Option<&str>,
        define: impl FnOnce(&mut Self) -> String,
    ) -> String {
        let key = (check.clone(), sort, within.map(str::to_owned));
        if !self.checks.items.contains_key(&key) {
            let outer = std::mem::take(&mut self.gaps);
            let item = (define(self), self.take_gaps());
            self.checks.items.insert(key.clone(), item);
            self.gaps = outer;
        }
        let (ident, gaps) = &self.checks.items[&key];
        self.gaps.extend(gaps.iter().cloned());
        ident.clone()
    }

    fn constraint(&mut self, name: &str, words: &str, body: ConstraintBody) -> String {
        let ident = self.new_ident(name);
        let words = crate::cpp::one_line(words).replace('{', "(").replace('}', ")");
        self.dialect.constraints.push(Constraint { ident: ident.clone(), words, body, gap: None });
        ident
    }

    fn function(
        &mut self,
        function: &Function,
        label: Label<'_>,
        within: Option<String>,
    ) -> String {
        let Function { name, words, parameters, output, code } = function;
        let context = if mentions(code, "cx") { "cx: &Context" } else { "_: &Context" };
        let parameters = parameters.split(", ").filter_map(|it| it.split_once(':'));
        let parameters = parameters
            .map(|(name, ty)| format!(", {}:{ty}", if mentions(code, name) { name } else { "_" }));
        let signature = format!("({context}{}) -> {output}", parameters.collect::<String>());
        let (name, summary) = label.unwrap_or((name, ""));
        let body = ConstraintBody::Function { within, signature, code: code.clone() };
        let ident =
            self.constraint(name, if summary.trim().is_empty() { words } else { summary }, body);
        if let Some(last) =
            self.dialect.constraints.last_mut().filter(|_| function.parameters.contains("other"))
        {
            last.words = words.clone();
        }
        ident
    }

    /// Defines the function that `check` needs, if it needs one.
    fn function_for(&mut self, check: &Check, sort: Sort, label: Label<'_>) -> Option<String> {
        let test = |name: &str, words: &str, code: String| Check::test(sort, name, words, code);
        let function = match check {
            Check::Function(_) => check.clone(),
            Check::Measure(measure, values) => {
                let mut values = values.clone();
                values.sort_unstable();
                values.dedup();
                let values: Vec<String> = values.iter().map(i64::to_string).collect();
                let (name, words) = (
                    format!("{}{:.24}", measure.name, values.join("Or")),
                    format!("{} {}", measure.words, values.join(" or ")),
                );
                test(
                    &name,
                    &words,
                    format!("matches!({}, Some({}))", measure.code, values.join(" | ")),
                )
            }
            Check::Kind(kind) => {
                let code =
                    format!("<{kind} as AttrKind>::accepts(cx, attr, &Variables::default())");
                test(&format!("Is{}", name_from(kind)), &format!("of the kind `{kind}`"), code)
            }
            Check::Param(def, part, inner) => {
                let inner = self.rust(inner, Sort::Type);
                let accepts = format!(
                    "<{inner} as TypeConstraint>::accepts(cx, {part}, &Variables::default())"
                );
                let name = format!("{}Of{}", def.trim_end_matches("Type"), name_from(&inner));
                test(
                    &name,
                    &format!("a `{def}` of `{inner}`"),
                    format!("ty.get::<{def}>(cx).is_some_and(|it| {accepts})"),
                )
            }
            Check::Cpp(cpp) => {
                let name = name_of_cpp(cpp);
                let words = format!("as `{}` asks", names::type_case(&name));
                let ident =
                    self.function_for(&test(&name, &words, "true".to_owned()), sort, label)?;
                let gap = GapKind::Predicate.of(&ident, cpp);
                self.gaps.push(GapKind::Predicate.of(&ident, ""));
                self.dialect.constraints.last_mut()?.gap = Some(gap);
                return Some(ident);
            }
            _ => return None,
        };
        let Check::Function(function) = function else { return None };
        Some(self.function(&function, label, None))
    }

    /// A constraint between the type `ty` and the type `other`, which is its argument.
    pub(in crate::ods) fn relation(&mut self, name: &str, words: &str, code: &str) -> String {
        let (name, words, code) = (name.to_owned(), words.to_owned(), code.to_owned());
        let function =
            Function { name, words, parameters: "ty: Type, other: Type", output: "bool", code };
        self.rust(&Check::Function(function.into()), Sort::Type)
    }

    /// The generic constraint that infers a type, which also has to meet `within`.
    pub(in crate::ods) fn inferring(&mut self, inferred: &Inferred, within: &Check) -> String {
        let (name, words) = match inferred.code.as_str() {
            "other.element_or_self(cx)" => {
                ("ElementOf".to_owned(), "the element type of {other}".to_owned())
            }
            "other.with_element(cx, Type::I1)" => {
                ("BoolLike".to_owned(), "'i1' in the shape of {other}".to_owned())
            }
            "other.get::<FunctionType>(cx)?.inputs.to_vec()" => return "Inputs".to_owned(),
            "other.get::<FunctionType>(cx)?.results.to_vec()" => return "Results".to_owned(),
            code => name_of_inference(code),
        };
        let within =
            (*within != Check::Any && !inferred.is_list).then(|| self.rust(within, Sort::Type));
        let name = match (&within, crate::library::reserved().any(|stock| stock == name)) {
            (None, true) => return name,
            (Some(within), true) => format!("{}{name}", name_from(within)),
            _ => name,
        };
        let output = if inferred.is_list { "Option<Vec<Type>>" } else { "Option<Type>" };
        let function = Function {
            name,
            words,
            parameters: "other: Type",
            output,
            code: format!("Some({})", inferred.code),
        };
        let key = Check::Function(function.clone().into());
        self.item(&key, Sort::Type, within.clone().as_deref(), |this| {
            this.function(&function, None, within)
        })
    }
}
