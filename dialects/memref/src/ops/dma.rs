//! Transfers that run beside the program.

use xrcf_core::constraints::RankedMemRef;
use xrcf_core::prelude::*;
use xrcf_core::types::MemRefType;

use crate::MemRef;

/// Starts to copy a number of elements from one place to another, and names the transfer by an
/// element of a third memref, its tag. With a stride and a count after the tag, it copies that many
/// elements at each stride. No built-in target can lower it.
///
/// ```mlir
/// memref.dma_start %far[%i], %near[%j], %count, %tags[%k] : memref<?xf32>, memref<64xf32, 1>, memref<2xi32>
/// ```
#[op(dialect(MemRef), name = "dma_start", impls(MemoryEffects))]
pub struct DmaStartOp {
    /// In the order of the text. How many indices follow a memref depends on its rank.
    values: Vec<Operand>,
}

/// The operands of a [`DmaStartOp`], by their meaning.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Transfer<'a> {
    /// The source, the target and the tag, each with its indices.
    pub places: [(Value, &'a [Value]); 3],
    /// How many elements it copies.
    pub count: Value,
    /// The stride and the elements at each stride, or nothing.
    pub strides: &'a [Value],
}

impl DmaStartOp {
    /// Its operands, which a verified op always has.
    pub fn transfer(self, ir: &Ir) -> Option<Transfer<'_>> {
        fn place<'a>(ir: &Ir, rest: &mut &'a [Value]) -> Option<(Value, &'a [Value])> {
            let memref = *rest.split_off_first()?;
            let rank = memref.ty(ir).get::<MemRefType>(ir)?.shape.as_ref()?.len();
            Some((memref, rest.split_off(..rank)?))
        }
        let rest = &mut self.values(ir);
        let (source, target) = (place(ir, rest)?, place(ir, rest)?);
        let (count, tag) = (*rest.split_off_first()?, place(ir, rest)?);
        let indices = [source.1, target.1, tag.1, &[count], rest].concat();
        let fits =
            matches!(rest.len(), 0 | 2) && indices.iter().all(|index| index.ty(ir).is_index());
        fits.then_some(Transfer { places: [source, target, tag], count, strides: rest })
    }
}

impl Verify for DmaStartOp {
    fn verify(self, ir: &Ir) -> Result {
        let wanted = "a source, a target, a count and a tag, each memref with its indices, and no or two strides";
        ensure!(self.transfer(ir).is_some(), self, ir, "needs {wanted}");
        Ok(())
    }
}

impl MemoryEffects for DmaStartOp {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        let places = self.transfer(ir).into_iter().flat_map(|transfer| transfer.places);
        let kinds = [EffectKind::Read, EffectKind::Write, EffectKind::Write];
        kinds.into_iter().zip(places).map(|(kind, place)| Effect::new(kind, place.0)).collect()
    }
}

impl Syntax for DmaStartOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        // Each operand, and whether it is a memref.
        let mut operands = Vec::new();
        parser.comma_separated(|parser| {
            let (value, mut indices) = (parser.operand()?, Vec::new());
            let is_memref = parser.eat(TokenKind::LSquare);
            if is_memref {
                parser.operands(&mut indices)?;
                parser.expect(TokenKind::RSquare)?;
            }
            operands.push((value, is_memref));
            operands.extend(indices.into_iter().map(|index| (index, false)));
            Ok(())
        })?;
        parser.attr_dict(state)?;
        parser.expect(TokenKind::Colon)?;
        let (start, mut types) = (parser.span(), Vec::new());
        parser.types(&mut types)?;
        if types.len() != 3 || operands.iter().filter(|operand| operand.1).count() != 3 {
            return Err(
                parser.op_error(start, "needs three memrefs with indices, and their three types")
            );
        }
        for (value, is_memref) in operands {
            let ty = if is_memref { types.remove(0) } else { Type::INDEX };
            state.operands.push(parser.resolve(value, ty)?);
        }
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let Some(Transfer { places, count, strides }) = self.transfer(printer.ir()) else { return };
        for (at, (memref, indices)) in places.into_iter().enumerate() {
            printer.text(if at == 0 { " " } else { ", " });
            if at == 2 {
                printer.value(count);
                printer.text(", ");
            }
            printer.value(memref);
            printer.text("[");
            printer.values(indices);
            printer.text("]");
        }
        printer.text(if strides.is_empty() { "" } else { ", " });
        printer.values(strides);
        printer.attr_dict(*self, &[]);
        printer.text(" : ");
        printer.value_types(&places.map(|place| place.0));
    }
}

/// Waits until the transfer with this tag has copied its elements.
///
/// ```mlir
/// memref.dma_wait %tags[%k], %count : memref<2xi32>
/// ```
#[op(
    dialect(MemRef),
    name = "dma_wait",
    format = "$tag `[` $indices `]` `,` $count attr-dict `:` type($tag)",
    effects(Read, Write)
)]
pub struct DmaWaitOp {
    tag: Operand<RankedMemRef>,
    indices: Vec<Operand<Index>>,
    count: Operand<Index>,
}

impl Verify for DmaWaitOp {
    fn verify(self, ir: &Ir) -> Result {
        super::expect_indices(ir, *self, self.tag(ir), self.indices(ir))
    }
}
