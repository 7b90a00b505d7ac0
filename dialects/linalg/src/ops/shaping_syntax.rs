//! The custom form of `map`, `reduce`, `transpose` and `broadcast`.

use xrcf_core::for_ops;
use xrcf_core::print::RegionStyle;

use super::family::*;
use super::shaping::*;
use crate::syntax;

#[for_ops(..ShapingOps)]
impl Syntax for _ {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse(parser, state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        print(printer, *self);
    }

    fn can_print(self, ir: &Ir) -> bool {
        shows_payload(Self::info()) || only_copies(ir, *self)
    }
}

fn shows_payload(info: &xrcf_core::context::OpInfo) -> bool {
    info == MapOp::info() || info == ReduceOp::info()
}

/// The operands of a payload that is written as one op.
fn short_operands(is_reduction: bool, elements: &[Value]) -> Vec<Value> {
    let Some((&init, inputs)) = elements.split_last() else { return Vec::new() };
    is_reduction.then_some(init).into_iter().chain(inputs.iter().copied()).collect()
}

fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let (cx, info) = (parser.cx(), state.info);
    let mut short = None;
    if shows_payload(info) && parser.eat(TokenKind::LBrace) {
        let (start, name) = (parser.span(), parser.keyword()?);
        let unknown = || parser.error(start, format!("no registered dialect has an op `{name}`"));
        let inner =
            short.insert(OpState::new(cx.registry().op(name).ok_or_else(unknown)?, state.location));
        parser.attr_dict(inner)?;
        parser.expect(TokenKind::RBrace)?;
    }
    let inputs = syntax::parse_operands(parser, state)?;
    syntax::infer_results(parser.ir(), state, inputs);
    if let Some(list) = info.attrs().first() {
        parser.expect_keyword(list.name())?;
        parser.expect(TokenKind::Equal)?;
        let dims = <DenseArray<i64> as xrcf_core::define::AttrKind>::parse(parser)?;
        state.set_attr(cx, list.name(), dims);
    }
    parser.attr_dict(state)?;
    if shows_payload(info) && short.is_none() {
        let mut arguments = Vec::new();
        parser.list(TokenKind::LParen, TokenKind::RParen, |parser| {
            parser.argument(true).map(|it| arguments.push(it))
        })?;
        state.regions.push(parser.region(&arguments)?);
        return Ok(());
    }
    syntax::imply_payload(parser, state, |builder, elements| {
        let (Some(first), Some(last)) = (elements.first(), elements.last()) else {
            return Err("needs operands".to_owned());
        };
        let Some(mut inner) = short else { return Ok(vec![*first]) };
        inner.operands.extend(short_operands(info == ReduceOp::info(), elements));
        inner.result_types.push(last.ty(builder));
        Ok(builder.create(&inner).results(builder).to_vec())
    })
}

/// The one op of the payload, if its name and attributes say all there is to say.
fn short_payload(ir: &Ir, op: Op, payload: Block) -> Option<Op> {
    let [inner, end] = payload.ops(ir).take(3).collect::<Vec<_>>()[..] else { return None };
    let operands = short_operands(op.is::<ReduceOp>(ir), payload.arguments(ir));
    let is_plain = inner.info(ir).is_registered()
        && inner.regions(ir).is_empty()
        && end.discardable(ir).is_none();
    let is_direct = inner.operands(ir) == operands
        && inner.results(ir).len() == 1
        && end.operands(ir) == inner.results(ir);
    (is_plain && is_direct && !operands.is_empty()).then_some(inner)
}

fn print(printer: &mut OpPrinter<'_>, op: Op) {
    let ir = printer.ir();
    let payload = op.region(ir, 0).entry(ir).filter(|_| shows_payload(op.info(ir)));
    let short = payload.and_then(|payload| short_payload(ir, op, payload));
    if let Some(inner) = short {
        printer.text(" { ");
        printer.text(inner.name(ir));
        let no_flags = IntoAttr::<xrcf_arith::FastMathFlags>::into_attr(
            xrcf_arith::FastMathFlags::default(),
            ir,
        );
        let inherent = inner
            .info(ir)
            .attrs()
            .iter()
            .filter_map(|it| Some((it.name(), inner.attr(ir, it.name())?)));
        let others =
            inner.discardable_entries(ir).iter().map(|&(name, attr)| (name.as_str(ir), attr));
        let mut attrs: Vec<_> = inherent.filter(|it| it.1 != no_flags).chain(others).collect();
        attrs.sort_by_key(|it| it.0);
        if !attrs.is_empty() {
            printer.text(" ");
            printer.dictionary(attrs);
        }
        printer.text(" }");
    }
    syntax::print_operands(printer, op);
    let list = op.info(ir).attrs().first().map(|list| list.name());
    if let Some((name, dims)) = list.and_then(|name| Some((name, op.attr(ir, name)?))) {
        printer.text(&format!(" {name} = "));
        <DenseArray<i64> as xrcf_core::define::AttrKind>::print(printer, dims);
        printer.text(" ");
    }
    printer.attr_dict(op, list.as_slice());
    if let Some(payload) = payload.filter(|_| short.is_none()) {
        printer.indented(|printer| {
            printer.newline();
            printer.text("(");
            printer
                .comma_separated(payload.arguments(ir), |printer, &it| printer.argument(it, None));
            printer.text(") ");
            printer.region(op.region(ir, 0), RegionStyle::new().entry_arguments(false));
        });
    }
}
