//! How each op of the dialect writes itself.

/// Implements an interface for each op with the closure after it, and defines `register` to
/// attach them all.
macro_rules! exports {
    ($interface:ident::$method:ident in $register:ident: $($($op:ident)|+ => $write:expr;)*) => {
        $($(
            #[attach]
            impl $interface for $op {
                fn $method(self, ir: &Ir, out: &mut Emitter<'_>) -> Result {
                    let write: fn(Self, &Ir, &mut Emitter<'_>) -> Result = $write;
                    write(self, ir, out)
                }
            }
        )+)*

        pub(super) fn $register(registry: &mut Registry) {
            $($(registry.attach::<dyn $interface, $op>();)+)*
        }
    };
}

mod arithmetic;
mod calls;
mod constants;
mod control;
mod memory;
mod symbols;

use xrcf_core::prelude::*;

pub(super) use self::memory::{gep_flags, gep_indices};
use super::pieces::Keyword;
use super::{Emitter, Piece};
use crate::VoidType;

pub(crate) fn register(registry: &mut Registry) {
    arithmetic::register(registry);
    calls::register(registry);
    constants::register(registry);
    control::register(registry);
    memory::register(registry);
    symbols::register(registry);
}

/// The name of an op without its dialect, which for most is the name of LLVM's instruction.
pub(super) fn opcode(ir: &Ir, op: Op) -> &'static str {
    op.info(ir).name().strip_prefix("llvm.").unwrap_or_default()
}

/// Writes the instruction that gives the result of `op`, if it has one.
#[inline]
fn emit(out: &mut Emitter<'_>, op: Op, text: impl Piece) -> Result {
    out.start(op).write(text);
    Ok(())
}

impl Emitter<'_> {
    fn start(&mut self, op: Op) -> &mut Self {
        let ir = self.ir;
        match op.results(ir).first() {
            Some(&result) if !result.ty(ir).is::<VoidType>(ir) => self.define(result),
            _ => self.instruction(),
        }
    }
}
