//! Places the globals, and writes the memory with its data segments.

use std::collections::HashMap;
use std::fmt::Write;

use xrcf_core::attrs::{DenseElementsAttr, DenseResourceAttr};
use xrcf_core::prelude::*;
use xrcf_core::types::MemRefType;
use xrcf_memref::GlobalOp;

use super::size_of;
use crate::limits;
use crate::scalar::Scalar;

const MOST_DATA_BYTES: u64 = 1 << 30;

const STACK_BYTES: u64 = 1 << 20;
const PAGE_BYTES: u64 = 1 << 16;
/// The allocator keeps one list of free blocks for each power of two.
const LISTS_BYTES: u64 = 32 * 4;
/// The globals have to leave room for a heap.
const MOST_BYTES: u64 = 1 << 31;

/// The memory of a module.
#[derive(Default)]
pub(crate) struct Memory {
    pub is_used: bool,
    addresses: HashMap<Name, u64>,
    /// How many bytes the globals take.
    taken: u64,
    segments: String,
    /// Where the last segment ends.
    segment_end: u64,
    /// The size of all globals that do not start as zeros.
    data_bytes: u64,
    segment_count: usize,
}

impl Memory {
    /// Gives `global` its place, after those before it.
    pub fn place(&mut self, ir: &Ir, global: GlobalOp) -> Result {
        let ty = global.ty(ir);
        ensure!(
            global.initial_value(ir).is_some(),
            global,
            ir,
            "has no value, and WebAssembly cannot import memory by name"
        );
        let is_dense = ty.get::<MemRefType>(ir).is_some_and(|ty| ty.layout.is_none());
        ensure!(is_dense, global, ir, "needs the identity layout in WebAssembly");
        let size = u64::from(size_of(Scalar::of(ir, *global, ty.element_or_self(ir))?));
        let alignment = global.alignment(ir).map_or(size, |alignment| size.max(alignment as u64));
        let start = (STACK_BYTES + self.taken).next_multiple_of(alignment);
        let end =
            ty.element_count(ir).and_then(|count| count.checked_mul(size)?.checked_add(start));
        let end = end
            .filter(|end| *end <= MOST_BYTES)
            .ok_or_else(|| global.error(ir, "does not fit in the 2 GiB that globals may take"))?;
        (self.is_used, self.taken) = (true, end - STACK_BYTES);
        self.addresses.insert(global.sym_name(ir), start);
        if let Some(value) = global.elements(ir) {
            let is_zero = |it: &DenseElementsAttr| it.bytes().iter().all(|byte| *byte == 0);
            if !value.get(ir).is_some_and(is_zero) {
                self.data_bytes += end - start;
            }
            let fits = self.data_bytes <= MOST_DATA_BYTES;
            ensure!(
                fits,
                global,
                ir,
                "brings the data of the module to more than 1 GiB, which no engine takes"
            );
            let bytes = bytes_of(ir, value, size as usize, (end - start) as usize);
            let refuse = || global.error(ir, "needs `dense` elements, or a resource of its size");
            self.write_segment(start, &bytes.ok_or_else(refuse)?);
        }
        Ok(())
    }

    /// Memory starts as zeros, so those need no segment. Neighbours share one, since engines limit
    /// their number.
    fn write_segment(&mut self, start: u64, bytes: &[u8]) {
        let Some(last) = bytes.iter().rposition(|byte| *byte != 0) else { return };
        let gap = start - self.segment_end;
        if self.segment_count > 0 && (gap <= 64 || self.segment_count == limits::DATA_SEGMENTS) {
            self.segments.truncate(self.segments.len() - "\")\n".len());
            self.segments.extend((0..gap).map(|_| "\\00"));
        } else {
            self.segment_count += 1;
            _ = write!(self.segments, "  (data (i32.const {start}) \"");
        }
        bytes[..=last].iter().for_each(|byte| _ = write!(self.segments, "\\{byte:02x}"));
        self.segments.push_str("\")\n");
        self.segment_end = start + last as u64 + 1;
    }

    pub fn address_of(&self, ir: &Ir, user: Op, global: Name) -> Result<u64> {
        let missing = || {
            user.error(
                ir,
                format_args!("needs @{}, which has no place in memory", global.as_str(ir)),
            )
        };
        self.addresses.get(&global).copied().ok_or_else(missing)
    }

    /// Writes the memory, the data, and the globals that the helpers use.
    pub fn write(&self, out: &mut String) {
        let lists = (STACK_BYTES + self.taken).next_multiple_of(8);
        let heap = lists + LISTS_BYTES;
        _ = writeln!(out, "  (memory (export \"memory\") {})", heap.div_ceil(PAGE_BYTES));
        _ = writeln!(out, "  (global $:stack (mut i32) (i32.const {STACK_BYTES}))");
        _ = writeln!(out, "  (global $:lists i32 (i32.const {lists}))");
        _ = writeln!(out, "  (global $:heap_end (mut i64) (i64.const {heap}))");
        out.push_str(&self.segments);
    }
}

/// The first of the `total` bytes of `value`, for elements of `size` bytes. The others are zero.
fn bytes_of(cx: &Context, value: Attribute, size: usize, total: usize) -> Option<Vec<u8>> {
    let Some(dense) = value.get::<DenseElementsAttr>(cx) else {
        let data = &value.get::<DenseResourceAttr>(cx)?.resource.blob(cx)?.data;
        return (data.len() == total).then(|| data.to_vec());
    };
    let mut bytes = Vec::new();
    for at in 0..dense.stored_len().min(dense.len()) {
        let bits = dense.float_at(at).map(Float::to_int_bits).or_else(|| dense.int_at(at))?;
        bytes.extend_from_slice(&bits.to_u64()?.to_le_bytes()[..size]);
    }
    let is_repeated = dense.is_splat() && bytes.iter().any(|byte| *byte != 0);
    Some(if is_repeated { bytes.repeat(dense.len()) } else { bytes })
}
