//! The ops other than `cf.switch`.

use xrcf_core::prelude::*;

use crate::Cf;

/// Stops the program, with a message, unless the condition holds.
///
/// ```mlir
/// cf.assert %in_bounds, "the index is out of bounds"
/// ```
#[op(dialect(Cf), name = "assert", format = "$condition `,` $msg attr-dict")]
pub struct AssertOp {
    condition: Operand<I1>,
    msg: Attr<Name>,
}

/// Goes on in another block, whose arguments get the operands.
///
/// ```mlir
/// func.func @pass(%x: i32) -> i32 {
///   cf.br ^next(%x : i32)
/// ^next(%y: i32):
///   return %y : i32
/// }
/// ```
#[op(
    dialect(Cf),
    name = "br",
    format = "$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict",
    impls(Pure)
)]
pub struct BrOp {
    dest_operands: Vec<Operand>,
    #[successor(args = dest_operands)]
    dest: Successor,
}

/// Goes on in one block if the condition holds, and in another if not. The weights say how likely
/// each is.
///
/// ```mlir
/// func.func @choose(%flag: i1, %a: i32, %b: i32) -> i32 {
///   cf.cond_br %flag weights([9, 1]), ^done(%a : i32), ^done(%b : i32)
/// ^done(%chosen: i32):
///   return %chosen : i32
/// }
/// ```
#[op(
    dialect(Cf),
    name = "cond_br",
    format = "$condition (`weights` `(` $branch_weights^ `)`)? `,`
              $true_dest (`(` $true_operands^ `:` type($true_operands) `)`)? `,`
              $false_dest (`(` $false_operands^ `:` type($false_operands) `)`)? attr-dict",
    impls(Pure, BranchOp)
)]
pub struct CondBrOp {
    condition: Operand<I1>,
    true_operands: Vec<Operand>,
    false_operands: Vec<Operand>,
    branch_weights: Option<Attr<DenseArray<i32>, Weights>>,
    #[successor(args = true_operands)]
    true_dest: Successor,
    #[successor(args = false_operands)]
    false_dest: Successor,
}

#[constraint("two weights that are not both zero")]
fn Weights(cx: &Context, attr: Attribute) -> bool {
    let weights = attr.get::<xrcf_core::attrs::DenseArrayAttr>(cx);
    weights.is_some_and(|all| all.is_empty() || all.len() == 2 && all.i64s().any(|each| each != 0))
}

impl BranchOp for CondBrOp {
    fn taken_successor(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<usize> {
        Some(usize::from(!(*constants.first()?)?.as_bool(ir)?))
    }
}
