//! MLIR's `ub` dialect: ops that stand for undefined behaviour.
//!
//! - Poison is a constant of any type, so a fold of any dialect can give it, as a [`PoisonAttr`].
//! - The crate depends on no other dialect.

use xrcf_core::evaluate::{Evaluate, EvaluateAttr, Evaluator, Trap, Val};
use xrcf_core::prelude::*;
use xrcf_core::rewrite::{Fold, Folded, Folder, MaterializeConstant};

/// Poison values and unreachable code.
#[dialect(name = "ub", ops(PoisonOp, UnreachableOp), attrs(PoisonAttr))]
pub struct Ub;

/// The constant of any type that is poison in every element.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(dialect(Ub), name = "poison", impls(EvaluateAttr))]
pub struct PoisonAttr;

impl EvaluateAttr for PoisonAttr {
    fn evaluate(&self, _: &Context, _: Type) -> Option<Val> {
        Some(Val::Poison)
    }
}

/// Makes a poison value: what an op gives when it has no valid result. Arithmetic on poison gives
/// poison, and branching on it is undefined, so a compiler may put any value in its place.
///
/// ```mlir
/// %unused = ub.poison : vector<4xf32>
/// ```
#[op(
    dialect(Ub),
    name = "poison",
    format = "attr-dict (`<` qualified($value)^ `>`)? `:` type($result)",
    impls(Pure, ConstantLike)
)]
pub struct PoisonOp {
    #[attr(default)]
    value: Attr<PoisonAttr>,
    result: OpResult,
}

impl Fold for PoisonOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        Some(PoisonAttr.intern(folder).into())
    }
}

/// Ends a block that never runs. Reaching it is undefined.
///
/// ```mlir
/// func.func @never_called() {
///   ub.unreachable
/// }
/// ```
#[op(dialect(Ub), name = "unreachable", format = "attr-dict", impls(Terminator))]
pub struct UnreachableOp {}

impl Evaluate for UnreachableOp {
    fn evaluate(self, _: &Ir) -> Evaluator<'_> {
        Evaluator::new(|_| Err(Trap::undefined("is reached")))
    }
}

impl MaterializeConstant for Ub {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        let is_poison = value.is::<PoisonAttr>(builder);
        is_poison.then(|| PoisonOp::build().result(ty).insert(builder).result(builder))
    }
}
