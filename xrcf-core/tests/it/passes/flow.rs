//! A small dialect with functions, branches, a loop and one cell of memory.

use xrcf_core::context::OpInfo;
use xrcf_core::prelude::*;

#[dialect(
    name = "flow",
    ops(
        NumOp, AddOp, DivOp, LoadOp, StoreOp, FnOp, RetOp, CallOp, GotoOp, TestOp, RepeatOp, NextOp
    ),
    ops(LevelOp, StrideOp)
)]
pub struct Flow;

#[op(dialect(Flow), name = "num", format = "$value attr-dict", impls(Pure, ConstantLike))]
pub struct NumOp<T> {
    value: Attr<Typed<T>>,
    result: OpResult<T>,
}

impl Fold for NumOp {
    fn fold(self, folder: &Folder) -> Option<Folded> {
        Some(self.value(folder).into())
    }
}

impl MaterializeConstant for Flow {
    fn materialize(builder: &mut Builder, value: Attribute, _: Type) -> Option<Value> {
        Some(NumOp::build().value(value).insert(builder).result(builder))
    }
}

#[op(
    dialect(Flow),
    name = "add",
    format = "$lhs `,` $rhs attr-dict (`:` type($result)^)?",
    impls(Pure, Commutative)
)]
pub struct AddOp<T = I64> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<T>,
}

impl Fold for AddOp {
    fn fold(self, folder: &Folder) -> Option<Folded> {
        let known = |value| folder.constant(value)?.as_i64(folder);
        match (known(self.lhs(folder)), known(self.rhs(folder))?) {
            (_, 0) => Some(self.lhs(folder).into()),
            (lhs, rhs) => {
                Some(Attribute::int(folder, self.result(folder).ty(folder), lhs? + rhs).into())
            }
        }
    }
}

#[op(
    dialect(Flow),
    name = "div",
    format = "$lhs `,` $rhs attr-dict",
    impls(NoEffects, ConditionallySpeculatable)
)]
pub struct DivOp {
    lhs: Operand<I64>,
    rhs: Operand<I64>,
    result: OpResult<I64>,
}

impl ConditionallySpeculatable for DivOp {
    fn can_speculate(self, ir: &Ir) -> bool {
        self.rhs(ir).constant(ir).and_then(|divisor| divisor.as_i64(ir)) > Some(0)
    }
}

#[op(dialect(Flow), name = "load", format = "attr-dict", impls(MemoryEffects))]
pub struct LoadOp {
    result: OpResult<I64>,
}

impl MemoryEffects for LoadOp {
    fn effects(self, _: &Ir) -> Vec<Effect> {
        vec![Effect::new(EffectKind::Read, None)]
    }
}

#[op(dialect(Flow), name = "store", format = "$value attr-dict")]
pub struct StoreOp {
    value: Operand<I64>,
}

#[op(
    dialect(Flow),
    name = "fn",
    format = "($sym_visibility^)? $sym_name `` custom<Signature>($function_type, args($body))
              attr-dict-with-keyword $body",
    default_dialect(Flow),
    impls(IsolatedFromAbove, SymbolOp, CallableOp)
)]
pub struct FnOp<F: FunctionType> {
    sym_name: Attr<SymbolName>,
    function_type: Attr<TypeValue<F>>,
    sym_visibility: Option<Attr<Visibility>>,
    body: Region<Inputs<F>>,
}

impl CallableOp for FnOp {
    fn jump_kind(self) -> Option<&'static OpInfo> {
        Some(GotoOp::info())
    }
}

#[op(
    dialect(Flow),
    name = "ret",
    format = "attr-dict ($values^ `:` type($values))?",
    impls(Pure, ReturnLike)
)]
pub struct RetOp {
    values: Vec<Operand>,
}

#[op(
    dialect(Flow),
    name = "call",
    format = "$callee `(` $arguments `)` attr-dict",
    impls(CallLike)
)]
pub struct CallOp {
    callee: Attr<FlatSymbol>,
    arguments: Vec<Operand<I64>>,
    result: OpResult<I64>,
}

impl CallLike for CallOp {}

#[op(
    dialect(Flow),
    name = "goto",
    format = "$dest (`(` $values^ `:` type($values) `)`)? attr-dict",
    impls(Pure)
)]
pub struct GotoOp {
    values: Vec<Operand>,
    #[successor(args = values)]
    dest: Successor,
}

#[op(
    dialect(Flow),
    name = "test",
    format = "$value `,` $nonzero `,` $zero attr-dict",
    impls(Pure, BranchOp)
)]
pub struct TestOp {
    value: Operand<I64>,
    nonzero: Successor,
    zero: Successor,
}

impl BranchOp for TestOp {
    fn taken_successor(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<usize> {
        Some(usize::from((*constants.first()?)?.as_i64(ir)? == 0))
    }
}

#[op(
    dialect(Flow),
    name = "repeat",
    format = "$count $body attr-dict",
    default_dialect(Flow),
    impls(RecursiveEffects, LoopLike)
)]
pub struct RepeatOp {
    count: Operand<I64>,
    #[region(terminator(NextOp))]
    body: Region,
}

impl LoopLike for RepeatOp {}

#[op(dialect(Flow), name = "next", format = "attr-dict", impls(Pure, ReturnLike))]
pub struct NextOp {}

/// How many calls are open.
#[op(dialect(Flow), name = "level", format = "attr-dict", parent(FnOp), impls(Pure))]
pub struct LevelOp {
    result: OpResult<I64>,
}

/// A constant that only a loop may hold.
#[op(
    dialect(Flow),
    name = "stride",
    format = "attr-dict",
    parent(RepeatOp),
    impls(Pure, ConstantLike)
)]
pub struct StrideOp {
    result: OpResult<I64>,
}

impl Fold for StrideOp {
    fn fold(self, folder: &Folder) -> Option<Folded> {
        Some(Attribute::int(folder, Type::I64, 1).into())
    }
}
