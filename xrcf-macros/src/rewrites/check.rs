//! The mistakes that the compiler would miss, or report in terms of the emitted code.

use syn::{Expr, Ident};

use super::syntax::{Header, Node, Pattern, Results, Rule, Rules, mentions, spelling};
use crate::errors::Errors;

/// Reports and removes the rules with mistakes. Returns those that others may refer to by name.
pub(super) fn remove_mistakes(rules: &mut Rules, errors: &mut Errors) -> Vec<Header> {
    let mut refused = Vec::new();
    let mut names = Vec::new();
    for rule in std::mem::take(&mut rules.rules) {
        let name = &rule.header.name;
        if names.contains(name) {
            errors.at(name.span(), format!("there is already a rule named `{name}`"));
            continue;
        }
        names.push(name.clone());
        let mut own = Errors::default();
        pattern(&rule, &mut own);
        replacement(&rule, &mut own);
        if own.is_empty() {
            rules.rules.push(rule);
        } else if !rule.is_fold {
            refused.push(rule.header);
        }
        errors.append(own);
    }
    refused
}

fn distinct_fields<T>(fields: &[(Ident, T)], errors: &mut Errors) {
    for (index, (name, _)) in fields.iter().enumerate() {
        if fields[..index].iter().any(|(earlier, _)| earlier == name) {
            errors.at(name.span(), format!("the field `{name}` is given twice"));
        }
    }
}

fn pattern(rule: &Rule, errors: &mut Errors) {
    if let Some(result) = &rule.root.result {
        errors.at(result.span(), "a rule replaces all results of its op, so it cannot pick one");
    }
    for kind in rule.root.kinds.iter().filter(|kind| kind.is_ident("Self")) {
        errors.on(kind, "`Self` stands for the outermost op, which needs its real name");
    }
    distinct_fields(&rule.root.fields, errors);
    for (_, field) in &rule.root.fields {
        let is_whole_field = |pattern| std::ptr::eq(pattern, field.without_names());
        field.walk(&mut |pattern| match pattern {
            Pattern::OriginalType(keyword, _) if rule.is_fold => {
                errors.at(keyword.span(), "a `fold` rule is no part of a conversion; write `type`");
            }
            Pattern::OriginalType(keyword, _) if !is_whole_field(pattern) => {
                let message =
                    "only a single operand or result of the outermost op has an `original type`";
                errors.at(keyword.span(), message);
            }
            Pattern::Op(op) => distinct_fields(&op.fields, errors),
            Pattern::Bind(name, _) if name == "ir" => {
                errors.at(name.span(), "in a rule, `ir` is the IR; choose another name");
            }
            _ => {}
        });
    }
}

fn replacement(rule: &Rule, errors: &mut Errors) {
    let mut built = Vec::new();
    for binding in &rule.lets {
        binding.value.walk(&mut |inner| node(rule, inner, &built, errors));
        let Some(first) = binding.names.first() else { continue };
        match binding.value {
            Node::Op { result: None, .. } => {}
            _ if binding.names.len() == 1 => {}
            _ => errors.at(first.span(), "only the results of an op can be named together"),
        }
        if rule.is_fold && !matches!(binding.value, Node::Rust(_)) {
            errors.at(first.span(), "in a `fold` rule, `let` takes a Rust expression");
        }
        let renames = binding.value.as_name().is_some_and(|name| built.contains(&name));
        if renames || !matches!(binding.value, Node::Rust(_)) {
            built.extend(&binding.names);
        }
    }
    for result in rule.results.nodes() {
        result.walk(&mut |inner| node(rule, inner, &built, errors));
        if matches!(result, Node::List(_)) {
            errors.at(rule.header.name.span(), "write several results in parentheses: `(a, b)`");
        }
    }
    if let Results::Each(span, entries) = &rule.results
        && rule.is_fold
        && entries.iter().any(Option::is_none)
    {
        errors.at(*span, "a `fold` rule gives every result; remove `fold` to leave one out");
    }
}

fn node(rule: &Rule, node: &Node, built: &[&Ident], errors: &mut Errors) {
    let mut runs_first = |expr: &Expr| {
        for name in mentions(expr).iter().filter(|name| built.contains(name)) {
            let message = format!(
                "`{name}` does not exist yet: Rust expressions run before the rule builds anything"
            );
            errors.at(name.span(), message);
        }
    };
    match node {
        Node::Op { kind, .. } if rule.is_fold => {
            let kind_name = spelling(kind);
            errors.on(kind, format!("a `fold` rule cannot build a `{kind_name}`; remove `fold`"));
        }
        Node::Op { fields, .. } => distinct_fields(fields, errors),
        Node::Constant { value, ty } => ty.iter().chain([value]).for_each(|expr| runs_first(expr)),
        Node::Rust(expr) if node.as_name().is_none() => runs_first(expr),
        Node::Rust(_) | Node::List(_) => {}
    }
}
