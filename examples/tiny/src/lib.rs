//! A whole dialect with one op of each common shape, and no parser, printer or builder of its own.

use xrcf_core::prelude::*;

/// Sums, comparisons, memory and control flow.
#[dialect(
    name = "tiny",
    ops(AddOp, CmpOp, CallOp, LoadOp, CopyOp, ForOp, YieldOp, CondBrOp),
    types(PtrType),
    depends(xrcf_func::Func)
)]
pub struct Tiny;

/// The address of a value of some type.
///
/// ```mlir
/// !tiny.ptr<f32>
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Tiny), name = "ptr")]
pub struct PtrType {
    /// The type of the value.
    pub pointee: Type,
}

/// How two integers are compared.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
pub enum Predicate {
    /// They are equal.
    Eq,
    /// They differ.
    Ne,
    /// The first is less.
    Lt,
}

/// Adds two integers.
///
/// ```mlir
/// %sum = tiny.add %a, %b : i32
/// ```
#[op(dialect(Tiny), name = "add", format = "$lhs `,` $rhs attr-dict `:` type($sum)", impls(Pure))]
pub struct AddOp<T: SignlessInteger> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    sum: OpResult<T>,
}

/// Compares two integers.
///
/// ```mlir
/// %less = tiny.cmp lt %a, %b : i64
/// ```
#[op(dialect(Tiny), name = "cmp", format = "$predicate $lhs `,` $rhs attr-dict `:` type($lhs)")]
pub struct CmpOp<T: SignlessInteger> {
    predicate: Attr<Predicate>,
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<I1>,
}

/// Calls a function by its name.
///
/// ```mlir
/// func.func private @gcd(i32, i32) -> i32
/// %common = tiny.call @gcd(%a, %b) : (i32, i32) -> i32
/// ```
#[op(
    dialect(Tiny),
    name = "call",
    format = "$callee `(` $args `)` attr-dict `:` functional-type($args, $results)"
)]
pub struct CallOp {
    callee: Attr<FlatSymbol>,
    args: Vec<Operand>,
    results: Vec<OpResult>,
}

/// Reads the value at an address, or so many values further on.
///
/// ```mlir
/// %first = tiny.load %array : <f32> -> f32
/// %other = tiny.load %array[%index] : <f32> -> f32
/// ```
#[op(
    dialect(Tiny),
    name = "load",
    format = "$address (`[` $offset^ `]`)? attr-dict `:` type($address) `->` type($value)"
)]
pub struct LoadOp {
    #[operand(effects(Read))]
    address: Operand<PtrType>,
    offset: Option<Operand<Index>>,
    value: OpResult,
}

/// Copies the value at each source to the target in the same position.
///
/// ```mlir
/// tiny.copy [%a, %b] to [%c, %d] : <i8>, <i8> to <i8>, <i8>
/// ```
#[op(
    dialect(Tiny),
    name = "copy",
    format = "` ` `[` $from `]` `to` ` ` `[` $to `]` attr-dict `:` type($from) `to` type($to)"
)]
pub struct CopyOp {
    from: Vec<Operand<PtrType>>,
    to: Vec<Operand<PtrType>>,
}

/// Runs its body for each index from `low` up to, but not including, `high`.
///
/// ```mlir
/// tiny.for %i = %start to %end {
///   %element = tiny.load %array[%i] : <i8> -> i8
/// }
/// ```
#[op(dialect(Tiny), name = "for", format = "arg($body) `=` $low `to` $high $body attr-dict")]
pub struct ForOp {
    low: Operand<Index>,
    high: Operand<Index>,
    #[region(terminator(YieldOp))]
    body: Region<Index>,
}

/// Ends the body of a loop. It can be left out.
///
/// ```mlir
/// tiny.for %i = %start to %end {
///   tiny.yield
/// }
/// ```
#[op(dialect(Tiny), name = "yield", format = "attr-dict", parent(ForOp), impls(Terminator))]
pub struct YieldOp {}

/// Goes on in one block, with some values, if the condition holds, and in another if not.
///
/// ```mlir
/// tiny.cond_br %found, ^hit(%value : i32), ^miss
/// ^hit(%passed: i32):
/// ^miss:
/// ```
#[op(
    dialect(Tiny),
    name = "cond_br",
    format = "$condition `,` $yes (`(` $args^ `:` type($args) `)`)? `,` $no attr-dict"
)]
pub struct CondBrOp {
    condition: Operand<I1>,
    args: Vec<Operand>,
    #[successor(args = args)]
    yes: Successor,
    no: Successor,
}
