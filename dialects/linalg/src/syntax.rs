//! The syntax that structured ops share, and the payloads that it leaves out.

use xrcf_core::prelude::*;
use xrcf_core::types::TensorType;
use xrcf_tensor::DestinationStyle;

use crate::YieldOp;
use crate::structured::element_type;

pub(crate) const SEGMENTS: &str = "operandSegmentSizes";

/// Reads `keyword(%a, %b : i32, i32)` if it comes next, and returns the number of operands.
fn parse_list(parser: &mut OpParser<'_>, state: &mut OpState, keyword: &str) -> Result<usize> {
    if !parser.eat_keyword(keyword) {
        return Ok(0);
    }
    let (start, mut operands, mut types) = (parser.span(), Vec::new(), Vec::new());
    parser.expect(TokenKind::LParen)?;
    parser.operands(&mut operands)?;
    parser.expect(TokenKind::Colon)?;
    parser.types(&mut types)?;
    parser.expect(TokenKind::RParen)?;
    if operands.len() != types.len() {
        let message =
            format!("`{keyword}` has {} operands, but {} types", operands.len(), types.len());
        return Err(parser.error(start, message));
    }
    for (&operand, ty) in operands.iter().zip(types) {
        state.operands.push(parser.resolve(operand, ty)?);
    }
    Ok(operands.len())
}

/// Reads the attributes, `ins(..)` and `outs(..)`, and returns the number of inputs.
pub(crate) fn parse_operands(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<usize> {
    parser.prop_dict(state)?;
    parser.attr_dict(state)?;
    let sizes = [parse_list(parser, state, "ins")?, parse_list(parser, state, "outs")?];
    set_sizes(parser.cx(), state, sizes);
    Ok(sizes[0])
}

pub(crate) fn set_sizes(cx: &Context, state: &mut OpState, sizes: [usize; 2]) {
    if state.info.attr_slot(SEGMENTS).is_some() {
        state.set_attr(cx, SEGMENTS, Attribute::i32_array(cx, sizes.map(|size| size as i32)));
    }
}

/// Gives the op a result for each tensor among its operands after the first `inputs`.
pub(crate) fn infer_results(ir: &Ir, state: &mut OpState, inputs: usize) {
    let types = state.operands[inputs..].iter().map(|init| init.ty(ir));
    state.result_types = types.filter(|ty| ty.is::<TensorType>(ir)).collect();
}

pub(crate) fn print_operands(printer: &mut OpPrinter<'_>, op: Op) {
    let ir = printer.ir();
    let inits = op.cast::<dyn DestinationStyle>(ir).map_or(0, |op| op.dps_inits(ir).len());
    let (inputs, inits) = op.operands(ir).split_at(op.operands(ir).len() - inits);
    for (keyword, values) in [(" ins(", inputs), (" outs(", inits)] {
        if !values.is_empty() {
            printer.text(keyword);
            printer.values(values);
            printer.text(" : ");
            printer.value_types(values);
            printer.text(")");
        }
    }
}

pub(crate) fn parse_results(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    if parser.eat(TokenKind::Arrow) { parser.result_types(&mut state.result_types) } else { Ok(()) }
}

pub(crate) fn print_results(printer: &mut OpPrinter<'_>, op: Op) {
    let ir = printer.ir();
    if !op.results(ir).is_empty() {
        printer.text(" -> ");
        printer.result_types(op.result_types(ir));
    }
}

pub(crate) fn attr_of(cx: &Context, state: &OpState, name: &str) -> Option<Attribute> {
    let slot = state.info.attr_slot(name)?;
    state.slots[slot].or_else(|| state.info.attrs()[slot].default_value(cx))
}

/// Gives `region` a block that takes an element of each operand, and yields what `body` returns.
pub(crate) fn fill_payload<E>(
    ir: &mut Ir,
    region: Region,
    location: Location,
    operands: &[Value],
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<Vec<Value>, E>,
) -> Result<(), E> {
    let block = region.entry(ir).unwrap_or_else(|| region.append_block(ir));
    let arguments: Vec<Value> =
        operands.iter().map(|&it| block.add_argument(ir, element_type(ir, it), location)).collect();
    let builder = &mut Builder::at_end(ir, block);
    builder.set_location(location);
    let values = body(builder, &arguments)?;
    YieldOp::create(builder, values);
    Ok(())
}

/// Adds the payload that `body` builds to the op that is being read.
pub(crate) fn imply_payload(
    parser: &mut OpParser<'_>,
    state: &mut OpState,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<Vec<Value>, String>,
) -> Result {
    let region = parser.empty_region();
    state.regions.push(region);
    let filled = fill_payload(parser.ir_mut(), region, state.location, &state.operands, body);
    filled.map_err(|problem| parser.op_error(parser.name_span(), problem))
}
