//! Reading and writing elements.

use xrcf_core::constraints::{CompatibleShape, RankedMemRef};
use xrcf_core::for_ops;
use xrcf_core::interfaces::SlotUser;
use xrcf_core::prelude::*;
use xrcf_core::types::MemRefType;

use super::{AtomicRMWOp, AtomicYieldOp, GenericAtomicRMWOp, expect_indices};
use crate::MemRef;

/// The ops that read and write.
#[op_group(
    dialect(MemRef),
    ops(LoadOp, StoreOp, CopyOp, PrefetchOp, AtomicRMWOp, GenericAtomicRMWOp, AtomicYieldOp)
)]
pub(crate) struct AccessOps;

/// Reads one element.
///
/// ```mlir
/// %cell = memref.load %grid[%row, %column] : memref<8x?xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "load",
    format = "$memref `[` $indices `]` attr-dict `:` type($memref)",
    impls(SlotUser)
)]
pub struct LoadOp<M: RankedMemRef> {
    #[operand(effects(Read))]
    memref: Operand<M>,
    indices: Vec<Operand<Index>>,
    /// Whether the element is not worth keeping in the cache.
    #[attr(default = false)]
    nontemporal: Option<Attr<bool>>,
    /// The number of bytes that the element's address is a multiple of.
    alignment: Option<Attr<i64, PowerOfTwo>>,
    result: OpResult<ElementOf<M>>,
}

/// Writes one element.
///
/// ```mlir
/// memref.store %cell, %grid[%row, %column] : memref<8x?xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "store",
    format = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
    impls(SlotUser)
)]
pub struct StoreOp<M: RankedMemRef> {
    value: Operand<ElementOf<M>>,
    #[operand(effects(Write))]
    memref: Operand<M>,
    indices: Vec<Operand<Index>>,
    /// Whether the element is not worth keeping in the cache.
    #[attr(default = false)]
    nontemporal: Option<Attr<bool>>,
    /// The number of bytes that the element's address is a multiple of.
    alignment: Option<Attr<i64, PowerOfTwo>>,
}

#[for_ops(LoadOp, StoreOp, PrefetchOp)]
impl Verify for _ {
    fn verify(self, ir: &Ir) -> Result {
        expect_indices(ir, *self, self.memref(ir), self.indices(ir))
    }
}

/// Copies every element to the same place in a memref of the same sizes. The layouts may differ.
/// It is undefined if it writes an element that it reads for another place.
///
/// ```mlir
/// memref.copy %column, %row : memref<4xf32, strided<[8]>> to memref<4xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "copy",
    format = "$source `,` $target attr-dict `:` type($source) `to` type($target)"
)]
pub struct CopyOp<T: MemRefType> {
    #[operand(effects(Read))]
    source: Operand<T>,
    #[operand(effects(Write))]
    target: Operand<AllOf<(MemRefType, SameElement<T>, CompatibleShape<T>)>>,
}

/// Asks the processor to fetch an element that will be read or written soon. The locality goes from
/// 0, for one use, to 3, for keeping it in every cache.
///
/// ```mlir
/// memref.prefetch %samples[%next], read, locality<3>, data : memref<?xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "prefetch",
    format = "$memref `[` $indices `]` `,` custom<PrefetchHints>($is_write, $locality_hint, $is_data_cache)
              attr-dict `:` type($memref)",
    camel_case
)]
pub struct PrefetchOp {
    #[operand(effects(Write))]
    memref: Operand<RankedMemRef>,
    indices: Vec<Operand<Index>>,
    is_write: Attr<bool>,
    locality_hint: Attr<i32, InRange<0, 3>>,
    is_data_cache: Attr<bool>,
}

/// The directive for `read, locality<3>, data` and `write, locality<0>, instr`.
#[derive(Debug)]
pub struct PrefetchHints;

impl Directive for PrefetchHints {
    const FIRST: Tokens = Tokens::words(&["read", "write"]);
}

impl PrefetchHints {
    /// Reads whether it is for a write, the locality, and whether it is for the data cache.
    pub fn parse(parser: &mut OpParser<'_>) -> Result<(bool, i32, bool)> {
        let is_write = parser.one_of(["read", "write"])? == 1;
        parser.expect(TokenKind::Comma)?;
        parser.expect_keyword("locality")?;
        parser.expect(TokenKind::Less)?;
        let locality = parser.integer()?;
        parser.expect(TokenKind::Greater)?;
        parser.expect(TokenKind::Comma)?;
        Ok((is_write, locality, parser.one_of(["instr", "data"])? == 1))
    }

    /// Writes the three.
    pub fn print(printer: &mut OpPrinter<'_>, is_write: bool, locality: i32, is_data: bool) {
        printer.text(if is_write { "write, locality<" } else { "read, locality<" });
        printer.integer(locality);
        printer.text(if is_data { ">, data" } else { ">, instr" });
    }
}
