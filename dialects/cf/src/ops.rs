//! The ops.

use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::prelude::*;

use crate::Cf;
use crate::cases::SwitchCases;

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

/// Goes on in the block of the first case that equals the flag, or else in the default one.
///
/// ```mlir
/// func.func @lookup(%key: i8, %a: f32, %b: f32) -> f32 {
///   cf.switch %key : i8, [
///     default: ^done(%a : f32),
///     7: ^done(%b : f32)
///   ]
/// ^done(%found: f32):
///   return %found : f32
/// }
/// ```
#[op(
    dialect(Cf),
    name = "switch",
    format = "$flag `:` type($flag) `,` `[` `\\n`
              custom<SwitchCases>(ref(type($flag)), $default_dest, $default_operands,
                  type($default_operands), $case_values, $case_dests, $case_operands,
                  type($case_operands))
              `]` attr-dict",
    impls(Pure, BranchOp)
)]
pub struct SwitchOp {
    flag: Operand<AnyInteger>,
    default_operands: Vec<Operand>,
    #[operand(segments = "case_operand_segments")]
    case_operands: Vec<Vec<Operand>>,
    /// A vector with the value of each case, if there are any.
    case_values: Option<Attr<DenseElementsAttr>>,
    #[successor(args = default_operands)]
    default_dest: Successor,
    #[successor(args = case_operands)]
    case_dests: Vec<Successor>,
}

impl SwitchOp {
    /// The value of each case.
    pub fn cases(self, ir: &Ir) -> impl Iterator<Item = Int> {
        self.case_values(ir).into_iter().flat_map(DenseElementsAttr::ints)
    }

    /// What `case_values` holds for these cases of a flag of type `ty`.
    ///
    /// # Panics
    /// If a case is not as wide as `ty`.
    pub fn pack_cases(cx: &Context, ty: Type, cases: Vec<Int>) -> Option<DenseElementsAttr> {
        let vector = xrcf_core::types::VectorType::new([cases.len() as i64], ty);
        (!cases.is_empty()).then(|| {
            DenseElementsAttr::from_ints(cx, vector.intern(cx), cases)
                .expect("misused API: a case has another type than the flag")
        })
    }
}

impl BranchOp for SwitchOp {
    fn taken_successor(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<usize> {
        if self.case_dests(ir).is_empty() {
            return Some(0);
        }
        let flag = (*constants.first()?)?.as_int(ir)?;
        Some(self.cases(ir).position(|case| case == *flag).map_or(0, |case| case + 1))
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result {
        let (values, blocks) = (self.case_values(ir), self.case_dests(ir).len());
        let (flag, count) = (self.flag(ir).ty(ir), values.map_or(0, DenseElementsAttr::len));
        if let Some(ty) = values.map(|all| all.ty().element_or_self(ir)).filter(|ty| *ty != flag) {
            let (ty, flag) = (ty.display(ir), flag.display(ir));
            return Err(
                self.error(ir, format_args!("has cases of type '{ty}', but `flag` is '{flag}'"))
            );
        }
        match count == blocks {
            true => Ok(()),
            false => {
                Err(self.error(ir, format_args!("has {count} `case_values` for {blocks} blocks")))
            }
        }
    }
}
