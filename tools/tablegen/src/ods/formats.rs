//! Carries the format of an op over, if xrcf's own checker takes it.

use xrcf_format::Span;
use xrcf_format::op::{self, Arity, AttrKind, Shape, Side, Token};
use xrcf_format::syntax::{self, Custom, Directive, Element, ElementKind};

use super::Importer;
use super::ops::{PendingOp, Value};
use crate::model::{Enum, Gap, GapKind};
use crate::names;

/// The format of an op, as the `.td` file has it.
pub(super) struct Syntax {
    text: String,
    elements: Vec<Element>,
    /// The fields whose types it writes; `operands` and `results` are `""` with their side.
    typed: Vec<(String, Option<bool>)>,
    /// Each `type($field)` that leaves out the prefix of a dialect's type.
    bare: Vec<(String, Span)>,
    /// The fields whose types a directive makes.
    built: Vec<String>,
}

/// A format on one line.
pub(super) fn tidy(format: &str) -> String {
    format.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `format` with other text in place of some spans, of which none overlap.
pub(super) fn edited(format: &str, mut edits: Vec<(Span, String)>) -> String {
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut text, mut done) = (String::new(), 0);
    for (span, new) in edits {
        text += &format[std::mem::replace(&mut done, span.end)..span.start];
        text += &new;
    }
    text + &format[done..]
}

fn variable(element: &Element) -> Option<&str> {
    if let ElementKind::Variable(name) = &element.kind { Some(name) } else { None }
}

/// The field in `directive($field)`.
fn argument(element: &Element, directive: Directive) -> Option<&str> {
    let ElementKind::Directive(found, arguments) = &element.kind else { return None };
    arguments.first().filter(|_| *found == directive).and_then(variable)
}

impl Syntax {
    pub fn writes_type(&self, value: &Value<'_>) -> bool {
        self.typed.iter().any(|(key, side)| {
            side.map_or(key == value.key, |is_result| is_result == value.is_result)
        })
    }

    pub fn strips(&self, value: &Value<'_>) -> bool {
        self.bare.iter().any(|(key, _)| key == value.key)
    }

    pub fn builds(&self, value: &Value<'_>) -> bool {
        self.built.iter().any(|key| key == value.key)
    }

    fn all(&self) -> Vec<&Element> {
        let mut all = Vec::new();
        self.elements.iter().for_each(|element| element.walk(&mut |it| all.push(it)));
        all
    }

    fn note(&mut self, element: &Element, is_plain: bool) {
        match &element.kind {
            ElementKind::Directive(Directive::Type | Directive::FunctionalType, arguments) => {
                self.bare.extend(
                    argument(element, Directive::Type)
                        .filter(|_| is_plain)
                        .map(|key| (key.to_owned(), element.span)),
                );
                self.typed.extend(arguments.iter().map(|it| match &it.kind {
                    ElementKind::Directive(list, _) => {
                        (String::new(), Some(*list == Directive::Results))
                    }
                    _ => (variable(it).unwrap_or_default().to_owned(), None),
                }));
            }
            ElementKind::Directive(Directive::Qualified, arguments) => {
                self.note(&arguments[0], false)
            }
            ElementKind::Custom(custom) => {
                let token = custom.args.first().and_then(|it| argument(it, Directive::Type));
                self.built.extend(
                    token.filter(|_| custom.name == "AsyncDependencies").map(str::to_owned),
                );
                custom.args.iter().for_each(|it| self.note(it, false));
            }
            ElementKind::Optional(group) => {
                group.then.iter().chain(&group.otherwise).for_each(|it| self.note(it, is_plain))
            }
            ElementKind::OiList(clauses) => {
                clauses.iter().flat_map(|it| &it.elements).for_each(|it| self.note(it, is_plain))
            }
            _ => {}
        }
    }

    fn refused(&self, why: &str) -> Gap {
        GapKind::Syntax.of("a format that xrcf refuses", format!("{} ({why})", self.text))
    }
}

/// The stock directive that does what `custom` does in C++, if its arguments suit that.
fn stock_directive(op: &PendingOp<'_>, custom: &Custom) -> Option<String> {
    let value = |key: Option<&str>, arity| {
        op.values.iter().find(|it| Some(it.key) == key && it.arity == arity)
    };
    let type_of = |element: &Element, arity| value(argument(element, Directive::Type), arity);
    let operands =
        |element: &Element| value(variable(element), Arity::Variadic).filter(|it| !it.is_result);
    let attr = |element: &Element, kind: &str| {
        op.attrs.iter().find(|it| Some(it.key) == variable(element) && it.attr.kind.rust == kind)
    };
    let name = &custom.name;
    match (name.as_str(), &custom.args[..]) {
        ("ImplicitSSAName", [text]) => attr(text, "String").map(|_| name.clone()),
        ("DynamicIndexList", [values, numbers]) => operands(values)
            .and(attr(numbers, "DenseArray<i64>"))
            .filter(|it| !it.attr.is_optional)
            .map(|_| name.clone()),
        ("SameOperandsAndResultType", all @ [_, _, ..]) if all.len() <= 7 => all
            .iter()
            .all(|it| type_of(it, Arity::One).is_some())
            .then(|| format!("{name}<{}>", all.len() - 1)),
        ("VariadicSameOperandsAndResultType", [inputs, types, result]) => {
            let inputs =
                value(argument(inputs, Directive::Ref), Arity::Variadic).filter(|it| !it.is_result);
            inputs
                .and(type_of(types, Arity::Variadic))
                .and(type_of(result, Arity::One))
                .map(|_| name.clone())
        }
        ("AsyncDependencies", [token, dependencies]) => {
            let token = operands(dependencies).and(type_of(token, Arity::Optional))?;
            (token.can_infer && token.rule.variables().is_empty())
                .then(|| format!("{name}<{}>", token.rust))
        }
        _ => None,
    }
}

fn shape(op: &PendingOp<'_>) -> Shape {
    let field = |name: &String, arity| op::Field { name: name.clone(), arity };
    let list = |is_variadic| if is_variadic { Arity::Variadic } else { Arity::One };
    let side = |is_result| {
        op.side(is_result)
            .map(|it| op::Value {
                field: field(&it.name, it.arity),
                rule: it.rule.clone(),
                is_list: it.is_list,
                attrs: Vec::new(),
            })
            .collect()
    };
    let attrs = op.attrs.iter().map(|it| {
        let kind = match () {
            () if it.attr.is_flag() => AttrKind::Flag,
            () if it.attr.default.is_some() => AttrKind::Default,
            () if it.attr.is_optional => AttrKind::Optional,
            () => AttrKind::Required,
        };
        op::Attr { name: it.name.clone(), text_name: it.key.to_owned(), kind, binds: it.binds }
    });
    let regions = op.regions.iter().map(|it| op::Region {
        field: field(&it.name, list(it.is_variadic)),
        arguments: op.has_trait("NoRegionArguments").then(Vec::new),
        attrs: Vec::new(),
        loses_emptiness: op.terminator.is_some() && it.blocks.0 == 0,
    });
    Shape {
        name: names::unprefixed(op.record.name()).to_owned(),
        operands: side(false),
        results: side(true),
        attrs: attrs.collect(),
        regions: regions.collect(),
        successors: op.successors.iter().map(|it| field(&it.name, list(it.is_variadic))).collect(),
        variables: op
            .variables
            .iter()
            .map(|(name, _)| op::Variable { name: name.clone(), has_default: false })
            .collect(),
        equal_variadics: op.options.iter().any(|option| option == "equal_variadics"),
        is_terminator: op.impls.contains(&"Terminator")
            || op.impls.contains(&"ReturnLike")
            || !op.successors.is_empty(),
        ..Shape::default()
    }
}

/// Whether the build is sure to find the format unambiguous.
fn is_clear(op: &PendingOp<'_>, format: &str, shape: &Shape, enums: &[Enum]) -> bool {
    let is_empty = |token: &Token| match *token {
        Token::StrippedFirst(side, field) | Token::StrippedContinues(side, field) => {
            // The builtin types have no prefix to leave out.
            let value = op.side(side == Side::Results).nth(field);
            value.is_some_and(|value| !value.is_stripped && !value.rust.contains("xrcf_"))
        }
        Token::AttrContinues(slot) => {
            let kind = &op.attrs[slot].attr.kind.rust;
            // Only flags without brackets go on after a keyword.
            let is_closed = |it: &Enum| {
                it.flags.is_none() || it.attr.as_ref().is_none_or(|attr| attr.1.is_none())
            };
            kind.starts_with(|c: char| c.is_ascii_lowercase() && c != 'x')
                || kind.starts_with("xrcf_") && kind.ends_with("Flags")
                || enums.iter().any(|it| it.ident == *kind && is_closed(it))
                || ["Index", "String", "SymbolName", "Vec<", "DenseArray<"]
                    .iter()
                    .any(|it| kind == it || it.ends_with('<') && kind.starts_with(it))
        }
        _ => false,
    };
    // No type starts with such a word.
    let is_word = |token: &Token| {
        let starts = ["i", "si", "ui", "f", "bf", "tf"];
        let is_number = |word: &str| {
            starts
                .iter()
                .filter_map(|it| word.strip_prefix(it))
                .any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let named = ["index", "none", "vector", "tensor", "memref", "complex", "tuple"];
        matches!(token, Token::Literal(word) if syntax::is_keyword(word) && !is_number(word) && !named.contains(&word.as_str()))
    };
    let are_apart = |left: &Token, right: &Token| {
        is_empty(left)
            || is_empty(right)
            || *left == Token::Type && is_word(right)
            || *right == Token::Type && is_word(left)
    };
    let holds = |it: &op::Obligation| it.others.iter().all(|other| are_apart(&it.token, other));
    op::compile(format, shape).is_ok_and(|program| program.obligations.iter().all(holds))
}

impl<'a> Importer<'a> {
    /// The op's format, unless it has none or one that is no format to xrcf.
    pub(super) fn read_format(&mut self, op: &PendingOp<'a>, text: &str) -> Option<Syntax> {
        if text.is_empty() && op.record.flag("hasCustomAssemblyFormat") {
            let class = names::unprefixed(op.record.name());
            self.gaps.push(
                GapKind::Syntax.of("parse, print", format!("{class}::parse and {class}::print")),
            );
        }
        if text.is_empty() {
            return None;
        }
        let (elements, typed, bare, built) = Default::default();
        let mut read = Syntax { text: text.to_owned(), elements, typed, bare, built };
        let elements = syntax::parse(text)
            .map_err(|error| self.gaps.push(read.refused(&error.message)))
            .ok()?;
        elements.iter().for_each(|element| read.note(element, true));
        Some(Syntax { elements, ..read })
    }

    /// The format in Rust's names, and the directives that it names.
    pub(super) fn write_format(
        &mut self,
        op: &mut PendingOp<'a>,
        syntax: &Syntax,
    ) -> Option<(String, Vec<String>)> {
        let (mut edits, mut directives, known_gaps) = (Vec::new(), Vec::new(), self.gaps.len());
        let values = op
            .values
            .iter()
            .map(|it| (it.key, &it.name))
            .chain(op.attrs.iter().map(|it| (it.key, &it.name)));
        let names: Vec<_> = values
            .chain(op.regions.iter().chain(&op.successors).map(|it| (it.key, &it.name)))
            .collect();
        for element in syntax.all() {
            let renamed = names.iter().find(|it| Some(it.0) == variable(element));
            edits.extend(renamed.map(|it| (element.span, format!("${}", it.1))));
        }
        // A mark has the format as the op can take it over.
        let marked = edited(&syntax.text, edits.clone());
        for element in syntax.all() {
            let ElementKind::Custom(custom) = &element.kind else { continue };
            match stock_directive(op, custom) {
                Some(rust) => {
                    edits.push((custom.name_span, rust.clone()));
                    directives.push(rust);
                }
                None => self
                    .gaps
                    .push(GapKind::Directive.of(format!("custom<{}>", custom.name), &marked)),
            }
        }
        for property in op.attrs.iter().filter(|it| it.attr.is_property) {
            let is_named = syntax.all().into_iter().any(|it| variable(it) == Some(property.key));
            match &property.attr.cpp_syntax {
                Some(class) if is_named => self.gaps.push(GapKind::Directive.of(class, &marked)),
                _ if is_named || syntax.text.contains("prop-dict") => {}
                _ => self.gaps.push(syntax.refused("it has no `prop-dict` for a property")),
            }
        }
        let unknown = op
            .values
            .iter()
            .filter(|it| !syntax.writes_type(it) && !it.can_infer)
            .map(|it| format!("${}", it.name));
        let unknown = unknown.collect::<Vec<_>>().join(", ");
        if !unknown.is_empty() {
            let subject = if op.has_trait("InferTypeOpInterface") {
                "inferReturnTypes"
            } else {
                "a type that C++ builds"
            };
            self.gaps
                .push(GapKind::Inference.of(subject, format!("the type of {unknown} in {marked}")));
        }
        if self.gaps.len() > known_gaps {
            return None;
        }
        for (key, span) in &syntax.bare {
            let value = op.values.iter().find(|it| it.key == key && it.arity == Arity::One);
            match value.map(|it| {
                (it.is_stripped, self.kind_of_type(it), self.lookup(it.constraint.text("cppType")))
            }) {
                Some((true, None, _)) => {
                    edits.push((Span::new(span.start, span.start), "qualified(".to_owned()));
                    edits.push((Span::new(span.end, span.end), ")".to_owned()));
                }
                Some((_, None, Some(def))) if !def.arguments("parameters").is_empty() => {
                    self.gaps
                        .push(GapKind::Foreign.named(crate::cpp::unrooted(def.text("cppType"))));
                }
                _ => {}
            }
        }
        let (format, shape) = (edited(&syntax.text, edits), shape(op));
        if let Err(errors) = op::compile(&format, &Shape { is_greedy: true, ..shape.clone() }) {
            self.gaps.push(syntax.refused(&errors[0].message));
            return None;
        }
        op.options.extend(
            (!is_clear(op, &format, &shape, &self.dialect.enums)).then(|| "greedy".to_owned()),
        );
        Some((format, directives))
    }
}
