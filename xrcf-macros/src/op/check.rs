//! The rules that an op's definition has to follow, one function each.

use xrcf_format::did_you_mean;
use xrcf_format::op::{Arity, AttrKind, Rule};
use xrcf_format::syntax::is_keyword;

use super::model::{Field, Op, RESULT_SIZES};
use crate::errors::Errors;

/// The methods that every op and every builder has.
const RESERVED: &[&str] = &["op", "info", "build", "insert", "try_insert", "at", "attr", "clone"];

/// The core keeps variables in an array, and numbers fields and slots with a `u8`.
const MAX_VARIABLES: usize = 8;
const MAX_FIELDS: usize = 128;

pub(super) fn check(op: &mut Op, errors: &mut Errors) {
    // A field that could not be read would make the others look wrong.
    let is_whole = errors.is_empty();
    name_is_one_word(op, errors);
    field_names_are_free(op, errors);
    sizes_are_within_limits(op, errors);
    only_the_last_field_varies(op, errors);
    traits_agree(op, errors);
    inferred_results_can_be_told_apart(op, errors);
    if is_whole {
        variables_are_bound(op, errors);
        successors_name_their_operands(op, errors);
    }
    if let (Some(format), true) = (&op.options.format, errors.is_empty()) {
        match xrcf_format::op::compile(&format.value(), &op.shape()) {
            Ok(program) => op.program = Some(program),
            Err(found) => found.iter().for_each(|error| errors.in_format(format, error)),
        }
    }
    directives_are_types(op, errors);
}

fn name_is_one_word(op: &Op, errors: &mut Errors) {
    if let Some(name) = op.options.name.as_ref().filter(|name| !is_keyword(&name.value())) {
        errors
            .on(name, "an op's name is made of letters, digits, `_` and `.`, without its dialect");
    }
}

fn field_names_are_free(op: &mut Op, errors: &mut Errors) {
    let names: Vec<String> = op.fields().map(Field::name).collect();
    let mut seen = Vec::new();
    let mut keep = |field: &Field| {
        let name = field.name();
        let setter_of = name.strip_prefix("set_").filter(|rest| names.iter().any(|n| n == rest));
        let problem = if seen.contains(&name) {
            format!("two fields are named `{name}`; rename one")
        } else if let Some(other) = setter_of {
            format!("`{name}` is the setter of the field `{other}`; rename the field")
        } else if RESERVED.contains(&name.as_str()) {
            format!(
                "every op or builder has a method `{name}`; rename the field (an attribute keeps \
                 its name in the text with `#[attr(name = \"{name}\")]`)"
            )
        } else {
            seen.push(name);
            return true;
        };
        errors.on(&field.ident, problem);
        false
    };
    op.operands.retain(|value| keep(&value.field));
    op.results.retain(|value| keep(&value.field));
    op.attrs.retain(|attr| attr.presence == AttrKind::Sizes || keep(&attr.field));
    op.regions.retain(|region| keep(&region.field));
    op.successors.retain(|successor| keep(&successor.field));

    for twins in op.attrs.windows(2).filter(|pair| pair[0].text_name == pair[1].text_name) {
        let name = &twins[0].text_name;
        match twins[1].presence {
            AttrKind::Sizes => {
                errors.on(
                    &twins[0].field.ident,
                    format!("`{name}` is kept for you; remove the field"),
                );
            }
            _ => errors.on(
                &twins[1].field.ident,
                format!("two attributes are named `{name}` in the text; rename one"),
            ),
        }
    }
}

fn sizes_are_within_limits(op: &Op, errors: &mut Errors) {
    if let Some(extra) = op.variables.get(MAX_VARIABLES) {
        errors.on(&extra.ident, format!("an op has at most {MAX_VARIABLES} type variables"));
    }
    if op.fields().count().max(op.attrs.len()) > MAX_FIELDS {
        errors.on(&op.ident, format!("an op has at most {MAX_FIELDS} fields"));
    }
}

fn only_the_last_field_varies(op: &Op, errors: &mut Errors) {
    let regions = op.regions.iter().rev().skip(1).map(|region| (&region.field, "regions"));
    let successors = op.successors.iter().rev().skip(1).map(|s| (&s.field, "successors"));
    for (field, others) in regions.chain(successors).filter(|(field, _)| field.arity != Arity::One)
    {
        errors.on(&field.ident, format!("move this list after the op's other {others}"));
    }
}

fn traits_agree(op: &Op, errors: &mut Errors) {
    let lists = |name| op.options.lists(name);
    let has_effects = op.effects().next().is_some();
    for path in &op.options.impls {
        let Some(last) = path.segments.last() else { continue };
        let reason = match last.ident.to_string().as_str() {
            "Pure" | "NoEffects" if has_effects || lists("MemoryEffects") => "declares its effects",
            "Pure" | "NoEffects" if lists("RecursiveEffects") => "has the effects of its regions",
            "MemoryEffects" if has_effects => "gets that from its `effects(..)`",
            "NoTerminator" if op.regions.iter().any(|region| region.terminator.is_some()) => {
                "names a `terminator`"
            }
            _ => continue,
        };
        errors.on(path, format!("the op {reason}; take `{}` out of `impls(..)`", last.ident));
    }
}

fn inferred_results_can_be_told_apart(op: &Op, errors: &mut Errors) {
    if op.options.infer_results && op.slot(RESULT_SIZES).is_some() {
        let message = "one list of inferred types does not show where each result field of varying \
                       size ends; add `equal_variadics`, or drop `infer_results`";
        errors.on(&op.ident, message);
    }
}

fn variables_are_bound(op: &Op, errors: &mut Errors) {
    for (index, variable) in op.variables.iter().enumerate() {
        let ident = &variable.ident;
        let values = op.operands.iter().chain(&op.results);
        let binders: Vec<_> =
            values.filter(|v| matches!(v.rule, Rule::Variable(i) if i == index)).collect();
        if binders.is_empty() && !op.attrs.iter().any(|attr| attr.binds == Some(index)) {
            let message = format!(
                "no field has the type `{ident}`; write `Operand<{ident}>` or `OpResult<{ident}>`, or remove it"
            );
            errors.on(ident, message);
        }
        if let Some(single) = binders.iter().find(|value| value.is_list != variable.is_list) {
            let message = format!(
                "`{ident}` is a list of types; write `Operands<{ident}>` or `OpResults<{ident}>`"
            );
            errors.on(&single.field.ident, message);
        }
    }
}

fn successors_name_their_operands(op: &Op, errors: &mut Errors) {
    for successor in &op.successors {
        let Some(args) = &successor.args else { continue };
        let (arity, shape) = match successor.field.arity {
            Arity::One => (Arity::Variadic, "Vec<Operand>"),
            _ => (Arity::Nested, "Vec<Vec<Operand>>"),
        };
        match op.args_of(successor) {
            Some(field) if op.operands[field].field.arity == arity => {}
            Some(_) => {
                errors.on(args, format!("the arguments of this successor have to be a `{shape}`"))
            }
            None => {
                let names = op.operands.iter().map(|value| value.field.name());
                let hint = did_you_mean("", &args.to_string(), names);
                errors
                    .on(args, format!("`{args}` is not an operand field of `{}`{hint}", op.ident));
            }
        }
    }
}

fn directives_are_types(op: &mut Op, errors: &mut Errors) {
    let (Some(format), Some(program)) = (&op.options.format, &op.program) else { return };
    for custom in &program.customs {
        errors.check(super::directives::rust_code::<syn::Type>(&custom.name, format));
        for argument in &custom.arguments {
            if let xrcf_format::op::Argument::Expression(code) = argument {
                errors.check(super::directives::rust_code::<syn::Expr>(code, format));
            }
        }
    }
    if !errors.is_empty() {
        op.program = None;
    }
}
