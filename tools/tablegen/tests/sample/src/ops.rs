//! The ops of the `sample` dialect.

use xrcf_core::define::kinds::Number;
use xrcf_core::op_class;
use xrcf_core::prelude::*;

use crate::{
    Access, CellContentType, CellType, Matrix, MeshType, Order, Plain, SI32, Sample, SampleNumber,
    TileAttr, TokenType,
};

#[op_class(dialect(Sample), format = "$lhs `,` $rhs attr-dict `:` type($result)")]
struct Binary<T: SampleNumber> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<T>,
}

/// Adds.
// TODO(port): not simplified: AddOp::fold
#[op(class(Binary), name = "add", impls(Pure, Commutative))]
pub struct AddOp;

// TODO(port): not simplified: SubOp::getCanonicalizationPatterns
#[op(class(Binary), name = "sub", impls(Pure))]
pub struct SubOp;

#[op(class(Binary), name = "max", impls(Pure))]
pub struct MaxOp;

#[op(dialect(Sample), name = "constant", format = "attr-dict $value", greedy, impls(Pure))]
pub struct ConstantOp<T: SampleNumber> {
    value: Attr<Typed<T>>,
    result: OpResult<T>,
}

#[op(
    dialect(Sample),
    name = "compare",
    format = "$order $lhs `,` $rhs attr-dict `:` type($lhs)",
    impls(Pure)
)]
pub struct CompareOp<T: SampleNumber> {
    order: Attr<Order>,
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<I1>,
}

// TODO(port): not checked: Storable
// TODO(port): not verified: StoreOp::verify
#[op(
    dialect(Sample),
    name = "store",
    format = "(`volatile` $is_volatile^)? $in_ `,` $cell (`after` $wait_for^)? (`access`
              $access_kind^)? attr-dict `:` type($cell)",
    effects(Write),
    operand_sizes,
    greedy,
    camel_case
)]
pub struct StoreOp<T: CellType> {
    in_: Operand<CellContentType<T>>,
    cell: Operand<T>,
    wait_for: Option<Operand<TokenType>>,
    #[attr(default = Access::WRITE)]
    access_kind: Attr<Access>,
    is_volatile: Flag,
    alignment: Option<Attr<i64, Positive>>,
}

// TODO(port): no default: defaultFill()
#[op(
    dialect(Sample),
    name = "shift",
    format = "$input `by` $by attr-dict `:` functional-type($input, $result)",
    greedy,
    camel_case,
    impls(Pure)
)]
pub struct ShiftOp<T: Matrix> {
    input: Operand<T>,
    by: Attr<Number<SI32>>,
    #[attr(default)]
    axes: Attr<DenseArray<i64>>,
    type_: Option<Attr<TileAttr>>,
    fill: Option<Attr<f64>>,
    result: OpResult<AllOf<(Matrix, SameElement<T>)>>,
}

#[op(dialect(Sample), name = "keep", format = "($values^ `:` type($values))? attr-dict", greedy)]
pub struct KeepOp<T: SampleNumber> {
    values: Vec<Operand<T>>,
}

#[op(dialect(Sample), name = "task", format = "$sym_name $body attr-dict", impls(SymbolOp))]
pub struct TaskOp {
    sym_name: Attr<SymbolName>,
    #[region(terminator(DoneOp))]
    body: Region,
}

// TODO(port): not checked: Plain
#[op(
    dialect(Sample),
    name = "done",
    format = "($values^ `:` type($values))? attr-dict",
    parent(TaskOp),
    impls(Terminator)
)]
pub struct DoneOp {
    values: Vec<Operand<Plain>>,
}

// TODO(port): generic form only, for a directive in: custom<Target>($target,
//   "compile_error!()") attr-dict
// TODO(port): not implemented: the arguments of its successors
#[op(dialect(Sample), name = "jump", impls(Terminator, BranchOp))]
pub struct JumpOp {
    target: Successor,
}

impl BranchOp for JumpOp {
    fn verify_successors(self, _: &Ir) -> Result {
        Ok(())
    }
}

// TODO(port): generic form only, until this is inferred: the type of $mesh in attr-dict
#[op(dialect(Sample), name = "probe")]
pub struct ProbeOp {
    mesh: OpResult<MeshType>,
}
