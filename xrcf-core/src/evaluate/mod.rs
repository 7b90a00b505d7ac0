//! What ops mean, and an interpreter that follows from it.
//!
//! - An op's meaning is written once, as an [`Evaluate`]. It then folds on constants and runs in the
//!   [`Interpreter`].
//! - Constants, branches, conditionals, counted loops and calls need none: they run through
//!   `ConstantLike`, `BranchOp`, `RegionBranchOp`, `LoopLike` and `CallLike`.
//! - A [`Val`] is not interned, so running a program does not make the context grow.
//! - Undefined behaviour ends a run with a [`Trap`]. So does passing one of the [`Limits`].

mod array;
mod code;
mod constants;
mod evaluator;
mod fold;
mod interpreter;
mod last_uses;
mod machine;
mod memory;
mod run;
mod runner;
mod trap;
mod val;

pub use array::Array;
pub use constants::EvaluateAttr;
pub use evaluator::{Evaluator, Outcome, Scalar};
pub(crate) use fold::fold_constants;
pub use interpreter::{Interpreter, Limits};
pub use machine::Machine;
pub use memory::{Buffer, MemRef, Memory, Storage};
pub use runner::{format_element, format_general};
pub use trap::{Trap, TrapKind};
pub use val::Val;

use crate::context::{Context, Extension, OpInfo};
use crate::define::OpDef;
use crate::define::hooks::Probe;
use crate::ir::{Ir, Op};
use crate::rewrite::FoldHook;

/// What an op computes. `#[op]` notices the implementation by itself.
///
/// An op without effects or regions then folds when its operands are constants, after its own
/// [`Fold`](crate::rewrite::Fold) if it has one.
///
/// ```
/// use xrcf_core::evaluate::{Evaluate, Evaluator, Interpreter, Val};
/// # use xrcf_core::prelude::*;
/// # #[dialect(name = "toy", ops(ScaleOp, FuncOp, ReturnOp))]
/// # struct Toy;
/// # #[op(dialect(Toy), name = "return", format = "$value attr-dict", impls(Pure, ReturnLike))]
/// # struct ReturnOp { value: Operand<I32> }
/// # #[op(dialect(Toy), name = "func", impls(IsolatedFromAbove, SymbolOp, CallableOp),
/// #      format = "$sym_name `` custom<Signature>($function_type, args($body)) attr-dict-with-keyword $body")]
/// # struct FuncOp<F: FunctionType> {
/// #     sym_name: Attr<SymbolName>,
/// #     function_type: Attr<TypeValue<F>>,
/// #     body: Region<Inputs<F>>,
/// # }
/// # impl CallableOp for FuncOp {}
///
/// #[op(dialect(Toy), name = "scale", format = "$input `by` $factor attr-dict", impls(Pure))]
/// struct ScaleOp {
///     input: Operand<I32>,
///     factor: Attr<i64>,
///     result: OpResult<I32>,
/// }
///
/// impl Evaluate for ScaleOp {
///     fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
///         let factor = Int::new(32, self.factor(ir));
///         // `None`, on overflow, is poison.
///         Evaluator::unary(move |input: &Int| input.checked_smul(&factor))
///     }
/// }
///
/// let text = "toy.func @triple(%x: i32) -> i32 { %y = toy.scale %x by 3  toy.return %y }";
/// let module = xrcf_core::parse_source(text, &Context::new(Registry::new().with::<Toy>()))?;
/// let mut interpreter = Interpreter::new(&module.ir, module.root);
/// assert_eq!(interpreter.call("triple", [14_i32.into()])?, [Val::from(42_i32)]);
/// assert_eq!(interpreter.call("triple", [i32::MAX.into()])?, [Val::Poison]);
/// # Ok::<(), Diagnostics>(())
/// ```
pub trait Evaluate: OpDef {
    /// Reads the op's attributes and types, once, and returns what is to run each time the op does.
    fn evaluate(self, ir: &Ir) -> Evaluator<'_>;
}

/// The extension of an op that implements [`Evaluate`].
struct EvaluateHook(fn(Op, &Ir) -> Evaluator<'_>);

#[allow(missing_docs)]
impl<O: Evaluate> Probe<O> {
    pub const EVALUATE: Extension =
        Extension::new(&EvaluateHook(|op, ir| O::from_op_unchecked(op).evaluate(ir)));
    /// Makes drivers try to fold an op that has no fold of its own.
    pub const EMPTY_FOLD: Extension = Extension::new(&FoldHook(|_, _| None, &[]));
}

/// The results of one op, which has no regions, on these operands.
///
/// # Panics
/// If the op has another number of operands.
pub fn evaluate_op(ir: &Ir, op: Op, operands: &[Val]) -> Result<Vec<Val>, Trap> {
    assert_eq!(operands.len(), op.operands(ir).len(), "misused API: the op has other operands");
    let mut machine = Machine::for_op(ir, op, Limits::default());
    machine.set_all(op.operands(ir), operands.iter().cloned());
    let outcome = match Evaluator::of(ir, op).filter(|_| op.regions(ir).is_empty()) {
        Some(evaluator) => machine.run_alone(&evaluator),
        None => Err(Trap::unsupported("cannot be evaluated by itself")),
    };
    outcome.map_err(|trap| trap.at(ir, op))?;
    Ok(op.results(ir).iter().map(|&result| machine.get(result).clone()).collect())
}

impl OpInfo {
    /// Whether ops of this kind implement [`Evaluate`].
    pub fn can_evaluate(&'static self, cx: &Context) -> bool {
        cx.extension::<EvaluateHook>(self).is_some()
    }
}

impl<'a> Evaluator<'a> {
    /// What the [`Evaluate`] of `op` gives, if it has one.
    pub fn of(ir: &'a Ir, op: Op) -> Option<Self> {
        Some(ir.extension::<EvaluateHook>(op.info(ir))?.0(op, ir))
    }
}
