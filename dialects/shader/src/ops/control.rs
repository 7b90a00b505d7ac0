//! Structured control flow.
//!
//! Every region is one block that ends in `shader.yield`. A branch is an ordinary op, after which
//! the rest of its block does not run. Branches, loops and switches declare no effects, so passes
//! assume the worst of them, and of whatever holds them.

use std::collections::HashSet;

use xrcf_core::op_class;
use xrcf_core::prelude::*;

use super::{FuncOp, scalars_of};
use crate::constraints::{AnyValue, Boolean, IntegerScalar};
use crate::types::{glsl_name, is_value_type};
use crate::{Components, Scalar, Shader};

/// Selections, loops, switches and branches.
#[op_group(
    dialect(Shader),
    ops(
        YieldOp,
        SequenceOp,
        IfOp,
        LogicalAndOp,
        LogicalOrOp,
        LoopOp,
        SwitchOp,
        CaseOp,
        BreakOp,
        ContinueOp,
        ReturnOp,
        DiscardOp
    )
)]
pub(crate) struct ControlOps;

/// Ends a region and gives its value, if it has one. Without a value it need not be written.
///
/// ```mlir
/// shader.func @same(%x: !shader.scalar<int>) -> !shader.scalar<int> {
///   shader.yield %x : !shader.scalar<int>
/// }
/// ```
#[op(
    dialect(Shader),
    name = "yield",
    format = "attr-dict ($value^ `:` type($value))?",
    impls(Pure, Terminator, ReturnLike)
)]
pub struct YieldOp {
    value: Option<Operand<AnyValue>>,
}

/// The `shader.yield` that ends a region, unless the region is empty.
pub(crate) fn yield_of(ir: &Ir, region: Region) -> Option<YieldOp> {
    region.entry(ir)?.last_op(ir)?.get(ir)
}

/// Statements in braces.
///
/// ```mlir
/// shader.sequence {
///   %inner = shader.variable "inner" : !shader.ref<!shader.scalar<int>>
/// }
/// ```
#[op(dialect(Shader), name = "sequence", format = "$body attr-dict", impls(RecursiveEffects))]
pub struct SequenceOp {
    #[region(terminator(YieldOp), yields(()))]
    body: Region<()>,
}

/// `if`, and with a result `?:`. Only the chosen region runs.
///
/// ```mlir
/// %sign = shader.if %is_negative -> !shader.scalar<int> {
///   %minus = shader.constant <-1> : !shader.scalar<int>
///   shader.yield %minus : !shader.scalar<int>
/// } else {
///   %plus = shader.constant <1> : !shader.scalar<int>
///   shader.yield %plus : !shader.scalar<int>
/// }
/// ```
#[op(
    dialect(Shader),
    name = "if",
    format = "$condition (`->` type($values)^)? $then (`else` $otherwise^)? attr-dict",
    impls(RecursiveEffects)
)]
pub struct IfOp<Ts> {
    condition: Operand<Boolean>,
    values: OpResults<Ts>,
    #[region(terminator(YieldOp), yields(Ts))]
    then: Region<()>,
    #[region(blocks = 0..=1, terminator(YieldOp), yields(Ts))]
    otherwise: Region<()>,
}

impl Verify for IfOp {
    fn verify(self, ir: &Ir) -> Result {
        match self.values(ir) {
            [] => Ok(()),
            [_] if self.otherwise(ir).is_empty(ir) => {
                Err(self.error(ir, "has a result, so it needs `else`"))
            }
            [result] if is_value_type(ir, result.ty(ir)) => Ok(()),
            _ => {
                Err(self
                    .error(ir, "has at most one result, which is a value of the shader dialect"))
            }
        }
    }
}

/// The value of a constant condition.
pub(crate) fn known_condition(folder: &Folder<'_>, condition: Value) -> Option<bool> {
    Some(scalars_of(folder, condition)? == [Scalar::Bool(true)])
}

/// Logic whose second operand is a region, which may not run.
#[op_class(
    dialect(Shader),
    format = "$lhs $rhs attr-dict",
    impls(RecursiveEffects),
    example = "%result = shader.{name} %first {\n  \
               %second = shader.constant <true> : !shader.scalar<bool>\n  \
               shader.yield %second : !shader.scalar<bool>\n}"
)]
struct ShortCircuit {
    lhs: Operand<Boolean>,
    result: OpResult<Boolean>,
    #[region(terminator(YieldOp), yields(Boolean))]
    rhs: Region<()>,
}

/// `lhs && rhs`. The region runs only if `lhs` is true.
#[op(class(ShortCircuit), name = "logical_and")]
pub struct LogicalAndOp;

/// `lhs || rhs`. The region runs only if `lhs` is false.
#[op(class(ShortCircuit), name = "logical_or")]
pub struct LogicalOrOp;

/// For `&&` and `||`, the value of the left operand for which the right one runs.
pub(crate) fn evaluates_rhs_if(ir: &Ir, op: Op) -> Option<bool> {
    let is_and = op.is::<LogicalAndOp>(ir);
    (is_and || op.is::<LogicalOrOp>(ir)).then_some(is_and)
}

/// The three kinds of loop.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
pub enum LoopKind {
    /// Tests before each iteration, and may have an `init` and a `step`.
    For,
    /// Tests before each iteration.
    While,
    /// Tests after each iteration.
    DoWhile,
}

/// A loop. Without a condition it ends only by a branch. `continue` goes to the step and then to
/// the condition. `unroll` is a hint that the loop be unrolled whole, which reaches LLVM.
///
/// The regions share variables, so those are declared before the loop and initialized inside it.
///
/// ```mlir
/// %i = shader.variable "i" : !shader.ref<!shader.scalar<int>>
/// %zero = shader.constant <0> : !shader.scalar<int>
/// %four = shader.constant <4> : !shader.scalar<int>
/// shader.loop for unroll init {
///   shader.initialize %i, %zero : !shader.ref<!shader.scalar<int>>, !shader.scalar<int>
/// } condition {
///   %now = shader.load %i : !shader.ref<!shader.scalar<int>>
///   %more = shader.less %now, %four : !shader.scalar<int>, !shader.scalar<int>
///   shader.yield %more : !shader.scalar<bool>
/// } step {
///   %next = shader.increment pre %i : !shader.ref<!shader.scalar<int>>
/// } body {
/// }
/// ```
#[op(
    dialect(Shader),
    name = "loop",
    format = "$kind (`unroll` $unroll^)? (`init` $init^)? (`condition` $condition^)? (`step` $step^)?
              `body` $body attr-dict"
)]
pub struct LoopOp {
    kind: Attr<LoopKind>,
    unroll: Flag,
    #[region(blocks = 0..=1, terminator(YieldOp), yields(()))]
    init: Region<()>,
    #[region(blocks = 0..=1, terminator(YieldOp), yields(Boolean))]
    condition: Region<()>,
    #[region(blocks = 0..=1, terminator(YieldOp), yields(()))]
    step: Region<()>,
    #[region(terminator(YieldOp), yields(()))]
    body: Region<()>,
}

impl Verify for LoopOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_bare = self.init(ir).is_empty(ir) && self.step(ir).is_empty(ir);
        if is_bare || self.kind(ir) == LoopKind::For {
            return Ok(());
        }
        Err(self.error(ir, "has `init` or `step`, which only a `for` loop can have"))
    }
}

/// Jumps to the case whose label equals the selector, or else to the default, if there is one.
/// The body holds nothing but cases.
///
/// ```mlir
/// shader.switch %material : !shader.scalar<int> {
///   shader.case <1> {
///     shader.break
///   }
///   shader.case default {
///     shader.discard
///   }
/// }
/// ```
#[op(dialect(Shader), name = "switch", format = "$selector `:` type($selector) $body attr-dict")]
pub struct SwitchOp {
    selector: Operand<IntegerScalar>,
    #[region(terminator(YieldOp), yields(()))]
    body: Region<()>,
}

impl SwitchOp {
    /// The cases, in order.
    pub fn cases(self, ir: &Ir) -> impl Iterator<Item = CaseOp> {
        self.body(ir).ops(ir).filter_map(|op| op.get(ir))
    }
}

impl Verify for SwitchOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let is_stray = |op: &Op| !op.is::<CaseOp>(ir) && !op.is::<YieldOp>(ir);
        if let Some(stray) = self.body(ir).ops(ir).find(is_stray) {
            return Err(stray.error(ir, "is in a switch, but in none of its cases"));
        }
        let (selector, mut seen) = (self.selector(ir).ty(ir), HashSet::new());
        for case in self.cases(ir) {
            if case.label(ir).is_some_and(|label| !label.fit(ir, selector)) {
                let selector = glsl_name(ir, selector);
                return Err(case.error(ir, format_args!("label must be one `{selector}`")));
            }
            ensure!(seen.insert(case.label(ir)), case, ir, "repeats the label of an earlier case");
        }
        Ok(())
    }
}

/// A label of a switch, with the statements up to the next one. Control falls through from its
/// end to the next case.
///
/// ```mlir
/// shader.switch %n : !shader.scalar<uint> {
///   shader.case <2u> {
///   }
///   shader.case <3u> {
///     shader.discard
///   }
/// }
/// ```
#[op(
    dialect(Shader),
    name = "case",
    format = "($label^):(`default`)? $body attr-dict",
    parent(SwitchOp)
)]
pub struct CaseOp {
    /// Absent for `default`.
    label: Option<Attr<Components>>,
    #[region(terminator(YieldOp), yields(()))]
    body: Region<()>,
}

/// Whether `op` is in the body of a loop, or with `or_switch` in a switch, of its own function.
fn is_enclosed(ir: &Ir, op: Op, or_switch: bool) -> bool {
    for region in std::iter::successors(op.parent_region(ir), |region| region.parent_region(ir)) {
        match region.parent(ir) {
            Some(owner) if let Some(owner) = owner.get::<LoopOp>(ir) => {
                return owner.body(ir) == region;
            }
            Some(owner) if or_switch && owner.is::<SwitchOp>(ir) => return true,
            _ if region.is_isolated(ir) => break,
            _ => {}
        }
    }
    false
}

/// Leaves the nearest loop or switch.
///
/// ```mlir
/// shader.loop while body {
///   shader.break
/// }
/// ```
#[op(dialect(Shader), name = "break", format = "attr-dict")]
pub struct BreakOp {}

impl Verify for BreakOp {
    fn verify(self, ir: &Ir) -> Result {
        is_enclosed(ir, *self, true)
            .then_some(())
            .ok_or_else(|| self.error(ir, "must be in a loop or a switch"))
    }
}

/// Ends this iteration of the nearest loop.
///
/// ```mlir
/// shader.loop do_while condition {
///   %again = shader.constant <false> : !shader.scalar<bool>
///   shader.yield %again : !shader.scalar<bool>
/// } body {
///   shader.continue
/// }
/// ```
#[op(dialect(Shader), name = "continue", format = "attr-dict")]
pub struct ContinueOp {}

impl Verify for ContinueOp {
    fn verify(self, ir: &Ir) -> Result {
        is_enclosed(ir, *self, false)
            .then_some(())
            .ok_or_else(|| self.error(ir, "must be in a loop"))
    }
}

/// Leaves the function, from any depth.
///
/// ```mlir
/// shader.func @first(%early: !shader.scalar<bool>, %a: !shader.scalar<int>, %b: !shader.scalar<int>) -> !shader.scalar<int> {
///   shader.if %early {
///     shader.return(%a : !shader.scalar<int>)
///   }
///   shader.yield %b : !shader.scalar<int>
/// }
/// ```
#[op(
    dialect(Shader),
    name = "return",
    format = "(`(` $value^ `:` type($value) `)`)? attr-dict",
    impls(FunctionBound)
)]
pub struct ReturnOp {
    value: Option<Operand<AnyValue>>,
}

impl FunctionBound for ReturnOp {}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(function) = FuncOp::around(ir, *self) else {
            return Err(self.error(ir, "must be in a 'shader.func'"));
        };
        match function.result_type(ir) {
            result if result == self.value(ir).map(|value| value.ty(ir)) => Ok(()),
            Some(result) => {
                Err(self.error(ir, format_args!("must return a '{}'", result.display(ir))))
            }
            None => Err(self.error(ir, "has a value, but the function returns none")),
        }
    }
}

/// Abandons the pixel: its outputs are not used, and the shader ends.
///
/// ```mlir
/// shader.if %is_transparent {
///   shader.discard
/// }
/// ```
#[op(dialect(Shader), name = "discard", format = "attr-dict")]
pub struct DiscardOp {}
