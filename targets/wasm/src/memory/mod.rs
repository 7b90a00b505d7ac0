//! Linear memory: what `memref` becomes.
//!
//! The stack comes first and grows towards address 0, so that it traps when it is full. The globals
//! follow, then the allocator's lists, and then the heap.

mod data;
mod lower;
mod ops;
mod prepare;

pub(crate) use data::Memory;
pub(crate) use lower::lower_memrefs;
pub(crate) use prepare::{expand_to_scf, has_memrefs};
use xrcf_core::prelude::*;

use self::ops::*;
use crate::arithmetic::Term;
use crate::runtime::Helper;
use crate::scalar::{Scalar, ValType};
use crate::shared::Shared;

/// How many bytes an element takes: the next power of two.
fn size_of(scalar: Scalar) -> u32 {
    scalar.width.div_ceil(8).next_power_of_two()
}

/// What follows `load` or `store` in the instruction for a `scalar`.
fn narrowing(scalar: Scalar) -> Option<u32> {
    Some(8 * size_of(scalar)).filter(|bits| scalar.val_type == ValType::I32 && *bits < 32)
}

/// The code for `op`, if it is about linear memory.
pub(crate) fn code(
    ir: &Ir,
    op: Op,
    operands: &[Term],
    shared: &mut Shared,
) -> Result<Option<String>> {
    if op.info(ir).dialect() != Some(LinearMemory::info()) {
        return Ok(None);
    }
    shared.memory.is_used = true;
    let helpers = &mut shared.helpers;
    Ok(Some(match operands {
        [address] if let Some(load) = op.get::<LoadOp>(ir) => {
            let ty = Scalar::of(ir, op, load.value(ir).ty(ir))?;
            let suffix = narrowing(ty).map_or(String::new(), |bits| format!("{bits}_u"));
            let code = format!("({ty}.load{suffix} {address})");
            // The host, or a view of another type, may have set the padding.
            if ty.width == 8 * size_of(ty) { code } else { ty.trim(code) }
        }
        [address, value] if op.is::<StoreOp>(ir) => {
            let suffix = narrowing(value.ty).map_or(String::new(), |bits| bits.to_string());
            format!("({}.store{suffix} {address} {value})", value.ty)
        }
        [to, from, bytes] if op.is::<CopyOp>(ir) => format!("(memory.copy {to} {from} {bytes})"),
        [bytes] if op.is::<AllocateOp>(ir) => Helper::Allocate.call(bytes, helpers),
        [address] if op.is::<FreeOp>(ir) => Helper::Free.call(address, helpers),
        [bytes] if op.is::<PushOp>(ir) => Helper::Push.call(bytes, helpers),
        [top] if op.is::<PopOp>(ir) => format!("(global.set $:stack {top})"),
        [] if op.is::<StackTopOp>(ir) => "(global.get $:stack)".to_owned(),
        [] if let Some(address) = op.get::<AddressOp>(ir) => {
            format!("(i32.const {})", shared.memory.address_of(ir, op, address.global(ir))?)
        }
        _ => return Ok(None),
    }))
}
