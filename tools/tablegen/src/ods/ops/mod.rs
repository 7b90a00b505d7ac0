//! Ops, and their fields.

mod relations;
mod traits;
mod variables;

use foldhash::HashSet;
use xrcf_format::op::{Arity, Rule};

use super::attributes::Attr;
use super::checks::Check;
use super::{Importer, Sort, doc, formats, methods_gap, trait_name, traits_of};
use crate::model::{Field, GapKind, Op, Structure};
use crate::names::{self, Scope};
use crate::td::{Argument, Record};

/// The methods that every op has, and the names that the macro would take for types.
const RESERVED: &str = "op info build insert try_insert at attr clone create bool f32 f64 i8 i16 i32 i64 u8 u16 u32 u64";
/// The macro takes 128 fields, and adds some for sizes.
const MAX_FIELDS: usize = 120;

/// An operand or a result.
#[derive(Clone)]
pub(super) struct Value<'a> {
    /// Its names in the `.td` file and in Rust.
    pub key: &'a str,
    pub name: String,
    pub is_result: bool,
    pub arity: Arity,
    pub check: Check,
    /// Its constraint, without `Variadic` or `Optional`.
    pub constraint: Record<'a>,
    /// The constraint of its field, and how that relates to the op's variables.
    pub rust: String,
    pub rule: Rule,
    pub is_list: bool,
    /// Whether its constraint infers a type.
    pub can_infer: bool,
    /// Whether the builder knows its type from the operands.
    pub is_inferred: bool,
    /// Whether xrcf writes its type without the dialect's prefix.
    pub is_stripped: bool,
    doc: String,
    options: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Attribute<'a> {
    pub key: &'a str,
    pub name: String,
    pub attr: Attr,
    /// The variable that its type is.
    pub binds: Option<usize>,
    doc: String,
}

/// A region or a successor.
pub(super) struct Child<'a> {
    pub key: &'a str,
    pub name: String,
    pub is_variadic: bool,
    pub blocks: (usize, Option<usize>),
    options: Vec<String>,
}

/// An op while it is imported.
pub(super) struct Draft<'a> {
    pub record: Record<'a>,
    pub traits: Vec<Record<'a>>,
    pub values: Vec<Value<'a>>,
    pub attrs: Vec<Attribute<'a>>,
    pub regions: Vec<Child<'a>>,
    pub successors: Vec<Child<'a>>,
    /// Each variable's name and bounds.
    pub variables: Vec<(String, Vec<String>)>,
    /// The names of the attributes that hold the sizes of lists of lists.
    pub segments: Vec<&'a str>,
    pub terminator: Option<String>,
    pub impls: Vec<&'static str>,
    pub options: Vec<String>,
    /// The operands and attributes, in the order of `arguments`.
    order: Vec<String>,
}

/// What a rewrite pattern needs to know of an op.
pub(super) struct Signature {
    pub arguments: Vec<Member>,
    pub results: Vec<Member>,
    pub has_children: bool,
    pub is_commutative: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum Content {
    Values(Arity),
    Attr(Attr),
}

pub(super) struct Member {
    pub name: String,
    pub content: Content,
    pub is_inferred: bool,
}

impl Draft<'_> {
    pub fn has_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|each| trait_name(*each).0 == name)
    }

    pub fn side(&self, is_result: bool) -> impl Iterator<Item = &Value<'_>> + Clone {
        self.values.iter().filter(move |value| value.is_result == is_result)
    }
}

impl Value<'_> {
    fn field(&self) -> Field {
        let kind = if self.is_result { "OpResult" } else { "Operand" };
        let one =
            if self.rust == "AnyType" { kind.to_owned() } else { format!("{kind}<{}>", self.rust) };
        let ty = match self.arity {
            _ if self.is_list => format!("{kind}s<{}>", self.rust),
            Arity::One => one,
            Arity::Optional => format!("Option<{one}>"),
            Arity::Variadic => format!("Vec<{one}>"),
            Arity::Nested => format!("Vec<Vec<{one}>>"),
        };
        let role = if self.is_result { "result" } else { "operand" };
        Field {
            name: self.name.clone(),
            ty,
            doc: self.doc.clone(),
            role,
            options: self.options.clone(),
        }
    }
}

impl Child<'_> {
    fn field(&self, role: &'static str, ty: &str) -> Field {
        let ty = if self.is_variadic { format!("Vec<{ty}>") } else { ty.to_owned() };
        Field {
            name: self.name.clone(),
            ty,
            doc: String::new(),
            role,
            options: self.options.clone(),
        }
    }
}

impl<'a> Importer<'a> {
    /// The dialect's ops that can be imported. Others may name them from here on.
    pub(super) fn name_ops(&mut self) -> Vec<Record<'a>> {
        let (mut ops, mut taken) = (Vec::new(), HashSet::default());
        for op in self
            .records
            .of_class("Op")
            .filter(|op| op.record("opDialect") == Some(self.record))
            .collect::<Vec<_>>()
        {
            let (name, lists) = (
                op.text("opName"),
                ["arguments", "results", "regions", "successors"].map(|it| op.arguments(it)),
            );
            let is_early_list = |list: &&[Argument]| {
                let mut early =
                    list.iter().rev().skip(1).filter_map(|it| self.records.resolve(&it.value));
                early.any(|it| it.is_a("VariadicRegion") || it.is_a("VariadicSuccessor"))
            };
            let problem = match () {
                () if !self.is_valid_name(name) => "its name is not one word",
                () if !taken.insert(name) => "another op has its name",
                () if lists.iter().map(|list| list.len()).sum::<usize>() > MAX_FIELDS => {
                    "it has too many fields"
                }
                () if lists.iter().any(is_early_list) => {
                    "a list of its regions or successors is not the last"
                }
                () => {
                    let class = if op.is_anonymous() {
                        format!("{name} op")
                    } else {
                        names::unprefixed(op.name()).to_owned()
                    };
                    let ident = self.new_ident(&class);
                    self.idents.insert(op.id(), ident);
                    ops.push(op);
                    continue;
                }
            };
            self.leave_out("ops", name, problem);
        }
        ops
    }

    pub(super) fn import_op(&mut self, record: Record<'a>) -> Op {
        let mut draft = self.draft(record);
        let (format, class) =
            (formats::tidy(record.text("assemblyFormat")), names::unprefixed(record.name()));
        self.apply_traits(&mut draft);
        let has_unknown_branches = self.link_successors(&mut draft, &format);
        let syntax = self.read_format(&draft, &format);
        self.assign_types(&mut draft, syntax.as_ref());
        let (format, directives) =
            syntax.and_then(|syntax| self.write_format(&mut draft, &syntax)).unzip();
        for (flag, kind, method) in [
            ("hasVerifier", GapKind::Verifier, "verify"),
            ("hasRegionVerifier", GapKind::Verifier, "verifyRegions"),
            ("hasFolder", GapKind::Folder, "fold"),
            ("hasCanonicalizer", GapKind::Folder, "getCanonicalizationPatterns"),
            ("hasCanonicalizeMethod", GapKind::Folder, "canonicalize"),
        ] {
            self.gaps
                .extend(record.flag(flag).then(|| kind.of(method, format!("{class}::{method}"))));
        }
        self.gaps.extend(methods_gap(record));
        self.signatures.insert(record.id(), signature(&draft));
        let fields = fields(&mut draft);
        let variable = |(name, bounds): &(String, Vec<String>)| match bounds.is_empty() {
            true => name.clone(),
            false => format!("{name}: {}", bounds.join(" + ")),
        };
        let (variables, directives) =
            (draft.variables.iter().map(variable).collect(), directives.unwrap_or_default());
        Op {
            ident: self.idents[&record.id()].clone(),
            name: record.text("opName").to_owned(),
            doc: doc(record),
            structure: Structure { format, directives, options: draft.options, variables, fields },
            class: None,
            impls: draft.impls,
            has_unknown_branches,
            gaps: self.take_gaps(),
        }
    }

    fn draft(&mut self, record: Record<'a>) -> Draft<'a> {
        let (
            values,
            attrs,
            regions,
            successors,
            variables,
            segments,
            terminator,
            impls,
            options,
            order,
        ) = Default::default();
        let traits = traits_of(record);
        let mut draft = Draft {
            record,
            traits,
            values,
            attrs,
            regions,
            successors,
            variables,
            segments,
            terminator,
            impls,
            options,
            order,
        };
        let lists =
            ["arguments", "results", "regions", "successors"].map(|list| record.arguments(list));
        let setters = lists
            .concat()
            .into_iter()
            .filter_map(|it| Some(format!("set_{}", names::snake_case(&it.name?))))
            .collect::<Vec<_>>();
        let mut scope =
            Scope::without(RESERVED.split(' ').chain(setters.iter().map(String::as_str)));
        let resolve = |argument: &'a Argument| {
            Some((
                record.records().resolve(&argument.value)?,
                argument.name.as_deref().unwrap_or_default(),
            ))
        };
        let constraint_of =
            |variable: Record<'a>| variable.record("constraint").unwrap_or(variable);
        draft.segments = lists[0]
            .iter()
            .filter_map(resolve)
            .map(|it| constraint_of(it.0).text("segmentAttrName"))
            .filter(|it| !it.is_empty())
            .collect();

        for (list, unnamed) in lists.into_iter().zip(["operand", "result", "region", "successor"]) {
            for (variable, key) in list.iter().filter_map(resolve) {
                let constraint = constraint_of(variable);
                let is_attr = unnamed == "operand"
                    && (constraint.is_a("Attr") || constraint.is_a("Property"));
                let is_taken = draft.attrs.iter().any(|it| it.key == key)
                    || ["operandSegmentSizes", "resultSegmentSizes"].contains(&key);
                if is_attr && (draft.segments.contains(&key) || is_taken || key.is_empty()) {
                    continue;
                }
                let name = scope.take_snake(if key.is_empty() { unnamed } else { key });
                draft.order.extend((unnamed == "operand").then(|| name.clone()));
                let doc = if variable.is_a("OpVariable") { doc(variable) } else { String::new() };
                match unnamed {
                    _ if is_attr => {
                        let attr = if constraint.is_a("Attr") {
                            self.attribute(constraint)
                        } else {
                            self.property(constraint)
                        };
                        draft.attrs.push(Attribute { key, name, attr, binds: None, doc });
                    }
                    "operand" | "result" => draft.values.push(Value {
                        doc,
                        ..self.value(key, name, unnamed == "result", variable)
                    }),
                    _ => {
                        let is_variadic = constraint.is_a("VariadicRegion")
                            || constraint.is_a("VariadicSuccessor");
                        let child = Child {
                            key,
                            name,
                            is_variadic,
                            blocks: self.block_count(constraint),
                            options: Vec::new(),
                        };
                        if unnamed == "region" {
                            &mut draft.regions
                        } else {
                            &mut draft.successors
                        }
                        .push(child);
                    }
                }
            }
        }
        draft
    }

    fn value(
        &mut self,
        key: &'a str,
        name: String,
        is_result: bool,
        variable: Record<'a>,
    ) -> Value<'a> {
        let outer = variable.record("constraint").unwrap_or(variable);
        let arity = match () {
            () if outer.is_a("VariadicOfVariadic") && !is_result => Arity::Nested,
            () if outer.is_a("Variadic") => Arity::Variadic,
            () if outer.is_a("Optional") => Arity::Optional,
            () => Arity::One,
        };
        let constraint = outer.record("baseType").filter(|_| arity != Arity::One).unwrap_or(outer);
        let segments = outer.text("segmentAttrName");
        let is_named = arity == Arity::Nested
            && !segments.is_empty()
            && segments != format!("{name}_segments");
        let options = Vec::from_iter(is_named.then(|| format!("segments = {segments:?}")));
        let (check, rule) = (self.check_of(constraint, Sort::Type), Rule::Constraint(Vec::new()));
        let (rust, doc, is_list, can_infer, is_inferred, is_stripped) = Default::default();
        Value {
            key,
            name,
            is_result,
            arity,
            check,
            constraint,
            rust,
            rule,
            is_list,
            can_infer,
            is_inferred,
            is_stripped,
            doc,
            options,
        }
    }

    /// How many blocks the constraint of a region allows.
    fn block_count(&mut self, constraint: Record<'a>) -> (usize, Option<usize>) {
        let Some(condition) = constraint.record("predicate").map(|it| self.cpp_of(it)) else {
            return (0, None);
        };
        let call = condition.as_call().and_then(|(name, _, arguments)| {
            Some((crate::cpp::last_name(name), usize::try_from(arguments.get(1)?.as_int()?).ok()?))
        });
        match call {
            Some(("hasNItems", count)) => (count, Some(count)),
            Some(("hasNItemsOrMore", count)) => (count, None),
            Some(("hasNItemsOrLess", count)) => (0, Some(count)),
            _ => {
                let gap = GapKind::Verifier.named(self.show(&condition));
                self.gaps.extend((!condition.is_name("true")).then_some(gap));
                (0, None)
            }
        }
    }
}

fn fields(draft: &mut Draft<'_>) -> Vec<Field> {
    let count = |is_camel: bool| {
        draft
            .attrs
            .iter()
            .filter(|it| {
                it.key == if is_camel { names::camel_case(&it.name) } else { it.name.clone() }
            })
            .count()
    };
    let is_camel = count(true) > count(false);
    draft.options.extend(is_camel.then(|| "camel_case".to_owned()));
    let attrs = draft.attrs.iter().map(|Attribute { key, name, attr, doc, .. }| {
        let is_implied = *key == if is_camel { names::camel_case(name) } else { name.clone() };
        let options = (!is_implied)
            .then(|| format!("name = {key:?}"))
            .into_iter()
            .chain(attr.default.clone())
            .collect();
        Field { name: name.clone(), ty: attr.ty(), doc: doc.clone(), role: "attr", options }
    });
    let mut fields: Vec<Field> = draft.side(false).map(Value::field).chain(attrs).collect();
    fields.sort_by_key(|field| draft.order.iter().position(|name| *name == field.name));
    fields.extend(draft.side(true).map(Value::field));
    let region = if draft.has_trait("NoRegionArguments") { "Region<()>" } else { "Region" };
    fields.extend(draft.regions.iter().map(|it| it.field("region", region)));
    fields.extend(draft.successors.iter().map(|it| it.field("successor", "Successor")));
    fields
}

fn signature(draft: &Draft<'_>) -> Signature {
    let of_value = |it: &Value<'_>| Member {
        name: it.name.clone(),
        content: Content::Values(it.arity),
        is_inferred: it.is_inferred,
    };
    let attrs = draft.attrs.iter().map(|it| Member {
        name: it.name.clone(),
        content: Content::Attr(it.attr.clone()),
        is_inferred: false,
    });
    let mut arguments: Vec<Member> = draft.side(false).map(of_value).chain(attrs).collect();
    arguments.sort_by_key(|member| draft.order.iter().position(|name| *name == member.name));
    Signature {
        arguments,
        results: draft.side(true).map(of_value).collect(),
        has_children: !draft.regions.is_empty() || !draft.successors.is_empty(),
        is_commutative: draft.impls.contains(&"Commutative"),
    }
}
