//! Transfers between affine indices. As in MLIR, their maps are not inherent attributes.

use xrcf_core::affine::AffineMap;
use xrcf_core::attrs::AffineMapAttr;
use xrcf_core::constraints::RankedMemRef;
use xrcf_core::interfaces::{DirectOperands, Repair};
use xrcf_core::prelude::*;
use xrcf_core::shapes::AffineIndices;
use xrcf_core::{for_ops, op_class};

use super::access::verify_access;
use super::repair;
use crate::{Affine, Applied};

#[op_class(dialect(Affine), effects(Read, Write), impls(FunctionBound, DirectOperands, Repair))]
struct Dma {
    /// Each memref with the operands of its map, and then the numbers.
    values: Vec<Operand>,
}

/// As `memref.dma_start`, at affine indices, and with the tag before the count.
///
/// ```mlir
/// affine.dma_start %far[%i * 64], %near[0], %tags[%k], %count : memref<?xf32>, memref<64xf32, 1>, memref<2xi32>
/// ```
#[op(class(Dma), name = "dma_start")]
pub struct DmaStartOp;

impl DmaStartOp {
    const MAPS: &[&str] = &["src_map", "dst_map", "tag_map"];
    /// How many operands can follow the memrefs.
    const NUMBERS: &[usize] = &[1, 3];
}

/// As `memref.dma_wait`, at an affine index.
///
/// ```mlir
/// affine.dma_wait %tags[%k mod 2], %count : memref<2xi32>
/// ```
#[op(class(Dma), name = "dma_wait")]
pub struct DmaWaitOp;

impl DmaWaitOp {
    const MAPS: &[&str] = &["tag_map"];
    const NUMBERS: &[usize] = &[1];
}

/// Each memref with its indices, and the operands after those.
type Places<'a> = (Vec<(Value, Applied)>, &'a [Value]);

fn places<'a>(ir: &'a Ir, op: Op, maps: &[&str]) -> Option<Places<'a>> {
    let mut rest = op.operands(ir);
    let place = |name: &&str| {
        let map: &AffineMap = &op.attr(ir, name)?.get::<AffineMapAttr>(ir)?.value;
        let is_memref =
            |value: &&Value| RankedMemRef::accepts(ir, value.ty(ir), &Variables::default());
        let memref = *rest.split_off_first().filter(is_memref)?;
        Some((memref, Applied::new(map.clone(), rest.split_off(..map.input_count())?)))
    };
    Some((maps.iter().map(place).collect::<Option<_>>()?, rest))
}

#[for_ops(DmaStartOp, DmaWaitOp)]
impl _ {
    /// Each memref with its indices, and the operands after those.
    pub fn places(self, ir: &Ir) -> (Vec<(Value, Applied)>, &[Value]) {
        places(ir, *self, Self::MAPS).expect("misused API: the transfer does not verify")
    }
}

fn verify(ir: &Ir, op: Op, maps: &[&str], counts: &[usize]) -> Result {
    let fits = |(_, numbers): &Places<'_>| {
        counts.contains(&numbers.len()) && numbers.iter().all(|it| it.ty(ir).is_index())
    };
    let Some((places, _)) = places(ir, op, maps).filter(fits) else {
        let maps = maps.join("`, `");
        return Err(op.error(
            ir,
            format_args!("needs a memref and its indices for `{maps}`, and then a count"),
        ));
    };
    places.iter().try_for_each(|(memref, at)| verify_access(ir, op, *memref, &at.map, &at.operands))
}

#[for_ops(DmaStartOp, DmaWaitOp)]
impl Verify for _ {
    fn verify(self, ir: &Ir) -> Result {
        verify(ir, *self, Self::MAPS, Self::NUMBERS)
    }
}

#[for_ops(DmaStartOp, DmaWaitOp)]
impl Repair for _ {
    fn repair(self, builder: &mut Builder<'_>) {
        let (ir, op): (&Ir, Op) = (builder, *self);
        let places = places(ir, op, Self::MAPS).filter(|it| Self::NUMBERS.contains(&it.1.len()));
        let strays =
            |(_, at): &(Value, Applied)| repair::index_strays(ir, op, &at.map, &at.operands);
        if places.is_some_and(|(places, _)| places.iter().any(strays)) {
            repair::lower(builder, op);
        }
    }
}

fn parse(parser: &mut OpParser<'_>, state: &mut OpState, maps: &[&str]) -> Result {
    let (cx, mut places, mut numbers, mut types) =
        (parser.cx(), Vec::new(), Vec::new(), Vec::new());
    for name in maps {
        let (memref, (value, indices)) = (parser.operand()?, AffineIndices::parse(parser)?);
        state.set_attr(cx, name, AffineMapAttr { value }.intern(cx));
        places.push((memref, indices));
        parser.expect(TokenKind::Comma)?;
    }
    parser.operands(&mut numbers)?;
    parser.attr_dict(state)?;
    parser.expect(TokenKind::Colon)?;
    parser.types(&mut types)?;
    if types.len() != maps.len() {
        return Err(parser.op_error(parser.name_span(), "needs one type for each memref"));
    }
    let indices = |uses: Vec<ValueUse>| uses.into_iter().map(|operand| (operand, Type::INDEX));
    let places = places
        .into_iter()
        .zip(types)
        .flat_map(|(it, ty)| [(it.0, ty)].into_iter().chain(indices(it.1)));
    for (operand, ty) in places.chain(indices(numbers)) {
        state.operands.push(parser.resolve(operand, ty)?);
    }
    Ok(())
}

fn print(printer: &mut OpPrinter<'_>, op: Op, maps: &[&str]) {
    let Some((places, numbers)) = places(printer.ir(), op, maps) else { return };
    printer.text(" ");
    for (memref, at) in &places {
        printer.value(*memref);
        AffineIndices::print(printer, &at.map, &at.operands);
        printer.text(", ");
    }
    printer.values(numbers);
    printer.attr_dict(op, maps);
    printer.text(" : ");
    printer.value_types(&places.iter().map(|place| place.0).collect::<Vec<_>>());
}

#[for_ops(DmaStartOp, DmaWaitOp)]
impl Syntax for _ {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse(parser, state, Self::MAPS)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        print(printer, *self, Self::MAPS);
    }
}
