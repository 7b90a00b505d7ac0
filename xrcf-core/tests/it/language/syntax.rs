//! Each element of an op's format.

use insta::assert_snapshot;

use super::*;

#[op_group(
    dialect(Test),
    ops(
        SpacesOp, BoxesOp, AllOp, JumpOp, PropsOp, EitherOp, ListOp, RangeOp, ForOp, FuncOp,
        LambdaOp, ReboxOp, NoteOp, RetryOp
    )
)]
pub struct Ops;

#[op(
    dialect(Test),
    name = "spaces",
    format = "` ` `(` $a `` `:` `` $b `)` `\\n` `->` `...` attr-dict"
)]
struct SpacesOp {
    a: Attr<i64>,
    b: Attr<bool>,
}

#[test]
fn whitespace_literals_steer_the_spaces() {
    stable(&["t.spaces (1:true)\n -> ..."]);
}

#[op(
    dialect(Test),
    name = "boxes",
    format = "$input $short qualified($long) attr-dict `:` type($input) `->` qualified(type($result))"
)]
struct BoxesOp {
    input: Operand<BoxType>,
    short: Attr<Speed>,
    long: Attr<Speed>,
    result: OpResult<BoxType>,
}

#[test]
fn only_qualified_keeps_the_prefix() {
    stable(&["%0 = t.boxes %arg4 <fast> #t.speed<slow> : <i32> -> !t.box<f32>"]);
}

#[op(
    dialect(Test),
    name = "all",
    format = "`(` operands `)` attr-dict-with-keyword `:` functional-type(operands, results) regions"
)]
struct AllOp {
    first: Operand,
    rest: Vec<Operand>,
    results: Vec<OpResult>,
    bodies: Vec<Region>,
}

#[op(dialect(Test), name = "jump", format = "successors attr-dict")]
struct JumpOp {
    first: Successor,
    rest: Vec<Successor>,
}

#[test]
fn directives_stand_for_all_fields_of_a_kind() {
    stable(&["%0 = t.all(%arg0, %arg2) attributes {u.a} : (i32, f32) -> i1 {\n}, {\n  t.yield\n}"]);
    assert!(check("t.jump ^a, ^a\n^a:").starts_with("t.jump ^bb1, ^bb1\n"));
    assert_snapshot!(check("t.all() : () -> ()"), @"expected a value such as `%name`, found `)`");
}

#[op(dialect(Test), name = "props", format = "$named prop-dict attr-dict")]
struct PropsOp {
    named: Attr<i64>,
    unnamed: Option<Attr<i64>>,
}

#[test]
fn prop_dict_holds_the_other_inherent_attributes() {
    stable(&["t.props 1", "t.props 1 <{unnamed = 2 : i64}> {u.a}"]);
}

#[op(
    dialect(Test),
    name = "either",
    format = "(`value` $value^):(`count` $count)? (`none`):(`some` $label^)? attr-dict"
)]
struct EitherOp {
    value: Option<Operand<I32>>,
    #[attr(default = 0)]
    count: Attr<i64>,
    label: Option<Attr<String>>,
}

#[test]
fn a_group_has_an_else_branch_and_its_anchor_in_either() {
    stable(&["t.either value %arg0 none", r#"t.either count 3 some "a""#, "t.either count 0 none"]);
}

#[op(
    dialect(Test),
    name = "list",
    format = "oilist(`private` `(` $private `:` type($private) `)` | `nowait` $nowait) attr-dict"
)]
struct ListOp {
    private: Vec<Operand>,
    nowait: Flag,
}

#[test]
fn clauses_come_in_any_order_but_once() {
    assert_eq!(check("t.list nowait private(%arg2 : f32)"), "t.list private(%arg2 : f32) nowait");
    assert_snapshot!(check("t.list nowait nowait"), @"'t.list' op has two `nowait` clauses");
}

/// `+ 3`: the distance from another attribute, in some unit.
struct Offset;

impl Directive for Offset {
    const FIRST: Tokens = Tokens::kind(TokenKind::Plus);
}

impl Offset {
    fn parse(parser: &mut OpParser<'_>, start: i64, unit: i64) -> Result<i64> {
        parser.expect(TokenKind::Plus)?;
        Ok(start + parser.integer::<i64>()? * unit)
    }

    fn print(printer: &mut OpPrinter<'_>, start: i64, unit: i64, end: i64) {
        printer.text("+ ");
        printer.integer((end - start) / unit);
    }
}

#[op(
    dialect(Test),
    name = "range",
    format = r#"$start custom<Offset>(ref($start), "8", $end) attr-dict"#
)]
struct RangeOp {
    start: Attr<i64>,
    end: Attr<i64>,
}

#[test]
fn a_directive_sees_earlier_fields_and_rust_expressions() {
    stable(&["t.range 4 + 2"]);
    let (ir, op) = first::<RangeOp>("t.range 4 + 2");
    assert_eq!(op.end(&ir), 20);
}

#[op(
    dialect(Test),
    name = "for",
    format = "arg($body) `in` $count (`with` bind($body, $inits)^ `->` type($results))?
              (`:` type($count)^)? $body attr-dict"
)]
struct ForOp<Ts, T: SignlessIntegerOrIndex = Index> {
    count: Operand<T>,
    inits: Operands<Ts>,
    results: OpResults<Ts>,
    #[region(terminator(YieldOp), yields(Ts))]
    body: Region<(T, Ts)>,
}

#[test]
fn the_header_binds_the_arguments_of_a_loop() {
    stable(&[
        "t.for %arg6 in %arg3 {\n}",
        "%0 = t.for %arg6 in %arg0 with %arg7 = %arg2 -> f32 : i32 {\n  t.yield %arg7 : f32\n}",
    ]);
    assert!(generic("t.for %i in %arg3 {}").contains("\"t.yield\"()"));
    assert_snapshot!(check("t.for %i in %arg3 with %x = %arg2 -> f32 {}"), @"'t.for' op what region `body` yields is '()', but must be '(f32)': `inits` ('(f32)')");
    assert_snapshot!(check(r#""t.for"(%arg3) ({ ^a(%i: i8): t.yield }) : (index) -> ()"#), @"'t.for' op the argument list of region `body` is '(i8)', but must be '(index)': `count` ('index') and then `inits` ('()')");
}

#[op(
    dialect(Test),
    name = "func",
    format = "$sym_name `` custom<Signature>($function_type, args($body)) attr-dict-with-keyword $body",
    default_dialect(Test),
    impls(SymbolOp, IsolatedFromAbove)
)]
struct FuncOp<F: FunctionType> {
    sym_name: Attr<SymbolName>,
    function_type: Attr<TypeValue<F>>,
    body: Region<Inputs<F>>,
}

#[op(dialect(Test), name = "lambda", format = "`(` args($body) `)` $body attr-dict")]
struct LambdaOp {
    body: Region,
}

#[test]
fn a_function_needs_no_syntax_of_its_own() {
    stable(&["t.lambda(%arg6: i8, %arg7: f32) {\n  t.yield\n}"]);
    assert_snapshot!(check("builtin.module { t.func @id(%x: i8) -> i8 { yield %x : i8 } }"), @r"
    builtin.module {
      t.func @id(%arg6: i8) -> i8 {
        yield %arg6 : i8
      }
    }
    ");
}

#[op(dialect(Test), name = "rebox", format = "$input attr-dict `:` type($result)")]
struct ReboxOp<T: super::BoxType> {
    input: Operand<T>,
    result: OpResult<T>,
}

#[test]
fn a_variable_that_is_bound_to_one_kind_of_type_loses_its_prefix_too() {
    stable(&["%0 = t.rebox %arg4 : <i32>"]);
    assert_eq!(check("%0 = t.rebox %arg4 : !t.box<i32>"), "%0 = t.rebox %arg4 : <i32>");
}

#[op(dialect(Test), name = "note", format = "$text attr-dict")]
struct NoteOp {
    text: Attr<String>,
    author: Option<Attr<String>>,
}

#[test]
fn a_string_keeps_its_type() {
    stable(&[
        r#"t.note "a" {author = "b" : i32}"#,
        r#""t.note"() <{text = "a" : i32}> : () -> ()"#,
    ]);
}

/// `blocks 1`, which repeats how many blocks a region has.
struct BlockCount;

impl Directive for BlockCount {
    const FIRST: Tokens = Tokens::words(&["blocks"]);
}

impl BlockCount {
    fn parse(parser: &mut OpParser<'_>, region: Region) -> Result {
        parser.one_of(["blocks"])?;
        assert_eq!(parser.integer::<usize>()?, region.blocks(parser.ir()).count());
        Ok(())
    }

    fn print(printer: &mut OpPrinter<'_>, region: Region) {
        let count = region.blocks(printer.ir()).count();
        printer.text(&format!("blocks {count}"));
    }
}

#[op(
    dialect(Test),
    name = "retry",
    format = "(`with` $body^)? custom<BlockCount>(ref($body)) attr-dict",
    impls(IsolatedFromAbove)
)]
struct RetryOp {
    #[region(blocks = 0..=1)]
    body: Region,
}

#[test]
fn a_directive_sees_a_region_that_was_left_out_as_empty() {
    stable(&["t.retry blocks 0", "t.retry with {\n  t.yield\n} blocks 1"]);
}

#[test]
fn the_name_of_a_symbol_keeps_its_type() {
    let head = r#""t.func"() <{function_type = () -> (), sym_name = "f" : i8}>"#;
    stable(&[&format!("{head} ({{\n  t.yield\n}}) : () -> ()")]);
}
