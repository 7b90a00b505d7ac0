//! Declarative rewrite patterns (DRR), as rules for `rewrites!`.

use foldhash::HashMap;
use xrcf_format::op::Arity;

use super::attributes::{Attr, bases};
use super::ops::{Content, Member};
use super::{Importer, Sort};
use crate::cpp::{self, Cpp};
use crate::model::{GapKind, Rule};
use crate::names::Scope;
use crate::td::{Argument, Dag, Record, Value};

/// Fails with what cannot be translated.
type Outcome<T = String> = Result<T, String>;

const VALUE: Content = Content::Values(Arity::One);

/// The names in one pattern.
struct Variables<'a> {
    /// How often each name is written; one that stands only once is not bound.
    counts: HashMap<&'a str, usize>,
    bound: HashMap<&'a str, (String, Content)>,
    scope: Scope,
    guards: Vec<String>,
    /// How many ops the pattern matches, which DRR takes for its benefit.
    ops: i64,
}

impl<'a> Variables<'a> {
    fn count(&mut self, dag: &'a Dag) {
        for argument in [&dag.operator].into_iter().chain(&dag.arguments) {
            argument.name.iter().for_each(|name| *self.counts.entry(name).or_default() += 1);
            argument.value.as_dag().into_iter().for_each(|inner| self.count(inner));
        }
    }

    /// The Rust name for what a field holds, if anything needs one.
    fn bind(
        &mut self,
        name: Option<&'a str>,
        member: &Member,
        is_needed: bool,
    ) -> Outcome<Option<String>> {
        let Some(name) = name.filter(|name| *name != "_" && self.counts[name] > 1) else {
            return Ok(is_needed.then(|| self.scope.take_snake(&member.name)));
        };
        let bound = self
            .bound
            .entry(name)
            .or_insert_with(|| (self.scope.take_snake(name), member.content.clone()));
        if is_compatible(&bound.1, &member.content) {
            Ok(Some(bound.0.clone()))
        } else {
            Err(format!("the two uses of ${name}"))
        }
    }

    fn get(&self, name: Option<&str>, content: &Content) -> Outcome {
        let found = self
            .bound
            .get(name.unwrap_or_default())
            .filter(|(_, bound)| is_compatible(bound, content));
        found
            .map(|(rust, _)| rust.clone())
            .ok_or_else(|| format!("the use of ${}", name.unwrap_or_default()))
    }
}

/// Whether the getter of one field gives what the other takes.
fn is_compatible(left: &Content, right: &Content) -> bool {
    let form = |attr: &Attr| {
        let kind = if attr.kind.rust.starts_with("Typed<") { "Typed" } else { &attr.kind.rust };
        (kind.to_owned(), attr.is_optional, attr.is_optional && attr.default.is_some())
    };
    match (left, right) {
        (Content::Attr(left), Content::Attr(right)) => form(left) == form(right),
        _ => left == right && *left != Content::Values(Arity::Nested),
    }
}

/// Compares as attributes do, to which the two zeros differ and a NaN is equal to itself.
fn compared(left: &str, operator: &str, right: &str, content: &Content) -> String {
    let Content::Attr(attr) = content else { return format!("{left} {operator} {right}") };
    match (attr.kind.rust.as_str(), attr.is_optional && attr.default.is_none()) {
        (float @ ("f32" | "f64"), false) => {
            format!("{left}.to_bits() {operator} {float}::to_bits({right})")
        }
        (float @ ("f32" | "f64"), true) => {
            format!("{left}.map({float}::to_bits) {operator} {right}.map({float}::to_bits)")
        }
        _ => format!("{left} {operator} {right}"),
    }
}

fn fields(ident: &str, fields: Vec<(&str, String)>) -> String {
    let fields: Vec<String> = fields
        .into_iter()
        .map(|(name, value)| if name == value { value } else { format!("{name}: {value}") })
        .collect();
    if fields.is_empty() {
        format!("{ident} {{}}")
    } else {
        format!("{ident} {{ {} }}", fields.join(", "))
    }
}

impl<'a> Importer<'a> {
    pub(super) fn import_patterns(&mut self) {
        let (mut scope, mut rules) =
            (Scope::without(["add_canonical_patterns", "add_patterns"]), Vec::new());
        let signatures = std::mem::take(&mut self.signatures);
        for pattern in self.records.of_class("Pattern") {
            let Some(source) = pattern.get("sourcePattern").and_then(Value::as_dag) else {
                continue;
            };
            let root = self.records.resolve(&source.operator.value).filter(|op| op.is_a("Op"));
            let stem = root.map_or("rule", |op| op.text("opName"));
            let name = scope.take_snake(if pattern.is_anonymous() { stem } else { pattern.name() });
            let mut variables = Variables {
                counts: HashMap::default(),
                bound: HashMap::default(),
                scope: Scope::without(["ir", "cx", "ty"]),
                guards: Vec::new(),
                ops: 0,
            };
            let code =
                Translator { importer: self, signatures: &signatures, variables: &mut variables }
                    .rule(pattern, source);
            let delta = pattern
                .arguments("benefitDelta")
                .first()
                .and_then(|it| it.value.as_int())
                .unwrap_or(0);
            let parts = ["sourcePattern", "resultPatterns", "constraints"].map(|field| {
                pattern.get(field).map(|it| self.show_pattern(it)).unwrap_or_default()
            });
            let source = format!(
                "{} => {}{}",
                parts[0],
                parts[1],
                if parts[2].is_empty() { String::new() } else { format!(" if {}", parts[2]) }
            );
            let is_canonical = root.is_some_and(|op| op.flag("hasCanonicalizer"));
            let code = code.map_err(|cpp| GapKind::Pattern.named(cpp::one_line(&cpp)));
            rules.push((
                variables.ops.saturating_add(delta),
                Rule { name, source, code, is_canonical },
            ));
            self.gaps.clear();
        }
        rules.sort_by_key(|(benefit, _)| std::cmp::Reverse(*benefit));
        self.dialect.rules = rules.into_iter().map(|(_, rule)| rule).collect();
        self.dialect.pass = self.new_ident("ApplyPatterns");
    }

    /// A dag or a list of them, with C++ in place of the anonymous records that hold it.
    fn show_pattern(&self, value: &Value) -> String {
        let named = |it: &Argument| match (self.show_pattern(&it.value), &it.name) {
            (_, Some(name)) if it.value == Value::Unset => format!("${name}"),
            (text, Some(name)) => format!("{text}:${name}"),
            (text, None) => text,
        };
        match (value, self.records.resolve(value)) {
            (Value::List(items), _) => {
                items.iter().map(|it| self.show_pattern(it)).collect::<Vec<_>>().join(", ")
            }
            (Value::Dag(dag), _) => format!(
                "({} {})",
                named(&dag.operator),
                dag.arguments.iter().map(named).collect::<Vec<_>>().join(", ")
            )
            .replace(" )", ")"),
            (_, Some(record)) if record.is_anonymous() => format!(
                "{}<{:?}>",
                record.classes().next_back().unwrap_or_default(),
                cpp::one_line(cpp_in(record))
            ),
            _ => self.records.show(value),
        }
    }
}

/// The C++ of a `NativeCodeCall`, a constant or a constraint.
fn cpp_in(record: Record<'_>) -> &str {
    let texts = [
        record.text("expression"),
        record.text("value"),
        record.record("predicate").map_or("", |it| it.text("predExpr")),
    ];
    texts.into_iter().find(|text| !text.is_empty()).unwrap_or(record.name())
}

struct Translator<'t, 'a> {
    importer: &'t mut Importer<'a>,
    signatures: &'t HashMap<crate::td::RecordId, super::ops::Signature>,
    variables: &'t mut Variables<'a>,
}

impl<'t, 'a> Translator<'t, 'a> {
    fn operator(&self, dag: &Dag) -> Outcome<Record<'a>> {
        self.importer
            .records
            .resolve(&dag.operator.value)
            .ok_or_else(|| "a dag without an operator".to_owned())
    }

    /// The struct and the fields of an op of the dialect.
    fn op(&self, dag: &Dag) -> Outcome<(String, &'t super::ops::Signature)> {
        let op = self.operator(dag)?;
        let signature = self.signatures.get(&op.id()).ok_or_else(|| cpp_in(op).to_owned())?;
        Ok((self.importer.idents[&op.id()].clone(), signature))
    }

    fn rule(&mut self, pattern: Record<'a>, source: &'a Dag) -> Outcome {
        let dags = |field| pattern.list(field).iter().filter_map(Value::as_dag);
        [source]
            .into_iter()
            .chain(dags("resultPatterns"))
            .chain(dags("constraints"))
            .for_each(|dag| self.variables.count(dag));
        let results: Vec<&Dag> = dags("resultPatterns").collect();
        let ([result], []) = (&results[..], pattern.list("supplementalPatterns")) else {
            return Err("several result patterns".to_owned());
        };
        let is_value = self.operator(result)?.name() == "replaceWithValue";
        let (old, new) = (
            &self.op(source)?.1.results,
            if is_value { None } else { Some(&self.op(result)?.1.results) },
        );
        let is_single = |members: &[Member]| members.iter().all(|it| it.content == VALUE);
        if old.len() != new.map_or(1, Vec::len)
            || !is_single(old)
            || !is_single(new.map_or(&[], |it| it))
        {
            return Err("a replacement with other results".to_owned());
        }
        // A new op that does not infer its types takes those of the old one.
        let needs_type = |index: &usize| new.is_some_and(|new| !new[*index].is_inferred);
        let types: Vec<_> = (0..old.len())
            .map(|index| {
                needs_type(&index)
                    .then(|| self.variables.scope.take_snake(&format!("{} type", old[index].name)))
            })
            .collect();
        let matched = self.source(source, Some(&types))?;
        dags("constraints").try_for_each(|dag| self.constraint(dag))?;
        let replacement = match &result.arguments[..] {
            [only] if is_value => self.variables.get(only.name.as_deref(), &VALUE)?,
            _ => self.replacement(result, Some(&types))?,
        };
        let guard = if self.variables.guards.is_empty() {
            String::new()
        } else {
            format!("\n    if {}", self.variables.guards.join(" && "))
        };
        Ok(format!("{matched}{guard}\n    => {replacement}"))
    }

    /// `types` are the names for the types of the outermost op's results.
    fn source(&mut self, dag: &'a Dag, types: Option<&[Option<String>]>) -> Outcome {
        let (ident, signature) = self.op(dag)?;
        let either = |it: &'a Argument| {
            it.value.as_dag().filter(|dag| {
                self.operator(dag).is_ok_and(|op| op.name() == "either") && signature.is_commutative
            })
        };
        let arguments: Vec<&Argument> = dag
            .arguments
            .iter()
            .flat_map(|it| either(it).map_or(std::slice::from_ref(it), |dag| &dag.arguments))
            .collect();
        let has_one_result = matches!(&signature.results[..], [only] if only.content == VALUE);
        if arguments.len() != signature.arguments.len() || !has_one_result && types.is_none() {
            return Err(format!("the arguments or results of {ident}"));
        }
        self.variables.ops += 1;
        let mut patterns = Vec::new();
        for (argument, member) in arguments.into_iter().zip(&signature.arguments) {
            patterns.extend(
                self.argument(argument, member)?.map(|pattern| (member.name.as_str(), pattern)),
            );
        }
        for (member, ty) in signature.results.iter().zip(types.into_iter().flatten()) {
            let name = self.variables.bind(
                dag.operator.name.as_deref().filter(|_| has_one_result),
                member,
                false,
            )?;
            let parts: Vec<String> =
                name.into_iter().chain(ty.iter().map(|ty| format!("type {ty}"))).collect();
            patterns.extend((!parts.is_empty()).then(|| (member.name.as_str(), parts.join(" @ "))));
        }
        Ok(if patterns.is_empty() { format!("{ident} {{ .. }}") } else { fields(&ident, patterns) })
    }

    fn argument(&mut self, argument: &'a Argument, member: &Member) -> Outcome<Option<String>> {
        if let Some(dag) = argument.value.as_dag() {
            let pattern = self.source(dag, None)?;
            let name = self.variables.bind(
                dag.operator.name.as_deref().or(argument.name.as_deref()),
                member,
                false,
            )?;
            let pattern = Some(name.map_or(pattern.clone(), |name| format!("{name} @ {pattern}")));
            return if member.content == VALUE {
                Ok(pattern)
            } else {
                Err(format!("an op in the list ${}", member.name))
            };
        }
        let leaf = self
            .importer
            .records
            .resolve(&argument.value)
            .filter(|it| !["AnyType", "AnyAttr"].contains(&it.name()));
        let is_implied = match (leaf, &member.content) {
            (Some(leaf), Content::Attr(attr)) if leaf.is_a("Attr") => {
                self.importer.attribute(leaf).kind == attr.kind && !attr.is_optional
            }
            (leaf, _) => leaf.is_none(),
        };
        let name = self.variables.bind(argument.name.as_deref(), member, !is_implied)?;
        if let (Some(leaf), Some(name), false) = (leaf, &name, is_implied) {
            let guard = match &member.content {
                Content::Attr(attr)
                    if leaf.name() == "IsNullAttr"
                        && attr.is_optional
                        && attr.default.is_none()
                        && !attr.is_flag() =>
                {
                    format!("{name}.is_none()")
                }
                Content::Attr(attr) if !attr.is_optional || attr.is_flag() => {
                    compared(name, "==", &self.constant(leaf, attr)?, &member.content)
                }
                content => self.type_guard(leaf, name, content)?,
            };
            self.variables.guards.push(guard);
        }
        Ok(name)
    }

    /// The value of a `ConstantAttr` for a field whose getter gives a plain value.
    fn constant(&mut self, leaf: Record<'a>, attr: &Attr) -> Outcome {
        let base = leaf
            .record("attr")
            .filter(|_| leaf.is_a("ConstantAttr"))
            .and_then(|attr| bases(attr).last());
        let kind = if attr.is_flag() { "bool" } else { &attr.kind.rust };
        let base = base.filter(|base| {
            self.importer.attribute(*base).kind.rust == attr.kind.rust
                && !kind.contains('<')
                && kind != "Dictionary"
        });
        let value = base
            .and_then(|base| self.importer.attr_value(kind, base, &cpp::parse(leaf.text("value"))));
        value
            .map(|code| if code.is_empty() { format!("{kind}::default()") } else { code })
            .ok_or_else(|| cpp_in(leaf).to_owned())
    }

    fn type_guard(&mut self, constraint: Record<'a>, name: &str, content: &Content) -> Outcome {
        let check = Some(constraint)
            .filter(|it| it.is_a("TypeConstraint") && *content == VALUE)
            .map(|it| self.importer.check_of(it, Sort::Type));
        let check =
            check.filter(|check| !check.has_cpp()).ok_or_else(|| cpp_in(constraint).to_owned())?;
        let rust = self.importer.rust_for(&check, Sort::Type, constraint);
        Ok(format!("<{rust} as TypeConstraint>::accepts(ir, {name}.ty(ir), &Variables::default())"))
    }

    fn constraint(&mut self, dag: &'a Dag) -> Outcome<()> {
        let record = self.operator(dag)?;
        let unknown = || cpp_in(record).to_owned();
        let subject = dag
            .operator
            .name
            .as_deref()
            .or(dag.arguments.first().and_then(|it| it.name.as_deref()));
        if record.is_a("TypeConstraint") {
            let guard = self.type_guard(record, &self.variables.get(subject, &VALUE)?, &VALUE)?;
            self.variables.guards.push(guard);
            return Ok(());
        }
        let condition = self.importer.cpp_of(record.record("predicate").ok_or_else(unknown)?);
        let variable = |cpp: &Cpp| {
            let Cpp::Name(name, _) = cpp else { return None };
            let key = if name == "$_self" {
                subject
            } else {
                dag.arguments.get(name.strip_prefix('$')?.parse::<usize>().ok()?)?.name.as_deref()
            };
            self.variables.bound.get(key?)
        };
        let value = |cpp: &Cpp| {
            variable(cpp).filter(|(_, content)| *content == VALUE).map(|(name, _)| name)
        };
        let ty =
            |cpp: &Cpp| cpp.as_method().filter(|it| it.1 == "getType").and_then(|it| value(it.0));
        let guard = match (&condition, condition.as_method()) {
            (Cpp::Binary(operator @ ("==" | "!="), left, right), _) => {
                let both = variable(left)
                    .zip(variable(right))
                    .filter(|(left, right)| is_compatible(&left.1, &right.1));
                let types = || {
                    ty(left)
                        .zip(ty(right))
                        .map(|(left, right)| format!("{left}.ty(ir) {operator} {right}.ty(ir)"))
                };
                both.map(|(left, right)| compared(&left.0, operator, &right.0, &left.1))
                    .or_else(types)
            }
            (_, Some((object, "use_empty", []))) => {
                value(object).map(|name| format!("{name}.is_unused(ir)"))
            }
            (_, Some((object, "hasOneUse", []))) => {
                value(object).map(|name| format!("{name}.has_one_use(ir)"))
            }
            _ => None,
        };
        self.variables.guards.push(guard.ok_or_else(unknown)?);
        Ok(())
    }

    fn replacement(&mut self, dag: &'a Dag, types: Option<&[Option<String>]>) -> Outcome {
        let (ident, signature) = self.op(dag)?;
        let directive = |it: &'a Argument, name: &str| {
            it.value.as_dag().filter(|dag| self.operator(dag).is_ok_and(|op| op.name() == name))
        };
        let return_type = dag
            .arguments
            .iter()
            .find_map(|it| directive(it, "returnType"))
            .and_then(|dag| dag.arguments.first());
        let arguments: Vec<_> = dag
            .arguments
            .iter()
            .filter(|it| directive(it, "returnType").or(directive(it, "location")).is_none())
            .collect();
        let has_one_result = matches!(&signature.results[..], [only] if only.content == VALUE);
        if arguments.len() != signature.arguments.len()
            || signature.has_children
            || !has_one_result && types.is_none()
        {
            return Err(format!("building {ident}"));
        }
        let mut values = Vec::new();
        for (argument, member) in arguments.into_iter().zip(&signature.arguments) {
            let value = match (
                &argument.value,
                self.importer.records.resolve(&argument.value),
                &member.content,
            ) {
                (Value::Dag(inner), _, content) => Some(self.replacement(inner, None)?)
                    .filter(|_| *content == VALUE)
                    .ok_or_else(|| format!("an op in ${}", member.name))?,
                (_, Some(leaf), Content::Attr(attr)) if argument.name.is_none() => {
                    self.constant(leaf, attr)?
                }
                (_, _, content) => self.variables.get(argument.name.as_deref(), content)?,
            };
            values.push((member.name.as_str(), value));
        }
        for (index, member) in
            signature.results.iter().enumerate().filter(|(_, member)| !member.is_inferred)
        {
            let given = || {
                Ok::<_, String>(format!(
                    "{}.ty(ir)",
                    self.variables.get(return_type.and_then(|it| it.name.as_deref()), &VALUE)?
                ))
            };
            let ty = types.and_then(|types| types[index].clone()).map_or_else(given, Ok);
            values.push((
                member.name.as_str(),
                ty.map_err(|_| format!("the result type of {ident}"))?,
            ));
        }
        Ok(fields(&ident, values))
    }
}
