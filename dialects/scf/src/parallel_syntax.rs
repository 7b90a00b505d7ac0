//! The directives of the parallel loops.

use xrcf_core::parse::Argument;
use xrcf_core::prelude::*;
use xrcf_core::print::RegionStyle;
use xrcf_core::shapes::{DynamicIndexListInParens as List, Mixed};

use crate::InParallelOp;

/// The directive `custom<Counters>(args($body))`: arguments of type `index`, as `(%i, %j)`.
#[derive(Debug)]
pub struct Counters;

impl Directive for Counters {
    const FIRST: Tokens = Tokens::kind(TokenKind::LParen);
}

impl Counters {
    /// Reads the names.
    pub fn parse(parser: &mut OpParser<'_>) -> Result<Vec<Argument>> {
        let mut counters = Vec::new();
        parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
            counters.push_mut(parser.argument_name_with_location()?).ty = Some(Type::INDEX);
            Ok(())
        })?;
        Ok(counters)
    }

    /// Writes the names of all the region's arguments.
    pub fn print(printer: &mut OpPrinter<'_>, body: Region) {
        Self::print_some(printer, arguments(printer.ir(), body));
    }

    fn print_some(printer: &mut OpPrinter<'_>, counters: &[Value]) {
        printer.text("(");
        printer.values(counters);
        printer.text(")");
    }
}

fn arguments(ir: &Ir, body: Region) -> &[Value] {
    body.entry(ir).map_or(&[], |block| block.arguments(ir))
}

/// ` init (%a, %b) -> (f32, i32)`, or nothing.
pub(crate) struct Inits;

impl Directive for Inits {
    const FIRST: Tokens = Tokens::words(&["init"]).with(TokenKind::Arrow);
    const OPTIONAL: bool = true;
    const CONTINUES: Tokens = Tokens::kinds(&[TokenKind::Arrow, TokenKind::Less]);
}

impl Inits {
    pub(crate) fn parse(parser: &mut OpParser<'_>) -> Result<(Vec<ValueUse>, Vec<Type>)> {
        let (mut inits, mut types) = (Vec::new(), Vec::new());
        if parser.eat_keyword("init") {
            parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
                parser.operand().map(|it| inits.push(it))
            })?;
        }
        if parser.eat(TokenKind::Arrow) {
            parser.result_types(&mut types)?;
        }
        Ok((inits, types))
    }

    pub(crate) fn print(printer: &mut OpPrinter<'_>, inits: &[Value], types: &[Type]) {
        if !inits.is_empty() {
            printer.text(" init (");
            printer.values(inits);
            printer.text(") -> ");
            ResultTypes::print(printer, types);
        }
    }
}

/// A body whose terminator is written, unless it ends an `scf.forall` that has no results.
pub(crate) struct Body;

impl Directive for Body {
    const FIRST: Tokens = Tokens::kind(TokenKind::LBrace);
}

impl Body {
    pub(crate) fn parse(parser: &mut OpParser<'_>, arguments: &[Argument]) -> Result<Region> {
        parser.region(arguments)
    }

    pub(crate) fn print(printer: &mut OpPrinter<'_>, _: Region, body: Region) {
        let ir = printer.ir();
        let is_implied = body.parent(ir).is_some_and(|op| op.results(ir).is_empty())
            && body
                .ops(ir)
                .next_back()
                .is_some_and(|it| it.is::<InParallelOp>(ir) && it.discardable(ir).is_none());
        printer.region(body, RegionStyle::new().entry_arguments(false).terminator(!is_implied));
    }
}

/// `(%i) in (4)` or `(%i) = (0) to (4) step (1)`, and then `shared_outs(%a = %b) -> (types)`.
pub(crate) struct ForallHeader;

impl Directive for ForallHeader {
    const FIRST: Tokens = Counters::FIRST;
    const CONTINUES: Tokens = Tokens::words(&["shared_outs"]).with(TokenKind::Less);
}

type Uses = Vec<ValueUse>;
type Header = (Vec<Argument>, Uses, Vec<i64>, Uses, Vec<i64>, Uses, Vec<i64>, Uses, Vec<Type>);

impl ForallHeader {
    pub(crate) fn parse(parser: &mut OpParser<'_>) -> Result<Header> {
        let mut arguments = Counters::parse(parser)?;
        let all = |number| (Vec::new(), vec![number; arguments.len()]);
        let (lower, upper, step) = if parser.eat_keyword("in") {
            (all(0), List::parse(parser)?, all(1))
        } else {
            let lower = parser.expect(TokenKind::Equal).and_then(|()| List::parse(parser))?;
            let upper = parser.expect_keyword("to").and_then(|()| List::parse(parser))?;
            (lower, upper, parser.expect_keyword("step").and_then(|()| List::parse(parser))?)
        };
        let (start, mut shared, mut outputs, mut types) =
            (parser.span(), Vec::new(), Vec::new(), Vec::new());
        if parser.eat_keyword("shared_outs") {
            parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
                shared.push(parser.argument_name_with_location()?);
                parser.expect(TokenKind::Equal)?;
                parser.operand().map(|output| outputs.push(output))
            })?;
            if parser.eat(TokenKind::Arrow) {
                parser.result_types(&mut types)?;
            }
        }
        if types.len() != shared.len() {
            return Err(parser.op_error(start, "needs one type for each shared output"));
        }
        for (argument, ty) in shared.into_iter().zip(&types) {
            arguments.push_mut(argument).ty = Some(*ty);
        }
        Ok((arguments, lower.0, lower.1, upper.0, upper.1, step.0, step.1, outputs, types))
    }

    #[allow(clippy::too_many_arguments)]
    pub(crate) fn print(
        printer: &mut OpPrinter<'_>,
        body: Region,
        lower_values: &[Value],
        lower: Vec<i64>,
        upper_values: &[Value],
        upper: Vec<i64>,
        step_values: &[Value],
        step: Vec<i64>,
        outputs: &[Value],
        types: &[Type],
    ) {
        let ir = printer.ir();
        let (counters, shared) = arguments(ir, body).split_at(step.len());
        Counters::print_some(printer, counters);
        let is_all = |values, numbers, wanted: i64| {
            Mixed::join(values, numbers).iter().all(|it| it.equals(ir, wanted))
        };
        let lists = match is_all(lower_values, &lower, 0) && is_all(step_values, &step, 1) {
            true => vec![(" in ", upper_values, upper)],
            false => vec![
                (" = ", lower_values, lower),
                (" to ", upper_values, upper),
                (" step ", step_values, step),
            ],
        };
        for (word, values, numbers) in lists {
            printer.text(word);
            List::print(printer, values, numbers);
        }
        if !outputs.is_empty() {
            printer.text(" shared_outs(");
            printer.comma_separated(shared.iter().zip(outputs), |printer, (argument, output)| {
                printer.value(*argument);
                printer.text(" = ");
                printer.value(*output);
            });
            printer.text(") -> ");
            InParens::print(printer, types);
        }
    }
}
