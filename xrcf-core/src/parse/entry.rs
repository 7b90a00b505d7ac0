//! The entry points.

use std::path::Path;

use super::config::{ParserConfig, Source};
use super::op::OpParser;
use super::parser::Parser;
use super::run::{Outcome, run};
use crate::context::{Attribute, Context, Location, OpInfo, TokenKind, Type};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Severity};
use crate::ir::{Block, InsertPoint, Ir, Mapping, Op, OpState, Region};
use crate::verify::verify;

/// The IR of a whole text.
#[derive(Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// Holds the ops.
    pub ir: Ir,
    /// The top-level op: the text's own, or the one that was built around its ops.
    pub root: Op,
}

impl Parsed {
    /// What a front end of your own has built.
    pub fn new(ir: Ir, root: Op) -> Self {
        Parsed { ir, root }
    }
}

/// Parses a whole text: a `&str`, or a [`Source`] that has a name and may also be
/// [bytecode](crate::bytecode).
///
/// ```
/// use xrcf_core::{Context, ParserConfig, Registry, Source, parse_source};
///
/// let cx = Context::new(Registry::new());
/// let source = || Source::new("in.mlir", r#""other.op"() : () -> ()"#);
/// let errors = parse_source(source(), &cx).unwrap_err();
/// assert!(errors.to_string().starts_with("in.mlir:1:1: error: the dialect `other`"));
/// assert!(parse_source(source(), ParserConfig::new(&cx).allow_unregistered(true)).is_ok());
/// ```
pub fn parse_source<'s, 'c>(
    source: impl Into<Source<'s>>,
    config: impl Into<ParserConfig<'c>>,
) -> Result<Parsed, Diagnostics> {
    let (parsed, errors) = parse_partial(source, config);
    if errors.is_empty() { Ok(parsed) } else { Err(errors) }
}

/// Reads the file at `path` and parses it.
pub fn parse_file<'c>(
    path: impl AsRef<Path>,
    config: impl Into<ParserConfig<'c>>,
) -> Result<Parsed, Diagnostics> {
    let name = path.as_ref().to_string_lossy();
    let text = std::fs::read(&path).map_err(|error| {
        Diagnostic::unlocated(Severity::Error, format_args!("cannot read `{name}`: {error}"))
    })?;
    parse_source(Source::new(&name, &text), config)
}

/// As [`parse_source`], but returns what was understood along with any errors.
///
/// An op that has an error is left out, and the uses of its results are placeholders. The verifier
/// runs only if there is no other error.
pub fn parse_partial<'s, 'c>(
    source: impl Into<Source<'s>>,
    config: impl Into<ParserConfig<'c>>,
) -> (Parsed, Diagnostics) {
    let (source, config) = (source.into(), config.into());
    let (cx, options) = (config.cx, config.options);
    let mut outcome = read_ops(&source, &config, &Ir::new(cx));
    let kind = options.top_level.or_else(|| cx.registry().op("builtin.module"));
    let kind = kind.expect("xrcf bug: every registry has the builtin dialect");
    let location = Location::at(cx, cx.file(source.name), 0, 0);
    let (ir, mut mapping) = (&mut outcome.ir, Mapping::new());
    let ops: Vec<Op> = outcome.region.ops(ir).take(2).collect();
    let is_sound = outcome.errors.is_empty();
    let takes_any = !options.implicit_module && options.top_level.is_none();
    let root = match ops[..] {
        // What is left of broken ops may use the results, and then they cannot be copied.
        [op] if (takes_any || op.info(ir) == kind) && (is_sound || is_self_contained(ir, op)) => {
            op.transfer(ir, InsertPoint::Detached, &mut mapping)
        }
        _ => {
            if is_sound && !options.implicit_module {
                let count = outcome.region.ops(ir).count();
                let location = ops.get(1).map_or(location, |op| op.location(ir));
                let what = if takes_any { "op".into() } else { format!("'{}' op", kind.name()) };
                let message =
                    format!("expected one top-level {what}, but the input has {count} ops");
                outcome.errors.push(Diagnostic::error(cx, location, message));
            }
            wrap(ir, outcome.region, kind, location, is_sound, &mut mapping)
        }
    };
    if outcome.errors.is_empty() && options.verify {
        outcome.errors.extend(verify(ir, root).err());
    }
    outcome.publish(&source, config, &mapping, None);
    (Parsed { ir: outcome.ir, root }, outcome.errors.into())
}

fn read_ops(source: &Source<'_>, config: &ParserConfig<'_>, base: &Ir) -> Outcome<()> {
    match source.is_bytecode() {
        true => Outcome::of_bytecode(source, config.options, base),
        false => run(source, config, base, |parser| parser.top_level()),
    }
}

fn is_self_contained(ir: &Ir, op: Op) -> bool {
    op.info(ir).flags().is_isolated_from_above() && op.results(ir).is_empty()
}

/// Builds an op of the given kind around the ops of the isolated `region`.
fn wrap(
    ir: &mut Ir,
    region: Region,
    kind: &'static OpInfo,
    location: Location,
    is_sound: bool,
    mapping: &mut Mapping,
) -> Op {
    let mut state = OpState::new(kind, location);
    if kind.flags().is_isolated_from_above() {
        state.regions.push(region);
    } else {
        let body = Region::new(ir, kind, InsertPoint::Detached);
        let end = InsertPoint::End(body.append_block(ir));
        if is_sound {
            region.transfer_ops(ir, end, mapping);
        }
        state.regions.push(body);
    }
    Op::create(ir, InsertPoint::Detached, &state)
}

/// Parses ops and appends them to `block`, before its terminator if it has one. Returns them.
///
/// The text cannot name values or blocks outside itself. After an error `block` is as it was.
///
/// # Panics
/// If `ir` belongs to another context than `config`.
pub fn parse_into_block<'s, 'c>(
    ir: &mut Ir,
    block: Block,
    source: impl Into<Source<'s>>,
    config: impl Into<ParserConfig<'c>>,
) -> Result<Vec<Op>, Diagnostics> {
    let (source, config) = (source.into(), config.into());
    assert!(config.cx.is_same(ir), "misused API: the `Ir` belongs to another context");
    let mut outcome = read_ops(&source, &config, ir);
    if !outcome.errors.is_empty() {
        return Err(outcome.errors.into());
    }
    let originals: Vec<Op> = outcome.region.ops(&outcome.ir).collect();
    let spent = ir.fork();
    ir.absorb(std::mem::replace(&mut outcome.ir, spent));
    let terminator = block.last_op(ir).filter(|op| op.info(ir).flags().is_terminator());
    let (point, mut mapping) =
        (terminator.map_or(InsertPoint::End(block), InsertPoint::Before), Mapping::new());
    outcome.region.transfer_ops(ir, point, &mut mapping);
    let ops: Vec<Op> = originals.iter().filter_map(|&op| mapping.ops.get(op).copied()).collect();
    if config.options.verify
        && let Err(error) = ops.iter().try_for_each(|&op| verify(ir, op))
    {
        Op::erase_all(ir, &ops);
        return Err(error.into());
    }
    outcome.publish(&source, config, &mapping, Some(ir));
    Ok(ops)
}

/// Parses a text that is one type.
pub fn parse_type<'s, 'c>(
    source: impl Into<Source<'s>>,
    config: impl Into<ParserConfig<'c>>,
) -> Result<Type> {
    parse_with(source, config, |parser| parser.ty())
}

/// Parses a text that is one attribute.
pub fn parse_attribute<'s, 'c>(
    source: impl Into<Source<'s>>,
    config: impl Into<ParserConfig<'c>>,
) -> Result<Attribute> {
    parse_with(source, config, |parser| parser.attribute())
}

/// Parses a text with `parse`, which has to read all of it.
pub fn parse_with<'s, 'c, T: Send>(
    source: impl Into<Source<'s>>,
    config: impl Into<ParserConfig<'c>>,
    parse: impl Fn(&mut Parser<'_>) -> Result<T> + Sync,
) -> Result<T> {
    let (source, config) = (source.into(), config.into());
    let cx: &Context = config.cx;
    let mut outcome: Outcome<T> = run(&source, &config, &Ir::new(cx), |parser| {
        let value = parse(parser)?;
        parser.expect(TokenKind::Eof).map(|()| value)
    });
    outcome.publish(&source, config, &Mapping::new(), None);
    outcome.value.ok_or_else(|| outcome.errors.swap_remove(0))
}

impl OpParser<'_> {
    fn top_level(&mut self) -> Result {
        loop {
            let item: fn(&mut Self) -> Result = match self.peek() {
                TokenKind::Eof => break,
                TokenKind::Hash | TokenKind::Bang => |parser| parser.alias_definition(),
                TokenKind::MetadataBegin => |parser| parser.resource_section(),
                _ if self.may_split => {
                    self.statement_or_split()?;
                    continue;
                }
                _ => Self::operation,
            };
            if self.options.recover { self.recovering(item)? } else { item(self)? }
        }
        self.report_undefined_values(0)?;
        self.resolve_deferred_locations()?;
        self.report_undefined_blocks()
    }
}
