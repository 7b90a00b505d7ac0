//! Each kind of field, and each option of a field.

use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::prelude::*;

use crate::constraints::*;
use crate::definitions::*;
use crate::{Kit, YieldOp};

#[op_group(
    dialect(Kit),
    ops(SettingsOp, SplatOp, WidenOp, ShapesOp, FlipOp, ApplyOp, ZipOp, SplitOp),
    ops(AllocOp, CopyOp, FenceOp, ScopeOp, MarkOp, SwitchOp)
)]
pub(crate) struct Ops;

/// ```mlir
/// kit.settings {
///   on = true, small = 2 : i8, big = 8 : ui64, ratio = 0.5 : f32, offset = 3 : index,
///   userLabel = "log", key = "k", target = @f, path = @m::@f, ty = f32, element = i8,
///   any = [], zero = #kit.zero : i8, table = {a}, words = ["a"], strides = array<i32: 1, 2>,
///   data = dense<1> : tensor<2xi8>, file = #kit.file<"a.c", false>, order = 4 : i8, strict
/// }
/// ```
#[op(dialect(Kit), name = "settings", format = "attr-dict")]
pub struct SettingsOp {
    on: Attr<bool>,
    small: Attr<i8, Even, InRange<0, 8>>,
    big: Attr<u64, PowerOfTwo, AtMost<64>>,
    ratio: Attr<f32>,
    offset: Attr<Index, NonNegative>,
    #[attr(name = "userLabel")]
    label: Option<Attr<String, NonEmpty>>,
    key: Attr<Name>,
    target: Attr<FlatSymbol>,
    path: Attr<Symbol>,
    ty: Attr<Type>,
    element: Attr<TypeValue<WholeBytes>>,
    any: Attr<Attribute>,
    zero: Attr<Typed<AnyInteger>>,
    table: Attr<Dictionary>,
    words: Attr<Vec<String>, Length<1>>,
    strides: Attr<DenseArray<i32>, MinLength<2>, EachElement<Positive>>,
    data: Attr<DenseElementsAttr>,
    file: Attr<FileAttr>,
    order: Attr<Order>,
    #[attr(default)]
    access: Attr<Access>,
    #[attr(default = 16)]
    align: Option<Attr<u32, AtLeast<1>>>,
    strict: Flag,
}

/// ```mlir
/// %four = kit.splat 4 x %byte : i8
/// ```
#[op(dialect(Kit), name = "splat", format = "$lanes `x` $input attr-dict `:` type($input)")]
pub struct SplatOp<T: WholeBytes> {
    lanes: Attr<i64, Positive>,
    input: Operand<T>,
    result: OpResult<Lanes<T, lanes>>,
}

/// ```mlir
/// %wide, %negative = kit.widen %x : vector<2xi8> to vector<2xi32>
/// ```
#[op(dialect(Kit), name = "widen", format = "$input attr-dict `:` type($input) `to` type($wide)")]
pub struct WidenOp<T: SignlessIntegerLike, U: SameShape<T> + WiderThan<T>> {
    input: Operand<T>,
    wide: OpResult<U>,
    negative: OpResult<BoolLike<T>>,
}

/// ```mlir
/// %r:5 = kit.shapes : memref<2x3xui8>, tensor<?xf16>, i8
/// ```
#[op(
    dialect(Kit),
    name = "shapes",
    format = "attr-dict `:` type($matrix) `,` type($floats) `,` type($other)"
)]
pub struct ShapesOp<T: AnyOf<(VectorOf<AnyFloat>, TensorOf<F16>)>> {
    matrix: OpResult<AllOf<(MemRefOf<UnsignedInteger>, OfRank<2>, StaticShape)>>,
    floats: OpResult<T>,
    other: OpResult<Not<SignedInteger>>,
    element: OpResult<ElementOf<T>>,
    huge: OpResult<IntOfWidth<128>>,
}

/// ```mlir
/// %r:2 = kit.flip (%a, %b : i8, f32) %c : i8
/// ```
#[op(
    dialect(Kit),
    name = "flip",
    format = "`(` $inputs `:` type($inputs) `)` $extra attr-dict `:` type($extra)"
)]
pub struct FlipOp<Ts> {
    inputs: Operands<Ts>,
    extra: Operand<Among<Ts>>,
    results: OpResults<Reversed<Ts>>,
}

/// ```mlir
/// %y = kit.apply %f(%x) : (i32) -> f32
/// ```
#[op(dialect(Kit), name = "apply", format = "$callee `(` $inputs `)` attr-dict `:` type($callee)")]
pub struct ApplyOp<F: FunctionType> {
    callee: Operand<F>,
    inputs: Operands<Inputs<F>>,
    results: OpResults<Results<F>>,
}

/// ```mlir
/// "kit.zip"(%a, %b) : (i8, f32) -> ()
/// ```
#[op(dialect(Kit), name = "zip", equal_variadics)]
pub struct ZipOp {
    left: Vec<Operand>,
    right: Vec<Operand>,
}

/// ```mlir
/// %r:3 = kit.split [i1] [i8, i16]
/// ```
#[op(dialect(Kit), name = "split", format = "attr-dict `[` type($head) `]` `[` type($tail) `]`")]
pub struct SplitOp {
    head: Option<OpResult>,
    tail: Vec<OpResult>,
}

/// ```mlir
/// %token = kit.alloc
/// ```
#[op(dialect(Kit), name = "alloc", format = "attr-dict")]
pub struct AllocOp {
    #[result(effects(Allocate))]
    token: OpResult<TokenType>,
}

/// ```mlir
/// kit.copy %from to %to
/// ```
#[op(dialect(Kit), name = "copy", format = "$from `to` $to attr-dict")]
pub struct CopyOp {
    #[operand(effects(Read, Free))]
    from: Operand<TokenType>,
    #[operand(effects(Write))]
    to: Operand<TokenType>,
}

/// ```mlir
/// kit.fence
/// ```
#[op(dialect(Kit), name = "fence", format = "attr-dict", effects(Read, Write))]
pub struct FenceOp {}

/// ```mlir
/// kit.scope {
///   mark
/// }
/// ```
#[op(
    dialect(Kit),
    name = "scope",
    format = "$body attr-dict",
    default_dialect(Kit),
    impls(RecursiveEffects, RecursivelySpeculatable)
)]
pub struct ScopeOp {
    #[region(blocks = 0..=1, terminator(YieldOp))]
    body: Region<()>,
}

/// Stands only in some ops.
#[op(dialect(Kit), name = "mark", format = "attr-dict", parent(ScopeOp, ModuleOp))]
pub struct MarkOp {}

/// ```mlir
/// func.func @f(%x: i32) {
///   kit.switch ^a or ^a, ^b with [(), (%x)] : [(), (i32)]
/// ^a:
///   return
/// ^b(%y: i32):
///   return
/// }
/// ```
#[op(
    dialect(Kit),
    name = "switch",
    format = "$fallback `or` $targets `with` `[` $values `]` `:` `[` type($values) `]` attr-dict"
)]
pub struct SwitchOp {
    #[operand(segments = "counts")]
    values: Vec<Vec<Operand>>,
    fallback: Successor,
    #[successor(args = values)]
    targets: Vec<Successor>,
}
