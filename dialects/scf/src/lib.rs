//! The `scf` dialect: conditionals and loops whose bodies are regions.
//!
//! - A body can use the values around it. Values leave it only as the operands of its terminator.
//! - [`ConvertScfToCf`] lowers every op to branches, so a back end needs to know only `cf`.
//!
//! ```
//! use xrcf_core::prelude::*;
//! use xrcf_scf::{ForOp, Scf};
//!
//! let cx = Context::new(Registry::new().with::<Scf>().with::<xrcf_arith::Arith>());
//! let text = "%one = arith.constant 1 : index
//!             %ten = arith.constant 10 : index
//!             scf.for %i = %one to %ten step %one {}";
//! let module = xrcf_core::parse_source(text, &cx)?;
//! let ir = &module.ir;
//! let repeated: ForOp = module.root.walk(ir).find_map(|op| op.get(ir)).unwrap();
//! assert_eq!(repeated.upper_bound(ir).constant(ir), Some(Attribute::int(ir, Type::INDEX, 10)));
//! # Ok::<(), Diagnostics>(())
//! ```

mod build;
mod canonical;
mod conditionals;
mod evaluate;
mod loops;
mod parallel;
mod parallel_syntax;
mod sequential;
mod to_cf;

pub use conditionals::{ExecuteRegionOp, IfOp, IndexSwitchOp};
pub use loops::{ConditionOp, ForOp, WhileOp};
pub use parallel::{ForallOp, InParallelOp, ParallelOp, ParallelUpdate, ReduceOp, ReduceReturnOp};
pub use parallel_syntax::Counters;
pub use sequential::{ForallToFor, ForallToParallel};
pub use to_cf::ConvertScfToCf;
use xrcf_core::prelude::*;

/// Structured control flow.
#[dialect(
    name = "scf",
    ops(
        IfOp,
        IndexSwitchOp,
        ExecuteRegionOp,
        ForOp,
        WhileOp,
        ConditionOp,
        YieldOp,
        ParallelOp,
        ReduceOp,
        ReduceReturnOp,
        ForallOp,
        InParallelOp
    ),
    depends(xrcf_cf::Cf),
    passes(ConvertScfToCf, ForallToFor, ForallToParallel)
)]
pub struct Scf;

/// Ends a region, and hands its operands to the op around it. Without operands it can be left out
/// of a `for`, an `if` or an `index_switch`.
///
/// ```mlir
/// %same = scf.execute_region -> i32 {
///   scf.yield %value : i32
/// }
/// ```
#[op(
    dialect(Scf),
    name = "yield",
    format = "attr-dict ($values^ `:` type($values))?",
    parent(ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp),
    impls(Pure, ReturnLike)
)]
pub struct YieldOp {
    values: Vec<Operand>,
}
