//! The few ops that `memref` is lowered to. They live only between that and the writing of the text.
//! An address is an `i32`.

use xrcf_core::prelude::*;

/// Linear memory.
#[dialect(
    name = "linear_memory",
    ops(LoadOp, StoreOp, CopyOp, AddressOp, AllocateOp, FreeOp, PushOp, StackTopOp, PopOp)
)]
pub(crate) struct LinearMemory;

/// Reads a scalar.
#[op(dialect(LinearMemory), name = "load")]
pub(crate) struct LoadOp {
    address: Operand<I32>,
    value: OpResult,
}

/// Writes a scalar.
#[op(dialect(LinearMemory), name = "store")]
pub(crate) struct StoreOp {
    address: Operand<I32>,
    value: Operand,
}

/// Copies bytes between ranges that may overlap.
#[op(dialect(LinearMemory), name = "copy")]
pub(crate) struct CopyOp {
    target: Operand<I32>,
    source: Operand<I32>,
    bytes: Operand<I32>,
}

/// Where a `memref.global` is.
#[op(dialect(LinearMemory), name = "address", impls(Pure))]
pub(crate) struct AddressOp {
    global: Attr<Name>,
    address: OpResult<I32>,
}

/// Takes bytes from the heap, at a multiple of 8.
#[op(dialect(LinearMemory), name = "allocate")]
pub(crate) struct AllocateOp {
    bytes: Operand<Index>,
    address: OpResult<I32>,
}

/// Gives them back.
#[op(dialect(LinearMemory), name = "free")]
pub(crate) struct FreeOp {
    address: Operand<I32>,
}

/// Takes bytes from the stack, at a multiple of 8.
#[op(dialect(LinearMemory), name = "push")]
pub(crate) struct PushOp {
    bytes: Operand<Index>,
    address: OpResult<I32>,
}

/// How much of the stack is taken.
#[op(dialect(LinearMemory), name = "stack_top")]
pub(crate) struct StackTopOp {
    top: OpResult<I32>,
}

/// Gives back what has been taken from the stack since `top`.
#[op(dialect(LinearMemory), name = "pop")]
pub(crate) struct PopOp {
    top: Operand<I32>,
}
