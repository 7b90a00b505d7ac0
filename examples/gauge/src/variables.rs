//! Variables. The front end keeps them in memory, and the stock `mem2reg` turns them into values.

use xrcf_core::interfaces::{SlotAllocation, SlotUse, SlotUser};
use xrcf_core::prelude::*;

use crate::Gauge;

/// The memory of a variable: `!gauge.cell<i64>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Gauge), name = "cell")]
pub struct Cell {
    /// The type of what it holds.
    pub content: Type,
}

#[constraint("a cell for {content}")]
fn CellFor(cx: &Context, content: Type) -> Option<Type> {
    Some(Cell { content }.intern(cx))
}

#[constraint("what {cell} holds")]
fn Content(cx: &Context, cell: Type) -> Option<Type> {
    Some(cell.get::<Cell>(cx)?.content)
}

/// Makes a variable, which starts as `init`.
///
/// ```mlir
/// %count = gauge.let %zero : i64
/// ```
#[op(
    dialect(Gauge),
    name = "let",
    format = "$init attr-dict `:` type($init)",
    impls(SlotAllocation)
)]
pub struct LetOp<T> {
    init: Operand<T>,
    #[result(effects(Allocate))]
    cell: OpResult<CellFor<T>>,
}

/// What a variable holds.
///
/// ```mlir
/// %value = gauge.get %count : <i64>
/// ```
#[op(dialect(Gauge), name = "get", format = "$cell attr-dict `:` type($cell)", impls(SlotUser))]
pub struct GetOp<C: Cell> {
    #[operand(effects(Read))]
    cell: Operand<C>,
    value: OpResult<Content<C>>,
}

/// Gives a variable a new value.
///
/// ```mlir
/// gauge.set %value into %count : <i64>
/// ```
#[op(
    dialect(Gauge),
    name = "set",
    format = "$value `into` $cell attr-dict `:` type($cell)",
    impls(SlotUser)
)]
pub struct SetOp<C: Cell> {
    value: Operand<Content<C>>,
    #[operand(effects(Write))]
    cell: Operand<C>,
}

impl SlotAllocation for LetOp {
    fn slot_type(self, ir: &Ir) -> Option<Type> {
        Some(self.init(ir).ty(ir))
    }

    fn initial_value(self, builder: &mut Builder<'_>) -> Value {
        self.init(builder)
    }
}

impl SlotUser for GetOp {
    fn slot_use(self, _: &Ir, _: Value, _: Type) -> Option<SlotUse> {
        Some(SlotUse::Read)
    }
}

impl SlotUser for SetOp {
    fn slot_use(self, ir: &Ir, cell: Value, _: Type) -> Option<SlotUse> {
        (cell == self.cell(ir)).then_some(SlotUse::Write)
    }
}
