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
pub(super) struct PendingOp<'a> {
    pub record: Record<'a>,
    pub traits: Vec<Record<'a>>,
    pub values: Vec<Value<'a>>,
    pub attrs: Vec<Attribute<'a>>,
    pub regions: Vec<Child<'a>>,
    pub successors: Vec<Child<'a>>,
    /// Each variable's name and bounds.
    pub variables: Vec<(String, Vec<String>)>,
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

impl PendingOp<'_> {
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

/// The constraint of a field, which may stand in an `Arg` or a `Res`.
pub(super) fn constraint_of(variable: Record<'_>) -> Record<'_> {
    variable.record("constraint").unwrap_or(variable)
}

fn doc_of(variable: Record<'_>) -> String {
    if variable.is_a("OpVariable") { doc(variable) } else { String::new() }
}

fn is_variadic_child(constraint: Record<'_>) -> bool {
    constraint.is_a("VariadicRegion") || constraint.is_a("VariadicSuccessor")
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
                early.any(is_variadic_child)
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
        let mut op = self.read_fields(record);
        let (format, class) =
            (formats::tidy(record.text("assemblyFormat")), names::unprefixed(record.name()));
        self.apply_traits(&mut op);
        let has_unknown_branches = self.link_successors(&mut op, &format);
        let syntax = self.read_format(&op, &format);
        self.assign_types(&mut op, syntax.as_ref());
        let (format, directives) =
            syntax.and_then(|syntax| self.write_format(&mut op, &syntax)).unzip();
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
        self.signatures.insert(record.id(), signature(&op));
        let fields = fields(&mut op);
        let variable = |(name, bounds): &(String, Vec<String>)| match bounds.is_empty() {
            true => name.clone(),
            false => format!("{name}: {}", bounds.join(" + ")),
        };
        let (variables, directives) =
            (op.variables.iter().map(variable).collect(), directives.unwrap_or_default());
        Op {
            ident: self.idents[&record.id()].clone(),
            name: record.text("opName").to_owned(),
            doc: doc(record),
            structure: Structure { format, directives, options: op.options, variables, fields },
            class: None,
            impls: op.impls,
            has_unknown_branches,
            gaps: self.take_gaps(),
        }
    }

    fn read_fields(&mut self, record: Record<'a>) -> PendingOp<'a> {
        let lists =
            ["arguments", "results", "regions", "successors"].map(|list| record.arguments(list));
        let keys = lists.into_iter().flatten().filter_map(|it| it.name.as_deref());
        let setters: Vec<String> =
            keys.map(|key| format!("set_{}", names::snake_case(key))).collect();
        let mut scope =
            Scope::without(RESERVED.split(' ').chain(setters.iter().map(String::as_str)));
        // Each field's record, and its name in the `.td` file.
        let [arguments, results, regions, successors] = lists.map(|list| {
            list.iter().filter_map(move |it| {
                Some((record.records().resolve(&it.value)?, it.name.as_deref().unwrap_or_default()))
            })
        });
        let mut name_of =
            |key: &str, unnamed| scope.take_snake(if key.is_empty() { unnamed } else { key });

        // xrcf adds the attributes that hold sizes by itself.
        let segments = arguments.clone().map(|it| constraint_of(it.0).text("segmentAttrName"));
        let mut skipped: HashSet<&str> =
            segments.chain(["", "operandSegmentSizes", "resultSegmentSizes"]).collect();
        let (mut values, mut attrs, mut order) = (Vec::new(), Vec::new(), Vec::new());
        for (variable, key) in arguments {
            let constraint = constraint_of(variable);
            let is_attr = constraint.is_a("Attr") || constraint.is_a("Property");
            if is_attr && !skipped.insert(key) {
                continue;
            }
            let name = name_of(key, "operand");
            order.push(name.clone());
            if is_attr {
                let attr = match constraint.is_a("Attr") {
                    true => self.attribute(constraint),
                    false => self.property(constraint),
                };
                attrs.push(Attribute { key, name, attr, binds: None, doc: doc_of(variable) });
            } else {
                values.push(self.value(key, name, false, variable));
            }
        }
        for (variable, key) in results {
            values.push(self.value(key, name_of(key, "result"), true, variable));
        }
        let regions = regions
            .map(|(it, key)| self.region_or_successor(key, name_of(key, "region"), it))
            .collect();
        let successors = successors
            .map(|(it, key)| self.region_or_successor(key, name_of(key, "successor"), it))
            .collect();
        PendingOp {
            record,
            traits: traits_of(record),
            values,
            attrs,
            regions,
            successors,
            variables: Vec::new(),
            terminator: None,
            impls: Vec::new(),
            options: Vec::new(),
            order,
        }
    }

    fn region_or_successor(
        &mut self,
        key: &'a str,
        name: String,
        variable: Record<'a>,
    ) -> Child<'a> {
        let constraint = constraint_of(variable);
        let (is_variadic, blocks) = (is_variadic_child(constraint), self.block_count(constraint));
        Child { key, name, is_variadic, blocks, options: Vec::new() }
    }

    fn value(
        &mut self,
        key: &'a str,
        name: String,
        is_result: bool,
        variable: Record<'a>,
    ) -> Value<'a> {
        let outer = constraint_of(variable);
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
        Value {
            key,
            name,
            is_result,
            arity,
            check: self.check_of(constraint, Sort::Type),
            constraint,
            doc: doc_of(variable),
            options,
            // `assign_types` fills in the rest.
            rust: String::new(),
            rule: Rule::Constraint(Vec::new()),
            is_list: false,
            can_infer: false,
            is_inferred: false,
            is_stripped: false,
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

fn fields(op: &mut PendingOp<'_>) -> Vec<Field> {
    let count = |is_camel: bool| {
        op.attrs
            .iter()
            .filter(|it| {
                it.key == if is_camel { names::camel_case(&it.name) } else { it.name.clone() }
            })
            .count()
    };
    let is_camel = count(true) > count(false);
    op.options.extend(is_camel.then(|| "camel_case".to_owned()));
    let attrs = op.attrs.iter().map(|Attribute { key, name, attr, doc, .. }| {
        let is_implied = *key == if is_camel { names::camel_case(name) } else { name.clone() };
        let options = (!is_implied)
            .then(|| format!("name = {key:?}"))
            .into_iter()
            .chain(attr.default.clone())
            .collect();
        Field { name: name.clone(), ty: attr.ty(), doc: doc.clone(), role: "attr", options }
    });
    let mut fields: Vec<Field> = op.side(false).map(Value::field).chain(attrs).collect();
    fields.sort_by_key(|field| op.order.iter().position(|name| *name == field.name));
    fields.extend(op.side(true).map(Value::field));
    let region = if op.has_trait("NoRegionArguments") { "Region<()>" } else { "Region" };
    fields.extend(op.regions.iter().map(|it| it.field("region", region)));
    fields.extend(op.successors.iter().map(|it| it.field("successor", "Successor")));
    fields
}

fn signature(op: &PendingOp<'_>) -> Signature {
    let of_value = |it: &Value<'_>| Member {
        name: it.name.clone(),
        content: Content::Values(it.arity),
        is_inferred: it.is_inferred,
    };
    let attrs = op.attrs.iter().map(|it| Member {
        name: it.name.clone(),
        content: Content::Attr(it.attr.clone()),
        is_inferred: false,
    });
    let mut arguments: Vec<Member> = op.side(false).map(of_value).chain(attrs).collect();
    arguments.sort_by_key(|member| op.order.iter().position(|name| *name == member.name));
    Signature {
        arguments,
        results: op.side(true).map(of_value).collect(),
        has_children: !op.regions.is_empty() || !op.successors.is_empty(),
        is_commutative: op.impls.contains(&"Commutative"),
    }
}
