//! What the dialects of other projects need: their formats, directives and constraints.

use xrcf_core::constraints::{CompatibleShape, Implements, RankedMemRefOf, TupleOf};
use xrcf_core::define::{
    AsyncDependencies, AttrDict, ImplicitSSAName, PropDict, SameOperandsAndResultType,
    VariadicSameOperandsAndResultType,
};
use xrcf_core::prelude::*;
use xrcf_core::print::RegionStyle;

use super::{Test, YieldOp, check, generic, stable};

#[op_group(
    dialect(Test),
    ops(
        ShowOp, LiteralOp, RegisterOp, MaxOp, JoinOp, AwaitOp, TunedOp, ByHandOp, ShapesOp,
        LambdaOp, InnerOp
    )
)]
pub struct Ops;

#[op(dialect(Test), name = "show", format = "($source^ `:` type($source))? attr-dict", greedy)]
pub struct ShowOp {
    source: Option<Operand>,
}

#[op(dialect(Test), name = "literal", format = "$value `:` type($result) attr-dict", greedy)]
pub struct LiteralOp {
    value: Attr<Attribute>,
    result: OpResult,
}

#[test]
fn a_greedy_op_is_generic_only_where_it_would_be_misread() {
    stable(&[
        "t.show %arg0 : i32\nt.show",
        "\"t.show\"() : () -> ()\n%0 = t.literal [] : i1",
        "%0 = t.literal 1 : i8 : i32",
        r#"%0 = "t.literal"() <{value = "text"}> : () -> i32"#,
    ]);
}

#[op(
    dialect(Test),
    name = "register",
    format = "`` custom<ImplicitSSAName>($name) $input attr-dict `:` type($input)"
)]
pub struct RegisterOp<T> {
    name: Attr<String>,
    input: Operand<T>,
    result: OpResult<T>,
}

#[test]
fn the_name_of_a_result_is_kept() {
    stable(&[
        "%count = t.register %arg0 : i32\n%count_0 = t.register name \"count\" %arg0 : i32",
        "%0 = t.register %arg0 : i32",
    ]);
    assert!(generic("%count = t.register %arg0 : i32").contains("name = \"count\""));
}

#[op(
    dialect(Test),
    name = "max",
    format = "$lhs `,` $rhs attr-dict `:`
              custom<SameOperandsAndResultType<2>>(type($lhs), qualified(type($rhs)), type($result))"
)]
pub struct MaxOp {
    lhs: Operand,
    rhs: Operand,
    result: OpResult,
}

#[op(
    dialect(Test),
    name = "join_all",
    format = "$inputs attr-dict `:`
              custom<VariadicSameOperandsAndResultType>(ref($inputs), type($inputs), type($result))"
)]
pub struct JoinOp {
    inputs: Vec<Operand>,
    result: OpResult,
}

#[test]
fn equal_types_are_written_once() {
    stable(&[
        "%0 = t.max %arg0, %arg1 : i32",
        "%0 = t.max %arg0, %arg2 : (i32, f32) -> i32",
        "%0 = t.join_all %arg0, %arg1 : i32",
        "%0 = t.join_all %arg5 : ((i32) -> f32) -> ((i32) -> f32)",
    ]);
    assert_eq!(
        check("t.max %arg0, %arg1 : (i32) -> i32"),
        "'t.max' op needs a type with 2 operands and 1 result here"
    );
}

#[interface(types)]
pub trait Awaitable {}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Test), name = "token", impls(Awaitable))]
pub struct TokenType;

impl Awaitable for TokenType {}

#[op(
    dialect(Test),
    name = "await",
    format = "`on` custom<AsyncDependencies<TokenType>>(type($token), $dependencies) `go` attr-dict"
)]
pub struct AwaitOp {
    dependencies: Vec<Operand<TokenType>>,
    token: Option<OpResult<TokenType>>,
}

#[test]
fn an_async_op_gives_a_token() {
    stable(&["%0 = t.await on async go\n%1 = t.await on async [%0, %0] go\nt.await on [%1] go"]);
    assert_eq!(check("t.await on async go"), "'t.await' op is `async`, so its token needs a name");
}

struct Dictionaries;

impl Directive for Dictionaries {
    const FIRST: Tokens = Tokens::kinds(&[TokenKind::Less, TokenKind::LBrace]);
    const OPTIONAL: bool = true;
}

impl Dictionaries {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.prop_dict(state).and_then(|()| parser.attr_dict(state))
    }

    fn print(printer: &mut OpPrinter<'_>, properties: PropDict, attributes: AttrDict) {
        properties.print(printer);
        attributes.print(printer);
    }
}

struct Tagged;

impl Directive for Tagged {
    const FIRST: Tokens = Tokens::words(&["tagged", "plain"]);
}

impl Tagged {
    fn parse(parser: &mut OpParser<'_>, state: &OpState) -> Result {
        parser.expect_keyword(if state.discardable.is_some() { "tagged" } else { "plain" })
    }

    fn print(printer: &mut OpPrinter<'_>, attributes: AttrDict) {
        let is_tagged = attributes.op().discardable(printer.ir()).is_some();
        printer.text(if is_tagged { "tagged" } else { "plain" });
    }
}

#[op(
    dialect(Test),
    name = "tuned",
    format = "$mask $weights `[` $groups `]` `` custom<Dictionaries>(prop-dict, attr-dict)
              custom<Tagged>(ref(attr-dict)) `:` functional-type($groups, results)"
)]
pub struct TunedOp {
    mask: Attr<DenseArray<bool>>,
    weights: Attr<DenseArray<f32>>,
    #[attr(default)]
    sizes: Attr<DenseArray<i64>>,
    groups: Vec<Vec<Operand>>,
}

#[test]
fn directives_take_dictionaries_and_function_types_take_lists_of_lists() {
    stable(&[
        "t.tuned [true, false] [1.500000e+00][(%arg0), (%arg1, %arg2)] plain : (i32, i32, f32) -> ()",
        "t.tuned [] [][] <{sizes = array<i64: 1>}> {u.a} tagged : () -> ()",
    ]);
}

#[op(dialect(Test), name = "by_hand", impls(IsolatedFromAbove))]
pub struct ByHandOp {
    #[region(terminator(YieldOp))]
    body: Region,
}

impl Syntax for ByHandOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.region(&[]).map(|region| state.regions.push(region))
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        printer.text(" ");
        printer.region(self.body(printer.ir()), RegionStyle::new());
    }
}

#[op(dialect(Test), name = "inside", format = "attr-dict", parent(MaxOp, dyn IsolatedFromAbove))]
pub struct InnerOp {}

#[test]
fn hand_written_syntax_gets_its_terminator_and_a_parent_can_be_an_interface() {
    assert_eq!(check("t.by_hand { t.inside }"), "t.by_hand {\n  t.inside\n  t.yield\n}");
    assert_eq!(
        check("t.inside"),
        "'t.inside' op has to be directly inside 't.max' or an op that implements `IsolatedFromAbove`"
    );
}

#[op(dialect(Test), name = "shapes", format = "attr-dict `:` type(results)")]
pub struct ShapesOp<T: RankedMemRefOf<AnyFloat>> {
    buffer: OpResult<T>,
    other: OpResult<CompatibleShape<T>>,
    tokens: OpResult<TupleOf<Implements<dyn Awaitable>>>,
}

#[test]
fn constraints_know_ranks_and_interfaces() {
    let problem =
        |types| check(&format!("t.shapes : {types}")).split("must be ").nth(1).map(str::to_owned);
    assert_eq!(problem("memref<?x2xf32>, tensor<4x?xi1>, tuple<!t.token>"), None);
    assert_eq!(
        problem("memref<*xf32>, tensor<*xi1>, tuple<>").unwrap(),
        "a ranked memref whose element is a float"
    );
    assert_eq!(
        problem("memref<2xf32>, tensor<3xi1>, tuple<>").unwrap(),
        "of a shape that is compatible with `buffer` ('memref<2xf32>')"
    );
    assert_eq!(
        problem("memref<2xf32>, tensor<*xi1>, tuple<i1>").unwrap(),
        "a tuple whose element is a type that implements `Awaitable`"
    );
}

#[op(
    dialect(Test),
    name = "lambda_of",
    format = "(`inline` $inline^ (`always` $always^)?)? custom<Signature>($signature, args($body)) $body attr-dict"
)]
pub struct LambdaOp {
    inline: Flag,
    always: Flag,
    signature: Attr<TypeValue<FunctionType>>,
    body: Region,
}

#[test]
fn a_directive_names_arguments_in_a_format_that_not_every_op_fits() {
    stable(&["t.lambda_of inline (%arg6: i32) {\n  t.yield\n}"]);
}
