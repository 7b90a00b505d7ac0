//! Ops that share fields, options and impls.

use xrcf_core::prelude::*;
use xrcf_core::{for_ops, op_class};

use super::{Test, check, first, generic, stable};

#[op_group(dialect(Test), ops(ShiftOp))]
pub struct Ops;

#[op_group(dialect(Test), ops(PlusOp, MinusOp))]
pub struct Checked;

#[op_class(dialect(Test), camel_case, impls(Pure), example = "%z = t.{name} %x, %y : i32")]
struct Base;

#[op_class(class(Base), format = "$lhs `,` $rhs attr-dict `:` type($result)")]
struct Binary<T: AnyOf<(AnyInteger, AnyFloat)>> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<T>,
}

#[op_class(class(Base))]
struct Wrapping {
    no_wrap: Flag,
    #[attr(default = Attribute::unit(cx))]
    extra_note: Attr<Attribute>,
}

/// Adds.
#[op(class(Binary, Wrapping), name = "plus", impls(Pure, Commutative))]
pub struct PlusOp;

/// Subtracts.
///
/// ```mlir
/// %difference = t.minus %x, %y : i8
/// ```
#[op(class(Binary), name = "minus")]
pub struct MinusOp<T: SignlessInteger>;

#[op(class(Binary), name = "shift_by", format = "$lhs `by` $rhs attr-dict `:` type($result)")]
pub struct ShiftOp {
    round_up: Flag,
    rhs: Operand<Index>,
}

#[for_ops(..Checked)]
impl Verify for _ {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(!self.repeats(ir), self, ir, "uses one value twice");
        Ok(())
    }
}

#[for_ops(ShiftOp, ..Checked)]
impl _ {
    fn repeats(self, ir: &Ir) -> bool {
        self.lhs(ir) == self.rhs(ir)
    }
}

#[test]
fn an_op_has_the_fields_and_options_of_its_classes() {
    stable(&["%0 = t.plus %arg0, %arg1 {noWrap} : i32"]);
    assert!(generic("t.plus %arg0, %arg1 : i32").contains("<{extraNote}>"));
    assert_eq!(PlusOp::info().schema().unwrap().traits(), ["Pure", "Commutative"]);
    assert!(!MinusOp::info().flags().is_commutative());
}

#[test]
fn an_op_replaces_fields_and_adds_bounds() {
    stable(&["%0 = t.shift_by %arg2 by %arg3 {roundUp} : f32"]);
    let (ir, shift) = first::<ShiftOp>("t.shift_by %arg2 by %arg3 : f32");
    assert_eq!(shift.rhs(&ir), shift.operand(&ir, 1));
    assert!(!shift.repeats(&ir));
    assert_eq!(
        check("t.minus %arg2, %arg2 : f32"),
        "'t.minus' op operand `lhs` is 'f32', but must be a signless integer"
    );
}

#[test]
fn the_example_of_a_class_is_for_ops_without_one() {
    assert_eq!(PlusOp::info().doc(), "Adds.\n\n```mlir\n%z = t.plus %x, %y : i32\n```\n");
    assert!(!MinusOp::info().doc().contains("%z"));
}

#[test]
fn one_impl_serves_each_op_of_a_group() {
    assert_eq!(check("t.plus %arg0, %arg0 : i32"), "'t.plus' op uses one value twice");
    assert_eq!(check("t.minus %arg0, %arg0 : i32"), "'t.minus' op uses one value twice");
}
