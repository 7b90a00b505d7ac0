//! Definitions whose text could lose something, or fail to read back.

use xrcf_core::constraints::{I32, Positive};
use xrcf_core::ir::Builder;
use xrcf_core::params::Param;
use xrcf_core::parse::{parse_attribute, parse_type};
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;
use xrcf_core::{Children, ParserConfig, parse_source};

#[dialect(
    name = "t",
    ops(SplatOp, TypedOp, AroundOp, EndOp, SizedOp, PairsOp, TokenOp, CountOp),
    types(JoinedType, RecordType, LimitType)
)]
struct Toy;

#[constraint("a vector of {lanes} times {element}")]
fn Lanes(cx: &Context, element: Type, lanes: Attribute) -> Option<Type> {
    Some(VectorType::new([lanes.as_i64(cx)?], element).intern(cx))
}

#[op(dialect(Toy), name = "splat", format = "$lanes `x` $input attr-dict `:` type($input)")]
struct SplatOp<T> {
    input: Operand<T>,
    #[attr(default = 4)]
    lanes: Attr<i64>,
    result: OpResult<Lanes<T, lanes>>,
}

#[op(dialect(Toy), name = "typed", format = "$ty `,` $input attr-dict `:` type($input)")]
struct TypedOp<T> {
    #[attr(default = Type::I32)]
    ty: Attr<TypeValue<T>>,
    input: Operand<T>,
}

#[op(dialect(Toy), name = "around", format = "$body attr-dict")]
struct AroundOp {
    #[region(terminator(EndOp))]
    body: Region,
}

#[op(dialect(Toy), name = "end", format = "$body attr-dict", impls(Terminator, NoTerminator))]
struct EndOp {
    body: Region,
}

#[op(
    dialect(Toy),
    name = "sized",
    result_sizes,
    format = "$inputs attr-dict `:` functional-type(operands, results)"
)]
struct SizedOp {
    inputs: Vec<Operand>,
    outputs: Vec<OpResult>,
}

#[op(
    dialect(Toy),
    name = "pairs",
    equal_variadics,
    format = "`(` $keys `)` `(` $values `)` attr-dict"
)]
struct PairsOp {
    keys: Vec<Operand<I32>>,
    values: Vec<Operand<I32>>,
}

#[op(dialect(Toy), name = "token", format = "`(` ($inputs^ `:` type($inputs))? `)` attr-dict")]
struct TokenOp<Ts> {
    inputs: Operands<Ts>,
    outputs: OpResults<(Index, Ts)>,
}

#[op(dialect(Toy), name = "count", format = "$count attr-dict", impls(Unmarked))]
struct CountOp {
    count: Attr<u64, Positive>,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Toy), name = "joined", format = "`<` (`a` $first^)? $second `>`")]
struct JoinedType {
    first: Option<i64>,
    second: i64,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, Children)]
struct Member(Name, i64);

impl Param for Member {
    const FIRST: Tokens = Tokens::kind(TokenKind::Word);

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let name = parser.cx().name(parser.keyword_or_string()?);
        parser.expect(TokenKind::Equal)?;
        Ok(Member(name, parser.integer()?))
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.text(&format!("{} = {}", self.0.as_str(printer.cx()), self.1));
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Toy), name = "record")]
struct RecordType(Vec<Member>);

#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Toy), name = "limit", format = "`<` struct(params) `>`")]
struct LimitType {
    #[param(default = Some(1))]
    most: Option<i64>,
    steps: Option<Vec<i64>>,
}

fn context() -> Context {
    Context::new(Registry::new().with::<Toy>())
}

/// What is printed for `body`, which has `%a: i32` and `%f: f32`, or the error.
fn printed(body: &str) -> String {
    let cx = context();
    let print = |text: &str| {
        let parsed = parse_source(text, ParserConfig::new(&cx).allow_unregistered(true))?;
        Ok::<_, Diagnostics>(parsed.root.display(&parsed.ir).to_string())
    };
    match print(&format!(r#"%a, %f = "x.in"() : () -> (i32, f32)  {body}"#)) {
        Ok(text) => print(&text).inspect(|again| assert_eq!(*again, text)).unwrap(),
        Err(errors) => errors.to_string(),
    }
}

#[test]
fn constraints_see_an_attribute_at_its_default() {
    let splat = r#"%v = t.splat 4 x %a : i32  "x.use"(%v) : (vector<4xi32>) -> ()"#;
    assert!(printed(splat).contains("t.splat 4 x"));
    assert!(printed(r#""t.splat"(%a) <{lanes = 4}> : (i32) -> f64"#).contains("error"));
    assert!(!printed("t.typed i32, %a : i32").contains("error"));
    assert!(printed("t.typed i32, %f : f32").contains("error"));
}

#[test]
fn an_implied_terminator_keeps_its_regions() {
    assert!(printed(r#"t.around { t.end { "x.inner"() : () -> () } }"#).contains("x.inner"));
}

#[test]
fn lists_keep_their_values() {
    assert!(printed("%r:2 = t.sized %a : (i32) -> (i8, i16)").contains("-> (i8, i16)"));
    assert!(printed("%r = t.token()").contains("= t.token()"));
    assert!(printed("t.pairs (%a, %a) ()").contains("lists of operands to be equally long"));

    let mut ir = Ir::new(&context());
    let body = ModuleOp::new(&mut ir).body_block(&ir);
    let value = body.add_argument(&mut ir, Type::I32, Location::UNKNOWN);
    let built = PairsOp::build().keys([value; 2]).try_insert(&mut Builder::at_end(&mut ir, body));
    assert!(built.unwrap_err().to_string().contains("equally long"));
}

#[test]
fn an_unsigned_number_is_positive_up_to_its_end() {
    assert!(printed("t.count 18446744073709551615").contains("t.count 18446744073709551615"));
}

#[test]
fn a_type_reads_back_or_cannot_be_made() {
    let cx = &context();
    for text in ["!t.joined<a 1 2>", "!t.record<a = 1, b = 2>"] {
        assert_eq!(parse_type(text, cx).unwrap().display(cx).to_string(), text);
    }
    assert!(LimitType { most: Some(2), steps: None }.try_intern(cx).is_ok());
    assert!(LimitType { most: None, steps: None }.try_intern(cx).is_err());
    assert!(LimitType { most: Some(1), steps: Some(Vec::new()) }.try_intern(cx).is_err());
}

#[test]
fn a_rule_reads_a_number_as_its_type_says() {
    use xrcf_core::rewrite::{FromConstant, IntoConstant};
    let cx = &context();
    let read = |text: &str| i64::from_constant(cx, parse_attribute(text, cx).unwrap());
    assert_eq!(["200 : ui8", "200 : i8"].map(read), [Some(200), Some(-56)]);
    let fits = |(number, ty): (i64, &str)| number.into_constant(cx, parse_type(ty, cx).unwrap());
    let made = [(128, "si8"), (-1, "ui8"), (128, "i8")].map(fits);
    assert_eq!(made.map(|it| it.is_some()), [false, false, true]);
}

#[interface]
trait Unmarked {
    #[verify]
    fn has_no_a(self, ir: &Ir) -> Result {
        self.attr(ir, "a").map_or(Ok(()), |_| Err(self.error(ir, "has an a")))
    }

    #[verify]
    fn has_no_b(self, ir: &Ir) -> Result {
        self.attr(ir, "b").map_or(Ok(()), |_| Err(self.error(ir, "has a b")))
    }
}

#[test]
fn an_interface_may_have_two_checks() {
    assert!(printed("t.count 1 {a}").contains("has an a"));
    assert!(printed("t.count 1 {b}").contains("has a b"));
}
