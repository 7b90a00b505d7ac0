//! Traits: interfaces that an op has by listing them in `impls(..)`.

use crate::context::Type;
use crate::diagnostic::Result;
use crate::interface;
use crate::ir::{Ir, Op};

/// The op has no effects and no undefined behaviour, so it can be removed, merged and moved.
#[interface(flags(PURE))]
pub trait Pure {}

/// The op neither reads nor changes any state, but may be undefined for some operands.
#[interface(flags(NO_EFFECTS))]
pub trait NoEffects {}

/// The op ends, and is defined for all operands, so it can run where the program would not run it.
#[interface(flags(SPECULATABLE))]
pub trait Speculatable {}

/// The op has the effects of the ops in its regions, and others only if it declares them.
#[interface(flags(RECURSIVE_EFFECTS), needs(regions = 1..))]
pub trait RecursiveEffects {}

/// The op can be speculated if all the ops in its regions can.
#[interface(flags(RECURSIVELY_SPECULATABLE), needs(regions = 1..))]
pub trait RecursivelySpeculatable {}

/// The order of the op's operands does not matter.
#[interface(flags(COMMUTATIVE), needs(operands = 2..))]
pub trait Commutative {}

/// The op always folds to a constant: to its attribute if it has just one, and else to what its
/// [`Fold`](crate::rewrite::Fold) gives.
#[interface(flags(CONSTANT), needs(operands = 0, results = 1))]
pub trait ConstantLike {}

/// The op ends a block. One with successors is a terminator without saying so.
#[interface(flags(TERMINATOR))]
pub trait Terminator {}

/// The op is a terminator that hands its operands to whatever entered its region.
#[interface(flags(RETURN_LIKE), needs(results = 0))]
pub trait ReturnLike {}

/// The op's regions use no value from outside, so passes can work on them in parallel.
#[interface(flags(ISOLATED_FROM_ABOVE), needs(regions = 1..))]
pub trait IsolatedFromAbove {}

/// In the op's regions, a use may come before its definition.
#[interface(flags(GRAPH_REGIONS), needs(regions = 1..))]
pub trait GraphRegions {}

/// The op changes what the ops in its regions compute, as a mask does. So no pass moves an op in
/// or out, or replaces one of them by an equal op from outside.
#[interface(needs(regions = 1..))]
pub trait MasksRegions {}

/// It matters which ops define the op's operands, so no block argument may stand in for one.
#[interface]
pub trait DirectOperands {}

/// The op's regions have a single block, which needs no terminator.
#[interface(flags(NO_TERMINATOR), needs(regions = 1..))]
pub trait NoTerminator {}

/// The op defines the symbol that its `sym_name` holds.
#[interface(flags(SYMBOL), needs(attr = "sym_name"))]
pub trait SymbolOp {}

/// The op's region is a scope for symbols.
#[interface(flags(SYMBOL_TABLE), needs(regions = 1))]
pub trait SymbolTableOp {}

/// The op works on vectors and tensors one element at a time, and a scalar operand stands for
/// each element.
#[interface(needs(operands = 1.., results = 1..))]
pub trait Elementwise {
    /// Checks that the results, and the operands that are not scalars, have one shape.
    #[verify(shapes)]
    fn verify_shapes(self, ir: &Ir) -> Result {
        verify_one_shape(ir, *self)
    }
}

fn verify_one_shape(ir: &Ir, op: Op) -> Result {
    let mut operands = op.operand_types(ir).filter(|ty| ty.is_shaped(ir));
    let Some(first) = operands.next() else {
        return match op.result_types(ir).any(|ty| ty.is_shaped(ir)) {
            true => Err(op.error(ir, "has only scalar operands, so its results must be scalars")),
            false => Ok(()),
        };
    };
    match operands.chain(op.result_types(ir)).find(|ty| !could_be_one_shape(ir, first, *ty)) {
        None => Ok(()),
        Some(other) => {
            let (first, other) = (first.display(ir), other.display(ir));
            Err(op.error(
                ir,
                format_args!(
                    "works element by element, but '{first}' and '{other}' differ in shape"
                ),
            ))
        }
    }
}

/// Whether two types are the same kind of container, and differ at most in sizes that are unknown.
fn could_be_one_shape(ir: &Ir, left: Type, right: Type) -> bool {
    if left == right {
        return true;
    }
    if left.is::<crate::types::VectorType>(ir) {
        return left.with_element(ir, Type::I1) == right.with_element(ir, Type::I1);
    }
    let sizes_agree = |(left, right)| crate::types::shaped::shapes_agree(left, right);
    left.info(ir) == right.info(ir) && left.shape(ir).zip(right.shape(ir)).is_none_or(sizes_agree)
}
