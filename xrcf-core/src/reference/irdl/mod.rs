//! A dialect in IRDL, MLIR's dialect for describing dialects.

mod body;

use std::fmt::Write;

use crate::constraints::Description;
use crate::context::{Context, DefInfo, DialectInfo, OpInfo, Presence};
use crate::define::schema::{Arity, OpSchema, RegionField, Side, TypeRule, ValueField};
use crate::params::DefSchema;
use body::Body;

const PREFACE: &str = "\
// MLIR reads these ops only in the generic form, with their attributes in `{..}` and not in `<{..}>`.
// Formats, traits and verifiers that are written in Rust have no place in IRDL. Each other thing
// that it cannot express has a comment below.
";

/// `dialect` as IRDL, for `mlir-opt --irdl-file`, with a comment on each thing that is lost.
///
/// The dialect is called `name` there. That has to differ from the dialects that MLIR has already.
pub fn irdl(cx: &Context, dialect: &'static DialectInfo, name: &str) -> String {
    let mut text = format!("{PREFACE}irdl.dialect @{name} {{\n");
    let ops: Vec<_> =
        dialect.ops().map(|op| (&op.name()[dialect.name().len() + 1..], op)).collect();
    let mut taken: Vec<&str> = ops.iter().map(|(name, _)| *name).collect();
    let mut defs = Vec::new();
    let types = dialect.types().map(|def| ("type", def));
    for (noun, def) in types.chain(dialect.attrs().map(|def| ("attribute", def))) {
        match def.mnemonic() {
            name if !is_valid_name(name) => leave_out(&mut text, noun, name, BAD_NAME),
            name if taken.contains(&name) => {
                leave_out(&mut text, noun, name, "IRDL has one namespace, and its name is taken")
            }
            name => {
                taken.push(name);
                defs.push((noun, def));
            }
        }
    }
    let known: Vec<&DefInfo> = defs.iter().map(|(_, def)| *def).collect();
    for (noun, def) in defs {
        let mut body = Body::new(cx, name, &known, None);
        parameters(&mut body, def);
        body.finish(&mut text, noun, def.mnemonic());
    }
    for (short_name, op) in ops {
        match op.extension::<OpSchema>() {
            Some(schema) if is_valid_name(short_name) => {
                let mut body = Body::new(cx, name, &known, Some(schema));
                operation(&mut body, op, schema);
                body.finish(&mut text, "operation", short_name);
            }
            _ => leave_out(&mut text, "op", short_name, BAD_NAME),
        }
    }
    text + "}\n"
}

const BAD_NAME: &str = "a name in IRDL has only lowercase letters, digits and single underscores";

fn leave_out(text: &mut String, noun: &str, name: &str, why: &str) {
    let _ = writeln!(text, "  // The {noun} `{name}` is left out: {why}.");
}

fn is_valid_name(name: &str) -> bool {
    valid_name(name) == name
}

/// The nearest name that IRDL takes.
fn valid_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_").to_lowercase();
    if name.starts_with(char::is_alphabetic) { name } else { format!("field{name}") }
}

fn parameters(body: &mut Body<'_>, def: &DefInfo) {
    let Some(schema) = def.extension::<DefSchema>() else { return };
    let mut entries = Vec::new();
    if !schema.cases().is_empty() {
        body.note("The keywords of an enum are not attributes, so MLIR cannot read them.");
        entries.push(format!("value: {}", body.constraint("value", &Description::Any)));
    } else if !matches!(schema.format(), Some("" | "`<` params `>`")) {
        body.note(
            "The syntax is lost: MLIR wants all parameters, as attributes in angle brackets.",
        );
    }
    for param in schema.params() {
        let constraint = body.constraint(param.name(), &param.constraint().describe());
        entries.push(format!("{}: {constraint}", valid_name(param.name())));
    }
    body.list("irdl.parameters(", entries, ")");
}

fn operation(body: &mut Body<'_>, op: &OpInfo, schema: &OpSchema) {
    if op.flags().is_terminator() {
        body.note(
            "IRDL has no terminators or successors, so MLIR will not let this op end a block.",
        );
    }
    for (side, open) in [(Side::Operands, "irdl.operands("), (Side::Results, "irdl.results(")] {
        let values = schema.values(side);
        if values.varying > 1 && values.sizes.is_none() {
            body.note("IRDL cannot say that lists are equally long, so MLIR wants their sizes.");
        }
        let entries = values.fields.iter().map(|field| value(body, field)).collect();
        body.list(open, entries, ")");
    }
    let mut attrs = Vec::new();
    for (field, slot) in
        schema.attrs.iter().zip(op.attrs()).filter(|(field, _)| !field.name.is_empty())
    {
        match slot.presence() {
            Presence::Required => {
                let constraint = body.constraint(slot.name(), &field.describe());
                attrs.push(format!("{:?} = {constraint}", slot.name()));
            }
            _ => body.note(format!("`{}` is optional, so it is not checked.", slot.name())),
        }
    }
    body.list("irdl.attributes {", attrs, "}");
    let regions = schema.regions.iter().filter_map(|field| region(body, field)).collect();
    body.list("irdl.regions(", regions, ")");
}

fn value(body: &mut Body<'_>, field: &ValueField) -> String {
    let arity = match field.arity {
        Arity::One => "",
        Arity::Optional => "optional ",
        _ => "variadic ",
    };
    let is_uniform = match &field.rule {
        TypeRule::Variable(_) => true,
        TypeRule::Each(_, infer) => infer.is_some(),
        _ => false,
    };
    if arity == "variadic " && !is_uniform {
        body.note(format!("IRDL makes all of `{}` one type, though they may differ.", field.name));
    }
    format!("{}: {arity}{}", valid_name(field.name), body.constraint(field.name, &field.describe()))
}

fn region(body: &mut Body<'_>, field: &RegionField) -> Option<String> {
    let (name, (least, most)) = (field.name, field.blocks);
    if field.is_variadic {
        body.note(format!("IRDL has no lists of regions, so `{name}` has to be empty."));
        return None;
    }
    let mut line = "irdl.region".to_owned();
    match field.arguments.as_ref().map(|list| body.single_types((list.describe)())) {
        // MLIR would also ask for the arguments of a region that has no block.
        Some(Some(types)) if least > 0 || types.is_empty() => {
            let types: Vec<String> = types.iter().map(|ty| body.constraint(name, ty)).collect();
            line += &format!("({})", types.join(", "));
        }
        Some(_) => {
            body.note(format!("The arguments of `{name}` vary in number, so they are not checked."))
        }
        None => {}
    }
    if least == most && least > 0 {
        line += &format!(" with size {least}");
    } else if field.blocks != (0, usize::MAX) {
        body.note(format!("The number of blocks in `{name}` is not checked."));
    }
    if field.terminator.is_some() || field.yields.is_some() {
        body.note(format!("How `{name}` ends is not checked."));
    }
    Some(format!("{}: {}", valid_name(name), body.define(line)))
}
