//! What the thing under the cursor is.

use std::fmt::Display;

use serde_json::{Value, json};
use xrcf_core::context::{DefInfo, OpInfo};
use xrcf_core::ir::{self, Op};
use xrcf_core::parse::{Definition, Entity, Span};
use xrcf_core::print::PrinterConfig;

use super::{Request, markdown};
use crate::analysis::Chunk;
use crate::excerpt::Excerpt;
use crate::protocol::Reply;
use crate::text::Text;

/// A longer type or constant is cut short.
const LONGEST_CODE: usize = 1000;

pub(super) fn hover(request: &Request<'_>) -> Reply {
    let (document, text) = (request.document, &request.document.text);
    let offset = text.offset(&request.params["position"])?;
    let nearby = document.excerpt(offset).and_then(|Excerpt { text, chunk, shift }| {
        let (span, about) = about(&chunk, &text, offset - shift)?;
        // A symbol may be defined in what the excerpt leaves out.
        let has_symbol = text.slice(span.range()).contains('@');
        (!has_symbol).then(|| (Span::new(span.start() + shift, span.end() + shift), about))
    });
    let found = match nearby {
        None => about(document.cursor(request.params)?.0, text, offset),
        found => found,
    };
    Ok(found.map_or(
        Value::Null,
        |(span, about)| json!({ "contents": markdown(&about), "range": text.range(span.range()) }),
    ))
}

fn about(chunk: &Chunk, text: &Text, offset: usize) -> Option<(Span, String)> {
    about_name(chunk, text, offset)
        .or_else(|| about_op(chunk, offset))
        .or_else(|| about_type_or_attribute(chunk, offset))
}

fn code(text: impl Display) -> String {
    let text = text.to_string();
    let (shown, rest) = text.split_at(text.floor_char_boundary(LONGEST_CODE));
    format!("```mlir\n{shown}{}\n```\n", if rest.is_empty() { "" } else { " ..." })
}

fn about_name(chunk: &Chunk, text: &Text, offset: usize) -> Option<(Span, String)> {
    if let Some((span, value)) = chunk.state.operand_at(offset) {
        return Some((span, about_value(chunk, text.slice(span.range()), value)));
    }
    let (definition, span) = chunk.state.definition_at(offset)?;
    let (ir, name) = (&chunk.ir, text.slice(span.range()));
    let detail = detail(chunk, definition)?;
    let about = match definition.entity {
        Entity::Argument(value) => about_value(chunk, name, value),
        Entity::Results { op, first, count: 1, .. } => {
            about_value(chunk, name, op.result(ir, first))
        }
        Entity::Results { op, .. } => {
            format!("{}Results of `{}`.", code(format_args!("{name} : {detail}")), op.name(ir))
        }
        Entity::Block(_) => {
            let count = definition.uses.len();
            let branches = if count == 1 { "branch leads" } else { "branches lead" };
            format!("{}{count} {branches} here.", code(format_args!("{name}{detail}")))
        }
        Entity::Symbol(_) => code(detail),
        _ => code(format_args!("{name} = {detail}")),
    };
    Some((span, about))
}

fn about_value(chunk: &Chunk, name: &str, value: ir::Value) -> String {
    let ir = &chunk.ir;
    let origin = match value.defining_op(ir) {
        Some(op) => format!("Result #{} of `{}`.", value.index(ir), op.name(ir)),
        None => format!("Argument #{} of its block.", value.index(ir)),
    };
    code(format_args!("{name} : {}", value.ty(ir).display(ir))) + &origin
}

/// What a name stands for, on one line: a value's type, a symbol's header, an alias's expansion.
pub(super) fn detail(chunk: &Chunk, definition: &Definition) -> Option<String> {
    let ir = &chunk.ir;
    let types = |values: &[ir::Value]| {
        values
            .iter()
            .map(|value| value.ty(ir).display(ir).to_string())
            .collect::<Vec<_>>()
            .join(", ")
    };
    Some(match definition.entity {
        Entity::Results { op, first, count, .. } => types(&op.results(ir)[first..first + count]),
        Entity::Argument(value) => types(&[value]),
        Entity::Block(block) if block.arguments(ir).is_empty() => String::new(),
        Entity::Block(block) => format!("({})", types(block.arguments(ir))),
        Entity::Symbol(index) => header(chunk, chunk.state.ops()[index].op?),
        Entity::TypeAlias(ty) => ty?.display(ir).to_string(),
        Entity::AttributeAlias(attribute) => attribute?.display(ir).to_string(),
        _ => return None,
    })
}

fn header(chunk: &Chunk, op: Op) -> String {
    op.to_text(
        &chunk.ir,
        PrinterConfig::new().local_scope(true).skip_regions(true).elide_elements_above(Some(16)),
    )
}

fn about_op(chunk: &Chunk, offset: usize) -> Option<(Span, String)> {
    let record = chunk.state.op_at(offset).filter(|record| record.name.touches(offset))?;
    Some((record.name, op_documentation(record.info.filter(|info| info.is_registered())?)))
}

pub(super) fn op_documentation(info: &'static OpInfo) -> String {
    let syntax = info.format().map(|format| format!("\n\nSyntax:\n\n```text\n{format}\n```"));
    format!("**{}**\n\n{}{}", info.name(), info.doc().trim(), syntax.unwrap_or_default())
}

fn about_type_or_attribute(chunk: &Chunk, offset: usize) -> Option<(Span, String)> {
    let ir = &chunk.ir;
    let about = |shown: &dyn Display, info: &DefInfo| code(shown) + info.doc();
    let (ty, attribute) = (chunk.state.type_at(offset), chunk.state.attribute_at(offset));
    match (ty, attribute) {
        (Some((span, ty)), _)
            if attribute.is_none_or(|(outer, _)| span.range().len() <= outer.range().len()) =>
        {
            Some((span, about(&ty.display(ir), ty.info(ir))))
        }
        _ => attribute
            .map(|(span, attribute)| (span, about(&attribute.display(ir), attribute.info(ir)))),
    }
}
