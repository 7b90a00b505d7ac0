//! Each kind of field, arity and relation between types.

use insta::assert_snapshot;

use super::*;

#[op_group(
    dialect(Test),
    ops(ConstantOp, ExtendOp, ApplyOp, ZipOp, SplitOp, SwitchOp, OptionsOp, BoundedOp, TypesOp)
)]
pub struct Ops;

#[op(dialect(Test), name = "constant", format = "attr-dict $value")]
struct ConstantOp<T: AnyOf<(AnyFloat, SignlessInteger)>> {
    value: Attr<Typed<T>>,
    result: OpResult<T>,
}

#[test]
fn an_attribute_binds_a_variable() {
    let (ir, op) = first::<ConstantOp>("%0 = t.constant 1.5 : f32");
    assert_eq!(op.result(&ir).ty(&ir), Type::F32);
    assert_snapshot!(check("%0 = t.constant 1 : index"), @"'t.constant' op result `result` is 'index', but must be a float or a signless integer");
    assert_snapshot!(check(r#"%0 = "t.constant"() <{value = 1 : i8}> : () -> i32"#), @"'t.constant' op attribute `value` is 1 : i8, but must be a value whose type matches `result` ('i32')");
}

#[op(dialect(Test), name = "extend", format = "$input attr-dict `:` type($input) `to` type($wide)")]
struct ExtendOp<T: SignlessIntegerLike, U: SameShape<T> + WiderThan<T>> {
    input: Operand<T>,
    wide: OpResult<U>,
    negative: OpResult<BoolLike<T>>,
}

#[test]
fn relations_check_and_infer() {
    stable(&["%wide, %negative = t.extend %arg0 : i32 to i64"]);
    assert_snapshot!(check("t.extend %arg0 : i32 to i8"), @"'t.extend' op result `wide` is 'i8', but must be wider than `input` ('i32')");
    assert_snapshot!(check("t.extend %arg0 : i32 to vector<2xi64>"), @"'t.extend' op result `wide` is 'vector<2xi64>', but must be of the same shape as `input` ('i32')");
}

#[test]
fn a_builder_infers_what_it_can_and_checks_on_request() {
    let (mut ir, old) = first::<ExtendOp>("t.extend %arg0 : i32 to i64");
    let (input, builder) = (old.input(&ir), &mut Builder::after(&mut ir, *old));
    let new = ExtendOp::build().wide(Type::int(48)).input(input).insert(builder);
    assert_eq!(new.negative(builder).ty(builder), Type::I1);
    assert!(ExtendOp::build().input(input).wide(Type::I8).try_insert(builder).is_err());
}

#[op(dialect(Test), name = "apply", format = "$callee `(` $inputs `)` attr-dict `:` type($callee)")]
struct ApplyOp<F: FunctionType> {
    callee: Operand<F>,
    inputs: Operands<Inputs<F>>,
    results: OpResults<Results<F>>,
}

#[test]
fn lists_of_types_follow_from_a_function_type() {
    stable(&["%0 = t.apply %arg5(%arg0) : (i32) -> f32"]);
    assert_snapshot!(check("t.apply %arg5() : (i32) -> f32"), @"'t.apply' op has 0 operands here, but 1 type");
}

#[op(
    dialect(Test),
    name = "zip",
    format = "`(` operands `)` attr-dict `:` type(operands) `end`",
    equal_variadics
)]
struct ZipOp {
    left: Vec<Operand>,
    right: Vec<Operand>,
}

#[test]
fn equal_lists_need_no_sizes() {
    let (ir, op) = first::<ZipOp>(r#""t.zip"(%arg0, %arg2) : (i32, f32) -> ()"#);
    assert_eq!([op.left(&ir), op.right(&ir)], [&op.operands(&ir)[..1], &op.operands(&ir)[1..]]);
    stable(&["t.zip(%arg0, %arg2) : i32, f32 end"]);
    assert_eq!(check("t.zip(%arg0) : i32 end"), "'t.zip' op cannot have 1 operand");
    assert_snapshot!(check(r#""t.zip"(%arg0) : (i32) -> ()"#), @"'t.zip' op needs its lists of operands to be equally long");
}

#[op(dialect(Test), name = "split", format = "attr-dict `[` type($head) `]` `[` type($tail) `]`")]
struct SplitOp {
    head: Option<OpResult>,
    tail: Vec<OpResult>,
}

#[test]
fn results_can_be_optional_and_lists() {
    stable(&["%0:3 = t.split[i1] [i8, i16]", "%0 = t.split[] [i8]", "t.split[] []"]);
    let (ir, op) = first::<SplitOp>("%0 = t.split[] [i8]");
    assert_eq!((op.head(&ir), op.tail(&ir).len()), (None, 1));
}

#[op(
    dialect(Test),
    name = "switch",
    format = "$targets `with` `[` $values `]` `:` `[` type($values) `]` attr-dict"
)]
struct SwitchOp {
    #[operand(segments = "counts")]
    values: Vec<Vec<Operand>>,
    #[successor(args = values)]
    targets: Vec<Successor>,
}

#[test]
fn successors_get_their_arguments_from_a_list_of_lists() {
    let text = "t.switch ^a, ^b with [(), (%arg0)] : [(), (i32)]\n^a: t.yield\n^b(%x: i32):";
    assert!(generic(text).contains("counts = array<i32: 0, 1>"));
    let (mut ir, op) = first::<SwitchOp>(text);
    let (branch, value) = (op.cast::<dyn BranchOp>(&ir).unwrap(), op.values(&ir)[1][0]);
    branch.set_successor_operands(&mut ir, 0, &[value, value]);
    assert_eq!(op.values(&ir), [&[value, value][..], &[value]]);
    assert_snapshot!(check(&text.replace("%x: i32", "%x: f32")), @"'t.switch' op passes '(i32)' to successor #1, which takes '(f32)'");
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(flags(none = 0, read = 1, write = 2), storage(i8))]
struct Access(u8);

#[op(dialect(Test), name = "options", format = "(`as` $access^)? (`strict` $strict^)? attr-dict")]
struct OptionsOp {
    #[attr(default)]
    access: Attr<Access>,
    strict: Flag,
    #[attr(name = "userLabel")]
    label: Option<Attr<String>>,
    #[attr(default = 8)]
    align: Option<Attr<u32>>,
}

#[test]
fn attributes_come_and_go_as_rust_values() {
    let (mut ir, op) = first::<OptionsOp>("t.options");
    let all =
        |ir: &Ir| (op.access(ir), op.strict(ir), op.label(ir).map(str::to_owned), op.align(ir));
    assert_eq!(all(&ir), (Access::NONE, false, None, 8));
    op.set_access(&mut ir, Access::READ | Access::WRITE);
    op.set_strict(&mut ir, true);
    op.set_label(&mut ir, "log");
    op.set_align(&mut ir, 4);
    assert_eq!(all(&ir), (Access(3), true, Some("log".to_owned()), 4));
    stable(&[r#"t.options as "read|write" strict {align = 4 : ui32, userLabel = "log"}"#]);
    assert_snapshot!(generic("t.options"), @r#""t.options"() <{access = 0 : i8}> : () -> ()"#);
}

#[op(dialect(Test), name = "bounded", format = "$align `,` $strides attr-dict")]
struct BoundedOp {
    align: Attr<i64, PowerOfTwo, AtMost<64>>,
    strides: Attr<DenseArray<i32>, MinLength<2>, EachElement<Positive>>,
}

#[test]
fn constraints_bound_the_values_of_attributes() {
    stable(&["t.bounded 8, [1, 2]"]);
    assert_snapshot!(check("t.bounded 3, [1, 2]"), @"'t.bounded' op attribute `align` is 3 : i64, but must be a power of two");
    assert_snapshot!(check("t.bounded 128, [1, 2]"), @"'t.bounded' op attribute `align` is 128 : i64, but must be at most 64");
    assert_snapshot!(check("t.bounded 8, [1]"), @"'t.bounded' op attribute `strides` is array<i32: 1>, but must be of length 2 or more");
    assert_snapshot!(check("t.bounded 8, [1, 0]"), @"'t.bounded' op attribute `strides` is array<i32: 1, 0>, but must be such that each element is positive");
}

#[op(dialect(Test), name = "types", format = "attr-dict `:` type($matrix) `,` type($other)")]
struct TypesOp {
    matrix: OpResult<AllOf<(MemRefOf<UnsignedInteger>, OfRank<2>, StaticShape)>>,
    other: OpResult<Not<SignedInteger>>,
    huge: OpResult<IntOfWidth<128>>,
}

#[test]
fn constraints_on_types_combine() {
    let (ir, op) = first::<TypesOp>("t.types : memref<2x3xui8>, i8");
    assert_eq!(op.huge(&ir).ty(&ir), Type::int(128));
    for wrong in
        ["memref<2x3xi8>, i8", "memref<2xui8>, i8", "memref<2x?xui8>, i8", "memref<2x3xui8>, si8"]
    {
        assert!(check(&format!("t.types : {wrong}")).contains("but must be"), "{wrong}");
    }
}
