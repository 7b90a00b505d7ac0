//! Makes a whole module of an example, keeping its author's text.

use crate::context::{Context, DialectInfo, OpInfo};
use crate::interface;
use crate::ir::{Block, Ir};
use crate::parse::{AsmParserState, Entity, ParserConfig, parse_partial, parse_source};

/// Names the function that holds the examples of a dialect's ops.
///
/// The examples of a dialect without this interface go into the function of the first registered
/// dialect that has it. If none has, they stand in the module itself.
#[interface(dialects)]
pub trait ExampleFunction {
    /// The name of an op that is written `NAME @example(%a: i32) -> (i32) { .. }`.
    fn function(&self) -> &'static str;

    /// The name of the op that returns from it; without operands it is written as just that name.
    fn terminator(&self) -> &'static str;
}

/// The start of an unknown op that holds an example with blocks when there is no function.
pub(super) const STAND_IN: &str = "\"example.body\"() ({";
const STAND_IN_END: &str = "}) : () -> ()";
const STAND_IN_RETURN: &str = "\"example.return\"() : () -> ()";

pub(super) fn whole_module(cx: &Context, dialect: &'static DialectInfo, example: &str) -> String {
    if is_whole(cx, example) {
        return example.to_owned();
    }
    let mut candidates = std::iter::once(dialect).chain(cx.registry().dialects());
    let host = candidates.find_map(|dialect| dialect.cast::<dyn ExampleFunction>(cx));
    let (aliases, ops, resources) = sections(example);
    let (open, close) = match host {
        Some(host) => (format!("{} @example() {{", host.function()), "}"),
        None => (STAND_IN.to_owned(), STAND_IN_END),
    };
    let trial = format!("{aliases}{open}\n{ops}{close}\n{resources}");
    let start = aliases.len() + open.len() + 1;
    let terminator = host.map_or(STAND_IN_RETURN, ExampleFunction::terminator);
    let Body { top, lines, inputs, results, has_control_flow } =
        Body::of(cx, &trial, start..start + ops.len(), terminator);
    let arguments: Vec<String> = inputs.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
    let (arguments, indented) = (arguments.join(", "), indent(&lines));
    let body = match host {
        _ if lines.trim().is_empty() => String::new(),
        Some(host) => {
            format!("{} @example({arguments}){results} {{\n{indented}}}\n", host.function())
        }
        None if has_control_flow => {
            format!("{STAND_IN}\n^example({arguments}):\n{indented}{STAND_IN_END}\n")
        }
        None => {
            let casts = inputs
                .iter()
                .map(|(name, ty)| format!("{name} = builtin.unrealized_conversion_cast to {ty}\n"));
            casts.collect::<String>() + &ops[top.len()..]
        }
    };
    format!("{aliases}{top}{body}{resources}")
}

/// Whether the example parses as it is, and ends in a symbol.
fn is_whole(cx: &Context, example: &str) -> bool {
    let mut state = AsmParserState::new();
    let parsed = parse_source(example, ParserConfig::new(cx).verify(false).record(&mut state));
    let last = state.ops().iter().rfind(|record| record.parent.is_none());
    parsed.is_ok() && last.and_then(|record| record.info).is_some_and(is_symbol)
}

fn is_symbol(op: &OpInfo) -> bool {
    op.flags().is_symbol() || op.flags().is_symbol_table()
}

/// The definitions of aliases, the ops, and the resource section.
fn sections(example: &str) -> (&str, &str, &str) {
    let goes_on = |line: &&str| line.starts_with(['#', '!', ' ', '\n', '/', '>', ']', ')', '}']);
    let aliases: usize = example.split_inclusive('\n').take_while(goes_on).map(str::len).sum();
    // A comment without an alias after it belongs to the ops.
    let aliases = if example[..aliases].lines().any(|line| line.starts_with(['#', '!'])) {
        aliases
    } else {
        0
    };
    let (aliases, rest) = example.split_at(aliases);
    let (ops, resources) = rest.split_at(rest.find("{-#").unwrap_or(rest.len()));
    (aliases, ops, resources)
}

fn indent(text: &str) -> String {
    let margin = |line: &str| if line.is_empty() || line.starts_with('^') { "" } else { "  " };
    text.lines().flat_map(|line| [margin(line), line, "\n"]).collect()
}

/// What a trial parse inside a function without arguments shows of an example's ops.
#[derive(Default)]
struct Body<'a> {
    /// The text up to the end of the last symbol.
    top: &'a str,
    /// The text after that, with the missing terminators added.
    lines: String,
    /// The names and types of the undefined values.
    inputs: Vec<(&'a str, String)>,
    /// ` -> (types)`, if the example returns values.
    results: String,
    /// Whether the example has blocks or terminators of its own.
    has_control_flow: bool,
}

impl<'a> Body<'a> {
    /// An example with a syntax error stays as it is, for its reader's parser to report.
    fn of(cx: &Context, trial: &'a str, range: std::ops::Range<usize>, terminator: &str) -> Self {
        let mut state = AsmParserState::new();
        let config = ParserConfig::new(cx).allow_unregistered(true).recover(true).verify(false);
        let ir = &parse_partial(trial, config.record(&mut state)).0.ir;
        let own = state.ops().iter().filter(|record| record.parent == Some(0));
        let own: Vec<_> = own.filter_map(|record| Some((record.op?, record.span))).collect();
        let last_symbol = own.iter().rfind(|(op, _)| is_symbol(op.info(ir)));
        let line_end = |offset: usize| {
            trial[offset..range.end].find('\n').map_or(range.end, |length| offset + length + 1)
        };
        let start =
            last_symbol.map_or(range.start, |(_, span)| line_end(span.end().min(range.end)));
        let mut body = Self { top: &trial[range.start..start], ..Self::default() };
        if trial[start..range.end].trim().is_empty() {
            return body;
        }
        let undefined = state.undefined_values().iter().filter(|(name, _)| name.start() >= start);
        body.inputs = undefined
            .map(|(name, ty)| (&trial[name.range()], ty.display(cx).to_string()))
            .collect();
        if let Some((op, _)) =
            own.iter().find(|(op, _)| op.name(ir) == terminator && !op.operands(ir).is_empty())
        {
            let types: Vec<String> =
                op.operand_types(ir).map(|ty| ty.display(cx).to_string()).collect();
            body.results = format!(" -> ({})", types.join(", "));
        }
        let mut block = own.first().and_then(|(op, _)| op.block(ir));
        let region = block.and_then(|block| block.region(ir));
        let labels = state.definitions().iter().filter_map(|definition| match definition.entity {
            Entity::Block(block) if block.region(ir) == region => {
                Some((definition.span.start(), Some(block)))
            }
            _ => None,
        });
        let mut from = start;
        for (end, next) in labels.filter(|(offset, _)| *offset >= start).chain([(range.end, None)])
        {
            body.lines += &trial[from..end];
            if block.is_some_and(|block| is_terminated(ir, block)) {
                body.has_control_flow = true;
            } else {
                body.lines += &format!("{}{terminator}\n", if from == start { "" } else { "  " });
            }
            body.has_control_flow |= next.is_some();
            (from, block) = (end, next);
        }
        body
    }
}

fn is_terminated(ir: &Ir, block: Block) -> bool {
    block.last_op(ir).is_some_and(|op| op.info(ir).flags().is_terminator())
}
